//! The tests of cells that depend on the token they are measured from: its steps, arcs, patterns and reach.

use super::select::Reading;
use super::selector::Anchor;
use super::{Field, Scene};
use crate::board::{Arc, Cell, CellSet, Direction, Heading, Offset, Rotation};
use crate::state::{Bearer, Place, PlayerId, Token, TokenId, Value};
use crate::text::Result;

/// A cell that something is measured from.
struct Stance {
    cell: Cell,
    facing: Option<Direction>,
    owner: Option<PlayerId>,
}

impl<S: Scene> Reading<'_, '_, S> {
    /// Each cell of an anchor, as its token stands there.
    fn stances(&mut self, anchor: &Anchor) -> Result<Vec<Stance>> {
        let cells = self.anchor::<CellSet>(anchor)?;
        let (tokens, named) = (&self.scene.state().tokens, self.anchor_value(anchor).ok());
        let token = |cell: Cell| match (anchor, named) {
            (Anchor::Origin | Anchor::Given(_), Some(Value::Token(id))) => Some(tokens.get(*id)),
            (Anchor::Origin | Anchor::Given(_), Some(Value::Cell(_))) => None,
            _ => tokens.top(cell).map(|id| tokens.get(id)).filter(|token| token.place == Place::Board),
        };
        let stance = |cell, token: Option<&Token>| Stance {
            cell,
            facing: token.and_then(|it| it.facing),
            owner: token.and_then(|it| it.owner),
        };
        Ok(cells.iter().map(|cell| stance(cell, token(cell))).collect())
    }

    /// How a stance is turned: by its facing, or else as its owner sits, or else as I do.
    fn rotation(&self, stance: &Stance) -> Rotation {
        let seat = stance.owner.or(self.view.player).map(|player| self.scene.forward(player));
        stance.facing.map(|way| self.scene.board().shape().rotation_to(way)).or(seat).unwrap_or_default()
    }

    /// One step from an anchor, by each token's own facing if it has one and otherwise by `mine`.
    #[inline(never)]
    pub fn steps_by_facing(
        &mut self,
        heading: Heading,
        mine: &[Direction],
        anchor: &Anchor,
    ) -> Result<CellSet> {
        let (stances, board, mut found) = (self.stances(anchor)?, self.scene.board(), CellSet::EMPTY);
        for Stance { cell, facing, .. } in stances {
            let own = facing.map(|facing| heading.relative_to(board.shape(), facing));
            own.as_deref()
                .unwrap_or(mine)
                .iter()
                .filter_map(|&way| board.step(cell, way))
                .for_each(|cell| found.insert(cell));
        }
        Ok(found)
    }

    /// Those of some cells that lie in one arc of an anchor.
    #[inline(never)]
    pub fn in_arc(&mut self, among: &CellSet, arc: Arc, anchor: &Anchor) -> Result<CellSet> {
        let (stances, board, mut found) = (self.stances(anchor)?, self.scene.board(), CellSet::EMPTY);
        for stance in &stances {
            let shape = board.shape();
            let facing = stance.facing.unwrap_or(shape.sides()[self.rotation(stance).0 as usize]);
            let lies = |&cell: &Cell| {
                shape.arc(facing, board.drawn(cell).minus(board.drawn(stance.cell))) == Some(arc)
            };
            found |= &(among - &found).iter().filter(lies).collect();
        }
        Ok(found)
    }

    /// The cells within so many steps of each token of an anchor as its own field says.
    pub fn in_reach(&mut self, field: Field, anchor: &Anchor) -> Result<CellSet> {
        let (cells, state) = (self.anchor::<CellSet>(anchor)?, self.scene.state());
        let tokens: Vec<TokenId> = match (anchor, self.anchor_value(anchor).ok()) {
            (Anchor::Origin | Anchor::Given(_), Some(Value::Token(id))) => vec![*id],
            _ => cells.iter().filter_map(|cell| state.tokens.top(cell)).collect(),
        };
        let mut found = CellSet::EMPTY;
        for token in tokens {
            if let Value::Number(steps @ 0..) = self.scene.read(Bearer::Token(token), field)? {
                let (board, tokens) = (self.scene.board(), &self.scene.state().tokens);
                found |= &board.within(&tokens.cells(board, token), steps.min(u32::MAX.into()) as u32);
            }
        }
        Ok(found)
    }

    pub fn pattern(&mut self, turned: &[Vec<Offset>]) -> Result<CellSet> {
        let (stances, board) = (self.stances(&Anchor::Origin)?, self.scene.board());
        let cells = |stance: &Stance| {
            let cell = stance.cell;
            turned[self.rotation(stance).0 as usize].iter().filter_map(move |&by| board.moved(cell, by))
        };
        Ok(stances.iter().flat_map(cells).collect())
    }
}
