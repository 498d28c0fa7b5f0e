//! Reads a pack from a file, a folder or a zip. Nothing outside the pack is ever read.

use super::text::{decode, read_limited, read_text};
use crate::failure::{Failure, Result};
use sandtable_engine::pack::{Pack, limits, printable};
use sandtable_engine::text::SourceFile;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

/// What a game's or pack's files end in.
pub(super) const RULES: [&str; 3] = ["toml", "rhai", "formations"];

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|it| extensions.iter().any(|known| it.eq_ignore_ascii_case(known)))
}

/// Whether a file or folder is an editor's or a system's rather than the designer's.
fn is_clutter(name: &str) -> bool {
    name.starts_with(['.', '#', '~']) || name.eq_ignore_ascii_case("__MACOSX") || name.ends_with(".d.rhai")
}

/// A path as messages show it, the same on every system.
pub fn shown(path: &Path) -> String {
    let text = path.strip_prefix(".").unwrap_or(path).to_string_lossy().replace('\\', "/");
    text.chars().filter(|c| !c.is_control()).collect()
}

/// The files with these extensions under a folder, in order of name.
pub fn list(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let walk = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    let mut paths = Vec::new();
    for entry in
        walk.filter_entry(|entry| entry.depth() == 0 || !is_clutter(&entry.file_name().to_string_lossy()))
    {
        let entry = entry.map_err(|error| Failure::file(folder, error))?;
        if !has_extension(entry.path(), extensions) || !entry.path().is_file() && !entry.path_is_symlink() {
            continue;
        }
        let inside = || {
            Some(
                entry.path().canonicalize().ok()?.starts_with(folder.canonicalize().ok()?)
                    && entry.path().is_file(),
            )
        };
        if entry.depth() > 0 && entry.path_is_symlink() && inside() != Some(true) {
            return Err(Failure::file(
                entry.path(),
                "this link leads out of its folder, so it is not read; copy the file in instead",
            ));
        }
        paths.push(entry.into_path());
        if paths.len() > limits::PACK_FILES {
            return Err(too_many(folder));
        }
    }
    Ok(paths)
}

fn too_many(pack: &Path) -> Failure {
    Failure::file(
        pack,
        format!(
            "a pack holds at most {} files and {} MB of them",
            limits::PACK_FILES,
            limits::PACK_BYTES >> 20
        ),
    )
}

fn collect(pack: &Path, files: impl Iterator<Item = Result<SourceFile>>) -> Result<Vec<SourceFile>> {
    let (mut all, mut bytes) = (Vec::new(), 0);
    for file in files {
        let file = file?;
        bytes += file.text.len();
        all.push(file);
        if bytes > limits::PACK_BYTES || all.len() > limits::PACK_FILES {
            return Err(too_many(pack));
        }
    }
    Ok(all)
}

/// The rules files of a folder, or one file.
pub fn read_files(path: &Path) -> Result<Vec<SourceFile>> {
    let read =
        |path: PathBuf| Ok(SourceFile { text: read_text(&path, limits::FILE_BYTES)?, path: shown(&path) });
    collect(path, list(path, &RULES)?.into_iter().map(read))
}

fn broken(zip: &Path, error: impl std::fmt::Display) -> Failure {
    Failure::file(zip, format!("this zip cannot be read: {error}"))
}

pub(super) fn open_zip(path: &Path) -> Result<zip::ZipArchive<BufReader<File>>> {
    let file = File::open(path).map_err(|error| Failure::file(path, error))?;
    zip::ZipArchive::new(BufReader::new(file)).map_err(|error| broken(path, error))
}

/// An entry's path inside its zip, with `/` between the parts.
pub(super) fn entry_name(zip: &Path, entry: &zip::read::ZipFile<'_, BufReader<File>>) -> Result<String> {
    let name = entry.name().map_err(|error| broken(zip, error))?.replace('\\', "/");
    if entry.is_symlink()
        || name.starts_with('/')
        || name.contains(':')
        || name.split('/').any(|part| part == "..")
    {
        return Err(Failure::file(zip, format!("its entry `{}` leads out of the pack", printable(&name))));
    }
    Ok(name.split('/').filter(|part| !matches!(*part, "" | ".")).collect::<Vec<_>>().join("/"))
}

/// The files with these extensions in a zip, in order of name. They are read, never unpacked.
pub fn read_zip(path: &Path, extensions: &[&str]) -> Result<Vec<SourceFile>> {
    let mut archive = open_zip(path)?;
    let entries = archive.len();
    let mut read = |index: usize| {
        let entry = archive.by_index(index).map_err(|error| broken(path, error))?;
        let name = entry_name(path, &entry)?;
        if !entry.is_file() || name.split('/').any(is_clutter) || !has_extension(Path::new(&name), extensions)
        {
            return Ok(None);
        }
        let inner = path.join(&name);
        Ok(Some(SourceFile {
            text: decode(&read_limited(entry, limits::FILE_BYTES, &inner)?),
            path: shown(&inner),
        }))
    };
    let mut files = collect(path, (0..entries).filter_map(|index| read(index).transpose()))?;
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(files)
}

/// The pack at a path. It is named after its file or folder, unless its header says otherwise.
pub fn read_pack(path: &Path) -> Result<Pack> {
    let files = if has_extension(path, &["zip"]) && path.is_file() {
        read_zip(path, &RULES)?
    } else {
        read_files(path)?
    };
    if files.is_empty() {
        return Err(Failure::file(
            path,
            "a pack is a .toml file, or a folder or .zip of .toml, .rhai and .formations files; this is none of those",
        ));
    }
    let whole = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let name = if path.is_dir() { whole.file_name() } else { path.file_stem() };
    Ok(Pack { name: name.unwrap_or_default().to_string_lossy().replace('.', "_"), files })
}
