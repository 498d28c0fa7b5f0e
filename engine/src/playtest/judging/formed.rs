//! Counts the formations that pieces stand in, and finds the cells that would complete one.

use super::features::Formed;
use super::measure::{Count, Measurer};
use super::shapes::Shape;
use super::sketch::Piece;
use crate::board::Cell;
use smallvec::SmallVec;

/// More than so many of one formation count for no more.
const MOST_COUNTED: f32 = 2.0;

type Members<'a> = SmallVec<[&'a Piece; 5]>;

impl<'a> Measurer<'a> {
    /// `dangers` has the chance that each of the side's pieces can be attacked.
    pub fn count_formations(self, side: usize, dangers: &[f32], count: &mut impl Count) {
        let pieces = self.sketch.pieces_of(side);
        let danger_to = |member: &Piece| match pieces.iter().position(|piece| piece.id == member.id) {
            Some(place) => dangers[place],
            None => 0.0,
        };
        for alike in
            self.outlook.shapes.of_sides[side].chunk_by(|one, other| one.formation == other.formation)
        {
            let mut standing: f32 = 0.0;
            let mut danger = 0.0;
            for shape in alike.iter().filter(|shape| self.sketch.has_sorts_for(side, shape)) {
                for members in pieces.iter().filter_map(|piece| self.members(shape, 0, piece)) {
                    standing += 1.0;
                    danger = members.into_iter().map(danger_to).fold(danger, f32::max);
                }
            }
            if standing > 0.0 {
                self.count_formed(side, &alike[0], standing.min(MOST_COUNTED), danger, count);
            }
        }
    }

    /// The same for the formations that a piece would complete on its cell.
    pub fn count_completed(self, piece: &Piece, danger: f32, count: &mut impl Count) {
        let shapes = &self.outlook.shapes.of_sides[piece.side];
        for shape in shapes.iter().filter(|shape| self.sketch.has_sorts_for(piece.side, shape)) {
            if (0..shape.cells.len()).any(|place| self.members(shape, place, piece).is_some()) {
                self.count_formed(piece.side, shape, 1.0, danger, count);
            }
        }
    }

    fn count_formed(self, side: usize, shape: &Shape, standing: f32, danger: f32, count: &mut impl Count) {
        let Some(first) = self.outlook.features.formations[shape.formation] else { return };
        count.add(side, first + Formed::Standing as usize, standing);
        if self.sketch.can_pay[side] {
            count.add(side, first + Formed::Threatened as usize, danger);
        }
    }

    /// The pieces that make up a shape, if it is whole with this piece in one of its places.
    #[inline]
    fn members<'p>(self, shape: &Shape, place: usize, piece: &'p Piece) -> Option<Members<'p>>
    where
        'a: 'p,
    {
        if piece.is_held || piece.sorts & shape.cells[place].1 == 0 {
            return None;
        }
        let mut members = Members::new();
        for other in (0..shape.cells.len()).filter(|&other| other != place) {
            let friend = self.friend_on(shape.cell_of(self.board, other, place, piece.cell)?, piece)?;
            if friend.sorts & shape.cells[other].1 == 0 {
                return None;
            }
            members.push(friend);
        }
        members.push(piece);
        Some(members)
    }

    #[inline]
    pub fn friend_on(self, cell: Cell, piece: &Piece) -> Option<&'a Piece> {
        self.sketch.piece_on(cell).filter(|other| other.side == piece.side && other.id != piece.id)
    }
}
