//! What is still to happen. A script cannot pause, so it leaves steps and questions here instead.

use super::ids::{Bearer, FunctionId, PhaseId, PlayerId, TokenId, TokenList, WindowId};
use super::time::Millis;
use super::value::{Order, Value};
use crate::board::{Cell, CellSet};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A window that is, or will be, open to one player.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Question {
    pub window: WindowId,
    pub player: PlayerId,
    /// One value for each of the window's roles.
    pub values: Vec<Value>,
}

/// A move that enters its cells one at a time.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Walk {
    pub token: TokenId,
    pub from: Cell,
    /// Where the last step left the token. If it is anywhere else, the move was interrupted.
    pub at: Cell,
    /// The cells still to enter, last first.
    pub ahead: Vec<Cell>,
    /// The cells passed on which it could stop, latest last.
    pub stops: Vec<Cell>,
    pub no_stopping: CellSet,
    pub collision: Option<Collision>,
    /// What set it moving.
    pub cause: Option<Bearer>,
}

/// How a push that falls short ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Collision {
    /// Where the token stops. If it never gets there, it hits nothing.
    pub at: Cell,
    /// None for an edge or a blocked cell.
    pub obstacles: TokenList,
    pub steps_left: i64,
}

impl Walk {
    /// `path` is the cells to enter, in order.
    pub(crate) fn new(token: TokenId, from: Cell, mut path: Vec<Cell>, no_stopping: CellSet) -> Self {
        path.reverse();
        Self {
            token,
            from,
            at: from,
            ahead: path,
            stops: vec![from],
            no_stopping,
            collision: None,
            cause: None,
        }
    }
}

/// One entry of the agenda.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Item {
    /// Calls a script function, with `my` meaning this player.
    Step {
        function: FunctionId,
        values: Vec<Value>,
        player: Option<PlayerId>,
    },
    Ask(Question),
    Walk(Box<Walk>),
    Order(Arc<Order>),
    Flow(Stage),
}

/// A point in the sequence of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stage {
    BeginRound,
    BeginTurn(PlayerId),
    OpenPhase(PhaseId),
    /// Closes the phase if it has no actions, or has had its share of them.
    CheckPhase,
    ClosePhase,
    /// Moves the clock on to this time, for a phase that takes some.
    PassTime(Millis),
    /// Expires what lasted for the phase, and goes on to the next.
    LeavePhase,
    /// Expires what lasted for the turn, and ends the round if that was its last.
    LeaveTurn,
    LeaveRound,
    /// In a game with `[stages]`, these take the place of `BeginTurn` and `LeaveTurn`.
    Within(StageStep),
}

/// A point in one of the game's own stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum StageStep {
    Open,
    /// Works out the order of play.
    SetOrder,
    /// Begins a turn, or closes the stage if none is left.
    NextTurn,
    /// Opens the turn's first phase, or has the game run it.
    PlayTurn,
    EndTurn,
    /// Expires what lasted for the turn.
    LeaveTurn,
    /// Goes on to the next stage, or ends the round.
    Leave,
}
