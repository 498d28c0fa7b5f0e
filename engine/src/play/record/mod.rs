//! Keeps what happened during a command: the log, the counts of uses, and traced lines.
//!
//! `recorder` uses `entry`. Neither knows how a game is read or changed.

mod entry;
mod recorder;

pub use entry::{Entry, Happening};
pub use recorder::{Recorder, Recording, TracedLine, Use};
