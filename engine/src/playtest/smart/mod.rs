//! The `smart` bot. It knows no game, and works only on a guess at the position with dice of its own.
//!
//! It takes the action that leaves the best position, counting what that action then makes possible.
//! Each file uses only those before it:
//! - `plans` lists the simple plans, and `thinker` plays and judges trials.
//! - `cells` picks the cells worth trying, `search` finds the best way to play one action, and `sequels` adds
//!   what that makes possible. Those two call each other, since a sequel is an action too. So does
//!   `building`, which does the same for a piece that only produces others.
//! - `gathering` brings new pieces on in formation.
//! - `decide` chooses among actions, and `playing_on` does so to the end of a turn; they too call each other.
//! - `duel` looks ahead in games of one action a turn, and `sure_win` tries everything for a win.
//! - `haste` sets how hard to press, `deep` plans turns, `replies` looks ahead in real time, and `mind` is
//!   the bot as the rest of the lab sees it.

mod building;
mod cells;
mod decide;
mod deep;
mod duel;
mod gathering;
mod haste;
mod mind;
mod plans;
mod playing_on;
mod replies;
mod search;
mod sequels;
mod sure_win;
mod thinker;

pub(super) use mind::{Manner, Mind};
pub(super) use plans::plans_of;
pub use plans::simple_plans;
pub(super) use thinker::{close_phase, pieces_named};
