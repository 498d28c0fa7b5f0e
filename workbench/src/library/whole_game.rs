//! Recognises a whole game in a folder or a zip.

use crate::failure::{Failure, Result};
use crate::files::{read_pack, shown};
use crate::host::Host;
use sandtable_engine::pack::{Pack, is_library};
use sandtable_engine::text::SourceFile;
use std::path::Path;

pub(super) const GAME_FILE: &str = "game.toml";

/// A file's own name, in lower case.
pub(super) fn file_name(file: &SourceFile) -> String {
    file.path.rsplit('/').next().unwrap_or("").to_lowercase()
}

/// The game in a folder or a zip, if that holds one: its folders under `rules` and `cards`, or failing those
/// all but its packs and tests.
pub fn whole_game(host: &dyn Host, path: &Path) -> Result<Option<Pack>> {
    let Pack { mut name, mut files } = read_pack(host, path)?;
    let top = shown(path).len();
    files.retain(|file| {
        let inner = format!("/{}", file.path.get(top..).unwrap_or("")).to_lowercase();
        !inner.contains("/homebrew/") && !inner.contains("/tests/")
    });

    let mut game_files = files
        .iter()
        .filter(|file| file_name(file) == GAME_FILE && file.text.to_lowercase().contains("[game]"));
    let Some(game_file) = game_files.next() else { return Ok(None) };
    if game_files.next().is_some() {
        let advice =
            host.front_end().choose("name one, and give its folder as --root", "drop one game's own folder");
        return Err(Failure::file(path, format!("this holds several games; {advice}")));
    }

    let innermost_first: Vec<&str> = game_file.path.rsplit('/').collect();
    if let [_, folder, above, ..] = innermost_first[..]
        && above.eq_ignore_ascii_case("rules")
    {
        name = folder.to_owned();
        files.retain(|file| is_library(&file.path) || is_in_folders_of(&name, &file.path));
    }
    files.sort_by_key(|file| file_name(file) != GAME_FILE);
    Ok(Some(Pack { name, files }))
}

fn is_in_folders_of(game: &str, path: &str) -> bool {
    let path = format!("/{path}").to_lowercase();
    ["rules", "cards"].iter().any(|parent| path.contains(&format!("/{parent}/{game}/").to_lowercase()))
}
