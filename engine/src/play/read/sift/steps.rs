//! Sifts a choice of a neighbouring cell for many tokens at once, where its selector is all there is to it.

use crate::board::CellSet;
use crate::formation::Steps;
use crate::pack::{Count, Pick, Source};
use crate::play::access::Reader;
use crate::state::{ActionId, Place, PlayerId, TokenId};
use crate::text::Result;

impl Reader<'_> {
    /// For an action that chooses one of some tokens and then a cell, where each may go. `None` if each token
    /// must be sifted by itself.
    pub fn sift_steps(
        &mut self,
        id: ActionId,
        player: PlayerId,
        tokens: &[TokenId],
    ) -> Result<Option<Steps>> {
        let action = &self.rules[id];
        let [_, last] = &action.choices[..] else { return Ok(None) };
        let (Source::Selector(selector), Pick::Cell, Count::One) =
            (&last.sieve.source, last.sieve.pick, &last.count)
        else {
            return Ok(None);
        };
        let has_other_stages = !last.sieve.conditions.is_empty()
            || last.query.is_some()
            || action.afterwards.is_some()
            || !last.costs.is_empty()
            || action.limit.as_ref().is_some_and(|limit| limit.each == Some(1));
        if has_other_stages || !selector.is_one_step() {
            return Ok(None);
        }
        let mut origins = CellSet::EMPTY;
        for &id in tokens {
            let token = self.state.tokens.get(id);
            match token.cell {
                Some(cell)
                    if token.place == Place::Board && token.size == (1, 1) && token.facing.is_none() =>
                {
                    origins.insert(cell);
                }
                _ => return Ok(None),
            }
        }
        selector.steps(self, player, &origins).map(Some)
    }
}
