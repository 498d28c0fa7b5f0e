//! Choices of several candidates at once: the groups that can be made, and their subsets.

use super::candidates::Candidates;
use super::sift::Asking;
use crate::pack::{Amount, Pick};
use crate::play::access::Reader;
use crate::state::{Group, Value};
use crate::text::{Problem, Result};
use crate::work::cost;
use std::sync::Arc;

impl Group {
    /// This group with more members required, if it can still be filled.
    pub(crate) fn requiring(&self, members: &[Value]) -> Option<Group> {
        let mut group = self.clone();
        group.including.extend(members.iter().filter(|member| !self.including.contains(member)).cloned());
        if group.can_be_filled() { Some(group) } else { None }
    }

    fn can_be_filled(&self) -> bool {
        (self.including.len().max(1)..=self.pool.len()).contains(&self.count)
            && self.including.iter().all(|member| self.pool.contains(member))
    }

    /// The members that are not required.
    fn optional(&self) -> Vec<&Value> {
        self.pool.iter().filter(|member| !self.including.contains(member)).collect()
    }

    /// How many of those to take.
    fn places_left(&self) -> usize {
        self.count - self.including.len()
    }

    /// Visits each way to fill the group, until `visit` says yes.
    pub(super) fn any_subset(
        &self,
        pick: Pick,
        mut visit: impl FnMut(Value) -> Result<bool>,
    ) -> Result<bool> {
        let optional = self.optional();
        let mut indices: Vec<usize> = (0..self.places_left()).collect();
        loop {
            let taken = indices.iter().map(|&index| optional[index]);
            let members = self.including.iter().chain(taken).cloned();
            if visit(Candidates::of(pick, members).into_value())? {
                return Ok(true);
            }
            if !next_combination(&mut indices, optional.len()) {
                return Ok(false);
            }
        }
    }

    /// One way to fill the group. `below` picks a number less than the one that it is given.
    pub(super) fn one_subset(&self, pick: Pick, below: &mut dyn FnMut(usize) -> usize) -> Value {
        let mut optional = self.optional();
        let drawn = (0..self.places_left()).map(|_| optional.swap_remove(below(optional.len())));
        Candidates::of(pick, self.including.iter().chain(drawn).cloned()).into_value()
    }
}

/// Steps rising indices, all less than `total`, to the next such list. Returns false after the last.
fn next_combination(indices: &mut [usize], total: usize) -> bool {
    let count = indices.len();
    let Some(place) = (0..count).rfind(|&place| indices[place] < total - count + place) else {
        return false;
    };
    indices[place] += 1;
    for later in place + 1..count {
        indices[later] = indices[later - 1] + 1;
    }
    true
}

impl Reader<'_> {
    /// The groups that a choice of several can make of its candidates.
    pub fn groups(
        &mut self,
        amount: &Amount,
        asking: Asking<'_>,
        candidates: Candidates,
    ) -> Result<Vec<Group>> {
        let pool = candidates.to_vec();
        if pool.is_empty() {
            return Ok(vec![]);
        }
        let given = match amount {
            Amount::Fixed(count) => Value::Number(*count),
            Amount::Script(function) => self.consult(*function, asking, Some(&candidates.into_value()))?,
        };
        let items = match given {
            Value::List(items) => items,
            only => vec![only],
        };
        let mut groups = Vec::new();
        for item in items {
            let members = match &item {
                Value::Group(group) => group.pool.len() + 2 * group.including.len(),
                _ => 0,
            };
            self.meter.spend_each(pool.len(), 2 * cost::COPY + members as u64 * cost::SCAN)?;
            if let Some(group) = group_within(&pool, item)?
                && group.can_be_filled()
            {
                groups.push(group);
            }
        }
        Ok(groups)
    }
}

/// The group that a number, or what `any_of` made, means among the legal candidates.
fn group_within(pool: &[Value], given: Value) -> Result<Option<Group>> {
    match given {
        Value::Nothing => Ok(None),
        Value::Number(count) => {
            let count = usize::try_from(count.max(0)).unwrap_or(usize::MAX);
            Ok(Some(Group { pool: pool.to_vec(), count, including: vec![] }))
        }
        Value::Group(group) => {
            let mut group = Arc::unwrap_or_clone(group);
            group.pool = pool.iter().filter(|member| group.pool.contains(member)).cloned().collect();
            Ok(Some(group))
        }
        other => {
            Err(Problem::new(format!("`groups` gives a number or what `any_of` makes, not {}", other.noun())))
        }
    }
}
