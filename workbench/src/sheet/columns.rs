//! What a sheet's columns are, and what a card has in each.

use crate::show::cards::{keywords, listed_traits, printed_stats};
use crate::show::to_json;
use sandtable_engine::game::Speaker;
use sandtable_engine::pack::{Attachment, Rules, StatType};
use sandtable_engine::state::{CardId, StatId};
use serde_json::{Map, Value as Json, json};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Id,
    Name,
    Kind,
    Faction,
    Extends,
    Keywords,
    Traits,
    Stat(StatId),
    Size,
    Symbol,
    Picture,
    Source,
    Text,
}

/// Letters and digits in lower case, with `_` for whatever lies between them.
pub(super) fn slug(text: &str) -> String {
    let lower = text.to_lowercase().replace(['\'', '’'], "");
    let words: Vec<&str> =
        lower.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("_")
}

/// Letters and digits in lower case, and nothing else.
fn squeezed(text: &str) -> String {
    slug(text).replace('_', "")
}

/// With one space between its words.
pub(super) fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A trait's name, or a table of that and those of its values that are not the usual ones.
fn trait_entry(speaker: Speaker<'_>, attachment: &Attachment) -> Json {
    let rules = speaker.rules;
    let name = json!(rules.names.traits.shortest(attachment.id.index()));
    let mut unusual = Map::new();
    for ((role, usual), value) in rules[attachment.id].values.iter().zip(&attachment.values) {
        if usual != value {
            unusual.insert(rules.names.roles.name(role.index()).to_owned(), to_json(speaker, value));
        }
    }
    if unusual.is_empty() {
        return name;
    }
    let mut table = Map::new();
    table.insert("name".to_owned(), name);
    table.extend(unusual);
    Json::Object(table)
}

impl Column {
    fn stats(rules: &Rules) -> Vec<Column> {
        (0..rules.stats.len()).map(|index| Column::Stat(StatId::new(index))).collect()
    }

    /// In the order in which they are written.
    pub fn all(rules: &Rules) -> Vec<Column> {
        use Column::*;
        let mut columns = vec![Id, Name, Kind, Faction, Extends];
        columns.extend(Column::stats(rules));
        columns.extend([Keywords, Traits, Size, Symbol, Picture, Source, Text]);
        columns
    }

    pub fn all_keys(rules: &Rules) -> Vec<&str> {
        Column::all(rules).into_iter().map(|column| column.key(rules)).collect()
    }

    /// Its key in a card file, and then the other headers that it goes by.
    fn names(self, rules: &Rules) -> Vec<&str> {
        match self {
            Column::Id => vec!["id", "card id"],
            Column::Name => vec!["name", "card", "card name", "title"],
            Column::Kind => vec!["kind", "type", "card type"],
            Column::Faction => vec!["faction", "army"],
            Column::Extends => vec!["extends"],
            Column::Keywords => vec!["keywords", "keyword", "tags", "tag"],
            Column::Traits => vec!["traits", "trait"],
            Column::Size => vec!["size"],
            Column::Symbol => vec!["symbol"],
            Column::Picture => vec!["picture", "image", "art"],
            Column::Source => vec!["source"],
            Column::Text => vec!["text", "card text", "rules text", "description"],
            Column::Stat(id) => {
                let mut names = vec![rules.names.stats.name(id.index()), rules[id].about.name.as_str()];
                names.extend(rules[id].aliases.iter().map(String::as_str));
                names
            }
        }
    }

    pub fn key(self, rules: &Rules) -> &str {
        self.names(rules)[0]
    }

    fn is_called(self, rules: &Rules, squeezed_name: &str) -> bool {
        self.names(rules).iter().any(|name| squeezed(name) == squeezed_name)
    }

    /// Whether it holds a list, which may be spread over numbered columns.
    pub fn is_list(self, rules: &Rules) -> bool {
        match self {
            Column::Stat(id) => {
                matches!(rules[id].kind, StatType::Numbers | StatType::Words | StatType::Cards)
            }
            other => matches!(other, Column::Keywords | Column::Traits),
        }
    }

    /// A column by its key first, and then by its other names, a game's own before ours.
    pub fn find(rules: &Rules, header: &str) -> Option<Column> {
        let wanted = squeezed(header);
        let all = Column::all(rules);
        if let Some(&column) = all.iter().find(|column| squeezed(column.key(rules)) == wanted) {
            return Some(column);
        }
        if let Some(stat) = Column::stats(rules).into_iter().find(|stat| stat.is_called(rules, &wanted)) {
            return Some(stat);
        }
        if let Some(&column) = all.iter().find(|column| column.is_called(rules, &wanted)) {
            return Some(column);
        }
        let unnumbered = wanted.trim_end_matches(|letter: char| letter.is_ascii_digit());
        all.into_iter().find(|column| column.is_list(rules) && column.is_called(rules, unnumbered))
    }

    /// What a card has here, in the form that a card file gives it. Null if nothing.
    pub fn value_of(self, speaker: Speaker<'_>, id: CardId) -> Json {
        let rules = speaker.rules;
        let names = &rules.names;
        let card = &rules[id];
        match self {
            Column::Id => json!(names.cards.shortest(id.index())),
            Column::Name => json!(card.about.name),
            Column::Kind => json!(names.kinds.name(card.kind)),
            Column::Faction => json!(card.faction.map(|faction| names.factions.name(faction))),
            Column::Extends => Json::Null,
            Column::Keywords => json!(keywords(rules, card)),
            Column::Traits => {
                listed_traits(rules, card).map(|attachment| trait_entry(speaker, attachment)).collect()
            }
            Column::Size => json!([card.size.0, card.size.1]),
            Column::Symbol => json!(card.symbol),
            Column::Picture => json!(rules.printing(card).picture.map(|name| name.text)),
            Column::Source => json!(card.source),
            Column::Text => json!(card.about.text),
            Column::Stat(_) => {
                let key = self.key(rules);
                let stat = printed_stats(speaker, card).into_iter().find(|(name, ..)| *name == key);
                stat.map(|(_, value, _)| value).unwrap_or_default()
            }
        }
    }

    /// A value as a cell holds it.
    pub fn spell(self, value: &Json) -> String {
        match value {
            Json::Null => String::new(),
            Json::String(text) => text.clone(),
            Json::Array(items) => {
                let separator = if self == Column::Size { "x" } else { ", " };
                items.iter().map(|item| self.spell(item)).collect::<Vec<_>>().join(separator)
            }
            Json::Object(fields) => {
                let after_name: Vec<String> = fields
                    .iter()
                    .skip(1)
                    .map(|(key, value)| format!("{key}={}", self.spell(value)))
                    .collect();
                format!("{}({})", self.spell(&value["name"]), after_name.join(", "))
            }
            other => other.to_string(),
        }
    }

    /// Whether two values come to the same, whatever their spacing or, in a set, their order.
    pub fn is_same(self, a: &Json, b: &Json) -> bool {
        self.normalised(a) == self.normalised(b)
    }

    fn normalised(self, value: &Json) -> Vec<String> {
        let items = match value {
            Json::Array(items) => items.as_slice(),
            single => std::slice::from_ref(single),
        };
        let mut texts: Vec<String> = items.iter().map(|item| single_spaced(&self.spell(item))).collect();
        texts.retain(|text| !text.is_empty());
        if matches!(self, Column::Keywords | Column::Traits) {
            texts.sort();
        }
        texts
    }
}
