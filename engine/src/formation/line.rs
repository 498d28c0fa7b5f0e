//! Matches a line of runs in one direction, a whole set of cells at a time.

use super::arrangement::{Arrangement, MAX_ARRANGEMENTS, Placement, Sets, TooMany};
use super::layout::Run;
use crate::board::{Bits, Board, Cell, Offset};
use crate::work::{Meter, cost};

pub(super) struct LineMatcher<'a> {
    pub board: &'a Board,
    pub meter: &'a Meter,
    pub runs: &'a [Run],
    /// From one cell of the line to the next.
    pub step: Offset,
}

impl LineMatcher<'_> {
    /// Those of `entered` that are `allowed`, and if the run repeats all that more steps reach among those.
    #[inline(always)]
    fn enter<B: Bits>(&self, run: &Run, entered: B, step: Offset, allowed: &B) -> B {
        let mut cells = entered & allowed;
        if !run.repeats {
            return cells;
        }
        let mut frontier = cells.clone();
        while !frontier.is_empty() {
            self.meter.add(self.board.shift_cost());
            frontier = (self.board.slide(&frontier, step) & allowed) - &cells;
            cells = cells | &frontier;
        }
        cells
    }

    /// Finds for each run the cells in it from which the rest can be completed. False if none can.
    #[inline(always)]
    pub fn find_completable<B: Bits>(&self, slot_cells: &[B], run_cells: &mut Sets<B>) -> bool {
        if run_cells.len() != self.runs.len() {
            run_cells.resize(self.runs.len(), B::default());
        }
        let back = self.step.reversed();
        let mut before_next = B::read(self.board.all());
        for (run, cells) in self.runs.iter().zip(run_cells.iter_mut()).rev() {
            *cells = self.enter(run, before_next, back, &slot_cells[run.slot]);
            if cells.is_empty() {
                return false;
            }
            before_next = self.board.slide(cells, back);
        }
        true
    }

    /// Narrows what [`Self::find_completable`] found to the cells that are in a whole line.
    #[inline]
    pub fn keep_whole_lines<B: Bits>(&self, run_cells: &mut [B]) {
        let mut entered = B::read(self.board.all());
        for (run, cells) in self.runs.iter().zip(run_cells) {
            *cells = self.enter(run, entered, self.step, cells);
            entered = self.board.slide(cells, self.step);
        }
    }

    /// Narrows the cells of whole lines to those of lines that take in one of `with`: what follows
    /// such a cell, and what leads up to one.
    pub fn keep_lines_through<B: Bits>(&self, with: &B, run_cells: &mut [B]) {
        let mut following = Sets::new();
        let mut entered = B::default();
        for (run, cells) in self.runs.iter().zip(run_cells.iter()) {
            let reached = self.enter(run, entered | with, self.step, cells);
            entered = self.board.slide(&reached, self.step);
            following.push(reached);
        }
        let back = self.step.reversed();
        entered = B::default();
        for ((run, cells), following) in self.runs.iter().zip(run_cells).zip(&following).rev() {
            let leading = self.enter(run, entered | with, back, cells);
            entered = self.board.slide(&leading, back);
            *cells = leading | following;
        }
    }

    /// Adds every line to `found`.
    #[inline]
    pub fn list<B: Bits>(&self, slot_cells: &[B], found: &mut Vec<Arrangement>) -> Result<(), TooMany> {
        let mut run_cells = Sets::new();
        if !self.find_completable(slot_cells, &mut run_cells) {
            return Ok(());
        }
        let starts = run_cells[0].clone().into_set();
        for start in starts.iter() {
            self.follow(&run_cells, 0, start, &mut Arrangement::new(), found)?;
        }
        Ok(())
    }

    /// Lists the lines that begin as `line` and go on with `cell` in run `index`.
    fn follow<B: Bits>(
        &self,
        run_cells: &[B],
        index: usize,
        cell: Cell,
        line: &mut Arrangement,
        found: &mut Vec<Arrangement>,
    ) -> Result<(), TooMany> {
        let run = self.runs[index];
        line.push(Placement { cell, slot: run.slot });
        if index + 1 == self.runs.len() {
            self.meter.add_each(line.len(), cost::COPY);
            found.push(line.clone());
        }
        if found.len() > MAX_ARRANGEMENTS || self.meter.spend(cost::VISIT).is_err() {
            return Err(TooMany);
        }
        if let Some(next) = self.board.moved(cell, self.step) {
            if run_cells.get(index + 1).is_some_and(|cells| cells.contains(next)) {
                self.follow(run_cells, index + 1, next, line, found)?;
            }
            if run.repeats && run_cells[index].contains(next) {
                self.follow(run_cells, index, next, line, found)?;
            }
        }
        line.pop();
        Ok(())
    }
}
