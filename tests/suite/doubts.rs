//! The lab's verdict, its account of what was played, its checks and its warnings.

use crate::support::{Desk, assert_contains};
use serde_json::{Value, json};

/// p1 wins five games in six, whoever plays.
const LOADED_DIE: &str = r#"
[actions.toss]
run = 'if roll(6) <= 5 { win(player, "luck") } else { win(player.opponent, "luck") }'
"#;

/// p1 wins by opening the one right door.
const DOORS: &str = r#"
[options]
key = { values = [4, 9] }

[actions.open]
choices = [{ name = "door", pick = "number", among = [1, 2, 3, 4, 5, 6] }]
run = 'if door == option.key { win(player, "a door") } else { win(player.opponent, "a door") }'
"#;

/// Nothing that anyone does matters, and the third round is the last.
const HUMMING: &str = r#"
[actions.hum]
choices = [{ name = "tune", pick = "number", among = [1, 2, 3] }]

[victories.dusk]
script = 'fn after_round_ended(e) { if e.round >= 3 { end_in_draw("dusk"); } }'
"#;

/// The game `g`, in which a turn is one action.
fn game(players: u32, rules: &str) -> Desk {
    let head = format!(
        "[game]\nformat = 2\nplayers = {players}\nscore = '0'\n\
         [maps.board]\nsize = [2, 2]\n[phases.play]\nactions = 1\n"
    );
    let desk = Desk::empty();
    desk.write("rules/g/game.toml", head + rules);
    desk
}

fn figures(desk: &Desk, arguments: &str) -> Value {
    let mut figures = desk.run(&format!("{arguments} --json")).succeeds().json();
    figures.as_object_mut().unwrap().remove("seconds");
    figures
}

/// What a command prints, on one line.
fn text(desk: &Desk, arguments: &str) -> String {
    desk.run(arguments).succeeds().out.replace('\n', " ")
}

fn warning<'a>(figures: &'a Value, kind: &str) -> Option<&'a str> {
    let warnings = figures["warnings"].as_array().unwrap();
    warnings.iter().find(|warning| warning["kind"] == kind).map(|warning| warning["text"].as_str().unwrap())
}

#[track_caller]
fn assert_verdict(desk: &Desk, arguments: &str, start: &str) {
    let figures = figures(desk, arguments);
    let verdict = figures["verdict"].as_str().unwrap();
    assert!(verdict.starts_with(start), "{verdict}");
    assert!(text(desk, arguments).starts_with(verdict), "{arguments}");
}

#[test]
fn sim_opens_with_who_is_favoured() {
    let loaded = game(2, LOADED_DIE);
    assert_verdict(&loaded, "sim g", "Under random bots, p1 is clearly favoured: it scores ");
    assert_eq!(figures(&loaded, "sim g")["favoured"], "p1");
    assert_verdict(&loaded, "sim g --games 4", "Under random bots, 4 games cannot tell whether any side");
    assert_verdict(&loaded, "sim g --games 0", "No game was finished");
    assert_verdict(&loaded, "sim g --bots busy,random", "With busy as p1 and random as p2, p1 is");

    let doors = game(2, DOORS);
    assert_verdict(&doors, "sim g", "Under random bots, p2 is clearly favoured");
    let swapped = "sim g --bots mcts,random --swap";
    assert_verdict(&doors, swapped, "With mcts and random changing seats, mcts is clearly stronger");

    let drawn = "Under random bots, no side is favoured by as much as 5 points";
    assert_verdict(&game(2, HUMMING), "sim g --games 500", drawn);
}

#[test]
fn the_verdict_suits_any_number_of_seats_and_teams() {
    // A draw is worth a half to each of three, which is not a lead over a third.
    let drawn = figures(&game(3, HUMMING), "sim g --games 500");
    assert_eq!(drawn["favoured"], Value::Null);
    assert_contains(drawn["verdict"].as_str().unwrap(), &["where 50% is even"]);
    let third = game(3, "[actions.bow]\nrun = 'win(game.players[2], \"a bow\")'\n");
    assert_verdict(&third, "sim g", "Under random bots, p3 is clearly favoured: it scores 100.0%");
    assert_contains(&text(&third, "sim g"), &["where 33.3% is even"]);

    let solo = game(1, "[actions.jump]\nrun = 'lose(\"a fall\")'\n");
    assert_verdict(&solo, "sim g", "Under random bots, the player scores 0.0% (0.0 to 3.7) against the game");

    let desk = Desk::empty();
    let pairs = text(&desk, "sim lanternfall --players 4 --set teams=pairs --games 4");
    assert_contains(&pairs, &["the team of p1 Amber and p3 Moss scores"]);
    desk.write("giants.toml", "[cards.giant]\nfaction = 'giants'\nhealth = 60\nspeed = 4\ndamage = [9, 9]\n");
    let meeting = "sim wartime --with giants.toml --lineups firebrand,giants --bots greedy --games 20";
    assert_eq!(figures(&desk, meeting)["favoured"], "giants");
}

#[test]
fn every_report_says_what_was_played() {
    let desk = Desk::empty();
    desk.write("tweak.toml", "[patch.orc]\nspeed = 1\n");
    let flags = "wartime --with tweak.toml --set battle=the_ford --lineup p2=firebrand --bots greedy:2 \
                 --games 2 --change goblin.health=4";
    for part in 1..=2 {
        desk.write(
            &format!("{part}.json"),
            desk.run(&format!("sim {flags} --shard {part}/2")).succeeds().out,
        );
    }
    for command in [
        format!("sim {flags}"),
        format!("compare {flags}"),
        format!("sweep {flags} --change orc.health=1,2"),
        "merge 1.json 2.json".to_owned(),
    ] {
        let printed = text(&desk, &format!("{command} --report r.html"));
        for report in [printed, desk.read("r.html")] {
            let parts = ["with tweak", "battle=the_ford", "line-ups: firebrand", "goblin.health=4"];
            assert_contains(&report, &parts);
            assert_contains(&report, &["greedy:2 judged by the game's written score"]);
        }
        let whole = figures(&desk, &command);
        assert_eq!(whole["played"]["packs"], json!(["tweak"]), "{command}");
        assert_eq!(whole["played"]["options"]["battle"], "the_ford");
        assert_eq!(whole["judged_by"]["has_score"], true);
    }
    let compared = figures(&desk, &format!("compare {flags}"));
    assert_eq!(compared["versions"][0]["played"]["changes"], json!([]));
    assert_eq!(compared["versions"][1]["played"]["changes"], json!(["goblin.health=4"]));
}

#[test]
fn a_second_bot_that_finds_what_the_first_missed_disagrees() {
    let desk = game(2, DOORS);
    // This bot tries at most two of the six doors.
    let sim = "sim g --bots greedy:2 --games 4000";
    let checked = figures(&desk, &format!("{sim} --csv checked.csv --report r.html"));
    assert_contains(warning(&checked, "bots_disagree").unwrap(), &["under greedy:2", "under smart"]);
    assert_eq!(checked["checks"]["second_bot"]["side"], "p2");
    assert_eq!(checked["checks"]["second_bot"]["second"]["value"], 0.0);
    assert_contains(&desk.read("r.html"), &["The bots disagree"]);
    assert_contains(&text(&desk, sim), &["Warning: The bots disagree"]);
    assert_eq!(figures(&desk, &format!("{sim} --threads 1")), figures(&desk, &format!("{sim} --threads 5")));

    let unchecked = figures(&desk, &format!("{sim} --no-checks --csv unchecked.csv"));
    assert_eq!(warning(&unchecked, "bots_disagree"), None);
    assert_eq!(desk.read("checked.csv"), desk.read("unchecked.csv"));
    for (key, value) in unchecked.as_object().unwrap() {
        assert!(checked[key] == *value || key == "checks" || key == "warnings", "{key}");
    }
    for part in 1..=2 {
        desk.write(&format!("{part}.json"), desk.run(&format!("{sim} --shard {part}/2")).succeeds().out);
    }
    assert_eq!(figures(&desk, "merge 1.json 2.json"), unchecked);

    assert_eq!(unchecked["checks"]["left_out"], true);
    assert_eq!(checked["checks"]["left_out"], false);
    assert_eq!(figures(&desk, &format!("{sim} --from-shards 1.json 2.json")), checked);
    desk.run(&format!("{sim} --from-shards 1.json")).fails_with(&["shard 2/2 is missing"]);
    desk.run(&format!("{sim} --set key=9 --from-shards 1.json 2.json")).fails_with(&["another batch"]);
}

#[test]
fn a_comparison_is_checked_only_if_it_finds_something() {
    let desk = game(2, DOORS);
    // Taking the right door away costs a bot that always finds it far more.
    let compare = "compare g --bots greedy:2 --games 4000 --change option.key";
    let hurts = figures(&desk, &format!("{compare}=9"));
    assert_eq!(hurts["finding"], "hurts");
    assert_eq!(hurts["checks"]["second_bot"]["second"]["value"], -1.0);
    assert!(warning(&hurts, "bots_disagree").is_some());
    assert_eq!(figures(&desk, &format!("{compare}=4"))["checks"], Value::Null);
}

#[test]
fn a_lopsided_game_that_no_bot_can_affect_seldom_raises_an_alarm() {
    let desk = game(2, LOADED_DIE);
    let mut alarms = 0;
    for seed in 0..40 {
        let result = figures(&desk, &format!("sim g --bots greedy --games 400 --seed {seed}"));
        assert_eq!(result["checks"]["second_bot"]["bot"], "smart");
        if warning(&result, "bots_disagree").or(warning(&result, "simple_plan")).is_some() {
            alarms += 1;
        }
    }
    // At one in twenty for each check, 4 would be expected.
    assert!(alarms <= 4, "{alarms} of 40");
}

#[test]
fn a_small_batch_says_that_it_was_not_checked() {
    let desk = game(2, DOORS);
    let few = figures(&desk, "sim g --bots greedy --games 8");
    assert_eq!(few["checks"]["second_bot"], Value::Null);
    assert_contains(
        few["checks"]["note"].as_str().unwrap(),
        &["Not checked", "too few games", "--games 100"],
    );
    assert_eq!(figures(&desk, "sim g --bots greedy --games 100")["checks"]["second_bot"]["bot"], "smart");
    assert_contains(&text(&desk, "sim g --bots greedy,mcts"), &["Not checked", "different bots"]);
    assert_eq!(figures(&desk, "sim g")["checks"], Value::Null);
}

#[test]
fn a_simple_plan_is_found_to_beat_greedy_in_wartime() {
    let result = figures(&Desk::empty(), "sim wartime --bots greedy --games 600");
    let found = warning(&result, "simple_plan").unwrap_or_else(|| panic!("{}", result["checks"]));
    assert_contains(found, &["beats greedy", "plan:"]);
}

#[test]
fn games_that_run_to_a_limit_are_told_from_those_that_are_only_of_one_length() {
    let humming = figures(&game(2, HUMMING), "sim g --games 20");
    assert_contains(warning(&humming, "ends_on_time").unwrap(), &["20 of 20", "the limit of 3 rounds"]);
    assert_eq!(warning(&figures(&game(2, HUMMING), "sim g --games 3"), "ends_on_time"), None);
    let desk = Desk::empty();
    let clock = figures(&desk, "sim wartime --games 30");
    assert_contains(warning(&clock, "ends_on_time").unwrap(), &["600 seconds"]);

    let by_action = game(2, "[actions.step]\nrun = 'if game.round == 3 { win(player, \"a step\") }'\n");
    assert_eq!(warning(&figures(&by_action, "sim g"), "ends_on_time"), None);
    let by_chance = game(2, &HUMMING.replace("e.round >= 3", "roll(4) == 1"));
    assert_eq!(warning(&figures(&by_chance, "sim g"), "ends_on_time"), None);
    let full_board = figures(&desk, "sim tic-tac-toe --bots mcts --games 10");
    assert_eq!(warning(&full_board, "ends_on_time"), None);
}

#[test]
fn decisions_among_candidates_that_score_alike_are_owned_up_to() {
    let blind = figures(&game(2, HUMMING), "sim g --bots greedy --games 20");
    assert_contains(warning(&blind, "blind_decisions").unwrap(), &["`hum` (100.0%"]);
    let sighted = figures(&game(2, DOORS), "sim g --bots greedy:40 --games 40");
    assert_eq!(warning(&sighted, "blind_decisions"), None);
}

#[test]
fn a_changed_card_that_was_seldom_used_is_pointed_out() {
    let desk = Desk::empty();
    desk.write("golems.toml", "[cards.golem]\nfaction = 'golems'\nhealth = 6\nspeed = 1\ndamage = [3]\n");
    // The first battle has no troll, and only p2 has goblins.
    for (command, subject) in [
        ("compare wartime --change troll.health=9", Some("The changed card, troll,")),
        ("sweep wartime --change troll.health=8,9", Some("The changed card, troll,")),
        ("compare wartime --change p1:goblin.health=9", Some("p1's goblin")),
        ("compare wartime --against golems.toml", Some("the pack golems")),
        ("compare wartime --change p2:goblin.health=9", None),
        ("compare wartime --change goblin.health=9", None),
        ("compare wartime --change option.battle=the_ford", None),
    ] {
        let result = figures(&desk, &format!("{command} --games 10"));
        match subject {
            Some(subject) => assert_contains(warning(&result, "seldom_used").unwrap(), &[subject, "0 of 10"]),
            None => assert_eq!(warning(&result, "seldom_used"), None, "{command}"),
        }
    }
}

#[test]
fn missing_weights_matter_only_to_a_bot_that_would_use_them() {
    let desk = game(2, DOORS);
    let smart = figures(&desk, "sim g --bots smart --games 2");
    assert_contains(warning(&smart, "weights_missing").unwrap(), &["`sandtable train g`"]);
    assert_eq!(smart["judged_by"]["weights"], json!({ "kind": "written", "file": null }));
    assert_eq!(warning(&figures(&desk, "sim g --bots greedy"), "weights_missing"), None);
}

#[test]
fn advice_to_train_comes_before_the_games_too_and_names_the_game_as_it_was_typed() {
    let desk = game(2, DOORS);
    let ran = desk.run("sim rules/g --bots smart --games 2 --json").succeeds();
    assert_contains(&ran.err, &["`sandtable train rules/g`"]);
    assert_contains(warning(&ran.json(), "weights_missing").unwrap(), &["`sandtable train rules/g`"]);

    desk.write("1.json", desk.run("sim rules/g --bots smart --games 2 --shard 1/2").succeeds().out);
    desk.write("2.json", desk.run("sim g --bots smart --games 2 --shard 2/2").succeeds().out);
    desk.run("merge 1.json 2.json").succeeds();
}

#[test]
fn weights_that_hold_junk_fail_the_check_until_training_replaces_them() {
    let desk = game(2, HUMMING);
    desk.write("rules/g/smart.weights", "junk");
    desk.run("check g --no-play").fails_with(&["smart.weights:", "cannot be read"]);
    desk.run("train g --effort 1").succeeds();
    desk.run("sim g --bots smart --games 2").succeeds();
}

#[test]
fn a_change_to_a_co_operative_game_is_said_to_move_the_chance_against_the_game() {
    let solo = game(1, &DOORS.replace("win(player.opponent, ", "end_in_draw("));
    let compare = "compare g --bots greedy:40 --games 40 --change option.key=9";
    assert_contains(&text(&solo, compare), &["The change hurts the player's chance against the game: "]);

    let together = text(&Desk::empty(), "compare barrow --games 2 --change skeleton.hp=9");
    assert_contains(&together, &["The score of the players' side", "the players' chance against the game"]);
}

#[test]
fn tune_gives_the_warnings_of_the_games_that_its_answer_rests_on() {
    let desk = game(2, &format!("[options]\npitch = {{ values = [1, 2] }}\n{HUMMING}"));
    let tune = "tune g --bots greedy --games 20 --vary option.pitch=1..2";
    let humming = figures(&desk, tune);
    assert_contains(warning(&humming, "ends_on_time").unwrap(), &["20 of 20", "the limit of 3 rounds"]);
    assert_contains(warning(&humming, "blind_decisions").unwrap(), &["`hum` (100.0%"]);
    assert_contains(&text(&desk, tune), &["Warning: Most games lasted until", "Warning: The bots chose"]);

    // The first battle has goblins, and no troll.
    let varied = "--vary goblin.health=2..3 --vary troll.health=8..9";
    let wartime = figures(&Desk::empty(), &format!("tune wartime --bots random --games 10 {varied}"));
    assert_contains(warning(&wartime, "seldom_used").unwrap(), &["troll", "0 of 10"]);
}
