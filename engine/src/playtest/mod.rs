//! Bots, batches of games with their statistics, move counts, and the search for a position.

mod batch;
mod bots;
mod find;
mod greedy;
mod interval;
mod lookahead;
mod mcts;
mod perft;
mod sitting;
mod tally;

pub use batch::{Arm, Batch, Side, Table};
pub use bots::Bot;
pub use find::{Find, Trail};
pub use interval::{Interval, Record, Sample};
pub use perft::perft;
pub use sitting::{Ending, Played, play_out};
pub use tally::{CardUse, Distinct, Row, Tally, Usage};
