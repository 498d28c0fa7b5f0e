//! A served game and its links as a file, so that the same command takes them up again.
//!
//! It is the game's journal, whose first line begins with the table's own keys.

use super::links::Links;
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::library::{Circumstances, SaveFile};
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};
use std::path::Path;

const FORMAT: u32 = 2;

#[derive(Deserialize)]
struct Version {
    sandtable_table: u32,
}

#[derive(Deserialize)]
struct Heading {
    links: Links,
    port: u16,
}

/// The rest of a table of format 1, which was written whole at every change.
#[derive(Deserialize)]
struct FirstFormat {
    time_ms: u64,
    bots: Vec<(String, String)>,
    /// `None` until the game had begun.
    game: Option<SaveFile>,
}

pub struct Kept {
    pub links: Links,
    pub port: u16,
    pub game: Option<SaveFile>,
}

/// Reads some keys of the first JSON in a text, whatever follows it.
fn first_value<'a, T: Deserialize<'a>>(text: &'a str) -> Option<T> {
    T::deserialize(&mut serde_json::Deserializer::from_str(text)).ok()
}

impl Kept {
    /// What a table's journal has besides its game.
    pub fn heading(links: &Links, port: u16) -> Map<String, Json> {
        let mut heading = Map::new();
        heading.insert("sandtable_table".to_owned(), FORMAT.into());
        heading.insert("links".to_owned(), json!(links));
        heading.insert("port".to_owned(), port.into());
        heading
    }

    /// `usual_look` is the host's view if the file is too old to say.
    pub fn read(host: &dyn Host, path: &Path, usual_look: Option<String>) -> Result<Kept> {
        let text = SaveFile::read_text(host, path)?;
        let unreadable = || {
            Failure::file(path, "the game that this command last served cannot be read; --fresh starts again")
        };
        let Version { sandtable_table: format } = first_value(&text).ok_or_else(unreadable)?;
        if format > FORMAT {
            let why = format!(
                "this table is in format {format}, and this Sandtable reads up to {FORMAT}; upgrade it, \
                 or start again with --fresh"
            );
            return Err(Failure::file(path, why));
        }
        let Heading { links, port } = first_value(&text).ok_or_else(unreadable)?;
        if !links.is_whole() {
            return Err(unreadable());
        }
        if format == FORMAT {
            return match SaveFile::parse(&text, path) {
                Ok(game) => Ok(Kept { links, port, game: Some(game) }),
                Err(failure) => Err(Failure::new(format!("{failure}; --fresh starts again"))),
            };
        }
        let FirstFormat { time_ms, bots, mut game } = first_value(&text).ok_or_else(unreadable)?;
        if let Some(game) = &mut game {
            game.circumstances =
                Some(Circumstances { bots, time_ms, look: usual_look, ..Circumstances::default() });
        }
        Ok(Kept { links, port, game })
    }
}
