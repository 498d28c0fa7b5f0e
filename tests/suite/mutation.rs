//! Seeded damage to our own files and commands never causes a panic. A hang would run out of fuel.

use crate::support::{ROOT, library};
use sandtable::library::Extras;
use sandtable::scenario::Runner;
use sandtable::workbench::{COMMANDS, Workbench};
use sandtable_engine::dice::Random;
use sandtable_engine::game::{Game, Referee, Start, load};
use sandtable_engine::playtest::{Bot, play_out};
use sandtable_engine::text::SourceFile;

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
fn cases(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("MUTATIONS").ok().and_then(|count| count.parse().ok()).unwrap_or(usual)
}

fn mutate(text: &str, random: &mut Random) -> String {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let words: Vec<&str> =
        text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect();
    let (at, other) = (random.below(lines.len()), random.below(lines.len()));
    let odd =
        if random.below(2) == 0 { ODD[random.below(ODD.len())] } else { words[random.below(words.len())] };
    let own: Vec<String> =
        lines[at].split(|c: char| !c.is_alphanumeric() && c != '_').map(str::to_owned).collect();
    match random.below(8) {
        0 => _ = lines.remove(at),
        1 => lines.swap(at, other),
        2 => lines.insert(other, lines[at].clone()),
        3 => lines[at] = format!("{} = {odd}", lines[at].split('=').next().unwrap()),
        4 => lines[at] = lines[at].chars().take(random.below(lines[at].len())).chain(odd.chars()).collect(),
        _ => lines[at] = lines[at].replacen(&own[random.below(own.len())], odd, 1),
    }
    lines.join("\n")
}

#[test]
fn damaged_rules_are_refused_or_played() {
    let library = library();
    let bundles: Vec<_> =
        library.games().iter().map(|game| library.bundle(game, &Extras::default()).unwrap()).collect();
    let (mut refused, mut played) = (0, 0);
    sandtable::on_large_stack(|| {
        for case in cases(500) {
            let mut random = Random::stream(1, case);
            let mut bundle = bundles[random.below(bundles.len())].clone();
            let files = &mut bundle.packs[0].files;
            let at = random.below(files.len());
            files[at].text = mutate(&files[at].text, &mut random);
            match load(bundle) {
                Err(report) => refused += usize::from(!report.to_string().is_empty()),
                Ok(rules) => {
                    _ = Game::new(rules.clone(), Start::default(), None)
                        .and_then(|(mut game, _)| game.unused());
                    play_out(
                        &mut Referee::new(rules.clone(), None),
                        &vec![Bot::Busy; rules.players.len()],
                        case,
                        1,
                        false,
                    );
                    played += 1;
                }
            }
        }
    });
    assert!(refused > 100 && played > 50, "{refused} refused, {played} played");
}

#[test]
fn damaged_scenarios_fail_or_pass() {
    let runner = Runner { library: library(), extras: Extras::default() };
    let (files, mut failed) = (runner.find(&[format!("{ROOT}/tests").into()]).unwrap(), 0);
    sandtable::on_large_stack(|| {
        for case in cases(300) {
            let mut random = Random::stream(2, case);
            let (file, folder) = &files[random.below(files.len())];
            let parts: Vec<&str> = file.text.split("\nscenario ").collect();
            let one = format!("scenario {}", parts[parts.len() - 1 - random.below(parts.len() - 1)]);
            let text = format!("{}\n{}", parts[0], mutate(&one, &mut random));
            failed += runner
                .run_file(&SourceFile { text, ..file.clone() }, folder)
                .iter()
                .filter(|outcome| outcome.failure.is_some())
                .count();
        }
    });
    assert!(failed > 100, "only {failed} failed");
}

#[test]
fn a_command_that_fails_changes_nothing() {
    sandtable::on_large_stack(|| {
        for (number, opening) in
            (0..).zip(["attrition --blank", "wild-spaces --blank", "wild-spaces", "wartime"])
        {
            let (mut bench, mut random, mut worked) =
                (Workbench::new(library()), Random::stream(3, number), 0);
            bench.run(opening).unwrap();
            let rules = bench.game().unwrap().rules().clone();
            let names = &rules.names;
            let lists =
                [&names.cards, &names.traits, &names.phases, &names.stats, &names.formations, &names.actions];
            let words: Vec<&str> = lists
                .into_iter()
                .flat_map(|list| list.iter())
                .chain(ODD)
                .chain(["p1", "p2", "d4", "d5", "d4/1", "g11", "30s"].repeat(12))
                .collect();
            let examples: Vec<&str> = COMMANDS
                .iter()
                .filter(|it| !["save", "keep", "game", "games", "bot"].contains(&it.name()))
                .map(|it| it.example)
                .collect();
            for _ in cases(1200) {
                let mut line = sandtable::workbench::words(examples[random.below(examples.len())]);
                for word in &mut line[1..] {
                    if random.below(3) > 0 {
                        *word = format!(
                            "{}{}",
                            words[random.below(words.len())],
                            word.rfind('.').map_or("", |at| &word[at..])
                        );
                    }
                }
                let before = bench.game().unwrap().state().clone();
                match bench.run(&line.join(" ")) {
                    Ok(_) => worked += 1,
                    Err(failure) => assert!(
                        *bench.game().unwrap().state() == before,
                        "{line:?} changed the game, though: {failure}"
                    ),
                }
            }
            assert!(worked > 200, "only {worked} commands worked");
        }
    });
}

#[test]
fn damaged_saves_and_dice_expressions_are_refused_or_read() {
    sandtable::on_large_stack(|| {
        let (desk, mut bench, mut refused) = (crate::support::Desk::empty(), Workbench::new(library()), 0);
        let path = desk.path("a.save").display().to_string();
        for line in [
            "wartime --bot p2=random",
            "move g11 g10",
            "wait 45s",
            "put p1 orc a7",
            "eval 1",
            &format!("save \"{path}\""),
        ] {
            bench.run(line).unwrap();
        }
        let save = serde_json::to_string_pretty(
            &serde_json::from_str::<serde_json::Value>(&desk.read("a.save")).unwrap(),
        )
        .unwrap();
        for case in cases(300) {
            let mut random = Random::stream(4, case);
            desk.write("a.save", mutate(&save, &mut random));
            let before = bench.game().unwrap().state().clone();
            if bench.run(&format!("{} \"{path}\"", ["load", "replay"][random.below(2)])).is_err() {
                assert!(*bench.game().unwrap().state() == before, "case {case}");
                refused += 1;
            }
            let expression: String = (0..random.below(8))
                .map(|_| ["2", "12", "0", "d", "d6", "kh", "kl", "+", "-", ">=", " ", "é"][random.below(12)])
                .collect();
            if let Ok(outcomes) = sandtable_engine::dice::odds(&expression, &[]) {
                assert_eq!(
                    outcomes.into_iter().map(|it| it.1).reduce(|a, b| a.plus(&b)).unwrap().to_string(),
                    "1/1",
                    "{expression}"
                );
            }
        }
        assert!(refused > 100, "only {refused} were refused");
    });
}
