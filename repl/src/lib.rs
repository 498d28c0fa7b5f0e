//! The `sandtable` command: one [`workbench::Workbench`], and its faces.
//!
//! This library is only how the program and its tests share code, and may change in any release. To embed
//! Sandtable, use `sandtable-engine`.

#![doc(hidden)]

pub mod cli;
pub mod failure;
pub mod files;
mod lab;
pub mod library;
mod print;
pub mod scenario;
mod sheet;
mod table;
mod terminal;
mod umpire;
mod view;
pub mod watch;
pub mod workbench;

/// Runs `work` on a thread with the stack that scripts need.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(256 << 20).spawn_scoped(scope, work);
        thread
            .expect("the system can start one thread")
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
