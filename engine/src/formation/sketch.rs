//! One way for a formation to stand, for drawing it.

use super::layout::{Formation, Layout};
use super::selector::Selector;
use super::term::{Owner, Term};
use crate::board::{Direction, Drawn, Shape};

/// One cell of a formation, as it is drawn for a player who faces up the page.
#[derive(Clone, Copy, Debug)]
pub struct SketchCell<'a> {
    pub at: Drawn,
    pub selector: &'a Selector,
    /// More of the same may follow it in its line.
    pub repeats: bool,
    /// Its line may do without it.
    pub may_be_absent: bool,
}

/// Whose token a selector asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Friend,
    Enemy,
    /// Anyone's, or no one side's.
    Either,
    /// It may be a bare cell.
    None,
}

impl Formation {
    /// Cells that match it. [`Formation::manner`] says what others would.
    pub fn sketch(&self, shape: Shape) -> Vec<SketchCell<'_>> {
        let mut cells = Vec::new();
        match &self.layout {
            Layout::Picture(_) => {
                for cell in &self.drawn {
                    let selector = &self.slots[cell.slot].selector;
                    cells.push(SketchCell {
                        at: cell.position,
                        selector,
                        repeats: false,
                        may_be_absent: false,
                    });
                }
            }
            Layout::Line { runs, directions, .. } => {
                let step = shape.drawn(clearest_direction(&directions[0]));
                for (index, run) in runs.iter().enumerate() {
                    let steps = index as i32;
                    let at = Drawn { x: step.x * steps, y: step.y * steps };
                    let selector = &self.slots[run.slot].selector;
                    cells.push(SketchCell {
                        at,
                        selector,
                        repeats: run.repeats,
                        may_be_absent: run.may_be_absent,
                    });
                }
            }
            Layout::Touching(slots) => {
                // Two rows, so that it is not taken for a line.
                for (index, &slot) in slots.iter().enumerate() {
                    let index = index as i32;
                    let at = match shape {
                        Shape::Square => Drawn { x: index / 2, y: index % 2 },
                        Shape::Hex => Drawn { x: index, y: index % 2 },
                        Shape::FlatHex => Drawn { x: index % 2, y: index },
                    };
                    let selector = &self.slots[slot].selector;
                    cells.push(SketchCell { at, selector, repeats: false, may_be_absent: false });
                }
            }
        }
        cells
    }
}

/// The direction in which a line is easiest to read.
fn clearest_direction(allowed: &[Direction]) -> Direction {
    for direction in [Direction::East, Direction::North, Direction::NorthEast] {
        if allowed.contains(&direction) {
            return direction;
        }
    }
    allowed.first().copied().unwrap_or(Direction::East)
}

impl Selector {
    pub fn side(&self) -> Side {
        if !self.needs_token {
            return Side::None;
        }
        for term in self.term.parts().iter().flat_map(Term::parts) {
            match term {
                Term::Owner(Owner::My | Owner::Friendly) => return Side::Friend,
                Term::Owner(Owner::Enemy) => return Side::Enemy,
                _ => {}
            }
        }
        Side::Either
    }
}
