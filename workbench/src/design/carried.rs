//! A file on its way to or from a page.

use crate::failure::{Failure, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use std::io::{Cursor, Write};
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CarriedFile {
    /// With `/` between its folders.
    pub path: String,
    pub base64: String,
}

fn zipped(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> ZipResult<Vec<u8>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        writer.start_file(path.as_str(), SimpleFileOptions::default())?;
        writer.write_all(&bytes)?;
    }
    Ok(writer.finish()?.into_inner())
}

impl CarriedFile {
    pub fn new(path: impl Into<String>, bytes: &[u8]) -> Self {
        Self { path: path.into(), base64: STANDARD.encode(bytes) }
    }

    /// One zip of some files, each given with its path in that.
    pub(super) fn zip(name: &str, files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Result<Self> {
        match zipped(files) {
            Ok(bytes) => Ok(Self::new(name, &bytes)),
            Err(error) => Err(Failure::new(format!("{name} could not be made: {error}"))),
        }
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        STANDARD.decode(&self.base64).map_err(|_| Failure::new(format!("{} arrived damaged", self.path)))
    }
}
