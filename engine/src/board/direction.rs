//! Directions and offsets as the board is drawn: x runs right and y runs up.

use crate::text::{Problem, Result, did_you_mean};
use serde::{Deserialize, Serialize};

/// The shape of a board's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Square,
    /// Hexes in rows, each row set half a cell along from the last.
    Hex,
}

/// A compass point. Hex boards have no north or south.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

use Direction::*;

impl Direction {
    pub const ALL: [Direction; 8] = [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest];

    pub fn name(self) -> &'static str {
        ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"][self as usize]
    }

    pub fn parse(word: &str) -> Option<Direction> {
        const SHORT: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
        let word = word.to_lowercase().replace(['_', '-'], "");
        Self::ALL.into_iter().find(|&way| way.name() == word || SHORT[way as usize] == word)
    }

    pub fn opposite(self) -> Direction {
        Self::ALL[(self as usize + 4) % 8]
    }
}

/// A part of the board as seen from something that faces one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arc {
    Front,
    Flank,
    Rear,
}

/// A displacement on the drawing. On hex boards `x` counts half cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Drawn {
    pub x: i32,
    pub y: i32,
}

impl Drawn {
    pub(crate) fn mirrored(self) -> Drawn {
        Drawn { x: -self.x, y: self.y }
    }

    pub(crate) fn minus(self, other: Drawn) -> Drawn {
        Drawn { x: self.x - other.x, y: self.y - other.y }
    }
}

/// A clockwise rotation, in quarter turns on a square board and sixths on a hex one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rotation(pub u8);

impl Shape {
    /// The directions in which a cell shares a side with its neighbour, clockwise.
    pub fn sides(self) -> &'static [Direction] {
        match self {
            Shape::Square => &[North, East, South, West],
            Shape::Hex => &[NorthEast, East, SouthEast, SouthWest, West, NorthWest],
        }
    }

    /// The directions in which a cell shares only a corner.
    pub fn corners(self) -> &'static [Direction] {
        match self {
            Shape::Square => &[NorthEast, SouthEast, SouthWest, NorthWest],
            Shape::Hex => &[],
        }
    }

    /// Sides and corners, clockwise.
    pub fn directions(self) -> &'static [Direction] {
        match self {
            Shape::Square => &Direction::ALL,
            Shape::Hex => self.sides(),
        }
    }

    /// The one of its directions that a word names.
    pub(crate) fn direction(self, word: &str) -> Result<Direction> {
        Direction::parse(word).filter(|way| self.directions().contains(way)).ok_or_else(|| {
            Problem::new(format!("`{word}` is not a direction on this board"))
                .hint(did_you_mean(word, self.directions().iter().map(|way| way.name())))
        })
    }

    /// The direction so many places clockwise from another, among [`Shape::directions`].
    pub(crate) fn beside(self, direction: Direction, places: i64) -> Direction {
        let ring = self.directions();
        let at = ring.iter().position(|&way| way == direction).unwrap_or(0);
        ring[(at + places.rem_euclid(ring.len() as i64) as usize) % ring.len()]
    }

    /// Which arc of something that faces one way a displacement from it lies in.
    pub(crate) fn arc(self, facing: Direction, toward: Drawn) -> Option<Arc> {
        // A hex row is √3 half cells high, hence the 3 in the dot product.
        let stretch = if self == Shape::Hex { 3 } else { 1 };
        let (dot, ahead) =
            (|a: Drawn, b: Drawn| i64::from(a.x * b.x + stretch * a.y * b.y), self.drawn(facing));
        let (along, whole) = (dot(ahead, toward), dot(ahead, ahead) * dot(toward, toward));
        // The square of the cosine is 1/2 at 45 degrees and 1/4 at 60.
        let narrow = (along * along * if self == Shape::Hex { 4 } else { 2 }).cmp(&whole);
        match along {
            _ if whole == 0 => None,
            1.. if narrow.is_ge() => Some(Arc::Front),
            ..=0 if narrow.is_gt() || narrow.is_eq() && self == Shape::Square => Some(Arc::Rear),
            _ => Some(Arc::Flank),
        }
    }

    pub(crate) fn rotations(self) -> impl Iterator<Item = Rotation> {
        (0..self.sides().len() as u8).map(Rotation)
    }

    pub(crate) fn drawn(self, direction: Direction) -> Drawn {
        let (x, y) =
            [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)][direction as usize];
        Drawn { x: if self == Shape::Hex && y == 0 { 2 * x } else { x }, y }
    }

    pub(crate) fn rotate(self, offset: Drawn, rotation: Rotation) -> Drawn {
        (0..rotation.0).fold(offset, |Drawn { x, y }, _| match self {
            Shape::Square => Drawn { x: y, y: -x },
            Shape::Hex => Drawn { x: (x + 3 * y) / 2, y: (y - x) / 2 },
        })
    }

    /// `direction` after a rotation. A direction that this shape lacks is returned as it is.
    pub(crate) fn turn(self, direction: Direction, rotation: Rotation) -> Direction {
        if self == Shape::Square {
            return Direction::ALL[(direction as usize + 2 * rotation.0 as usize) % 8];
        }
        let ring = self.sides();
        let at = ring.iter().position(|&way| way == direction);
        at.map_or(direction, |at| ring[(at + rotation.0 as usize) % ring.len()])
    }

    /// The rotation that points a drawing's top toward `forward`. On a hex board north and south
    /// are the two edges, and any other direction counts from the north-east.
    pub(crate) fn rotation_to(self, forward: Direction) -> Rotation {
        match (self, forward) {
            (Shape::Square, _) => Rotation(forward as u8 / 2),
            (Shape::Hex, South) => Rotation(3),
            (Shape::Hex, _) => {
                Rotation(self.sides().iter().position(|&way| way == forward).unwrap_or(0) as u8)
            }
        }
    }
}

/// Directions named from a player's own side of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Ahead,
    DiagonallyAhead,
    /// Every direction that gains ground.
    Forward,
    Sideways,
    Behind,
    DiagonallyBehind,
    /// Every direction that loses ground.
    Backward,
    /// One compass point, the same for everyone.
    Compass(Direction),
}

impl Heading {
    pub(crate) const WORDS: [(&str, Heading); 7] = [
        ("ahead", Heading::Ahead),
        ("diagonally_ahead", Heading::DiagonallyAhead),
        ("forward", Heading::Forward),
        ("sideways", Heading::Sideways),
        ("behind", Heading::Behind),
        ("diagonally_behind", Heading::DiagonallyBehind),
        ("backward", Heading::Backward),
    ];

    pub(crate) fn parse(words: &str) -> Option<Heading> {
        let word = crate::text::normal(words);
        let relative = Self::WORDS.iter().find(|(name, _)| *name == word).map(|&(_, heading)| heading);
        relative.or_else(|| Direction::parse(&word).map(Heading::Compass))
    }

    /// The directions meant, for a token that faces one way.
    pub(crate) fn relative_to(self, shape: Shape, facing: Direction) -> smallvec::SmallVec<[Direction; 4]> {
        let half = shape.directions().len() as i64 / 2;
        let places: &[i64] = match self {
            Heading::Compass(_) => return self.directions(shape, Rotation(0)),
            Heading::Ahead => &[0],
            Heading::DiagonallyAhead => &[-1, 1],
            Heading::Forward => &[-1, 0, 1],
            Heading::Sideways => &[-2, 2],
            Heading::Behind => &[half],
            Heading::DiagonallyBehind => &[half - 1, half + 1],
            Heading::Backward => &[half - 1, half, half + 1],
        };
        places.iter().map(|&places| shape.beside(facing, places)).collect()
    }

    /// The directions meant, for a player whose forward is `rotation` from north.
    pub(crate) fn directions(self, shape: Shape, rotation: Rotation) -> smallvec::SmallVec<[Direction; 4]> {
        let unturned: &[Direction] = match (self, shape) {
            (Heading::Compass(way), _) => {
                return shape.directions().iter().copied().filter(|&d| d == way).collect();
            }
            (Heading::Sideways, _) => &[East, West],
            (Heading::Ahead, Shape::Square) => &[North],
            (Heading::Forward, Shape::Square) => &[NorthWest, North, NorthEast],
            (Heading::Ahead | Heading::DiagonallyAhead | Heading::Forward, _) => &[NorthWest, NorthEast],
            (Heading::Behind, Shape::Square) => &[South],
            (Heading::Backward, Shape::Square) => &[SouthWest, South, SouthEast],
            (Heading::Behind | Heading::DiagonallyBehind | Heading::Backward, _) => &[SouthWest, SouthEast],
        };
        let mut ways = smallvec::SmallVec::from_slice(unturned);
        ways.iter_mut().for_each(|way| *way = shape.turn(*way, rotation));
        ways
    }
}
