//! How a function of the API is called: its name and its parameters.

use std::ops::RangeInclusive;

/// How many values `...` may stand for.
const MOST_EXTRA_VALUES: usize = 6;

/// A call as the reference and messages show it.
pub(in crate::script) struct Form {
    /// `name(required, optional?, ...)`.
    pub text: &'static str,
}

impl Form {
    pub fn name(&self) -> &'static str {
        self.text.split('(').next().unwrap_or("")
    }

    fn parameters(&self) -> impl Iterator<Item = &'static str> {
        let (_, rest) = self.text.split_once('(').unwrap_or_default();
        rest.trim_end_matches(')').split(", ").filter(|name| !name.is_empty())
    }

    pub fn parameter(&self, position: usize) -> &'static str {
        self.parameters().nth(position).unwrap_or("...").trim_end_matches('?')
    }

    pub fn parameters_after_ellipsis(&self) -> usize {
        self.parameters().skip_while(|name| *name != "...").skip(1).count()
    }

    /// The numbers of values that the function may be given.
    pub fn arities(&self) -> RangeInclusive<usize> {
        let required = self.parameters().filter(|name| !name.ends_with(['?', '.'])).count();
        if self.text.contains("...") {
            required..=required + MOST_EXTRA_VALUES
        } else {
            required..=self.parameters().count()
        }
    }
}
