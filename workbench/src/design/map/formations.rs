//! Tries a drawn formation on the running game, and saves it.

use super::files::{Files, file_of};
use super::picture::FormationPicture;
use super::zones::new_id;
use crate::commands::Role;
use crate::design::outcome::Outcome;
use crate::design::splicing::{Setting, appendix, block};
use crate::failure::{Failure, Result};
use crate::files::{Splice, has_extension};
use crate::library::{FileInBundle, first_mistake};
use crate::session::{Demand, Session};
use sandtable_engine::game::Error;
use serde::Serialize;
use std::path::Path;

/// The most matches that a page is sent.
const MOST_MATCHES: usize = 200;

/// A picture with nothing in it yet.
const BLANK: &str = "{\n}";

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FormationTrial {
    /// What would follow its name in a file.
    pub text: String,
    /// Why it cannot be matched.
    pub mistake: Option<String>,
    /// How many matches each player has.
    pub counts: Vec<usize>,
    pub matches: Vec<FormationMatch>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FormationMatch {
    pub owner: usize,
    pub cells: Vec<String>,
}

pub fn try_formation(session: &Session, picture: &FormationPicture) -> Result<FormationTrial> {
    let view = session.view(Role::Host)?;
    let mut trial = FormationTrial::default();
    match picture.written_over(BLANK, view.rules().board.shape()) {
        Ok(text) => trial.text = text,
        Err(failure) => return Ok(FormationTrial { mistake: Some(failure.to_string()), ..trial }),
    }
    let matches = match view.find_for_all(&trial.text) {
        Ok(matches) => matches,
        Err(Error::Mistake(report)) => {
            return Ok(FormationTrial { mistake: Some(first_mistake(&report)), ..trial });
        }
        Err(error) => return Err(error.into()),
    };
    for seat in view.rules().seats() {
        trial.counts.push(matches.iter().filter(|found| found.player == seat).count());
    }
    for found in matches.iter().take(MOST_MATCHES) {
        let cells = view.speaker().words(&found.cells().into());
        trial.matches.push(FormationMatch { owner: found.player.index(), cells });
    }
    Ok(trial)
}

/// It goes in the last file of formations, or else in `game.toml`. The page is answered with its id.
pub fn add_formation(session: &Session, name: &str, picture: &FormationPicture) -> Result<Outcome> {
    let files = Files::open(session, format!("The new formation {}", name.trim()))?;
    let rules = &*files.rules;
    let id = new_id(rules, name)?;
    let shape = picture.written_over(BLANK, rules.board.shape())?;
    let own_files = &rules.bundle.packs[0].files;
    if let Some(file) = own_files.iter().rfind(|file| has_extension(Path::new(&file.path), &["formations"])) {
        let definition = format!("formation {id} {shape}");
        files.edit(FileInBundle { pack: 0, path: &file.path }, |text| Some(appendix(text, &definition)))?;
    } else {
        let setting = Setting::Toml(block(&format!("{shape}\n")));
        let keys = ["formations".to_owned(), id.clone()];
        files.edit(file_of(rules, rules.about.span)?, |text| setting.splice(text, &keys))?;
    }
    Ok(files.finish(Demand::GoesOn, &id))
}

pub fn redraw_formation(session: &Session, id: &str, picture: &FormationPicture) -> Result<Outcome> {
    let files = Files::open(session, format!("The formation {id}"))?;
    let rules = &*files.rules;
    let Some(formation) = rules.formations.get(rules.names.formations.find(id, None)?) else {
        return Err(Failure::new(format!("there is no formation `{id}`")));
    };
    let old = &formation.text;
    let new = picture.written_over(&old.text, rules.board.shape())?;
    files.edit(file_of(rules, old.span)?, |text| {
        let start = old.span.offset() + text.get(old.span.offset()..)?.find(old.text.as_str())?;
        Some(Splice { range: start..start + old.text.len(), text: new })
    })?;
    Ok(files.finish(Demand::GoesOn, id))
}
