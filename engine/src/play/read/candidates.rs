//! The set of things that a choice could be.

use crate::board::CellSet;
use crate::pack::Pick;
use crate::state::{TokenList, Value};
use crate::text::Result;
use crate::work::cost;

/// Candidates, held in the form that narrows fastest.
#[derive(Clone, Debug)]
pub enum Candidates {
    Cells(CellSet),
    Tokens(TokenList),
    Values(Vec<Value>),
}

impl Candidates {
    pub(super) fn none(pick: Pick) -> Self {
        match pick {
            Pick::Cell => Candidates::Cells(CellSet::EMPTY),
            Pick::Token => Candidates::Tokens(TokenList::new()),
            _ => Candidates::Values(Vec::new()),
        }
    }

    /// Some values as a set. The order they come in makes no difference to tokens or cells.
    pub fn of(pick: Pick, values: impl IntoIterator<Item = Value>) -> Self {
        let mut all = Self::none(pick);
        for value in values {
            all.add(value);
        }
        if let Candidates::Tokens(tokens) = &mut all {
            tokens.sort_unstable();
        }
        all
    }

    /// The one candidate of a choice of as many as are typed: these, in this order.
    pub fn one_list(items: Vec<Value>) -> Self {
        Candidates::Values(vec![Value::List(items)])
    }

    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Candidates::Cells(cells) => cells.len(),
            Candidates::Tokens(tokens) => tokens.len(),
            Candidates::Values(values) => values.len(),
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        match self {
            Candidates::Cells(cells) => cells.is_empty(),
            Candidates::Tokens(tokens) => tokens.is_empty(),
            Candidates::Values(values) => values.is_empty(),
        }
    }

    /// The work of looking for one candidate, or of taking one out.
    #[inline]
    pub(super) fn scan_cost(&self) -> u64 {
        match self {
            Candidates::Cells(cells) => cells.far_words() as u64,
            Candidates::Tokens(tokens) => tokens.len() as u64 / 2,
            Candidates::Values(values) => values.len() as u64 * cost::SCAN,
        }
    }

    #[inline]
    pub fn get(&self, position: usize) -> Option<Value> {
        match self {
            Candidates::Cells(cells) => cells.nth(position).map(Value::Cell),
            Candidates::Tokens(tokens) => tokens.get(position).copied().map(Value::Token),
            Candidates::Values(values) => values.get(position).cloned(),
        }
    }

    /// Visits the candidates in order, until `visit` says yes.
    #[inline]
    pub(super) fn any(self, mut visit: impl FnMut(Value) -> Result<bool>) -> Result<bool> {
        match self {
            Candidates::Cells(cells) => any_of(cells.iter().map(Value::Cell), &mut visit),
            Candidates::Tokens(tokens) => any_of(tokens.iter().copied().map(Value::Token), &mut visit),
            Candidates::Values(values) => any_of(values.into_iter(), &mut visit),
        }
    }

    /// Removes and returns one candidate.
    #[inline]
    pub fn take(&mut self, position: usize) -> Option<Value> {
        match self {
            Candidates::Cells(cells) => {
                let cell = cells.nth(position)?;
                cells.remove(cell);
                Some(Value::Cell(cell))
            }
            Candidates::Tokens(tokens) if position < tokens.len() => {
                Some(Value::Token(tokens.remove(position)))
            }
            Candidates::Values(values) if position < values.len() => Some(values.remove(position)),
            _ => None,
        }
    }

    pub fn to_vec(&self) -> Vec<Value> {
        match self {
            Candidates::Cells(cells) => cells.iter().map(Value::Cell).collect(),
            Candidates::Tokens(tokens) => tokens.iter().copied().map(Value::Token).collect(),
            Candidates::Values(values) => values.clone(),
        }
    }

    /// The candidates as one value for a script.
    pub fn into_value(self) -> Value {
        match self {
            Candidates::Cells(cells) => cells.into(),
            Candidates::Tokens(tokens) => tokens.into(),
            Candidates::Values(values) => Value::List(values),
        }
    }

    /// Adds a candidate that is not there yet. One of the wrong kind is left out.
    pub(super) fn add(&mut self, value: Value) {
        match (self, value) {
            (Candidates::Cells(cells), Value::Cell(cell)) => cells.insert(cell),
            (Candidates::Tokens(tokens), Value::Token(token)) if !tokens.contains(&token) => {
                tokens.push(token);
            }
            (Candidates::Values(values), value) if !values.contains(&value) => values.push(value),
            _ => {}
        }
    }

    /// Keeps the candidates to which `test` says yes. Once it has failed, it is not asked again.
    #[inline]
    pub fn retain(&mut self, mut test: impl FnMut(&Value) -> Result<bool>) -> Result<()> {
        let mut outcome: Result<()> = Ok(());
        let mut is_kept = |value: &Value| {
            if outcome.is_err() {
                return true;
            }
            match test(value) {
                Ok(passed) => passed,
                Err(problem) => {
                    outcome = Err(problem);
                    true
                }
            }
        };
        match self {
            Candidates::Cells(cells) => *cells = cells.iter().filter(|&cell| is_kept(&cell.into())).collect(),
            Candidates::Tokens(tokens) => tokens.retain(|token| is_kept(&(*token).into())),
            Candidates::Values(values) => values.retain(is_kept),
        }
        outcome
    }
}

#[inline]
fn any_of(values: impl Iterator<Item = Value>, test: &mut impl FnMut(Value) -> Result<bool>) -> Result<bool> {
    for value in values {
        if test(value)? {
            return Ok(true);
        }
    }
    Ok(false)
}
