//! What a game's scenarios never exercised.

use super::Outcome;
use sandtable_engine::pack::{Rules, Trait};
use sandtable_engine::text::Span;
use std::collections::{BTreeSet, HashSet};

#[derive(Debug, Default, serde::Serialize)]
pub struct Missed {
    /// Rule ids that no passing scenario has in its title.
    pub rules: Vec<String>,
    pub traits: Vec<String>,
    /// Hooks, modifiers and restrictions that never took effect, each with its place.
    pub hooks: Vec<String>,
    /// Formations that never matched.
    pub formations: Vec<String>,
}

impl Missed {
    pub fn new(rules: &Rules, outcomes: &[Outcome]) -> Self {
        let passed = || {
            outcomes
                .iter()
                .filter(|outcome| outcome.failure.is_none() && outcome.game.as_deref() == Some(rules.id()))
        };
        let named: BTreeSet<&str> =
            passed().flat_map(|outcome| outcome.title.split([' ', ',', ':', '(', ')'])).collect();
        // A game's own files come first whatever packs are added, so their spans are the same in every scenario.
        let exercised: HashSet<Span> = passed().flat_map(|outcome| &outcome.exercised).copied().collect();
        let hooks_of = |it: &Trait| {
            let modifiers = it
                .modifiers
                .iter()
                .map(|hook| (format!("modify.{}", rules.names.stats.name(hook.stat.index())), hook.span));
            modifiers
                .chain(it.hooks.iter().map(|hook| (rules.hook_name(hook), hook.span)))
                .collect::<Vec<_>>()
        };
        let mut missed = Self {
            rules: rules
                .rulebook
                .iter()
                .map(|rule| rule.name.clone())
                .filter(|id| !named.contains(&**id))
                .collect(),
            ..Self::default()
        };
        for (it, name) in rules.traits.iter().zip(rules.names.traits.iter()) {
            let (used, unused): (Vec<_>, Vec<_>) =
                hooks_of(it).into_iter().partition(|(_, span)| exercised.contains(span));
            missed.traits.extend(
                (!it.is_general() && used.is_empty() && !exercised.contains(&it.about.span))
                    .then(|| name.to_owned()),
            );
            let place = |span: Span| {
                rules.sources.locate(span).map(|location| location.to_string()).unwrap_or_default()
            };
            missed
                .hooks
                .extend(unused.into_iter().map(|(hook, span)| format!("{name}: {hook} ({})", place(span))));
        }
        let formations = rules.formations.iter().zip(rules.names.formations.iter());
        missed.formations = formations
            .filter(|(it, _)| !exercised.contains(&it.text.span))
            .map(|(_, name)| name.to_owned())
            .collect();
        missed
    }

    /// A line for each kind of thing that was missed.
    pub fn lines(&self, game: &str) -> Vec<String> {
        let kinds = [
            ("rules", &self.rules),
            ("traits", &self.traits),
            ("hooks", &self.hooks),
            ("formations", &self.formations),
        ];
        let lines = kinds
            .into_iter()
            .filter(|(_, missed)| !missed.is_empty())
            .map(|(kind, missed)| format!("{game}: {kind} not exercised: {}", missed.join(", ")));
        let lines: Vec<String> = lines.collect();
        if lines.is_empty() {
            vec![format!("{game}: every rule, trait, hook and formation is exercised")]
        } else {
            lines
        }
    }
}
