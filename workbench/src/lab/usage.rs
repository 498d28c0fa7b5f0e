//! How often each card, trait and action was used under one version of the rules.

use super::section::{Section, SectionRow, percent, percent_with_interval};
use super::version::{Thing, Version};
use crate::show::count;
use sandtable_engine::playtest::{CardUse, DecisionCount, Interval, Tally, Usage};
use std::collections::BTreeMap;

pub(super) struct CardFigures<'v> {
    pub card: &'v Thing,
    pub played: CardUse,
    /// How often what is written on it fired.
    pub fired: Usage,
}

impl Version {
    /// The figures of each of `cards`, in their order.
    pub fn card_uses(&self, tally: &Tally) -> Vec<CardFigures<'_>> {
        let mut uses = Vec::new();
        for (number, card) in &self.cards {
            let played = tally.cards.get(number).copied().unwrap_or_default();
            let fired = self.card_firings(*number, card, tally);
            uses.push(CardFigures { card, played, fired });
        }
        uses
    }

    /// How often what is written on a card fired. One that was never played gets no credit for ruling itself
    /// out, or for what it shares with one that was.
    fn card_firings(&self, number: u32, card: &Thing, tally: &Tally) -> Usage {
        let Some(own_trait) = card.own_trait else { return Usage::default() };
        let shares_it =
            |other: &u32| self.cards.get(other).is_some_and(|other| other.own_trait == card.own_trait);
        if !tally.cards.contains_key(&number)
            && (self.chances.self_forbidding.contains(&number) || tally.cards.keys().any(shares_it))
        {
            return Usage::default();
        }
        firings(tally, own_trait)
    }

    pub fn trait_uses(&self, tally: &Tally) -> Vec<(&Thing, Usage)> {
        self.traits.iter().map(|(&number, thing)| (thing, firings(tally, number))).collect()
    }

    /// How often each action was played. Those that share a name count as one.
    pub fn action_uses(&self, tally: &Tally) -> BTreeMap<&str, u64> {
        let mut times = BTreeMap::new();
        for (number, action) in &self.actions {
            let usage = tally.action_uses.get(number).copied().unwrap_or_default();
            *times.entry(action.id.as_str()).or_default() += usage.times;
        }
        times
    }

    /// How often searching bots chose each action from several candidates, by its name.
    pub fn decisions(&self, tally: &Tally) -> BTreeMap<&str, DecisionCount> {
        let mut counts: BTreeMap<&str, DecisionCount> = BTreeMap::new();
        for (number, decisions) in &tally.doubts.decisions {
            if let Some(action) = self.actions.get(number) {
                *counts.entry(action.id.as_str()).or_default() += *decisions;
            }
        }
        counts
    }

    /// The numbers and ids of the cards that were never played and never fired.
    fn idle_cards(&self, tally: &Tally) -> Vec<(u32, &str)> {
        let mut idle = Vec::new();
        for (&number, card) in &self.cards {
            if !tally.cards.contains_key(&number) && self.card_firings(number, card, tally).games == 0 {
                idle.push((number, card.id.as_str()));
            }
        }
        idle
    }

    /// The ids of those that could have been.
    pub fn unused_cards(&self, tally: &Tally) -> Vec<&str> {
        let mut cards = self.idle_cards(tally);
        cards.retain(|&(number, _)| !self.chances.is_card_unplayable(number, tally));
        cards.into_iter().map(|(_, id)| id).collect()
    }

    /// The ids of those that the line-ups gave no chance.
    pub fn unplayable_cards(&self, tally: &Tally) -> Vec<&str> {
        let mut cards = self.idle_cards(tally);
        cards.retain(|&(number, _)| self.chances.is_card_unplayable(number, tally));
        cards.into_iter().map(|(_, id)| id).collect()
    }

    /// The ids of the traits that could have fired, and never did.
    pub fn unused_traits(&self, tally: &Tally) -> Vec<&str> {
        let mut ids = Vec::new();
        for (&number, thing) in &self.traits {
            if firings(tally, number).games == 0 && !self.chances.is_trait_unplayable(number, tally) {
                ids.push(thing.id.as_str());
            }
        }
        ids
    }

    pub fn usage_sections(&self, tally: &Tally) -> [Section; 3] {
        [self.card_section(tally), self.trait_section(tally), self.action_section(tally)]
    }

    fn card_section(&self, tally: &Tally) -> Section {
        let columns = ["", "kind", "in games", "plays per game", "effects per game", "its player's score"];
        let mut section = Section::new("Cards", &columns);
        section.note = self.unused_cards_note(tally);
        for CardFigures { card, played, fired } in self.card_uses(tally) {
            let usage = if played.usage.games > 0 { played.usage } else { fired };
            if usage.games == 0 {
                continue;
            }
            let share = share_of_games(usage, tally);
            let record = played.record;
            let score = if record.games > 0 { percent_with_interval(record.score()) } else { String::new() };
            let cells = vec![
                title(card, &self.cards),
                card.kind.clone(),
                percent(share.value),
                per_game(played.usage.times, tally),
                per_game(fired.times, tally),
                score,
            ];
            section.rows.push(SectionRow { cells, text: card.text.clone(), share: Some(share) });
        }
        section
    }

    fn unused_cards_note(&self, tally: &Tally) -> String {
        let note = unused_note(&self.unused_cards(tally), tally);
        let unplayable = self.unplayable_cards(tally).len();
        if unplayable == 0 {
            return note;
        }
        let cards = count(unplayable, "card");
        format!("{note} Left out: {cards} that had no chance to be played with these line-ups.")
            .trim()
            .to_owned()
    }

    fn trait_section(&self, tally: &Tally) -> Section {
        let mut section = Section::new("Traits", &["", "in games", "effects per game"]);
        section.note = unused_note(&self.unused_traits(tally), tally);
        for (thing, fired) in self.trait_uses(tally) {
            if fired.games == 0 {
                continue;
            }
            let share = share_of_games(fired, tally);
            let cells = vec![title(thing, &self.traits), percent(share.value), per_game(fired.times, tally)];
            section.rows.push(SectionRow { cells, text: thing.text.clone(), share: Some(share) });
        }
        section
    }

    fn action_section(&self, tally: &Tally) -> Section {
        let mut section = Section::new("Actions", &["", "a game"]);
        for (name, times) in self.action_uses(tally) {
            let cells = vec![name.to_owned(), per_game(times, tally)];
            section.rows.push(SectionRow { cells, text: String::new(), share: None });
        }
        section
    }
}

/// A thing's name, with its id if another of its sort has that name too.
fn title(thing: &Thing, all: &BTreeMap<u32, Thing>) -> String {
    let Thing { id, name, .. } = thing;
    let is_ambiguous = all.values().any(|other| other.name == *name && other.id != *id);
    if is_ambiguous { format!("{name} ({id})") } else { name.clone() }
}

fn firings(tally: &Tally, trait_number: u32) -> Usage {
    tally.traits.get(&trait_number).copied().unwrap_or_default()
}

fn share_of_games(usage: Usage, tally: &Tally) -> Interval {
    Interval::of_share(usage.games as f64, tally.finished())
}

fn per_game(times: u64, tally: &Tally) -> String {
    if times == 0 { "-".to_owned() } else { format!("{:.2}", times as f64 / tally.finished() as f64) }
}

fn unused_note(ids: &[&str], tally: &Tally) -> String {
    if ids.is_empty() || tally.finished() == 0 {
        String::new()
    } else {
        format!("Never used: {}.", ids.join(", "))
    }
}
