//! How long a designer waits, as shares of the aims: `cargo bench`.

use sandtable::library::{Extras, Library};
use sandtable::workbench::Workbench;
use sandtable_engine::game::Referee;
use sandtable_engine::pack::Rules;
use sandtable_engine::playtest::{Bot, play_out};

use std::sync::Arc;
use std::time::Instant;

#[global_allocator]
static ALLOCATOR: sandtable::watch::Counting = sandtable::watch::Counting;

const GAMES: [&str; 3] = ["attrition", "wild-spaces", "wartime"];
const ROUNDS: usize = 5;

/// The least of several timings, in seconds, since noise only ever adds.
fn best(mut work: impl FnMut()) -> f64 {
    let time = |_| {
        let started = Instant::now();
        work();
        started.elapsed().as_secs_f64()
    };
    (0..ROUNDS).map(time).fold(f64::MAX, f64::min)
}

/// The median and slowest time of a typed command over whole games of the `busy` bot, in seconds.
fn command_times(library: &Library, game: &str, rules: &Arc<Rules>) -> (f64, f64) {
    let (mut times, mut bench) = (Vec::new(), Workbench::new(library.clone()));
    for number in 1..=3 {
        let played = play_out(&mut Referee::new(Arc::clone(rules), None), &[Bot::Busy; 2], 0, number, true);
        bench.run(&format!("game {game} --seed {}", played.start.seed)).expect("the game opens");
        for command in &played.commands {
            let (line, started) = (command.to_string(), Instant::now());
            bench.run(&line).expect("a recorded command replays");
            times.push(started.elapsed().as_secs_f64());
        }
    }
    times.sort_by(f64::total_cmp);
    (times[times.len() / 2], times[times.len() * 99 / 100])
}

fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes: f64 = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?
        .split_whitespace()
        .next()?
        .parse()
        .ok()?;
    Some(kilobytes / 1024.0)
}

fn main() {
    let library = Library::new(None).expect("the current folder is there");
    let rules = GAMES.map(|game| library.load(game, &Extras::default()).expect("the game loads"));
    println!("| Game | Opening, of 50 ms | Median command, of 1 ms | 99th percentile |\n|---|---|---|---|");
    for (game, rules) in GAMES.iter().zip(&rules) {
        let opening = best(|| drop(Workbench::new(library.clone()).run(game).expect("the game opens")));
        let (median, slow) = command_times(&library, game, rules);
        println!("| {game} | {:.2} | {:.3} | {:.2} |", opening / 0.05, median / 0.001, slow / 0.001);
    }
    if let Some(peak) = peak_megabytes() {
        println!("\nPeak memory for all of that: {:.2} of 50 MB.", peak / 50.0);
    }
}
