//! Works out which traits a fault needs, by taking each away and seeing whether it still shows.

use super::ability::cards_with_action;
use super::bench::Bench;
use super::fault::{Sighting, reproduce};
use super::snapshot::token_word;
use super::trial::Step;
use crate::game::Command;
use crate::pack::Rules;
use crate::play::Use;
use crate::state::{CardId, State, TraitId};
use crate::words::Speaker;
use std::collections::BTreeSet;

pub(super) struct Blame {
    pub traits: BTreeSet<TraitId>,
    /// The cards that the trial adds to its position.
    pub cards: BTreeSet<CardId>,
    /// Those of them that have no trait to blame, but whose own actions are played.
    acting_cards: BTreeSet<CardId>,
}

impl Blame {
    pub fn names(&self, rules: &Rules) -> Vec<String> {
        let mut names: Vec<String> =
            self.traits.iter().map(|id| rules.names.traits.name(id.index()).to_owned()).collect();
        for card in &self.acting_cards {
            names.push(rules.names.cards.name(card.index()).to_owned());
        }
        names
    }
}

pub(super) fn blame(bench: &mut Bench, sighting: &Sighting) -> Blame {
    let rules = bench.rules.clone();
    let mut trial = sighting.trial.clone();
    bench.take_uses();
    bench.exercised.clear();
    reproduce(bench, &trial, &sighting.fault);
    let mut fired = BTreeSet::new();
    for used in bench.take_uses() {
        if let Use::Fired(id) = used {
            fired.insert(id);
        }
    }
    // An action may select its card by name, and so outlast the trait in whose section it is written.
    let mut acted: BTreeSet<TraitId> = BTreeSet::new();
    let mut acting_cards: BTreeSet<CardId> = BTreeSet::new();
    for action in rules.actions.iter().filter(|action| bench.exercised.contains(&action.about.span)) {
        acted.extend(action.of_trait);
        acting_cards.extend(cards_with_action(&rules, action));
    }

    let playout = bench.replay(&trial);
    let arrived = trial.steps.iter().rposition(Step::is_arrival).map_or(0, |index| index + 1);
    let state = playout.states.get(arrived);
    let mut suspects = fired.clone();
    if let Some(state) = state {
        for &token in state.tokens.alive() {
            suspects
                .extend(rules[state.tokens.get(token).card].traits.iter().map(|attachment| attachment.id));
        }
    }
    suspects.retain(|&id| !rules[id].is_general() && !rules[id].is_victory());

    let mut traits = BTreeSet::new();
    for id in suspects {
        let takes = state.map(|state| takes(&rules, state, id)).unwrap_or_default();
        if takes.is_empty() || acted.contains(&id) {
            traits.insert(id);
            continue;
        }
        let mut without = trial.clone();
        without.steps.splice(arrived..arrived, takes);
        if reproduce(bench, &without, &sighting.fault).is_some() {
            // It stays away, so that of two traits that would each do, one is still blamed.
            trial = without;
        } else {
            traits.insert(id);
        }
    }

    let mut cards: BTreeSet<CardId> = BTreeSet::new();
    for (step, after) in playout.steps.iter().zip(&playout.states[1..]) {
        if step.is_arrival() {
            cards.extend(after.tokens.alive().last().map(|&token| after.tokens.get(token).card));
        }
    }
    acting_cards.retain(|card| cards.contains(card) && rules[*card].own_trait.is_none());
    Blame { traits, cards, acting_cards }
}

/// The steps that take a trait from every token whose card has it.
fn takes(rules: &Rules, state: &State, id: TraitId) -> Vec<Step> {
    let name = rules.names.traits.shortest(id.index());
    let mut steps = Vec::new();
    for &token in state.tokens.alive() {
        if rules[state.tokens.get(token).card].traits.iter().any(|attachment| attachment.id == id) {
            let bearer = token_word(Speaker::new(rules, state), token);
            steps.push(Step::Do(Command::Take { bearer, name: name.to_owned() }));
        }
    }
    steps
}
