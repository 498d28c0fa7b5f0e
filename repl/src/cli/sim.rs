//! `sandtable sim`, `compare`, `sweep` and `merge`.

use super::{Findings, note, progress, warn};
use crate::failure::{Failure, Result};
use crate::files::{Replacement, shown, write_atomically};
use crate::lab::{Change, Plan, Question, Results, Seating, Sheet};
use crate::library::Library;
use crate::view::Paint;
use crate::watch;
use crate::workbench::{Reply, SaveFile};
use sandtable_engine::game::{SAVE_FORMAT, Save};
use sandtable_engine::playtest::Ending;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Instant;

/// Where the games that went wrong are saved.
const FAULTS: &str = "sandtable-faults";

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
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Writes a page of charts
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Writes a sheet with one row for each game
    #[arg(long, value_name = "FILE.csv")]
    csv: Option<PathBuf>,
    /// Plays one share of the games, and prints JSON for `merge`
    #[arg(long, value_name = "I/N", value_parser = share)]
    shard: Option<(u64, u64)>,
    /// Opens one game of the batch in the REPL, instead of playing them all
    #[arg(long, value_name = "NUMBER", value_parser = clap::value_parser!(u64).range(1..), conflicts_with_all = ["report", "csv", "shard"])]
    pub open: Option<u64>,
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("difference").required(true).multiple(true))]
pub struct Changes {
    /// Changes a card; SIDE:CARD.STAT confines it to one side, and option.NAME sets an option
    #[arg(long, value_name = "CARD.STAT=VALUE", group = "difference")]
    change: Vec<String>,
    /// Adds a pack to the changed rules
    #[arg(long, value_name = "PACK", group = "difference")]
    against: Vec<PathBuf>,
    /// The seat, faction or line-up whose score is reported [default: p1]
    #[arg(long = "for", value_name = "SIDE")]
    side: Option<String>,
}

fn share(text: &str) -> Result<(u64, u64), String> {
    let numbers = text.split_once('/').and_then(|(part, count)| part.parse().ok().zip(count.parse().ok()));
    numbers
        .filter(|(part, count)| (1..=*count).contains(part))
        .ok_or("write 1/4 for the first of four shards".into())
}

impl Changes {
    pub fn question(self, is_sweep: bool) -> Result<Question> {
        let changes = self.change.iter().map(|text| Change::parse(text)).collect::<Result<_>>()?;
        Ok(Question { is_sweep, changes, against: self.against, side: self.side, ..Question::default() })
    }
}

pub fn plan(library: &Library, flags: &Flags, question: Question) -> Result<Plan> {
    let question = Question { swap: flags.swap, lineups: flags.meeting.clone(), ..question };
    let mut plan = Plan::new(library, &flags.seating, &question)?;
    plan.batch.shard = flags.shard.unwrap_or((1, 1));
    plan.batch.threads = flags.threads.map_or(plan.batch.threads, usize::from);
    plan.batch.arms.iter().take(1).for_each(|arm| warn(&arm.table(1).rules));
    Ok(plan)
}

/// One game as a save, and what went wrong in it. A save stops before a command that fails.
pub fn record(plan: &Plan, arm: usize, number: u64) -> (SaveFile, Option<String>) {
    /// How much is kept of a game that never ends.
    const LONGEST: usize = 2_000;
    let mut played = plan.batch.replay(arm, number);
    let fault = match played.ending {
        Ending::Finished(_) => None,
        Ending::Unfinished => {
            played.commands.truncate(LONGEST);
            Some(format!("Game {number} never ends."))
        }
        Ending::Failed(error) => {
            let command = if played.was_choosing { None } else { played.commands.pop() };
            let at = command.map_or(String::new(), |command| format!(" at `{command}`"));
            Some(format!("Game {number} fails{at}:\n{error}"))
        }
    };
    let save = Save {
        sandtable_save: SAVE_FORMAT,
        start: played.start,
        commands: played.commands.into_iter().map(|command| (0, command)).collect(),
        current: 0,
        rules: vec![plan.batch.arms[arm].table(number).rules.bundle.clone()],
    };
    (SaveFile::new(save, &plan.game, plan.extras(arm, number)), fault)
}

fn save_fault(plan: &Plan, arm: usize, number: u64) -> Result<String> {
    let ((save, fault), batch) = (record(plan, arm, number), &plan.batch);
    let version = if batch.arms.len() > 1 { format!("-rules-{}", arm + 1) } else { String::new() };
    let (game, seed) = (batch.arms[arm].table(number).rules.id(), batch.seed);
    let path = Path::new(FAULTS).join(format!("{game}-seed-{seed}{version}-game-{number}.sandtable"));
    note(&fault.unwrap_or_else(|| format!("Game {number} ran out of time, but not when played again.")));
    std::fs::create_dir_all(FAULTS).map_err(|error| Failure::file(FAULTS.as_ref(), error))?;
    write_atomically(&path, &save.text()?)?;
    Ok(format!("`sandtable replay {}` tells it, and `load` in the REPL opens it.\n", shown(&path)))
}

fn present(results: &Results, report: Option<&Path>, is_shard: bool, paint: Paint) -> Findings {
    let written = report.map(|path| write_atomically(path, results.page())).transpose();
    written.as_ref().err().into_iter().for_each(|failure| note(&failure.labelled()));
    let value = results.json(is_shard);
    let text = if is_shard { value.to_string() } else { results.text(paint) };
    let passed = written.is_ok() && results.tallies.iter().all(|tally| tally.errors == 0);
    Findings { reply: Reply { value, text, changed: false }, passed }
}

pub fn run(plan: &Plan, flags: &Flags, paint: Paint) -> Result<Findings> {
    // A file that cannot be written is found out before the games are played.
    flags.report.as_deref().map(Replacement::new).transpose()?;
    let sheet = flags.csv.as_deref().map(|path| Sheet::new(plan, path)).transpose()?.map(Mutex::new);
    watch::catch_interrupts();
    let numbers = plan.batch.numbers();
    let (bar, started) = (progress(numbers.end - numbers.start, "games"), Instant::now());
    let tallies = plan.batch.run(&|rows| {
        bar.inc(1);
        sheet.iter().flat_map(Mutex::lock).for_each(|mut sheet| sheet.add(rows));
    });
    let results = Results::new(plan, tallies, started.elapsed().as_secs_f64());
    bar.finish_and_clear();
    watch::clear_interrupt();
    for (arm, tally) in results.tallies.iter().enumerate() {
        for &number in &tally.faults {
            note(&save_fault(plan, arm, number).unwrap_or_else(|failure| failure.labelled()));
        }
    }
    let mut findings = present(&results, flags.report.as_deref(), flags.shard.is_some(), paint);
    if let Some(Err(failure)) = sheet.and_then(|sheet| sheet.into_inner().ok()).map(Sheet::finish) {
        note(&failure.labelled());
        findings.passed = false;
    }
    Ok(findings)
}

pub fn merge(shards: &[PathBuf], report: Option<&Path>, paint: Paint) -> Result<Findings> {
    Ok(present(&Results::merge(shards)?, report, false, paint))
}
