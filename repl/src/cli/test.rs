//! `sandtable test`.

use super::{Findings, note};
use crate::failure::Result;
use crate::library::{Extras, Library};
use crate::scenario::{Missed, Outcome, Runner};
use crate::workbench::Reply;
use serde_json::json;
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Flags {
    /// Scenario files, or folders or zips of them [default: tests/ and cards/]
    paths: Vec<PathBuf>,
    /// Also lists the rule ids, traits, hooks and formations that no scenario exercised
    #[arg(long)]
    coverage: bool,
    #[command(flatten)]
    extras: Extras,
}

pub fn run(library: Library, flags: Flags) -> Result<Findings> {
    let runner = Runner { library, extras: flags.extras };
    let outcomes: Vec<Outcome> =
        runner.find(&flags.paths)?.iter().flat_map(|(file, folder)| runner.run_file(file, folder)).collect();
    let failures: Vec<&Outcome> = outcomes.iter().filter(|outcome| outcome.failure.is_some()).collect();
    for outcome in &failures {
        note(&format!("FAILED: {}\n{}\n", outcome.title, outcome.failure.as_deref().unwrap_or("")));
    }
    let (passed, mut lines) = (outcomes.len() - failures.len(), Vec::new());
    let listed: Vec<_> = failures
        .iter()
        .map(|it| json!({ "file": it.file, "title": it.title, "error": it.failure }))
        .collect();
    let mut value = json!({ "passed": passed, "failed": failures.len(), "failures": listed });
    let games = outcomes.iter().filter_map(|outcome| Some((outcome.game.as_ref()?, &outcome.opened_by)));
    for (game, opened_by) in games.filter(|_| flags.coverage).collect::<BTreeMap<_, _>>() {
        let missed = Missed::new(&*runner.library.load(opened_by, &Extras::default())?, &outcomes);
        lines.extend(missed.lines(game));
        value["coverage"][game] = json!(missed);
    }
    lines.push(format!("{passed} passed, {} failed", failures.len()));
    Ok(Findings {
        reply: Reply { value, text: lines.join("\n"), changed: false },
        passed: failures.is_empty(),
    })
}
