//! The geometry of square and hex cells: which directions they have, and how those turn.

use super::direction::Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
use super::direction::{Direction, Drawn, Rotation};
use crate::text::{Problem, Result, did_you_mean};

/// The shape of a board's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Square,
    /// Hexes in rows, each row set half a cell along from the last.
    Hex,
    /// Flat-topped hexes in columns, each column set half a cell up or down from the last.
    FlatHex,
}

/// A part of the board as seen from something that faces one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FacingArc {
    Front,
    Flank,
    Rear,
}

impl Shape {
    /// Whether its cells are hexes, either way up.
    #[inline]
    pub fn is_hex(self) -> bool {
        self != Shape::Square
    }

    /// The directions in which a cell shares a side with its neighbour, clockwise.
    pub fn sides(self) -> &'static [Direction] {
        match self {
            Shape::Square => &[North, East, South, West],
            Shape::Hex => &[NorthEast, East, SouthEast, SouthWest, West, NorthWest],
            Shape::FlatHex => &[North, NorthEast, SouthEast, South, SouthWest, NorthWest],
        }
    }

    /// The directions in which a cell shares only a corner.
    pub fn corners(self) -> &'static [Direction] {
        match self {
            Shape::Square => &[NorthEast, SouthEast, SouthWest, NorthWest],
            Shape::Hex | Shape::FlatHex => &[],
        }
    }

    /// Sides and corners, clockwise.
    pub fn directions(self) -> &'static [Direction] {
        match self {
            Shape::Square => &Direction::ALL,
            Shape::Hex | Shape::FlatHex => self.sides(),
        }
    }

    /// The one of its directions that a word names.
    pub(crate) fn direction(self, word: &str) -> Result<Direction> {
        if let Some(direction) = Direction::parse(word)
            && self.directions().contains(&direction)
        {
            return Ok(direction);
        }
        let names = self.directions().iter().map(|direction| direction.name());
        Err(Problem::new(format!("`{word}` is not a direction on this board"))
            .hint(did_you_mean(word, names)))
    }

    /// The direction so many places clockwise from another, among [`Shape::directions`].
    pub(crate) fn clockwise_from(self, direction: Direction, places: i64) -> Direction {
        let ring = self.directions();
        let index = ring.iter().position(|&other| other == direction).unwrap_or(0);
        ring[(index + places.rem_euclid(ring.len() as i64) as usize) % ring.len()]
    }

    /// The dot product of two displacements, by their true lengths.
    #[inline]
    pub(super) fn dot(self, a: Drawn, b: Drawn) -> i64 {
        // One line of hexes is √3 half cells from the next, hence the 3.
        i64::from(match self {
            Shape::Square => a.x * b.x + a.y * b.y,
            Shape::Hex => a.x * b.x + 3 * a.y * b.y,
            Shape::FlatHex => 3 * a.x * b.x + a.y * b.y,
        })
    }

    /// Which arc of something that faces one way a displacement from it lies in.
    pub(crate) fn arc(self, facing: Direction, toward: Drawn) -> Option<FacingArc> {
        let ahead = self.drawn(facing);
        let along = self.dot(ahead, toward);
        let squared_lengths = self.dot(ahead, ahead) * self.dot(toward, toward);
        if squared_lengths == 0 {
            return None;
        }
        // The square of the cosine is 1/2 at 45 degrees and 1/4 at 60.
        let factor = if self.is_hex() { 4 } else { 2 };
        let alignment = (along * along * factor).cmp(&squared_lengths);
        let is_inside = alignment.is_gt();
        let is_on_border = alignment.is_eq();
        if along > 0 && (is_inside || is_on_border) {
            Some(FacingArc::Front)
        } else if along <= 0 && (is_inside || (is_on_border && self == Shape::Square)) {
            Some(FacingArc::Rear)
        } else {
            Some(FacingArc::Flank)
        }
    }

    pub(crate) fn rotations(self) -> impl Iterator<Item = Rotation> {
        (0..self.sides().len() as u8).map(Rotation)
    }

    /// The displacement of one step in a direction.
    pub(crate) fn drawn(self, direction: Direction) -> Drawn {
        const STEPS: [(i32, i32); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
        let (x, y) = STEPS[direction as usize];
        match self {
            Shape::Hex if y == 0 => Drawn { x: 2 * x, y },
            Shape::FlatHex if x == 0 => Drawn { x, y: 2 * y },
            _ => Drawn { x, y },
        }
    }

    pub(crate) fn rotate(self, mut offset: Drawn, rotation: Rotation) -> Drawn {
        for _ in 0..rotation.0 {
            let Drawn { x, y } = offset;
            offset = match self {
                Shape::Square => Drawn { x: y, y: -x },
                Shape::Hex => Drawn { x: (x + 3 * y) / 2, y: (y - x) / 2 },
                Shape::FlatHex => Drawn { x: (x + y) / 2, y: (y - 3 * x) / 2 },
            };
        }
        offset
    }

    /// `direction` after a rotation. A direction that this shape lacks is returned as it is.
    pub(crate) fn turn(self, direction: Direction, rotation: Rotation) -> Direction {
        if self == Shape::Square {
            return Direction::ALL[(direction as usize + 2 * rotation.0 as usize) % 8];
        }
        let ring = self.sides();
        match ring.iter().position(|&side| side == direction) {
            Some(index) => ring[(index + rotation.0 as usize) % ring.len()],
            None => direction,
        }
    }

    /// The rotation that points a drawing's top toward `forward`. For hexes in rows, north and south
    /// are the two edges, and any other direction counts from the north-east. For flat-topped hexes, east and
    /// west count as the next side clockwise.
    pub(crate) fn rotation_to(self, forward: Direction) -> Rotation {
        match (self, forward) {
            (Shape::Square, _) => Rotation(forward as u8 / 2),
            (Shape::Hex, South) => Rotation(3),
            (Shape::FlatHex, East) => Rotation(2),
            (Shape::FlatHex, West) => Rotation(5),
            (Shape::Hex | Shape::FlatHex, _) => {
                Rotation(self.sides().iter().position(|&side| side == forward).unwrap_or(0) as u8)
            }
        }
    }
}
