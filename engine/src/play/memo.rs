//! Remembers what scripts answered while the position cannot change, so that a search asks once.

use crate::state::{FunctionId, PlayerId, Value};
use rustc_hash::FxHashMap;

/// The most answers that are remembered.
const MOST_ANSWERS: usize = 512;

/// A call of a script, as its answer is filed.
#[derive(PartialEq, Eq, Hash)]
pub struct MemoKey {
    function: FunctionId,
    /// Who `my` is.
    player: Option<PlayerId>,
    /// Each value given, as its number and a byte for its sort.
    values: [u64; 3],
}

#[derive(Default)]
pub struct Memo {
    /// Set during a search.
    is_on: bool,
    answers: FxHashMap<MemoKey, Value>,
}

impl Memo {
    /// What to file a call under, if its answer can be kept: only single things make a key.
    #[inline]
    pub fn key(&self, function: FunctionId, player: Option<PlayerId>, values: &[&Value]) -> Option<MemoKey> {
        let mut packed = [0; 3];
        if !self.is_on || values.len() > packed.len() {
            return None;
        }
        for (slot, value) in packed.iter_mut().zip(values) {
            *slot = match **value {
                Value::Token(token) => (token.to_number() as u64) << 8 | 1,
                Value::Player(player) => (player.index() as u64) << 8 | 2,
                Value::Card(card) => (card.index() as u64) << 8 | 3,
                Value::Number(number @ 0..0x1_0000_0000) => (number as u64) << 8 | 4,
                _ => return None,
            };
        }
        Some(MemoKey { function, player, values: packed })
    }

    #[inline]
    pub fn recall(&self, key: &MemoKey) -> Option<Value> {
        self.answers.get(key).cloned()
    }

    #[inline]
    pub fn keep(&mut self, key: MemoKey, answer: &Value) {
        if self.answers.len() < MOST_ANSWERS {
            self.answers.insert(key, answer.clone());
        }
    }

    /// Starts remembering, and returns whether it was doing so already.
    #[inline]
    pub(super) fn switch_on(&mut self) -> bool {
        std::mem::replace(&mut self.is_on, true)
    }

    /// Stops remembering, and forgets everything.
    #[inline]
    pub(super) fn switch_off(&mut self) {
        self.is_on = false;
        self.answers.clear();
    }
}
