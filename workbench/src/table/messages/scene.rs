//! Everything that a page shows of one moment.

use super::board::{Board, CellFigure, Edge, Face, Formation, Marks, Piece};
use super::reading::{LookupTable, Named};
use super::stage::{Amount, Thread};
use crate::session::ClockMode;
use sandtable_engine::game::MomentId;
use serde::Serialize;

/// Everything that one role's page shows.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scene {
    pub game: String,
    pub name: String,
    /// Changes with the rules, and so with the handbook and the pictures.
    pub edition: u64,
    /// The seat whose view this is.
    pub you: Option<usize>,
    /// The seat that the viewer plays. A host who is the only person at the table plays that seat.
    pub seat: Option<usize>,
    pub viewer: String,
    pub has_secrets: bool,
    /// Tells this position from every other.
    #[cfg_attr(test, ts(type = "number"))]
    pub stamp: MomentId,
    /// How many commands led here, and how many positions the game has had.
    pub moment: usize,
    pub moments: usize,
    pub time: u64,
    pub standing: String,
    /// What the open window asks, and whom.
    pub question: Option<Question>,
    /// What the game says of the present phase.
    pub advice: String,
    pub actions_left: Option<u32>,
    pub is_over: bool,
    pub board: Board,
    /// The cells that the viewer should have nearest to them.
    pub own_side: Vec<String>,
    pub edges: Vec<Edge>,
    pub figures: Vec<CellFigure>,
    pub pieces: Vec<Piece>,
    /// The last action that touched the board.
    pub last: Marks,
    /// The other moves and losses since the viewer's own last action.
    pub earlier: Marks,
    /// The targets that have been named, and whom the open window is about.
    pub pending: Marks,
    pub players: Vec<Player>,
    pub shared: Holdings,
    pub timers: Vec<Timer>,
    pub formations: Vec<Formation>,
    pub tables: Vec<LookupTable>,
    /// The lines of each of the latest commands.
    pub log: Vec<Told>,
    /// What matters most of the viewer's own last action, and of all since.
    pub recap: Vec<LogLine>,
    /// Those of the latest command.
    pub dice: Vec<Die>,
    pub notes: Vec<Note>,
    /// A thread for each action of the phase or window, whether or not it can be begun.
    pub stage: Vec<Thread>,
    pub clock: Option<Clock>,
    pub paused_by: Option<String>,
    /// Whether this is a seat or the host, who may pause and write notes.
    pub takes_part: bool,
    pub may_take_back: bool,
    /// The seat that has just taken a move back.
    pub taken_back_by: Option<usize>,
    pub notice: Option<Notice>,
    pub host: Option<HostTools>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Question {
    pub player: usize,
    pub text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pile {
    pub name: String,
    pub is_hand: bool,
    /// Whether a card that is offered by name is likely to be meant as one of these.
    pub is_at_hand: bool,
    pub cards: Vec<Face>,
}

/// How near a victory is.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Progress {
    pub name: String,
    pub count: i64,
    pub goal: Option<i64>,
    /// Those of what it counts, if that is on the board.
    pub cells: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Holdings {
    pub progress: Vec<Progress>,
    pub counters: Vec<Amount>,
    pub effects: Vec<String>,
    pub piles: Vec<Pile>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Player {
    pub id: String,
    pub name: String,
    pub colour: Option<String>,
    pub team: usize,
    pub bot: Option<String>,
    pub is_to_act: bool,
    pub is_out: bool,
    #[serde(flatten)]
    pub holdings: Holdings,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Timer {
    pub name: String,
    pub owner: Option<usize>,
    pub length: u64,
    pub ends: Option<u64>,
    pub piece: Option<u64>,
}

/// What one command did.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Told {
    /// How many commands had been played after it.
    pub moment: usize,
    pub lines: Vec<LogLine>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LogLine {
    pub text: String,
    pub weight: Weight,
}

/// How much a line of the log matters, from the least up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Weight {
    /// It opens a phase, or gives the time.
    Heading,
    Roll,
    Routine,
    /// It is one of the game's own events.
    Notable,
    Loss,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Die {
    pub die: String,
    pub result: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Note {
    pub by: String,
    pub moment: usize,
    pub text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Clock {
    pub mode: ClockMode,
    pub now: u64,
    pub speed: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Notice {
    pub text: String,
    pub is_bad: bool,
    /// Whether a game was taken up whose files no longer load.
    pub needs_mending: bool,
}

/// What only the host is sent.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HostTools {
    pub links: Vec<Link>,
    /// The cards that can be placed.
    pub cards: Vec<Named>,
    pub can_redo: bool,
    pub can_recover: bool,
    pub look: String,
    pub allows_takebacks: bool,
    /// How long a bot takes over an action.
    pub pace: u64,
    /// What the links' paths follow, if not the page's own address.
    pub base: Option<String>,
    pub reach: Reach,
    /// The game and its extras, as the words that a task takes.
    pub opening: Vec<String>,
    /// Whether the game goes on under a save's rules, which `reload` exchanges for those of the files.
    pub has_saved_rules: bool,
    /// The titles of the edits that can be undone and redone next.
    pub undo_edit: Option<String>,
    pub redo_edit: Option<String>,
}

/// From where a table's links work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    #[default]
    ThisMachine,
    Network,
    /// Through the tunnel or proxy of `--public-url`.
    Public,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Link {
    pub id: String,
    pub name: String,
    pub path: String,
}
