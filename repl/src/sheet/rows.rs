//! Finds a sheet's header, and reads each row below it as one card.

use super::columns::{Column, slug};
use super::grid::{self, Cell, Tab};
use super::{Place, Remarks, cells};
use crate::failure::{Failure, Result};
use sandtable_engine::pack::{Rules, printable};
use sandtable_engine::state::CardId;
use sandtable_engine::text::{did_you_mean, nearest};
use serde_json::{Value as Json, json};
use std::collections::HashMap;
use std::path::Path;

/// How many rows of titles and notes may lie above the header.
const MOST_NOTES: usize = 100;

pub(super) struct Row {
    pub id: String,
    /// The card that it is about, if that exists.
    pub card: Option<CardId>,
    pub place: Place,
    /// Null where a cell gives no value.
    pub fields: Vec<(Column, Json, Place)>,
}

impl Row {
    pub fn get(&self, column: Column) -> Option<&Json> {
        self.fields.iter().find(|(it, value, _)| *it == column && !value.is_null()).map(|field| &field.1)
    }

    fn add(&mut self, rules: &Rules, column: Column, value: Json, place: &Place) -> Result<(), String> {
        match (self.fields.iter_mut().find(|field| field.0 == column), value) {
            (None, value) => self.fields.push((column, value, place.clone())),
            (Some(_), Json::Null) => {}
            (Some(field), value) if field.1.is_null() => *field = (column, value, place.clone()),
            (Some((_, Json::Array(items), _)), Json::Array(more)) if column.is_list(rules) => {
                items.extend(more)
            }
            (Some((_, known, _)), value) if *known == value => {}
            (Some((_, known, other)), value) => {
                let (key, column) = (column.key(rules), other.column);
                return Err(format!("this makes `{key}` {value}, but column {column} makes it {known}"));
            }
        }
        Ok(())
    }
}

struct Reader<'a> {
    rules: &'a Rules,
    /// Headers that a flag has given a column, or with `None` has had ignored.
    mapped: HashMap<String, Option<Column>>,
}

fn text(cell: &Cell) -> &str {
    cell.as_deref().unwrap_or("?").trim()
}

impl Reader<'_> {
    fn column(&self, header: &str) -> Option<Column> {
        self.mapped.get(&slug(header)).copied().unwrap_or_else(|| Column::find(self.rules, header))
    }

    /// The first of the rows that name the most columns, an id or a name among them; and how many.
    fn header(&self, tab: &Tab) -> Option<(usize, usize)> {
        let merit = |(at, (_, cells)): (usize, &(usize, Vec<Cell>))| {
            let columns: Vec<Column> =
                cells.iter().take(256).filter_map(|cell| self.column(text(cell))).collect();
            (columns.contains(&Column::Id) || columns.contains(&Column::Name)).then_some((at, columns.len()))
        };
        tab.rows.iter().take(MOST_NOTES).enumerate().filter_map(merit).rev().max_by_key(|&(_, count)| count)
    }

    fn columns(
        &self,
        header: &[Cell],
        place: impl Fn(usize) -> Place,
        remarks: &mut Remarks,
    ) -> Vec<Option<Column>> {
        let width = header.iter().rposition(|cell| !text(cell).is_empty()).map_or(0, |last| last + 1);
        let columns: Vec<Option<Column>> =
            header[..width].iter().map(|cell| self.column(text(cell))).collect();
        for (at, name) in header[..width].iter().map(|cell| printable(text(cell))).enumerate() {
            match columns[at] {
                Some(column) if !column.is_list(self.rules) && columns[..at].contains(&Some(column)) => {
                    remarks.errors.push((
                        place(at),
                        format!("`{name}` is a second column for `{}`", column.key(self.rules)),
                    ));
                }
                None if !name.is_empty() && !self.mapped.contains_key(&slug(&name)) => {
                    let guess = nearest(&slug(&name), Column::all(self.rules).map(|it| it.key(self.rules)));
                    let key = guess.as_deref().unwrap_or("KEY");
                    let advice = format!("to read it, add --column \"{name}={key}\"");
                    remarks.warnings.push(format!(
                        "{}: `{name}` is not a column that is known, so it is left out; {advice}",
                        place(at)
                    ));
                }
                _ => {}
            }
        }
        columns
    }

    fn read_tab(&self, tab: &Tab, header: usize, remarks: &mut Remarks) -> Vec<Row> {
        let (rules, name, (number, heads)) =
            (self.rules, std::rc::Rc::<str>::from(&*tab.name), &tab.rows[header]);
        let place = |row: usize, at: usize| Place { tab: name.clone(), row, column: at + 1 };
        let (columns, mut rows) = (self.columns(heads, |at| place(*number, at), remarks), Vec::new());
        for (number, cells) in &tab.rows[header + 1..] {
            let first = cells.iter().map(text).position(|it| !it.is_empty());
            let is_comment = |at: usize| {
                ["#", "//"].iter().any(|mark| text(&cells[at]).starts_with(mark))
                    && columns.get(at) != Some(&Some(Column::Symbol))
            };
            if first.is_none_or(is_comment) || cells == heads {
                continue;
            }
            let is_headless = |&at: &usize| {
                !text(&cells[at]).is_empty() && heads.get(at).is_none_or(|head| text(head).is_empty())
            };
            let fault = match (cells.iter().position(Result::is_err), (0..cells.len()).find(is_headless)) {
                (Some(at), _) if tab.is_delimited => Some((at, cells[at].clone().unwrap_or_else(str::to_owned))),
                (_, Some(at)) => Some((at, "this cell has no header; if the row has a separator too many, quote the text that holds it".to_owned())),
                _ => (tab.is_delimited && cells.len() < columns.len())
                    .then(|| (cells.len(), format!("this row has {} cells, but the header has {}; start a note with #", cells.len(), columns.len()))),
            };
            if let Some((at, why)) = fault {
                remarks.errors.push((place(*number, at), why));
                continue;
            }
            let mut row = Row {
                id: String::new(),
                card: None,
                place: place(*number, first.unwrap_or(0)),
                fields: vec![],
            };
            for (at, column) in columns.iter().enumerate().filter_map(|(at, column)| Some((at, (*column)?))) {
                let (place, cell) = (
                    place(*number, at),
                    cells.get(at).map_or(Ok(""), |cell| cell.as_deref().map_err(|why| (*why).to_owned())),
                );
                let values = cell.and_then(|cell| {
                    cells::text(cell)
                        .map_or(Ok(vec![(column, Json::Null)]), |it| cells::read(rules, column, it))
                });
                let added = values.and_then(|all| {
                    all.into_iter().try_for_each(|(column, value)| row.add(rules, column, value, &place))
                });
                remarks
                    .errors
                    .extend(added.err().map(|why| (place, format!("under `{}`, {why}", text(&heads[at])))));
            }
            rows.push(row);
        }
        rows
    }
}

/// Gives each row its card, and drops those that have no name or another row's.
fn identify(rules: &Rules, rows: &mut Vec<Row>, remarks: &mut Remarks) {
    let mut seen: HashMap<(bool, String), usize> = HashMap::new();
    rows.retain_mut(|row| {
        let name = row.get(Column::Name).and_then(Json::as_str).map(str::to_owned);
        let id = row
            .get(Column::Id)
            .cloned()
            .unwrap_or_else(|| json!(cells::card_id(rules, name.as_deref().unwrap_or(""))));
        row.id = id.as_str().unwrap_or("").to_owned();
        row.card = rules.lookup(None).any_card(&row.id).ok().filter(|_| !row.id.is_empty());
        let had_the_name = row.card.is_some_and(|card| Some(&rules[card].about.name) == name.as_ref());
        let same_id = seen.insert((false, row.id.clone()), row.place.row);
        let same_name = name.as_ref().and_then(|name| seen.insert((true, slug(name)), row.place.row));
        let fault = match same_id.or(same_name.filter(|_| !had_the_name)) {
            _ if row.id.is_empty() => "this row has no name".to_owned(),
            Some(other) => format!(
                "`{}` is a duplicate: row {other} has that name too",
                name.as_ref().unwrap_or(&row.id)
            ),
            None => return true,
        };
        remarks.errors.push((row.place.clone(), fault));
        false
    });
}

/// The cards of every tab that has a header. `mapped` is headers with the keys that they stand for.
pub(super) fn read(
    rules: &Rules,
    path: &Path,
    mapped: &[(String, String)],
    remarks: &mut Remarks,
) -> Result<Vec<Row>> {
    let keys = || Column::all(rules).map(|column| column.key(rules));
    let mapping = |(header, key): &(String, String)| match Column::find(rules, key) {
        None if cells::text(key).is_some() => {
            Err(Failure::new(format!("--column: cards have no `{key}`; {}", did_you_mean(key, keys()))))
        }
        column => Ok((slug(header), column)),
    };
    let reader = Reader { rules, mapped: mapped.iter().map(mapping).collect::<Result<_>>()? };
    let tabs = grid::read(path, |tab| reader.header(tab).map_or(0, |(_, count)| count))?;
    let (mut rows, mut has_header) = (Vec::new(), false);
    for tab in tabs.iter().filter(|tab| !tab.rows.is_empty()) {
        match reader.header(tab) {
            Some((header, _)) => rows.extend(reader.read_tab(tab, header, remarks)),
            None => remarks
                .warnings
                .push(format!("{}: this tab has no `name` or `id` column, so it is left out", tab.name)),
        }
        has_header |= reader.header(tab).is_some();
    }
    if !has_header {
        let why = "no row is a header with a `name` or `id` column; add one, or use --column \"HEADER=name\"";
        return Err(Failure::Sheet(format!("{}: {why}", path.display())));
    }
    identify(rules, &mut rows, remarks);
    Ok(rows)
}
