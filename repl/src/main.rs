//! The `sandtable` program.

#[global_allocator]
static ALLOCATOR: sandtable::watch::Counting = sandtable::watch::Counting;

fn main() -> std::process::ExitCode {
    sandtable::on_large_stack(sandtable::cli::main)
}
