//! A formation's slots laid on cells of the board, which is what every search for a match lists.

use super::layout::Variant;
use crate::board::{Bits, Board, Cell};
use smallvec::SmallVec;

/// The most arrangements that one search may look at.
pub(super) const MAX_ARRANGEMENTS: usize = 100_000;

/// A search went past [`MAX_ARRANGEMENTS`], or the command was stopped.
pub(super) struct TooMany;

/// A cell, and the slot that it fills.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Placement {
    pub cell: Cell,
    pub slot: usize,
}

pub(super) type Arrangement = SmallVec<[Placement; 4]>;

/// A set of cells for each slot of a formation, or for each run of a line.
pub(super) type Sets<B> = SmallVec<[B; 4]>;

/// The cells on which a picture's first cell can lie.
#[inline]
pub(super) fn picture_origins<B: Bits>(board: &Board, variant: &Variant, slot_cells: &[B]) -> B {
    let mut origins = B::read(board.all());
    for cell in variant {
        origins = origins & &board.slide(&slot_cells[cell.slot], cell.offset.reversed());
    }
    origins
}

/// A picture with its first cell on `origin`, without any of its cells that fall off the board.
#[inline]
pub(super) fn place_picture(board: &Board, variant: &Variant, origin: Cell) -> Arrangement {
    let mut arrangement = Arrangement::new();
    for member in variant {
        if let Some(cell) = board.moved(origin, member.offset) {
            arrangement.push(Placement { cell, slot: member.slot });
        }
    }
    arrangement
}
