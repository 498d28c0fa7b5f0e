//! Finds the files in which the REPL's games are kept, so that a crash or a closed terminal loses nothing.

use crate::native::state_folder;
use crate::server::NO_STATE_FOLDER;
use sandtable_workbench::failure::{Failure, Result};
use sandtable_workbench::files::{folder_of, has_extension};
use sandtable_workbench::session::{Shelf, draft_of};
use std::fs::File;
use std::path::{Path, PathBuf};

/// What the name of a kept game begins with.
const UNFINISHED: &str = "unfinished-";
const FINISHED: &str = "finished-";

struct LockedFile {
    path: PathBuf,
    /// Tells other runs that the file is still in use.
    _lock: File,
}

impl Drop for LockedFile {
    fn drop(&mut self) {
        _ = std::fs::remove_file(self.path.with_extension("lock"));
    }
}

pub struct RecoveryShelf {
    folder: Option<PathBuf>,
    own: Option<LockedFile>,
}

fn is_named(path: &Path, beginning: &str) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(beginning))
}

/// Whether a running program has the lock that goes with a file.
fn is_in_use(path: &Path) -> bool {
    File::open(path.with_extension("lock")).is_ok_and(|lock| lock.try_lock().is_err())
}

impl RecoveryShelf {
    /// Clears away what killed runs left, other than their games.
    pub fn new() -> Self {
        let shelf = Self { folder: state_folder(), own: None };
        for path in shelf.files_not_in_use() {
            if has_extension(&path, &["lock"]) {
                _ = std::fs::remove_file(draft_of(&path));
                _ = std::fs::remove_file(&path);
            }
        }
        shelf
    }

    /// Whether the game that `recover` would take up is one to go on with.
    pub fn has_unfinished_game(&self) -> bool {
        self.left().last().is_some_and(|path| is_named(path, UNFINISHED))
    }

    fn files_not_in_use(&self) -> Vec<PathBuf> {
        let Some(Ok(entries)) = self.folder.as_ref().map(std::fs::read_dir) else { return vec![] };
        let is_ours = |path: &PathBuf| is_named(path, UNFINISHED) || is_named(path, FINISHED);
        entries.flatten().map(|entry| entry.path()).filter(|path| is_ours(path) && !is_in_use(path)).collect()
    }

    fn make_folder(&self) -> Result<&Path> {
        let folder = self.folder.as_deref().ok_or_else(|| Failure::new(NO_STATE_FOLDER))?;
        std::fs::create_dir_all(folder).map_err(|error| Failure::file(folder, error))?;
        Ok(folder)
    }
}

impl Shelf for RecoveryShelf {
    fn claim(&mut self) -> Result<PathBuf> {
        self.make_folder()?;
        if let Some(own) = &self.own {
            return Ok(own.path.clone());
        }
        let path = self.fresh_path(false)?;
        let lock_path = path.with_extension("lock");
        let lock = File::create(&lock_path).map_err(|error| Failure::file(folder_of(&path), error))?;
        if let Err(error) = lock.try_lock() {
            _ = std::fs::remove_file(&lock_path);
            return Err(Failure::file(&lock_path, error));
        }
        self.own = Some(LockedFile { path: path.clone(), _lock: lock });
        Ok(path)
    }

    fn fresh_path(&mut self, is_over: bool) -> Result<PathBuf> {
        let folder = self.make_folder()?;
        let beginning = if is_over { FINISHED } else { UNFINISHED };
        let mut time = std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_micros());
        loop {
            let path = folder.join(format!("{beginning}{time}-{}.sandtable", std::process::id()));
            if !path.exists() && !path.with_extension("lock").exists() {
                return Ok(path);
            }
            time += 1;
        }
    }

    fn left(&self) -> Vec<PathBuf> {
        let mut games = self.files_not_in_use();
        games.retain(|path| has_extension(path, &["sandtable"]));
        games
            .sort_by_cached_key(|path| (path.metadata().and_then(|file| file.modified()).ok(), path.clone()));
        games
    }
}
