//! Reads `[standing]`.

use crate::formation::Field;
use crate::pack::facts::own_bases;
use crate::pack::loader::Loader;
use crate::pack::model::{Base, Change, Consequence, CounterType, ListOf, StandingRule};
use crate::pack::rules::Rules;
use crate::pack::source::{Definition, Fields, Overrides};
use crate::state::{Scope, StatId};
use crate::text::Problem;

const CONSEQUENCES: [&str; 3] = ["destroy", "loses_without", "run"];

/// How many stats that are worked out `of` one another are looked through.
const DEEPEST_STEADY: usize = 4;

impl Loader<'_> {
    pub fn read_standing_rules(&mut self, definitions: &[Definition], overrides: &Overrides) {
        for definition in definitions {
            let part_of = self.enclosing_trait(definition);
            let holders_pack = part_of.and_then(|id| self.rules.pack_of(self.rules[id].about.span));
            // It goes with the trait or victory that it was written in.
            if holders_pack.is_some_and(|pack| overrides.contains(pack, definition.pack)) {
                continue;
            }
            if let Some(rule) = self.standing_rule(definition)
                && !part_of.is_some_and(|id| self.rules.map.foreign_victories.contains(&id))
            {
                self.rules.standing.push(rule);
            }
        }
    }

    fn standing_rule(&mut self, definition: &Definition) -> Option<StandingRule> {
        let node = &definition.node;
        let mut fields = Fields::of(node, "a standing rule", self.mistakes);
        let about = self.about(&mut fields, &definition.id);
        let has = |key: &str| node.get(key).is_some();
        let mut parameters = Vec::new();
        if has("loses_without") {
            parameters.push("player".to_owned());
        } else if has("destroy") || has("each") {
            parameters.push("token".to_owned());
        }
        let condition = fields.read("if", |node| self.snippet(node, &parameters));
        let destroyed = fields.read("destroy", |node| self.choice_selector(node, &[]));
        let needed = fields.read("loses_without", |node| self.choice_selector(node, &[]));
        let each = fields.read("each", |node| self.choice_selector(node, &[]));
        let script = fields.read("run", |node| self.snippet(node, &parameters));
        fields.finish();

        let mistake = if CONSEQUENCES.into_iter().filter(|key| has(key)).count() != 1 {
            Some("a standing rule has one of `destroy`, `loses_without` and `run`")
        } else if has("run") && !has("if") && !has("each") {
            Some("this would run for ever: it needs `if` or `each` to say when")
        } else if has("each") && !has("run") {
            Some("`each` goes only with `run`")
        } else {
            None
        };
        if let Some(mistake) = mistake {
            let problem = Problem::new(mistake).at(definition.id.span);
            self.mistakes.add(problem.hint("for example, `destroy = \"unit hp_left <= 0\"`"));
            return None;
        }
        let consequence = match (destroyed, needed) {
            (Some(tokens), _) => Consequence::Destroy(tokens),
            (_, Some(needed)) => Consequence::LosesWithout(needed),
            _ => Consequence::Run { each, script: script? },
        };
        let steady_parts = match &consequence {
            Consequence::Destroy(selector) | Consequence::Run { each: Some(selector), .. } => {
                selector.steady_parts(&|field| is_steady(&self.rules, field, 0))
            }
            _ => Vec::new(),
        };
        Some(StandingRule {
            steady_parts,
            about,
            part_of: self.enclosing_trait(definition),
            condition,
            consequence,
        })
    }
}

/// Whether a token's stat or counter changes only with its own card, owner, counters and effects. `depth`
/// counts the stats that led to this one.
fn is_steady(rules: &Rules, field: Field, depth: usize) -> bool {
    match field {
        Field::Counter(id) => {
            let holds_tokens =
                matches!(rules[id].kind, CounterType::Token | CounterType::List(ListOf::Tokens));
            id.scope == Scope::Token && rules[id].resets.is_none() && !holds_tokens
        }
        Field::Stat(id) => depth < DEEPEST_STEADY && is_steady_stat(rules, id, depth + 1),
    }
}

fn is_steady_stat(rules: &Rules, id: StatId, depth: usize) -> bool {
    let mut bases: Vec<&Base> = rules[id].default.iter().collect();
    for card in &rules.cards {
        bases.extend(own_bases(card, id));
    }
    let mut fields: Vec<Field> = rules[id].less.into_iter().map(Field::Counter).collect();
    for base in bases {
        match *base {
            Base::Fixed(_) => {}
            Base::Stat(other) if fields.contains(&Field::Stat(other)) => {}
            Base::Stat(other) => fields.push(Field::Stat(other)),
            Base::Cells(_) | Base::Formula(_) => return false,
        }
    }
    for declared in &rules.traits {
        let is_conditional = declared.affects.is_some() || declared.when.is_some();
        let mut hooks = declared.modifiers.iter().filter(|hook| hook.stat == id);
        if hooks.any(|hook| is_conditional || !matches!(hook.change, Change::Fixed(_) | Change::Own(..))) {
            return false;
        }
    }
    fields.into_iter().all(|field| is_steady(rules, field, depth))
}
