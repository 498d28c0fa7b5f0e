//! Mistakes and warnings as they are shown.

use super::location::Location;
use super::problem::Runaway;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer};
use std::fmt;

/// The most mistakes that one report holds.
pub const MOST_SHOWN: usize = 200;

/// One mistake or warning, ready to show.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Diagnostic {
    pub warning: bool,
    pub message: String,
    pub location: Option<Location>,
    pub hint: Option<String>,
    /// What stands for the hint where there is no command line, if that differs.
    #[serde(skip)]
    pub hint_in_browser: Option<String>,
    /// Other places that bear on it.
    pub notes: Vec<(Location, String)>,
    /// Whether it is about something that was left out.
    #[serde(skip)]
    pub is_omission: bool,
    /// Whether it is a warning only so that the game still loads.
    #[serde(skip)]
    pub fails_check: bool,
    /// Set if it is that something never ends.
    #[serde(skip)]
    pub runaway: Option<Runaway>,
    /// Whether it is no mistake, but the note that ends a list which was cut short.
    #[serde(skip)]
    pub stands_for_more: bool,
}

impl Diagnostic {
    /// An error at one place.
    pub fn at(location: Location, message: impl Into<String>, hint: Option<String>) -> Self {
        Self { location: Some(location), hint, ..Self::unplaced(message) }
    }

    /// An error whose message says where it is, if it is anywhere.
    pub fn unplaced(message: impl Into<String>) -> Self {
        Self {
            warning: false,
            message: message.into(),
            location: None,
            hint: None,
            hint_in_browser: None,
            notes: vec![],
            is_omission: false,
            fails_check: false,
            runaway: None,
            stands_for_more: false,
        }
    }

    /// The note that ends a list which was cut short.
    pub fn more() -> Self {
        Self {
            warning: true,
            message: format!(
                "this list is cut short: the limit is {MOST_SHOWN} mistakes or warnings; \
                 mend these, and try again for any others"
            ),
            location: None,
            hint: None,
            hint_in_browser: None,
            notes: vec![],
            is_omission: false,
            fails_check: false,
            runaway: None,
            stands_for_more: true,
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.stands_for_more {
            return write!(f, "note: {}", self.message);
        }
        if self.location.is_none() && self.notes.is_empty() && !self.warning {
            return match &self.hint {
                Some(hint) => write!(f, "{}; {hint}", self.message),
                None => f.write_str(&self.message),
            };
        }
        let level = if self.warning { Level::WARNING } else { Level::ERROR };
        let mut main = Group::with_title(level.primary_title(&self.message));
        if let Some(location) = &self.location {
            main = main.element(location.snippet(AnnotationKind::Primary, None));
        }
        if let Some(hint) = &self.hint {
            main = main.element(Level::HELP.message(hint));
        }
        let mut groups = vec![main];
        for (location, text) in &self.notes {
            let snippet = location.snippet(AnnotationKind::Context, Some(text));
            let mut group = Group::with_level(Level::ERROR).element(snippet);
            if location.is_cell {
                group = group.element(Level::NOTE.message(text));
            }
            groups.push(group);
        }
        f.write_str(&Renderer::plain().render(&groups))
    }
}

/// Everything that was found wrong in one go, in file order.
#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error, serde::Serialize)]
#[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n\n"))]
pub struct Report(pub Vec<Diagnostic>);

impl Report {
    /// As many of these as can be shown, and a note if that is not all.
    pub fn capped(mut diagnostics: Vec<Diagnostic>) -> Self {
        if diagnostics.len() > MOST_SHOWN {
            diagnostics.truncate(MOST_SHOWN);
            diagnostics.push(Diagnostic::more());
        }
        Report(diagnostics)
    }
}
