//! Sets up small positions and plays in them, to exercise a pack and to find what goes wrong between traits.
//!
//! Every budget is a count, and every position has a generator of its own, so the findings are the same on
//! any machine and any number of threads.
//!
//! Each file uses only those before it:
//! - `trial` is a list of commands, `bench` plays one, and `workers` shares work among threads.
//! - `survey` learns from bots' games what a game's positions look like, and `ability` is a thing to try.
//! - `focus`, `placing` and `staging` set a position up, and `walk` plays in it.
//! - `snapshot`, `age`, `holdings`, `gain`, `spared` and `endless_window` judge what happened, and `fault`
//!   is their verdict.
//! - `shrink`, `blame` and `finding` turn a fault into a short scenario.
//! - `exercise` is the work of `check`, and `pairs` that of `probe`.

mod ability;
mod age;
mod bench;
mod blame;
mod endless_window;
mod exercise;
mod fault;
mod finding;
mod focus;
mod gain;
mod holdings;
mod pairs;
mod placing;
mod shrink;
mod snapshot;
mod spared;
mod staging;
mod survey;
mod trial;
mod walk;
mod workers;

pub use exercise::{Exercised, Unexercised, exercise};
pub use fault::FaultKind;
pub use finding::{Finding, ScenarioLine};
pub use pairs::{Probed, probe};
pub use workers::Workers;
