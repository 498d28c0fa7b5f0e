//! A board's outline, and what concerns single cells: coordinates, steps and distances.

use super::cells::{Cell, CellSet, INLINE};
use super::direction::{Direction, Drawn};
use super::shape::Shape;
use crate::work::cost;

/// The most files or ranks that a board may have.
pub const MAX_SIDE: i32 = 128;

/// A displacement in files and ranks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Offset {
    pub files: i32,
    pub ranks: i32,
}

impl Offset {
    pub(crate) fn reversed(self) -> Offset {
        Offset { files: -self.files, ranks: -self.ranks }
    }
}

/// How a board's cells are named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CellNames {
    /// `c4`. For hexes in rows, a file slants.
    #[default]
    Letters,
    /// `c4`, with files that run straight up the board.
    Straight,
    /// `0304`: two digits of a straight column, and two of the row.
    Numbers,
}

/// A grid. On a hex board, (file, rank) touches (file + 1, rank - 1) and (file - 1, rank + 1) as
/// well as its four neighbours along files and ranks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    shape: Shape,
    width: i32,
    height: i32,
    ranks_down: bool,
    words: usize,
    set_cost: u64,
    shift_cost: u64,
    all: CellSet,
    /// For each shift in files from `1 - width` up, the cells that stay on the board's width.
    pub(super) staying: Vec<CellSet>,
    /// One step in each of [`Direction::ALL`].
    steps: [Offset; 8],
    pub(super) names: CellNames,
    /// The least and the greatest [`Board::half_cells`] of its cells.
    pub(super) least_half: i32,
    pub(super) most_half: i32,
}

impl Board {
    /// A full rectangle or rhombus. `ranks_down` puts rank 1 at the top of the drawing.
    pub fn new(shape: Shape, width: i32, height: i32, ranks_down: bool) -> Self {
        let width = width.clamp(1, MAX_SIDE);
        let height = height.clamp(1, MAX_SIDE);
        let mut files: Vec<CellSet> = Vec::new();
        for file in 0..width {
            files.push((0..height).map(|rank| Cell((rank * width + file) as u16)).collect());
        }
        let words = ((width * height) as usize).div_ceil(64);
        let allocation = if words > INLINE { cost::ALLOCATION } else { 0 };
        let mut board = Self {
            shape,
            width,
            height,
            ranks_down,
            words,
            set_cost: allocation + 2 + words as u64 / 2,
            shift_cost: 3 * allocation + 3 * words as u64,
            all: cells_staying(&files, 0),
            staying: (1 - width..width).map(|shift| cells_staying(&files, shift)).collect(),
            steps: [Offset::default(); 8],
            names: CellNames::Letters,
            least_half: 0,
            most_half: 0,
        };
        board.steps = Direction::ALL.map(|direction| board.offset(shape.drawn(direction)));
        board.measure();
        board
    }

    /// So many straight columns and rows. Of hexes, every second row is set to the right, or every second
    /// column down. `None` if it is too large.
    pub(crate) fn rectangle(shape: Shape, columns: i32, rows: i32, ranks_down: bool) -> Option<Board> {
        let mut places = Vec::new();
        for row in 0..rows {
            let y = if ranks_down { -row } else { row };
            for column in 0..columns {
                places.push(match shape {
                    Shape::Square => Drawn { x: column, y },
                    Shape::Hex => Drawn { x: 2 * column + row % 2, y },
                    Shape::FlatHex => Drawn { x: column, y: 2 * y - column % 2 },
                });
            }
        }
        Board::from_drawing(shape, ranks_down, &places).map(|(board, _)| board)
    }

    /// How far along its row, or its column of flat-topped hexes, a hex is, in half cells.
    #[inline]
    pub(super) fn half_cells(&self, cell: Cell) -> i32 {
        let (file, rank) = self.coordinates(cell);
        if self.shape == Shape::FlatHex { 2 * rank + file } else { 2 * file + rank }
    }

    fn measure(&mut self) {
        let halves: Vec<i32> = self.all.iter().map(|cell| self.half_cells(cell)).collect();
        self.least_half = halves.iter().copied().min().unwrap_or(0);
        self.most_half = halves.iter().copied().max().unwrap_or(0);
    }

    /// The board that a drawing outlines, with the cell of each place. `None` if it is too large.
    pub(crate) fn from_drawing(
        shape: Shape,
        ranks_down: bool,
        places: &[Drawn],
    ) -> Option<(Board, Vec<Cell>)> {
        // An offset does not depend on the board's size, which is not yet known.
        let one_cell = Board::new(shape, 1, 1, ranks_down);
        let offsets: Vec<Offset> =
            places.iter().map(|place| one_cell.offset(place.minus(places[0]))).collect();
        let left = offsets.iter().map(|offset| offset.files).min()?;
        let right = offsets.iter().map(|offset| offset.files).max()?;
        let low = offsets.iter().map(|offset| offset.ranks).min()?;
        let high = offsets.iter().map(|offset| offset.ranks).max()?;
        if right - left >= MAX_SIDE || high - low >= MAX_SIDE {
            return None;
        }
        let mut board = Board::new(shape, right - left + 1, high - low + 1, ranks_down);
        let cells: Vec<Cell> =
            offsets.iter().filter_map(|offset| board.cell(offset.files - left, offset.ranks - low)).collect();
        board.all = cells.iter().copied().collect();
        board.measure();
        Some((board, cells))
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    /// Whether rank 1 is drawn at the top.
    pub fn ranks_down(&self) -> bool {
        self.ranks_down
    }

    /// How many machine words its cells take.
    #[inline]
    pub(crate) fn words(&self) -> usize {
        self.words
    }

    /// The work of copying a set of its cells, or of combining two.
    #[inline]
    pub(crate) fn set_cost(&self) -> u64 {
        self.set_cost
    }

    /// The work of moving a whole set by one offset.
    #[inline]
    pub(crate) fn shift_cost(&self) -> u64 {
        self.shift_cost
    }

    /// Whether its sets of cells can outgrow what is held inline.
    #[inline]
    pub(crate) fn is_large(&self) -> bool {
        self.words > INLINE
    }

    /// Every cell of the board.
    pub fn all(&self) -> &CellSet {
        &self.all
    }

    /// The cell on a file and rank, both counted from 0.
    #[inline]
    pub fn cell(&self, file: i32, rank: i32) -> Option<Cell> {
        if !(0..self.width).contains(&file) || !(0..self.height).contains(&rank) {
            return None;
        }
        let cell = Cell((rank * self.width + file) as u16);
        if self.all.contains(cell) { Some(cell) } else { None }
    }

    /// A cell's file and rank, both counted from 0.
    #[inline]
    pub fn coordinates(&self, cell: Cell) -> (i32, i32) {
        (i32::from(cell.0) % self.width, i32::from(cell.0) / self.width)
    }

    /// A drawn displacement in files and ranks.
    pub(crate) fn offset(&self, drawn: Drawn) -> Offset {
        let along = if self.ranks_down { -drawn.y } else { drawn.y };
        match self.shape {
            Shape::Square => Offset { files: drawn.x, ranks: along },
            Shape::Hex => Offset { files: (drawn.x - along).div_euclid(2), ranks: along },
            Shape::FlatHex => Offset { files: drawn.x, ranks: (along - drawn.x).div_euclid(2) },
        }
    }

    /// Where a cell is drawn, with the bottom row at `y` 0.
    pub fn drawn(&self, cell: Cell) -> Drawn {
        let (file, rank) = self.coordinates(cell);
        let y = if self.ranks_down { self.height - 1 - rank } else { rank };
        match self.shape {
            Shape::Square => Drawn { x: file, y },
            Shape::Hex => Drawn { x: self.half_cells(cell), y },
            Shape::FlatHex if self.ranks_down => Drawn { x: file, y: self.most_half - self.half_cells(cell) },
            Shape::FlatHex => Drawn { x: file, y: self.half_cells(cell) - self.least_half },
        }
    }

    #[inline]
    pub(crate) fn step_offset(&self, direction: Direction) -> Offset {
        self.steps[direction as usize]
    }

    #[inline]
    pub(crate) fn moved(&self, cell: Cell, by: Offset) -> Option<Cell> {
        let (file, rank) = self.coordinates(cell);
        self.cell(file + by.files, rank + by.ranks)
    }

    /// The neighbour in a direction.
    pub fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        if !self.shape.directions().contains(&direction) {
            return None;
        }
        self.moved(cell, self.step_offset(direction))
    }

    /// The cells from a neighbour onward in a straight line, as far as the board goes.
    pub fn ray(&self, cell: Cell, direction: Direction) -> impl Iterator<Item = Cell> + '_ {
        std::iter::successors(self.step(cell, direction), move |&cell| self.step(cell, direction))
    }

    /// The number of side steps between two cells on an empty board.
    pub fn distance(&self, from: Cell, to: Cell) -> u32 {
        let Offset { files, ranks } = self.offset_between(from, to);
        match self.shape {
            Shape::Square => files.unsigned_abs() + ranks.unsigned_abs(),
            Shape::Hex | Shape::FlatHex => {
                (files.unsigned_abs() + ranks.unsigned_abs() + (files + ranks).unsigned_abs()) / 2
            }
        }
    }

    /// Whether two cells share a side or a corner.
    #[inline]
    pub(crate) fn touches(&self, from: Cell, to: Cell) -> bool {
        let offset = self.offset_between(from, to);
        self.shape.directions().iter().any(|&direction| self.step_offset(direction) == offset)
    }

    #[inline]
    pub(super) fn offset_between(&self, from: Cell, to: Cell) -> Offset {
        let (from_file, from_rank) = self.coordinates(from);
        let (to_file, to_rank) = self.coordinates(to);
        Offset { files: to_file - from_file, ranks: to_rank - from_rank }
    }

    /// The direction that points most nearly from one cell toward another.
    pub fn direction(&self, from: Cell, to: Cell) -> Option<Direction> {
        if from == to {
            return None;
        }
        let toward = self.drawn(to).minus(self.drawn(from));
        let alignment = |direction: &Direction| {
            let step = self.shape.drawn(*direction);
            let along = self.shape.dot(step, toward);
            along * along.abs() * 4 / self.shape.dot(step, step)
        };
        self.shape.directions().iter().copied().max_by_key(alignment)
    }
}

/// The cells that are still within the board's width after a shift of so many files.
fn cells_staying(files: &[CellSet], shift: i32) -> CellSet {
    let width = files.len() as i32;
    let mut staying = CellSet::EMPTY;
    for (file, cells) in files.iter().enumerate() {
        if (0..width).contains(&(file as i32 + shift)) {
            staying |= cells;
        }
    }
    staying
}
