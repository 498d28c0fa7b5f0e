//! How maps are drawn in the REPL, and what is said of maps that are wrong.

use crate::support::{Desk, assert_contains};
use serde_json::json;

const GAME: &str = include_str!("../primitives/maps/ridge/game.toml");
const MAPS: &str = include_str!("../primitives/maps/ridge/maps.toml");

/// The game `ridge`, with more maps.
fn desk_with(maps: &str) -> Desk {
    let desk = Desk::empty();
    desk.write("ridge/game.toml", GAME).write("ridge/maps.toml", MAPS).write("ridge/more.toml", maps);
    desk
}

fn answer(desk: &Desk, map: &str, lines: &str) -> String {
    desk.pipe(&format!("repl ./ridge --set map={map}"), lines).succeeds().out
}

#[test]
fn the_key_has_each_zone_that_is_seen_once() {
    let desk = desk_with(
        "[maps.twice]\nrows = 'X C w v'\n\
         legend = { X = ['p1 camp', 'p1 scout'], C = 'p1 camp', w = 'woods', v = ['left_wing', 'woods'] }",
    );
    let text = answer(&desk, "twice", "board");
    assert_contains(&text, &["[S] C  w  w\n", "\nC Red camp  w woods\n"]);
}

#[test]
fn only_a_zone_with_a_colour_covers_another() {
    let text = answer(&desk_with(""), "valley", "board");
    assert_contains(&text, &["w  f (S)\n", "\nw woods  c Red camp  f flag\n"]);
    assert_contains(&answer(&desk_with(""), "raid", "board"), &["2  c  w     .\n"]);
}

#[test]
fn flat_topped_hexes_show_their_names_whatever_is_on_them() {
    let desk = desk_with(
        "[maps.pair]\ngrid = 'flat_hex'\ncell_names = 'numbers'\nsize = [2, 1]\n\
         zones = { woods = '0201' }\ntokens = { 'p1 scout' = '0101' }",
    );
    let lines = [
        r"  _____",
        r" / 0101\",
        r"/  [S]  \_____",
        r"\       / 0201\",
        r" \_____/  www  \",
        r"       \       /",
        r"        \_____/",
    ];
    assert_contains(&answer(&desk, "pair", "board"), &[lines.join("\n").as_str()]);
}

#[test]
fn hexes_in_rows_show_their_names_beside_zones_and_rows() {
    let desk =
        desk_with("[maps.row]\ngrid = 'hex'\nrows = 'S w .'\nlegend = { S = 'p1 scout', w = 'woods' }");
    assert_contains(&answer(&desk, "row", "board"), &["a1 | [S] | w b1|  c1 | c1\n"]);
}

#[test]
fn a_printed_diagram_of_flat_topped_hexes_can_be_pasted() {
    let desk = desk_with("");
    let text = answer(&desk, "front", "move 0202 0103\nposition");
    let diagram = &text[text.find("position {").unwrap()..];
    let pasted = answer(&desk, "front", &format!("{diagram}\neval cells(\"p1 scout\")"));
    assert!(pasted.ends_with("\n0103\n"), "{pasted}");
}

#[test]
fn a_patch_passes_to_the_maps_that_extend_it_and_edits_what_was_inherited() {
    let desk = desk_with("");
    desk.write(
        "pack.toml",
        "[patch.valley]\nzones = { woods = 'd2' }\n\
         [patch.empty_raid]\nzones = { left_wing = { add = ['c1'] } }",
    );
    let arguments = "./ridge --set map=empty_raid --with pack.toml";
    assert_eq!(desk.value(arguments, &["eval cells(\"woods\")"]), json!(["b2", "d2", "b3", "c3"]));
    assert_eq!(
        desk.value(arguments, &["eval cells(\"left_wing in near_edge\")"]),
        json!(["a1", "b1", "c1", "d1"])
    );
}

#[test]
fn a_wrong_map_is_refused_with_its_line() {
    let cases = [
        ("size = [2, 2]\ndrawings.d.rows = '. .'", "its lines number 1, and the board's 2"),
        ("size = [2, 1]\ndrawings.d.rows = '. . .'", "the cells of this line number 3, and the board's 2"),
        ("rows = '. _ . .'\ndrawings.d.rows = '. . _ .'", "this `.` should be over c1"),
        ("size = [2, 1]\ndrawings.d.rows = '. w'", "`w` is not in the legend of the drawing `d`"),
        ("grid = 'flat_hex'\nrows = '. . .'", "leave three spaces"),
        ("size = [2, 2]\nzones.woods = 'a1 to c2'", "`c2` is not a cell of the board"),
        ("size = [2, 2]\nzones.woods = 'a1-b2'", "write `a1`, `a1 to b2`"),
        ("size = [2, 2]\nzones.woods = 'rank 3'", "they run from 1 to 2"),
        ("size = [2, 2]\nzones.scout = 'a1'", "`scout` is not a zone"),
        ("size = [2, 2]\ntokens.woods = 'a1'", "`woods` is a zone, not a card"),
        ("size = [2, 2]\nextends = 'wrong'", "extends itself"),
        ("size = [2, 2]\nextends = 'vally'", "did you mean `valley`?"),
        ("extends = 'valley'\nzones.woods = false", "there is no `woods` under `zones`"),
    ];
    for (map, message) in cases {
        let desk = desk_with(&format!("[maps.wrong]\n{map}\n"));
        desk.run("check ./ridge --no-play").fails_with(&[message, "more.toml:3:"]);
    }
}

#[test]
fn check_finds_what_is_wrong_with_a_map_that_is_not_the_chosen_one() {
    let cases = [
        ("edges.wall = 'a1 c1'\n[edges.wall]", "do not touch"),
        ("figures.depth = { 1 = 'd9' }\n[counters.cell.depth]", "`d9`"),
        ("tokens.'p1 scout' = ['a1', 'a1']", "a1"),
    ];
    for (mistake, message) in cases {
        let desk = desk_with(&format!("[maps.wrong]\nsize = [3, 1]\n{mistake}\n"));
        desk.run("check ./ridge").fails_with(&[message, "more.toml:3:", "--set map=wrong"]);
    }
}

#[test]
fn an_outlined_zone_is_a_line_that_hides_no_terrain_and_no_wall() {
    let desk = desk_with(
        "[zones.middle]\noutline = true\n[edges.wall]\n[maps.strip]\nrows = '. w w .'\n\
         legend = { w = 'woods' }\nzones.middle = 'b1 to c1'\nedges.wall = 'c1 d1'",
    );
    let text: String = answer(&desk, "strip", "board").split_whitespace().collect();
    assert_contains(&text, &["1.▒ww█.", "█wall▒middle"]);
}
