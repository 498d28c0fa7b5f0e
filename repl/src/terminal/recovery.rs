//! Keeps the game in a file after every change, so that a crash or a closed terminal loses nothing.

use crate::native::{NativeHost, state_folder};
use sandtable_workbench::commands::Role;
use sandtable_workbench::failure::Result;
use sandtable_workbench::files::write_atomically;
use sandtable_workbench::session::Session;
use std::fs::File;
use std::path::{Path, PathBuf};

/// How many unfinished games are kept.
const MOST_KEPT: usize = 10;

struct LockedFile {
    path: PathBuf,
    /// Tells other runs that the file is still in use.
    _lock: File,
}

fn fresh_file(folder: &Path) -> Option<LockedFile> {
    let now = std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_micros());
    let path = folder.join(format!("unfinished-{now}-{}.sandtable", std::process::id()));
    let lock = File::create(path.with_extension("lock")).ok()?;
    lock.try_lock().ok()?;
    Some(LockedFile { path, _lock: lock })
}

fn discard(path: &Path) {
    _ = std::fs::remove_file(path);
    _ = std::fs::remove_file(path.with_extension("lock"));
}

/// The games that earlier runs left unfinished, latest last. Older ones, and bare locks, are cleared away.
fn left_in(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = std::fs::read_dir(folder) else { return vec![] };
    let mut games = Vec::new();
    for lock in entries.flatten().map(|entry| entry.path()) {
        let is_lock = lock.extension().is_some_and(|extension| extension == "lock");
        if !is_lock || !File::open(&lock).is_ok_and(|file| file.try_lock().is_ok()) {
            continue;
        }
        let game = lock.with_extension("sandtable");
        if game.exists() {
            games.push(game);
        } else {
            discard(&game);
        }
    }
    games.sort_by_key(|path| path.metadata().and_then(|file| file.modified()).ok());
    for old in games.drain(..games.len().saturating_sub(MOST_KEPT)) {
        discard(&old);
    }
    games
}

pub struct Recovery {
    /// This run's file.
    own: Option<LockedFile>,
    /// The games that were left unfinished, latest last.
    left: Vec<PathBuf>,
    /// Which of the session's games the file holds.
    game: usize,
}

impl Recovery {
    pub fn new(session: &Session) -> Self {
        let game = session.games_opened();
        match state_folder() {
            Some(folder) => Self { left: left_in(&folder), own: fresh_file(&folder), game },
            None => Self { left: vec![], own: None, game },
        }
    }

    pub fn latest(&self) -> Option<&Path> {
        self.left.last().map(PathBuf::as_path)
    }

    /// Drops an unfinished game, now that it is this run's.
    pub fn taken_up(&mut self, path: &Path) {
        self.left.retain(|other| other != path);
        discard(path);
    }

    /// If another game has taken the place of an unfinished one, keeps that one to be recovered and says so.
    pub fn set_aside(&mut self, session: &Session) -> bool {
        let is_replaced = self.game != session.games_opened();
        self.game = session.games_opened();
        let Some(file) = self.own.take_if(|file| is_replaced && file.path.exists()) else { return false };
        self.own = file.path.parent().and_then(fresh_file);
        self.left.push(file.path);
        true
    }

    /// Writes the game. One that is over or not begun has nothing to lose.
    pub fn keep(&mut self, session: &Session) -> Result<()> {
        let Some(file) = &self.own else { return Ok(()) };
        if session.view(Role::Host).is_ok_and(|view| view.state().outcome.is_none() && view.commands() > 0) {
            let text = session.save_file()?.text()?;
            return write_atomically(&NativeHost, &file.path, text).inspect_err(|_| self.own = None);
        }
        _ = std::fs::remove_file(&file.path);
        Ok(())
    }

    /// Forgets this run's game, which was left on purpose.
    pub fn close(&mut self) {
        if let Some(LockedFile { path, .. }) = self.own.take() {
            discard(&path);
        }
    }
}
