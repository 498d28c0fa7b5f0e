//! What happened during a command, as a tree. Nothing here runs unless a log is being kept.

use super::Play;
use crate::pack::{Gap, Template};
use crate::state::{CardId, PlayerId, TraitId, Value};
use crate::text::{Span, capitalised};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EntryKind {
    Action,
    /// An event, with the words by which each of its roles could be named.
    Event {
        name: String,
        roles: Vec<Vec<String>>,
        cancelled: bool,
    },
    /// A hook or a step of the agenda.
    Script,
    /// A counter, or a role of an event, changed.
    Change,
    /// A turn, phase or window began, or the game ended.
    Flow,
    /// A script's `print`.
    Print,
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// The entry that led to this one.
    pub parent: Option<usize>,
    pub kind: EntryKind,
    /// What happened in plain words; empty if it is not worth telling a player.
    pub told: String,
    /// What happened in the rules' terms.
    pub detail: String,
    pub rules: Vec<String>,
    pub span: Option<Span>,
}

#[derive(Clone, Debug, Default)]
pub struct Log {
    pub entries: Vec<Entry>,
    /// The entry under which new ones go.
    pub(super) current: Option<usize>,
    /// The hooks, modifiers and formations that took effect, by where they are written.
    pub exercised: Vec<Span>,
}

/// Something that a batch of games keeps count of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    /// A card came onto the board, or was chosen from a list or a hand.
    Played(CardId, Option<PlayerId>),
    /// A trait's hook, modifier or restriction took effect, or it was attached.
    Fired(TraitId),
}

/// The most entries kept for one command.
const MAX_ENTRIES: usize = 20_000;

impl Log {
    /// The lines that a player is told.
    pub fn told(&self) -> Vec<String> {
        let line = |entry: &Entry| match entry.kind {
            EntryKind::Flow | EntryKind::Print => entry.told.clone(),
            _ => format!("{}.", capitalised(entry.told.trim_end_matches('.'))),
        };
        self.entries.iter().filter(|entry| !entry.told.is_empty()).map(line).collect()
    }
}

impl Entry {
    pub fn new(kind: EntryKind, told: String, detail: String) -> Self {
        Self { parent: None, kind, told, detail, rules: vec![], span: None }
    }

    pub(super) fn from(self, rules: &[String], span: Span) -> Self {
        Self { rules: rules.to_vec(), span: Some(span), ..self }
    }
}

impl Play<'_> {
    /// Adds an entry if a log is being kept, and returns its number.
    #[inline]
    pub fn note(&mut self, entry: impl FnOnce(&Self) -> Entry) -> Option<usize> {
        self.run.log.as_ref().filter(|log| log.entries.len() < MAX_ENTRIES)?;
        let entry = entry(self);
        let log = self.run.log.as_mut()?;
        log.entries.push(Entry { parent: log.current, ..entry });
        Some(log.entries.len() - 1)
    }

    /// The same, for what only some may be told.
    #[inline]
    pub fn note_if(&mut self, allowed: bool, entry: impl FnOnce(&Self) -> Entry) -> Option<usize> {
        if allowed { self.note(entry) } else { self.run.log.as_ref()?.current }
    }

    /// A step of the agenda or a hook, which is kept from those who may not follow scripts.
    #[inline]
    pub fn note_script(&mut self, entry: impl FnOnce(&Self) -> Entry) -> Option<usize> {
        self.run.log.as_ref()?;
        self.note_if(self.may_follow_scripts(), entry)
    }

    /// Runs `inner` with its entries going under `parent`.
    #[inline]
    pub(super) fn under<T>(&mut self, parent: Option<usize>, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.run.log.as_mut().and_then(|log| std::mem::replace(&mut log.current, parent));
        let result = inner(self);
        if let Some(log) = &mut self.run.log {
            log.current = outer;
        }
        result
    }

    /// Records that something written at `span` took effect.
    #[inline]
    pub fn exercise(&mut self, span: Span) {
        if let Some(log) = self.run.log.as_mut().filter(|log| !log.exercised.contains(&span)) {
            log.exercised.push(span);
        }
    }

    /// Counts a use, once for each action, if uses are being counted.
    #[inline]
    pub(super) fn tally(&mut self, used: Use) {
        if let Some(uses) = self.run.uses.as_mut().filter(|uses| !uses.contains(&used)) {
            uses.push(used);
        }
    }

    pub(super) fn note_flow(&mut self, told: impl Fn(&Self) -> String) {
        self.note(|play| Entry::new(EntryKind::Flow, told(play), told(play)));
    }
}

impl super::Speaker<'_> {
    /// A sentence with its gaps filled.
    pub fn fill(&self, template: &Template, values: &[Value]) -> String {
        let part = |(words, gap): &(String, Option<Gap>)| match gap
            .and_then(|gap| Some((values.get(gap.position)?, gap.optional)))
        {
            Some((Value::Nothing, true)) => {
                words.trim_end().rsplit_once(' ').map_or("", |(kept, _)| kept).to_owned()
            }
            Some((value, _)) => format!("{words}{}", self.describe(value)),
            None => words.clone(),
        };
        template.0.iter().map(part).collect()
    }
}
