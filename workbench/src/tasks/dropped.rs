//! `sandtable PACK.zip`, which is what dropping a pack on the program runs.

use super::pack_game::{fitting_game, named_game};
use crate::failure::{Failure, Result};
use crate::files::{existing, has_extension};
use crate::host::Host;
use crate::library::{Exported, Library, whole_game};
use crate::sheet;
use std::ffi::OsString;
use std::path::Path;

/// Whether the first word on the command line is a file or folder, rather than a slip for a command.
pub fn is_pack(host: &dyn Host, word: &Path) -> bool {
    let is_flag = word.to_string_lossy().starts_with('-');
    !is_flag && (word.extension().is_some() || existing(host, word).is_some())
}

/// The words of the `serve` command that opens some packs, one of which may be a whole game.
pub fn command(library: &Library, paths: &[OsString]) -> Result<Vec<OsString>> {
    let host = library.host();
    if let Some(words) = project_command(host, paths)? {
        return Ok(words);
    }
    let mut game_path = None;
    let mut game_name = None;
    let mut packs = Vec::new();
    for path in paths.iter().map(Path::new) {
        let path = existing(host, path).ok_or_else(|| Failure::file(path, "there is no such file"))?;
        if has_extension(&path, &sheet::EXTENSIONS) {
            packs.push(path);
        } else if game_path.is_none() && whole_game(host, &path)?.is_some() {
            game_path = Some(Path::new(".").join(path));
        } else {
            let named = named_game(host, &path)?;
            game_name = game_name.or(named);
            packs.push(path);
        }
    }
    let game: OsString = match (game_path, game_name) {
        (Some(path), _) => path.into(),
        (None, Some(name)) => name.into(),
        (None, None) => fitting_game(library, &packs)?.into(),
    };
    let mut words = vec!["serve".into(), game, "--open".into()];
    for pack in packs {
        words.push("--with".into());
        words.push(pack.into_os_string());
    }
    Ok(words)
}

/// The same if one of the paths is a project that the Studio exported, and the rest are packs for it.
fn project_command(host: &dyn Host, paths: &[OsString]) -> Result<Option<Vec<OsString>>> {
    for given in paths {
        let Some(path) = existing(host, Path::new(given)) else { continue };
        let Some(project) = Exported::read(host, &path)? else { continue };
        let mut words: Vec<OsString> = vec!["serve".into(), "--open".into()];
        words.extend(project.words_in(host, &project.folder(host, &path)?));
        for pack in paths.iter().filter(|pack| *pack != given) {
            words.push("--with".into());
            words.push(pack.clone());
        }
        return Ok(Some(words));
    }
    Ok(None)
}
