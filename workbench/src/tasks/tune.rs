//! `sandtable tune`: looks for the smallest change that makes a side even, and writes it as a pack.

use crate::failure::{Failure, Result};
use crate::files::{Outputs, Sort, has_extension, shown};
use crate::lab::{Plan, Question, Seating, Tuned, Tuner};
use crate::library::{Change, Library};
use crate::reply::{Findings, Reply};
use crate::show::Paint;
use clap::Arg;
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(mut_arg("games", games_flag), mut_arg("bots", bots_flag))]
pub struct Flags {
    #[command(flatten)]
    seating: Seating,
    /// A figure, a count or an option that may change, with a range such as 1..5 or a list such as 2,4,8
    #[arg(long, value_name = "CARD.STAT=RANGE", required = true, num_args = 1..)]
    vary: Vec<String>,
    /// The seat, faction or line-up that is to be made even [default: p1]
    #[arg(long = "for", value_name = "SIDE")]
    side: Option<String>,
    /// The most games to play in all [default: ten times --games]
    #[arg(long, value_name = "N")]
    budget: Option<u64>,
    /// Moves each bot, with its --lineup, one seat on after each game
    #[arg(long)]
    swap: bool,
    /// Plays these line-ups, or `all`, against each other in both seats
    #[arg(long = "lineups", value_name = "A,B", value_delimiter = ',', conflicts_with = "lineups")]
    meeting: Vec<String>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Writes the changes as a pack, if they are confirmed to make the game even
    #[arg(short, long, value_name = "FILE.toml")]
    output: Option<PathBuf>,
    /// Replaces the output if it exists
    #[arg(long)]
    force: bool,
}

fn games_flag(flag: Arg) -> Arg {
    flag.default_value("1000").help("How many fresh games confirm the answer")
}

fn bots_flag(flag: Arg) -> Arg {
    flag.default_value("smart")
}

pub fn run(library: &Library, flags: &Flags, paint: Paint) -> Result<Findings> {
    let host = library.host();
    let question = Question {
        side: flags.side.clone(),
        swap: flags.swap,
        lineups: flags.meeting.clone(),
        ..Question::default()
    };
    let mut plan = Plan::new(library, &flags.seating, &question)?;
    if let Some(threads) = flags.threads {
        plan.batch.threads = threads.into();
    }
    let tuner = Tuner::new(&plan, &flags.vary, flags.budget, host.front_end())?;
    let fixed = flags.seating.extras.parsed_changes()?;
    let mut outputs = Outputs::new(host, flags.force);
    outputs.protect_rules(plan.bundles());
    if let Some(path) = &flags.output {
        if !has_extension(path, &["toml"]) {
            return Err(Failure::file(path, "this is to be a pack, so end its name with .toml"));
        }
        outputs.check_ahead(path, Sort::Draft)?;
        tuner.require_packable(&fixed)?;
    }
    library.warn(&plan.batch.variants[0].seating(1).rules);
    plan.warn_of_weights(host);

    let tuned = tuner.run(host);
    let mut value = tuned.json();
    let mut passed = !tuned.has_errors();
    let mut last_word = String::new();
    value["pack"] = json!(null);
    if let Some(path) = &flags.output {
        match write_pack(&outputs, path, &tuner, &tuned, fixed) {
            Ok(true) => {
                value["pack"] = json!(shown(path));
                last_word = format!("`--with {}` plays it.", shown(path));
            }
            Ok(false) => last_word = format!("{} was not written.", shown(path)),
            // The answer is given even if it could not be written.
            Err(failure) => {
                host.note(&failure.labelled());
                passed = false;
            }
        }
    }
    Ok(Findings { reply: Reply::new(value, tuned.text(paint, &last_word)), passed })
}

/// Says whether there was anything to write. The pack also holds `changes`, which every game had.
fn write_pack(
    outputs: &Outputs<'_>,
    path: &Path,
    tuner: &Tuner<'_>,
    tuned: &Tuned<'_>,
    mut changes: Vec<Change>,
) -> Result<bool> {
    let Some(found) = tuned.evening_changes() else { return Ok(false) };
    changes.extend(found);
    let description = format!("{} {}", tuned.verdict(), tuned.bots_note());
    outputs.write(path, Sort::Draft, tuner.pack(&changes, &description)?)?;
    Ok(true)
}
