//! `sandtable check`: every mistake that loading finds, and then any that a few games run into.

use super::{Findings, note};
use crate::failure::{Failure, Result};
use crate::files::{Extras, Library};
use crate::watch;
use crate::workbench::Reply;
use sandtable_engine::game::{Error, Referee};
use sandtable_engine::playtest::{Bot, Ending, play_out};
use sandtable_engine::text::Diagnostic;
use serde_json::json;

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
fn check(library: &Library, game: &str, flags: &Flags) -> Result<Vec<Diagnostic>> {
    let rules = match library.load(game, &flags.extras) {
        Ok(rules) => rules,
        Err(Failure::Game(Error::Mistake(report))) => return Ok(report.0),
        Err(other) => return Err(other),
    };
    let (mut found, mut referee) = (rules.warnings.0.clone(), Referee::new(rules.clone(), watch::limits()));
    let games =
        [Bot::Random, Bot::Busy].into_iter().flat_map(|bot| (1..=GAMES).map(move |number| (bot, number)));
    for (bot, number) in games.filter(|_| !flags.no_play) {
        if let Ending::Failed(Error::Mistake(report)) =
            play_out(&mut referee, &vec![bot; rules.players.len()], 0, number, false).ending
        {
            found.extend(report.0);
            break;
        }
    }
    Ok(found)
}

pub fn run(library: &Library, flags: &Flags) -> Result<Findings> {
    let (mut lines, mut all) = (Vec::new(), Vec::new());
    for game in flags.game.clone().map_or_else(|| library.games(), |game| [game].into()) {
        let found = check(library, &game, flags)?;
        found
            .iter()
            .for_each(|diagnostic| note(&format!("{}\n", Failure::new(diagnostic.to_string()).labelled())));
        let warnings = found.iter().filter(|diagnostic| diagnostic.warning).count();
        let count = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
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
