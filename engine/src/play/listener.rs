//! One hook of one bearer's trait.

use super::position::card_of;
use crate::pack::{Hook, Rules};
use crate::state::{Bearer, State, TraitInstance, Value};
use crate::text::Problem;
use smallvec::SmallVec;

/// A hook of one bearer's trait.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Listener {
    pub instance: TraitInstance,
    /// Its place among the trait's hooks.
    pub position: u16,
}

pub type Listeners = SmallVec<[Listener; 4]>;

impl Listener {
    #[inline]
    pub fn hook(self, rules: &Rules) -> &Hook {
        &rules[self.instance.id].hooks[usize::from(self.position)]
    }

    /// The trait and the card that it is on, for an error message.
    pub fn source(self, rules: &Rules, state: &State) -> String {
        source_of(self.instance, rules, state)
    }

    /// Adds to a problem that it arose in this hook.
    #[cold]
    pub fn blame(self, problem: Problem, rules: &Rules, state: &State) -> Problem {
        problem.note(self.hook(rules).span, format!("in a hook of {}", self.source(rules, state)))
    }
}

/// A trait and the card that it is on, for an error message.
pub(super) fn source_of(instance: TraitInstance, rules: &Rules, state: &State) -> String {
    let name = rules.names.traits.name(instance.id.index());
    match card_of(state, instance.bearer) {
        Some(card) => format!("`{name}` on the card `{}`", rules.names.cards.name(card.index())),
        None => format!("`{name}`"),
    }
}

/// What a hook's function is given, out of its bearer and its subject. The game's own hooks take no `me`.
#[inline]
pub fn hook_arguments<'s, 'v>(bearer: Bearer, me_and_subject: &'s [&'v Value; 2]) -> &'s [&'v Value] {
    if bearer == Bearer::Game { &me_and_subject[1..] } else { &me_and_subject[..] }
}
