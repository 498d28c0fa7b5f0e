//! Finds files in the same way on every system.

use std::path::{Component, Path, PathBuf};

/// What a folder holds under a name, in any letter case.
pub(super) fn find_in(folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name);
    if exact.symlink_metadata().is_ok() {
        return Some(exact);
    }
    let entries =
        std::fs::read_dir(Path::new(".").join(folder)).ok()?.flatten().map(|entry| entry.file_name());
    let found =
        entries.filter(|other| other.to_string_lossy().to_lowercase() == name.to_lowercase()).min()?;
    Some(folder.join(found))
}

/// The file or folder that a path means when it is read with either slash and in any letter case.
pub fn existing(path: &Path) -> Option<PathBuf> {
    if path.exists() {
        return Some(path.to_owned());
    }
    let slashed = PathBuf::from(path.to_str()?.replace('\\', "/"));
    let follow = |at: PathBuf, part: Component<'_>| match part {
        Component::Normal(name) => find_in(&at, name.to_str()?),
        other => Some(at.join(other)),
    };
    slashed.components().try_fold(PathBuf::new(), follow).filter(|found| found.exists())
}

/// Where the program keeps what is its own between runs.
pub fn state_folder() -> Option<PathBuf> {
    let variable = |name: &str| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let base = variable("XDG_STATE_HOME")
        .or_else(|| variable("LOCALAPPDATA"))
        .or_else(|| Some(std::env::home_dir()?.join(".local/state")))?;
    std::fs::create_dir_all(base.join("sandtable")).ok()?;
    Some(base.join("sandtable"))
}
