//! All that a player can read about a game, from the texts in its rules.

use super::card::{named, passage};
use super::messages::{CardGroup, Chapter, FormationEntry, Handbook, Passage};
use super::wording::{sentence, title};
use crate::print::{plain_text, rules_sections};
use sandtable_engine::game::{Field, Selector};
use sandtable_engine::pack::{Base, Rules, StatType};
use sandtable_engine::state::{FormationId, Value};
use std::collections::{BTreeMap, BTreeSet};

fn victories(rules: &Rules) -> Vec<Passage> {
    let mut victories = Vec::new();
    for victory in rules.victories() {
        let about = &rules[victory].about;
        let mut passage = passage(String::new(), about);
        if about.text.is_empty() {
            passage.text = sentence(&about.name);
        }
        victories.push(passage);
    }
    victories
}

/// The pages of rules that are printed, but for those that only paper needs or that the page sets apart.
fn chapters(rules: &Rules) -> Vec<Chapter> {
    let mut chapters = Vec::new();
    for section in rules_sections(rules).into_iter().filter(|section| !section.is_for_paper) {
        let mut passages = Vec::new();
        for paragraph in section.paragraphs {
            passages.push(Passage { name: paragraph.lead, text: paragraph.text, rules: vec![] });
        }
        chapters.push(Chapter { heading: section.heading, passages, is_detail: section.is_detail });
    }
    chapters
}

/// The cards of each faction, and then those of none by kind.
fn card_groups(rules: &Rules) -> Vec<CardGroup> {
    let mut groups: BTreeMap<usize, CardGroup> = BTreeMap::new();
    for id in rules.card_ids().filter(|&id| id < rules.unseen_card()) {
        let card = &rules[id];
        let (place, heading) = match card.faction {
            Some(faction) => (faction, &rules.factions[faction].name),
            None => (rules.factions.len() + card.kind, &rules.kinds[card.kind].about.name),
        };
        let group =
            groups.entry(place).or_insert_with(|| CardGroup { heading: heading.clone(), cards: vec![] });
        group.cards.push(named(rules, id));
    }
    groups.into_values().collect()
}

/// Each formation, with the cards that name it in a stat and the traits that depend on it.
fn formations(rules: &Rules) -> Vec<FormationEntry> {
    let entry = |id: &str| FormationEntry { id: id.to_owned(), name: title(id), uses: vec![] };
    let mut entries: Vec<FormationEntry> = rules.names.formations.iter().map(entry).collect();
    for card in rules.card_ids().map(|id| &rules[id]) {
        for (given, stat) in card.stats.iter().zip(&rules.stats) {
            if let Some((Base::Fixed(Value::Word(name)), _)) = given
                && stat.kind == StatType::Formation
                && let Some(formation) = rules.names.formations.get(name)
            {
                entries[formation].uses.push(passage(card.about.name.clone(), &card.about));
            }
        }
    }
    for declared in rules.traits.iter().filter(|declared| !declared.about.text.is_empty()) {
        let selectors = declared.when.as_deref().into_iter().chain(declared.affects.as_deref());
        let mentioned: BTreeSet<FormationId> = selectors.flat_map(Selector::formations).collect();
        for formation in mentioned {
            entries[formation.index()].uses.push(passage(declared.about.name.clone(), &declared.about));
        }
    }
    entries
}

pub(super) fn of(rules: &Rules) -> Handbook {
    let mut traits = Vec::new();
    for listed in rules.traits.iter().filter(|listed| listed.is_listable() && !listed.about.text.is_empty()) {
        traits.push(passage(listed.about.name.clone(), &listed.about));
    }
    traits.sort_by(|one, other| one.name.cmp(&other.name));
    traits.dedup_by(|later, earlier| {
        let is_namesake = later.name == earlier.name;
        if is_namesake && later.text != earlier.text {
            earlier.text = format!("{} {}", earlier.text, later.text);
        }
        is_namesake
    });
    Handbook {
        text: sentence(&plain_text(&rules.about.text)),
        victories: victories(rules),
        badge: rules.badge.map(|badge| match badge {
            Field::Stat(stat) => rules[stat].about.name.clone(),
            Field::Counter(counter) => rules[counter].about.name.clone(),
        }),
        chapters: chapters(rules),
        cards: card_groups(rules),
        traits,
        formations: formations(rules),
        rules: rules.rulebook.iter().map(|rule| passage(rule.name.clone(), rule)).collect(),
    }
}
