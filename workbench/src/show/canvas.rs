//! A grid of styled characters that can be written in any order and then read as lines.

use super::paint::Paint;
use anstyle::Style;
use std::collections::BTreeMap;
use unicode_width::UnicodeWidthChar;

/// Text in one style.
pub(super) struct Label {
    pub text: String,
    pub style: Style,
}

impl Label {
    pub fn new(text: impl Into<String>, style: Style) -> Self {
        Self { text: text.into(), style }
    }

    pub fn dim(text: impl Into<String>) -> Self {
        Self::new(text, Style::new().dimmed())
    }

    /// How many of a terminal's columns it takes.
    pub fn width(&self) -> i32 {
        self.text.chars().map(letter_width).sum()
    }
}

/// Every character needs a place of its own on the grid, so each counts for at least one column.
fn letter_width(letter: char) -> i32 {
    letter.width().unwrap_or(1).max(1) as i32
}

#[derive(Clone, Copy)]
struct Glyph {
    letter: char,
    style: Style,
}

/// Glyphs by the column in which each begins.
type Row = BTreeMap<i32, Glyph>;

#[derive(Default)]
pub(super) struct Canvas {
    rows: BTreeMap<i32, Row>,
}

impl Canvas {
    pub fn write(&mut self, mut column: i32, row: i32, label: &Label) {
        let row = self.rows.entry(row).or_default();
        for letter in label.text.chars() {
            row.insert(column, Glyph { letter, style: label.style });
            column += letter_width(letter);
        }
    }

    pub fn centre(&mut self, column: i32, row: i32, label: &Label) {
        self.write(column - (label.width() - 1) / 2, row, label);
    }

    /// Makes a row a line even if nothing is written in it.
    pub fn keep_row(&mut self, row: i32) {
        self.rows.entry(row).or_default();
    }

    /// The rows that were written in, from the top.
    pub fn lines(&self, paint: Paint) -> Vec<String> {
        let left = self.rows.values().filter_map(|row| row.keys().next().copied()).min().unwrap_or(0);
        self.rows.values().map(|row| line(row, left, paint)).collect()
    }
}

fn line(row: &Row, left: i32, paint: Paint) -> String {
    let right = row.keys().next_back().copied().unwrap_or(left - 1);
    let mut glyphs = Vec::new();
    let mut column = left;
    while column <= right {
        let glyph = row.get(&column).copied().unwrap_or(Glyph { letter: ' ', style: Style::new() });
        column += letter_width(glyph.letter);
        glyphs.push(glyph);
    }

    let mut line = String::new();
    for run in glyphs.chunk_by(|a, b| a.style == b.style) {
        let text: String = run.iter().map(|glyph| glyph.letter).collect();
        line.push_str(&paint.with(run[0].style, &text));
    }
    line
}
