//! What a change leaves to be dealt with before its command is over.

use super::listener::Listener;
use super::refusal::Refusal;
use crate::state::PlayerId;
use std::sync::Arc;

/// An `after` hook waiting its turn.
pub(super) struct Trigger {
    pub listener: Listener,
    /// The place of its event among the frames.
    pub frame: usize,
    /// The hook that raised that event, by its place among those that have run.
    pub set_off_by: Option<usize>,
    /// The event's entry in the log.
    pub entry: Option<usize>,
    /// It runs even though its bearer has left play, for that is what it is about.
    pub outlives_bearer: bool,
}

/// An `after` hook that has run.
pub(super) struct FiredHook {
    pub listener: Listener,
    /// The hook that set it off, by its place among those that have run.
    pub set_off_by: Option<usize>,
    /// How many hooks led up to it.
    pub depth: u32,
}

/// A win that has been claimed, or with no player a draw.
pub(super) struct Claim {
    pub player: Option<PlayerId>,
    pub way: Arc<str>,
}

/// How far play may go on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Horizon {
    #[default]
    Unlimited,
    /// A bot is looking no further than the end of the phase.
    EndOfPhase,
    /// It has got there.
    Reached,
}

/// What became of one of the commands given together.
#[derive(Clone, Debug)]
pub struct OrderReply {
    /// Its place among them.
    pub position: usize,
    /// `None` if it was played.
    pub refusal: Option<Refusal>,
}
