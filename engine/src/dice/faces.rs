//! Dice whose faces show symbols.

use crate::text::normal;
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub struct Die {
    pub name: String,
    /// Equally likely. A face that is on the die twice is listed twice.
    pub faces: Vec<Face>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Face {
    pub name: String,
    pub symbols: Vec<String>,
}

impl Face {
    /// The face written `hit+push`, which is also its name. `blank` shows no symbol.
    pub fn parse(text: &str) -> Face {
        let symbols = text.split('+').map(|symbol| normal(symbol.trim()).into_owned());
        let symbols: Vec<String> = symbols.filter(|symbol| symbol != "blank").collect();
        let name = if symbols.is_empty() { "blank".to_owned() } else { symbols.join("+") };
        Face { name, symbols }
    }

    pub fn count(&self, symbol: &str) -> usize {
        self.symbols.iter().filter(|shown| *shown == symbol).count()
    }

    fn has_same_symbols(&self, other: &Face) -> bool {
        self.symbols.len() == other.symbols.len()
            && self.symbols.iter().all(|symbol| self.count(symbol) == other.count(symbol))
    }
}

impl Die {
    /// The first face with this name, or else with just these symbols in any order.
    pub fn face(&self, text: &str) -> Option<usize> {
        let wanted = Face::parse(text);
        let by_name = self.faces.iter().position(|face| face.name == wanted.name);
        by_name.or_else(|| self.faces.iter().position(|face| face.has_same_symbols(&wanted)))
    }

    pub fn face_names(&self) -> Vec<&str> {
        distinct(self.faces.iter().map(|face| &*face.name))
    }

    pub fn symbols(&self) -> Vec<&str> {
        distinct(self.faces.iter().flat_map(|face| &face.symbols).map(String::as_str))
    }
}

/// Each word once, in the order of first appearance.
fn distinct<'a>(words: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = BTreeSet::new();
    words.filter(|word| seen.insert(*word)).collect()
}
