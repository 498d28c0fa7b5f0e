//! Lookup tables, such as combat results by die and odds.

use super::about::About;
use super::quantities::GameOption;
use crate::state::Value;

/// So many against so many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds {
    pub attack: i64,
    pub defence: i64,
}

impl Odds {
    /// Neither may hold a negative number.
    pub fn is_at_least(self, other: Odds) -> bool {
        i128::from(self.attack) * i128::from(other.defence)
            >= i128::from(other.attack) * i128::from(self.defence)
    }
}

/// The values that one row or column is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Covers {
    Numbers {
        least: i64,
        most: i64,
    },
    /// From these odds up to those of the next row or column.
    Odds {
        odds: Odds,
        takes_worse: bool,
    },
    /// In its normal spelling.
    Word(String),
}

/// What a row or a column is headed with. Those of one table's rows are all of one sort, as are its columns'.
#[derive(Clone, Debug)]
pub struct Label {
    /// As it is written.
    pub text: String,
    pub covers: Covers,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub about: About,
    /// What stands above the rows' labels.
    pub corner: String,
    pub rows: Vec<Label>,
    /// Empty if each row has just one entry.
    pub columns: Vec<Label>,
    /// For each row, a number, a word or a flag for each column.
    pub entries: Vec<Vec<Value>>,
}

impl Table {
    /// The columns' labels, and then each row after its own. Without columns, the first has only the corner.
    pub fn lines(&self) -> Vec<Vec<String>> {
        let mut heading = vec![self.corner.clone()];
        heading.extend(self.columns.iter().map(|column| column.text.clone()));
        heading.resize(heading.len().max(2), String::new());
        let mut lines = vec![heading];
        for (row, entries) in self.rows.iter().zip(&self.entries) {
            let mut line = vec![row.text.clone()];
            line.extend(entries.iter().map(GameOption::spell));
            lines.push(line);
        }
        lines
    }
}
