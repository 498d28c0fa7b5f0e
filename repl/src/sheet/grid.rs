//! Reads a CSV, TSV, .xlsx or .ods file as rows of text.

use crate::failure::{Failure, Result};
use crate::files::{decode, has_extension, read_bytes, shown};
use calamine::{Data, Reader};
use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;

const LARGEST: usize = 16 << 20;
/// The most that a workbook may unpack to.
const LARGEST_UNPACKED: u64 = 128 << 20;
const MOST_COLUMNS: usize = 1024;

/// A cell's text, or why it cannot be trusted.
pub(super) type Cell = Result<String, &'static str>;

pub(super) struct Tab {
    pub name: String,
    /// Each row that holds anything, with its number.
    pub rows: Vec<(usize, Vec<Cell>)>,
    /// Whether its rows were split at separators, so that each should have as many cells as the header.
    pub is_delimited: bool,
}

fn split(text: &str, separator: u8, name: &str) -> Tab {
    // A quote that is never closed would swallow this.
    const END: &str = "\u{1}";
    let text = format!("{text}\n{END}");
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut rows, mut number) = (Vec::new(), 0);
    for record in reader.records().flatten() {
        let start = record.position().map_or(0, |at| at.byte() as usize);
        number += 1 + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        let cell = |text: &str| {
            if text.ends_with(END) {
                Err("a quote is opened here and never closed")
            } else {
                Ok(text.to_owned())
            }
        };
        if record.iter().ne([END]) {
            rows.push((number, record.iter().map(cell).collect()));
        }
    }
    Tab { name: name.to_owned(), rows, is_delimited: true }
}

fn cell(data: &Data) -> Cell {
    match data {
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => {
            Err("the spreadsheet has made a date of this; format the column as text and type it again")
        }
        Data::Error(_) => Err("this formula has an error"),
        other => Ok(other.to_string().replace("\r\n", "\n").replace('\u{a0}', " ")),
    }
}

/// Rows from the cells that are not empty, each with its row and column from 0.
fn gather(name: String, cells: impl Iterator<Item = (usize, usize, Cell)>) -> Tab {
    let mut rows: BTreeMap<usize, Vec<Cell>> = BTreeMap::new();
    for (row, column, cell) in
        cells.filter(|(_, column, cell)| *column < MOST_COLUMNS && cell.as_deref() != Ok(""))
    {
        let row = rows.entry(row + 1).or_default();
        row.resize(row.len().max(column + 1), Ok(String::new()));
        row[column] = cell;
    }
    Tab { name, rows: rows.into_iter().collect(), is_delimited: false }
}

fn workbook(bytes: &[u8], is_ods: bool) -> Result<Vec<Tab>, Box<dyn std::error::Error>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut room = LARGEST_UNPACKED;
    for index in 0..archive.len() {
        let size = std::io::copy(
            &mut std::io::Read::take(archive.by_index(index)?, room + 1),
            &mut std::io::sink(),
        )?;
        room =
            room.checked_sub(size).ok_or(format!("it unpacks to more than {} MB", LARGEST_UNPACKED >> 20))?;
    }
    if is_ods {
        let tab = |(name, range): (String, calamine::Range<Data>)| {
            let (top, left) = range.start().unwrap_or_default();
            gather(
                name,
                range
                    .used_cells()
                    .map(|(row, column, it)| (row + top as usize, column + left as usize, cell(it))),
            )
        };
        let mut book = calamine::Ods::new(Cursor::new(bytes))?;
        return book
            .sheet_names()
            .into_iter()
            .map(|name| Ok(tab((name.clone(), book.worksheet_range(&name)?))))
            .collect();
    }
    // Cell by cell, since one stray cell far away would make a whole range enormous.
    let (mut book, mut tabs) = (calamine::Xlsx::new(Cursor::new(bytes))?, Vec::new());
    let is_grid = |it: &&calamine::Sheet| it.typ == calamine::SheetType::WorkSheet;
    for name in book.sheets_metadata().iter().filter(is_grid).map(|it| it.name.clone()).collect::<Vec<_>>() {
        let (mut reader, mut cells) = (book.worksheet_cells_reader(&name)?, Vec::new());
        while let Some(found) = reader.next_cell()? {
            let (row, column) = found.get_position();
            cells.push((row as usize, column as usize, cell(&found.get_value().clone().into())));
        }
        tabs.push(gather(name, cells.into_iter()));
    }
    Ok(tabs)
}

/// Mends a sheet of UTF-8 that some program opened as Windows-1252, which the remains of its mark give away.
fn mend(mut tab: Tab) -> Tab {
    let first = tab.rows.first().and_then(|(_, row)| row.first()?.as_ref().ok());
    if first.is_some_and(|text| text.starts_with("ï»¿")) {
        for cell in tab.rows.iter_mut().flat_map(|(_, row)| row) {
            let mended = |text: String| match encoding_rs::WINDOWS_1252.encode(&text) {
                (bytes, _, false) => std::str::from_utf8(&bytes).map(|it| it.replace('\u{feff}', "")).ok(),
                _ => None,
            };
            let doubt = "this sheet was opened in the wrong encoding; open the CSV file again as UTF-8";
            *cell = cell.clone().and_then(|text| mended(text).ok_or(doubt));
        }
    }
    tab
}

/// A file's tabs. Text is split by the separator that `merit` likes best.
pub(super) fn read(path: &Path, merit: impl Fn(&Tab) -> usize) -> Result<Vec<Tab>> {
    Ok(as_stored(path, merit)?.into_iter().map(mend).collect())
}

fn as_stored(path: &Path, merit: impl Fn(&Tab) -> usize) -> Result<Vec<Tab>> {
    let (bytes, name) = (read_bytes(path, LARGEST)?, shown(path));
    if has_extension(path, &["xlsx", "ods"]) {
        let read = || workbook(&bytes, has_extension(path, &["ods"])).map_err(|error| error.to_string());
        let mut tabs = std::panic::catch_unwind(read)
            .unwrap_or_else(|_| Err("it is damaged".to_owned()))
            .map_err(|why| {
                Failure::Sheet(format!(
                    "{name}: this workbook cannot be read: {why}; save it again, or as CSV"
                ))
            })?;
        let is_alone = tabs.len() == 1;
        tabs.iter_mut()
            .for_each(|tab| tab.name = if is_alone { name.clone() } else { format!("{name}[{}]", tab.name) });
        return Ok(tabs);
    } else if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(Failure::Sheet(format!(
            "{name}: this is not text; save it as .xlsx, .ods or CSV, under that ending"
        )));
    }
    let text = decode(&bytes);
    Ok((*b"|\t;,")
        .map(|separator| split(&text, separator, &name))
        .into_iter()
        .max_by_key(merit)
        .into_iter()
        .collect())
}
