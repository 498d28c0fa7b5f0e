//! The log in plain words, for each viewer. A command is retold once and then remembered.

use sandtable_engine::game::{EntryKind, Game, Log, MomentId};
use sandtable_engine::state::Viewer;
use serde_json::{Value as Json, json};
use std::collections::HashMap;

/// How many commands the log tells of, and how many more it may pass over that have nothing to tell.
const SHOWN: usize = 60;
const SILENT: usize = 500;
const REMEMBERED: usize = 20_000;

struct Telling {
    lines: Vec<String>,
    /// Each die rolled, and what it showed.
    dice: Vec<Json>,
}

#[derive(Default)]
pub(super) struct Story(HashMap<(MomentId, Viewer), Telling>);

fn telling(log: &Log) -> Telling {
    let roll = |entry: &sandtable_engine::game::Entry| match &entry.kind {
        EntryKind::Event { name, roles, cancelled: false } if name == "rolled" && !entry.told.is_empty() => {
            Some(json!({ "result": roles.get(1)?.first()?, "die": roles.get(2)?.first()? }))
        }
        _ => None,
    };
    Telling { lines: log.told(), dice: log.entries.iter().filter_map(roll).collect() }
}

impl Story {
    /// The latest commands' lines, and the last dice rolled among them.
    pub fn tell(&mut self, game: &mut Game) -> (Json, Json) {
        if self.0.len() > REMEMBERED {
            self.0.clear();
        }
        let viewer = game.viewer();
        let mut recent = Vec::new();
        for (number, id) in game.moments().enumerate().rev().take(SHOWN + SILENT).collect::<Vec<_>>() {
            let told = self
                .0
                .entry((id, viewer))
                .or_insert_with(|| telling(&game.log_of(number).unwrap_or_default()));
            recent.extend((!told.lines.is_empty()).then_some((number, id)));
            if recent.len() == SHOWN {
                break;
            }
        }
        let told = || recent.iter().map(|(number, id)| (number, &self.0[&(*id, viewer)]));
        let lines = told().rev().map(|(number, it)| json!([number, it.lines]));
        (
            lines.collect(),
            json!(told().map(|(_, it)| &it.dice).find(|dice| !dice.is_empty()).unwrap_or(&vec![])),
        )
    }
}
