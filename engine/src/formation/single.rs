//! Tries terms on a single token or card.

use super::evaluator::Evaluator;
use super::scene::Scene;
use super::term::{Anchor, CellTest, Term};
use crate::board::{Bits, Cell, sized};
use crate::state::{Bearer, CardId, Place, Token, TokenId, Value};
use crate::text::Result;

impl<S: Scene> Evaluator<'_, '_, S> {
    /// Works out `and`, `or` and `not` for one subject, leaving the other terms to `test_leaf`.
    fn holds(
        &mut self,
        term: &Term,
        test_leaf: &mut impl FnMut(&mut Self, &Term) -> Result<bool>,
    ) -> Result<bool> {
        match term {
            Term::All(terms) => {
                for term in terms {
                    if !self.holds(term, test_leaf)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
            Term::Any(terms) => {
                for term in terms {
                    if self.holds(term, test_leaf)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            Term::Not(term) => Ok(!self.holds(term, test_leaf)?),
            _ => test_leaf(self, term),
        }
    }

    /// Whether a token fits, wherever it is.
    pub fn fits(&mut self, term: &Term, id: TokenId) -> Result<bool> {
        self.holds(term, &mut |evaluator, leaf| evaluator.fits_leaf(leaf, id))
    }

    #[inline]
    fn fits_leaf(&mut self, term: &Term, id: TokenId) -> Result<bool> {
        let tokens = &self.scene.state().tokens;
        let token = *tokens.get(id);
        Ok(match term {
            Term::Owner(wanted) => self.owner_fits(*wanted, token.owner),
            Term::Label(label) => self.has_label(id, token.card, *label),
            Term::Token(test) => self.token_test(test, Bearer::Token(id))?,
            Term::Origin => self.is_origin(id)?,
            Term::Cell(test) if let Some(is_near) = self.is_near(test, &token) => is_near,
            Term::Cell(_) => {
                let cells = tokens.cells(self.scene.board(), id);
                sized!(self.scene.board(), B => !self.narrow(term, None, B::read(&cells))?.is_empty())
            }
            _ => true,
        })
    }

    /// Answers a test of distance between two tokens of one cell each, at the same cost on any board.
    #[inline]
    fn is_near(&self, test: &CellTest, token: &Token) -> Option<bool> {
        let Value::Token(origin) = *self.view.origin else { return None };
        let board = self.scene.board();
        let from = single_cell(self.scene.state().tokens.get(origin))?;
        match test {
            CellTest::Within(steps, Anchor::Origin) => {
                Some(board.distance(from, single_cell(token)?) <= *steps)
            }
            CellTest::Adjacent(Anchor::Origin) => Some(board.touches(from, single_cell(token)?)),
            _ => None,
        }
    }

    /// Like [`Self::fits`], but a token off the board is found only by an alternative that says where
    /// else to look.
    pub fn finds(&mut self, term: &Term, id: TokenId) -> Result<bool> {
        match (self.scene.state().tokens.get(id).place, term) {
            (Place::Board | Place::Passing, _) => self.fits(term, id),
            (Place::Gone, _) => Ok(false),
            (_, Term::All(terms)) if terms.iter().any(names_place_off_board) => self.fits(term, id),
            (_, Term::All(terms)) => Ok(self.any_finds_off_board(terms, id)? && self.fits(term, id)?),
            (_, Term::Any(terms)) => self.any_finds_off_board(terms, id),
            _ => Ok(term.looks_off_board() && self.fits(term, id)?),
        }
    }

    #[inline]
    fn any_finds_off_board(&mut self, terms: &[Term], id: TokenId) -> Result<bool> {
        for term in terms {
            if term.looks_off_board() && self.finds(term, id)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn card_fits(&mut self, term: &Term, card: CardId) -> Result<bool> {
        self.holds(term, &mut |evaluator, leaf| match leaf {
            Term::Label(label) => Ok(evaluator.scene.card_has(card, *label)),
            Term::Token(test) => evaluator.token_test(test, Bearer::Card(card)),
            Term::Owner(wanted) => {
                Ok(evaluator.scene.buyer().is_some_and(|buyer| evaluator.owner_fits(*wanted, Some(buyer))))
            }
            Term::Origin => Ok(*evaluator.origin()? == Value::Card(card)),
            _ => Ok(false),
        })
    }
}

/// A token's cell, if it stands on the board and covers just one.
#[inline]
fn single_cell(token: &Token) -> Option<Cell> {
    if token.place == Place::Board && token.size == (1, 1) { token.cell } else { None }
}

/// Whether a term is itself `held`, `anywhere` or a pile, rather than containing one.
#[inline]
fn names_place_off_board(term: &Term) -> bool {
    matches!(term, Term::Token(_)) && term.looks_off_board()
}
