//! The `smart` bot on games that it was not built for, and `train`.

use crate::support::{Desk, assert_contains, library};
use sandtable_engine::playtest::{Judgement, judgement};
use sandtable_workbench::library::Extras;
use serde_json::Value;

/// Two pieces a side on an open field. There is no score, and no stat has a telling name.
const FIELD: &str = r#"
[game]
format = 2
players = ["North", "South"]
[kinds.piece]
[stats]
alpha = { for = "piece" }
beta = { for = "piece" }
gamma = { for = "piece" }
delta = { for = "piece" }
left = { of = "beta", less = "marks" }
[counters.token]
marks = { min = 0 }
[cards.pawn]
alpha = 2
beta = 3
gamma = 7
delta = 2
[maps.field]
size = [7, 7]
tokens = { "North pawn" = ["c1", "e1"], "South pawn" = ["c7", "e7"] }
[standing.fallen]
destroy = "left <= 0"
[phases.turn]
[actions.go]
limit = { per = "turn", each = "piece" }
moves = true
choices = [
    { name = "piece", pick = "token", among = "my piece" },
    { name = "to", pick = "cell", from = 'route(piece).blocked_by("piece").reach("alpha")' },
]
[actions.hit]
limit = { per = "turn", each = "piece" }
run = "foe.marks += piece.delta"
choices = [
    { name = "piece", pick = "token", among = "my piece" },
    { name = "foe", pick = "token", among = "enemy piece within 1 of piece" },
]
[actions.end]
ends_phase = true
[victories.last]
standing.beaten = { loses_without = "my piece" }
script = 'fn after_round_ended(e) { if e.round >= 15 { end_in_draw("time"); } }'
"#;

/// The card that is played first says which half of the board may be struck, two phases later.
const ORDERS: &str = r#"
[game]
format = 2
players = ["North", "South"]
score = 'player.count("my piece") - player.count("enemy piece")'
[kinds.piece]
[cards.pawn]
[counters.player]
order = { resets = "turn" }
[zones]
one = {}
two = {}
three = {}
[maps.field]
rows = "1 2 3\n. . ."
legend = { 1 = "one", 2 = "two", 3 = "three" }
[phases]
command = { actions = 1 }
rest = {}
battle = {}
[actions.order]
when = "command"
choices = [{ name = "wing", pick = "number", among = [1, 2, 3] }]
run = "player.order = wing"
[actions.strike]
when = "battle"
run = "destroy(foe)"
[[actions.strike.choices]]
name = "foe"
pick = "token"
from = 'tokens("enemy piece in " + ["one", "two", "three"][player.order - 1])'
[actions.end]
when = ["rest", "battle"]
ends_phase = true
"#;

fn field(more: &str) -> Desk {
    let desk = Desk::empty();
    desk.write("field/game.toml", format!("{FIELD}{more}"));
    desk
}

fn score_against(desk: &Desk, game: &str, rival: &str, games: u32) -> f64 {
    let result = desk.run(&format!("sim {game} --bots smart,{rival} --swap --games {games} --json"));
    result.succeeds().json()["by_bot"]["smart"]["score"]["value"].as_f64().unwrap()
}

fn warning_kinds(desk: &Desk) -> Vec<Value> {
    let result = desk.run("sim field --bots smart --games 2 --json").succeeds().json();
    result["warnings"].as_array().unwrap().iter().map(|warning| warning["kind"].clone()).collect()
}

#[test]
fn our_tactics_games_come_with_fresh_weights() {
    for game in ["attrition", "wild-spaces", "wartime", "lanternfall", "bridgehead", "barrow"] {
        let rules = library().load(game, &Extras::default()).unwrap();
        let judgement = judgement(&rules).unwrap();
        let is_fresh = matches!(judgement, Judgement::Trained { staleness: None, .. });
        assert!(is_fresh, "run `sandtable train {game}`: {judgement:?}");
    }
}

#[test]
fn smart_beats_greedy_from_both_seats() {
    let desk = Desk::new();
    for (game, games) in [("wartime", 60), ("attrition", 16), ("lanternfall", 30)] {
        let score = score_against(&desk, game, "greedy", games);
        assert!(score >= 0.65, "{game}: {score}");
    }
}

#[test]
fn every_game_is_played_to_its_end_alike_on_any_number_of_threads() {
    let desk = Desk::new();
    let games = ["wartime", "wild-spaces", "lanternfall --players 4", "barrow", "bridgehead", "tic-tac-toe"];
    for game in games {
        let bots = if game.contains(' ') || game == "wild-spaces" { "smart" } else { "smart,smart:deep" };
        let [one, two] = [1, 2].map(|threads| {
            let arguments = format!("sim {game} --bots {bots} --games 2 --threads {threads} --json");
            let mut result = desk.run(&arguments).succeeds().json();
            result["seconds"].take();
            result
        });
        assert_eq!(one["unfinished"], 0, "{game}");
        assert_eq!(one, two, "{game}");
    }
}

#[test]
fn a_hint_finds_the_one_cell_that_wins() {
    let desk = field(
        "[traits.treasure]\non = \"game\"\n\
         script = 'fn after_moved(e) { if e.to == cell(\"g1\") { win(e.token.owner, \"treasure\"); } }'",
    );
    for bot in ["", "smart:deep"] {
        assert_eq!(desk.value("field", &[&format!("hint {bot}")]), "go e1 g1");
    }
}

#[test]
fn a_move_is_credited_with_the_kill_that_it_allows() {
    let lines = [
        "put p1 pawn a1",
        "put p2 pawn c2",
        "put p2 pawn g7",
        "set c2.marks 1",
        "bot p1 smart",
        "get c2.card",
    ];
    assert_eq!(field("").value("field --blank", &lines), Value::Null);
}

#[test]
fn a_choice_is_judged_by_what_it_allows_two_phases_later() {
    let desk = Desk::empty();
    desk.write("orders/game.toml", ORDERS);
    for (cell, order) in [("a2", "order 1"), ("b2", "order 2"), ("c2", "order 3")] {
        assert_eq!(desk.value("orders --blank", &[&format!("put p2 pawn {cell}"), "hint"]), order);
    }
}

/// Three recruits arrive each turn, and can fire only as a shape, in the next phase.
const VOLLEYS: &str = r#"
[game]
format = 2
players = ["North", "South"]
[kinds.piece]
[cards.pawn]
[counters.player]
placed = { resets = "turn" }
[maps.field]
size = [6, 6]
[phases]
muster = {}
battle = { actions = 1 }
[actions.recruit]
when = "muster"
require = [{ if = "player.placed < 3", because = "three have come" }]
choices = [{ name = "to", pick = "cell", among = "empty" }]
run = 'player.placed += 1; create("pawn", player, to)'
[actions.volley]
when = "battle"
choices = [{ name = "rank", pick = "formation", from = 'matches("rank")' }]
run = 'destroy(tokens("enemy piece"))'
[actions.end]
when = ["muster", "battle"]
ends_phase = true
"#;

#[test]
fn new_pieces_are_brought_on_in_a_formation_that_then_pays() {
    let shapes =
        ["= diagonal line of 3 my pawn", "= vertical line of 4 my pawn", "{\nP . P\n. P .\nP = my pawn\n}"];
    for shape in shapes {
        let desk = Desk::empty();
        desk.write("volleys/game.toml", VOLLEYS);
        desk.write("volleys/shapes.formations", format!("formation rank {shape}\n"));
        for bot in ["bot p1 smart", "bot p1 smart:deep"] {
            let lines = ["put p2 pawn f6", "put p1 pawn a1", bot, "get f6.card"];
            assert_eq!(desk.value("volleys --blank", &lines), Value::Null, "{shape}, {bot}");
        }
    }
}

#[test]
fn it_wears_down_the_one_piece_that_the_enemy_must_not_lose() {
    // Two tanks of ATK 4 need two turns for the core's 15 SP, if they let the Extractor be.
    let lines = [
        "put p1 command_post a1",
        "put p2 command_post l12",
        "put p1 siege_tank l9",
        "put p1 siege_tank i12",
        "put p2 extractor j10",
        "bot p1 smart",
        "end",
        "end",
        "end",
        "status",
    ];
    let status = Desk::new().value("wild-spaces --blank", &lines).to_string();
    assert_contains(&status, &["a core is destroyed"]);
}

#[test]
fn of_the_ways_to_end_a_turn_it_takes_one_that_wins_and_none_that_loses() {
    let giving_up = "[actions.concede]\nends_phase = true\nrun = 'eliminate(player, \"gave up\")'\n";
    let desk = Desk::empty();
    desk.write("field/game.toml", FIELD.replace("[actions.go]", &format!("{giving_up}[actions.go]")));
    let result = desk.run("sim field --bots smart --games 4 --json").succeeds().json();
    assert_eq!(result["ways"]["gave up"], Value::Null);
    let desk = field("[actions.claim]\nends_phase = true\nrun = 'win(player, \"claimed\")'");
    assert_eq!(desk.run("sim field --bots smart --games 4 --json").succeeds().json()["ways"]["claimed"], 4);
}

#[test]
fn fire_is_concentrated_where_it_kills_and_not_spent_where_it_cannot() {
    // Each has ATK 1 against DEF 2, and damage is wiped at the end of the turn. Only e6 is in range of both.
    let lines = [
        "put p1 soldier_team e4",
        "put p1 soldier_team e8",
        "put p2 soldier_team e6",
        "put p2 soldier_team e2",
        "put p2 soldier_team e10",
        "goto p1 attack",
        "bot p1 smart",
        "get e6.card",
    ];
    let desk = Desk::new();
    assert_eq!(desk.value("wild-spaces --blank", &lines), Value::Null);
    let alone = [lines[0], lines[2], "put none small_building d4", "goto p1 attack", "hint"];
    assert_eq!(desk.value("wild-spaces --blank", &alone), "end");
}

#[test]
fn in_real_time_the_side_that_is_ahead_does_not_walk_into_a_blow() {
    // Firebrand wins on time, and a Goblin that came within reach would be killed.
    let lines =
        ["put p2 goblin g1", "put p2 goblin h1", "put p1 knight g13", "bot p2 smart", "wait 11m", "status"];
    let status = Desk::new().value("wartime --blank", &lines).to_string();
    assert_contains(&status, &["more units at the time limit"]);
}

#[test]
fn in_real_time_the_side_that_would_lose_on_time_goes_after_an_army_that_hides() {
    // With as many units, Firebrand has more tokens. The Archer outranges the Orc, which never moves.
    let lines = ["put p2 orc m1", "put p1 archer a13", "bot p1 smart", "wait 11m", "status"];
    assert_eq!(Desk::new().value("wartime --blank", &lines)["winners"], serde_json::json!(["p1"]));
}

#[test]
fn its_choice_does_not_depend_on_dice_to_come_or_on_cards_that_it_cannot_see() {
    let desk = Desk::new();
    let hints = |dice: &str, snare: &str| {
        let snare = format!("put p2 {snare} c3");
        let lines = ["put p1 pikehand d3", "put p2 stalker d4", &snare, dice, "hint", "hint smart:deep"];
        let replies = desk.replies("lanternfall --blank", &lines);
        assert!(replies.iter().all(|reply| reply["ok"] == true), "{replies:?}");
        replies[4..].to_vec()
    };
    assert_eq!(hints("dice crit crit crit crit", "pit"), hints("dice blank blank blank blank", "wisp"));
}

#[test]
fn training_finds_what_stats_are_for_and_repeats_on_any_number_of_threads() {
    let desk = field("");
    assert!(warning_kinds(&desk).contains(&"weights_missing".into()));
    desk.run("train field --effort 1 --threads 1 -o one.weights").succeeds();
    desk.run("train field --effort 1 --threads 2").succeeds();
    let weights = desk.read("field/smart.weights");
    assert_eq!(weights, desk.read("one.weights"));
    assert_contains(&weights, &["life = [\"left\"]", "harm = [\"delta\"]", "speed = [\"alpha\"]"]);
    assert!(score_against(&desk, "field", "busy", 20) >= 0.9);
}

#[test]
fn weights_outlive_edits_and_say_when_they_are_stale_or_damaged() {
    let desk = Desk::new();
    let warnings =
        || desk.run("sim wartime --bots smart --games 2 --json").succeeds().json()["warnings"].to_string();
    desk.edit("cards/wartime/firebrand.toml", "health = 2", "health = 4");
    desk.edit("rules/wartime/combat.rhai", "// WT-22", "// a new comment\r\n");
    assert!(!warnings().contains("stale"));
    desk.edit("rules/wartime/combat.rhai", "min(landed, unit.tokens)", "1");
    assert_contains(&warnings(), &["stale", "sandtable train wartime"]);

    let sound = desk.read("rules/wartime/smart.weights");
    for (damaged, why) in [
        (sound.replace("format = 1", "format = 9"), "format 9"),
        (sound.replace("[weights]", "[weights]\n\"x\" = [nan, 0, 0]"), "impossible figure"),
        (sound.lines().take(20).collect::<Vec<_>>().join("\n"), "cannot be read"),
    ] {
        desk.write("rules/wartime/smart.weights", damaged);
        desk.run("sim wartime --bots smart --games 2").fails_with(&[
            "smart.weights:",
            why,
            "sandtable train",
        ]);
        desk.run("sim wartime --bots busy --games 2").succeeds();
    }
    desk.write("rules/wartime/smart.weights", format!("\u{feff}{}", sound.replace('\n', "\r\n")));
    desk.run("sim wartime --bots smart --games 2").succeeds();
}

#[test]
fn an_unknown_plan_or_manner_is_refused_before_any_game() {
    let desk = Desk::new();
    desk.run("sim wartime --bots plan:9").fails_with(&["plan:9", "simple plans"]);
    desk.run("sim wartime --bots smart:3").fails_with(&["smart:deep"]);
}

#[test]
fn weights_are_stale_on_a_map_with_a_goal_that_training_never_met() {
    let result = Desk::new().run("sim wartime --set battle=the_ford --bots smart --games 2 --json");
    assert_contains(&result.succeeds().json()["warnings"].to_string(), &["weights_stale", "`ford`"]);
}

#[test]
fn a_building_is_credited_with_what_it_can_then_produce() {
    // A forge is worth less than its price to the score, and only a forge makes a giant.
    let game = r#"
        [game]
        format = 2
        players = ["North", "South"]
        score = '9 * player.count("my giant") + player.gold'
        [kinds.piece]
        [kinds.works]
        [counters.player]
        gold = { start = 3 }
        [cards]
        giant = { kind = "piece" }
        forge = { kind = "works" }
        [maps.field]
        size = [3, 1]
        [phases.turn]
        [actions.raise]
        cost = { gold = 2 }
        choices = [{ name = "site", pick = "cell", among = "empty" }]
        run = 'create("forge", player, site)'
        [actions.cast]
        cost = { gold = 1 }
        choices = [{ name = "site", pick = "cell", among = "empty adjacent to (my forge)" }]
        run = 'create("giant", player, site)'
        [actions.end]
        ends_phase = true
    "#;
    let desk = Desk::empty();
    desk.write("works/game.toml", game);
    let roles = "life = []\nharm = []\nrange = []\nspeed = []\nusual_life = 1\nusual_harm = 1\n\
                 usual_range = 1\nusual_speed = 1\nfixed_kinds = [\"works\"]\nwalls = []\nbarriers = []\n\
                 peaceful_actions = [\"raise\", \"cast\"]\nlength = 9";
    let head = "format = 1\nrules = \"\"\njudge_by = \"score\"\n[weights]\n[roles]";
    desk.write("works/smart.weights", format!("{head}\n{roles}"));
    assert_contains(&desk.value("works", &["hint"]).to_string(), &["raise"]);
}

#[test]
fn it_deploys_in_the_corner_that_the_piles_are_near() {
    let desk = Desk::new();
    for (corner, piles) in [("a1", ["c4", "e2", "e5"]), ("l1", ["j4", "h2", "h5"])] {
        let mut lines = vec!["counts 5 3".to_owned()];
        lines.extend(["f7", "g7", "f8", "g8", "f9"].map(|cell| format!("lay rubble {cell} facing north")));
        lines.extend(piles.map(|cell| format!("lay resource_pile {cell}")));
        lines.extend(["first p1".to_owned(), "hint".to_owned()]);
        let lines: Vec<&str> = lines.iter().map(String::as_str).collect();
        let hint = desk.value("wild-spaces --lineup p1=pgrc --lineup p2=pgrc", &lines);
        assert_eq!(hint, format!("deploy {corner}"));
    }
}

#[test]
fn a_side_that_is_far_ahead_crosses_the_board_to_take_a_base() {
    // The Extractor holds the only pile, so the Gunships could win by standing still.
    let mut lines = vec!["put p1 command_post a1", "put p2 command_post l12", "put none resource_pile c2"];
    lines.extend(["put p1 extractor b2", "put p1 gunship a3", "put p1 gunship b3", "put p1 gunship c3"]);
    lines.extend(["bot p1 smart", "bot p2 plan:2", "status"]);
    let status = Desk::new().value("wild-spaces --blank", &lines).to_string();
    assert_contains(&status, &["a core is destroyed"]);
}

#[test]
fn training_tells_a_game_that_ends_on_time_from_one_that_does_not() {
    // The armies start six steps apart, so nobody has won after two rounds.
    let desk = field("");
    desk.edit("field/game.toml", "e.round >= 15", "e.round >= 2");
    desk.run("train field --effort 1").succeeds();
    assert_contains(&desk.read("field/smart.weights"), &["length = 2.0", "ends_on_time = true"]);
    let desk = Desk::new();
    desk.run("train connect-four --effort 1 -o four.weights").succeeds();
    assert_contains(&desk.read("four.weights"), &["ends_on_time = false"]);
}
