//! A rules-as-data engine for tabletop tactics games. It knows no game and touches no terminal, file or
//! clock.
//!
//! Put the text of a game in [`Files`], load it as [`Rules`], and play a [`Game`]. Actions, cells, players
//! and paths are written as in the Sandtable REPL. `examples/embed.rs` plays a whole game.
//!
//! Scripts are stopped after a fixed amount of work, but their memory is not limited here as it is by the
//! `sandtable` program, and the deepest need more stack than a thread usually has. Give files from strangers
//! a process of their own.
//!
//! The feature `internals` opens the engine's floors to that program. They may change in any release.

// Without the program, much of the floors goes unused.
#![cfg_attr(not(feature = "internals"), allow(dead_code, unused_imports))]

mod embed;
mod formation;
mod notation;
mod play;
mod script;
mod words;
mod work;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod board;
#[cfg(not(feature = "internals"))]
mod board;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod dice;
#[cfg(not(feature = "internals"))]
mod dice;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod game;
#[cfg(not(feature = "internals"))]
mod game;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod pack;
#[cfg(not(feature = "internals"))]
mod pack;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod playtest;
#[cfg(not(feature = "internals"))]
mod playtest;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod state;
#[cfg(not(feature = "internals"))]
mod state;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod text;
#[cfg(not(feature = "internals"))]
mod text;

pub use embed::{Error, Files, Game, Rules, Save, Status, Token, Value};
