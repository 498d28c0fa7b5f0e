//! The values that a script gave to a function, read by position as the types that the function needs.

use super::form::Form;
use super::quoted::Quoted;
use super::values::{signed_time, to_amount, token_list};
use crate::board::{Cell, CellSet, Direction};
use crate::formation::{Field, Scene, Selector, View, Vocabulary};
use crate::pack::{Lookup, Rules};
use crate::play::Destination;
use crate::play::{Reader, Wanted};
use crate::script::caller::{Caller, Selectors};
use crate::state::{
    Bearer, CardId, FormationId, PileId, PlayerId, RoleId, Routes, State, TimerId, TokenId, TokenList,
    TraitId, Value,
};
use crate::text::{Problem, Result, Span, Text};
use crate::words::Speaker;
use crate::work::Meter;
use std::any::Any;
use std::borrow::Cow;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

pub(super) struct Arguments<'a> {
    pub rules: &'a Rules,
    pub selectors: &'a Selectors,
    pub meter: &'a Meter,
    pub caller: Caller,
    /// The function that was called, for messages.
    pub form: &'a Form,
    pub values: &'a mut [Cow<'a, Value>],
    /// What those that are quoted words mean, as far as that is kept.
    pub quoted: &'a [Option<Quoted>],
}

/// A selector that is kept with the script, or one that the script made up as it ran.
pub(super) enum GivenSelector<'a> {
    Quoted(&'a Selector, Span),
    MadeUp(Rc<Selector>),
}

impl Deref for GivenSelector<'_> {
    type Target = Selector;

    #[inline]
    fn deref(&self) -> &Selector {
        match self {
            GivenSelector::Quoted(selector, _) => selector,
            GivenSelector::MadeUp(selector) => selector,
        }
    }
}

impl<'a> Arguments<'a> {
    /// Looks names up on behalf of the calling script's pack.
    pub fn lookup(&self) -> Lookup<'a> {
        self.rules.lookup(self.caller.pack)
    }

    /// A value, or nothing if it was left out.
    #[inline]
    pub fn get(&self, position: usize) -> &Value {
        const NOTHING: &Value = &Value::Nothing;
        self.values.get(position).map_or(NOTHING, |value| value)
    }

    #[inline]
    pub fn take(&mut self, position: usize) -> Value {
        match self.values.get_mut(position) {
            Some(Cow::Owned(value)) => std::mem::take(value),
            Some(Cow::Borrowed(value)) => value.copy(),
            None => Value::Nothing,
        }
    }

    /// Takes the values from a position on.
    pub fn take_rest(&mut self, from: usize) -> Vec<Value> {
        (from..self.values.len()).map(|position| self.take(position)).collect()
    }

    /// Whether a value is there, and is not nothing.
    #[inline]
    pub fn is_given(&self, position: usize) -> bool {
        !matches!(self.get(position), Value::Nothing)
    }

    /// Reads a value that may be left out, or be nothing.
    pub fn optional<T>(
        &self,
        position: usize,
        read: impl FnOnce(&Self, usize) -> Result<T>,
    ) -> Result<Option<T>> {
        if self.is_given(position) { read(self, position).map(Some) } else { Ok(None) }
    }

    /// The problem of a value that is not of the `expected` kind.
    pub fn wrong(&self, position: usize, expected: &str) -> Problem {
        let name = self.form.name();
        let parameter = self.form.parameter(position);
        let given = self.get(position).noun();
        Problem::new(format!("`{name}` needs {expected} for `{parameter}`, but was given {given}"))
            .hint(format!("the form is `{}`", self.form.text))
    }

    pub fn number(&self, position: usize) -> Result<i64> {
        match self.get(position) {
            Value::Number(number) => Ok(*number),
            _ => Err(self.wrong(position, "a number")),
        }
    }

    pub fn amount(&self, position: usize) -> Result<u32> {
        self.number(position).map(to_amount)
    }

    /// Milliseconds, or a time in words such as `"30s"` or `"-1m"`.
    pub fn time(&self, position: usize) -> Result<i64> {
        let time = match self.get(position) {
            Value::Number(number) => Some(*number),
            Value::Word(word) => signed_time(word),
            _ => None,
        };
        time.ok_or_else(|| self.wrong(position, "milliseconds or a time such as \"30s\""))
    }

    pub fn word(&self, position: usize) -> Result<&Arc<str>> {
        match self.get(position) {
            Value::Word(word) => Ok(word),
            _ => Err(self.wrong(position, "a word in quotes")),
        }
    }

    /// What a word names. One that stands in quotes in the script is looked up only once.
    #[inline]
    pub fn named<T: Any + Copy + Send + Sync>(
        &self,
        position: usize,
        find: impl Fn(Lookup<'a>, &str) -> Result<T>,
    ) -> Result<T> {
        let look_up = || find(self.lookup(), self.word(position)?);
        if let Some(Some(quoted)) = self.quoted.get(position)
            && let Some(known) = quoted.meaning(look_up)?
        {
            return Ok(*known);
        }
        look_up()
    }

    pub fn token(&self, position: usize) -> Result<TokenId> {
        match self.get(position) {
            Value::Token(token) => Ok(*token),
            _ => Err(self.wrong(position, "a token")),
        }
    }

    pub fn timer(&self, position: usize) -> Result<TimerId> {
        match self.get(position) {
            Value::Timer(timer) => Ok(*timer),
            _ => Err(self.wrong(position, "a timer")),
        }
    }

    /// The index of an event's frame.
    pub fn event_frame(&self, position: usize) -> Result<usize> {
        match self.get(position) {
            Value::Occasion(index) => Ok(*index as usize),
            _ => Err(self.wrong(position, "an event")),
        }
    }

    pub fn bearer(&self, position: usize) -> Result<Bearer> {
        self.get(position)
            .bearer()
            .ok_or_else(|| self.wrong(position, "a token, a card, a player or the game"))
    }

    pub fn player(&self, position: usize) -> Result<PlayerId> {
        match self.get(position) {
            Value::Player(player) => Ok(*player),
            Value::Word(_) => self.named(position, |lookup, word| lookup.rules.find_player(word)),
            _ => Err(self.wrong(position, "a player")),
        }
    }

    /// A player, or nothing for nobody.
    pub fn owner(&self, position: usize) -> Result<Option<PlayerId>> {
        self.optional(position, Self::player)
    }

    pub fn card(&self, state: &State, position: usize) -> Result<CardId> {
        match self.get(position) {
            Value::Card(card) => Ok(*card),
            Value::Token(token) => Ok(state.tokens.get(*token).card),
            Value::Word(_) => self.named(position, |lookup, word| lookup.any_card(word)),
            _ => Err(self.wrong(position, "a card")),
        }
    }

    /// A trait by name, or the one written on a card.
    pub fn trait_id(&self, position: usize) -> Result<Option<TraitId>> {
        match self.get(position) {
            Value::Word(_) => self.named(position, |lookup, word| lookup.trait_id(word)).map(Some),
            Value::Card(card) => Ok(self.rules[*card].own_trait),
            Value::Trait(instance) => Ok(Some(instance.id)),
            _ => Err(self.wrong(position, "a trait's name or a card")),
        }
    }

    /// A token's stat or counter, by name.
    pub fn field(&self, position: usize) -> Result<Field> {
        self.named(position, |lookup, word| lookup.field(word))
    }

    pub fn formation(&self, position: usize) -> Result<FormationId> {
        self.named(position, |lookup, word| lookup.formation(word))
    }

    pub fn pile(&self, position: usize) -> Result<PileId> {
        self.named(position, |lookup, word| lookup.pile(word))
    }

    pub fn role(&self, position: usize) -> Result<RoleId> {
        self.named(position, |lookup, word| lookup.rules.names.roles.find(word, None).map(RoleId::new))
    }

    /// Inside a token, or else on a cell.
    pub fn destination(&self, state: &State, position: usize) -> Result<Destination> {
        match self.get(position) {
            Value::Token(holder) => Ok(Destination::Inside(*holder)),
            _ => self.cell(state, position).map(Destination::Cell),
        }
    }

    pub fn cell(&self, state: &State, position: usize) -> Result<Cell> {
        match self.get(position) {
            Value::Cell(cell) => Ok(*cell),
            Value::Token(token) => state
                .tokens
                .outermost(*token)
                .cell
                .ok_or_else(|| self.wrong(position, "something on the board")),
            Value::Word(word) => Speaker::new(self.rules, state).cell(word),
            _ => Err(self.wrong(position, "a cell")),
        }
    }

    pub fn direction(&self, position: usize) -> Result<Direction> {
        match self.get(position) {
            Value::Direction(direction) => Ok(*direction),
            Value::Word(_) => self.named(position, |lookup, word| lookup.rules.board.shape().direction(word)),
            _ => Err(self.wrong(position, "a direction")),
        }
    }

    #[inline]
    pub fn selector(&self, position: usize) -> Result<GivenSelector<'a>> {
        let compile = || Selector::compile(&Text::typed(self.word(position)?), &self.lookup(), &[]);
        if let Some(Some(quoted)) = self.quoted.get(position)
            && let Some(selector) = quoted.meaning(compile)?
        {
            return Ok(GivenSelector::Quoted(selector, quoted.span));
        }
        self.selectors
            .compiled(self.rules, self.caller.pack, self.word(position)?, self.meter)
            .map(GivenSelector::MadeUp)
    }

    /// What a selector finds. That of one in quotes is worked out once in a search.
    #[inline]
    pub fn select(
        &self,
        reader: &mut Reader<'_>,
        position: usize,
        wanted: Wanted,
        view: View<'_>,
    ) -> Result<Value> {
        let selector = self.selector(position)?;
        let key = match selector {
            GivenSelector::Quoted(selector, span) => {
                reader.reading.memo.key_of_selector(selector, span, wanted, view)
            }
            GivenSelector::MadeUp(_) => None,
        };
        reader.once(key, |reader| match wanted {
            Wanted::Cells => selector.cells(reader, view).map(Value::Cells),
            Wanted::Tokens => selector.tokens(reader, view).map(Value::Tokens),
            Wanted::Cards => reader.cards(&selector, view).map(Value::List),
            Wanted::Count => selector.count(reader, view).map(Value::from),
        })
    }

    /// Cells, whatever stands for some, or a selector.
    pub fn cells(&self, reader: &mut Reader<'_>, position: usize) -> Result<CellSet> {
        match self.get(position) {
            Value::Word(_) => {
                let view = View::of(reader.reading.player);
                self.selector(position)?.cells(reader, view)
            }
            Value::Nothing => Ok(CellSet::EMPTY),
            value => {
                self.meter.add(value.cells_cost(&self.rules.board));
                let cells = value.cells(&self.rules.board, reader.state);
                cells.ok_or_else(|| self.wrong(position, "cells, tokens or a selector"))
            }
        }
    }

    /// A token, several, or a selector.
    pub fn tokens(&self, reader: &mut Reader<'_>, position: usize) -> Result<TokenList> {
        match self.get(position) {
            Value::Word(_) => {
                let view = View::of(reader.reading.player);
                self.selector(position)?.tokens(reader, view)
            }
            value => token_list(value).ok_or_else(|| self.wrong(position, "tokens")),
        }
    }

    pub fn routes(&self, position: usize) -> Result<Arc<Routes>> {
        match self.get(position) {
            Value::Route(routes) => Ok(Arc::clone(routes)),
            _ => Err(self.wrong(position, "a route")),
        }
    }

    /// Routes of which there is exactly one.
    pub fn single_route(&self, position: usize) -> Result<Arc<Routes>> {
        let routes = self.routes(position)?;
        if routes.is_set {
            let name = self.form.name();
            return Err(Problem::new(format!("`{name}` takes the route of one token or cell, not of a set")));
        }
        Ok(routes)
    }

    /// A number, or a stat or counter of a token by name. One that the token lacks is 0.
    pub fn budget(&self, reader: &mut Reader<'_>, position: usize, token: Option<TokenId>) -> Result<u32> {
        let (Value::Word(_), Some(token)) = (self.get(position), token) else {
            return self.amount(position);
        };
        let field = self.field(position)?;
        match reader.read(Bearer::Token(token), field)? {
            Value::Number(number) => Ok(to_amount(number)),
            Value::Nothing => Ok(0),
            _ => Err(self.wrong(position, "a number, or the name of a stat that is one")),
        }
    }
}

/// The player that a function is about when it is given none: whoever `my` is, or else whose turn it is.
pub(super) fn acting_player(reader: &Reader<'_>) -> PlayerId {
    reader.reading.player.unwrap_or(reader.state.turn.player)
}
