//! Keeps the game in a file after every change, so that a crash or a closed terminal loses nothing.

use crate::files::{state_folder, write_atomically};
use crate::workbench::Workbench;
use std::fs::File;
use std::path::{Path, PathBuf};

/// How many unfinished games are kept.
const KEPT: usize = 10;

fn discard(path: &Path) {
    _ = std::fs::remove_file(path);
    _ = std::fs::remove_file(path.with_extension("lock"));
}

fn fresh_file(folder: &Path) -> Option<(PathBuf, File)> {
    let now = std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_micros());
    let path = folder.join(format!("unfinished-{now}-{}.sandtable", std::process::id()));
    let lock = File::create(path.with_extension("lock")).ok().filter(|lock| lock.try_lock().is_ok())?;
    Some((path, lock))
}

pub struct Recovery {
    /// This run's file, and the lock that tells other runs that it is still in use.
    own: Option<(PathBuf, File)>,
    /// The games that earlier runs left unfinished, latest last.
    left: Vec<PathBuf>,
    /// Which of the workbench's games the file holds.
    game: usize,
}

impl Recovery {
    pub fn new() -> Self {
        let Some(folder) = state_folder() else { return Self { own: None, left: vec![], game: 0 } };
        let is_abandoned = |lock: &PathBuf| {
            lock.extension().is_some_and(|it| it == "lock")
                && File::open(lock).is_ok_and(|file| file.try_lock().is_ok())
        };
        let locks = std::fs::read_dir(&folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .filter(is_abandoned);
        let (mut left, empty): (Vec<PathBuf>, Vec<PathBuf>) =
            locks.map(|lock| lock.with_extension("sandtable")).partition(|path| path.exists());
        left.sort_by_key(|path| path.metadata().and_then(|file| file.modified()).ok());
        left.drain(..left.len().saturating_sub(KEPT)).chain(empty).for_each(|path| discard(&path));
        Self { own: fresh_file(&folder), left, game: 0 }
    }

    pub fn latest(&self) -> Option<&Path> {
        self.left.last().map(PathBuf::as_path)
    }

    /// Drops an unfinished game, now that it is this run's.
    pub fn taken_up(&mut self, path: &Path) {
        self.left.retain(|other| other != path);
        discard(path);
    }

    /// If another game has taken the place of an unfinished one, keeps that one to be recovered.
    pub fn set_aside(&mut self, bench: &Workbench) -> bool {
        let replaced = std::mem::replace(&mut self.game, bench.games_opened) != self.game;
        let Some((path, _)) = self.own.take_if(|(path, _)| replaced && path.exists()) else { return false };
        self.own = path.parent().and_then(fresh_file);
        self.left.push(path);
        true
    }

    /// Writes the game. One that is over or not begun has nothing to lose.
    pub fn keep(&mut self, bench: &mut Workbench) -> Result<(), crate::failure::Failure> {
        let Some((path, _)) = &self.own else { return Ok(()) };
        if bench.game().is_ok_and(|game| game.state().outcome.is_none() && game.history().next().is_some()) {
            return write_atomically(path, &bench.save_text()?).inspect_err(|_| self.own = None);
        }
        _ = std::fs::remove_file(path);
        Ok(())
    }

    /// Forgets this run's game, which was left on purpose.
    pub fn close(&mut self) {
        self.own.take().iter().for_each(|(path, _)| discard(path));
    }
}
