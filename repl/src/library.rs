//! Finds games and packs by name: on disk first, and then among those built into the program.

use crate::failure::{Failure, Result};
use crate::files::{
    EMBEDDED, Home, Homes, embedded_under, existing, has_extension, read_files, read_pack, shown,
};
use crate::sheet;
use sandtable_engine::pack::{Bundle, Pack, Rules, is_library};
use sandtable_engine::text::{SourceFile, did_you_mean, normal};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const SHARED: &str = "rules/lib";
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

    /// The built-in files of a folder, each giving way to its copy on disk, and the rest that are on disk.
    fn files_in(&self, folder: &str, with_built_in: bool) -> Result<Vec<SourceFile>> {
        let on_disk = self.folder(folder);
        let place = |file: &SourceFile| shown(&self.root.join(&file.path)).to_lowercase();
        let mut found: BTreeMap<_, _> = embedded_under(folder)
            .filter(|_| with_built_in)
            .map(|file| ((place(&file), false), file))
            .collect();
        for file in if on_disk.is_dir() { read_files(&on_disk)? } else { vec![] } {
            found.remove(&(file.path.to_lowercase(), false));
            found.insert((file.path.clone(), true), file);
        }
        Ok(found.into_values().collect())
    }

    /// A game's own files, by its name or the path of its folder or zip, and where its pictures are.
    ///
    /// One whose `game.toml` is on disk is read from disk alone, so that a deleted file stays deleted.
    pub fn game(&self, name: &str) -> Result<(Pack, Vec<Home>)> {
        let games = self.games();
        let Some(name) = games.iter().find(|known| normal(known) == normal(name)).cloned() else {
            let path =
                existing(Path::new(name)).filter(|path| path.is_dir() || has_extension(path, &["zip"]));
            if let Some(folder) = &path
                && let Some((root, name)) = folder.ancestors().nth(2).zip(folder.file_name())
                && folder.parent().is_some_and(|it| it.ends_with("rules"))
                && folder.join("game.toml").is_file()
            {
                return Library { root: Path::new(".").join(root) }.game(&name.to_string_lossy());
            }
            let found = path
                .map(|path| Ok::<_, Failure>(whole_game(&path)?.map(|game| (game, vec![Home::of(&path)]))));
            let unknown =
                || Failure::new(format!("there is no game `{name}`; {}", did_you_mean(name, &games)));
            return found.transpose()?.flatten().ok_or_else(unknown);
        };
        let is_built_in = !self.folder(&format!("rules/{name}/game.toml")).is_file();
        let folders = ["rules", "cards"].map(|parent| format!("{parent}/{name}"));
        let mut files =
            [self.files_in(&folders[0], is_built_in)?, self.files_in(&folders[1], is_built_in)?].concat();
        files.sort_by_key(|file| file_name(file) != "game.toml");
        let built_in = folders.iter().cloned().map(Home::BuiltIn).filter(|_| is_built_in);
        Ok((
            Pack { name, files },
            folders.iter().map(|folder| Home::Folder(self.folder(folder))).chain(built_in).collect(),
        ))
    }

    /// A game and the shared scripts that it calls.
    pub fn with_shared(&self, game: Pack) -> Result<Bundle> {
        let mut bundle = Bundle { packs: vec![game], ..Bundle::default() };
        add_shared(&mut bundle, &mut self.shared()?);
        Ok(bundle)
    }

    fn shared(&self) -> Result<Vec<SourceFile>> {
        Ok(self
            .files_in(SHARED, true)?
            .into_iter()
            .filter(|file| file_name(file).ends_with(".rhai"))
            .collect())
    }

    fn pack(&self, path: &Path) -> Result<(Pack, Home)> {
        if path.exists() {
            return Ok((read_pack(path)?, Home::of(path)));
        }
        let (given, known) = (shown(path), self.homebrew());
        let lower = given.to_lowercase();
        let bare = lower.strip_prefix(HOMEBREW).unwrap_or(&given).trim_matches('/');
        let mut files =
            ["zip", "toml"].into_iter().map(|ending| self.folder(&format!("{HOMEBREW}/{bare}.{ending}")));
        if let Some(file) = files.find(|file| file.is_file()).filter(|_| !known.contains(bare)) {
            return self.pack(&file);
        }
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
        let ((game, home), mut shared) = (self.game(game)?, self.shared()?);
        let (mut bundle, mut homes) =
            (Bundle { packs: vec![game], options: extras.all_options(), lineups: vec![] }, vec![home]);
        add_shared(&mut bundle, &mut shared);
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
            add_shared(&mut bundle, &mut shared);
        }
        Ok((bundle, Homes(homes)))
    }

    pub fn load(&self, game: &str, extras: &Extras) -> Result<Arc<Rules>> {
        Ok(sandtable_engine::game::load(self.bundle(game, extras)?)?)
    }
}

/// A file's own name, in lower case.
fn file_name(file: &SourceFile) -> String {
    file.path.rsplit('/').next().unwrap_or("").to_lowercase()
}

/// Moves into the game each of the shared scripts that some file of the bundle calls.
fn add_shared(bundle: &mut Bundle, shared: &mut Vec<SourceFile>) {
    let is_called = |script: &SourceFile, bundle: &Bundle| {
        let (name, mut files) = (file_name(script), bundle.packs.iter().flat_map(|pack| &pack.files));
        let call = name.replace(".rhai", "::");
        files.clone().all(|file| !is_library(&file.path) || file_name(file) != name)
            && files.any(|file| file.text.contains(&call))
    };
    while let Some(at) = shared.iter().position(|script| is_called(script, bundle)) {
        bundle.packs[0].files.push(shared.remove(at));
    }
}

/// The game in a folder or a zip, if that holds one: its folders under `rules` and `cards`, or
/// failing those all but its packs and tests.
pub fn whole_game(path: &Path) -> Result<Option<Pack>> {
    let Pack { name, mut files } = read_pack(path)?;
    let top = shown(path).len();
    let is_apart = |file: &SourceFile| {
        let inner = format!("/{}", file.path.get(top..).unwrap_or("")).to_lowercase();
        inner.contains("/homebrew/") || inner.contains("/tests/")
    };
    files.retain(|file| !is_apart(file));
    let is_game =
        |file: &&SourceFile| file_name(file) == "game.toml" && file.text.to_lowercase().contains("[game]");
    let homes: Vec<Vec<&str>> =
        files.iter().filter(is_game).map(|file| file.path.rsplit('/').collect()).collect();
    let name = match &homes[..] {
        [] => return Ok(None),
        [only] if only.get(2).is_some_and(|above| above.eq_ignore_ascii_case("rules")) => {
            let name = only[1].to_owned();
            let own = ["rules", "cards"].map(|parent| format!("/{parent}/{name}/").to_lowercase());
            let is_own = |path: &str| {
                is_library(path)
                    || own.iter().any(|folder| format!("/{path}").to_lowercase().contains(folder))
            };
            files.retain(|file| is_own(&file.path));
            name
        }
        [_] => name,
        _ => {
            return Err(Failure::file(
                path,
                "this holds several games; name one, and give its folder as --root",
            ));
        }
    };
    files.sort_by_key(|file| file_name(file) != "game.toml");
    Ok(Some(Pack { name, files }))
}

/// All that is doubtful in some rules' files and sheets, if anything is.
pub fn warnings(rules: &Rules) -> Option<String> {
    let loaders = (!rules.warnings.0.is_empty()).then(|| rules.warnings.to_string());
    sheet::warnings(rules).map(str::to_owned).chain(loaders).reduce(|a, b| format!("{a}\n{b}"))
}
