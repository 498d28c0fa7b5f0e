//! Looks at a sheet that has no game yet: where its header is, what names its cards, and what each column
//! holds.

use super::columns::Column;
use super::file::SheetFile;
use super::grid::{Fault, MOST_COLUMNS, Tab, TextRow};
use super::headings::{MOST_NOTES, labels};
use super::new_stat::is_plain_number;
use super::remarks::{Remarks, column_letters, nameless_failure, sheet_failure};
use super::sorting::Body;
use super::values::{means_none, whole_number};
use super::words::{folded, is_among, signed_slug, slug};
use crate::failure::Result;
use sandtable_engine::pack::limits;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

/// The headings that a column of names goes by, the likeliest first.
const NAMES: [&str; 30] = [
    "name",
    "card name",
    "cardname",
    "title",
    "card title",
    "nom",
    "nombre",
    "nome",
    "naam",
    "nazwa",
    "namn",
    "navn",
    "nimi",
    "név",
    "název",
    "kartenname",
    "titel",
    "titre",
    "título",
    "titolo",
    "название",
    "имя",
    "назва",
    "名前",
    "名称",
    "名稱",
    "名字",
    "カード名",
    "이름",
    "카드명",
];
/// Those that are as likely to be a cell of some card, and so do not show which row is the header.
const WEAK_NAMES: [&str; 7] = ["card", "cards", "unit", "character", "carte", "karte", "carta"];

/// What the cards have under one heading.
pub(super) struct Sample {
    pub label: String,
    /// Its place in the first tab that has it, from 1.
    pub column: usize,
    /// The cells that give a value.
    pub values: Vec<String>,
    /// How many of those are the name of their own row.
    pub own_names: usize,
    pub dates: usize,
    /// The first cell that is no whole number: where it is, as `D4`, and what it holds.
    pub first_other: Option<(String, String)>,
    /// Whether its heading says that it holds the cards' names.
    pub is_name: bool,
}

impl Sample {
    pub fn texts(&self) -> Vec<&str> {
        self.values.iter().map(String::as_str).collect()
    }

    /// How many different values it has.
    pub fn variety(&self) -> usize {
        self.values.iter().map(|value| signed_slug(value)).collect::<HashSet<_>>().len()
    }
}

pub(super) struct Survey {
    pub samples: Vec<Sample>,
    pub cards: usize,
}

/// How many different cells of a row could be headings, which numbers could not.
fn count_headings(row: &TextRow) -> usize {
    let words = row.possible_headings().filter(|text| text.replace(',', ".").parse::<f64>().is_err());
    words.collect::<HashSet<_>>().len()
}

fn count_filled(row: &TextRow) -> usize {
    row.cells.iter().filter(|cell| !cell.is_blank() && !cell.is_merged_across()).count()
}

/// Whether some figures rise by even steps, as levels or years do.
fn is_series(figures: &[i64]) -> bool {
    let steps: Vec<i64> = figures.windows(2).map(|pair| pair[1].saturating_sub(pair[0])).collect();
    steps.len() > 1 && steps.iter().all(|&step| step > 0 && step == steps[0])
}

struct Surveyor<'a> {
    /// The folded heading that the designer has given as that of the names.
    chosen: Option<&'a str>,
}

impl Surveyor<'_> {
    /// Lower for a likelier heading of names. Up to the length of [`NAMES`], it is a sure one.
    fn rank(&self, heading: &str) -> Option<usize> {
        if let Some(chosen) = self.chosen {
            return if folded(heading) == chosen { Some(0) } else { None };
        }
        let words = slug(heading).replace('_', " ");
        let has_the_word = words.split(' ').any(|word| word == "name")
            && !words
                .split(' ')
                .any(|word| matches!(word, "file" | "image" | "art" | "artist" | "set" | "deck"));
        match NAMES.iter().position(|name| *name == words) {
            Some(rank) => Some(rank),
            None if has_the_word => Some(NAMES.len()),
            None => WEAK_NAMES.iter().position(|name| *name == words).map(|rank| NAMES.len() + 1 + rank),
        }
    }

    fn has_sure_name(&self, row: &TextRow) -> bool {
        row.possible_headings().any(|heading| self.rank(heading).is_some_and(|rank| rank < NAMES.len()))
    }

    /// The fullest row with a sure heading of names, or else the first that is nearly as full as any, if
    /// it is mostly words. A figure shows that row to be a card, unless the figures head a series of columns.
    fn find_header(&self, tab: &Tab) -> Option<usize> {
        let rows = &tab.rows[..tab.rows.len().min(MOST_NOTES)];
        let named = (0..rows.len()).filter(|&index| self.has_sure_name(&rows[index]));
        if let Some(index) = named.min_by_key(|&index| Reverse(count_headings(&rows[index]))) {
            return Some(index);
        }
        let fullest = rows.iter().map(count_filled).max()?;
        let index = rows.iter().position(|row| count_filled(row) * 3 >= fullest * 2)?;
        let row = &rows[index];
        let figures: Vec<i64> = row.possible_headings().filter_map(whole_number).collect();
        let is_header = if figures.is_empty() {
            count_headings(row) * 3 > count_filled(row) * 2
        } else {
            let has_names = row.possible_headings().any(|heading| self.rank(heading).is_some());
            has_names || (count_headings(row) > 0 && is_series(&figures))
        };
        if is_header { Some(index) } else { None }
    }

    /// Greater for a likelier way of splitting text: under the right separator, rows are as long as their
    /// header.
    fn score(&self, tab: &Tab) -> (bool, usize, usize) {
        let header = self.find_header(tab).map(|index| &tab.rows[index]);
        let width = header.or(tab.rows.last()).map_or(0, |row| row.cells.len());
        let in_line = tab.rows.iter().filter(|row| width > 1 && row.cells.len() == width).count();
        (header.is_some_and(|row| self.has_sure_name(row)), in_line, header.map_or(0, count_headings))
    }

    /// The index of a header's column of names. A heading means the same on every tab.
    fn name_column(&self, labels: &[String], survey: &Survey) -> Option<usize> {
        let earlier =
            |label: &str| survey.samples.iter().find(|sample| folded(&sample.label) == folded(label));
        let mut ranked = Vec::new();
        for (index, label) in labels.iter().enumerate() {
            let Some(rank) = self.rank(label) else { continue };
            match earlier(label) {
                Some(sample) if sample.is_name => return Some(index),
                Some(_) => {}
                None => ranked.push((rank, index)),
            }
        }
        ranked.into_iter().min().map(|(_, index)| index)
    }
}

impl Survey {
    fn add_tab(&mut self, tab: &Tab, header: usize, name: Option<usize>) {
        let labels = labels(&tab.rows[header]);
        let mut columns = Vec::new();
        for (index, label) in labels.iter().enumerate() {
            let usual = [Column::Id, Column::Symbol, Column::Copies];
            let by_heading = usual.into_iter().find(|column| is_among(label, column.headings()));
            columns.push(if name == Some(index) { Some(Column::Name) } else { by_heading });
        }
        let body = Body::new(tab, header, columns);
        let is_named = |row: &TextRow| name.is_none_or(|name| row.cell(name).given().is_some());
        let is_card = |row: &&TextRow| {
            body.reason_to_skip(row).is_none() && body.misalignment(row).is_none() && is_named(row)
        };
        let rows: Vec<&TextRow> = body.rows.iter().filter(is_card).take(limits::CARDS).collect();
        self.cards += rows.len();

        let mut places: HashMap<String, usize> =
            self.samples.iter().enumerate().map(|(place, sample)| (folded(&sample.label), place)).collect();
        for (index, label) in labels.into_iter().enumerate().filter(|(_, label)| !label.is_empty()) {
            let mut cells = rows.iter().map(|row| row.cell(index));
            if body.header.cell(index).is_merged_across()
                && cells.all(|cell| cell.is_blank() || cell.is_merged_across())
            {
                continue;
            }
            let place = *places.entry(folded(&label)).or_insert(self.samples.len());
            if place == self.samples.len() {
                let is_name = name == Some(index);
                self.samples.push(Sample {
                    label,
                    column: index + 1,
                    values: vec![],
                    own_names: 0,
                    dates: 0,
                    first_other: None,
                    is_name,
                });
            }
            let sample = &mut self.samples[place];
            for row in &rows {
                let cell = row.cell(index);
                sample.dates += usize::from(cell.fault == Some(Fault::Date));
                if let Some(text) = cell.given() {
                    sample.own_names += usize::from(name.is_some_and(|name| row.cell(name).text() == text));
                    if sample.first_other.is_none() && !is_plain_number(text) && !means_none(text) {
                        let place = format!("{}{}", column_letters(index + 1), row.number);
                        sample.first_other = Some((place, text.to_owned()));
                    }
                    sample.values.push(text.to_owned());
                }
            }
        }
    }

    /// `chosen` is the heading of the names, if the designer has given it.
    pub fn of(sheet: &SheetFile, chosen: Option<&str>) -> Result<Survey> {
        let chosen = chosen.map(folded);
        let surveyor = Surveyor { chosen: chosen.as_deref() };
        // The sheet is read again as the game's, which is when its mistakes are told.
        let tabs = sheet.tabs(|tab| surveyor.score(tab), &mut Remarks::default())?;
        let headed: Vec<(&Tab, usize)> =
            tabs.iter().filter_map(|tab| Some((tab, surveyor.find_header(tab)?))).collect();
        let mut survey = Survey { samples: vec![], cards: 0 };
        for &(tab, header) in &headed {
            let labels = labels(&tab.rows[header]);
            if survey.samples.len() + labels.len() > 4 * MOST_COLUMNS {
                return Err(sheet_failure(&tab.name, "this has too many columns to make a stat of each"));
            }
            let name = surveyor.name_column(&labels, &survey);
            if name.is_some() || labels.iter().any(|label| is_among(label, Column::Id.headings())) {
                survey.add_tab(tab, header, name);
            }
        }
        if survey.samples.is_empty() {
            let Some(&(tab, header)) = headed.first() else {
                let by_flag = ", or say which heading is over them with --column \"HEADER=name\"";
                let other_way = sheet.front_end.choose(by_flag, "");
                let message = format!(
                    "no row is a header; put a heading over each column, with `Name` over the \
                     cards' names{other_way}"
                );
                return Err(nameless_failure(&sheet.path, &message));
            };
            survey.add_tab(tab, header, None);
        }
        Ok(survey)
    }
}
