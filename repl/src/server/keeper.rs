//! Finds the file in which a served game is kept, so that the same command takes it up again.

use super::served::ServedTable;
use crate::native::{NativeHost, state_folder};
use sandtable_workbench::failure::Result;
use sandtable_workbench::host::Host;
use sandtable_workbench::library::Opening;
use sandtable_workbench::session::Session;
use sandtable_workbench::table::Kept;
use std::fs::File;
use std::hash::Hasher;
use std::path::{Path, PathBuf};

/// How many tables of one command can be kept at once.
const MOST_COPIES: u32 = 64;

struct LockedFile {
    path: PathBuf,
    /// Tells other runs that the file is in use.
    _lock: File,
}

pub struct Keeper {
    file: Option<LockedFile>,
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

fn claim(hash: u64, copy: u32) -> Option<LockedFile> {
    let folder = state_folder()?.join("tables");
    let mut builder = std::fs::DirBuilder::new();
    // The file holds the links' secrets.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&folder).ok()?;
    let path = folder.join(format!("{hash:016x}-{copy}.json"));
    let lock = File::create(path.with_extension("lock")).ok()?;
    lock.try_lock().ok()?;
    Some(LockedFile { path, _lock: lock })
}

impl Keeper {
    /// A second table of the same command gets a file of its own.
    pub fn new(root: &Path, opening: &Opening) -> Self {
        let hash = command_hash(root, opening);
        Self { file: (1..=MOST_COPIES).find_map(|copy| claim(hash, copy)) }
    }

    /// What an earlier run left.
    pub fn left(&self) -> Result<Option<Kept>> {
        match &self.file {
            Some(file) if file.path.exists() => Ok(Some(Kept::read(&NativeHost, &file.path)?)),
            _ => Ok(None),
        }
    }

    /// Moves what an earlier run left out of the way, where it can still be found.
    pub fn set_aside(&self) {
        if let Some(file) = &self.file {
            _ = std::fs::rename(&file.path, file.path.with_extension("old"));
        }
    }

    /// Writes the table. It fails only once, and then stops trying.
    pub fn keep(&mut self, session: &Session, table: &ServedTable) -> Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        let kept = Kept::of(session, table.links(), table.address.port(), NativeHost.now())?;
        kept.write(&NativeHost, &file.path).inspect_err(|_| self.file = None)
    }
}
