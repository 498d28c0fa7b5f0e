//! Stages, secret choices, defeat and lookup tables, in what their scenarios cannot reach.

use crate::support::{Desk, ROOT, assert_contains};
use serde_json::{Value, json};

const BASE: &str = "[game]\nformat = 2\n[maps.board]\nsize = [2, 2]\n[phases.play]\n[phases.rest]\n\
                    [actions.end]\nends_phase = true\n";

fn game(name: &str) -> String {
    format!("\"{ROOT}/tests/primitives/turns/{name}\"")
}

#[test]
fn each_mistake_in_a_stage_or_a_table_is_named_with_its_line() {
    let cases = [
        ("[stages.play]", "`rest` is in no stage"),
        ("[stages.a]\nphases = [\"play\", \"rets\"]", "`rest`"),
        ("[stages.play]\n[stages.a]\nphases = [\"play\", \"rest\"]", "in a stage already"),
        ("[stages.a]\nonce = true\nphases = [\"play\", \"rest\"]", "every stage happens once"),
        ("[stages.a]\nonce = true", "`a` has no phases"),
        ("[stages.play]\nonce = true\nturns = 0", "from 1 to 1000 turns"),
        ("[stages.play]\nonce = true\nruns = \"end_stage()\"", "it has no `tokens`"),
        ("[stages.play]\nonce = true\nlowest_first = true", "it has no `initiative`"),
        ("[stages.play]\nonce = true\ninitiative = \"player.name\"", "an initiative is a number"),
        ("[phases.bid]\nsecret = true\nactions = 2", "a secret phase cannot have `actions`"),
        ("[tables.t.rows]\n1-3 = 1\n3-4 = 2", "`1-3` and `3-4` overlap"),
        ("[tables.t.rows]\n1-2 = 1\n4 = 2", "no row for 3"),
        ("[tables.t.rows]\n1-99999999999999999999 = 1", "cannot be read as numbers"),
        ("[tables.t.rows]\n2-1 = 1", "runs backwards"),
        ("[tables.t.rows]\n1 = 1\n\"2 or mor\" = 2", "all numbers, all odds or all words"),
        ("[tables.t.rows]\n1 = [1, 2]", "no `columns`"),
        ("[tables.t]\ncolumns = [1, 2]\nrows.1 = [1]", "each of the 2 columns"),
        ("[tables.t]\ncolumns = [\"2:1\", \"3:2\"]\nrows.1 = [1, 2]", "`3:2` is out of place"),
        ("[tables.t.rows]\n1 = \"hit\"\n[actions.a]\nrun = 'print(look_up(\"t\", 1) == \"hti\")'", "`hti`"),
    ];
    for (mistake, message) in cases {
        let desk = Desk::empty();
        desk.write("rules/g/game.toml", format!("{BASE}{mistake}\n"));
        let ran = desk.run("check g --no-play");
        assert_eq!(ran.status, 1, "{mistake}");
        assert_contains(&format!("{}{}", ran.out, ran.err), &[message, "game.toml:"]);
    }
}

#[test]
fn nothing_that_a_seat_can_ask_depends_on_the_others_secret_choice() {
    let desk = Desk::empty();
    let replies_after = |choice: &str| -> Vec<Value> {
        let questions =
            ["why", "status", "position", "legal", "try bid 2", "odds bid 2", "hint greedy", "hint mcts"];
        let mut lines = vec!["look p1", choice];
        lines.extend(questions);
        lines.extend(["history", "undo", "redo"]);
        desk.replies(&game("auction"), &lines)
    };
    let low = replies_after("as p2 bid 1");
    assert_eq!(low[3]["value"]["stage"]["chosen"], json!({ "p2": null }));
    for other in ["as p2 bid 3", "as p2 claim a1", "as p2 feint bluff"] {
        assert_eq!(low, replies_after(other), "{other}");
    }
}

#[test]
fn a_save_holds_the_position_part_way_through_a_stage() {
    let cases = [
        ("auction", "as p2 claim a1"),
        ("muster", "hire"),
        ("crypt", "together as p1 plan 1 ; as p2 plan 3"),
    ];
    for (name, action) in cases {
        let desk = Desk::empty();
        let before = desk.replies(&game(name), &[action, "save game.json", "status"]);
        let save: Value = serde_json::from_str(&desk.read("game.json")).unwrap();
        assert!(save["position"]["turn"]["progress"].is_object(), "{name}");
        assert_eq!(desk.value(&game(name), &["load game.json", "status"]), before[2]["value"], "{name}");
    }
}

#[test]
fn every_bot_finishes_games_that_have_stages() {
    let desk = Desk::empty();
    for name in ["auction", "crypt", "muster"] {
        for bot in ["random", "busy", "uniform", "greedy", "mcts:20"] {
            let figures =
                desk.run(&format!("sim {} --bots {bot} --games 3 --json", game(name))).succeeds().json();
            assert_eq!(figures["unfinished"], 0, "{name}, {bot}");
        }
    }
}

#[test]
fn a_defeat_scores_nothing_and_bots_steer_clear_of_it() {
    let desk = Desk::empty();
    let solo = "[game]\nformat = 2\nplayers = 1\n[maps.board]\nsize = [2, 2]\n[phases.play]\n\
                [actions.jump]\nrun = 'lose(\"a long fall\")'\n";
    desk.write("rules/g/game.toml", solo);
    let figures = desk.run("sim g --games 4 --json").succeeds().json();
    assert_eq!(figures["draws"], 0);
    assert_eq!(figures["seats"][0]["games"], 4);
    assert_eq!(figures["seats"][0]["score"]["value"], 0.0);
    assert_contains(&desk.run("sim g --games 4").succeeds().out.replace('\n', " "), &["4 were lost"]);

    desk.write("rules/g/game.toml", format!("{solo}[actions.climb]\nrun = 'win(player, \"the top\")'\n"));
    for bot in ["greedy", "mcts"] {
        assert_eq!(
            desk.run(&format!("sim g --bots {bot} --games 4 --json")).succeeds().json()["wins"],
            json!([4])
        );
    }
}

#[test]
fn a_wide_table_is_printed_whole() {
    let desk = Desk::empty();
    let numbers: Vec<String> = (1..=20).map(|number| number.to_string()).collect();
    let list = numbers.join(", ");
    let rows: String = (1..=100).map(|row| format!("rows.{row} = [{list}]\n")).collect();
    let pages_of = |rules: &str| {
        desk.write("rules/g/game.toml", rules);
        let printed = desk.run("print g -o g.pdf --json").succeeds().json();
        assert_eq!(printed["warnings"], json!([]));
        printed["files"][0]["pages"].as_u64().unwrap()
    };
    // Three parts of 101 rows, each over 4 mm, need more than the four columns of two pages.
    assert!(pages_of(&format!("{BASE}[tables.t]\ncolumns = [{list}]\n{rows}")) >= pages_of(BASE) + 2);
}

#[test]
fn a_revealed_choice_is_told_even_if_the_next_one_lapses() {
    let desk = Desk::empty();
    desk.write(
        "rules/g/game.toml",
        "[game]\nformat = 2\n[maps.board]\nsize = [2, 2]\n[counters.game.taken]\n\
         [phases.play]\nsecret = true\ncloses = 'game.taken = 0'\n\
         [actions.take]\nwhen = 'play'\nrun = 'game.taken = 1'\n\
         require = [{ if = 'game.taken == 0', because = 'it has gone' }]\n",
    );
    let ran = desk.pipe("repl g", "as p1 take\nas p2 take").succeeds();
    assert_contains(&ran.out, &["plays take.", "it has gone"]);
}
