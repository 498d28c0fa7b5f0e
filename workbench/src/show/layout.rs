//! Lines text up for a terminal. A wide character takes two columns, and a colour code takes none.

use textwrap::core::display_width;
use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};

/// The most columns in a wrapped line, with its indent.
pub(super) const LINE_WIDTH: usize = 96;

/// Rows with their columns lined up. The last column is not padded.
pub fn table(rows: &[Vec<String>]) -> String {
    let widths = column_widths(rows);
    let mut lines = Vec::new();
    for row in rows {
        let mut line = String::new();
        for (text, width) in row.iter().zip(&widths) {
            let padding = width.saturating_sub(display_width(text));
            line.push_str(text);
            line.push_str(&" ".repeat(padding + 2));
        }
        lines.push(line.trim_end().to_owned());
    }
    lines.join("\n")
}

/// A row's last cell has nothing after it to line up, so it does not widen its column.
fn column_widths(rows: &[Vec<String>]) -> Vec<usize> {
    let mut widths = vec![0_usize; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in rows {
        let Some((_, before_last)) = row.split_last() else { continue };
        for (column, text) in before_last.iter().enumerate() {
            widths[column] = widths[column].max(display_width(text));
        }
    }
    widths
}

/// Text broken into lines that fit a terminal, each with an indent. Any run of white space is one space.
pub fn wrap(text: &str, indent: usize) -> String {
    wrap_within(text, indent, LINE_WIDTH)
}

pub(super) fn wrap_within(text: &str, indent: usize, columns: usize) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    if words.is_empty() {
        return String::new();
    }
    let indent = " ".repeat(indent);
    let options = Options::new(columns)
        .initial_indent(&indent)
        .subsequent_indent(&indent)
        .wrap_algorithm(WrapAlgorithm::FirstFit)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::fill(&words.join(" "), options)
}

/// Text for a screen of so many columns. A line that is too long is broken between words, and the others are
/// left as they are.
pub fn fit(text: &str, columns: usize) -> String {
    let lines: Vec<String> = text.split('\n').map(|line| fit_line(line, columns)).collect();
    lines.join("\n")
}

fn fit_line(line: &str, columns: usize) -> String {
    if display_width(line) <= columns {
        return line.to_owned();
    }
    let hang = hanging_indent(line, columns);
    let mut fitted = String::new();
    let mut used = 0;
    let mut spaces = 0;
    for word in line.split(' ') {
        if word.is_empty() {
            spaces += 1;
            continue;
        }
        let width = display_width(word);
        if used + spaces + width > columns {
            if used > 0 {
                fitted.push('\n');
            }
            used = 0;
            spaces = hang.min(columns.saturating_sub(width));
        }
        fitted.push_str(&" ".repeat(spaces));
        fitted.push_str(word);
        used += spaces + width;
        spaces = 1;
    }
    fitted
}

/// Where a broken line goes on: under the last column of a table that leaves it room, or else a little
/// further in than it began.
fn hanging_indent(line: &str, columns: usize) -> usize {
    let deepest = columns * 3 / 5;
    let indent = line.len() - line.trim_start_matches(' ').len();
    let mut hang = (indent + 2).min(deepest);
    for (gap, _) in line.match_indices("  ") {
        let start = line.len() - line[gap..].trim_start_matches(' ').len();
        let column = display_width(&line[..start]);
        if start > indent && column <= deepest {
            hang = column;
        }
    }
    hang
}
