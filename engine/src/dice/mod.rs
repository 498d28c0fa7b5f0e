//! Seeded dice, and the exact odds of rolls.
//!
//! Each file uses only those before it: `random`, `faces`, `rolling`, `chance`, `counting`, `odds`.

mod chance;
mod counting;
mod faces;
mod odds;
mod random;
mod rolling;

pub use chance::Chance;
pub use faces::{Die, Face};
pub use odds::{odds, symbol_odds};
pub use random::Random;
pub use rolling::Dice;
