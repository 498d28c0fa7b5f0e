//! Reads a position's edges and the counters of its cells.

use crate::board::Cell;
use crate::pack::{CounterType, Rules};
use crate::state::{Ground, PlayerId, State, Value};
use std::sync::Arc;

impl State {
    /// Each edge that is on the board, once: its kind and its two cells.
    pub fn edges(&self, rules: &Rules) -> Vec<(usize, Cell, Cell)> {
        let mut all = Vec::new();
        for (kind, edges) in self.ground().edges.iter().enumerate() {
            all.extend(edges.edges(&rules.board).into_iter().map(|(from, to)| (kind, from, to)));
        }
        all
    }

    /// What one of [`Rules::cell_figures`] holds on a cell.
    pub fn cell_figure(&self, rules: &Rules, figure: usize, cell: Cell) -> Value {
        let stored = self.ground().figures[figure][cell.index()];
        match rules.cell_figures[figure].kind {
            CounterType::Flag => Value::Flag(stored != 0),
            CounterType::Player if stored == 0 => Value::Nothing,
            CounterType::Player => Value::Player(PlayerId::new((stored - 1) as usize)),
            _ => Value::Number(stored),
        }
    }

    pub(crate) fn ground_mut(&mut self) -> &mut Ground {
        Arc::make_mut(self.ground.get_or_insert_default())
    }

    pub(crate) fn store_figure(&mut self, figure: usize, cell: Cell, stored: i64) {
        Arc::make_mut(&mut self.ground_mut().figures[figure])[cell.index()] = stored;
    }
}
