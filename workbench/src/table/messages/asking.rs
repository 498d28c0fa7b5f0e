//! A page's questions, and what is sent back.

use super::board::Picture;
use super::reading::{Card, Handbook};
use super::scene::Scene;
use super::stage::{Prospect, Thread};
use crate::design::{DesignAsk, TaskOrder, TaskResult};
use crate::files::TaskProgress;
use serde::{Deserialize, Serialize};
use serde_json::json;

/// What a page may ask.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "ask", rename_all = "snake_case")]
pub enum Ask {
    /// A line of the command language.
    Run {
        line: String,
    },
    /// An action that was put together by clicks.
    Play {
        words: Vec<String>,
    },
    /// What may follow each of these beginnings of an action.
    Stage {
        threads: Vec<Vec<String>>,
    },
    /// What would come of a whole action.
    Prospect {
        words: Vec<String>,
    },
    /// A token, a card or a faction in full.
    Card {
        word: String,
    },
    Handbook,
    Pictures {
        wanted: Vec<Picture>,
    },
    /// Pins a note to the moment after so many commands, or else to the present.
    Note {
        text: String,
        moment: Option<usize>,
        /// The seat that the host is writing for, as `p1`.
        #[serde(default)]
        #[cfg_attr(test, ts(optional))]
        seat: Option<String>,
    },
    /// The table as it was after so many commands.
    Past {
        moment: u64,
    },
    Save,
    Load {
        text: String,
    },
    /// Goes back to the game that was last set aside.
    Recover,
    /// What one of the host's panels asks.
    Design(DesignAsk),
    /// Runs a task away from the game. The page makes up a key, by which it asks about it meanwhile.
    Task {
        key: String,
        order: TaskOrder,
    },
    Progress {
        key: String,
    },
    Cancel {
        key: String,
    },
}

impl Ask {
    pub fn read(message: serde_json::Value) -> Result<Self, String> {
        serde_json::from_value(message).map_err(|error| format!("this message is not understood: {error}"))
    }

    /// Whether it is answered by an errand, so that later questions need not wait for it.
    pub fn is_slow(&self) -> bool {
        matches!(self, Ask::Prospect { .. } | Ask::Pictures { .. } | Ask::Task { .. })
    }
}

/// What each of those is answered with.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Answer {
    Reply(CommandReply),
    Threads(Vec<Thread>),
    /// Nothing if the action is not whole.
    Prospect(Option<Prospect>),
    Card(Card),
    Handbook(Handbook),
    /// For each picture its `data:` address, or nothing if it cannot be drawn.
    Pictures(Vec<Option<String>>),
    Scene(Box<Scene>),
    Text(String),
    Design(serde_json::Value),
    Task(TaskResult),
    /// Nothing if the task has ended.
    Progress(Option<TaskProgress>),
}

/// An answer as it is sent, with the id of its question.
pub fn envelope(id: Option<u64>, result: Result<Answer, String>) -> String {
    match result {
        Ok(value) => json!({ "id": id, "ok": true, "value": value }).to_string(),
        Err(error) => json!({ "id": id, "ok": false, "error": error }).to_string(),
    }
}

/// What a page is sent unasked.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Update {
    Scene(Box<Scene>),
    /// Why no scene can be drawn.
    Broken(String),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CommandReply {
    #[cfg_attr(test, ts(type = "unknown"))]
    pub value: serde_json::Value,
    pub text: String,
}
