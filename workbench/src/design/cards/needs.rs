//! What a recipe needs of a card and its game if it is to do anything, as the manual's table says.

use crate::show::cards::keywords;
use sandtable_engine::pack::{Base, Card, Choice, Rules, Sieve, Source, Test};
use sandtable_engine::state::CardId;
use sandtable_engine::text::normal;

/// The recipes' words for the two sides of an attack, and for what comes of it.
const ATTACKER: &str = "attacker";
const TARGET: &str = "target";
const DAMAGED: &str = "damaged";

#[derive(Clone)]
pub(super) enum Need {
    Attacks,
    IsHurt,
    IsDealt,
    Stat(String),
    Timers,
    Turns,
    Event(String),
    Calls(String),
    NotIn(String),
}

/// A card's id, its kind, its faction and its keywords: all that a selector may call it.
pub(super) fn words_for(rules: &Rules, id: CardId) -> Vec<&str> {
    let names = &rules.names;
    let card = &rules[id];
    let mut words = keywords(rules, card);
    words.push(names.cards.name(id.index()));
    words.extend(rules.kinds[card.kind].tags.iter().map(|tag| names.tags.name(tag.index())));
    words.extend(card.faction.map(|faction| names.factions.name(faction)));
    words
}

fn has_stat(rules: &Rules, card: &Card, number: usize) -> bool {
    let gives = |number: usize| card.stats.get(number).is_some_and(Option::is_some);
    let has_it = |number: usize| {
        let stat = &rules.stats[number];
        gives(number) || (stat.default.is_some() && card.is_kind(&stat.kinds))
    };
    match &rules.stats[number].default {
        Some(Base::Stat(other)) => gives(number) || has_it(other.index()),
        _ => has_it(number),
    }
}

/// Whether it has a stat that a counter wears down.
fn wears_down(rules: &Rules, card: &Card) -> bool {
    (0..rules.stats.len()).any(|number| rules.stats[number].less.is_some() && has_stat(rules, card, number))
}

/// Goes only by the names that a phrase opens with, as in `my unit`, and by a bare `STAT >= N`.
fn may_fit_phrase(rules: &Rules, id: CardId, phrase: &str) -> bool {
    let names = &rules.names;
    let words: Vec<&str> = phrase.split_whitespace().collect();
    if let [name, ">" | ">=", _] = words[..]
        && let Some(number) = names.stats.get(name)
    {
        return has_stat(rules, &rules[id], number);
    }
    let own = words_for(rules, id);
    let mut opening = words
        .iter()
        .filter(|word| !["my", "friendly", "enemy", "other"].contains(word))
        .take_while(|word| names.tags.get(word).is_some() || names.cards.get(word).is_some());
    opening.all(|word| own.contains(&&*normal(word)))
}

/// It is taken to fit unless it plainly cannot.
fn may_fit(rules: &Rules, id: CardId, selector: &str) -> bool {
    selector.contains('(') || selector.split(" or ").any(|phrase| may_fit_phrase(rules, id, phrase))
}

fn may_pass(rules: &Rules, id: CardId, sieve: &Sieve) -> bool {
    if let Source::Selector(selector) = &sieve.source
        && !may_fit(rules, id, &selector.text)
    {
        return false;
    }
    sieve.conditions.iter().all(|condition| match &condition.test {
        Test::Is(selector) => may_fit(rules, id, &selector.text),
        _ => true,
    })
}

fn may_be_chosen(rules: &Rules, id: CardId, choice: &Choice) -> bool {
    may_pass(rules, id, &choice.sieve)
        && choice.query.as_ref().is_none_or(|(query, _)| may_pass(rules, id, &rules[*query].sieve))
}

/// The choices that go by a name, or that fill a query's role of that name.
fn choices_of<'r>(rules: &'r Rules, name: &str) -> Vec<&'r Choice> {
    let mut choices = Vec::new();
    for action in &rules.actions {
        choices.extend(action.choices.iter().filter(|choice| choice.name == name));
        for (query, positions) in action.choices.iter().filter_map(|choice| choice.query.as_ref()) {
            let role =
                rules[*query].roles.iter().position(|role| rules.names.roles.name(role.index()) == name);
            choices.extend(role.and_then(|role| action.choices.get(*positions.get(role)?)));
        }
    }
    choices
}

fn attacks(rules: &Rules, id: CardId) -> bool {
    let choices = choices_of(rules, ATTACKER);
    if choices.is_empty() {
        return rules.names.events.get(DAMAGED).is_some();
    }
    choices.iter().any(|choice| may_be_chosen(rules, id, choice))
}

/// Where cards of its kind have health, that decides it.
fn is_hurt(rules: &Rules, id: CardId) -> bool {
    let card = &rules[id];
    if rules.cards.iter().any(|other| other.kind == card.kind && wears_down(rules, other)) {
        return wears_down(rules, card);
    }
    match rules.names.queries.get(TARGET) {
        Some(query) => may_pass(rules, id, &rules.queries[query].sieve),
        None => rules.names.events.get(DAMAGED).is_some(),
    }
}

fn is_dealt(rules: &Rules, id: CardId) -> bool {
    let is_alike = |other: &CardId| rules[*other].kind == rules[id].kind;
    let in_lineups = rules.lineups.iter().any(|lineup| lineup.cards.iter().any(is_alike));
    rules.piles.iter().any(|pile| pile.cards.iter().any(is_alike) || (pile.takes_lineup && in_lineups))
}

impl Need {
    /// Reads the first cell of a row of the table.
    pub fn read(words: &str) -> Option<Need> {
        let mut parts = words.trim().split('`');
        let opening = parts.next()?.trim_end();
        let name = parts.next().unwrap_or("").to_owned();
        Some(match opening {
            "A card that attacks" => Need::Attacks,
            "A card that can be hurt" => Need::IsHurt,
            "A card of a kind that is dealt from a pile" => Need::IsDealt,
            "A card with the stat" => Need::Stat(name),
            "A game in real time" => Need::Timers,
            "A game with turns" => Need::Turns,
            "A game with the event" => Need::Event(name),
            "A game whose scripts call" => Need::Calls(name),
            "Any game but" => Need::NotIn(name),
            _ => return None,
        })
    }

    pub fn is_met(&self, rules: &Rules, id: CardId) -> bool {
        match self {
            Need::Attacks => attacks(rules, id),
            Need::IsHurt => is_hurt(rules, id),
            Need::IsDealt => is_dealt(rules, id),
            Need::Stat(name) => {
                rules.names.stats.get(name).is_some_and(|number| has_stat(rules, &rules[id], number))
            }
            Need::Timers => rules.is_real_time(),
            Need::Turns => !rules.is_real_time(),
            Need::Event(name) => rules.names.events.get(name).is_some(),
            Need::Calls(name) => {
                let call = format!("{name}(");
                rules.scripts.iter().any(|script| script.source.text.contains(&call))
            }
            Need::NotIn(game) => normal(rules.id()) != normal(game),
        }
    }
}
