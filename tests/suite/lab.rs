//! `sim`, `compare`, `sweep`, `merge` and `find`, checked against odds that are known exactly.

use crate::support::{Desk, PROGRAM, ROOT, assert_contains};
use serde_json::{Value, json};

/// Each player rolls a d6 and adds their champion's edge. The higher total wins.
const DUEL: &str = r#"
[game]
name = "Duel"
players = [{ name = "Left" }, { name = "Right" }]

[maps.board]
rows = 'l r'
legend.l = "p1 champion"
legend.r = "p2 champion"

[options]
luck = { values = [0, 1] }

[stats]
edge = { default = 0 }
charm = { default = 0 }

[kinds]
unit = {}

[phases.fight]
actions = 1

[actions.fight]
run = 'duel::fight(player)'
"#;

const FIGHT: &str = r#"
fn fight(player) {
    let mine = tokens("my unit").first;
    let theirs = tokens("enemy unit").first;
    // Charm only shifts which dice fall.
    for spare in 0..mine.charm { roll(6); }
    let lead = roll(6) + mine.edge + option.luck - roll(6) - theirs.edge;
    if lead == 0 { end_in_draw("a tie"); }
    else if lead > 0 { win(player, "a blow"); }
    else { win(player.opponent, "a blow"); }
}
"#;

fn duel() -> Desk {
    let desk = Desk::empty();
    desk.write("rules/duel/game.toml", DUEL).write("rules/duel/duel.rhai", FIGHT);
    desk.write("cards/duel/cards.toml", "[cards.champion]\nkind = 'unit'\n[cards.squire]\nkind = 'unit'\n");
    desk
}

/// p1's score with so much of an edge, from the 36 pairs of dice.
fn exact_score(edge: i32) -> f64 {
    let mut half_points = 0;
    for mine in 1..=6 {
        for theirs in 1..=6 {
            half_points += i32::signum(mine + edge - theirs) + 1;
        }
    }
    f64::from(half_points) / 72.0
}

fn figures(desk: &Desk, arguments: &str) -> Value {
    let mut figures = desk.run(&format!("{arguments} --json")).succeeds().json();
    figures.as_object_mut().unwrap().remove("seconds");
    figures
}

fn bounds(interval: &Value) -> [f64; 2] {
    ["low", "high"].map(|end| interval[end].as_f64().unwrap())
}

/// One 95% interval in twenty misses, so a single estimate is held to twice its interval.
#[track_caller]
fn assert_within(interval: &Value, truth: f64) {
    let [low, high] = bounds(interval);
    assert!(((low + high) / 2.0 - truth).abs() < high - low, "{truth} is far from {low} to {high}");
}

#[test]
fn the_interval_of_a_difference_holds_the_truth_nineteen_times_in_twenty() {
    let desk = duel();
    let truth = exact_score(1) - 0.5;
    let mut misses = 0;
    for seed in 0..200 {
        let result =
            figures(&desk, &format!("compare duel --games 200 --seed {seed} --change option.luck=1"));
        let [low, high] = bounds(&result);
        assert!(high - low < 0.1);
        if !(low..=high).contains(&truth) {
            misses += 1;
        }
    }
    // 10 are expected, with a standard deviation of 3.
    assert!(misses <= 16, "{misses} of 200");
}

#[test]
fn a_comparison_finds_the_exact_worth_of_a_change() {
    let desk = duel();
    desk.write("strong.toml", "[patch.champion]\nfor_seat.p1.edge = 3\n");
    for (change, worth, finding) in [
        ("--change p1:champion.edge=2", exact_score(2) - 0.5, "helps"),
        ("--change p1:champion.edge=2 --for right", 0.5 - exact_score(2), "hurts"),
        ("--change p1:champion.edge=2 --change p2:champion.edge=3", exact_score(-1) - 0.5, "hurts"),
        ("--change option.luck=1", exact_score(1) - 0.5, "helps"),
        ("--against strong.toml", exact_score(3) - 0.5, "helps"),
        ("--with strong.toml --change p1:champion.edge=1", exact_score(1) - exact_score(3), "hurts"),
        ("--change champion.edge=2", 0.0, "no_difference"),
    ] {
        let result = figures(&desk, &format!("compare duel --games 4000 {change}"));
        assert_within(&result, worth);
        assert!(result["high"].as_f64().unwrap() - result["low"].as_f64().unwrap() < 0.03, "{result}");
        assert_eq!(result["finding"], finding, "{change}");
    }
    let few = desk.run("compare duel --games 5 --change option.luck=1").succeeds();
    assert!(few.out.contains("Too few games to tell"), "{}", few.out);
}

#[test]
fn a_change_that_only_shifts_the_dice_is_seldom_called_significant() {
    let desk = duel();
    let mut altered = 0;
    let mut alarms = 0;
    for seed in 0..200 {
        let result =
            figures(&desk, &format!("compare duel --games 60 --seed {seed} --change champion.charm=2"));
        if result["difference"].as_f64().unwrap() != 0.0 {
            altered += 1;
        }
        if matches!(result["finding"].as_str().unwrap(), "helps" | "hurts") {
            alarms += 1;
        }
    }
    assert!(altered > 150, "the change should alter games");
    // At one in twenty, 10 are expected with a standard deviation of 3.
    assert!(alarms <= 16, "{alarms} of 200");
}

#[test]
fn an_overpowered_card_planted_in_a_main_game_is_found() {
    let result = figures(
        &Desk::new(),
        "compare wartime --bots greedy:4 --games 60 --change goblin.health=30 --for firebrand",
    );
    assert_eq!(result["finding"], "helps", "{}", result["verdict"]);
}

#[test]
fn a_sweep_points_to_the_value_that_evens_the_game() {
    let result = figures(
        &duel(),
        "sweep duel --games 1500 --change p2:champion.edge=2 --change p1:champion.edge=0..4",
    );
    assert_eq!(result["nearest_even"], "2");
    for (version, edge) in result["versions"].as_array().unwrap().iter().zip(-2..) {
        assert_within(&version["score"], exact_score(edge));
    }
}

#[test]
fn mistakes_are_refused_before_any_game() {
    let desk = duel();
    for (arguments, says) in [
        ("sim duel --bots gready", "`greedy`"),
        ("sim duel --bots mcts:0", "budget"),
        ("sim duel --bots random,random,random", "2 seats"),
        ("sim duel --lineups all", "line-ups"),
        ("sim duel --report nowhere/r.html", "does not exist"),
        ("sim duel --csv rules", "folder"),
        ("compare duel --change champoin.edge=1", "`champion`"),
        ("compare duel --change champion.egde=1", "`edge`"),
        ("compare duel --change p1:champion.egde=1", "`edge`"),
        ("compare duel --change champion.edge=sharp", "number"),
        ("compare duel --change champion.edge=+1", "new value"),
        ("compare duel --change champion.edge=1..3", "sweep"),
        ("compare duel --change edge", "CARD.STAT=VALUE"),
        ("compare duel --change option.luck=7", "luck"),
        ("compare duel --change p3:champion.edge=1", "no seat"),
        ("compare duel --change champion.edge=1 --for rihgt", "no seat"),
        ("compare duel --against missing.toml", "no such pack"),
        ("sweep duel --change champion.edge=1", "several values"),
        ("sweep duel --change champion.edge=1..9999999999", "at most 50"),
        ("find duel champoin", "`champion`"),
    ] {
        desk.run(&format!("{arguments} --games 1000000000")).fails_with(&[says]);
    }
    for usage in ["compare duel", "sim duel --shard 0/2", "sim duel --shard 3/2", "sim duel --open 0"] {
        assert_eq!(desk.run(usage).status, 2, "{usage}");
    }
}

#[test]
fn threads_and_shards_give_exactly_the_whole() {
    let desk = Desk::new();
    for batch in [
        "sim lanternfall --games 23 --bots greedy:2,busy --swap --seed 5",
        "compare wartime --games 11 --change orc.health=1 --for valyance",
        "sweep wartime --games 2 --change orc.health=1,2",
    ] {
        let whole = figures(&desk, &format!("{batch} --threads 1 --csv one.csv"));
        assert_eq!(figures(&desk, &format!("{batch} --threads 5 --csv five.csv")), whole);
        assert_eq!(desk.read("one.csv"), desk.read("five.csv"));
        for part in 1..=3 {
            desk.write(
                &format!("{part}.json"),
                desk.run(&format!("{batch} --shard {part}/3")).succeeds().out,
            );
        }
        let elsewhere = Desk::empty();
        for name in ["1.json", "2.json", "3.json"] {
            elsewhere.write(name, desk.read(name));
        }
        assert_eq!(figures(&elsewhere, "merge 3.json 1.json 2.json"), whole);
    }
}

#[test]
fn shards_that_do_not_belong_together_are_refused() {
    let desk = duel();
    let shard =
        |name: &str, flags: &str| _ = desk.write(name, desk.run(&format!("sim duel {flags}")).succeeds().out);
    shard("one", "--shard 1/2");
    shard("two", "--shard 2/2");
    shard("seed", "--shard 2/2 --seed 1");
    shard("bots", "--shard 2/2 --bots busy");
    shard("third", "--shard 2/3");
    shard("option", "--shard 2/2 --set luck=1");
    shard("plain", "--json");
    desk.edit("rules/duel/duel.rhai", "lead == 0", "lead == 1");
    shard("script", "--shard 2/2");
    desk.write("cut", &desk.read("two")[..900]);
    desk.write("edited", desk.read("two").replace("\"games\":50", "\"games\":5"));
    desk.write("newer", desk.read("two").replace("\"sandtable_shard\":1", "\"sandtable_shard\":99"));
    for (second, says) in [
        ("", "2/2 is missing"),
        ("one", "and so is"),
        ("seed", "another batch"),
        ("bots", "another batch"),
        ("third", "another batch"),
        ("option", "other rules"),
        ("script", "other rules"),
        ("plain", "not a whole shard"),
        ("cut", "not a whole shard"),
        ("edited", "damaged"),
        ("newer", "upgrade"),
    ] {
        desk.run(&format!("merge one {second}")).fails_with(&[says]);
    }
}

#[test]
#[ignore = "needs GNU parallel; .ci/run runs it"]
fn the_manuals_recipe_for_gnu_parallel_gives_the_whole() {
    let desk = Desk::new();
    let page = std::fs::read_to_string(format!("{ROOT}/docs/playtesting.md")).unwrap();
    let recipe = page.split("```sh\n").find(|block| block.starts_with("parallel")).unwrap();
    let folder = std::path::Path::new(PROGRAM).parent().unwrap().display();
    let script = format!("PATH='{folder}':$PATH\n{} --json", recipe.split("\n```").next().unwrap());
    let output =
        std::process::Command::new("sh").args(["-ec", &script]).current_dir(desk.path("")).output().unwrap();
    let mut merged: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    merged.as_object_mut().unwrap().remove("seconds");
    assert_eq!(merged, figures(&desk, "sim wartime --games 40 --bots greedy"));
}

#[test]
fn the_sheet_the_totals_and_an_opened_game_agree() {
    let desk = Desk::new();
    let totals = figures(&desk, "sim tic-tac-toe --games 30 --csv games.csv");
    let sheet = desk.read("games.csv");
    let rows: Vec<Vec<&str>> = sheet.lines().skip(1).map(|line| line.split(',').collect()).collect();
    let won_by = |seat: &str| rows.iter().filter(|row| row[3] == seat).count();
    assert_eq!(totals["wins"], json!([won_by("p1"), won_by("p2")]));
    assert_eq!(totals["draws"], json!(won_by("")));
    for (row, number) in rows.iter().zip(1..).step_by(7) {
        let opened =
            desk.pipe(&format!("sim tic-tac-toe --open {number} --json"), "status\nrewind\nnext\nhistory");
        let replies: Vec<Value> =
            opened.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(replies[0]["value"]["winners"][0].as_str().unwrap_or(""), row[3]);
        assert_eq!(replies[1]["value"].to_string(), row[7]);
        assert_eq!(replies[3]["value"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn failures_are_counted_apart_and_saved_and_repeats_are_owned_up_to() {
    let desk = duel();
    let healthy = figures(&desk, "sim duel --games 60");
    assert_eq!(healthy["distinct"], 1);
    assert_eq!(healthy["never_used"]["cards"], json!(["squire"]));
    assert!(healthy["first_player"].is_object(), "{healthy}");
    assert_eq!(healthy["first_player"], healthy["seats"][0]);
    assert!(desk.run("sim duel").out.contains("Only 1 of 100 games were distinct"));
    desk.edit("rules/duel/duel.rhai", "end_in_draw(\"a tie\");", "let broken = 1 / lead;");
    let ran = desk.run("sim duel --games 60 --json").fails_with(&["duel.rhai:8", "fails at `do fight`"]);
    let result = ran.json();
    assert_eq!(result["errors"], healthy["draws"]);
    assert_eq!(result["draws"], 0);
    assert_eq!(result["wins"], healthy["wins"]);
    let load = format!("load sandtable-faults/duel-seed-0-game-{}.sandtable", result["faults"][0]);
    assert!(desk.replies("duel", &[&load, "fight"])[1]["error"].as_str().unwrap().contains("duel.rhai:8"));
    desk.write("rules/duel/duel.rhai", "fn fight(player) {}");
    let endless = figures(&desk, "sim duel --games 1");
    assert_eq!(endless["unfinished"], 1);
    assert_eq!(endless["draws"], 0);
    desk.run("replay sandtable-faults/duel-seed-0-game-1.sandtable").succeeds();
    desk.write("sandtable-faults/duel-seed-0-game-1.sandtable", "mine");
    let unsaved = desk.run("sim duel --games 1 --json").fails_with(&["is not a save"]);
    assert_eq!(unsaved.json()["unfinished"], 1);
}

#[test]
fn a_games_own_text_stays_text_in_the_report_and_the_sheet() {
    let desk = duel();
    desk.write(
        "evil.toml",
        "[patch.champion]\nname = '<script>alert(1)</script>'\ntext = '\"><img src=x>'\n",
    );
    desk.edit("rules/duel/duel.rhai", "a tie", "=1+1</td><iframe>");
    desk.run("sweep duel --with evil.toml --change p1:champion.edge=0..2 --report r.html --csv r.csv")
        .succeeds();
    let page = desk.read("r.html");
    assert_contains(&page, &["&lt;script&gt;alert(1)", "&lt;img", "random bots"]);
    for markup in ["<script", "<img", "<iframe", "href=", "url("] {
        assert!(!page.contains(markup), "{markup}");
    }
    assert!(desk.read("r.csv").contains(",'=1+1"));
}

#[test]
fn find_writes_a_short_scenario_that_passes() {
    let desk = Desk::new();
    // It takes three discs, and no more, to fill c3.
    let found = figures(&desk, "find connect-four \"c3.fits(`disc`)\" --games 3 -o end.scenario");
    assert_eq!(found["commands"], json!(["place c1", "place c2", "place c3"]));
    assert_eq!(
        figures(&desk, "find connect-four \"game.turn > 2\"")["commands"].as_array().unwrap().len(),
        2
    );
    let found = figures(&desk, "find attrition soldier --bots busy --games 5 -o soldier.scenario");
    assert!(found["commands"].as_array().unwrap().last().unwrap().as_str().unwrap().starts_with("merge"));
    assert_eq!(desk.run("test end.scenario soldier.scenario --json").succeeds().json()["passed"], 2);
    desk.run("find attrition soldier -o soldier.scenario").fails_with(&["exists already"]);
    desk.run("find wartime \"unit health > 99\" --games 3").fails_with(&["never held in 3 games"]);
}
