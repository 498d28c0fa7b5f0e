//! Holds candidates against selectors and the sets that scripts give.

use super::candidates::Candidates;
use crate::board::{CellSet, Direction};
use crate::formation::{Label, Selector, View};
use crate::pack::Pick;
use crate::play::access::Reader;
use crate::state::{CardId, Value};
use crate::text::{Problem, Result, normal};
use crate::work::cost;

/// Which candidates a set leaves.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    Inside,
    Outside,
}

impl Reader<'_> {
    /// The cells that a value is or covers; none if it has no place on the board.
    fn cells_of(&self, value: &Value) -> CellSet {
        self.meter.add(value.cells_cost(&self.rules.board) + self.rules.board.set_cost());
        value.cells(&self.rules.board, self.state).unwrap_or_default()
    }

    /// Whether a set that a script gave holds a candidate. A set of cells holds the tokens on them.
    pub fn holds(&self, set: &Value, candidate: &Value) -> bool {
        match (set, candidate) {
            (Value::Flag(all), _) => *all,
            (Value::Cells(set), Value::Cell(cell)) => set.contains(*cell),
            (Value::Tokens(set), Value::Token(token)) => {
                self.meter.add(set.len() as u64 / 2);
                set.contains(token)
            }
            (Value::Match(found), Value::Token(token)) => {
                found.members.iter().any(|member| member.token == Some(*token))
            }
            (Value::Cells(_) | Value::Cell(_), Value::Token(_))
            | (Value::Tokens(_) | Value::Token(_) | Value::Match(_), Value::Cell(_)) => {
                self.cells_of(set).meets(&self.cells_of(candidate))
            }
            (Value::List(items), _) => {
                self.meter.add_each(items.len(), cost::COPY);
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

    /// Keeps the candidates that a set holds, or those that it does not.
    pub(super) fn keep(&self, candidates: &mut Candidates, keep: Keep, set: &Value) -> Result<()> {
        let inside = keep == Keep::Inside;
        match (&mut *candidates, set) {
            (Candidates::Cells(cells), Value::Cells(set)) if inside => *cells &= set,
            (Candidates::Cells(cells), Value::Cells(set)) => *cells -= set,
            (_, Value::Flag(all)) if *all == inside => {}
            (Candidates::Tokens(tokens), Value::Cells(set)) => {
                self.meter.spend_each(tokens.len(), 2 * self.rules.board.set_cost())?;
                tokens.retain(|&mut id| self.state.tokens.cells(&self.rules.board, id).meets(set) == inside);
            }
            _ => candidates.retain(|candidate| {
                self.meter.spend(cost::VISIT)?;
                Ok(self.holds(set, candidate) == inside)
            })?,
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
                for &token in tokens {
                    if !selector.fits(self, view, token)? {
                        return Ok(false);
                    }
                }
                Ok(true)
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
        let cards_with = |label: Label| match label {
            Label::Tag(tag) => Some(rules.cards_tagged(tag)),
            _ => None,
        };
        let mut cards: Vec<CardId> = match selector.one_of(&|label| cards_with(label).map(Vec::len)) {
            Some(labels) => labels.into_iter().filter_map(cards_with).flatten().copied().collect(),
            None => rules.card_ids().collect(),
        };
        self.meter.add_each(cards.len(), cost::COPY);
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
        match (pick, given, &mut *into) {
            (_, Value::Nothing, _) => {}
            (_, Value::Cells(more), Candidates::Cells(cells)) => *cells |= &more,
            (_, Value::List(items), _) => {
                for item in items {
                    self.meter.spend(cost::VISIT + into.scan_cost())?;
                    self.gather(into, pick, item)?;
                }
            }
            (Pick::Token, value, _) => return self.gather_tokens(into, value),
            (Pick::Word, Value::Word(word), _) => into.add(Value::word(&normal(&word))),
            (Pick::Card, Value::Word(word), _) => into.add(self.rules.lookup(None).card(&word)?.into()),
            (Pick::Card, Value::Card(card), _) if self.rules[card].removed => {}
            (Pick::Direction, Value::Word(word), _) => match Direction::parse(&word) {
                Some(direction) => into.add(direction.into()),
                None => return Err(wrong_sort(pick, &Value::Word(word))),
            },
            (Pick::Cell, value @ (Value::Token(_) | Value::Tokens(_)), Candidates::Cells(cells)) => {
                *cells |= &self.cells_of(&value);
            }
            (Pick::Cell, value @ Value::Cell(_), _)
            | (Pick::Card, value @ Value::Card(_), _)
            | (Pick::Player, value @ Value::Player(_), _)
            | (Pick::Timer, value @ Value::Timer(_), _)
            | (Pick::Direction, value @ Value::Direction(_), _)
            | (Pick::Number, value @ Value::Number(_), _)
            | (Pick::Formation, value @ Value::Match(_), _) => into.add(value),
            (_, other, _) => return Err(wrong_sort(pick, &other)),
        }
        Ok(())
    }

    /// Adds the tokens that a script gave and that are still in play, or the top stacks on some cells.
    #[inline]
    fn gather_tokens(&self, into: &mut Candidates, given: Value) -> Result<()> {
        let tokens = &self.state.tokens;
        match (given, &mut *into) {
            (Value::Tokens(more), Candidates::Tokens(all)) if all.is_empty() => {
                *all = more;
                all.retain(|&mut id| tokens.is_alive(id));
            }
            (Value::Tokens(more), _) => {
                for id in more.into_iter().filter(|&id| tokens.is_alive(id)) {
                    self.meter.spend(into.scan_cost())?;
                    into.add(id.into());
                }
            }
            (Value::Token(id), _) if tokens.is_alive(id) => into.add(id.into()),
            (Value::Token(_), _) => {}
            (Value::Cells(cells), _) => {
                for id in cells.iter().flat_map(|cell| tokens.uppermost(cell)) {
                    self.meter.spend(into.scan_cost())?;
                    into.add(id.into());
                }
            }
            (other, _) => return Err(wrong_sort(Pick::Token, &other)),
        }
        Ok(())
    }
}

impl Pick {
    pub fn noun(self) -> &'static str {
        match self {
            Pick::Token => "token",
            Pick::Cell => "cell",
            Pick::Card => "card",
            Pick::Player => "player",
            Pick::Timer => "timer",
            Pick::Direction => "direction",
            Pick::Word => "word",
            Pick::Number => "number",
            Pick::Formation => "formation match",
        }
    }
}

#[cold]
fn wrong_sort(pick: Pick, given: &Value) -> Problem {
    Problem::new(format!("this choice picks a {}, but was given {}", pick.noun(), given.noun()))
}
