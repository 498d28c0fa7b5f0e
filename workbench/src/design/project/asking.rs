//! The questions about a project.

use super::export::project_files;
use super::gallery::gallery;
use super::intake::take_in;
use crate::design::carried::CarriedFile;
use crate::design::outcome::Outcome;
use crate::design::texts::FilesAsk;
use crate::failure::Result;
use crate::library::{Library, opening_from};
use crate::session::{Event, Session};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use std::path::PathBuf;

/// An `opening` is a game and its extras, as the words of a command line.
#[derive(Debug, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum ProjectAsk {
    /// Each game's name, description and a few pictures.
    Gallery,
    /// Makes something of some dropped files and folders, for the project that `into` opens or for a new one.
    TakeIn { paths: Vec<PathBuf>, into: Option<Vec<String>> },
    /// The files that an exported project has.
    Files { opening: Vec<String> },
    /// The same, as one zip.
    Zip { opening: Vec<String> },
    /// Fails unless the game can be played, and gives its name and description.
    Playable { opening: Vec<String> },
    /// What the text editor asks about a game that will not open.
    Mend { opening: Vec<String>, ask: FilesAsk },
    /// Takes back the last edit to such a game.
    UndoEdit { opening: Vec<String> },
}

fn mending_session(library: &Library, opening: &[String]) -> Result<Session> {
    let mut session = Session::for_mending(library.clone(), opening_from(opening)?);
    session.keep_edits()?;
    Ok(session)
}

impl ProjectAsk {
    pub fn answer(self, library: &Library) -> Result<Json> {
        match self {
            ProjectAsk::Gallery => Ok(json!(gallery(library))),
            ProjectAsk::TakeIn { paths, into } => {
                let into = into.as_deref().map(opening_from).transpose()?;
                Ok(json!(take_in(library, &paths, into)?))
            }
            ProjectAsk::Files { opening } => {
                let files = project_files(library, &opening_from(&opening)?)?;
                let carried: Vec<CarriedFile> =
                    files.iter().map(|(path, bytes)| CarriedFile::new(path, bytes)).collect();
                Ok(json!(carried))
            }
            ProjectAsk::Zip { opening } => {
                let opening = opening_from(&opening)?;
                let files = project_files(library, &opening)?;
                Ok(json!(CarriedFile::zip(&format!("{}.zip", opening.game), files)?))
            }
            ProjectAsk::Playable { opening } => {
                let opening = opening_from(&opening)?;
                let rules = library.load_to_play(&opening.game, &opening.extras)?;
                Ok(json!({ "name": rules.about.name, "text": rules.about.text }))
            }
            ProjectAsk::Mend { opening, ask } => {
                let mut session = mending_session(library, &opening)?;
                let Outcome { answer, event } = ask.answer(&session)?;
                if let Some(event) = event {
                    session.handle(event, library.host().now()).reply?;
                }
                Ok(answer)
            }
            ProjectAsk::UndoEdit { opening } => {
                mending_session(library, &opening)?.handle(Event::UndoRevision, library.host().now()).reply?;
                Ok(Json::Null)
            }
        }
    }
}
