//! A save as it is written: the game, and where its packs were, so that `reload` can find them.
//!
//! A journal is a save on one line, and then an [`Entry`] on a line of its own for each change. It is read
//! as the save that it comes to.

use super::extras::Extras;
use super::notes::{Note, Notes};
use super::table_settings::TableSettings;
use crate::failure::{Failure, Result};
use crate::files::{decode, read_bytes};
use crate::host::Host;
use sandtable_engine::game::{Amendment, SAVE_FORMAT, Save, SavedPosition};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};
use std::fmt::Display;
use std::hash::Hasher;
use std::path::{Path, PathBuf};

const DAMAGED_POSITION: &str = "A position in the save is damaged, so the commands were used in its place.";

/// Where a game's files are.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Whereabouts {
    #[serde(default)]
    pub packs: Vec<PathBuf>,
    #[serde(default)]
    pub lineups: Vec<(String, String)>,
    /// Each `--change`, as it was typed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<String>,
    /// That of its sheets, if one was named.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub encoding: Option<String>,
    /// What the game was opened by. It may be left out if that was its name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
}

/// How a game was being played, which a kept game has and an ordinary save does not.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Circumstances {
    /// Each seat that a bot had, and the bot's name.
    pub bots: Vec<(String, String)>,
    /// What the host had told `look`.
    pub look: Option<String>,
    /// The live clock, which runs ahead of the last command.
    pub time_ms: u64,
    pub is_seed_chosen: bool,
    /// Whether its rules were those of its files, so that an edit to them was taking effect.
    pub follows_files: bool,
    /// What the designer had the game open with, if this is a save with other packs that took its place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own_extras: Option<Extras>,
    #[serde(default, skip_serializing_if = "TableSettings::is_default")]
    pub table_settings: TableSettings,
    /// The flags that the table was last served with.
    #[serde(default, skip_serializing_if = "TableSettings::is_default")]
    pub table_flags: TableSettings,
}

#[derive(Serialize, Deserialize)]
pub struct SaveFile {
    #[serde(flatten)]
    pub save: Save,
    /// Of the save's position.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checksum: Option<String>,
    #[serde(flatten)]
    pub whereabouts: Whereabouts,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub circumstances: Option<Circumstances>,
    #[serde(default, skip_serializing_if = "Notes::is_empty")]
    pub notes: Notes,
    /// Each seat that a bot has had at some time in the game, and the bot's name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub played_by_bots: Vec<(String, String)>,
    /// What could not be read, in sentences for the designer.
    #[serde(skip)]
    pub losses: Vec<String>,
}

/// One change to a kept game. What has not changed is left out.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    amendment: Option<Amendment>,
    /// Of the amendment's position.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checksum: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub whereabouts: Option<Whereabouts>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub circumstances: Option<Circumstances>,
    /// These two add to those of the save.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub played_by_bots: Vec<(String, String)>,
}

#[derive(Serialize)]
struct Headed<'a> {
    #[serde(flatten)]
    heading: &'a Map<String, Json>,
    #[serde(flatten)]
    file: &'a SaveFile,
}

/// It does not depend on the order of keys, which a program that tidies JSON may change.
fn checksum(mut json: Json) -> String {
    json.sort_all_objects();
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(json.to_string().as_bytes());
    format!("{:016x}", hasher.finish())
}

fn checksum_of(position: Option<&SavedPosition>) -> Option<String> {
    Some(checksum(serde_json::to_value(position?).ok()?))
}

/// Takes the position out of a save or an amendment if it is not as it was written, and says so.
fn drop_damaged_position(holder: &mut Json, expected: Option<&str>, losses: &mut Vec<String>) {
    if let (Some(expected), Some(position)) = (expected, holder.get_mut("position"))
        && checksum(position.clone()) != expected
    {
        position.take();
        losses.push(DAMAGED_POSITION.to_owned());
    }
}

fn damaged(path: &Path, why: impl Display) -> Failure {
    Failure::file(path, format!("this save is damaged: {why}"))
}

/// JSON on one line. A non-breaking space is escaped, since text is read with plain ones in their place.
fn json_line(value: &impl Serialize) -> Result<String> {
    let text = serde_json::to_string(value).map_err(|error| Failure::new(error.to_string()))?;
    Ok(text.replace('\u{a0}', "\\u00a0"))
}

impl Whereabouts {
    pub fn new(game: &str, extras: &Extras) -> Self {
        Self {
            packs: extras.packs.clone(),
            lineups: extras.lineups.clone(),
            changes: extras.changes.clone(),
            encoding: extras.encoding.clone(),
            game: Some(game.to_owned()),
        }
    }
}

impl Entry {
    pub fn new(amendment: Option<Amendment>) -> Self {
        let checksum = checksum_of(amendment.as_ref().and_then(|amendment| amendment.position.as_deref()));
        Self { amendment, checksum, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.amendment.is_none()
            && self.whereabouts.is_none()
            && self.circumstances.is_none()
            && self.notes.is_empty()
            && self.played_by_bots.is_empty()
    }

    pub fn text(&self) -> Result<String> {
        json_line(self)
    }

    fn parse(line: &str, losses: &mut Vec<String>) -> serde_json::Result<Entry> {
        let mut entry: Json = serde_json::from_str(line)?;
        let expected = entry["checksum"].as_str().map(str::to_owned);
        if let Some(amendment) = entry.get_mut("amendment") {
            drop_damaged_position(amendment, expected.as_deref(), losses);
        }
        serde_json::from_value(entry)
    }
}

impl SaveFile {
    /// The size of the largest that is read, and so of the largest that is written.
    pub const MOST_BYTES: usize = 256 << 20;

    pub fn new(save: Save, game: &str, extras: &Extras) -> Self {
        let mut whereabouts = Whereabouts::new(game, extras);
        if save.is_of(game) {
            whereabouts.game = None;
        }
        let checksum = checksum_of(save.position.as_deref());
        Self {
            save,
            checksum,
            whereabouts,
            circumstances: None,
            notes: Notes::default(),
            played_by_bots: Vec::new(),
            losses: Vec::new(),
        }
    }

    pub fn text(&self) -> Result<String> {
        self.text_within(&Map::new(), Self::MOST_BYTES)
    }

    /// Its text with the keys of `heading` before its own, unless that would take `most_bytes` or more.
    pub fn text_within(&self, heading: &Map<String, Json>, most_bytes: usize) -> Result<String> {
        let text = json_line(&Headed { heading, file: self })?;
        if text.len() >= most_bytes {
            return Err(Failure::new(format!(
                "this game is larger than the limit of {} MB for a save, so nothing was written; \
                 `position` prints where it stands, to paste into a new game",
                most_bytes >> 20
            )));
        }
        Ok(text)
    }

    /// The text of a save or a journal. A journal's last line is left out unless it was finished: it was
    /// being written when the program stopped, so nobody was told that it was kept.
    pub fn read_text(host: &dyn Host, path: &Path) -> Result<String> {
        let mut bytes = read_bytes(host, path, Self::MOST_BYTES)?;
        let first_line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
        if first_line.starts_with(b"{\"sandtable_")
            && first_line.ends_with(b"}")
            && let Some(end) = bytes.iter().rposition(|&byte| byte == b'\n')
            && serde_json::from_slice::<Json>(&bytes[end..]).is_err()
        {
            bytes.truncate(end);
        }
        Ok(decode(&bytes))
    }

    pub fn read(host: &dyn Host, path: &Path) -> Result<SaveFile> {
        Self::parse(&Self::read_text(host, path)?, path)
    }

    /// `path` names it in messages.
    pub fn parse(text: &str, path: &Path) -> Result<SaveFile> {
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<Json>();
        let first = match values.next() {
            Some(Ok(first)) => first,
            Some(Err(error)) if error.is_eof() && text.contains("sandtable_save") => {
                return Err(Failure::file(path, "this save is cut short, so it cannot be opened"));
            }
            Some(Err(error)) => {
                let place = format!("{}:{}:{}", path.display(), error.line(), error.column());
                return Err(Failure::new(format!("{place}: this is not a Sandtable save")));
            }
            None => Json::Null,
        };
        let (before, entries) = text.split_at(values.byte_offset());
        Self::from_json(first, path)?.with_entries(entries, before.lines().count(), path)
    }

    fn from_json(mut whole: Json, path: &Path) -> Result<SaveFile> {
        // A kept table of format 1 has its save inside it.
        if whole["sandtable_table"] == 1 {
            let bots = whole["bots"].take();
            whole = whole["game"].take();
            if whole.is_object() && bots.is_array() {
                whole["played_by_bots"] = bots;
            }
        }
        let Some(format) = whole["sandtable_save"].as_u64() else {
            return Err(Failure::file(path, "this is not a Sandtable save"));
        };
        if format > SAVE_FORMAT.into() {
            let why = format!(
                "this save is in format {format}, and this Sandtable reads up to {SAVE_FORMAT}; upgrade it"
            );
            return Err(Failure::file(path, why));
        }
        let mut losses = Vec::new();
        let expected = whole["checksum"].as_str().map(str::to_owned);
        drop_damaged_position(&mut whole, expected.as_deref(), &mut losses);
        match serde_json::from_value::<SaveFile>(whole) {
            Ok(file) => Ok(SaveFile { losses, ..file }),
            Err(error) => Err(damaged(path, error)),
        }
    }

    /// Brings it up to date with the lines of a journal, the first of which has this number.
    fn with_entries(mut self, lines: &str, first_number: usize, path: &Path) -> Result<SaveFile> {
        let mut amendments = Vec::new();
        let mut lines =
            (first_number..).zip(lines.lines()).filter(|(_, line)| !line.trim().is_empty()).peekable();
        while let Some((number, line)) = lines.next() {
            match Entry::parse(line, &mut self.losses) {
                Ok(entry) => {
                    amendments.extend(entry.amendment);
                    self.whereabouts = entry.whereabouts.unwrap_or(self.whereabouts);
                    self.circumstances = entry.circumstances.or(self.circumstances);
                    self.played_by_bots.extend(entry.played_by_bots);
                    for note in entry.notes {
                        self.notes.add(note).map_err(|why| damaged(path, why))?;
                    }
                }
                Err(_) if lines.peek().is_none() => {
                    self.losses.push(format!("Line {number}, the last, is damaged and was left out."));
                }
                Err(_) => {
                    return Err(Failure::new(format!(
                        "{}:{number}: this line is damaged; delete it and all after it to open the game \
                         as it was before",
                        path.display()
                    )));
                }
            }
        }
        self.losses.dedup();
        self.save = self.save.amended(amendments).map_err(|error| damaged(path, error))?;
        self.checksum = checksum_of(self.save.position.as_deref());
        Ok(self)
    }
}
