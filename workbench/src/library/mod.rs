//! Finds games and packs by name: on disk first, and then among those built into the program.
//!
//! From the bottom up: `extras`, `whole_game`, `catalogue`, `bundling`, `opening`, `save_file`.

mod bundling;
mod catalogue;
mod extras;
mod opening;
mod save_file;
mod whole_game;

pub use bundling::warnings;
pub use catalogue::Library;
pub use extras::{Extras, pair};
pub use opening::{Opening, SCENARIO_FORMAT};
pub use save_file::SaveFile;
pub use whole_game::whole_game;
