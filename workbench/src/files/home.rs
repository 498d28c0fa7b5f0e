//! Where a pack lives, and the pictures, templates and fonts that it names there.
//!
//! A name is followed one part at a time from the pack's own folder, so that it means the same on every
//! system and cannot lead out.

use super::listing::list;
use super::paths::{find_in, folder_of, has_extension, shown};
use super::text::{read_bytes, read_limited};
use super::zipped::{entry_name, open_zip};
use crate::failure::{Failure, Result};
use crate::host::Host;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What the files that are only for printing end in.
const ART: [&str; 8] = ["svg", "png", "jpg", "jpeg", "gif", "webp", "ttf", "otf"];

/// The size of one such file.
const MOST_BYTES: usize = 32 << 20;

#[derive(Clone, Debug)]
pub enum Home {
    Folder(PathBuf),
    Zip(PathBuf),
    /// A folder of the games that are built in.
    BuiltIn(String),
}

/// A file that a pack names.
pub struct Asset {
    /// As messages show it.
    pub path: String,
    pub bytes: Vec<u8>,
}

impl Asset {
    fn read(host: &dyn Host, path: &Path) -> Result<Asset> {
        Ok(Asset { bytes: read_bytes(host, path, MOST_BYTES)?, path: shown(path) })
    }

    fn built_in(&(path, bytes): &(&str, &[u8])) -> Asset {
        Asset { path: path.to_owned(), bytes: bytes.to_vec() }
    }
}

fn is_same_name(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}

fn read_from_folder(host: &dyn Host, folder: &Path, parts: &[&str]) -> Result<Option<Asset>> {
    let mut path = folder.to_owned();
    for part in parts {
        let Some(inner) = find_in(host, &path, part) else { return Ok(None) };
        path = inner;
    }
    let real = |path: &Path| host.real_path(path).map_err(|error| Failure::file(path, error));
    if !real(&path)?.starts_with(real(folder)?) {
        return Err(Failure::file(&path, "this link leads out of its pack; copy the file in instead"));
    }
    if host.is_file(&path) { Asset::read(host, &path).map(Some) } else { Ok(None) }
}

fn read_from_zip(host: &dyn Host, zip: &Path, wanted: &str) -> Result<Option<Asset>> {
    let mut archive = open_zip(host, zip)?;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| Failure::file(zip, error))?;
        let name = entry_name(zip, &entry)?;
        if is_same_name(&name, wanted) {
            let path = zip.join(name);
            return Ok(Some(Asset { bytes: read_limited(entry, MOST_BYTES, &path)?, path: shown(&path) }));
        }
    }
    Ok(None)
}

impl Home {
    /// That of the pack at a path. A pack of one file has the folder that the file is in.
    pub fn of(host: &dyn Host, pack: &Path) -> Home {
        if host.is_folder(pack) {
            Home::Folder(pack.to_owned())
        } else if has_extension(pack, &["zip"]) {
            Home::Zip(pack.to_owned())
        } else {
            Home::Folder(folder_of(pack).to_owned())
        }
    }

    fn shown(&self) -> String {
        match self {
            Home::Folder(path) | Home::Zip(path) => shown(path).trim_end_matches('/').to_owned(),
            Home::BuiltIn(folder) => folder.clone(),
        }
    }

    /// The folders between this home and a file, if the file is in it.
    fn folders_down_to<'a>(&self, file: &'a str) -> Option<Vec<&'a str>> {
        let home = self.shown();
        let inner = if home.is_empty() { file } else { file.strip_prefix(&home)?.strip_prefix('/')? };
        match inner.rsplit_once('/') {
            Some((folders, _)) => Some(folders.split('/').collect()),
            None => Some(vec![]),
        }
    }

    fn read(&self, host: &dyn Host, parts: &[&str]) -> Result<Option<Asset>> {
        match self {
            Home::Folder(folder) => read_from_folder(host, folder, parts),
            Home::Zip(zip) => read_from_zip(host, zip, &parts.join("/")),
            Home::BuiltIn(folder) => {
                let wanted = format!("{folder}/{}", parts.join("/"));
                let found = host.built_in_files().iter().find(|(path, _)| is_same_name(path, &wanted));
                Ok(found.map(Asset::built_in))
            }
        }
    }

    /// Every picture, template and font in a game's folder.
    pub fn art(&self, host: &dyn Host) -> Result<Vec<Asset>> {
        match self {
            Home::Folder(folder) if host.is_folder(folder) => {
                list(host, folder, &ART)?.iter().map(|path| Asset::read(host, path)).collect()
            }
            Home::BuiltIn(_) => {
                let is_art =
                    |path: &str| self.folders_down_to(path).is_some() && has_extension(Path::new(path), &ART);
                Ok(host
                    .built_in_files()
                    .iter()
                    .filter(|(path, _)| is_art(path))
                    .map(Asset::built_in)
                    .collect())
            }
            _ => Ok(vec![]),
        }
    }
}

/// A name followed from some folders, or `None` if it climbs out of them.
fn follow<'a>(from: &[&'a str], name: &'a str) -> Option<Vec<&'a str>> {
    let mut parts = from.to_vec();
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop()?;
            }
            _ => parts.push(part),
        }
    }
    Some(parts)
}

/// The homes of a game, and then those of each of its packs.
pub struct Homes {
    pub host: Arc<dyn Host>,
    pub by_pack: Vec<Vec<Home>>,
}

impl Homes {
    /// The file that one of a pack's files names: beside that file, or else at the top of the pack or of the
    /// game.
    pub fn find(&self, pack: usize, file: &str, name: &str) -> Result<Asset> {
        let own = self.by_pack.get(pack).map_or(&[][..], Vec::as_slice);
        let folders = own.iter().find_map(|home| home.folders_down_to(file)).unwrap_or_default();
        let is_relative = !name.starts_with(['/', '\\', '~']) && !name.contains(':');
        let Some(beside) = follow(&folders, name).filter(|_| is_relative) else {
            return Err(Failure::new(format!(
                "`{name}` is outside the pack; copy the file in, and name it as in \"art/scout.png\""
            )));
        };
        let mut nearest_first: Vec<&Home> = own.iter().collect();
        nearest_first
            .sort_by_key(|home| !matches!(home, Home::Folder(_)) || home.folders_down_to(file).is_none());
        for home in nearest_first {
            if let Some(asset) = home.read(&*self.host, &beside)? {
                return Ok(asset);
            }
        }
        if let Some(at_the_top) = follow(&[], name) {
            for home in own.iter().chain(self.by_pack.first().into_iter().flatten()) {
                if let Some(asset) = home.read(&*self.host, &at_the_top)? {
                    return Ok(asset);
                }
            }
        }
        Err(Failure::new(format!("there is no file `{name}` beside this one, or at the top of its pack")))
    }
}
