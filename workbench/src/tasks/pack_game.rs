//! Finds the game that a pack is for, and turns a pack to a copy of its game.

use super::origin::origin_of;
use super::renaming::{pack_for, without_slips};
use crate::failure::{Failure, Result};
use crate::files::{has_extension, read_pack, write_with_folders};
use crate::host::Host;
use crate::library::{Extras, Library};
use crate::sheet;
use sandtable_engine::game::Error;
use sandtable_engine::text::{Report, join, normal};
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, Item};

/// The game that the first of some packs to name one is for, or else the one that they fit.
pub fn game_of_packs(library: &Library, packs: &[PathBuf]) -> Result<String> {
    for pack in packs {
        if !has_extension(pack, &sheet::EXTENSIONS)
            && let Some(game) = named_game(library.host(), pack)?
        {
            return Ok(game);
        }
    }
    if packs.is_empty() {
        return Err(Failure::new("there is no pack in that"));
    }
    fitting_game(library, packs)
}

/// Makes a pack folder that is for the game which `copy` began as into one for the copy. Gives the
/// original's name if it did.
pub fn turn_to_copy(library: &Library, folder: &Path, copy: &str) -> Result<Option<String>> {
    let host = library.host();
    let (game, _) = library.game(copy)?;
    let Some(original) = origin_of(&game) else { return Ok(None) };
    if named_despite_slips(host, folder)?.is_none_or(|named| normal(&named) != normal(original)) {
        return Ok(None);
    }
    for file in read_pack(host, folder)?.files {
        let path = Path::new(&file.path);
        let text = pack_for(&file.text, original, &game.name);
        if has_extension(path, &["toml"]) && text != file.text {
            write_with_folders(host, path, text.as_bytes())?;
        }
    }
    Ok(Some(original.to_owned()))
}

/// The game that a pack's header names.
pub fn named_game(host: &dyn Host, path: &Path) -> Result<Option<String>> {
    Ok(read_pack(host, path)?.files.iter().find_map(|file| game_in_header(&file.text)))
}

/// The same, though other lines of the header's file may not be TOML.
pub fn named_despite_slips(host: &dyn Host, path: &Path) -> Result<Option<String>> {
    let pack = read_pack(host, path)?;
    let mut files = pack.files.iter().filter(|file| has_extension(Path::new(&file.path), &["toml"]));
    Ok(files.find_map(|file| game_in_header(&without_slips(&file.text))))
}

fn game_in_header(text: &str) -> Option<String> {
    let document: DocumentMut = text.parse().ok()?;
    let header = value_of(document.as_item(), "pack")?;
    Some(value_of(header, "game")?.as_str()?.to_owned())
}

/// A key's value in a section, however the key is spelt.
fn value_of<'a>(section: &'a Item, wanted: &str) -> Option<&'a Item> {
    let (_, value) = section.as_table_like()?.iter().find(|(key, _)| normal(key) == wanted)?;
    Some(value)
}

/// The first file of some packs that is not TOML, and the line at which it stops being so.
fn first_slip(host: &dyn Host, packs: &[PathBuf]) -> Option<(String, usize)> {
    for path in packs {
        let Ok(pack) = read_pack(host, path) else { continue };
        for file in pack.files.iter().filter(|file| has_extension(Path::new(&file.path), &["toml"])) {
            if let Err(error) = file.text.parse::<DocumentMut>() {
                let before = file.text.get(..error.span()?.start)?;
                return Some((file.path.clone(), before.matches('\n').count() + 1));
            }
        }
    }
    None
}

/// What loading says of that line. The rest of what it says may come of trying the wrong game.
fn syntax_mistake(library: &Library, extras: &Extras) -> Option<Failure> {
    let (path, line) = first_slip(library.host(), &extras.packs)?;
    for game in library.games() {
        let Err(Failure::Game(Error::Mistake(report))) = library.load(&game, extras) else { continue };
        let mut found = report.0;
        found
            .retain(|mistake| mistake.location.as_ref().is_some_and(|at| at.file == path && at.line == line));
        if !found.is_empty() {
            return Some(Report(found).into());
        }
    }
    None
}

/// The one game that packs with no header fit.
pub(super) fn fitting_game(library: &Library, packs: &[PathBuf]) -> Result<String> {
    let extras = Extras { packs: packs.to_vec(), ..Extras::default() };
    let mut games: Vec<String> =
        library.games().into_iter().filter(|game| library.load(game, &extras).is_ok()).collect();
    if games.iter().any(|game| !library.gives_way(game)) {
        games.retain(|game| !library.gives_way(game));
    }
    if games.is_empty()
        && let Some(mistake) = syntax_mistake(library, &extras)
    {
        return Err(mistake);
    }
    let why = match &games[..] {
        [only] => return Ok(only.clone()),
        [] => "this does not say which game it is for, and fits none".to_owned(),
        _ => format!("this could be for {}", join(&games, "or")),
    };
    let front_end = library.host().front_end();
    let advice = if has_extension(&packs[0], &sheet::EXTENSIONS) {
        front_end.choose(
            "make a game of it with `sandtable new NAME --sheet SHEET`, \
             or run `sandtable serve GAME --with SHEET`",
            "drop it by itself to make a game of it",
        )
    } else {
        front_end.choose(
            "put `game = \"NAME\"` under [pack], or run `sandtable serve GAME --with PACK`",
            "put `game = \"NAME\"` under [pack]",
        )
    };
    Err(Failure::file(&packs[0], format!("{why}; {advice}")))
}
