//! Decides what each column of a sheet is to be in a new game.

use super::cells::size;
use super::columns::Column;
use super::new_stat::{NewStat, is_address, is_list_of_words, is_plain_number, names_a_picture};
use super::quantities::{are_too_large_for_copies, is_doubtful};
use super::quoting::{content, items};
use super::survey::{Sample, Survey};
use super::values::{copies, means_none};
use super::words::{folded, is_among, signed_slug, slug, unnumbered};
use crate::failure::{Failure, Result};
use crate::host::FrontEnd;
use sandtable_engine::pack::{StatType, first_character, limits};
use sandtable_engine::text::did_you_mean;
use std::collections::HashSet;

/// The most kinds, or factions, that are made of a column.
const MOST_GROUPS: usize = 40;
/// The most characters in the name of a kind or a faction, or in one that is guessed to be a card's.
const LONGEST_NAME: usize = 40;

/// Headings of a picture, besides those of [`Column::Picture`].
const PICTURES: [&str; 9] = [
    "artwork",
    "illustration",
    "img",
    "pic",
    "art file",
    "image file",
    "image path",
    "card art",
    "card image",
];

/// The keys of a card that a column may be, in the order in which they are looked for.
const KEYS: [Column; 10] = [
    Column::Name,
    Column::Id,
    Column::Copies,
    Column::Kind,
    Column::Faction,
    Column::Keywords,
    Column::Size,
    Column::Symbol,
    Column::Picture,
    Column::Text,
];

pub(super) enum Role {
    Key(Column),
    Stat(NewStat),
    /// With the reason.
    LeftOut(&'static str),
    /// Left out, since it holds nothing else.
    Dates,
}

pub(super) struct Plan {
    /// Each column of the sheet, in its order.
    pub columns: Vec<(Sample, Role)>,
    /// No column names the cards.
    pub is_numbered: bool,
}

fn is_short_name(text: &str) -> bool {
    text.chars().count() <= LONGEST_NAME && !text.contains('\n') && text.contains(char::is_alphabetic)
}

fn is_size(text: &str) -> bool {
    let is_side =
        |side: &serde_json::Value| side.as_i64().is_some_and(|side| (1..=limits::FOOTPRINT).contains(&side));
    size(text)
        .is_ok_and(|size| size.as_array().is_some_and(|sides| sides.len() == 2 && sides.iter().all(is_side)))
}

/// Keywords are printed from their ids, so they will not do for what has a sign.
fn is_keywords(text: &str) -> bool {
    is_list_of_words(text) && items(text).into_iter().all(|item| slug(item) == signed_slug(item))
}

fn is_mostly(sample: &Sample, test: fn(&str) -> bool) -> bool {
    sample.values.iter().filter(|value| test(value)).count() * 2 > sample.values.len()
}

fn is_headed_as_a_picture(sample: &Sample) -> bool {
    is_among(&sample.label, Column::Picture.headings()) || is_among(&sample.label, &PICTURES)
}

/// Whether a column has the heading of a key, and cells that suit it.
fn fits(sample: &Sample, key: Column) -> bool {
    let all = |test: fn(&str) -> bool| sample.values.iter().all(|value| test(value));
    let is_headed = is_among(&sample.label, key.headings());
    match key {
        Column::Name => sample.is_name,
        Column::Id => is_headed && sample.variety() == sample.values.len(),
        Column::Copies => {
            let is_a_figure = is_doubtful(&sample.label) && are_too_large_for_copies(&sample.texts());
            is_headed
                && !is_a_figure
                && (sample.values.is_empty() || is_mostly(sample, |text| copies(text).is_some()))
        }
        Column::Kind | Column::Faction => is_headed && sample.variety() <= MOST_GROUPS && all(is_short_name),
        Column::Keywords => is_among(unnumbered(&sample.label), key.headings()) && all(is_keywords),
        Column::Size => is_headed && !sample.values.is_empty() && all(is_size),
        Column::Symbol => is_headed && all(|text| first_character(text) == Some(text)),
        Column::Picture => {
            let is_files = is_mostly(sample, |text| names_a_picture(text) || is_address(text));
            is_headed_as_a_picture(sample) && (is_files || sample.values.is_empty())
        }
        _ => is_headed,
    }
}

/// Whether a column with no usual heading looks like names: short, on every row, and nearly all different.
fn looks_like_names(sample: &Sample, cards: usize) -> bool {
    sample.values.len() == cards
        && sample.values.iter().all(|value| is_short_name(value) && !names_a_picture(value))
        && sample.variety() * 5 >= cards * 4
}

/// `card` or `cards`, if every cell of a column names other rows.
fn type_of_references(sample: &Sample, names: &HashSet<String>) -> Option<StatType> {
    let is_name = |text: &str| text.contains(char::is_alphabetic) && names.contains(&folded(text));
    let mut values = sample.texts();
    values.retain(|value| !means_none(value));
    if values.is_empty() || sample.own_names * 2 > values.len() {
        return None;
    }
    if values.iter().all(|value| is_name(value)) {
        return Some(StatType::Card);
    }
    if values.iter().all(|value| items(value).into_iter().all(is_name)) {
        Some(StatType::Cards)
    } else {
        None
    }
}

/// The roles that have been given so far, in the order of the survey's columns.
struct Roles<'s> {
    survey: &'s Survey,
    given: Vec<Option<Role>>,
}

impl Roles<'_> {
    fn has(&self, key: Column) -> bool {
        self.given.iter().any(|role| matches!(role, Some(Role::Key(known)) if *known == key))
    }

    /// The indices of the columns that have no role yet.
    fn open(&self) -> Vec<usize> {
        (0..self.given.len()).filter(|&index| self.given[index].is_none()).collect()
    }

    /// `key` is one of [`KEYS`], `-`, or the id that a stat is to have.
    fn choose(&mut self, heading: &str, key: &str, front_end: FrontEnd) -> Result<()> {
        let samples = &self.survey.samples;
        let Some(index) = samples.iter().position(|sample| folded(&sample.label) == folded(heading)) else {
            let hint = did_you_mean(heading, samples.iter().map(|sample| &sample.label));
            let flag = front_end.choose("--column: ", "");
            return Err(Failure::new(format!("{flag}the sheet has no column `{heading}`; {hint}")));
        };
        let sample = &samples[index];
        let role = match KEYS.into_iter().find(|known| known.headings()[0] == folded(key)) {
            Some(known) => Role::Key(known),
            None if content(key).is_none() => Role::LeftOut("you asked for that"),
            None => {
                let mut stat = NewStat::new(&sample.label, sample.column, &sample.texts(), &|_| false);
                stat.id = slug(key);
                stat.renaming = None;
                Role::Stat(stat)
            }
        };
        self.given[index] = Some(role);
        Ok(())
    }

    fn find_keys(&mut self) {
        let samples = &self.survey.samples;
        for key in KEYS {
            let mut open = self.open();
            open.sort_by_key(|&index| is_doubtful(&samples[index].label));
            for index in open {
                // Tabs may head their names differently, and keywords may take several columns.
                let is_wanted = !self.has(key) || matches!(key, Column::Name | Column::Keywords);
                if is_wanted && fits(&samples[index], key) {
                    self.given[index] = Some(Role::Key(key));
                }
            }
        }
        if !self.has(Column::Picture)
            && let Some(index) =
                self.open().into_iter().find(|&index| is_mostly(&samples[index], names_a_picture))
        {
            self.given[index] = Some(Role::Key(Column::Picture));
        }
    }

    /// For want of a heading that says so, takes the first column of words for the names, if it looks like
    /// them.
    fn guess_names(&mut self) {
        let samples = &self.survey.samples;
        let may_be_names = |&index: &usize| {
            matches!(self.given[index], None | Some(Role::Key(Column::Text)))
                && samples[index].values.iter().any(|value| !is_plain_number(value))
        };
        let first = (0..samples.len()).find(may_be_names);
        if let Some(index) = first.filter(|&index| looks_like_names(&samples[index], self.survey.cards)) {
            self.given[index] = Some(Role::Key(Column::Name));
        }
    }

    /// The names that only one row has, folded.
    fn card_names(&self) -> HashSet<String> {
        let mut names = HashSet::new();
        let mut repeated = HashSet::new();
        for (sample, role) in self.survey.samples.iter().zip(&self.given) {
            if !matches!(role, Some(Role::Key(Column::Name))) {
                continue;
            }
            for name in sample.values.iter().map(|value| folded(value)) {
                repeated.extend(names.replace(name));
            }
        }
        &names - &repeated
    }

    fn make_stats(&mut self) {
        let names = self.card_names();
        let mut ids: HashSet<String> = HashSet::new();
        for role in &self.given {
            if let Some(Role::Stat(stat)) = role {
                ids.insert(stat.id.clone());
            }
        }
        for index in self.open() {
            let sample = &self.survey.samples[index];
            if sample.dates > 0 && sample.values.is_empty() {
                self.given[index] = Some(Role::Dates);
                continue;
            }
            let mut stat =
                NewStat::new(&sample.label, sample.column, &sample.texts(), &|id| ids.contains(id));
            if stat.kind == StatType::Text || stat.kind == StatType::Words {
                stat.kind = type_of_references(sample, &names).unwrap_or(stat.kind);
            }
            // What is headed as a picture and names no file is a brief for the artist.
            stat.is_printed &= !is_headed_as_a_picture(sample);
            ids.insert(stat.id.clone());
            self.given[index] = Some(Role::Stat(stat));
        }
    }
}

impl Plan {
    /// `choices` is the headings that the designer has given a key.
    pub fn new(survey: Survey, choices: &[(String, String)], front_end: FrontEnd) -> Result<Plan> {
        let mut roles = Roles { survey: &survey, given: survey.samples.iter().map(|_| None).collect() };
        for (heading, key) in choices {
            roles.choose(heading, key, front_end)?;
        }
        roles.find_keys();
        if !roles.has(Column::Name) {
            roles.guess_names();
        }
        roles.make_stats();
        let is_numbered = !roles.has(Column::Name) && !roles.has(Column::Id);
        let given: Vec<Role> = roles.given.into_iter().flatten().collect();
        Ok(Plan { columns: survey.samples.into_iter().zip(given).collect(), is_numbered })
    }

    pub fn stats(&self) -> Vec<&NewStat> {
        let mut stats = Vec::new();
        for (_, role) in &self.columns {
            if let Role::Stat(stat) = role {
                stats.push(stat);
            }
        }
        stats
    }

    /// The different values of a key's column, each as it is first typed.
    pub fn values_of(&self, key: Column) -> Vec<&str> {
        let mut seen = HashSet::new();
        let mut values = Vec::new();
        for (sample, role) in &self.columns {
            if matches!(role, Role::Key(known) if *known == key) {
                values.extend(sample.texts().into_iter().filter(|value| seen.insert(signed_slug(value))));
            }
        }
        values
    }
}
