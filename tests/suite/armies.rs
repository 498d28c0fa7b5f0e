//! Line-ups that a game cannot field are refused, and the lab names only what played.

use crate::support::{Desk, assert_contains};
use serde_json::{Value, json};

const GOLEMS: &str = "[cards.golem]\nfaction = 'golems'\nhealth = 6\nspeed = 1\ndamage = [3]\n";

fn desk_with_golems() -> Desk {
    let desk = Desk::new();
    desk.write("golems.toml", GOLEMS);
    desk
}

fn names(records: &Value) -> Vec<&str> {
    let mut names: Vec<&str> = records.as_object().unwrap().keys().map(String::as_str).collect();
    names.sort_unstable();
    names
}

#[test]
fn a_game_that_reads_no_line_up_refuses_one() {
    let desk = Desk::new();
    desk.write("mine.toml", "[lineups.mine]\ncards = []\n");
    for task in ["repl", "sim"] {
        desk.run(&format!("{task} tic-tac-toe --lineup p1=mine.toml"))
            .fails_with(&["does not field line-ups", "p1 cannot bring `mine`"]);
    }
    desk.run("sim tic-tac-toe --with mine.toml --games 2").succeeds();
}

#[test]
fn a_seats_own_line_up_that_nothing_reads_is_a_warning_and_is_in_no_report() {
    let desk = Desk::new();
    desk.edit("rules/lanternfall/game.toml", "lineup = true, ", "");
    desk.run("check lanternfall --no-play").fails_with(&["does not field line-ups"]);
    let figures = desk.run("sim lanternfall --games 2 --json").succeeds().json();
    assert_eq!(figures["lineups"], json!({}));
    assert_eq!(figures["factions"], json!({}));
}

#[test]
fn a_misspelt_faction_is_refused_with_the_nearest_name() {
    Desk::new().run("repl wartime --lineup p1=firebrnad").fails_with(&["line-up or faction", "`firebrand`"]);
}

#[test]
fn the_lab_names_the_armies_that_played() {
    let desk = desk_with_golems();
    let sim = "sim wartime --with golems.toml --lineup Firebrand=golems --games 2";
    let figures = desk.run(&format!("{sim} --json")).succeeds().json();
    assert_eq!(names(&figures["factions"]), ["golems", "valyance"]);
    assert_eq!(names(&figures["lineups"]), ["golems"]);
    let report = desk.run(sim).succeeds().out;
    assert_contains(&report, &["p1 Valyance", "p2 Red"]);
    assert!(!report.to_lowercase().contains("firebrand"), "{report}");
}

#[test]
fn factions_meet_in_both_seats_which_then_have_no_names() {
    let desk = desk_with_golems();
    let sim = "sim wartime --with golems.toml --lineups firebrand,golems --games 2";
    let figures = desk.run(&format!("{sim} --json")).succeeds().json();
    assert_eq!(names(&figures["factions"]), ["firebrand", "golems"]);
    assert_eq!(figures["matchups"]["golems"]["firebrand"]["games"], 2);
    assert!(!desk.run(sim).succeeds().out.contains("p2 Red"));
}

#[test]
fn a_line_up_of_two_factions_is_counted_as_neither() {
    let desk = Desk::new();
    desk.write("mixed.toml", "[lineups.mixed]\ncards = ['orc', 'archer']\n");
    let figures = desk.run("sim wartime --lineup p2=mixed.toml --games 2 --json").succeeds().json();
    assert_eq!(names(&figures["factions"]), ["valyance"]);
    assert_eq!(names(&figures["lineups"]), ["mixed"]);
}

#[test]
fn no_score_is_given_for_an_army_that_does_not_play() {
    let desk = desk_with_golems();
    let compare = "compare wartime --with golems.toml --change golem.health=5 --games 2";
    for absent in ["--for golems", "--for firebrand_raiders", "--lineup p2=golems --for firebrand"] {
        desk.run(&format!("{compare} {absent}")).fails_with(&["no seat plays"]);
    }
    desk.run(&format!("{compare} --lineup p2=golems --for golems")).succeeds();
}

#[test]
fn a_battle_that_marks_no_places_has_room_where_its_own_armies_stand() {
    let desk = desk_with_golems();
    let battle = "[maps.duel]\ngrid = 'hex'\nrows = 'G G . M M'\n\
                  legend = { G = 'p2 goblin', M = 'p1 pikeman' }\n";
    desk.write("duel.toml", battle);
    let game = "wartime --with duel.toml --with golems.toml --set battle=duel";
    assert_eq!(desk.value(&format!("{game} --lineup p1=golems"), &["eval count(\"p1 golem\")"]), 2);
    desk.run(&format!("repl {game} --lineup p1=valyance_patrol")).fails_with(&["room for 2", "`p1 lineup`"]);
}

#[test]
fn a_pack_of_one_faction_needs_no_map_or_line_up_to_pass_check() {
    let ran = desk_with_golems().run("check wartime --with golems.toml --no-play --json").succeeds();
    assert_eq!(ran.json()["problems"], json!([]));
}
