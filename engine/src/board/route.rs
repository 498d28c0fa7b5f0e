//! Route search: what a mover can reach, at what cost, and by which cells.

use super::{Board, Cell, CellSet, Direction};
use crate::text::{Problem, Result};
use smallvec::{SmallVec, smallvec};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The terms on which something moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Route {
    pub start: Cell,
    /// The mover's footprint. Cells of a route are those of its lowest corner.
    pub size: (u8, u8),
    /// Cannot be entered.
    pub blocked: CellSet,
    /// Can be crossed but not finished on.
    pub no_stopping: CellSet,
    /// Crossed as seldom as the budget allows.
    pub avoided: CellSet,
    /// What entering a cell costs where it is not 1. The first set that holds the cell decides.
    pub costly: Vec<(CellSet, u32)>,
    /// What a step's cost is multiplied by, for each direction.
    pub factors: [u32; 8],
    /// How many steps may cross a corner.
    pub diagonals: u32,
    /// Whether a corner step may pass between two blocked cells.
    pub slips: bool,
    /// Cells to pass through, in order.
    pub via: Vec<Cell>,
}

/// A route's sets, for the corner of its footprint.
struct Ground {
    open: CellSet,
    costly: Vec<(CellSet, u32)>,
}

/// The cost and diagonals of each way to a cell that no earlier way beats.
type Rivals = SmallVec<[(u32, u32); 2]>;

/// One way of getting to a cell, in the order of preference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Label {
    avoided: u32,
    cost: u32,
    diagonals: u32,
    waypoints: usize,
    cell: Cell,
    previous: usize,
}

impl Route {
    /// Side steps at a cost of 1, with nothing in the way.
    pub fn new(start: Cell, size: (u8, u8)) -> Self {
        Self {
            start,
            size,
            blocked: CellSet::EMPTY,
            no_stopping: CellSet::EMPTY,
            avoided: CellSet::EMPTY,
            costly: Vec::new(),
            factors: [1; 8],
            diagonals: 0,
            slips: true,
            via: Vec::new(),
        }
    }

    fn own_cells(&self, board: &Board) -> CellSet {
        board.block(self.start, self.size).unwrap_or_default()
    }

    fn ground(&self, board: &Board) -> Ground {
        let room = (board.all() - &self.blocked) | &self.own_cells(board);
        let costly = self.costly.iter().map(|(cells, cost)| (board.block_meeting(cells, self.size), *cost));
        Ground { open: board.block_corners(&room, self.size), costly: costly.collect() }
    }

    /// The cells where the route may not finish.
    pub(crate) fn stopless(&self, board: &Board) -> CellSet {
        board.block_meeting(&(&self.no_stopping - &self.own_cells(board)), self.size)
    }

    /// The cells of `from` that may take a corner step this way.
    fn may_cut(&self, board: &Board, from: &CellSet, way: Direction, open: &CellSet) -> CellSet {
        if self.slips {
            return from.clone();
        }
        let flanks = [Direction::ALL[(way as usize + 1) % 8], Direction::ALL[(way as usize + 7) % 8]];
        board.spread(open, &flanks.map(Direction::opposite)) & from
    }

    /// Visits the cells in rings of rising cost until `visit` says to stop. With `into_blocked` a
    /// last step may enter a blocked cell.
    fn expand(
        &self,
        board: &Board,
        budget: u32,
        into_blocked: bool,
        mut visit: impl FnMut(u32, &CellSet) -> bool,
    ) {
        let Ground { open, costly } = self.ground(board);
        let corners = if self.diagonals == 0 { &[] } else { board.shape().corners() };
        // A cell reached by spending a diagonal must not hide a dearer route that saves it, so
        // `seen[n]` holds only what was reached with at most n of them.
        let counted = self.diagonals < budget.min(board.all().len() as u32);
        let mut seen: SmallVec<[CellSet; 2]> = smallvec![CellSet::EMPTY];
        let mut waiting: SmallVec<[(u32, u32, CellSet); 8]> = smallvec![(0, 0, CellSet::of(self.start))];
        while let Some(next) = (0..waiting.len()).min_by_key(|&index| (waiting[index].0, waiting[index].1)) {
            let (cost, used, mut ring) = waiting.swap_remove(next);
            while seen.len() <= used as usize {
                seen.push(seen[seen.len() - 1].clone());
            }
            ring -= &seen[used as usize];
            if ring.is_empty() {
                continue;
            }
            seen[used as usize..].iter_mut().for_each(|cells| *cells |= &ring);
            if !visit(cost, &ring) {
                return;
            }
            if cost >= budget {
                continue;
            }
            if cost > 0 {
                ring &= &open;
            }
            let mut queue = |cells: CellSet, step: u32, used: u32| {
                let cost = cost.saturating_add(step);
                if cost <= budget && !cells.is_empty() {
                    match waiting.iter_mut().find(|entry| (entry.0, entry.1) == (cost, used)) {
                        Some(entry) => entry.2 |= &cells,
                        None => waiting.push((cost, used, cells)),
                    }
                }
            };
            let mut step = |from: &CellSet, way: Direction, used: u32| {
                let mut entered = board.shift(from, board.step_offset(way));
                if !into_blocked {
                    entered &= &open;
                }
                let factor = self.factors[way as usize];
                for (cells, price) in &costly {
                    queue(&entered & cells, price.saturating_mul(factor), used);
                    entered -= cells;
                }
                queue(entered, factor, used);
            };
            board.shape().sides().iter().for_each(|&way| step(&ring, way, used));
            if !counted || used < self.diagonals {
                for &way in corners {
                    step(&self.may_cut(board, &ring, way, &open), way, used + u32::from(counted));
                }
            }
        }
    }

    fn gather(&self, board: &Board, budget: u32, into_blocked: bool) -> CellSet {
        let mut reached = CellSet::EMPTY;
        self.expand(board, budget, into_blocked, |_, ring| {
            reached |= ring;
            true
        });
        reached.remove(self.start);
        reached
    }

    /// Where a move costing at most `budget` can finish, other than where it starts.
    pub fn reach(&self, board: &Board, budget: u32) -> CellSet {
        self.gather(board, budget, false) - &self.stopless(board)
    }

    /// The cells within `budget` when only the cells in between need be open.
    pub fn range(&self, board: &Board, budget: u32) -> CellSet {
        self.gather(board, budget, true)
    }

    /// The least cost of getting to any of `goals`, which need not themselves be open.
    pub fn cost(&self, board: &Board, goals: &CellSet) -> Option<u32> {
        let mut found = None;
        self.expand(board, u32::MAX, true, |cost, ring| {
            found = ring.meets(goals).then_some(cost);
            found.is_none()
        });
        found
    }

    /// The cells entered on the way to `goal` within `budget`, and their cost: by way of `via`,
    /// over the fewest avoided cells, and then the cheapest.
    pub fn path(&self, board: &Board, goal: Cell, budget: u32) -> Result<Option<(Vec<Cell>, u32)>> {
        const MOST_WAYS: usize = 100_000;
        let Ground { open, costly } = self.ground(board);
        let avoided = board.block_meeting(&self.avoided, self.size);
        let counted = self.diagonals < budget.min(board.all().len() as u32);
        let mut settled: Vec<Label> = Vec::new();
        let mut best: rustc_hash::FxHashMap<(Cell, usize), Rivals> = Default::default();
        let first = Label { avoided: 0, cost: 0, diagonals: 0, waypoints: 0, cell: self.start, previous: 0 };
        let mut heap = BinaryHeap::from([Reverse(first)]);
        while let Some(Reverse(label)) = heap.pop() {
            let rivals = best.entry((label.cell, label.waypoints)).or_default();
            if rivals.iter().any(|&(cost, diagonals)| cost <= label.cost && diagonals <= label.diagonals) {
                continue;
            }
            rivals.push((label.cost, label.diagonals));
            settled.push(label);
            if label.cell == goal && label.waypoints == self.via.len() {
                let trail = std::iter::successors(Some(settled.len() - 1), |&at| Some(settled[at].previous));
                let mut cells: Vec<Cell> =
                    trail.take_while(|&at| at != 0).map(|at| settled[at].cell).collect();
                cells.reverse();
                return Ok(Some((cells, label.cost)));
            } else if settled.len() > MOST_WAYS {
                return Err(Problem::new(format!(
                    "there are more than {MOST_WAYS} ways to try for this route"
                )));
            }
            for &way in board.shape().directions() {
                let Some(cell) = board.step(label.cell, way).filter(|&cell| open.contains(cell)) else {
                    continue;
                };
                let corner = board.shape().corners().contains(&way);
                let cut = || !self.may_cut(board, &CellSet::of(label.cell), way, &open).is_empty();
                if corner && !(label.diagonals < self.diagonals && cut()) {
                    continue;
                }
                let price =
                    costly.iter().find(|(cells, _)| cells.contains(cell)).map_or(1, |(_, price)| *price);
                let next = Label {
                    avoided: label.avoided + u32::from(avoided.contains(cell)),
                    cost: label.cost.saturating_add(price.saturating_mul(self.factors[way as usize])),
                    diagonals: label.diagonals + u32::from(corner && counted),
                    waypoints: label.waypoints + usize::from(self.via.get(label.waypoints) == Some(&cell)),
                    cell,
                    previous: settled.len() - 1,
                };
                if next.cost <= budget {
                    heap.push(Reverse(next));
                }
            }
        }
        Ok(None)
    }
}
