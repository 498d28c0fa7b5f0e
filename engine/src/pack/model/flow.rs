//! The sequence of play: phases, windows and events.

use super::about::About;
use super::audience::Audience;
use super::template::Template;
use crate::state::{ActionId, FunctionId, Millis, RoleId};

/// What becomes of a player who has no legal action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stuck {
    Loses,
    Draws,
    /// The phase closes.
    Skips,
}

#[derive(Clone, Debug)]
pub struct Phase {
    pub about: About,
    /// Open to every player at once.
    pub simultaneous: bool,
    /// Each player gives one action, and they are played once all have. It is simultaneous too.
    pub is_secret: bool,
    /// An action with no `when` is not offered in it.
    pub has_only_named_actions: bool,
    /// The place of its stage, in a game that has stages.
    pub stage: usize,
    /// It closes after this many actions.
    pub limit: Option<u32>,
    pub stuck: Option<Stuck>,
    /// How far the clock moves as it closes.
    pub takes: Option<Millis>,
    pub opens: Option<FunctionId>,
    pub closes: Option<FunctionId>,
    pub actions: Vec<ActionId>,
}

#[derive(Clone, Debug)]
pub struct Window {
    pub about: About,
    pub roles: Vec<RoleId>,
    pub prompt: Template,
    /// It has no `pass`.
    pub must_answer: bool,
    /// It opens again after each answer other than `pass`.
    pub repeats: bool,
    pub actions: Vec<ActionId>,
}

#[derive(Clone, Debug)]
pub struct Event {
    pub about: About,
    pub roles: Vec<RoleId>,
    /// How many of the first roles `raise` must be given. The rest are then nothing.
    pub required_roles: usize,
    pub says: Template,
    pub before: Audience,
    pub after: Audience,
}
