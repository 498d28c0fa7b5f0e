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

fn replay(desk: &Desk, game: &str, record: &Value) {
    let texts = |key: &str| record[key].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
    let moves = texts("moves").flat_map(actions).flat_map(|action| ["legal".to_owned(), action]);
    let pieces = [('x', "p1"), ('o', "p2"), ('X', "p1"), ('O', "p2")];
    let kings = if game == "checkers" { "king" } else { "nothing" };
    let finds = pieces.map(|(symbol, seat)| {
        format!("eval cells(\"{seat} {}{kings}\")", if symbol.is_lowercase() { "not " } else { "" })
    });
    let lines: Vec<String> = moves.chain(["status".to_owned()]).chain(finds).collect();
    let replies = desk.replies(game, &lines.iter().map(String::as_str).collect::<Vec<_>>());
    let (steps, end) = replies.split_at(replies.len() - 5);

    assert!(steps.iter().all(|reply| reply["ok"] == true), "{record}");
    let legal = steps.chunks(2).map(|step| step[0]["value"].as_array().unwrap().len()).collect::<Value>();
    let by_hop = record["legal_steps"]
        .as_array()
        .map(|turns| turns.iter().flat_map(|hops| hops.as_array().unwrap().clone()).collect());
    assert_eq!(legal, by_hop.unwrap_or(record["legal"].clone()), "{record}");
    let winners = [("first", json!(["p1"])), ("second", json!(["p2"])), ("draw", json!([]))];
    assert_eq!(end[0]["value"]["over"], true);
    assert_eq!(
        end[0]["value"]["winners"],
        winners.iter().find(|(result, _)| record["result"] == *result).unwrap().1
    );
    for ((symbol, _), found) in pieces.into_iter().zip(&end[1..]) {
        let cells = texts("final").rev().zip(1..).flat_map(|(row, rank)| {
            row.chars().zip('a'..).filter(move |it| it.0 == symbol).map(move |it| format!("{}{rank}", it.1))
        });
        assert_eq!(found["value"], cells.collect::<Value>(), "{record}");
    }
}

/// `REFERENCE=FOLDER cargo test recorded_games` replays another set of recordings.
#[test]
fn recorded_games_replay_move_for_move() {
    let (desk, folder) =
        (Desk::new(), std::env::var("REFERENCE").unwrap_or(format!("{ROOT}/tests/reference")));
    for file in ["tic-tac-toe", "connect-four", "breakthrough", "othello", "checkers", "hex-5"] {
        for line in std::fs::read_to_string(format!("{folder}/{file}.jsonl")).unwrap().lines() {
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
