//! All that an embedding program sees. It speaks in words, so that the floors beneath stay free to change.

mod game;
mod rules;

pub use game::{Game, Save, Status, Token, Value};
pub use rules::{Files, Rules};

use crate::game::Error as Cause;

/// Why something did not work. Its message is for a designer, with the file, line and likely fix.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(Cause);

impl Error {
    fn new(cause: impl Into<Cause>) -> Self {
        Self(cause.into())
    }

    /// Whether the rules refused an action, rather than something being wrong.
    pub fn is_refusal(&self) -> bool {
        matches!(self.0, Cause::Refused(_))
    }
}
