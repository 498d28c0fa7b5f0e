//! `sandtable PACK.zip`, which is what dropping a pack on the program runs.

use crate::failure::{Failure, Result};
use crate::files::{existing, has_extension, read_pack};
use crate::library::{Extras, Library, whole_game};
use crate::sheet;
use sandtable_engine::text::{join, normal};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Whether the first word on the command line is a file or folder, rather than a slip for a command.
pub fn is_pack(word: &Path) -> bool {
    !word.to_string_lossy().starts_with('-') && (word.extension().is_some() || existing(word).is_some())
}

/// The game that a pack's header names.
fn named_game(path: &Path) -> Result<Option<String>> {
    let get = |item: &toml_edit::Item, key: &str| {
        Some(item.as_table_like()?.iter().find(|it| normal(it.0) == key)?.1.clone())
    };
    let header = |text: &str| {
        let document: toml_edit::DocumentMut = text.parse().ok()?;
        Some(get(&get(document.as_item(), "pack")?, "game")?.as_str()?.to_owned())
    };
    Ok(read_pack(path)?.files.iter().find_map(|file| header(&file.text)))
}

/// The one game that packs with no header fit.
fn fitting_game(library: &Library, packs: &[PathBuf]) -> Result<String> {
    let extras = Extras { packs: packs.to_vec(), ..Extras::default() };
    let games: Vec<String> =
        library.games().into_iter().filter(|game| library.load(game, &extras).is_ok()).collect();
    let how = "put `game = \"NAME\"` under [pack], or run `sandtable serve GAME --with PACK`";
    match &games[..] {
        [only] => Ok(only.clone()),
        [] => Err(Failure::file(
            &packs[0],
            format!("this does not say which game it is for, and fits none; {how}"),
        )),
        _ => Err(Failure::file(&packs[0], format!("this could be for {}; {how}", join(&games, "or")))),
    }
}

/// The words of the `serve` command that opens some packs, one of which may be a whole game.
pub fn command(library: &Library, paths: &[OsString]) -> Result<Vec<OsString>> {
    let (mut game, mut named, mut packs) = (None, None, Vec::new());
    for path in paths.iter().map(Path::new) {
        let path = existing(path).ok_or_else(|| Failure::file(path, "there is no such file"))?;
        if has_extension(&path, &sheet::EXTENSIONS) {
            packs.push(path);
        } else if game.is_none() && whole_game(&path)?.is_some() {
            game = Some(Path::new(".").join(path).into_os_string());
        } else {
            named = named.or(named_game(&path)?);
            packs.push(path);
        }
    }
    let game = match game.or(named.map(OsString::from)) {
        Some(game) => game,
        None => fitting_game(library, &packs)?.into(),
    };
    let packs = packs.into_iter().flat_map(|path| ["--with".into(), path.into_os_string()]);
    Ok(["serve".into(), game, "--open".into()].into_iter().chain(packs).collect())
}
