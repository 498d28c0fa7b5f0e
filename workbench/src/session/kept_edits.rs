//! The edits that can be undone and redone, as files: one for each, and a list of them.

use super::draft::{Revision, Revisions};
use crate::failure::{Failure, Result};
use crate::files::{FileChange, read_bytes, write_with_folders};
use crate::host::Host;
use crate::library::Extras;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// The most that the kept edits may hold of files' contents. The nearest are kept.
const MOST_BYTES: usize = 12 << 20;
const LIST: &str = "list";

/// The numbers of the edits' files, nearest first.
#[derive(Serialize, Deserialize)]
struct List {
    game: String,
    done: Vec<u64>,
    undone: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
struct KeptFile {
    path: PathBuf,
    base64: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct KeptEdit {
    title: String,
    before: Vec<KeptFile>,
    after: Vec<KeptFile>,
    extras_before: Extras,
    extras_after: Extras,
}

fn encoded(changes: &[FileChange]) -> Vec<KeptFile> {
    let mut files = Vec::new();
    for FileChange { path, contents } in changes {
        let base64 = contents.as_ref().map(|bytes| STANDARD.encode(bytes));
        files.push(KeptFile { path: path.clone(), base64 });
    }
    files
}

fn decoded(files: Vec<KeptFile>) -> Option<Vec<FileChange>> {
    let mut changes = Vec::new();
    for KeptFile { path, base64 } in files {
        let contents = base64.map(|text| STANDARD.decode(text)).transpose().ok()?;
        changes.push(FileChange { path, contents });
    }
    Some(changes)
}

fn write_json(host: &dyn Host, path: &Path, value: &impl Serialize) -> Result<()> {
    let bytes = serde_json::to_vec(value).map_err(|error| Failure::file(path, error))?;
    write_with_folders(host, path, bytes)
}

fn read_json<T: DeserializeOwned>(host: &dyn Host, path: &Path) -> Option<T> {
    serde_json::from_slice(&read_bytes(host, path, 2 * MOST_BYTES).ok()?).ok()
}

fn read_edit(host: &dyn Host, folder: &Path, number: u64) -> Option<Revision> {
    let edit: KeptEdit = read_json(host, &folder.join(number.to_string()))?;
    Some(Revision {
        title: edit.title,
        before: decoded(edit.before)?,
        after: decoded(edit.after)?,
        extras_before: edit.extras_before,
        extras_after: edit.extras_after,
        kept_as: Some(number),
    })
}

fn write_edit(host: &dyn Host, path: &Path, revision: &Revision) -> Result<()> {
    let edit = KeptEdit {
        title: revision.title.clone(),
        before: encoded(&revision.before),
        after: encoded(&revision.after),
        extras_before: revision.extras_before.clone(),
        extras_after: revision.extras_after.clone(),
    };
    write_json(host, path, &edit)
}

fn bytes_held(revision: &Revision) -> usize {
    let changes = revision.before.iter().chain(&revision.after);
    changes.filter_map(|change| change.contents.as_ref()).map(Vec::len).sum()
}

impl Revisions {
    /// Takes up a game's edits from a folder, as far as they can be read, and keeps them there from now on.
    pub fn keep_in(&mut self, host: &dyn Host, folder: &Path, game: &str) {
        self.kept_in = Some(folder.to_owned());
        let Some(list) = read_json::<List>(host, &folder.join(LIST)) else { return };
        if list.game != game {
            return;
        }
        for (numbers, revisions) in [(list.done, &mut self.done), (list.undone, &mut self.undone)] {
            *revisions = numbers.into_iter().map_while(|number| read_edit(host, folder, number)).collect();
            revisions.reverse();
        }
    }

    /// Brings their folder up to date, if they have one. Only an edit that is new or has changed is written.
    pub fn keep(&mut self, host: &dyn Host, game: &str) -> Result<()> {
        let Some(folder) = &self.kept_in else { return Ok(()) };
        let names = host.list(folder).unwrap_or_default();
        let stored: Vec<u64> = names.iter().filter_map(|name| name.to_str()?.parse().ok()).collect();
        let mut last_number = stored.iter().copied().max().unwrap_or(0);
        let mut list = List { game: game.to_owned(), done: vec![], undone: vec![] };
        let mut room = MOST_BYTES;
        for (revisions, numbers) in [(&mut self.done, &mut list.done), (&mut self.undone, &mut list.undone)] {
            let mut is_full = false;
            for revision in revisions.iter_mut().rev() {
                is_full |= bytes_held(revision) > room;
                if is_full {
                    revision.kept_as = None;
                    continue;
                }
                room -= bytes_held(revision);
                if revision.kept_as.is_none() {
                    last_number += 1;
                    write_edit(host, &folder.join(last_number.to_string()), revision)?;
                    revision.kept_as = Some(last_number);
                }
                numbers.extend(revision.kept_as);
            }
        }
        write_json(host, &folder.join(LIST), &list)?;
        for number in stored {
            if !list.done.contains(&number) && !list.undone.contains(&number) {
                _ = host.remove(&folder.join(number.to_string()));
            }
        }
        Ok(())
    }
}
