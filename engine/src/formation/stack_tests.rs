//! Finds the cells that have room for something, and those whose stack is of some size.

use super::evaluator::Evaluator;
use super::scene::Scene;
use super::term::{Comparison, Newcomer};
use crate::board::CellSet;
use crate::state::{CardId, Place, Token, TokenList, Tokens, Value};
use crate::text::{Problem, Result};
use crate::work::cost;

impl<S: Scene> Evaluator<'_, '_, S> {
    /// The cells that `room for` fits.
    pub fn room_for(&self, newcomer: &Newcomer) -> Result<CellSet> {
        let group = match newcomer {
            Newcomer::Named(anchor) => self.newcomers(self.anchor_value(anchor)?)?,
            Newcomer::InWindow(role) => self.newcomers(&self.scene.window_value(*role))?,
            Newcomer::Card(card) => self.newcomers(&Value::Card(*card))?,
            Newcomer::OnLayer(layer) => vec![Tokens::blank(CardId::default(), self.view.player, *layer)],
        };
        let board = self.scene.board();
        let tokens = &self.scene.state().tokens;
        let is_large = group.iter().any(|token| token.size != (1, 1));
        let tried = if is_large { board.all().len() } else { self.occupied::<CellSet>().len() };
        for token in &group {
            let footprint = u64::from(token.size.0) * u64::from(token.size.1);
            let comparisons = (tokens.layers() * group.len()) as u64;
            self.scene.meter().spend_each(tried, cost::VISIT + (footprint + comparisons) * cost::SCAN)?;
        }
        self.scene.meter().add(3 * board.set_cost());
        Ok(tokens.cells_with_room(board, &group))
    }

    /// The tokens that a value stands for, as they would arrive. None at all if they never could.
    fn newcomers(&self, value: &Value) -> Result<Vec<Token>> {
        let tokens = &self.scene.state().tokens;
        let mut ids = match value {
            Value::Nothing => TokenList::new(),
            Value::Card(card) => return Ok(Vec::from_iter(self.scene.arrival(*card, self.view.player))),
            Value::Cell(cell) => tokens.stack_at(*cell),
            Value::Token(id) => TokenList::from_slice(&[*id]),
            Value::Tokens(ids) => ids.clone(),
            Value::Match(found) => found.tokens(),
            Value::List(items) => {
                let mut ids = TokenList::new();
                for item in items {
                    let Value::Token(id) = item else { return Err(takes_no_room(item)) };
                    ids.push(*id);
                }
                ids
            }
            other => return Err(takes_no_room(other)),
        };
        self.scene.meter().spend_each(ids.len(), cost::VISIT)?;
        ids.sort_unstable();
        ids.dedup();
        if ids.len() > tokens.layers() {
            return Ok(Vec::new());
        }
        let mut group = Vec::new();
        for id in ids {
            let token = *tokens.get(id);
            let Some(fresh) = self.scene.arrival(token.card, token.owner) else { return Ok(Vec::new()) };
            let comes_fresh = matches!(token.place, Place::Pile(..) | Place::Gone);
            group.push(if comes_fresh { Token { id, ..fresh } } else { token });
        }
        Ok(group)
    }

    /// The cells whose stack has a size that compares so with a number.
    pub fn stacks_of_size(&self, comparison: Comparison, number: i64) -> Result<CellSet> {
        let tokens = &self.scene.state().tokens;
        let fits = |size: usize| comparison.holds(&Value::from(size), &Value::Number(number));
        let occupied = self.occupied::<CellSet>();
        self.scene.meter().spend_each(occupied.len(), cost::VISIT + tokens.layers() as u64 * cost::SCAN)?;
        let mut cells = if fits(0) { self.scene.board().all() - &occupied } else { CellSet::EMPTY };
        for cell in occupied.iter() {
            if fits(tokens.stack_at(cell).len()) {
                cells.insert(cell);
            }
        }
        Ok(cells)
    }
}

#[cold]
fn takes_no_room(value: &Value) -> Problem {
    Problem::new(format!("`room for` needs tokens, a card or a cell, but this is {}", value.noun()))
}
