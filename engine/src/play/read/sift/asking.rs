//! Asks the pieces of script inside an action, and turns a designer's reason into a refusal.

use crate::formation::View;
use crate::pack::{Reason, Wording, printable};
use crate::play::access::Reader;
use crate::play::refusal::{Cause, Refusal};
use crate::state::{FunctionId, PlayerId, Value};
use crate::text::{Problem, Result};
use smallvec::SmallVec;

/// Who is choosing, and what is known so far.
#[derive(Clone, Copy)]
pub struct Asking<'v> {
    pub player: PlayerId,
    pub given: &'v [Value],
}

impl<'v> Asking<'v> {
    /// Selectors measure from the first choice unless they say otherwise.
    pub fn view(self) -> View<'v> {
        const NOTHING: &Value = &Value::Nothing;
        View { player: Some(self.player), origin: self.given.first().unwrap_or(NOTHING), given: self.given }
    }

    /// What was known when the choice at `position` was made.
    #[inline]
    pub fn before(self, position: usize) -> Self {
        Self { player: self.player, given: &self.given[..position] }
    }
}

impl Reader<'_> {
    /// Calls a piece of script from inside a choice.
    #[inline]
    pub fn consult(
        &mut self,
        function: FunctionId,
        asking: Asking<'_>,
        candidate: Option<&Value>,
    ) -> Result<Value> {
        let player = Value::Player(asking.player);
        let mut values: SmallVec<[&Value; 6]> = SmallVec::new();
        for value in asking.given {
            values.push(value);
        }
        values.push(&player);
        if let Some(candidate) = candidate {
            values.push(candidate);
        }
        self.ask(function, None, Some(asking.player), &values)
    }

    /// Calls one that must give true or false.
    #[inline]
    pub(in crate::play::read) fn is_true(
        &mut self,
        function: FunctionId,
        asking: Asking<'_>,
        candidate: Option<&Value>,
    ) -> Result<bool> {
        match self.consult(function, asking, candidate)? {
            Value::Flag(flag) => Ok(flag),
            other => Err(not_a_flag(&other).at(self.rules[function].span)),
        }
    }

    /// Calls one that gives words for a player to read.
    pub fn wording(
        &mut self,
        function: FunctionId,
        asking: Asking<'_>,
        candidate: Option<&Value>,
    ) -> Result<String> {
        let text = self.consult(function, asking, candidate)?;
        Ok(printable(&self.speaker().describe(&text)))
    }

    /// A refusal in the designer's words.
    #[cold]
    pub fn refusal(
        &mut self,
        reason: &Reason,
        asking: Asking<'_>,
        candidate: Option<&Value>,
    ) -> Result<Refusal> {
        let words = match &reason.text {
            Wording::Fixed(text) => text.clone(),
            Wording::Script(function) => self.wording(*function, asking, candidate)?,
        };
        Ok(self.citing(reason, Cause::Rule { words, trait_name: None }, candidate))
    }

    /// A refusal that cites the rules and the place of a reason.
    pub fn citing(&self, reason: &Reason, cause: Cause, candidate: Option<&Value>) -> Refusal {
        Refusal {
            subject: candidate.map(|candidate| self.speaker().mention(candidate)),
            rules: reason.rules.clone(),
            span: Some(reason.span),
            ..Refusal::plain(cause)
        }
    }
}

#[cold]
fn not_a_flag(given: &Value) -> Problem {
    Problem::new(format!("this should give true or false, but gave {}", given.noun()))
}
