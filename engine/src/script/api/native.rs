//! A row of the API's tables, and how its function is called.

use super::arguments::Arguments;
use super::form::Form;
use super::quoted::Quoted;
use super::signature::{Gives, Takes};
use crate::play::{Access, Play, Reader, use_cost};
use crate::script::caller::{Caller, Services};
use crate::state::Value;
use crate::text::{Problem, Result};
use crate::work::{Meter, cost};
use std::borrow::Cow;

pub(super) type ReadingFunction = fn(&mut Reader<'_>, &mut Arguments<'_>) -> Result<Value>;
pub(super) type ChangingFunction = fn(&mut Play<'_>, &mut Arguments<'_>) -> Result<Value>;

#[derive(Clone, Copy)]
enum Body {
    Reads(ReadingFunction),
    Changes(ChangingFunction),
}

/// A function that the engine gives to scripts.
pub(in crate::script) struct Native {
    pub form: Form,
    /// One for each parameter of the form, `...` included.
    takes: &'static [Takes],
    pub gives: Gives,
    /// What the reference says of it.
    pub text: &'static str,
    /// `tests/api/examples.scenario` must hold this, and expect its result.
    pub example: &'static str,
    body: Body,
}

/// A function that only looks.
pub(super) const fn reads(
    form: &'static str,
    takes: &'static [Takes],
    gives: Gives,
    text: &'static str,
    example: &'static str,
    function: ReadingFunction,
) -> Native {
    Native { form: Form { text: form }, takes, gives, text, example, body: Body::Reads(function) }
}

/// A function that changes the game.
pub(super) const fn changes(
    form: &'static str,
    takes: &'static [Takes],
    gives: Gives,
    text: &'static str,
    example: &'static str,
    function: ChangingFunction,
) -> Native {
    Native { form: Form { text: form }, takes, gives, text, example, body: Body::Changes(function) }
}

impl Native {
    /// What the value at a position must be. Those that `...` stands for go by the last parameter.
    pub fn takes(&self, position: usize) -> Takes {
        self.takes.get(position).or(self.takes.last()).copied().unwrap_or(Takes::ANYTHING)
    }

    /// Whether it changes the game.
    pub fn changes(&self) -> bool {
        matches!(self.body, Body::Changes(_))
    }

    /// Runs the function for a script, which may take its values.
    #[inline]
    pub fn call<'v, 'a: 'v>(
        &'v self,
        access: &mut Access<'a>,
        services: &'v Services,
        caller: Caller,
        values: &'v mut [Cow<'v, Value>],
        quoted: &'v [Option<Quoted>],
    ) -> Result<Value> {
        let rules = access.rules();
        let meter: &Meter = &services.meter;
        meter.spend(cost::CALL + values.iter().map(|value| use_cost(value)).sum::<u64>())?;
        let selectors = &services.selectors;
        let mut args = Arguments { rules, selectors, meter, caller, form: &self.form, values, quoted };
        match (self.body, access) {
            (Body::Reads(function), access) => function(&mut access.reader(), &mut args),
            (Body::Changes(function), Access::Changing(play)) => {
                meter.add(play.scan_cost());
                function(play, &mut args)
            }
            (Body::Changes(_), Access::Reading(_)) => Err(changes_while_reading(self.form.name())),
        }
    }
}

pub(in crate::script) fn changes_while_reading(what: &str) -> Problem {
    Problem::new(format!("`{what}` changes the game, but this script is only asked to look at it")).hint(
        "stats, conditions and choices may be worked out any number of times; make changes in an action's \
         `run` or an event's hook",
    )
}
