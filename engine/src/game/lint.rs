//! Things that load, but that are probably not what the designer meant.

use super::{Error, Game};
use crate::formation::View;
use crate::pack::{Base, Rules};
use crate::state::{CardId, TraitId, Value};
use crate::text::{Names, Problem, Report, normal};
use rustc_hash::{FxHashMap, FxHashSet};

/// Every phrase that some script has in quotes.
fn quoted(rules: &Rules) -> FxHashSet<String> {
    let phrases = rules
        .scripts
        .iter()
        .flat_map(|script| script.source.text.lines())
        .flat_map(|line| line.split('"').skip(1).step_by(2));
    phrases.map(|phrase| normal(phrase).into_owned()).collect()
}

/// The cards that a map, a line-up, an action or another card's stat names.
fn named_cards(rules: &Rules) -> FxHashSet<CardId> {
    let mut named: FxHashSet<CardId> = rules.map.fielded.iter().copied().collect();
    named.extend(
        rules
            .lineups
            .iter()
            .flat_map(|lineup| &lineup.cards)
            .chain(rules.actions.iter().flat_map(|action| &action.places)),
    );
    named.extend(
        rules.piles.iter().flat_map(|pile| &pile.cards).chain(rules.kinds.iter().map(|kind| &kind.back)),
    );
    for (base, _) in rules.card_ids().flat_map(|card| rules[card].stats.iter().flatten()) {
        let values = match base {
            Base::Fixed(Value::List(items)) => &items[..],
            Base::Fixed(value) => std::slice::from_ref(value),
            _ => &[],
        };
        named.extend(
            values.iter().filter_map(|value| if let Value::Card(card) = value { Some(*card) } else { None }),
        );
    }
    named
}

/// Functions in the script of a trait or card that are no hook, and that nothing mentions.
fn uncalled(rules: &Rules) -> Vec<Problem> {
    let mut mentions: FxHashMap<&str, usize> = FxHashMap::default();
    for word in rules
        .scripts
        .iter()
        .flat_map(|script| script.source.text.split(|c: char| !c.is_alphanumeric() && c != '_'))
    {
        *mentions.entry(word).or_default() += 1;
    }
    let mut problems = Vec::new();
    for (owner, script) in rules
        .traits
        .iter()
        .filter(|it| !it.is_general())
        .filter_map(|it| Some((it, &rules.scripts[it.script?])))
    {
        let is_hook = |span| {
            owner.hooks.iter().any(|hook| hook.span == span)
                || owner.modifiers.iter().any(|hook| hook.span == span)
        };
        for function in script
            .functions
            .iter()
            .map(|&id| &rules[id])
            .filter(|it| !is_hook(it.span) && mentions.get(&*it.name) == Some(&1))
        {
            let hint = format!("`sandtable hooks {}` lists the names that hooks have", rules.id());
            problems.push(
                Problem::new(format!("`{}` is not a hook, and nothing calls it", function.name))
                    .at(function.span)
                    .hint(hint),
            );
        }
    }
    problems
}

impl Game {
    /// Warnings of cards that nothing can bring into play, and of traits that nothing uses.
    pub fn unused(&mut self) -> Result<Report, Error> {
        self.look(None, |play| {
            let (rules, names, mut problems) = (play.rules, &play.rules.names, Vec::new());
            let (quoted, mut named) = (quoted(rules), named_cards(rules));
            let is_quoted = |names: &Names, index: usize| {
                let qualified = names.qualified(index);
                quoted.contains(qualified) || qualified.split_once('.').is_some_and(|(_, bare)| quoted.contains(bare))
            };
            if let Some(available) = &rules.available {
                named.extend(play.cards(available, View::of(None))?.iter().filter_map(|it| if let Value::Card(card) = it { Some(*card) } else { None }));
            }
            for card in rules.card_ids().filter(|card| !named.contains(card) && !is_quoted(&names.cards, card.index())) {
                let hint = "name it in another card's list, a map, a line-up or a script; if the general rules offer it, [game] `available` should fit it";
                problems.push(Problem::new(format!("nothing can bring `{}` into play", names.cards.name(card.index()))).at(rules[card].about.span).hint(hint));
            }
            let attached = rules.card_ids().flat_map(|card| &rules[card].traits).chain(&rules.game_traits).chain(&rules.player_traits);
            let attached: FxHashSet<TraitId> = attached.map(|attachment| attachment.id).collect();
            for (index, unused) in rules.traits.iter().enumerate().filter(|(_, it)| it.is_listable()) {
                if !attached.contains(&TraitId::new(index)) && !is_quoted(&names.traits, index) {
                    let problem = Problem::new(format!("nothing uses the trait `{}`", names.traits.name(index))).at(unused.about.span);
                    problems.push(problem.hint("list it in a card's `traits`, or `attach` it in a script"));
                }
            }
            problems.extend(uncalled(rules));
 Ok(rules.sources.report(problems.into_iter().map(Problem::warning).collect(), None))
        })
    }
}
