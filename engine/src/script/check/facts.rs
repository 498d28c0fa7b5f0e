//! What has been learnt about the values that pass between functions, and which functions must be read again.

use super::types::Type;
use crate::state::{EventId, FunctionId, QueryId, RoleId, TraitId, WindowId};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::collections::VecDeque;

/// A place through which values pass from one function to others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Fact {
    Parameter(FunctionId, usize),
    Returned(FunctionId),
    EventRole(EventId, usize),
    WindowRole(WindowId, usize),
    QueryRole(QueryId, usize),
    /// What a trait is on.
    Bearer(TraitId),
    /// What scripts attach traits to without saying which.
    AnyBearer,
    /// What hooks put in any event's role of this name.
    ChangedRole(RoleId),
    /// What cards and scripts put in any trait's own value of this name.
    OwnValue(RoleId),
    /// The sorts that a function has some use for as a parameter.
    ParameterNeed(FunctionId, usize),
    /// The same for an event's role.
    RoleNeed(EventId, usize),
}

impl Fact {
    /// Whether a value that no script is seen to give may still come, from the prompt or from another pack.
    fn is_open_to_others(self) -> bool {
        matches!(
            self,
            Fact::Parameter(..)
                | Fact::EventRole(..)
                | Fact::WindowRole(..)
                | Fact::QueryRole(..)
                | Fact::Bearer(_)
        )
    }
}

#[derive(Default)]
struct Record<'a> {
    known: Type<'a>,
    readers: SmallVec<[FunctionId; 4]>,
}

#[derive(Default)]
pub(super) struct Facts<'a> {
    records: FxHashMap<Fact, Record<'a>>,
    readings: FxHashSet<(Fact, FunctionId)>,
    waiting: VecDeque<FunctionId>,
    is_waiting: FxHashSet<FunctionId>,
    /// Whether only some of the functions are read, so that every fact may be anything.
    pub are_partial: bool,
    /// Whether the scripts were too much to follow, so that even a variable may be anything.
    pub are_abandoned: bool,
}

impl<'a> Facts<'a> {
    pub fn are_whole(&self) -> bool {
        !self.are_partial && !self.are_abandoned
    }

    /// What is known so far.
    pub fn known(&self, fact: Fact) -> Type<'a> {
        if !self.are_whole() {
            return Type::ANY;
        }
        self.records.get(&fact).map_or(Type::NONE, |record| record.known)
    }

    /// The same, for a function that is to be read again when more is known.
    pub fn read(&mut self, fact: Fact, reader: FunctionId) -> Type<'a> {
        if !self.are_whole() {
            return Type::ANY;
        }
        let record = self.records.entry(fact).or_default();
        if self.readings.insert((fact, reader)) {
            record.readers.push(reader);
        }
        record.known
    }

    pub fn is_read(&self, fact: Fact) -> bool {
        self.records.get(&fact).is_some_and(|record| !record.readers.is_empty())
    }

    pub fn learn(&mut self, fact: Fact, seen: Type<'a>) {
        let record = self.records.entry(fact).or_default();
        let known = record.known.or(seen);
        if known == record.known {
            return;
        }
        record.known = known;
        for &reader in &record.readers {
            if self.is_waiting.insert(reader) {
                self.waiting.push_back(reader);
            }
        }
    }

    pub fn schedule(&mut self, function: FunctionId) {
        if self.is_waiting.insert(function) {
            self.waiting.push_back(function);
        }
    }

    /// The next function to read. Once all are settled, whatever no script gives a value to may be anything.
    pub fn next_to_read(&mut self) -> Option<FunctionId> {
        if self.waiting.is_empty() {
            let mut ungiven = Vec::new();
            for (fact, record) in &self.records {
                if fact.is_open_to_others() && record.known.is_blank() {
                    ungiven.push(*fact);
                }
            }
            for fact in ungiven {
                self.learn(fact, Type::ANY);
            }
        }
        let function = self.waiting.pop_front()?;
        self.is_waiting.remove(&function);
        Some(function)
    }
}
