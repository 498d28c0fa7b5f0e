//! Why a command did not work.

use crate::host::FrontEnd;
use sandtable_engine::game::Error;
use sandtable_engine::text::{Diagnostic, Problem, Report};
use std::fmt::Display;
use std::path::Path;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Game(#[from] Error),
    /// What is wrong in a spreadsheet that could be read, as messages that each have their label.
    #[error("{0}")]
    Sheet(String),
    /// The same, of a sheet that would do if it were known which column has the cards' names.
    #[error("{0}")]
    Nameless(String),
    /// A message that has its label already.
    #[error("{0}")]
    Labelled(String),
    #[error("{0}")]
    Other(String),
}

/// The engine knows no front end, so its hints are chosen as they are shown.
pub fn choose_hint(diagnostic: &mut Diagnostic, front_end: FrontEnd) {
    if front_end == FrontEnd::Studio && diagnostic.hint_in_browser.is_some() {
        diagnostic.hint = diagnostic.hint_in_browser.take();
    }
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Failure::Other(message.into())
    }

    /// A file that could not be read or written.
    pub fn file(path: &Path, error: impl Display) -> Self {
        Failure::Other(format!("{}: {error}", path.display()))
    }

    /// With the hints that suit a front end.
    pub fn worded_for(mut self, front_end: FrontEnd) -> Self {
        if let Failure::Game(Error::Mistake(report)) = &mut self {
            for diagnostic in &mut report.0 {
                choose_hint(diagnostic, front_end);
            }
        }
        self
    }

    /// Whether the rules refused an action, rather than something being wrong.
    pub fn is_refusal(&self) -> bool {
        matches!(self, Failure::Game(Error::Refused(_)))
    }

    /// Whether its message begins with `error` or `warning`, as one that quotes a file does.
    pub fn has_label(&self) -> bool {
        match self {
            Failure::Game(Error::Mistake(report)) => {
                let Some(first) = report.0.first() else { return false };
                first.warning || first.stands_for_more || first.location.is_some() || !first.notes.is_empty()
            }
            Failure::Sheet(_) | Failure::Nameless(_) | Failure::Labelled(_) => true,
            Failure::Game(Error::Refused(_)) | Failure::Other(_) => false,
        }
    }

    /// The message with a word before it that says what kind it is.
    pub fn labelled(&self) -> String {
        if self.has_label() {
            self.to_string()
        } else if self.is_refusal() {
            format!("refused: {self}")
        } else {
            format!("error: {self}")
        }
    }
}

impl From<Report> for Failure {
    fn from(report: Report) -> Self {
        Failure::Game(report.into())
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Failure::Game(problem.into())
    }
}
