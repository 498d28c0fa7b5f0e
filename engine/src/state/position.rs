//! The whole of a position, gathered in one value.

use super::agenda::{Item, Question};
use super::effect::{Effect, Expiry};
use super::ground::Ground;
use super::ids::{ActionId, Bearer, CardId, EffectId, PlayerId, TokenId, TraitId};
use super::lists::ListStore;
use super::past_position::PastPosition;
use super::time::{Millis, Timer};
use super::tokens::Tokens;
use super::turn::{Outcome, Turn};
use crate::dice::Dice;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// Whose uses of which action are counted together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Uses {
    pub action: ActionId,
    pub user: Bearer,
    /// Who played it, where each owner of a token has their own count.
    pub owner: Option<PlayerId>,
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
    /// What the counters that hold lists refer to.
    pub lists: ListStore,
    /// `None` in a game with no edges and no counters on cells.
    pub ground: Option<Arc<Ground>>,
    /// In the order they were attached.
    pub effects: Vec<Effect>,
    pub effects_made: u32,
    /// Traits that a token's card has but that the token has had taken away.
    pub muted: Vec<(TokenId, TraitId)>,
    /// What tokens' deaths are to be put down to, until the agenda is next empty.
    pub blamed: Vec<(TokenId, Bearer)>,
    pub timers: Vec<Timer>,
    pub now: Millis,
    pub turn: Turn,
    pub agenda: VecDeque<Item>,
    /// The window that is waiting for an answer.
    pub question: Option<Question>,
    /// How often each action with a limit has been used.
    pub uses: BTreeMap<Uses, u32>,
    /// Those in which the latest turns began, oldest first, if the game has `repetitions`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub past_positions: Vec<PastPosition>,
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

    #[inline]
    pub(crate) fn ground(&self) -> &Ground {
        self.ground.as_deref().unwrap_or(Ground::bare())
    }

    pub fn blamed_for(&self, id: TokenId) -> Option<Bearer> {
        self.blamed.iter().find(|(token, _)| *token == id).map(|&(_, cause)| cause)
    }

    /// The earliest time at which a timer or an effect runs out.
    pub fn next_expiry(&self) -> Option<Millis> {
        let effect_ends = self.effects.iter().filter_map(|effect| match effect.expiry {
            Expiry::Time(time) => Some(time),
            _ => None,
        });
        let timer_ends = self.timers.iter().filter_map(|timer| timer.ends);
        timer_ends.chain(effect_ends).min()
    }
}
