//! A position, as plain data. Undo, search and rollback all rest on its being cloneable.

mod agenda;
mod ids;
mod time;
mod tokens;
mod value;

pub use agenda::{Item, Question, Stage, Walk};
pub use ids::*;
pub use time::{Millis, Timer};
pub use tokens::{Place, SeenBy, Token, Tokens};
pub use value::{Borne, Group, Link, Match, Member, Modifier, Move, Order, Routes, TokenList, Value};

use crate::dice::Dice;
use serde::Serialize;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// Through whose eyes a game is seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Viewer {
    /// Sees everything.
    #[default]
    Designer,
    Player(PlayerId),
    /// Sees only what every player does.
    Onlooker,
}

/// The end of a stretch of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Period {
    Phase,
    Turn,
    Round,
}

/// When an effect ends of its own accord.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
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
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Effect {
    pub id: EffectId,
    pub trait_id: TraitId,
    pub bearer: Bearer,
    /// One value for each of the trait's own.
    pub values: Vec<Value>,
    pub expiry: Expiry,
    /// The effect ends the moment one of these moves or leaves.
    pub bound: TokenList,
}

/// Where in the sequence of play a game stands.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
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
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Outcome {
    /// Empty in a draw.
    pub winners: Vec<PlayerId>,
    /// The way it was won or drawn, in the game's words.
    pub way: Arc<str>,
}

/// Everything that can change in a game.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct State {
    pub tokens: Tokens,
    pub game_counters: Vec<i64>,
    /// One list for each player.
    pub player_counters: Vec<Vec<i64>>,
    /// Only those that have been written, by card and counter.
    pub card_counters: BTreeMap<(CardId, u16), i64>,
    /// In the order they were attached.
    pub effects: Vec<Effect>,
    pub effects_made: u32,
    /// Traits that a token's card has but that the token has had taken away.
    pub muted: Vec<(TokenId, TraitId)>,
    pub timers: Vec<Timer>,
    pub now: Millis,
    pub turn: Turn,
    pub agenda: VecDeque<Item>,
    /// The window that is waiting for an answer.
    pub question: Option<Question>,
    /// How often each action with a limit has been used.
    pub uses: BTreeMap<(ActionId, Bearer), u32>,
    pub dice: Dice,
    /// The cards that the next draws are to be.
    pub forced_draws: VecDeque<CardId>,
    pub eliminated: Vec<PlayerId>,
    pub outcome: Option<Outcome>,
}

impl State {
    pub fn effect(&self, id: EffectId) -> Option<&Effect> {
        self.effects.iter().find(|effect| effect.id == id)
    }

    /// The earliest time at which a timer or an effect runs out.
    pub fn next_expiry(&self) -> Option<Millis> {
        let effects = self.effects.iter().filter_map(|effect| match effect.expiry {
            Expiry::Time(time) => Some(time),
            _ => None,
        });
        self.timers.iter().filter_map(|timer| timer.ends).chain(effects).min()
    }
}
