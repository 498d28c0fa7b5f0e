//! Keeps a served game and its links in a file, so that the same command takes them up again.

use super::{Links, Table};
use crate::failure::{Failure, Result};
use crate::files::{read_text, state_folder, write_atomically};
use crate::workbench::{SaveFile, Workbench};
use sandtable_engine::game::Command;
use sandtable_engine::state::Millis;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::hash::Hasher;
use std::path::PathBuf;

const FORMAT: u32 = 1;
const LARGEST: usize = 256 << 20;

#[derive(Serialize, Deserialize)]
pub struct Kept {
    sandtable_table: u32,
    pub links: Links,
    pub port: u16,
    /// The live clock, which runs ahead of the last command.
    time_ms: u64,
    bots: Vec<(String, String)>,
    game: Option<SaveFile>,
}

impl Kept {
    /// Takes up the game, if it had begun, and says so.
    pub fn resume(self, bench: &mut Workbench) -> Result<Option<String>> {
        let Some(save) = self.game else { return Ok(None) };
        let mut text = bench.take_up(save)?.text;
        for seat in bench.game()?.rules().seats().map(|seat| seat.to_string()) {
            let bot = self.bots.iter().find(|(known, _)| *known == seat).map_or("off", |(_, bot)| bot);
            bench.run(&format!("bot {seat} {bot}"))?;
        }
        let state = bench.game()?.state();
        if self.time_ms > state.now.0 && state.question.is_none() {
            let since = Millis(self.time_ms).since(state.now);
            bench.apply(Command::Wait(Some(since)))?;
        }
        text +=
            "\nThis is the game that this command last served, with the same links; --fresh starts again.";
        Ok(Some(text))
    }
}

pub struct Keeper {
    /// The file, and the lock that tells other runs that it is in use.
    place: Option<(PathBuf, File)>,
}

impl Keeper {
    /// `command` tells one table from another. A second table of the same command gets a file of its own.
    pub fn new(command: &str) -> Self {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(command.as_bytes());
        let place = |copy: u32| {
            let folder = state_folder()?.join("tables");
            let mut builder = std::fs::DirBuilder::new();
            // The file holds the links' secrets.
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
            builder.recursive(true).create(&folder).ok()?;
            let path = folder.join(format!("{:016x}-{copy}.json", hasher.finish()));
            let lock =
                File::create(path.with_extension("lock")).ok().filter(|lock| lock.try_lock().is_ok())?;
            Some((path, lock))
        };
        Self { place: (1..=64).find_map(place) }
    }

    /// What an earlier run left.
    pub fn left(&self) -> Result<Option<Kept>> {
        let Some((path, _)) = self.place.as_ref().filter(|(path, _)| path.exists()) else { return Ok(None) };
        let kept = serde_json::from_str::<Kept>(&read_text(path, LARGEST)?).ok();
        let unreadable = || {
            Failure::file(path, "the game that this command last served cannot be read; --fresh starts again")
        };
        match kept {
            Some(Kept { sandtable_table: format, .. }) if format > FORMAT => Err(Failure::file(
                path,
                format!(
                    "this table is in format {format}, and this Sandtable reads up to {FORMAT}; upgrade it, or start again with --fresh"
                ),
            )),
            kept => kept.filter(|kept| kept.links.is_whole()).map(Some).ok_or_else(unreadable),
        }
    }

    /// Moves what an earlier run left out of the way, where it can still be found.
    pub fn set_aside(&self) {
        self.place.iter().for_each(|(path, _)| _ = std::fs::rename(path, path.with_extension("old")));
    }

    /// Writes the table. It fails only once, and then stops trying.
    pub fn keep(&mut self, bench: &mut Workbench, table: &Table, now: Millis) -> Result<()> {
        let Some((path, _)) = &self.place else { return Ok(()) };
        let game = bench.game()?;
        let has_begun = game.history().next().is_some() || now.0 > 0;
        let kept = Kept {
            sandtable_table: FORMAT,
            links: table.links.clone(),
            port: table.address.port(),
            time_ms: now.0,
            bots: bench.bot_names().into_iter().map(|(seat, bot)| (seat.to_string(), bot)).collect(),
            game: has_begun.then(|| bench.save_file()).transpose()?,
        };
        let text = serde_json::to_string(&kept).map_err(|error| Failure::new(error.to_string()))?;
        write_atomically(path, &text).inspect_err(|_| self.place = None)
    }
}
