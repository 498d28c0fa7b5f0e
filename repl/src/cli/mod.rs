//! The command line.
//!
//! From the bottom up: `repl` and `serve`, which run until they are closed; `flags`; and `dispatch`.

mod dispatch;
mod flags;
mod repl;
mod serve;

pub use dispatch::main;
