//! Reads one cell as people write it. Whatever could be read in two ways is refused.

use super::columns::Column;
use super::headings::ColumnNames;
use super::identity::Directory;
use super::known_cards::is_reserved;
use super::quoting::{content, items};
use super::values::{copies, flag, means_none, whole_number};
use super::words::{composed, signed_slug, single_spaced, slug};
use sandtable_engine::pack::{Rules, StatType, limits, printable_lines};
use sandtable_engine::state::StatId;
use sandtable_engine::text::{Names, did_you_mean};
use serde_json::{Map, Value as Json, json};
use std::collections::HashMap;

/// A value for one of a card's fields, in the form that a card file gives it.
pub(super) struct Assignment {
    pub column: Column,
    pub value: Json,
}

fn not_a_number(text: &str) -> String {
    format!("`{text}` is not a whole number")
}

/// `1200` for `1,200`, `1.200` or `1 200`.
fn without_separators(text: &str) -> Option<i64> {
    let text = text.replace('−', "-");
    let groups: Vec<&str> = text.split([',', '.', '\'', '’', ' ', '\u{a0}', '\u{202f}']).collect();
    let (first, others) = groups.split_first()?;
    let leading: i64 = first.parse().ok()?;
    let is_grouped =
        (1..1000).contains(&leading.unsigned_abs()) && others.iter().all(|group| group.len() == 3);
    if is_grouped { groups.concat().parse().ok() } else { None }
}

fn numbers(text: &str, separators: &[char]) -> Result<Json, String> {
    let mut numbers = Vec::new();
    for part in text.split(separators).filter(|part| !part.is_empty()) {
        numbers.push(whole_number(part).ok_or_else(|| not_a_number(part))?);
    }
    Ok(json!(numbers))
}

pub(super) fn size(text: &str) -> Result<Json, String> {
    numbers(text, &['x', 'X', '×', ' ']).map_err(|_| format!("`{text}` is not a size such as `2x1`"))
}

fn list(text: &str, read_item: impl Fn(&str) -> Result<Json, String>) -> Result<Json, String> {
    items(text).into_iter().map(read_item).collect()
}

/// The ids of one kind of thing, which a cell may give by its id or by its name.
struct Ids<'r> {
    ids: &'r Names,
    /// The number of the first thing of each name, by the name's signed slug.
    by_name: HashMap<String, usize>,
}

impl<'r> Ids<'r> {
    /// `names` are in the order of `ids`.
    fn new(ids: &'r Names, names: impl Iterator<Item = &'r str>) -> Self {
        let mut by_name = HashMap::new();
        for (index, name) in names.take(ids.len()).enumerate() {
            by_name.entry(signed_slug(name)).or_insert(index);
        }
        Self { ids, by_name }
    }

    /// One that is unknown is left for the loader.
    fn id_of(&self, text: &str) -> String {
        let is_scoped = text.contains('.') && self.ids.lookup(text, None).is_ok_and(|found| found.is_some());
        if is_scoped {
            return text.to_lowercase();
        }
        let wanted = signed_slug(text);
        if self.ids.get(&wanted).is_some() {
            return wanted;
        }
        match self.by_name.get(&wanted).copied().or_else(|| self.ids.get(text)) {
            Some(index) => self.ids.shortest(index).to_owned(),
            None => wanted,
        }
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
    let wanted = signed_slug(text);
    match known.iter().find(|word| signed_slug(word) == wanted) {
        Some(word) => Ok(json!(word)),
        None if known.is_empty() => Ok(json!(single_spaced(text))),
        None => {
            let hint = did_you_mean(text, known);
            Err(format!("`{text}` is not a value of {}; {hint}", rules[stat].about.name))
        }
    }
}

/// Reads the cells of one sheet.
pub(super) struct CellReader<'a> {
    pub rules: &'a Rules,
    columns: &'a ColumnNames<'a>,
    cards: &'a Directory<'a>,
    traits: Ids<'a>,
    kinds: Ids<'a>,
    factions: Ids<'a>,
    keywords: Ids<'a>,
    formations: Ids<'a>,
}

impl<'a> CellReader<'a> {
    pub fn new(rules: &'a Rules, columns: &'a ColumnNames<'a>, cards: &'a Directory<'a>) -> Self {
        let names = &rules.names;
        Self {
            rules,
            columns,
            cards,
            traits: Ids::new(&names.traits, rules.traits.iter().map(|definition| &*definition.about.name)),
            kinds: Ids::new(&names.kinds, rules.kinds.iter().map(|kind| &*kind.about.name)),
            factions: Ids::new(&names.factions, rules.factions.iter().map(|faction| &*faction.name)),
            keywords: Ids::new(&names.tags, std::iter::empty()),
            formations: Ids::new(&names.formations, std::iter::empty()),
        }
    }

    /// A kind, a faction or a keyword. A reserved word gets a `_`, which is not printed.
    fn tag(&self, ids: &Ids<'_>, text: &str) -> Result<Json, String> {
        let id = ids.id_of(text);
        if id.is_empty() {
            return Err(format!("`{text}` has no letter or digit to make a name of"));
        }
        let is_new = ids.ids.get(&id).is_none();
        Ok(json!(if is_new && is_reserved(self.rules, &id) { id + "_" } else { id }))
    }

    /// A number, which may be followed by its stat's name, as in `3 RP`, or by another stat's word, as in
    /// `1M`.
    fn figure(&self, stat: StatId, text: &str) -> Result<Vec<Assignment>, String> {
        let column = Column::Stat(stat);
        if let Some(number) = whole_number(text.trim_start_matches('#')) {
            return Ok(vec![Assignment { column, value: json!(number) }]);
        }
        let (digits, suffix) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        if let Some(number) = whole_number(digits) {
            let first = Assignment { column, value: json!(number) };
            if self.columns.find(suffix) == Some(column) {
                return Ok(vec![first]);
            }
            if let Some(follower) = self.rules[stat].followed_by
                && let Ok(value) = word(self.rules, follower, suffix)
            {
                return Ok(vec![first, Assignment { column: Column::Stat(follower), value }]);
            }
        }
        if let Some(plain) = without_separators(text) {
            return Err(format!("`{text}` has a separator in it; if it means {plain}, type `{plain}`"));
        }
        Err(format!("{}; a stat with `type = \"text\"` takes it as it is typed", not_a_number(text)))
    }

    /// A card's name may itself hold a comma.
    fn card_list(&self, text: &str) -> Result<Json, String> {
        let mut ids = Vec::new();
        for part in text.split([';', '\n']).filter_map(content) {
            let names = if self.cards.is_name_with_a_comma(part) { vec![part] } else { items(part) };
            for name in names {
                ids.push(self.cards.id_of(name)?);
            }
        }
        Ok(json!(ids))
    }

    fn stat(&self, stat: StatId, text: &str) -> Result<Vec<Assignment>, String> {
        let rules = self.rules;
        let value = match rules[stat].kind {
            StatType::Text => json!(printable_lines(text)),
            StatType::Word => word(rules, stat, text)?,
            StatType::Words => list(text, |item| word(rules, stat, item))?,
            _ if means_none(text) => Json::Null,
            StatType::Number => return self.figure(stat, text),
            StatType::Numbers => numbers(text, &[',', ';', '/', ' ', '\n'])?,
            StatType::Card => json!(self.cards.id_of(text)?),
            StatType::Cards => self.card_list(text)?,
            StatType::Formation => json!(self.formations.id_of(text)),
            StatType::Cells => json!(text),
            StatType::Flag => json!(flag(text).ok_or_else(|| format!("`{text}` is not yes or no"))?),
        };
        Ok(vec![Assignment { column: Column::Stat(stat), value }])
    }

    /// What a cell in a column gives a card. An empty one gives null.
    pub fn read(&self, column: Column, cell: &str) -> Result<Vec<Assignment>, String> {
        let Some(typed) = content(cell) else { return Ok(vec![Assignment { column, value: Json::Null }]) };
        let joined = composed(typed);
        let text = joined.as_str();
        let value = match column {
            Column::Stat(stat) => return self.stat(stat, text),
            // A file's name must keep its very letters.
            Column::Picture => json!(typed),
            Column::Id | Column::Symbol | Column::Source => json!(text),
            Column::Name => json!(single_spaced(text)),
            Column::Text => json!(printable_lines(text)),
            Column::Extends => json!(self.cards.id_of(text)?),
            Column::Kind => self.tag(&self.kinds, text)?,
            Column::Faction => self.tag(&self.factions, text)?,
            Column::Keywords => list(text, |item| self.tag(&self.keywords, item))?,
            Column::Traits => list(text, |item| attachment(&self.traits, item))?,
            Column::Size => size(text)?,
            Column::Copies => {
                let unclear = || format!("`{text}` is not a number of copies from 0 to {}", limits::DECK);
                json!(copies(text).ok_or_else(unclear)?)
            }
        };
        Ok(vec![Assignment { column, value }])
    }
}
