//! Sets of cells that spread as far as they can: along straight lines, or through connected cells.

use super::bits::{Bits, sized};
use super::cells::CellSet;
use super::direction::Direction;
use super::grid::Board;
use super::step_set::StepSet;
use crate::text::Result;
use crate::work::{Meter, cost};

/// What two cells must share to be joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Joint {
    Side,
    SideOrCorner,
}

impl Board {
    /// The cells in straight lines from a set. Each line takes in the first blocker that it meets, and ends
    /// there or where the board does.
    #[inline]
    pub(crate) fn until_blocked<B: Bits>(
        &self,
        from: &B,
        directions: &[Direction],
        blockers: &B,
        meter: &Meter,
    ) -> B {
        let mut reached = B::default();
        let mut shifts = directions.len();
        for &direction in directions {
            let step = self.step_offset(direction);
            let mut frontier = self.shift(from, step);
            while !frontier.is_empty() {
                reached = reached | &frontier;
                frontier = self.shift(&(frontier - blockers), step);
                shifts += 1;
            }
        }
        meter.add_each(shifts, 2 * self.shift_cost());
        reached
    }

    /// The same where only some steps may be taken, if any are given.
    #[inline]
    pub(crate) fn until_blocked_by_steps<B: Bits>(
        &self,
        from: &B,
        directions: &[Direction],
        blockers: &B,
        allowed: Option<&StepSet>,
        meter: &Meter,
    ) -> B {
        let Some(allowed) = allowed else { return self.until_blocked(from, directions, blockers, meter) };
        let mut reached = B::default();
        for &direction in directions {
            let step = self.step_offset(direction);
            let starts = B::read(allowed.starts(direction));
            let mut frontier = from.clone() & &starts;
            while !frontier.is_empty() {
                meter.add_each(3, self.shift_cost());
                let entered = self.shift(&frontier, step);
                reached = reached | &entered;
                frontier = (entered - blockers) & &starts;
            }
        }
        reached
    }

    /// The part of `through` that the allowed steps inside it connect to `from`.
    pub(crate) fn connected_by_steps(
        &self,
        from: CellSet,
        through: &CellSet,
        joint: Joint,
        allowed: &StepSet,
        meter: &Meter,
    ) -> Result<CellSet> {
        let directions = if joint == Joint::Side { self.shape().sides() } else { self.shape().directions() };
        let mut frontier = from & through;
        let mut reached = frontier.clone();
        while !frontier.is_empty() {
            meter.spend(self.step_set_cost())?;
            frontier = (allowed.spread(self, &frontier, directions) & through) - &reached;
            reached |= &frontier;
        }
        Ok(reached)
    }

    /// The part of `through` that steps inside it connect to `from`.
    pub(crate) fn connected<B: Bits>(&self, from: B, through: &B, joint: Joint, meter: &Meter) -> Result<B> {
        meter.spend(self.shift_cost())?;
        if joint == Joint::Side {
            return Ok(self.fill(from, through, meter));
        }
        let directions = self.shape().directions();
        let mut frontier = from & through;
        let mut unreached = through.clone() - &frontier;
        while !frontier.is_empty() {
            meter.spend_each(directions.len(), self.shift_cost())?;
            frontier = self.spread(&frontier, directions) & &unreached;
            unreached = unreached - &frontier;
        }
        Ok(through.clone() - &unreached)
    }

    /// A set in its connected parts, in the order of their lowest cells.
    pub(crate) fn groups(&self, cells: &CellSet, joint: Joint, meter: &Meter) -> Result<Vec<CellSet>> {
        let mut groups = Vec::new();
        let mut left = cells.clone();
        while let Some(lowest) = left.nth(0) {
            meter.spend(cost::STEP + 4 * self.set_cost())?;
            let group = sized!(self, B => {
                self.connected(B::of(lowest), &B::read(&left), joint, meter)?.into_set()
            });
            left -= &group;
            groups.push(group);
        }
        Ok(groups)
    }
}
