//! What rules are loaded from: the files of a game and its packs, and the options chosen.

use crate::text::SourceFile;
use serde::{Deserialize, Serialize};

/// The files of a game, or of one pack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pack {
    pub name: String,
    pub files: Vec<SourceFile>,
}

/// Everything that decides a set of rules. The engine reads no file itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bundle {
    /// The game, then its packs in load order.
    pub packs: Vec<Pack>,
    /// Options and their values, as typed.
    pub options: Vec<(String, String)>,
    /// Seats and the names of their line-ups, as typed.
    pub lineups: Vec<(String, String)>,
}

/// Whether a file is one of the scripts that games share, which are kept in `rules/lib`.
pub fn is_library(path: &str) -> bool {
    let nearest_folders = path.rsplit(['/', '\\']).skip(1).take(2);
    nearest_folders.map(str::to_lowercase).eq(["lib", "rules"])
}
