//! One of a map's drawings while it is being painted on.

use super::files::Files;
use super::things::Thing;
use crate::design::splicing::{Setting, word_or_list};
use crate::failure::{Failure, Result};
use sandtable_engine::board::Cell;
use sandtable_engine::pack::{Rules, WrittenDrawing};
use sandtable_engine::text::normal;
use std::collections::BTreeMap;

/// For a new entry of a legend, if its initial is taken. None needs an escape in any sort of string.
const SPARE_SYMBOLS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ~#%&=+:;,^!$@*?<>";

/// One thing that a legend says of a character.
#[derive(Clone)]
struct Word {
    text: String,
    /// `None` for what is not painted, such as a figure or the piece of an empty seat.
    thing: Option<Thing>,
}

/// The same for two entries that say the same, in any order and spelling.
fn meaning(words: &[Word]) -> Vec<(Option<Thing>, String)> {
    let mut meaning = Vec::new();
    for word in words {
        let text = if word.thing.is_some() { String::new() } else { normal(&word.text).into_owned() };
        meaning.push((word.thing, text));
    }
    meaning.sort();
    meaning
}

pub struct Canvas<'r> {
    rules: &'r Rules,
    drawing: &'r WrittenDrawing,
    legend: Vec<(char, Vec<Word>)>,
    /// Each cell's character, and how many bytes of the rows come before it.
    marks: BTreeMap<Cell, (usize, char)>,
    /// What the cells that have been painted now hold.
    painted: BTreeMap<Cell, Vec<Word>>,
}

impl<'r> Canvas<'r> {
    pub fn new(rules: &'r Rules, drawing: &'r WrittenDrawing) -> Self {
        let board = &rules.board;
        let mut cells: Vec<Cell> = board.all().iter().collect();
        cells.sort_by_key(|&cell| (-board.drawn(cell).y, board.drawn(cell).x));
        let symbols =
            drawing.rows.char_indices().filter(|&(_, symbol)| !symbol.is_whitespace() && symbol != '_');
        let mut legend = Vec::new();
        for (symbol, words) in &drawing.legend {
            let words =
                words.iter().map(|word| Word { text: word.text.clone(), thing: Thing::read(rules, word) });
            legend.push((*symbol, words.collect()));
        }
        Self {
            rules,
            drawing,
            legend,
            marks: cells.into_iter().zip(symbols).collect(),
            painted: BTreeMap::new(),
        }
    }

    /// The way from the map to one of this drawing's keys.
    fn keys(&self, last: &[&str]) -> Vec<String> {
        let mut keys = Vec::new();
        if let Some(name) = &self.drawing.name {
            keys.extend(["drawings".to_owned(), name.clone()]);
        }
        keys.extend(last.iter().map(|&key| key.to_owned()));
        keys
    }

    /// Rows that the map inherits are copied only when something has to come off them.
    pub fn is_open(&self, files: &Files) -> bool {
        !self.painted.is_empty() || files.is_own(&self.keys(&["rows"]))
    }

    pub fn is_of_figures(&self) -> bool {
        self.drawing.digits.is_some()
    }

    pub fn mentions(&self, is_wanted: impl Fn(Thing) -> bool) -> bool {
        self.legend.iter().flat_map(|(_, words)| words).any(|word| word.thing.is_some_and(&is_wanted))
    }

    fn words_on(&self, cell: Cell) -> Vec<Word> {
        if let Some(words) = self.painted.get(&cell) {
            return words.clone();
        }
        let symbol = self.marks.get(&cell).map_or('.', |&(_, symbol)| symbol);
        match (self.legend.iter().find(|(known, _)| *known == symbol), &self.drawing.digits) {
            (Some((_, words)), _) => words.clone(),
            (None, Some(figure)) if symbol.is_ascii_digit() => {
                vec![Word { text: format!("{figure} = {symbol}"), thing: None }]
            }
            (None, _) => vec![],
        }
    }

    pub fn remove(&mut self, cell: Cell, thing: Thing) {
        let mut words = self.words_on(cell);
        if words.iter().any(|word| word.thing == Some(thing)) {
            words.retain(|word| word.thing != Some(thing));
            self.painted.insert(cell, words);
        }
    }

    /// A zone that tints goes first, since the first is the one that is seen.
    pub fn add(&mut self, cell: Cell, thing: Thing) {
        let mut words = self.words_on(cell);
        let position = if thing.is_ground(self.rules) { 0 } else { words.len() };
        words.insert(position, Word { text: thing.spelt(self.rules), thing: Some(thing) });
        self.painted.insert(cell, words);
    }

    /// The character that stands for some words. If none does, one is added to the legend.
    fn symbol_for(&mut self, words: Vec<Word>, files: &Files) -> Result<char> {
        let is_free = |symbol: &char| self.legend.iter().all(|(known, _)| known != symbol);
        if words.is_empty() && is_free(&'.') {
            return Ok('.');
        }
        let wanted = meaning(&words);
        if let Some((symbol, _)) = self.legend.iter().find(|(_, known)| meaning(known) == wanted) {
            return Ok(*symbol);
        }
        let mut candidates = Vec::new();
        for thing in words.iter().rev().filter_map(|word| word.thing) {
            if let Some(initial) = thing.name(self.rules).chars().find(char::is_ascii_alphabetic) {
                candidates.extend([initial.to_ascii_lowercase(), initial.to_ascii_uppercase()]);
            }
        }
        let Some(symbol) = candidates.into_iter().chain(SPARE_SYMBOLS.chars()).find(is_free) else {
            return Err(Failure::new(
                "the map's legend has no character to spare; take out some it does not use",
            ));
        };
        let texts: Vec<String> = words.iter().map(|word| word.text.clone()).collect();
        files
            .set_in_map(&self.keys(&["legend", &symbol.to_string()]), &Setting::Toml(word_or_list(&texts)))?;
        self.legend.push((symbol, words));
        Ok(symbol)
    }

    pub fn write(mut self, files: &Files) -> Result<()> {
        let mut symbols = BTreeMap::new();
        for (cell, words) in std::mem::take(&mut self.painted) {
            // A zone that is new to the legend gets an entry alone, or all beside it would seem part of it.
            for word in &words {
                if word.thing.is_some_and(|thing| {
                    thing.is_ground(self.rules) && !self.mentions(|known| known == thing)
                }) {
                    self.symbol_for(vec![word.clone()], files)?;
                }
            }
            let symbol = self.symbol_for(words, files)?;
            if let Some(&(offset, _)) = self.marks.get(&cell) {
                symbols.insert(offset, symbol);
            }
        }
        if symbols.is_empty() {
            return Ok(());
        }
        let old = self.drawing.rows.clone();
        let new =
            old.char_indices().map(|(offset, symbol)| *symbols.get(&offset).unwrap_or(&symbol)).collect();
        files.set_in_map(&self.keys(&["rows"]), &Setting::Rows { old, new })
    }
}
