//! Words such as `forward`, whose directions depend on which way a player or a token faces.

use super::direction::Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
use super::direction::{Direction, Rotation};
use super::shape::Shape;
use crate::text::normal;
use smallvec::SmallVec;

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
        let word = normal(words);
        match Self::WORDS.iter().find(|(name, _)| *name == word) {
            Some(&(_, heading)) => Some(heading),
            None => Direction::parse(&word).map(Heading::Compass),
        }
    }

    /// The directions meant, for a token that faces one way.
    pub(crate) fn relative_to(self, shape: Shape, facing: Direction) -> SmallVec<[Direction; 4]> {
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
        places.iter().map(|&places| shape.clockwise_from(facing, places)).collect()
    }

    /// The directions meant, for a player whose forward is `rotation` from north.
    pub(crate) fn directions(self, shape: Shape, rotation: Rotation) -> SmallVec<[Direction; 4]> {
        let unturned: &[Direction] = match (self, shape) {
            (Heading::Compass(direction), _) => {
                return shape.directions().iter().copied().filter(|&other| other == direction).collect();
            }
            (Heading::Sideways, Shape::FlatHex) => &[],
            (Heading::Sideways, _) => &[East, West],
            (Heading::Ahead, Shape::Square | Shape::FlatHex) => &[North],
            (Heading::Forward, Shape::Square | Shape::FlatHex) => &[NorthWest, North, NorthEast],
            (Heading::Ahead | Heading::DiagonallyAhead | Heading::Forward, _) => &[NorthWest, NorthEast],
            (Heading::Behind, Shape::Square | Shape::FlatHex) => &[South],
            (Heading::Backward, Shape::Square | Shape::FlatHex) => &[SouthWest, South, SouthEast],
            (Heading::Behind | Heading::DiagonallyBehind | Heading::Backward, _) => &[SouthWest, SouthEast],
        };
        let mut turned: SmallVec<[Direction; 4]> = SmallVec::from_slice(unturned);
        for direction in &mut turned {
            *direction = shape.turn(*direction, rotation);
        }
        turned
    }
}
