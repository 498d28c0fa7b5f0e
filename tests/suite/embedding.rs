//! The library's public face, as an embedding program uses it.

use crate::support::{Desk, library};
use sandtable_engine::{Files, Game, Rules, Save, Value};
use std::time::Duration;

fn files(game: &str) -> Files {
    let bundle = library().bundle(game, &Default::default()).unwrap();
    let mut files = Files::new(game);
    for file in &bundle.packs[0].files {
        files = files.file(&file.path, &file.text);
    }
    files
}

fn rules(game: &str) -> Rules {
    files(game).load().unwrap()
}

#[test]
fn a_game_is_played_refused_and_taken_back() {
    let rules = rules("tic-tac-toe");
    assert_eq!(rules.players(), vec!["X", "O"]);
    assert_eq!(rules.cards(), vec!["mark"]);
    assert_eq!(rules.cells().len(), 9);
    assert_eq!(rules.warnings().len(), 0);
    let mut game = Game::new(&rules, 0).unwrap();
    assert_eq!(game.play("place a1").unwrap(), ["X Mark arrives at a1."]);
    assert!(game.play("place a1").unwrap_err().is_refusal() && game.play_as("p1", "place a2").is_err());
    assert_eq!(game.choices("place").unwrap().len(), 8);
    assert_eq!(game.legal(8).unwrap().unwrap().len(), 8);
    assert_eq!(game.legal(3).unwrap(), None);
    for action in ["place b1", "place a2", "place b2"] {
        game.play(action).unwrap();
    }
    assert_eq!(game.suggest("greedy", "p1").unwrap().unwrap(), "place a3");
    game.play("place a3").unwrap();
    assert!(game.status().over && game.status().winners == ["p1"]);
    assert!(game.undo() && game.status().to_act == ["p1"]);
    let last = game.tokens().pop().unwrap();
    assert_eq!(last.word, "b2");
    assert_eq!(last.card, "mark");
    assert_eq!(last.owner.as_deref(), Some("p2"));
    assert_eq!(last.cells, vec!["b2".to_owned()]);
}

#[test]
fn packs_options_the_clock_and_secrets() {
    let pack = files("wartime")
        .option("battle", "the_ford")
        .pack("p")
        .file("p.toml", "\u{feff}[patch.troll]\r\nhealth = 9");
    let mut game = Game::new(&pack.load().unwrap(), 0).unwrap();
    assert_eq!(game.get("troll.health").unwrap(), Value::Number(9));
    game.wait(Some(Duration::from_secs(5))).unwrap();
    assert_eq!(game.status().time, Duration::from_secs(5));
    game.wait(None).unwrap();
    assert!(game.status().over && game.status().time == Duration::from_secs(360));
    let mistake = files("wartime").pack("p").file("p.toml", "[patch.trol]").load().unwrap_err();
    assert!(!mistake.is_refusal() && mistake.to_string().contains("p.toml:1:8"), "{mistake}");

    let mut game = Game::new(&files("lanternfall").lineup("p2", "wardens").load().unwrap(), 0).unwrap();
    let hidden = Value::Word("hidden".to_owned());
    assert_ne!(game.get("p2.hand/1.card").unwrap(), hidden);
    game.look_as(Some("p1")).unwrap();
    assert_eq!(game.get("p2.hand/1.card").unwrap(), hidden);
}

#[test]
fn saves_pass_between_the_library_and_the_program() {
    let desk = Desk::empty();
    let mut game = Game::new(&rules("tic-tac-toe"), 0).unwrap();
    game.play("place a1").unwrap();
    desk.write("a.json", serde_json::to_string(&game.save()).unwrap());
    desk.value("hex", &["load a.json", "place c3", "save b.json"]);
    let save: Save = serde_json::from_str(&desk.read("b.json")).unwrap();
    let cells: Vec<String> =
        Game::restore(&save).unwrap().tokens().into_iter().map(|token| token.word).collect();
    assert_eq!(cells, ["a1", "c3"]);
    let newer = desk.read("b.json").replace("\"sandtable_save\":2", "\"sandtable_save\":99");
    assert!(Game::restore(&serde_json::from_str(&newer).unwrap()).is_err());
}
