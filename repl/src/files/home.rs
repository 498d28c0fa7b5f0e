//! Where a pack lives, and the pictures, templates and fonts that it names there.
//!
//! A name is followed one part at a time from the pack's own folder, so that it means the same on every
//! system and cannot lead out.

use super::embedded::EMBEDDED;
use super::pack::{entry_name, has_extension, list, open_zip, shown};
use super::places::find_in;
use super::text::{read_bytes, read_limited};
use crate::failure::{Failure, Result};
use std::path::{Path, PathBuf};

/// What the files that are only for printing end in.
pub const ART: [&str; 8] = ["svg", "png", "jpg", "jpeg", "gif", "webp", "ttf", "otf"];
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

fn is_same(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}

impl Home {
    /// That of the pack at a path. A pack of one file has the folder that the file is in.
    pub fn of(pack: &Path) -> Home {
        match pack.parent() {
            _ if pack.is_dir() => Home::Folder(pack.to_owned()),
            _ if has_extension(pack, &["zip"]) => Home::Zip(pack.to_owned()),
            folder => Home::Folder(
                folder.filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new(".")).to_owned(),
            ),
        }
    }

    fn shown(&self) -> String {
        match self {
            Home::Folder(path) | Home::Zip(path) => shown(path).trim_end_matches('/').to_owned(),
            Home::BuiltIn(folder) => folder.clone(),
        }
    }

    /// The folders between this home and a file, if the file is in it.
    fn way_to<'a>(&self, file: &'a str) -> Option<Vec<&'a str>> {
        let inner = match self.shown() {
            home if home.is_empty() => file,
            home => file.strip_prefix(home.as_str())?.strip_prefix('/')?,
        };
        Some(inner.rsplit_once('/').map_or(vec![], |(folders, _)| folders.split('/').collect()))
    }

    fn read(&self, parts: &[&str]) -> Result<Option<Asset>> {
        let wanted = parts.join("/");
        match self {
            Home::Folder(folder) => {
                let Some(path) = parts.iter().try_fold(folder.clone(), |at, part| find_in(&at, part)) else {
                    return Ok(None);
                };
                let whole = |path: &Path| path.canonicalize().map_err(|error| Failure::file(path, error));
                if !whole(&path)?.starts_with(whole(folder)?) {
                    return Err(Failure::file(
                        &path,
                        "this link leads out of its pack; copy the file in instead",
                    ));
                }
                let read = || Ok(Asset { bytes: read_bytes(&path, MOST_BYTES)?, path: shown(&path) });
                path.is_file().then(read).transpose()
            }
            Home::Zip(zip) => {
                let mut archive = open_zip(zip)?;
                for index in 0..archive.len() {
                    let entry = archive.by_index(index).map_err(|error| Failure::file(zip, error))?;
                    let name = entry_name(zip, &entry)?;
                    if is_same(&name, &wanted) {
                        let path = zip.join(name);
                        return Ok(Some(Asset {
                            bytes: read_limited(entry, MOST_BYTES, &path)?,
                            path: shown(&path),
                        }));
                    }
                }
                Ok(None)
            }
            Home::BuiltIn(folder) => Ok(EMBEDDED
                .iter()
                .find(|(path, _)| is_same(path, &format!("{folder}/{wanted}")))
                .map(|(path, bytes)| Asset { path: (*path).to_owned(), bytes: bytes.to_vec() })),
        }
    }

    /// Every picture, template and font in a game's folder.
    pub fn art(&self) -> Result<Vec<Asset>> {
        match self {
            Home::Folder(folder) if folder.is_dir() => list(folder, &ART)?
                .iter()
                .map(|path| Ok(Asset { bytes: read_bytes(path, MOST_BYTES)?, path: shown(path) }))
                .collect(),
            Home::BuiltIn(_) => Ok(EMBEDDED
                .iter()
                .filter(|(path, _)| self.way_to(path).is_some() && has_extension(Path::new(path), &ART))
                .map(|(path, bytes)| Asset { path: (*path).to_owned(), bytes: bytes.to_vec() })
                .collect()),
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
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts)
}

/// The homes of a game, and then those of each of its packs.
pub struct Homes(pub Vec<Vec<Home>>);

impl Homes {
    /// The file that one of a pack's files names: beside that file, or else at the top of the pack or the game.
    pub fn find(&self, pack: usize, file: &str, name: &str) -> Result<Asset> {
        let own = self.0.get(pack).map_or(&[][..], Vec::as_slice);
        let beside = own.iter().find_map(|home| home.way_to(file)).unwrap_or_default();
        let is_relative = !name.starts_with(['/', '\\', '~']) && !name.contains(':');
        let Some(near) = follow(&beside, name).filter(|_| is_relative) else {
            return Err(Failure::new(format!(
                "`{name}` is outside the pack; copy the file in, and name it as in \"art/scout.png\""
            )));
        };
        let mut near_homes: Vec<&Home> = own.iter().collect();
        near_homes.sort_by_key(|home| !matches!(home, Home::Folder(_)) || home.way_to(file).is_none());
        let top = follow(&[], name);
        let tops =
            own.iter().chain(self.0.iter().take(1).flatten()).filter_map(|home| Some((home, top.as_ref()?)));
        for (home, parts) in near_homes.into_iter().map(|home| (home, &near)).chain(tops) {
            if let Some(asset) = home.read(parts)? {
                return Ok(asset);
            }
        }
        Err(Failure::new(format!("there is no file `{name}` beside this one, or at the top of its pack")))
    }
}
