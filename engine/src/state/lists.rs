//! The lists that counters hold.
//!
//! Such a counter stores a key that is worked out from the list's items. So it is copied, reset, hidden and
//! compared as any other counter is, and equal lists have equal keys whatever came before.

use super::value::Value;
use crate::dice::Random;
use serde::Serialize;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// The lists by their keys. It may have some that no counter holds any more, and the keys in the counters say
/// all that it does, so it is no part of what makes two positions equal.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ListStore(Option<Arc<BTreeMap<i64, Arc<[Value]>>>>);

impl ListStore {
    /// The key 0 is the empty list.
    pub(crate) fn get(&self, key: i64) -> &[Value] {
        match self.0.as_ref().and_then(|lists| lists.get(&key)) {
            Some(items) => items,
            None => &[],
        }
    }

    pub(crate) fn is_unused(&self) -> bool {
        self.0.is_none()
    }

    /// Keeps a list, and gives its key.
    pub(crate) fn add(&mut self, items: &[Value]) -> i64 {
        if items.is_empty() {
            return 0;
        }
        let lists = Arc::make_mut(self.0.get_or_insert_default());
        let mut key = digest(items);
        while key == 0 || lists.get(&key).is_some_and(|other| **other != *items) {
            key = key.wrapping_add(1);
        }
        lists.insert(key, items.into());
        key
    }

    /// Lets go of all but the lists with these keys.
    pub(crate) fn keep_only(&mut self, keys: impl Iterator<Item = i64>) {
        let Some(lists) = self.0.take() else { return };
        let kept: BTreeMap<i64, Arc<[Value]>> =
            keys.filter_map(|key| Some((key, Arc::clone(lists.get(&key)?)))).collect();
        if !kept.is_empty() {
            self.0 = Some(Arc::new(kept));
        }
    }
}

/// The same on every machine. A counter's items are all of one sort, so the sort need not be told.
fn digest(items: &[Value]) -> i64 {
    let mut digest = 0u64;
    let mut mix = |number: u64| digest = Random::stream(digest, number).bits();
    for item in items {
        match item {
            Value::Number(number) => mix(number.cast_unsigned()),
            Value::Token(token) => mix(token.to_number().cast_unsigned()),
            Value::Cell(cell) => mix(cell.index() as u64),
            Value::Card(card) => mix(card.index() as u64),
            Value::Player(player) => mix(player.index() as u64),
            Value::Word(word) => {
                mix(word.len() as u64);
                for byte in word.bytes() {
                    mix(u64::from(byte));
                }
            }
            _ => {}
        }
    }
    digest.cast_signed()
}

impl PartialEq for ListStore {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for ListStore {}

impl Hash for ListStore {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
