//! How long a designer waits, as shares of the aims: `cargo bench`.

use sandtable::native::{CountingAllocator, NativeHost};
use sandtable_engine::game::Referee;
use sandtable_engine::pack::Rules;
use sandtable_engine::playtest::{Bot, play_out};
use sandtable_workbench::commands::Role;
use sandtable_workbench::failure::Result;
use sandtable_workbench::library::{Extras, Library};
use sandtable_workbench::session::{Keeper, Session, Settings, Shelf};
use sandtable_workbench::table::{Links, Table};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

const GAMES: [&str; 3] = ["attrition", "wild-spaces", "wartime"];
const ROUNDS: usize = 5;

/// The least of several timings, in seconds, since noise only ever adds.
fn best(mut work: impl FnMut()) -> f64 {
    let mut least = f64::MAX;
    for _ in 0..ROUNDS {
        let started = Instant::now();
        work();
        least = least.min(started.elapsed().as_secs_f64());
    }
    least
}

fn new_session(library: &Library) -> Session {
    Session::new(library.clone(), Settings::default())
}

/// The time of each typed command over whole games of the `busy` bot, in seconds, shortest first.
fn command_times(library: &Library, game: &str, rules: &Arc<Rules>) -> Vec<f64> {
    let mut times = Vec::new();
    let mut session = new_session(library);
    for number in 1..=3 {
        let played = play_out(&mut Referee::new(Arc::clone(rules), None), &[Bot::Busy; 2], 0, number, true);
        session.run(&format!("game {game} --seed {}", played.start.seed)).expect("the game opens");
        for command in &played.commands {
            let line = command.to_string();
            let started = Instant::now();
            session.run(&line).expect("a recorded command replays");
            times.push(started.elapsed().as_secs_f64());
        }
    }
    times.sort_by(f64::total_cmp);
    times
}

struct ScratchShelf(tempfile::TempDir);

impl Shelf for ScratchShelf {
    fn claim(&mut self) -> Result<PathBuf> {
        Ok(self.0.path().join("kept.sandtable"))
    }

    fn fresh_path(&mut self, _: bool) -> Result<PathBuf> {
        Ok(self.0.path().join("earlier.sandtable"))
    }

    fn left(&self) -> Vec<PathBuf> {
        Vec::new()
    }
}

/// The time of 128 commands at a table after so many others, each kept on disk and drawn.
fn table_time(library: &Library, earlier: usize) -> f64 {
    const LINES: [&str; 2] = ["place a1", "remove a1"];
    let mut session = new_session(library);
    session.run("tic-tac-toe").expect("the game opens");
    for line in LINES.iter().cycle().take(earlier) {
        session.run(line).expect("the cell is free, and then taken");
    }
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    session.start_keeping(Keeper::new(Box::new(ScratchShelf(folder))));
    let mut table = Table::new(Links::new(&NativeHost).expect("secrets can be made"));
    best(|| {
        for line in LINES.iter().cycle().take(128) {
            session.run(line).expect("the cell is free, and then taken");
            drop(table.update(&session, Role::Host, Duration::ZERO));
        }
    })
}

fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kilobytes: f64 = peak.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1024.0)
}

fn main() {
    let library = Library::new(Arc::new(NativeHost), None).expect("the current folder is there");
    let rules = GAMES.map(|game| library.load(game, &Extras::default()).expect("the game loads"));
    println!("| Game | Opening, of 50 ms | Median command, of 1 ms | 99th percentile |\n|---|---|---|---|");
    for (game, rules) in GAMES.iter().zip(&rules) {
        let opening = best(|| drop(new_session(&library).run(game).expect("the game opens")));
        let times = command_times(&library, game, rules);
        let median = times[times.len() / 2];
        let slow = times[times.len() * 99 / 100];
        println!("| {game} | {:.2} | {:.3} | {:.2} |", opening / 0.05, median / 0.001, slow / 0.001);
    }
    if let Some(peak) = peak_megabytes() {
        println!("\nPeak memory for all of that: {:.2} of 50 MB.", peak / 50.0);
    }
    let late = table_time(&library, 50_000) / table_time(&library, 500);
    println!("\nA move at a table after 50,000 others, of one after 500: {late:.2}.");
}
