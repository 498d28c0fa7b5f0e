//! The referee that a game shares with its views, since compiling the scripts for each would be slow.

use super::command::Command;
use super::error::Error;
use super::referee::{Applied, Logging, Referee};
use crate::pack::Rules;
use crate::play::{Play, Reader};
use crate::script::Watch;
use crate::state::{State, Viewer};
use crate::text::{Result, Span};
use std::cell::{RefCell, RefMut};
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

/// A referee for one set of rules. It is borrowed for one run at a time, and never while a caller's own
/// code runs.
#[derive(Clone)]
pub(super) struct SharedReferee {
    rules: Arc<Rules>,
    referee: Rc<RefCell<Referee>>,
    /// The hooks, modifiers and formations that have taken effect, if anyone is counting. One game has
    /// one such set, whatever rules it goes through.
    exercised: Rc<RefCell<Option<HashSet<Span>>>>,
}

impl SharedReferee {
    pub fn new(rules: Arc<Rules>, watch: Option<Arc<dyn Watch>>) -> Self {
        let referee = Referee::new(Arc::clone(&rules), watch);
        Self { rules, referee: Rc::new(RefCell::new(referee)), exercised: Rc::default() }
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// A referee for the same game under some rules: this one, if they are its own.
    pub fn under(&self, rules: &Arc<Rules>) -> Self {
        if Arc::ptr_eq(&self.rules, rules) {
            return self.clone();
        }
        let watch = self.referee.borrow().watch();
        Self { exercised: Rc::clone(&self.exercised), ..Self::new(Arc::clone(rules), watch) }
    }

    /// The referee itself, keeping its logs for a viewer. What it runs is not counted as exercised.
    pub fn borrow_for(&self, viewer: Viewer) -> RefMut<'_, Referee> {
        let mut referee = self.referee.borrow_mut();
        referee.set_viewer(viewer);
        referee
    }

    /// As [`Referee::read`], counting what takes effect.
    pub fn read<T>(
        &self,
        viewer: Viewer,
        state: &State,
        typed: Option<&str>,
        ask: impl FnOnce(&mut Reader<'_>) -> Result<T>,
    ) -> Result<T, Error> {
        let mut referee = self.borrow_for(viewer);
        let result = referee.read(state, self.logging(), typed, ask);
        self.count(&referee.take_log().exercised);
        result
    }

    /// As [`Referee::run`] on a copy that is thrown away, counting what takes effect.
    pub fn run_on_copy<T>(
        &self,
        viewer: Viewer,
        state: &State,
        work: impl FnOnce(&mut Play<'_>) -> Result<T>,
    ) -> Result<T, Error> {
        let mut referee = self.borrow_for(viewer);
        let result = referee.run(&mut state.clone(), self.logging(), work);
        self.count(&referee.take_log().exercised);
        result
    }

    /// What a command does and the position that it leads to. What takes effect is counted even if the
    /// command fails.
    pub fn execute(
        &self,
        viewer: Viewer,
        state: &State,
        command: &Command,
    ) -> Result<(Applied, State), Error> {
        let mut referee = self.borrow_for(viewer);
        let mut next = state.clone();
        match referee.execute(&mut next, command) {
            Ok(applied) => {
                self.count(&applied.log.exercised);
                Ok((applied, next))
            }
            Err(error) => {
                self.count(&referee.take_log().exercised);
                Err(error)
            }
        }
    }

    /// A question needs a log only for the sake of counting.
    fn logging(&self) -> Logging {
        if self.exercised.borrow().is_some() { Logging::On } else { Logging::Off }
    }

    fn count(&self, spans: &[Span]) {
        if let Some(exercised) = self.exercised.borrow_mut().as_mut() {
            exercised.extend(spans);
        }
    }

    /// Counts from now on, if that had not begun, and adds these.
    pub fn start_counting(&self, spans: &[Span]) {
        self.exercised.borrow_mut().get_or_insert_default().extend(spans);
    }

    pub fn exercised(&self) -> HashSet<Span> {
        self.exercised.borrow().clone().unwrap_or_default()
    }
}
