//! Parameters, variables and `this`: what they hold, and names that mean nothing.

use super::entries::{Entry, Given, hearers};
use super::facts::Fact;
use super::types::{Detail, Type};
use super::walker::{Variable, Walker};
use crate::script::api::sorts::{ANY, GAME, NONE, TRAIT};
use crate::script::errors::no_this;
use crate::script::globals::GLOBALS;
use crate::script::tree::{Kind, Node, Slot};
use crate::state::{Scope, Value};
use crate::text::{Problem, Span, did_you_mean, nearest};
use std::collections::BTreeSet;

impl<'a> Walker<'a, '_> {
    pub fn take_parameters(&mut self) {
        for variable in self.variables.iter_mut() {
            variable.is_relied_on = false;
        }
        for position in 0..self.here.function.parameters {
            let given = match self.entry {
                Some(entry) => self.given_by_engine(entry, position),
                // Another pack, or someone at the prompt, may always pass nothing.
                None => self.fact(Fact::Parameter(self.here.id, position)).or_nothing(),
            };
            self.store(Slot(position), given);
        }
    }

    fn given_by_engine(&mut self, entry: &Entry<'a>, position: usize) -> Type<'a> {
        let bearers = match entry.owner {
            Some(owner) if matches!(entry.given.first(), Some(Given::Bearer(_) | Given::BearerIn(_))) => {
                self.fact(Fact::Bearer(owner)).sorts | self.fact(Fact::AnyBearer).sorts
            }
            _ => NONE,
        };
        // A hook of an effect on the game is given no `me`, so its values come one place sooner.
        if bearers.meets(GAME) && bearers != ANY {
            return Type::ANY;
        }
        match entry.given.get(position) {
            Some(Given::Fixed(given)) => *given,
            Some(Given::Role(role)) => self.fact(*role).or_nothing(),
            Some(Given::Bearer(sorts)) => Type::of(bearers & *sorts),
            Some(Given::BearerIn(role)) => Type::of(bearers & hearers(self.fact(*role).sorts)),
            None => Type::ANY,
        }
    }

    /// Adds to what a variable may hold. If less was relied on, the function is read again.
    pub fn store(&mut self, slot: Slot, given: Type<'a>) {
        let Some(variable) = self.variables.get_mut(slot.0) else { return };
        let held = variable.held.or(given);
        if held != variable.held && variable.is_relied_on {
            self.facts.schedule(self.here.id);
        }
        variable.held = held;
    }

    /// What a variable holds, for something that only changes it.
    pub fn held(&mut self, slot: Slot) -> Type<'a> {
        let is_in_doubt = self.flow.has_modes && slot.0 < self.here.function.parameters;
        let Some(variable) = self.variables.get_mut(slot.0) else { return Type::ANY };
        variable.is_relied_on = true;
        if is_in_doubt || self.facts.are_abandoned {
            Type::ANY
        } else if variable.starts_empty && variable.held.is_blank() {
            Type::NONE
        } else {
            variable.held
        }
    }

    pub fn read_variable(&mut self, slot: Slot) -> Type<'a> {
        if let Some(variable) = self.variables.get_mut(slot.0) {
            variable.is_used = true;
        }
        self.held(slot)
    }

    pub fn declare(&mut self, slot: Slot, value: &'a Node) {
        let given = self.value(value);
        self.store(slot, given);
        if !matches!(value.kind, Kind::Constant { value: Value::Game, .. }) {
            self.check_variable_name(slot);
        }
        let Some(variable) = self.variables.get_mut(slot.0) else { return };
        match &value.kind {
            Kind::Literal(Value::Nothing) => variable.starts_empty = true,
            Kind::Property { property, .. } => variable.copy_of = Some(property.name.as_str()),
            _ => {}
        }
    }

    /// `option` and `window` are words that a script may well want for itself, and `game` is not.
    pub fn check_variable_name(&mut self, slot: Slot) {
        let function = self.here.function;
        if let Some(declared) = function.variables.get(slot.0)
            && declared.name == "game"
        {
            let problem = Problem::new("`game` is the game already, and this would hide it")
                .hint("give your variable another name");
            self.doubt(problem, declared.span);
        }
    }

    /// Reports each `let hp = me.hp; hp += 1;` whose variable is never looked at.
    pub fn check_changed_copies(&mut self) {
        let function = self.here.function;
        for (slot, declared) in function.variables.iter().enumerate() {
            let Some(&Variable { copy_of: Some(property), changed_at: Some(span), is_used: false, .. }) =
                self.variables.get(slot)
            else {
                continue;
            };
            let problem = Problem::new(format!("this changes only `{}`, which is a copy", declared.name))
                .hint(format!("change `.{property}` itself"));
            self.doubt(problem, span);
        }
    }

    /// Reports a change to a variable, or to the list or map in it, if it is only a closure's copy.
    pub fn check_is_no_copy(&mut self, changed: &Node) {
        let Kind::Variable(slot) = changed.kind else { return };
        if let Some(declared) = self.here.function.variables.get(slot.0)
            && declared.is_captured
            && self.is_reporting()
        {
            let problem = Problem::new(format!(
                "after `|...|`, `{}` is only a copy, so this change would be lost",
                declared.name
            ))
            .hint("use a `for` loop instead");
            self.refuse(problem, changed.span, true);
        }
    }

    pub fn this(&mut self, span: Span) -> Type<'a> {
        if self.flow.is_in_closure || self.here.script.index.is_none() {
            return Type::ANY;
        }
        match self.entry.map(|entry| entry.owner) {
            Some(Some(owner)) => return Type::with(TRAIT, Detail::Trait(owner)),
            Some(None) => self.report(no_this(), span),
            None if self.is_reporting() && !self.flow.has_modes => {
                self.findings.uses_of_this.entry(self.here.id).or_insert(span);
            }
            None => {}
        }
        Type::ANY
    }

    pub fn unknown_variable(&mut self, name: &str, span: Span) -> Type<'a> {
        if self.is_reporting() {
            let problem = self.no_such_variable(name);
            self.refuse(problem, span, true);
        }
        Type::ANY
    }

    fn no_such_variable(&self, name: &str) -> Problem {
        let script = self.here.script;
        let declared = script.functions.iter().flat_map(|function| &function.variables);
        let mut known: BTreeSet<&str> =
            declared.chain(&script.constants).map(|variable| variable.name.as_str()).collect();
        known.extend(GLOBALS.iter().map(|global| global.name));
        if self.here.function.variables.iter().any(|variable| variable.name == name) {
            return Problem::new(format!("`{name}` cannot be seen from here"))
                .hint("a variable ends with the `{ }` round its `let`; move that up and out");
        }
        if known.contains(name) {
            return Problem::new(format!("`{name}` cannot be seen from here"))
                .hint("a function sees only its own values and variables; pass it in");
        }
        let rules = self.rules;
        let is_hook = self.entry.is_some_and(|entry| entry.owner.is_some());
        let hint = if rules.player(name).is_some() {
            format!("only `eval` has one for each player; write `player(\"{name}\")`")
        } else if name.contains("::") {
            "a constant is its own script's; give that script a function that returns it".to_owned()
        } else if is_hook && matches!(name, "e" | "q") {
            format!("add `{name}` to the hook's parameters")
        } else if nearest(name, &known).is_some() {
            did_you_mean(name, &known)
        } else if rules.option(name).is_some() {
            format!("write `option.{name}`")
        } else if rules.token_field(name).is_some() || rules.counter(Scope::Player, name).is_some() {
            format!("say whose it is, with a dot before `{name}`")
        } else if rules.names.cards.get(name).is_some() || rules.names.traits.get(name).is_some() {
            format!("put it in quotes: `\"{name}\"`")
        } else {
            did_you_mean(name, &known)
        };
        Problem::new(format!("there is no variable `{name}`")).hint(hint)
    }
}
