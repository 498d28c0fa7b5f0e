//! What each step of a route costs, where that depends on both of its ends.

use super::cells::{Cell, CellSet};
use super::direction::Direction;
use super::grid::Board;
use super::route::{Route, StepRules, Terrain};
use crate::text::Result;
use crate::work::Meter;
use std::collections::BTreeMap;

/// The steps in one direction that have one cost.
pub(super) struct PricedSteps {
    pub(super) direction: Direction,
    pub(super) is_corner: bool,
    /// The cells that they start from.
    pub(super) from: CellSet,
    pub(super) cost: u32,
}

/// Every step that a route allows, whether or not the cell that it enters is open.
pub(super) struct StepCosts {
    pub(super) steps: Vec<PricedSteps>,
    /// The cells that cannot be left.
    pub(super) stopping: CellSet,
}

impl StepCosts {
    /// The cost of one step, if it is allowed.
    pub(super) fn of(&self, from: Cell, direction: Direction) -> Option<u32> {
        if self.stopping.contains(from) {
            return None;
        }
        let is_this_step = |steps: &&PricedSteps| steps.direction == direction && steps.from.contains(from);
        self.steps.iter().find(is_this_step).map(|steps| steps.cost)
    }
}

/// Cells, by what the step from each costs.
#[derive(Default)]
struct ByCost(BTreeMap<u32, CellSet>);

impl ByCost {
    fn add(&mut self, cost: u32, cells: &CellSet) {
        if !cells.is_empty() {
            *self.0.entry(cost).or_default() |= cells;
        }
    }

    fn raise(&mut self, dearer: &CellSet, extra: u32) {
        for (cost, cells) in std::mem::take(&mut self.0) {
            self.add(cost.saturating_add(extra), &(&cells & dearer));
            self.add(cost, &(cells - dearer));
        }
    }
}

impl Route {
    #[inline(never)]
    pub(super) fn step_costs(&self, board: &Board, meter: &Meter) -> Result<StepCosts> {
        meter
            .spend(self.terrain_cost(board) + 4 * board.step_set_cost() + 8 * board.block_cost(self.size))?;
        let no_rules = StepRules::default();
        let rules = self.step_rules.as_deref().unwrap_or(&no_rules);
        let terrain = self.terrain::<CellSet>(board);
        // What is open to a large mover is where its corner may be, and not where each of its cells may.
        let flanks = if self.may_squeeze || self.size != (1, 1) { board.all() } else { &terrain.open };
        let mut barred = rules.barriers.crossings(board, flanks);
        barred.add(&rules.barred);
        let mut steps = Vec::new();
        for &direction in board.shape().directions() {
            let is_corner = board.shape().corners().contains(&direction);
            if is_corner && self.diagonals == 0 {
                continue;
            }
            let mut from =
                board.behind(board.all(), direction) - &barred.block_starts(board, direction, self.size);
            if is_corner {
                from = self.may_cut_corner(board, &from, direction, &terrain.open);
            }
            for (cost, from) in self.priced(board, rules, &terrain, direction, from, meter)?.0 {
                steps.push(PricedSteps { direction, is_corner, from, cost });
            }
        }
        let stopping = board.block_meeting(&rules.stopping, self.size) - &CellSet::of(self.start);
        Ok(StepCosts { steps, stopping })
    }

    /// Sorts the steps in one direction by their cost.
    fn priced(
        &self,
        board: &Board,
        rules: &StepRules,
        terrain: &Terrain<CellSet>,
        direction: Direction,
        mut unpriced: CellSet,
        meter: &Meter,
    ) -> Result<ByCost> {
        let rule_cost = board.block_cost(self.size) + 4 * board.set_cost();
        meter.spend_each(1 + rules.fixed.len() + terrain.costly.len(), rule_cost)?;
        let mut fixed = Vec::new();
        for (steps, cost) in &rules.fixed {
            let from = steps.block_starts(board, direction, self.size) & &unpriced;
            unpriced -= &from;
            fixed.push((*cost, from));
        }
        let mut by_cost = ByCost::default();
        for (cells, price) in &terrain.costly {
            let from = board.behind(cells, direction) & &unpriced;
            unpriced -= &from;
            by_cost.add(self.cost_after_step(0, *price, direction), &from);
        }
        by_cost.add(self.cost_after_step(0, 1, direction), &unpriced);
        for (steps, extra) in &rules.extras {
            meter.spend_each(1 + by_cost.0.len(), 4 * rule_cost)?;
            by_cost.raise(&steps.block_starts(board, direction, self.size), *extra);
        }
        for (cost, from) in &fixed {
            by_cost.add(*cost, from);
        }
        Ok(by_cost)
    }
}
