//! The fast path gives just what Rhai gives: the same values, errors, logs and positions.

use crate::script_generator::{OTHER, script};
use crate::support::property::{Counter, check};
use crate::support::{Desk, ROOT, library, list};
use proptest::prelude::{Strategy, any};
use sandtable::native::on_large_stack;
use sandtable_engine::game::{Command, Error, Referee, Start, load};
use sandtable_engine::pack::{Bundle, Pack, Rules};
use sandtable_engine::playtest::{Bot, Ending, play_out, runs_on_rhai};
use sandtable_engine::state::{FunctionId, State, Value};
use sandtable_engine::text::SourceFile;
use sandtable_workbench::library::Extras;
use std::path::Path;
use std::sync::Arc;

const FUNCTIONS: usize = 40;

/// The same rules on the fast path, and on Rhai.
fn both(bundle: &Bundle) -> [Arc<Rules>; 2] {
    [false, true].map(|only_rhai| {
        load(Bundle { only_rhai, ..bundle.clone() }).unwrap_or_else(|report| panic!("{report}"))
    })
}

fn count_on_rhai(rules: &Rules) -> usize {
    (0..rules.functions.len()).filter(|&index| runs_on_rhai(rules, FunctionId::new(index))).count()
}

fn assert_same_games(bundle: &Bundle, what: &str) {
    let [fast, slow] = both(bundle);
    // Four parts of this game's set-up give a range as a value, which is left to Rhai.
    let left_to_rhai = if fast.id() == "wild-spaces" { 4 } else { 0 };
    assert_eq!(count_on_rhai(&fast), left_to_rhai, "{what}");
    assert_eq!(count_on_rhai(&slow), slow.functions.len(), "{what}");
    let mut bots = vec![Bot::Busy; fast.players.len()];
    for (number, first) in ["random", "busy", "greedy:2"].into_iter().enumerate() {
        bots[0] = Bot::parse(first).unwrap();
        let [fast, slow] = [&fast, &slow].map(|rules| {
            play_out(&mut Referee::new(Arc::clone(rules), None), &bots, 18, number as u64, true)
        });
        assert!(matches!(fast.ending, Ending::Finished(_)), "{what}: {:?}", fast.ending);
        assert_eq!(fast.commands, slow.commands, "{what}");
        assert!(fast.state == slow.state, "{what}");
    }
}

#[test]
fn every_game_and_pack_is_covered_and_plays_the_same() {
    on_large_stack(|| {
        let library = library();
        for game in library.games() {
            assert_same_games(&library.bundle(&game, &Extras::default()).unwrap(), &game);
        }
        for pack in library.homebrew() {
            let extras = Extras { packs: vec![pack.clone().into()], ..Extras::default() };
            let bundles = library.games().into_iter().map(|game| library.bundle(&game, &extras).unwrap());
            let mut fitting = bundles.filter(|bundle| load(bundle.clone()).is_ok());
            assert_same_games(&fitting.next().unwrap(), &pack);
        }
    });
}

#[test]
fn every_scenario_passes_on_rhai_too() {
    let scenarios = list(Path::new(ROOT).join("tests"), &["scenario"]);
    let ran = Desk::empty().run(&format!("test --rhai --json --root \"{ROOT}\"")).succeeds();
    assert!(ran.json()["passed"].as_u64().unwrap() as usize > scenarios.len());
}

fn file(path: &str, text: &str) -> SourceFile {
    SourceFile { path: path.to_owned(), text: text.into() }
}

/// The game of the script reference, with some more script, and a few tokens in place.
fn drill(text: &str) -> [(Referee, State); 2] {
    let game = std::fs::read_to_string(Path::new(ROOT).join("tests/api/drill/game.toml")).unwrap();
    let files = vec![
        file("game.toml", &game),
        file("combat.rhai", "fn resolve(orders) {}"),
        file("other.rhai", OTHER),
        file("made.rhai", text),
    ];
    let bundle = Bundle { packs: vec![Pack { name: "drill".to_owned(), files }], ..Bundle::default() };
    both(&bundle).map(|rules| {
        let mut referee = Referee::new(rules, None);
        let (mut state, _) = referee.start(Start { seed: 1, blank: true }, false).unwrap();
        let placing = "create(\"scout\", \"p1\", \"c3\"); create(\"knight\", \"p1\", \"a1\"); \
                       create(\"scout\", \"p2\", \"c4\"); create(\"knight\", \"p2\", \"e5\");";
        referee.execute(&mut state, &Command::Eval(placing.to_owned())).unwrap();
        (referee, state)
    })
}

#[derive(Debug, PartialEq)]
enum Outcome {
    Value { value: Value, log: Vec<String>, state: Box<State> },
    Failure { message: String, hint: Option<String>, line: Option<usize> },
}

fn outcome((referee, state): &mut (Referee, State), code: &str) -> Outcome {
    let mut state = state.clone();
    match referee.execute(&mut state, &Command::Eval(code.to_owned())) {
        Ok(applied) => {
            Outcome::Value { value: applied.value, log: applied.log.sentences(), state: Box::new(state) }
        }
        Err(Error::Mistake(mut report)) => {
            let found = report.0.remove(0);
            // When calls nest too deeply, Rhai can only point at the outermost function.
            let line =
                found.location.map(|place| place.line).filter(|_| !found.message.contains("too deeply"));
            Outcome::Failure { message: found.message, hint: found.hint, line }
        }
        Err(other) => panic!("{code}: {other}"),
    }
}

/// `SCRIPTS=2000 cargo test generated_scripts` runs longer.
#[test]
fn generated_scripts_give_the_same_values_errors_and_positions() {
    let scripts = std::env::var("SCRIPTS").map_or(60, |count| count.parse().unwrap());
    on_large_stack(|| {
        let values = Counter::default();
        let failures = Counter::default();
        check(18, scripts, &any::<u64>().no_shrink(), |seed| {
            let text = script(seed, FUNCTIONS);
            let [mut fast, mut slow] = drill(&text);
            let rules = Arc::clone(fast.0.rules());
            for (index, function) in rules.functions.iter().enumerate() {
                if !function.name.starts_with('f') || runs_on_rhai(&rules, FunctionId::new(index)) {
                    continue;
                }
                let call = format!("made::{}(c3, c4)", function.name);
                let expected = outcome(&mut slow, &call);
                let start = text.find(&format!("fn {}(", function.name)).unwrap();
                let source = text[start..].split("\nfn ").next().unwrap();
                let line = text[..start].lines().count() + 1;
                assert_eq!(outcome(&mut fast, &call), expected, "from line {line}:\n{source}");
                if matches!(expected, Outcome::Value { .. }) { values.add(1) } else { failures.add(1) }
            }
        });
        values.assert_above(scripts as usize * FUNCTIONS / 3, "functions on the fast path gave a value");
        failures.assert_above(scripts as usize * FUNCTIONS / 10, "failed");
    });
}

#[test]
fn calls_may_nest_just_as_deep() {
    on_large_stack(|| {
        let text = "fn own(n) { if n > 0 { own(n - 1) } }
                    fn qualified(n) { if n > 0 { made::qualified(n - 1) } }
                    fn through_closures(n) { if n > 0 { [n].map(|x| through_closures(x - 1)).len } }";
        let [mut fast, mut slow] = drill(text);
        for function in ["own", "qualified", "through_closures"] {
            let mut failures = 0;
            for depth in 1..60 {
                let call = format!("made::{function}({depth})");
                let expected = outcome(&mut slow, &call);
                assert_eq!(outcome(&mut fast, &call), expected, "{call}");
                failures += usize::from(matches!(expected, Outcome::Failure { .. }));
            }
            assert!((1..50).contains(&failures), "{function} failed {failures} times");
        }
    });
}
