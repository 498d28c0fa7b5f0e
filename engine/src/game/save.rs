//! A game as a record: its rules' own files, its seed, and its commands in words.
//!
//! Games are deterministic, so playing the record again gives the position exactly, open windows,
//! running timers and coming dice included.

use super::command::Command;
use super::error::Error;
use super::history::Game;
use super::load::load;
use super::referee::Start;
use crate::notation::Log;
use crate::pack::{Bundle, Edition, Rules};
use crate::script::Watch;
use crate::state::Viewer;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The newest save format that this release reads.
pub const SAVE_FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Save {
    /// The format's version. The name also marks the file as ours.
    pub sandtable_save: u32,
    pub start: Start,
    /// Each command, with the number of the rules that it was played under.
    pub commands: Vec<(usize, Command)>,
    /// The number of the rules in force at the end. The game began under the first.
    pub current: usize,
    pub rules: Vec<Bundle>,
}

impl Game {
    pub fn save(&self) -> Save {
        let mut all_rules = Vec::new();
        let mut commands = Vec::new();
        for moment in &self.past {
            let number = number_of(&mut all_rules, &moment.rules);
            if let Some(command) = &moment.command {
                commands.push((number, command.clone()));
            }
        }
        let current = number_of(&mut all_rules, self.latest_rules());
        Save {
            sandtable_save: SAVE_FORMAT,
            start: self.start(),
            commands,
            current,
            rules: all_rules.iter().map(|rules| rules.bundle.clone()).collect(),
        }
    }

    /// Plays a record through, under the rules that it carries.
    pub fn restore(save: &Save, watch: Option<Arc<dyn Watch>>) -> Result<Game, Error> {
        play_through(save, watch, drop)
    }

    /// What a record's set-up did, and then each of its commands.
    pub fn retell(save: &Save, watch: Option<Arc<dyn Watch>>) -> Result<Vec<Log>, Error> {
        let mut logs = Vec::new();
        play_through(save, watch, |log| logs.push(log))?;
        Ok(logs)
    }
}

/// Where some rules are in a list, to which they are added if they are new.
fn number_of<'a>(all_rules: &mut Vec<&'a Arc<Rules>>, rules: &'a Arc<Rules>) -> usize {
    if let Some(number) = all_rules.iter().position(|&other| Arc::ptr_eq(other, rules)) {
        return number;
    }
    all_rules.push(rules);
    all_rules.len() - 1
}

fn rules_numbered(all_rules: &[Arc<Rules>], number: usize) -> Result<Arc<Rules>, Error> {
    all_rules
        .get(number)
        .cloned()
        .ok_or_else(|| Error::message("the save names rules that it does not carry"))
}

fn play_through(
    save: &Save,
    watch: Option<Arc<dyn Watch>>,
    mut on_log: impl FnMut(Log),
) -> Result<Game, Error> {
    let mut all_rules = Vec::new();
    for bundle in &save.rules {
        all_rules.push(load(bundle.clone())?);
    }
    let (mut game, opening) = Game::new(rules_numbered(&all_rules, 0)?, save.start, watch)?;
    on_log(opening);
    for (index, (rules_number, command)) in save.commands.iter().enumerate() {
        game.set_latest_rules(rules_numbered(&all_rules, *rules_number)?);
        match game.apply(Viewer::Designer, command.clone()) {
            Ok(applied) => on_log(applied.log),
            Err(error) => {
                let number = index + 1;
                let message = format!("command {number} of the save, `{command}`, does not play: {error}");
                return Err(Error::message(message));
            }
        }
    }
    let mut latest = rules_numbered(&all_rules, save.current)?;
    // What was played keeps the meaning that it had. What is played from now on has today's.
    if latest.bundle.edition != Edition::default()
        && let Ok(corrected) = load(Bundle { edition: Edition::default(), ..latest.bundle.clone() })
    {
        latest = corrected;
    }
    game.set_latest_rules(latest);
    Ok(game)
}
