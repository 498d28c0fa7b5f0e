//! Writes what is printed through the host, and never over a picture of the designer's.

use super::flags::Flags;
use crate::failure::{Failure, Result};
use crate::files::{create_folders, has_extension, shown, write_atomically};
use crate::host::Host;
use crate::print::{Format, Image, Order, Pdf, Press, Subject, has_our_mark, make_images, make_pdf};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub(super) struct WrittenImage {
    /// As messages show it.
    pub path: String,
    pub subject: Subject,
}

pub(super) enum Written {
    Pdf { pages: usize },
    Images(Vec<WrittenImage>),
}

/// Writes pictures into a folder, or one to a file.
struct ImageWriter<'a> {
    host: &'a dyn Host,
    output: &'a Path,
    is_folder: bool,
    /// The real paths of the files that the pictures are drawn from.
    sources: BTreeSet<PathBuf>,
    written: Vec<WrittenImage>,
}

impl ImageWriter<'_> {
    fn is_source(&self, path: &Path) -> bool {
        self.host.real_path(path).is_ok_and(|real| self.sources.contains(&real))
    }

    /// Whether a file is there that lacks our mark.
    fn is_someone_elses(&self, path: &Path) -> bool {
        self.host.open(path).and_then(has_our_mark).is_ok_and(|is_ours| !is_ours)
    }

    fn write(&mut self, image: Image) -> Result<()> {
        let path = if self.is_folder { self.output.join(&image.name) } else { self.output.to_owned() };
        if (self.is_folder && self.is_someone_elses(&path)) || self.is_source(&path) {
            let message = "this picture is not one that `print` wrote, so it is left as it is; \
                           choose another output";
            return Err(Failure::file(&path, message));
        }
        if self.is_folder {
            create_folders(self.host, self.output)?;
        }
        write_atomically(self.host, &path, &image.bytes)?;
        self.written.push(WrittenImage { path: shown(&path), subject: image.subject });
        Ok(())
    }
}

pub(super) fn write(
    host: &dyn Host,
    press: &mut Press<'_>,
    order: &Order<'_>,
    flags: &Flags,
    format: Format,
) -> Result<Written> {
    let progress = host.progress(0, "drawn");
    if format == Format::Pdf {
        let Pdf { bytes, pages } = make_pdf(press, order, flags.paper, &*progress)?;
        write_atomically(host, &flags.output, bytes)?;
        return Ok(Written::Pdf { pages });
    }
    let mut writer = ImageWriter {
        host,
        output: &flags.output,
        is_folder: !has_extension(&flags.output, &[format.extension()]),
        sources: press.files_read().clone(),
        written: vec![],
    };
    make_images(press, order, format, f32::from(flags.dpi), &*progress, |image| writer.write(image))?;
    Ok(Written::Images(writer.written))
}
