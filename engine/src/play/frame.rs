//! An event or a query that is under way, as its hooks see it.

use crate::pack::Rules;
use crate::state::{DieId, EventId, QueryId, RoleId, Value};

#[derive(Clone, Copy, Debug)]
pub enum Subject {
    Event(EventId),
    Query(QueryId),
}

/// An event or a query under way.
#[derive(Clone, Debug)]
pub struct EventFrame {
    pub subject: Subject,
    /// One for each role.
    pub values: Vec<Value>,
    pub cancelled: bool,
    /// Whether `before` hooks are still running, and so may change it.
    pub open: bool,
    /// The die that was thrown, if this is the event of a roll.
    pub(super) die: Option<DieKind>,
}

impl EventFrame {
    #[inline]
    pub(super) fn of_event(event: EventId, values: Vec<Value>, die: Option<DieKind>) -> Self {
        Self { subject: Subject::Event(event), values, cancelled: false, open: true, die }
    }

    #[inline]
    pub(super) fn of_query(query: QueryId, values: Vec<Value>) -> Self {
        Self { subject: Subject::Query(query), values, cancelled: false, open: false, die: None }
    }

    pub fn roles<'r>(&self, rules: &'r Rules) -> &'r [RoleId] {
        match self.subject {
            Subject::Event(event) => &rules[event].roles,
            Subject::Query(query) => &rules[query].roles,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum DieKind {
    /// With so many sides.
    Numbered(i64),
    /// One that the game declares.
    Own(DieId),
}

impl DieKind {
    /// The word that hooks find in the role `die`.
    pub(super) fn word(self, rules: &Rules) -> Value {
        match self {
            DieKind::Numbered(sides) => Value::word(&format!("d{sides}")),
            DieKind::Own(die) => Value::word(&format!("{} die", rules[die].name)),
        }
    }

    /// The die that a script means by putting such a word in that role.
    pub(super) fn parse(rules: &Rules, word: &str) -> Option<DieKind> {
        if let Some(name) = word.strip_suffix(" die")
            && let Ok(die) = rules.lookup(None).die(name)
        {
            return Some(DieKind::Own(die));
        }
        word.strip_prefix('d')?.parse().ok().map(DieKind::Numbered)
    }
}
