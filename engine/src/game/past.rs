//! Looks back at a game's earlier moments without changing it.

use super::{Error, Game, Log, Referee};
use std::sync::Arc;

/// Tells one moment from every other, of any game in this process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct MomentId(u64);

impl MomentId {
    pub(super) fn fresh() -> Self {
        static NEXT: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
        Self(NEXT.fetch_add(1, std::sync::atomic::Ordering::Relaxed))
    }
}

impl Game {
    /// The set-up, and then the moment after each command.
    pub fn moments(&self) -> impl DoubleEndedIterator<Item = MomentId> + ExactSizeIterator + '_ {
        self.past.iter().map(|moment| moment.id)
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Lets `look` see the game as it stood after so many commands.
    pub fn as_it_was<T>(&mut self, commands: usize, look: impl FnOnce(&mut Game) -> T) -> T {
        let later = self.past.split_off(commands.saturating_add(1).min(self.past.len()));
        let (past, future) = (self.past.clone(), std::mem::take(&mut self.future));
        self.take_up();
        let seen = look(self);
        (self.past, self.future) = ([past, later].concat(), future);
        self.take_up();
        seen
    }

    /// Everything that the last command did, worked out by playing it again.
    pub fn last_log(&mut self) -> Result<Log, Error> {
        self.log_of(self.past.len() - 1)
    }

    /// The same for any command, from 1, or with 0 for the set-up.
    pub fn log_of(&mut self, number: usize) -> Result<Log, Error> {
        let moment = self.past.get(number).ok_or_else(|| Error::message("the game is not that long"))?;
        let mut older = (!Arc::ptr_eq(&moment.rules, self.referee.rules()))
            .then(|| Referee::new(Arc::clone(&moment.rules), self.referee.watch()));
        let referee = older.as_mut().unwrap_or(&mut self.referee);
        referee.tell_to(self.viewer);
        let Some(command) = &moment.command else { return Ok(referee.start(self.start, true)?.1) };
        let played = referee.execute(&mut self.past[number - 1].under(&moment.rules)?, command);
        let log = referee.take_log();
        played.map(|_| log)
    }
}
