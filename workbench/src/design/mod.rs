//! What the host's panels ask: to read and edit the open game's files, and to run tasks on them.
//!
//! From the bottom up: `carried`, `fielding`, `outcome`, `run`, `splicing`; then a module for each panel,
//! and `asking`.

mod asking;
mod balance;
mod cards;
mod carried;
mod fielding;
mod map;
mod outcome;
mod project;
mod repl;
mod run;
mod splicing;
mod texts;

pub use asking::DesignAsk;
pub use balance::TaskChoices;
pub use cards::{CardGrid, CardsAsk, RecipeOffer};
pub use carried::CarriedFile;
pub use map::{FormationTrial, MapAsk, MapPalette};
pub use outcome::Outcome;
pub use project::ProjectAsk;
pub use repl::GameTests;
pub use run::{SCRATCH, TaskOrder, TaskResult};
pub use texts::{EditorWord, TextListing, TextWritten};
