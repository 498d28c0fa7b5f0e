//! The cells by which a mover gets to one goal, searched a cell at a time.

use super::cells::{Cell, CellSet};
use super::direction::Direction;
use super::grid::Board;
use super::route::{Route, Terrain, least_cost};
use super::step_costs::StepCosts;
use crate::text::{Problem, Result};
use crate::work::Meter;
use crate::work::cost::{SCAN, STEP};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const MOST_WAYS: usize = 100_000;

/// One way of getting to a cell. The fields are in the order of preference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    /// How many avoided cells it has entered.
    avoided: u32,
    cost: u32,
    diagonals: u32,
    /// How many cells of [`Route::via`] it has passed.
    waypoints: usize,
    cell: Cell,
    /// The index of the arrival one step before, among those settled.
    previous: usize,
}

/// What an arrival has used up.
#[derive(Clone, Copy)]
struct Spent {
    cost: u32,
    diagonals: u32,
}

/// What stays the same throughout one search.
struct PathSearch<'a> {
    route: &'a Route,
    board: &'a Board,
    terrain: Terrain<CellSet>,
    avoided: CellSet,
    counts_diagonals: bool,
    /// Only for a route that has rules about its steps.
    costs: Option<StepCosts>,
}

impl PathSearch<'_> {
    /// Where one step leads from the settled arrival at `from_index`, if the route allows the step.
    #[inline]
    fn step(&self, from: &Arrival, from_index: usize, direction: Direction) -> Option<Arrival> {
        let cell = self.board.step(from.cell, direction)?;
        if !self.terrain.open.contains(cell) {
            return None;
        }
        let is_corner = self.board.shape().corners().contains(&direction);
        if is_corner && !self.allows_corner_step(from, direction) {
            return None;
        }
        let cost = match &self.costs {
            Some(costs) => from.cost.saturating_add(costs.of(from.cell, direction)?),
            None => self.route.cost_after_step(from.cost, self.price(cell), direction),
        };
        let is_next_waypoint = self.route.via.get(from.waypoints) == Some(&cell);
        Some(Arrival {
            avoided: from.avoided + u32::from(self.avoided.contains(cell)),
            cost,
            diagonals: from.diagonals + u32::from(is_corner && self.counts_diagonals),
            waypoints: from.waypoints + usize::from(is_next_waypoint),
            cell,
            previous: from_index,
        })
    }

    #[inline]
    fn price(&self, cell: Cell) -> u32 {
        match self.terrain.costly.iter().find(|(cells, _)| cells.contains(cell)) {
            Some((_, price)) => *price,
            None => 1,
        }
    }

    #[inline]
    fn allows_corner_step(&self, from: &Arrival, direction: Direction) -> bool {
        if from.diagonals >= self.route.diagonals {
            return false;
        }
        let cell = CellSet::of(from.cell);
        !self.route.may_cut_corner(self.board, &cell, direction, &self.terrain.open).is_empty()
    }
}

/// The cells entered on the way to the last of the settled arrivals. The first of them is the start.
fn cells_entered(settled: &[Arrival]) -> Vec<Cell> {
    let mut cells = Vec::new();
    let mut index = settled.len() - 1;
    while index != 0 {
        cells.push(settled[index].cell);
        index = settled[index].previous;
    }
    cells.reverse();
    cells
}

impl Route {
    /// The cells entered on the way to `goal` within `budget`, and their cost: by way of `via`,
    /// over the fewest avoided cells, and then the cheapest.
    pub fn path(
        &self,
        board: &Board,
        goal: Cell,
        budget: u32,
        meter: &Meter,
    ) -> Result<Option<(Vec<Cell>, u32)>> {
        meter.spend(self.terrain_cost(board))?;
        let corner_cost = if self.diagonals > 0 && !self.may_squeeze { 12 * board.shift_cost() } else { 0 };
        let costs = if self.step_rules.is_some() { Some(self.step_costs(board, meter)?) } else { None };
        let prices = self.costly.len() + costs.as_ref().map_or(0, |costs| costs.steps.len());
        let steps_cost = 4 * STEP + corner_cost + 4 * SCAN * prices as u64;
        let search = PathSearch {
            route: self,
            board,
            terrain: self.terrain(board),
            avoided: board.block_meeting(&self.avoided, self.size),
            counts_diagonals: self.counts_diagonals(board, budget),
            costs,
        };
        let mut settled: Vec<Arrival> = Vec::new();
        // By cell and waypoints passed, what each arrival that no earlier one beats has spent.
        let mut unbeaten: FxHashMap<(Cell, usize), SmallVec<[Spent; 2]>> = FxHashMap::default();
        let start =
            Arrival { avoided: 0, cost: 0, diagonals: 0, waypoints: 0, cell: self.start, previous: 0 };
        let mut waiting = BinaryHeap::from([Reverse(start)]);
        while let Some(Reverse(arrival)) = waiting.pop() {
            let earlier = unbeaten.entry((arrival.cell, arrival.waypoints)).or_default();
            meter.spend(STEP + earlier.len() as u64)?;
            if earlier.iter().any(|spent| spent.cost <= arrival.cost && spent.diagonals <= arrival.diagonals)
            {
                continue;
            }
            earlier.push(Spent { cost: arrival.cost, diagonals: arrival.diagonals });
            settled.push(arrival);
            if arrival.cell == goal && arrival.waypoints == self.via.len() {
                return Ok(Some((cells_entered(&settled), arrival.cost)));
            }
            if settled.len() > MOST_WAYS {
                let message = format!("there are more than {MOST_WAYS} ways to try for this route");
                return Err(Problem::new(message));
            }
            meter.spend(steps_cost)?;
            for &direction in board.shape().directions() {
                let Some(next) = search.step(&arrival, settled.len() - 1, direction) else { continue };
                let still_to_pay = least_cost(board, next.cell, goal, self.diagonals - next.diagonals);
                if next.cost.saturating_add(still_to_pay) <= budget {
                    waiting.push(Reverse(next));
                }
            }
        }
        Ok(None)
    }
}
