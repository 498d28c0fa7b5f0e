//! Puts the stages of one choice in their order.

use super::asking::Asking;
use super::sieves::Widening;
use super::stages::{Aim, Sifting};
use crate::pack::{Condition, Count, Pick, Sieve, Source, Test};
use crate::play::access::Reader;
use crate::play::read::candidates::Candidates;
use crate::state::{ActionId, Value};
use crate::text::Result;
use smallvec::SmallVec;

impl Reader<'_> {
    /// Sifts the choice at position `asking.given.len()`: all its candidates, or just some.
    #[inline]
    pub fn sift(
        &mut self,
        id: ActionId,
        asking: Asking<'_>,
        within: Option<Candidates>,
        aim: Aim,
    ) -> Result<Sifting> {
        let mut sifting = Sifting::new(within, aim);
        self.run_stages(&mut sifting, id, asking)?;
        Ok(sifting)
    }

    fn run_stages(&mut self, sifting: &mut Sifting, id: ActionId, asking: Asking<'_>) -> Result<()> {
        let action = &self.rules[id];
        let position = asking.given.len();
        let choice = &action.choices[position];
        if sifting.open
            && choice.sieve.pick == Pick::Card
            && sifting.aim != Aim::Reason
            && let Some(cards) = self.short_list(&choice.sieve, asking)?
        {
            sifting.left = Candidates::Values(cards);
            sifting.open = false;
        }
        let has_source = !matches!(choice.sieve.source, Source::Everything) || choice.query.is_none();
        if has_source && (sifting.open || !matches!(choice.count, Count::Free)) {
            self.apply_source(sifting, &choice.sieve, asking, Widening::NONE)?;
        }
        if let Some((query, positions)) = &choice.query
            && (sifting.open || !sifting.is_over())
        {
            // A role that no earlier choice fills is the player's.
            let role = |&earlier: &usize| match asking.given.get(earlier) {
                Some(value) => value.clone(),
                None => Value::Player(asking.player),
            };
            let roles: SmallVec<[Value; 2]> = positions.iter().map(role).collect();
            self.apply_query(sifting, *query, Asking { player: asking.player, given: &roles })?;
        }
        self.apply_conditions(sifting, &choice.sieve.conditions, asking)?;
        if let Some(limit) = &action.limit
            && limit.each == Some(position)
        {
            self.apply_limit(sifting, id, limit, asking)?;
        }
        for cost in &choice.costs {
            self.apply_cost(sifting, action, cost, asking)?;
        }
        if choice.may_have_duplicates {
            self.drop_twins(&mut sifting.left, asking.player)?;
        }
        if action.afterwards.is_some() && position + 1 == action.choices.len() {
            self.apply_afterwards(sifting, action, asking)?;
        }
        Ok(())
    }

    /// The cards that a condition lists, if one does. Starting from those and not from all cards makes
    /// the ones out of play cost nothing. An `if` before it may be its guard, and so rules this out.
    fn short_list(&mut self, sieve: &Sieve, asking: Asking<'_>) -> Result<Option<Vec<Value>>> {
        if !matches!(sieve.source, Source::Everything | Source::Selector(_)) {
            return Ok(None);
        }
        let scripted = sieve.conditions.iter().find(|condition| !matches!(condition.test, Test::Is(_)));
        let Some(Condition { test: Test::In(function), .. }) = scripted else { return Ok(None) };
        let Value::List(items) = self.consult(*function, asking, None)? else { return Ok(None) };
        let mut cards = Vec::with_capacity(items.len());
        for item in &items {
            let Value::Card(card) = item else { return Ok(None) };
            cards.push(*card);
        }
        cards.sort_unstable();
        cards.dedup();
        Ok(Some(cards.into_iter().filter(|&card| !self.rules[card].removed).map(Value::Card).collect()))
    }
}
