//! Finds games and packs by name: on disk first, and then among those built into the program.
//!
//! From the bottom up: `change`, `count`, `present`, `change_pack`, `extras`, `whole_game`, `catalogue`,
//! `own_sheets`, `bundling`, `built_in`, `figure`, `opening`, `exported`, `notes`, `table_settings`,
//! `save_file`.

mod built_in;
mod bundling;
mod catalogue;
mod change;
mod change_pack;
mod count;
mod exported;
mod extras;
mod figure;
mod notes;
mod opening;
mod own_sheets;
mod present;
mod save_file;
mod table_settings;
mod whole_game;

pub use built_in::{EditableFile, FileInBundle};
pub use bundling::{warnings, with_changes};
pub use catalogue::Library;
pub use change::{CHANGE_FILE, Change};
pub(crate) use change::{find_contender, first_mistake, is_same_value};
pub(crate) use change_pack::pack_of_changes;
pub(crate) use count::{apply_changes, require_all_in_play};
pub use exported::{Exported, PROJECT_FILE, PROJECT_FORMAT, opening_from};
pub use extras::{Extras, pair};
pub(crate) use figure::{Mention, deciding_mention};
pub use figure::{Rewriting, under};
pub use notes::{Note, Notes};
pub use opening::{Opening, SCENARIO_FORMAT};
pub use own_sheets::without_missing_pictures;
pub use save_file::{Circumstances, Entry, SaveFile, Whereabouts};
pub use table_settings::{TableSettings, pace};
pub use whole_game::whole_game;
