//! Tries a selector that can only fit the origin's neighbours on just those, at the same cost on any board.

use super::Scene;
use super::select::Reading;
use super::selector::{Anchor, CellTest, Term};
use crate::board::{Cell, CellSet, Direction};
use crate::state::{Place, Token, Value};
use crate::text::Result;

/// Some of a cell's neighbours, with a bit for each [`Direction`].
pub(super) type Ways = u8;

fn ways(directions: &[Direction]) -> Ways {
    directions.iter().fold(0, |all, &way| all | 1 << way as u8)
}

fn each(mut ways: Ways) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let way = (ways != 0).then_some(ways.trailing_zeros() as usize);
        ways &= ways.wrapping_sub(1);
        way
    })
}

impl Term {
    /// The only neighbours that can fit a plan, for a player who faces one way. `None` if other cells
    /// can, or if it asks something that is not known of single cells.
    pub fn neighbours(&self, forward: usize) -> Option<Ways> {
        self.bound(forward).filter(|_| self.is_local())
    }

    fn bound(&self, forward: usize) -> Option<Ways> {
        match self {
            Term::All(terms) => terms.iter().filter_map(|term| term.bound(forward)).reduce(|a, b| a & b),
            Term::Any(terms) => terms.iter().try_fold(0, |all, term| Some(all | term.bound(forward)?)),
            Term::Holding(term) => term.bound(forward),
            Term::Cell(CellTest::Step(_, steps, Anchor::Origin)) => Some(ways(&steps[forward])),
            _ => None,
        }
    }

    fn is_local(&self) -> bool {
        match self {
            Term::All(terms) | Term::Any(terms) => terms.iter().all(Term::is_local),
            Term::Not(term) | Term::Holding(term) => term.is_local(),
            Term::Cell(test) => matches!(test, CellTest::Empty | CellTest::Step(.., Anchor::Origin)),
            _ => true,
        }
    }
}

impl<S: Scene> Reading<'_, '_, S> {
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
    pub fn neighbours(&mut self, plan: &Term, origin: Cell, mut among: Ways) -> Result<CellSet> {
        let (board, mut cells) = (self.scene.board(), [origin; 8]);
        let (file, rank) = board.coordinates(origin);
        for way in each(among) {
            let by = board.step_offset(Direction::ALL[way]);
            match board.cell(file + by.files, rank + by.ranks) {
                Some(cell) => cells[way] = cell,
                None => among &= !(1 << way),
            }
        }
        Ok(each(self.sort_out(plan, None, &cells, among)?).map(|way| cells[way]).collect())
    }

    #[inline(always)]
    fn sort_out(
        &mut self,
        term: &Term,
        layer: Option<usize>,
        cells: &[Cell; 8],
        among: Ways,
    ) -> Result<Ways> {
        let tokens = &self.scene.state().tokens;
        let keep = |test: &dyn Fn(Cell) -> bool| {
            each(among).fold(0, |kept, way| kept | u8::from(test(cells[way])) << way)
        };
        Ok(match (term, layer) {
            _ if among == 0 => 0,
            (Term::Cell(CellTest::Step(_, steps, _)), _) => among & ways(&steps[self.forward()]),
            (Term::Cell(_), _) => {
                keep(&|cell| (0..tokens.layers()).all(|layer| !tokens.occupied(layer).contains(cell)))
            }
            (Term::Owner(wanted), Some(layer)) => keep(&|cell| {
                tokens.at(layer, cell).is_some_and(|id| self.owns(*wanted, tokens.get(id).owner))
            }),
            _ => self.sort_further(term, layer, cells, among)?,
        })
    }

    fn sort_further(
        &mut self,
        term: &Term,
        layer: Option<usize>,
        cells: &[Cell; 8],
        among: Ways,
    ) -> Result<Ways> {
        match (term, layer) {
            (Term::All(terms), _) => {
                terms.iter().try_fold(among, |left, term| self.sort_out(term, layer, cells, left))
            }
            (Term::Any(terms), _) => terms
                .iter()
                .try_fold(0, |found, term| Ok(found | self.sort_out(term, layer, cells, among & !found)?)),
            (Term::Not(term), _) => Ok(among & !self.sort_out(term, layer, cells, among)?),
            (Term::Holding(term), _) => {
                (0..self.scene.state().tokens.layers()).try_fold(0, |found, layer| {
                    let occupied = self.scene.state().tokens.occupied(layer);
                    let here = each(among)
                        .fold(0, |here, way| here | u8::from(occupied.contains(cells[way])) << way);
                    Ok(found | self.sort_out(term, Some(layer), cells, here)?)
                })
            }
            (_, layer) => each(among).try_fold(0, |found, way| {
                let token = layer.and_then(|layer| self.scene.state().tokens.at(layer, cells[way]));
                Ok(found | u8::from(token.map_or(Ok(false), |token| self.fits(term, token))?) << way)
            }),
        }
    }
}
