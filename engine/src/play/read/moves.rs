//! A list of whole actions, kept small and reusable because bots make one for every decision.

use crate::board::{Cell, CellSet};
use crate::state::{ActionId, Move, PlayerId, Value};
use std::ops::Range;

#[derive(Default)]
pub struct Moves {
    player: PlayerId,
    moves: Vec<ListedMove>,
    stems: Vec<Stem>,
    values: Vec<Value>,
}

#[derive(Clone, Copy)]
struct ListedMove {
    /// Its place among the stems.
    stem: u32,
    /// The cell that is its last choice, if the stem lacks that.
    last: Option<Cell>,
}

/// An action and the place of its choices among the values. Several moves may share one.
struct Stem {
    action: ActionId,
    choices: Range<usize>,
}

impl Moves {
    pub(super) fn clear(&mut self, player: PlayerId) {
        self.player = player;
        self.moves.clear();
        self.stems.clear();
        self.values.clear();
    }

    #[inline]
    fn add_stem(&mut self, action: ActionId, chosen: &[Value]) -> u32 {
        let start = self.values.len();
        self.stems.push(Stem { action, choices: start..start + chosen.len() });
        self.values.extend_from_slice(chosen);
        self.stems.len() as u32 - 1
    }

    pub(super) fn add(&mut self, action: ActionId, chosen: &[Value]) {
        let stem = self.add_stem(action, chosen);
        self.moves.push(ListedMove { stem, last: None });
    }

    /// Adds an action for each cell that its last choice can be.
    #[inline]
    pub(super) fn add_each(&mut self, action: ActionId, chosen: &[Value], last: &CellSet) {
        if !last.is_empty() {
            let stem = self.add_stem(action, chosen);
            last.each(|cell| self.moves.push(ListedMove { stem, last: Some(cell) }));
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    #[inline]
    pub fn get(&self, position: usize) -> Option<Move> {
        let listed = *self.moves.get(position)?;
        let stem = &self.stems[listed.stem as usize];
        let mut found = Move { player: self.player, action: stem.action, values: Default::default() };
        for value in &self.values[stem.choices.clone()] {
            found.values.push(value.clone());
        }
        if let Some(cell) = listed.last {
            found.values.push(cell.into());
        }
        Some(found)
    }

    pub fn iter(&self) -> impl Iterator<Item = Move> + '_ {
        (0..self.len()).filter_map(|position| self.get(position))
    }
}
