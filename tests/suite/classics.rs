//! Holds the classics against an independent engine's move counts and recorded games.

use crate::support::{Desk, ROOT};
use serde_json::{Value, json};

#[test]
fn move_counts_match_the_published_ones() {
    let desk = Desk::new();
    assert_eq!(
        desk.run("perft tic-tac-toe 7 --json").json()["nodes"],
        json!([9, 72, 504, 3024, 15120, 54720, 148176])
    );
    assert_eq!(desk.run("perft breakthrough 3 --json").json()["nodes"], json!([22, 484, 11132]));
}

#[test]
fn recorded_games_replay_move_for_move() {
    let desk = Desk::new();
    for (game, action) in [("tic-tac-toe", "place"), ("breakthrough", "move")] {
        for line in std::fs::read_to_string(format!("{ROOT}/tests/reference/{game}.jsonl")).unwrap().lines() {
            let record: Value = serde_json::from_str(line).unwrap();
            let texts = |key: &str| {
                record[key].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect::<Vec<_>>()
            };
            let moves = texts("moves")
                .into_iter()
                .flat_map(|it| ["legal".to_owned(), format!("{action} {}", it.replace('-', " "))]);
            let lines: Vec<String> = moves
                .chain(["status", "eval p1.cells(\"my\")", "eval p2.cells(\"my\")"].map(str::to_owned))
                .collect();
            let replies = desk.replies(game, &lines.iter().map(String::as_str).collect::<Vec<_>>());
            let (steps, end) = replies.split_at(replies.len() - 3);

            assert_eq!(
                steps.chunks(2).map(|step| step[0]["value"].as_array().unwrap().len()).collect::<Value>(),
                record["legal"]
            );
            assert!(steps.iter().all(|reply| reply["ok"] == true), "{line}");
            let winners = [("first", json!(["p1"])), ("second", json!(["p2"])), ("draw", json!([]))];
            assert_eq!(end[0]["value"]["over"], true);
            assert_eq!(
                end[0]["value"]["winners"],
                winners.iter().find(|(result, _)| record["result"] == *result).unwrap().1
            );
            for (symbol, found) in [('x', &end[1]), ('o', &end[2])] {
                let rows = texts("final").into_iter().rev().zip(1..);
                let cells = rows.flat_map(|(row, rank)| {
                    row.chars()
                        .zip('a'..)
                        .filter(move |it| it.0 == symbol)
                        .map(move |it| format!("{}{rank}", it.1))
                });
                assert_eq!(found["value"], cells.collect::<Value>());
            }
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
