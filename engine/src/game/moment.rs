//! One step of a game's history.

use super::command::Command;
use super::error::Error;
use super::migrate::migrate;
use crate::pack::Rules;
use crate::state::State;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Tells one moment from every other, of any game in this process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct MomentId(u64);

impl MomentId {
    fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// A position, the rules it was reached under, and the command that reached it.
pub(super) struct Moment {
    pub id: MomentId,
    pub state: State,
    pub rules: Arc<Rules>,
    /// `None` for the opening position.
    pub command: Option<Command>,
}

impl Moment {
    pub fn new(state: State, rules: &Arc<Rules>, command: Option<Command>) -> Self {
        Self { id: MomentId::fresh(), state, rules: Arc::clone(rules), command }
    }

    /// The position as some rules would hold it. For any but its own, it fails while a window is open.
    pub fn state_under(&self, rules: &Arc<Rules>) -> Result<State, Error> {
        if Arc::ptr_eq(&self.rules, rules) {
            return Ok(self.state.clone());
        }
        if self.state.question.is_some() {
            return Err(Error::message("the rules cannot change while a window is open"));
        }
        self.migrated_to(rules)
    }

    /// The position under other rules, less any open window.
    pub fn migrated_to(&self, rules: &Rules) -> Result<State, Error> {
        migrate(&self.state, &self.rules, rules).map_err(|problem| Error::located(problem, rules, None))
    }
}
