//! A project as it leaves the Studio.

use crate::failure::Result;
use crate::files::{FileTree, read_tree};
use crate::library::{Library, Opening, PROJECT_FILE, PROJECT_FORMAT};
use serde_json::json;
use std::collections::BTreeSet;

/// The project's own files and the rest of a built-in game's, so that it outlives changes to that game.
pub(super) fn project_files(library: &Library, opening: &Opening) -> Result<FileTree> {
    let game = &opening.game;
    let mut files = read_tree(library.host(), library.root())?;
    let own: BTreeSet<String> = files.keys().map(|path| path.to_lowercase()).collect();
    let mut folders = Vec::new();
    // With its `game.toml`, a project has the whole game, and a file that it lacks was deleted.
    if !own.contains(&format!("rules/{game}/game.toml").to_lowercase()) {
        folders.extend(["rules", "cards", "tests"].map(|parent| format!("{parent}/{game}/")));
    }
    for (path, bytes) in library.host().built_in_files() {
        if folders.iter().any(|folder| path.starts_with(folder)) && !own.contains(&path.to_lowercase()) {
            files.insert((*path).to_owned(), bytes.to_vec());
        }
    }
    let project_file = format!("{:#}\n", json!({ "format": PROJECT_FORMAT, "opening": opening.words() }));
    files.insert(PROJECT_FILE.to_owned(), project_file.into_bytes());
    Ok(files)
}
