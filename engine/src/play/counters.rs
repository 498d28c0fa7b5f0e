//! Reads and writes counters: the numbers that record what has happened.

use super::{Entry, EntryKind, Heard, Play};
use crate::board::Cell;
use crate::pack::{CounterType, built_in};
use crate::state::*;
use crate::text::{Problem, Result};

impl Play<'_> {
    fn card_of(&self, subject: Bearer) -> Option<CardId> {
        match subject {
            Bearer::Card(card) => Some(card),
            Bearer::Token(token) => Some(self.state.tokens.get(token).card),
            _ => None,
        }
    }

    /// A counter as it is stored. Something that has no such counter reads its starting value.
    #[inline]
    pub fn raw_counter(&self, subject: Bearer, id: CounterId) -> i64 {
        let index = id.index as usize;
        match (id.scope, subject) {
            (Scope::Token, Bearer::Token(token)) => self.state.tokens.counter(token, index),
            (Scope::Player, Bearer::Player(player)) => self.state.player_counters[player.index()][index],
            (Scope::Game, _) => self.state.game_counters[index],
            (Scope::Card, _) => {
                let stored =
                    self.card_of(subject).and_then(|card| self.state.card_counters.get(&(card, id.index)));
                stored.copied().unwrap_or(self.rules[id].start)
            }
            _ => self.rules[id].start,
        }
    }

    #[inline]
    pub fn counter(&self, subject: Bearer, id: CounterId) -> Value {
        let raw = self.raw_counter(subject, id);
        match self.rules[id].kind {
            CounterType::Number => Value::Number(raw),
            CounterType::Flag => Value::Flag(raw != 0),
            _ if raw == 0 => Value::Nothing,
            CounterType::Token => {
                Some(TokenId::from_number(raw)).filter(|&token| self.state.tokens.is_known(token)).into()
            }
            CounterType::Cell => Value::Cell(Cell((raw - 1) as u16)),
            CounterType::Player => Value::Player(PlayerId::new(raw as usize - 1)),
        }
    }

    /// Writes a counter, keeping a number inside its limits.
    pub fn set_counter(&mut self, subject: Bearer, id: CounterId, value: &Value) -> Result<()> {
        let (counter, name) = (&self.rules[id], || self.rules.counter_name(id));
        let raw = match (counter.kind, value) {
            (CounterType::Number, Value::Number(number)) => (*number).max(counter.min).min(counter.max),
            (CounterType::Flag, Value::Flag(flag)) => i64::from(*flag),
            (CounterType::Token, Value::Token(token)) => token.to_number(),
            (CounterType::Cell, Value::Cell(cell)) => cell.index() as i64 + 1,
            (CounterType::Player, Value::Player(player)) => player.index() as i64 + 1,
            (CounterType::Token | CounterType::Cell | CounterType::Player, Value::Nothing) => 0,
            (kind, _) => {
                let holds = ["a number", "true or false", "a token", "a cell", "a player"][kind as usize];
                return Err(Problem::new(format!(
                    "the counter `{}` holds {holds}, not {}",
                    name(),
                    value.noun()
                )));
            }
        };
        let before = self.run.log.is_some().then(|| self.counter(subject, id));
        let index = id.index as usize;
        match (id.scope, subject, self.card_of(subject)) {
            (Scope::Token, Bearer::Token(token), _) => self.state.tokens.set_counter(token, index, raw),
            (Scope::Player, Bearer::Player(player), _) => {
                self.state.player_counters[player.index()][index] = raw
            }
            (Scope::Game, ..) => self.state.game_counters[index] = raw,
            (Scope::Card, _, Some(card)) if raw == counter.start => {
                _ = self.state.card_counters.remove(&(card, id.index))
            }
            (Scope::Card, _, Some(card)) => _ = self.state.card_counters.insert((card, id.index), raw),
            _ => {
                return Err(Problem::new(format!("only a {} has the counter `{}`", id.scope.name(), name())));
            }
        }
        if let Some(before) =
            before.filter(|before| *before != self.counter(subject, id) && self.is_in_sight(subject))
        {
            self.note(|play| {
                let [who, before, after] =
                    [subject.into(), before, play.counter(subject, id)].map(|it| play.teller().describe(&it));
                Entry::new(
                    EntryKind::Change,
                    String::new(),
                    format!("{who}: {} {before} -> {after}", play.rules.counter_name(id)),
                )
            });
        }
        Ok(())
    }

    /// Puts back the counters and use limits that last for this period.
    #[inline]
    pub(super) fn reset_counters(&mut self, period: Period) {
        let (rules, state) = (self.rules, &mut *self.state);
        for &id in &rules.resets[period as usize] {
            let (index, start) = (id.index as usize, rules[id].start);
            match id.scope {
                Scope::Game => state.game_counters[index] = start,
                Scope::Player => {
                    state.player_counters.iter_mut().for_each(|counters| counters[index] = start)
                }
                Scope::Card => state.card_counters.retain(|key, _| key.1 as usize != index),
                Scope::Token => state.tokens.fill_counter(index, start),
            }
        }
        if !state.uses.is_empty() {
            state.uses.retain(|(action, _), _| {
                rules[*action].limit.as_ref().is_some_and(|limit| limit.per != Some(period))
            });
        }
    }

    /// Takes a cost from a player's counter. Hooks may change the amount or waive it.
    pub fn pay(&mut self, player: PlayerId, id: CounterId, amount: i64) -> Result<()> {
        let name = &self.rules[id].about.name;
        let amount =
            match self.raise(built_in::PAID, || vec![player.into(), amount.into(), Value::word(name)])? {
                Heard::Cancelled(_) => return Ok(()),
                heard => self.changed_number(heard, 1, amount)?,
            };
        let left = self.raw_counter(Bearer::Player(player), id).saturating_sub(amount);
        self.set_counter(Bearer::Player(player), id, &left.into())
    }
}
