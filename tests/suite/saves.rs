//! What a save holds, and how it opens when its commands no longer lead to its position.

use crate::support::{Desk, assert_contains, library};
use sandtable::native::on_large_stack;
use sandtable_engine::dice::Random;
use sandtable_engine::game::{Command, Game, Referee, Save, Start};
use sandtable_engine::pack::Rules;
use sandtable_engine::playtest::{Bot, play_out};
use sandtable_engine::state::{State, Viewer};
use sandtable_workbench::library::{Extras, SaveFile};
use serde_json::{Map, Value, json};
use std::sync::Arc;

const GAMES: [&str; 4] = ["attrition", "wild-spaces", "wartime", "lanternfall"];

/// Both bid at once, and p1 wins only with the higher bid.
const AUCTION: &str = r#"
[game]
[maps.floor]
size = [2, 2]
[counters.player]
bid = {}
[phases.bidding]
simultaneous = true
[actions.bid]
require = [{ if = "player.bid == 0" }]
choices = [{ name = "n", pick = "number", among = [1, 2, 3] }]
run = '''
player.bid = n;
if player.opponent.bid > 0 {
    if player("p1").bid > player("p2").bid { win(player("p1"), "high") } else { win(player("p2"), "high") }
}
'''
"#;

fn rules(game: &str) -> Arc<Rules> {
    library().load(game, &Extras::default()).unwrap()
}

fn state(game: &Game) -> State {
    game.view(Viewer::Designer).state().clone()
}

/// A new game, and the commands with which bots play it to its end.
fn bots_game(rules: &Arc<Rules>) -> (Game, Vec<Command>) {
    let bots = vec![Bot::Busy; rules.players.len()];
    let played = play_out(&mut Referee::new(Arc::clone(rules), None), &bots, 1, 1, true);
    (Game::new(Arc::clone(rules), played.start, None).unwrap().0, played.commands)
}

/// The game's save, with commands that cannot be played.
fn unplayable_save(game: &Game) -> Value {
    let mut save = json!(game.save());
    save["commands"][0][1] = json!({ "remove": "nowhere" });
    save
}

#[test]
fn undone_commands_are_saved() {
    let desk = Desk::empty();
    desk.value("tic-tac-toe", &["place a1", "place b2", "place c3", "save a.save"]);
    desk.value("hex", &["replay a.save", "next", "save a.save"]);
    assert_eq!(desk.value("hex", &["load a.save", "history"]), json!(["do place a1"]));
    let whole = json!(["do place a1", "do place b2", "do place c3"]);
    assert_eq!(desk.value("hex", &["load a.save", "next", "next", "history"]), whole);
    assert_eq!(desk.run("replay a.save --json").succeeds().json()["commands"][3]["command"], "do place c3");
}

#[test]
fn a_text_is_saved_once_however_often_the_rules_change() {
    let desk = Desk::empty();
    desk.write("note.toml", "# A line to count.\n");
    let mut lines = vec!["put p1 grunt b10"];
    for _ in 0..3 {
        lines.extend([
            "option wall_locks all",
            "remove b10",
            "option wall_locks attacker",
            "put p1 grunt b10",
        ]);
    }
    lines.push("save a.save");
    desk.value("attrition --blank --with note.toml", &lines);
    assert_eq!(desk.read("a.save").matches("A line to count.").count(), 1);
    assert_eq!(desk.value("hex", &["load a.save", "rewind"]), 7);
}

#[test]
fn a_save_that_could_not_be_read_back_is_not_written() {
    on_large_stack(|| {
        let (game, _) = Game::new(rules("tic-tac-toe"), Start::default(), None).unwrap();
        let file = SaveFile::new(game.save(), "tic-tac-toe", &Extras::default());
        let length = file.text().unwrap().len();
        assert!(file.text_within(&Map::new(), length + 1).is_ok());
        assert_contains(&file.text_within(&Map::new(), length - 1).unwrap_err().to_string(), &["limit"]);
    });
}

#[test]
fn a_save_that_replays_to_another_end_opens_at_its_position_and_can_be_saved_again() {
    let desk = Desk::empty();
    desk.value("tic-tac-toe", &["place a1", "place b2", "save a.save"]);
    desk.edit("a.save", "[\"place\",\"a1\"]", "[\"place\",\"c1\"]");
    let lines = ["load a.save", "get a1.owner", "get c1.card", "undo", "place c3", "save b.save", "keep k"];
    let replies = desk.replies("hex", &lines);
    assert_contains(replies[0]["text"].as_str().unwrap(), &["lead somewhere else", "cannot be undone"]);
    assert_eq!([&replies[1]["value"], &replies[2]["value"]], [&json!("p1"), &Value::Null]);
    assert_eq!([&replies[3]["ok"], &replies[5]["ok"], &replies[6]["ok"]], [false, true, false]);

    let replies = desk.replies("hex", &["load b.save", "get c3.owner", "undo", "get b2.owner"]);
    assert_eq!(replies[0]["value"], json!({ "game": "tic-tac-toe", "differences": [] }));
    assert_eq!([&replies[1]["value"], &replies[3]["value"]], ["p1", "p2"]);
    assert_eq!(replies[2]["ok"], true);
}

#[test]
fn a_damaged_position_gives_way_to_the_commands() {
    let desk = Desk::empty();
    desk.value("tic-tac-toe", &["place a1", "save a.save"]);
    desk.edit("a.save", "\"round\":1", "\"round\":7");
    let replies = desk.replies("hex", &["load a.save", "status", "undo"]);
    assert_contains(replies[0]["text"].as_str().unwrap(), &["damaged"]);
    assert_eq!(replies[1]["value"]["round"], 1);
    assert_eq!(replies[2]["ok"], true);
}

#[test]
fn a_position_opens_without_its_commands_even_in_a_window() {
    on_large_stack(|| {
        let mut windows = 0;
        for name in GAMES {
            let (mut game, commands) = bots_game(&rules(name));
            let last = commands.len() - 1;
            let mut windows_here = 0;
            for (number, command) in commands.into_iter().enumerate() {
                game.apply(Viewer::Designer, command).unwrap();
                let is_in_window = state(&game).question.is_some() && windows_here < 3;
                if !is_in_window && number != last / 2 && number != last {
                    continue;
                }
                windows_here += usize::from(is_in_window);
                let save: Save = serde_json::from_value(unplayable_save(&game)).unwrap();
                let restored =
                    Game::restore(&save, None).unwrap_or_else(|error| panic!("{name} {number}: {error}"));
                assert!(state(&restored.game) == state(&game), "{name}, command {number}");
                assert_eq!([restored.game.command_count(), restored.losses.len()], [0, 1]);
            }
            windows += windows_here;
        }
        assert!(windows > 0);
    });
}

#[test]
fn a_position_names_its_cards_so_that_their_numbers_may_change() {
    let desk = Desk::empty();
    desk.write("two.toml", "[cards.ant]\nextends = 'mark'\n[cards.bee]\nextends = 'mark'\n");
    desk.value("tic-tac-toe --with two.toml", &["put p1 bee a1", "save a.save"]);
    desk.edit("a.save", "[cards.ant]", "[cards.other]");
    desk.edit("a.save", "[cards.bee]", "[cards.ant]");
    desk.edit("a.save", "[cards.other]", "[cards.bee]");
    let replies = desk.replies("hex", &["load a.save", "get a1.card"]);
    assert_eq!(replies[0]["value"]["losses"], Value::Null);
    assert_eq!(replies[1]["value"], "bee");
}

/// The JSON pointer of each number and each list in a value.
fn add_places(value: &Value, pointer: &str, places: &mut Vec<String>) {
    match value {
        Value::Number(_) => places.push(pointer.to_owned()),
        Value::Array(items) => {
            places.push(pointer.to_owned());
            for (index, item) in items.iter().enumerate() {
                add_places(item, &format!("{pointer}/{index}"), places);
            }
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                add_places(field, &format!("{pointer}/{key}"), places);
            }
        }
        _ => {}
    }
}

fn damage(value: &mut Value, random: &mut Random) {
    const NUMBERS: [u64; 8] = [0, 1, 2, 9, 255, 20_000, 65_535, 4_294_967_295];
    match value {
        Value::Array(items) if !items.is_empty() => {
            let index = random.below(items.len());
            let item = items.remove(index);
            if random.below(2) == 0 {
                items.extend([item.clone(), item]);
            }
        }
        _ => *value = NUMBERS[random.below(NUMBERS.len())].into(),
    }
}

/// A save of the library's has no checksum, so nothing but the check of the position stands in the way.
#[test]
fn an_edited_position_is_refused_or_can_be_played() {
    on_large_stack(|| {
        let mut random = Random::new(2);
        let mut opened = 0;
        let mut refused = 0;
        for name in ["tic-tac-toe", "wartime", "lanternfall"] {
            let (mut game, commands) = bots_game(&rules(name));
            let (early, late) = commands.split_at(commands.len() / 2);
            for command in early {
                game.apply(Viewer::Designer, command.clone()).unwrap();
            }
            let sound = unplayable_save(&game);
            let mut places = Vec::new();
            add_places(&sound["position"], "/position", &mut places);
            for _ in 0..60 {
                let mut edited = sound.clone();
                damage(edited.pointer_mut(&places[random.below(places.len())]).unwrap(), &mut random);
                let Ok(save) = serde_json::from_value::<Save>(edited) else { continue };
                let Ok(mut restored) = Game::restore(&save, None) else {
                    refused += 1;
                    continue;
                };
                opened += 1;
                _ = restored.game.view(Viewer::Onlooker).legal(100);
                for command in late.iter().take(10) {
                    _ = restored.game.apply(Viewer::Designer, command.clone());
                }
            }
        }
        assert!(opened > 10 && refused > 10, "{opened} opened and {refused} were refused");
    });
}

#[test]
fn every_earlier_position_is_as_it_was_though_few_are_held() {
    on_large_stack(|| {
        let (mut game, commands) = bots_game(&rules("attrition"));
        assert!(commands.len() > 130, "the game has only {} commands", commands.len());
        let mut states = vec![state(&game)];
        for command in commands.into_iter().take(200) {
            game.apply(Viewer::Designer, command).unwrap();
            states.push(state(&game));
        }
        let end = game.bookmark();
        for number in [3, 129, 64, 63, 65, 0] {
            assert!(*game.view_at(Viewer::Designer, number).unwrap().state() == states[number], "{number}");
        }
        for earlier in states.iter().rev().skip(1) {
            game.undo().unwrap().unwrap();
            assert!(state(&game) == *earlier, "after {} commands", game.command_count());
        }
        game.apply(Viewer::Designer, Command::Clear).unwrap();
        game.return_to(&end);
        game.go_to(100).unwrap();
        assert!(state(&game) == states[100]);
    });
}

#[test]
fn every_game_of_simultaneous_choices_opens_to_the_end_that_it_had() {
    let desk = Desk::empty();
    desk.write("rules/auction/game.toml", AUCTION);
    let batch = desk.run("sim auction --games 12 --json").succeeds().json();
    let mut wins_of_p1 = 0;
    for number in 1..=12 {
        let ran =
            desk.pipe(&format!("sim auction --games 12 --open {number} --json"), "rewind\nnext\nstatus");
        let status: Value = serde_json::from_str(ran.succeeds().out.lines().last().unwrap()).unwrap();
        assert_eq!(status["value"]["over"], true, "game {number}");
        wins_of_p1 += u64::from(status["value"]["winners"] == json!(["p1"]));
    }
    assert_eq!(batch["seats"][0]["wins"], wins_of_p1);
}

#[test]
fn actions_given_together_go_to_the_players_who_are_named() {
    let desk = Desk::empty();
    desk.write("rules/auction/game.toml", AUCTION);
    let status = desk.value("auction", &["together as p2 bid 1 ; as p1 bid 3", "status"]);
    assert_eq!(status["winners"], json!(["p1"]));
    let against_a_bot = desk.value("auction --bot p1=random", &["bid 3", "status"]);
    assert_eq!(against_a_bot["winners"], json!(["p2"]));
}

#[test]
fn a_save_with_its_keys_in_another_order_is_not_damaged() {
    let desk = Desk::empty();
    desk.value("tic-tac-toe", &["place a1", "save a.save"]);
    let mut save: Value = serde_json::from_str(&desk.read("a.save")).unwrap();
    save.sort_all_objects();
    let file = SaveFile::parse(&format!("{save:#}"), "a.save".as_ref()).unwrap();
    assert_eq!(file.losses, Vec::<String>::new());
}
