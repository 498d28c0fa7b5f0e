//! Finds the auras that could reach one token. If they reach only so far, it looks only nearby.

use crate::board::{Cell, CellSet};
use crate::pack::{Card, HookMask};
use crate::play::access::Reader;
use crate::state::{Bearer, Place, TraitId, TraitInstance};
use crate::work::cost;

/// With no more tokens in play than this, trying every bearer is as quick as looking round.
const FEW_TOKENS: usize = 96;

impl Reader<'_> {
    /// Visits the wanted auras, in the order of [`Reader::each_radiating`], but leaves out some that are too
    /// far from the subject to reach it.
    #[inline]
    pub(super) fn each_aura(
        &self,
        subject: Bearer,
        interest: HookMask,
        is_wanted: impl Fn(TraitId) -> bool,
        visit: impl FnMut(TraitInstance),
    ) {
        let near = |card: &Card, cells: &CellSet| {
            if self.state.tokens.alive().len() <= FEW_TOKENS {
                return None;
            }
            self.cells_near(subject, self.widest_aura(card, &is_wanted)?, card, cells)
        };
        self.each_radiating_from(interest, &is_wanted, near, visit);
    }

    /// How far the wanted auras of a card reach, if none is without a bound.
    fn widest_aura(&self, card: &Card, is_wanted: impl Fn(TraitId) -> bool) -> Option<u32> {
        let mut widest = 0;
        for attachment in card.traits.iter().filter(|attachment| is_wanted(attachment.id)) {
            widest = widest.max(self.rules[attachment.id].affects.as_ref()?.radius()?);
        }
        Some(widest)
    }

    /// Those of a card's cells, in order, from which a token of it could be within a radius of the subject.
    /// `None` if the subject is not on the board, or if that is much of the board.
    fn cells_near(&self, subject: Bearer, radius: u32, card: &Card, cells: &CellSet) -> Option<Vec<Cell>> {
        let Bearer::Token(id) = subject else { return None };
        let board = &self.rules.board;
        let token = self.state.tokens.get(id);
        let (file, rank) = board.coordinates(token.cell.filter(|_| token.place == Place::Board)?);
        let radius = i32::from(u8::try_from(radius).ok()?);
        // A token's cell is its lowest corner, and it may be turned either way.
        let below = radius + i32::from(card.size.0.max(card.size.1)) - 1;
        let files = (file - below).max(0)..(file + i32::from(token.size.0) + radius).min(board.width());
        let ranks = (rank - below).max(0)..(rank + i32::from(token.size.1) + radius).min(board.height());
        let area = files.len() * ranks.len();
        if area > 2 * self.state.tokens.alive().len() {
            return None;
        }
        self.meter.add_each(area, cost::SCAN);
        let mut near = Vec::new();
        for rank in ranks {
            let row = files.clone().filter_map(|file| board.cell(file, rank));
            near.extend(row.filter(|&cell| cells.contains(cell)));
        }
        Some(near)
    }
}
