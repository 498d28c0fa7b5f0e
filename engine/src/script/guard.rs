//! Stops scripts that run away. Rhai's own limits miss work done inside callbacks, memory spread
//! over many values and slow copies, so the count is kept here and stays tripped once it trips.

use crate::text::Problem;
use std::cell::Cell;
use std::sync::Arc;

/// The script operations and engine steps that one command may take.
const FUEL: u64 = 20_000_000;
/// How many operations pass between checks of the limits.
const POLL_EVERY: u64 = 32;

/// How much of the thread's stack one command may take. The limits on calls and on nesting, multiplied, allow
/// more.
const STACK: usize = 40 << 20;

/// Why a command was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Work,
    Time,
    Memory,
    Depth,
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
    /// The count at which the limits are next checked.
    next_poll: Cell<u64>,
    /// Set once a single operation may be slow or large, so the limits are checked after each.
    polls_always: Cell<bool>,
    stopped: Cell<Option<Stop>>,
    /// Where on the stack the command began.
    stack_start: Cell<usize>,
    watch: Option<Arc<dyn Watch>>,
}

impl Guard {
    pub fn new(watch: Option<Arc<dyn Watch>>) -> Self {
        Self { watch, ..Self::default() }
    }

    pub fn begin(&self) {
        self.spent.set(0);
        self.next_poll.set(POLL_EVERY);
        self.polls_always.set(false);
        self.stopped.set(None);
        self.stack_start.set(stack_position());
        if let Some(watch) = &self.watch {
            watch.begin();
        }
    }

    /// Like [`Guard::begin`], but the very next operation looks for an interruption.
    pub fn renew(&self) {
        self.begin();
        self.next_poll.set(0);
    }

    /// Counts some operations, and says whether the command must stop.
    #[inline]
    pub fn spend(&self, operations: u64) -> Option<Stop> {
        let spent = self.spent.get() + operations;
        self.spent.set(spent);
        if spent < self.next_poll.get() { None } else { self.poll() }
    }

    /// Counts an operation that cannot repeat by itself, and so need not be checked.
    #[inline]
    pub fn count(&self) {
        self.spent.set(self.spent.get() + 1);
    }

    #[cold]
    fn poll(&self) -> Option<Stop> {
        if self.stopped.get().is_some() {
            return self.stopped.get();
        }
        if self.spent.get() > FUEL {
            self.stopped.set(Some(Stop::Work));
        } else if self.stack_start.get().saturating_sub(stack_position()) > STACK {
            self.stopped.set(Some(Stop::Depth));
        } else if let Some(watch) = &self.watch {
            self.stopped.set(watch.check());
        }
        if self.stopped.get().is_none() && !self.polls_always.get() {
            self.next_poll.set(self.spent.get() + POLL_EVERY);
        }
        self.stopped.get()
    }

    pub fn poll_always(&self) {
        self.polls_always.set(true);
        self.next_poll.set(0);
    }

    pub fn stopped(&self) -> Option<Stop> {
        self.stopped.get()
    }
}

fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}

pub(super) fn too_deep() -> Problem {
    Problem::new("functions call each other too deeply").hint("look for one that calls itself")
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
            Stop::Depth => too_deep(),
            Stop::Interrupted => Problem::new("interrupted"),
        }
    }
}
