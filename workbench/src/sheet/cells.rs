//! Reads one cell as people write it. Whatever could be read in two ways is refused.

use super::columns::{Column, single_spaced, slug};
use super::quoting::content;
use sandtable_engine::pack::{Rules, StatType};
use sandtable_engine::state::StatId;
use sandtable_engine::text::{Names, did_you_mean};
use serde_json::{Map, Value as Json, json};
use std::collections::HashMap;

/// A value for one of a card's fields, in the form that a card file gives it.
pub(super) struct Assignment {
    pub column: Column,
    pub value: Json,
}

/// `2`, `2.0` or `2,0`. With three zeros it could be a thousand.
fn whole_number(text: &str) -> Option<i64> {
    let text = text.trim().replace('−', "-");
    match text.split_once(['.', ',']) {
        None => text.parse().ok(),
        Some((digits, "0" | "00")) => digits.parse().ok(),
        Some(_) => None,
    }
}

fn not_a_number(text: &str) -> String {
    format!("`{text}` is not a whole number")
}

fn numbers(text: &str, separators: &[char]) -> Result<Json, String> {
    let mut numbers = Vec::new();
    for part in text.split(separators).filter(|part| !part.is_empty()) {
        numbers.push(whole_number(part).ok_or_else(|| not_a_number(part))?);
    }
    Ok(json!(numbers))
}

fn flag(text: &str) -> Result<Json, String> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "y" | "x" | "1" => Ok(json!(true)),
        "false" | "no" | "n" | "0" => Ok(json!(false)),
        _ => Err(format!("`{text}` is not yes or no")),
    }
}

/// Splits at commas, semicolons and line breaks outside brackets.
fn items(text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (offset, character) in text.char_indices() {
        match character {
            '(' => depth += 1,
            ')' => depth -= 1,
            ',' | ';' | '\n' if depth <= 0 => {
                parts.push(&text[start..offset]);
                start = offset + 1;
            }
            _ => {}
        }
    }
    parts.push(&text[start..]);
    parts.into_iter().filter_map(content).collect()
}

fn list(text: &str, read_item: impl Fn(&str) -> Result<Json, String>) -> Result<Json, String> {
    items(text).into_iter().map(read_item).collect()
}

/// The ids of one kind of thing, which a cell may give by its id or by its name.
struct Ids<'r> {
    ids: &'r Names,
    /// The number of the first thing of each name, by the name's slug.
    by_name: HashMap<String, usize>,
}

impl<'r> Ids<'r> {
    /// `names` are in the order of `ids`.
    fn new(ids: &'r Names, names: impl Iterator<Item = &'r str>) -> Self {
        let mut by_name = HashMap::new();
        for (index, name) in names.take(ids.len()).enumerate() {
            by_name.entry(slug(name)).or_insert(index);
        }
        Self { ids, by_name }
    }

    /// One that is unknown is left for the loader.
    fn id_of(&self, text: &str) -> String {
        let is_scoped = text.contains('.') && self.ids.lookup(text, None).is_ok_and(|found| found.is_some());
        if is_scoped {
            return text.to_lowercase();
        }
        let wanted = slug(text);
        if self.ids.get(&wanted).is_none()
            && let Some(&index) = self.by_name.get(&wanted)
        {
            return self.ids.shortest(index).to_owned();
        }
        wanted
    }
}

fn trait_value(text: &str) -> Json {
    if let Some(number) = whole_number(text) {
        json!(number)
    } else if let Ok(flag) = text.parse::<bool>() {
        json!(flag)
    } else {
        json!(text)
    }
}

/// `armoured`, or `armoured(armour=2)`.
fn attachment(traits: &Ids<'_>, text: &str) -> Result<Json, String> {
    let Some((name, values)) = text.split_once('(') else { return Ok(json!(traits.id_of(text.trim()))) };
    let unclear = || format!("`{text}` is not a trait; write its own values as in `armoured(armour=2)`");
    let mut table = Map::new();
    table.insert("name".to_owned(), json!(traits.id_of(name.trim())));
    for pair in items(values.strip_suffix(')').ok_or_else(unclear)?) {
        let (key, value) = pair.split_once('=').ok_or_else(unclear)?;
        table.insert(slug(key), trait_value(value.trim()));
    }
    Ok(Json::Object(table))
}

fn word(rules: &Rules, stat: StatId, text: &str) -> Result<Json, String> {
    let known = &rules[stat].words;
    match known.iter().find(|word| slug(word) == slug(text)) {
        Some(word) => Ok(json!(word)),
        None if known.is_empty() => Ok(json!(text)),
        None => {
            let hint = did_you_mean(text, known);
            Err(format!("`{text}` is not a value of {}; {hint}", rules[stat].about.name))
        }
    }
}

/// A number, which may be followed by its stat's name, as in `3 RP`, or by another stat's word, as in `1M`.
fn figure(rules: &Rules, stat: StatId, text: &str) -> Result<Vec<Assignment>, String> {
    let (digits, suffix) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let number = whole_number(digits).ok_or_else(|| not_a_number(text))?;
    let first = Assignment { column: Column::Stat(stat), value: json!(number) };
    if suffix.is_empty() || Column::find(rules, suffix) == Some(Column::Stat(stat)) {
        return Ok(vec![first]);
    }
    if let Some(follower) = rules[stat].followed_by
        && let Ok(value) = word(rules, follower, suffix)
    {
        return Ok(vec![first, Assignment { column: Column::Stat(follower), value }]);
    }
    Err(not_a_number(text))
}

/// Reads the cells of sheets for one game.
pub(super) struct CellReader<'r> {
    pub rules: &'r Rules,
    cards: Ids<'r>,
    traits: Ids<'r>,
    kinds: Ids<'r>,
    factions: Ids<'r>,
    formations: Ids<'r>,
}

impl<'r> CellReader<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        let names = &rules.names;
        Self {
            rules,
            cards: Ids::new(&names.cards, rules.cards.iter().map(|card| &*card.about.name)),
            traits: Ids::new(&names.traits, rules.traits.iter().map(|definition| &*definition.about.name)),
            kinds: Ids::new(&names.kinds, rules.kinds.iter().map(|kind| &*kind.about.name)),
            factions: Ids::new(&names.factions, rules.factions.iter().map(|faction| &*faction.name)),
            formations: Ids::new(&names.formations, std::iter::empty()),
        }
    }

    pub fn card_id(&self, text: &str) -> String {
        self.cards.id_of(text)
    }

    /// What a cell in a column gives a card. An empty one gives null.
    pub fn read(&self, column: Column, cell: &str) -> Result<Vec<Assignment>, String> {
        let Some(text) = content(cell) else { return Ok(vec![Assignment { column, value: Json::Null }]) };
        let rules = self.rules;
        let value = match column {
            Column::Name => json!(single_spaced(text)),
            Column::Symbol | Column::Picture | Column::Source | Column::Text => json!(text),
            Column::Id | Column::Extends => json!(self.card_id(text)),
            Column::Kind => json!(self.kinds.id_of(text)),
            Column::Faction => json!(self.factions.id_of(text)),
            Column::Keywords => list(text, |item| Ok(json!(slug(item))))?,
            Column::Traits => list(text, |item| attachment(&self.traits, item))?,
            Column::Size => numbers(text, &['x', 'X', '×', ' '])
                .map_err(|_| format!("`{text}` is not a size such as `2x1`"))?,
            Column::Stat(stat) => match rules[stat].kind {
                StatType::Number => return figure(rules, stat, text),
                StatType::Numbers => numbers(text, &[',', ';', '/', ' ', '\n'])?,
                StatType::Word => word(rules, stat, text)?,
                StatType::Words => list(text, |item| word(rules, stat, item))?,
                StatType::Card => json!(self.card_id(text)),
                StatType::Cards => list(text, |item| Ok(json!(self.card_id(item))))?,
                StatType::Formation => json!(self.formations.id_of(text)),
                StatType::Cells => json!(text),
                StatType::Flag => flag(text)?,
            },
        };
        Ok(vec![Assignment { column, value }])
    }
}
