//! Writes counters, puts them back when their time is up, and takes costs from them.

use crate::pack::{CounterType, Rules, built_in};
use crate::play::access::Play;
use crate::play::position::card_of;
use crate::play::record::Happening;
use crate::state::{Bearer, CounterId, Period, PlayerId, Scope, Uses, Value};
use crate::text::{Problem, Result};

/// The place of `amount` among the roles of `paid`.
const AMOUNT: usize = 1;

impl Play<'_> {
    /// Writes a counter, keeping a number inside its limits.
    pub fn set_counter(&mut self, subject: Bearer, id: CounterId, value: &Value) -> Result<()> {
        let raw = as_stored(self.rules, id, value)?;
        let before = if self.is_logging() { Some(self.reader().counter(subject, id)) } else { None };
        self.store(subject, id, raw)?;
        if let Some(before) = before {
            self.note_counter(subject, id, &before);
        }
        Ok(())
    }

    #[inline]
    fn store(&mut self, subject: Bearer, id: CounterId, raw: i64) -> Result<()> {
        let rules = self.rules;
        let state = &mut *self.state;
        let index = usize::from(id.index);
        self.run.changing.counter_changed = !rules.standing.is_empty();
        match (id.scope, subject) {
            (Scope::Token, Bearer::Token(token)) => state.tokens.set_counter(token, index, raw),
            (Scope::Player, Bearer::Player(player)) => state.player_counters[player.index()][index] = raw,
            (Scope::Game, _) => state.game_counters[index] = raw,
            (Scope::Card, _) => {
                let card = card_of(state, subject).ok_or_else(|| wrong_bearer(rules, id))?;
                if raw == rules[id].start {
                    state.card_counters.remove(&(card, id.index));
                } else {
                    state.card_counters.insert((card, id.index), raw);
                }
            }
            _ => return Err(wrong_bearer(rules, id)),
        }
        Ok(())
    }

    fn note_counter(&mut self, subject: Bearer, counter: CounterId, before: &Value) {
        let mut reader = self.reader();
        let after = reader.counter(subject, counter);
        if after == *before || !reader.is_in_sight(subject) {
            return;
        }
        reader.note(|reader| {
            let teller = reader.teller();
            Happening::CounterChanged {
                bearer: teller.mention(&subject.into()),
                counter,
                before: teller.mention(before),
                after: teller.mention(&after),
            }
        });
    }

    /// Puts back the counters and use limits that last for this period.
    #[inline]
    pub(super) fn reset_counters(&mut self, period: Period) {
        let rules = self.rules;
        let state = &mut *self.state;
        for &id in &rules.resets[period as usize] {
            let index = usize::from(id.index);
            let start = rules[id].start;
            match id.scope {
                Scope::Game => state.game_counters[index] = start,
                Scope::Player => {
                    for counters in &mut state.player_counters {
                        counters[index] = start;
                    }
                }
                Scope::Card => state.card_counters.retain(|&(_, counter), _| counter != id.index),
                Scope::Token => state.tokens.fill_counter(index, start),
            }
        }
        if !state.uses.is_empty() {
            state.uses.retain(|&Uses { action, .. }, _| {
                rules[action].limit.as_ref().is_some_and(|limit| limit.per != Some(period))
            });
        }
    }

    /// Takes a cost from a player's counter. Hooks may change the amount or waive it.
    pub fn pay(&mut self, player: PlayerId, id: CounterId, amount: i64) -> Result<()> {
        let name = &self.rules[id].about.name;
        let heard = self.raise(built_in::PAID, || vec![player.into(), amount.into(), Value::word(name)])?;
        if heard.is_cancelled() {
            return Ok(());
        }
        let amount = self.changed_number(heard, AMOUNT, amount)?;
        let left = self.reader().raw_counter(Bearer::Player(player), id).saturating_sub(amount);
        self.set_counter(Bearer::Player(player), id, &left.into())
    }
}

/// The number by which a counter holds a value.
#[inline]
fn as_stored(rules: &Rules, id: CounterId, value: &Value) -> Result<i64> {
    let counter = &rules[id];
    Ok(match (counter.kind, value) {
        (CounterType::Number, Value::Number(number)) => (*number).max(counter.min).min(counter.max),
        (CounterType::Flag, Value::Flag(flag)) => i64::from(*flag),
        (CounterType::Token, Value::Token(token)) => token.to_number(),
        (CounterType::Cell, Value::Cell(cell)) => cell.index() as i64 + 1,
        (CounterType::Player, Value::Player(player)) => player.index() as i64 + 1,
        (CounterType::Token | CounterType::Cell | CounterType::Player, Value::Nothing) => 0,
        _ => return Err(wrong_value(rules, id, value)),
    })
}

#[cold]
fn wrong_value(rules: &Rules, id: CounterId, value: &Value) -> Problem {
    let holds = match rules[id].kind {
        CounterType::Number => "a number",
        CounterType::Flag => "true or false",
        CounterType::Token => "a token",
        CounterType::Cell => "a cell",
        CounterType::Player => "a player",
    };
    Problem::new(format!("the counter `{}` holds {holds}, not {}", rules.counter_name(id), value.noun()))
}

#[cold]
fn wrong_bearer(rules: &Rules, id: CounterId) -> Problem {
    Problem::new(format!("only a {} has the counter `{}`", id.scope.name(), rules.counter_name(id)))
}
