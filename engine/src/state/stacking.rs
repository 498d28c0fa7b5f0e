//! Which layers hold several tokens a cell, and whose.
//!
//! A layer that a game declares to hold three is three of the engine's layers, called its tiers. The tokens
//! on a cell fill them from the first, oldest first, so a stack's order follows from the tokens alone.

use super::ids::PlayerId;
use std::ops::Range;

/// Whose tokens a newcomer may join.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StackOwners {
    One,
    Team,
    Any,
}

/// One layer that stacks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StackRule {
    pub tiers: Range<usize>,
    pub owners: StackOwners,
}

/// All the layers of a game that stack.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stacking {
    /// Top layer first.
    pub rules: Vec<StackRule>,
    /// The team of each seat.
    pub teams: Vec<usize>,
}

impl Stacking {
    /// The rule of the layer that has this tier, if it stacks.
    pub fn rule(&self, tier: usize) -> Option<&StackRule> {
        self.rules.iter().find(|rule| rule.tiers.contains(&tier))
    }

    /// Whether tokens of two owners may be in one stack on a tier. Nobody counts as one more owner.
    pub fn may_share(&self, tier: usize, first: Option<PlayerId>, second: Option<PlayerId>) -> bool {
        let team = |owner: Option<PlayerId>| owner.map(|owner| self.teams[owner.index()]);
        match self.rule(tier).map(|rule| rule.owners) {
            Some(StackOwners::One) => first == second,
            Some(StackOwners::Team) => team(first) == team(second),
            Some(StackOwners::Any) => true,
            None => false,
        }
    }
}
