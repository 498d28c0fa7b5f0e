//! `sandtable editor`: the files from which editors complete a game's own names.
//!
//! `schema` and `definitions` word the files, and this one names and writes them.

mod definitions;
mod schema;

use crate::failure::{Failure, Result};
use crate::files::{folder_of, shown, write_atomically};
use crate::library::{Extras, Library};
use crate::reply::Reply;
use sandtable_engine::pack::Rules;
use serde_json::json;
use std::path::PathBuf;

/// The files for a game's editor folder, by their paths under the root.
pub fn files(rules: &Rules) -> Vec<(PathBuf, String)> {
    let folder = PathBuf::from("editor").join(rules.id());
    let mut files = vec![
        (folder.join("cards.schema.json"), format!("{:#}\n", schema::for_cards(rules))),
        (folder.join("sandtable.d.rhai"), definitions::globals(rules)),
    ];
    for module in definitions::modules(rules) {
        files.push((folder.join(format!("{}.d.rhai", module.name)), module.text));
    }
    files
}

/// Writes the files afresh. They are made wholly from the game, so nothing of the designer's is lost.
pub fn run(library: &Library, game: &str, extras: &Extras) -> Result<Reply> {
    let host = library.host();
    let rules = library.load(game, extras)?;
    let mut written = Vec::new();
    for (path, text) in files(&rules) {
        let path = library.root().join(path);
        host.create_folders(folder_of(&path)).map_err(|error| Failure::file(&path, error))?;
        write_atomically(host, &path, &text)?;
        written.push(shown(&path));
    }
    Ok(Reply::new(json!({ "files": written }), written.join("\n")))
}
