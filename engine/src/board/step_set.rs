//! Sets of steps between touching cells, held as a set of cells for each direction.

use super::bits::{Bits, sized};
use super::cells::{Cell, CellSet};
use super::direction::Direction;
use super::grid::{Board, Offset};
use crate::text::Result;
use crate::work::{Meter, cost};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// For each [`Direction`], the cells from which a step that way is in the set. An edge between two cells is
/// the steps across it, one each way.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct StepSet(pub(crate) [CellSet; 8]);

impl Board {
    /// The cells from which a step in a direction enters some cells.
    pub(super) fn behind(&self, cells: &CellSet, direction: Direction) -> CellSet {
        let back = self.step_offset(direction).reversed();
        sized!(self, B => self.shift(&B::read(cells), back).into_set())
    }

    /// The direction of the one step from a cell to another, if they touch.
    pub(crate) fn step_between(&self, from: Cell, to: Cell) -> Option<Direction> {
        let offset = self.offset_between(from, to);
        self.shape().directions().iter().copied().find(|&direction| self.step_offset(direction) == offset)
    }

    /// The work of making a [`StepSet`], or of combining two.
    pub(crate) fn step_set_cost(&self) -> u64 {
        8 * (self.shift_cost() + 2 * self.set_cost())
    }
}

impl StepSet {
    /// Every step from one of some cells onto one of some others.
    pub(crate) fn between(board: &Board, from: &CellSet, to: &CellSet) -> StepSet {
        let mut steps = StepSet::default();
        for &direction in board.shape().directions() {
            steps.0[direction as usize] = board.behind(to, direction) & from;
        }
        steps
    }

    /// Every step of the board that is not in the set.
    pub(crate) fn others(&self, board: &Board) -> StepSet {
        let mut others = StepSet::between(board, board.all(), board.all());
        others.remove(self);
        others
    }

    /// The steps that are not level, by how far each rises. `heights` has a number for each cell.
    pub(crate) fn by_rise(board: &Board, heights: &[i64], meter: &Meter) -> Result<BTreeMap<i64, StepSet>> {
        meter.spend_each(heights.len(), cost::COPY)?;
        let mut levels: BTreeMap<i64, CellSet> = BTreeMap::new();
        for cell in board.all().iter() {
            levels.entry(heights[cell.index()]).or_default().insert(cell);
        }
        let mut rises: BTreeMap<i64, StepSet> = BTreeMap::new();
        for (&start, from) in &levels {
            meter.spend_each(levels.len(), board.step_set_cost())?;
            for (&end, to) in levels.iter().filter(|&(&end, _)| end != start) {
                let steps = StepSet::between(board, from, to);
                if !steps.is_empty() {
                    rises.entry(end.saturating_sub(start)).or_default().add(&steps);
                }
            }
        }
        Ok(rises)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().all(CellSet::is_empty)
    }

    /// The cells from which the step in a direction is in the set.
    #[inline]
    pub(crate) fn starts(&self, direction: Direction) -> &CellSet {
        &self.0[direction as usize]
    }

    /// The cells from which any of its steps starts.
    pub(crate) fn all_starts(&self) -> CellSet {
        let mut cells = CellSet::EMPTY;
        for starts in &self.0 {
            cells |= starts;
        }
        cells
    }

    pub(crate) fn contains(&self, board: &Board, from: Cell, to: Cell) -> bool {
        board.step_between(from, to).is_some_and(|direction| self.starts(direction).contains(from))
    }

    /// Puts in, or takes out, the steps both ways between two cells. If they do not touch there are none.
    pub(crate) fn set_edge(&mut self, board: &Board, one: Cell, other: Cell, is_in: bool) {
        for (from, to) in [(one, other), (other, one)] {
            match board.step_between(from, to) {
                Some(direction) if is_in => self.0[direction as usize].insert(from),
                Some(direction) => self.0[direction as usize].remove(from),
                None => {}
            }
        }
    }

    /// Each edge once, as its lower cell and its higher, in order.
    pub(crate) fn edges(&self, board: &Board) -> Vec<(Cell, Cell)> {
        let mut edges = Vec::new();
        for &direction in board.shape().directions() {
            for from in self.starts(direction).iter() {
                if let Some(to) = board.step(from, direction)
                    && from < to
                {
                    edges.push((from, to));
                }
            }
        }
        edges.sort_unstable();
        edges
    }

    pub(crate) fn add(&mut self, other: &StepSet) {
        for (starts, others) in self.0.iter_mut().zip(&other.0) {
            *starts |= others;
        }
    }

    pub(crate) fn remove(&mut self, other: &StepSet) {
        for (starts, others) in self.0.iter_mut().zip(&other.0) {
            *starts -= others;
        }
    }

    /// Keeps only the steps that another set has too.
    pub(crate) fn keep(&mut self, other: &StepSet) {
        for (starts, others) in self.0.iter_mut().zip(&other.0) {
            *starts &= others;
        }
    }

    /// The cells that its steps in some directions lead to from some cells.
    pub(crate) fn spread(&self, board: &Board, from: &CellSet, directions: &[Direction]) -> CellSet {
        let mut entered = CellSet::EMPTY;
        for &direction in directions {
            entered |= &board.behind(&(from & self.starts(direction)), direction.opposite());
        }
        entered
    }

    /// The steps that cross these edges. One over a corner does if an edge ends there, unless it can go round
    /// by two side steps that cross none, through one of `flanks`.
    pub(crate) fn crossings(&self, board: &Board, flanks: &CellSet) -> StepSet {
        let mut crossings = self.clone();
        for &corner in board.shape().corners() {
            let left = Direction::ALL[(corner as usize + 7) % 8];
            let right = Direction::ALL[(corner as usize + 1) % 8];
            let mut meeting_an_edge = CellSet::EMPTY;
            let mut with_a_way_round = CellSet::EMPTY;
            for (first, second) in [(left, right), (right, left)] {
                let crossing = board.behind(self.starts(second), first) | self.starts(first);
                with_a_way_round |= &(board.behind(flanks, first) - &crossing);
                meeting_an_edge |= &crossing;
            }
            let crossing = (meeting_an_edge - &with_a_way_round) & &board.behind(board.all(), corner);
            crossings.0[corner as usize] |= &crossing;
        }
        crossings
    }

    /// The corners from which some cell of a block of this size takes one of the steps in a direction.
    pub(crate) fn block_starts(&self, board: &Board, direction: Direction, size: (u8, u8)) -> CellSet {
        let starts = self.starts(direction);
        if size == (1, 1) { starts.clone() } else { board.block_meeting(starts, size) }
    }

    /// The corners from which a block of this size has one of these edges between two of its own cells.
    pub(crate) fn straddled(&self, board: &Board, (width, height): (u8, u8)) -> CellSet {
        let mut corners = CellSet::EMPTY;
        for &side in board.shape().sides() {
            let Offset { files, ranks } = board.step_offset(side);
            let lowest = board.shift(self.starts(side), Offset { files: files.min(0), ranks: ranks.min(0) });
            let room = (width - u8::from(files != 0), height - u8::from(ranks != 0));
            corners |= &board.block_meeting(&lowest, room);
        }
        corners
    }

    /// How many steps a block takes in a straight line before one of these edges stops it, if one does.
    pub(crate) fn steps_before(
        &self,
        board: &Board,
        corner: Cell,
        size: (u8, u8),
        direction: Direction,
    ) -> Option<usize> {
        let stopped = self.crossings(board, board.all()).block_starts(board, direction, size)
            | &board.behind(&self.straddled(board, size), direction);
        std::iter::once(corner).chain(board.ray(corner, direction)).position(|cell| stopped.contains(cell))
    }
}
