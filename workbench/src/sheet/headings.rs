//! Says which column each heading stands for, and finds the row that is a tab's header.

use super::columns::Column;
use super::grid::{Tab, TextRow};
use super::quoting::content;
use super::words::{folded, is_among, signed_slug, slug, squeezed, unnumbered};
use crate::failure::{Failure, Result};
use sandtable_engine::pack::{Rules, printable};
use sandtable_engine::text::did_you_mean;
use std::collections::{HashMap, HashSet};

/// How many rows of titles and notes may lie above the header.
pub(super) const MOST_NOTES: usize = 100;

/// Headings of a card's text, besides those of [`Column::Text`].
const RULES_TEXT: [&str; 9] = [
    "rules",
    "rule text",
    "effect",
    "effects",
    "effect text",
    "ability",
    "ability text",
    "body",
    "game text",
];
const FLAVOUR: [&str; 6] = ["flavour", "flavor", "flavour text", "flavor text", "lore", "quote"];

pub(super) fn is_rules_text(heading: &str) -> bool {
    is_among(unnumbered(heading), Column::Text.headings()) || is_among(unnumbered(heading), &RULES_TEXT)
}

pub(super) fn is_flavour(heading: &str) -> bool {
    is_among(unnumbered(heading), &FLAVOUR)
}

/// Each heading of a header. The second of two that are alike is told apart as `Cost (2)`.
pub(super) fn labels(header: &TextRow) -> Vec<String> {
    let mut counts: HashMap<String, usize> = HashMap::new();
    let mut labels = Vec::new();
    for cell in &header.cells[..header.width()] {
        let heading = printable(cell.text());
        let count = counts.entry(folded(&heading)).or_default();
        *count += 1;
        labels.push(if *count == 1 || heading.is_empty() { heading } else { format!("{heading} ({count})") });
    }
    labels
}

/// A game's columns by all that they are called.
pub(super) struct ColumnNames<'r> {
    rules: &'r Rules,
    /// The keys, and the names that have a sign, by their signed slugs.
    exact: HashMap<String, Column>,
    /// Keys first and then other names, a game's own before ours, by their letters and digits alone.
    loose: HashMap<String, Column>,
}

impl<'r> ColumnNames<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        let all = Column::all(rules);
        let mut named: Vec<(&str, Column)> = Vec::new();
        let mut exact = HashMap::new();
        // A designer's stat may go by `Copies`, which came later.
        for &column in all.iter().filter(|&&column| column != Column::Copies) {
            named.push((column.key(rules), column));
            exact.entry(column.key(rules).to_owned()).or_insert(column);
        }
        for column in Column::stats(rules).into_iter().chain(all) {
            named.extend(column.names(rules).into_iter().map(|name| (name, column)));
        }
        let mut loose = HashMap::new();
        for (name, column) in named {
            loose.entry(squeezed(name)).or_insert(column);
            if signed_slug(name) != slug(name) {
                exact.entry(signed_slug(name)).or_insert(column);
            }
        }
        loose.remove("");
        Self { rules, exact, loose }
    }

    pub fn find(&self, heading: &str) -> Option<Column> {
        let found = self.exact.get(&signed_slug(heading)).or_else(|| self.loose.get(&squeezed(heading)));
        let numbered =
            || self.loose.get(&squeezed(unnumbered(heading))).filter(|list| list.is_list(self.rules));
        found.or_else(numbered).copied()
    }

    /// The column that a heading is said to stand for, which is none for `-`.
    pub fn of_key(&self, key: &str) -> Result<Option<Column>, String> {
        if content(key).is_none() {
            return Ok(None);
        }
        let column = if key == "copies" && Column::all(self.rules).contains(&Column::Copies) {
            Some(Column::Copies)
        } else {
            self.find(key)
        };
        match column {
            Some(column) => Ok(Some(column)),
            None => {
                Err(format!("cards have no `{key}`; {}", did_you_mean(key, Column::all_keys(self.rules))))
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    Column(Column),
    /// The designer has said that it is nothing.
    Ignored,
    Unknown,
}

/// The row of a tab that is its header.
pub(super) struct Header {
    pub index: usize,
    pub known_columns: usize,
}

pub(super) struct Headings<'r> {
    pub names: ColumnNames<'r>,
    /// What the designer has said of some headings, by the whole of each and by its slug.
    mapped: HashMap<String, Meaning>,
    loosely_mapped: HashMap<String, Meaning>,
}

impl<'r> Headings<'r> {
    /// `mappings` is headings with the keys that they stand for.
    pub fn new(rules: &'r Rules, mappings: &[(String, String)]) -> Result<Self> {
        let names = ColumnNames::new(rules);
        let mut mapped = HashMap::new();
        let mut loosely_mapped = HashMap::new();
        for (heading, key) in mappings {
            let column = names.of_key(key).map_err(|why| Failure::new(format!("--column: {why}")))?;
            let meaning = column.map_or(Meaning::Ignored, Meaning::Column);
            mapped.insert(folded(heading), meaning);
            loosely_mapped.insert(slug(heading), meaning);
        }
        loosely_mapped.remove("");
        Ok(Self { names, mapped, loosely_mapped })
    }

    /// What the designer has said of exactly this heading, if anything.
    pub fn mapping(&self, label: &str) -> Option<Meaning> {
        self.mapped.get(&folded(label)).copied()
    }

    pub fn meaning(&self, heading: &str) -> Meaning {
        let mapped = self.mapping(heading).or_else(|| self.loosely_mapped.get(&slug(heading)).copied());
        mapped.or_else(|| self.names.find(heading).map(Meaning::Column)).unwrap_or(Meaning::Unknown)
    }

    /// The columns that are named in any row that could be a header.
    pub fn columns_named(&self, tabs: &[Tab]) -> HashSet<Column> {
        let mut columns = HashSet::new();
        for row in tabs.iter().flat_map(|tab| tab.rows.iter().take(MOST_NOTES)) {
            for heading in row.possible_headings() {
                if let Meaning::Column(column) = self.meaning(heading) {
                    columns.insert(column);
                }
            }
        }
        columns
    }

    /// The first of the rows that name the most columns. An id or a name is among them, unless the cards
    /// `are_numbered`, and then at least half of its cells are.
    pub fn find_header(&self, tab: &Tab, are_numbered: bool) -> Option<Header> {
        let mut best: Option<Header> = None;
        for (index, row) in tab.rows.iter().take(MOST_NOTES).enumerate() {
            let mut columns = HashSet::new();
            let mut unknown: usize = 0;
            for heading in row.possible_headings() {
                match self.meaning(heading) {
                    Meaning::Column(column) => _ = columns.insert(column),
                    Meaning::Unknown => unknown += 1,
                    Meaning::Ignored => {}
                }
            }
            let names_cards = columns.contains(&Column::Id) || columns.contains(&Column::Name);
            let may_be_header = names_cards || (are_numbered && columns.len() >= unknown.max(1));
            if may_be_header && best.as_ref().is_none_or(|best| columns.len() > best.known_columns) {
                best = Some(Header { index, known_columns: columns.len() });
            }
        }
        best
    }
}
