//! Where a game stands in its sequence of play, and how it ended.

use super::ids::{PhaseId, PlayerId};
use super::stage_progress::StageProgress;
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
    /// `None` during set-up; and with stages, between turns and in a turn that the game runs.
    pub phase: Option<PhaseId>,
    /// How many actions this phase has seen.
    pub actions: u32,
    /// `None` during set-up, and in a game with no stages.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub progress: Option<Box<StageProgress>>,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Outcome {
    /// Empty in a draw, and when everyone has lost.
    pub winners: Vec<PlayerId>,
    /// Whether the game has beaten the players: it said so, or they had no opponent and are all out.
    pub is_lost_by_all: bool,
    /// The way it was won or drawn, in the game's words.
    pub way: Arc<str>,
}

impl Outcome {
    pub fn is_draw(&self) -> bool {
        self.winners.is_empty() && !self.is_lost_by_all
    }
}
