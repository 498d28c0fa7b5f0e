//! Finds the file that gives a card's figure, and works out how to write another there.

use super::built_in::FileInBundle;
use super::change::Change;
use crate::failure::{Failure, Result};
use crate::files::{Splice, has_extension};
use sandtable_engine::pack::{Bundle, Rules};
use sandtable_engine::state::CardId;
use sandtable_engine::text::{PackId, SourceFile, Span, normal};
use std::path::Path;
use toml_edit::{Document, Item, Key, Value};

/// A change to one of a bundle's files.
pub struct Rewriting<'r> {
    pub file: FileInBundle<'r>,
    pub splice: Splice,
    /// The line that the figure is then on, from 1.
    pub line: usize,
}

/// A file that names a card under `cards` or under `patch`.
pub(crate) struct Mention<'r> {
    pub file: FileInBundle<'r>,
    pub text: &'r str,
    /// The card's name, as the file spells it.
    pub id: String,
    /// What it has under the card's name.
    pub section: Item,
    pub is_patch: bool,
}

/// What a section has under a key, however the key is spelt.
pub fn under<'i>(section: &'i Item, key: &str) -> Option<&'i Item> {
    section.as_table_like()?.iter().find(|(written, _)| normal(written) == key).map(|(_, item)| item)
}

fn is_in(rules: &Rules, span: Span, file: FileInBundle<'_>) -> bool {
    rules.sources.path(span) == file.path && rules.pack_of(span) == Some(PackId(file.pack as u16))
}

fn mentions_in<'r>(rules: &Rules, card: CardId, pack: usize, source: &'r SourceFile) -> Vec<Mention<'r>> {
    let Ok(document) = Document::parse(source.text.as_str()) else { return vec![] };
    let file = FileInBundle { pack, path: &source.path };
    let names = &rules.names.cards;
    let is_the_card =
        |id: &str| names.lookup(id, Some(PackId(pack as u16))).is_ok_and(|found| found == Some(card.index()));
    let mut mentions = Vec::new();
    for heading in ["cards", "patch"] {
        let is_patch = heading == "patch";
        // A card that another pack overrides is written twice, and only one of the two counts.
        if !is_patch && !is_in(rules, names.span(card.index()), file) {
            continue;
        }
        let Some(sections) = under(document.as_item(), heading).and_then(Item::as_table_like) else {
            continue;
        };
        for (id, section) in sections.iter().filter(|(id, _)| is_the_card(id)) {
            let id = id.to_owned();
            mentions.push(Mention { file, text: &source.text, id, section: section.clone(), is_patch });
        }
    }
    mentions
}

/// The patch that wins a card's key, or if none sets it, the card itself.
pub(crate) fn deciding_mention<'r>(rules: &'r Rules, card: CardId, key: &str) -> Option<Mention<'r>> {
    let mut mentions = Vec::new();
    for (pack, contents) in rules.bundle.packs.iter().enumerate() {
        for source in contents.files.iter().filter(|file| has_extension(Path::new(&file.path), &["toml"])) {
            mentions.extend(mentions_in(rules, card, pack, source));
        }
    }
    mentions.retain(|mention| !mention.is_patch || under(&mention.section, key).is_some());
    // The rules know where each stat came from. For any other key, the last patch is taken.
    let given = rules.names.stats.get(key).and_then(|stat| rules[card].stats[stat].as_ref());
    let gives_it = |mention: &Mention<'_>| given.is_some_and(|(_, span)| is_in(rules, *span, mention.file));
    mentions.into_iter().max_by_key(|mention| (mention.is_patch, gives_it(mention)))
}

fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find('\n').map_or(text.len(), |length| offset + length)
}

fn insertion(offset: usize, text: String) -> Splice {
    Splice { range: offset..offset, text }
}

/// Adds `KEY = VALUE` to a section after its last value, laid out as that is.
fn addition(text: &str, section: &Item, setting: &str) -> Option<Splice> {
    let values = section.as_table_like()?.get_values();
    let last = values.iter().max_by_key(|(_, value)| value.span().map(|span| span.end));
    match (section, last) {
        (Item::Value(Value::InlineTable(braces)), _) if braces.is_dotted() => None,
        (Item::Value(_), Some((_, value))) => Some(insertion(value.span()?.end, format!(", {setting}"))),
        (Item::Value(braces), None) => {
            Some(Splice { range: braces.span()?, text: format!("{{ {setting} }}") })
        }
        (Item::Table(_), Some((keys, value))) => {
            // What stands before a key is its indent, and in `scout.hp = 2` the card's name.
            let before_key = &text[..keys.first()?.span()?.start];
            let lead = before_key.rsplit('\n').next()?;
            Some(insertion(line_end(text, value.span()?.end), format!("\n{lead}{setting}")))
        }
        (Item::Table(table), None) if !table.is_implicit() => {
            Some(insertion(line_end(text, table.span()?.start), format!("\n{setting}")))
        }
        _ => None,
    }
}

impl<'r> Rewriting<'r> {
    /// How to make the files of some rules say what a change does. The rules have no `--change` made.
    pub fn new(rules: &'r Rules, card: CardId, change: &Change) -> Result<Rewriting<'r>> {
        let unwritable = || {
            Failure::new(format!(
                "`{}` is laid out in a way that `change` cannot write; `edit {}` opens its file",
                change.subject(),
                change.card
            ))
        };
        let mention = deciding_mention(rules, card, &change.stat).ok_or_else(unwritable)?;
        let value = change.written_value(rules);
        let splice = match under(&mention.section, &change.stat) {
            Some(old) => old.as_value().and_then(Value::span).map(|range| Splice { range, text: value }),
            None => {
                let key = Key::new(change.stat.as_str());
                addition(mention.text, &mention.section, &format!("{key} = {value}"))
            }
        };
        let splice = splice.ok_or_else(unwritable)?;
        let breaks =
            mention.text[..splice.range.start].matches('\n').count() + splice.text.matches('\n').count();
        Ok(Rewriting { file: mention.file, splice, line: breaks + 1 })
    }

    /// The bundle that it was worked out from, as it will be once this is written.
    pub fn made_in(&self, bundle: &Bundle) -> Bundle {
        let mut bundle = bundle.clone();
        for file in &mut bundle.packs[self.file.pack].files {
            if file.path == self.file.path {
                file.text.replace_range(self.splice.range.clone(), &self.splice.text);
            }
        }
        bundle
    }
}
