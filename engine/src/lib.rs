//! A rules-as-data engine for tabletop tactics games. It knows no game and touches no terminal or file.
//!
//! Hand [`game::load`] the text of a game's files, and play the rules it returns with a [`game::Game`].
//! The modules are floors: each uses only those listed before it.

pub mod text;

pub mod board;
pub mod dice;

pub mod state;

mod formation;

pub mod pack;

mod play;

mod script;

pub mod game;

pub mod playtest;
