//! Questions about the tokens that share a cell.

use super::ids::{TokenId, TokenList};
use super::token::{Place, Token};
use super::tokens::Tokens;
use crate::board::{Board, Cell, CellSet};

impl Tokens {
    /// The tokens on a cell, on every layer, from the top down.
    pub fn on_cell(&self, cell: Cell) -> impl Iterator<Item = TokenId> + '_ {
        (0..self.layers()).filter_map(move |layer| self.at(layer, cell))
    }

    /// The top token on a cell, and the rest of its stack.
    #[inline]
    pub fn uppermost(&self, cell: Cell) -> impl Iterator<Item = TokenId> + '_ {
        let layer = (0..self.layers()).find(|&layer| self.at(layer, cell).is_some());
        self.on_layer(layer.unwrap_or(0), cell)
    }

    /// A cell's tokens on the highest stacking layer that has any. In a game without stacks, the top one.
    pub fn stack_at(&self, cell: Cell) -> TokenList {
        let Some(stacking) = &self.stacking else { return self.uppermost(cell).collect() };
        match stacking.rules.iter().find(|rule| self.at(rule.tiers.start, cell).is_some()) {
            Some(rule) => self.on_layer(rule.tiers.start, cell).collect(),
            None => TokenList::new(),
        }
    }

    /// A token with those that share its cell and its layer. None if it is not standing on the board.
    pub fn stack_of(&self, id: TokenId) -> TokenList {
        match *self.get(id) {
            Token { place: Place::Board, cell: Some(cell), layer, .. } => {
                self.on_layer(layer.into(), cell).collect()
            }
            _ => TokenList::new(),
        }
    }

    /// Whether a token could be on a cell, whoever owns those that are there. A token that changes sides
    /// stays in its stack, so this is all that a saved or reloaded position must keep to.
    pub(crate) fn has_space(&self, board: &Board, token: &Token, corner: Cell) -> bool {
        match self.stack_rule(token.layer.into()) {
            Some(rule) => {
                let others = self.on_layer(rule.tiers.start, corner).filter(|&other| other != token.id);
                others.count() < rule.tiers.len()
            }
            None => self.has_room(board, token, corner),
        }
    }

    /// The cells on which some tokens could all stand at once. None of them is given twice.
    pub(crate) fn cells_with_room(&self, board: &Board, group: &[Token]) -> CellSet {
        if group.is_empty() || !group.iter().all(|token| self.may_stand_with(token, group)) {
            return CellSet::EMPTY;
        }
        // Only where something stands can there be no room, unless a large token would leave the board.
        let mut doubtful = CellSet::EMPTY;
        for token in group {
            let first_tier = self.tiers(token.layer.into()).start;
            doubtful |= if token.size == (1, 1) { self.occupied(first_tier) } else { board.all() };
        }
        let mut cells = board.all().clone();
        for cell in doubtful.iter() {
            if !group.iter().all(|token| self.has_room_beside(board, token, group, cell)) {
                cells.remove(cell);
            }
        }
        cells
    }

    /// Those of a group that are on one token's layer, the token included.
    fn on_same_layer<'a>(
        &self,
        token: &Token,
        group: &'a [Token],
    ) -> impl Iterator<Item = &'a Token> + use<'a> {
        let tiers = self.tiers(token.layer.into());
        group.iter().filter(move |other| tiers.contains(&usize::from(other.layer)))
    }

    /// Whether one of a group could share an empty cell with the rest.
    fn may_stand_with(&self, token: &Token, group: &[Token]) -> bool {
        self.on_same_layer(token, group).count() <= self.tiers(token.layer.into()).len()
            && self
                .on_same_layer(token, group)
                .all(|other| other.id == token.id || self.may_share(token, other))
    }

    /// Whether a cell has room for one of a group, once the rest are there too.
    fn has_room_beside(&self, board: &Board, token: &Token, group: &[Token], cell: Cell) -> bool {
        let layer = usize::from(token.layer);
        let is_stranger = |id: &TokenId| group.iter().all(|member| member.id != *id);
        let strangers = self.on_layer(layer, cell).filter(is_stranger).count();
        strangers + self.on_same_layer(token, group).count() <= self.tiers(layer).len()
            && self.has_room(board, token, cell)
    }
}
