//! `cards` and `card`.

use crate::failure::Result;
use crate::reply::Reply;
use crate::show::{self, Paint};
use sandtable_engine::game::View;

pub(super) fn cards(view: &View, selector: Option<&str>, paint: Paint) -> Result<Reply> {
    let ids = match selector {
        Some(selector) => view.find_cards(selector)?,
        None => view.rules().card_ids().collect(),
    };
    let lines: Vec<String> =
        ids.iter().map(|&id| show::cards::card(view.speaker(), id, paint, false)).collect();
    let text = if ids.is_empty() { "No card fits.".to_owned() } else { lines.join("\n") };
    Ok(Reply::new(show::cards::cards_json(view.speaker(), &ids), text))
}

/// A card by its name, or a token by its cell, place or number.
pub(super) fn card(view: &View, word: &str, paint: Paint) -> Result<Reply> {
    let rules = view.rules();
    // A cell that is off the board is still told of as a cell.
    let is_like_a_cell = word.len() <= 5 && word.ends_with(|last: char| last.is_ascii_digit());
    if word.contains(['#', '/', ':']) || is_like_a_cell && rules.names.cards.get(word).is_none() {
        let (text, value) = show::cards::token(view, view.speaker().token(word)?, paint)?;
        return Ok(Reply::new(value, text));
    }
    let id = rules.lookup(None).card(word)?;
    let text = show::cards::card(view.speaker(), id, paint, true);
    Ok(Reply::new(show::cards::cards_json(view.speaker(), &[id]), text))
}
