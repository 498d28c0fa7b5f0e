//! The one error that an embedding program meets.

use crate::game;

/// Why something did not work. Its message is for a designer, with the file, line and likely fix.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(super) game::Error);

impl Error {
    pub(super) fn new(cause: impl Into<game::Error>) -> Self {
        Self(cause.into())
    }

    /// Whether the rules refused an action, rather than something being wrong.
    pub fn is_refusal(&self) -> bool {
        matches!(self.0, game::Error::Refused(_))
    }
}
