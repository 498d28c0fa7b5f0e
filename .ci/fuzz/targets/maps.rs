//! The game's map file, loaded, played on and drawn.

#![no_main]

use libfuzzer_sys::fuzz_target;
use sandtable_fuzz::{play_and_undo, start_on};

fuzz_target!(|text: &str| {
    if let Ok(mut game) = start_on(text) {
        play_and_undo(&mut game);
    }
});
