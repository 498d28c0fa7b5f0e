//! Stacks in saves, diagrams and bad files, and against a plain list of who stands where.

use crate::support::{Desk, ROOT};
use sandtable_engine::dice::Random;
use serde_json::json;

const GAME: &str = "convoy/game.toml";

fn desk() -> Desk {
    let desk = Desk::empty();
    desk.write(GAME, std::fs::read(format!("{ROOT}/tests/primitives/stacks/{GAME}")).unwrap());
    desk
}

#[test]
fn a_layer_says_whose_tokens_may_share_a_cell() {
    // Gold is Red's team-mate.
    for (owners, allowed) in [("one", [false; 3]), ("team", [true, false, false]), ("any", [true; 3])] {
        let desk = desk();
        desk.edit(GAME, "owners = \"one\"", &format!("owners = \"{owners}\""));
        for (newcomer, is_allowed) in ["p3", "p2", "none"].into_iter().zip(allowed) {
            let put = format!("put {newcomer} foot a1");
            let input = format!("put p1 foot a1\n{put}\n");
            let ran = desk.pipe("repl ./convoy --blank", input);
            assert_eq!(!ran.err.contains("cannot stack with"), is_allowed, "{owners}: {put}");
        }
    }
}

#[test]
fn mistakes_in_a_games_stacks_are_told_with_their_place() {
    let overfull = "rows = \"S .\"\nlegend = { S = [\"p1 foot\", \"p1 foot\", \"p1 foot\", \"p1 gun\"] }";
    let mixed = "rows = \"S .\"\nlegend = { S = [\"p1 foot\", \"p2 foot\"] }";
    let cases = [
        ("size = [4, 4]", overfull, "no room for Gun on a1: the stack there is full"),
        ("size = [4, 4]", mixed, "cannot stack with Red Foot a1"),
        ("holds = \"limit\"", "holds = 0", "from 1 to 24 tokens a cell, not 0"),
        ("holds = \"limit\"", "holds = 24", "hold 25 tokens a cell between them"),
        ("holds = \"limit\", ", "", "needs `holds`"),
        ("owners = \"one\"", "owners = \"teams\"", "`teams` is not allowed here"),
        ("strength = 4", "strength = 4, size = [2, 1]", "covers several cells cannot stack on `troops`"),
    ];
    for (old, new, message) in cases {
        let desk = desk();
        desk.edit(GAME, old, new);
        desk.run("repl ./convoy").fails_with(&[message, "game.toml:"]);
    }
}

#[test]
fn a_save_and_a_diagram_keep_each_token_of_a_stack() {
    let desk = desk();
    let set_up = [
        "put p1 foot a1",
        "put p1 foot b1",
        "put p1 foot b1",
        "put p1 gun in b1:2",
        "set a1.wounds 1",
        "set b1:2.wounds 3",
        "move a1 b1",
    ];
    let question =
        "eval [b1.wounds, token(\"b1:2\").wounds, token(\"b1:3\").wounds, token(\"b1:3/1\").strength]";
    let expected = json!([1, 0, 3, 4]);
    let printed =
        desk.pipe("repl ./convoy --blank", set_up.join("\n") + "\nsave game.json\nposition").succeeds().out;
    assert_eq!(desk.value("./convoy --blank", &["load game.json", question]), expected);

    let diagram = &printed[printed.find("position {").unwrap()..];
    desk.pipe("repl ./convoy --blank", format!("{diagram}\nsave pasted.json")).succeeds();
    assert_eq!(desk.value("./convoy --blank", &["load pasted.json", question]), expected);
}

#[test]
fn stacks_agree_with_a_plain_list_through_random_moves() {
    const CELLS: [&str; 4] = ["a1", "b1", "a2", "b2"];
    const CARDS: [&str; 2] = ["foot", "horse"];
    let mut random = Random::new(21);
    // The card and the cell of each token, oldest first. Token #1 is the first.
    let mut tokens: Vec<(&str, &str)> =
        (0..8).map(|index| (CARDS[index / 3 % 2], CELLS[index % 4])).collect();
    let mut lines = vec!["game ./convoy --blank".to_owned(), "scenario random moves".to_owned()];
    lines.extend(tokens.iter().map(|(card, cell)| format!("put p1 {card} {cell}")));
    for _ in 0..100 {
        let mover = random.below(tokens.len());
        let to = CELLS[random.below(CELLS.len())];
        let command = format!("eval token(\"#{}\").move_to(cell(\"{to}\"))", mover + 1);
        if tokens[mover].1 != to && tokens.iter().filter(|token| token.1 == to).count() == 3 {
            lines.push(format!("expect error {command} because full"));
            continue;
        }
        lines.push(command);
        tokens[mover].1 = to;
        for (index, &(card, cell)) in tokens.iter().enumerate() {
            let place = tokens[..=index].iter().filter(|token| token.1 == cell).count();
            let copies = tokens.iter().filter(|&&token| token == (card, cell)).count();
            lines.push(format!("expect eval token(\"{cell}:{place}\") == token(\"#{}\") = true", index + 1));
            lines.push(format!("expect eval cell(\"{cell}\").count(\"{card} on self\") = {copies}"));
        }
    }
    let desk = desk();
    desk.write("moves.scenario", lines.join("\n"));
    desk.run("test moves.scenario").succeeds();
}
