//! One way for a formation to stand, for drawing it.

use super::Selector;
use super::pattern::{Formation, Layout};
use super::selector::{CellTest, Owner, Term};
use crate::board::{Direction, Drawn, Shape};
use crate::state::FormationId;

/// One cell of a formation, as it is drawn for a player who faces up the page.
#[derive(Clone, Copy, Debug)]
pub struct Member<'a> {
    pub at: Drawn,
    pub selector: &'a Selector,
    /// More of the same may follow it in its line.
    pub repeats: bool,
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
    pub fn sketch(&self, shape: Shape) -> Vec<Member<'_>> {
        use Direction::*;
        let member = |at, slot: usize, repeats| Member { at, selector: &self.slots[slot].selector, repeats };
        match &self.layout {
            Layout::Picture(_) => self.drawn.iter().map(|&(at, slot)| member(at, slot, false)).collect(),
            Layout::Line(runs, ways) => {
                let clearest = [East, North, NorthEast].into_iter().find(|way| ways[0].contains(way));
                let by = shape.drawn(clearest.or(ways[0].first().copied()).unwrap_or(East));
                let at = |n: i32| Drawn { x: by.x * n, y: by.y * n };
                runs.iter().zip(0..).map(|(run, n)| member(at(n), run.slot, run.repeats)).collect()
            }
            Layout::Touching(slots) => {
                // Two rows, so that it is not taken for a line.
                let at = |n: i32| Drawn { x: if shape == Shape::Hex { n } else { n / 2 }, y: n % 2 };
                slots.iter().zip(0..).map(|(&slot, n)| member(at(n), slot, false)).collect()
            }
        }
    }
}

impl Selector {
    pub fn side(&self) -> Side {
        let side = |term: &Term| match term {
            Term::Owner(Owner::My | Owner::Friendly) => Some(Side::Friend),
            Term::Owner(Owner::Enemy) => Some(Side::Enemy),
            _ => None,
        };
        let mut parts = self.term.parts().iter().flat_map(Term::parts);
        if self.needs_token { parts.find_map(side).unwrap_or(Side::Either) } else { Side::None }
    }

    /// The formations that it mentions.
    pub fn formations(&self) -> Vec<FormationId> {
        fn within(term: &Term) -> Vec<FormationId> {
            match term {
                Term::All(terms) | Term::Any(terms) => terms.iter().flat_map(within).collect(),
                Term::Not(term) => within(term),
                Term::Cell(CellTest::Formation(id) | CellTest::Role(_, id, _)) => vec![*id],
                _ => vec![],
            }
        }
        within(&self.term)
    }

    /// Whether it is a picture of cells round `@`, whose rows `text` holds with `/` between them.
    pub fn is_pattern(&self) -> bool {
        matches!(self.term, Term::Cell(CellTest::Pattern(_)))
    }
}
