//! Counts the formations that pieces stand in, and finds the cells that would complete one.

use super::atlas::FAR;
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
    pub fn count_formations(self, side: usize, count: &mut impl Count) {
        let pieces = self.sketch.pieces_of(side);
        for alike in
            self.outlook.shapes.of_sides[side].chunk_by(|one, other| one.formation == other.formation)
        {
            let mut standing: f32 = 0.0;
            let mut members = Members::new();
            for shape in alike {
                for piece in pieces {
                    if let Some(found) = self.members(shape, 0, piece) {
                        standing += 1.0;
                        members.extend(found);
                    }
                }
            }
            if standing > 0.0 {
                members.sort_unstable_by_key(|member| member.cell);
                members.dedup_by_key(|member| member.cell);
                self.count_formed(&alike[0], standing.min(MOST_COUNTED), &members, count);
            }
        }
    }

    /// The same for the formations that a piece would complete on its cell.
    pub fn count_completed(self, piece: &Piece, count: &mut impl Count) {
        for shape in &self.outlook.shapes.of_sides[piece.side] {
            if let Some(members) = (0..shape.cells.len()).find_map(|place| self.members(shape, place, piece))
            {
                self.count_formed(shape, 1.0, &members, count);
            }
        }
    }

    fn count_formed(self, shape: &Shape, standing: f32, members: &[&Piece], count: &mut impl Count) {
        let side = members[0].side;
        let Some(first) = self.outlook.features.formations[shape.formation] else { return };
        count.add(side, first + Formed::Standing as usize, standing);
        if self.sketch.can_pay[side] {
            count.add(side, first + Formed::Threatened as usize, self.danger_to(members));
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

    /// The best chance that an enemy has of attacking one of some pieces after a move.
    fn danger_to(self, members: &[&Piece]) -> f32 {
        let mut danger: f32 = 0.0;
        for enemy in self.sketch.pieces.iter().filter(|it| it.side != members[0].side && it.fighter.range > 0)
        {
            let steps =
                members.iter().map(|it| self.outlook.atlas.steps(self.board, enemy.cell, it.cell)).min();
            danger = danger.max(enemy.fighter.chance_to_reach(steps.unwrap_or(FAR)));
        }
        danger
    }
}
