//! Walks an action's staged choices: to find one way to finish it, all of them, or one at random.

use super::sift::Asking;
use super::{Candidates, Move, Play};
use crate::dice::Random;
use crate::pack::{Amount, Choice, Count};
use crate::state::*;
use crate::text::{Problem, Result};
use std::sync::Arc;

/// Hears of each whole action found, and says whether that is enough.
pub(super) type Visitor<'v> = &'v mut dyn FnMut(&[Value]) -> bool;

impl Group {
    /// The members that are not already required, and how many of them to take.
    fn spare(&self) -> (Vec<&Value>, usize) {
        (
            self.pool.iter().filter(|it| !self.including.contains(it)).collect(),
            self.count - self.including.len(),
        )
    }

    /// This group with more members required, if it can still be filled.
    pub(super) fn requiring(&self, members: &[Value]) -> Option<Group> {
        let mut group = self.clone();
        group.including.extend(members.iter().filter(|it| !self.including.contains(it)).cloned());
        group.can_be_filled().then_some(group)
    }

    fn can_be_filled(&self) -> bool {
        (self.including.len().max(1)..=self.pool.len()).contains(&self.count)
            && self.including.iter().all(|it| self.pool.contains(it))
    }
}

impl Play<'_> {
    /// The groups that a choice of several can make of its candidates.
    pub(super) fn groups(
        &mut self,
        amount: &Amount,
        asking: Asking<'_>,
        candidates: Candidates,
    ) -> Result<Vec<Group>> {
        let pool = candidates.to_vec();
        let given = match amount {
            _ if pool.is_empty() => return Ok(vec![]),
            Amount::Fixed(count) => Value::Number(*count),
            Amount::Script(function) => self.consult(*function, asking, Some(&candidates.into_value()))?,
        };
        let mut groups = Vec::new();
        for item in if let Value::List(items) = given { items } else { vec![given] } {
            groups.push(match item {
                Value::Number(count) => {
                    Group { pool: pool.clone(), count: count.max(0) as usize, including: vec![] }
                }
                Value::Group(group) => Arc::unwrap_or_clone(group),
                Value::Nothing => continue,
                other => {
                    return Err(Problem::new(format!(
                        "`groups` gives a number or what `any_of` makes, not {}",
                        other.noun()
                    )));
                }
            });
        }
        groups.iter_mut().for_each(|group| {
            group.pool = pool.iter().filter(|it| group.pool.contains(it)).cloned().collect()
        });
        groups.retain(Group::can_be_filled);
        Ok(groups)
    }

    /// Tries every value of the next choice, with `rest` taking it from there. Returns whether
    /// `rest` has had enough.
    pub(super) fn each_value(
        &mut self,
        choice: &Choice,
        player: PlayerId,
        chosen: &mut Vec<Value>,
        mut candidates: Candidates,
        rest: &mut dyn FnMut(&mut Self, &mut Vec<Value>) -> Result<bool>,
    ) -> Result<bool> {
        let mut with = |play: &mut Self, chosen: &mut Vec<Value>, value: Value| {
            play.scripts.tick()?;
            chosen.push(value);
            let enough = rest(play, chosen);
            chosen.pop();
            enough
        };
        let Count::Group(amount, _) = &choice.count else {
            while let Some(value) = candidates.take(0) {
                if with(self, chosen, value)? {
                    return Ok(true);
                }
            }
            return Ok(false);
        };
        for group in self.groups(amount, Asking { player, given: chosen }, candidates)? {
            let (spare, wanted) = group.spare();
            let mut picks: Vec<usize> = (0..wanted).collect();
            loop {
                let members = group.including.iter().chain(picks.iter().map(|&at| spare[at])).cloned();
                if with(self, chosen, Candidates::of(choice.sieve.pick, members).into_value())? {
                    return Ok(true);
                }
                let Some(at) = (0..wanted).rfind(|&at| picks[at] < spare.len() - wanted + at) else { break };
                let first = picks[at] + 1;
                picks[at..].iter_mut().zip(first..).for_each(|(pick, next)| *pick = next);
            }
        }
        Ok(false)
    }

    /// Visits every way to finish an action from what is `chosen`. Returns whether it was stopped.
    pub(super) fn finish(
        &mut self,
        id: ActionId,
        player: PlayerId,
        chosen: &mut Vec<Value>,
        visit: Visitor<'_>,
    ) -> Result<bool> {
        let Some(choice) = self.rules[id].choices.get(chosen.len()) else { return Ok(visit(chosen)) };
        let candidates = match choice.count {
            Count::Free => Candidates::Values(vec![Value::List(vec![])]),
            _ => self.sift(id, Asking { player, given: chosen }, None, false)?.left,
        };
        self.each_value(choice, player, chosen, candidates, &mut |play, chosen| {
            play.finish(id, player, chosen, visit)
        })
    }

    /// Whether there is any way to play an action, ranks aside.
    pub(super) fn can_play(&mut self, id: ActionId, player: PlayerId) -> Result<bool> {
        Ok(self.hindrance(id, player, false)?.is_none()
            && self.finish(id, player, &mut Vec::new(), &mut |_| true)?)
    }

    /// Whether a player has anything to do but pass.
    pub(super) fn can_act(&mut self, player: PlayerId) -> Result<bool> {
        for &id in self.on_offer() {
            if !self.rules[id].passes && self.can_play(id, player)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Every whole action that a player can play, or `None` if there are more than `most`.
    pub fn moves(&mut self, player: PlayerId, most: usize) -> Result<Option<Vec<Move>>> {
        let mut moves = Vec::new();
        for action in self.open_actions(player)? {
            let mut keep = |values: &[Value]| {
                moves.push(Move { player, action, values: values.to_vec() });
                moves.len() > most
            };
            if self.finish(action, player, &mut Vec::new(), &mut keep)? {
                return Ok(None);
            }
        }
        Ok(Some(moves))
    }

    /// A way to play one action, picked evenly at each choice and backing out of dead ends.
    pub fn random_move(
        &mut self,
        action: ActionId,
        player: PlayerId,
        random: &mut Random,
    ) -> Result<Option<Move>> {
        let mut values = Vec::with_capacity(self.rules[action].choices.len());
        Ok(self.wander(action, player, &mut values, random)?.then_some(Move { player, action, values }))
    }

    fn wander(
        &mut self,
        id: ActionId,
        player: PlayerId,
        chosen: &mut Vec<Value>,
        random: &mut Random,
    ) -> Result<bool> {
        let Some(choice) = self.rules[id].choices.get(chosen.len()) else { return Ok(true) };
        let asking = Asking { player, given: chosen };
        let mut candidates = match &choice.count {
            Count::Free => Candidates::Values(vec![Value::List(vec![])]),
            Count::One => self.sift(id, asking, None, false)?.left,
            Count::Group(amount, _) => {
                let pool = self.sift(id, asking, None, false)?.left;
                let draw = |group: &Group| {
                    let (mut spare, wanted) = group.spare();
                    let drawn = (0..wanted).map(|_| spare.swap_remove(random.below(spare.len())));
                    Candidates::of(choice.sieve.pick, group.including.iter().chain(drawn).cloned())
                        .into_value()
                };
                Candidates::Values(self.groups(amount, asking, pool)?.iter().map(draw).collect())
            }
        };
        while let Some(value) = candidates.take(random.below(candidates.len())) {
            self.scripts.tick()?;
            chosen.push(value);
            if self.wander(id, player, chosen, random)? {
                return Ok(true);
            }
            chosen.pop();
        }
        Ok(false)
    }
}
