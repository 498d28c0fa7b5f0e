//! A row of the API's tables, and how its function is called.

use super::arguments::Arguments;
use super::form::Form;
use crate::play::{Access, Play, Reader};
use crate::script::host::Context;
use crate::state::Value;
use crate::text::{Problem, Result};
use rhai::Dynamic;
use smallvec::SmallVec;

/// Past these, one call can take long enough or make enough to need watching by itself.
const USUAL_CELLS: i32 = 1024;
const USUAL_TOKENS: usize = 256;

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
    /// What the reference says of it.
    pub text: &'static str,
    /// `tests/api/examples.scenario` must hold this, and expect its result.
    pub example: &'static str,
    body: Body,
}

/// A function that only looks.
pub(super) const fn reads(
    form: &'static str,
    text: &'static str,
    example: &'static str,
    function: ReadingFunction,
) -> Native {
    Native { form: Form { text: form }, text, example, body: Body::Reads(function) }
}

/// A function that changes the game.
pub(super) const fn changes(
    form: &'static str,
    text: &'static str,
    example: &'static str,
    function: ChangingFunction,
) -> Native {
    Native { form: Form { text: form }, text, example, body: Body::Changes(function) }
}

impl Native {
    /// Runs the function for a script, taking its values.
    #[inline]
    pub fn call(&self, context: Context<'_>, values: &mut [&mut Dynamic]) -> Result<Value> {
        let Context { mut access, host, caller } = context;
        let rules = access.rules();
        if rules.board.width() * rules.board.height() > USUAL_CELLS
            || access.state().tokens.alive().len() > USUAL_TOKENS
        {
            host.guard.poll_always();
        }
        let mut args = Arguments { rules, host, caller, form: &self.form, values: SmallVec::new() };
        match self.body {
            Body::Reads(function) => {
                args.take_from_script(values)?;
                function(&mut access.reader(), &mut args)
            }
            Body::Changes(function) => {
                let Access::Changing(play) = &mut access else {
                    return Err(changes_while_reading(self.form.name()));
                };
                args.take_from_script(values)?;
                function(play, &mut args)
            }
        }
    }
}

pub(super) fn changes_while_reading(what: &str) -> Problem {
    Problem::new(format!("`{what}` changes the game, but this script is only asked to look at it")).hint(
        "stats, conditions and choices may be worked out any number of times; make changes in an action's \
         `run` or an event's hook",
    )
}
