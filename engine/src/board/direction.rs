//! Directions, displacements and rotations as the board is drawn: x runs right and y runs up.

use serde::{Deserialize, Serialize};

/// A compass point. Hexes in rows have no north or south, and flat-topped ones no east or west.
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
        // Scripts ask this in their loops, and mostly spell it plainly.
        if let Some(direction) = Self::ALL.into_iter().find(|direction| direction.name() == word) {
            return Some(direction);
        }
        let word = word.to_lowercase().replace(['_', '-'], "");
        Self::ALL.into_iter().find(|&direction| direction.name() == word || SHORT[direction as usize] == word)
    }

    pub fn opposite(self) -> Direction {
        Self::ALL[(self as usize + 4) % 8]
    }
}

/// A displacement on the drawing. `x` counts half cells for hexes in rows, and `y` for flat-topped ones.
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
