//! A save as it is written: the game, and where its packs were, so that `reload` can find them.

use super::extras::Extras;
use crate::failure::{Failure, Result};
use crate::files::read_text;
use crate::host::Host;
use sandtable_engine::game::{SAVE_FORMAT, Save};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use std::path::{Path, PathBuf};

#[derive(Serialize, Deserialize)]
pub struct SaveFile {
    #[serde(flatten)]
    pub save: Save,
    #[serde(default)]
    pub packs: Vec<PathBuf>,
    #[serde(default)]
    pub lineups: Vec<(String, String)>,
    /// Each `--change`, as it was typed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<String>,
    /// The path that the game was opened by, if it was not by its name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
}

impl SaveFile {
    /// The size of the largest that is read.
    pub const MOST_BYTES: usize = 256 << 20;

    pub fn new(save: Save, game: &str, extras: &Extras) -> Self {
        let is_by_name = save.rules.iter().any(|rules| rules.packs[0].name == game);
        let game = if is_by_name { None } else { Some(game.to_owned()) };
        Self {
            save,
            packs: extras.packs.clone(),
            lineups: extras.lineups.clone(),
            changes: extras.changes.clone(),
            game,
        }
    }

    pub fn text(&self) -> Result<String> {
        serde_json::to_string(self).map_err(|error| Failure::new(error.to_string()))
    }

    pub fn read(host: &dyn Host, path: &Path) -> Result<SaveFile> {
        Self::parse(&read_text(host, path, Self::MOST_BYTES)?, path)
    }

    /// `path` names it in messages.
    pub fn parse(text: &str, path: &Path) -> Result<SaveFile> {
        let whole: Json = match serde_json::from_str(text) {
            Ok(whole) => whole,
            Err(error) if error.is_eof() && text.contains("sandtable_save") => {
                return Err(Failure::file(path, "this save is cut short, so it cannot be opened"));
            }
            Err(error) => {
                let place = format!("{}:{}:{}", path.display(), error.line(), error.column());
                return Err(Failure::new(format!("{place}: this is not a Sandtable save")));
            }
        };
        let Some(format) = whole["sandtable_save"].as_u64() else {
            return Err(Failure::file(path, "this is not a Sandtable save"));
        };
        if format > SAVE_FORMAT.into() {
            let why = format!(
                "this save is in format {format}, and this Sandtable reads up to {SAVE_FORMAT}; upgrade it"
            );
            return Err(Failure::file(path, why));
        }
        serde_json::from_value(whole)
            .map_err(|error| Failure::file(path, format!("this save is damaged: {error}")))
    }
}
