//! Keeps the session's game as it changes, and goes back to one that was set aside: `recover`.

use super::journal::Snapshot;
use super::keeper::Keeper;
use super::state::Session;
use crate::failure::{Failure, Result};
use crate::library::Circumstances;
use crate::reply::Reply;

impl Session {
    /// From now on, each change is on the disk before it is answered, or else `not_kept` says why not.
    pub fn start_keeping(&mut self, mut keeper: Keeper) {
        if self.open.as_ref().is_some_and(|open| open.has_losses) {
            keeper.spare_own_file();
        }
        self.keeper = Some(keeper);
        self.keep_game(false);
    }

    /// Writes down the exact time and position, as the program stops.
    pub fn finish_keeping(&mut self) {
        self.keep_game(true);
    }

    /// Stops keeping the game and removes its file, since it was left on purpose.
    pub fn discard_kept_game(&mut self) {
        if let Some(mut keeper) = self.keeper.take() {
            _ = keeper.discard(self.library.host());
        }
    }

    /// Why the game as it now stands could not be written, if it could not.
    pub fn not_kept(&self) -> Option<&str> {
        self.keeper.as_ref()?.failure()
    }

    /// Whether there is an earlier game to go back to.
    pub fn can_recover(&self) -> bool {
        self.keeper.as_ref().is_some_and(Keeper::can_recover)
    }

    pub(super) fn keep_game(&mut self, is_last: bool) {
        if self.keeper.is_none() {
            return;
        }
        let time = self.clock_time(self.now);
        if let (Some(keeper), Some(open)) = (&mut self.keeper, &self.open) {
            let circumstances = Circumstances {
                table_settings: self.table_settings,
                table_flags: self.table_flags,
                ..open.circumstances(time)
            };
            let snapshot = Snapshot { open, circumstances, now: self.now, is_last };
            keeper.keep(self.library.host(), &snapshot);
        }
    }

    pub(super) fn recover(&mut self) -> Result<Reply> {
        let latest = match &self.keeper {
            Some(keeper) => keeper.latest(self.library.host())?,
            None => None,
        };
        let (file, path) = latest.ok_or_else(|| Failure::new("no game was left unfinished"))?;
        let mut reopened = self.reopen_as_it_was(file)?;
        reopened.open.own_extras = self.extras_displaced_by(&reopened.open);
        // A file that did not open whole stays where it is.
        if let Some(keeper) = &mut self.keeper
            && (path.is_none() || !reopened.open.has_losses)
        {
            keeper.taken_up(path);
        }
        self.go_on_from(reopened)
    }
}
