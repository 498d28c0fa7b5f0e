//! Reports a property that a thing lacks, and says where it may be found instead.

use super::entries::{Entry, Purpose};
use super::mentions::Mentions;
use super::properties::owners_of;
use super::release;
use super::types::Detail;
use super::walker::{Operand, Walker};
use crate::formation::Field;
use crate::pack::Rules;
use crate::script::api::sorts::{
    ANY, CARD, CELL, CELLS, EVENT, GAME, LIST, MAP, MATCH, NOTHING, OPTIONS, PLAYER, Sorts, TOKEN, TOKENS,
    TRAIT, WINDOW,
};
use crate::script::api::{Property, natives};
use crate::script::library;
use crate::script::tree::{Kind, Node, Slot};
use crate::state::Value;
use crate::text::{Problem, Span, did_you_mean};

/// What lacks a property, what has it, and the way from the one to the other. `NAME` is the property.
const WAYS: &[(Sorts, Sorts, &str)] = &[
    (CELL, TOKEN, "its token is `.token`, so write `.token.NAME`"),
    (CELLS, CELL, "take one with `.first`, or go through them with `for`"),
    (CELLS, TOKEN, "the tokens on them are `.tokens`; go through those with `for`"),
    (Sorts::of(&[TOKENS, MATCH, LIST]), Sorts::of(&[TOKEN, PLAYER]), "take one with `[0]`, or use `for`"),
    (LIST, TOKENS, "take one item with `[0]`, or go through them with `for`"),
    (Sorts::of(&[TOKEN, CARD]), CARD, "its card has, so write `.card.NAME`"),
    (Sorts::of(&[TOKEN, CARD]), PLAYER, "its owner has, so write `.owner.NAME`"),
    (Sorts::of(&[TOKEN, CARD]), CELL, "its cell has, so write `.cell.NAME`"),
    (CARD, TOKEN, "only a token has one"),
    (TRAIT, TOKEN, "what the trait is on is `.bearer`, or `me` in its hooks"),
    (GAME, PLAYER, "each player has, as in `game.player.NAME`"),
    (NOTHING, ANY, "a function gives the value of its last line, or of a `return`"),
    (ANY, OPTIONS, "write `option.NAME`"),
    (Sorts::of(&[TOKEN, CARD, PLAYER, OPTIONS]), GAME, "write `game.NAME`"),
];

impl<'a> Walker<'a, '_> {
    pub fn check_property(&mut self, subject: Operand<'a>, property: &Property, is_had: bool, span: Span) {
        let name = property.name.as_str();
        if self.check_key_of_constant(subject.node, name, span) {
            return;
        }
        if !property.exists() && !library::has_property(name) {
            if !self.may_be_key(subject.sorts(), name) {
                let was_refused = !release::took_for_key(self.source(), name);
                self.refuse(nothing_has(self.rules, name), span, was_refused);
            }
        } else if is_had {
            self.check_role_of_window(subject.sorts(), property, span);
            self.check_stat_reads_itself(subject.node, property, span);
        } else if !subject.sorts().is_empty() {
            let was_refused = self.flow.indexed != Some(span) && self.was_known_to_release(subject, property);
            let problem = self.lacks(subject, property, was_refused);
            self.refuse(problem, span, was_refused);
        }
    }

    /// Whether something of these sorts may be a map with this key.
    pub fn may_be_key(&mut self, subject: Sorts, name: &str) -> bool {
        if !subject.is_empty() && !subject.meets(MAP) {
            return false;
        }
        let rules = self.rules;
        let trees = self.trees.iter().chain([self.here.script]);
        let findings = &mut *self.findings;
        (self.flow.is_before_default && subject != ANY)
            || findings.has_computed_keys
            || (self.facts.are_partial && subject.meets(MAP))
            || findings.added_keys.contains(name)
            || findings.mentions.get_or_insert_with(|| Mentions::of(rules, trees)).has_key(name)
    }

    fn lacks(&mut self, subject: Operand<'a>, property: &Property, was_refused: bool) -> Problem {
        let name = property.name.as_str();
        let sorts = subject.sorts();
        let what = match subject.found.detail {
            Detail::Event { .. } if sorts.is_only(EVENT) => "this event".to_owned(),
            Detail::Query(_) if sorts.is_only(EVENT) => "this query".to_owned(),
            Detail::Trait(id) if sorts.is_only(TRAIT) => {
                format!("the trait `{}`", self.rules.names.traits.name(id.index()))
            }
            _ if sorts.is_only(OPTIONS) => "`option`".to_owned(),
            _ if sorts.is_only(WINDOW) => "the window".to_owned(),
            _ if was_refused && sorts.is_only(TOKEN | CARD) => (TOKEN | CARD).noun(),
            _ => sorts.noun(),
        };
        let owners = owners_of(property);
        let way = WAYS.iter().find(|(from, to, _)| sorts.is_only(*from) && owners.meets(*to));
        let hint = match way {
            Some((.., way)) => way.replace("NAME", name),
            None if self.is_own_value(name) => {
                format!("that is one of the trait's values, so write `this.{name}`")
            }
            None => {
                let mut known = Vec::new();
                for (other, meaning) in Property::all(self.rules) {
                    if self.property_of(subject.found, &meaning).is_some() {
                        known.push(other);
                    }
                }
                did_you_mean(name, known)
            }
        };
        Problem::new(format!("{what} has no `{name}`")).hint(hint)
    }

    fn is_own_value(&self, name: &str) -> bool {
        let Some(owner) = self.entry.and_then(|entry| entry.owner) else { return false };
        self.rules[owner].values.iter().any(|(role, _)| self.rules.names.roles.name(role.index()) == name)
    }

    /// Whether the first release knew what this subject is, and that it lacks the property.
    fn was_known_to_release(&self, subject: Operand<'a>, property: &Property) -> bool {
        let (name, is_known) = match &subject.node.kind {
            Kind::Constant { name, value } => (name.as_str(), matches!(value, Value::Game | Value::Options)),
            Kind::Variable(slot) if slot.0 < self.here.function.parameters => {
                let Some(declared) = self.here.function.variables.get(slot.0) else { return false };
                (declared.name.as_str(), self.is_typed_by_hook(&declared.name, *slot, property))
            }
            _ => return false,
        };
        is_known && !release::took_for_local(self.source(), name)
    }

    fn is_typed_by_hook(&self, name: &str, slot: Slot, property: &Property) -> bool {
        let Some(&Entry { purpose, owner: Some(owner), .. }) = self.entry else { return false };
        match name {
            _ if matches!(purpose, Purpose::Modifier(_)) => false,
            "e" => purpose.may_change_the_game(),
            "q" => !purpose.may_change_the_game(),
            "me" if slot.0 == 0 && !owners_of(property).meets(TOKEN | CARD) => {
                self.rules.cards.iter().flat_map(|card| &card.traits).any(|listed| listed.id == owner)
            }
            _ => false,
        }
    }

    /// In an action that answers some windows, a role that they all lack is always nothing.
    fn check_role_of_window(&mut self, subject: Sorts, property: &Property, span: Span) {
        let Some(action) = self.entry.and_then(|entry| entry.action) else { return };
        let Some(role) = property.role else { return };
        if subject != WINDOW || self.flow.is_before_default || property.name == "name" {
            return;
        }
        let rules = self.rules;
        let answered: Vec<_> =
            rules.windows.iter().filter(|window| window.actions.contains(&action)).collect();
        if answered.is_empty() || answered.iter().any(|window| window.roles.contains(&role)) {
            return;
        }
        let roles = answered.iter().flat_map(|window| &window.roles);
        let hint = did_you_mean(&property.name, roles.map(|role| rules.names.roles.name(role.index())));
        let message = format!("no window that this action answers has the role `{}`", property.name);
        self.report(Problem::new(message).hint(hint), span);
    }

    fn check_stat_reads_itself(&mut self, subject: &Node, property: &Property, span: Span) {
        let Some(entry) = self.entry else { return };
        let (Purpose::Modifier(stat) | Purpose::Formula(stat)) = entry.purpose else { return };
        let is_aura = entry.owner.is_some_and(|owner| self.rules[owner].affects.is_some());
        let changed = if is_aura { entry.given.len().saturating_sub(1) } else { 0 };
        if property.token_field == Some(Field::Stat(stat))
            && changed < self.here.function.parameters
            && matches!(subject.kind, Kind::Variable(slot) if slot.0 == changed)
        {
            let problem = Problem::new(format!("working out `{}` would need itself", property.name))
                .hint("use other stats or counters; `times(2)` and `at_most(3)` act on the value so far");
            self.report(problem, span);
        }
    }
}

fn nothing_has(rules: &Rules, name: &str) -> Problem {
    let hint = match natives().find(|native| native.form.name() == name) {
        Some(native) => format!("`{name}` is a function; the form is `{}`", native.form.text),
        None => did_you_mean(name, Property::all(rules).into_keys()),
    };
    Problem::new(format!("nothing has a stat, counter or role `{name}`")).hint(hint)
}
