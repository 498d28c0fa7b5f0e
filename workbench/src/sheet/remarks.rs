//! What is wrong or doubtful in a sheet and where, and what became of its rows.

use crate::failure::Failure;
use crate::show::count;
use sandtable_engine::board::Board;
use sandtable_engine::pack::printable;
use sandtable_engine::text::{Diagnostic, HintAllowance, MOST_SHOWN, join};
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

/// How many of the rows that are skipped for one reason are named.
const MOST_ROWS_NAMED: usize = 5;

/// A cell's place, counted from 1 as a spreadsheet shows it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    /// The file, with the tab's name in square brackets if it has several.
    pub tab: Rc<str>,
    pub row: usize,
    pub column: usize,
}

/// What a spreadsheet calls a column, which is counted from 1.
pub(super) fn column_letters(column: usize) -> String {
    Board::file_name(column as i32 - 1).to_uppercase()
}

impl Place {
    pub fn is_in_row_of(&self, other: &Place) -> bool {
        self.tab == other.tab && self.row == other.row
    }

    /// The name of its tab, if the sheet at this path has several.
    pub fn tab_name(&self, sheet: &str) -> Option<&str> {
        self.tab.strip_prefix(sheet)?.strip_prefix('[')?.strip_suffix(']')
    }

    /// Its row, as a message about another cell names it.
    pub fn row_seen_from(&self, other: &Place) -> String {
        if self.tab == other.tab {
            format!("row {}", self.row)
        } else {
            format!("row {} of {}", self.row, self.tab)
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Place { tab, row, column } = self;
        write!(f, "{tab}:{row}:{column}: row {row}, column {}", column_letters(*column))
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CellError {
    pub place: Place,
    pub message: String,
}

/// Why a row that holds something is no card.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Skip {
    AboveHeader,
    Note,
    HeaderAgain,
    Banner,
    Total,
    Unnamed,
}

impl Skip {
    /// What follows the number of such rows.
    fn reason(self) -> &'static str {
        match self {
            Skip::AboveHeader => "above the header",
            Skip::Note => "marked as a note",
            Skip::HeaderAgain => "repeating the header",
            Skip::Banner => "with only a merged title",
            Skip::Total => "of totals",
            Skip::Unnamed => "with no name",
        }
    }
}

/// How many rows were read as cards, and which were not.
#[derive(Default)]
pub struct Tally {
    pub(super) read: usize,
    skipped: BTreeMap<Skip, Vec<Place>>,
}

impl Tally {
    /// Returns how many have now been skipped for this reason.
    pub(super) fn skip(&mut self, why: Skip, place: Place) -> usize {
        let places = self.skipped.entry(why).or_default();
        places.push(place);
        places.len()
    }

    fn total_skipped(&self) -> usize {
        self.skipped.values().map(Vec::len).sum()
    }

    pub fn summary(&self, sheet: &str) -> String {
        let mut parts = Vec::new();
        for (why, places) in &self.skipped {
            let mut rows = Vec::new();
            for place in places.iter().take(MOST_ROWS_NAMED) {
                let tab = place.tab_name(sheet).map(|tab| format!(" of {tab}")).unwrap_or_default();
                rows.push(format!("row {}{tab}", place.row));
            }
            if places.len() > MOST_ROWS_NAMED {
                rows.push(format!("{} more", places.len() - MOST_ROWS_NAMED));
            }
            parts.push(format!("{} {} ({})", places.len(), why.reason(), join(&rows, "and")));
        }
        let skipped = if parts.is_empty() {
            "none".to_owned()
        } else {
            format!("{}: {}", self.total_skipped(), parts.join("; "))
        };
        format!("{sheet}: read {}, and skipped {skipped}", count(self.read, "row"))
    }

    pub fn json(&self) -> Json {
        let reasons: Json = self.skipped.iter().map(|(why, places)| (why.reason(), places.len())).collect();
        json!({ "read": self.read, "skipped": self.total_skipped(), "reasons": reasons })
    }
}

#[derive(Default)]
pub(super) struct Remarks {
    pub errors: Vec<CellError>,
    warnings: Vec<String>,
    pub tally: Tally,
}

impl Remarks {
    pub fn error(&mut self, place: Place, message: impl Into<String>) {
        self.errors.push(CellError { place, message: message.into() });
        if self.errors.len() > MOST_SHOWN {
            HintAllowance::use_up();
        }
    }

    /// `place` is a cell, a tab or the whole file.
    pub fn warn(&mut self, place: impl fmt::Display, message: &str) {
        if self.warnings.len() <= MOST_SHOWN {
            self.warnings.push(printable(&format!("warning: {place}: {message}")));
        }
    }

    /// The warnings, each with its label, unless there is an error. `untraced` are mistakes of no one cell.
    pub fn conclude(mut self, untraced: &[Diagnostic]) -> Result<(Vec<String>, Tally), Failure> {
        if self.errors.is_empty() && untraced.is_empty() {
            return Ok((capped(self.warnings, false), self.tally));
        }
        self.errors.sort();
        let mut messages = Vec::new();
        for CellError { place, message } in self.errors.into_iter().take(MOST_SHOWN + 1) {
            messages.push(format!("error: {place}: {}", printable(&message)));
        }
        for mistake in untraced.iter().filter(|mistake| !mistake.stands_for_more) {
            let has_label = mistake.location.is_some() || !mistake.notes.is_empty();
            if messages.is_empty() && !has_label {
                messages.push(format!("error: {mistake}"));
            } else {
                messages.push(mistake.to_string());
            }
        }
        messages.extend(self.warnings);
        let were_cut = untraced.iter().any(|mistake| mistake.stands_for_more);
        Err(Failure::Sheet(capped(messages, were_cut).join("\n")))
    }
}

/// As many messages as can be shown, and a note if there are others, or if they `were_cut` already.
fn capped(mut messages: Vec<String>, were_cut: bool) -> Vec<String> {
    if were_cut || messages.len() > MOST_SHOWN {
        messages.truncate(MOST_SHOWN);
        messages.push(Diagnostic::more().to_string());
    }
    messages
}

/// A fault of a whole sheet, rather than of one cell.
pub(super) fn sheet_failure(file: impl fmt::Display, message: &str) -> Failure {
    Failure::Sheet(format!("error: {file}: {message}"))
}

/// The same, where no column is known to have the cards' names.
pub(super) fn nameless_failure(file: &str, message: &str) -> Failure {
    Failure::Nameless(format!("error: {file}: {message}"))
}

/// The messages of a [`Failure::Sheet`] one by one. Each starts a line with its label.
pub fn diagnostics_in(text: &str) -> Vec<Diagnostic> {
    let cut_short = Diagnostic::more().to_string();
    let mut problems: Vec<Diagnostic> = Vec::new();
    for line in text.lines() {
        if let Some(message) = line.strip_prefix("warning: ") {
            problems.push(Diagnostic { warning: true, ..Diagnostic::unplaced(message) });
        } else if line == cut_short {
            problems.push(Diagnostic::more());
        } else if let Some(last) = problems.last_mut().filter(|_| !line.starts_with("error: ")) {
            last.message = format!("{}\n{line}", last.message);
        } else {
            problems.push(Diagnostic::unplaced(line.trim_start_matches("error: ")));
        }
    }
    problems
}
