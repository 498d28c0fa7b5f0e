//! Walks an action's staged choices: to find one way to finish it, all of them, or one at random.

use super::sift::{Aim, Asking};
use super::{Candidates, Moves, Play};
use crate::dice::Random;
use crate::pack::{Amount, Choice, Count};
use crate::state::*;
use crate::text::{Problem, Result};
use std::sync::Arc;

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
        candidates: Candidates,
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
            return candidates.any(|value| with(self, chosen, value));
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

    /// Adds every way to finish an action from what is `chosen`. Returns whether that made too many.
    fn list(
        &mut self,
        id: ActionId,
        player: PlayerId,
        chosen: &mut Vec<Value>,
        most: usize,
        moves: &mut Moves,
    ) -> Result<bool> {
        let choices = &self.rules[id].choices[chosen.len()..];
        let Some(choice) = choices.first() else {
            moves.add(id, chosen);
            return Ok(moves.len() > most);
        };
        if let Count::Free = choice.count {
            let none = Candidates::Values(vec![Value::List(vec![])]);
            return self.each_value(choice, player, chosen, none, &mut |play, chosen| {
                play.list(id, player, chosen, most, moves)
            });
        }
        match (self.sift(id, Asking { player, given: chosen }, None, Aim::All)?.left, &choice.count) {
            (Candidates::Cells(cells), Count::One) if choices.len() == 1 => {
                moves.add_each(id, chosen, &cells);
                Ok(moves.len() > most)
            }
            (candidates, _) => self.each_value(choice, player, chosen, candidates, &mut |play, chosen| {
                play.list(id, player, chosen, most, moves)
            }),
        }
    }

    /// Whether there is any way to play an action, ranks aside.
    pub(super) fn can_play(&mut self, id: ActionId, player: PlayerId) -> Result<bool> {
        Ok(!self.is_hindered(id, player)? && self.any_move(id, player, None)?.is_some())
    }

    /// Whether a player has anything to do but pass.
    pub(super) fn can_act(&mut self, player: PlayerId) -> Result<bool> {
        for &id in self.on_offer() {
            if !self.rules[id].passes && self.looking(|play| play.can_play(id, player))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Lists every whole action that a player can play. Returns false if there are more than `most`.
    pub fn list_moves(&mut self, player: PlayerId, most: usize, moves: &mut Moves) -> Result<bool> {
        let (rules, offered, mut chosen) = (self.rules, self.on_offer(), std::mem::take(&mut self.run.spare));
        moves.clear(player);
        let mut rank = offered.iter().map(|&id| rules[id].rank).max();
        while let Some(best) = rank.filter(|_| moves.len() == 0) {
            for &id in offered.iter().filter(|&&id| rules[id].rank == best) {
                if self.looking(|play| {
                    Ok(!play.is_hindered(id, player)? && play.list(id, player, &mut chosen, most, moves)?)
                })? {
                    return Ok(false);
                }
            }
            rank = offered.iter().map(|&id| rules[id].rank).filter(|&rank| rank < best).max();
        }
        self.run.spare = chosen;
        Ok(true)
    }

    /// A way to finish an action that may be started: the first, or one picked evenly at each choice,
    /// backing out of dead ends.
    pub fn any_move(
        &mut self,
        action: ActionId,
        player: PlayerId,
        mut random: Option<&mut Random>,
    ) -> Result<Option<Move>> {
        let mut chosen = std::mem::take(&mut self.run.spare);
        let found = self.wander(action, player, &mut chosen, &mut |count| {
            random.as_mut().map_or(0, |random| random.below(count))
        })?;
        let found = found.then(|| Move { player, action, values: chosen.drain(..).collect() });
        self.run.spare = chosen;
        Ok(found)
    }

    /// An action like another, but with a different last cell: one next to it if `nearby`.
    pub fn vary(&mut self, like: &Move, nearby: bool, random: &mut Random) -> Result<Option<Move>> {
        let Some(at) = like.values.iter().rposition(|value| matches!(value, Value::Cell(_))) else {
            return Ok(None);
        };
        let (board, mut chosen) = (&self.rules.board, like.values[..at].to_vec());
        let old = like.values[at].cells(board, self.state).unwrap_or_default();
        let within = if nearby { board.adjacent(&old) } else { board.all() - &old };
        let asking = Asking { player: like.player, given: &chosen };
        let cells = self.sift(like.action, asking, Some(Candidates::Cells(within)), Aim::All)?.left;
        let Some(cell) = cells.get(random.below(cells.len())) else { return Ok(None) };
        chosen.push(cell);
        let found = self.wander(like.action, like.player, &mut chosen, &mut |count| random.below(count))?;
        Ok(found.then(|| Move { values: chosen.into(), ..*like }))
    }

    fn wander(
        &mut self,
        id: ActionId,
        player: PlayerId,
        chosen: &mut Vec<Value>,
        below: &mut dyn FnMut(usize) -> usize,
    ) -> Result<bool> {
        let Some(choice) = self.rules[id].choices.get(chosen.len()) else { return Ok(true) };
        let (asking, pick) = (Asking { player, given: chosen }, choice.sieve.pick);
        let (mut candidates, unsifted) = match &choice.count {
            Count::Free => (Candidates::Values(vec![Value::List(vec![])]), None),
            // Twins count once, which only the whole sifting sees to.
            Count::One => {
                let sifting =
                    self.sift(id, asking, None, if choice.has_twins { Aim::All } else { Aim::Likely })?;
                (sifting.left, sifting.stopped)
            }
            Count::Group(amount, _) => {
                let pool = self.sift(id, asking, None, Aim::All)?.left;
                let draw = |group: &Group| {
                    let (mut spare, wanted) = group.spare();
                    let drawn = (0..wanted).map(|_| spare.swap_remove(below(spare.len())));
                    Candidates::of(pick, group.including.iter().chain(drawn).cloned()).into_value()
                };
                (Candidates::Values(self.groups(amount, asking, pool)?.iter().map(draw).collect()), None)
            }
        };
        // Drawing and then testing picks as evenly as testing all and then drawing, with less work.
        for left in (1..=candidates.len()).rev() {
            let Some(value) = candidates.take(below(left)) else { break };
            self.scripts.tick()?;
            if let Some(done) = unsifted
                && !self.passes(id, Asking { player, given: chosen }, &value, Aim::After(done))?
            {
                continue;
            }
            chosen.push(value);
            if self.wander(id, player, chosen, below)? {
                return Ok(true);
            }
            chosen.pop();
        }
        Ok(false)
    }

    /// Whether one value is left by the sifting of the next choice.
    fn passes(&mut self, id: ActionId, asking: Asking<'_>, value: &Value, aim: Aim) -> Result<bool> {
        let only = Candidates::of(self.rules[id].choices[asking.given.len()].sieve.pick, [value.clone()]);
        Ok(!self.sift(id, asking, Some(only), aim)?.left.is_empty())
    }

    /// Whether an action found in an earlier position is surely legal in this one.
    pub(super) fn still_stands(&mut self, &Move { player, action: id, ref values }: &Move) -> Result<bool> {
        if !self.on_offer().contains(&id) || self.is_hindered(id, player)? {
            return Ok(false);
        }
        for (position, choice) in self.rules[id].choices.iter().enumerate() {
            let asking = Asking { player, given: &values[..position] };
            if choice.is_many() || !self.passes(id, asking, &values[position], Aim::All)? {
                return Ok(false);
            }
        }
        Ok(self.outranked_by(id, player)?.is_none())
    }
}
