//! How a `Play` changes a game: events, tokens, piles, dice, timers, actions and the agenda.
//!
//! Each part calls only those before it: `calls`, `hooks`, `events`, `counters`, `ground`, `effects`,
//! `placing`, `tokens`, `piles`, `rolls`, `timers`, `movement`, `control`, `endings`, `standing`,
//! `repetitions`, `phases`, `actions`, `trial`, `agenda`, `commands`. There are two calls the other way: the
//! end of an effect ends its loan, and the clock notes what players have. `turn_order`, `secret_choices` and
//! `stages` are the part of `phases` that only a game with stages needs.

mod actions;
mod agenda;
mod calls;
mod commands;
mod control;
mod counters;
mod effects;
mod endings;
mod events;
mod ground;
mod hooks;
mod movement;
mod phases;
mod piles;
mod placing;
mod repetitions;
mod rolls;
mod secret_choices;
mod stages;
mod standing;
mod timers;
mod tokens;
mod trial;
mod turn_order;

pub use events::Heard;
pub use placing::Destination;
