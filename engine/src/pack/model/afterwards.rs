//! Conditions on the position that an action would leave.

use super::about::Reason;
use crate::formation::Selector;
use crate::state::FunctionId;

#[derive(Clone, Debug)]
pub enum AfterTest {
    /// Nothing fits a selector.
    Absent(Box<Selector>),
    /// Something does.
    Present(Box<Selector>),
    If(FunctionId),
}

#[derive(Clone, Debug)]
pub struct AfterCondition {
    pub test: AfterTest,
    pub reason: Reason,
    /// Whether it is given the action's choices. One that is for every action has only the player.
    pub knows_choices: bool,
}

/// What must hold after one action.
#[derive(Clone, Debug, Default)]
pub struct Afterwards {
    pub conditions: Vec<AfterCondition>,
    /// If the action only moves a token and takes what is there, and each condition is the absence of a
    /// [threat](Selector::is_threat): all the scripts that it could set off. Unless one of them can do more
    /// than write counters, the action need not be tried out.
    pub(crate) plain_move_scripts: Option<Vec<FunctionId>>,
}
