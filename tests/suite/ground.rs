//! Edges, the counters of cells and lists: bad maps, and what keeps them.

use crate::support::{Desk, ROOT};
use serde_json::{Value, json};

const GAME: &str = "rules/keep/game.toml";

const CHANGES: [&str; 7] = [
    "put p1 guard c3",
    "open c3 d3",
    "edge add door b2 b1",
    "set a5.height 3",
    "set a1.control none",
    "set c3.marks burnt,cursed",
    "set game.rolls 3,1",
];

const QUESTION: &str = "eval [cells(\"beside door\"), has_edge(\"b1\", \"b2\", \"wall\"), \
                        cell(\"a5\").height, cells(\"p1 control\"), c3.marks, game.rolls]";

fn answer() -> Value {
    json!([["b1", "b2"], false, 3, ["a2"], ["burnt", "cursed"], [3, 1]])
}

fn desk() -> Desk {
    let desk = Desk::empty();
    desk.write(GAME, std::fs::read(format!("{ROOT}/tests/primitives/ground/keep/game.toml")).unwrap());
    desk
}

fn after_changes(desk: &Desk, lines: &[&str]) -> Value {
    desk.value("keep --blank", &[&CHANGES[..], lines].concat())
}

#[test]
fn a_mistake_in_a_map_is_told_with_its_place() {
    let cases = [
        ("door = \"c3 d3\"", "door = \"c3 e3\"", "c3 and e3, which do not touch"),
        ("door = \"c3 d3\"", "door = \"c3 d4\"", "only at a corner"),
        ("door = \"c3 d3\"", "door = \"c3 z3\"", "`z3` is not a cell"),
        ("door = \"c3 d3\"", "dor = \"c3 d3\"", "did you mean `door`?"),
        ("\"around crypt\"", "\"around crpyt\"", "did you mean `crypt`?"),
        ("\"around crypt\"", "\"d3 c3\"", "already a `door`"),
        ("east of column e", "east of column f", "the rim of the board has none"),
        ("{ 1 = \"e4\" }", "{ 4 = \"e4\" }", "at most 3"),
        ("\"height = 2\"", "\"hieght = 2\"", "did you mean `height`?"),
        ("smoke = { type = \"flag\"", "smoke = { type = \"token\"", "a `number`, a `flag` or a `player`"),
        ("smoke = {", "range = {", "a selector could not tell"),
        ("(beyond, \"door\")", "(beyond, \"dor\")", "did you mean `door`?"),
    ];
    for (old, new, message) in cases {
        let desk = desk();
        desk.edit(GAME, old, new);
        desk.run("check keep --no-play").fails_with(&["game.toml:", message]);
    }
}

#[test]
fn the_position_in_a_save_holds_them() {
    let desk = desk();
    after_changes(&desk, &["save game.json"]);
    // With a command that cannot be played again, only the position is left to go by.
    desk.edit("game.json", "\"open\"", "\"shut\"");
    assert_eq!(desk.value("keep --blank", &["load game.json", QUESTION]), answer());
}

#[test]
fn a_reload_keeps_what_play_changed_and_shows_what_the_map_did() {
    let desk = desk();
    after_changes(&desk, &["save game.json"]);
    desk.edit(GAME, "\"d1 to f1\"", "\"e1 to f1\"");
    desk.edit(GAME, "[counters.cell]", "[counters.cell]\nmud = {}");
    desk.edit(GAME, "[edges]", "[edges]\nhedge = {}");
    assert_eq!(desk.value("keep --blank", &["load game.json", "reload", QUESTION]), answer());
    let roads = desk.value("keep --blank", &["load game.json", "reload", "eval cells(\"beside road\")"]);
    assert_eq!(roads, json!(["e1", "f1"]));
}

#[test]
fn a_diagram_holds_them_and_undoes_what_it_does_not_hold() {
    let desk = desk();
    let printed =
        desk.pipe("repl keep --blank", format!("{}\nposition\n", CHANGES.join("\n"))).succeeds().out;
    let diagram = &printed[printed.find("position {").unwrap()..];
    let checks = [
        "cells(\"beside door\") = b1 b2",
        "cells(\"height\") = e4 a5 f5",
        "cells(\"p1 control\") = a2",
        "c3.marks = burnt cursed",
    ];
    let expectations = checks.map(|check| format!("expect eval {check}\n")).concat();
    let opening = "game keep --blank\nscenario pasted\nedge add door a4 a5\nset b5.height 1";
    desk.write("pasted.scenario", format!("{opening}\n{diagram}\n{expectations}"));
    desk.run("test pasted.scenario").succeeds();
}
