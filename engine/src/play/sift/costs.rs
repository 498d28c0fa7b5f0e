//! What an action costs, and how often it may be used.

use super::{Asking, Pace, Refusal, Sifting};
use crate::pack::*;
use crate::play::{Candidates, Play};
use crate::state::*;
use crate::text::{Problem, Result};

impl<'a> Play<'a> {
    pub(super) fn apply_limit_and_costs(
        &mut self,
        sifting: &mut Sifting,
        id: ActionId,
        asking: Asking<'_>,
    ) -> Result<()> {
        let action = &self.rules[id];
        let choice = &action.choices[asking.given.len()];
        if let Some(limit) = action.limit.as_ref().filter(|limit| limit.each == Some(asking.given.len())) {
            let narrow = |play: &mut Self, left: &mut Candidates| {
                left.retain(|it| Ok(it.bearer().is_none_or(|it| !play.is_used_up(id, limit, it))))
            };
            self.stage(sifting, Pace::AllAtOnce, narrow, |play, candidate| {
                play.refusal(&limit.reason, asking, Some(candidate))
            })?;
        }

        for cost in &choice.costs {
            let owed = if sifting.is_over() { 0 } else { self.owed(action, asking, cost.counter)? };
            let has = self.raw_counter(Bearer::Player(asking.player), cost.counter);
            let total = |play: &mut Self, it: &Value| {
                Ok(owed.saturating_add(play.amount(&cost.amount, asking, Some(it))?))
            };
            let blame = |play: &mut Self, it: &Value| {
                let total = total(play, it)?;
                play.too_dear(cost, total, has, asking, Some(it))
            };
            self.stage(
                sifting,
                Pace::OneByOne,
                |play, left| left.retain(|it| Ok(total(play, it)? <= has)),
                blame,
            )?;
        }
        if choice.has_twins {
            self.drop_twins(&mut sifting.left, asking.player);
        }
        Ok(())
    }

    pub(in crate::play) fn is_used_up(&self, id: ActionId, limit: &Limit, by: Bearer) -> bool {
        self.state.uses.get(&(id, by)).is_some_and(|&uses| uses >= limit.uses)
    }

    pub(in crate::play) fn too_dear(
        &mut self,
        cost: &Cost,
        total: i64,
        has: i64,
        asking: Asking<'_>,
        candidate: Option<&Value>,
    ) -> Result<Refusal> {
        let because = format!(
            "it costs {total} {}, and {} has {has}",
            self.rules[cost.counter].about.name, self.rules[asking.player].name
        );
        Ok(Refusal { because, ..self.refusal(&cost.reason, asking, candidate)? })
    }

    pub(in crate::play) fn amount(
        &mut self,
        amount: &Amount,
        asking: Asking<'_>,
        candidate: Option<&Value>,
    ) -> Result<i64> {
        match amount {
            Amount::Fixed(amount) => Ok(*amount),
            Amount::Script(function) => match self.consult(*function, asking, candidate)? {
                Value::Number(amount) => Ok(amount),
                other => Err(Problem::new(format!("a cost is a number, not {}", other.noun()))
                    .at(self.rules[*function].span)),
            },
        }
    }

    /// What an action and the choices made so far take from one counter.
    pub(in crate::play) fn owed(
        &mut self,
        action: &Action,
        asking: Asking<'_>,
        counter: CounterId,
    ) -> Result<i64> {
        let mut total: i64 = 0;
        for cost in action.costs.iter().filter(|cost| cost.counter == counter) {
            total = total.saturating_add(self.amount(&cost.amount, Asking { given: &[], ..asking }, None)?);
        }
        for (position, (choice, value)) in action.choices.iter().zip(asking.given).enumerate() {
            for cost in choice.costs.iter().filter(|cost| cost.counter == counter) {
                let earlier = Asking { given: &asking.given[..position], ..asking };
                total = total.saturating_add(self.amount(&cost.amount, earlier, Some(value))?);
            }
        }
        Ok(total)
    }
}
