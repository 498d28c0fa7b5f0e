//! One [`Session`] owns the open game, its clock and its bots. It takes an [`Event`] and the time, and
//! returns what should happen. The terminal, the pipe, scenarios and the table are loops round it.
//!
//! From the bottom up: the data (`clock`, `draft`, `kept_edits`, `event`, `open_game`, `journal`, `keeper`,
//! `state`); then `play`, `table_settings`, `bots`, `live`, `look`, `history`, `takeback`, `notes`,
//! `opening`, `reload`, `editing`, `revising`, `saves`, `recovery`, `replay` and `keep`; and `handle`, which
//! is the way in.

mod bots;
mod clock;
mod differences;
mod draft;
mod editing;
mod event;
mod expectations;
mod handle;
mod history;
mod journal;
mod keep;
mod keeper;
mod kept_edits;
mod live;
mod look;
mod notes;
mod open_game;
mod opening;
mod play;
mod recovery;
mod reload;
mod replay;
mod revising;
mod saves;
mod state;
mod table_settings;
mod takeback;

pub use clock::{ClockMode, LiveFlags};
pub use differences::differences;
pub use draft::{Demand, Draft};
pub use event::{Event, FileLine, Job, News, Response, Stamp, Thought};
pub use journal::draft_of;
pub use keeper::{Keeper, Shelf};
pub use look::viewer_word;
pub use opening::fresh_seed;
pub use state::{ScenarioSettings, Session, Settings};
