//! Counts candidates that words cannot tell apart as one.

use crate::play::access::Reader;
use crate::play::read::candidates::Candidates;
use crate::state::{Bearer, PlayerId, Scope, TokenId, Value, Viewer};
use crate::text::Result;
use crate::work::cost;

impl Reader<'_> {
    /// Of timers with one name, or like copies of a card in a pile, the first stands for them all.
    pub(super) fn drop_twins(&self, candidates: &mut Candidates, player: PlayerId) -> Result<()> {
        match candidates {
            Candidates::Values(timers) => timers.dedup_by(|a, b| self.timer_name(a) == self.timer_name(b)),
            Candidates::Tokens(tokens) => {
                let all = tokens.clone();
                tokens.clear();
                for &id in &all {
                    let twin = all.iter().position(|&other| other < id && self.are_twins(other, id, player));
                    self.meter.spend_each(twin.unwrap_or(all.len()), cost::SCAN)?;
                    if twin.is_none() {
                        tokens.push(id);
                    }
                }
            }
            Candidates::Cells(_) => {}
        }
        Ok(())
    }

    fn timer_name(&self, value: &Value) -> Option<&str> {
        match value {
            Value::Timer(id) => Some(&*self.state.timers[id.index()].name),
            _ => None,
        }
    }

    fn are_twins(&self, a: TokenId, b: TokenId, player: PlayerId) -> bool {
        let tokens = &self.state.tokens;
        let first = tokens.get(a);
        let second = tokens.get(b);
        let counters = self.rules.counters[Scope::Token as usize].len();
        first.card == second.card
            && first.place == second.place
            && first.owner == second.owner
            && self.is_plain(a, player)
            && self.is_plain(b, player)
            && (0..counters).all(|index| tokens.counter(a, index) == tokens.counter(b, index))
    }

    /// Whether a player sees a token, and it has no effects.
    fn is_plain(&self, id: TokenId, player: PlayerId) -> bool {
        self.meter.add_each(self.state.effects.len(), cost::SCAN);
        self.rules.sees(Viewer::Player(player), &self.state.tokens, id)
            && self.state.effects.iter().all(|effect| effect.bearer != Bearer::Token(id))
    }
}
