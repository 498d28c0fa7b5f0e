//! Traits that are attached during play, and when they end.

use super::ids::{Bearer, EffectId, PhaseId, PlayerId, TokenList, TraitId};
use super::time::Millis;
use super::turn::Period;
use super::value::Value;
use serde::{Deserialize, Serialize};

/// When an effect ends of its own accord.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Expiry {
    Never,
    /// When the phase, turn or round in progress ends.
    End(Period),
    /// When this phase next opens.
    Opening(PhaseId),
    /// When this player's next turn begins.
    TurnOf(PlayerId),
    /// At the end of this player's first turn after the one with this number.
    AfterTurnOf(PlayerId, u32),
    /// When the game clock shows this time.
    Time(Millis),
}

/// A trait attached during play.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Effect {
    pub id: EffectId,
    pub trait_id: TraitId,
    pub bearer: Bearer,
    /// One value for each of the trait's own.
    pub values: Vec<Value>,
    pub expiry: Expiry,
    /// The effect ends the moment one of these moves or leaves.
    pub bound: TokenList,
    pub loan: Option<Loan>,
}

/// While an effect with this lasts, its bearer is another player's. Of several, the latest decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Loan {
    pub to: PlayerId,
    /// Whose the token is when it is on no loan.
    pub true_owner: Option<PlayerId>,
}
