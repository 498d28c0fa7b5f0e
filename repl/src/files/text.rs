//! Reads text as people's editors save it, and writes files so that a crash loses nothing.

use crate::failure::{Failure, Result};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

/// Text from UTF-8, UTF-16 or Windows-1252, with no byte-order mark and `\n` between lines.
pub fn decode(bytes: &[u8]) -> String {
    let zeros = |first: usize| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let encoding = match Encoding::for_bom(bytes) {
        Some((marked, _)) => marked,
        None if zeros(1) * 4 > bytes.len() => UTF_16LE,
        None if zeros(0) * 4 > bytes.len() => UTF_16BE,
        None if std::str::from_utf8(bytes).is_ok() => UTF_8,
        None => WINDOWS_1252,
    };
    let text = encoding.decode_with_bom_removal(bytes).0;
    text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ")
}

/// At most `most` bytes, or a failure that names the limit.
pub(super) fn read_limited(source: impl Read, most: usize, name: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(most as u64 + 1).read_to_end(&mut bytes).map_err(|error| Failure::file(name, error))?;
    if bytes.len() > most {
        Err(Failure::file(name, format!("this is larger than the limit of {} MB", most >> 20)))
    } else {
        Ok(bytes)
    }
}

/// A file of at most `most` bytes.
pub fn read_bytes(path: &Path, most: usize) -> Result<Vec<u8>> {
    read_limited(std::fs::File::open(path).map_err(|error| Failure::file(path, error))?, most, path)
}

pub fn read_text(path: &Path, most: usize) -> Result<String> {
    read_bytes(path, most).map(|bytes| decode(&bytes))
}

/// A file being written, which takes the place of another only once it is whole.
pub struct Replacement {
    file: tempfile::NamedTempFile,
    path: PathBuf,
}

impl Replacement {
    pub fn new(path: &Path) -> Result<Self> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        if !folder.is_dir() || path.is_dir() {
            let why =
                if path.is_dir() { "this is a folder; name a file" } else { "its folder does not exist" };
            return Err(Failure::file(path, why));
        }
        let file = tempfile::Builder::new()
            .prefix(".sandtable")
            .make_in(folder, |path| std::fs::File::create_new(path));
        Ok(Self { file: file.map_err(|error| Failure::file(path, error))?, path: path.to_owned() })
    }

    pub fn commit(self) -> Result<()> {
        let Self { file, path } = self;
        let synced = file.as_file().sync_all();
        synced.and_then(|()| Ok(file.persist(&path).map(drop)?)).map_err(|error| Failure::file(&path, error))
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.file.flush()
    }
}

/// Replaces a file all at once, so that it is never left half written.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let mut file = Replacement::new(path)?;
    file.write_all(contents.as_ref()).map_err(|error| Failure::file(path, error))?;
    file.commit()
}
