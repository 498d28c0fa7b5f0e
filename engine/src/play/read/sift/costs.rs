//! What an action costs, and how often it may be used.

use super::asking::Asking;
use super::stages::{Pace, Sifting};
use crate::pack::{Action, Amount, Cost, Limit};
use crate::play::access::Reader;
use crate::play::refusal::{Cause, Refusal};
use crate::state::{ActionId, Bearer, CounterId, PlayerId, Value};
use crate::text::{Problem, Result};

impl Reader<'_> {
    /// The stage that drops the tokens or cards that have had their uses of an action.
    pub(super) fn apply_limit(
        &mut self,
        sifting: &mut Sifting,
        id: ActionId,
        limit: &Limit,
        asking: Asking<'_>,
    ) -> Result<()> {
        let has_uses_left = |reader: &Self, candidate: &Value| {
            candidate.bearer().is_none_or(|user| !reader.is_used_up(id, limit, user))
        };
        self.stage(
            sifting,
            Pace::AllAtOnce,
            |reader, left| left.retain(|candidate| Ok(has_uses_left(reader, candidate))),
            |reader, candidate| reader.refusal(&limit.reason, asking, Some(candidate)),
        )
    }

    pub(in crate::play::read) fn is_used_up(&self, id: ActionId, limit: &Limit, user: Bearer) -> bool {
        self.state.uses.get(&(id, user)).is_some_and(|&uses| uses >= limit.uses)
    }

    /// The stage that drops the candidates that cannot be paid for, on top of what is owed already.
    pub(super) fn apply_cost(
        &mut self,
        sifting: &mut Sifting,
        action: &Action,
        cost: &Cost,
        asking: Asking<'_>,
    ) -> Result<()> {
        if sifting.is_over() {
            return Ok(());
        }
        let owed = self.owed(action, asking, cost.counter)?;
        let has = self.raw_counter(Bearer::Player(asking.player), cost.counter);
        let total = |reader: &mut Self, candidate: &Value| -> Result<i64> {
            Ok(owed.saturating_add(reader.amount(&cost.amount, asking, Some(candidate))?))
        };
        self.stage(
            sifting,
            Pace::OneByOne,
            |reader, left| left.retain(|candidate| Ok(total(reader, candidate)? <= has)),
            |reader, candidate| {
                let total = total(reader, candidate)?;
                Ok(reader.too_dear(cost, total, asking.player, Some(candidate)))
            },
        )
    }

    /// The refusal for a player who cannot pay `total` from the counter of a cost.
    #[cold]
    pub(in crate::play::read) fn too_dear(
        &self,
        cost: &Cost,
        total: i64,
        player: PlayerId,
        candidate: Option<&Value>,
    ) -> Refusal {
        let cause = Cause::TooDear {
            cost: total,
            counter: self.rules[cost.counter].about.name.clone(),
            player: self.rules[player].name.clone(),
            has: self.raw_counter(Bearer::Player(player), cost.counter),
        };
        self.citing(&cost.reason, cause, candidate)
    }

    pub fn amount(&mut self, amount: &Amount, asking: Asking<'_>, candidate: Option<&Value>) -> Result<i64> {
        let function = match *amount {
            Amount::Fixed(amount) => return Ok(amount),
            Amount::Script(function) => function,
        };
        match self.consult(function, asking, candidate)? {
            Value::Number(amount) => Ok(amount),
            other => {
                let problem = Problem::new(format!("a cost is a number, not {}", other.noun()));
                Err(problem.at(self.rules[function].span))
            }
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
            total = total.saturating_add(self.amount(&cost.amount, asking.before(0), None)?);
        }
        for (position, (choice, value)) in action.choices.iter().zip(asking.given).enumerate() {
            for cost in choice.costs.iter().filter(|cost| cost.counter == counter) {
                total =
                    total.saturating_add(self.amount(&cost.amount, asking.before(position), Some(value))?);
            }
        }
        Ok(total)
    }
}
