//! The files of a game that `new --sheet` makes, and what it says of them.

use crate::failure::{Failure, Result};
use crate::files::{Asset, AssetFinder, Home, Homes, existing, folder_of, has_extension, shown};
use crate::host::FrontEnd;
use crate::library::Library;
use crate::sheet::{Decision, GameFile, GameOrder, SheetCards, SheetFile, SheetReader};
use crate::show::{count, table};
use sandtable_engine::game::load_outline;
use sandtable_engine::pack::{Bundle, Pack};
use sandtable_engine::text::SourceFile;
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;
use std::path::Path;

/// Where pictures are looked for, from the sheet's folder.
const PICTURE_FOLDERS: [&str; 6] = ["", "art/", "images/", "img/", "pictures/", "icons/"];
const PICTURES: [&str; 6] = ["svg", "png", "jpg", "jpeg", "gif", "webp"];

pub(super) struct SheetOrder<'a> {
    pub name: &'a str,
    pub title: &'a str,
    pub sheet: &'a Path,
    pub encoding: Option<&'a str>,
    pub columns: &'a [(String, String)],
}

/// Its paths are from the library's root.
pub(super) struct SheetGame {
    pub game_file: SourceFile,
    /// The sheet's cards, which are loaded with it and never written.
    pub cards: SourceFile,
    /// The copies of the sheet and of its pictures.
    pub assets: Vec<Asset>,
    pub report: String,
    pub facts: Json,
}

/// A sheet's path from the game's folder, if it is in one of those already.
fn path_inside(library: &Library, name: &str, sheet: &Path) -> Option<String> {
    let host = library.host();
    let sheet = host.real_path(sheet).ok()?;
    ["rules", "cards"].into_iter().find_map(|parent| {
        let folder = host.real_path(&library.root().join(parent).join(name)).ok()?;
        sheet.strip_prefix(folder).ok().map(shown)
    })
}

/// The pictures that can be found near a sheet, each under the name that the sheet gives it, and how many
/// cannot.
fn pictures_near(library: &Library, sheet: &Path, names: &[String]) -> (Vec<Asset>, usize) {
    let homes =
        Homes { host: library.shared_host(), by_pack: vec![vec![Home::Folder(folder_of(sheet).to_owned())]] };
    let packs = [Pack { name: String::new(), files: vec![] }];
    let mut finder = AssetFinder::new(&homes, &packs);
    let by_spelling: BTreeMap<String, String> = names
        .iter()
        .map(|name| name.replace('\\', "/").trim_start_matches("./").to_owned())
        .map(|name| (name.to_lowercase(), name))
        .collect();
    let mut found = Vec::new();
    for name in by_spelling.values() {
        let is_plain = has_extension(Path::new(name), &PICTURES)
            && !name.split('/').any(|part| matches!(part, "" | ".."));
        let mut places = PICTURE_FOLDERS.iter().filter(|_| is_plain);
        if let Some(asset) = places.find_map(|folder| finder.find(0, "", &format!("{folder}{name}")).ok()?) {
            found.push(Asset { path: name.clone(), bytes: asset.bytes });
        }
    }
    let missing = by_spelling.len() - found.len();
    (found, missing)
}

/// The sheet as the game would read it. Mistakes are told at the file that the designer named.
fn read_cards(library: &Library, name: &str, game_file: SourceFile, sheet: &SheetFile) -> Result<SheetCards> {
    let bundle =
        Bundle { packs: vec![Pack { name: name.to_owned(), files: vec![game_file] }], ..Bundle::default() };
    let outline = load_outline(bundle, library.host().watch())?;
    let entry = outline.sheets.first().ok_or_else(|| Failure::new("the new game does not name its sheet"))?;
    SheetReader::new(&outline).read(entry, sheet)
}

fn decisions_table(decisions: &[Decision]) -> String {
    let mut rows = vec![["Column", "Key", "What it is"].map(str::to_owned).to_vec()];
    for Decision { heading, key, meaning } in decisions {
        rows.push(vec![heading.clone(), key.clone(), meaning.clone()]);
    }
    table(&rows)
}

pub(super) fn game_from_sheet(library: &Library, order: &SheetOrder<'_>) -> Result<SheetGame> {
    let host = library.host();
    let name = order.name;
    let path = existing(host, order.sheet).unwrap_or_else(|| order.sheet.to_owned());
    let sheet = SheetFile::read(host, &path, order.encoding)?;
    let inside = path_inside(library, name, &path);
    let own_name =
        shown(Path::new(path.file_name().unwrap_or_default())).trim().replace([':', '/', '~'], "_");
    let file = inside.clone().unwrap_or(own_name);
    let planned = GameFile::new(
        &sheet,
        &GameOrder { title: order.title, file: &file, encoding: order.encoding, columns: order.columns },
    )?;
    let mut game_file = SourceFile { path: format!("rules/{name}/game.toml"), text: planned.text(&[]) };
    let SheetCards { file: cards, tally, pictures, renamed } =
        read_cards(library, name, game_file.clone(), &sheet)?;
    game_file.text = planned.text(&renamed);

    let mut lines = vec![decisions_table(&planned.decisions)];
    let retry = host.front_end().choose("run this again with --force", "drop the sheet again");
    for heading in &planned.dated {
        lines.push(format!(
            "warning: `{heading}` is left out, since it holds only dates. If you typed something else, \
             such as 1/1, format the column as text, type it again, and {retry}."
        ));
    }
    let mut assets = Vec::new();
    let mut source = sheet.path.clone();
    if inside.is_some() {
        lines.push(format!(
            "{source} is the source of the cards: change it and save it, and the game changes."
        ));
    } else {
        let folder = format!("rules/{name}");
        source = shown(&library.root().join(&folder).join(&file));
        lines.push(format!(
            "Copied {} to {source}. That copy is now the source of the cards, so it is the one to change.",
            sheet.path
        ));
        let (found, missing) = pictures_near(library, &path, &pictures);
        if missing > 0 {
            let pictures = count(missing, "picture");
            lines.push(format!(
                "Could not find {pictures}. Cards print without those until they are in {folder}."
            ));
        }
        assets.push(Asset { path: file, bytes: sheet.bytes });
        assets.extend(found);
        for asset in &mut assets {
            asset.path = format!("{folder}/{}", asset.path);
        }
    }
    if host.front_end() == FrontEnd::Terminal {
        lines.push(format!("Print it with `sandtable print {name} -o {name}.pdf`."));
    }
    let facts = json!({ "sheet": source, "columns": planned.decisions, "rows": tally.json() });
    Ok(SheetGame { game_file, cards, assets, report: lines.join("\n"), facts })
}
