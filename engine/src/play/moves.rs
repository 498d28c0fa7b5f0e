//! A list of whole actions, kept small and reusable because bots make one for every decision.

use crate::board::{Cell, CellSet};
use crate::state::{ActionId, Move, PlayerId, Value};
use std::ops::Range;

#[derive(Default)]
pub struct Moves {
    player: PlayerId,
    /// Each action's stem, and the cell that is its last choice if the stem lacks that.
    entries: Vec<(u32, Option<Cell>)>,
    /// An action and the place of its choices in `values`. Several entries may share one.
    stems: Vec<(ActionId, Range<usize>)>,
    values: Vec<Value>,
}

impl Moves {
    pub(super) fn clear(&mut self, player: PlayerId) {
        self.player = player;
        self.entries.clear();
        self.stems.clear();
        self.values.clear();
    }

    #[inline]
    fn stem(&mut self, action: ActionId, chosen: &[Value]) -> u32 {
        self.stems.push((action, self.values.len()..self.values.len() + chosen.len()));
        self.values.extend_from_slice(chosen);
        self.stems.len() as u32 - 1
    }

    pub(super) fn add(&mut self, action: ActionId, chosen: &[Value]) {
        let stem = self.stem(action, chosen);
        self.entries.push((stem, None));
    }

    /// Adds an action for each cell that its last choice can be.
    #[inline]
    pub(super) fn add_each(&mut self, action: ActionId, chosen: &[Value], last: &CellSet) {
        if !last.is_empty() {
            let stem = self.stem(action, chosen);
            last.each(|cell| self.entries.push((stem, Some(cell))));
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn get(&self, position: usize) -> Option<Move> {
        let &(stem, last) = self.entries.get(position)?;
        let (action, range) = self.stems[stem as usize].clone();
        let mut found = Move { player: self.player, action, values: Default::default() };
        self.values[range].iter().for_each(|value| found.values.push(value.clone()));
        last.into_iter().for_each(|cell| found.values.push(cell.into()));
        Some(found)
    }

    pub fn iter(&self) -> impl Iterator<Item = Move> + '_ {
        (0..self.len()).filter_map(|position| self.get(position))
    }
}
