//! `sandtable perft`.

use super::Findings;
use crate::failure::Result;
use crate::library::{Extras, Library};
use crate::view::table;
use crate::watch;
use crate::workbench::Reply;
use sandtable_engine::game::Referee;
use sandtable_engine::playtest;
use serde_json::json;

#[derive(clap::Args)]
pub struct Flags {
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

pub fn run(library: &Library, flags: &Flags) -> Result<Findings> {
    let mut referee = Referee::new(library.load(&flags.game, &flags.extras)?, watch::limits());
    let nodes = playtest::perft(&mut referee, flags.depth.into(), flags.seed)?;
    let rows: Vec<Vec<String>> = nodes
        .iter()
        .zip(1..)
        .map(|(count, depth)| vec![format!("depth {depth}"), count.to_string()])
        .collect();
    Ok(Reply { value: json!({ "nodes": nodes }), text: table(&rows), changed: false }.into())
}
