//! The `sandtable` program.

use sandtable::native::{CountingAllocator, on_large_stack};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> std::process::ExitCode {
    on_large_stack(sandtable::cli::main)
}
