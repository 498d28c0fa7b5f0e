//! What the panels of commands and of files ask, on a host that is in memory.

use crate::memory_host::MemoryHost;
use sandtable::native::on_large_stack;
use sandtable_workbench::commands::Role;
use sandtable_workbench::design::TaskOrder;
use sandtable_workbench::files::Monitor;
use sandtable_workbench::host::Host;
use sandtable_workbench::library::Library;
use sandtable_workbench::session::{Session, Settings};
use sandtable_workbench::table::{Links, Table};
use serde_json::{Value, json};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

const PIECES: &str = "cards/tic-tac-toe/pieces.toml";

struct Studio {
    host: Arc<MemoryHost>,
    session: Session,
    table: Table,
}

/// Writes some files, and then tries to open a game.
fn in_studio(game: &str, files: &[(&str, &str)], test: impl FnOnce(&mut Studio) + Send) {
    on_large_stack(|| {
        let host = Arc::new(MemoryHost::empty());
        for (path, text) in files {
            host.write(path, text);
        }
        let mut session = Session::new(Library::new(host.clone(), None).unwrap(), Settings::default());
        session.run(&format!("game {game}")).unwrap();
        let table = Table::new(Links::new(&*host).unwrap());
        test(&mut Studio { host, session, table });
    });
}

impl Studio {
    fn ask(&mut self, panel: &str, mut question: Value) -> Result<Value, String> {
        question["ask"] = json!("design");
        question["panel"] = json!(panel);
        let ask = serde_json::from_value(question).unwrap();
        let answered = self.table.answer(&mut self.session, Role::Host, ask, Duration::ZERO);
        answered.answer.map(|answer| json!(answer))
    }

    fn read(&mut self, path: &str) -> Value {
        self.ask("files", json!({ "do": "read", "path": path })).unwrap()
    }

    fn append(&mut self, path: &str, more: &str, continues: bool) {
        let base = self.read(path)["text"].as_str().unwrap().to_owned();
        let text = format!("{base}{more}");
        let write =
            json!({ "do": "write", "path": path, "base": base, "text": text, "continues": continues });
        assert_eq!(self.ask("files", write).unwrap()["is_written"], true);
    }

    /// Goes on with the same files in a new session, as the Studio does after a reload.
    fn reload(&mut self, line: &str) {
        self.session = Session::new(self.session.library().clone(), Settings::default());
        self.session.run(line).unwrap();
        self.session.keep_edits().unwrap();
    }

    fn run_tests(&mut self) -> Value {
        let tests = self.ask("repl", json!({ "do": "tests" })).unwrap();
        let mut words = vec![json!("test")];
        words.extend(tests["paths"].as_array().unwrap().iter().cloned());
        let order: TaskOrder =
            serde_json::from_value(json!({ "words": words, "files": tests["files"] })).unwrap();
        order.run(self.session.library(), &Arc::new(Monitor::default())).unwrap().value
    }
}

#[test]
fn a_run_of_typing_is_one_step_and_keeps_the_line_endings() {
    in_studio("tic-tac-toe", &[(PIECES, "[cards.mark]\r\n")], |studio| {
        studio.append(PIECES, "# one\n", false);
        studio.append(PIECES, "symbol = ", false);
        studio.append(PIECES, "\"x\"\n", true);
        assert_eq!(studio.host.read(PIECES), b"[cards.mark]\r\n# one\r\nsymbol = \"x\"\r\n");
        studio.ask("undo", json!({})).unwrap();
        assert_eq!(studio.host.read(PIECES), b"[cards.mark]\r\n# one\r\n");
    });
}

#[test]
fn only_the_host_signs_a_note_for_a_seat() {
    in_studio("tic-tac-toe", &[], |studio| {
        let mut sign = |role, seat: &str| {
            let ask = serde_json::from_value(json!({ "ask": "note", "text": "hm", "seat": seat })).unwrap();
            studio.table.answer(&mut studio.session, role, ask, Duration::ZERO).answer.is_ok()
        };
        assert!(sign(Role::Host, "p2"));
        assert!(!sign(Role::Host, "p9"));
        assert!(!sign(Role::Spectator, "p1"));
        let notes = studio.session.notes_for(Role::Host).unwrap();
        assert_eq!(notes.iter().map(|note| note.by.as_str()).collect::<Vec<_>>(), ["p2"]);
    });
}

#[test]
fn edits_are_undone_and_redone_after_a_reload_and_a_later_pack_stays() {
    in_studio("tic-tac-toe", &[(PIECES, "[cards.mark]\n"), ("later.toml", "[cards.later]\n")], |studio| {
        studio.reload("game tic-tac-toe");
        studio.append(PIECES, "# one\n", false);
        studio.append(PIECES, "# two", false);
        studio.append(PIECES, " and more\n", true);
        studio.reload("game tic-tac-toe --with later.toml");
        studio.ask("undo", json!({})).unwrap();
        assert_eq!(studio.host.read(PIECES), b"[cards.mark]\n# one\n");
        assert_eq!(studio.session.opening().unwrap().words(), ["tic-tac-toe", "--with=later.toml"]);
        studio.reload("game tic-tac-toe");
        studio.ask("redo", json!({})).unwrap();
        assert_eq!(studio.host.read(PIECES), b"[cards.mark]\n# one\n# two and more\n");
        studio.reload("game hex");
        assert_eq!(studio.session.next_revisions(), [None, None]);
    });
}

#[test]
fn only_the_latest_edits_are_kept_once_they_fill_their_room() {
    let path = "tests/tic-tac-toe/long.scenario";
    // Each edit holds the file twice, so that six are over 12 MiB and five are not.
    let text = "# filler\n".repeat(125_000);
    in_studio("tic-tac-toe", &[(path, text.as_str())], |studio| {
        studio.reload("game tic-tac-toe");
        for _ in 0..7 {
            studio.append(path, "#", false);
        }
        studio.reload("game tic-tac-toe");
        while studio.ask("undo", json!({})).is_ok() {}
        assert_eq!(studio.host.read(path).len(), text.len() + 2);
        assert_eq!(studio.host.list(Path::new(".kept/edits")).unwrap().len(), 5 + 1);
    });
}

#[test]
fn text_from_an_older_file_does_not_replace_a_newer() {
    in_studio("tic-tac-toe", &[(PIECES, "[cards.mark] # theirs\n")], |studio| {
        let write = json!({ "do": "write", "path": PIECES, "base": "", "text": "mine", "continues": false });
        let refused = json!({ "is_written": false, "text": "[cards.mark] # theirs\n" });
        assert_eq!(studio.ask("files", write), Ok(refused));
        assert_eq!(studio.host.read(PIECES), b"[cards.mark] # theirs\n");
    });
}

#[test]
fn built_in_files_are_renamed_and_deleted_for_good() {
    in_studio("tic-tac-toe", &[], |studio| {
        let text = studio.read(PIECES)["text"].clone();
        let to = "cards/tic-tac-toe/marks.toml";
        studio.ask("files", json!({ "do": "rename", "path": PIECES, "to": to })).unwrap();
        assert_eq!(studio.read(PIECES)["text"], Value::Null);
        assert_eq!(studio.read(to)["text"], text);
        studio.ask("files", json!({ "do": "delete", "path": to })).unwrap();
        assert_eq!(studio.read(to)["problems"][0]["is_warning"], false);
        assert!(
            studio.ask("files", json!({ "do": "delete", "path": "rules/tic-tac-toe/game.toml" })).is_err()
        );
    });
}

#[test]
fn a_new_file_stays_in_the_games_folders_and_hides_nothing() {
    in_studio("attrition --with warlords", &[("other.toml", "")], |studio| {
        for path in
            ["x.toml", "cards/attrition/../../x.toml", "cards/attrition/x.exe", "rules/attrition/game.toml"]
        {
            assert!(
                studio.ask("files", json!({ "do": "create", "path": path, "text": "" })).is_err(),
                "{path}"
            );
        }
        assert!(studio.ask("files", json!({ "do": "delete", "path": "other.toml" })).is_err());
        assert!(!studio.host.exists(Path::new("rules")));
        let path = "cards/homebrew/warlords/more.toml";
        studio.ask("files", json!({ "do": "create", "path": path, "text": "" })).unwrap();
        assert!(studio.read("cards/homebrew/warlords/warlords.toml")["text"].is_string());
    });
}

#[test]
fn a_built_in_games_tests_run_with_those_that_are_kept() {
    in_studio("tic-tac-toe", &[], |studio| {
        let built_in = include_str!("../tic-tac-toe/rules.scenario").matches("\nscenario ").count();
        assert_eq!(studio.run_tests()["passed"], built_in);
        studio.session.run("place b2").unwrap();
        studio.session.run("keep tests/tic-tac-toe/centre").unwrap();
        studio.append("rules/tic-tac-toe/game.toml", "# mine\n", false);
        assert_eq!(studio.run_tests()["passed"], built_in + 1);
    });
}

#[test]
fn completion_knows_the_position_and_the_games_names() {
    in_studio("tic-tac-toe", &[], |studio| {
        studio.session.run("place b2").unwrap();
        let cells = studio.ask("repl", json!({ "do": "complete", "text": "place " })).unwrap();
        assert_eq!(cells.as_array().unwrap().len(), 8);
        let words = studio.ask("files", json!({ "do": "words" })).unwrap();
        for (text, used_as) in
            [("mark", "name"), ("extends", "key"), ("cards", "section"), ("place", "command")]
        {
            let is_it = |word: &Value| word["text"] == text && word["used_as"] == used_as;
            assert!(words.as_array().unwrap().iter().any(is_it), "{text}");
        }
    });
}

#[test]
fn the_files_panel_says_what_check_does_of_a_game_with_no_map() {
    let game = "[game]\nname = \"Mine\"\nformat = 2\n[sheets.cards]\nfile = \"cards.csv\"\n";
    let files = [("rules/mine/game.toml", game), ("rules/mine/cards.csv", "Name,Cost\nImp,1\n")];
    in_studio("mine", &files, |studio| {
        let problems = studio.read(files[0].0)["problems"].to_string();
        assert!(problems.contains("no map and no phases"), "{problems}");
        assert!(problems.contains("`Cost` is not a column that is known"), "{problems}");
        studio.append(files[0].0, "nonsense = 1\n", false);
        assert_eq!(studio.read(files[0].0)["problems"][0]["place"]["line"], 6);
    });
}

#[test]
fn a_stroke_that_the_game_cannot_start_with_is_kept_and_says_why() {
    let path = "rules/field/game.toml";
    let game = r#"
[game]
format = 2
[cards.scout]
[phases.play]
[actions.rest]
ends_phase = true
[maps.field]
rows = '''
. .
S .
'''
legend = { S = "p1 scout" }
[victories.ratio]
script = 'fn after_turn_started() { if 6 / (2 - tokens("scout").len) > 9 { end_in_draw("crowded"); } }'
"#;
    in_studio("field", &[(path, game)], |studio| {
        let brush = json!({ "of": "piece", "id": "scout", "owner": 0 });
        let stroke = json!({ "do": "paint", "brush": brush, "mode": "add", "cells": ["b2"] });
        let why = studio.ask("map", stroke).unwrap_err();
        assert!(why.contains("cannot start again") && why.contains("zero"), "{why}");
        assert_ne!(studio.host.read(path), game.as_bytes());
        studio.ask("undo", json!({})).unwrap();
        assert_eq!(studio.host.read(path), game.as_bytes());
    });
}
