//! Square and hex grids of any outline: cells, their names, neighbours, routes and sight.

mod bits;
mod cells;
mod direction;
mod drawing;
mod route;
mod sight;
#[cfg(test)]
mod tests;

pub(crate) use bits::{Bits, Words, sized};
pub use cells::{Cell, CellSet};
pub(crate) use direction::Arc;
pub use direction::{Direction, Drawn, Heading, Rotation, Shape};
pub use drawing::{Mark, read_drawing};
pub use route::Route;
pub use sight::Sight;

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

/// A grid. On a hex board, (file, rank) touches (file + 1, rank - 1) and (file - 1, rank + 1) as
/// well as its four neighbours along files and ranks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    shape: Shape,
    width: i32,
    height: i32,
    ranks_down: bool,
    words: usize,
    all: CellSet,
    /// For each shift in files from `1 - width` up, the cells that stay on the board's width.
    stay: Vec<CellSet>,
    steps: [Offset; 8],
}

impl Board {
    /// A full rectangle or rhombus. `ranks_down` puts rank 1 at the top of the drawing.
    pub fn new(shape: Shape, width: i32, height: i32, ranks_down: bool) -> Self {
        let (width, height) = (width.clamp(1, MAX_SIDE), height.clamp(1, MAX_SIDE));
        let file =
            |file: i32| (0..height).map(|rank| Cell((rank * width + file) as u16)).collect::<CellSet>();
        let files: Vec<CellSet> = (0..width).map(file).collect();
        let staying = |by: i32| {
            let kept = files.iter().zip(0..).filter(|(_, file)| (0..width).contains(&(file + by)));
            kept.fold(CellSet::EMPTY, |all, (cells, _)| all | cells)
        };
        let mut board = Self {
            shape,
            width,
            height,
            ranks_down,
            words: ((width * height) as usize).div_ceil(64),
            all: staying(0),
            stay: (1 - width..width).map(staying).collect(),
            steps: [Offset::default(); 8],
        };
        board.steps = Direction::ALL.map(|way| board.offset(shape.drawn(way)));
        board
    }

    /// The board that a drawing outlines, with the cell of each place. `None` if it is too large.
    pub(crate) fn from_drawing(
        shape: Shape,
        ranks_down: bool,
        places: &[Drawn],
    ) -> Option<(Board, Vec<Cell>)> {
        let probe = Board::new(shape, 1, 1, ranks_down);
        let offsets: Vec<Offset> = places.iter().map(|place| probe.offset(place.minus(places[0]))).collect();
        let extent = |part: fn(&Offset) -> i32| {
            Some((offsets.iter().map(part).min()?, offsets.iter().map(part).max()?))
        };
        let ((left, right), (low, high)) = (extent(|at| at.files)?, extent(|at| at.ranks)?);
        if right - left >= MAX_SIDE || high - low >= MAX_SIDE {
            return None;
        }
        let mut board = Board::new(shape, right - left + 1, high - low + 1, ranks_down);
        let cells: Vec<Cell> =
            offsets.iter().filter_map(|at| board.cell(at.files - left, at.ranks - low)).collect();
        board.all = cells.iter().copied().collect();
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

    /// Whether its sets of cells can outgrow what is held inline.
    #[inline]
    pub(crate) fn is_large(&self) -> bool {
        self.words > cells::INLINE
    }

    /// Every cell of the board.
    pub fn all(&self) -> &CellSet {
        &self.all
    }

    /// The cell on a file and rank, both counted from 0.
    #[inline]
    pub fn cell(&self, file: i32, rank: i32) -> Option<Cell> {
        let inside = (0..self.width).contains(&file) && (0..self.height).contains(&rank);
        inside.then(|| Cell((rank * self.width + file) as u16)).filter(|&cell| self.all.contains(cell))
    }

    /// A cell's file and rank, both counted from 0.
    #[inline]
    pub fn coordinates(&self, cell: Cell) -> (i32, i32) {
        (i32::from(cell.0) % self.width, i32::from(cell.0) / self.width)
    }

    /// The letters of a file: a to z, then aa, ab and so on.
    pub fn file_name(file: i32) -> String {
        let letter = |number: i32| char::from(b'a' + (number % 26) as u8);
        if file < 26 {
            letter(file).to_string()
        } else {
            [letter(file / 26 - 1), letter(file)].iter().collect()
        }
    }

    pub fn name(&self, cell: Cell) -> String {
        let (file, rank) = self.coordinates(cell);
        format!("{}{}", Self::file_name(file), rank + 1)
    }

    /// The cell that a name such as `d4` or `@d4` means.
    pub fn parse(&self, name: &str) -> Option<Cell> {
        let name = name.strip_prefix('@').unwrap_or(name);
        let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_alphabetic())?);
        if !(1..=2).contains(&letters.len()) || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let file =
            letters.bytes().fold(0, |file, byte| file * 26 + i32::from(byte.to_ascii_lowercase() - b'a') + 1);
        self.cell(file - 1, digits.parse::<i32>().ok()? - 1)
    }

    /// A drawn displacement in files and ranks.
    pub(crate) fn offset(&self, drawn: Drawn) -> Offset {
        let ranks = if self.ranks_down { -drawn.y } else { drawn.y };
        Offset {
            files: if self.shape == Shape::Hex { (drawn.x - ranks).div_euclid(2) } else { drawn.x },
            ranks,
        }
    }

    /// Where a cell is drawn, with the bottom row at `y` 0.
    pub fn drawn(&self, cell: Cell) -> Drawn {
        let (file, rank) = self.coordinates(cell);
        let x = if self.shape == Shape::Hex { 2 * file + rank } else { file };
        Drawn { x, y: if self.ranks_down { self.height - 1 - rank } else { rank } }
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
        self.shape.directions().contains(&direction).then(|| self.moved(cell, self.step_offset(direction)))?
    }

    /// The cells from a neighbour onward in a straight line, as far as the board goes.
    pub fn ray(&self, cell: Cell, direction: Direction) -> impl Iterator<Item = Cell> + '_ {
        std::iter::successors(self.step(cell, direction), move |&cell| self.step(cell, direction))
    }

    /// Every cell of a set moved by one offset. Cells that leave the board are lost.
    #[inline(always)]
    pub(crate) fn shift<B: Bits>(&self, cells: &B, by: Offset) -> B {
        self.slide(cells, by).and(&self.all)
    }

    /// Like [`Board::shift`], but the result may hold places that are no cell of the board.
    #[inline(always)]
    pub(crate) fn slide<B: Bits>(&self, cells: &B, by: Offset) -> B {
        match self.stay.get((by.files + self.width - 1) as usize) {
            Some(stay) => cells.clone().and(stay).shifted(by.ranks * self.width + by.files, self.words),
            None => B::default(),
        }
    }

    /// The cells one step from a set in any of some directions.
    #[inline(always)]
    pub(crate) fn spread<B: Bits>(&self, cells: &B, directions: &[Direction]) -> B {
        self.spread_onto(cells, directions, &self.all)
    }

    #[inline(always)]
    fn spread_onto<B: Bits>(&self, cells: &B, directions: &[Direction], onto: &CellSet) -> B {
        let mut all = B::default();
        for &way in directions {
            all = all | &self.slide(cells, self.step_offset(way));
        }
        all.and(onto)
    }

    /// The cells that share a side or a corner with some cell of a set.
    pub fn adjacent(&self, cells: &CellSet) -> CellSet {
        sized!(self, B => self.spread(&B::read(cells), self.shape.directions()).into_set())
    }

    /// A set and everything up to `steps` side steps from it, whatever lies between.
    pub fn within(&self, cells: &CellSet, steps: u32) -> CellSet {
        sized!(self, B => self.grow(B::read(cells), steps).into_set())
    }

    /// [`Board::within`], for a set of any size.
    pub(crate) fn grow<B: Bits>(&self, mut cells: B, steps: u32) -> B {
        // Grown over the whole rectangle, so that a hole in the outline does not bend distances.
        let rectangle = &self.stay[self.width as usize - 1];
        for _ in 0..steps.min((self.width + self.height) as u32) {
            cells = self.spread_onto(&cells, self.shape.sides(), rectangle) | &cells;
        }
        cells.and(&self.all)
    }

    /// The part of `through` that side steps inside it connect to `from`.
    pub fn flood(&self, from: &CellSet, through: &CellSet) -> CellSet {
        sized!(self, B => self.fill(B::read(from), &B::read(through)).into_set())
    }

    /// [`Board::flood`], for sets of any size.
    #[inline]
    pub(crate) fn fill<B: Bits>(&self, from: B, through: &B) -> B {
        if self.is_large() {
            return B::read(&self.flood_singly(&from.into_set(), &through.clone().into_set()));
        }
        let mut edge = from & through;
        let mut left = through.clone() - &edge;
        while !edge.is_empty() {
            edge = self.spread(&edge, self.shape.sides()) & &left;
            left = left - &edge;
        }
        through.clone() - &left
    }

    /// On a large board, following the cells costs less than shifting all of it at each step.
    fn flood_singly(&self, from: &CellSet, through: &CellSet) -> CellSet {
        let start = from & through;
        let (mut left, mut waiting) = (through - &start, start.iter().collect::<Vec<Cell>>());
        while let Some(cell) = waiting.pop() {
            let (file, _) = self.coordinates(cell);
            for by in self.shape.sides().iter().map(|&way| self.step_offset(way)) {
                let next = u16::try_from(i32::from(cell.0) + by.ranks * self.width + by.files).map(Cell);
                if let Ok(next) = next
                    && left.contains(next)
                    && (0..self.width).contains(&(file + by.files))
                {
                    left.remove(next);
                    waiting.push(next);
                }
            }
        }
        through - &left
    }

    /// The sum over some cells of `steps`, less the side steps to the nearest goal round what is
    /// blocked. Those that are no further away than that are taken from the list.
    pub(crate) fn closeness(
        &self,
        cells: &mut Vec<Cell>,
        goals: &CellSet,
        steps: u32,
        blocked: &CellSet,
    ) -> i64 {
        sized!(self, B => {
            let (mut ring, mut unseen, mut sum) = (B::read(goals), B::read(&self.all).less(goals), 0);
            for worth in (1..=i64::from(steps)).rev() {
                let before = cells.len();
                cells.retain(|&cell| !ring.contains(cell));
                sum += worth * (before - cells.len()) as i64;
                if cells.is_empty() || ring.is_empty() {
                    break;
                }
                let open = if worth == i64::from(steps) { ring } else { ring.less(blocked) };
                let next = self.spread(&open, self.shape.sides()) & &unseen;
                (unseen, ring) = (unseen - &next, next);
            }
            sum
        })
    }

    /// The cells beyond which the board has none in any of some directions.
    pub(crate) fn edge(&self, directions: &[Direction]) -> CellSet {
        let goes_on = |cell: Cell, by: Offset| {
            (1..MAX_SIDE)
                .any(|n| self.moved(cell, Offset { files: by.files * n, ranks: by.ranks * n }).is_some())
        };
        self.all
            .iter()
            .filter(|&cell| !directions.iter().any(|&way| goes_on(cell, self.step_offset(way))))
            .collect()
    }

    /// The number of side steps between two cells on an empty board.
    pub fn distance(&self, from: Cell, to: Cell) -> u32 {
        let ((from_file, from_rank), (to_file, to_rank)) = (self.coordinates(from), self.coordinates(to));
        let (files, ranks) = (to_file - from_file, to_rank - from_rank);
        match self.shape {
            Shape::Square => files.unsigned_abs() + ranks.unsigned_abs(),
            Shape::Hex => (files.unsigned_abs() + ranks.unsigned_abs() + (files + ranks).unsigned_abs()) / 2,
        }
    }

    /// The direction that points most nearly from one cell toward another.
    pub fn direction(&self, from: Cell, to: Cell) -> Option<Direction> {
        let toward = self.drawn(to).minus(self.drawn(from));
        // A hex row is √3 half cells high, hence the 3 in the dot product.
        let stretch = if self.shape == Shape::Hex { 3 } else { 1 };
        let dot = |a: Drawn, b: Drawn| i64::from(a.x * b.x + stretch * a.y * b.y);
        let alignment = |way: Direction| {
            let step = self.shape.drawn(way);
            dot(step, toward) * dot(step, toward).abs() * 4 / dot(step, step)
        };
        (from != to).then(|| self.shape.directions().iter().copied().max_by_key(|&way| alignment(way)))?
    }

    /// The cells of a block `size` files by ranks whose lowest corner is `corner`, if it fits.
    #[inline]
    pub fn block(&self, corner: Cell, size: (u8, u8)) -> Option<CellSet> {
        if size == (1, 1) {
            return Some(CellSet::of(corner));
        }
        block_offsets(size).map(|by| self.moved(corner, by)).collect()
    }

    /// The corners from which a block of this size lies wholly inside `room`.
    pub fn block_corners(&self, room: &CellSet, size: (u8, u8)) -> CellSet {
        sized!(self, B => {
            let room = B::read(room);
            block_offsets(size).fold(B::read(&self.all), |fits, by| fits & &self.slide(&room, by.reversed())).into_set()
        })
    }

    /// The corners from which a block of this size covers some cell of `cells`.
    pub fn block_meeting(&self, cells: &CellSet, size: (u8, u8)) -> CellSet {
        sized!(self, B => {
            let cells = B::read(cells);
            block_offsets(size).fold(B::default(), |meets, by| meets | &self.shift(&cells, by.reversed())).into_set()
        })
    }
}

fn block_offsets((files, ranks): (u8, u8)) -> impl Iterator<Item = Offset> {
    (0..i32::from(ranks))
        .flat_map(move |ranks| (0..i32::from(files)).map(move |files| Offset { files, ranks }))
}
