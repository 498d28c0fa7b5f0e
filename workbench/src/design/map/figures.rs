//! Paints the figures of cells, such as their height.

use super::canvas::Canvas;
use super::cells::require_contents;
use super::files::Files;
use super::ranges::ranges;
use super::things::{cell_of, contents};
use crate::design::outcome::Outcome;
use crate::design::splicing::{Setting, word_or_list};
use crate::failure::{Failure, Result};
use crate::session::{Demand, Session};
use sandtable_engine::board::Cell;
use sandtable_engine::pack::{CounterType, Rules, whole_number};
use sandtable_engine::state::{PlayerId, State, Value};
use sandtable_engine::text::normal;
use std::collections::{BTreeMap, BTreeSet};
use toml_edit::{Item, TableLike};

/// One of the game's counters on cells. Its values are spelt in one way here: `2`, `true`, `p1` or `none`.
#[derive(Clone, Copy)]
pub struct Figure<'r> {
    pub rules: &'r Rules,
    pub number: usize,
}

impl<'r> Figure<'r> {
    pub fn id(self) -> &'r str {
        self.rules.names.cell_figures.name(self.number)
    }

    /// What a cell has if the map says nothing of it.
    pub fn usual(self) -> String {
        let counter = &self.rules.cell_figures[self.number];
        match counter.kind {
            CounterType::Flag => (counter.start != 0).to_string(),
            CounterType::Player if counter.start < 1 => "none".to_owned(),
            CounterType::Player => PlayerId::new((counter.start - 1) as usize).to_string(),
            _ => counter.start.to_string(),
        }
    }

    /// `None` if the counter cannot hold it.
    fn read(self, written: &str) -> Option<String> {
        let word = normal(written);
        match (self.rules.cell_figures[self.number].kind, &*word) {
            (CounterType::Flag, "true" | "1") => Some("true".to_owned()),
            (CounterType::Flag, "false" | "0") => Some("false".to_owned()),
            (CounterType::Flag, _) => None,
            (CounterType::Player, "none") => Some("none".to_owned()),
            (CounterType::Player, _) => self.rules.player(written).map(|seat| seat.to_string()),
            _ => whole_number(written.trim()).map(|number| number.to_string()),
        }
    }

    /// What each cell starts the game with.
    pub fn values(self) -> BTreeMap<Cell, String> {
        let state = State::new(self.rules, 0);
        let mut values = BTreeMap::new();
        for cell in self.rules.board.all().iter() {
            let word = match state.cell_figure(self.rules, self.number, cell) {
                Value::Number(number) => number.to_string(),
                Value::Flag(flag) => flag.to_string(),
                Value::Player(seat) => seat.to_string(),
                _ => "none".to_owned(),
            };
            values.insert(cell, word);
        }
        values
    }

    /// What a cell would have without the map's `figures`.
    fn drawn(self, canvases: &[Canvas<'_>], cell: Cell) -> String {
        let written = canvases.iter().rev().find_map(|canvas| canvas.figure_on(cell, self.id()));
        written.and_then(|written| self.read(&written)).unwrap_or_else(|| self.usual())
    }
}

/// The cells of some zones and ranges, with commas between.
fn region(rules: &Rules, text: &str) -> Result<BTreeSet<Cell>> {
    let mut cells = BTreeSet::new();
    for part in text.split(',').map(str::trim).filter(|part| !part.is_empty()) {
        match rules.names.zones.get(part) {
            Some(zone) => cells.extend(rules.zones[zone].cells.iter()),
            None => cells.extend(rules.board.range(part)?.iter()),
        }
    }
    Ok(cells)
}

fn texts_of(list: &Item) -> Vec<&str> {
    match list.as_array() {
        Some(items) => items.iter().filter_map(toml_edit::Value::as_str).collect(),
        None => list.as_str().into_iter().collect(),
    }
}

struct Stroke<'r> {
    figure: Figure<'r>,
    value: String,
    /// Those whose value changes.
    cells: BTreeSet<Cell>,
}

impl Stroke<'_> {
    fn keys(&self) -> [String; 2] {
        ["figures".to_owned(), self.figure.id().to_owned()]
    }

    /// Takes the stroke's cells off the map's own lists, and puts `unlisted` on the list of its value.
    fn edit_lists(&self, files: &Files, lists: &dyn TableLike, unlisted: &[Cell]) -> Result<()> {
        let rules = self.figure.rules;
        let mut unwritten = ranges(&rules.board, unlisted.iter().copied());
        for (value, list) in lists.iter() {
            let is_its_list = self.figure.read(value).as_ref() == Some(&self.value);
            let added = if is_its_list { std::mem::take(&mut unwritten) } else { vec![] };
            let items = texts_of(list);
            let mut replacements = Vec::new();
            for &item in &items {
                let cells = region(rules, item)?;
                if cells.is_disjoint(&self.cells) {
                    replacements.push(vec![item.to_owned()]);
                } else {
                    replacements.push(ranges(&rules.board, cells.difference(&self.cells).copied()));
                }
            }
            if !added.is_empty() || replacements.concat() != items {
                files.set_within(&self.keys(), value, &Setting::List { replacements, added })?;
            }
        }
        if unwritten.is_empty() {
            return Ok(());
        }
        files.set_within(&self.keys(), &self.value, &Setting::List { replacements: vec![], added: unwritten })
    }

    /// It goes in the drawing that has the figure, if the map has one of its own, and otherwise in lists.
    fn write(&self, files: &Files, before: &BTreeMap<Cell, String>) -> Result<()> {
        let figure = self.figure;
        let rules = figure.rules;
        let mut canvases: Vec<Canvas<'_>> =
            rules.map.written.drawings.iter().map(|drawing| Canvas::new(rules, drawing)).collect();
        let had_lists = before.iter().any(|(&cell, value)| figure.drawn(&canvases, cell) != *value);
        if let Some(canvas) = canvases.iter_mut().rfind(|canvas| canvas.has_figure(figure.id()))
            && canvas.is_open(files)
        {
            for &cell in &self.cells {
                canvas.set_figure(cell, figure.id(), &self.value, self.value == figure.usual());
            }
        }
        let mut listed: BTreeMap<&str, Vec<Cell>> = BTreeMap::new();
        for (&cell, old) in before {
            let value = if self.cells.contains(&cell) { &self.value } else { old };
            if figure.drawn(&canvases, cell) != *value {
                listed.entry(value.as_str()).or_default().push(cell);
            }
        }
        for canvas in canvases {
            canvas.write(files)?;
        }

        if let Some(lists) = files.own(&self.keys()).and_then(Item::as_table_like) {
            let mut unlisted = listed.remove(self.value.as_str()).unwrap_or_default();
            unlisted.retain(|cell| self.cells.contains(cell));
            return self.edit_lists(files, lists, &unlisted);
        }
        if listed.is_empty() && !had_lists {
            return Ok(());
        }
        // A map's own lists of a figure take the place of all that it inherits.
        let mut entries = Vec::new();
        for (value, cells) in listed {
            entries.push(format!("{value} = {}", word_or_list(&ranges(&rules.board, cells))));
        }
        let braces =
            if entries.is_empty() { "{}".to_owned() } else { format!("{{ {} }}", entries.join(", ")) };
        files.set_in_map(&self.keys(), &Setting::Toml(braces))
    }
}

/// With no value, the cells go back to the usual one.
pub fn paint_figure(session: &Session, id: &str, value: Option<&str>, cells: &[String]) -> Result<Outcome> {
    let deed = if value.is_some() { "Painting" } else { "Erasing" };
    let files = Files::open(session, format!("{deed} {id}"))?;
    let rules = &*files.rules;
    let figure = Figure { rules, number: rules.names.cell_figures.find(id, None)? };
    let value = match value {
        Some(typed) => {
            figure.read(typed).ok_or_else(|| Failure::new(format!("a cell's {id} cannot be `{typed}`")))?
        }
        None => figure.usual(),
    };
    let before = figure.values();
    let mut expected = before.clone();
    let mut stroke = Stroke { figure, value, cells: BTreeSet::new() };
    for word in cells {
        let cell = cell_of(rules, word)?;
        if before.get(&cell) != Some(&stroke.value) {
            expected.insert(cell, stroke.value.clone());
            stroke.cells.insert(cell);
        }
    }
    if stroke.cells.is_empty() {
        return Ok(Outcome::answer("That changes nothing."));
    }
    stroke.write(&files, &before)?;
    let loaded = files.reloaded()?;
    require_contents(&loaded, &contents(rules))?;
    let painted = Figure { rules: &loaded, number: figure.number };
    if painted.values() != expected {
        return Err(Failure::new(format!(
            "nothing is changed, as {id} would not have come out as painted; edit the map as text"
        )));
    }
    Ok(files.finish(Demand::GoesOn, ""))
}
