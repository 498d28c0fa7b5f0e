//! Traits: named bundles of hooks. Card abilities, auras, effects, ways to win and the hooks in a game's
//! general scripts are all traits.

use super::about::{About, Reason};
use super::audience::HookMask;
use crate::formation::{Formation, Selector};
use crate::state::{EventId, FunctionId, Modifier, QueryId, RoleId, StatId, TraitId, Value};
use crate::text::{Span, Text};

#[derive(Clone, Debug)]
pub struct Trait {
    pub about: About,
    /// Its own values, which scripts reach through `this`, with their defaults.
    pub values: Vec<(RoleId, Value)>,
    /// It works only while its bearer fits this.
    pub when: Option<Box<Selector>>,
    /// Its modifiers change these tokens rather than its bearer.
    pub affects: Option<Box<Selector>>,
    /// Its `any` hooks hear only about these tokens.
    pub watches: Option<Box<Selector>>,
    /// Of the modifiers that share a key, only the strongest counts.
    pub stack: Option<String>,
    /// How long it lasts as an effect, unless the script says otherwise.
    pub lasts: Option<Text>,
    pub modifiers: Vec<StatHook>,
    pub hooks: Vec<Hook>,
    /// Whoever has this formation on the board wins.
    pub wins_with: Option<Box<Formation>>,
    /// Whether that can be completed only by placing or changing a token of one's own team.
    pub wins_with_own_tokens: bool,
    pub(crate) origin: Origin,
    /// Whether a pack has patched it and left its text as it was.
    pub text_is_stale: bool,
    /// Its script, by number.
    pub script: Option<usize>,
    /// Everything that it listens to or modifies.
    pub(crate) hook_mask: HookMask,
}

/// Where a trait was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Traits,
    Victories,
    Card(usize),
    /// A script file that belongs to no trait or card.
    Script,
}

impl Trait {
    /// Whether it reaches beyond its own bearer.
    pub(crate) fn reaches_others(&self) -> bool {
        self.affects.is_some() || self.hooks.iter().any(|hook| hook.listening == Listening::Anyone)
    }

    /// Whether cards can list it.
    pub fn is_listable(&self) -> bool {
        self.origin == Origin::Traits
    }

    pub fn is_victory(&self) -> bool {
        self.origin == Origin::Victories
    }

    /// Whether it only holds the hooks of one of the game's general scripts.
    pub fn is_general(&self) -> bool {
        self.origin == Origin::Script
    }
}

/// A trait as a card, a player or the game has it.
#[derive(Clone, Debug)]
pub struct Attachment {
    pub id: TraitId,
    /// One for each of the trait's own values.
    pub values: Vec<Value>,
}

#[derive(Clone, Debug)]
pub struct StatHook {
    pub stat: StatId,
    pub change: Change,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Change {
    Fixed(Modifier),
    /// By one of the trait's own values.
    Own(fn(Value) -> Modifier, usize),
    Cells(fn(Value) -> Modifier, Box<Selector>),
    Script(FunctionId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Before(EventId),
    After(EventId),
    /// Adds to what the bearer may choose.
    Widen(QueryId),
    /// Takes from what the bearer may choose.
    Restrict(QueryId),
    /// Keeps the bearer from being chosen.
    Forbid(QueryId),
}

/// Whose events and queries a hook hears of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listening {
    /// Its bearer's, in the role at this position.
    As(usize),
    /// Anyone's that the trait `watches`.
    Anyone,
}

#[derive(Clone, Debug)]
pub enum HookBody {
    Script(FunctionId),
    /// For a restriction, what is taken away; for a ban, whom it holds against.
    Selector(Box<Selector>),
}

#[derive(Clone, Debug)]
pub struct Hook {
    pub topic: Topic,
    pub listening: Listening,
    pub body: HookBody,
    /// Why it refuses what it refuses.
    pub reason: Reason,
    pub span: Span,
}
