//! Rewrites the places where files name a game, so that they belong to a copy of it.

use crate::commands::Line;
use crate::library::under;
use sandtable_engine::text::normal;
use std::ops::Range;
use toml_edit::{Document, Item, Value};

/// The keys of a pack's header that may name its game.
const HEADER_KEYS: [&str; 3] = ["game", "needs", "overrides"];

/// How many lines that are not TOML are passed over in looking for a pack's header.
const MOST_SLIPS: usize = 8;

/// A file with spaces in place of the lines that are not TOML, so that the rest is where it was.
pub(super) fn without_slips(text: &str) -> String {
    let mut rest = text.to_owned();
    for _ in 0..MOST_SLIPS {
        let Some(span) = Document::parse(rest.as_str()).err().and_then(|error| error.span()) else { break };
        let at = rest.floor_char_boundary(span.start);
        let start = rest[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let end = rest[at..].find('\n').map_or(rest.len(), |length| at + length);
        rest.replace_range(start..end, &" ".repeat(end - start));
    }
    rest
}

/// A file of a game, with another `name` if it has the `[game]` section.
pub(super) fn with_title(text: &str, title: &str) -> String {
    let Ok(document) = Document::parse(text) else { return text.to_owned() };
    let mut spans = Vec::new();
    for value in values_under(document.as_item(), "game", "name") {
        spans.extend(value.span());
    }
    with_quoted(text, spans, title)
}

/// A file of a pack, whose header names the game `new` wherever it named `old`.
pub(super) fn pack_for(text: &str, old: &str, new: &str) -> String {
    let Ok(document) = Document::parse(without_slips(text)) else { return text.to_owned() };
    let mut spans = Vec::new();
    for key in HEADER_KEYS {
        for value in values_under(document.as_item(), "pack", key) {
            if value.as_str().is_some_and(|named| normal(named) == normal(old)) {
                spans.extend(value.span());
            }
        }
    }
    with_quoted(text, spans, new)
}

/// A scenario that opens the game `new` wherever it opened `old`.
pub(super) fn scenario_for(text: &str, old: &str, new: &str) -> String {
    let mut lines = Vec::new();
    for line in text.split('\n') {
        lines.push(opening_another(line, old, new).unwrap_or_else(|| line.to_owned()));
    }
    lines.join("\n")
}

/// `None` unless the line opens the game `old`, or expects that to fail.
fn opening_another(text: &str, old: &str, new: &str) -> Option<String> {
    let line = Line::parse(text).ok()?;
    let command = if line.is(0, "expect") && line.is(1, "error") { 2 } else { 0 };
    if !line.is(command, "game") {
        return None;
    }
    let position =
        (command + 1..line.words.len()).find(|&index| normal(&line.words[index]) == normal(old))?;
    let before = line.before(position).raw();
    let (start, rest) = text.split_at(text.find(before)? + before.len());
    Some(format!("{start}{}", rest.replacen(line.words[position].as_str(), new, 1)))
}

/// What a key of a section holds: one value, or the items of a list.
fn values_under<'a>(file: &'a Item, section: &str, key: &str) -> Vec<&'a Value> {
    let value = under(file, section).and_then(|section| under(section, key)).and_then(Item::as_value);
    match value {
        Some(Value::Array(items)) => items.iter().collect(),
        Some(value) => vec![value],
        None => Vec::new(),
    }
}

/// Text with some words, in quotes, in place of each span. The words must have no quote or backslash.
fn with_quoted(text: &str, mut spans: Vec<Range<usize>>, words: &str) -> String {
    let mut changed = text.to_owned();
    spans.sort_by_key(|span| span.start);
    for span in spans.into_iter().rev() {
        changed.replace_range(span, &format!("\"{words}\""));
    }
    changed
}
