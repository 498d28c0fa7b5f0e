//! A position as a text diagram, to print and to paste.

mod paste;
mod print;

pub use paste::commands_for;
pub use print::print;
