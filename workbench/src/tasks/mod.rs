//! The jobs that the command line offers apart from playing, each with its flags.

pub mod cards;
pub mod check;
pub mod dropped;
pub mod editor;
pub mod find;
mod from_sheet;
pub mod new;
pub mod origin;
pub(crate) mod pack_game;
pub mod perft;
pub mod print;
pub mod probe;
mod renaming;
pub mod results;
pub mod sim;
mod starter_pack;
mod task;
pub mod test;
pub mod train;
mod trials;
pub mod tune;

pub use task::{Done, Task};
