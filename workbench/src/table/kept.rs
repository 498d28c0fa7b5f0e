//! A served game and its links as a file, so that the same command takes them up again.

use super::links::Links;
use crate::failure::{Failure, Result};
use crate::files::{read_text, write_atomically};
use crate::host::Host;
use crate::library::SaveFile;
use crate::session::{Resumed, Session};
use sandtable_engine::state::Millis;
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::time::Duration;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Kept {
    sandtable_table: u32,
    pub links: Links,
    pub port: u16,
    /// The live clock, which runs ahead of the last command.
    time_ms: u64,
    bots: Vec<(String, String)>,
    /// `None` until the game has begun.
    game: Option<SaveFile>,
}

impl Kept {
    pub fn of(session: &Session, links: &Links, port: u16, now: Duration) -> Result<Kept> {
        let time = session.clock_time(now);
        let has_begun = session.game()?.history().next().is_some() || time > Millis(0);
        Ok(Kept {
            sandtable_table: FORMAT,
            links: links.clone(),
            port,
            time_ms: time.0,
            bots: session.bots().iter().map(|(seat, bot)| (seat.to_string(), bot.to_string())).collect(),
            game: if has_begun { Some(session.save_file()?) } else { None },
        })
    }

    pub fn read(host: &dyn Host, path: &Path) -> Result<Kept> {
        match serde_json::from_str::<Kept>(&read_text(host, path, SaveFile::MOST_BYTES)?) {
            Ok(Kept { sandtable_table: format, .. }) if format > FORMAT => {
                let why = format!(
                    "this table is in format {format}, and this Sandtable reads up to {FORMAT}; upgrade it, \
                     or start again with --fresh"
                );
                Err(Failure::file(path, why))
            }
            Ok(kept) if kept.links.is_whole() => Ok(kept),
            _ => Err(Failure::file(
                path,
                "the game that this command last served cannot be read; --fresh starts again",
            )),
        }
    }

    pub fn write(&self, host: &dyn Host, path: &Path) -> Result<()> {
        let text = serde_json::to_string(self).map_err(|error| Failure::new(error.to_string()))?;
        write_atomically(host, path, text)
    }

    /// The game to take up, if it had begun.
    pub fn into_game(self) -> Option<Resumed> {
        Some(Resumed { save: self.game?, bots: self.bots, time: Millis(self.time_ms) })
    }
}
