//! Works out a choice's candidates: a source, plus traits' additions, less conditions, traits'
//! restrictions and what cannot be paid for.
//!
//! Legality is written only here. One typed value is checked by sifting a set of one, and the
//! stage that empties the set is the reason for the refusal.
//!
//! Each file uses only those before it: `asking`, `stages`, `sieves`, `queries`, `prices`, `costs`, `twins`,
//! `choice`, `steps`.

mod asking;
mod choice;
mod costs;
mod prices;
mod queries;
mod sieves;
mod stages;
mod steps;
mod twins;

pub use asking::Asking;
pub use stages::Aim;
