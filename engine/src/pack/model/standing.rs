//! Rules that hold at all times, by whatever route a position came about.

use super::about::About;
use crate::formation::Selector;
use crate::state::{FunctionId, TraitId};

#[derive(Clone, Debug)]
pub struct StandingRule {
    pub about: About,
    /// The trait, card or victory that it is written in.
    pub part_of: Option<TraitId>,
    /// Its `if`, which is given the token or the player that the rule is about, if it is about one.
    pub condition: Option<FunctionId>,
    pub consequence: Consequence,
    /// Those of its selector's parts that nothing but a change to a token itself can make it fit.
    pub steady_parts: Vec<usize>,
}

#[derive(Clone, Debug)]
pub enum Consequence {
    /// The tokens that fit are destroyed.
    Destroy(Selector),
    /// A player who had a token that fits, and now has none, is out.
    LosesWithout(Selector),
    /// A script runs for each token that fits, or just once.
    Run { each: Option<Selector>, script: FunctionId },
}
