//! How a `Play` changes a game: events, tokens, piles, dice, timers, actions and the agenda.
//!
//! Each part calls only those before it: `calls`, `hooks`, `events`, `counters`, `effects`, `placing`,
//! `tokens`, `piles`, `rolls`, `timers`, `movement`, `endings`, `phases`, `actions`, `agenda`, `commands`.

mod actions;
mod agenda;
mod calls;
mod commands;
mod counters;
mod effects;
mod endings;
mod events;
mod hooks;
mod movement;
mod phases;
mod piles;
mod placing;
mod rolls;
mod timers;
mod tokens;

pub use events::Heard;
pub use placing::Destination;
