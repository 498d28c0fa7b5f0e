//! The game's lookup tables, for `table`.

use crate::failure::Result;
use crate::reply::Reply;
use crate::show::{Paint, table, text_with_rules, to_json};
use sandtable_engine::game::View;
use sandtable_engine::pack::{Label, Table};
use serde_json::{Map, Value as Json, json};

/// One table, or all.
pub(super) fn tables(view: &View, name: Option<&str>, paint: Paint) -> Result<Reply> {
    let rules = view.rules();
    let wanted: Vec<usize> = match name {
        Some(name) => vec![rules.names.tables.find(name, None)?],
        None => (0..rules.tables.len()).collect(),
    };
    let mut values = Map::new();
    let mut paragraphs = Vec::new();
    for index in wanted {
        values.insert(rules.names.tables.name(index).to_owned(), table_json(view, &rules.tables[index]));
        paragraphs.push(describe(&rules.tables[index], paint));
    }
    if paragraphs.is_empty() {
        paragraphs.push("This game has no tables.".to_owned());
    }
    Ok(Reply::new(values, paragraphs.join("\n\n")))
}

fn describe(shown: &Table, paint: Paint) -> String {
    let heading = paint.bold(&shown.about.name);
    let text = paint.wrap(&text_with_rules(&shown.about), 0);
    let grid = table(&shown.lines());
    let lines: Vec<&str> =
        heading.lines().chain(text.lines()).chain(grid.trim_start_matches('\n').lines()).collect();
    lines.join("\n")
}

fn table_json(view: &View, shown: &Table) -> Json {
    let texts = |labels: &[Label]| -> Json { labels.iter().map(|label| label.text.clone()).collect() };
    let mut entries = Vec::new();
    for row in &shown.entries {
        entries.push(row.iter().map(|entry| to_json(view.speaker(), entry)).collect::<Json>());
    }
    json!({ "rows": texts(&shown.rows), "columns": texts(&shown.columns), "entries": entries })
}
