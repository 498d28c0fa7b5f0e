//! What a game's scenarios never exercised.

use super::runner::Outcome;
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

/// The name and place of each of a trait's modifiers and hooks.
fn hooks_of(rules: &Rules, declared: &Trait) -> Vec<(String, Span)> {
    let mut hooks = Vec::new();
    for modifier in &declared.modifiers {
        hooks.push((format!("modify.{}", rules.names.stats.name(modifier.stat.index())), modifier.span));
    }
    for hook in &declared.hooks {
        hooks.push((rules.hook_name(hook), hook.span));
    }
    hooks
}

impl Missed {
    pub fn new(rules: &Rules, outcomes: &[Outcome]) -> Self {
        let mut named = BTreeSet::new();
        // A game's own files come first whatever packs are added, so their spans are the same in every
        // scenario.
        let mut exercised: HashSet<Span> = HashSet::new();
        for outcome in outcomes {
            if outcome.failure.is_none() && outcome.game.as_deref() == Some(rules.id()) {
                named.extend(outcome.title.split([' ', ',', ':', '(', ')']));
                exercised.extend(&outcome.exercised);
            }
        }

        let mut missed = Self::default();
        for rule in &rules.rulebook {
            if !named.contains(&*rule.name) {
                missed.rules.push(rule.name.clone());
            }
        }
        for (declared, name) in rules.traits.iter().zip(rules.names.traits.iter()) {
            let mut is_used = declared.is_general() || exercised.contains(&declared.about.span);
            for (hook, span) in hooks_of(rules, declared) {
                if exercised.contains(&span) {
                    is_used = true;
                } else {
                    let place = rules.sources.locate(span).map(|place| place.to_string()).unwrap_or_default();
                    missed.hooks.push(format!("{name}: {hook} ({place})"));
                }
            }
            if !is_used {
                missed.traits.push(name.to_owned());
            }
        }
        for (formation, name) in rules.formations.iter().zip(rules.names.formations.iter()) {
            if !exercised.contains(&formation.text.span) {
                missed.formations.push(name.to_owned());
            }
        }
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
        let mut lines = Vec::new();
        for (kind, missed) in kinds {
            if !missed.is_empty() {
                lines.push(format!("{game}: {kind} not exercised: {}", missed.join(", ")));
            }
        }
        if lines.is_empty() {
            lines.push(format!("{game}: every rule, trait, hook and formation is exercised"));
        }
        lines
    }
}
