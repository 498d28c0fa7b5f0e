//! Keeps what happened during a command: the log, the counts of uses, traced lines and times.
//!
//! `recorder` uses `entry` and `stopwatch`. None knows how a game is read or changed.

mod entry;
mod recorder;
mod stopwatch;

pub use entry::{Entry, Happening};
pub use recorder::{Recorder, Recording, TracedLine, Use};
pub use stopwatch::{Clock, Stopwatch, Timed};
