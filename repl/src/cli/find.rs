//! `sandtable find`.

use super::{Findings, progress, warn};
use crate::failure::{Failure, Result};
use crate::files::{shown, write_atomically};
use crate::lab::Seating;
use crate::library::Library;
use crate::watch;
use crate::workbench::{Opening, Reply, typed};
use sandtable_engine::game::{Error, Referee, load};
use sandtable_engine::pack::{Bundle, Pack, Rules};
use sandtable_engine::playtest::Find;
use sandtable_engine::text::SourceFile;
use serde_json::json;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The name of the script that holds the condition.
const SCRIPT: &str = "find_condition";

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    seating: Seating,
    /// A selector that some token should fit, such as "unit damage > 20"; or Rhai, such as "p1.energy > 9"
    #[arg(required = true)]
    condition: Vec<String>,
    /// Writes the scenario here, instead of printing it
    #[arg(short, long, value_name = "FILE.scenario")]
    output: Option<PathBuf>,
}

/// The rules with a condition in Rhai added, or what is wrong with that.
fn with_condition(bundle: &Bundle, rules: &Rules, code: &str) -> Result<Arc<Rules>> {
    let seats: String =
        rules.seats().map(|seat| format!("let {seat} = game.players[{}]; ", seat.index())).collect();
    // As in `eval`, a cell's name is the token on it, if there is one.
    let words: BTreeSet<&str> =
        code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
    let cells =
        words.into_iter().filter(|word| rules.board.parse(word).is_some() && rules.player(word).is_none());
    let cells: String = cells
        .map(|name| format!("let {name} = cell(\"{name}\"); {name} = {name}.token ?? {name}; "))
        .collect();
    let text = format!("fn holds() {{ {seats}{cells}\n{code}\n}}\n");
    let mut bundle = bundle.clone();
    bundle.packs.push(Pack {
        name: SCRIPT.to_owned(),
        files: vec![SourceFile { path: format!("{SCRIPT}.rhai"), text }],
    });
    load(bundle).map_err(|report| {
        let first = report.0.into_iter().find(|it| !it.warning);
        let why: Vec<String> =
            first.into_iter().flat_map(|it| [it.message].into_iter().chain(it.hint)).collect();
        Failure::new(format!("in the condition: {}", why.join("; ")))
    })
}

pub fn run(library: &Library, flags: &Flags) -> Result<Findings> {
    let (Seating { game, games, seed, extras, .. }, output) = (&flags.seating, flags.output.as_deref());
    if let Some(path) = output.filter(|path| path.symlink_metadata().is_ok()) {
        return Err(Failure::file(path, "this exists already, so it is left as it is; choose another name"));
    }
    let (plain, wanted) = (library.load(game, extras)?, flags.condition.join(" ").replace('\n', " "));
    warn(&plain);
    let as_selector = format!("count({}) > 0", json!(wanted));
    let (code, rules) = match with_condition(&plain.bundle, &plain, &as_selector) {
        Ok(rules) => (as_selector, rules),
        Err(_) if wanted.contains(['.', '"']) => {
            (wanted.clone(), with_condition(&plain.bundle, &plain, &wanted)?)
        }
        Err(failure) => return Err(failure),
    };
    let script = rules.names.modules.find(SCRIPT, None)?;
    let (condition, bots) = (rules.lookup(None).function(script, "holds", 0)?, flags.seating.bots(&rules)?);
    watch::catch_interrupts();
    let (referee, bar) = (&mut Referee::new(rules, watch::limits()), progress(*games, "games"));
    let found = Find { referee, condition, bots: &bots, seed: *seed, games: *games }.run(|| bar.inc(1));
    bar.finish_and_clear();
    let trail = found?.ok_or_else(|| {
        Error::message(format!(
            "`{wanted}` never held in {} games; try more --games, or --bots busy or greedy",
            bar.position()
        ))
    })?;
    let opening = Opening {
        game: game.clone(),
        extras: extras.clone(),
        seed: Some(trail.start.seed),
        ..Opening::default()
    };
    let folder =
        output.and_then(Path::parent).filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let commands: Vec<String> = trail.commands.iter().map(typed).collect();
    let head =
        [opening.heading(folder), String::new(), format!("scenario a way to {}", wanted.replace('#', ""))];
    let scenario = [&head[..], &commands, &[format!("expect eval {code} = true\n")]].concat().join("\n");
    let (length, number, played) = (commands.len(), trail.number, trail.played);
    let story =
        format!("Game {number} got there in {played} commands, and the shortest way found takes {length}.");
    let text = match output {
        Some(path) => {
            write_atomically(path, &scenario)?;
            format!("{story}\n`sandtable test {}` runs it.", shown(path))
        }
        None => format!("# {story}\n{}", scenario.trim_end()),
    };
    let value =
        json!({ "game": number, "seed": trail.start.seed, "commands": commands, "scenario": scenario });
    Ok(Reply { value, text, changed: false }.into())
}
