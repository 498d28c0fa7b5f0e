//! The playtest lab: plans batches of games, and presents what they came to.
//!
//! From the bottom up:
//! - what is played: `chances`, `setup`, `judging`, `changed_cards`, `version`, `settings`;
//! - planning: `seating`, `change`, `contender`, `earlier`, `question`, `plan`;
//! - results: `remedy`, `checks`, `section`, `provenance`, `results`, `sides`, `lengths`,
//!   `usage`, `standings`, `remarks`, `verdict`;
//! - who is favoured: `favour`;
//! - doubting it: `allowance`, `checking`, `second_opinion`, `check_notes`, `warnings`;
//! - presenting: `text`, `json`, `shard`, `chart`, `page`, `sheet`;
//! - counting saves: `save_files`, `save_list`, `by_name`, `save_results`;
//! - searching for an even game: `tuning`.

mod allowance;
mod by_name;
mod chances;
mod change;
mod changed_cards;
mod chart;
mod check_notes;
mod checking;
mod checks;
mod contender;
mod earlier;
mod favour;
mod json;
mod judging;
mod lengths;
mod page;
mod plan;
mod profile;
mod provenance;
mod question;
mod remarks;
mod remedy;
mod results;
mod save_files;
mod save_list;
mod save_results;
mod seating;
mod second_opinion;
mod section;
mod settings;
mod setup;
mod shard;
mod sheet;
mod sides;
mod standings;
mod text;
mod tuning;
mod usage;
mod verdict;
mod version;
mod warnings;

pub use earlier::Earlier;
pub use plan::Plan;
pub use profile::profile_reply;
pub use question::Question;
pub use results::Results;
pub use save_files::SaveFiles;
pub use save_list::SaveList;
pub use seating::Seating;
pub use sheet::Sheet;
pub use tuning::{Tuned, Tuner};
