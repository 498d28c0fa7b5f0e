//! `=`, `+=` and their like: what may be set, and to what.

use super::declared::counter_type;
use super::facts::Fact;
use super::hints::fix;
use super::release;
use super::types::{Detail, Type};
use super::walker::{Operand, Walker};
use crate::formation::Field;
use crate::script::api::sorts::{
    ANY, BEARERS, CARD, CELL, CELLS, EVENT, FLAG, GAME, LIST, MAP, NONE, NUMBER, OPTIONS, PLAYER, Sorts,
    TOKEN, TOKENS, TRAIT, WINDOW,
};
use crate::script::api::{Property, stat_is_fixed};
use crate::script::tree::{Kind, Node, Operator};
use crate::text::{Problem, Span};

/// An assignment to a property.
#[derive(Clone, Copy)]
struct Setting<'a> {
    subject: Type<'a>,
    property: &'a Property,
    /// The property's new value.
    given: Type<'a>,
    span: Span,
}

impl<'a> Walker<'a, '_> {
    pub fn assign(&mut self, target: &'a Node, operator: Option<Operator>, value: &'a Node, span: Span) {
        let value = self.operand(value);
        match &target.kind {
            Kind::Variable(slot) => {
                self.check_is_no_copy(target);
                let mut given = value.found;
                if let Some(operator) = operator {
                    let before = Operand { node: target, found: self.held(*slot) };
                    given = self.combined(operator, before, value, span);
                }
                self.store(*slot, given);
                self.note_mode(target);
                if let Some(variable) = self.variables.get_mut(slot.0) {
                    variable.changed_at = Some(target.span);
                }
            }
            Kind::Property { subject, property, .. } => {
                let subject = self.operand(subject);
                if subject.sorts().is_only(MAP) {
                    self.check_is_no_copy(subject.node);
                }
                self.note_key(subject.sorts(), Some(property.name.as_str()));
                let before = Operand { node: target, found: self.property(subject, property, target.span) };
                if before.sorts().is_only(NUMBER) && subject.sorts().is_only(BEARERS) {
                    self.need(value.node, Type::of(NUMBER));
                }
                let given = match operator {
                    Some(operator) => self.combined(operator, before, value, span),
                    None => value.found,
                };
                self.set(Setting { subject: subject.found, property, given, span: target.span });
                if let Some(role) = self.role_need(target) {
                    self.check_role_filling(role, &property.name, Operand { node: value.node, found: given });
                }
            }
            Kind::Index { subject, index, .. } => {
                self.check_is_no_copy(subject);
                let subject = self.indexed(subject);
                let index = self.operand(index);
                self.note_key(subject.sorts(), index.found.quote().map(|quote| quote.text));
                self.item(subject, index, target.span);
                self.add_item(subject, if operator.is_some() { Type::ANY } else { value.found });
                self.check_is_not_constant(subject.node);
            }
            _ => {
                self.value(target);
                self.check_is_not_constant(target);
            }
        }
    }

    /// What `+=` or its like leaves.
    fn combined(
        &mut self,
        operator: Operator,
        before: Operand<'a>,
        value: Operand<'a>,
        span: Span,
    ) -> Type<'a> {
        if operator != Operator::Add || !before.sorts().meets(LIST) {
            return self.arithmetic(operator, before, value, span);
        }
        if !before.sorts().is_only(LIST) {
            return Type::ANY;
        }
        // A list is added item by item, and anything else as one item.
        let items = before.found.items | value.found.items | (value.sorts() - LIST);
        Type { sorts: LIST, items, detail: Detail::Unknown }
    }

    /// Notes that a list in a variable may come to hold something more.
    pub fn add_item(&mut self, list: Operand<'a>, item: Type<'a>) {
        if let Kind::Variable(slot) = list.node.kind
            && list.sorts().meets(LIST)
        {
            self.store(slot, item.listed());
        }
    }

    /// Notes that a map is given a key, or with `None` one that is worked out.
    pub fn note_key(&mut self, subject: Sorts, key: Option<&'a str>) {
        if subject == ANY || !subject.meets(MAP) {
            return;
        }
        match key {
            Some(key) => {
                self.findings.added_keys.insert(key);
            }
            None => self.findings.has_computed_keys = true,
        }
    }

    fn check_is_not_constant(&mut self, node: &Node) {
        if let Kind::Constant { name, .. } = &node.kind {
            let problem = Problem::new(format!("`{name}` is a constant, and cannot be changed"))
                .hint("scripts remember nothing between calls; keep what changes in a counter");
            self.report(problem, node.span);
        }
    }

    fn set(&mut self, setting: Setting<'a>) {
        let Setting { subject, property, given, span } = setting;
        let name = property.name.as_str();
        if let Some(role) = property.role {
            if subject.sorts.meets(EVENT) {
                self.facts.learn(Fact::ChangedRole(role), given);
            }
            if subject.sorts.meets(TRAIT) {
                self.facts.learn(Fact::OwnValue(role), given);
            }
        }
        if !self.is_reporting() || !property.exists() || (subject.sorts.meets(MAP) && subject.sorts != ANY) {
            return;
        }
        let is_unknown = subject.sorts == ANY || subject.sorts.is_empty();
        if is_unknown && self.may_be_key(subject.sorts, name) {
            return;
        }
        if property.is_only_a_stat() {
            let was_refused = !release::took_for_key(self.source(), name);
            self.refuse(stat_is_fixed(name), span, was_refused);
            return;
        }
        // That the subject lacks the property has been reported.
        if !is_unknown && self.property_of(subject, property).is_none() {
            return;
        }
        if is_unknown || subject.sorts.meets(settable_on(property)) {
            self.note_change(&format!(".{name} ="), span);
            self.check_new_value(setting);
        } else {
            self.report(cannot_be_set(subject.sorts, property), span);
        }
    }

    fn check_new_value(&mut self, setting: Setting<'a>) {
        let Setting { subject, property, given, span } = setting;
        let name = property.name.as_str();
        if subject.sorts.is_only(EVENT) && matches!(subject.detail, Detail::Event { is_open: false, .. }) {
            let problem = Problem::new("only a `before` hook can change an event")
                .hint("by now it has happened; make this change in a `before_` hook");
            return self.report(problem, span);
        }
        let counter = match property.token_field {
            Some(Field::Counter(counter)) if subject.sorts.is_only(TOKEN | CARD) => Some(counter),
            _ if subject.sorts.is_only(PLAYER) => property.player_counter,
            _ if subject.sorts.is_only(GAME) => property.game_counter,
            _ => None,
        };
        let rules = self.rules;
        let counter = match property.cell_figure {
            Some(figure) if subject.sorts.is_only(CELL) => Some(&rules.cell_figures[figure]),
            _ => counter.map(|counter| &rules[counter]),
        };
        let held = match counter {
            Some(counter) => counter_type(counter).sorts,
            None if subject.sorts.is_only(GAME) => PLAYER,
            None => return,
        };
        let taken = if held == LIST { LIST | TOKENS | CELLS } else { held };
        if given.sorts.is_never(taken) {
            let what = if counter.is_some() { "the counter " } else { "" };
            let message = format!("{what}`{name}` holds {}, not {}", held.noun(), given.sorts.noun());
            let fix = if held == FLAG && given.sorts.is_only(NUMBER) { None } else { fix(given.sorts, held) };
            let hint = fix.map_or_else(|| format!("set it to {}", held.noun()), str::to_owned);
            self.report(Problem::new(message).hint(hint), span);
        }
    }
}

/// The sorts of thing on which a property can be set.
fn settable_on(property: &Property) -> Sorts {
    let mut sorts = NONE;
    if matches!(property.token_field, Some(Field::Counter(_))) {
        sorts |= TOKEN | CARD;
    }
    if property.player_counter.is_some() {
        sorts |= PLAYER;
    }
    if property.game_counter.is_some() || property.name == "first" {
        sorts |= GAME;
    }
    if property.cell_figure.is_some() {
        sorts |= CELL;
    }
    if property.role.is_some() {
        sorts |= EVENT | TRAIT;
    }
    sorts
}

fn cannot_be_set(subject: Sorts, property: &Property) -> Problem {
    let name = property.name.as_str();
    if subject.is_only(TOKEN | CARD) && matches!(property.token_field, Some(Field::Stat(_))) {
        return stat_is_fixed(name);
    }
    let hint = match name {
        _ if subject.is_only(OPTIONS) => "options are fixed when the game loads; use a game counter",
        _ if subject.is_only(WINDOW) => "a window keeps the values that `ask` gave it",
        "cell" | "token" => "use `move_to`",
        "owner" => "use `give_to`",
        "card" => "use `turn_into`",
        "facing" => "use `face`",
        "alive" => "use `destroy`",
        "holder" => "use `put_inside`",
        "pile" => "use `put_in_pile`",
        "seen_by" => "use `conceal` or `reveal`",
        "eliminated" => "use `eliminate`",
        "happened" => "use `cancel`, in a `before_` hook",
        "phase" => "`end_phase()` closes the phase",
        "running" | "ends_at" => "use `start`, `stop` or `delay`",
        _ => "keep what changes in a counter",
    };
    Problem::new(format!("the `{name}` of {} cannot be set", subject.noun())).hint(hint)
}
