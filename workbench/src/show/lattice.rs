//! Where cells, their outlines, their coordinates and the edges between them lie in a drawing made of text.

use super::canvas::{Canvas, Label};
use sandtable_engine::board::{Board, Cell, Drawn, Shape};

/// A place on the canvas.
#[derive(Clone, Copy)]
struct Spot {
    column: i32,
    row: i32,
}

impl Spot {
    fn moved(self, across: i32, down: i32) -> Spot {
        Spot { column: self.column + across, row: self.row + down }
    }
}

/// The characters between two neighbours.
struct Side {
    /// Their border.
    along: Vec<Spot>,
    /// The way from one to the other.
    across: Vec<Spot>,
}

pub(super) struct Lattice<'a> {
    board: &'a Board,
    /// From one cell's centre to that of the cell which is drawn one further right, and one further down.
    across: i32,
    down: i32,
    canvas: Canvas,
}

impl<'a> Lattice<'a> {
    /// An empty board whose cells hold text of some width.
    pub fn new(board: &'a Board, width: i32, has_edges: bool) -> Self {
        let room_for_edges = i32::from(has_edges);
        let (across, down) = match board.shape() {
            Shape::Square if has_edges => (width / 2 * 2 + 4, 2),
            Shape::Square => (width, 1),
            Shape::Hex => ((width + 2) / 2 + room_for_edges, 2),
            Shape::FlatHex => (width / 2 * 2 + 3, 2),
        };
        let mut lattice = Self { board, across, down, canvas: Canvas::default() };
        match board.shape() {
            Shape::Square => lattice.frame_squares(),
            Shape::Hex => lattice.frame_hexes(),
            Shape::FlatHex => lattice.frame_flat_hexes(),
        }
        lattice
    }

    pub fn into_canvas(self) -> Canvas {
        self.canvas
    }

    fn centre(&self, cell: Cell) -> Spot {
        let Drawn { x, y } = self.board.drawn(cell);
        Spot { column: x * self.across, row: -y * self.down }
    }

    fn write(&mut self, spot: Spot, label: &Label) {
        self.canvas.write(spot.column, spot.row, label);
    }

    /// Writes in a cell, so many lines below its middle.
    pub fn fill(&mut self, cell: Cell, down: i32, label: &Label) {
        let centre = self.centre(cell);
        self.canvas.centre(centre.column, centre.row + down, label);
    }

    /// Ranks down the left, and files above and below.
    fn frame_squares(&mut self) {
        let board = self.board;
        let top = -(board.height() - 1) * self.down;
        for cell in board.all().iter() {
            let centre = self.centre(cell);
            let (column, row) = board.column_and_row(cell);
            self.canvas.write(
                -self.across - 2,
                centre.row,
                &Label::dim(format!("{:>3}", board.row_name(row))),
            );
            let name = Label::dim(board.column_name(column));
            self.canvas.centre(centre.column, top - 1, &name);
            self.canvas.centre(centre.column, 1, &name);
            if self.down > 1 && centre.row < 0 {
                self.canvas.keep_row(centre.row + 1);
            }
        }
    }

    /// Each hex outlined, and beside each row the names of its first and its last.
    fn frame_hexes(&mut self) {
        let board = self.board;
        let half = self.across;
        let near = half / 2;
        let far = half - near;
        let outline = [
            (-half, 0, "|"),
            (half, 0, "|"),
            (-far, -1, "/"),
            (near, -1, "\\"),
            (-far, 1, "\\"),
            (near, 1, "/"),
        ];
        // In the order of their numbers, which is along each row from the left.
        let cells: Vec<Cell> = board.all().iter().collect();
        for row in cells.chunk_by(|&left, &right| board.drawn(left).y == board.drawn(right).y) {
            for &cell in row {
                for (across, down, stroke) in outline {
                    self.write(self.centre(cell).moved(across, down), &Label::dim(stroke));
                }
            }
            let first = Label::dim(board.name(row[0]));
            self.write(self.centre(row[0]).moved(-half - 1 - first.width(), 0), &first);
            let last = row[row.len() - 1];
            self.write(self.centre(last).moved(half + 2, 0), &Label::dim(board.name(last)));
        }
    }

    /// Each hex outlined, with its name at its top.
    fn frame_flat_hexes(&mut self) {
        let board = self.board;
        let corner = self.across / 2;
        let lid = Label::dim("_".repeat(2 * corner as usize - 1));
        for cell in board.all().iter() {
            let centre = self.centre(cell);
            for (reach, down, left, right) in [
                (corner, -1, "/", "\\"),
                (corner + 1, 0, "/", "\\"),
                (corner + 1, 1, "\\", "/"),
                (corner, 2, "\\", "/"),
            ] {
                self.write(centre.moved(-reach, down), &Label::dim(left));
                self.write(centre.moved(reach, down), &Label::dim(right));
            }
            self.fill(cell, -2, &lid);
            self.fill(cell, 2, &lid);
            self.fill(cell, -1, &Label::dim(board.name(cell)));
        }
    }

    /// Draws one character along the border of two neighbours, or else across it.
    pub fn draw_edge(&mut self, one: Cell, other: Cell, is_crossing: bool, stroke: &Label) {
        let mut ends = [self.centre(one), self.centre(other)];
        ends.sort_by_key(|end| (end.row, end.column));
        let [first, second] = ends;
        let side = match self.board.shape() {
            Shape::Square => self.square_side(first, second),
            Shape::Hex => self.hex_side(first, second),
            Shape::FlatHex => self.flat_hex_side(first, second),
        };
        let spots = if is_crossing { side.across } else { side.along };
        for spot in spots {
            self.write(spot, stroke);
        }
    }

    /// In these three, `first` is above `second` or to its left.
    fn square_side(&self, first: Spot, second: Spot) -> Side {
        let middle = first.moved((second.column - first.column) / 2, (second.row - first.row) / 2);
        if first.row == second.row {
            upright_side(middle)
        } else if first.column == second.column {
            level_side(middle, self.across / 2 - 1)
        } else {
            level_side(middle, 0)
        }
    }

    fn hex_side(&self, first: Spot, second: Spot) -> Side {
        let half = self.across;
        if first.row == second.row {
            upright_side(first.moved(half, 0))
        } else if first.column < second.column {
            upright_side(first.moved(half / 2, 1))
        } else {
            upright_side(first.moved(half / 2 - half, 1))
        }
    }

    fn flat_hex_side(&self, first: Spot, second: Spot) -> Side {
        let corner = self.across / 2;
        let way = (second.column - first.column).signum();
        if way == 0 {
            return level_side(first.moved(0, 2), corner - 1);
        }
        Side {
            along: vec![first.moved(way * (corner + 1), 1), first.moved(way * corner, 2)],
            across: vec![first.moved(way * corner, 1), first.moved(way * (corner + 1), 2)],
        }
    }
}

/// A border of one character. What crosses it lies on both sides, so that the two can be seen together.
fn upright_side(middle: Spot) -> Side {
    Side { along: vec![middle], across: vec![middle.moved(-1, 0), middle.moved(1, 0)] }
}

/// A border that reaches so far to the left and right.
fn level_side(middle: Spot, reach: i32) -> Side {
    Side { along: (-reach..=reach).map(|across| middle.moved(across, 0)).collect(), across: vec![middle] }
}
