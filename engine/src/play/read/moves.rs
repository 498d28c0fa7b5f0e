//! A list of whole actions, kept small and reusable because bots make one for every decision.

use crate::board::{Cell, CellSet};
use crate::formation::Step;
use crate::state::{ActionId, Move, PlayerId, TokenId, Value};
use std::ops::Range;

#[derive(Default)]
pub struct Moves {
    player: PlayerId,
    count: usize,
    stems: Vec<Stem>,
    values: Vec<Value>,
    cell_sets: Vec<CellSet>,
    cells: Vec<Cell>,
}

/// An action and its first choices, and the moves that share them.
struct Stem {
    /// The place of the first of those among all the moves.
    first: usize,
    action: ActionId,
    choices: Choices,
    last: LastChoice,
}

enum LastChoice {
    /// It is among the stem's choices, and there is one move.
    Made,
    /// There is a move for each cell of the set in this place.
    CellOfSet(usize),
    /// There is a move for each listed cell from this place on.
    ListedCell(usize),
}

enum Choices {
    /// Their place among the values.
    Listed(Range<usize>),
    Token(TokenId),
}

impl Moves {
    pub(super) fn clear(&mut self, player: PlayerId) {
        self.player = player;
        self.count = 0;
        self.cell_sets.clear();
        self.cells.clear();
        self.stems.clear();
        self.values.clear();
    }

    #[inline]
    fn add_stem(&mut self, action: ActionId, chosen: &[Value], last: LastChoice, moves: usize) {
        let start = self.values.len();
        let choices = if let [Value::Token(token)] = chosen {
            Choices::Token(*token)
        } else {
            self.values.extend_from_slice(chosen);
            Choices::Listed(start..self.values.len())
        };
        self.stems.push(Stem { first: self.count, action, choices, last });
        self.count += moves;
    }

    pub(super) fn add(&mut self, action: ActionId, chosen: &[Value]) {
        self.add_stem(action, chosen, LastChoice::Made, 1);
    }

    /// Adds an action for each cell that its last choice can be.
    #[inline]
    pub(super) fn add_each(&mut self, action: ActionId, chosen: &[Value], last: &CellSet) {
        if !last.is_empty() {
            self.add_stem(action, chosen, LastChoice::CellOfSet(self.cell_sets.len()), last.len());
            self.cell_sets.push(last.clone());
        }
    }

    /// Adds an action for each of some steps that a token can take from its cell.
    #[inline]
    pub(super) fn add_steps(&mut self, action: ActionId, token: TokenId, cell: Cell, steps: &[Step]) {
        let start = self.cells.len();
        for step in steps {
            if step.from.contains(cell) {
                self.cells.push(cell.plus(step.by));
            }
        }
        if self.cells.len() > start {
            let last = LastChoice::ListedCell(start);
            self.stems.push(Stem { first: self.count, action, choices: Choices::Token(token), last });
            self.count += self.cells.len() - start;
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline]
    pub fn get(&self, position: usize) -> Option<Move> {
        if position >= self.count {
            return None;
        }
        let stem = &self.stems[self.stems.partition_point(|stem| stem.first <= position) - 1];
        let mut found = Move { player: self.player, action: stem.action, values: Default::default() };
        match &stem.choices {
            Choices::Token(token) => found.values.push(Value::Token(*token)),
            Choices::Listed(places) => {
                for value in &self.values[places.clone()] {
                    found.values.push(value.copy());
                }
            }
        }
        match stem.last {
            LastChoice::Made => {}
            LastChoice::CellOfSet(set) => {
                found.values.push(self.cell_sets[set].nth(position - stem.first)?.into());
            }
            LastChoice::ListedCell(start) => {
                found.values.push(self.cells[start + position - stem.first].into());
            }
        }
        Some(found)
    }

    pub fn iter(&self) -> impl Iterator<Item = Move> + '_ {
        (0..self.len()).filter_map(|position| self.get(position))
    }
}
