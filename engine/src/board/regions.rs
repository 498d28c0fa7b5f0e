//! What a board does with whole sets of cells: shifting, growing and flooding them, and fitting blocks.

use super::bits::{Bits, sized};
use super::cells::{Cell, CellSet};
use super::direction::Direction;
use super::grid::{Board, MAX_SIDE, Offset};
use crate::work::{Meter, cost};

impl Board {
    /// Every cell of a set moved by one offset. Cells that leave the board are lost.
    #[inline(always)]
    pub(crate) fn shift<B: Bits>(&self, cells: &B, by: Offset) -> B {
        self.slide(cells, by).and(self.all())
    }

    /// Like [`Board::shift`], but the result may hold places that are no cell of the board.
    #[inline(always)]
    pub(crate) fn slide<B: Bits>(&self, cells: &B, by: Offset) -> B {
        // A negative index becomes a huge one, which is as much out of range.
        match self.staying.get((by.files + self.width() - 1) as usize) {
            Some(staying) => cells.clone().and(staying).shifted(self.cell_number_change(by), self.words()),
            None => B::default(),
        }
    }

    /// The places from which an offset does not leave the board by its left or right edge.
    #[inline(always)]
    pub(super) fn able_to_move<B: Bits>(&self, by: Offset) -> B {
        self.staying.get((by.files + self.width() - 1) as usize).map(B::read).unwrap_or_default()
    }

    /// What an offset adds to the number of a cell.
    #[inline(always)]
    pub(crate) fn cell_number_change(&self, by: Offset) -> i32 {
        by.ranks * self.width() + by.files
    }

    /// The cells one step from a set in any of some directions.
    #[inline(always)]
    pub(crate) fn spread<B: Bits>(&self, cells: &B, directions: &[Direction]) -> B {
        self.spread_onto(cells, directions, self.all())
    }

    #[inline(always)]
    fn spread_onto<B: Bits>(&self, cells: &B, directions: &[Direction], onto: &CellSet) -> B {
        let mut reached = B::default();
        for &direction in directions {
            reached = reached | &self.slide(cells, self.step_offset(direction));
        }
        reached.and(onto)
    }

    /// The cells that share a side or a corner with some cell of a set.
    pub fn adjacent(&self, cells: &CellSet) -> CellSet {
        sized!(self, B => self.spread(&B::read(cells), self.shape().directions()).into_set())
    }

    /// A set and everything up to `steps` side steps from it, whatever lies between.
    pub fn within(&self, cells: &CellSet, steps: u32) -> CellSet {
        sized!(self, B => self.grow(B::read(cells), steps).into_set())
    }

    /// The work of [`Board::within`].
    #[inline]
    pub(crate) fn within_cost(&self, steps: u32) -> u64 {
        u64::from(steps.min((self.width() + self.height()) as u32)) * self.sides_cost()
    }

    /// The work of taking one side step from every cell of a set.
    #[inline]
    fn sides_cost(&self) -> u64 {
        self.shape().sides().len() as u64 * self.shift_cost()
    }

    /// The work of [`Board::block_corners`] or [`Board::block_meeting`].
    #[inline]
    pub(crate) fn block_cost(&self, (width, height): (u8, u8)) -> u64 {
        u64::from(width) * u64::from(height) * self.shift_cost()
    }

    /// [`Board::within`], for a set of any size.
    pub(crate) fn grow<B: Bits>(&self, mut cells: B, steps: u32) -> B {
        // Grown over the whole rectangle, so that a hole in the outline does not bend distances.
        let rectangle = &self.staying[self.width() as usize - 1];
        for _ in 0..steps.min((self.width() + self.height()) as u32) {
            cells = self.spread_onto(&cells, self.shape().sides(), rectangle) | &cells;
        }
        cells.and(self.all())
    }

    /// The part of `through` that side steps inside it connect to `from`.
    pub fn flood(&self, from: &CellSet, through: &CellSet, meter: &Meter) -> CellSet {
        sized!(self, B => self.fill(B::read(from), &B::read(through), meter).into_set())
    }

    /// [`Board::flood`], for sets of any size.
    #[inline]
    pub(crate) fn fill<B: Bits>(&self, from: B, through: &B, meter: &Meter) -> B {
        if self.is_large() {
            return B::read(&self.flood_cell_by_cell(&from.into_set(), &through.clone().into_set(), meter));
        }
        let mut frontier = from & through;
        let mut unreached = through.clone() - &frontier;
        let mut rings = 0;
        while !frontier.is_empty() {
            frontier = self.spread(&frontier, self.shape().sides()) & &unreached;
            unreached = unreached - &frontier;
            rings += 1;
        }
        meter.add_each(rings, 4 * self.shift_cost());
        through.clone() - &unreached
    }

    /// On a large board, following the cells costs less than shifting all of it at each step.
    fn flood_cell_by_cell(&self, from: &CellSet, through: &CellSet, meter: &Meter) -> CellSet {
        let start = from & through;
        let mut unreached = through - &start;
        let mut waiting: Vec<Cell> = start.iter().collect();
        while let Some(cell) = waiting.pop() {
            meter.add(2 * cost::VISIT);
            let (file, _) = self.coordinates(cell);
            for &direction in self.shape().sides() {
                let by = self.step_offset(direction);
                let number = i32::from(cell.0) + self.cell_number_change(by);
                if let Ok(next) = u16::try_from(number).map(Cell)
                    && unreached.contains(next)
                    && (0..self.width()).contains(&(file + by.files))
                {
                    unreached.remove(next);
                    waiting.push(next);
                }
            }
        }
        through - &unreached
    }

    /// The sum over some cells of `steps`, less the side steps to the nearest goal round what is
    /// blocked. Those that are no further away than that are taken from the list.
    pub(crate) fn closeness(
        &self,
        cells: &mut Vec<Cell>,
        goals: &CellSet,
        steps: u32,
        blocked: &CellSet,
        meter: &Meter,
    ) -> i64 {
        sized!(self, B => self.sized_closeness::<B>(cells, goals, steps, blocked, meter))
    }

    #[inline]
    fn sized_closeness<B: Bits>(
        &self,
        cells: &mut Vec<Cell>,
        goals: &CellSet,
        steps: u32,
        blocked: &CellSet,
        meter: &Meter,
    ) -> i64 {
        let mut ring = B::read(goals);
        let mut unseen = B::read(self.all()).without(goals);
        let mut sum = 0;
        for worth in (1..=i64::from(steps)).rev() {
            let count_before = cells.len();
            meter.add(self.sides_cost() + count_before as u64 * cost::SCAN);
            cells.retain(|&cell| !ring.contains(cell));
            sum += worth * (count_before - cells.len()) as i64;
            if cells.is_empty() || ring.is_empty() {
                break;
            }
            // The first ring is the goals, which need not be open.
            let open = if worth == i64::from(steps) { ring } else { ring.without(blocked) };
            ring = self.spread(&open, self.shape().sides()) & &unseen;
            unseen = unseen - &ring;
        }
        sum
    }

    /// The cells beyond which the board has none in any of some directions.
    pub(crate) fn edge(&self, directions: &[Direction]) -> CellSet {
        let mut edge = self.all().clone();
        for &direction in directions {
            edge -= &self.cells_with_one_beyond(direction);
        }
        edge
    }

    /// Looks past any holes in the outline, twice as far each time.
    fn cells_with_one_beyond(&self, direction: Direction) -> CellSet {
        let mut back = self.step_offset(direction).reversed();
        let mut cells = self.slide(self.all(), back);
        for _ in 0..MAX_SIDE.ilog2() {
            cells = self.slide(&cells, back) | &cells;
            back = Offset { files: 2 * back.files, ranks: 2 * back.ranks };
        }
        cells
    }

    /// The cells of a block `size` files by ranks whose lowest corner is `corner`, if it fits.
    #[inline]
    pub fn block(&self, corner: Cell, size: (u8, u8)) -> Option<CellSet> {
        if size == (1, 1) { Some(CellSet::of(corner)) } else { self.large_block(corner, size) }
    }

    fn large_block(&self, corner: Cell, (width, height): (u8, u8)) -> Option<CellSet> {
        let mut cells = CellSet::EMPTY;
        for ranks in 0..i32::from(height) {
            for files in 0..i32::from(width) {
                cells.insert(self.moved(corner, Offset { files, ranks })?);
            }
        }
        Some(cells)
    }

    /// The corners from which a block of this size lies wholly inside `room`.
    pub fn block_corners(&self, room: &CellSet, size: (u8, u8)) -> CellSet {
        sized!(self, B => self.sized_block_corners(&B::read(room), size).into_set())
    }

    #[inline]
    fn sized_block_corners<B: Bits>(&self, room: &B, (width, height): (u8, u8)) -> B {
        let mut corners = B::read(self.all());
        for ranks in 0..i32::from(height) {
            for files in 0..i32::from(width) {
                corners = corners & &self.slide(room, Offset { files, ranks }.reversed());
            }
        }
        corners
    }

    /// The corners from which a block of this size covers some cell of `cells`.
    pub fn block_meeting(&self, cells: &CellSet, size: (u8, u8)) -> CellSet {
        sized!(self, B => self.sized_block_meeting(&B::read(cells), size).into_set())
    }

    #[inline]
    fn sized_block_meeting<B: Bits>(&self, cells: &B, (width, height): (u8, u8)) -> B {
        let mut corners = B::default();
        for ranks in 0..i32::from(height) {
            for files in 0..i32::from(width) {
                corners = corners | &self.shift(cells, Offset { files, ranks }.reversed());
            }
        }
        corners
    }
}
