//! The names of cells, such as `c4` and `0304`, and the columns and rows that those count.

use super::cells::Cell;
use super::grid::{Board, CellNames};
use super::shape::Shape;
use crate::text::{Problem, Result};

/// The most that two digits can count.
const MOST_NUMBERED: i32 = 99;

/// What makes a variable's name of a numbered cell's.
const VARIABLE_PREFIX: &str = "cell_";

impl Board {
    /// The same board, with its cells named another way.
    pub(crate) fn with_names(mut self, names: CellNames) -> Result<Board> {
        self.names = names;
        if names == CellNames::Numbers && self.columns().max(self.rows()) > MOST_NUMBERED {
            let message = format!("a board of numbered cells has at most {MOST_NUMBERED} columns and rows");
            return Err(Problem::new(message).hint("make it smaller, or write `cell_names = \"straight\"`"));
        }
        Ok(self)
    }

    /// Whether its hexes lie in rows, and are named by columns that zigzag straight up the board.
    fn has_zigzag_columns(&self) -> bool {
        self.shape() == Shape::Hex && self.names != CellNames::Letters
    }

    /// How many columns its names count.
    pub fn columns(&self) -> i32 {
        if self.has_zigzag_columns() { (self.most_half - self.least_half) / 2 + 1 } else { self.width() }
    }

    /// How many rows its names count.
    pub fn rows(&self) -> i32 {
        if self.shape() == Shape::FlatHex {
            (self.most_half - self.least_half) / 2 + 1
        } else {
            self.height()
        }
    }

    /// The column and the row in a cell's name, both counted from 0.
    #[inline]
    pub fn column_and_row(&self, cell: Cell) -> (i32, i32) {
        let (file, rank) = self.coordinates(cell);
        if self.shape() == Shape::FlatHex {
            (file, (self.half_cells(cell) - self.least_half) / 2)
        } else if self.has_zigzag_columns() {
            ((self.half_cells(cell) - self.least_half) / 2, rank)
        } else {
            (file, rank)
        }
    }

    /// The cell whose name has this column and row, both counted from 0.
    pub(super) fn cell_in(&self, column: i32, row: i32) -> Option<Cell> {
        if !(0..self.columns()).contains(&column) || !(0..self.rows()).contains(&row) {
            return None;
        }
        // A zigzag is two half cells wide, and only one of the two is the middle of a hex.
        let unslanted = |count: i32, line: i32| (self.least_half + 2 * count + 1 - line).div_euclid(2);
        if self.shape() == Shape::FlatHex {
            self.cell(column, unslanted(row, column))
        } else if self.has_zigzag_columns() {
            self.cell(unslanted(column, row), row)
        } else {
            self.cell(column, row)
        }
    }

    /// The letters of a file: a to z, then aa, ab and so on.
    pub fn file_name(file: i32) -> String {
        let letter = |number: i32| char::from(b'a' + (number % 26) as u8);
        if file < 26 {
            letter(file).to_string()
        } else {
            [letter(file / 26 - 1), letter(file)].iter().collect()
        }
    }

    /// The first part of a cell's name.
    pub fn column_name(&self, column: i32) -> String {
        if self.names == CellNames::Numbers { format!("{:02}", column + 1) } else { Self::file_name(column) }
    }

    /// The second part of a cell's name.
    pub fn row_name(&self, row: i32) -> String {
        if self.names == CellNames::Numbers { format!("{:02}", row + 1) } else { (row + 1).to_string() }
    }

    pub fn name(&self, cell: Cell) -> String {
        let (column, row) = self.column_and_row(cell);
        format!("{}{}", self.column_name(column), self.row_name(row))
    }

    /// The cell that a name such as `d4`, `@d4` or `0404` means.
    pub fn parse(&self, name: &str) -> Option<Cell> {
        let (column, row) = self.parse_place(name)?;
        self.cell_in(column, row)
    }

    /// The column and row that a name spells, whether or not the board has a cell there.
    pub(super) fn parse_place(&self, name: &str) -> Option<(i32, i32)> {
        let name = name.strip_prefix('@').unwrap_or(name);
        let (column, row) = match self.names {
            CellNames::Numbers if name.len() == 4 => name.split_at_checked(2)?,
            CellNames::Numbers => return None,
            _ => name.split_at(name.find(|c: char| !c.is_ascii_alphabetic())?),
        };
        Some((self.parse_column(column)?, parse_count(row)?))
    }

    pub(super) fn parse_column(&self, word: &str) -> Option<i32> {
        if self.names == CellNames::Numbers {
            return parse_count(word);
        }
        if !(1..=2).contains(&word.len()) || !word.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return None;
        }
        let mut file = 0;
        for letter in word.bytes() {
            file = file * 26 + i32::from(letter.to_ascii_lowercase() - b'a') + 1;
        }
        Some(file - 1)
    }

    /// The mistake of giving a word that names no cell.
    pub(crate) fn not_a_cell(&self, word: &str) -> Problem {
        let hint = if self.names == CellNames::Numbers {
            "a cell is two digits for its column and two for its row, as in `0102`, and `board` shows them"
        } else {
            "a cell is a file's letter and a rank's number, and `board` shows them"
        };
        Problem::new(format!("`{word}` is not a cell of the board")).hint(hint)
    }

    /// Typed script in which each numbered cell, which Rhai would take for a number, is a variable.
    pub fn cells_as_variables(&self, code: &str) -> Result<String> {
        if self.names != CellNames::Numbers {
            return Ok(code.to_owned());
        }
        let mut written = String::new();
        let mut rest = code;
        while !rest.is_empty() {
            let (piece, after) = rest.split_at(first_piece_length(rest));
            let digits = piece.strip_prefix('@').unwrap_or(piece);
            if self.parse(piece).is_some() {
                written.push_str(VARIABLE_PREFIX);
                written.push_str(digits);
            } else if self.parse_place(piece).is_some() && piece.starts_with(['0', '@']) {
                return Err(self.not_a_cell(digits));
            } else {
                written.push_str(piece);
            }
            rest = after;
        }
        Ok(written)
    }

    /// The cell that a variable of typed script stands for.
    pub fn cell_of_variable(&self, variable: &str) -> Option<Cell> {
        if self.names == CellNames::Numbers {
            self.parse(variable.strip_prefix(VARIABLE_PREFIX)?)
        } else {
            self.parse(variable)
        }
    }
}

/// Digits that count from 1, as a number that counts from 0.
pub(super) fn parse_count(digits: &str) -> Option<i32> {
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Some(digits.parse::<i32>().ok()? - 1)
}

/// The bytes of the word, the quoted text or the other character that some script starts with.
fn first_piece_length(code: &str) -> usize {
    let is_in_a_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut letters = code.char_indices();
    let Some((_, first)) = letters.next() else { return 0 };
    if is_in_a_word(first) || first == '@' {
        return letters.find(|&(_, letter)| !is_in_a_word(letter)).map_or(code.len(), |(offset, _)| offset);
    }
    if !matches!(first, '"' | '\'' | '`') {
        return first.len_utf8();
    }
    let mut is_escaped = false;
    for (offset, letter) in letters {
        if letter == first && !is_escaped {
            return offset + 1;
        }
        is_escaped = letter == '\\' && !is_escaped;
    }
    code.len()
}
