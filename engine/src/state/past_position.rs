//! What is remembered of a position in which a turn began.

use super::ids::PlayerId;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PastPosition {
    /// It is the same for positions that count as the same, and rests on no secret.
    pub digest: u64,
    /// Whose turn it was.
    pub player: PlayerId,
}
