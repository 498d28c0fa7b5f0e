//! Seeded damage to our own files and commands never causes a panic. A hang would run out of fuel.

use crate::support::property::{Counter, check};
use crate::support::{Desk, ROOT, library};
use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any, prop_oneof};
use proptest::sample::{Index, select};
use sandtable::native::on_large_stack;
use sandtable_engine::dice::odds;
use sandtable_engine::game::{Game, Referee, Start, load};
use sandtable_engine::pack::Rules;
use sandtable_engine::playtest::{Bot, play_out};
use sandtable_engine::state::{State, Viewer};
use sandtable_engine::text::SourceFile;
use sandtable_workbench::commands::{general_rows, words};
use sandtable_workbench::library::Extras;
use sandtable_workbench::scenario::Runner;
use sandtable_workbench::session::{Session, Settings};
use std::cell::RefCell;
use std::sync::Arc;

/// Text that is likely to be out of place anywhere.
const ODD: [&str; 24] = [
    "",
    "0",
    "-1",
    "9223372036854775807",
    "1.5",
    "\"\"",
    "[]",
    "{}",
    "true",
    "()",
    "none",
    "é",
    "\u{0}",
    "#",
    "#9",
    "/",
    ".",
    "'''",
    "\"",
    "(",
    "}",
    "p9",
    "a1/1/1",
    "\n",
];

/// `MUTATIONS=100000 cargo test mutation` runs a longer search.
fn cases(usual: u32) -> u32 {
    std::env::var("MUTATIONS").ok().and_then(|count| count.parse().ok()).unwrap_or(usual)
}

/// What an edit writes into a file.
#[derive(Clone, Debug)]
enum Filler {
    Odd(&'static str),
    /// One of the file's own words.
    Word(Index),
}

/// What an edit does to its line.
#[derive(Clone, Debug)]
enum Change {
    Remove,
    SwapWith(Index),
    CopyTo(Index),
    /// Replaces all that follows the first `=`.
    SetValue(Filler),
    ReplaceEnd {
        from: Index,
        filler: Filler,
    },
    ReplaceWord {
        word: Index,
        filler: Filler,
    },
}

/// One slip in a text file.
#[derive(Clone, Debug)]
struct Edit {
    line: Index,
    change: Change,
}

fn fillers() -> impl Strategy<Value = Filler> {
    prop_oneof![select(ODD.to_vec()).prop_map(Filler::Odd), any::<Index>().prop_map(Filler::Word)]
}

fn edits() -> impl Strategy<Value = Edit> {
    let changes = prop_oneof![
        1 => Just(Change::Remove),
        1 => any::<Index>().prop_map(Change::SwapWith),
        1 => any::<Index>().prop_map(Change::CopyTo),
        1 => fillers().prop_map(Change::SetValue),
        1 => (any::<Index>(), fillers()).prop_map(|(from, filler)| Change::ReplaceEnd { from, filler }),
        3 => (any::<Index>(), fillers()).prop_map(|(word, filler)| Change::ReplaceWord { word, filler }),
    ];
    (any::<Index>(), changes).prop_map(|(line, change)| Edit { line, change })
}

fn is_between_words(letter: char) -> bool {
    !letter.is_alphanumeric() && letter != '_'
}

impl Filler {
    fn text<'a>(&self, file: &'a str) -> &'a str {
        match self {
            Filler::Odd(text) => text,
            Filler::Word(index) => {
                let words: Vec<&str> = file.split(is_between_words).filter(|word| !word.is_empty()).collect();
                words[index.index(words.len())]
            }
        }
    }
}

impl Edit {
    fn apply(&self, file: &str) -> String {
        let mut lines: Vec<String> = file.lines().map(str::to_owned).collect();
        let line_count = lines.len();
        let number = self.line.index(line_count);
        let line = lines[number].clone();
        match &self.change {
            Change::Remove => _ = lines.remove(number),
            Change::SwapWith(other) => lines.swap(number, other.index(line_count)),
            Change::CopyTo(other) => lines.insert(other.index(line_count), line),
            Change::SetValue(filler) => {
                let key = line.split('=').next().unwrap();
                lines[number] = format!("{key} = {}", filler.text(file));
            }
            Change::ReplaceEnd { from, filler } => {
                let start: String = line.chars().take(from.index(line.len().max(1))).collect();
                lines[number] = start + filler.text(file);
            }
            Change::ReplaceWord { word, filler } => {
                let words: Vec<&str> = line.split(is_between_words).collect();
                lines[number] = line.replacen(words[word.index(words.len())], filler.text(file), 1);
            }
        }
        lines.join("\n")
    }
}

/// Any result will do, so long as there is one.
fn lint_and_play(rules: &Arc<Rules>, seed: u64) {
    if let Ok((game, _)) = Game::new(Arc::clone(rules), Start::default(), None) {
        _ = game.view(Viewer::Designer).unused();
    }
    let bots = vec![Bot::Busy; rules.players.len()];
    play_out(&mut Referee::new(Arc::clone(rules), None), &bots, seed, 1, false);
}

#[test]
fn damaged_rules_are_refused_or_played() {
    let library = library();
    let bundles: Vec<_> =
        library.games().iter().map(|game| library.bundle(game, &Extras::default()).unwrap()).collect();
    on_large_stack(|| {
        let refused = Counter::default();
        let played = Counter::default();
        let inputs = (any::<Index>(), any::<Index>(), edits(), any::<u64>());
        check(1, cases(500), &inputs, |(game, file, edit, seed)| {
            let mut bundle = game.get(&bundles).clone();
            let file = file.get_mut(&mut bundle.packs[0].files);
            file.text = edit.apply(&file.text);
            match load(bundle) {
                Err(report) => {
                    assert!(!report.to_string().is_empty(), "the rules were refused without a word");
                    refused.add(1);
                }
                Ok(rules) => {
                    lint_and_play(&rules, seed);
                    played.add(1);
                }
            }
        });
        refused.assert_above(100, "were refused");
        played.assert_above(50, "were played");
    });
}

/// A scenario file's opening lines, and then one of its scenarios with an edit.
fn damage_one_scenario(file: &str, scenario: Index, edit: &Edit) -> String {
    let parts: Vec<&str> = file.split("\nscenario ").collect();
    let opening = parts[0];
    let chosen = if parts.len() == 1 { opening } else { *scenario.get(&parts[1..]) };
    format!("{opening}\n{}", edit.apply(&format!("scenario {chosen}")))
}

#[test]
fn damaged_scenarios_fail_or_pass() {
    let runner = Runner { library: library(), extras: Extras::default() };
    let files = runner.find(&[format!("{ROOT}/tests").into()]).unwrap();
    on_large_stack(|| {
        let failed = Counter::default();
        check(2, cases(300), &(any::<Index>(), any::<Index>(), edits()), |(file, scenario, edit)| {
            let (file, folder) = file.get(&files);
            let text = damage_one_scenario(&file.text, scenario, &edit);
            let outcomes = runner.run_file(&SourceFile { path: file.path.clone(), text }, folder);
            failed.add(outcomes.iter().filter(|outcome| outcome.failure.is_some()).count());
        });
        failed.assert_above(100, "failed");
    });
}

fn session_after(lines: &[&str]) -> Session {
    let mut session = Session::new(library(), Settings::default());
    for line in lines {
        session.run(line).unwrap();
    }
    session
}

fn whole_position(session: &Session) -> State {
    session.game().unwrap().view(Viewer::Designer).state().clone()
}

/// Whether a line works. If it does not, it must have changed nothing.
fn works_or_changes_nothing(session: &mut Session, line: &str) -> bool {
    let before = whole_position(session);
    let Err(failure) = session.run(line) else { return true };
    assert!(whole_position(session) == before, "`{line}` changed the game, though: {failure}");
    false
}

/// The names in a game's rules, odd text, and many copies of words that suit most commands.
fn vocabulary(rules: &Rules) -> Vec<String> {
    let names = &rules.names;
    let mut words: Vec<&str> = Vec::new();
    for list in [&names.cards, &names.traits, &names.phases, &names.stats, &names.formations, &names.actions]
    {
        words.extend(list.iter());
    }
    words.extend(ODD);
    words.extend(["p1", "p2", "d4", "d5", "d4/1", "g11", "30s"].repeat(12));
    words.into_iter().map(str::to_owned).collect()
}

/// An example with some of its arguments replaced. A path such as `d4.hp` keeps its last part.
fn with_arguments(example: &str, replacements: Vec<Option<String>>) -> String {
    let mut line = words(example);
    for (word, replacement) in line[1..].iter_mut().zip(replacements) {
        if let Some(replacement) = replacement {
            let field = word.rfind('.').map_or("", |dot| &word[dot..]);
            *word = format!("{replacement}{field}");
        }
    }
    line.join(" ")
}

/// The examples that `help` gives, with two arguments in three replaced.
fn command_lines(rules: &Rules) -> impl Strategy<Value = String> + use<> {
    let left_out = ["save", "keep", "game", "games", "bot", "change", "edit"];
    let examples: Vec<&'static str> =
        general_rows().filter(|row| !left_out.contains(&row.name())).map(|row| row.example).collect();
    let most_words = examples.iter().map(|example| words(example).len()).max().unwrap();
    let replacement = proptest::option::weighted(2.0 / 3.0, select(vocabulary(rules)));
    (select(examples), vec(replacement, most_words))
        .prop_map(|(example, replacements)| with_arguments(example, replacements))
}

fn check_commands(opening: &str, seed: u64) {
    let session = session_after(&[opening]);
    // Each line meets the position that those before it left, so one cannot be shrunk on its own.
    let lines = command_lines(session.game().unwrap().rules()).no_shrink();
    let session = RefCell::new(session);
    let worked = Counter::default();
    check(seed, cases(1200), &lines, |line| {
        if works_or_changes_nothing(&mut session.borrow_mut(), &line) {
            worked.add(1);
        }
    });
    worked.assert_above(200, "commands worked");
}

#[test]
fn a_command_that_fails_changes_nothing() {
    on_large_stack(|| {
        check_commands("attrition --blank", 30);
        check_commands("wild-spaces --blank", 31);
        check_commands("wild-spaces", 32);
        check_commands("wartime", 33);
    });
}

#[test]
fn damaged_saves_are_refused_or_read() {
    on_large_stack(|| {
        let desk = Desk::empty();
        let path = desk.path("a.save").display().to_string();
        let session = RefCell::new(session_after(&[
            "wartime --bot p2=random",
            "move g11 g10",
            "wait 45s",
            "put p1 orc a7",
            "eval 1",
            &format!("save \"{path}\""),
        ]));
        // An edit is to one line, so each value is given a line of its own.
        let save: serde_json::Value = serde_json::from_str(&desk.read("a.save")).unwrap();
        let save = serde_json::to_string_pretty(&save).unwrap();
        let refused = Counter::default();
        check(4, cases(300), &(select(vec!["load", "replay"]), edits()), |(command, edit)| {
            desk.write("a.save", edit.apply(&save));
            if !works_or_changes_nothing(&mut session.borrow_mut(), &format!("{command} \"{path}\"")) {
                refused.add(1);
            }
        });
        refused.assert_above(100, "were refused");
    });
}

/// Pieces of the dice notation in any order.
fn jumbled_dice() -> impl Strategy<Value = String> {
    let pieces = vec!["2", "12", "0", "d", "d6", "kh", "kl", "+", "-", ">=", " ", "é"];
    vec(select(pieces), 0..8).prop_map(|pieces| pieces.concat())
}

/// A roll such as `3d6kh2+1`.
fn well_formed_dice() -> impl Strategy<Value = String> {
    let keeping = select(vec!["", "kh1", "kl1", "kh2", "kl2"]);
    let adding = select(vec!["", "+1", "-2", "+d4", "-d6"]);
    (2..5u32, 2..9u32, keeping, adding)
        .prop_map(|(dice, sides, keep, add)| format!("{dice}d{sides}{keep}{add}"))
}

/// Whether an expression can be read. If it can, its chances must add up to one.
fn has_whole_odds(expression: &str) -> bool {
    let Ok(outcomes) = odds(expression, &[]) else { return false };
    let chances = outcomes.into_iter().map(|(_, chance)| chance);
    let total = chances.reduce(|sum, chance| sum.plus(&chance)).unwrap();
    assert_eq!(total.to_string(), "1/1", "{expression}");
    true
}

#[test]
fn dice_expressions_are_refused_or_have_chances_that_add_up_to_one() {
    on_large_stack(|| {
        let refused = Counter::default();
        check(5, cases(300), &(jumbled_dice(), well_formed_dice()), |(jumbled, well_formed)| {
            if !has_whole_odds(&jumbled) {
                refused.add(1);
            }
            assert!(has_whole_odds(&well_formed), "{well_formed} was refused");
        });
        refused.assert_above(100, "were refused");
    });
}
