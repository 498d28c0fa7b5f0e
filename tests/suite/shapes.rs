//! Lines, groups and repeated members against brute force; and `afterwards` with bots, secrets and saves.

use crate::support::property::check;
use crate::support::{Desk, ROOT};
use proptest::collection::vec;
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// The files and ranks on which pieces stand.
const SIDE: i32 = 6;

type Place = (i32, i32);
type Places = BTreeSet<Place>;

const SQUARE_SIDES: &[Place] = &[(0, 1), (1, 0), (0, -1), (-1, 0)];
const SQUARE_CORNERS: &[Place] = &[(1, 1), (1, -1), (-1, -1), (-1, 1)];
const HEX_SIDES: &[Place] = &[(0, 1), (1, 0), (0, -1), (-1, 0), (1, -1), (-1, 1)];

struct Position {
    side: i32,
    mine: Places,
    theirs: Places,
}

impl Position {
    /// `contents` has 0 for my piece, 1 for the enemy's, and more for an empty cell.
    fn new(side: i32, contents: &[u8]) -> Self {
        let holding = |wanted: u8| -> Places {
            let indexes = (0..SIDE * SIDE).filter(|&index| contents[index as usize] == wanted);
            indexes.map(|index| (index % SIDE, index / SIDE)).collect()
        };
        Position { side, mine: holding(0), theirs: holding(1) }
    }

    fn occupied(&self) -> Places {
        &self.mine | &self.theirs
    }

    fn lines(&self, from: &Places, steps: &[Place], blockers: &Places) -> Places {
        let mut reached = Places::new();
        for start in from {
            for step in steps {
                let ray = (1..).map(|count| (start.0 + count * step.0, start.1 + count * step.1));
                for place in ray.take_while(|&(file, rank)| file.min(rank) >= 0 && file.max(rank) < self.side)
                {
                    reached.insert(place);
                    if blockers.contains(&place) {
                        break;
                    }
                }
            }
        }
        reached
    }

    /// The first cells of `line of (my, empty*, enemy*, my)`.
    fn pincers(&self, steps: &[Place]) -> Places {
        let occupied = self.occupied();
        let mut found = Places::new();
        for start in &self.mine {
            for step in steps {
                let end = (1..=SIDE)
                    .map(|count| (start.0 + count * step.0, start.1 + count * step.1))
                    .skip_while(|place| !occupied.contains(place))
                    .find(|place| !self.theirs.contains(place));
                if end.is_some_and(|end| self.mine.contains(&end)) {
                    found.insert(*start);
                }
            }
        }
        found
    }

    /// Each selector, with what fits it.
    fn expected(&self, sides: &[Place], corners: &[Place]) -> Vec<(&'static str, Places)> {
        let all_ways = [sides, corners].concat();
        let occupied = self.occupied();
        let by_team = |steps: &[Place]| {
            &joined_to_first_rank(&self.mine, steps) | &joined_to_first_rank(&self.theirs, steps)
        };
        vec![
            ("straight from my until blocked", self.lines(&self.mine, sides, &occupied)),
            ("outward from my until blocked by enemy", self.lines(&self.mine, &all_ways, &self.theirs)),
            ("west of enemy until blocked", self.lines(&self.theirs, &[(-1, 0)], &occupied)),
            ("in reach of enemy", self.lines(&self.theirs, &all_ways, &occupied)),
            ("connected to near_edge", by_team(sides)),
            ("connected by corners to near_edge", by_team(&all_ways)),
            (
                "connected by corners to near_edge through occupied",
                joined_to_first_rank(&occupied, &all_ways),
            ),
            ("first of pincer", self.pincers(&all_ways)),
        ]
    }
}

fn joined_to_first_rank(among: &Places, steps: &[Place]) -> Places {
    let mut joined: Places = among.iter().copied().filter(|place| place.1 == 0).collect();
    for _ in 0..among.len() {
        for place in among {
            if steps.iter().any(|step| joined.contains(&(place.0 + step.0, place.1 + step.1))) {
                joined.insert(*place);
            }
        }
    }
    joined
}

fn name(&(file, rank): &Place) -> String {
    let name = format!("{}{}", char::from(b'a' + file as u8), rank + 1);
    // These two would otherwise be the players.
    if name == "p1" || name == "p2" { format!("@{name}") } else { name }
}

fn compare(desk: &Desk, position: &Position, expected: &[(&str, Places)]) {
    let mut lines = Vec::new();
    for (seat, places) in [("p1", &position.mine), ("p2", &position.theirs)] {
        lines.extend(places.iter().map(|place| format!("put {seat} piece {}", name(place))));
    }
    let placed = lines.len();
    lines.extend(expected.iter().map(|(selector, _)| format!("eval cells(\"{selector}\")")));
    let replies = desk.replies("field --blank", &lines.iter().map(String::as_str).collect::<Vec<_>>());
    for (reply, (selector, places)) in replies[placed..].iter().zip(expected) {
        assert_eq!(reply["ok"], true, "{selector}: {}", reply["error"]);
        let found: BTreeSet<String> = serde_json::from_value(reply["value"].clone()).unwrap();
        assert_eq!(found, places.iter().map(name).collect::<BTreeSet<String>>(), "{selector}");
    }
}

#[test]
fn lines_groups_and_absent_members_agree_with_brute_force() {
    let no_corners: &[Place] = &[];
    for (grid, sides, corners) in [("square", SQUARE_SIDES, SQUARE_CORNERS), ("hex", HEX_SIDES, no_corners)] {
        // These take one word, three, and more than are held inline.
        for side in [SIDE, 11, 20] {
            let desk = Desk::empty();
            desk.write(
                "rules/field/game.toml",
                format!(
                    "[game]\nformat = 2\n[maps.board]\ngrid = '{grid}'\nsize = [{side}, {side}]\n\
                     [stats.reach]\ntype = 'cells'\n[cards.piece]\nreach = 'outward until blocked'\n\
                     [formations]\npincer = 'line of (my as first, empty*, enemy*, my)'\n\
                     [phases.play]\n[actions.end]\nends_phase = true\n"
                ),
            );
            check(side as u64, 8, &vec(0..4u8, (SIDE * SIDE) as usize), |contents| {
                let position = Position::new(side, &contents);
                compare(&desk, &position, &position.expected(sides, corners));
            });
        }
    }
}

fn with_game(game: &str) -> Desk {
    let desk = Desk::empty();
    let text = std::fs::read_to_string(format!("{ROOT}/tests/primitives/shapes/{game}/game.toml")).unwrap();
    desk.write(&format!("rules/{game}/game.toml"), text);
    desk
}

/// Of the numbers, only 3 is legal, and any other would win at once.
#[test]
fn no_bot_plays_what_afterwards_forbids() {
    let desk = Desk::empty();
    desk.write(
        "rules/pick/game.toml",
        r#"
        [game]
        format = 2
        [maps.board]
        size = [1, 1]
        [counters.game]
        picked = {}
        [phases.play]
        actions = 1
        [actions.pick]
        choices = [{ name = "number", pick = "number", among = [1, 2, 3, 4, 5] }]
        run = 'game.picked = number; if number == 3 { end_in_draw("three") } else { win(player, "other") }'
        afterwards = [{ if = "game.picked == 3" }]
        "#,
    );
    for bot in ["random", "busy", "uniform", "greedy", "mcts"] {
        let results = desk.run(&format!("sim pick --bots {bot} --games 10 --json")).succeeds().json();
        assert_eq!(results["draws"], 10, "{bot}");
    }
}

#[test]
fn a_hidden_card_has_no_say_in_what_is_legal_or_in_what_repeats() {
    let desk = with_game("range");
    let answers = |card: &str| -> Vec<Value> {
        let hidden = format!("put p2 {card} b5 seen_by owner");
        let lines =
            ["put p1 man a1", &hidden, "goto p1 play", "look p1", "choices move a1", "eval repetitions()"];
        desk.replies("range --blank", &lines)[4..].iter().map(|reply| reply["value"].clone()).collect()
    };
    assert_eq!(answers("man"), [json!(["b1", "a2", "b2"]), json!(1)]);
    assert_eq!(answers("gun"), answers("man"));
    let whole = ["put p1 man a1", "put p2 gun b5 seen_by owner", "choices move a1"];
    assert_eq!(desk.value("range --blank", &whole), json!(["b1", "a2", "b2"]));
}

#[test]
fn a_save_holds_the_positions_that_are_remembered() {
    let desk = with_game("go");
    desk.value("go", &["place a1", "skip", "skip", "save kept.sandtable"]);
    assert_eq!(desk.read("kept.sandtable").matches("\"digest\"").count(), 4);
    assert_eq!(desk.value("go", &["load kept.sandtable", "eval repetitions()"]), 3);
}

#[test]
fn a_games_own_words_keep_their_meanings() {
    let desk = with_game("range");
    desk.edit("rules/range/game.toml", "man = {}", "man = { keywords = ['straight', 'until', 'blocked'] }");
    desk.edit("rules/range/game.toml", "diagonally until blocked by wood", "adjacent");
    let lines = ["put p1 man a1", "put p1 man e2", "eval a1.cells(\"straight until blocked\")"];
    assert_eq!(desk.value("range --blank", &lines), json!(["a1", "e2"]));
}

#[test]
fn mistakes_in_the_new_forms_are_explained() {
    let cases = [
        ("empty* as gap", "2 empty* as gap", "takes no number"),
        ("horizontal line of", "touching", "`*` repeats only in a line"),
        ("my gun as first", "empty*, empty*, empty*", "at most 4 members with `*`"),
        ("[\"clock\"]", "[\"clok\"]", "there is no counter `clok`"),
        ("{ some =", "{ none = \"gun\", some =", "exactly one of none, some or if"),
        ("player.gold <= 1", "player.gld <= 1", "gld"),
        (
            "run = \"player.gold += 1\"",
            "choices = [{ name = 'two', pick = 'cell', count = 2 }]",
            "takes several",
        ),
    ];
    for (old, new, message) in cases {
        let desk = with_game("range");
        desk.edit("rules/range/game.toml", old, new);
        desk.run("check range").fails_with(&[message, "game.toml"]);
    }
}

#[test]
fn a_card_may_be_called_line_and_a_comment_ends_no_game() {
    let desk = Desk::empty();
    desk.write(
        "rules/g/game.toml",
        "[game]\n[maps.board]\nrows = 'l .'\nlegend = { l = 'p1 line' }\n[cards.line]\n[counters.game.n]\n\
         [phases.play]\nactions = 1\n[actions.wait_on]\nrun = 'game.n += 1; // later: win'\n",
    );
    assert_eq!(desk.value("g", &["match line"]), json!(["a1"]));
    assert_eq!(desk.run("check g").status, 1);
}
