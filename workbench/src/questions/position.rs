//! The position: `board`, `status` and `get`.

use crate::failure::Result;
use crate::reply::Reply;
use crate::show::{Paint, board, plain, status, to_json};
use sandtable_engine::board::CellSet;
use sandtable_engine::game::View;
use sandtable_engine::text::join;

/// The board with some cells marked, and where play stands.
pub fn picture(view: &View, marked: &CellSet, paint: Paint) -> Result<String> {
    Ok(format!("{}\n{}", board::draw(view, paint, marked)?, status::summary(view, paint)))
}

/// What the open window asks, and the actions that answer it.
pub fn open_window(view: &View) -> Option<String> {
    let asked = status::question(view)?;
    let answers: Vec<String> = view.choices(&[]).ok()?.iter().map(|name| format!("`{name}`")).collect();
    if answers.is_empty() {
        return Some(asked);
    }
    Some(format!("{asked} Answer with {}.", join(&answers, "or")))
}

pub(super) fn status(view: &View, paint: Paint) -> Reply {
    Reply::new(status::to_json(view), status::summary(view, paint)).followed_by(open_window(view))
}

pub(super) fn get(view: &View, path: &str) -> Result<Reply> {
    let value = to_json(view.speaker(), &view.get(path)?);
    let text = plain(&value);
    Ok(Reply::new(value, text))
}
