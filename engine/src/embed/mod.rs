//! All that an embedding program sees. It speaks in words, so that the floors beneath stay free to change.
//!
//! Each file uses only those before it: `error`, `rules`, `position`, `game`.

mod error;
mod game;
mod position;
mod rules;

pub use error::Error;
pub use game::{Game, Save};
pub use position::{Status, Token, Value};
pub use rules::{Files, Rules};
