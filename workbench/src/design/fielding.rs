//! Tries whether a game or a faction starts, and says why not in the game's own words.

use crate::failure::{Failure, Result};
use crate::library::{Library, first_mistake};
use sandtable_engine::game::{Error, Referee, Start};
use sandtable_engine::pack::{Bundle, Rules};
use sandtable_engine::state::CardId;
use sandtable_engine::text::Report;
use std::sync::Arc;

fn in_words(report: &Report) -> Failure {
    Failure::new(first_mistake(report))
}

/// The id and the name of each faction.
pub(super) fn named_factions(rules: &Rules) -> Vec<(String, String)> {
    let factions = rules.names.factions.iter().zip(&rules.factions);
    factions.map(|(id, about)| (id.to_owned(), about.name.clone())).collect()
}

/// The rules of some files, if they load and their set-up can be played.
pub(super) fn started(library: &Library, bundle: Bundle) -> Result<Arc<Rules>> {
    let rules = library.compile(bundle).map_err(|report| in_words(&report))?;
    let outcome = Referee::new(Arc::clone(&rules), library.host().watch()).start(Start::default(), false);
    match outcome {
        Ok(_) => Ok(rules),
        Err(Error::Mistake(report)) => Err(in_words(&report)),
        Err(error) => Err(error.into()),
    }
}

/// What a faction brings to the first seat at which it can start. Otherwise, why it cannot at the first.
pub(super) fn army_of(library: &Library, rules: &Rules, faction: usize) -> Result<Vec<CardId>> {
    let mut first_failure = None;
    for seat in rules.seats() {
        let mut bundle = rules.bundle.clone();
        bundle.lineups = vec![(seat.to_string(), rules.names.factions.name(faction).to_owned())];
        match started(library, bundle) {
            Ok(seated) => return Ok(seated[seat].army.cards.clone()),
            Err(failure) => first_failure = first_failure.or(Some(failure)),
        }
    }
    Err(first_failure.unwrap_or_else(|| Failure::new("this game has no players")))
}
