//! The log in plain words, for each viewer. A command is retold once and then remembered.

use super::messages::{Die, LogLine, Scene};
use sandtable_engine::game::{Game, Happening, Log, MomentId, View};
use sandtable_engine::state::Viewer;
use std::collections::HashMap;

/// How many commands the log tells of.
const MOST_SHOWN: usize = 60;

/// How many more it may pass over that have nothing to tell.
const MOST_SILENT: usize = 500;

const MOST_REMEMBERED: usize = 20_000;

/// What one command did.
#[derive(Default)]
struct Retelling {
    lines: Vec<LogLine>,
    dice: Vec<Die>,
}

impl Retelling {
    fn of(log: &Log) -> Self {
        let mut lines = Vec::new();
        for entry in &log.entries {
            let Some(sentence) = log.sentence(entry) else { continue };
            let is_heading =
                matches!(entry.happening, Happening::PhaseOpened { .. } | Happening::StageHeading { .. });
            // The page draws a heading's rules itself.
            let text = if is_heading { sentence.trim_matches(['-', ' ']).to_owned() } else { sentence };
            lines.push(LogLine { text, is_heading });
        }
        let dice = log.rolls().into_iter().map(|roll| Die { die: roll.die, result: roll.result }).collect();
        Self { lines, dice }
    }
}

#[derive(Default)]
pub(super) struct Story {
    remembered: HashMap<(MomentId, Viewer), Retelling>,
}

impl Story {
    /// Gives a scene the lines of the latest commands that led to its view, and the last dice rolled in them.
    pub fn tell(&mut self, game: &Game, view: &View, scene: &mut Scene) {
        if self.remembered.len() > MOST_REMEMBERED {
            self.remembered.clear();
        }
        let viewer = view.viewer();
        let latest_first = game.moments().enumerate().take(view.commands() + 1).rev();
        for (number, moment) in latest_first.take(MOST_SHOWN + MOST_SILENT) {
            let retell = || game.log_of(viewer, number).map(|log| Retelling::of(&log)).unwrap_or_default();
            let retelling = self.remembered.entry((moment, viewer)).or_insert_with(retell);
            if !retelling.lines.is_empty() {
                scene.log.push(retelling.lines.clone());
            }
            if scene.dice.is_empty() {
                scene.dice.clone_from(&retelling.dice);
            }
            if scene.log.len() == MOST_SHOWN {
                break;
            }
        }
        scene.log.reverse();
    }
}
