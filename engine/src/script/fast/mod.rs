//! The fast path: runs functions from their resolved trees, on the engine's own values.
//!
//! It must give just what Rhai gives. So it does only what is common and plain, and hands any other operation
//! to Rhai, whose answer or message it passes on. A function that holds something that it cannot run at all,
//! or that calls such a function, is left to Rhai whole.
//!
//! `code` is the form that runs, and `lower` and `lower_chains` make it. `functions` holds it. `frame` runs
//! it, with the help of `operators`, `items`, `lists`, `calls`, `changes` and `flow`; `size` keeps its values
//! in bounds.

mod calls;
mod changes;
mod code;
mod flow;
mod frame;
mod functions;
mod items;
mod lists;
mod lower;
mod lower_chains;
mod operators;
mod size;

pub(super) use calls::call;
pub(super) use functions::FastFunctions;
