//! What each release wrote still opens. The files under `tests/frozen` are never edited.

use crate::support::table::Table;
use crate::support::{Desk, ROOT, Server, assert_contains, list};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

fn releases() -> Vec<PathBuf> {
    let all = std::fs::read_dir(format!("{ROOT}/tests/frozen")).unwrap().map(|entry| entry.unwrap().path());
    let all: Vec<PathBuf> = all.filter(|path| path.is_dir()).collect();
    assert!(!all.is_empty());
    all
}

/// A file or folder of release 0.2.0.
fn second_release(name: &str) -> PathBuf {
    Path::new(ROOT).join("tests/frozen/0.2.0").join(name)
}

/// A desk with the small games of release 0.2.0.
fn small_games() -> Desk {
    let desk = Desk::empty();
    let folder = second_release("games");
    for path in list(&folder, &["toml", "csv", "weights"]) {
        desk.write(path.strip_prefix(&folder).unwrap().to_str().unwrap(), std::fs::read(&path).unwrap());
    }
    desk
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// Whether all that was there still is. A later release may say more.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (_, Value::Object(fields)) => fields.iter().all(|(key, then)| keeps(&now[key], then)),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn saves_packs_and_scenarios_open_whole() {
    for release in releases() {
        let results = Desk::empty().run(&format!("test \"{}\" --json", release.display())).succeeds().json();
        assert!(results["passed"].as_u64().unwrap() >= 5, "{results}");
        let print = format!(
            "print attrition --with \"{}\" --changed -o a.pdf --json",
            release.join("pack.zip").display()
        );
        assert_eq!(Desk::empty().run(&print).succeeds().json()["cards"], json!(["grunt", "pikeman"]));
    }
}

#[test]
fn shards_add_up_to_the_same_result() {
    for release in releases() {
        let first = release.join("shard-1.json");
        let second = release.join("shard-2.json");
        let merge = format!("merge \"{}\" \"{}\" --json", first.display(), second.display());
        let merged = Desk::empty().run(&merge).succeeds().json();
        assert!(keeps(&merged, &read_json(&release.join("merged.json"))), "{merged}");
    }
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let desk = Desk::empty();
    desk.write("a.scenario", "format 99\ngame hex\nexpect playing")
        .run("test a.scenario")
        .fails_with(&["format 99", "upgrade"]);
    desk.write("a.toml", "[pack]\nformat = 99")
        .run("check hex --with a.toml")
        .fails_with(&["format 99", "upgrade"]);
    desk.run("new duel").succeeds();
    desk.edit("rules/duel/game.toml", "format = 2", "format = 99");
    desk.run("check duel").fails_with(&["format 99", "upgrade"]);
    let shard = std::fs::read_to_string(releases()[0].join("shard-1.json")).unwrap();
    desk.write("a.json", shard.replace("\"sandtable_shard\":1", "\"sandtable_shard\":99"))
        .run("merge a.json")
        .fails_with(&["upgrade"]);
    desk.zip("a.zip", &[("game.sandtable-project", br#"{ "format": 99 }"#.as_slice())])
        .run("a.zip")
        .fails_with(&["format 99", "upgrade"]);

    let desk = small_games();
    desk.edit("rules/ford/smart.weights", "format = 1", "format = 99");
    desk.run("sim ford --games 2 --bots smart --no-checks").fails_with(&["format 99", "sandtable train"]);
}

/// The 64-bit FNV-1a hash.
fn fnv_1a(text: &str) -> u64 {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for byte in text.bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    }
    hash
}

/// A kept table is found by this name alone, so under any other an upgrade would lose the game.
#[test]
fn a_kept_table_has_the_name_that_the_first_release_gave_it() {
    let desk = Desk::empty();
    let file = Table::kept_file(&desk, "wartime --seed 7 --bot p1=random --bot p2=greedy:2");
    let folder = desk.path("").canonicalize().unwrap();
    let bots = r#"[("p1", "random"), ("p2", "greedy:2")]"#;
    let hash = fnv_1a(&format!("{} game wartime --seed 7 {bots}", folder.display()));
    assert_eq!(file.file_name().unwrap().to_str().unwrap(), format!("{hash:016x}-1.json"));
}

/// Serves one of the first release's kept tables, and checks its links and that every command is there.
fn take_up(desk: &Desk, name: &str, arguments: &str) -> Table {
    let frozen = Path::new(ROOT).join("tests/frozen/0.1.0/tables").join(name);
    std::fs::copy(&frozen, Table::kept_file(desk, arguments)).unwrap();
    let table = Table::serve(desk, arguments);
    let kept = read_json(&frozen);
    for (index, role) in ["host", "spectator", "p1", "p2"].into_iter().enumerate() {
        assert_eq!(table.path(role), format!("/{}/", kept["links"][index].as_str().unwrap()), "{role}");
    }

    let mut host = table.page("host");
    host.value("look all");
    let commands = kept["game"]["commands"].as_array().unwrap();
    assert!(host.value("history").as_array().unwrap().len() >= commands.len());
    desk.write("game.sandtable", kept["game"].to_string());
    assert_eq!(host.value("position"), desk.value("hex", &["load game.sandtable", "look all", "position"]));
    table
}

#[test]
fn a_kept_table_is_taken_up_with_its_cards_and_its_bot() {
    let desk = Desk::empty();
    let table = take_up(&desk, "lanternfall.json", "lanternfall --seed 4 --bot p2=greedy");
    let mut host = table.page("host");
    assert_eq!(host.scene["moment"], 13);
    assert_eq!(host.scene["players"][1]["bot"], "greedy");
    assert_eq!(host.value("status")["round"], 3);
    assert_eq!(host.value("get d2.card"), "ram");
    assert_eq!(host.value("get d2.wounds"), 2);
    assert_eq!(host.value("get p2.glory"), 1);
}

#[test]
fn a_kept_table_is_taken_up_with_its_clock_and_its_timers() {
    let desk = Desk::empty();
    let table = take_up(&desk, "wartime.json", "wartime --seed 4");
    let mut host = table.page("host");
    assert_eq!(host.scene["clock"], json!({ "mode": "paused", "now": 2627, "speed": 1.0 }));
    assert_eq!(host.value("get d10.card"), "pikeman");
    assert_eq!(host.value("get g4.card"), "goblin");
    let timers = host.scene["timers"].as_array().unwrap();
    for ends in [60_301, 30_604] {
        assert!(timers.iter().any(|timer| timer["ends"] == ends), "{timers:?}");
    }
}

#[test]
fn a_kept_journal_of_a_table_is_taken_up_with_its_links_its_bot_and_its_note() {
    let desk = Desk::empty();
    let arguments = "chess --seed 4 --bot p2=greedy";
    let journal = std::fs::read_to_string(second_release("tables/chess.json")).unwrap();
    std::fs::write(Table::kept_file(&desk, arguments), &journal).unwrap();
    let table = Table::serve(&desk, arguments);
    let opening: Value = serde_json::from_str(journal.lines().next().unwrap()).unwrap();
    for (index, role) in ["host", "spectator", "p1", "p2"].into_iter().enumerate() {
        assert_eq!(table.path(role), format!("/{}/", opening["links"][index].as_str().unwrap()), "{role}");
    }

    let mut host = table.page("host");
    assert_eq!(host.scene["players"][1]["bot"], "greedy");
    let moves = ["as p1 move e2 e4", "as p2 move c7 c6", "as p1 move g1 f3", "as p2 move d8 b6"];
    assert_eq!(host.value("history"), json!(moves));
    assert_eq!(host.value("get b6.card"), "queen");
    let note = json!([{ "by": "p1", "after": 2, "round": 2, "text": "The bot answers quickly." }]);
    assert!(keeps(&table.page("p1").value("notes"), &note));
    assert_eq!(table.page("p2").value("notes"), json!([]));
}

#[test]
fn notes_are_kept_in_a_save_a_journal_and_a_playtesters_save() {
    let desk = Desk::empty();
    for (name, by, after, text) in [
        ("chess.sandtable", "host", 4, "Can it take \"in passing\"? # 1"),
        ("journal.sandtable", "host", 68, "Nobody has taken anything yet."),
        ("studio/sent-back.sandtable", "p1", 1, "The captain is hard to kill."),
    ] {
        desk.write("a.save", std::fs::read(second_release(name)).unwrap());
        let notes = desk.value("tic-tac-toe", &["load a.save", "notes"]);
        assert!(keeps(&notes, &json!([{ "by": by, "after": after, "text": text }])), "{name}: {notes}");
    }
}

/// With its first command spoiled, a save has only its position to go by.
#[test]
fn a_save_opens_from_its_position_alone() {
    let desk = Desk::empty();
    for game in ["attrition", "wild-spaces", "wartime", "lanternfall", "barrow", "bridgehead", "ford"] {
        let mut save = read_json(&second_release(&format!("{game}.sandtable")));
        desk.write("whole.save", save.to_string());
        save["commands"][0][1] = json!({ "remove": "nowhere" });
        desk.write("spoiled.save", save.to_string());

        let open = |load: &str| desk.replies("tic-tac-toe", &[load, "position", "status", "eval roll(100)"]);
        let whole = open("load whole.save");
        let spoiled = open("load spoiled.save");
        assert!(whole.iter().all(|reply| reply["ok"] == true), "{game}: {whole:?}");
        assert!(whole[0]["value"]["losses"].is_null(), "{game}: {}", whole[0]);
        assert!(spoiled[0]["value"]["losses"].is_array(), "{game}: {}", spoiled[0]);
        assert_eq!(spoiled[1..], whole[1..], "{game}");
    }
}

#[test]
fn trained_weights_are_read_and_are_not_stale() {
    let figures = small_games().run("sim ford --games 2 --bots smart --no-checks --json").succeeds().json();
    let trained = json!({ "kind": "trained", "staleness": null });
    assert!(keeps(&figures["judged_by"]["weights"], &trained), "{}", figures["judged_by"]);
}

#[test]
fn a_game_made_from_a_sheet_has_the_sheets_cards() {
    let cards = small_games().run("cards river --json").succeeds().json();
    let rows = json!({
        "heron": { "kind": "bird", "copies": 3, "cost": 1, "save": "4+", "flying": true },
        "otter": { "kind": "beast", "copies": 1, "cost": 4, "save": "3+", "flying": false },
    });
    assert!(keeps(&cards, &rows), "{cards}");
    assert_eq!(cards["heron"]["text"], "It waits, then strikes.");
}

#[test]
fn a_copy_still_says_what_it_began_as() {
    let desk = small_games();
    desk.edit("cards/noughts/pieces.toml", "tokens = 5", "tokens = 6");
    let table = Table::serve(&desk, "noughts");
    let since = json!({ "version": "original" });
    let question = json!({ "ask": "design", "panel": "lab", "do": "differences", "since": since });
    let answer = table.page("host").ask(&question);
    assert_eq!(answer["ok"], true, "{answer}");
    assert_contains(&answer["value"].to_string(), &["cards/noughts/pieces.toml"]);
}

#[test]
fn a_project_from_the_studio_opens_with_its_edit_and_its_pack() {
    let desk = Desk::empty();
    desk.write("project.zip", std::fs::read(second_release("studio/project.zip")).unwrap());
    drop(Server::start(&desk, "project.zip --port 0"));
    let opening = "My-game --root project --with project/cards/homebrew/scouts";
    assert_eq!(desk.value(opening, &["get captain.hp"]), 8);
    assert_eq!(desk.value(opening, &["get scout.speed"]), 5);
    assert!(desk.path("project/tests/My-game/combat.scenario").is_file());
}
