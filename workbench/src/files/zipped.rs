//! Opens zips, which are read in memory and never unpacked.

use crate::failure::{Failure, Result};
use crate::host::{Host, OpenFile};
use sandtable_engine::pack::printable;
use std::io::BufReader;
use std::path::Path;

type Source = BufReader<Box<dyn OpenFile>>;

pub(super) fn broken(zip: &Path, error: impl std::fmt::Display) -> Failure {
    Failure::file(zip, format!("this zip cannot be read: {error}"))
}

pub(super) fn open_zip(host: &dyn Host, path: &Path) -> Result<zip::ZipArchive<Source>> {
    let file = host.open(path).map_err(|error| Failure::file(path, error))?;
    zip::ZipArchive::new(BufReader::new(file)).map_err(|error| broken(path, error))
}

/// An entry's path inside its zip, with `/` between the parts.
pub(super) fn entry_name(zip: &Path, entry: &zip::read::ZipFile<'_, Source>) -> Result<String> {
    let name = entry.name().map_err(|error| broken(zip, error))?.replace('\\', "/");
    let is_absolute = name.starts_with('/') || name.contains(':');
    if entry.is_symlink() || is_absolute || name.split('/').any(|part| part == "..") {
        return Err(Failure::file(zip, format!("its entry `{}` leads out of the pack", printable(&name))));
    }
    let parts: Vec<&str> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    Ok(parts.join("/"))
}
