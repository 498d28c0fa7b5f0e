//! Things that load, but that are probably not what the designer meant.

use super::error::Error;
use super::search::fitting_cards;
use super::view::View;
use crate::pack::{Base, Rules};
use crate::script::Mentions;
use crate::state::{CardId, TraitId, Value};
use crate::text::{Names, Problem, Report};
use rustc_hash::FxHashSet;

impl View {
    /// Warnings of cards that nothing can bring into play, and of traits and functions that nothing uses.
    pub fn unused(&self) -> Result<Report, Error> {
        let rules = self.rules();
        let available = self.ask(None, |reader| match &rules.available {
            Some(selector) => fitting_cards(reader, selector),
            None => Ok(Vec::new()),
        })?;
        let mentions = Mentions::in_rules(rules);
        let mut problems = Vec::new();
        if rules.why_unplayable().is_none() {
            problems = unreachable_cards(rules, &available, &mentions);
        }
        problems.extend(unused_traits(rules, &mentions));
        problems.extend(uncalled_functions(rules, &mentions));
        Ok(rules.sources.report(problems.into_iter().map(Problem::warning).collect(), None))
    }
}

/// Whether a script quotes one of `names`, with or without its pack's name before it.
fn is_quoted(mentions: &Mentions, names: &Names, index: usize) -> bool {
    let qualified = names.qualified(index);
    mentions.has_phrase(qualified)
        || qualified.split_once('.').is_some_and(|(_, bare)| mentions.has_phrase(bare))
}

/// The cards that a map, a line-up, an action, a pile, a kind or another card's stat names.
fn named_cards(rules: &Rules) -> FxHashSet<CardId> {
    let mut named: FxHashSet<CardId> = rules.map.fielded.iter().copied().collect();
    named.extend(rules.lineups.iter().flat_map(|lineup| &lineup.cards));
    named.extend(rules.actions.iter().filter_map(|action| action.places));
    named.extend(rules.piles.iter().flat_map(|pile| &pile.cards));
    named.extend(rules.kinds.iter().map(|kind| kind.back));
    for card in rules.card_ids() {
        for (base, _) in rules[card].stats.iter().flatten() {
            for value in fixed_values(base) {
                if let Value::Card(other) = value {
                    named.insert(*other);
                }
            }
        }
    }
    named
}

/// The value that a card gives a stat outright, or each member if that is a list.
fn fixed_values(base: &Base) -> &[Value] {
    match base {
        Base::Fixed(Value::List(items)) => items,
        Base::Fixed(value) => std::slice::from_ref(value),
        _ => &[],
    }
}

fn unreachable_cards(rules: &Rules, available: &[CardId], mentions: &Mentions) -> Vec<Problem> {
    const HINT: &str = "name it in another card's list, a map, a line-up or a script; \
                        if the general rules offer it, [game] `available` should fit it";
    let names = &rules.names.cards;
    let mut named = named_cards(rules);
    named.extend(available);
    let mut problems = Vec::new();
    for card in rules.card_ids() {
        if !named.contains(&card) && !is_quoted(mentions, names, card.index()) {
            let message = format!("nothing can bring `{}` into play", names.name(card.index()));
            problems.push(Problem::new(message).at(rules[card].about.span).hint(HINT));
        }
    }
    problems
}

fn unused_traits(rules: &Rules, mentions: &Mentions) -> Vec<Problem> {
    const HINT: &str = "list it in a card's `traits`, or `attach` it in a script";
    let mut attached: FxHashSet<TraitId> = FxHashSet::default();
    for card in rules.card_ids() {
        attached.extend(rules[card].traits.iter().map(|attachment| attachment.id));
    }
    attached.extend(rules.game_traits.iter().map(|attachment| attachment.id));
    attached.extend(rules.player_traits.iter().map(|attachment| attachment.id));

    let names = &rules.names.traits;
    let mut problems = Vec::new();
    for (index, declared) in rules.traits.iter().enumerate() {
        let is_used = attached.contains(&TraitId::new(index)) || is_quoted(mentions, names, index);
        if declared.is_listable() && !is_used {
            let message = format!("nothing uses the trait `{}`", names.name(index));
            problems.push(Problem::new(message).at(declared.about.span).hint(HINT));
        }
    }
    problems
}

/// Functions in the script of a trait or card that are no hook, and that nothing mentions.
fn uncalled_functions(rules: &Rules, mentions: &Mentions) -> Vec<Problem> {
    let mut problems = Vec::new();
    for owner in rules.traits.iter().filter(|owner| !owner.is_general()) {
        let Some(script) = owner.script else { continue };
        for &id in &rules.scripts[script].functions {
            let function = &rules[id];
            let is_hook = owner.hooks.iter().any(|hook| hook.span == function.span)
                || owner.modifiers.iter().any(|hook| hook.span == function.span);
            if !is_hook && !mentions.has_function(rules, id) {
                let message = format!("`{}` is not a hook, and nothing calls it", function.name);
                let hint = format!("`sandtable hooks {}` lists the names that hooks have", rules.id());
                let problem = Problem::new(message).at(function.span).hint(hint);
                problems.push(problem.hint_in_browser("the command `hooks` lists the names that hooks have"));
            }
        }
    }
    problems
}
