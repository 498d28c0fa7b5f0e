//! What a mover can reach and at what cost, searched a set of cells at a time.

use super::bits::{Bits, sized};
use super::cells::{Cell, CellSet};
use super::direction::Direction;
use super::grid::Board;
use super::route::{Route, Terrain, least_cost};
use super::step_costs::StepCosts;
use crate::text::Result;
use crate::work::Meter;
use crate::work::cost::CALL;
use smallvec::{SmallVec, smallvec};
use std::ops::ControlFlow;

/// Which cells the last step of a route may enter.
#[derive(Clone, Copy)]
enum LastStep {
    OpenOnly,
    OpenOrBlocked,
}

/// What a step crosses.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Crossing {
    Side,
    Corner,
}

/// Cells that are all reached at one cost, with one number of corner steps.
struct Ring<B> {
    cost: u32,
    diagonals: u32,
    cells: B,
}

impl<B> Ring<B> {
    /// Rings are visited in rising order of this.
    #[inline(always)]
    fn order(&self) -> (u32, u32) {
        (self.cost, self.diagonals)
    }
}

/// The rings still to visit, the next one last.
type Rings<B> = SmallVec<[Ring<B>; 6]>;

#[inline(always)]
fn add_ring<B: Bits>(rings: &mut Rings<B>, new: Ring<B>) {
    let later = rings.iter().take_while(|ring| ring.order() > new.order()).count();
    match rings.get_mut(later) {
        Some(ring) if ring.order() == new.order() => ring.cells = new.cells | &ring.cells,
        Some(_) => rings.insert(later, new),
        None => rings.push(new),
    }
}

/// What stays the same throughout one search.
struct RingSearch<'a, B> {
    route: &'a Route,
    board: &'a Board,
    budget: u32,
    terrain: &'a Terrain<B>,
    enterable: B,
    counts_diagonals: bool,
}

/// One more than the most that a step may cost for [`RingSearch::visit_level_ground`].
const WAITING_RINGS: usize = 4;

/// A step in one direction, as a mask and a shift.
#[derive(Default)]
struct Step<B> {
    /// The cells that it can be taken from.
    from: B,
    /// What it adds to a cell's number.
    by: i32,
    cost: u32,
}

impl<B: Bits> RingSearch<'_, B> {
    /// The whole search, where what a step costs depends only on its direction, and is little. Returns the
    /// last cost that it came to.
    #[inline(always)]
    fn visit_level_ground(&self, mut visit: impl FnMut(u32, &B) -> ControlFlow<()>) -> u32 {
        let RingSearch { route, board, budget, terrain, .. } = *self;
        let sides = board.shape().sides();
        let corners = if route.diagonals > 0 { board.shape().corners() } else { &[] };
        let mut steps: [Step<B>; 8] = Default::default();
        for (index, &direction) in sides.iter().chain(corners).enumerate() {
            let offset = board.step_offset(direction);
            let mut from = board.able_to_move::<B>(offset);
            if index >= sides.len() {
                from = route.may_cut_corner(board, &from, direction, &terrain.open);
            }
            steps[index] =
                Step { from, by: board.cell_number_change(offset), cost: route.factors[direction as usize] };
        }
        let mut waiting: [B; WAITING_RINGS] = Default::default();
        let mut seen = B::of(route.start);
        let mut ring = seen.clone();
        let mut empty_rings = 0;
        for cost in 0..=budget {
            if cost > 0 {
                ring =
                    (std::mem::take(&mut waiting[cost as usize % WAITING_RINGS]) & &self.enterable) - &seen;
            }
            empty_rings = if ring.is_empty() { empty_rings + 1 } else { 0 };
            if empty_rings == WAITING_RINGS || (empty_rings == 0 && visit(cost, &ring).is_break()) {
                return cost;
            }
            if empty_rings > 0 || cost == budget {
                continue;
            }
            seen = seen | &ring;
            // A blocked cell may have been entered, but only as the last step.
            let leaving = if cost > 0 { ring.clone() & &terrain.open } else { ring.clone() };
            for step in &steps[..sides.len() + corners.len()] {
                let next = &mut waiting[(cost as usize + step.cost as usize) % WAITING_RINGS];
                *next = (leaving.clone() & &step.from).shifted(step.by, board.words()) | next;
            }
        }
        budget
    }

    /// Adds to `waiting` whatever is one step from a ring, across a side or across a corner.
    #[inline(always)]
    fn queue_steps(&self, waiting: &mut Rings<B>, from: &Ring<B>, crossing: Crossing) {
        let directions = match crossing {
            Crossing::Side => self.board.shape().sides(),
            Crossing::Corner => self.board.shape().corners(),
        };
        let diagonals = from.diagonals + u32::from(crossing == Crossing::Corner && self.counts_diagonals);
        let factors = &self.route.factors;
        for same_factor in directions.chunk_by(|&a, &b| factors[a as usize] == factors[b as usize]) {
            let mut queue = |cells: B, price: u32| {
                let cost = self.route.cost_after_step(from.cost, price, same_factor[0]);
                if cost <= self.budget && !cells.is_empty() {
                    add_ring(waiting, Ring { cost, diagonals, cells });
                }
            };
            let mut entered = self.entered(&from.cells, same_factor, crossing);
            for (cells, price) in &self.terrain.costly {
                queue(entered.clone() & cells, *price);
                entered = entered - cells;
            }
            queue(entered, 1);
        }
    }

    /// Adds to `waiting` whatever is one step from a ring, for a route that has rules about its steps.
    #[inline(never)]
    fn queue_priced_steps(&self, waiting: &mut Rings<B>, from: &Ring<B>, costs: &StepCosts) {
        let leaving = from.cells.clone().without(&costs.stopping);
        for steps in &costs.steps {
            let cost = from.cost.saturating_add(steps.cost);
            let diagonals = from.diagonals + u32::from(steps.is_corner && self.counts_diagonals);
            if cost > self.budget || diagonals > self.route.diagonals {
                continue;
            }
            let offset = self.board.step_offset(steps.direction);
            let cells = self.board.slide(&leaving.clone().and(&steps.from), offset) & &self.enterable;
            if !cells.is_empty() {
                add_ring(waiting, Ring { cost, diagonals, cells });
            }
        }
    }

    /// The cells that one step in any of some directions enters.
    #[inline(always)]
    fn entered(&self, from: &B, directions: &[Direction], crossing: Crossing) -> B {
        let mut entered = B::default();
        for &direction in directions {
            let leaving = match crossing {
                Crossing::Side => from.clone(),
                Crossing::Corner => {
                    self.route.may_cut_corner(self.board, from, direction, &self.terrain.open)
                }
            };
            entered = entered | &self.board.slide(&leaving, self.board.step_offset(direction));
        }
        entered & &self.enterable
    }
}

impl Route {
    /// Gives `visit` the cost and the cells of each ring, in order of rising cost, until it breaks off.
    #[inline]
    fn visit_rings<B: Bits>(
        &self,
        board: &Board,
        budget: u32,
        last_step: LastStep,
        meter: &Meter,
        mut visit: impl FnMut(u32, &B) -> ControlFlow<()>,
    ) -> Result<()> {
        meter.spend(CALL + self.terrain_cost(board))?;
        let directions = if self.diagonals > 0 { 8 } else { 4 };
        let ring_cost = directions * board.shift_cost();
        let terrain = self.terrain::<B>(board);
        let enterable = match last_step {
            LastStep::OpenOnly => terrain.open.clone(),
            LastStep::OpenOrBlocked => B::read(board.all()),
        };
        let counts_diagonals = self.counts_diagonals(board, budget);
        let search =
            RingSearch { route: self, board, budget, terrain: &terrain, enterable, counts_diagonals };
        let has_cheap_steps = self.factors.iter().all(|factor| (1..WAITING_RINGS as u32).contains(factor));
        let is_level = terrain.costly.is_empty() && self.step_rules.is_none();
        if is_level && (self.diagonals == 0 || !counts_diagonals) && has_cheap_steps {
            return meter.spend(u64::from(search.visit_level_ground(visit)) * ring_cost);
        }
        let costs = if self.step_rules.is_some() { Some(self.step_costs(board, meter)?) } else { None };
        // A cell reached by spending a diagonal must not hide a dearer route that saves it, so
        // `seen[n]` holds only what was reached with at most n of them.
        let mut seen: SmallVec<[B; 2]> = smallvec![B::default()];
        let mut waiting: Rings<B> = smallvec![Ring { cost: 0, diagonals: 0, cells: B::of(self.start) }];
        while let Some(Ring { cost, diagonals, cells }) = waiting.pop() {
            meter.spend_each(1 + seen.len().saturating_sub(diagonals as usize), board.set_cost())?;
            while seen.len() <= diagonals as usize {
                seen.push(seen[seen.len() - 1].clone());
            }
            let cells = cells - &seen[diagonals as usize];
            if cells.is_empty() {
                continue;
            }
            for seen_cells in &mut seen[diagonals as usize..] {
                *seen_cells = std::mem::take(seen_cells) | &cells;
            }
            if visit(cost, &cells).is_break() {
                return Ok(());
            }
            if cost >= budget {
                continue;
            }
            // A blocked cell may have been entered, but only as the last step.
            let cells = if cost > 0 { cells & &terrain.open } else { cells };
            let ring = Ring { cost, diagonals, cells };
            if let Some(costs) = &costs {
                let each = board.shift_cost() + 2 * board.set_cost() + waiting.len() as u64;
                meter.spend_each(costs.steps.len(), each)?;
                search.queue_priced_steps(&mut waiting, &ring, costs);
                continue;
            }
            meter.spend(ring_cost)?;
            meter.spend_each(1 + terrain.costly.len(), 4 * board.set_cost() + waiting.len() as u64)?;
            search.queue_steps(&mut waiting, &ring, Crossing::Side);
            if self.diagonals > 0 && (!counts_diagonals || diagonals < self.diagonals) {
                search.queue_steps(&mut waiting, &ring, Crossing::Corner);
            }
        }
        Ok(())
    }

    /// Every cell within `budget`, other than the start.
    fn cells_reached(
        &self,
        board: &Board,
        budget: u32,
        last_step: LastStep,
        meter: &Meter,
    ) -> Result<CellSet> {
        sized!(board, B => {
            let mut reached = B::default();
            self.visit_rings(board, budget, last_step, meter, |_, ring: &B| {
                reached = std::mem::take(&mut reached) | ring;
                ControlFlow::Continue(())
            })?;
            Ok((reached - &B::of(self.start)).into_set())
        })
    }

    /// Where a move costing at most `budget` can finish, other than where it starts.
    pub fn reach(&self, board: &Board, budget: u32, meter: &Meter) -> Result<CellSet> {
        let reached = self.cells_reached(board, budget, LastStep::OpenOnly, meter)?;
        Ok(if self.no_stopping.is_empty() { reached } else { reached - &self.forbidden_ends(board) })
    }

    /// The cells within `budget` when only the cells in between need be open.
    pub fn range(&self, board: &Board, budget: u32, meter: &Meter) -> Result<CellSet> {
        self.cells_reached(board, budget, LastStep::OpenOrBlocked, meter)
    }

    /// Whether the start is `goal`, or [`Route::reach`] holds it.
    pub fn arrives(&self, board: &Board, goal: Cell, budget: u32, meter: &Meter) -> Result<bool> {
        if least_cost(board, self.start, goal, self.diagonals) > budget {
            return Ok(false);
        }
        let mut found = false;
        sized!(board, B => self.visit_rings(board, budget, LastStep::OpenOnly, meter, |_, ring: &B| {
            found = ring.contains(goal);
            if found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }))?;
        Ok(found && !self.forbidden_ends(board).contains(goal))
    }

    /// The least cost of getting to any of `goals`, which need not themselves be open.
    pub fn cost(&self, board: &Board, goals: &CellSet, meter: &Meter) -> Result<Option<u32>> {
        Ok(self.first_reached(board, goals, meter)?.map(|(cost, _)| cost))
    }

    /// The same, with all the goals that cost so much.
    #[inline]
    pub(crate) fn first_reached(
        &self,
        board: &Board,
        goals: &CellSet,
        meter: &Meter,
    ) -> Result<Option<(u32, CellSet)>> {
        let mut found: Option<(u32, CellSet)> = None;
        // One cost has a ring for each count of corner steps.
        let has_one_ring_a_cost = self.diagonals == 0 || !self.counts_diagonals(board, u32::MAX);
        let last_step = LastStep::OpenOrBlocked;
        sized!(board, B => self.visit_rings(board, u32::MAX, last_step, meter, |cost, ring: &B| {
            if found.as_ref().is_some_and(|(least, _)| cost > *least) {
                return ControlFlow::Break(());
            }
            let reached = B::read(goals) & ring;
            if reached.is_empty() {
                return ControlFlow::Continue(());
            }
            found.get_or_insert((cost, CellSet::EMPTY)).1 |= &reached.into_set();
            if has_one_ring_a_cost { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }))?;
        Ok(found)
    }
}
