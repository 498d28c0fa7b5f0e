//! The tests of cells that turn with a token: its steps, its arcs and its patterns.

use super::Scene;
use super::select::Reading;
use super::selector::Anchor;
use crate::board::{Arc, Cell, CellSet, Direction, Heading, Offset, Rotation};
use crate::state::{Place, PlayerId, Token, Value};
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

    pub fn pattern(&mut self, turned: &[Vec<Offset>]) -> Result<CellSet> {
        let (stances, board) = (self.stances(&Anchor::Origin)?, self.scene.board());
        let cells = |stance: &Stance| {
            let cell = stance.cell;
            turned[self.rotation(stance).0 as usize].iter().filter_map(move |&by| board.moved(cell, by))
        };
        Ok(stances.iter().flat_map(cells).collect())
    }
}
