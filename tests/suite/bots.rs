//! The searching bots try to win, and know no more than their player does.

use crate::support::Desk;
use serde_json::Value;

fn sim(desk: &Desk, arguments: &str) -> Value {
    desk.run(&format!("sim {arguments} --swap --json")).succeeds().json()
}

#[test]
fn the_searching_bots_beat_random_play_from_both_seats() {
    let desk = Desk::new();
    for game in ["attrition", "wild-spaces", "wartime", "lanternfall"] {
        let greedy_games = if game == "wartime" { 100 } else { 10 };
        for (bot, games, least) in [("greedy", greedy_games, 0.9), ("mcts:30", 6, 0.8)] {
            let result = sim(&desk, &format!("{game} --bots {bot},random --games {games}"));
            assert!(
                result["by_bot"][bot]["score"]["value"].as_f64().unwrap() >= least,
                "{game}: {}",
                result["by_bot"]
            );
            assert_eq!(result["by_bot"][bot]["games"], games);
        }
    }
}

#[test]
fn mcts_never_loses_tic_tac_toe() {
    let desk = Desk::new();
    for (rival, games) in [("random", 60), ("greedy", 20), ("mcts:3000", 4)] {
        let result = sim(&desk, &format!("tic-tac-toe --bots mcts,{rival} --games {games}"));
        assert_eq!(result["by_bot"][rival]["wins"], 0);
        assert_eq!(result["by_bot"][rival]["games"], games);
    }
}

#[test]
fn a_hint_blocks_a_threat_and_plays_nothing() {
    let replies =
        Desk::new().replies("tic-tac-toe", &["place a1", "place b2", "place a2", "hint", "history"]);
    assert_eq!(replies[3]["value"], "place a3");
    assert_eq!(replies[4]["value"].as_array().unwrap().len(), 3);
}

#[test]
fn a_bots_choice_does_not_depend_on_the_coming_dice() {
    let desk = Desk::new();
    let hints = |dice: &str| {
        let lines =
            ["put p1 pikehand d3", "put p2 stalker d4", "put p2 mauler d5", dice, "hint greedy", "hint mcts"];
        desk.replies("lanternfall --blank", &lines).split_off(4)
    };
    for hint in hints("dice none") {
        assert_eq!(hint["ok"], true, "{hint}");
    }
    assert_eq!(hints("dice crit crit crit crit"), hints("dice blank blank blank blank"));
}
