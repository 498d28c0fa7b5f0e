//! The `sandtable` program: the command line, the terminal, the table's server, and a host for this machine.
//!
//! This library is only how the program and its tests share code, and may change in any release. To embed
//! Sandtable, use `sandtable-engine`.

#![doc(hidden)]

pub mod cli;
pub mod native;
mod piped;
mod server;
mod terminal;
