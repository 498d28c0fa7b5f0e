//! What a seat brings when it is given a faction in place of a line-up.

use super::deployment::Deployment;
use crate::pack::limits;
use crate::pack::loader::Loader;
use crate::pack::model::Lineup;
use crate::pack::rules::Rules;
use crate::pack::source::Node;
use crate::state::{CardId, TagId};
use crate::text::{PackId, Problem, Result, Text};

/// One entry of `faction_lineup`: how many cards of a kind or keyword are brought.
pub struct Share {
    tag: TagId,
    portion: Portion,
}

#[derive(Clone, Copy, PartialEq)]
enum Portion {
    Exactly(usize),
    All,
}

impl Loader<'_> {
    pub(super) fn share(&self, word: &Text, node: &Node) -> Result<Share> {
        let tag = TagId::new(self.find(&self.rules.names.tags, word)?);
        if node.one_of(&[("all", ())]).is_ok() {
            return Ok(Share { tag, portion: Portion::All });
        }
        if node.number().is_err() {
            return Err(node.wrong("a number of cards, or \"all\""));
        }
        let count = node.number_in(0..=limits::DECK as i64)?;
        Ok(Share { tag, portion: Portion::Exactly(count as usize) })
    }

    /// A line-up that names no faction is of the one that its cards agree on, if they do.
    pub(super) fn infer_factions(&mut self) {
        let cards = &self.rules.cards;
        for lineup in &mut self.rules.lineups {
            let mut factions = lineup.cards.iter().filter_map(|card| cards[card.index()].faction);
            if lineup.faction.is_none()
                && let Some(first) = factions.next()
                && factions.all(|other| other == first)
            {
                lineup.faction = Some(first);
            }
        }
    }

    /// The line-up that a faction stands for: what the map draws of it for a seat, or else its first line-up,
    /// or else one made up from its cards. A new one takes the faction's name.
    pub(super) fn lineup_of_faction(
        &mut self,
        faction: usize,
        shares: &[Share],
        deployment: Option<&Deployment>,
    ) -> Result<usize> {
        let rules = &self.rules;
        let drawn = deployment.and_then(|deployment| drawn_cards(rules, deployment, faction));
        let written =
            rules.lineups.iter().position(|lineup| lineup.faction == Some(faction) && !lineup.is_optional);
        let cards = match (drawn, written) {
            (Some(cards), _) => cards,
            (None, Some(lineup)) => return Ok(lineup),
            (None, None) => {
                let mut cards = made_up(rules, faction, shares)?;
                cards.truncate(deployment.and_then(Deployment::room).unwrap_or(cards.len()));
                cards
            }
        };
        let about = rules.factions[faction].clone();
        let name = rules.names.factions.name(faction).to_owned();
        let pack = rules.names.factions.pack(faction);
        let pack_name = rules.packs[pack.0 as usize].clone();
        let index = self.rules.names.lineups.add(&name, pack, &pack_name, about.span);
        self.rules.lineups.push(Lineup { about, faction: Some(faction), cards, is_optional: false });
        Ok(index)
    }
}

/// The cards of their own that the factions without a line-up would bring.
pub fn brought_by_factions(rules: &Rules, shares: &[Share]) -> Vec<CardId> {
    let mut by_faction: Vec<Vec<CardId>> = vec![Vec::new(); rules.factions.len()];
    for card in rules.card_ids() {
        if let Some(faction) = rules[card].faction {
            by_faction[faction].push(card);
        }
    }
    for faction in
        rules.lineups.iter().filter(|lineup| !lineup.is_optional).filter_map(|lineup| lineup.faction)
    {
        by_faction[faction].clear();
    }
    let mut brought = Vec::new();
    for own in &by_faction {
        brought.extend(fill_shares(rules, shares, own, &[]));
    }
    brought
}

fn drawn_cards(rules: &Rules, deployment: &Deployment, faction: usize) -> Option<Vec<CardId>> {
    let mut sides = rules.seats().map(|seat| deployment.drawn(seat));
    sides.find(|cards| !cards.is_empty() && cards.iter().all(|&card| rules[card].faction == Some(faction)))
}

/// In a game that sets no shares, this is the faction's cards with their copies.
fn made_up(rules: &Rules, faction: usize, shares: &[Share]) -> Result<Vec<CardId>> {
    // What a third party's pack adds to the common cards is no part of this faction.
    let packs = [PackId(0), rules.names.factions.pack(faction)];
    let mut own = Vec::new();
    let mut common = Vec::new();
    for card in rules.card_ids() {
        if rules[card].faction == Some(faction) {
            own.push(card);
        } else if rules[card].faction.is_none() && packs.contains(&rules.names.cards.pack(card.index())) {
            common.push(card);
        }
    }
    let cards = if shares.is_empty() {
        with_copies(rules, faction, &own)?
    } else {
        fill_shares(rules, shares, &own, &common)
    };
    if cards.iter().any(|&card| rules[card].faction == Some(faction)) {
        return Ok(cards);
    }
    let name = rules.names.factions.name(faction);
    if !own.is_empty() {
        let message =
            format!("the faction `{name}` has none of the cards that a player starts this game with");
        return Err(Problem::new(message)
            .at(rules.factions[faction].span)
            .hint("give it cards like those in another faction's line-up, or write it one under [lineups]"));
    }
    Err(Problem::new(format!("the faction `{name}` has no cards to make a line-up of"))
        .at(rules.factions[faction].span)
        .hint(format!("put `faction = \"{name}\"` on its cards, or write it a line-up under [lineups]")))
}

fn with_copies(rules: &Rules, faction: usize, own: &[CardId]) -> Result<Vec<CardId>> {
    let total: usize = own.iter().map(|&card| rules[card].copies).sum();
    if total > limits::DECK.max(own.len()) {
        let message = format!(
            "with their copies this faction has {total} cards, and a list has at most {}",
            limits::DECK
        );
        return Err(Problem::new(message).at(rules.factions[faction].span));
    }
    Ok(own.iter().flat_map(|&card| std::iter::repeat_n(card, rules[card].copies)).collect())
}

/// A card counts towards the first share that it fits. A number is made up of the faction's `own` cards in
/// turn, or of `common` ones if it has none; `all` is one of each of both.
fn fill_shares(rules: &Rules, shares: &[Share], own: &[CardId], common: &[CardId]) -> Vec<CardId> {
    let share_of = |card: CardId| shares.iter().position(|share| rules[card].has_tag(share.tag));
    let mut brought = Vec::new();
    for (index, share) in shares.iter().enumerate() {
        let mut cards: Vec<CardId> =
            own.iter().copied().filter(|&card| share_of(card) == Some(index)).collect();
        if cards.is_empty() || share.portion == Portion::All {
            cards.extend(common.iter().copied().filter(|&card| share_of(card) == Some(index)));
        }
        match share.portion {
            Portion::Exactly(count) => brought.extend(cards.iter().copied().cycle().take(count)),
            Portion::All => brought.extend(cards),
        }
    }
    brought
}
