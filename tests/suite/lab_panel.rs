//! `compare --since`, and what the Lab and Print panels ask of a table.

use crate::support::table::{Page, Table};
use crate::support::{Desk, assert_contains};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};
use std::io::{Cursor, Read};

const CARDS: &str = "cards/wartime/firebrand.toml";
const BATCH: &str = "wartime --games 12 --bots busy --json";

/// What must agree between two ways to make one comparison.
fn figures(comparison: &Value) -> Value {
    let mut versions = comparison["versions"].as_array().unwrap().clone();
    for version in &mut versions {
        *version = json!([version["wins"], version["actions"], version["length"]]);
    }
    json!([comparison["difference"], comparison["low"], comparison["high"], versions])
}

#[test]
fn an_edit_to_the_files_gives_the_figures_of_the_same_change_as_a_flag() {
    let desk = Desk::new();
    let by_flag = desk.run(&format!("compare {BATCH} --change goblin.health=9")).succeeds().json();
    assert_ne!(by_flag["versions"][0]["actions"], by_flag["versions"][1]["actions"]);
    desk.value("wartime", &["save before.sandtable"]);
    desk.run("new copy --from wartime").succeeds();
    desk.edit(CARDS, "health = 2", "health = 9");

    for earlier in ["before.sandtable", "copy"] {
        let since = desk.run(&format!("compare {BATCH} --since {earlier}")).succeeds().json();
        assert_eq!(figures(&since), figures(&by_flag), "{earlier}");
        assert_eq!(since["versions"][0]["rules"], "as it was");
        assert_eq!(since["versions"][1]["rules"], "as it is");
    }
    for part in 1..=3 {
        let shard = desk.run(&format!("compare {BATCH} --since before.sandtable --shard {part}/3"));
        desk.write(&format!("{part}.json"), shard.succeeds().out);
    }
    let merged = desk.run("merge 1.json 2.json 3.json --json").succeeds().json();
    assert_eq!(figures(&merged), figures(&by_flag));
}

#[test]
fn what_is_no_earlier_version_is_refused_by_name() {
    let desk = Desk::new();
    desk.value("tic-tac-toe", &["save other.sandtable"]);
    desk.write("notes.txt", "hello");
    desk.run("compare wartime --since other.sandtable").fails_with(&["other.sandtable", "not of wartime"]);
    desk.run("compare wartime --since notes.txt").fails_with(&["notes.txt", "not a Sandtable save"]);
    desk.run("compare wartime --since gone.sandtable").fails_with(&["gone.sandtable", "no such save"]);
}

#[track_caller]
fn answer(page: &mut Page, question: &Value) -> Value {
    let mut reply = page.ask(question);
    assert_eq!(reply["ok"], true, "{reply}");
    reply["value"].take()
}

fn differences(page: &mut Page, since: &Value) -> Value {
    answer(page, &json!({ "ask": "design", "panel": "lab", "do": "differences", "since": since }))
}

#[test]
fn the_lab_remembers_the_game_as_it_was_opened_and_as_it_is_built_in() {
    let desk = Desk::empty();
    let table = Table::serve(&desk, "wartime");
    let mut host = table.page("host");
    assert_eq!(differences(&mut host, &json!({ "version": "opened" })), json!([]));
    assert_eq!(differences(&mut host, &json!({ "version": "original" })), json!([]));

    host.run_all(&["change goblin.health 3", "restart"]);
    let present =
        json!({ "ask": "design", "panel": "lab", "do": "snapshot", "of": { "version": "present" } });
    let mark = answer(&mut host, &present);
    host.run_all(&["change goblin.health 4"]);
    for version in ["opened", "original"] {
        assert_eq!(differences(&mut host, &json!({ "version": version }))[0], "goblin.health 2 -> 4");
    }
    assert_eq!(
        differences(&mut host, &json!({ "version": "saved", "file": mark }))[0],
        "goblin.health 3 -> 4"
    );
}

#[test]
fn a_copy_is_compared_with_how_it_began_however_often_it_is_opened() {
    let desk = Desk::empty();
    desk.run("new mine --from wartime").succeeds();
    desk.edit("cards/mine/firebrand.toml", "health = 2", "health = 9");
    let table = Table::serve(&desk, "mine");
    let mut host = table.page("host");
    let original = json!({ "version": "original" });
    let lines = differences(&mut host, &original);
    assert_eq!(lines.as_array().unwrap().len(), 2, "{lines}");
    assert_eq!(lines[0], "goblin.health 2 -> 9");
    let changed = json!({ "ask": "design", "panel": "lab", "do": "changed_cards", "since": original });
    assert_eq!(answer(&mut host, &changed), json!(["goblin"]));

    let mut add = json!({ "ask": "design", "panel": "cards", "do": "add_faction", "name": "Elves" });
    add["copy_of"] = json!("valyance");
    answer(&mut host, &add);
    let mut rivals =
        json!({ "ask": "design", "panel": "lab", "do": "rivals", "faction": "valyance", "since": original });
    assert_eq!(answer(&mut host, &rivals), json!({ "rivals": ["firebrand"], "obstacle": null }));
    rivals["faction"] = json!("elves");
    assert_eq!(answer(&mut host, &rivals)["obstacle"], "the earlier version does not have it");
}

#[test]
fn several_printed_files_come_as_one_zip_that_finds_its_pictures_where_it_is_told() {
    let desk = Desk::empty();
    let table = Table::serve(&desk, "tic-tac-toe");
    let line = "print tic-tac-toe --output=~scratch --format=tts --dpi=30 --pictures-url=file:///C:/Games/x";
    let words: Vec<&str> = line.split(' ').collect();
    let order = json!({ "words": words, "files": [], "zip_as": "all.zip" });
    let result = answer(&mut table.page("host"), &json!({ "ask": "task", "key": "a", "order": order }));
    assert_eq!(result["files"].as_array().unwrap().len(), 1);
    assert_eq!(result["files"][0]["path"], "all.zip");

    let bytes = STANDARD.decode(result["files"][0]["base64"].as_str().unwrap()).unwrap();
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    assert_eq!(zip.len(), result["value"]["files"].as_array().unwrap().len() + 2);
    let name = result["value"]["saved_object"]["file"].as_str().unwrap().strip_prefix("~scratch/").unwrap();
    let mut object = String::new();
    zip.by_name(name).unwrap().read_to_string(&mut object).unwrap();
    assert_contains(&object, &["file:///C:/Games/x/"]);
    assert!(!object.contains("~scratch") && !desk.path("~scratch").exists());
}

/// After the first round, whoever tosses a six wins.
const TOSS: &str = r#"
[game]
format = 2
players = 2
[maps.board]
size = [2, 2]
[phases.play]
actions = 1
[actions.toss]
run = 'if game.round > 1 && roll(6) == 6 { win(player, "luck") }'
"#;

#[test]
fn teaching_the_bot_is_an_edit_that_can_be_undone_and_is_no_change_to_the_game() {
    let desk = Desk::empty();
    desk.write("rules/toss/game.toml", TOSS);
    desk.value("toss", &["save before.sandtable"]);
    let compare = "compare toss --since before.sandtable --bots smart --games 2 --json";
    assert_contains(&desk.run(compare).succeeds().out, &["weights_missing"]);

    let table = Table::serve(&desk, "toss");
    let mut host = table.page("host");
    let order = json!({ "words": ["train", "toss", "--effort=1"], "files": [] });
    let trained = answer(&mut host, &json!({ "ask": "task", "key": "a", "order": order }));
    let keeping = |base64: &Value| {
        let file = json!({ "path": "elsewhere", "base64": base64 });
        json!({ "ask": "design", "panel": "lab", "do": "keep_weights", "file": file })
    };
    let weights = desk.path("rules/toss/smart.weights");
    assert_eq!(host.ask(&keeping(&json!(STANDARD.encode("not weights"))))["ok"], false);
    assert!(!weights.exists());

    answer(&mut host, &keeping(&trained["files"][0]["base64"]));
    assert!(weights.exists() && !desk.path("elsewhere").exists());
    assert_eq!(differences(&mut host, &json!({ "version": "opened" })), json!([]));
    assert!(!desk.run(compare).succeeds().out.contains("weights_missing"));

    answer(&mut host, &json!({ "ask": "design", "panel": "undo" }));
    assert!(!weights.exists());
}

#[test]
fn a_challenger_is_in_every_game_and_the_verdict_is_about_it() {
    let batch =
        "sim wild-spaces --with nightfall --challenger nightfall --lineups brood,pgrc --games 4 --json";
    let result = Desk::new().run(batch).succeeds().json();
    assert_eq!(result["factions"]["nightfall"]["games"], 4);
    assert_eq!(result["factions"]["brood"]["games"], 2);
    assert_eq!(result["challenger"]["score"], result["factions"]["nightfall"]["score"]);
    assert_contains(result["verdict"].as_str().unwrap(), &["whether Nightfall is too strong"]);
}

/// The report of a batch that a panel orders.
fn report_of(page: &mut Page, line: &str) -> String {
    let mut words: Vec<&str> = line.split(' ').collect();
    words.push("--report=~scratch/report.html");
    let result =
        answer(page, &json!({ "ask": "task", "key": "a", "order": { "words": words, "files": [] } }));
    assert_eq!(result["notes"], json!([]));
    let bytes = STANDARD.decode(result["files"][0]["base64"].as_str().unwrap()).unwrap();
    let report = String::from_utf8(bytes).unwrap();
    report.split_once("<body>").unwrap().1.replace("&quot;", "'")
}

#[test]
fn a_panels_report_has_remedies_where_a_terminals_names_flags() {
    let desk = Desk::empty();
    desk.write("rules/toss/game.toml", TOSS);
    desk.run("sim toss --games 4 --bots smart --report terminal.html").succeeds();
    assert_contains(&desk.read("terminal.html"), &["`sandtable train toss`", ", seed 0"]);

    let table = Table::serve(&desk, "toss");
    let mut host = table.page("host");
    let untaught = report_of(&mut host, "sim toss --games=4 --bots=smart");
    assert_contains(&untaught, &["[{'do':'teach'}]\">The smart bot has not been taught", "with luck 0"]);
    let random = report_of(&mut host, "sim toss --games=4 --bots=random");
    assert_contains(&random, &["[{'do':'play_bots','with':'smart'}]", "the smart bots do."]);
    for report in [untaught, random] {
        for advice in ["sandtable ", "--games", "--bots"] {
            assert!(!report.contains(advice), "{report}");
        }
    }
}

#[test]
fn a_save_that_a_page_loads_is_told_of_with_the_pages_buttons() {
    let desk = Desk::empty();
    desk.value("tic-tac-toe", &["place b2", "undo", "save one.sandtable"]);
    let table = Table::serve(&desk, "tic-tac-toe");
    let mut host = table.page("host");
    let told = answer(&mut host, &json!({ "ask": "load", "text": desk.read("one.sandtable") }));
    assert_contains(told.as_str().unwrap(), &["“Redo”, in the menu, plays on through 1 more command."]);
}
