//! Stages: runs of turns, each with its own phases and its own order of play.

use super::about::About;
use crate::formation::Selector;
use crate::state::{FunctionId, PhaseId};

/// Who has a stage's turns.
#[derive(Clone, Debug)]
pub enum Takers {
    Players,
    Tokens(Box<Selector>),
    /// Each turn is shared, since all its phases are simultaneous.
    Everyone,
    /// It is only its `opens` and `closes`.
    Nobody,
}

/// Which way the turns go through the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnOrder {
    Forward,
    Backward,
    /// Forward, then backward, and so on.
    Snake,
}

/// What ends a stage in which turns go round and round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    /// Whoever passes has no more turns.
    AllHavePassed,
    /// Whoever passes has another turn if someone acts.
    AllPassInARow,
    /// The same, but only someone who cannot act may pass.
    NobodyCanAct,
}

#[derive(Clone, Debug)]
pub struct StageRules {
    pub id: String,
    pub about: About,
    /// It comes before the first round, and is no part of any.
    pub is_once: bool,
    /// Those of each turn, in order.
    pub phases: Vec<PhaseId>,
    pub takers: Takers,
    pub initiative: Option<FunctionId>,
    pub is_lowest_first: bool,
    pub order: TurnOrder,
    /// The most turns that each has. `None` only with `until`.
    pub turns: Option<u32>,
    pub until: Option<Until>,
    pub opens: Option<FunctionId>,
    pub closes: Option<FunctionId>,
    pub before_turn: Option<FunctionId>,
    pub after_turn: Option<FunctionId>,
    /// Plays the turn of a token that no player does.
    pub runs: Option<FunctionId>,
}

impl StageRules {
    /// The tokens that have its turns, if tokens do.
    pub fn tokens(&self) -> Option<&Selector> {
        match &self.takers {
            Takers::Tokens(selector) => Some(selector),
            _ => None,
        }
    }

    /// Whether its phases have the engine's `pass`.
    pub fn offers_pass(&self) -> bool {
        matches!(self.until, Some(Until::AllHavePassed | Until::AllPassInARow))
    }

    /// Those of its phases that come after one of them.
    pub fn phases_after(&self, phase: PhaseId) -> &[PhaseId] {
        match self.phases.iter().position(|&other| other == phase) {
            Some(position) => &self.phases[position + 1..],
            None => &[],
        }
    }
}
