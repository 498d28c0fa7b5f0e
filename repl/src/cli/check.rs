//! `sandtable check`: every mistake that loading finds, and then any that a few games run into.

use super::{Findings, note};
use crate::failure::{Failure, Result};
use crate::files::write_atomically;
use crate::library::{Extras, Library};
use crate::print::{Press, guarded};
use crate::view::count;
use crate::watch;
use crate::workbench::{Opening, Reply};
use sandtable_engine::game::{Error, Game, Referee, Start, load};
use sandtable_engine::playtest::{Bot, Ending, Played, play_out};
use sandtable_engine::text::Diagnostic;
use serde_json::json;
use std::path::Path;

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

/// The mistakes and warnings of one game.
fn check(library: &Library, name: &str, flags: &Flags) -> Result<Vec<Diagnostic>> {
    let (bundle, homes) = library.bundle_with_homes(name, &flags.extras)?;
    let rules = match load(bundle) {
        Ok(rules) => rules,
        Err(report) => return Ok(report.0),
    };
    let pictures = guarded(|| Press::new(&rules, &homes).err())?.unwrap_or_default().0;
    let (mut game, _) = Game::new(rules.clone(), Start { seed: 0, blank: true }, watch::limits())?;
    let (mut found, mut referee) = (
        [pictures, rules.warnings.0.clone(), game.unused()?.0].concat(),
        Referee::new(rules.clone(), watch::limits()),
    );
    let games =
        [Bot::Random, Bot::Busy].into_iter().flat_map(|bot| (1..=GAMES).map(move |number| (bot, number)));
    let (mut has_waited, mut is_running) = (false, false);
    for (bot, number) in games.filter(|_| !flags.no_play) {
        let played = play_out(&mut referee, &vec![bot; rules.players.len()], 0, number, true);
        has_waited |= played.state.as_ref().is_none_or(|state| state.now.0 > 0);
        is_running |= played.state.as_ref().is_some_and(|state| state.next_expiry().is_some());
        if let Ending::Failed(Error::Mistake(report)) = &played.ending {
            let kept = keep(rules.id(), &reproduction(name, &flags.extras, &played));
            let kept = kept.map_or_else(
                |failure| format!("no scenario could be written: {failure}"),
                |path| format!("`sandtable test {path}` reproduces this"),
            );
            let hinted = |it: &Diagnostic| Diagnostic {
                hint: Some(it.hint.iter().chain([&kept]).cloned().collect::<Vec<_>>().join("\n")),
                ..it.clone()
            };
            found.extend(report.0.iter().map(hinted));
            break;
        }
    }
    if is_running && !has_waited {
        let hint = "give a phase a length, as in `takes = \"15s\"`; otherwise bots move the clock only when nobody can act";
        let (message, location) = (
            "timers ran in the bots' games, but no time passed".to_owned(),
            rules.sources.locate(rules.phases[0].about.span),
        );
        found.push(Diagnostic {
            warning: true,
            message,
            location,
            hint: Some(hint.to_owned()),
            notes: vec![],
        });
    }
    Ok(found)
}

/// A scenario that plays a failed game again, and passes once the fault is mended.
fn reproduction(game: &str, extras: &Extras, played: &Played) -> String {
    let opening = Opening {
        game: game.to_owned(),
        extras: extras.clone(),
        seed: Some(played.start.seed),
        ..Opening::default()
    };
    let commands: String = played.commands.iter().map(|command| format!("{command}\n")).collect();
    let then = if played.was_choosing { "legal\n" } else { "" };
    format!(
        "{}\n\nscenario A game in which a script failed\n{commands}{then}expect game.round >= 1\n",
        opening.heading(Path::new("."))
    )
}

/// Writes a scenario into the current folder, under a name that is free or already holds it.
fn keep(game: &str, scenario: &str) -> Result<String> {
    let names = (1..).map(|number| format!("{game}-error-{number}.scenario"));
    let free = |name: &String| {
        Path::new(name).symlink_metadata().is_err()
            || std::fs::read_to_string(name).is_ok_and(|text| text == scenario)
    };
    let name = names.into_iter().find(free).unwrap_or_default();
    write_atomically(Path::new(&name), scenario).map(|()| name)
}

pub fn run(library: &Library, flags: &Flags) -> Result<Findings> {
    let (mut lines, mut all) = (Vec::new(), Vec::new());
    for game in flags.game.clone().map_or_else(|| library.games(), |game| [game].into()) {
        let found = check(library, &game, flags)?;
        found
            .iter()
            .for_each(|diagnostic| note(&format!("{}\n", Failure::new(diagnostic.to_string()).labelled())));
        let warnings = found.iter().filter(|diagnostic| diagnostic.warning).count();

        lines.push(if found.is_empty() {
            format!("{game}: ok")
        } else {
            format!("{game}: {}, {}", count(found.len() - warnings, "mistake"), count(warnings, "warning"))
        });
        all.extend(found);
    }
    let passed = all.iter().all(|diagnostic| diagnostic.warning);
    Ok(Findings {
        reply: Reply {
            value: json!({ "ok": passed, "problems": all }),
            text: lines.join("\n"),
            changed: false,
        },
        passed,
    })
}
