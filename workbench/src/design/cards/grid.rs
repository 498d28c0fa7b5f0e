//! What the panel shows.

use crate::design::fielding::named_factions;
use crate::sheet::GridColumn;
use crate::show::cards::listed_traits;
use crate::show::to_json;
use sandtable_engine::game::Speaker;
use sandtable_engine::pack::{CardList, Rules, StatType};
use sandtable_engine::state::{CardId, Value};
use sandtable_engine::text::capitalised;
use serde::Serialize;
use serde_json::Value as Json;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CardGrid {
    pub columns: Vec<GridHeading>,
    pub rows: Vec<GridRow>,
    pub traits: Vec<TraitOffer>,
    /// The game, and then its packs.
    pub packs: Vec<GridPack>,
    pub lists: Vec<GridList>,
    /// The id and the name of each.
    pub factions: Vec<(String, String)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GridHeading {
    pub key: String,
    pub title: String,
    pub text: String,
    pub is_stat: bool,
    pub is_number: bool,
    /// The kinds of card that have it, unless all may.
    pub kinds: Vec<String>,
    /// What it usually holds, where the game lists that.
    pub choices: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GridRow {
    pub id: String,
    pub pack: usize,
    /// One for each column.
    pub cells: Vec<String>,
    pub traits: Vec<HeldTrait>,
    pub file: String,
    /// Of a sheet, the row.
    pub line: usize,
    pub is_in_a_sheet: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HeldTrait {
    pub id: String,
    /// One for each of the trait's own values.
    pub values: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TraitOffer {
    pub id: String,
    pub name: String,
    pub text: String,
    pub pack: usize,
    /// Its own values, each with its default.
    pub values: Vec<(String, String)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GridPack {
    pub name: String,
    /// The first faction that it declares.
    pub faction: Option<String>,
}

/// A line-up, a pile or a faction's army.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GridList {
    pub id: String,
    pub name: String,
    pub is_in_play: bool,
    /// The id of each copy.
    pub cards: Vec<String>,
}

fn heading(rules: &Rules, column: GridColumn) -> GridHeading {
    let key = column.key(rules);
    let mut heading = GridHeading {
        key: key.to_owned(),
        title: capitalised(key),
        text: String::new(),
        is_stat: false,
        is_number: key == "copies",
        kinds: vec![],
        choices: vec![],
    };
    if let Some(stat) = column.stat() {
        let stat = &rules[stat];
        heading.title.clone_from(&stat.about.name);
        heading.text.clone_from(&stat.about.text);
        heading.is_stat = true;
        heading.is_number = matches!(stat.kind, StatType::Number);
        heading.kinds = stat.kinds.iter().map(|tag| rules.names.tags.name(tag.index()).to_owned()).collect();
        heading.choices.clone_from(&stat.words);
        if matches!(stat.kind, StatType::Flag) {
            heading.choices = vec!["true".to_owned(), "false".to_owned()];
        }
    } else if key == "kind" {
        heading.choices = rules.names.kinds.iter().map(str::to_owned).collect();
    } else if key == "faction" {
        heading.choices = rules.names.factions.iter().map(str::to_owned).collect();
    }
    heading
}

fn spelt(speaker: Speaker<'_>, value: &Value) -> String {
    match to_json(speaker, value) {
        Json::String(text) => text,
        Json::Null => String::new(),
        other => other.to_string(),
    }
}

fn row(speaker: Speaker<'_>, columns: &[GridColumn], id: CardId) -> GridRow {
    let rules = speaker.rules;
    let names = &rules.names;
    let mut traits = Vec::new();
    for attachment in listed_traits(rules, &rules[id]) {
        traits.push(HeldTrait {
            id: names.traits.shortest(attachment.id.index()).to_owned(),
            values: attachment.values.iter().map(|value| spelt(speaker, value)).collect(),
        });
    }
    let place = rules.sources.locate(names.cards.span(id.index()));
    GridRow {
        id: names.cards.shortest(id.index()).to_owned(),
        pack: names.cards.pack(id.index()).0 as usize,
        cells: columns.iter().map(|column| column.spell(&column.value_of(speaker, id))).collect(),
        traits,
        line: place.as_ref().map_or(1, |place| place.line),
        is_in_a_sheet: place.as_ref().is_some_and(|place| place.is_cell),
        file: place.map(|place| place.file).unwrap_or_default(),
    }
}

fn trait_offers(speaker: Speaker<'_>) -> Vec<TraitOffer> {
    let rules = speaker.rules;
    let mut offers = Vec::new();
    for (index, definition) in rules.traits.iter().enumerate() {
        let mut general = rules.game_traits.iter().chain(&rules.player_traits);
        if !definition.is_listable() || general.any(|attachment| attachment.id.index() == index) {
            continue;
        }
        let mut values = Vec::new();
        for (role, usual) in &definition.values {
            values.push((rules.names.roles.name(role.index()).to_owned(), spelt(speaker, usual)));
        }
        offers.push(TraitOffer {
            id: rules.names.traits.shortest(index).to_owned(),
            name: definition.about.name.clone(),
            text: definition.about.text.clone(),
            pack: rules.names.traits.pack(index).0 as usize,
            values,
        });
    }
    offers
}

fn packs(rules: &Rules) -> Vec<GridPack> {
    let factions = &rules.names.factions;
    let mut packs = Vec::new();
    for (number, name) in rules.packs.iter().enumerate() {
        let own = (0..factions.len()).find(|&faction| factions.pack(faction).0 as usize == number);
        packs.push(GridPack { name: name.clone(), faction: own.map(|own| factions.name(own).to_owned()) });
    }
    packs
}

fn lists(rules: &Rules) -> Vec<GridList> {
    let names = &rules.names;
    let mut lists: Vec<GridList> = Vec::new();
    let mut add = |id: &str, name: &str, is_in_play: bool, cards: &[CardId]| {
        if lists.iter().all(|list| list.id != id) {
            let cards = cards.iter().map(|card| names.cards.shortest(card.index()).to_owned()).collect();
            lists.push(GridList { id: id.to_owned(), name: name.to_owned(), is_in_play, cards });
        }
    };
    for (index, lineup) in rules.lineups.iter().enumerate().take(names.lineups.len()) {
        let is_in_play = rules.players.iter().any(|player| player.army.goes_by(CardList::Lineup(index)));
        add(names.lineups.shortest(index), &lineup.about.name, is_in_play, &lineup.cards);
    }
    for (index, pile) in rules.piles.iter().enumerate().take(names.piles.len()) {
        if !pile.cards.is_empty() {
            add(names.piles.shortest(index), &pile.about.name, true, &pile.cards);
        }
    }
    for player in &rules.players {
        if let Some(faction) = player.army.faction
            && !player.army.cards.is_empty()
        {
            let name = format!("{} army", rules.factions[faction].name);
            add(names.factions.name(faction), &name, true, &player.army.cards);
        }
    }
    lists
}

impl CardGrid {
    pub(super) fn new(speaker: Speaker<'_>) -> Self {
        let rules = speaker.rules;
        let columns = GridColumn::all(rules);
        Self {
            columns: columns.iter().map(|&column| heading(rules, column)).collect(),
            rows: rules.card_ids().map(|id| row(speaker, &columns, id)).collect(),
            traits: trait_offers(speaker),
            packs: packs(rules),
            lists: lists(rules),
            factions: named_factions(rules),
        }
    }
}
