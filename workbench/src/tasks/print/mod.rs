//! `sandtable print`.
//!
//! From the bottom up: `flags`, `choosing`, `writing`, `task`.

mod choosing;
mod flags;
mod task;
mod writing;

pub use flags::Flags;
pub use task::run;
