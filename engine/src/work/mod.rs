//! Counts the work that a command does, and stops one that does too much.
//!
//! Whatever can take longer as a game grows must spend in proportion, so that the count bounds the time. The
//! count rests only on the rules, the position and the command: never on a clock, an address, the log, or
//! what an earlier command left in a cache.
//!
//! `cost` says what things cost, and `meter` adds them up.

pub(crate) mod cost;
mod meter;

pub(crate) use meter::too_deep;
pub use meter::{Meter, Stop, Watch};
