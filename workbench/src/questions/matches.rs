//! What selectors and formations find: `formations`, `match`, and `show` of a place.

use super::position::picture;
use crate::commands::Search;
use crate::failure::Result;
use crate::reply::Reply;
use crate::show::{Paint, plain, table, to_json};
use sandtable_engine::board::CellSet;
use sandtable_engine::game::{Found, View};
use sandtable_engine::state::{Match, Value};
use serde_json::json;
use std::sync::Arc;

/// A formation that was typed on the spot has no name, so `is_named` is false for it.
fn list(view: &View, matches: &[Arc<Match>], is_named: bool) -> Reply {
    let rules = view.rules();
    let mut entries = Vec::new();
    let mut rows = Vec::new();
    for found in matches {
        let cells = json!(view.speaker().words(&Value::Match(Arc::clone(found))));
        let mut row = vec![rules[found.player].name.clone(), plain(&cells)];
        let mut entry = json!({ "name": null, "player": found.player.to_string(), "cells": cells });
        if is_named {
            let name = rules.names.formations.name(found.formation.index());
            row.insert(0, name.to_owned());
            entry["name"] = name.into();
        }
        entries.push(entry);
        rows.push(row);
    }
    Reply::new(entries, if rows.is_empty() { "Nothing matches.".to_owned() } else { table(&rows) })
}

pub(super) fn formations(view: &View, name: Option<&str>) -> Result<Reply> {
    Ok(list(view, &view.formations(name)?, true))
}

pub(super) fn find(view: &View, search: &Search, paint: Paint) -> Result<Reply> {
    let mut marked = CellSet::EMPTY;
    let listed = match view.find(&search.text, search.from.as_deref())? {
        Found::Matches(matches) => {
            for found in &matches {
                marked |= &found.cells();
            }
            list(view, &matches, false)
        }
        Found::Cells(cells) => {
            marked |= &cells;
            let value = to_json(view.speaker(), &cells.into());
            let text = paint.wrap(&plain(&value), 0);
            Reply::new(value, text).followed_by(view.doubts(&search.text))
        }
    };
    Ok(Reply::new(listed.value, picture(view, &marked, paint)?).followed_by([listed.text]))
}

pub(super) fn show_place(view: &View, text: &str, search: &Search, paint: Paint) -> Result<Reply> {
    let Ok(cell) = view.speaker().cell(text) else { return find(view, search, paint) };
    Ok(Reply::new(json!([view.speaker().cell_word(cell)]), picture(view, &CellSet::of(cell), paint)?))
}
