//! Holds the classics against an independent engine's move counts and recorded games.

use crate::support::{Desk, ROOT};
use serde_json::{Value, json};

#[test]
fn move_counts_match_the_published_ones() {
    let desk = Desk::new();
    let published: [(&str, &[u64]); 6] = [
        ("tic-tac-toe", &[9, 72, 504, 3024, 15120, 54720, 148176]),
        ("connect-four", &[7, 49, 343, 2401, 16807, 117649]),
        ("breakthrough", &[22, 484, 11132, 256036]),
        ("othello", &[4, 12, 56, 244, 1396, 8200, 55092]),
        ("checkers", &[7, 49, 302, 1469, 7361, 36768]),
        ("hex --set size=5", &[25, 600, 13800]),
    ];
    for (game, nodes) in published {
        assert_eq!(
            desk.run(&format!("perft {game} {} --json", nodes.len())).json()["nodes"],
            json!(nodes),
            "{game}"
        );
    }
}

/// A recorded turn as the actions that are typed for it: one for each hop of a multiple jump.
fn actions(turn: &str) -> Vec<String> {
    match turn.split('-').collect::<Vec<_>>()[..] {
        ["pass"] => vec!["pass".to_owned()],
        [cell] => vec![format!("place {cell}")],
        ref cells => cells.windows(2).map(|hop| format!("move {} {}", hop[0], hop[1])).collect(),
    }
}

/// The symbols of a recorded board, and whose piece each is. A capital is a king.
const PIECES: [(char, &str); 4] = [('x', "p1"), ('o', "p2"), ('X', "p1"), ('O', "p2")];

fn texts(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect()
}

/// `legal` and the action for each step of a record, then `status`, then a search for each of the pieces.
fn commands(game: &str, record: &Value) -> Vec<String> {
    let mut lines = Vec::new();
    for action in texts(&record["moves"]).into_iter().flat_map(actions) {
        lines.push("legal".to_owned());
        lines.push(action);
    }
    lines.push("status".to_owned());
    let kings = if game == "checkers" { "king" } else { "nothing" };
    for (symbol, seat) in PIECES {
        let negation = if symbol.is_lowercase() { "not " } else { "" };
        lines.push(format!("eval cells(\"{seat} {negation}{kings}\")"));
    }
    lines
}

/// How many actions were legal at each step, counting each hop of a multiple jump.
fn legal_counts(record: &Value) -> Value {
    match record["legal_steps"].as_array() {
        Some(turns) => turns.iter().flat_map(|hops| hops.as_array().unwrap().clone()).collect(),
        None => record["legal"].clone(),
    }
}

fn winners(record: &Value) -> Value {
    match record["result"].as_str().unwrap() {
        "first" => json!(["p1"]),
        "second" => json!(["p2"]),
        "draw" => json!([]),
        other => panic!("`{other}` is not a result"),
    }
}

/// The cells that have a symbol at the end of a record.
fn final_cells(record: &Value, symbol: char) -> Value {
    let mut cells = Vec::new();
    for (rank, row) in (1..).zip(texts(&record["final"]).into_iter().rev()) {
        for (file, found) in ('a'..).zip(row.chars()) {
            if found == symbol {
                cells.push(format!("{file}{rank}"));
            }
        }
    }
    json!(cells)
}

fn replay(desk: &Desk, game: &str, record: &Value) {
    let lines = commands(game, record);
    let replies = desk.replies(game, &lines.iter().map(String::as_str).collect::<Vec<_>>());
    let (steps, end) = replies.split_at(replies.len() - PIECES.len() - 1);

    assert!(steps.iter().all(|reply| reply["ok"] == true), "{record}");
    let legal: Value = steps.chunks(2).map(|step| step[0]["value"].as_array().unwrap().len()).collect();
    assert_eq!(legal, legal_counts(record), "{record}");
    let status = &end[0]["value"];
    assert_eq!(status["over"], true);
    assert_eq!(status["winners"], winners(record));
    for ((symbol, _), found) in PIECES.into_iter().zip(&end[1..]) {
        assert_eq!(found["value"], final_cells(record, symbol), "{record}");
    }
}

/// `REFERENCE=FOLDER cargo test recorded_games` replays another set of recordings.
#[test]
fn recorded_games_replay_move_for_move() {
    let desk = Desk::new();
    let folder = std::env::var("REFERENCE").unwrap_or(format!("{ROOT}/tests/reference"));
    for file in ["tic-tac-toe", "connect-four", "breakthrough", "othello", "checkers", "hex-5"] {
        let records = std::fs::read_to_string(format!("{folder}/{file}.jsonl")).unwrap();
        assert!(!records.is_empty(), "{file} has no games");
        for line in records.lines() {
            replay(&desk, &file.replace("-5", " --set size=5"), &serde_json::from_str(line).unwrap());
        }
    }
}

#[test]
fn random_tic_tac_toe_has_the_exact_odds() {
    let results = Desk::new().run("sim tic-tac-toe --games 10000 --json").succeeds().json();
    for (count, chance) in [
        (&results["wins"][0], 737.0 / 1260.0),
        (&results["wins"][1], 121.0 / 420.0),
        (&results["draws"], 8.0 / 63.0f64),
    ] {
        let deviation = (10_000.0 * chance * (1.0 - chance)).sqrt();
        assert!((count.as_f64().unwrap() - 10_000.0 * chance).abs() < 4.0 * deviation, "{results}");
    }
}
