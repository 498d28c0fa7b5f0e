//! The card under the pointer, with how each of its stats comes about.

use super::messages::{Card, Stat, Step, Trait};
use crate::failure::Result;
use crate::show::{cards, plain, to_json};
use sandtable_engine::game::{Field, View};
use sandtable_engine::pack::StatType;
use sandtable_engine::state::{Bearer, CardId, Place, StatId, TokenId, Value};

/// The stats written on a card. Of those that are sets of cells, only drawings are worth showing.
fn printed_stats(view: &View, card: CardId) -> Vec<Stat> {
    let rules = view.rules();
    let mut stats = Vec::new();
    for (name, value, _) in cards::printed_stats(view.speaker(), &rules[card]) {
        let declared = &rules.stats[rules.names.stats.get(name).unwrap_or(0)];
        let value = plain(&value);
        let is_pattern = declared.kind == StatType::Cells && value.contains('@');
        if is_pattern || declared.kind != StatType::Cells {
            stats.push(Stat { name: declared.about.name.clone(), value, is_pattern, steps: vec![] });
        }
    }
    stats
}

fn steps(view: &View, token: TokenId, stat: StatId) -> Vec<Step> {
    let path =
        format!("{}.{}", view.speaker().number_word(token), view.rules().names.stats.name(stat.index()));
    let Ok(working) = view.why(&path) else { return vec![] };
    let mut steps = Vec::new();
    for step in working.steps {
        steps.push(Step { change: step.change, source: step.source, rules: step.rules, counts: step.counts });
    }
    steps
}

/// A token's stats as they are now, among its card's drawings.
fn present_stats(view: &View, token: TokenId, card: CardId) -> Result<Vec<Stat>> {
    let rules = view.rules();
    let mut stats = printed_stats(view, card);
    stats.retain(|stat| stat.is_pattern);
    let is_a_figure =
        |&stat: &StatId| rules[stat].kind != StatType::Cells && rules[card].is_kind(&rules[stat].kinds);
    for (position, stat) in (0..rules.stats.len()).map(StatId::new).filter(is_a_figure).enumerate() {
        let value = view.read(Bearer::Token(token), &[Field::Stat(stat)])?.remove(0);
        if matches!(value, Value::Nothing | Value::Flag(false)) {
            continue;
        }
        let row = Stat {
            name: rules[stat].about.name.clone(),
            value: plain(&to_json(view.speaker(), &value)),
            is_pattern: false,
            steps: steps(view, token, stat),
        };
        stats.insert(position.min(stats.len()), row);
    }
    Ok(stats)
}

fn printed_card(view: &View, id: CardId) -> Card {
    let rules = view.rules();
    let card = &rules[id];
    let mut sorts = Vec::new();
    if let Some(faction) = card.faction {
        sorts.push(&*rules.factions[faction].name);
    }
    sorts.push(rules.names.kinds.name(card.kind));
    sorts.extend(cards::keywords(rules, card));
    let mut traits = Vec::new();
    for listed in cards::listed_traits(rules, card) {
        let name = cards::trait_title(view.speaker(), listed.id, &listed.values);
        traits.push(Trait { name, text: rules[listed.id].about.text.clone() });
    }
    Card {
        name: card.about.name.clone(),
        sorts: sorts.join(" · "),
        text: card.about.text.clone(),
        stats: printed_stats(view, id),
        traits,
        ..Card::default()
    }
}

/// A token by any of its names, or a card by its id.
pub(super) fn describe(view: &View, word: &str) -> Result<Card> {
    let tokens = &view.state().tokens;
    let token = view.speaker().token(word).ok();
    let id = match token {
        Some(token) => tokens.get(token).card,
        None => view.rules().lookup(None).card(word)?,
    };
    if id >= view.rules().unseen_card() {
        let text = "You cannot see this card.".to_owned();
        return Ok(Card { name: "Hidden".to_owned(), text, ..Card::default() });
    }
    let mut card = printed_card(view, id);
    if let Some(token) = token {
        card.owner = tokens.get(token).owner.map(|owner| owner.index());
        card.stats = present_stats(view, token, id)?;
        card.notes = cards::effect_lines(view, token);
        let held = tokens.contents(Place::Inside(token));
        if !held.is_empty() {
            card.notes.push(format!("Holds {}", view.speaker().describe(&Value::Tokens(held))));
        }
    }
    Ok(card)
}
