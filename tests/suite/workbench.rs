//! Asking why, trying things out, and keeping what was tried.

use crate::support::{Desk, assert_contains};
use serde_json::{Value, json};

/// A Final Order Grunt on b10, about to attack into a diagonal of Soldiers.
const SPIKES: [&str; 9] = [
    "position at a10 {\n. . . . s\n. . . s .\n. . s . .\nC G G . .\nC = p1 champion\n\
     G = p1 grunt\ns = p2 soldier\n}",
    "set p1.energy 1",
    "set p2.energy 1",
    "dice 1 1 1",
    "goto p1 battle",
    "synergy final_order a10 b10 c10",
    "attack c10 c11",
    "synergy spiked_defense c11 d12 e13",
    "get c10.card",
];

fn lines<'a>(commands: &[&'a str]) -> Vec<&'a str> {
    commands.iter().flat_map(|command| command.lines()).collect()
}

fn text(desk: &Desk, flags: &str, commands: &[&str]) -> String {
    let reply = desk.replies(flags, &lines(commands)).pop().unwrap();
    reply["text"].as_str().unwrap_or_else(|| panic!("{reply}")).to_owned()
}

#[test]
fn why_gives_the_last_action_as_a_tree_with_its_sources() {
    let tree = Desk::new().value("attrition --blank", &lines(&[&SPIKES[..], &["why"]].concat()));
    let nodes = tree.as_array().unwrap();
    let node_with = |words: &str| {
        nodes
            .iter()
            .find(|node| node["text"].as_str().unwrap().contains(words))
            .unwrap_or_else(|| panic!("no {words}: {tree:#}"))
    };
    let hook = node_with("Spiked Defense's after_attacked");
    let damage = node_with("damaged: token Red Grunt");
    let change = node_with("Red Grunt c10: wounds 0 -> 2");
    assert!(
        hook["rules"][0] == "BA-39"
            && hook["location"].as_str().unwrap().starts_with("cards/attrition/synergies.toml:")
    );
    assert!(damage["depth"] == hook["depth"].as_u64().unwrap() + 1 && change["depth"] == damage["depth"]);
    let is_the_death = |text: &str| text.starts_with("destroyed: token Red Grunt c10, cause Blue");
    assert_eq!(nodes.iter().filter(|node| is_the_death(node["text"].as_str().unwrap())).count(), 1);
}

#[test]
fn why_not_gives_the_refusal_and_the_nearest_miss() {
    let desk = Desk::new();
    let opening =
        ["put p1 grunt a10", "put p1 grunt b11", "put p2 grunt c12", "dice 5 5 5", "goto p1 battle"];
    let replies = desk.replies(
        "attrition --blank",
        &[&opening[..], &["why not move a10 a7", "move a10 a7", "why not wall"]].concat(),
    );
    assert_eq!(replies[5]["text"], replies[6]["error"]);
    assert_contains(
        replies[5]["text"].as_str().unwrap(),
        &["costs 6", "has 5", "BA-23", "rules/attrition/actions.toml:"],
    );
    assert_eq!(replies[7]["value"]["fitting"], json!(["a10", "b11"]));
    assert_eq!(replies[7]["value"]["failing"][0]["cell"], "c12");
}

#[test]
fn show_marks_a_line_of_fire_and_a_route() {
    let desk = Desk::new();
    // The rulebook's example: past rubble on e4, the line to e5 goes by way of d5.
    let fire = [
        "put p1 soldier_team d4",
        "put p2 engineer_team e5",
        "put none rubble e4",
        "goto p1 attack",
        "show attack d4 e5",
    ];
    assert_eq!(desk.value("wild-spaces --blank", &fire), json!(["d4", "d5", "e5"]));
    let range = ["put p2 goblin d6", "put p1 man_at_arms d8", "put p1 archer c7", "show attack d6 d8"];
    assert_eq!(desk.value("wartime --blank", &range), json!(["d6", "e6", "e7", "d8"]));
    assert!(text(&desk, "attrition", &["show hill"]).contains("H*"));
}

#[test]
fn a_printed_position_pastes_back() {
    let desk = Desk::new();
    let wild = [
        "put none medium_building c3 facing east",
        "put p1 engineer_team in c3",
        "put p2 troop_carrier f6",
        "put none rubble f6",
        "set c3.sp 4",
        "put p1 barracks in p1.blueprints",
    ];
    for (game, setup) in [
        ("attrition", &["spawn d1", "end", "set d1.wounds 1"][..]),
        ("wild-spaces --blank", &wild),
        ("wartime", &["move g11 g10"]),
    ] {
        let flags = format!("{game} --seed 3");
        let diagram = text(&desk, &flags, &[setup, &["position"]].concat());
        let board = |text: String| {
            text.lines().take_while(|line| !line.contains("[ ]")).collect::<Vec<_>>().join("\n")
        };
        let blank = format!("{} --blank", game.trim_end_matches(" --blank"));
        assert_eq!(
            board(text(&desk, &blank, &[&diagram, "board"])),
            board(text(&desk, &flags, &[setup, &["board"]].concat()))
        );
        assert_eq!(text(&desk, &blank, &[&diagram, "position"]).len(), diagram.len());
    }
    let replies = desk.replies(
        "tic-tac-toe",
        &lines(&[
            "place a1",
            "position at c1 {\nx x\nx = p1 mark\n}",
            "position at a1 {\ny\n}",
            "get a1.card",
        ]),
    );
    assert!(
        replies[4]["error"].as_str().unwrap().contains("off the board")
            && replies[7]["error"].as_str().unwrap().contains("no key")
    );
    assert_eq!(replies[8]["value"], "mark");
}

#[test]
fn a_trait_can_be_given_and_taken() {
    let lines = [
        "put p1 exo_trooper_team d4",
        "give d4 Free standing for turn",
        "take d4 agile",
        "eval [d4.diagonals, count(\"agile\"), count(\"free_standing\")]",
    ];
    assert_eq!(Desk::new().value("wild-spaces --blank", &lines), json!([1, 0, 1]));
}

#[test]
fn try_changes_nothing_and_bookmarks_outlive_other_lines_of_play() {
    let desk = Desk::new();
    let tried = desk.replies(
        "attrition --blank",
        &lines(
            &[&SPIKES[..7], &["try synergy spiked_defense c11 d12 e13", "eval [p2.energy, window.name]"]]
                .concat(),
        ),
    );
    assert!(
        tried[tried.len() - 2]["value"]["log"]
            .as_array()
            .unwrap()
            .contains(&json!("Red Grunt c10 is destroyed."))
    );
    assert_eq!(tried[tried.len() - 1]["value"], json!([1, "defend"]));
    let marks = [
        "place a1",
        "mark one",
        "undo",
        "place b2",
        "back one",
        "eval cells(\"occupied\")",
        "back left_off",
        "eval cells(\"occupied\")",
    ];
    let replies = desk.replies("tic-tac-toe", &marks);
    assert_eq!(replies[5]["value"], json!(["a1"]));
    assert_eq!(replies[7]["value"], json!(["b2"]));
}

#[test]
fn odds_are_exact_for_expressions_and_for_actions() {
    let desk = Desk::empty();
    let outcomes = desk.run("odds 2d6+1 --json").succeeds().json()["outcomes"].take();
    assert_eq!(outcomes["3"], "1/36");
    assert_eq!(outcomes["8"], "1/6");
    assert_eq!(outcomes.as_object().unwrap().len(), 11);
    desk.run("odds 2d").fails_with(&["4d6kh3"]);
    // The starter game hits on 3 or more.
    desk.run("new duel").succeeds();
    let attack = ["put p1 trooper d3", "put p2 trooper d4", "odds attack d3 d4"];
    let chances: Value = desk.value("duel --blank", &attack)["outcomes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|outcome| outcome["chance"].clone())
        .collect();
    assert_eq!(chances, json!(["1/3", "2/3"]));
    let next_roll = |before: &[&str]| desk.value("duel --blank", &[before, &["eval roll(1000)"]].concat());
    assert_eq!(next_roll(&attack), next_roll(&[]));
}

#[test]
fn an_edit_that_does_not_fit_the_position_loses_nothing() {
    let desk = Desk::new();
    desk.write("gone.toml", "[patch.soldier]\nremove = true").write("more.toml", "[patch.grunt]\ndamage = 3");
    let opening = ["put p1 grunt b10", "put p2 soldier b11", "goto p1 battle", "attack b10 b11"];
    let replies = desk.replies(
        "attrition --blank",
        &[
            &opening[..],
            &[
                "with gone.toml",
                "get b11.hp_left",
                "with more.toml",
                "undo",
                "attack b10 b11",
                "get b11.hp_left",
            ],
        ]
        .concat(),
    );
    assert!(replies[4]["error"].as_str().unwrap().contains("`soldier` is in play"));
    assert_eq!(replies[5]["value"], 2);
    assert_eq!(replies[6]["value"][0], "grunt.damage 2 -> 3");
    assert_eq!(replies[9]["value"], 1);
}

#[test]
fn an_option_switched_in_a_window_waits_for_its_answer() {
    let commands = [
        &SPIKES[..7],
        &["option wall_locks all", "get option.wall_locks", "pass", "pass", "get option.wall_locks"],
    ]
    .concat();
    let replies = Desk::new().replies("attrition --blank", &lines(&commands));
    assert_eq!(replies[replies.len() - 4]["value"], "attacker");
    assert_eq!(replies[replies.len() - 1]["value"], "all");
}

#[test]
fn what_is_kept_passes_and_then_catches_a_change() {
    let desk = Desk::new();
    desk.replies(
        "attrition --blank",
        &lines(
            &[&SPIKES[..], &["move b10 b15", "undo", "pass", "why a10.damage", "keep tests/spikes"]].concat(),
        ),
    );
    let kept = desk.read("tests/spikes.scenario");
    for line in [
        "expect event damaged c10 2",
        "expect c10.card = none",
        "expect refused move b10 b15 because BA-22",
        "expect a10.damage = 10",
    ] {
        assert!(kept.contains(line), "no `{line}` in:\n{kept}");
    }
    desk.run("test tests/spikes.scenario").succeeds();
    assert_eq!(desk.replies("tic-tac-toe", &["place a1", "keep tests/spikes.scenario"])[1]["ok"], false);
    desk.edit("cards/attrition/synergies.toml", "spikes = 2", "spikes = 3");
    desk.run("test tests/spikes.scenario").fails_with(&["expect event damaged c10 2"]);

    for game in ["wild-spaces", "wartime"] {
        let played = if game == "wartime" { "wait 10m" } else { "status" };
        desk.value(&format!("{game} --bot p1=busy --bot p2=busy"), &[played, &format!("keep {game}")]);
        assert!(!desk.read(&format!("{game}.scenario")).contains("Left out"));
        desk.run(&format!("test {game}.scenario")).succeeds();
    }
}

#[test]
fn coverage_lists_what_was_not_exercised() {
    let desk = Desk::new();
    desk.write(
        "a.scenario",
        format!("game attrition --blank\nscenario BA-39\n{}\nexpect playing", SPIKES.join("\n")),
    );
    let missed =
        desk.run("test a.scenario --coverage --json").succeeds().json()["coverage"]["attrition"].take();
    let has = |kind: &str, name: &str| {
        missed[kind].as_array().unwrap().iter().any(|entry| entry.as_str().unwrap().starts_with(name))
    };
    assert!(
        has("rules", "BA-40")
            && has("traits", "arrow")
            && has("hooks", "wall: before_damaged")
            && has("formations", "column"),
        "{missed}"
    );
    assert!(
        !has("rules", "BA-39")
            && !has("traits", "spiked")
            && !has("hooks", "final_order")
            && !has("formations", "final_order"),
        "{missed}"
    );
}

#[test]
fn replay_steps_through_a_save_and_finds_where_new_rules_differ() {
    let desk = Desk::new();
    desk.value(
        "attrition --blank",
        &[
            "put p1 grunt b9",
            "put p2 soldier b11",
            "dice 3 3 3",
            "goto p1 battle",
            "move b9 b10",
            "attack b10 b11",
            "end",
            "save a.save",
        ],
    );
    assert_eq!(desk.run("replay a.save --json").succeeds().json().get("difference"), Some(&Value::Null));
    desk.edit("cards/attrition/units.toml", "damage = 2", "damage = 4");
    let difference = desk.run("replay a.save --json").succeeds().json()["difference"].take();
    assert_eq!(difference["number"], 6);
    assert_eq!(difference["command"], "do attack b10 b11");
    let steps = [&["replay a.save", "get b9.card"][..], &["next"; 6], &["get b11.hp_left"]].concat();
    let replies = desk.replies("tic-tac-toe", &steps);
    assert_eq!(replies[1]["value"], Value::Null);
    assert_eq!(replies[8]["value"], 2);

    // A save outlives its cards.
    desk.write("scout.toml", "[cards.scout]\nextends = 'grunt'")
        .value("attrition --blank --with scout.toml", &["put p1 scout b9", "save b.save"]);
    desk.write("scout.toml", "");
    let replies = desk.replies("tic-tac-toe", &["load b.save", "get b9.card"]);
    assert_eq!(replies[0]["value"]["differences"][0], "scout is no longer a card");
    assert_eq!(replies[1]["value"], "scout");
}
