//! `sandtable sim`, `compare`, `sweep` and `merge`.

use crate::failure::{Failure, Result};
use crate::files::{Outputs, Sort, create_folders, shown};
use crate::host::Host;
use crate::lab::{Plan, Question, Results, Seating, Sheet, profile_reply};
use crate::library::Change;
use crate::library::{Library, SaveFile};
use crate::reply::{Findings, Reply};
use crate::show::Paint;
use sandtable_engine::game::Save;
use sandtable_engine::playtest::{Clock, Ending, Profile};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

/// Where the games that went wrong are saved.
const FAULTS: &str = "sandtable-faults";

/// How many commands are kept of a game that never ends.
const MOST_COMMANDS_KEPT: usize = 2_000;

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    seating: Seating,
    /// Moves each bot, with its --lineup, one seat on after each game
    #[arg(long)]
    swap: bool,
    /// Plays these line-ups, or `all`, against each other in both seats
    #[arg(long = "lineups", value_name = "A,B", value_delimiter = ',', conflicts_with = "lineups")]
    meeting: Vec<String>,
    /// Reports on this faction or line-up, which takes each seat in turn against each of --lineups
    #[arg(long, value_name = "NAME", conflicts_with = "lineups")]
    challenger: Option<String>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Writes a page of charts
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Writes a sheet with one row for each game
    #[arg(long, value_name = "FILE.csv")]
    csv: Option<PathBuf>,
    /// Replaces an output even if it is another sort of file, or an input
    #[arg(long)]
    force: bool,
    /// Leaves out the games that check a finding under a second bot and against simple plans
    #[arg(long)]
    no_checks: bool,
    /// Plays one share of the games, and prints JSON for `merge`
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    shard: Option<(u64, u64)>,
    /// Takes the games from shards of this same batch, and plays only the checks
    #[arg(
        long,
        value_name = "FILE",
        num_args = 1..,
        conflicts_with_all = ["csv", "shard", "open", "profile"]
    )]
    from_shards: Vec<PathBuf>,
    /// Opens one game of the batch in the REPL, instead of playing them all
    #[arg(
        long,
        value_name = "NUMBER",
        value_parser = clap::value_parser!(u64).range(1..),
        conflicts_with_all = ["report", "csv", "shard"]
    )]
    pub open: Option<u64>,
    /// Says which functions, selectors and formations the time goes on, instead of who won
    #[arg(long, conflicts_with_all = ["report", "csv", "shard", "open", "threads"])]
    profile: bool,
}

#[derive(clap::Args)]
pub struct MergeFlags {
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    /// Writes a page of charts
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Replaces an output even if it is another sort of file, or an input
    #[arg(long)]
    force: bool,
}

// `changes` is the `--change` that every command takes, which here is the difference under test.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("difference").arg("changes").required(true).multiple(true))]
pub struct Changes {
    /// Adds a pack to the changed rules
    #[arg(long, value_name = "PACK", group = "difference")]
    against: Vec<PathBuf>,
    /// The seat, faction or line-up whose score is reported [default: p1]
    #[arg(long = "for", value_name = "SIDE")]
    side: Option<String>,
}

#[derive(clap::Args)]
pub struct Baseline {
    /// Compares the game with an earlier version: a save of it, or another game, folder or zip
    #[arg(long, value_name = "EARLIER", group = "difference")]
    pub since: Option<PathBuf>,
}

// It must follow `Flags`, since it changes the default of their `--games`.
#[derive(clap::Args)]
#[command(mut_arg("games", |games| games.default_value_if("until_sure", "true", "10000")))]
pub struct Stopping {
    /// Stops as soon as the verdict is sure; --games is then the most to play, by default 10000
    #[arg(long, conflicts_with_all = ["shard", "from_shards", "profile"])]
    pub until_sure: bool,
}

/// Reads `I/N`.
fn parse_shard(text: &str) -> Result<(u64, u64), String> {
    if let Some((part, count)) = text.split_once('/')
        && let Ok(part) = part.parse::<u64>()
        && let Ok(count) = count.parse::<u64>()
        && (1..=count).contains(&part)
    {
        return Ok((part, count));
    }
    Err("write 1/4 for the first of four shards".to_owned())
}

impl Changes {
    /// Takes each `--change` out of the flags, so that it holds on one side of the comparison only.
    pub fn question(self, flags: &mut Flags, is_sweep: bool) -> Result<Question> {
        let typed = std::mem::take(&mut flags.seating.extras.changes);
        let changes = typed.iter().map(|text| Change::parse(text)).collect::<Result<_>>()?;
        Ok(Question { is_sweep, changes, against: self.against, side: self.side, ..Question::default() })
    }
}

pub fn plan(library: &Library, flags: &Flags, question: Question) -> Result<Plan> {
    let question = Question {
        swap: flags.swap,
        lineups: flags.meeting.clone(),
        challenger: flags.challenger.clone(),
        ..question
    };
    let mut plan = Plan::new(library, &flags.seating, &question)?;
    if let Some(shard) = flags.shard {
        plan.batch.shard = shard;
    }
    if let Some(threads) = flags.threads {
        plan.batch.threads = threads.into();
    }
    // What was doubtful in an earlier version can no longer be mended.
    let present = usize::from(question.since.is_some());
    library.warn(&plan.batch.variants[present].seating(1).rules);
    Ok(plan)
}

pub fn run(library: &Library, plan: &Plan, flags: &Flags, paint: Paint) -> Result<Findings> {
    if flags.profile {
        return Ok(profile(library, plan));
    }
    let host = library.host();
    let mut outputs = Outputs::new(host, flags.force);
    outputs.protect_rules(plan.bundles());
    for shard in &flags.from_shards {
        outputs.protect(shard);
    }
    if let Some(report) = &flags.report {
        outputs.check_ahead(report, Sort::Report)?;
        if let Some(csv) = &flags.csv {
            outputs.require_apart(report, csv)?;
        }
    }
    let sheet = match &flags.csv {
        Some(path) => Some(Mutex::new(Sheet::new(&outputs, plan, path)?)),
        None => None,
    };

    plan.warn_of_weights(host);
    let mut results = if flags.from_shards.is_empty() {
        play(host, plan, sheet.as_ref())
    } else {
        Results::of_shards(host, plan, &flags.from_shards)?
    };
    let mut failed_writes = Vec::new();
    for (variant, tally) in results.tallies.iter().enumerate() {
        for &number in &tally.faults {
            if let Err(failure) = save_fault(host, &outputs, plan, variant, number) {
                failed_writes.push(failure);
            }
        }
    }
    if let Some(sheet) = sheet
        && let Err(failure) = sheet.into_inner().unwrap_or_else(PoisonError::into_inner).finish()
    {
        failed_writes.push(failure);
    }
    if !flags.no_checks && flags.shard.is_none() {
        results.check(host, plan);
    }
    if let Err(failure) = write_report(host, &outputs, &results, flags.report.as_deref()) {
        failed_writes.push(failure);
    }

    let reply = if flags.shard.is_some() {
        let value = results.shard_json();
        let text = value.to_string();
        Reply::new(value, text)
    } else {
        Reply::new(results.json(), results.text(paint))
    };
    Ok(conclude(host, &results, &failed_writes, reply))
}

pub fn merge(library: &Library, flags: &MergeFlags, paint: Paint) -> Result<Findings> {
    let host = library.host();
    let mut outputs = Outputs::new(host, flags.force);
    for shard in &flags.shards {
        outputs.protect(shard);
    }
    if let Some(report) = &flags.report {
        outputs.check_ahead(report, Sort::Report)?;
    }
    let results = Results::merge(host, &flags.shards)?;
    let failed_write = write_report(host, &outputs, &results, flags.report.as_deref()).err();
    let reply = Reply::new(results.json(), results.text(paint));
    Ok(conclude(host, &results, failed_write.as_slice(), reply))
}

/// Times the games until they are over or interrupted.
fn profile(library: &Library, plan: &Plan) -> Findings {
    let host = library.host();
    host.catch_interrupts();
    let numbers = plan.batch.numbers();
    let progress = host.progress(numbers.end - numbers.start, "games");
    let timekeeper = library.clone();
    let clock: Clock = Arc::new(move || timekeeper.host().now());
    let profile = Profile::of(&plan.batch, &clock, || {
        progress.advance(1);
        !plan.batch.watch.as_ref().is_some_and(|watch| watch.is_interrupted())
    });
    Findings { reply: profile_reply(&profile), passed: true }
}

/// Plays the games until they are over or interrupted.
fn play(host: &dyn Host, plan: &Plan, sheet: Option<&Mutex<Sheet<'_>>>) -> Results {
    host.catch_interrupts();
    let numbers = plan.batch.numbers();
    let progress = host.progress(numbers.end - numbers.start, "games");
    let started = host.now();
    let tallies = plan.play(host, &|rows| {
        progress.advance(1);
        if let Some(sheet) = sheet
            && let Ok(mut sheet) = sheet.lock()
        {
            sheet.add(rows);
        }
    });
    let seconds = host.now().saturating_sub(started).as_secs_f64();
    // An interruption is forgotten, so that the games that went wrong can be played again and saved.
    host.catch_interrupts();
    Results::new(plan, tallies, seconds)
}

/// Writes the report, if one is wanted.
fn write_report(
    host: &dyn Host,
    outputs: &Outputs<'_>,
    results: &Results,
    path: Option<&Path>,
) -> Result<()> {
    match path {
        Some(path) => outputs.write(path, Sort::Report, results.page(host.front_end())),
        None => Ok(()),
    }
}

/// The figures are given even if a file could not be written. All is well if every file was, and no game hit
/// an error.
fn conclude(host: &dyn Host, results: &Results, failed_writes: &[Failure], reply: Reply) -> Findings {
    for failure in failed_writes {
        host.note(&failure.labelled());
    }
    let passed = failed_writes.is_empty() && results.tallies.iter().all(|tally| tally.errors == 0);
    Findings { reply, passed }
}

/// One game under the last version of the rules as a save, and what went wrong in it.
pub fn record_last(plan: &Plan, number: u64) -> (SaveFile, Option<String>) {
    record(plan, plan.batch.variants.len() - 1, number)
}

/// One game as a save, and what went wrong in it. A save stops before a command that fails.
fn record(plan: &Plan, variant: usize, number: u64) -> (SaveFile, Option<String>) {
    let mut played = plan.batch.replay(variant, number);
    let fault = match played.ending {
        Ending::Finished(_) => None,
        Ending::Unfinished => {
            if played.commands.len() > MOST_COMMANDS_KEPT {
                played.commands.truncate(MOST_COMMANDS_KEPT);
                played.state = None;
            }
            Some(format!("Game {number} never ends."))
        }
        Ending::Failed(error) => {
            let failed = if played.was_choosing { None } else { played.commands.pop() };
            Some(match failed {
                Some(command) => format!("Game {number} fails at `{command}`:\n{error}"),
                None => format!("Game {number} fails:\n{error}"),
            })
        }
    };
    let seated = plan.batch.variants[variant].seating(number);
    let save = Save::of_commands(&seated.rules, played.start, played.commands, played.state.as_ref());
    let mut file = SaveFile::new(save, &plan.game, plan.extras(variant, number));
    for (seat, bot) in seated.rules.seats().zip(&seated.bots) {
        file.played_by_bots.push((seat.to_string(), bot.to_string()));
    }
    (file, fault)
}

/// Tells what went wrong in a game, saves it, and tells how to look at the save.
fn save_fault(
    host: &dyn Host,
    outputs: &Outputs<'_>,
    plan: &Plan,
    variant: usize,
    number: u64,
) -> Result<()> {
    let (save, fault) = record(plan, variant, number);
    host.note(&fault.unwrap_or_else(|| format!("Game {number} ran out of time, but not when played again.")));

    let batch = &plan.batch;
    let game = batch.variants[variant].seating(number).rules.id();
    let version = if batch.variants.len() > 1 { format!("-rules-{}", variant + 1) } else { String::new() };
    let folder = Path::new(FAULTS);
    let path = folder.join(format!("{game}-seed-{}{version}-game-{number}.sandtable", batch.seed));
    create_folders(host, folder)?;
    outputs.write(&path, Sort::Save, save.text()?)?;
    let by_command =
        format!("`sandtable replay {}` tells it, and `load` in the REPL opens it.\n", shown(&path));
    host.note(host.front_end().choose(by_command.as_str(), "Download it below, and Load opens it."));
    Ok(())
}
