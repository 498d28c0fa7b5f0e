//! What can be played: `choices`, `legal`, and `show` of an action.

use super::position::picture;
use crate::failure::{Failure, Result};
use crate::reply::Reply;
use crate::show::{Paint, to_json};
use sandtable_engine::board::{Cell, CellSet};
use sandtable_engine::game::{Cause, Command as GameCommand, Error, Offer, Offered, View};
use sandtable_engine::state::Value;

/// The most whole actions that `legal` lists.
const MOST_LEGAL: usize = 20_000;

fn action(words: &[String]) -> GameCommand {
    GameCommand::Play { player: None, words: words.to_vec() }
}

/// Why nothing may follow some words.
fn dead_end(view: &View, words: &[String]) -> String {
    if words.is_empty() {
        let state = view.state();
        if state.next_expiry().is_some() && state.outcome.is_none() {
            return "Nothing can be played now; `wait next` moves the clock.".to_owned();
        }
        return "Nothing can be played now.".to_owned();
    }
    match view.preview(&action(words)) {
        Ok(_) => "That is a whole action.".to_owned(),
        Err(Error::Refused(refused)) if matches!(refused.cause, Cause::MissingChoice { .. }) => {
            "There is no way to finish that now.".to_owned()
        }
        Err(error) => format!("That is refused: {error}"),
    }
}

pub(super) fn choices(view: &View, words: &[String], paint: Paint) -> Result<Reply> {
    let next = view.choices(words)?;
    if let Some(name) = words.first()
        && !view.rules().actions.iter().any(|action| action.about.name.eq_ignore_ascii_case(name))
    {
        // Trying it gives the refusal, with the nearest name.
        view.preview(&action(words))?;
    }
    let text = if next.is_empty() { dead_end(view, words) } else { paint.wrap(&next.join(" "), 0) };
    Ok(Reply::new(next, text))
}

pub(super) fn legal(view: &View) -> Result<Reply> {
    let Some(lines) = view.legal(MOST_LEGAL)? else {
        return Err(Failure::new(format!(
            "there are more than {MOST_LEGAL} legal actions; go through them a step at a time with `choices`"
        )));
    };
    let text = if lines.is_empty() { dead_end(view, &[]) } else { lines.join("\n") };
    Ok(Reply::new(lines, text))
}

/// Where on the board an offer is, if it is anywhere.
fn cell_of(view: &View, offer: &Offer) -> Option<Cell> {
    match offer.thing {
        Offered::Value(Value::Cell(cell)) => Some(cell),
        Offered::Value(Value::Token(token)) => view.state().tokens.outermost(token).cell,
        _ => None,
    }
}

/// Marks an action's next choices, or once it has its ends, its route or line of fire.
pub(super) fn show_action(view: &View, words: &[String], paint: Paint) -> Result<Reply> {
    let mut marked: CellSet = view.offers(words)?.iter().filter_map(|offer| cell_of(view, offer)).collect();
    let text = if marked.is_empty() && words.len() > 2 {
        marked = view.lines(words)?;
        dead_end(view, words)
    } else {
        choices(view, words, paint)?.text
    };
    let board = picture(view, &marked, paint)?;
    Ok(Reply::new(to_json(view.speaker(), &marked.into()), board).followed_by([text]))
}
