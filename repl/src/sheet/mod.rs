//! Cards as the rows of a spreadsheet, out and in.

mod cells;
mod columns;
mod export;
mod grid;
mod rows;
mod write;

pub use export::{as_csv, as_table};
pub use write::{Import, Target, as_pack, warnings};

/// What the files that are read as sheets end in.
pub const EXTENSIONS: [&str; 4] = ["csv", "tsv", "xlsx", "ods"];

/// One row of a CSV file, in which no text can be taken for a formula. [`cells::text`] undoes that.
///
/// LibreOffice also splits at `;` and tabs unless told otherwise, and the `csv` crate would not quote those.
pub fn csv_row(cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let cell = |text: &str| {
        let text = if is_live(text) { format!("'{text}") } else { text.to_owned() };
        if text.contains([',', ';', '\t', '"', '\n', '\r']) {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text
        }
    };
    cells.into_iter().map(|text| cell(text.as_ref())).collect::<Vec<_>>().join(",")
}

fn is_live(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
        && !text.parse::<i64>().is_ok_and(|number| number.to_string() == text)
}

/// A cell's place, counted from 1 as a spreadsheet shows it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    /// The file, with the tab's name if it has several.
    tab: std::rc::Rc<str>,
    row: usize,
    column: usize,
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Place { tab, row, column } = self;
        let letters = sandtable_engine::board::Board::file_name(*column as i32 - 1).to_uppercase();
        write!(f, "{tab}:{row}:{column}: row {row}, column {letters}")
    }
}

/// What is wrong with a sheet, or only doubtful.
#[derive(Default)]
struct Remarks {
    errors: Vec<(Place, String)>,
    warnings: Vec<String>,
}
