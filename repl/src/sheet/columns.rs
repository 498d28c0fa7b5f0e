//! What a sheet's columns are, and what a card has in each.

use crate::view::cards::{keywords, listed_traits, printed_stats};
use crate::view::to_json;
use sandtable_engine::game::Speaker;
use sandtable_engine::pack::{Attachment, Rules, StatType};
use sandtable_engine::state::{CardId, StatId};
use serde_json::{Value as Json, json};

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
    lower
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("_")
}

impl Column {
    /// In the order in which they are written.
    pub fn all(rules: &Rules) -> impl Iterator<Item = Column> + use<> {
        use Column::*;
        let stats = (0..rules.stats.len()).map(|at| Stat(StatId::new(at)));
        [Id, Name, Kind, Faction, Extends]
            .into_iter()
            .chain(stats)
            .chain([Keywords, Traits, Size, Symbol, Picture, Source, Text])
    }

    /// Its key in a card file, and then the other headers that it goes by.
    pub fn names(self, rules: &Rules) -> Vec<&str> {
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
                let own = [rules.names.stats.name(id.index()), &rules[id].about.name];
                own.into_iter().chain(rules[id].aliases.iter().map(String::as_str)).collect()
            }
        }
    }

    pub fn key(self, rules: &Rules) -> &str {
        self.names(rules)[0]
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
        let squeezed = |text: &str| slug(text).replace('_', "");
        let (wanted, all) = (squeezed(header), || Column::all(rules));
        let is_called =
            |column: &Column, wanted: &str| column.names(rules).iter().any(|name| squeezed(name) == wanted);
        let unnumbered = wanted.trim_end_matches(|letter: char| letter.is_ascii_digit());
        all()
            .find(|column| squeezed(column.key(rules)) == wanted)
            .or_else(|| {
                all()
                    .filter(|column| matches!(column, Column::Stat(_)))
                    .chain(all())
                    .find(|it| is_called(it, &wanted))
            })
            .or_else(|| all().find(|column| column.is_list(rules) && is_called(column, unnumbered)))
    }

    /// What a card has here, in the form that a card file gives it. Null if nothing.
    pub fn of(self, speaker: Speaker<'_>, id: CardId) -> Json {
        let (rules, names, card) = (speaker.rules, &speaker.rules.names, &speaker.rules[id]);
        let attachment = |it: &Attachment| {
            let own =
                rules[it.id].values.iter().zip(&it.values).filter(|((_, usual), value)| usual != *value);
            let own = own.map(|((role, _), value)| (names.roles.name(role.index()), to_json(speaker, value)));
            let (name, own) = (json!(names.traits.shortest(it.id.index())), own.collect::<Vec<_>>());
            if own.is_empty() { name } else { [("name", name)].into_iter().chain(own).collect() }
        };
        match self {
            Column::Id => json!(names.cards.shortest(id.index())),
            Column::Name => json!(card.about.name),
            Column::Kind => json!(names.kinds.name(card.kind)),
            Column::Faction => json!(card.faction.map(|faction| names.factions.name(faction))),
            Column::Extends => Json::Null,
            Column::Keywords => json!(keywords(rules, card)),
            Column::Traits => listed_traits(rules, card).map(attachment).collect(),
            Column::Size => json!([card.size.0, card.size.1]),
            Column::Symbol => json!(card.symbol),
            Column::Picture => json!(rules.printing(card).picture.map(|name| name.text)),
            Column::Source => json!(card.source),
            Column::Text => json!(card.about.text),
            Column::Stat(_) => {
                let own =
                    printed_stats(speaker, card).into_iter().find(|(name, ..)| *name == self.key(rules));
                own.map(|(_, value, _)| value).unwrap_or_default()
            }
        }
    }

    /// A value as a cell holds it.
    pub fn spell(self, value: &Json) -> String {
        let each = |items: &[Json], between: &str| {
            items.iter().map(|it| self.spell(it)).collect::<Vec<_>>().join(between)
        };
        match value {
            Json::Null => String::new(),
            Json::String(text) => text.clone(),
            Json::Array(items) => each(items, if self == Column::Size { "x" } else { ", " }),
            Json::Object(fields) => {
                let own = fields.iter().skip(1).map(|(name, value)| format!("{name}={}", self.spell(value)));
                format!("{}({})", self.spell(&value["name"]), own.collect::<Vec<_>>().join(", "))
            }
            other => other.to_string(),
        }
    }

    /// Whether two values come to the same, whatever their spacing or, in a set, their order.
    pub fn is_same(self, a: &Json, b: &Json) -> bool {
        let plain = |value: &Json| {
            let items = value.as_array().map_or(std::slice::from_ref(value), |items| items);
            let words = |it: &Json| self.spell(it).split_whitespace().collect::<Vec<_>>().join(" ");
            let mut items: Vec<String> = items.iter().map(words).filter(|it| !it.is_empty()).collect();
            if matches!(self, Column::Keywords | Column::Traits) {
                items.sort();
            }
            items
        };
        plain(a) == plain(b)
    }
}
