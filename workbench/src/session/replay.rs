//! `replay`: a save's story, and where it would first go differently under the files as they now are.

use super::state::Session;
use crate::failure::Result;
use crate::reply::Reply;
use crate::show::log::{apart_from, facts};
use sandtable_engine::game::{Game, Log, Save, Watch};
use sandtable_engine::pack::Rules;
use sandtable_engine::state::Viewer;
use serde::Serialize;
use serde_json::json;
use std::path::Path;
use std::sync::Arc;

/// The set-up or a command, and what it did.
#[derive(Serialize)]
struct Step {
    command: String,
    log: Vec<String>,
}

#[derive(Serialize)]
struct Difference {
    number: usize,
    command: String,
    then: Vec<String>,
    now: Vec<String>,
}

enum Comparison {
    NoFiles,
    Same,
    Differs(Difference),
}

pub struct Replay {
    steps: Vec<Step>,
    comparison: Comparison,
}

impl Replay {
    /// The verdict in words, and the whole story as its value.
    pub fn reply(&self) -> Reply {
        let mut value = json!({ "commands": self.steps, "difference": null });
        let verdict = match &self.comparison {
            Comparison::NoFiles => "The game's files are missing here, or do not load, \
                 so there are no newer rules to compare with."
                .to_owned(),
            Comparison::Same => "It goes the same way under the files as they now are.".to_owned(),
            Comparison::Differs(difference @ Difference { number, command, then, now }) => {
                value["difference"] = json!(difference);
                format!(
                    "Under the files as they now are, it first goes differently at command {number}, \
                     `{command}`:\n  then: {}\n  now:  {}",
                    apart_from(then, now),
                    apart_from(now, then),
                )
            }
        };
        Reply::new(value, verdict).changed()
    }

    /// Each command with what it did, for people.
    pub fn story(&self) -> String {
        let mut text = String::new();
        for (number, step) in self.steps.iter().enumerate() {
            text.push_str(&format!("{number}. {}\n", step.command));
            for line in &step.log {
                text.push_str(&format!("    {line}\n"));
            }
        }
        text
    }
}

/// A save's command by its number from 1, as it is typed.
fn command_text(save: &Save, number: usize) -> String {
    match number.checked_sub(1) {
        Some(index) => save.commands[index].1.to_string(),
        None => "(the set-up)".to_owned(),
    }
}

/// Plays a save under other rules, as far as the first step that does something else than `logs` tell of.
fn compare(save: &Save, logs: &[Log], rules: Arc<Rules>, watch: Option<Arc<dyn Watch>>) -> Comparison {
    let differs = |number: usize, now: Vec<String>| {
        Comparison::Differs(Difference {
            number,
            command: command_text(save, number),
            then: facts(&logs[number]),
            now,
        })
    };
    let mut game = match Game::new(rules, save.start, watch) {
        Ok((game, log)) if facts(&log) == facts(&logs[0]) => game,
        Ok((_, log)) => return differs(0, facts(&log)),
        Err(error) => return differs(0, vec![error.to_string()]),
    };
    for (number, (_, command)) in (1..).zip(&save.commands) {
        let now = match game.apply(Viewer::Designer, command.clone()) {
            Ok(applied) => facts(&applied.log),
            Err(error) => vec![error.to_string()],
        };
        if now != facts(&logs[number]) {
            return differs(number, now);
        }
    }
    Comparison::Same
}

impl Session {
    /// Opens a save at its start, with every command waiting for `next`.
    pub fn replay(&mut self, path: &Path) -> Result<Replay> {
        if let Some(open) = &self.open {
            open.require_full_sight("replay")?;
        }
        self.load(path)?;
        let open = self.opened_mut()?;
        let save = open.game.save();
        while open.game.undo().is_some() {}
        open.journal.clear();

        let opening = &self.opened()?.first_opening;
        let watch = self.library.host().watch();
        let logs = Game::retell(&save, watch.clone())?;
        let comparison = match self.library.load(&opening.game, &opening.extras) {
            Ok(rules) => compare(&save, &logs, rules, watch),
            Err(_) => Comparison::NoFiles,
        };
        let mut steps = Vec::new();
        for (number, log) in logs.iter().enumerate() {
            steps.push(Step { command: command_text(&save, number), log: log.sentences() });
        }
        Ok(Replay { steps, comparison })
    }
}
