//! Tries a selector that can only fit the origin's neighbours on just those, at the same cost on any board.

use super::evaluator::Evaluator;
use super::scene::Scene;
use super::term::{CellTest, DirectionMask, Term, direction_mask};
use crate::board::{Cell, CellSet, Direction};
use crate::state::{Place, Token, Value};
use crate::text::Result;

/// The neighbour in each [`Direction`]. Only the entries that a mask names mean anything.
type Neighbours = [Cell; 8];

/// The positions of a mask's bits, lowest first.
#[inline]
fn indices(mut mask: DirectionMask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        let index = mask.trailing_zeros() as usize;
        mask &= mask - 1;
        Some(index)
    })
}

/// Those of some neighbours that pass a test.
#[inline(always)]
fn keep(cells: &Neighbours, among: DirectionMask, test: impl Fn(Cell) -> bool) -> DirectionMask {
    let mut kept = 0;
    for index in indices(among) {
        kept |= u8::from(test(cells[index])) << index;
    }
    kept
}

impl<S: Scene> Evaluator<'_, '_, S> {
    /// The one cell that the origin is or stands on, unless it has a facing of its own.
    #[inline]
    pub fn origin_cell(&self) -> Option<Cell> {
        match *self.view.origin {
            Value::Cell(cell) => Some(cell),
            Value::Token(id) => match self.scene.state().tokens.get(id) {
                &Token { place: Place::Board, size: (1, 1), facing: None, cell, .. } => cell,
                _ => None,
            },
            _ => None,
        }
    }

    /// Those of some neighbours of a cell that fit a plan.
    pub fn fitting_neighbours(
        &mut self,
        plan: &Term,
        origin: Cell,
        mut among: DirectionMask,
    ) -> Result<CellSet> {
        let board = self.scene.board();
        let (file, rank) = board.coordinates(origin);
        let mut cells = [origin; 8];
        for index in indices(among) {
            let step = board.step_offset(Direction::ALL[index]);
            match board.cell(file + step.files, rank + step.ranks) {
                Some(cell) => cells[index] = cell,
                None => among &= !(1 << index),
            }
        }
        let fitting = self.narrow_neighbours(plan, None, &cells, among)?;
        Ok(indices(fitting).map(|index| cells[index]).collect())
    }

    /// What [`Self::narrow`] does, for a mask of neighbours.
    #[inline(always)]
    fn narrow_neighbours(
        &mut self,
        term: &Term,
        layer: Option<usize>,
        cells: &Neighbours,
        among: DirectionMask,
    ) -> Result<DirectionMask> {
        let tokens = &self.scene.state().tokens;
        Ok(match (term, layer) {
            _ if among == 0 => 0,
            (Term::Cell(CellTest::Step(_, steps, _)), _) => among & direction_mask(&steps[self.forward()]),
            // The only other test of a cell that a plan for neighbours can hold is `empty`.
            (Term::Cell(_), _) => keep(cells, among, |cell| {
                (0..tokens.layers()).all(|layer| !tokens.occupied(layer).contains(cell))
            }),
            (Term::Owner(wanted), Some(layer)) => keep(cells, among, |cell| {
                tokens.at(layer, cell).is_some_and(|id| self.owner_fits(*wanted, tokens.get(id).owner))
            }),
            _ => self.narrow_neighbours_further(term, layer, cells, among)?,
        })
    }

    fn narrow_neighbours_further(
        &mut self,
        term: &Term,
        layer: Option<usize>,
        cells: &Neighbours,
        among: DirectionMask,
    ) -> Result<DirectionMask> {
        let mut found: DirectionMask = 0;
        match (term, layer) {
            (Term::All(terms), _) => {
                found = among;
                for term in terms {
                    found = self.narrow_neighbours(term, layer, cells, found)?;
                }
            }
            (Term::Any(terms), _) => {
                for term in terms {
                    found |= self.narrow_neighbours(term, layer, cells, among & !found)?;
                }
            }
            (Term::Not(term), _) => found = among & !self.narrow_neighbours(term, layer, cells, among)?,
            (Term::Holding(term), _) => {
                for layer in 0..self.scene.state().tokens.layers() {
                    let occupied = self.scene.state().tokens.occupied(layer);
                    let with_token = keep(cells, among, |cell| occupied.contains(cell));
                    found |= self.narrow_neighbours(term, Some(layer), cells, with_token)?;
                }
            }
            (_, Some(layer)) => {
                for index in indices(among) {
                    if let Some(token) = self.scene.state().tokens.at(layer, cells[index]) {
                        found |= u8::from(self.fits(term, token)?) << index;
                    }
                }
            }
            // `self` is the only other term, and no cell is its own neighbour.
            (_, None) => {}
        }
        Ok(found)
    }
}
