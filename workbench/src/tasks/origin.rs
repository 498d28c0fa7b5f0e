//! A copy of a built-in game says which it is of, so that it can be compared with how it began.

use super::renaming::with_title;
use crate::files::{has_extension, shown};
use crate::library::Library;
use sandtable_engine::pack::{Pack, is_library};
use sandtable_engine::text::{SourceFile, capitalised, normal};
use std::path::Path;

/// Begins a line of a copy's `game.toml`. The original's name follows it.
const NOTE: &str = "# This began as a copy of the built-in game ";

pub(super) fn title_for(name: &str) -> String {
    capitalised(name).replace(['-', '_'], " ")
}

/// `ROOT/rules/OLD/FILE` as `rules/NAME/FILE`.
pub(super) fn renamed(library: &Library, path: &str, name: &str) -> String {
    let root = format!("{}/", shown(library.root()).trim_end_matches('/'));
    let mut parts: Vec<&str> = path.strip_prefix(&root).unwrap_or(path).split('/').collect();
    match parts.get_mut(1) {
        Some(game_folder) => *game_folder = name,
        None => parts.push(name),
    }
    parts.join("/")
}

fn is_the_main_file(file: &SourceFile) -> bool {
    file.path.ends_with("/game.toml")
}

/// The name of the built-in game that a game began as.
pub fn origin_of(game: &Pack) -> Option<&str> {
    let main_file = game.files.iter().find(|file| is_the_main_file(file))?;
    main_file.text.lines().find_map(|line| line.strip_prefix(NOTE)).map(str::trim)
}

fn is_as_built_in(library: &Library, game: &Pack) -> bool {
    let Ok((built_in, _)) = library.as_built_in().game(&game.name) else { return false };
    let own = game.files.iter().filter(|file| !is_library(&file.path));
    own.map(|file| &file.text).eq(built_in.files.iter().map(|file| &file.text))
}

/// A game's rules files, as they would stand under another name.
pub fn copy_of(library: &Library, mut game: Pack, name: &str) -> Pack {
    let is_unedited = is_as_built_in(library, &game);
    let is_renamed = normal(&game.name) != normal(name);
    for file in game.files.iter_mut().filter(|file| !is_library(&file.path)) {
        file.path = renamed(library, &file.path, name);
        if is_renamed && has_extension(Path::new(&file.path), &["toml"]) {
            file.text = with_title(&file.text, &title_for(name));
        }
        if is_renamed && is_the_main_file(file) {
            // A copy of a copy does not begin as the built-in game.
            file.text = file.text.split_inclusive('\n').filter(|line| !line.starts_with(NOTE)).collect();
            if is_unedited {
                file.text.push_str(&format!("\n{NOTE}{}\n", game.name));
            }
        }
    }
    Pack { name: name.to_owned(), files: game.files }
}
