//! Who plays, and what each player brings.

use super::about::About;
use crate::board::Rotation;
use crate::state::CardId;

#[derive(Clone, Debug)]
pub struct Player {
    pub name: String,
    /// The name that the seat gave up, because it is that of a faction which the seat does not bring.
    pub former_name: Option<String>,
    pub colour: String,
    pub forward: Rotation,
    pub team: usize,
    /// The line-up chosen for this seat.
    pub lineup: Option<usize>,
}

/// What one player brings to a game.
#[derive(Clone, Debug)]
pub struct Lineup {
    pub about: About,
    pub faction: Option<usize>,
    pub cards: Vec<CardId>,
}
