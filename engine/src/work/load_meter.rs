//! The count of the work of loading one game with its packs. Once it has stopped the load, it goes on saying
//! so.

use super::cost;
use super::meter::{Stop, Watch};
use crate::text::{HintAllowance, Problem, Result, Span, Text};
use std::cell::{Cell, RefCell};
use std::sync::Arc;

/// Searching for mistakes in scripts and selectors is counted apart. A game that is too large for such a
/// check still loads, with a warning.
pub struct LoadMeter {
    spent: Cell<u64>,
    most: u64,
    /// What the check in hand has spent.
    spent_on_check: Cell<u64>,
    /// The name and place of what is being read. The name is empty if it has none.
    subject: RefCell<Text>,
    stopped: Cell<Option<Stop>>,
    watch: Option<Arc<dyn Watch>>,
}

impl Default for LoadMeter {
    fn default() -> Self {
        Self::new(None, 1)
    }
}

impl LoadMeter {
    /// One that allows so many `times` the usual work.
    pub fn new(watch: Option<Arc<dyn Watch>>, times: u64) -> Self {
        let mut usual = cost::load::WHOLE;
        if let Some(watch) = &watch {
            watch.begin();
            usual = watch.most_load_steps() * cost::STEP;
        }
        Self {
            spent: Cell::new(0),
            most: usual * times,
            spent_on_check: Cell::new(0),
            subject: RefCell::new(Text { text: String::new(), span: Span::BUILT_IN }),
            stopped: Cell::new(None),
            watch,
        }
    }

    /// Bounds the searches for likely fixes, for as long as what it gives is kept.
    pub fn allow_hints(&self) -> HintAllowance {
        HintAllowance::begin(self.most / cost::load::HINTS_SHARE)
    }

    /// Says what is being read from now on, so that a message can name it.
    pub fn turn_to(&self, name: &str, span: Span) {
        if !self.is_stopped() {
            let mut subject = self.subject.borrow_mut();
            subject.text.clear();
            subject.text.push_str(name);
            subject.span = span;
        }
    }

    /// Counts some work, asks about memory and Ctrl-C, and tells whether the load may go on.
    pub fn affords(&self, units: u64) -> bool {
        if self.is_stopped() {
            return false;
        }
        self.spent.set(self.spent.get().saturating_add(units));
        if self.spent.get() > self.most {
            self.stopped.set(Some(Stop::Work));
        } else if let Some(watch) = &self.watch {
            self.stopped.set(watch.check_load());
        }
        !self.is_stopped()
    }

    /// The same, between pieces of work that are paid for already.
    pub fn may_go_on(&self) -> bool {
        self.affords(0)
    }

    pub fn has_room_for(&self, units: u64) -> bool {
        self.spent.get().saturating_add(units) <= self.most
    }

    /// Stops the load if there is no room for work that is sure to be counted later. Tells whether it may go
    /// on.
    pub fn foresee(&self, units: u64) -> bool {
        self.affords(if self.has_room_for(units) { 0 } else { units })
    }

    /// Counts some work, and fails if the load must stop.
    pub fn spend(&self, units: u64) -> Result<()> {
        if self.affords(units) { Ok(()) } else { self.unless_stopped() }
    }

    pub fn stopped(&self) -> Option<Stop> {
        self.stopped.get()
    }

    fn is_stopped(&self) -> bool {
        self.stopped.get().is_some()
    }

    /// Fails if the load has been stopped, though something may have swallowed the error.
    pub fn unless_stopped(&self) -> Result<()> {
        let reason = match self.stopped.get() {
            None => return Ok(()),
            Some(Stop::Interrupted) => return Err(Problem::new("interrupted")),
            Some(Stop::Work) => {
                format!("too many steps: the limit for a game with its packs is {}", self.most / cost::STEP)
            }
            Some(Stop::Memory | Stop::Depth) => "too much memory".to_owned(),
        };
        let problem =
            Problem::new(format!("loading was stopped {}, because it takes {reason}", self.place()));
        Err(problem.at(self.subject.borrow().span).hint(
            "all that was read before counts too; load fewer packs at once, or write what many cards repeat \
             as one trait",
        ))
    }

    fn place(&self) -> String {
        let subject = self.subject.borrow();
        if subject.text.is_empty() { "here".to_owned() } else { format!("at `{}`", subject.text) }
    }

    pub fn begin_check(&self) {
        self.spent_on_check.set(0);
    }

    pub fn add_to_check(&self, units: u64) {
        self.spent_on_check.set(self.spent_on_check.get().saturating_add(units));
    }

    pub fn is_check_given_up(&self) -> bool {
        self.spent_on_check.get() > cost::load::CHECK || self.is_stopped()
    }

    /// The warning that the check in hand was given up. `things` are what it is of, as in "scripts".
    pub fn unfinished_check(&self, things: &str) -> Option<Problem> {
        if !self.is_check_given_up() {
            return None;
        }
        let message = format!(
            "the search for mistakes in {things} was given up {}: its limit is {} steps",
            self.place(),
            cost::load::CHECK / cost::STEP
        );
        let hint =
            "the game can still be played; to have the rest checked, mend what is reported, or load less";
        Some(Problem::new(message).at(self.subject.borrow().span).hint(hint).warning())
    }
}
