//! Reads a whole sheet as cards: first what each row is called, so that rows can name each other, then the
//! rest.

use super::cells::CellReader;
use super::columns::Column;
use super::file::SheetFile;
use super::grid::{MOST_COLUMNS, MOST_ROWS, Tab, TextRow};
use super::headings::{Headings, MOST_NOTES};
use super::identity::{Claim, Directory, Namesakes};
use super::needs::needed_columns;
use super::new_stat::NewStat;
use super::other_tables::{ONE_TABLE, report_table_above, starts_a_table};
use super::quoting::content;
use super::remarks::{Place, Remarks, Skip, nameless_failure, sheet_failure};
use super::row::{Row, RowField, RowReader};
use super::unknown_columns::{Offer, UnknownColumns};
use super::values::is_not_available;
use super::words::{composed, single_spaced};
use crate::failure::{Failure, Result};
use crate::host::FrontEnd;
use sandtable_engine::game::LoadMeter;
use sandtable_engine::pack::{Rules, limits};
use serde_json::json;

/// How many of the rows with no name get a warning each. The tally counts them all.
const MOST_UNNAMED_SHOWN: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// To write a card file, and if so wished a stat for each unknown column.
    Import { declares_stats: bool },
    /// To be loaded with `--with`.
    Pack,
    /// To be the home of a game's cards, so that no row is about a card that exists. If the rows have no
    /// names, this is the number of the first.
    Source { first_number: Option<usize> },
}

pub struct Request<'a> {
    pub sheet: &'a SheetFile,
    /// Headings with the keys that they stand for.
    pub mappings: &'a [(String, String)],
    pub purpose: Purpose,
}

impl Request<'_> {
    fn first_number(&self) -> Option<usize> {
        match self.purpose {
            Purpose::Source { first_number } => first_number,
            Purpose::Import { .. } | Purpose::Pack => None,
        }
    }

    fn is_source(&self) -> bool {
        matches!(self.purpose, Purpose::Source { .. })
    }
}

pub(super) struct Reading {
    pub rows: Vec<Row>,
    /// What the columns that were left out could be.
    pub new_stats: Vec<NewStat>,
    /// Each name that has an id which its reader would not guess, with that id.
    pub renamed: Vec<(String, String)>,
}

/// What a row has under its `id` or its `name`, if the tab has that column.
fn key_cell(
    reader: &RowReader<'_>,
    row: &TextRow,
    column: Column,
) -> Result<Option<String>, (usize, String)> {
    let Some(index) = reader.body.index_of(column) else { return Ok(None) };
    let text = row
        .cell(index)
        .trusted()
        .map_err(|why| (index, format!("under `{}`, {why}", reader.labels[index])))?;
    Ok(content(text).filter(|_| !is_not_available(text)).map(|text| single_spaced(&composed(text))))
}

/// Once for each column that is read.
fn warn_of_formats(reader: &RowReader<'_>, remarks: &mut Remarks) {
    let body = &reader.body;
    for index in (0..body.columns.len()).filter(|&index| body.columns[index].is_some()) {
        let Some(row) = body.rows.iter().find(|row| row.cell(index).shows_more) else { continue };
        let message = format!(
            "under `{}`, what the number format adds is not read, so this is just `{}`; \
             to keep it, format the column as text and type each value as it should print",
            reader.labels[index],
            row.cell(index).text()
        );
        remarks.warn(body.tab.place(row, index), &message);
    }
}

/// The rows that are cards, each with what it calls its card.
struct CardRows<'a> {
    rules: &'a Rules,
    request: &'a Request<'a>,
    claims: Vec<Claim>,
    rows: Vec<(&'a RowReader<'a>, &'a TextRow)>,
}

impl<'a> CardRows<'a> {
    /// Whether a row only keeps a place for a card to come. One with an id of words can be called by that.
    fn is_planned(&self, reader: &RowReader<'_>, claim: &Claim) -> bool {
        let Some(id) = &claim.id else { return claim.name.is_none() };
        let is_nameless = claim.name.is_none() && reader.body.index_of(Column::Name).is_some();
        let is_only_a_number = || {
            !id.contains(char::is_alphabetic)
                && self.rules.names.cards.get(id.trim_start_matches('#')).is_none()
        };
        is_nameless && (self.request.is_source() || is_only_a_number())
    }

    fn add(&mut self, reader: &'a RowReader<'a>, row: &'a TextRow, remarks: &mut Remarks) {
        let body = &reader.body;
        let place = body.tab.place(row, row.first_filled());
        if let Some(why) = body.reason_to_skip(row) {
            remarks.tally.skip(why, place);
            return;
        }
        if let Some(error) = body.misalignment(row) {
            remarks.error(error.place, error.message);
            return;
        }
        let mut claim = match (key_cell(reader, row, Column::Id), key_cell(reader, row, Column::Name)) {
            (Ok(id), Ok(name)) => Claim { id, name, place },
            (Err((index, message)), _) | (_, Err((index, message))) => {
                remarks.error(body.tab.place(row, index), message);
                return;
            }
        };
        if let Some(first) = self.request.first_number()
            && claim.name.is_none()
        {
            claim.name = Some(format!("Card {}", first + self.claims.len()));
        }
        if self.is_planned(reader, &claim) {
            if remarks.tally.skip(Skip::Unnamed, claim.place.clone()) <= MOST_UNNAMED_SHOWN {
                remarks.warn(&claim.place, "this row has no name, so it is left out");
            }
            return;
        }
        self.claims.push(claim);
        self.rows.push((reader, row));
    }

    /// Stops at the first card that is one too many for any game.
    fn add_tab(&mut self, reader: &'a RowReader<'a>, remarks: &mut Remarks) -> Result<()> {
        let tab = reader.body.tab;
        warn_of_formats(reader, remarks);
        for (index, row) in reader.body.rows.iter().enumerate() {
            if self.claims.len() > limits::CARDS {
                return Ok(());
            }
            if starts_a_table(&reader.body, index) {
                let message = format!("this looks like the header of a second table; {ONE_TABLE}");
                remarks.error(tab.place(row, row.first_filled()), message);
                return Ok(());
            }
            self.add(reader, row, remarks);
        }
        if tab.rows.len() > MOST_ROWS {
            let message = format!("this has more than {MOST_ROWS} rows, which is the limit; take some out");
            return Err(sheet_failure(&tab.name, &message));
        }
        Ok(())
    }
}

/// A reader for each tab that has a header.
fn readers<'t>(
    rules: &Rules,
    request: &Request<'_>,
    headings: &Headings<'_>,
    tabs: &'t [Tab],
    remarks: &mut Remarks,
) -> Result<Vec<RowReader<'t>>> {
    let other_way = match request.purpose {
        Purpose::Source { .. } => ", or write `HEADER = \"name\"` among the sheet's `columns` in game.toml",
        _ if request.sheet.front_end == FrontEnd::Studio => "",
        Purpose::Import { .. } => ", or use --column \"HEADER=name\"",
        Purpose::Pack => ", or use `import` with --column \"HEADER=name\"",
    };
    let mut readers = Vec::new();
    for tab in tabs {
        let Some(header) = headings.find_header(tab, request.first_number().is_some()) else {
            let message = format!(
                "this tab has no `name` or `id` column, so it is left out; \
                 if it holds cards, put `Name` over their names{other_way}"
            );
            remarks.warn(&tab.name, &message);
            continue;
        };
        if tab.rows[header.index].width() > MOST_COLUMNS {
            let message = format!("this has more than {MOST_COLUMNS} columns, which is the limit");
            return Err(sheet_failure(&tab.name, &message));
        }
        for row in &tab.rows[..header.index] {
            remarks.tally.skip(Skip::AboveHeader, tab.place(row, 0));
        }
        let reader = RowReader::new(rules, headings, tab, header.index, remarks);
        report_table_above(&reader.body, &tab.rows[..header.index], remarks);
        readers.push(reader);
    }
    if readers.is_empty() {
        let message = format!(
            "no row is a header with a `name` or `id` column, among the first {MOST_NOTES}; \
             add one{other_way}"
        );
        if request.is_source() {
            return Err(sheet_failure(&request.sheet.path, &message));
        }
        let named = headings.columns_named(tabs);
        let others = needed_columns(rules, |column| named.contains(&column));
        return Err(nameless_failure(&request.sheet.path, &format!("{message}{others}")));
    }
    Ok(readers)
}

fn too_many_cards(first_too_many: &Place) -> Failure {
    let most = limits::CARDS;
    let message = format!("this is one card too many; a game and its packs have at most {most} cards in all");
    sheet_failure(first_too_many, &message)
}

/// The cards of every tab that has a header.
pub(super) fn read(rules: &Rules, request: &Request<'_>, remarks: &mut Remarks) -> Result<Reading> {
    let _hints = LoadMeter::default().allow_hints();
    let headings = Headings::new(rules, request.mappings)?;
    let are_numbered = request.first_number().is_some();
    let score = |tab: &Tab| headings.find_header(tab, are_numbered).map_or(0, |header| header.known_columns);
    let tabs = request.sheet.tabs(score, remarks)?;
    let readers = readers(rules, request, &headings, &tabs, remarks)?;
    let mut found = CardRows { rules, request, claims: vec![], rows: vec![] };
    for reader in &readers {
        found.add_tab(reader, remarks)?;
    }

    let namesakes = if request.is_source() { Namesakes::Numbered } else { Namesakes::Refused };
    let (directory, identities) = Directory::new(rules, &found.claims, namesakes, remarks);
    let cells = CellReader::new(rules, &headings.names, &directory);
    let mut unknown = UnknownColumns::default();
    let mut room = limits::CARDS.saturating_sub(rules.names.cards.len());
    let mut rows = Vec::new();
    for ((claim, &(reader, text_row)), identity) in found.claims.iter().zip(&found.rows).zip(identities) {
        let Some(identity) = identity else { continue };
        if identity.card.is_none() {
            room = room.checked_sub(1).ok_or_else(|| too_many_cards(&claim.place))?;
        }
        let mut row = reader.read(&cells, text_row, identity, remarks);
        if are_numbered && row.get(Column::Name).is_none() {
            row.fields.push(RowField {
                column: Column::Name,
                value: json!(claim.name),
                place: claim.place.clone(),
            });
        }
        unknown.take_from(reader, text_row, remarks);
        rows.push(row);
    }
    // Reading stopped at this row, so the sheet cannot be used even if some of the others are dropped.
    if let Some(last_read) = found.claims.get(limits::CARDS) {
        return Err(too_many_cards(&last_read.place));
    }
    remarks.tally.read = rows.len();
    let offer = match request.purpose {
        Purpose::Import { .. } => request.sheet.front_end.choose(Offer::Flags, Offer::Declaration),
        Purpose::Pack | Purpose::Source { .. } => Offer::Declaration,
    };
    let new_stats = unknown.report(rules, &readers, offer, remarks);
    Ok(Reading { rows, new_stats, renamed: directory.renamed.clone() })
}
