//! Reads a table key by key, noting each mistake and going on.

use super::mistakes::Mistakes;
use super::node::Node;
use crate::text::{Problem, Result, Span, Text, did_you_mean, normal};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// A table being read. Whatever was never asked for is reported by [`Fields::finish`], with a hint that
/// lists the keys in the order in which they were asked for.
pub struct Fields<'a> {
    entries: &'a [(Text, Node)],
    span: Span,
    noun: &'static str,
    asked: Vec<&'a str>,
    mistakes: &'a Mistakes,
}

impl<'a> Fields<'a> {
    /// `noun` is what the table describes, with its article: "a card".
    pub fn of(node: &'a Node, noun: &'static str, mistakes: &'a Mistakes) -> Self {
        let entries = match mistakes.ok(node.entries()) {
            Some(entries) if !mistakes.is_full() => entries,
            _ => &[],
        };
        report_repeated_keys(entries, mistakes);
        Self { entries, span: node.span, noun, asked: Vec::new(), mistakes }
    }

    pub fn span(&self) -> Span {
        self.span
    }

    pub fn node(&mut self, key: &'a str) -> Option<&'a Node> {
        self.asked.push(key);
        self.entries.iter().find(|(name, _)| normal(&name.text) == key).map(|(_, node)| node)
    }

    /// Reads an optional key.
    pub fn read<T>(&mut self, key: &'a str, read: impl FnOnce(&'a Node) -> Result<T>) -> Option<T> {
        let node = self.node(key)?;
        self.mistakes.ok(read(node).map_err(|problem| problem.at(node.span)))
    }

    /// Reads a key that must be there.
    pub fn require<T>(&mut self, key: &'a str, read: impl FnOnce(&'a Node) -> Result<T>) -> Option<T> {
        if self.node(key).is_none() {
            self.mistakes.add(Problem::new(format!("{} needs `{key}`", self.noun)).omission().at(self.span));
        }
        self.read(key, read)
    }

    /// Reads each item of an optional list.
    pub fn each<T>(&mut self, key: &'a str, mut read: impl FnMut(&'a Node) -> Result<T>) -> Vec<T> {
        let Some(list) = self.node(key) else { return Vec::new() };
        let mut values = Vec::new();
        for item in list.items() {
            if self.mistakes.is_full() {
                break;
            }
            match read(item) {
                Ok(value) => values.push(value),
                Err(problem) => self.mistakes.add(problem.at(item.span)),
            }
        }
        values.shrink_to_fit();
        values
    }

    /// Reads each entry of an optional table.
    pub fn each_entry<T>(
        &mut self,
        key: &'a str,
        mut read: impl FnMut(&'a Text, &'a Node) -> Result<T>,
    ) -> Vec<T> {
        let mut values = Vec::new();
        for (name, node) in self.read(key, Node::entries).unwrap_or(&[]) {
            if self.mistakes.is_full() {
                break;
            }
            match read(name, node) {
                Ok(value) => values.push(value),
                Err(problem) => self.mistakes.add(problem.at(name.span)),
            }
        }
        values
    }

    /// Text for people to read, without the control characters that a terminal would act on.
    pub fn prose(&mut self, key: &'a str) -> String {
        self.read(key, Node::prose).unwrap_or_default()
    }

    pub fn flag(&mut self, key: &'a str) -> bool {
        self.read(key, Node::flag).unwrap_or(false)
    }

    /// Marks keys as read elsewhere.
    pub fn allow(&mut self, keys: &[&'a str]) {
        self.asked.extend(keys);
    }

    /// The entries that were not asked for.
    pub fn rest(&self) -> Vec<&'a (Text, Node)> {
        self.entries.iter().filter(|(key, _)| !self.asked.contains(&&*normal(&key.text))).collect()
    }

    /// Reports a key as unknown. `others` are further keys that it might be a misspelling of.
    pub fn reject<'k>(&self, key: &Text, others: impl Iterator<Item = &'k str>) {
        if self.mistakes.is_full() {
            return;
        }
        let mut known: Vec<String> = others.map(str::to_owned).collect();
        known.extend(self.asked.iter().map(|&key| key.to_owned()));
        let problem = Problem::new(format!("{} has no `{}`", self.noun, key.text));
        self.mistakes.add(problem.at(key.span).hint(did_you_mean(&key.text, known)));
    }

    pub fn finish(self) {
        for (key, _) in self.rest() {
            self.reject(key, std::iter::empty());
        }
    }
}

/// Reports keys that differ only in spelling, such as `Hit Points` and `hit_points`.
fn report_repeated_keys(entries: &[(Text, Node)], mistakes: &Mistakes) {
    // TOML itself refuses exact repeats, so one of any pair is not in the normal spelling.
    let is_normal = |key: &Text| normal(&key.text) == key.text;
    if entries.iter().all(|(key, _)| is_normal(key)) {
        return;
    }
    let mut by_name: BTreeMap<Cow<'_, str>, Vec<usize>> = BTreeMap::new();
    for (index, (key, _)) in entries.iter().enumerate() {
        by_name.entry(normal(&key.text)).or_default().push(index);
    }
    for (index, (key, _)) in entries.iter().enumerate() {
        if !is_normal(key)
            && let Some(alike) = by_name.get(&normal(&key.text))
            && let Some(&other) = alike.iter().find(|&&other| other != index)
        {
            let problem = Problem::new(format!("`{}` is given twice", key.text));
            mistakes.add(problem.at(key.span).note(entries[other].0.span, "also here"));
        }
    }
}
