//! Where a mover goes to get as near as it can to something.

use super::cells::{Cell, CellSet};
use super::grid::Board;
use super::route::Route;
use crate::text::Result;
use crate::work::Meter;
use std::collections::BTreeMap;

impl Route {
    /// Where a move within `budget` finishes with the least cost still to pay to any of `goals`. Of equals,
    /// the cheapest to get to, and then the lowest. `None` if no move gets nearer than the start is.
    pub fn step_towards(
        &self,
        board: &Board,
        goals: &CellSet,
        budget: u32,
        meter: &Meter,
    ) -> Result<Option<Cell>> {
        let mut ends = self.reach(board, budget, meter)?;
        ends.insert(self.start);
        let nearest = self.nearest_to(board, &ends, board.block_meeting(goals, self.size), meter)?;
        if nearest.is_empty() || nearest.contains(self.start) {
            return Ok(None);
        }
        Ok(self.first_reached(board, &nearest, meter)?.and_then(|(_, cells)| cells.first()))
    }

    /// Those of `ends` with the least cost still to pay, searched backwards from the goals.
    ///
    /// The rest of the way may take many moves, so neither a stop nor the count of corner steps bears on it.
    /// A goal that is not open will never be entered, so the step onto it counts 1.
    fn nearest_to(&self, board: &Board, ends: &CellSet, goals: CellSet, meter: &Meter) -> Result<CellSet> {
        let open = self.terrain::<CellSet>(board).open;
        let costs = self.step_costs(board, meter)?;
        let mut waiting = BTreeMap::from([(0u32, goals)]);
        let mut seen = CellSet::EMPTY;
        while let Some((so_far, ring)) = waiting.pop_first() {
            let ring = ring - &seen;
            if ring.meets(ends) {
                return Ok(ring & ends);
            }
            meter.spend_each(1 + costs.steps.len(), 2 * board.shift_cost() + 8 * board.set_cost())?;
            seen |= &ring;
            for steps in &costs.steps {
                for (entered, cost) in [(&ring & &open, steps.cost), (&ring - &open, 1)] {
                    let before = (board.behind(&entered, steps.direction) & &steps.from & &open) - &seen;
                    if !before.is_empty() {
                        *waiting.entry(so_far.saturating_add(cost)).or_default() |= &before;
                    }
                }
            }
        }
        Ok(CellSet::EMPTY)
    }
}
