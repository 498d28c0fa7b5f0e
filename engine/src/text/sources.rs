//! The files that rules were read from, which turn spans into locations and problems into reports.

use super::location::Location;
use super::problem::{Details, Problem};
use super::report::{Diagnostic, MOST_SHOWN, Report};
use super::span::Span;
use super::wording::sanitise;
use std::ops::Range;

/// One file of a game or pack.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct SourceFile {
    /// The path as messages show it.
    pub path: String,
    pub text: String,
}

/// Starts the comments by which a card file that was made from a sheet leads back to it. Its first line is
/// `#@ SHEET`, and each line that came from a cell ends in `#@ ROW:COLUMN`, with the tab's name after a space
/// if there are several.
pub const SHEET_MARK: &str = "#@ ";

impl SourceFile {
    /// The path of the sheet that it was made from, if it was.
    pub fn sheet(&self) -> Option<&str> {
        self.text
            .strip_prefix(SHEET_MARK)?
            .lines()
            .next()
            .filter(|&sheet| self.path.strip_suffix(".toml") == Some(sheet))
    }

    /// Where some of its bytes are, or the cell that they came from.
    pub fn locate(&self, range: Range<usize>) -> Location {
        let Some(sheet) = self.sheet() else { return Location::new(&self.path, &self.text, range) };
        let rest = &self.text[self.text.floor_char_boundary(range.start)..];
        let mark = rest.lines().next().and_then(|line| line.rsplit_once(SHEET_MARK));
        mark.and_then(|(_, cell)| marked_cell(sheet, cell)).unwrap_or_else(|| Location::cell(sheet, 1, 1))
    }
}

fn marked_cell(sheet: &str, mark: &str) -> Option<Location> {
    let (cell, tab) = mark.split_once(' ').unwrap_or((mark, ""));
    let (row, column) = cell.split_once(':')?;
    let file = if tab.is_empty() { sheet.to_owned() } else { format!("{sheet}[{tab}]") };
    Some(Location::cell(&file, row.parse().ok()?, column.parse().ok()?))
}

/// Every file that a set of rules was read from.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    pub(crate) files: Vec<SourceFile>,
}

impl Sources {
    /// The path of the file that a span is in.
    pub fn path(&self, span: Span) -> &str {
        match self.files.get(span.file as usize) {
            Some(file) => &file.path,
            None => "",
        }
    }

    /// The file, line and column of a span; `None` for what the engine itself declares.
    pub fn locate(&self, span: Span) -> Option<Location> {
        let file = self.files.get(span.file as usize)?;
        Some(file.locate(span.start as usize..span.end as usize))
    }

    pub fn is_in_a_sheet(&self, span: Span) -> bool {
        self.files.get(span.file as usize).is_some_and(|file| file.sheet().is_some())
    }

    /// Makes problems readable. `typed` is the text that spans in no file refer to, if any.
    pub fn report(&self, mut problems: Vec<Problem>, typed: Option<&str>) -> Report {
        // The search stops at so many, even if they turn out to be the same one in many cards.
        let was_given_up = problems.iter().filter(|problem| !problem.is_warning()).count() > MOST_SHOWN;
        problems.sort_by_key(|problem| (problem.0.warning, problem.0.span));
        problems.dedup_by(|a, b| a.0.span == b.0.span && a.0.message == b.0.message);
        let left_out = problems.split_off(problems.len().min(MOST_SHOWN));
        let mut shown: Vec<Diagnostic> =
            problems.into_iter().map(|Problem(details)| self.diagnostic(*details, typed)).collect();
        if was_given_up || !left_out.is_empty() {
            let fails_check = left_out.iter().any(|problem| problem.0.fails_check);
            shown.push(Diagnostic { fails_check, ..Diagnostic::more() });
        }
        Report(shown)
    }

    fn diagnostic(&self, details: Details, typed: Option<&str>) -> Diagnostic {
        let locate = |span: Span| match typed {
            Some(text) if span.file == Span::TYPED => {
                Some(Location::new("<input>", text, span.start as usize..span.end as usize))
            }
            _ => self.locate(span),
        };
        let mut notes = Vec::new();
        for (span, text) in details.notes {
            if let Some(location) = locate(span) {
                notes.push((location, sanitise(&text)));
            }
        }
        let message_lines: Vec<String> = details.message.lines().map(sanitise).collect();
        Diagnostic {
            warning: details.warning,
            is_omission: details.is_omission,
            fails_check: details.fails_check,
            runaway: details.runaway,
            stands_for_more: false,
            message: message_lines.join("\n"),
            location: details.span.and_then(locate),
            hint: details.hint.as_deref().map(sanitise),
            hint_in_browser: details.hint_in_browser.as_deref().map(sanitise),
            notes,
        }
    }
}
