//! What the text editor asks.

use super::editing::{create, delete, rename, write};
use super::inventory::{Inventory, Source};
use super::problems::{TextProblem, problems};
use super::vocabulary::vocabulary;
use crate::design::outcome::Outcome;
use crate::failure::Result;
use crate::session::Session;
use serde::{Deserialize, Serialize};

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum FilesAsk {
    /// Lists the files and their problems, with the text of the one that is being shown.
    Read {
        path: Option<String>,
    },
    /// Replaces a file's text, if that is still `base`. It `continues` a run of typing, or begins one.
    Write {
        path: String,
        base: String,
        text: String,
        continues: bool,
    },
    Create {
        path: String,
        text: String,
    },
    Rename {
        path: String,
        to: String,
    },
    Delete {
        path: String,
    },
    Words,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedText {
    pub path: String,
    pub group: String,
    /// A file in a zip can only be read.
    pub is_zipped: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TextListing {
    pub files: Vec<ListedText>,
    /// Those that a new file may go in.
    pub folders: Vec<String>,
    pub problems: Vec<TextProblem>,
    /// Nothing if the file that was asked for is not there, or cannot be read.
    pub text: Option<String>,
}

fn read(session: &Session, path: Option<&str>) -> Result<TextListing> {
    let inventory = Inventory::take(session.library(), session.opening()?)?;
    let text = path.and_then(|path| inventory.text(session.library(), path).ok());
    let mut files = Vec::new();
    for (path, file) in inventory.files {
        files.push(ListedText {
            path,
            is_zipped: matches!(file.source, Source::Zipped(_)),
            group: file.group,
        });
    }
    Ok(TextListing {
        files,
        folders: inventory.folders.into_keys().collect(),
        problems: problems(session.library(), session.opening()?),
        text,
    })
}

impl FilesAsk {
    pub fn answer(self, session: &Session) -> Result<Outcome> {
        match self {
            FilesAsk::Read { path } => Ok(Outcome::answer(read(session, path.as_deref())?)),
            FilesAsk::Write { path, base, text, continues } => write(session, &path, &base, &text, continues),
            FilesAsk::Create { path, text } => create(session, &path, &text),
            FilesAsk::Rename { path, to } => rename(session, &path, &to),
            FilesAsk::Delete { path } => delete(session, &path),
            FilesAsk::Words => {
                let rules = session.game().ok().map(|game| &**game.latest_rules());
                Ok(Outcome::answer(vocabulary(rules)))
            }
        }
    }
}
