//! Matches a line of runs in one direction, a whole set of cells at a time.

use super::matcher::{Arrangement, MAX_ARRANGEMENTS, Sets};
use super::pattern::Run;
use crate::board::{Bits, Board, Cell, Offset};

pub(super) struct Line<'a> {
    pub board: &'a Board,
    pub runs: &'a [Run],
    /// From one cell of the line to the next.
    pub by: Offset,
}

impl Line<'_> {
    /// Those of `entered` that are in `through`, and if the run repeats all that more steps reach in it.
    #[inline(always)]
    fn enter<B: Bits>(&self, run: &Run, entered: B, by: Offset, through: &B) -> B {
        let mut cells = entered & through;
        let mut edge = if run.repeats { cells.clone() } else { return cells };
        while !edge.is_empty() {
            edge = (self.board.slide(&edge, by) & through) - &cells;
            cells = cells | &edge;
        }
        cells
    }

    /// Finds for each run the cells in it from which the rest can be completed. False if none can.
    #[inline(always)]
    pub fn completable<B: Bits>(&self, slots: &[B], onward: &mut Sets<B>) -> bool {
        if onward.len() != self.runs.len() {
            onward.resize(self.runs.len(), B::default());
        }
        let (back, mut before_next) = (self.by.reversed(), B::read(self.board.all()));
        for (run, cells) in self.runs.iter().zip(onward.iter_mut()).rev() {
            *cells = self.enter(run, before_next, back, &slots[run.slot]);
            if cells.is_empty() {
                return false;
            }
            before_next = self.board.slide(cells, back);
        }
        true
    }

    /// Narrows what [`Line::completable`] found to the cells that are in a whole line.
    #[inline]
    pub fn keep_begun<B: Bits>(&self, each_run: &mut [B]) {
        let mut entered = B::read(self.board.all());
        for (run, cells) in self.runs.iter().zip(each_run) {
            *cells = self.enter(run, entered, self.by, cells);
            entered = self.board.slide(cells, self.by);
        }
    }

    /// Narrows the cells of whole lines to those of lines that take in one of `with`: what follows
    /// such a cell, and what leads up to one.
    pub fn keep_through<B: Bits>(&self, with: &B, each_run: &mut [B]) {
        let (mut following, mut entered) = (Sets::new(), B::default());
        for (run, cells) in self.runs.iter().zip(each_run.iter()) {
            let reached = self.enter(run, entered | with, self.by, cells);
            entered = self.board.slide(&reached, self.by);
            following.push(reached);
        }
        entered = B::default();
        for ((run, cells), following) in self.runs.iter().zip(each_run).zip(&following).rev() {
            let leading = self.enter(run, entered | with, self.by.reversed(), cells);
            entered = self.board.slide(&leading, self.by.reversed());
            *cells = leading | following;
        }
    }

    /// Lists the lines that go on with `cell` in run `index`. Returns false once there are too many.
    pub fn follow<B: Bits>(
        &self,
        onward: &[B],
        index: usize,
        cell: Cell,
        line: &mut Arrangement,
        found: &mut Vec<Arrangement>,
    ) -> bool {
        line.push((cell, self.runs[index].slot));
        if index + 1 == self.runs.len() {
            found.push(line.clone());
        }
        let next = self.board.moved(cell, self.by);
        let indices = [index + 1].into_iter().chain(self.runs[index].repeats.then_some(index));
        let within_limit = found.len() <= MAX_ARRANGEMENTS
            && indices.into_iter().all(|index| match (next, onward.get(index)) {
                (Some(next), Some(cells)) if cells.contains(next) => {
                    self.follow(onward, index, next, line, found)
                }
                _ => true,
            });
        line.pop();
        within_limit
    }
}
