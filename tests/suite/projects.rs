//! The one-file Studio's projects: its gallery, what is dropped on it, and what it exports.

use crate::memory_host::MemoryHost;
use crate::support::{Desk, assert_contains, zipped};
use sandtable_workbench::design::{CarriedFile, ProjectAsk};
use sandtable_workbench::files::read_tree;
use sandtable_workbench::host::Host;
use sandtable_workbench::library::Library;
use sandtable_workbench::tasks::dropped;
use serde_json::{Value, json};
use std::path::Path;
use std::sync::Arc;

const GAME: &[u8] = include_bytes!("../../rules/tic-tac-toe/game.toml");
const PIECES: &[u8] = include_bytes!("../../cards/tic-tac-toe/pieces.toml");
const PACK: &[u8] = b"[pack]\nname = \"mine\"\ngame = \"attrition\"\n";

struct Studio {
    host: Arc<MemoryHost>,
    library: Library,
}

impl Studio {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let host = Arc::new(MemoryHost::empty());
        for (path, bytes) in files {
            host.write(path, bytes);
        }
        let library = Library::new(host.clone(), None).unwrap();
        Self { host, library }
    }

    fn ask(&self, ask: Value) -> Result<Value, String> {
        let ask: ProjectAsk = serde_json::from_value(ask).unwrap();
        ask.answer(&self.library).map_err(|failure| failure.to_string())
    }

    fn take_in(&self, path: &str, into: Value) -> Result<Value, String> {
        self.ask(json!({ "do": "take_in", "paths": [path], "into": into }))
    }
}

/// A project of a built-in game with a pack, a picture and a test of its own.
fn exported() -> Vec<u8> {
    let studio = Studio::with(&[
        ("cards/homebrew/mine/pack.toml", PACK),
        ("cards/homebrew/mine/art/a.png", b"picture"),
        ("cards/attrition/units.toml", b"# edited\n"),
        ("tests/attrition/own.scenario", b"# own\n"),
        (".kept/game", b"a game in play"),
    ]);
    let zip = studio.ask(json!({ "do": "zip", "opening": ["attrition", "--with=cards/homebrew/mine"] }));
    serde_json::from_value::<CarriedFile>(zip.unwrap()).unwrap().bytes().unwrap()
}

#[test]
fn the_gallery_has_every_game_in_its_own_words() {
    let studio = Studio::with(&[]);
    let gallery = studio.ask(json!({ "do": "gallery" })).unwrap();
    let games = gallery.as_array().unwrap();
    assert_eq!(games.len(), studio.library.games().len());
    let chess = games.iter().find(|game| game["id"] == "chess").unwrap();
    assert_eq!(chess["text"], "Checkmate the enemy king.");
    assert_eq!(chess["sides"][0]["name"], "White");
    assert_eq!(chess["pictures"].as_array().unwrap().len(), 4);
}

#[test]
fn an_export_is_taken_back_whole_even_if_it_does_not_load() {
    let studio = Studio::with(&[(".dropped/p.zip", &exported())]);
    let made = studio.take_in(".dropped/p.zip", Value::Null).unwrap();
    assert_eq!(made, json!({ "made": "project", "opening": ["attrition", "--with=cards/homebrew/mine"] }));
    assert_eq!(studio.host.read("cards/attrition/units.toml"), b"# edited\n");
    assert_eq!(studio.host.read("cards/homebrew/mine/art/a.png"), b"picture");
    assert_eq!(studio.host.read("tests/attrition/own.scenario"), b"# own\n");
    assert!(studio.host.is_file(Path::new("rules/attrition/game.toml")));
    assert!(!studio.host.exists(Path::new(".kept/game")));
}

#[test]
fn the_program_opens_an_export_with_its_packs_and_overwrites_no_edit() {
    let studio = Studio::with(&[("p.zip", &exported())]);
    let open = || dropped::command(&studio.library, &["p.zip".into()]).unwrap();
    let expected = ["serve", "--open", "attrition", "--with=p/cards/homebrew/mine", "--root", "p"];
    assert_eq!(open(), expected);
    assert_eq!(open(), expected);
    studio.host.write("p/cards/attrition/units.toml", "# edited again\n");
    assert_eq!(open()[5], "p-2");
    assert_eq!(studio.host.read("p/cards/attrition/units.toml"), b"# edited again\n");
}

#[test]
fn a_project_can_ask_for_nothing_but_its_own_game() {
    for opening in [json!(["hex", "--port=1"]), json!(["--", "--port=1"]), json!(["hex", "--with=../a.toml"])]
    {
        let file = json!({ "opening": opening }).to_string();
        let studio = Studio::with(&[("p.zip", &zipped(&[("game.sandtable-project", file.as_bytes())]))]);
        let failure = dropped::command(&studio.library, &["p.zip".into()]).unwrap_err();
        assert_contains(&failure.to_string(), &["is damaged"]);
        assert!(!studio.host.exists(Path::new("p")));
    }
}

#[test]
fn a_game_is_put_where_a_library_has_it() {
    let flat = zipped(&[("a/game.toml", GAME), ("a/pieces.toml", PIECES), ("a/tests/t.scenario", b"")]);
    let nested = zipped(&[("a/rules/mine/game.toml", GAME), ("a/cards/mine/pieces.toml", PIECES)]);
    for (zip, expected) in [
        (flat, &["rules/mine/game.toml", "rules/mine/pieces.toml", "tests/mine/t.scenario"][..]),
        (nested, &["cards/mine/pieces.toml", "rules/mine/game.toml"][..]),
    ] {
        let studio = Studio::with(&[(".dropped/mine.zip", &zip)]);
        assert_eq!(studio.take_in(".dropped/mine.zip", json!(["hex"])).unwrap()["made"], "apart");
        assert_eq!(studio.take_in(".dropped/mine.zip", Value::Null).unwrap()["opening"], json!(["mine"]));
        let files: Vec<String> = read_tree(&*studio.host, Path::new(".")).unwrap().into_keys().collect();
        assert_eq!(files, expected);
        studio.ask(json!({ "do": "playable", "opening": ["mine"] })).unwrap();
    }
}

#[test]
fn a_pack_finds_its_game_and_is_refused_by_another() {
    let studio = Studio::with(&[(".dropped/mine.toml", PACK)]);
    let made = studio.take_in(".dropped/mine.toml", Value::Null).unwrap();
    assert_eq!(made["opening"], json!(["attrition", "--with=cards/homebrew/mine"]));
    let again = studio.take_in(".dropped/mine.toml", made["opening"].clone()).unwrap();
    assert_eq!(again, json!({ "made": "addition", "packs": [] }));
    let refusal = studio.take_in(".dropped/mine.toml", json!(["hex"])).unwrap_err();
    assert_contains(&refusal, &["this pack is for `attrition`"]);
}

#[test]
fn a_sheet_gets_a_free_name_and_other_files_a_reason() {
    let studio = Studio::with(&[(".dropped/Chess.csv", b"Name\nImp\n"), (".dropped/a.pdf", b"%PDF")]);
    assert_eq!(studio.take_in(".dropped/Chess.csv", Value::Null).unwrap()["name"], "my-chess");
    assert_contains(&studio.take_in(".dropped/a.pdf", Value::Null).unwrap_err(), &["not a spreadsheet"]);
}

#[test]
fn a_game_that_will_not_open_is_mended_and_that_can_be_undone() {
    let path = "cards/tic-tac-toe/pieces.toml";
    let broken = "[cards.mark]\nnonsense = 1\n";
    let studio = Studio::with(&[(path, broken.as_bytes())]);
    let mend =
        |ask: Value| studio.ask(json!({ "do": "mend", "opening": ["tic-tac-toe"], "ask": ask })).unwrap();
    let read = json!({ "do": "read", "path": path });
    let place = json!({ "path": path, "line": 2, "from": 0, "to": 8 });
    assert_eq!(mend(read.clone())["problems"][0]["place"], place);
    mend(
        json!({ "do": "write", "path": path, "base": broken, "text": "[cards.mark]\n", "continues": false }),
    );
    assert_eq!(mend(read)["problems"], json!([]));
    studio.ask(json!({ "do": "undo_edit", "opening": ["tic-tac-toe"] })).unwrap();
    assert_eq!(studio.host.read(path), broken.as_bytes());
}

#[test]
fn the_bare_template_has_nothing_for_check_to_remark_on() {
    let desk = Desk::empty();
    desk.run("new mine --bare");
    assert_eq!(desk.run("check mine").out.trim(), "mine: ok");
    assert_contains(&desk.read("cards/mine/pieces.toml"), &["[cards.pawn]"]);
}

#[test]
fn a_pack_that_is_not_toml_is_told_where() {
    for (text, expected) in [
        ("[pack]\ngame = \"barrow\"\n[cards.imp]\nname = \"Imp\n", ["typo.toml:4:", "no closing quote"]),
        ("[pack]\ngame = “barrow”\n", ["typo.toml:2:", "curly quotes"]),
        ("```toml\n[pack]\ngame = \"barrow\"\n```\n", ["typo.toml:1:", "expected `=`"]),
    ] {
        let studio = Studio::with(&[(".dropped/typo.toml", text.as_bytes())]);
        assert_contains(&studio.take_in(".dropped/typo.toml", Value::Null).unwrap_err(), &expected);
        let natively = dropped::command(&studio.library, &[".dropped/typo.toml".into()]).unwrap_err();
        assert_contains(&natively.to_string(), &expected);
    }
}

#[test]
fn a_copy_takes_a_pack_for_its_original_and_no_other() {
    let game = [GAME, b"\n# This began as a copy of the built-in game tic-tac-toe\n"].concat();
    let studio = Studio::with(&[
        ("rules/copy/game.toml", &game),
        ("rules/copy/pieces.toml", PIECES),
        (".dropped/more.toml", b"[pack]\ngame = 'tic-tac-toe' # kept\n"),
        (".dropped/mine.toml", PACK),
    ]);
    let made = studio.take_in(".dropped/more.toml", json!(["copy"])).unwrap();
    assert_contains(made["remarks"][0].as_str().unwrap(), &["`tic-tac-toe`", "now `copy`"]);
    assert_eq!(studio.host.read("cards/homebrew/more/more.toml"), b"[pack]\ngame = \"copy\" # kept\n");
    let refusal = studio.take_in(".dropped/mine.toml", json!(["copy"])).unwrap_err();
    assert_contains(&refusal, &["is for `attrition`", "game = \"copy\""]);
}

#[test]
fn a_pack_with_a_slip_is_told_only_that_when_dropped_on_a_copy() {
    let game = [GAME, b"\n# This began as a copy of the built-in game tic-tac-toe\n"].concat();
    for (pack, place) in [
        ("[pack]\ngame = 'tic-tac-toe'\n[cards.imp]\nname = \"Imp\n", "more.toml:4:"),
        ("[pack]\nversion = \"0.1\ngame = 'tic-tac-toe'\n", "more.toml:2:"),
    ] {
        let studio = Studio::with(&[
            ("rules/copy/game.toml", &game),
            ("rules/copy/pieces.toml", PIECES),
            (".dropped/more.toml", pack.as_bytes()),
        ]);
        let refusal = studio.take_in(".dropped/more.toml", json!(["copy"])).unwrap_err();
        assert_contains(&refusal, &[place, "no closing quote"]);
        assert!(!refusal.contains("is for"), "{refusal}");
    }
}

#[test]
fn the_cell_that_makes_text_of_a_column_of_numbers_is_named() {
    let desk = Desk::empty();
    desk.write("cards.csv", "Name,Health\nImp,4\nOrc,1\nDragon,\"1,200\"\n");
    let made = desk.run("new mine --sheet cards.csv --json").succeeds().json();
    assert_contains(&made.to_string(), &["since `1,200` in cell B4"]);
}
