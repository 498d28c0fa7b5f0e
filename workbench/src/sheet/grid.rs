//! Reads a CSV, TSV, .xlsx or .ods file as rows of text.

use super::remarks::sheet_failure;
use crate::failure::Result;
use crate::files::{decode, has_extension, read_bytes, shown};
use crate::host::Host;
use calamine::{Data, Reader, SheetType};
use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::path::Path;

/// What the files that are read as sheets end in.
pub const EXTENSIONS: [&str; 4] = ["csv", "tsv", "xlsx", "ods"];

const MOST_BYTES: usize = 16 << 20;
/// The most that a workbook may unpack to.
const MOST_BYTES_UNPACKED: u64 = 128 << 20;
const MOST_COLUMNS: usize = 1024;
/// The rows of a tab that hold anything, notes included. One more is read, to show that there are too many.
pub(super) const MOST_ROWS: usize = 100_000;
/// Of those that do equally well, the last is taken.
const SEPARATORS: [u8; 4] = *b"|\t;,";

/// A cell's text, or why it cannot be trusted.
pub(super) type Cell = Result<String, &'static str>;

type AnyError = Box<dyn std::error::Error>;

pub(super) struct TextRow {
    /// From 1, as a spreadsheet shows it.
    pub number: usize,
    pub cells: Vec<Cell>,
}

pub(super) struct Tab {
    pub name: String,
    /// Each row that holds anything.
    pub rows: Vec<TextRow>,
    /// Whether its rows were split at separators, so that each should have as many cells as the header.
    pub is_delimited: bool,
}

/// Put after delimited text. A quote that is never closed swallows it.
const END_MARK: &str = "\u{1}";

fn delimited_cell(text: &str) -> Cell {
    if text.ends_with(END_MARK) {
        Err("a quote is opened here and never closed")
    } else {
        Ok(text.to_owned())
    }
}

fn read_delimited(text: &str, separator: u8, name: &str) -> Tab {
    let text = format!("{text}\n{END_MARK}");
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut rows = Vec::new();
    let mut number = 0;
    for record in reader.records().flatten() {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let blank_lines = text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        number += 1 + blank_lines;
        let is_blank = record.iter().all(|cell| cell.trim().is_empty());
        if !is_blank && record.iter().ne([END_MARK]) {
            rows.push(TextRow { number, cells: record.iter().map(delimited_cell).collect() });
        }
        if rows.len() > MOST_ROWS {
            break;
        }
    }
    Tab { name: name.to_owned(), rows, is_delimited: true }
}

fn workbook_cell(data: &Data) -> Cell {
    match data {
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => {
            Err("the spreadsheet has made a date of this; format the column as text and type it again")
        }
        Data::Error(_) => Err("this formula has an error"),
        other => Ok(other.to_string().replace("\r\n", "\n").replace('\u{a0}', " ")),
    }
}

/// The cells of a workbook's tab that are not empty, by their row's number.
#[derive(Default)]
struct SparseRows(BTreeMap<usize, Vec<Cell>>);

impl SparseRows {
    /// The row and column are counted from 0.
    fn set(&mut self, row: usize, column: usize, data: &Data) {
        let cell = workbook_cell(data);
        if column >= MOST_COLUMNS || self.0.len() > MOST_ROWS || cell.as_deref() == Ok("") {
            return;
        }
        let cells = self.0.entry(row.saturating_add(1)).or_default();
        if cells.len() <= column {
            cells.resize(column + 1, Ok(String::new()));
        }
        cells[column] = cell;
    }

    fn into_tab(self, name: String) -> Tab {
        let rows = self.0.into_iter().map(|(number, cells)| TextRow { number, cells }).collect();
        Tab { name, rows, is_delimited: false }
    }
}

fn check_unpacked_size(bytes: &[u8]) -> Result<(), AnyError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut room = MOST_BYTES_UNPACKED;
    for index in 0..archive.len() {
        let mut entry = io::Read::take(archive.by_index(index)?, room + 1);
        let size = io::copy(&mut entry, &mut io::sink())?;
        if size > room {
            return Err(format!("it unpacks to more than {} MB", MOST_BYTES_UNPACKED >> 20).into());
        }
        room -= size;
    }
    Ok(())
}

fn read_ods(bytes: &[u8]) -> Result<Vec<Tab>, AnyError> {
    let mut book = calamine::Ods::new(Cursor::new(bytes))?;
    let mut tabs = Vec::new();
    for name in book.sheet_names() {
        let range = book.worksheet_range(&name)?;
        let (top, left) = range.start().unwrap_or_default();
        let mut rows = SparseRows::default();
        for (row, column, data) in range.used_cells() {
            rows.set(row + top as usize, column + left as usize, data);
        }
        tabs.push(rows.into_tab(name));
    }
    Ok(tabs)
}

fn read_xlsx(bytes: &[u8]) -> Result<Vec<Tab>, AnyError> {
    let mut book = calamine::Xlsx::new(Cursor::new(bytes))?;
    let worksheets = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<String> = worksheets.map(|sheet| sheet.name.clone()).collect();
    let mut tabs = Vec::new();
    for name in names {
        // Cell by cell, since one stray cell far away would make a whole range enormous.
        let mut reader = book.worksheet_cells_reader(&name)?;
        let mut rows = SparseRows::default();
        while let Some(cell) = reader.next_cell()? {
            let (row, column) = cell.get_position();
            rows.set(row as usize, column as usize, &cell.get_value().clone().into());
        }
        tabs.push(rows.into_tab(name));
    }
    Ok(tabs)
}

fn unpack_workbook(path: &Path, bytes: &[u8]) -> Result<Vec<Tab>, AnyError> {
    check_unpacked_size(bytes)?;
    if has_extension(path, &["ods"]) { read_ods(bytes) } else { read_xlsx(bytes) }
}

/// A workbook's tabs, each named after the file.
fn read_workbook(path: &Path, bytes: &[u8]) -> Result<Vec<Tab>> {
    let file = shown(path);
    let unreadable = |reason: &str| {
        sheet_failure(&file, &format!("this workbook cannot be read: {reason}; save it again, or as CSV"))
    };
    let mut tabs = match std::panic::catch_unwind(|| unpack_workbook(path, bytes)) {
        Ok(Ok(tabs)) => tabs,
        Ok(Err(error)) => return Err(unreadable(&error.to_string())),
        Err(_) => return Err(unreadable("it is damaged")),
    };
    let is_alone = tabs.len() == 1;
    for tab in &mut tabs {
        tab.name = if is_alone { file.clone() } else { format!("{file}[{}]", tab.name) };
    }
    Ok(tabs)
}

/// Text of UTF-8 that was read as Windows-1252, as it should have been read.
fn decoded_again(text: &str) -> Cell {
    let (bytes, _, has_unmappable) = encoding_rs::WINDOWS_1252.encode(text);
    match std::str::from_utf8(&bytes) {
        Ok(mended) if !has_unmappable => Ok(mended.replace('\u{feff}', "")),
        _ => Err("this sheet was opened in the wrong encoding; open the CSV file again as UTF-8"),
    }
}

/// Mends a sheet of UTF-8 that some program opened as Windows-1252, which the remains of its mark give away.
fn mend_encoding(tab: &mut Tab) {
    let first_cell = tab.rows.first().and_then(|row| row.cells.first());
    if !matches!(first_cell, Some(Ok(text)) if text.starts_with("ï»¿")) {
        return;
    }
    for cell in tab.rows.iter_mut().flat_map(|row| &mut row.cells) {
        if let Ok(text) = cell {
            *cell = decoded_again(text);
        }
    }
}

/// A file's tabs. Text is split by the separator that `score` likes best.
pub(super) fn read(host: &dyn Host, path: &Path, score: impl Fn(&Tab) -> usize) -> Result<Vec<Tab>> {
    let bytes = read_bytes(host, path, MOST_BYTES)?;
    let file = shown(path);
    let mut tabs = Vec::new();
    if has_extension(path, &["xlsx", "ods"]) {
        tabs = read_workbook(path, &bytes)?;
    } else if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(sheet_failure(
            file,
            "this is not text; save it as .xlsx, .ods or CSV, under that ending",
        ));
    } else {
        let text = decode(&bytes);
        let readings = SEPARATORS.into_iter().map(|separator| read_delimited(&text, separator, &file));
        if let Some(best) = readings.max_by_key(score) {
            tabs.push(best);
        }
    }
    for tab in &mut tabs {
        mend_encoding(tab);
    }
    Ok(tabs)
}
