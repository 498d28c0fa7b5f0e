//! A project as the Studio exports it: a library's files, and among them one that says what to open.

use super::opening::Opening;
use crate::failure::{Failure, Result};
use crate::files::{
    FileTree, decode, has_extension, read_tree, read_zip, shown, subtree, write_with_folders,
};
use crate::host::Host;
use clap::Parser;
use serde::Deserialize;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

/// The file that says what to open.
pub const PROJECT_FILE: &str = "game.sandtable-project";
pub const PROJECT_FORMAT: u32 = 1;
const PROJECT_EXTENSION: &str = "sandtable-project";

/// How many folders may be tried for one that is free.
const MOST_FOLDERS: usize = 1000;

#[derive(Deserialize)]
struct Header {
    format: u32,
}

#[derive(Deserialize)]
struct ProjectFile {
    opening: Vec<String>,
}

#[derive(Parser)]
#[command(name = "sandtable", no_binary_name = true)]
struct OpeningLine {
    #[command(flatten)]
    opening: Opening,
}

/// Reads what [`Opening::words`] gives.
pub fn opening_from(words: &[String]) -> Result<Opening> {
    match OpeningLine::try_parse_from(words) {
        Ok(line) => Ok(line.opening),
        Err(misuse) => Err(Failure::Labelled(misuse.to_string())),
    }
}

/// Whether a path stays inside the folder that it is taken from.
fn stays_inside(path: &Path) -> bool {
    let is_plain = |part: Component<'_>| matches!(part, Component::Normal(_) | Component::CurDir);
    path.components().all(is_plain)
}

pub struct Exported {
    /// By their paths from the library's root.
    pub files: FileTree,
    pub opening: Opening,
}

impl Exported {
    /// The project in a zip or a folder, if that holds one.
    pub fn read(host: &dyn Host, path: &Path) -> Result<Option<Exported>> {
        let is_project = if host.is_folder(path) {
            host.is_file(&path.join(PROJECT_FILE))
        } else {
            has_extension(path, &["zip"]) && !read_zip(host, path, &[PROJECT_EXTENSION])?.is_empty()
        };
        if !is_project {
            return Ok(None);
        }
        let files = read_tree(host, path)?;
        let tops = files.keys().filter_map(|file| file.strip_suffix(PROJECT_FILE));
        let Some(top) = tops.min_by_key(|top| top.len()).map(str::to_owned) else { return Ok(None) };
        let files = subtree(files, &top);
        let text = files.get(PROJECT_FILE).map(|bytes| decode(bytes)).unwrap_or_default();
        let damaged = |why: String| Failure::file(path, format!("its {PROJECT_FILE} is damaged: {why}"));
        if let Ok(Header { format }) = serde_json::from_str(&text)
            && format > PROJECT_FORMAT
        {
            let newer =
                format!("it is in format {format}, and this Sandtable reads {PROJECT_FORMAT}; upgrade it");
            return Err(Failure::file(path, newer));
        }
        let file: ProjectFile = serde_json::from_str(&text).map_err(|error| damaged(error.to_string()))?;
        let opening = opening_from(&file.opening).map_err(|error| damaged(error.to_string()))?;

        let mut named: Vec<&Path> = vec![Path::new(&opening.game)];
        named.extend(opening.extras.packs.iter().map(PathBuf::as_path));
        named.extend(opening.extras.lineups.iter().map(|(_, lineup)| Path::new(lineup)));
        if opening.game.starts_with('-') || !named.into_iter().all(stays_inside) {
            return Err(damaged("it names something outside the project".to_owned()));
        }
        if let Some(file) = files.keys().find(|file| !stays_inside(Path::new(file))) {
            return Err(Failure::file(path, format!("its file `{file}` leads out of the project")));
        }
        Ok(Some(Exported { files, opening }))
    }

    /// Gives the folder that holds it. A zip is unpacked beside itself, into a folder that is new.
    pub fn folder(&self, host: &dyn Host, path: &Path) -> Result<PathBuf> {
        if host.is_folder(path) {
            return Ok(path.to_owned());
        }
        for number in 1..=MOST_FOLDERS {
            let mut name = path.file_stem().unwrap_or_default().to_owned();
            if number > 1 {
                name.push(format!("-{number}"));
            }
            let folder = path.with_file_name(name);
            if !host.is_taken(&folder) {
                for (file, bytes) in &self.files {
                    write_with_folders(host, &folder.join(file), bytes)?;
                }
                host.note(&format!("note: unpacked into {}, which is where edits go", shown(&folder)));
                return Ok(folder);
            }
            let is_copy = host.is_file(&folder.join(PROJECT_FILE))
                && read_tree(host, &folder).is_ok_and(|files| files == self.files);
            if is_copy {
                return Ok(folder);
            }
        }
        Err(Failure::file(path, "there is no free name for a folder beside it; move it, or unpack it"))
    }

    /// The words that open it from the folder that holds it.
    pub fn words_in(&self, host: &dyn Host, folder: &Path) -> Vec<OsString> {
        let mut opening = self.opening.clone();
        for pack in &mut opening.extras.packs {
            if host.exists(&folder.join(&*pack)) {
                *pack = folder.join(&*pack);
            }
        }
        for (_, lineup) in &mut opening.extras.lineups {
            if host.is_file(&folder.join(&*lineup)) {
                *lineup = shown(&folder.join(&*lineup));
            }
        }
        let mut words: Vec<OsString> = opening.words().into_iter().map(OsString::from).collect();
        words.push("--root".into());
        words.push(folder.as_os_str().to_owned());
        words
    }
}
