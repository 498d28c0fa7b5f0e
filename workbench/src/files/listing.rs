//! Lists the designer's files under a folder. No link is followed out of it.

use super::paths::has_extension;
use crate::failure::{Failure, Result};
use crate::host::Host;
use sandtable_engine::pack::limits;
use std::path::{Path, PathBuf};

/// Whether a file or folder is an editor's or a system's rather than the designer's.
pub(super) fn is_clutter(name: &str) -> bool {
    name.starts_with(['.', '#', '~']) || name.eq_ignore_ascii_case("__MACOSX") || name.ends_with(".d.rhai")
}

pub(super) fn too_many_files(pack: &Path) -> Failure {
    let megabytes = limits::PACK_BYTES >> 20;
    Failure::file(
        pack,
        format!("a pack holds at most {} files and {megabytes} MB of them", limits::PACK_FILES),
    )
}

/// The files with these extensions under a folder, in order of name. A file is its own list.
pub fn list(host: &dyn Host, top: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    if host.exists(top) && !host.is_folder(top) {
        let is_wanted = has_extension(top, extensions) && (host.is_file(top) || host.is_link(top));
        return Ok(if is_wanted { vec![top.to_owned()] } else { vec![] });
    }
    let mut found = Vec::new();
    let mut waiting = entries_last_first(host, top, top)?;
    while let Some(path) = waiting.pop() {
        let is_link = host.is_link(&path);
        if !is_link && host.is_folder(&path) {
            waiting.extend(entries_last_first(host, top, &path)?);
        } else if has_extension(&path, extensions) && (is_link || host.is_file(&path)) {
            if is_link && !is_file_inside(host, &path, top) {
                let why = "this link leads out of its folder, so it is not read; copy the file in instead";
                return Err(Failure::file(&path, why));
            }
            found.push(path);
        }
        if found.len() > limits::PACK_FILES {
            return Err(too_many_files(top));
        }
    }
    Ok(found)
}

fn entries_last_first(host: &dyn Host, top: &Path, folder: &Path) -> Result<Vec<PathBuf>> {
    let mut names = host.list(folder).map_err(|error| {
        Failure::file(top, format!("IO error for operation on {}: {error}", folder.display()))
    })?;
    names.retain(|name| !is_clutter(&name.to_string_lossy()));
    names.sort();
    Ok(names.into_iter().rev().map(|name| folder.join(name)).collect())
}

fn is_file_inside(host: &dyn Host, link: &Path, folder: &Path) -> bool {
    match (host.real_path(link), host.real_path(folder)) {
        (Ok(target), Ok(folder)) => target.starts_with(folder) && host.is_file(link),
        _ => false,
    }
}
