//! Corners of the engine that the bundled games never reach, each on a tiny game of its own.

use crate::support::Desk;
use serde_json::{Value, json};

const BASE: &str = "[game]\n[maps.board]\nsize = [5, 5]\n[phases.play]\nsimultaneous = true\n\
    [counters.game.n]\n[piles.deck]\n[cards.a]\n[cards.wide]\nsize = [2, 1]\n\
    [traits.t]\n[actions.inc]\nrun = 'game.n += 1'\n";

fn desk(more: &str) -> Desk {
    let desk = Desk::empty();
    desk.write("rules/tiny/game.toml", format!("{BASE}{more}"));
    desk
}

fn error(desk: &Desk, lines: &[&str]) -> String {
    let reply = desk.replies("tiny", lines).pop().unwrap();
    reply["error"].as_str().unwrap_or_else(|| panic!("{reply}")).to_owned()
}

#[test]
fn a_hook_may_do_anything_to_a_token_that_is_about_to_step() {
    let walk = [
        "put p1 b a1",
        "put p2 a b2",
        "eval a1.walk(route(a1), a4, 9)",
        "eval [cells(\"my\"), cells(\"enemy\"), p1.count(\"in deck\")]",
    ];
    for (hook, expected) in [
        ("me.halt();", json!([["a2"], ["b2"], 0])),
        ("e.cancel();", json!([["a1"], ["b2"], 0])),
        ("me.move_to(\"e5\");", json!([["e5"], ["b2"], 0])),
        ("me.put_in_pile(\"deck\");", json!([[], ["b2"], 1])),
        // It then has no hook, and passes over b2 without taking it.
        ("me.turn_into(\"wide\");", json!([["a4", "b4"], ["b2"], 0])),
    ] {
        assert_eq!(
            desk(&format!("[cards.b]\nscript = 'fn before_stepped(me, e) {{ {hook} }}'"))
                .value("tiny", &walk),
            expected,
            "{hook}"
        );
    }
}

#[test]
fn a_game_that_ends_mid_move_leaves_the_mover_standing() {
    let desk = desk("[cards.b]\nscript = 'fn after_stepped(me) { win(me.owner, \"a step\"); }'");
    assert_eq!(
        desk.value("tiny", &["put p1 b a1", "put p1 a a2", "eval a1.walk(route(a1), a3, 5)", "get a1.card"]),
        "b"
    );
}

#[test]
fn a_group_holds_each_member_once_and_comes_last() {
    let group = "{ name = 'all', pick = 'token', count.groups = 'any_of([all.first, all.first], 2)' }";
    assert_eq!(
        desk(&format!("[actions.pair]\nchoices = [{group}]")).value("tiny", &["put p1 a a1", "choices"]),
        json!(["inc"])
    );
    desk(&format!("[actions.pair]\nchoices = [{group}, {{ name = 'c', pick = 'cell', keyword = 'at' }}]"))
        .run("check tiny")
        .fails_with(&["last choice"]);
}

#[test]
fn a_choice_of_any_number_keeps_to_its_candidates() {
    let desk = desk(
        "[actions.cull]\nrun = 'destroy(all)'\n\
         choices = [{ name = 'all', pick = 'token', among = 'p1', count = 'any' }]",
    );
    assert!(error(&desk, &["put p1 a a1", "put p2 a b1", "cull a1 b1"]).contains("it is not `p1`"));
}

#[test]
fn an_action_reported_as_refused_is_never_played() {
    let desk = desk("[windows.w]\n[actions.ok]\nwhen = 'w'\n[actions.open]\nrun = 'ask(player, \"w\")'");
    let replies = desk.replies("tiny", &["together inc ; open ; inc", "ok", "get game.n"]);
    assert_eq!(
        replies[0]["value"].as_array().unwrap().iter().map(|reply| reply["ok"].clone()).collect::<Value>(),
        json!([true, true, false])
    );
    assert_eq!(replies[2]["value"], 1);
}

#[test]
fn an_edit_cannot_leave_a_window_with_no_answer() {
    let desk = desk(
        "[windows.w]\nmust_answer = true\n[actions.point]\nwhen = 'w'\n\
         choices = [{ name = 'it', pick = 'token' }]",
    );
    assert_eq!(
        desk.value("tiny", &["put p1 a a1", "eval ask(p1, \"w\")", "remove a1", "choices"]),
        json!(["inc"])
    );
}

#[test]
fn a_formation_that_is_already_broken_binds_nothing() {
    let lines = [
        "put p1 a a1",
        "put p1 a b1",
        "eval let both = tokens(\"a\"); b1.destroy(); both.bind(\"t\");",
        "get a1.traits",
    ];
    assert_eq!(desk("").value("tiny", &lines), json!([]));
}

#[test]
fn what_a_script_can_build_or_set_going_is_bounded() {
    let desk = desk("[cards.b]\nscript = 'fn again() { then(\"again\"); }'");
    let deck = "for i in 0..1500 { create_in_pile(\"a\", p1, \"deck\"); }";
    let nest = "let t = create(\"a\", p1, a1); \
        for i in 0..20 { let h = create_in_pile(\"a\", p1, \"deck\"); t.put_inside(h); t = h; }";
    for (code, message) in [
        (nest.to_owned(), "cannot go inside"),
        ("let a = []; a.pad(20000, 0..10000); at_random(a)".to_owned(), "more than 200000 things"),
        (format!("{deck} let a = []; a.pad(20000, pile(\"deck\"));"), "memory"),
        (format!("{deck} pile(\"deck\").bind(\"t\");"), "at most 1000 tokens"),
        ("at_random(0..300000)".to_owned(), "more than 200000 things"),
        ("b::again()".to_owned(), "rules/tiny/game.toml:"),
    ] {
        assert!(error(&desk, &[&format!("eval {code}")]).contains(message), "{code}");
    }
    desk.edit("rules/tiny/game.toml", "[5, 5]", "[128, 128]");
    assert!(
        error(&desk, &["eval route(a1).diagonals(100).via([dx128, a1]).path_to(a2, 9999)"])
            .contains("ways to try")
    );
    // Each fall of the dice is within the limit, and all of them together are not.
    assert!(
        error(&desk, &["odds eval roll(100); let n = 0; while n < 1000000 { n += 1; }"]).contains("stopped")
    );
}
