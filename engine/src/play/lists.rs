//! Keeps a position's lists in step with the counters that hold them.

use crate::pack::{CounterType, ListOf, Rules};
use crate::state::{Bearer, Scope, State, Value};

/// One bearer's counter that holds a list with something in it.
struct HeldList {
    bearer: Bearer,
    index: usize,
    of: ListOf,
    key: i64,
}

impl State {
    fn held_lists(&self, rules: &Rules) -> Vec<HeldList> {
        let mut held = Vec::new();
        for scope in [Scope::Game, Scope::Player, Scope::Token] {
            for (index, counter) in rules.counters[scope as usize].iter().enumerate() {
                let CounterType::List(of) = counter.kind else { continue };
                let keys = self.stored_in(rules, scope, index).into_iter().filter(|&(_, key)| key != 0);
                held.extend(keys.map(|(bearer, key)| HeldList { bearer, index, of, key }));
            }
        }
        held
    }

    /// What one counter stores for each of its bearers.
    fn stored_in(&self, rules: &Rules, scope: Scope, index: usize) -> Vec<(Bearer, i64)> {
        match scope {
            Scope::Game => vec![(Bearer::Game, self.game_counters[index])],
            Scope::Player => rules
                .seats()
                .map(|seat| (Bearer::Player(seat), self.player_counters[seat.index()][index]))
                .collect(),
            Scope::Token => {
                let tokens = self.tokens.alive().iter().chain(self.tokens.gone());
                tokens.map(|&token| (Bearer::Token(token), self.tokens.counter(token, index))).collect()
            }
            Scope::Card => Vec::new(),
        }
    }

    /// The lists that counters hold, by their keys.
    pub(crate) fn lists_in_use(&self, rules: &Rules) -> Vec<(i64, Vec<Value>)> {
        let mut keys: Vec<i64> = self.held_lists(rules).iter().map(|held| held.key).collect();
        keys.sort_unstable();
        keys.dedup();
        keys.into_iter().map(|key| (key, self.lists.get(key).to_vec())).collect()
    }

    #[inline]
    pub(crate) fn forget_unused_lists(&mut self, rules: &Rules) {
        if !self.lists.is_unused() {
            let held = self.held_lists(rules);
            self.lists.keep_only(held.iter().map(|held| held.key));
        }
    }

    /// For counters whose keys came from another position: gives each the list that `items_of` has for its
    /// key. `None` if it has none, or one that the counter cannot hold.
    pub(crate) fn fill_lists(
        &mut self,
        rules: &Rules,
        items_of: impl Fn(i64) -> Option<Vec<Value>>,
    ) -> Option<()> {
        for HeldList { bearer, index, of, key } in self.held_lists(rules) {
            let items = items_of(key)?;
            if items.len() > ListOf::LONGEST || !items.iter().all(|item| of.holds(item)) {
                return None;
            }
            let key = self.lists.add(&items);
            match bearer {
                Bearer::Player(seat) => self.player_counters[seat.index()][index] = key,
                Bearer::Token(token) => self.tokens.set_counter(token, index, key),
                Bearer::Game | Bearer::Card(_) => self.game_counters[index] = key,
            }
        }
        Some(())
    }
}
