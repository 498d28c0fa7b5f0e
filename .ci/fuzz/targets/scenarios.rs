//! A scenario file, after its `game` line.

#![no_main]

use libfuzzer_sys::fuzz_target;
use sandtable_engine::text::SourceFile;
use sandtable_fuzz::library;
use sandtable_workbench::library::Extras;
use sandtable_workbench::scenario::Runner;
use std::path::Path;

fuzz_target!(|text: &str| {
    let file = SourceFile { path: "a.scenario".to_owned(), text: format!("game arena\n{text}") };
    Runner { library: library(), extras: Extras::default() }.run_file(&file, Path::new("."));
});
