//! The tests of cells that depend on the token they are measured from: its steps, arcs, patterns and reach.

use super::evaluator::Evaluator;
use super::scene::Scene;
use super::term::{Anchor, Field};
use crate::board::{Bits, Cell, CellSet, Direction, FacingArc, Heading, Offset, Rotation, StepSet};
use crate::state::{Bearer, Place, PlayerId, Tokens, Value};
use crate::text::Result;
use crate::work::cost;

/// A cell that something is measured from, with the facing and owner of the token there.
struct AnchorCell {
    cell: Cell,
    facing: Option<Direction>,
    owner: Option<PlayerId>,
}

impl AnchorCell {
    /// `named` is what the anchor names. A token is itself even if it lies under another, and a cell is
    /// bare whatever stands on it. For anything else, the top token counts.
    #[inline]
    fn new(tokens: &Tokens, cell: Cell, named: Option<&Value>) -> AnchorCell {
        let token = match named {
            Some(Value::Token(id)) => Some(tokens.get(*id)),
            Some(Value::Cell(_)) => None,
            _ => tokens.top(cell).map(|id| tokens.get(id)).filter(|token| token.place == Place::Board),
        };
        match token {
            Some(token) => AnchorCell { cell, facing: token.facing, owner: token.owner },
            None => AnchorCell { cell, facing: None, owner: None },
        }
    }
}

impl<S: Scene> Evaluator<'_, '_, S> {
    /// Each cell of an anchor, as its token stands there.
    fn oriented_cells(&mut self, anchor: &Anchor) -> Result<Vec<AnchorCell>> {
        if let Anchor::Tokens(term) = anchor {
            let mut oriented = Vec::new();
            for (cell, id) in self.fitting_tokens(term)? {
                let token = self.scene.state().tokens.get(id);
                oriented.push(AnchorCell { cell, facing: token.facing, owner: token.owner });
            }
            return Ok(oriented);
        }
        let cells = self.anchor_cells::<CellSet>(anchor)?;
        let named = self.named_by(anchor);
        let tokens = &self.scene.state().tokens;
        self.scene.meter().spend_each(cells.len(), cost::VISIT)?;
        Ok(cells.iter().map(|cell| AnchorCell::new(tokens, cell, named)).collect())
    }

    /// How an anchor's cell is turned: by its facing, or else as its owner sits, or else as I do.
    fn rotation(&self, from: &AnchorCell) -> Rotation {
        if let Some(facing) = from.facing {
            return self.scene.board().shape().rotation_to(facing);
        }
        match from.owner.or(self.view.player) {
            Some(player) => self.scene.forward(player),
            None => Rotation::default(),
        }
    }

    /// One step from an anchor, by each token's own facing if it has one and otherwise by the player's.
    #[inline(never)]
    pub fn steps_by_facing(
        &mut self,
        heading: Heading,
        player_directions: &[Direction],
        anchor: &Anchor,
    ) -> Result<CellSet> {
        let anchor_cells = self.oriented_cells(anchor)?;
        let board = self.scene.board();
        let mut found = CellSet::EMPTY;
        self.scene.meter().spend_each(anchor_cells.len(), cost::STEP)?;
        for from in anchor_cells {
            let token_directions = from.facing.map(|facing| heading.relative_to(board.shape(), facing));
            for &direction in token_directions.as_deref().unwrap_or(player_directions) {
                if let Some(cell) = board.step(from.cell, direction) {
                    found.insert(cell);
                }
            }
        }
        Ok(found)
    }

    /// The same, but going on until blocked.
    #[inline(never)]
    pub fn slides_by_facing<B: Bits>(
        &mut self,
        heading: Heading,
        player_directions: &[Direction],
        anchor: &Anchor,
        blockers: &B,
        allowed: Option<&StepSet>,
    ) -> Result<B> {
        let anchor_cells = self.oriented_cells(anchor)?;
        let board = self.scene.board();
        let meter = self.scene.meter();
        let mut found = B::default();
        for from in anchor_cells {
            meter.step()?;
            let token_directions = from.facing.map(|facing| heading.relative_to(board.shape(), facing));
            let directions = token_directions.as_deref().unwrap_or(player_directions);
            let start = B::of(from.cell);
            found = found | &board.until_blocked_by_steps(&start, directions, blockers, allowed, meter);
        }
        Ok(found)
    }

    /// Those of some cells that lie in one arc of an anchor.
    #[inline(never)]
    pub fn in_arc(&mut self, among: &CellSet, arc: FacingArc, anchor: &Anchor) -> Result<CellSet> {
        let anchor_cells = self.oriented_cells(anchor)?;
        let board = self.scene.board();
        let shape = board.shape();
        let mut found = CellSet::EMPTY;
        for from in &anchor_cells {
            let facing = from.facing.unwrap_or_else(|| shape.sides()[usize::from(self.rotation(from).0)]);
            let untried = among - &found;
            self.scene.meter().spend(2 * board.set_cost() + untried.len() as u64 * cost::VISIT)?;
            for cell in untried.iter() {
                let toward = board.drawn(cell).minus(board.drawn(from.cell));
                if shape.arc(facing, toward) == Some(arc) {
                    found.insert(cell);
                }
            }
        }
        Ok(found)
    }

    /// The cells within so many steps of each token of an anchor as its own field says.
    pub fn in_reach(&mut self, field: Field, anchor: &Anchor) -> Result<CellSet> {
        let tokens = self.anchor_tokens(anchor)?;
        let mut found = CellSet::EMPTY;
        for token in tokens {
            if let Value::Number(steps @ 0..) = self.scene.read(Bearer::Token(token), field)? {
                let board = self.scene.board();
                let from = self.scene.state().tokens.cells(board, token);
                let steps = steps.min(u32::MAX.into()) as u32;
                self.scene.meter().spend(4 * board.set_cost() + board.within_cost(steps))?;
                found |= &board.within(&from, steps);
            }
        }
        Ok(found)
    }

    /// The cells of a picture round the origin. `offsets` has an entry for each way that it can be turned.
    pub fn pattern(&mut self, offsets: &[Vec<Offset>]) -> Result<CellSet> {
        let anchor_cells = self.oriented_cells(&Anchor::Origin)?;
        let board = self.scene.board();
        let mut found = CellSet::EMPTY;
        for from in &anchor_cells {
            self.scene.meter().spend_each(offsets[0].len(), cost::COPY)?;
            for &offset in &offsets[usize::from(self.rotation(from).0)] {
                if let Some(cell) = board.moved(from.cell, offset) {
                    found.insert(cell);
                }
            }
        }
        Ok(found)
    }
}
