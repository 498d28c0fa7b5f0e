//! Paths that mean the same, and are shown the same, on every system.

use crate::host::Host;
use std::path::{Component, Path, PathBuf};

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let Some(extension) = path.extension() else { return false };
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// A path as messages show it.
pub fn shown(path: &Path) -> String {
    let text = path.strip_prefix(".").unwrap_or(path).to_string_lossy().replace('\\', "/");
    text.chars().filter(|letter| !letter.is_control()).collect()
}

/// The folder that a file is in.
pub fn folder_of(file: &Path) -> &Path {
    match file.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// What a folder holds under a name, in any letter case.
pub(super) fn find_in(host: &dyn Host, folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name);
    if host.is_taken(&exact) {
        return Some(exact);
    }
    let wanted = name.to_lowercase();
    let names = host.list(&Path::new(".").join(folder)).ok()?;
    let found = names.into_iter().filter(|other| other.to_string_lossy().to_lowercase() == wanted).min()?;
    Some(folder.join(found))
}

/// The file or folder that a path means when it is read with either slash and in any letter case.
pub fn existing(host: &dyn Host, path: &Path) -> Option<PathBuf> {
    if host.exists(path) {
        return Some(path.to_owned());
    }
    let slashed = PathBuf::from(path.to_str()?.replace('\\', "/"));
    let mut found = PathBuf::new();
    for part in slashed.components() {
        found = match part {
            Component::Normal(name) => find_in(host, &found, name.to_str()?)?,
            other => found.join(other),
        };
    }
    if host.exists(&found) { Some(found) } else { None }
}
