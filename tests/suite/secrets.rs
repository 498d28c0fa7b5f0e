//! Two positions that differ only in what a player cannot see look the same to that player.

use crate::support::Desk;
use crate::support::property::check;
use proptest::prelude::any;

/// Everything that a player might ask, and then play.
const ASKED: &[&str] = &[
    "board",
    "status",
    "position",
    "legal",
    "choices",
    "choices play",
    "get d5.card",
    "get p2.hand/1.card",
    "get p1.deck/1.card",
    "card d5",
    "card p2.hand/1",
    "why d5.hp",
    "why not play pit d4",
    "why not move d4 d5",
    "match pit",
    "match wisp",
    "formations",
    "show move d4",
    "try move d4 d5",
    "odds move d4 d5",
    "eval p2.pile(\"hand\").first.card",
    "eval count(\"pit\")",
    "eval d5.reveal()",
    "set d5.seen_by all",
    "draws gust",
    "history",
    "hint random",
    "hint greedy",
    "hint mcts",
    "play gust d5",
    "turn d4 east",
    "why",
    "undo",
    "redo",
    "look onlooker",
    "board",
    "legal",
    "play ram d2",
    "status",
];

fn transcript(desk: &Desk, [snare, held, next]: [&str; 3], look: &str, flags: &str) -> String {
    let set_up = format!(
        "put p1 pikehand d4\nput p1 lantern d1\nput p2 lantern d7\nput p2 stalker b5\n\
         put p1 gust in p1.hand\nput p2 {snare} d5\nput p2 {held} in p2.hand\n\
         put p2 {next} in p2.deck\nput p1 {next} in p1.deck\n"
    );
    let input = format!("{set_up}look {look}\n{}", ASKED.join("\n"));
    let ran = desk.pipe(&format!("repl lanternfall --blank {flags}"), input);
    ran.out + ran.err.as_str()
}

#[test]
fn a_player_and_their_bot_cannot_tell_hidden_cards_apart() {
    let desk = Desk::new();
    let one = ["pit", "mauler", "gust"];
    let other = ["wisp", "ember", "slinger"];
    for flags in ["", "--json"] {
        let seen = transcript(&desk, one, "p1", flags);
        assert!(seen.contains("Pikehand"), "{seen}");
        assert_eq!(seen, transcript(&desk, other, "p1", flags));
        for knowing in ["all", "p2"] {
            assert_ne!(transcript(&desk, one, knowing, flags), transcript(&desk, other, knowing, flags));
        }
    }
}

#[test]
fn a_players_trial_roll_does_not_come_from_the_games_dice() {
    let desk = Desk::new();
    let lines =
        ["put p1 pikehand d3", "put p2 lantern d4", "put p2 pit in p2.hand", "look p1", "try attack d3 d4"];
    let trial = |seed: u64| desk.value(&format!("lanternfall --blank --seed {seed}"), &lines);
    let usual = trial(0);
    assert!(!usual.is_null());
    check(0, 12, &any::<u64>(), |seed| assert_eq!(trial(seed), usual, "a trial depends on the game's seed"));
}

#[test]
fn bad_decks_and_tables_are_refused_and_change_nothing() {
    let desk = Desk::new();
    desk.run("repl lanternfall --players 5").fails_with(&["players", "4"]);
    desk.write("deck.toml", "[lineups.mine]\ncards = { pikehnad = 3 }\n");
    desk.run("check lanternfall --with deck.toml").fails_with(&["deck.toml:2", "`pikehand`"]);
    let draw = "eval p1.draw_cards(2, \"deck\", \"hand\")";
    let replies =
        desk.replies("lanternfall --blank", &["put p1 gust in p1.deck", "position", draw, "position"]);
    assert!(replies[2]["error"].as_str().unwrap().contains("deck"), "{}", replies[2]);
    assert_eq!(replies[1]["ok"], true);
    assert_eq!(replies[1], replies[3]);
    desk.edit("rules/lanternfall/game.toml", "[\"Teal\", \"Violet\"]]", "[\"Teal\", \"Amber\"]]");
    desk.run("check lanternfall").fails_with(&["game.toml:", "listed twice"]);
}

#[test]
fn facing_and_secrets_survive_a_save_and_a_pasted_diagram() {
    let desk = Desk::new();
    let lines = ["put p1 pikehand d3 facing west", "put p2 pit e5", "save a.sandtable", "position"];
    let diagram = desk.value("lanternfall --blank", &lines);
    for again in ["load a.sandtable", diagram.as_str().unwrap()] {
        let ran = desk.pipe(
            "repl lanternfall --blank --json",
            format!("{again}\nlook p1\nget d3.facing\nget e5.card\n"),
        );
        let last: Vec<&str> = ran.out.lines().rev().take(2).collect();
        assert!(
            last[1].contains("west") && last[0].contains("true") && !last[0].contains("pit"),
            "{}",
            ran.out
        );
    }
}
