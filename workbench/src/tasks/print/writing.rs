//! Writes what is printed through the host. Every file is checked before any is drawn.

use super::flags::Flags;
use crate::failure::Result;
use crate::files::{Outputs, Sort, create_folders, has_extension, shown};
use crate::host::Host;
use crate::print::{Format, Order, Pdf, Press, Subject, make_pdf, plan_images};
use std::path::PathBuf;

pub(super) struct WrittenImage {
    /// As messages show it.
    pub path: String,
    pub subject: Subject,
}

pub(super) enum Written {
    Pdf { pages: usize },
    Images(Vec<WrittenImage>),
}

pub(super) fn write(
    host: &dyn Host,
    press: &mut Press<'_>,
    order: &Order<'_>,
    flags: &Flags,
    format: Format,
) -> Result<Written> {
    let mut outputs = Outputs::new(host, flags.force);
    outputs.protect_rules([&press.rules.bundle]);
    for art in press.files_read() {
        outputs.protect(art);
    }
    if format != Format::Pdf {
        return write_images(host, &outputs, press, order, flags, format).map(Written::Images);
    }
    outputs.check_ahead(&flags.output, Sort::Pdf)?;
    let progress = host.progress(0, "drawn");
    let Pdf { bytes, pages } = make_pdf(press, order, flags.paper, &*progress)?;
    outputs.write(&flags.output, Sort::Pdf, bytes)?;
    Ok(Written::Pdf { pages })
}

/// Writes pictures into a folder, or one to a file. Only one is ever in memory.
fn write_images(
    host: &dyn Host,
    outputs: &Outputs<'_>,
    press: &mut Press<'_>,
    order: &Order<'_>,
    flags: &Flags,
    format: Format,
) -> Result<Vec<WrittenImage>> {
    let is_folder = !has_extension(&flags.output, &[format.extension()]);
    let images = plan_images(press, order, format);
    let mut paths: Vec<PathBuf> = Vec::new();
    for image in &images {
        let path = if is_folder { flags.output.join(&image.name) } else { flags.output.clone() };
        outputs.check(&path, Sort::Picture)?;
        paths.push(path);
    }

    let progress = host.progress(images.len() as u64, "drawn");
    let mut written = Vec::new();
    for (image, path) in images.iter().zip(&paths) {
        let (bytes, subject) = image.draw(press, format, f32::from(flags.dpi))?;
        if is_folder {
            create_folders(host, &flags.output)?;
        }
        outputs.write(path, Sort::Picture, bytes)?;
        written.push(WrittenImage { path: shown(path), subject });
        progress.advance(1);
    }
    Ok(written)
}
