//! Holds chess against the published counts of moves, and against games recorded from python-chess.

use crate::support::{Desk, ROOT};
use serde_json::{Value, json};

const GAME_FILE: &str = "rules/chess/game.toml";

/// A position with White to move.
struct Published {
    /// As in Forsyth-Edwards notation.
    pieces: &'static str,
    /// A selector for the rooks that may castle.
    castling: &'static str,
    counts: &'static [u64],
    /// How many of the counts are quick to check.
    quick: usize,
}

/// The start, and the standard test positions 2 to 6.
const POSITIONS: [Published; 6] = [
    Published {
        pieces: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR",
        castling: "rook",
        counts: &[20, 400, 8902, 197_281],
        quick: 3,
    },
    Published {
        pieces: "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R",
        castling: "rook",
        counts: &[48, 2039, 97_862],
        quick: 2,
    },
    Published {
        pieces: "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8",
        castling: "rook may_castle",
        counts: &[14, 191, 2812, 43_238],
        quick: 3,
    },
    Published {
        pieces: "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1",
        castling: "p2 rook",
        counts: &[6, 264, 9467],
        quick: 3,
    },
    Published {
        pieces: "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R",
        castling: "p1 rook",
        counts: &[44, 1486, 62_379],
        quick: 2,
    },
    Published {
        pieces: "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1",
        castling: "rook may_castle",
        counts: &[46, 2079, 89_890],
        quick: 2,
    },
];

/// The pieces as a map's rows.
fn rows(pieces: &str) -> String {
    let mut rows = Vec::new();
    for rank in pieces.split('/') {
        let mut squares: Vec<String> = Vec::new();
        for symbol in rank.chars() {
            match symbol.to_digit(10) {
                Some(empty) => squares.extend(vec![".".to_owned(); empty as usize]),
                None => squares.push(symbol.to_string()),
            }
        }
        rows.push(squares.join(" "));
    }
    rows.join("\n")
}

fn starting_from(position: &Published) -> Desk {
    let desk = Desk::new();
    desk.write(GAME_FILE, desk.read(GAME_FILE).replace("\r\n", "\n"));
    desk.edit(GAME_FILE, &rows(POSITIONS[0].pieces), &rows(position.pieces));
    desk.edit(GAME_FILE, "tokens(\"rook\")", &format!("tokens(\"{}\")", position.castling));
    desk
}

fn assert_counts(desk: &Desk, position: &Published, depth: usize) {
    let found = desk.run(&format!("perft chess {depth} --json")).succeeds().json();
    assert_eq!(found["nodes"], json!(position.counts[..depth]), "{}", position.pieces);
}

#[test]
fn chess_has_the_published_counts_of_moves() {
    for position in &POSITIONS {
        assert_counts(&starting_from(position), position, position.quick);
    }
}

#[test]
#[ignore = "slow"]
fn chess_has_the_deeper_published_counts() {
    for position in &POSITIONS {
        assert_counts(&starting_from(position), position, position.counts.len());
    }
}

/// As a script, the condition leaves no way to judge a move but to play it on a copy.
#[test]
fn the_counts_are_the_same_when_every_move_is_tried_out() {
    for position in &POSITIONS {
        let desk = starting_from(position);
        let selector = "\"my king in attacks of enemy\"";
        desk.edit(GAME_FILE, &format!("none = {selector}"), &format!("if = 'count({selector}) == 0'"));
        assert_counts(&desk, position, 2);
    }
}

const PIECES: [(char, &str); 6] =
    [('k', "king"), ('q', "queen"), ('r', "rook"), ('b', "bishop"), ('n', "knight"), ('p', "pawn")];

/// The cells that have a symbol at the end of a record.
fn final_cells(record: &Value, symbol: char) -> Value {
    let mut cells = Vec::new();
    for (rank, row) in (1..).zip(record["final"].as_array().unwrap().iter().rev()) {
        for (file, found) in ('a'..).zip(row.as_str().unwrap().chars()) {
            if found == symbol {
                cells.push(format!("{file}{rank}"));
            }
        }
    }
    json!(cells)
}

fn replay(desk: &Desk, record: &Value) {
    let seed = &record["seed"];
    let mut lines = Vec::new();
    for words in record["moves"].as_array().unwrap() {
        lines.push("legal".to_owned());
        lines.push(format!("move {}", words.as_str().unwrap()));
    }
    let played = lines.len();
    lines.push("status".to_owned());
    let mut expected_cells = Vec::new();
    for (symbol, card) in PIECES {
        for (seat, symbol) in [("p1", symbol.to_ascii_uppercase()), ("p2", symbol)] {
            lines.push(format!("eval cells(\"{seat} {card}\")"));
            expected_cells.push(final_cells(record, symbol));
        }
    }
    let replies = desk.replies("chess", &lines.iter().map(String::as_str).collect::<Vec<_>>());
    for (reply, line) in replies.iter().zip(&lines) {
        assert_eq!(reply["ok"], true, "game {seed}, {line}: {}", reply["error"]);
    }
    let (steps, end) = replies.split_at(played);
    let legal: Value = steps.chunks(2).map(|step| step[0]["value"].as_array().unwrap().len()).collect();
    assert_eq!(legal, record["legal"], "game {seed}");
    let status = &end[0]["value"];
    assert_eq!(status["over"], true, "game {seed}");
    assert_eq!(status["winners"], record["winners"], "game {seed}");
    assert_eq!(status["way"], record["way"], "game {seed}");
    let found_cells: Vec<Value> = end[1..].iter().map(|reply| reply["value"].clone()).collect();
    assert_eq!(found_cells, expected_cells, "game {seed}");
}

/// `CHESS_GAMES=FILE cargo test games_of_chess` replays other recordings.
#[test]
fn recorded_games_of_chess_replay_move_for_move() {
    let desk = Desk::new();
    let file = std::env::var("CHESS_GAMES").unwrap_or(format!("{ROOT}/tests/reference/chess.jsonl"));
    let records = std::fs::read_to_string(file).unwrap();
    assert!(!records.is_empty());
    for line in records.lines() {
        replay(&desk, &serde_json::from_str(line).unwrap());
    }
}
