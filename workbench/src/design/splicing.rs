//! Works out how to give a key a value in some TOML, laid out as its neighbours are.

use crate::files::Splice;
use sandtable_engine::text::normal;
use serde_json::json;
use toml_edit::{Array, Document, Item, Key, Value};

/// What a key is to hold.
pub enum Setting {
    /// A value as it is written.
    Toml(String),
    /// A drawing's `rows`.
    Rows { old: String, new: String },
    /// What takes the place of each item of a list, and what follows them.
    List { replacements: Vec<Vec<String>>, added: Vec<String> },
}

/// JSON's escapes are also TOML's.
pub fn quoted(text: &str) -> String {
    json!(text).to_string()
}

/// One word alone, and any other number in brackets.
pub fn word_or_list(words: &[String]) -> String {
    let words: Vec<String> = words.iter().map(|word| quoted(word)).collect();
    if let [only] = &words[..] { only.clone() } else { format!("[{}]", words.join(", ")) }
}

/// Several lines as a value.
pub fn block(lines: &str) -> String {
    if lines.contains("'''") { quoted(lines) } else { format!("'''\n{lines}'''") }
}

fn dotted(keys: &[String]) -> String {
    let keys: Vec<String> = keys.iter().map(|key| Key::new(key.as_str()).to_string()).collect();
    keys.join(".")
}

/// As much of a path as exists, each key as it is spelt. Letter case matters only in a legend, and a
/// number keeps its sign.
pub fn walk<'i>(root: &'i Item, path: &[String]) -> Vec<(&'i str, &'i Item)> {
    let mut steps = Vec::new();
    let mut item = root;
    for (depth, key) in path.iter().enumerate() {
        let is_symbol = depth > 0 && path[depth - 1] == "legend" && key.chars().count() == 1;
        let is_exact = is_symbol || key.parse::<i64>().is_ok();
        let is_it = |written: &str| if is_exact { written == key } else { normal(written) == normal(key) };
        let found = item.as_table_like().and_then(|table| table.iter().find(|(written, _)| is_it(written)));
        let Some(step) = found else { break };
        steps.push(step);
        item = step.1;
    }
    steps
}

fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find('\n').map_or(text.len(), |length| offset + length)
}

/// What stands before an offset on its line.
fn line_before(text: &str, offset: usize) -> &str {
    &text[text[..offset].rfind('\n').map_or(0, |end| end + 1)..offset]
}

fn indent_at(text: &str, offset: usize) -> &str {
    let line = line_before(text, offset);
    &line[..line.len() - line.trim_start().len()]
}

fn insertion(offset: usize, text: String) -> Splice {
    Splice { range: offset..offset, text }
}

/// Adds some lines at the end of a file, after a blank one.
pub fn appendix(text: &str, lines: &str) -> Splice {
    let breaks = text.len() - text.trim_end_matches('\n').len();
    insertion(text.len(), format!("{}{lines}\n", "\n".repeat(2 - breaks.min(2))))
}

/// Takes out what led up to an item that is gone, and gives the rest without the item's comma.
fn close_gap<'t>(written: &mut String, rest: &'t str) -> &'t str {
    let after = rest.trim_start_matches([' ', '\t']);
    let rest = after.strip_prefix(',').unwrap_or(after).trim_start_matches([' ', '\t']);
    let before = written.trim_end_matches([' ', '\t']);
    let kept = if rest.starts_with('\n') {
        before.strip_suffix('\n').map_or(before.len(), str::len)
    } else if rest.starts_with(']') {
        before.trim_end_matches(',').len()
    } else {
        written.len()
    };
    written.truncate(kept);
    rest
}

/// A list with its items replaced where they stand, so that its comments and lines stay. The new items are
/// given as they are to be written. `None` if the list is empty.
pub fn relisted(text: &str, array: &Array, replacements: &[Vec<String>], added: &[String]) -> Option<String> {
    let whole = array.span()?;
    let last_number = array.len().checked_sub(1)?;
    let mut written = String::new();
    let mut position = whole.start;
    for (number, (item, items)) in array.iter().zip(replacements).enumerate() {
        let span = item.span()?;
        written.push_str(text.get(position..span.start)?);
        position = span.end;
        let lead = line_before(text, span.start);
        let comma = if lead.trim().is_empty() { format!(",\n{lead}") } else { ", ".to_owned() };
        let added: &[String] = if number == last_number { added } else { &[] };
        let end = line_end(text, span.end);
        let after = &text[span.end..end];
        let remark = after.trim_start().strip_prefix(',').unwrap_or(after);
        if !added.is_empty() && !items.is_empty() && remark.trim_start().starts_with('#') {
            // The comment stays with the item that it is about.
            let last_comma = if remark.len() < after.len() { "," } else { "" };
            let indent = indent_at(text, span.start);
            let more = added.join(&comma);
            written.push_str(&format!("{},{remark}\n{indent}{more}{last_comma}", items.join(&comma)));
            position = end;
        } else if items.is_empty() && added.is_empty() {
            position = whole.end - close_gap(&mut written, &text[span.end..whole.end]).len();
        } else {
            written.push_str(&[items.as_slice(), added].concat().join(&comma));
        }
    }
    written.push_str(text.get(position..whole.end)?);
    Some(written)
}

impl Setting {
    fn written_afresh(&self) -> String {
        match self {
            Setting::Toml(value) => value.clone(),
            Setting::Rows { new, .. } => block(new),
            Setting::List { replacements, added } => {
                let mut words = replacements.concat();
                words.extend_from_slice(added);
                word_or_list(&words)
            }
        }
    }

    fn replacing(&self, text: &str, item: &Item) -> Option<Splice> {
        let value = item.as_value()?;
        let range = value.span()?;
        let present = &text[range.clone()];
        let written = match (self, value.as_array()) {
            (Setting::Rows { old, new }, _) if present.contains(old.as_str()) => {
                present.replacen(old.as_str(), new, 1)
            }
            (Setting::List { replacements, added }, Some(array))
                if !array.is_empty() && array.len() == replacements.len() =>
            {
                let spelt = |item: &Value, word: &String| match item.span() {
                    Some(span) if item.as_str() == Some(word.as_str()) => text[span].to_owned(),
                    _ => quoted(word),
                };
                let mut written: Vec<Vec<String>> = Vec::new();
                for (item, words) in array.iter().zip(replacements) {
                    written.push(words.iter().map(|word| spelt(item, word)).collect());
                }
                let added: Vec<String> = added.iter().map(|word| quoted(word)).collect();
                relisted(text, array, &written, &added)?
            }
            _ => self.written_afresh(),
        };
        Some(Splice { range, text: written })
    }

    /// `None` if the text is laid out in a way that this cannot follow.
    pub fn splice(&self, text: &str, path: &[String]) -> Option<Splice> {
        self.splice_under(text, path, path.len().checked_sub(1)?)
    }

    /// The same, where a new heading has only the first `heading_length` keys if it can.
    pub fn splice_under(&self, text: &str, path: &[String], heading_length: usize) -> Option<Splice> {
        let document = Document::parse(text).ok()?;
        let steps = walk(document.as_item(), path);
        if steps.len() == path.len() {
            return self.replacing(text, steps.last()?.1);
        }
        let mut keys: Vec<String> = steps.iter().map(|(key, _)| (*key).to_owned()).collect();
        keys.extend_from_slice(&path[steps.len()..]);
        let value = self.written_afresh();

        // The key goes under the nearest heading or braces, with dots for the rest of its way.
        let is_dotted = |item: &Item| item.as_table_like().is_some_and(|table| table.is_dotted());
        let depth = steps.iter().rposition(|(_, item)| !is_dotted(item)).map_or(0, |last| last + 1);
        let holder = if depth == 0 { document.as_item() } else { steps[depth - 1].1 };
        if steps.is_empty() || (depth > 0 && holder.as_table().is_some_and(|table| table.is_implicit())) {
            let (heading, key) = keys.split_at(heading_length.max(depth).min(keys.len() - 1));
            return Some(appendix(text, &format!("[{}]\n{} = {value}", dotted(heading), dotted(key))));
        }
        let line = format!("{} = {value}", dotted(&keys[depth..]));
        let nearest = steps.last().map_or(holder, |&(_, item)| item);
        let values = nearest.as_table_like()?.get_values();
        let last = values.iter().filter_map(|(_, value)| value.span()).max_by_key(|span| span.end);
        Some(match (holder, last) {
            (Item::Value(_), Some(span)) => insertion(span.end, format!(", {line}")),
            (Item::Value(braces), None) => Splice { range: braces.span()?, text: format!("{{ {line} }}") },
            (_, Some(span)) => {
                insertion(line_end(text, span.end), format!("\n{}{line}", indent_at(text, span.start)))
            }
            (_, None) => insertion(line_end(text, holder.span()?.start), format!("\n{line}")),
        })
    }
}
