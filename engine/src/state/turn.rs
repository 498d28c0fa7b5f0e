//! Where a game stands in its sequence of play, and how it ended.

use super::ids::{PhaseId, PlayerId};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The end of a stretch of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Period {
    Phase,
    Turn,
    Round,
}

/// Where in the sequence of play a game stands.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Turn {
    pub round: u32,
    /// Counts every player's turns, from 1.
    pub number: u32,
    /// Who begins each round.
    pub first: PlayerId,
    pub player: PlayerId,
    /// `None` during set-up.
    pub phase: Option<PhaseId>,
    /// How many actions this phase has seen.
    pub actions: u32,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Outcome {
    /// Empty in a draw, and when everyone has lost.
    pub winners: Vec<PlayerId>,
    /// Whether the players, who had no opponent, are all out.
    pub is_lost_by_all: bool,
    /// The way it was won or drawn, in the game's words.
    pub way: Arc<str>,
}

impl Outcome {
    pub fn is_draw(&self) -> bool {
        self.winners.is_empty() && !self.is_lost_by_all
    }
}
