//! What the targets share: one small game, and a host that holds it in memory.

// The suite's host asks the program for the built-in games. Here it asks `native` below, so that no code
// for a disk or a socket is linked.
extern crate self as sandtable;

#[allow(dead_code)]
#[path = "../../../tests/suite/memory_host.rs"]
mod memory_host;

mod native {
    pub struct NativeHost;

    impl NativeHost {
        pub fn built_in_files(&self) -> sandtable_workbench::host::BuiltInFiles {
            &[]
        }
    }
}

use memory_host::MemoryHost;
use sandtable_engine::board::CellSet;
use sandtable_engine::game::{Command, Game, Start, load};
use sandtable_engine::pack::{Bundle, Pack};
use sandtable_engine::state::{PlayerId, Viewer};
use sandtable_engine::text::SourceFile;
use sandtable_workbench::commands::Role;
use sandtable_workbench::library::Library;
use sandtable_workbench::show::{Paint, board};
use std::sync::Arc;

pub const GAME: &str = include_str!("../arena/game.toml");
pub const MAP: &str = include_str!("../arena/map.toml");

pub const ROLES: [Role; 4] =
    [Role::Host, Role::Seat(PlayerId::new(0)), Role::Seat(PlayerId::new(1)), Role::Spectator];

/// A fresh disk in memory, which holds the game `arena`.
pub fn library() -> Library {
    let host = MemoryHost::empty();
    host.write("rules/arena/game.toml", GAME);
    host.write("rules/arena/map.toml", MAP);
    Library::new(Arc::new(host), None).unwrap()
}

/// The game, begun on a map, or why it cannot be.
pub fn start_on(map: &str) -> Result<Game, String> {
    let file = |path: &str, text: &str| SourceFile { path: path.to_owned(), text: text.to_owned() };
    let pack = Pack { name: "arena".to_owned(), files: vec![file("game.toml", GAME), file("map.toml", map)] };
    let rules =
        load(Bundle { packs: vec![pack], ..Bundle::default() }).map_err(|report| report.to_string())?;
    let (game, _) =
        Game::new(rules, Start { seed: 1, blank: false }, None).map_err(|error| error.to_string())?;
    Ok(game)
}

/// Plays a few moves, draws the board, and takes the moves back, which must restore the position.
pub fn play_and_undo(game: &mut Game) {
    let before = game.view(Viewer::Designer).state().clone();
    let rules = Arc::clone(game.rules());
    let commands = game.command_count();
    for step in 0..3 {
        let Ok(Some(legal)) = game.view(Viewer::Designer).legal(200) else { break };
        let Some(action) = legal.get(step * legal.len() / 3) else { break };
        let words = action.split(' ').map(str::to_owned).collect();
        _ = game.apply(Viewer::Designer, Command::Play { player: None, words });
    }
    _ = board::draw(&game.view(Viewer::Designer), Paint::new(false), &CellSet::default());
    if game.go_to(commands).is_ok() && Arc::ptr_eq(&rules, game.rules()) {
        assert!(*game.view(Viewer::Designer).state() == before, "undo led somewhere else");
    }
}
