//! How far the stage in progress has got, in a game that has stages.

use super::ids::{PlayerId, TokenId};
use super::value::Move;
use serde::{Deserialize, Serialize};

/// Whose a turn is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TurnTaker {
    Player(PlayerId),
    Token(TokenId),
    /// All the players at once.
    Everyone,
}

/// What becomes of the actions of the open phase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Secrecy {
    /// They are played as they are given.
    #[default]
    Open,
    /// They are kept until everyone has given one.
    Choosing,
    /// Those that were kept are being played.
    Revealing,
}

/// An action that was given in a secret phase, and has yet to be played.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SecretChoice {
    pub player: PlayerId,
    /// `None` in anyone else's view.
    pub chosen: Option<Move>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StageProgress {
    /// Its place among the stages of the rules.
    pub stage: usize,
    /// The turns of this lap, which is one time through them all.
    pub order: Vec<TurnTaker>,
    /// How many of those have begun or been skipped.
    pub begun: usize,
    /// How many laps are over.
    pub laps: u32,
    /// `None` between turns.
    pub taker: Option<TurnTaker>,
    /// Whether this turn has seen anything but a pass.
    pub has_acted: bool,
    /// Those whose pass still stands, earliest first.
    pub passed: Vec<PlayerId>,
    /// Whether a script has said that no more turns are to begin.
    pub is_cut_short: bool,
    pub secrecy: Secrecy,
    pub choices: Vec<SecretChoice>,
}

impl StageProgress {
    pub(crate) fn new(stage: usize) -> Self {
        Self { stage, ..Self::default() }
    }

    /// The token whose turn it is, even if it has left play since.
    pub fn token(&self) -> Option<TokenId> {
        match self.taker {
            Some(TurnTaker::Token(id)) => Some(id),
            _ => None,
        }
    }

    /// Whether a player has given their action, in a secret phase that is still waiting for others.
    pub fn has_chosen(&self, player: PlayerId) -> bool {
        self.secrecy == Secrecy::Choosing && self.choices.iter().any(|choice| choice.player == player)
    }
}
