//! A game's files, and the rules that they load as.

use super::error::Error;
use crate::pack::{self, Bundle, Pack};
use crate::text::SourceFile;
use std::sync::Arc;

/// The text of a game and its packs, and what is chosen for it.
#[derive(Clone, Debug)]
pub struct Files(Bundle);

impl Files {
    /// A game of this name, with no files yet.
    pub fn new(game: &str) -> Self {
        Self(Bundle::default()).pack(game)
    }

    /// Adds a `.toml`, `.rhai` or `.formations` file to the game, or to the latest pack. Messages show its
    /// path. A game that calls scripts of `rules/lib/` needs those too.
    pub fn file(mut self, path: &str, text: &str) -> Self {
        let file = SourceFile {
            path: path.to_owned(),
            text: text.trim_start_matches('\u{feff}').replace("\r\n", "\n"),
        };
        if let Some(pack) = self.0.packs.last_mut() {
            pack.files.push(file);
        }
        self
    }

    /// Begins a pack, which the files that follow belong to.
    pub fn pack(mut self, name: &str) -> Self {
        self.0.packs.push(Pack { name: name.to_owned(), files: vec![] });
        self
    }

    /// Sets one of the game's options, or `players`.
    pub fn option(mut self, name: &str, value: &str) -> Self {
        self.0.options.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Gives a seat a line-up.
    pub fn lineup(mut self, player: &str, name: &str) -> Self {
        self.0.lineups.push((player.to_owned(), name.to_owned()));
        self
    }

    /// Reads and checks it all. The error lists every mistake.
    pub fn load(self) -> Result<Rules, Error> {
        crate::game::load(self.0).map(Rules).map_err(Error::new)
    }
}

/// Checked rules. They never change, are cheap to clone, and can be shared between threads.
#[derive(Clone)]
pub struct Rules(pub(super) Arc<pack::Rules>);

impl Rules {
    /// The game's name, as players see it.
    pub fn name(&self) -> &str {
        &self.0.about.name
    }

    /// The names of `p1`, `p2` and so on.
    pub fn players(&self) -> Vec<&str> {
        self.0.players.iter().map(|player| &*player.name).collect()
    }

    /// The ids of the cards.
    pub fn cards(&self) -> Vec<&str> {
        self.0.card_ids().map(|card| self.0.names.cards.name(card.index())).collect()
    }

    /// The names of the board's cells.
    pub fn cells(&self) -> Vec<String> {
        self.0.board.all().iter().map(|cell| self.0.board.name(cell)).collect()
    }

    /// What loaded, but is probably not what was meant.
    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings.0.iter().map(ToString::to_string).collect()
    }
}

impl std::fmt::Debug for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Rules").field(&self.name()).finish()
    }
}
