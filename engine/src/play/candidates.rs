//! The set of things that a choice could be.

use super::Play;
use crate::board::{CellSet, Direction};
use crate::formation::{Label, Selector, View};
use crate::pack::Pick;
use crate::state::*;
use crate::text::{Problem, Result};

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
            other => other.len() == 0,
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
        let mut said = |value: Value| visit(value).map(|yes| yes.then_some(true)).transpose();
        let found = match self {
            Candidates::Cells(cells) => cells.iter().find_map(|cell| said(cell.into())),
            Candidates::Tokens(tokens) => tokens.iter().find_map(|&token| said(token.into())),
            Candidates::Values(values) => values.into_iter().find_map(said),
        };
        found.unwrap_or(Ok(false))
    }

    /// Removes and returns one candidate.
    #[inline]
    pub fn take(&mut self, position: usize) -> Option<Value> {
        let value = self.get(position)?;
        match (self, &value) {
            (Candidates::Cells(cells), Value::Cell(cell)) => cells.remove(*cell),
            (Candidates::Tokens(tokens), _) => _ = tokens.remove(position),
            (Candidates::Values(values), _) => _ = values.remove(position),
            _ => {}
        }
        Some(value)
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
                tokens.push(token)
            }
            (Candidates::Values(values), value) if !values.contains(&value) => values.push(value),
            _ => {}
        }
    }

    /// Some values as a set. The order they come in makes no difference to tokens or cells.
    pub(super) fn of(pick: Pick, values: impl IntoIterator<Item = Value>) -> Self {
        let mut all = Self::none(pick);
        all.extend(values);
        if let Candidates::Tokens(tokens) = &mut all {
            tokens.sort_unstable();
        }
        all
    }

    #[inline]
    pub(super) fn retain(&mut self, mut keep: impl FnMut(&Value) -> Result<bool>) -> Result<()> {
        let mut failure = None;
        let mut keep = |value: &Value| {
            failure.is_some() || keep(value).map_err(|problem| failure = Some(problem)).unwrap_or(true)
        };
        match self {
            Candidates::Cells(cells) => *cells = cells.iter().filter(|&cell| keep(&cell.into())).collect(),
            Candidates::Tokens(tokens) => tokens.retain(|token| keep(&(*token).into())),
            Candidates::Values(values) => values.retain(keep),
        }
        failure.map_or(Ok(()), Err)
    }
}

impl Pick {
    pub fn noun(self) -> &'static str {
        ["token", "cell", "card", "player", "timer", "direction", "word", "number", "formation match"]
            [self as usize]
    }
}

impl Play<'_> {
    /// Whether a set that a script gave holds a candidate. A set of cells holds the tokens on them.
    pub fn holds(&self, set: &Value, candidate: &Value) -> bool {
        let cells = |value: &Value| value.cells(&self.rules.board, self.state).unwrap_or_default();
        match (set, candidate) {
            (Value::Flag(all), _) => *all,
            (Value::Cells(set), Value::Cell(cell)) => set.contains(*cell),
            (Value::Tokens(set), Value::Token(token)) => set.contains(token),
            (Value::Match(found), Value::Token(token)) => {
                found.members.iter().any(|member| member.token == Some(*token))
            }
            (Value::Cells(_) | Value::Cell(_), Value::Token(_))
            | (Value::Tokens(_) | Value::Token(_) | Value::Match(_), Value::Cell(_)) => {
                cells(set).meets(&cells(candidate))
            }
            (Value::List(items), _) => {
                items.iter().any(|item| item == candidate || self.is_named(candidate, item))
            }
            _ => set == candidate,
        }
    }

    /// Whether `name` is a word that names a card or player.
    fn is_named(&self, value: &Value, name: &Value) -> bool {
        match (value, name) {
            (Value::Card(card), Value::Word(word)) => self.rules.names.cards.get(word) == Some(card.index()),
            (Value::Player(player), Value::Word(word)) => self.rules.player(word) == Some(*player),
            _ => false,
        }
    }

    /// Keeps the candidates that a set holds, or with `inside` false those that it does not.
    pub(super) fn keep_in(&self, candidates: &mut Candidates, set: &Value, inside: bool) -> Result<()> {
        match (&mut *candidates, set) {
            (Candidates::Cells(cells), Value::Cells(set)) if inside => *cells &= set,
            (Candidates::Cells(cells), Value::Cells(set)) => *cells -= set,
            (_, Value::Flag(all)) if *all == inside => {}
            (Candidates::Tokens(tokens), Value::Cells(set)) => {
                tokens.retain(|&mut id| self.state.tokens.cells(&self.rules.board, id).meets(set) == inside)
            }
            _ => return candidates.retain(|candidate| Ok(self.holds(set, candidate) == inside)),
        }
        Ok(())
    }

    /// Keeps the candidates that fit a selector, or with `fitting` false those that do not.
    pub fn keep_fitting(
        &mut self,
        candidates: &mut Candidates,
        selector: &Selector,
        view: View<'_>,
        fitting: bool,
    ) -> Result<()> {
        match candidates {
            Candidates::Cells(cells) => {
                let found = selector.keep_cells(self, view, cells)?;
                *cells = if fitting { found } else { &*cells - &found };
                Ok(())
            }
            Candidates::Tokens(tokens) if tokens.len() > 1 => {
                selector.keep_tokens(self, view, tokens, fitting)
            }
            _ => candidates.retain(|candidate| Ok(self.fits(candidate, selector, view)? == fitting)),
        }
    }

    /// Whether a token, card or cell fits a selector, or every one of several does.
    pub fn fits(&mut self, value: &Value, selector: &Selector, view: View<'_>) -> Result<bool> {
        match value {
            Value::Token(token) => selector.fits(self, view, *token),
            Value::Card(card) => selector.fits_card(self, view, *card),
            Value::Tokens(tokens) => {
                tokens.iter().try_fold(true, |all, &token| Ok(all && selector.fits(self, view, token)?))
            }
            other => match other.cells(&self.rules.board, self.state) {
                Some(cells) => Ok(selector.keep_cells(self, view, &cells)? == cells),
                None => Ok(false),
            },
        }
    }

    /// The cards that fit a selector.
    pub fn cards(&mut self, selector: &Selector, view: View<'_>) -> Result<Vec<Value>> {
        let rules = self.rules;
        let having =
            |label| if let Label::Tag(tag) = label { Some(&rules.tagged[tag.index()]) } else { None };
        let mut cards: Vec<CardId> = match selector.one_of(&|label| having(label).map(Vec::len)) {
            Some(labels) => labels.into_iter().filter_map(having).flatten().copied().collect(),
            None => rules.card_ids().collect(),
        };
        cards.sort_unstable();
        cards.dedup();
        let mut fitting = Vec::with_capacity(cards.len());
        for card in cards {
            if selector.fits_card(self, view, card)? {
                fitting.push(card.into());
            }
        }
        Ok(fitting)
    }

    /// Adds what a script gave to some candidates.
    pub(super) fn gather(&self, into: &mut Candidates, pick: Pick, given: Value) -> Result<()> {
        let tokens = &self.state.tokens;
        match (pick, given, &mut *into) {
            (_, Value::Nothing, _) => {}
            (_, Value::Cells(more), Candidates::Cells(cells)) => *cells |= &more,
            (_, Value::List(items), _) => {
                return items.into_iter().try_for_each(|item| self.gather(into, pick, item));
            }
            (Pick::Token, Value::Tokens(more), Candidates::Tokens(all)) if all.is_empty() => {
                *all = more;
                all.retain(|&mut id| tokens.is_alive(id));
            }
            (Pick::Token, Value::Tokens(more), _) => {
                more.into_iter().filter(|&id| tokens.is_alive(id)).for_each(|id| into.add(id.into()))
            }
            (Pick::Token, Value::Token(id), _) => into.extend(tokens.is_alive(id).then_some(id.into())),
            (Pick::Token, Value::Cells(cells), _) => {
                into.extend(cells.iter().filter_map(|cell| tokens.top(cell)).map(Value::Token))
            }
            (Pick::Word, Value::Word(word), _) => into.add(Value::word(&crate::text::normal(&word))),
            (Pick::Card, Value::Word(word), _) => into.add(self.rules.lookup(None).card(&word)?.into()),
            (Pick::Direction, Value::Word(word), _) if Direction::parse(&word).is_some() => {
                into.extend(Direction::parse(&word).map(Value::from))
            }
            (Pick::Card, Value::Card(card), _) => {
                into.extend((!self.rules[card].removed).then_some(card.into()))
            }
            (Pick::Cell, value @ (Value::Token(_) | Value::Tokens(_)), Candidates::Cells(cells)) => {
                *cells |= &value.cells(&self.rules.board, self.state).unwrap_or_default();
            }
            (Pick::Cell, value @ Value::Cell(_), _)
            | (Pick::Player, value @ Value::Player(_), _)
            | (Pick::Timer, value @ Value::Timer(_), _)
            | (Pick::Direction, value @ Value::Direction(_), _)
            | (Pick::Number, value @ Value::Number(_), _)
            | (Pick::Formation, value @ Value::Match(_), _) => into.add(value),
            (_, other, _) => {
                return Err(Problem::new(format!(
                    "this choice picks a {}, but was given {}",
                    pick.noun(),
                    other.noun()
                )));
            }
        }
        Ok(())
    }
}

impl Extend<Value> for Candidates {
    fn extend<I: IntoIterator<Item = Value>>(&mut self, values: I) {
        values.into_iter().for_each(|value| self.add(value));
    }
}
