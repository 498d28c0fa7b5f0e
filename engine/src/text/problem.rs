//! A mistake in a designer's files, as the code that finds it describes it.

use super::span::Span;
use super::wording::sanitise;

pub type Result<T, E = Problem> = std::result::Result<T, E>;

const MOST_NOTES: usize = 8;

/// Something wrong, with its place still a byte span. `Sources::report` makes it readable.
#[derive(Clone, Debug)]
pub struct Problem(pub(super) Box<Details>);

#[derive(Clone, Debug)]
pub(super) struct Details {
    pub(super) message: String,
    pub(super) span: Option<Span>,
    pub(super) hint: Option<String>,
    pub(super) hint_in_browser: Option<String>,
    pub(super) notes: Vec<(Span, String)>,
    pub(super) warning: bool,
    pub(super) is_omission: bool,
    pub(super) fails_check: bool,
    pub(super) runaway: Option<Runaway>,
}

/// What would have gone on for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runaway {
    Hooks,
    Agenda,
    StandingRule,
}

impl Problem {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            message: message.into(),
            span: None,
            hint: None,
            hint_in_browser: None,
            notes: vec![],
            warning: false,
            is_omission: false,
            fails_check: false,
            runaway: None,
        }))
    }

    /// Sets the place, unless a more exact one in a file is already known.
    pub(crate) fn at(mut self, span: Span) -> Self {
        if !self.is_placed() {
            self.0.span = Some(span);
        }
        self
    }

    /// Marks a mistake that an earlier release let through. It is a warning when the game loads, so that what
    /// loaded still does, and an error in `check`.
    pub(crate) fn tolerated(mut self) -> Self {
        self.0.warning = true;
        self.0.fails_check = true;
        self
    }

    /// Marks it as being about something that was left out.
    pub(crate) fn omission(mut self) -> Self {
        self.0.is_omission = true;
        self
    }

    pub(crate) fn runaway(mut self, runaway: Runaway) -> Self {
        self.0.runaway = Some(runaway);
        self
    }

    /// Whether it has a place in a real file.
    pub(crate) fn is_placed(&self) -> bool {
        self.0.span.is_some_and(Span::is_in_a_file)
    }

    /// Whether its place begins inside `outer`.
    pub(crate) fn lies_in(&self, outer: Span) -> bool {
        let Some(span) = self.0.span else { return false };
        span.file == outer.file && (outer.start..=outer.end).contains(&span.start)
    }

    pub(crate) fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// What stands for a hint that names a flag or a command, where there is no command line.
    pub(crate) fn hint_in_browser(mut self, hint: impl Into<String>) -> Self {
        self.0.hint_in_browser = Some(hint.into());
        self
    }

    /// Adds a second place that bears on the problem. Long chains keep their first few.
    pub(crate) fn note(mut self, span: Span, text: impl Into<String>) -> Self {
        if self.0.notes.len() < MOST_NOTES && !self.0.notes.iter().any(|(known, _)| *known == span) {
            self.0.notes.push((span, text.into()));
        }
        self
    }

    pub(crate) fn warning(mut self) -> Self {
        self.0.warning = true;
        self
    }

    pub(crate) fn into_error(mut self) -> Self {
        self.0.warning = false;
        self
    }

    pub(crate) fn is_warning(&self) -> bool {
        self.0.warning
    }

    /// The message and its hint on one line.
    pub fn sentence(&self) -> String {
        match &self.0.hint {
            Some(hint) => sanitise(&format!("{}; {hint}", self.0.message)),
            None => sanitise(&self.0.message),
        }
    }
}
