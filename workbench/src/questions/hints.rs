//! Short reminders of what can be typed next, for someone at a prompt.

use crate::show::cards::printed_stats;
use sandtable_engine::game::{Offer, View};
use sandtable_engine::pack::Rules;
use sandtable_engine::text::join;

/// A longer list of choices is cut short.
const MOST_LISTED: usize = 10;

/// The word to type, with its card's name if the word is only a place in a pile.
fn offer_words(offer: &Offer) -> String {
    if offer.label.ends_with(&format!("({})", offer.word)) { offer.label.clone() } else { offer.word.clone() }
}

fn briefly(offers: &[Offer]) -> String {
    let words: Vec<String> = offers.iter().take(MOST_LISTED).map(offer_words).collect();
    match offers.len() - words.len() {
        0 => join(&words, "or"),
        more => format!("{} and {more} more, which Tab lists", words.join(", ")),
    }
}

/// What may follow the start of an action, if anything may.
pub fn what_may_follow(view: &View, words: &[String]) -> Option<String> {
    let offers = view.offers(words).ok().filter(|offers| !offers.is_empty())?;
    Some(format!("After `{}`: {}.", words.join(" "), briefly(&offers)))
}

/// The actions that can be played. An open window names its own, so there it is what may follow each.
pub fn what_can_be_chosen(view: &View) -> String {
    let actions = view.offers(&[]).unwrap_or_default();
    if actions.is_empty() {
        return String::new();
    }
    if view.state().question.is_none() {
        return format!("You can play {}.", briefly(&actions));
    }
    let lines: Vec<String> =
        actions.into_iter().filter_map(|action| what_may_follow(view, &[action.word])).collect();
    lines.join("\n")
}

/// How to make a first change to this game, with one of its own cards as the example.
pub fn how_to_change(view: &View) -> Option<String> {
    let rules: &Rules = view.rules();
    if rules.has_action("change") || rules.has_action("edit") {
        return None;
    }
    let mut ids: Vec<_> = rules.card_ids().collect();
    // One that stands on the board makes the plainest example.
    ids.sort_by_key(|&id| rules[id].layer.is_none());
    for id in ids {
        let card = rules.names.cards.name(id.index());
        for (stat, value, set_by) in printed_stats(view.speaker(), &rules[id]) {
            if let Some(number) = value.as_i64()
                && set_by.is_some()
            {
                let other = number.saturating_add(1);
                return Some(format!(
                    "`change {card}.{stat} {other}` changes a card, and `edit {card}` opens its file."
                ));
            }
        }
    }
    Some("`edit game.toml` opens the game's rules, for you to change.".to_owned())
}
