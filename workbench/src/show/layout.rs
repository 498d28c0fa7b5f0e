//! Lines text up for a terminal. A wide character takes two columns, and a colour code takes none.

use textwrap::core::display_width;
use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};

/// The most columns in a wrapped line, with its indent.
const LINE_WIDTH: usize = 96;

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
    let words: Vec<&str> = text.split_whitespace().collect();
    if words.is_empty() {
        return String::new();
    }
    let indent = " ".repeat(indent);
    let options = Options::new(LINE_WIDTH)
        .initial_indent(&indent)
        .subsequent_indent(&indent)
        .wrap_algorithm(WrapAlgorithm::FirstFit)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::fill(&words.join(" "), options)
}
