//! This machine, as the workbench's host.

mod host;
mod threads;
mod watch;

pub use host::{NativeHost, say, state_folder};
pub use threads::{on_large_stack, think_in_background};
pub use watch::{CountingAllocator, clear_interrupt, is_interrupted};
