//! What is added to a game, or chosen for it.

use super::change::Change;
use crate::failure::Result;
use crate::sheet::encoding_name;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::Args)]
pub struct Extras {
    /// Loads a pack: a .toml file, a folder, a .zip, a spreadsheet, or the name of one in cards/homebrew
    #[arg(long = "with", value_name = "PACK")]
    pub packs: Vec<PathBuf>,
    /// Sets one of the game's options
    #[arg(long = "set", value_name = "OPTION=VALUE", value_parser = pair)]
    pub options: Vec<(String, String)>,
    /// Gives a seat a faction, or a line-up by its name or its file
    #[arg(long = "lineup", value_name = "SEAT=LINEUP", value_parser = pair)]
    pub lineups: Vec<(String, String)>,
    /// How many play, where the game allows a choice
    #[arg(long, value_name = "N")]
    pub players: Option<String>,
    /// Changes a card, and no file; SIDE:CARD.STAT confines it to one side, LINEUP.CARD or PILE.CARD sets a
    /// count, and option.NAME sets an option
    #[arg(long = "change", value_name = "CARD.STAT=VALUE")]
    pub changes: Vec<String>,
    /// The encoding of any sheet that is not in Unicode, such as windows-1250
    #[arg(long, value_name = "NAME", value_parser = encoding_name)]
    pub encoding: Option<String>,
}

impl Extras {
    /// The options, of which the number of players is one.
    pub fn all_options(&self) -> Vec<(String, String)> {
        let mut options = self.options.clone();
        if let Some(count) = &self.players {
            options.insert(0, ("players".to_owned(), count.clone()));
        }
        options
    }

    pub(crate) fn parsed_changes(&self) -> Result<Vec<Change>> {
        self.changes.iter().map(|text| Change::parse(text)).collect()
    }

    /// Takes back the changes that something later is to win against.
    pub fn drop_changes(&mut self, is_outdated: impl Fn(&Change) -> bool) {
        self.changes.retain(|text| !Change::parse(text).is_ok_and(|change| is_outdated(&change)));
    }
}

/// Reads `NAME=VALUE`.
pub fn pair(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("expected two words with `=` between them")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}
