//! The functions that scripts can call, as tables that also drive the checker and the reference.
//!
//! A parameter's name says what it takes. A quoted word given for `selector`, `cells`, `tokens`,
//! `card`, `trait`, `event` and the like is checked when the game loads.

mod chance;
mod change;
mod find;
mod geometry;
mod operators;
mod properties;
mod routes;
mod sequence;
mod timers;

pub(super) use operators::{DESCRIBE, OPERATORS};
pub(super) use properties::{Property, built_in_properties, stat_is_fixed};
pub(super) use routes::heading;

use super::Context;
use crate::board::{Cell, CellSet, Direction};
use crate::formation::{Selector, View};
use crate::pack::{Lookup, Rules};
use crate::play::Play;
use crate::state::*;
use crate::text::{Problem, Result};
use smallvec::SmallVec;
use std::rc::Rc;
use std::sync::Arc;

pub(super) struct Native {
    /// `name(required, optional?, ...)`.
    pub signature: &'static str,
    text: &'static str,
    example: &'static str,
    pub writes: bool,
    pub run: fn(&mut Call<'_>) -> Result<Value>,
}

/// A function that only looks.
const fn reads(
    signature: &'static str,
    text: &'static str,
    example: &'static str,
    run: fn(&mut Call<'_>) -> Result<Value>,
) -> Native {
    Native { signature, text, example, writes: false, run }
}

/// A function that changes the game.
const fn writes(
    signature: &'static str,
    text: &'static str,
    example: &'static str,
    run: fn(&mut Call<'_>) -> Result<Value>,
) -> Native {
    Native { signature, text, example, writes: true, run }
}

const GROUPS: [(&str, &[Native]); 7] = [
    ("Finding things", find::NATIVES),
    ("Distance and sight", geometry::NATIVES),
    ("Routes", routes::NATIVES),
    ("Changing the game", change::NATIVES),
    ("Timers", timers::NATIVES),
    ("Dice, piles and secrets", chance::NATIVES),
    ("Events, the agenda and the result", sequence::NATIVES),
];

pub(super) fn natives() -> impl Iterator<Item = &'static Native> {
    GROUPS.iter().flat_map(|(_, natives)| *natives)
}

/// One line of the script reference.
pub struct ApiEntry {
    pub group: &'static str,
    pub form: String,
    pub text: &'static str,
    /// Empty for a global or a property.
    pub example: &'static str,
}

/// Every function, operator, property and global that scripts have in all games.
pub fn api_reference() -> Vec<ApiEntry> {
    let groups = GROUPS.into_iter().chain([("Operators", OPERATORS)]);
    let functions = groups.flat_map(|(group, natives)| {
        natives.iter().map(move |it| ApiEntry {
            group,
            form: it.signature.to_owned(),
            text: it.text,
            example: it.example,
        })
    });
    let globals = super::GLOBALS.into_iter().map(|(name, _, text)| ApiEntry {
        group: "Globals",
        form: name.to_owned(),
        text,
        example: "",
    });
    let properties = properties::BUILT_IN.iter().map(|it| ApiEntry {
        group: "Properties",
        form: format!("{}.{}", it.of, it.name),
        text: it.text,
        example: "",
    });
    globals.chain(properties).chain(functions).collect()
}

impl Native {
    pub fn name(&self) -> &'static str {
        self.signature.split('(').next().unwrap_or("")
    }

    fn parameters(&self) -> impl Iterator<Item = &'static str> {
        let inside = self.signature.split_once('(').map_or("", |(_, rest)| rest.trim_end_matches(')'));
        inside.split(", ").filter(|name| !name.is_empty())
    }

    pub fn parameter(&self, position: usize) -> &'static str {
        self.parameters().nth(position).unwrap_or("...").trim_end_matches('?')
    }

    /// How many parameters follow its `...`.
    pub fn after_the_rest(&self) -> usize {
        self.parameters().skip_while(|name| *name != "...").skip(1).count()
    }

    pub fn arities(&self) -> std::ops::RangeInclusive<usize> {
        const MOST_EXTRA: usize = 6;
        let required = self.parameters().filter(|name| !name.ends_with(['?', '.'])).count();
        required..=if self.signature.contains("...") {
            required + MOST_EXTRA
        } else {
            self.parameters().count()
        }
    }
}

/// The members of a set or list, for a `for` loop.
pub(super) fn members(set: Value) -> Result<Vec<Value>> {
    Ok(match set {
        Value::Cells(cells) => cells.iter().map(Value::Cell).collect(),
        Value::Tokens(tokens) => tokens.into_iter().map(Value::Token).collect(),
        Value::Match(found) => found.tokens().into_iter().map(Value::Token).collect(),
        Value::List(items) => items,
        other => return Err(Problem::new(format!("{} is not a set or a list", other.noun()))),
    })
}

/// Whether a value is a single thing, or a list of them.
fn is_flat(value: &Value) -> bool {
    let is_single = |value: &Value| !matches!(value, Value::List(_) | Value::Modifier(_) | Value::Group(_));
    if let Value::List(items) = value { items.iter().all(is_single) } else { is_single(value) }
}

/// Checks that an event, window or query is given a value for each role.
pub(super) fn check_roles(rules: &Rules, name: &str, roles: &[RoleId], given: usize) -> Result<()> {
    if roles.len() == given {
        return Ok(());
    }
    let names: Vec<&str> = roles.iter().map(|role| rules.names.roles.name(role.index())).collect();
    Err(Problem::new(format!("`{name}` takes {} values, not {given}", roles.len()))
        .hint(format!("its roles are: {}", names.join(", "))))
}

/// One call of a function, with typed access to its values.
pub(super) struct Call<'a> {
    pub context: Context<'a>,
    pub native: &'static Native,
    pub values: SmallVec<[Value; 4]>,
}

impl<'a> Call<'a> {
    #[inline]
    fn play(&mut self) -> &mut Play<'a> {
        &mut self.context.play
    }

    #[inline]
    fn rules(&self) -> &'a Rules {
        self.context.play.rules
    }

    #[inline]
    fn state(&self) -> &State {
        self.context.play.state
    }

    fn lookup(&self) -> Lookup<'a> {
        self.rules().lookup(self.context.script.map(|script| self.rules().scripts[script].pack))
    }

    /// A value, or nothing if it was left out.
    #[inline]
    fn get(&self, position: usize) -> &Value {
        const NOTHING: &Value = &Value::Nothing;
        self.values.get(position).unwrap_or(NOTHING)
    }

    #[inline]
    fn take(&mut self, position: usize) -> Value {
        self.values.get_mut(position).map(std::mem::take).unwrap_or_default()
    }

    /// The values from a position on.
    fn rest(&mut self, from: usize) -> Vec<Value> {
        self.values.drain(from..).collect()
    }

    /// Reads a value that may be left out, or be nothing.
    fn optional<T>(
        &mut self,
        position: usize,
        read: impl FnOnce(&mut Self, usize) -> Result<T>,
    ) -> Result<Option<T>> {
        (*self.get(position) != Value::Nothing).then(|| read(self, position)).transpose()
    }

    fn wrong(&self, position: usize, expected: &str) -> Problem {
        let (name, parameter) = (self.native.name(), self.native.parameter(position));
        Problem::new(format!(
            "`{name}` needs {expected} for `{parameter}`, but was given {}",
            self.get(position).noun()
        ))
        .hint(format!("the form is `{}`", self.native.signature))
    }

    fn number(&self, position: usize) -> Result<i64> {
        if let Value::Number(number) = self.get(position) {
            Ok(*number)
        } else {
            Err(self.wrong(position, "a number"))
        }
    }

    fn amount(&self, position: usize) -> Result<u32> {
        self.number(position).map(amount)
    }

    /// Milliseconds, or a time in words such as `"30s"` or `"-1m"`.
    fn time(&self, position: usize) -> Result<i64> {
        let time = match self.get(position) {
            Value::Number(number) => Some(*number),
            Value::Word(word) => signed_time(word),
            _ => None,
        };
        time.ok_or_else(|| self.wrong(position, "milliseconds or a time such as \"30s\""))
    }

    fn word(&self, position: usize) -> Result<Arc<str>> {
        if let Value::Word(word) = self.get(position) {
            Ok(Arc::clone(word))
        } else {
            Err(self.wrong(position, "a word in quotes"))
        }
    }

    fn token(&self, position: usize) -> Result<TokenId> {
        if let Value::Token(token) = self.get(position) {
            Ok(*token)
        } else {
            Err(self.wrong(position, "a token"))
        }
    }

    fn timer(&self, position: usize) -> Result<TimerId> {
        if let Value::Timer(timer) = self.get(position) {
            Ok(*timer)
        } else {
            Err(self.wrong(position, "a timer"))
        }
    }

    fn bearer(&self, position: usize) -> Result<Bearer> {
        self.get(position)
            .bearer()
            .ok_or_else(|| self.wrong(position, "a token, a card, a player or the game"))
    }

    fn player(&self, position: usize) -> Result<PlayerId> {
        match self.get(position) {
            Value::Player(player) => Ok(*player),
            Value::Word(word) => self.rules().find_player(word),
            _ => Err(self.wrong(position, "a player")),
        }
    }

    fn card(&self, position: usize) -> Result<CardId> {
        match self.get(position) {
            Value::Card(card) => Ok(*card),
            Value::Token(token) => Ok(self.state().tokens.get(*token).card),
            Value::Word(word) => self.lookup().any_card(word),
            _ => Err(self.wrong(position, "a card")),
        }
    }

    /// A trait by name, or the one written on a card.
    fn trait_id(&self, position: usize) -> Result<Option<TraitId>> {
        match self.get(position) {
            Value::Word(word) => self.lookup().trait_id(word).map(Some),
            Value::Card(card) => Ok(self.rules()[*card].own_trait),
            Value::Trait(borne) => Ok(Some(borne.id)),
            _ => Err(self.wrong(position, "a trait's name or a card")),
        }
    }

    fn cell(&self, position: usize) -> Result<Cell> {
        match self.get(position) {
            Value::Cell(cell) => Ok(*cell),
            Value::Token(token) => self
                .state()
                .tokens
                .outermost(*token)
                .cell
                .ok_or_else(|| self.wrong(position, "something on the board")),
            Value::Word(word) => self.context.play.speaker().cell(word),
            _ => Err(self.wrong(position, "a cell")),
        }
    }

    fn direction(&self, position: usize) -> Result<Direction> {
        match self.get(position) {
            Value::Direction(way) => Ok(*way),
            Value::Word(word) => self.rules().board.shape().direction(word),
            _ => Err(self.wrong(position, "a direction")),
        }
    }

    fn selector(&self, position: usize) -> Result<Rc<Selector>> {
        self.context.host.selector(self.rules(), self.lookup().pack, &self.word(position)?)
    }

    /// Cells, whatever stands for some, or a selector.
    fn cells(&mut self, position: usize) -> Result<CellSet> {
        match self.get(position) {
            Value::Word(_) => {
                let view = View::of(self.context.play.run.player);
                self.selector(position)?.cells(self.play(), view)
            }
            Value::Nothing => Ok(CellSet::EMPTY),
            value => value
                .cells(&self.rules().board, self.state())
                .ok_or_else(|| self.wrong(position, "cells, tokens or a selector")),
        }
    }

    /// A token, several, or a selector.
    fn tokens(&mut self, position: usize) -> Result<TokenList> {
        match self.get(position) {
            Value::Word(_) => {
                let view = View::of(self.context.play.run.player);
                self.selector(position)?.tokens(self.play(), view)
            }
            value => token_list(value).ok_or_else(|| self.wrong(position, "tokens")),
        }
    }
}

pub(super) fn signed_time(word: &str) -> Option<i64> {
    let (sign, rest) = word.strip_prefix('-').map_or((1, word), |rest| (-1, rest));
    Millis::parse(rest).map(|time| sign * time.0 as i64)
}

/// A number of steps or things. Less than none is none.
fn amount(number: i64) -> u32 {
    number.clamp(0, i64::from(u32::MAX / 2)) as u32
}

fn token_list(value: &Value) -> Option<TokenList> {
    match value {
        Value::Nothing => Some(TokenList::new()),
        Value::Token(token) => Some(smallvec::smallvec![*token]),
        Value::Tokens(tokens) => Some(tokens.clone()),
        Value::Match(found) => Some(found.tokens()),
        Value::List(items) => items
            .iter()
            .map(|item| if let Value::Token(token) = item { Some(*token) } else { None })
            .collect(),
        _ => None,
    }
}
