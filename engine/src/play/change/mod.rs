//! How a `Play` changes a game: events, tokens, piles, dice, timers, actions and the agenda.
//!
//! Each part calls only those before it: `calls`, `hooks`, `events`, `counters`, `effects`, `placing`,
//! `tokens`, `piles`, `rolls`, `timers`, `movement`, `control`, `endings`, `standing`, `phases`, `actions`,
//! `agenda`, `commands`. There are two calls the other way: the end of an effect ends its loan, and the clock
//! notes what players have.

mod actions;
mod agenda;
mod calls;
mod commands;
mod control;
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
mod standing;
mod timers;
mod tokens;

pub use events::Heard;
pub use placing::Destination;
