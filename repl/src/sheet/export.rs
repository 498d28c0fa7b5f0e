//! Cards as a sheet, or as tables for the terminal.

use super::columns::Column;
use super::csv_row;
use crate::view::{Paint, table};
use sandtable_engine::game::Speaker;
use sandtable_engine::state::CardId;

/// A header and a row for each card, in the columns that `wanted` takes and some card makes use of.
fn grid(speaker: Speaker<'_>, cards: &[CardId], wanted: impl Fn(Column) -> bool) -> Vec<Vec<String>> {
    let rules = speaker.rules;
    let is_used = |column: Column, &id: &CardId| match column {
        Column::Size => rules[id].size != (1, 1),
        Column::Stat(stat) if rules[id].stats[stat.index()].is_none() => false,
        _ => !column.spell(&column.of(speaker, id)).is_empty(),
    };
    let is_needed = |&column: &Column| {
        matches!(column, Column::Id | Column::Name) || cards.iter().any(|id| is_used(column, id))
    };
    let columns: Vec<Column> =
        Column::all(rules).filter(|&column| wanted(column)).filter(is_needed).collect();
    let row = |&id: &CardId| columns.iter().map(|column| column.spell(&column.of(speaker, id))).collect();
    [columns.iter().map(|column| column.key(rules).to_owned()).collect()]
        .into_iter()
        .chain(cards.iter().map(row))
        .collect()
}

/// UTF-8 with the mark by which Excel knows it.
pub fn as_csv(speaker: Speaker<'_>, cards: &[CardId]) -> String {
    format!("\u{feff}{}", grid(speaker, cards, |_| true).iter().map(csv_row).collect::<Vec<_>>().join("\n"))
}

/// A table for each kind of card, since kinds have different stats.
pub fn as_table(speaker: Speaker<'_>, cards: &[CardId], paint: Paint) -> String {
    const WIDEST: usize = 44;
    let rules = speaker.rules;
    let of_kind = |kind: usize| {
        let cards: Vec<CardId> = cards.iter().copied().filter(|&id| rules[id].kind == kind).collect();
        let mut rows = grid(speaker, &cards, |it| {
            !matches!(it, Column::Kind | Column::Symbol | Column::Picture | Column::Source | Column::Text)
        });
        rows[0][0] = rules.names.kinds.name(kind).to_owned();
        for cell in rows.iter_mut().flatten().filter(|cell| cell.chars().count() > WIDEST) {
            *cell = cell.chars().take(WIDEST - 1).chain(['…']).collect();
        }
        let text = table(&rows);
        text.split_once('\n').map(|(head, body)| format!("{}\n{body}", paint.bold(head)))
    };
    let tables: Vec<String> = (0..rules.kinds.len()).filter_map(of_kind).collect();
    if tables.is_empty() { "No card fits.".to_owned() } else { tables.join("\n\n") }
}
