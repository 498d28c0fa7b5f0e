//! Remembers what scripts answered while the position cannot change, so that a search asks once.

use super::Play;
use crate::state::{FunctionId, PlayerId, Value};
use rustc_hash::FxHashMap;

/// A function, who `my` is, and the values given.
#[derive(PartialEq, Eq, Hash)]
pub struct Asked(FunctionId, Option<PlayerId>, [u64; 3]);

#[derive(Default)]
pub struct Memo {
    /// Set while [`Play::looking`].
    on: bool,
    answers: FxHashMap<Asked, Value>,
}

impl Memo {
    /// What to file a call under, if its answer can be kept: only single things make a key.
    #[inline]
    pub fn key(&self, function: FunctionId, player: Option<PlayerId>, values: &[&Value]) -> Option<Asked> {
        let mut packed = [0; 3];
        if !self.on || values.len() > packed.len() {
            return None;
        }
        for (slot, value) in packed.iter_mut().zip(values) {
            let (kind, number) = match **value {
                Value::Token(token) => (1, token.to_number() as u64),
                Value::Player(player) => (2, player.index() as u64),
                Value::Card(card) => (3, card.index() as u64),
                Value::Number(number @ 0..0x1_0000_0000) => (4, number as u64),
                _ => return None,
            };
            *slot = number << 8 | kind;
        }
        Some(Asked(function, player, packed))
    }

    #[inline]
    pub fn recall(&self, asked: &Asked) -> Option<Value> {
        self.answers.get(asked).cloned()
    }

    #[inline]
    pub fn keep(&mut self, asked: Asked, answer: &Value) {
        const MOST: usize = 512;
        if self.answers.len() < MOST {
            self.answers.insert(asked, answer.clone());
        }
    }
}

impl Play<'_> {
    /// Runs a search that changes nothing.
    #[inline]
    pub fn looking<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let was_on = std::mem::replace(&mut self.run.memo.on, true);
        let found = search(self);
        self.run.memo.on = was_on;
        if !was_on {
            self.run.memo.answers.clear();
        }
        found
    }
}
