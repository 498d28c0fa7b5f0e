//! Reads counters: the numbers that record what has happened.

use crate::board::Cell;
use crate::pack::CounterType;
use crate::play::access::Reader;
use crate::play::position::card_of;
use crate::state::{Bearer, CounterId, PlayerId, Scope, TokenId, Value};
use crate::work::cost;

impl Reader<'_> {
    /// A counter as it is stored. Something that has no such counter reads its starting value.
    #[inline]
    pub fn raw_counter(&self, subject: Bearer, id: CounterId) -> i64 {
        let state = self.state;
        let index = usize::from(id.index);
        match (id.scope, subject) {
            (Scope::Token, Bearer::Token(token)) => state.tokens.counter(token, index),
            (Scope::Player, Bearer::Player(player)) => state.player_counters[player.index()][index],
            (Scope::Game, _) => state.game_counters[index],
            (Scope::Card, _) => {
                let stored =
                    card_of(state, subject).and_then(|card| state.card_counters.get(&(card, id.index)));
                stored.copied().unwrap_or(self.rules[id].start)
            }
            _ => self.rules[id].start,
        }
    }

    /// A counter as the sort of value that it holds.
    #[inline]
    pub fn counter(&self, subject: Bearer, id: CounterId) -> Value {
        let raw = self.raw_counter(subject, id);
        match self.rules[id].kind {
            CounterType::Number => Value::Number(raw),
            CounterType::Flag => Value::Flag(raw != 0),
            CounterType::List(_) => self.stored_list(raw),
            _ if raw == 0 => Value::Nothing,
            CounterType::Token => {
                let token = TokenId::from_number(raw);
                if self.state.tokens.is_known(token) { Value::Token(token) } else { Value::Nothing }
            }
            CounterType::Cell => Value::Cell(Cell((raw - 1) as u16)),
            CounterType::Player => Value::Player(PlayerId::new((raw - 1) as usize)),
        }
    }

    /// The list with a key, less the tokens that are long gone.
    #[inline(never)]
    fn stored_list(&self, key: i64) -> Value {
        let items = self.state.lists.get(key);
        self.meter.add(cost::ALLOCATION + items.len() as u64 * cost::COPY);
        let is_forgotten =
            |item: &Value| matches!(item, Value::Token(id) if !self.state.tokens.is_known(*id));
        Value::List(items.iter().filter(|item| !is_forgotten(item)).cloned().collect())
    }
}
