//! A sheet's file: its bytes, their encoding, and the tabs that they hold.

use super::grid::{Cell, Fault, MOST_ROWS, Tab, TextRow};
use super::remarks::{Remarks, sheet_failure};
use super::workbook;
use crate::failure::Result;
use crate::files::{decode, decode_as, encoding_of, has_extension, read_bytes, shown};
use crate::host::{FrontEnd, Host};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use sandtable_engine::pack::printable;
use std::path::Path;

/// What the files that are read as sheets end in.
pub const EXTENSIONS: [&str; 4] = ["csv", "tsv", "xlsx", "ods"];

const MOST_BYTES: usize = 16 << 20;
/// Of those that do equally well, the last is taken.
const SEPARATORS: [u8; 4] = *b"|\t;,";
/// Put after delimited text. A quote that is never closed swallows it.
const END_MARK: &str = "\u{1}";

fn find_encoding(name: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or_else(|| {
        format!(
            "`{}` is not the name of an encoding; \
             some are utf-8, windows-1250, windows-1251, windows-1252, macintosh, shift_jis, gbk and euc-kr",
            printable(name)
        )
    })
}

/// Reads the value of `--encoding`, and gives the encoding's usual name.
pub fn encoding_name(name: &str) -> Result<String, String> {
    Ok(find_encoding(name)?.name().to_lowercase())
}

fn delimited_cell(text: &str) -> Cell {
    if text.ends_with(END_MARK) { Cell::new("\"", Some(Fault::OpenQuote)) } else { Cell::new(text, None) }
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
    Tab { name: name.into(), rows, is_delimited: true }
}

/// Mends a sheet of UTF-8 that some program opened as Windows-1252, which the remains of its mark give away.
fn mend_encoding(tab: &mut Tab) {
    if !tab.rows.first().is_some_and(|row| row.cell(0).raw.starts_with("ï»¿")) {
        return;
    }
    for cell in tab.rows.iter_mut().flat_map(|row| &mut row.cells).filter(|cell| cell.fault.is_none()) {
        let (bytes, _, has_unmappable) = WINDOWS_1252.encode(&cell.raw);
        match String::from_utf8(bytes.into_owned()) {
            Ok(mended) if !has_unmappable => cell.raw = mended.replace('\u{feff}', ""),
            _ => cell.fault = Some(Fault::WrongEncoding),
        }
    }
}

pub struct SheetFile {
    /// As messages show it.
    pub path: String,
    pub bytes: Vec<u8>,
    /// The one that the designer has named.
    encoding: Option<&'static Encoding>,
    /// Where what is said of it will be read.
    pub(super) front_end: FrontEnd,
}

impl SheetFile {
    pub fn new(host: &dyn Host, path: String, bytes: Vec<u8>, encoding: Option<&str>) -> Result<Self> {
        if bytes.len() > MOST_BYTES {
            return Err(sheet_failure(
                path,
                &format!("this is larger than the limit of {} MB", MOST_BYTES >> 20),
            ));
        }
        let encoding = encoding.map(find_encoding).transpose().map_err(|why| sheet_failure(&path, &why))?;
        Ok(Self { path, bytes, encoding, front_end: host.front_end() })
    }

    pub fn read(host: &dyn Host, path: &Path, encoding: Option<&str>) -> Result<Self> {
        Self::new(host, shown(path), read_bytes(host, path, MOST_BYTES)?, encoding)
    }

    fn is_workbook(&self) -> bool {
        has_extension(Path::new(&self.path), &["xlsx", "ods"])
    }

    /// Whether it is text that is read as Windows-1252 only for want of anything better.
    pub(super) fn is_encoding_assumed(&self) -> bool {
        self.encoding.is_none() && !self.is_workbook() && encoding_of(&self.bytes) == WINDOWS_1252
    }

    fn text(&self, remarks: &mut Remarks) -> Result<String> {
        let bytes = &self.bytes;
        // A byte-order mark settles it, whatever was named.
        let Some(encoding) = self.encoding.filter(|_| Encoding::for_bom(bytes).is_none()) else {
            if self.is_encoding_assumed() {
                let other_way = match self.front_end {
                    FrontEnd::Studio => "drop it here by itself to choose how it is read",
                    _ => "name its encoding, as in --encoding windows-1250",
                };
                let message = format!(
                    "this is not UTF-8, so it is taken to be Windows-1252; \
                     if letters come out wrong, save it as UTF-8, or {other_way}"
                );
                remarks.warn(&self.path, &message);
            }
            return Ok(decode(bytes));
        };
        let name = encoding.name();
        if encoding != UTF_8 && !bytes.is_ascii() && encoding_of(bytes) == UTF_8 {
            remarks.warn(&self.path, &format!("this is read as {name}, as you asked, but it could be UTF-8"));
        }
        decode_as(bytes, encoding).ok_or_else(|| {
            sheet_failure(&self.path, &format!("this is not in {name}; name another encoding"))
        })
    }

    /// Its tabs that hold anything. Text is split by the separator that `score` likes best.
    pub(super) fn tabs<S: Ord>(&self, score: impl Fn(&Tab) -> S, remarks: &mut Remarks) -> Result<Vec<Tab>> {
        let mut tabs = Vec::new();
        if self.is_workbook() {
            tabs = workbook::read(&self.path, &self.bytes, remarks)?;
        } else if self.bytes.starts_with(b"PK\x03\x04") || self.bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            let message = "this is not text; save it as .xlsx, .ods or CSV, under that ending";
            return Err(sheet_failure(&self.path, message));
        } else {
            let text = self.text(remarks)?;
            let readings =
                SEPARATORS.into_iter().map(|separator| read_delimited(&text, separator, &self.path));
            tabs.extend(readings.max_by_key(score));
        }
        tabs.retain(|tab| !tab.rows.is_empty());
        for tab in &mut tabs {
            mend_encoding(tab);
        }
        Ok(tabs)
    }
}
