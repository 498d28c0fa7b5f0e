//! Bots, batches of games, and move counts.

mod batch;
mod bots;
mod perft;

pub use batch::{Batch, Ending, Failure, Played, Tally, play_out};
pub use bots::Bot;
pub use perft::perft;
