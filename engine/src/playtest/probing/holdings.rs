//! What the players have that is plainly worth having, as one of them would weigh it.
//!
//! A counter that is neither spent nor looked at to decide who is winning is taken for bookkeeping.

use super::snapshot::{pile_size_path, token_word};
use super::staging::currencies;
use crate::pack::{CounterType, Rules};
use crate::play::Reader;
use crate::script::Habits;
use crate::state::{Bearer, CounterId, PileId, Place, PlayerId, Scope, SeenBy, StatId, TokenId, Value};
use crate::text::Result;
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub(super) struct Holding {
    /// The counter, stat or pile.
    pub name: String,
    pub amount: i64,
    /// Whether it is an opponent's, so that less is better.
    pub is_hostile: bool,
    /// How many of a position's figures change with it. A card that is drawn also leaves a pile.
    pub figures: usize,
}

/// Each holding, under what a scenario would write after `expect` to read it.
pub(super) struct Holdings(pub BTreeMap<String, Holding>);

impl Holdings {
    pub fn new(reader: &mut Reader<'_>, player: PlayerId, valued: &[CounterId]) -> Result<Self> {
        let rules = reader.rules;
        let tokens = &reader.state.tokens;
        let mut holdings = Self(BTreeMap::new());
        for seat in rules.seats() {
            let is_hostile = rules[seat].team != rules[player].team;
            let holding = |name: &str, amount: i64, figures| Holding {
                name: name.to_owned(),
                amount,
                is_hostile,
                figures,
            };
            for &id in valued {
                let name = rules.counter_name(id);
                let amount = reader.raw_counter(Bearer::Player(seat), id);
                holdings.0.insert(format!("{seat}.{name}"), holding(name, amount, 1));
            }
            for (index, pile) in rules.piles.iter().enumerate() {
                if !pile.shared && matches!(pile.seen_by, SeenBy::Owner | SeenBy::Team) {
                    let id = PileId::new(index);
                    let size = tokens.contents(Place::Pile(id, Some(seat))).len() as i64;
                    let name = rules.names.piles.name(index);
                    holdings.0.insert(pile_size_path(rules, id, Some(seat)), holding(name, size, 2));
                }
            }
            let mut owned = tokens.alive().to_vec();
            owned.retain(|&id| tokens.get(id).owner == Some(seat) && tokens.get(id).place == Place::Board);
            holdings.0.insert(format!("eval {seat}.count(\"my\")"), holding("tokens", owned.len() as i64, 0));
            for token in owned {
                for (name, amount) in changing_stats(reader, token)? {
                    let path = format!("{}.{name}", token_word(reader.speaker(), token));
                    holdings.0.insert(path, holding(name, amount, 1));
                }
            }
        }
        Ok(holdings)
    }

    /// The paths of what is better than it was before, or `None` if anything is worse.
    pub fn gains_since(&self, before: &Holdings) -> Option<Vec<String>> {
        let mut gains = Vec::new();
        for (path, now) in &self.0 {
            let Some(then) = before.0.get(path) else { continue };
            if now.amount == then.amount {
                continue;
            }
            if (now.amount < then.amount) != now.is_hostile {
                return None;
            }
            gains.push(path.clone());
        }
        Some(gains)
    }
}

/// A token's numbers that wear down, or that traits modify.
fn changing_stats<'r>(reader: &mut Reader<'r>, token: TokenId) -> Result<Vec<(&'r str, i64)>> {
    let rules = reader.rules;
    let mut stats = Vec::new();
    for (index, stat) in rules.stats.iter().enumerate() {
        if (stat.less.is_some() || stat.modified || stat.modified_by_others)
            && let Value::Number(amount) = reader.stat(Bearer::Token(token), StatId::new(index))?
        {
            stats.push((rules.names.stats.name(index), amount));
        }
    }
    Ok(stats)
}

/// The players' counters that something spends, or that the score or a way to win looks at.
pub(super) fn valued_counters(rules: &Rules) -> Vec<CounterId> {
    let habits = Habits::in_rules(rules);
    let victories = rules.traits.iter().filter(|declared| declared.is_victory());
    let mut deciding: Vec<usize> = victories.filter_map(|victory| victory.script).collect();
    deciding.extend(rules.score.map(|function| rules[function].script));
    let currencies = currencies(rules);
    let mut valued = Vec::new();
    for id in rules.counter_ids(Scope::Player) {
        let name = rules.counter_name(id);
        let is_valued = currencies.contains(&id)
            || habits.reduces(name)
            || deciding.iter().any(|&script| habits.uses(script, None, name));
        if is_valued && rules[id].kind == CounterType::Number {
            valued.push(id);
        }
    }
    valued
}
