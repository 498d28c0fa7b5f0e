//! Writes, makes, renames and deletes text files, whether or not the game loads afterwards.

use super::inventory::{GAME, Inventory, Source, TESTS, TEXT};
use crate::design::outcome::Outcome;
use crate::failure::{Failure, Result};
use crate::files::{Splice, existing, has_extension, read_bytes, read_text, write_with_folders};
use crate::library::Library;
use crate::session::{Demand, Draft, Session};
use sandtable_engine::pack::limits;
use sandtable_engine::text::join;
use serde::Serialize;
use std::path::{Path, PathBuf};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TextWritten {
    /// False if the file was no longer what the edit began from.
    pub is_written: bool,
    /// What the file now holds.
    pub text: String,
}

fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn begin(session: &Session, title: String) -> Result<(Draft, Inventory)> {
    let mut draft = session.draft(title)?;
    draft.demand = Demand::Nothing;
    Ok((draft, Inventory::take(session.library(), session.opening()?)?))
}

/// Puts all of a group's built-in files on disk, where they can be added to and taken away.
fn unpack(library: &Library, inventory: &Inventory, group: &str) -> Result<()> {
    for (path, file) in &inventory.files {
        if file.group == group && matches!(file.source, Source::BuiltIn(_)) {
            library.copy_to_disk(path)?;
        }
    }
    Ok(())
}

/// Makes sure that a file is on disk, and says where.
fn on_disk(library: &Library, inventory: &Inventory, path: &str) -> Result<PathBuf> {
    let file = inventory.file(path)?;
    match &file.source {
        Source::Disk(path) => Ok(path.clone()),
        Source::Zipped(_) => Err(Failure::new(format!(
            "{path} is in a zip, which is never changed; unpack it, and use the folder instead"
        ))),
        Source::BuiltIn(_) => {
            if file.group == TESTS {
                unpack(library, inventory, TESTS)?;
            }
            library.copy_to_disk(path)?;
            let copy = library.root().join(path);
            Ok(existing(library.host(), &copy).unwrap_or(copy))
        }
    }
}

pub(super) fn write(
    session: &Session,
    path: &str,
    base: &str,
    text: &str,
    continues: bool,
) -> Result<Outcome> {
    let (mut draft, inventory) = begin(session, format!("Typing in {}", name_of(path)))?;
    draft.continues = continues;
    let present = inventory.text(session.library(), path)?;
    if present != base || present == text {
        return Ok(Outcome::answer(TextWritten { is_written: present == text, text: present }));
    }
    if text.len() > limits::FILE_BYTES {
        let megabytes = limits::FILE_BYTES >> 20;
        return Err(Failure::new(format!("{path} would be over the limit of {megabytes} MB; split it")));
    }
    let host = draft.library.host();
    let file = on_disk(&draft.library, &inventory, path)?;
    if let Err(failure) = Splice::between(&present, text).write(host, &file) {
        // Its encoding lacks a letter. A sheet's is declared elsewhere, so only other files can become UTF-8.
        if has_extension(&file, &["csv", "tsv"]) {
            return Err(failure);
        }
        write_with_folders(host, &file, text)?;
    }
    let text = read_text(host, &file, limits::FILE_BYTES)?;
    Ok(Outcome::revise(draft, TextWritten { is_written: true, text }))
}

fn is_plain_name(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && !name.ends_with(['.', ' '])
        && !name.ends_with(".d.rhai")
        && name.chars().all(|letter| letter.is_alphanumeric() || " ._-".contains(letter))
}

/// The group of the innermost folder that a new path is in, if all that follows that is plain names.
fn group_for<'a>(inventory: &'a Inventory, path: &str) -> Result<&'a str> {
    for (folder, group) in inventory.folders.iter().rev() {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let Some(inner) = path.strip_prefix(&prefix) else { continue };
        if inner.split('/').all(is_plain_name) {
            return Ok(group);
        }
        return Err(Failure::new(format!(
            "`{inner}` will not do as a name; start with a letter, and use letters, digits, `-` and `_`"
        )));
    }
    Err(Failure::new(format!("{path} is not in a folder of this game, its packs or its tests")))
}

fn add(library: &Library, inventory: &Inventory, path: &str, contents: &[u8]) -> Result<()> {
    let group = group_for(inventory, path)?;
    if !has_extension(Path::new(path), &TEXT) {
        let endings: Vec<String> = TEXT.iter().map(|ending| format!(".{ending}")).collect();
        return Err(Failure::new(format!("end the file's name with {}", join(&endings, "or"))));
    }
    unpack(library, inventory, group)?;
    let host = library.host();
    if host.is_taken(Path::new(path)) || existing(host, Path::new(path)).is_some() {
        return Err(Failure::new(format!("{path} exists already; choose another name")));
    }
    write_with_folders(host, Path::new(path), contents)
}

/// Gets a file ready to be taken away, and says where it is.
fn loosen(library: &Library, inventory: &Inventory, path: &str) -> Result<PathBuf> {
    let group = &inventory.file(path)?.group;
    if group == GAME && name_of(path).eq_ignore_ascii_case("game.toml") {
        return Err(Failure::new("game.toml is what makes this a game, so it has to stay"));
    }
    unpack(library, inventory, group)?;
    on_disk(library, inventory, path)
}

/// Removes a file, unless a built-in one would only come back in its place.
fn take_away(session: &Session, draft: Draft, path: &str, file: &Path) -> Result<Outcome> {
    draft.library.host().remove(file).map_err(|error| Failure::file(file, error))?;
    if Inventory::take(&draft.library, session.opening()?)?.files.contains_key(path) {
        return Err(Failure::new(format!("{path} is built in, so it has to stay; you can empty it instead")));
    }
    Ok(Outcome::revise(draft, ()))
}

pub(super) fn create(session: &Session, path: &str, text: &str) -> Result<Outcome> {
    let (draft, inventory) = begin(session, format!("Making {}", name_of(path)))?;
    add(&draft.library, &inventory, path, text.as_bytes())?;
    Ok(Outcome::revise(draft, ()))
}

pub(super) fn rename(session: &Session, path: &str, to: &str) -> Result<Outcome> {
    let (draft, inventory) = begin(session, format!("Renaming {}", name_of(path)))?;
    let file = loosen(&draft.library, &inventory, path)?;
    add(&draft.library, &inventory, to, &read_bytes(draft.library.host(), &file, limits::PACK_BYTES)?)?;
    take_away(session, draft, path, &file)
}

pub(super) fn delete(session: &Session, path: &str) -> Result<Outcome> {
    let (draft, inventory) = begin(session, format!("Deleting {}", name_of(path)))?;
    let file = loosen(&draft.library, &inventory, path)?;
    take_away(session, draft, path, &file)
}
