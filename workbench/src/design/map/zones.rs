//! Declares a new zone.

use super::files::{Files, file_of, no_map};
use crate::design::outcome::Outcome;
use crate::design::splicing::{Setting, quoted};
use crate::failure::{Failure, Result};
use crate::session::{Demand, Session};
use sandtable_engine::pack::{Rules, is_selector_word};
use sandtable_engine::text::normal;

/// What a name that a designer has typed is spelt as in the files, unless it could mean something else.
pub fn new_id(rules: &Rules, name: &str) -> Result<String> {
    let id = normal(name.trim()).into_owned();
    if !id.starts_with(char::is_alphabetic)
        || !id.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
    {
        return Err(Failure::new("a name starts with a letter, and has only letters, digits and spaces"));
    }
    let names = &rules.names;
    let is_taken =
        [&names.zones, &names.formations].iter().any(|list| list.iter().any(|known| normal(known) == id))
            || rules.player(&id).is_some()
            || rules.board.parse(&id).is_some()
            || is_selector_word(&id);
    if is_taken {
        return Err(Failure::new(format!(
            "`{id}` already means something in this game; choose another name"
        )));
    }
    Ok(id)
}

/// It goes with the other zones of the map's pack. The page is answered with its id.
pub fn add_zone(session: &Session, name: &str, colour: &str) -> Result<Outcome> {
    let files = Files::open(session, format!("The new zone {}", name.trim()))?;
    let rules = &*files.rules;
    if !rules.has_map() {
        return Err(no_map());
    }
    let id = new_id(rules, name)?;
    let map = rules.names.maps.span(rules.map.written.number);
    let zones = (0..rules.names.zones.len()).map(|zone| rules.names.zones.span(zone));
    let neighbour = zones.rev().find(|&span| rules.pack_of(span) == rules.pack_of(map)).unwrap_or(map);
    let setting = Setting::Toml(format!("{{ colour = {} }}", quoted(colour)));
    files.edit(file_of(rules, neighbour)?, |text| setting.splice(text, &["zones".to_owned(), id.clone()]))?;
    Ok(files.finish(Demand::GoesOn, &id))
}
