//! Edits to the text of a TOML file that keep the rest of it as it was.

use crate::design::splicing::{Setting, relisted, walk};
use sandtable_engine::text::normal;
use std::ops::Range;
use toml_edit::{Array, Document, DocumentMut, Item, TableLike, Value};

/// A key as a section spells it.
fn spelling(section: &dyn TableLike, key: &str) -> Option<String> {
    section.iter().find(|(written, _)| normal(written) == normal(key)).map(|(written, _)| written.to_owned())
}

fn path_of(keys: &[&str]) -> Vec<String> {
    keys.iter().map(|&key| key.to_owned()).collect()
}

fn find<'i>(root: &'i Item, keys: &[&str]) -> Option<&'i Item> {
    walk(root, &path_of(keys)).get(keys.len().checked_sub(1)?).map(|&(_, item)| item)
}

/// Whether a file has anything under some keys.
pub(super) fn has(text: &str, keys: &[&str]) -> bool {
    Document::parse(text).is_ok_and(|document| find(document.as_item(), keys).is_some())
}

/// What a list's item is called. It may be a table with a `name`.
pub(super) fn written_name(item: &Value) -> String {
    let name = item.as_inline_table().and_then(|table| table.get("name")).unwrap_or(item);
    match name.as_str() {
        Some(name) => normal(name).into_owned(),
        None => bare(name),
    }
}

/// A value without the spaces and comments round it.
fn bare(value: &Value) -> String {
    value.clone().decorated("", "").to_string()
}

/// One list written over another. An item that stays keeps its place, and so its comment.
fn list_over(text: &str, old: &Array, new: &Array) -> Option<String> {
    let mut rest: Vec<&Value> = new.iter().collect();
    let mut replacements: Vec<Vec<String>> = Vec::new();
    for item in old.iter() {
        let mut items = Vec::new();
        if let Some(position) = rest.iter().position(|other| written_name(other) == written_name(item)) {
            items.extend(rest.drain(..position).map(bare));
            let same = rest.remove(0);
            let is_as_it_was = same.is_str() && item.is_str();
            items.push(if is_as_it_was { text.get(item.span()?)?.to_owned() } else { bare(same) });
        }
        replacements.push(items);
    }
    let added: Vec<String> = rest.into_iter().map(bare).collect();
    relisted(text, old, &replacements, &added)
}

/// The text with a value under some keys. Any section on the way that is missing is made.
pub(super) fn with_value(text: &str, keys: &[&str], value: Value) -> Option<String> {
    let document = Document::parse(text).ok()?;
    let old = find(document.as_item(), keys).and_then(Item::as_array);
    let written = match (old, value.as_array()) {
        (Some(old), Some(new)) if text.get(old.span()?)?.contains('\n') => list_over(text, old, new),
        _ => None,
    };
    let setting = Setting::Toml(written.unwrap_or_else(|| bare(&value)));
    let splice = setting.splice_under(text, &path_of(keys), 2)?;
    let mut text = text.to_owned();
    text.replace_range(splice.range, &splice.text);
    Some(text)
}

/// The text with some sections, each headed like `[cards.imp]`, at its end. If it has `cards` in braces,
/// which no heading may add to, they go in those.
pub(super) fn with_sections(text: &str, sections: &str) -> Option<String> {
    let document = Document::parse(text).ok()?;
    let more: DocumentMut = sections.parse().ok()?;
    let is_in_braces = |heading: &str| document.as_item().get(heading).is_some_and(Item::is_value);
    if !more.iter().any(|(heading, _)| is_in_braces(heading)) {
        let gap = if text.ends_with('\n') { "\n" } else { "\n\n" };
        return Some(format!("{text}{gap}{}", sections.trim_start()));
    }
    let mut text = text.to_owned();
    for (heading, entries) in more.iter() {
        for (id, section) in entries.as_table_like()?.iter() {
            if has(&text, &[heading, id]) {
                return None;
            }
            text = with_value(&text, &[heading, id], section.clone().into_value().ok()?)?;
        }
    }
    Some(text)
}

fn whole_lines(text: &str, span: Range<usize>) -> Range<usize> {
    let start = text[..span.start].rfind('\n').map_or(0, |end| end + 1);
    start..text[span.end..].find('\n').map_or(text.len(), |length| span.end + length + 1)
}

/// Adds the lines of an item that is not within braces. Comments on lines of their own are not among them.
fn add_lines(text: &str, item: &Item, lines: &mut Vec<Range<usize>>) {
    let mut tables = Vec::new();
    match item {
        Item::Value(value) => lines.extend(value.span().map(|span| whole_lines(text, span))),
        Item::Table(table) => tables.push(table),
        Item::ArrayOfTables(array) => tables.extend(array.iter()),
        Item::None => {}
    }
    for table in tables {
        if !table.is_implicit() && !table.is_dotted() {
            lines.extend(table.span().map(|span| whole_lines(text, span.start..span.start)));
        }
        for (_, inner) in table.iter() {
            add_lines(text, inner, lines);
        }
    }
}

/// The text without what is under some keys. `None` if it has no such thing.
pub(super) fn without(text: &str, keys: &[&str]) -> Option<String> {
    let document = Document::parse(text).ok()?;
    let mut item = document.as_item();
    let mut edited = text.to_owned();
    for (depth, key) in keys.iter().enumerate() {
        if let Some(braces) = item.as_value() {
            let span = braces.span()?;
            edited.replace_range(span.clone(), &braces_without(&text[span], &keys[depth..])?);
            return Some(edited);
        }
        let section = item.as_table_like()?;
        item = section.get(&spelling(section, key)?)?;
    }
    // A comment on one of a section's keys outlasts the key.
    if let Some(span) = item.as_value().and_then(Value::span)
        && keys.len() > 2
        && let Some(comment) = text[span.end..].trim_start_matches([' ', '\t']).strip_prefix('#')
    {
        let line = &text[whole_lines(text, span).start..];
        let key = text.len() - line.trim_start().len();
        edited.replace_range(key..text.len() - comment.len(), "#");
        return Some(edited);
    }
    let mut lines = Vec::new();
    add_lines(text, item, &mut lines);
    lines.sort_by_key(|line| line.start);
    lines.dedup();
    for line in lines.into_iter().rev() {
        edited.replace_range(line, "");
    }
    Some(edited)
}

fn braces_without(braces: &str, keys: &[&str]) -> Option<String> {
    let mut whole = Item::Value(braces.parse().ok()?);
    let (last, way) = keys.split_last()?;
    let mut section = whole.as_table_like_mut()?;
    for key in way {
        let key = spelling(section, key)?;
        section = section.get_mut(&key)?.as_table_like_mut()?;
    }
    let key = spelling(section, last)?;
    section.remove(&key);
    if !braces.contains('\n') {
        section.fmt();
    }
    Some(whole.as_value()?.to_string())
}
