//! Route search: what a mover can reach, at what cost, and by which cells.

use super::{Bits, Board, Cell, CellSet, Direction, sized};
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
struct Ground<B> {
    open: B,
    costly: SmallVec<[(B, u32); 1]>,
}

/// The cost and diagonals of each way to a cell that no earlier way beats.
type Rivals = SmallVec<[(u32, u32); 2]>;

/// No step costs less than 1, and only a corner step gains two cells.
fn least_cost(board: &Board, from: Cell, to: Cell, diagonals: u32) -> u32 {
    let away = board.distance(from, to);
    away - diagonals.min(away / 2)
}

type Rings<B> = SmallVec<[(u32, u32, B); 6]>;

#[inline(always)]
fn add_ring<B: Bits>(rings: &mut Rings<B>, cost: u32, diagonals: u32, cells: B) {
    let later = rings.iter().take_while(|ring| (ring.0, ring.1) > (cost, diagonals)).count();
    match rings.get_mut(later) {
        Some(ring) if (ring.0, ring.1) == (cost, diagonals) => ring.2 = cells | &ring.2,
        Some(_) => rings.insert(later, (cost, diagonals, cells)),
        None => rings.push((cost, diagonals, cells)),
    }
}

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

    #[inline]
    fn ground<B: Bits>(&self, board: &Board) -> Ground<B> {
        let costly =
            self.costly.iter().map(|(cells, cost)| (B::read(&board.block_meeting(cells, self.size)), *cost));
        let open = match self.size {
            (1, 1) => B::read(board.all()).less(&self.blocked) | &B::of(self.start),
            size => {
                B::read(&board.block_corners(&((board.all() - &self.blocked) | &self.own_cells(board)), size))
            }
        };
        Ground { open, costly: costly.collect() }
    }

    /// The cells where the route may not finish.
    pub(crate) fn stopless(&self, board: &Board) -> CellSet {
        board.block_meeting(&(&self.no_stopping - &self.own_cells(board)), self.size)
    }

    /// The cells of `from` that may take a corner step this way.
    #[inline]
    fn may_cut<B: Bits>(&self, board: &Board, from: &B, way: Direction, open: &B) -> B {
        if self.slips {
            return from.clone();
        }
        let flanks = [Direction::ALL[(way as usize + 1) % 8], Direction::ALL[(way as usize + 7) % 8]];
        board.spread(open, &flanks.map(Direction::opposite)) & from
    }

    /// Visits the cells in rings of rising cost until `visit` says to stop. With `into_blocked` a
    /// last step may enter a blocked cell.
    #[inline]
    fn expand<B: Bits>(
        &self,
        board: &Board,
        budget: u32,
        into_blocked: bool,
        mut visit: impl FnMut(u32, &B) -> bool,
    ) {
        let Ground { open, costly } = self.ground::<B>(board);
        let enterable = if into_blocked { B::read(board.all()) } else { open.clone() };
        let corners = if self.diagonals == 0 { &[] } else { board.shape().corners() };
        // A cell reached by spending a diagonal must not hide a dearer route that saves it, so
        // `seen[n]` holds only what was reached with at most n of them.
        let counted = self.counts_diagonals(board, budget);
        let mut seen: SmallVec<[B; 2]> = smallvec![B::default()];
        // The cost, the diagonals used and the cells of each ring to come, the next one last.
        let mut waiting: Rings<B> = smallvec![(0, 0, B::of(self.start))];
        while let Some((cost, used, ring)) = waiting.pop() {
            while seen.len() <= used as usize {
                seen.push(seen[seen.len() - 1].clone());
            }
            let ring = ring - &seen[used as usize];
            if ring.is_empty() {
                continue;
            }
            seen[used as usize..].iter_mut().for_each(|cells| *cells = std::mem::take(cells) | &ring);
            if !visit(cost, &ring) {
                return;
            } else if cost >= budget {
                continue;
            }
            let ring = if cost > 0 { ring & &open } else { ring };
            let cuts = !counted || used < self.diagonals;
            for (ways, is_corner) in
                [(board.shape().sides(), false), (if cuts { corners } else { &[] }, true)]
            {
                for alike in ways.chunk_by(|&a, &b| self.factors[a as usize] == self.factors[b as usize]) {
                    let mut entered = B::default();
                    for &way in alike {
                        let from =
                            if is_corner { self.may_cut(board, &ring, way, &open) } else { ring.clone() };
                        entered = entered | &board.slide(&from, board.step_offset(way));
                    }
                    entered = entered & &enterable;
                    let mut queue = |cells: B, price: u32| {
                        let cost = cost.saturating_add(price.saturating_mul(self.factors[alike[0] as usize]));
                        if cost <= budget && !cells.is_empty() {
                            add_ring(&mut waiting, cost, used + u32::from(is_corner && counted), cells);
                        }
                    };
                    for (cells, price) in &costly {
                        queue(entered.clone() & cells, *price);
                        entered = entered - cells;
                    }
                    queue(entered, 1);
                }
            }
        }
    }

    /// Whether the limit on corner steps could ever bind.
    fn counts_diagonals(&self, board: &Board, budget: u32) -> bool {
        self.diagonals < budget.min((board.width() * board.height()) as u32)
    }

    fn gather(&self, board: &Board, budget: u32, into_blocked: bool) -> CellSet {
        sized!(board, B => {
            let mut reached = B::default();
            self.expand(board, budget, into_blocked, |_, ring: &B| {
                reached = std::mem::take(&mut reached) | ring;
                true
            });
            (reached - &B::of(self.start)).into_set()
        })
    }

    /// Where a move costing at most `budget` can finish, other than where it starts.
    pub fn reach(&self, board: &Board, budget: u32) -> CellSet {
        let reached = self.gather(board, budget, false);
        if self.no_stopping.is_empty() { reached } else { reached - &self.stopless(board) }
    }

    /// The cells within `budget` when only the cells in between need be open.
    pub fn range(&self, board: &Board, budget: u32) -> CellSet {
        self.gather(board, budget, true)
    }

    /// Whether the start is `goal`, or [`Route::reach`] holds it.
    pub fn arrives(&self, board: &Board, goal: Cell, budget: u32) -> bool {
        let mut found = false;
        if least_cost(board, self.start, goal, self.diagonals) <= budget {
            sized!(board, B => self.expand(board, budget, false, |_, ring: &B| {
                found = ring.contains(goal);
                !found
            }));
        }
        found && !self.stopless(board).contains(goal)
    }

    /// The least cost of getting to any of `goals`, which need not themselves be open.
    pub fn cost(&self, board: &Board, goals: &CellSet) -> Option<u32> {
        let mut found = None;
        sized!(board, B => self.expand(board, u32::MAX, true, |cost, ring: &B| {
            found = (!(B::read(goals) & ring).is_empty()).then_some(cost);
            found.is_none()
        }));
        found
    }

    /// The cells entered on the way to `goal` within `budget`, and their cost: by way of `via`,
    /// over the fewest avoided cells, and then the cheapest.
    pub fn path(&self, board: &Board, goal: Cell, budget: u32) -> Result<Option<(Vec<Cell>, u32)>> {
        const MOST_WAYS: usize = 100_000;
        let Ground { open, costly } = self.ground::<CellSet>(board);
        let avoided = board.block_meeting(&self.avoided, self.size);
        let counted = self.counts_diagonals(board, budget);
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
                let least = least_cost(board, cell, goal, self.diagonals - next.diagonals);
                if next.cost.saturating_add(least) <= budget {
                    heap.push(Reverse(next));
                }
            }
        }
        Ok(None)
    }
}
