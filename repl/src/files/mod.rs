//! Finds games and packs: on disk first, and then among those built into the program.

mod home;
mod pack;
mod text;

pub use home::{Asset, Home, Homes};
pub use pack::{has_extension, list, read_zip, shown};
pub use text::{Replacement, decode, read_bytes, read_text, write_atomically};

use crate::failure::{Failure, Result};
use crate::sheet;
use sandtable_engine::pack::{Bundle, Pack, Rules};
use sandtable_engine::text::{SourceFile, did_you_mean, normal};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// The path and contents of each file under `rules/` and `cards/` when the program was built.
static EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

const HOMEBREW: &str = "cards/homebrew";

/// What is added to a game, or chosen for it.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
pub struct Extras {
    /// Loads a pack: a .toml file, a folder, a .zip, a spreadsheet, or the name of one in cards/homebrew
    #[arg(long = "with", value_name = "PACK")]
    pub packs: Vec<PathBuf>,
    /// Sets one of the game's options
    #[arg(long = "set", value_name = "OPTION=VALUE", value_parser = pair)]
    pub options: Vec<(String, String)>,
    /// Gives a seat a line-up, by its name or its file
    #[arg(long = "lineup", value_name = "SEAT=LINEUP", value_parser = pair)]
    pub lineups: Vec<(String, String)>,
    /// How many play, where the game allows a choice
    #[arg(long, value_name = "N")]
    pub players: Option<String>,
}

impl Extras {
    /// The options, of which the number of players is one.
    pub fn all_options(&self) -> Vec<(String, String)> {
        self.players
            .iter()
            .map(|count| ("players".to_owned(), count.clone()))
            .chain(self.options.clone())
            .collect()
    }
}

pub fn pair(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("expected two words with `=` between them")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

/// The games and packs that can be opened by name.
#[derive(Clone, Debug)]
pub struct Library {
    /// The folder that holds `rules/` and `cards/`.
    root: PathBuf,
}

fn embedded_under(folder: &str) -> impl Iterator<Item = SourceFile> {
    let inside = move |path: &str| path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'));
    EMBEDDED
        .iter()
        .filter(move |(path, _)| inside(path) && has_extension(Path::new(path), &pack::RULES))
        .map(|(path, bytes)| SourceFile { path: (*path).to_owned(), text: decode(bytes) })
}

/// What a folder holds under a name, in any letter case.
fn find_in(folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name);
    if exact.symlink_metadata().is_ok() {
        return Some(exact);
    }
    let entries =
        std::fs::read_dir(Path::new(".").join(folder)).ok()?.flatten().map(|entry| entry.file_name());
    let found =
        entries.filter(|other| other.to_string_lossy().to_lowercase() == name.to_lowercase()).min()?;
    Some(folder.join(found))
}

/// The file or folder that a path means when it is read with either slash and in any letter case.
pub fn existing(path: &Path) -> Option<PathBuf> {
    if path.exists() {
        return Some(path.to_owned());
    }
    let slashed = PathBuf::from(path.to_str()?.replace('\\', "/"));
    let follow = |at: PathBuf, part: Component<'_>| match part {
        Component::Normal(name) => find_in(&at, name.to_str()?),
        other => Some(at.join(other)),
    };
    slashed.components().try_fold(PathBuf::new(), follow).filter(|found| found.exists())
}

impl Library {
    pub fn new(root: Option<&Path>) -> Result<Self> {
        match root {
            Some(root) if !root.is_dir() => Err(Failure::file(root, "there is no such folder")),
            _ => Ok(Self { root: root.unwrap_or(Path::new(".")).to_owned() }),
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// A path under the root, as it is spelt on disk.
    fn folder(&self, path: &str) -> PathBuf {
        existing(&self.root.join(path)).unwrap_or_else(|| self.root.join(path))
    }

    fn is_on_disk(&self, game: &str) -> bool {
        self.folder(&format!("rules/{game}/game.toml")).is_file()
    }

    /// The folders under one of ours, on disk or built in, that `wanted` takes by a file in them.
    fn folders(&self, parent: &str, wanted: Option<&str>) -> BTreeSet<String> {
        let built_in = EMBEDDED
            .iter()
            .filter_map(|(path, _)| path.strip_prefix(parent)?.strip_prefix('/')?.split_once('/'));
        let built_in = built_in
            .filter(|(_, file)| wanted.is_none_or(|wanted| wanted == *file))
            .map(|(name, _)| name.to_owned());
        let on_disk = std::fs::read_dir(self.folder(parent)).into_iter().flatten().flatten();
        let on_disk = on_disk.filter(|entry| existing(&entry.path().join(wanted.unwrap_or(""))).is_some());
        built_in.chain(on_disk.map(|entry| entry.file_name().to_string_lossy().into_owned())).collect()
    }

    pub fn games(&self) -> BTreeSet<String> {
        self.folders("rules", Some("game.toml"))
    }

    /// The packs that `--with` takes by name.
    pub fn homebrew(&self) -> BTreeSet<String> {
        self.folders(HOMEBREW, None)
    }

    /// A game's files. One whose `game.toml` is on disk is read from disk alone, so that a deleted
    /// file stays deleted. Otherwise each file on disk takes the place of its built-in copy.
    pub fn game(&self, name: &str) -> Result<Pack> {
        let games = self.games();
        let unknown = || Failure::new(format!("there is no game `{name}`; {}", did_you_mean(name, &games)));
        let name = games.iter().find(|known| normal(known) == normal(name)).ok_or_else(unknown)?.clone();
        let whole = self.is_on_disk(&name);
        let mut files = Vec::new();
        for folder in ["rules", "cards"].map(|parent| format!("{parent}/{name}")) {
            let built_in = embedded_under(&folder).filter(|_| !whole);
            let mut found: BTreeMap<String, SourceFile> =
                built_in.map(|file| (shown(&self.root.join(&file.path)).to_lowercase(), file)).collect();
            if self.folder(&folder).is_dir() {
                let on_disk = pack::read_files(&self.folder(&folder))?;
                found.retain(|path, _| on_disk.iter().all(|file| file.path.to_lowercase() != *path));
                found.extend(on_disk.into_iter().map(|file| (file.path.clone(), file)));
            }
            files.extend(found.into_values());
        }
        files.sort_by_key(|file| !file.path.to_lowercase().ends_with("/game.toml"));
        Ok(Pack { name, files })
    }

    /// Where a game's pictures are looked for.
    pub fn homes_of(&self, game: &str) -> Vec<Home> {
        let folders = ["cards", "rules"].map(|parent| format!("{parent}/{game}"));
        let built_in = folders.iter().cloned().map(Home::BuiltIn).filter(|_| !self.is_on_disk(game));
        folders.iter().map(|folder| Home::Folder(self.folder(folder))).chain(built_in).collect()
    }

    fn pack(&self, path: &Path) -> Result<(Pack, Home)> {
        if path.exists() {
            return Ok((pack::read_pack(path)?, Home::of(path)));
        }
        let (given, known) = (shown(path), self.homebrew());
        let lower = given.to_lowercase();
        let bare = lower.strip_prefix(HOMEBREW).unwrap_or(&given).trim_matches('/');
        let Some(name) = known.iter().find(|name| normal(name) == normal(bare)) else {
            return Err(Failure::file(
                path,
                format!("there is no such pack; for one in {HOMEBREW}, {}", did_you_mean(bare, &known)),
            ));
        };
        let folder = format!("{HOMEBREW}/{name}");
        match self.folder(&folder) {
            on_disk if on_disk.exists() => self.pack(&on_disk),
            _ => Ok((
                Pack { name: name.clone(), files: embedded_under(&folder).collect() },
                Home::BuiltIn(folder),
            )),
        }
    }

    /// Reads everything that a game with its extras is made of.
    pub fn bundle(&self, game: &str, extras: &Extras) -> Result<Bundle> {
        Ok(self.bundle_with_homes(game, extras)?.0)
    }

    pub fn bundle_with_homes(&self, game: &str, extras: &Extras) -> Result<(Bundle, Homes)> {
        let mut bundle =
            Bundle { packs: vec![self.game(game)?], options: extras.all_options(), lineups: vec![] };
        let mut homes = vec![self.homes_of(&bundle.packs[0].name)];
        let found = |path: &Path| existing(path).unwrap_or_else(|| path.to_owned());
        let mut paths: Vec<PathBuf> = extras.packs.iter().map(|path| found(path)).collect();
        for (seat, lineup) in &extras.lineups {
            // A line-up's file is a pack, and the line-up has the file's name.
            let file = found(Path::new(lineup));
            let file = Some(file.as_path()).filter(|path| has_extension(path, &["toml"]));
            let is_own = |file: &&Path| {
                bundle.packs[0].files.iter().any(|own| {
                    Path::new(&own.path)
                        .canonicalize()
                        .ok()
                        .is_some_and(|own| Some(own) == file.canonicalize().ok())
                })
            };
            paths.extend(file.filter(|file| !is_own(file)).map(Path::to_owned));
            let name = file
                .and_then(Path::file_stem)
                .map_or(lineup.clone(), |stem| stem.to_string_lossy().into_owned());
            bundle.lineups.push((seat.clone(), name));
        }
        let mut seen = BTreeSet::new();
        for path in paths
            .iter()
            .filter(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.to_path_buf())))
        {
            let is_sheet = has_extension(path, &sheet::EXTENSIONS) && path.is_file();
            let (pack, home) =
                if is_sheet { (sheet::as_pack(&bundle, path)?, Home::of(path)) } else { self.pack(path)? };
            bundle.packs.push(pack);
            homes.push(vec![home]);
        }
        Ok((bundle, Homes(homes)))
    }

    pub fn load(&self, game: &str, extras: &Extras) -> Result<Arc<Rules>> {
        Ok(sandtable_engine::game::load(self.bundle(game, extras)?)?)
    }
}

/// Where the program keeps what is its own between runs.
pub fn state_folder() -> Option<PathBuf> {
    let variable = |name: &str| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let base = variable("XDG_STATE_HOME")
        .or_else(|| variable("LOCALAPPDATA"))
        .or_else(|| Some(std::env::home_dir()?.join(".local/state")))?;
    std::fs::create_dir_all(base.join("sandtable")).ok()?;
    Some(base.join("sandtable"))
}
