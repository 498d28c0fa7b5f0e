//! Speed and memory, as ratios within one run: `cargo bench`.

use sandtable::files::{Extras, Library};
use sandtable::workbench::Workbench;
use sandtable_engine::game::{Referee, load};
use sandtable_engine::pack::{Pack, Rules};
use sandtable_engine::playtest::{Bot, play_out};
use sandtable_engine::text::SourceFile;
use std::sync::Arc;
use std::time::{Duration, Instant};

#[global_allocator]
static ALLOCATOR: sandtable::watch::Counting = sandtable::watch::Counting;

const GAMES: [&str; 5] = ["breakthrough", "tic-tac-toe", "attrition", "wild-spaces", "wartime"];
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

/// The actions a second of the `random` bot on one thread, with the sandbox's limits on.
fn rate(rules: &Arc<Rules>) -> f64 {
    let mut referee = Referee::new(Arc::clone(rules), sandtable::watch::limits());
    let (started, mut actions, mut number) = (Instant::now(), 0, 0);
    while started.elapsed() < Duration::from_millis(400) {
        number += 1;
        actions += play_out(&mut referee, &[Bot::Random; 2], 0, number, false).actions;
    }
    actions as f64 / started.elapsed().as_secs_f64()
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

/// The time to load and check Wild Spaces with a pack of so many cards, each with a script.
fn pack_time(library: &Library, cards: usize) -> f64 {
    let card = |n: usize| {
        format!(
            "[cards.c{n}]\nextends = 'engineer_team'\nspd = {n}\nscript = 'fn after_moved(me) {{ me.damage += {n}; }}'\n"
        )
    };
    let mut bundle = library.bundle("wild-spaces", &Extras::default()).expect("the game is there");
    bundle.packs.push(Pack {
        name: "many".into(),
        files: vec![SourceFile { path: "many.toml".into(), text: (0..cards).map(card).collect() }],
    });
    best(|| drop(load(bundle.clone()).expect("the pack loads")))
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
    // Interleaved, so that a slow spell of the machine falls on all of them.
    let rates = (0..ROUNDS)
        .fold([0.0f64; GAMES.len()], |best, _| std::array::from_fn(|at| best[at].max(rate(&rules[at]))));
    println!(
        "| Game | Opening, of 50 ms | Median command, of 1 ms | 99th percentile | Random actions a second | Of Breakthrough's |\n|---|---|---|---|---|---|"
    );
    for ((game, rules), rate) in GAMES.iter().zip(&rules).zip(rates) {
        let opening = best(|| drop(Workbench::new(library.clone()).run(game).expect("the game opens")));
        let (median, slow) = command_times(&library, game, rules);
        println!(
            "| {game} | {:.2} | {:.3} | {:.2} | {rate:.0} | {:.3} |",
            opening / 0.05,
            median / 0.001,
            slow / 0.001,
            rate / rates[0]
        );
    }
    if let Some(peak) = peak_megabytes() {
        println!("\nPeak memory for all of that: {:.2} of 50 MB.", peak / 50.0);
    }
    println!(
        "A pack of 1,000 cards loads and checks in {:.1} times the time of one with 100.",
        pack_time(&library, 1000) / pack_time(&library, 100)
    );
}
