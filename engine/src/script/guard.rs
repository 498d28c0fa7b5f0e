//! Stops scripts that run away. Rhai's own limits miss work done inside callbacks, memory spread
//! over many values and slow copies, so the count is kept here and stays tripped once it trips.

use crate::text::Problem;
use std::cell::Cell;
use std::sync::Arc;

/// The script operations and engine steps that one command may take.
const FUEL: u64 = 20_000_000;
/// How many operations pass between checks of the limits.
const POLL_EVERY: u64 = 32;

/// Why a command was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Work,
    Time,
    Memory,
    Interrupted,
}

/// The outside world's say in how long a command may run. The engine has no clock of its own.
/// The calls come from the thread that runs the command.
pub trait Watch: Send + Sync {
    fn begin(&self);
    fn check(&self) -> Option<Stop>;
    /// Whether someone has asked for the work to stop. Unlike `check`, it must cost next to nothing.
    fn is_interrupted(&self) -> bool;
}

#[derive(Default)]
pub(super) struct Guard {
    spent: Cell<u64>,
    /// Set once a single operation may be slow or large, so the limits are checked after each.
    polls_always: Cell<bool>,
    stopped: Cell<Option<Stop>>,
    watch: Option<Arc<dyn Watch>>,
}

impl Guard {
    pub fn new(watch: Option<Arc<dyn Watch>>) -> Self {
        Self { watch, ..Self::default() }
    }

    pub fn begin(&self) {
        self.spent.set(0);
        self.polls_always.set(false);
        self.stopped.set(None);
        if let Some(watch) = &self.watch {
            watch.begin();
        }
    }

    /// Like [`Guard::begin`], but the very next operation looks for an interruption.
    pub fn renew(&self) {
        self.begin();
        self.spent.set(POLL_EVERY - 1);
    }

    /// Counts one operation, and says whether the command must stop.
    #[inline]
    pub fn spend(&self) -> Option<Stop> {
        let spent = self.spent.get() + 1;
        self.spent.set(spent);
        if (spent.is_multiple_of(POLL_EVERY) || self.polls_always.get()) && self.stopped.get().is_none() {
            if spent > FUEL {
                self.stopped.set(Some(Stop::Work));
            } else if let Some(watch) = &self.watch {
                self.stopped.set(watch.check());
            }
        }
        self.stopped.get()
    }

    pub fn poll_always(&self) {
        self.polls_always.set(true);
    }

    pub fn stopped(&self) -> Option<Stop> {
        self.stopped.get()
    }
}

impl Stop {
    pub(super) fn problem(self) -> Problem {
        let runaway = |what: &str| {
            Problem::new(format!("this was stopped because it {what}"))
                .hint("look for a loop that never ends")
        };
        match self {
            Stop::Work => runaway("ran for too many steps"),
            Stop::Time => runaway("ran for too long"),
            Stop::Memory => runaway("used too much memory"),
            Stop::Interrupted => Problem::new("interrupted"),
        }
    }
}
