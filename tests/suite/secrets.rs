//! Two positions that differ only in what a player cannot see look the same to that player.

use crate::support::Desk;

/// Everything that a player might ask, and then play.
const ASKED: &str = "board\nstatus\nposition\nlegal\nchoices\nchoices play\nget d5.card\nget p2.hand/1.card\n\
    get p1.deck/1.card\ncard d5\ncard p2.hand/1\nwhy d5.hp\nwhy not play pit d4\nwhy not move d4 d5\nmatch pit\n\
    match wisp\nformations\nshow move d4\ntry move d4 d5\nodds move d4 d5\neval p2.pile(\"hand\").first.card\n\
    eval count(\"pit\")\neval d5.reveal()\nset d5.seen_by all\ndraws gust\nhistory\nhint random\nhint greedy\n\
    hint mcts\nplay gust d5\nturn d4 east\nwhy\nundo\nredo\nlook onlooker\nboard\nlegal\nplay ram d2\nstatus";

fn transcript(desk: &Desk, [snare, held, next]: [&str; 3], look: &str, flags: &str) -> String {
    let set_up = format!(
        "put p1 pikehand d4\nput p1 lantern d1\nput p2 lantern d7\nput p2 stalker b5\nput p1 gust in p1.hand\n\
         put p2 {snare} d5\nput p2 {held} in p2.hand\nput p2 {next} in p2.deck\nput p1 {next} in p1.deck\n"
    );
    let ran =
        desk.pipe(&format!("repl lanternfall --blank {flags}"), format!("{set_up}look {look}\n{ASKED}"));
    ran.out + ran.err.as_str()
}

#[test]
fn a_player_and_their_bot_cannot_tell_hidden_cards_apart() {
    let (desk, one, other) = (Desk::new(), ["pit", "mauler", "gust"], ["wisp", "ember", "slinger"]);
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
    let agreeing = (0..12).filter(|seed| {
        let lines = [
            "put p1 pikehand d3",
            "put p2 lantern d4",
            "put p2 pit in p2.hand",
            "look p1",
            "try attack d3 d4",
        ];
        desk.value(&format!("lanternfall --blank --seed {seed}"), &lines)
            != desk.value("lanternfall --blank --seed 0", &lines)
    });
    assert_eq!(agreeing.count(), 0, "a trial depends on the game's seed");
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
