//! A sheet that a game names under `[sheets]`, in which each row defines one of its cards.

use super::card_file::{fields_of_new_card, to_toml};
use super::columns::Column;
use super::deck_list::DeckList;
use super::file::SheetFile;
use super::headings::ColumnNames;
use super::origins::Origins;
use super::quoting::toml_key;
use super::reading::{self, Purpose, Reading, Request};
use super::remarks::{Remarks, Tally};
use super::row::{Row, RowField};
use crate::failure::{Failure, Result};
use sandtable_engine::pack::{Rules, Sheet, printable};
use sandtable_engine::text::{Diagnostic, SourceFile, Span};
use serde_json::{Value as Json, json};
use std::collections::HashSet;

/// The kind of a row that gives none, in a game that has several.
pub(super) const PLAIN_KIND: &str = "card";

/// A sheet's cards, ready to stand among the files of its game.
pub struct SheetCards {
    pub file: SourceFile,
    pub tally: Tally,
    /// The files that its rows name as their pictures.
    pub pictures: Vec<String>,
    /// Each name that has an id which its reader would not guess, with that id.
    pub renamed: Vec<(String, String)>,
}

/// Reads the sheets of one game or pack, one after another.
pub struct SheetReader<'r> {
    outline: &'r Rules,
    /// The sections that earlier sheets have added, such as `kinds.spell`.
    added: HashSet<String>,
    cards_so_far: usize,
}

/// A mistake in an entry of `[sheets]`.
pub fn entry_failure(outline: &Rules, span: Span, message: &str) -> Failure {
    match outline.sources.locate(span) {
        Some(location) => Failure::Sheet(Diagnostic::at(location, printable(message), None).to_string()),
        None => Failure::Sheet(format!("error: {}", printable(message))),
    }
}

fn card_text(rules: &Rules, row: &Row) -> String {
    let mut text = format!("[cards.{}]\n", toml_key(&row.id));
    for field in fields_of_new_card(row) {
        text.push_str(&format!("{} = {}\n", toml_key(field.column.key(rules)), to_toml(&field.value)));
    }
    text
}

impl<'r> SheetReader<'r> {
    /// `outline` is what the game declares, without these sheets' cards.
    pub fn new(outline: &'r Rules) -> Self {
        Self { outline, added: HashSet::new(), cards_so_far: 0 }
    }

    fn mappings(&self, entry: &Sheet) -> Result<Vec<(String, String)>> {
        let names = ColumnNames::new(self.outline);
        let mut mappings = Vec::new();
        for (heading, key) in &entry.columns {
            if let Err(why) = names.of_key(&key.text) {
                let message = format!("{why} To leave the column out, write \"-\"");
                return Err(entry_failure(self.outline, key.span, &message));
            }
            mappings.push((heading.text.clone(), key.text.clone()));
        }
        Ok(mappings)
    }

    /// Once a sheet adds a kind, a game's only one is no longer the default, so each row must name its own.
    fn fill_in_kinds(&self, rows: &mut [Row]) {
        let kinds = &self.outline.names.kinds;
        let has_own_kinds = !kinds.is_empty() && kinds.span(0).is_in_a_file();
        let has_added_kinds = self.added.iter().any(|section| section.starts_with("kinds."));
        if !has_own_kinds && !has_added_kinds && rows.iter().all(|row| row.get(Column::Kind).is_none()) {
            return;
        }
        let kind = if has_own_kinds && kinds.len() == 1 { kinds.name(0) } else { PLAIN_KIND };
        // A card that extends another has its kind.
        let lacks_a_kind =
            |row: &&mut Row| row.get(Column::Kind).is_none() && row.get(Column::Extends).is_none();
        for row in rows.iter_mut().filter(lacks_a_kind) {
            row.fields.retain(|field| field.column != Column::Kind);
            row.fields.push(RowField { column: Column::Kind, value: json!(kind), place: row.place.clone() });
        }
    }

    /// A section for each kind and faction that the game does not declare, so that a new row is enough to try
    /// one.
    fn new_groups(&mut self, rows: &[Row], remarks: &mut Remarks) -> String {
        let names = &self.outline.names;
        let mut text = String::new();
        for (column, section, known) in
            [(Column::Kind, "kinds", &names.kinds), (Column::Faction, "factions", &names.factions)]
        {
            for field in rows.iter().filter_map(|row| row.field(column)) {
                let id = field.value.as_str().unwrap_or("");
                let is_declared = known.get(id).is_some_and(|index| known.span(index).is_in_a_file());
                let heading = format!("{section}.{}", toml_key(id));
                if !is_declared && self.added.insert(heading.clone()) {
                    text.push_str(&format!("[{heading}]\n"));
                    let message = format!(
                        "`{id}` is not among the game's {section}, so it is added; \
                         if that is no slip, write `{} = {{}}` under [{section}]",
                        toml_key(id)
                    );
                    remarks.warn(&field.place, &message);
                }
            }
        }
        text
    }

    pub fn read(&mut self, entry: &Sheet, sheet: &SheetFile) -> Result<SheetCards> {
        let rules = self.outline;
        let first_number = if entry.is_numbered { Some(self.cards_so_far + 1) } else { None };
        let mappings = self.mappings(entry)?;
        let request = Request { sheet, mappings: &mappings, purpose: Purpose::Source { first_number } };
        let mut remarks = Remarks::default();
        let Reading { mut rows, renamed, .. } = reading::read(rules, &request, &mut remarks)?;
        self.cards_so_far += rows.len();
        self.fill_in_kinds(&mut rows);

        let mut text = self.new_groups(&rows, &mut remarks);
        for row in &rows {
            text.push_str(&card_text(rules, row));
        }
        if let Some(DeckList { id, counts }) = DeckList::new(rules, &sheet.path, "", &rows, &mut remarks) {
            text.push_str(&format!(
                "[lineups.{}]\noptional = true\ncards = {}\n",
                toml_key(&id),
                to_toml(&counts)
            ));
        }
        let (warnings, tally) = remarks.conclude(&[])?;
        let file = Origins::new(rules, &rows).marked_file(&sheet.path, &text, &tally, &warnings);
        let pictures = rows.iter().filter_map(|row| row.get(Column::Picture).and_then(Json::as_str));
        Ok(SheetCards { file, tally, pictures: pictures.map(str::to_owned).collect(), renamed })
    }
}
