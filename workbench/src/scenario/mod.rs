//! Scenario files: REPL commands and `expect` lines, run as tests.
//!
//! From the bottom up: `comparison`, `expect`, `runner`, `coverage`.

mod comparison;
mod coverage;
mod expect;
mod runner;

pub use coverage::Missed;
pub use runner::{Outcome, Runner};
