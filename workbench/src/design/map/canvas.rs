//! One of a map's drawings while it is being painted on.

use super::files::Files;
use super::things::{Thing, marks};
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
    /// `None` for a figure, or for the piece of an empty seat.
    thing: Option<Thing>,
}

fn is_a_digit(value: &str) -> bool {
    matches!(value.as_bytes(), [b'0'..=b'9'])
}

impl Word {
    /// The name and the value in `height = 2`.
    fn as_figure(&self) -> Option<(String, &str)> {
        let (name, value) = self.text.split_once('=')?;
        Some((normal(name).into_owned(), value.trim()))
    }

    fn value_of(&self, figure: &str) -> Option<&str> {
        self.as_figure().filter(|(name, _)| name == figure).map(|(_, value)| value)
    }
}

/// The same for two entries that say the same, in any order and spelling.
fn meaning(words: &[Word]) -> Vec<(Option<Thing>, String)> {
    let mut meaning = Vec::new();
    for word in words {
        let text = match word.as_figure() {
            Some((name, value)) => format!("{name}={value}"),
            None if word.thing.is_some() => String::new(),
            None => normal(&word.text).into_owned(),
        };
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
        let mut legend = Vec::new();
        for (symbol, words) in &drawing.legend {
            let words =
                words.iter().map(|word| Word { text: word.text.clone(), thing: Thing::read(rules, word) });
            legend.push((*symbol, words.collect()));
        }
        Self { rules, drawing, legend, marks: marks(rules, drawing), painted: BTreeMap::new() }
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

    fn has_digits_for(&self, figure: &str) -> bool {
        self.drawing.digits.as_deref().is_some_and(|digits| normal(digits) == figure)
    }

    pub fn has_figure(&self, figure: &str) -> bool {
        let mut words = self.legend.iter().flat_map(|(_, words)| words);
        self.has_digits_for(figure) || words.any(|word| word.value_of(figure).is_some())
    }

    /// The value that this drawing gives a cell, as it is written.
    pub fn figure_on(&self, cell: Cell, figure: &str) -> Option<String> {
        self.words_on(cell).iter().rev().find_map(|word| word.value_of(figure)).map(str::to_owned)
    }

    /// The usual value is left unsaid, unless the drawing has a digit on every cell.
    pub fn set_figure(&mut self, cell: Cell, figure: &str, value: &str, is_usual: bool) {
        let mut words = self.words_on(cell);
        words.retain(|word| word.value_of(figure).is_none());
        let is_all_digits = self.has_digits_for(figure) && !self.drawing.rows.contains('.');
        if !is_usual || (is_all_digits && is_a_digit(value)) {
            words.push(Word { text: format!("{figure} = {value}"), thing: None });
        }
        self.painted.insert(cell, words);
    }

    /// The digit that stands for some words by the drawing's `digits`.
    fn digit_for(&self, words: &[Word]) -> Option<char> {
        let [word] = words else { return None };
        let (name, value) = word.as_figure()?;
        if self.has_digits_for(&name) && is_a_digit(value) { value.parse().ok() } else { None }
    }

    /// The character that stands for some words. If none does, one is added to the legend.
    fn symbol_for(&mut self, words: Vec<Word>, files: &Files) -> Result<char> {
        let is_free = |symbol: &char| self.legend.iter().all(|(known, _)| known != symbol);
        if words.is_empty() && is_free(&'.') {
            return Ok('.');
        }
        if let Some(digit) = self.digit_for(&words).filter(is_free) {
            return Ok(digit);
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
