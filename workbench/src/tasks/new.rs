//! `sandtable new`: a small working game, a game from a spreadsheet, a copy of a game, or a starter pack.

use super::editor;
use super::from_sheet::{SheetGame, SheetOrder, game_from_sheet};
use super::origin::{copy_of, renamed, title_for};
use super::renaming::{pack_for, scenario_for};
use super::starter_pack::starter_pack_files;
use crate::failure::{Failure, Result};
use crate::files::{
    Asset, Outputs, Sort, create_folders, decode, embedded_under, existing, folder_of, has_extension, list,
    read_bytes, shown,
};
use crate::library::{Extras, Library, pair};
use crate::reply::Reply;
use crate::sheet;
use sandtable_engine::game::load;
use sandtable_engine::pack::{Pack, Rules, limits};
use sandtable_engine::text::{SourceFile, normal};
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(clap::Args)]
pub struct Flags {
    /// What to call it: letters, digits, `-` and `_`
    name: String,
    /// Writes only a board, a piece for each side, and a turn that can be ended
    #[arg(long, conflicts_with_all = ["from", "pack", "sheet"])]
    bare: bool,
    /// Copies this game, with its scenarios, instead of writing a small one
    #[arg(long, value_name = "GAME", conflicts_with = "pack")]
    from: Option<String>,
    /// Writes a starter pack for this game instead
    #[arg(long, value_name = "GAME")]
    pack: Option<String>,
    /// Makes the game from a .csv, .tsv, .xlsx or .ods file with one card in each row
    #[arg(long, value_name = "SHEET", conflicts_with_all = ["from", "pack"])]
    sheet: Option<PathBuf>,
    /// Says what a header of the sheet stands for, such as name, text or copies, or with `-` has it ignored
    #[arg(long, value_name = "HEADER=KEY", value_parser = pair, requires = "sheet")]
    column: Vec<(String, String)>,
    /// The encoding of a sheet that is not in Unicode, such as windows-1250
    #[arg(long, value_name = "NAME", value_parser = sheet::encoding_name)]
    encoding: Option<String>,
    /// Replaces any files that are in the way
    #[arg(long)]
    force: bool,
}

const STARTER: [(&str, &str); 4] = [
    ("rules/{name}/game.toml", include_str!("starter/game.toml")),
    ("rules/{name}/combat.rhai", include_str!("starter/combat.rhai")),
    ("cards/{name}/units.toml", include_str!("starter/units.toml")),
    ("tests/{name}/combat.scenario", include_str!("starter/combat.scenario")),
];

const BARE: [(&str, &str); 2] = [
    ("rules/{name}/game.toml", include_str!("starter/bare.toml")),
    ("cards/{name}/pieces.toml", include_str!("starter/pieces.toml")),
];

/// What scenarios, and the packs and saves beside them, end in. Sheets count too.
const TEST_FILES: [&str; 6] = ["scenario", "toml", "rhai", "formations", "zip", "sandtable"];

/// A game or a pack that is yet to be written. Its paths are from the library's root.
struct Draft {
    files: Vec<SourceFile>,
    /// The files that the game does not load: pictures, sheets, and the scenarios of a copy.
    assets: Vec<Asset>,
    /// The game, or the one that the pack is for.
    rules: Arc<Rules>,
    /// What is said once it is written.
    report: String,
    /// What JSON tells of it, besides its files.
    facts: Json,
}

pub fn run(library: &Library, flags: &Flags) -> Result<Reply> {
    let host = library.host();
    let name = &flags.name;
    check_spelling(name)?;
    let extras = Extras { encoding: flags.encoding.clone(), ..Extras::default() };
    let draft = match (&flags.pack, &flags.from, &flags.sheet) {
        (Some(game), ..) => starter_pack(library, game, name, &extras)?,
        (None, Some(game), _) => copied_game(library, game, flags, &extras)?,
        (None, None, Some(sheet)) => sheet_game(library, sheet, flags)?,
        (None, None, None) if flags.bare => starter_game(library, name, &BARE)?,
        (None, None, None) => starter_game(library, name, &STARTER)?,
    };

    let mut files: Vec<(PathBuf, &[u8])> = Vec::new();
    for file in &draft.files {
        files.push((library.root().join(&file.path), file.text.as_bytes()));
    }
    for asset in &draft.assets {
        files.push((library.root().join(&asset.path), asset.bytes.as_slice()));
    }
    let outputs = Outputs::new(host, flags.force);
    for (path, _) in &files {
        outputs.check(path, Sort::Draft)?;
    }
    check_name_is_free(library, flags)?;

    let mut written = Vec::new();
    for (path, bytes) in files {
        create_folders(host, folder_of(&path))?;
        outputs.write(&path, Sort::Draft, bytes)?;
        written.push(shown(&path));
    }
    for file in editor::files(library, &draft.rules) {
        // A pack's game may have these already, made with other packs.
        let is_stale = flags.force && flags.pack.is_none();
        if is_stale || !host.is_taken(&file.path) {
            create_folders(host, folder_of(&file.path))?;
            outputs.write(&file.path, file.sort, &file.text)?;
            written.push(shown(&file.path));
        }
    }
    if flags.sheet.is_some() {
        // From now on, messages point at the game's own copy of the sheet.
        library.warn(&*library.load(name, &Extras::default())?);
    }
    let text = host.front_end().choose(format!("{}\n{}", written.join("\n"), draft.report), draft.report);
    let mut value = draft.facts;
    value["files"] = json!(written);
    Ok(Reply::new(value, text))
}

fn how_to_play(game: &str) -> String {
    format!("Play it with `sandtable repl {game}`.")
}

fn check_spelling(name: &str) -> Result<()> {
    let is_allowed = |letter: char| letter.is_alphanumeric() || letter == '-' || letter == '_';
    if name.starts_with(char::is_alphabetic) && name.chars().all(is_allowed) && normal(name) != "homebrew" {
        return Ok(());
    }
    Err(Failure::new(format!(
        "`{name}` will not do as a name; start with a letter, and use letters, digits, `-` and `_`"
    )))
}

/// A copy may keep its game's name, which is how a built-in game is put on disk.
fn check_name_is_free(library: &Library, flags: &Flags) -> Result<()> {
    let name = &flags.name;
    let is_same = |other: &str| normal(other) == normal(name);
    let mut taken = if flags.pack.is_some() { library.homebrew() } else { library.games() };
    if flags.pack.is_none() {
        taken.retain(|game| game != name || !library.gives_way(game));
    }
    let is_replaced = flags.force && taken.contains(name);
    if is_replaced || flags.from.as_deref().is_some_and(is_same) || !taken.iter().any(|other| is_same(other))
    {
        return Ok(());
    }
    Err(Failure::new(format!("`{name}` exists already, so nothing was written; choose another name")))
}

/// A game's files as a draft, if they load. The cards that were made from a sheet are not written.
fn game_draft(
    library: &Library,
    name: &str,
    mut files: Vec<SourceFile>,
    assets: Vec<Asset>,
) -> Result<Draft> {
    let rules_files = files
        .iter()
        .filter(|file| file.sheet().is_some() || !file.path.starts_with("tests/"))
        .cloned()
        .collect();
    let rules = load(library.with_shared(Pack { name: name.to_owned(), files: rules_files })?)?;
    files.retain(|file| file.sheet().is_none());
    Ok(Draft { files, assets, rules, report: how_to_play(name), facts: json!({}) })
}

fn sheet_game(library: &Library, sheet: &Path, flags: &Flags) -> Result<Draft> {
    let name = &flags.name;
    let title = title_for(name);
    let order = SheetOrder {
        name,
        title: &title,
        sheet,
        encoding: flags.encoding.as_deref(),
        columns: &flags.column,
    };
    let SheetGame { game_file, cards, assets, report, facts } = game_from_sheet(library, &order)?;
    Ok(Draft { report, facts, ..game_draft(library, name, vec![game_file, cards], assets)? })
}

fn starter_game(library: &Library, name: &str, template: &[(&str, &str)]) -> Result<Draft> {
    let title = title_for(name);
    let fill = |text: &str| text.replace("{name}", name).replace("{title}", &title);
    let files =
        template.iter().map(|(path, text)| SourceFile { path: fill(path), text: fill(text) }).collect();
    game_draft(library, name, files, vec![])
}

/// A game's rules files, sheets, pictures and scenarios, as they would stand under another name.
fn copied_game(library: &Library, game: &str, flags: &Flags, extras: &Extras) -> Result<Draft> {
    let name = &flags.name;
    let (original, homes) = library.game(game)?;
    if library.games().iter().all(|known| normal(known) != normal(game)) {
        return Err(Failure::new(format!(
            "--from takes a name from `sandtable games`; to work on `{game}`, unpack or copy it"
        )));
    }
    let old = original.name.clone();
    let tests = test_files(library, &old, &original.files)?;
    let mut files = copy_of(library, original, name).files;
    let mut assets: Vec<Asset> = Vec::new();
    for home in homes {
        let mut found = home.art(library.host())?;
        for asset in &mut found {
            asset.path = renamed(library, &asset.path, name);
        }
        found.retain(|asset| assets.iter().all(|earlier| earlier.path != asset.path));
        assets.extend(found);
    }
    for cards in library.bundle(game, extras)?.packs.swap_remove(0).files {
        if let Some(sheet) = cards.sheet() {
            let bytes = read_bytes(library.host(), Path::new(sheet), limits::PACK_BYTES)?;
            assets.push(Asset { path: renamed(library, sheet, name), bytes });
            files.push(cards);
        }
    }
    for (inner, bytes) in tests {
        let path = format!("tests/{name}/{inner}");
        // The designer's own scenarios neither stop the copy nor are lost to it.
        if flags.force || !library.host().is_taken(&library.root().join(&path)) {
            let bytes = test_file_for(Path::new(&path), bytes, &old, name);
            assets.push(Asset { path, bytes });
        }
    }
    game_draft(library, name, files, assets)
}

/// The files under `tests/GAME`, by their paths from there. Those on disk win over a built-in game's own.
fn test_files(library: &Library, game: &str, rules: &[SourceFile]) -> Result<BTreeMap<String, Vec<u8>>> {
    let host = library.host();
    let prefix = format!("tests/{game}/");
    let mut files = BTreeMap::new();
    if is_the_built_in_game(library, game, rules) {
        for (path, bytes) in host.built_in_files() {
            if let Some(inner) = path.strip_prefix(&prefix) {
                files.insert(inner.to_owned(), bytes.to_vec());
            }
        }
    }
    if let Some(folder) = existing(host, &library.root().join("tests").join(game))
        && host.is_folder(&folder)
    {
        let extensions = [&TEST_FILES[..], &sheet::EXTENSIONS[..]].concat();
        for path in list(host, &folder, &extensions)? {
            let inner = shown(path.strip_prefix(&folder).unwrap_or(&path));
            files.insert(inner, read_bytes(host, &path, limits::PACK_BYTES)?);
        }
    }
    Ok(files)
}

/// Whether a game has the built-in `game.toml`, and so is not a designer's own that shares its name.
fn is_the_built_in_game(library: &Library, game: &str, rules: &[SourceFile]) -> bool {
    let built_in = embedded_under(library.host(), &format!("rules/{game}"));
    let main_file = built_in.iter().find(|file| file.path.ends_with("/game.toml"));
    main_file.is_some_and(|main_file| rules.iter().any(|file| file.text == main_file.text))
}

/// A file under `tests/` of the game `old`, as the game `new` should have it.
fn test_file_for(path: &Path, bytes: Vec<u8>, old: &str, new: &str) -> Vec<u8> {
    if has_extension(path, &["scenario"]) {
        scenario_for(&decode(&bytes), old, new).into_bytes()
    } else if has_extension(path, &["toml"]) {
        pack_for(&decode(&bytes), old, new).into_bytes()
    } else {
        bytes
    }
}

fn starter_pack(library: &Library, game: &str, name: &str, extras: &Extras) -> Result<Draft> {
    let rules = library.load(game, extras)?;
    let files = starter_pack_files(&rules, name);
    let report = how_to_play(&format!("{game} --with {name}"));
    Ok(Draft { files, assets: vec![], rules, report, facts: json!({}) })
}
