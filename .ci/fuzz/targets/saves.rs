//! A save or a journal, opened, shown, played on and saved again.
//!
//! The seeds have no checksum, and `"GAME"` and `"MAP"` stand in them for the texts of the rules.

#![no_main]

use libfuzzer_sys::fuzz_target;
use sandtable_engine::game::Game;
use sandtable_fuzz::{GAME, MAP, ROLES, library, play_and_undo};
use sandtable_workbench::library::SaveFile;
use sandtable_workbench::session::{Event, Session, Settings};
use sandtable_workbench::table::{Links, Table};
use serde_json::json;
use std::path::Path;
use std::time::Duration;

fn at_a_table(file: SaveFile) {
    let library = library();
    let mut table = Table::new(Links::new(library.host()).unwrap());
    let mut session = Session::new(library, Settings::default());
    _ = session.handle(Event::TableOpened, Duration::ZERO);
    if session.handle(Event::Resume(file), Duration::ZERO).reply.is_err() {
        return;
    }
    for role in ROLES {
        table.update(&session, role, Duration::ZERO);
    }
    if let Ok(text) = session.save_file().and_then(|file| file.text()) {
        assert!(SaveFile::parse(&text, Path::new("again")).is_ok(), "what was saved cannot be read");
    }
}

fuzz_target!(|text: &str| {
    let text = text.replacen("\"GAME\"", &json!(GAME).to_string(), 1);
    let text = text.replacen("\"MAP\"", &json!(MAP).to_string(), 1);
    let Ok(file) = SaveFile::parse(&text, Path::new("a.sandtable")) else { return };
    if let Ok(mut restored) = Game::restore(&file.save, None) {
        play_and_undo(&mut restored.game);
        _ = restored.game.undo();
        at_a_table(file);
    }
});
