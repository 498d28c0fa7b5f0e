//! Starts timers, and moves the game clock when told to.

use super::{Entry, EntryKind, Heard, Play};
use crate::pack::built_in;
use crate::state::*;
use crate::text::{Problem, Result};

/// The most timers that a game can have.
const MAX_TIMERS: usize = 1_000;

impl Play<'_> {
    /// Adds a timer that is not running.
    pub fn add_timer(&mut self, name: &str, owner: Option<PlayerId>, length: Millis) -> Result<TimerId> {
        if self.state.timers.len() >= MAX_TIMERS || length.0 == 0 {
            return Err(Problem::new(format!("a game has at most {MAX_TIMERS} timers, each longer than 0s")));
        }
        self.state.timers.push(Timer { name: name.into(), owner, length, ends: None, token: None });
        Ok(TimerId::new(self.state.timers.len() - 1))
    }

    /// Starts a timer from full, tied to a token or to none, unless a hook prevents it.
    pub fn start_timer(&mut self, id: TimerId, token: Option<TokenId>) -> Result<()> {
        if !matches!(
            self.raise(built_in::TIMER_STARTED, || vec![token.into(), id.into()])?,
            Heard::Cancelled(_)
        ) {
            let timer = &mut self.state.timers[id.index()];
            (timer.ends, timer.token) = (Some(self.state.now.plus(timer.length)), token);
        }
        Ok(())
    }

    /// Stops a timer if it is running, unless a hook prevents it.
    pub fn stop_timer(&mut self, id: TimerId) -> Result<()> {
        let Timer { ends: Some(_), token, .. } = self.state.timers[id.index()] else { return Ok(()) };
        if !matches!(
            self.raise(built_in::TIMER_STOPPED, || vec![token.into(), id.into()])?,
            Heard::Cancelled(_)
        ) {
            let timer = &mut self.state.timers[id.index()];
            (timer.ends, timer.token) = (None, None);
        }
        Ok(())
    }

    /// Moves the end of a running timer, though not to before the next instant, unless a hook prevents it.
    pub fn delay_timer(&mut self, id: TimerId, by: i64) -> Result<()> {
        let Timer { ends: Some(ends), token, .. } = self.state.timers[id.index()] else { return Ok(()) };
        let ends =
            Millis(ends.0.saturating_add_signed(by)).clamp(self.state.now.plus(Millis(1)), Millis::MAX);
        let roles = || vec![token.into(), id.into(), (ends.0 as i64).into()];
        if !matches!(self.raise(built_in::TIMER_DELAYED, roles)?, Heard::Cancelled(_)) {
            self.note(|play| {
                let told = format!("{} now runs out at {ends}", play.teller().describe(&id.into()));
                Entry::new(EntryKind::Change, told.clone(), told)
            });
            self.state.timers[id.index()].ends = Some(ends);
        }
        Ok(())
    }

    /// Moves the clock to the next expiry, or to `until` if none comes by then, and says whether one did.
    /// Everything due at one instant runs out before any hook hears of it.
    pub(super) fn step_clock(&mut self, until: Millis) -> Result<bool> {
        let Some(now) = self.state.next_expiry().filter(|&next| next <= until) else {
            self.state.now = self.state.now.max(until);
            return Ok(false);
        };
        self.scripts.tick()?;
        self.state.now = now;
        self.note_flow(|_| format!("At {now}:"));
        let due = self
            .state
            .timers
            .iter_mut()
            .enumerate()
            .filter(|(_, timer)| timer.ends.is_some_and(|ends| ends <= now));
        let due: Vec<_> =
            due.map(|(index, timer)| (TimerId::new(index), timer.ends.take(), timer.token.take())).collect();
        self.end_effects(|effect| matches!(effect.expiry, Expiry::Time(time) if time <= now))?;
        for (timer, _, token) in due {
            self.run.player = self.state.timers[timer.index()].owner;
            self.raise(built_in::EXPIRED, || vec![token.into(), timer.into()])?;
        }
        Ok(true)
    }

    /// Moves the clock to `until`, stopping early if the game ends or a window opens.
    pub fn wait_until(&mut self, until: Millis) -> Result<()> {
        while self.step_clock(until)? {
            self.proceed()?;
            if self.state.outcome.is_some() || self.state.question.is_some() || self.state.now == Millis::MAX
            {
                break;
            }
        }
        Ok(())
    }
}
