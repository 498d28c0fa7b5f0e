//! `sandtable sim` and `sandtable perft`.

use super::{Findings, note, warn};
use crate::failure::{Failure, Result};
use crate::files::{Extras, Library};
use crate::view::table;
use crate::watch;
use crate::workbench::Reply;
use sandtable_engine::game::{Referee, Start};
use sandtable_engine::playtest::{self, Batch, Bot};
use serde_json::json;
use std::time::Instant;

#[derive(clap::Args)]
pub struct Flags {
    game: String,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100)]
    games: u64,
    /// Decides every game's dice and every bot's choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// A bot for each seat, or one for all: random, busy or uniform
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_value = "random")]
    bots: Vec<String>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    extras: Extras,
}

pub fn run(library: &Library, flags: &Flags) -> Result<Findings> {
    let rules = library.load(&flags.game, &flags.extras)?;
    warn(&rules);
    let mut bots: Vec<Bot> = flags.bots.iter().map(|name| Bot::parse(name)).collect::<Result<_, _>>()?;
    match (bots.len(), rules.players.len()) {
        (1, seats) => bots = vec![bots[0]; seats],
        (given, seats) if given != seats => {
            return Err(Failure::new(format!("this game has {seats} seats, but {given} bots were named")));
        }
        _ => {}
    }
    // A set-up that cannot be played, such as an illegal line-up, is the input's fault and not a result.
    Referee::new(rules.clone(), watch::limits()).start(Start::default(), false)?;
    watch::catch_interrupts();
    let threads = flags
        .threads
        .map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);
    let batch = Batch {
        rules: rules.clone(),
        bots: bots.clone(),
        seed: flags.seed,
        games: flags.games,
        threads,
        watch: watch::limits(),
    };
    let started = Instant::now();
    let tally = batch.run();
    let seconds = started.elapsed().as_secs_f64();
    if let Some(failure) = &tally.first_failure {
        note(&format!(
            "game {} is the first of {} that failed:\n{}",
            failure.number, tally.errors, failure.error
        ));
    }
    let row = |label: String, games: u64| {
        vec![
            label,
            format!("{games:>6}"),
            format!("{:5.1}%", 100.0 * games as f64 / tally.games.max(1) as f64),
        ]
    };
    let seats = rules.seats().map(|seat| {
        row(
            format!("{seat} {} ({}) wins", rules[seat].name, bots[seat.index()].name()),
            tally.wins[seat.index()],
        )
    });
    let rest = [("drawn", tally.draws), ("unfinished", tally.unfinished), ("errors", tally.errors)]
        .map(|(label, games)| row(label.to_owned(), games));
    let ways = tally.ways.iter().map(|(way, &games)| row(format!("  ended by: {way}"), games));
    let stopped = if watch::is_interrupted() { " before Ctrl-C" } else { "" };
    let text = format!(
        "{}: {} games{stopped}, seed {}\n{}\n{} actions in {seconds:.2} s",
        rules.about.name,
        tally.games,
        flags.seed,
        table(&seats.chain(rest).chain(ways).collect::<Vec<_>>()),
        tally.actions,
    );
    let value = json!({
        "games": tally.games, "wins": tally.wins, "draws": tally.draws, "unfinished": tally.unfinished,
        "errors": tally.errors, "actions": tally.actions, "seconds": seconds, "ways": tally.ways,
    });
    Ok(Findings { reply: Reply { value, text, changed: false }, passed: tally.errors == 0 })
}

#[derive(clap::Args)]
pub struct PerftFlags {
    game: String,
    /// How many whole turns to look ahead
    #[arg(value_parser = clap::value_parser!(u8).range(1..=64))]
    depth: u8,
    /// Decides the dice, if the game has any
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    extras: Extras,
}

pub fn perft(library: &Library, flags: &PerftFlags) -> Result<Findings> {
    let mut referee = Referee::new(library.load(&flags.game, &flags.extras)?, watch::limits());
    let nodes = playtest::perft(&mut referee, flags.depth.into(), flags.seed)?;
    let rows: Vec<Vec<String>> = nodes
        .iter()
        .zip(1..)
        .map(|(count, depth)| vec![format!("depth {depth}"), count.to_string()])
        .collect();
    Ok(Reply { value: json!({ "nodes": nodes }), text: table(&rows), changed: false }.into())
}
