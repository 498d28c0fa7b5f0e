//! Follows values into the events, windows, queries, steps and effects that scripts name in quotes.

use super::declared::is_built_in;
use super::facts::Fact;
use super::types::{Quote, Type};
use super::walker::{Operand, Walker};
use crate::script::api::sorts::{ANY, BEARERS, GAME, LIST, MATCH, NUMBER, TOKEN, TOKENS, WORD};
use crate::script::api::{Naming, check_event_roles, check_roles};
use crate::script::tree::{Kind, Node};
use crate::state::{EventId, QueryId, RoleId, TraitId, WindowId};
use crate::text::{Problem, Result, did_you_mean};

/// What a word was found to name, where a call's result depends on that.
#[derive(Clone, Copy)]
pub(super) enum Named {
    Event(EventId),
    Query(QueryId),
    /// No value has reached the word so far.
    NotYet,
    Unknown,
}

impl<'a> Walker<'a, '_> {
    /// Gives values to whatever a word names.
    pub fn link(&mut self, naming: Naming, name: Operand<'a>, values: &[Operand<'a>]) -> Named {
        if name.found.is_blank() {
            return Named::NotYet;
        }
        let Some(quote) = name.found.quote() else {
            self.link_unnamed(naming, values.len());
            return Named::Unknown;
        };
        match self.link_named(naming, quote, values) {
            Ok(named) => named,
            Err(problem) => {
                let was_refused = matches!(name.node.kind, Kind::Literal(_));
                self.report_quote(problem, quote, name.node.span, was_refused);
                Named::Unknown
            }
        }
    }

    fn link_named(&mut self, naming: Naming, quote: Quote<'a>, values: &[Operand<'a>]) -> Result<Named> {
        let rules = self.rules;
        let lookup = self.lookup();
        let name = quote.text;
        match naming {
            Naming::Event => {
                let id = lookup.event(name)?;
                self.note_raised(id);
                check_event_roles(rules, name, &rules[id], values.len())?;
                self.fill_event(id, values);
                for position in values.len()..rules[id].roles.len() {
                    self.facts.learn(Fact::EventRole(id, position), Type::ANY);
                }
                Ok(Named::Event(id))
            }
            Naming::Query => {
                let id = lookup.query(name)?;
                self.note_asked(id);
                check_roles(rules, name, &rules[id].roles, values.len())?;
                for (position, value) in values.iter().enumerate() {
                    self.facts.learn(Fact::QueryRole(id, position), value.found);
                }
                Ok(Named::Query(id))
            }
            Naming::Window => {
                let id = lookup.window(name)?;
                check_roles(rules, name, &rules[id].roles, values.len())?;
                for (position, value) in values.iter().enumerate() {
                    self.facts.learn(Fact::WindowRole(id, position), value.found);
                }
                Ok(Named::Unknown)
            }
            _ => {
                self.link_step(quote, values)?;
                Ok(Named::Unknown)
            }
        }
    }

    fn link_step(&mut self, quote: Quote<'a>, values: &[Operand<'a>]) -> Result<()> {
        let modules = &self.rules.names.modules;
        let module = quote.text.split_once("::").and_then(|(module, _)| modules.get(module));
        if self.rules.scripts.is_empty() || module.is_some_and(|module| self.is_broken(module)) {
            return Ok(());
        }
        let id = self.lookup().function(self.here.script.index.unwrap_or(0), quote.text, values.len())?;
        self.pass(id, values, false, quote.span);
        Ok(())
    }

    /// A word that is worked out may name anything that has so many roles.
    fn link_unnamed(&mut self, naming: Naming, count: usize) {
        let rules = self.rules;
        let mut roles = Vec::new();
        for (index, event) in rules.events.iter().enumerate() {
            if naming == Naming::Event
                && (event.required_roles..=event.roles.len()).contains(&count)
                && !is_built_in(event)
            {
                self.note_raised(EventId::new(index));
                roles.extend((0..count).map(|position| Fact::EventRole(EventId::new(index), position)));
            }
        }
        for (index, query) in rules.queries.iter().enumerate() {
            if naming == Naming::Query && query.roles.len() == count {
                self.note_asked(QueryId::new(index));
                roles.extend((0..count).map(|position| Fact::QueryRole(QueryId::new(index), position)));
            }
        }
        for (index, window) in rules.windows.iter().enumerate() {
            if naming == Naming::Window && window.roles.len() == count {
                roles.extend((0..count).map(|position| Fact::WindowRole(WindowId::new(index), position)));
            }
        }
        self.findings.work += roles.len();
        for role in roles {
            self.facts.learn(role, Type::ANY);
        }
    }

    fn note_raised(&mut self, id: EventId) {
        if self.is_reporting() {
            self.findings.raised.insert(id);
        }
    }

    fn note_asked(&mut self, id: QueryId) {
        if self.is_reporting() {
            self.findings.asked.insert(id);
        }
    }

    fn fill_event(&mut self, id: EventId, values: &[Operand<'a>]) {
        let rules = self.rules;
        for (position, (role, &value)) in rules[id].roles.iter().zip(values).enumerate() {
            self.facts.learn(Fact::EventRole(id, position), value.found);
            self.check_role_filling(
                Fact::RoleNeed(id, position),
                rules.names.roles.name(role.index()),
                value,
            );
        }
    }

    /// One role may hold a token here and a player there, so only a number is held against anything else.
    pub fn check_role_filling(&mut self, need: Fact, role: &str, value: Operand<'a>) {
        let needed = self.fact(need).sorts;
        if needed == NUMBER && self.open_parameter(value.node).is_some() {
            self.need(value.node, Type::of(NUMBER));
        }
        let is_about_numbers = needed == NUMBER || value.sorts().is_only(NUMBER);
        if is_about_numbers
            && !needed.is_empty()
            && !value.found.is_blank()
            && self.is_wrong(value.sorts(), needed)
        {
            let used_as = if needed == NUMBER { "as a number" } else { "as no number can be" };
            let message =
                format!("scripts use the role `{role}` {used_as}, but this is {}", value.sorts().noun());
            let lists = "lists each event's roles, in the order that `raise` takes them";
            let problem = Problem::new(message).hint(format!("`sandtable hooks` {lists}"));
            self.report(problem.hint_in_browser(format!("the command `hooks` {lists}")), value.node.span);
        }
    }

    pub fn named_trait(&self, name: Type<'a>) -> Option<TraitId> {
        let found = self.rules.names.traits.lookup(name.quote()?.text, self.here.script.pack);
        let index = found.ok().flatten().filter(|&index| index < self.rules.traits.len())?;
        Some(TraitId::new(index))
    }

    /// Follows the bearers, trait and values that `attach` or `bind` is given.
    pub fn link_effect(&mut self, given: &[Operand<'a>]) {
        let [bearers, name, rest @ ..] = given else { return };
        if name.sorts().is_empty() {
            return;
        }
        let id = self.named_trait(name.found);
        let mut sorts = bearers.sorts() & BEARERS;
        if bearers.sorts().meets(TOKENS | MATCH | LIST | WORD) {
            sorts |= TOKEN;
        }
        match id {
            Some(id) if bearers.sorts() == ANY => self.facts.learn(Fact::Bearer(id), Type::of(sorts - GAME)),
            Some(id) => self.facts.learn(Fact::Bearer(id), Type::of(sorts)),
            // Where neither is known, tokens are far the likeliest.
            None if bearers.sorts() == ANY => self.facts.learn(Fact::AnyBearer, Type::of(TOKEN)),
            None => self.facts.learn(Fact::AnyBearer, Type::of(sorts)),
        }
        if let Some(values) = rest.first() {
            self.link_own_values(id, values.node);
        }
    }

    /// The types of a map's items are not kept, so a value that is not written out may be anything.
    fn link_own_values(&mut self, id: Option<TraitId>, values: &'a Node) {
        let rules = self.rules;
        let Kind::Map(entries) = &values.kind else {
            for (index, declared) in rules.traits.iter().enumerate() {
                for (role, _) in &declared.values {
                    if id.is_none_or(|id| id.index() == index) {
                        self.facts.learn(Fact::OwnValue(*role), Type::ANY);
                    }
                }
            }
            return;
        };
        for (key, value) in entries {
            let role = rules.names.roles.get(key).map(RoleId::new);
            if let Some(role) = role {
                let found =
                    if let Kind::Literal(value) = &value.kind { Type::of_value(value) } else { Type::ANY };
                self.facts.learn(Fact::OwnValue(role), found);
            }
            if let Some(id) = id
                && self.is_reporting()
                && !rules[id].values.iter().any(|(known, _)| Some(*known) == role)
            {
                let known = rules[id].values.iter().map(|(known, _)| rules.names.roles.name(known.index()));
                let problem =
                    Problem::new(format!("the trait has no value `{key}`")).hint(did_you_mean(key, known));
                self.report(problem, value.span);
            }
        }
    }
}
