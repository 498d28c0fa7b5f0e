//! `sandtable check`: every mistake that loading finds, and then any that a few games run into.

use crate::failure::{Failure, Result};
use crate::files::{read_bytes, write_atomically};
use crate::host::Host;
use crate::library::{Extras, Library, Opening};
use crate::print::{Press, guarded};
use crate::reply::{Findings, Reply};
use crate::show::count;
use sandtable_engine::game::{Error, Game, Referee, Start, load};
use sandtable_engine::pack::Rules;
use sandtable_engine::playtest::{Bot, Ending, PlayedGame, play_out};
use sandtable_engine::state::Viewer;
use sandtable_engine::text::{Diagnostic, Report};
use serde_json::json;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

/// How many games each bot plays.
const GAMES: u64 = 3;

#[derive(clap::Args)]
pub struct Flags {
    /// The game to check [default: all of them]
    game: Option<String>,
    /// Only loads the files, and plays no games
    #[arg(long)]
    no_play: bool,
    #[command(flatten)]
    extras: Extras,
}

pub fn run(library: &Library, flags: &Flags) -> Result<Findings> {
    let games = match &flags.game {
        Some(game) => BTreeSet::from([game.clone()]),
        None => library.games(),
    };
    let mut lines = Vec::new();
    let mut problems = Vec::new();
    for game in games {
        let mut found = check(library, &game, flags)?;
        for diagnostic in &mut found {
            diagnostic.warning &= !diagnostic.fails_check;
        }
        for diagnostic in &found {
            // As a failure of its own, it is given a label only if its text lacks one.
            let failure = Failure::from(Report(vec![diagnostic.clone()]));
            library.host().note(&format!("{}\n", failure.labelled()));
        }
        lines.push(format!("{game}: {}", summary(&found)));
        problems.extend(found);
    }
    let passed = problems.iter().all(|diagnostic| diagnostic.warning);
    let reply = Reply::new(json!({ "ok": passed, "problems": problems }), lines.join("\n"));
    Ok(Findings { reply, passed })
}

fn summary(found: &[Diagnostic]) -> String {
    if found.is_empty() {
        return "ok".to_owned();
    }
    let warnings = found.iter().filter(|diagnostic| diagnostic.warning).count();
    format!("{}, {}", count(found.len() - warnings, "mistake"), count(warnings, "warning"))
}

/// The mistakes and warnings of one game.
fn check(library: &Library, name: &str, flags: &Flags) -> Result<Vec<Diagnostic>> {
    let host = library.host();
    let (bundle, homes) = library.bundle_with_homes(name, &flags.extras)?;
    let rules = match load(bundle) {
        Ok(rules) => rules,
        Err(report) => return Ok(report.0),
    };
    let in_printing = guarded(|| Press::new(&rules, &homes).err())?.unwrap_or_default();
    let (game, _) = Game::new(Arc::clone(&rules), Start { seed: 0, blank: true }, host.watch())?;

    let mut found = in_printing.0;
    found.extend_from_slice(&rules.warnings.0);
    found.extend(game.view(Viewer::Designer).unused()?.0);
    if !flags.no_play && !found.iter().any(|diagnostic| diagnostic.fails_check) {
        let opening = Opening { game: name.to_owned(), extras: flags.extras.clone(), ..Opening::default() };
        found.extend(check_by_playing(host, &rules, &opening));
    }
    Ok(found)
}

/// What bots run into. They stop at the first game that has a mistake.
fn check_by_playing(host: &dyn Host, rules: &Arc<Rules>, opening: &Opening) -> Vec<Diagnostic> {
    let mut referee = Referee::new(Arc::clone(rules), host.watch());
    let mut found = Vec::new();
    let mut may_time_have_passed = false;
    let mut was_timer_left_running = false;
    'games: for bot in [Bot::Random, Bot::Busy] {
        let bots = vec![bot; rules.players.len()];
        for number in 1..=GAMES {
            let played = play_out(&mut referee, &bots, 0, number, true);
            let state = played.state.as_ref();
            may_time_have_passed |= state.is_none_or(|state| state.now.0 > 0);
            was_timer_left_running |= state.is_some_and(|state| state.next_expiry().is_some());
            if let Ending::Failed(Error::Mistake(report)) = &played.ending {
                let advice = match write_scenario(host, rules.id(), &reproduction(host, opening, &played)) {
                    Ok(path) => format!("`sandtable test {path}` reproduces this"),
                    Err(failure) => format!("no scenario could be written: {failure}"),
                };
                found.extend(report.0.iter().map(|diagnostic| with_advice(diagnostic, &advice)));
                break 'games;
            }
        }
    }
    if was_timer_left_running && !may_time_have_passed {
        found.push(stopped_clock_warning(rules));
    }
    found
}

fn with_advice(diagnostic: &Diagnostic, advice: &str) -> Diagnostic {
    let hint = match &diagnostic.hint {
        Some(hint) => format!("{hint}\n{advice}"),
        None => advice.to_owned(),
    };
    Diagnostic { hint: Some(hint), ..diagnostic.clone() }
}

fn stopped_clock_warning(rules: &Rules) -> Diagnostic {
    let hint = "give a phase a length, as in `takes = \"15s\"`; \
                otherwise bots move the clock only when nobody can act";
    Diagnostic {
        warning: true,
        message: "timers ran in the bots' games, but no time passed".to_owned(),
        location: rules.sources.locate(rules.phases[0].about.span),
        hint: Some(hint.to_owned()),
        notes: vec![],
        is_omission: false,
        fails_check: false,
    }
}

/// A scenario that plays a failed game again, and passes once the fault is mended.
fn reproduction(host: &dyn Host, opening: &Opening, played: &PlayedGame) -> String {
    let opening = Opening { seed: Some(played.start.seed), ..opening.clone() };
    let heading = opening.heading(host, Path::new("."));
    let mut commands: String = played.commands.iter().map(|command| format!("{command}\n")).collect();
    if played.was_choosing {
        commands.push_str("legal\n");
    }
    format!("{heading}\n\nscenario A game in which a script failed\n{commands}expect game.round >= 1\n")
}

/// Writes a scenario into the current folder, under a name that is free or already holds it.
fn write_scenario(host: &dyn Host, game: &str, scenario: &str) -> Result<String> {
    let mut number = 1;
    loop {
        let name = format!("{game}-error-{number}.scenario");
        let path = Path::new(&name);
        if !host.is_taken(path) || holds_exactly(host, path, scenario) {
            write_atomically(host, path, scenario)?;
            return Ok(name);
        }
        number += 1;
    }
}

fn holds_exactly(host: &dyn Host, path: &Path, text: &str) -> bool {
    read_bytes(host, path, text.len()).is_ok_and(|bytes| bytes == text.as_bytes())
}
