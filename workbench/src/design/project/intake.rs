//! Works out what some dropped files are, and makes a project of them or adds them to one.

use super::placing::{last_part, place_game, place_pack, place_sheet, write_all};
use crate::failure::{Failure, Result};
use crate::files::{has_extension, shown};
use crate::library::{Exported, Library, Opening, PROJECT_FILE, SaveFile, whole_game};
use crate::sheet;
use crate::tasks::pack_game;
use sandtable_engine::pack::Pack;
use sandtable_engine::text::normal;
use serde::Serialize;
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(Serialize)]
#[serde(tag = "made", rename_all = "snake_case")]
pub(super) enum Intake {
    /// A new project, whose files have been written.
    Project { opening: Vec<String> },
    /// The open project has the files, and its game has yet to be given these packs.
    Addition {
        packs: Vec<String>,
        /// What was changed in them.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        remarks: Vec<String>,
    },
    /// Nothing, since this is a game of its own and no part of the open project.
    Apart,
    /// Nothing: a game of this name can be made from the sheet.
    Sheet { name: String },
    /// Nothing: the text can be loaded.
    Save { game: String, text: String },
    /// Nothing: they are several saves, for `results`.
    Saves,
}

enum Dropped {
    Project(Box<Exported>),
    Game(Pack),
    Pack,
    Sheet,
    Save,
}

fn recognise(library: &Library, path: &Path) -> Result<Dropped> {
    let host = library.host();
    if !host.is_folder(path) {
        if has_extension(path, &sheet::EXTENSIONS) {
            return Ok(Dropped::Sheet);
        }
        if !has_extension(path, &["zip", "toml", "rhai", "formations"]) {
            if has_extension(path, &["sandtable"]) || SaveFile::read(host, path).is_ok() {
                return Ok(Dropped::Save);
            }
            let why = "this is not a spreadsheet (.csv, .tsv, .xlsx or .ods), a pack or a game (.toml, .zip \
                       or a folder), or a save (.sandtable); a picture goes on its card, in the Cards panel";
            return Err(Failure::file(path, why));
        }
    }
    if let Some(project) = Exported::read(host, path)? {
        return Ok(Dropped::Project(Box::new(project)));
    }
    Ok(whole_game(host, path)?.map_or(Dropped::Pack, Dropped::Game))
}

pub(super) fn take_in(library: &Library, paths: &[PathBuf], into: Option<Opening>) -> Result<Intake> {
    let mut items = Vec::new();
    for path in paths {
        items.push((path.as_path(), recognise(library, path)?));
    }
    let saves = items.iter().filter(|(_, item)| matches!(item, Dropped::Save)).count();
    let is_whole = |item: &Dropped| matches!(item, Dropped::Project(_) | Dropped::Game(_));
    let games = items.iter().filter(|(_, item)| is_whole(item)).count();
    match &items[..] {
        [] => Err(Failure::new("there is no file in that")),
        [(path, Dropped::Save)] => read_save(library, path),
        [(path, Dropped::Sheet)] if into.is_none() => Ok(Intake::Sheet { name: free_name(library, path) }),
        _ if saves == items.len() => Ok(Intake::Saves),
        _ if saves > 0 => Err(Failure::new("drop the game or the pack first, and then the save by itself")),
        _ if games > 1 => Err(Failure::new("these are several games; drop one at a time")),
        _ if games == 1 && into.is_some() => Ok(Intake::Apart),
        _ => assemble(library, items, into),
    }
}

fn assemble(library: &Library, items: Vec<(&Path, Dropped)>, into: Option<Opening>) -> Result<Intake> {
    let is_addition = into.is_some();
    let mut opening = into;
    // The game comes first, so that a pack that is dropped with it wins over its own copy.
    for (path, item) in &items {
        if let Dropped::Project(project) = item {
            let mut files = project.files.clone();
            files.remove(PROJECT_FILE);
            write_all(library, &files)?;
            opening = Some(project.opening.clone());
        } else if let Dropped::Game(game) = item {
            opening = Some(Opening { game: place_game(library, path, game)?, ..Opening::default() });
        }
    }
    let mut packs = Vec::new();
    for (path, item) in &items {
        match item {
            Dropped::Pack => packs.push(place_pack(library, path)?),
            Dropped::Sheet => packs.extend(place_sheet(library, path)?),
            Dropped::Project(_) | Dropped::Game(_) | Dropped::Save => {}
        }
    }
    let mut opening = match opening {
        Some(opening) => opening,
        None => Opening { game: game_for(library, &packs)?, ..Opening::default() },
    };
    let mut folders = packs.clone();
    folders.retain(|pack| library.host().is_folder(&library.root().join(pack)));
    let present: Vec<String> = opening.extras.packs.iter().map(|pack| shown(pack)).collect();
    packs.retain(|pack| present.iter().all(|other| normal(last_part(other)) != normal(last_part(pack))));
    opening.extras.packs.extend(packs.iter().map(PathBuf::from));

    let mut remarks = Vec::new();
    if is_addition && library.load(&opening.game, &opening.extras).is_err() {
        for pack in &folders {
            remarks.extend(suit_to_game(library, pack, &opening.game)?);
        }
    }

    // A game is taken even with mistakes in it, since that may be the only copy of somebody's work.
    if is_addition || !packs.is_empty() {
        library.load(&opening.game, &opening.extras)?;
    }
    Ok(if is_addition {
        Intake::Addition { packs, remarks }
    } else {
        Intake::Project { opening: opening.words() }
    })
}

/// Refuses a pack that is for another game, unless `game` is a copy of that. Says what it changed.
fn suit_to_game(library: &Library, pack: &str, game: &str) -> Result<Option<String>> {
    let folder = library.root().join(pack);
    let name = last_part(pack);
    let Some(named) = pack_game::named_despite_slips(library.host(), &folder)? else { return Ok(None) };
    if normal(&named) == normal(game) {
        return Ok(None);
    }
    match pack_game::turn_to_copy(library, &folder, game)? {
        Some(original) => Ok(Some(format!(
            "The pack `{name}` was for `{original}`, which this game is a copy of, so here its `game` is now \
             `{game}`."
        ))),
        None => Err(Failure::new(format!(
            "{name}: this pack is for `{named}`, not `{game}`. Open that game and drop it there. Or, to use \
             it here, put `game = \"{game}\"` under its [pack], and drop it again."
        ))),
    }
}

/// The game that some packs say that they are for, or else the one that they fit.
fn game_for(library: &Library, packs: &[String]) -> Result<String> {
    let paths: Vec<PathBuf> = packs.iter().map(|pack| library.root().join(pack)).collect();
    let advice = "To add it to a game, open that game and drop it there.";
    let game = match pack_game::game_of_packs(library, &paths) {
        Ok(game) => game,
        Err(mistake) if mistake.has_label() => return Err(mistake),
        Err(why) => return Err(Failure::new(format!("{why}\n{advice}"))),
    };
    match library.games().into_iter().find(|known| normal(known) == normal(&game)) {
        Some(known) => Ok(known),
        None => Err(Failure::new(format!("this is for `{game}`, which is not a built-in game. {advice}"))),
    }
}

fn read_save(library: &Library, path: &Path) -> Result<Intake> {
    let text = SaveFile::read_text(library.host(), path)?;
    let save = json!(SaveFile::parse(&text, path)?.save);
    match save["rules"][0]["packs"][0]["name"].as_str() {
        Some(game) => Ok(Intake::Save { game: game.to_owned(), text }),
        None => Err(Failure::file(path, "this save is damaged: it has no rules")),
    }
}

/// A name for a game that is like a file's, and that no game has.
fn free_name(library: &Library, path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let words: Vec<&str> =
        stem.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = words.join("-");
    let is_taken = name == "homebrew" || library.games().iter().any(|game| normal(game) == normal(&name));
    if name.starts_with(char::is_alphabetic) && !is_taken {
        return name;
    }
    format!("my-{}", if name.is_empty() { "game" } else { name.as_str() })
}
