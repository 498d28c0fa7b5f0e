//! Runs every scenario, and holds the runner itself to account.

use crate::support::{Desk, ROOT};
use serde_json::json;

#[test]
fn every_scenario_passes_and_nothing_goes_unexercised() {
    let desk = Desk::empty();
    let results = desk.run(&format!("test --coverage --json --root \"{ROOT}\"")).succeeds().json();
    let games = desk.run(&format!("games --json --root \"{ROOT}\"")).succeeds().json();
    let games: Vec<String> = serde_json::from_value(games).unwrap();
    assert!(!games.is_empty());
    for game in &games {
        assert_eq!(
            results["coverage"][game],
            json!({ "rules": [], "traits": [], "hooks": [], "formations": [] }),
            "{game}"
        );
    }
}

#[test]
fn every_kind_of_expectation_can_fail() {
    let desk = Desk::new();
    let opening = "game attrition --blank\nput p1 grunt b10\nput p2 soldier b11\ndice 1 1 1\n\
        goto p1 battle\nattack b10 b11\n";
    let wrong = [
        "b11.hp_left = 3",
        "b11.hp_left != 2",
        "b11.hp_left < 2",
        "b11.hp_left > 2",
        "b11.hp_left <= 1",
        "b11.hp_left >= 3",
        "b11.card = none",
        "b11.traits has wall",
        "b11.card lacks soldier",
        "eval 1 + 1 = 3",
        "legal move b10 b9",
        "refused end because BA-08",
        "refused move b10 b9 because BA-R1",
        "refused move b10 b9",
        "error status because x",
        "error nonsense because walrus",
        "event destroyed",
        "event damaged b11 3",
        "no event damaged b11 2",
        "no event damagd",
        "winner p1",
        "draw",
        "phase spawn",
        "pending defend",
        "to_act p2",
        "choices = move",
        "choices has move",
        "formations wall = 1",
        "output walrus",
        "nonsense",
    ];
    let scenarios: String = wrong.iter().map(|line| format!("scenario {line}\nexpect {line}\n")).collect();
    desk.write(
        "wrong.scenario",
        format!(
            "{opening}{scenarios}scenario no expectation\nstatus\nscenario right\nexpect b11.hp_left = 2\n"
        ),
    );
    let ran = desk.run("test wrong.scenario --json").fails_with(&[
        "wrong.scenario:8:1",
        "expected b11.hp_left to be 3, but found 2",
        "(S2)",
    ]);
    assert_eq!(ran.json()["passed"], 1);
    assert_eq!(ran.json()["failed"], json!(wrong.len() + 1));
}

#[test]
fn a_scenario_writes_no_file() {
    let desk = Desk::new();
    desk.write("pack/a.scenario", "game attrition\nsave stolen.txt\nexpect playing\n");
    desk.run("test pack").fails_with(&["cannot write"]);
    assert!(!desk.path("stolen.txt").exists() && !desk.path("pack/stolen.txt").exists());
}
