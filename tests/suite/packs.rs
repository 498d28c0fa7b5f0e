//! Packs combine predictably, and traits keep to the order and limits that the manual gives.

use crate::support::{Desk, assert_contains};
use serde_json::{Value, json};

const SCOUT: &str = "[cards.scout]\nname = 'Scout'\nkind = 'unit'\nkeywords = ['infantry']\nrp = 2\n\
    atk = 1\nrange = 'S'\ndef = 1\nspd = 3\n";

fn cards(desk: &Desk, flags: &str) -> Value {
    desk.run(&format!("cards wild-spaces --json {flags}")).succeeds().json()
}

#[test]
fn a_pack_adds_extends_patches_and_removes() {
    let desk = Desk::new();
    let rest = "traits = ['agile']\n[cards.veteran]\nextends = 'scout'\ndef = 2\n\
        traits = { add = ['flying'] }\n[patch.engineer_team]\nspd = 3\n[patch.barracks]\n\
        spawns = { add = ['scout'], remove = ['sniper_team'] }\n[patch.exo_marauder]\n\
        remove = true";
    desk.write("mine.toml", format!("{SCOUT}{rest}"));
    let all = cards(&desk, "--with mine.toml");
    assert_eq!(all["veteran"]["def"], 2);
    assert_eq!(all["veteran"]["spd"], 3);
    assert_eq!(all["veteran"]["traits"], json!(["agile", "flying"]));
    assert_eq!(all["barracks"]["spawns"], json!(["soldier_team", "exo_trooper_team", "scout"]));
    let engineer = &all["engineer_team"];
    assert_eq!(engineer["spd"], 3);
    assert_eq!(engineer["set_by"]["spd"], "mine");
    assert_eq!(engineer["set_by"]["def"], "wild-spaces");
    assert!(all.get("exo_marauder").is_none());
    assert!(desk.pipe("repl wild-spaces --with mine.toml", "cards").out.contains("spd 3 [set by mine]"));
    assert_eq!(
        desk.value("wild-spaces --blank", &["put p1 engineer_team d4", "with mine.toml", "get d4.spd"]),
        3
    );
}

#[test]
fn two_patches_of_one_field_clash_in_either_order_unless_one_overrides() {
    let desk = Desk::new();
    desk.write("a.toml", "[patch.engineer_team]\nspd = 3")
        .write("b.toml", "\n[patch.engineer_team]\nspd = 4\ndef = 2");
    for flags in ["--with a.toml --with b.toml", "--with b.toml --with a.toml"] {
        desk.write("a.toml", "[patch.engineer_team]\nspd = 3");
        desk.run(&format!("check wild-spaces {flags}")).fails_with(&[
            "a.toml:2:1",
            "b.toml:3:1",
            "overrides",
        ]);
        desk.write("a.toml", "[pack]\noverrides = ['b']\n[patch.engineer_team]\nspd = 3");
        let engineer = &cards(&desk, flags)["engineer_team"];
        assert_eq!(engineer["spd"], 3);
        assert_eq!(engineer["def"], 2);
    }
}

#[test]
fn two_friends_traits_of_one_name_meet_in_one_game() {
    let desk = Desk::new();
    for (friend, change) in [("ann", "+1"), ("bob", "+5")] {
        let pack = format!(
            "[traits.stealth]\nmodify.spd = '{change}'\n[cards.{friend}_team]\n\
             extends = 'engineer_team'\ntraits = ['stealth']"
        );
        desk.write(&format!("{friend}.toml"), pack);
    }
    for flags in ["--with ann.toml --with bob.toml", "--with bob.toml --with ann.toml"] {
        let lines = ["put p1 ann_team a1", "put p2 bob_team c1", "eval [a1.spd, c1.spd]"];
        assert_eq!(desk.value(&format!("wild-spaces --blank {flags}"), &lines), json!([3, 7]));
        let warned = desk.run(&format!("check wild-spaces --no-play {flags}")).succeeds();
        assert!(warned.err.contains("ann.toml:1:9") && warned.err.contains("bob.toml:1:9"), "{}", warned.err);

        desk.write("third.toml", "[patch.engineer_team]\ntraits = ['stealth']");
        desk.run(&format!("check wild-spaces {flags} --with third.toml")).fails_with(&[
            "fits more than one",
            "third.toml:2",
            "ann.toml:1",
            "bob.toml:1",
        ]);
        desk.edit("third.toml", "stealth", "bob.stealth");
        assert_eq!(
            desk.value(&format!("wild-spaces --blank {flags} --with third.toml"), &["get engineer_team.spd"]),
            7
        );
    }
    desk.write("ann.toml", format!("[pack]\noverrides = 'bob'\n{}", desk.read("ann.toml")));
    assert_eq!(desk.value("wild-spaces --blank --with ann.toml --with bob.toml", &["get bob_team.spd"]), 3);
}

#[test]
fn a_header_is_held_to() {
    let desk = Desk::new();
    desk.write("p.toml", "[pack]\ngame = 'wartime'\nformat = 3\nneeds = ['base camp']");
    desk.run("check attrition --with p.toml").fails_with(&[
        "is for `wartime`",
        "format 3",
        "needs `base camp`",
    ]);
    desk.write("p.toml", "[pack]\nneeds = ['base camp']").write("q.toml", "[pack]\nname = 'Base Camp'");
    desk.run("check attrition --no-play --with p.toml --with q.toml").succeeds();
}

#[test]
fn a_broken_pack_that_is_not_loaded_changes_nothing() {
    let desk = Desk::new();
    let before = desk.run("sim attrition --games 2 --json").succeeds().json()["actions"].take();
    assert!(!before.is_null());
    desk.write("cards/homebrew/broken/pack.toml", "[cards.grunt\n");
    assert_eq!(desk.run("sim attrition --games 2 --json").succeeds().json()["actions"], before);
}

#[test]
fn a_pack_brings_its_own_stats_counters_events_options_and_actions() {
    let desk = Desk::new();
    desk.write(
        "morale/cards.toml",
        "[stats.morale]\ndefault = 2\n[counters.token.fear]\n[events.scared]\n\
        roles = ['unit']\n[options.terror]\ndefault = 1\n[actions.scare]\nwhen = 'battle'\n\
        run = 'fright::scare(target)'\n\
        choices = [{ name = 'target', pick = 'token', among = 'enemy fear < morale' }]",
    );
    desk.write(
        "morale/fright.rhai",
        "fn scare(unit) { raise(\"scared\", unit); }\nfn after_scared(e) { e.unit.fear += option.terror; }",
    );
    let replies = desk.replies(
        "attrition --blank --with morale --set terror=2",
        &["put p2 grunt b10", "goto p1 battle", "scare b10", "get b10.fear", "scare b10"],
    );
    assert_eq!(replies[3]["value"], 2);
    assert_eq!(replies[4]["ok"], false);
}

#[test]
fn the_order_of_modifiers_cannot_change_a_total() {
    let desk = Desk::new();
    let traits = "[traits.a]\nmodify.damage = '+1'\n[traits.b]\nmodify.damage = 'x2'\n[traits.c]\n\
        script = 'fn modify_damage(me) { times(1, 2) }'\n";
    for order in ["abc", "acb", "bac", "bca", "cab", "cba"] {
        let names: Vec<String> = order.chars().map(String::from).collect();
        desk.write("p.toml", format!("{traits}[patch.grunt]\ntraits = {}", json!(names)));
        // (2 + 1) x 2 / 2, rounded once. Halving first would give 2.
        let why = desk.value("attrition --blank --with p.toml", &["put p1 grunt b10", "why b10.damage"]);
        let changes: Value =
            why["steps"].as_array().unwrap().iter().map(|step| step["change"].clone()).collect();
        assert_eq!(why["value"], 3, "{order}");
        assert_eq!(changes, json!(["2", "+1", "x1/2", "x2"]), "{order}");
    }
}

#[test]
fn hooks_run_in_order_of_game_then_players_from_the_actor_then_tokens_by_age() {
    let desk = Desk::new();
    desk.write(
        "p.toml",
        "[traits.g]\non = 'game'\nscript = 'fn after_rolled() { print(\"game\"); }'\n\
        [traits.p]\non = 'players'\nscript = 'fn after_any_rolled(me) { print(me); }'\n\
        [patch.grunt]\nscript = 'fn after_any_rolled(me) { print(me.cell); }'",
    );
    let lines = ["put p1 grunt c10", "put p2 grunt a10", "put p1 grunt b10", "goto p2 spawn", "eval roll(1)"];
    let replies = desk.replies("attrition --blank --with p.toml", &lines);
    assert!(
        replies[4]["text"].as_str().unwrap().contains("game\nBlue\nRed\nc10\na10\nb10"),
        "{}",
        replies[4]
    );
}

#[test]
fn loops_of_triggers_and_of_stats_are_named_and_change_nothing() {
    let desk = Desk::new();
    let echo = |name: &str| {
        format!(
            "[traits.{name}]\nscript = 'fn after_damaged(me, e) {{ combat::damage(e.source, 0, me); }}'\n"
        )
    };
    let vain = "[traits.vain]\nscript = 'fn modify_damage(me) { if me.damage > 1 { plus(1) } }'\n";
    desk.write(
        "p.toml",
        format!(
            "{}{}{vain}[patch.soldier]\ntraits = ['thorns']\n[patch.champion]\ntraits = ['spite']",
            echo("thorns"),
            echo("spite")
        ),
    );
    let lines = [
        "put p1 soldier b10",
        "put p2 champion b11",
        "goto p1 battle",
        "attack b10 b11",
        "eval [b11.hp_left, b10.attacks]",
        "give b10 vain",
        "get b10.damage",
    ];
    let replies = desk.replies("attrition --blank --with p.toml", &lines);
    let error = replies[3]["error"].as_str().unwrap();
    assert_contains(error, &["without end", "`thorns`", "`spite`", "p.toml:"]);
    assert_eq!(replies[4]["value"], json!([9, 0]));
    assert!(replies[6]["error"].as_str().unwrap().contains("b10.damage -> b10.damage"), "{}", replies[6]);
}

#[test]
fn check_warns_of_what_is_never_used() {
    let desk = Desk::new();
    assert_eq!(desk.run("check --no-play --json").succeeds().json()["problems"], json!([]));
    desk.write("p.toml", format!("{SCOUT}[traits.idle]\n"));
    let warned = desk.run("check wild-spaces --no-play --with p.toml").succeeds().err;
    assert!(
        warned.contains("nothing can bring `scout` into play")
            && warned.contains("nothing uses the trait `idle`"),
        "{warned}"
    );
    desk.write(
        "p.toml",
        format!("{SCOUT}traits = ['idle']\n[traits.idle]\n[patch.barracks]\nspawns.add = ['scout']"),
    );
    assert_eq!(desk.run("check wild-spaces --no-play --with p.toml").succeeds().err, "");
}

#[test]
fn check_turns_a_script_error_into_a_scenario() {
    for hook in [
        "fn after_moved(me) { me.wounds += 1 / me.wounds; }",
        "fn restrict_destination(me) { if 1 / me.wounds > 0 { [] } }",
    ] {
        let desk = Desk::new();
        desk.write("p.toml", format!("[patch.grunt]\nscript = '{hook}'"));
        desk.run("check attrition --with p.toml --no-play").succeeds();
        desk.run("check attrition --with p.toml").fails_with(&["p.toml:2:", "attrition-error-1.scenario"]);
        desk.run("test attrition-error-1.scenario").fails_with(&["divides by zero"]);
        desk.edit("p.toml", "1 / me.wounds", "0");
        desk.run("test attrition-error-1.scenario").succeeds();
    }
}

#[test]
fn a_card_with_no_kind_takes_the_games_only_one_whatever_packs_add() {
    let desk = Desk::empty();
    let scenery = "kinds.scenery = {}\ncards.rock = { kind = 'scenery' }";
    desk.write("scenery.toml", scenery);
    desk.write("both.toml", format!("pack.overrides = ['wartime']\nkinds.unit = {{}}\n{scenery}"));
    for pack in ["scenery.toml", "both.toml"] {
        let all = desk.run(&format!("cards wartime --json --with {pack}")).succeeds().json();
        assert_eq!(all["goblin"]["kind"], "unit", "{pack}");
        assert_eq!(all["rock"]["kind"], "scenery", "{pack}");
    }
}

#[test]
fn a_game_with_no_kinds_takes_a_packs_only_one_as_the_first_release_did_and_otherwise_keeps_its_pieces() {
    let desk = Desk::empty();
    desk.write("one.toml", "kinds.stone = {}");
    desk.write("two.toml", "kinds = { stone = {}, omen = {} }");
    for (pack, kind) in [("one.toml", "stone"), ("two.toml", "piece")] {
        let all = desk.run(&format!("cards tic-tac-toe --json --with {pack}")).succeeds().json();
        assert_eq!(all["mark"]["kind"], kind);
    }
}

#[test]
fn a_card_whose_script_is_missing_names_the_file_and_the_cure() {
    let desk = Desk::empty();
    for (key, told) in [
        ("script = 'fn after_turn_started(me) { gizmos::spin(); }'", "the file gizmos.rhai is missing"),
        ("traits = ['gizmos']", "write [traits.gizmos] with its hooks in gizmos.rhai"),
        ("script = 'gizmos.rhai'", "the file gizmos.rhai is not read"),
    ] {
        desk.write("rules/toy/game.toml", format!("[game]\nformat = 2\n[cards.top]\n{key}\n"));
        desk.run("cards toy").fails_with(&[told]);
    }
}
