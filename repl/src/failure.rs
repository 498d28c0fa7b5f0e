//! Why a command did not work.

use sandtable_engine::game::Error;
use sandtable_engine::text::{Problem, Report};

pub type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Game(#[from] Error),
    /// What is wrong in a spreadsheet that could be read.
    #[error("{0}")]
    Sheet(String),
    #[error("{0}")]
    Other(String),
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Failure::Other(message.into())
    }

    /// A file that could not be read or written.
    pub fn file(path: &std::path::Path, error: impl std::fmt::Display) -> Self {
        Failure::Other(format!("{}: {error}", path.display()))
    }

    /// Whether the rules refused an action, rather than something being wrong.
    pub fn is_refusal(&self) -> bool {
        matches!(self, Failure::Game(Error::Refused(_)))
    }

    /// The message with a word before it that says what kind it is.
    pub fn labelled(&self) -> String {
        match self.to_string() {
            text if text.starts_with("error") || text.starts_with("warning") => text,
            text => format!("{}: {text}", if self.is_refusal() { "refused" } else { "error" }),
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
