//! A game as a record: its rules' own files, its seed, and its commands in words.
//!
//! Games are deterministic, so playing the record again gives the position exactly, open windows,
//! running timers and coming dice included.

use super::{Command, Error, Game, Log, Start, Watch, load};
use crate::pack::{Bundle, Rules};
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
        let mut known: Vec<&Arc<Rules>> = Vec::new();
        let mut number = |rules| {
            known.iter().position(|&other| Arc::ptr_eq(other, rules)).unwrap_or_else(|| {
                known.push(rules);
                known.len() - 1
            })
        };
        let commands = self
            .past
            .iter()
            .filter_map(|moment| Some((number(&moment.rules), moment.command.clone()?)))
            .collect();
        let current = number(&self.wanted);
        Save {
            sandtable_save: SAVE_FORMAT,
            start: self.start,
            commands,
            current,
            rules: known.iter().map(|rules| rules.bundle.clone()).collect(),
        }
    }

    /// Plays a record through, under the rules that it carries.
    pub fn restore(save: &Save, watch: Option<Arc<dyn Watch>>) -> Result<Game, Error> {
        Self::play_through(save, watch, drop)
    }

    /// What a record's set-up did, and then each of its commands.
    pub fn retell(save: &Save, watch: Option<Arc<dyn Watch>>) -> Result<Vec<Log>, Error> {
        let mut logs = Vec::new();
        Self::play_through(save, watch, |log| logs.push(log))?;
        Ok(logs)
    }

    fn play_through(
        save: &Save,
        watch: Option<Arc<dyn Watch>>,
        mut tell: impl FnMut(Log),
    ) -> Result<Game, Error> {
        let all: Vec<Arc<Rules>> =
            save.rules.iter().map(|bundle| load(bundle.clone())).collect::<Result<_, _>>()?;
        let rules = |number: usize| {
            all.get(number)
                .cloned()
                .ok_or_else(|| Error::message("the save names rules that it does not carry"))
        };
        let (mut game, opening) = Game::new(rules(0)?, save.start, watch)?;
        tell(opening);
        let go_on_under = |game: &mut Game, number: usize| {
            game.wanted = rules(number)?;
            game.take_up();
            Ok::<(), Error>(())
        };
        for (position, (number, command)) in save.commands.iter().enumerate() {
            go_on_under(&mut game, *number)?;
            let failed = |error| {
                Error::message(format!(
                    "command {} of the save, `{command}`, does not play: {error}",
                    position + 1
                ))
            };
            tell(game.apply(command.clone()).map_err(failed)?.log);
        }
        go_on_under(&mut game, save.current)?;
        Ok(game)
    }
}
