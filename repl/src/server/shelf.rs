//! Finds the files in which a served game is kept, so that the same command takes it up again.

use crate::native::{NativeHost, state_folder};
use sandtable_workbench::failure::{Failure, Result};
use sandtable_workbench::library::Opening;
use sandtable_workbench::session::Shelf;
use std::fs::{DirBuilder, File, TryLockError};
use std::hash::Hasher;
use std::path::{Path, PathBuf};

/// How many tables of one command can be kept at once.
const MOST_COPIES: u32 = 64;

pub const NO_STATE_FOLDER: &str = "there is no home folder to keep games in; set XDG_STATE_HOME to a folder";

pub struct TableShelf {
    folder: Option<PathBuf>,
    hash: u64,
    /// A second table of the same command has files of its own.
    copy: u32,
    /// Tells other runs that this copy is in use.
    lock: Option<File>,
}

/// What tells one command from another. Kept tables are found by it, so it must never change.
fn command_hash(root: &Path, opening: &Opening) -> u64 {
    let root = root.canonicalize().unwrap_or_default();
    let bots: Vec<String> =
        opening.bots.iter().map(|(seat, bot)| format!("(\"{seat}\", \"{bot}\")")).collect();
    let command = format!("{} {} [{}]", root.display(), opening.command(&NativeHost, &root), bots.join(", "));
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(command.as_bytes());
    hasher.finish()
}

impl TableShelf {
    pub fn new(root: &Path, opening: &Opening) -> Self {
        let folder = state_folder().map(|folder| folder.join("tables"));
        let mut shelf = Self { folder, hash: command_hash(root, opening), copy: 1, lock: None };
        // What was kept can still be read where nothing can be written, and the first write reports that.
        _ = shelf.claim();
        shelf
    }

    /// The file that an earlier run left, if there is one.
    pub fn kept_file(&self) -> Option<PathBuf> {
        Some(self.file_in(self.folder.as_ref()?, self.copy)).filter(|path| path.exists())
    }

    fn file_in(&self, folder: &Path, copy: u32) -> PathBuf {
        folder.join(format!("{:016x}-{copy}.json", self.hash))
    }

    /// A game that was set aside has this before its number.
    fn prefix(&self) -> String {
        format!("{:016x}-{}-earlier-", self.hash, self.copy)
    }

    /// The games that were set aside, in the order of their numbers.
    fn numbered(&self) -> Vec<(u64, PathBuf)> {
        let Some(Ok(entries)) = self.folder.as_ref().map(std::fs::read_dir) else { return vec![] };
        let prefix = self.prefix();
        let mut games = Vec::new();
        for entry in entries.flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if let Some(rest) = name.strip_prefix(&prefix)
                && let Some(number) = rest.strip_suffix(".sandtable")
                && let Ok(number) = number.parse::<u64>()
            {
                games.push((number, entry.path()));
            }
        }
        games.sort();
        games
    }

    fn lock_a_copy(&mut self, folder: &Path) -> Result<()> {
        for copy in 1..=MOST_COPIES {
            let path = self.file_in(folder, copy).with_extension("lock");
            let lock = File::create(&path).map_err(|error| Failure::file(folder, error))?;
            match lock.try_lock() {
                Ok(()) => {
                    self.copy = copy;
                    self.lock = Some(lock);
                    return Ok(());
                }
                Err(TryLockError::WouldBlock) => {}
                Err(TryLockError::Error(error)) => return Err(Failure::file(&path, error)),
            }
        }
        Err(Failure::new(format!("{MOST_COPIES} tables of this command are running already")))
    }
}

impl Shelf for TableShelf {
    fn claim(&mut self) -> Result<PathBuf> {
        let folder = self.folder.clone().ok_or_else(|| Failure::new(NO_STATE_FOLDER))?;
        let mut builder = DirBuilder::new();
        // The files hold the links' secrets.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&folder).map_err(|error| Failure::file(&folder, error))?;
        if self.lock.is_none() {
            self.lock_a_copy(&folder)?;
        }
        Ok(self.file_in(&folder, self.copy))
    }

    fn fresh_path(&mut self, _is_over: bool) -> Result<PathBuf> {
        let own = self.claim()?;
        let number = self.numbered().last().map_or(1, |(number, _)| number.saturating_add(1));
        Ok(own.with_file_name(format!("{}{number}.sandtable", self.prefix())))
    }

    fn left(&self) -> Vec<PathBuf> {
        self.numbered().into_iter().map(|(_, path)| path).collect()
    }
}
