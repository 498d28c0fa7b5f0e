//! What goes into a session, and what comes out.

use super::draft::Draft;
use crate::commands::Request;
use crate::failure::{Failure, Result};
use crate::library::{Opening, SaveFile};
use crate::reply::Reply;
use sandtable_engine::game::{Error, MomentId};
use sandtable_engine::pack::Rules;
use sandtable_engine::playtest::Bot;
use sandtable_engine::state::PlayerId;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub enum Event {
    Command(Request),
    Open(Opening),
    /// The same for a table, whose host may be sharing one screen with the other players.
    OpenAtTable(Opening),
    TakeUp(SaveFile),
    /// Takes up the game that was being played when the program stopped, with any edits made since.
    Resume(SaveFile),
    /// Goes back to the game that was last set aside.
    Recover,
    /// Writes a draft to the files and puts it in play, or changes nothing.
    Revise(Box<Draft>),
    UndoRevision,
    RedoRevision,
    /// Time has passed: timers may have run out, bots may be due, and files may have been saved.
    Tick,
    /// Brings the game's own clock up to the live clock, to the millisecond.
    Sync,
    /// From now on pages are watching, so bots think in the background and each new game waits to be started.
    TableOpened,
    /// What a [`Job`] came to.
    Thought(Thought),
}

/// What should happen after an event.
pub struct Response {
    /// For whoever sent the event. It is empty unless that was a command.
    pub reply: Result<Reply>,
    pub news: Vec<News>,
    /// Work to start in the background.
    pub jobs: Vec<Job>,
    /// Where to open the designer's text editor. Only a command typed at a terminal asks for that.
    pub to_edit: Option<FileLine>,
}

/// A line, counted from 1, of a file on disk.
pub struct FileLine {
    pub path: PathBuf,
    pub line: usize,
}

/// Something that happened without being asked for.
pub enum News {
    /// What timers and bots did on the live clock.
    Played {
        lines: Vec<String>,
        changed_board: bool,
    },
    /// The live clock has been paused, after a failure that would only come again.
    ClockFailed(Failure),
    BotFailed(Failure),
    /// A file was saved. After a failure the game goes on under the old rules.
    Reloaded(Result<Reply>),
    /// What the host should know about a game that has been resumed.
    Resumed {
        caveats: Reply,
        /// Whether its files have been edited meanwhile, and do not load.
        needs_mending: bool,
    },
}

/// A position and the rules in force there.
#[derive(Clone)]
pub struct Stamp {
    pub(super) moment: MomentId,
    pub(super) rules: Arc<Rules>,
}

impl PartialEq for Stamp {
    fn eq(&self, other: &Self) -> bool {
        self.moment == other.moment && Arc::ptr_eq(&self.rules, &other.rules)
    }
}

/// A bot that is asked for a seat's action in one position.
#[derive(Clone, PartialEq)]
pub(super) struct BotTurn {
    pub seat: PlayerId,
    pub bot: Bot,
    pub stamp: Stamp,
}

/// A bot's answer: the words of its action, if it has one.
pub struct Thought {
    pub(super) turn: BotTurn,
    pub(super) words: Result<Option<Vec<String>>, Error>,
    /// It is held back until this long after its job started, so that people can follow the game.
    pub least_time: Duration,
}

/// A bot's thinking, which needs nothing more of the session and may run on any thread.
pub struct Job {
    pub(super) think: Box<dyn FnOnce() -> Thought + Send>,
}

impl Job {
    pub fn run(self) -> Thought {
        (self.think)()
    }
}
