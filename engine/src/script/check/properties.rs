//! What a dot or a `[...]` reads from each sort of thing.

use super::declared::{counter_type, option_type, stat_type};
use super::facts::Fact;
use super::types::{Detail, Type};
use super::walker::{Operand, Walker};
use crate::formation::Field;
use crate::pack::{Base, Card};
use crate::script::api::Property;
use crate::script::api::sorts::{
    ANY, CARD, CELL, CELLS, EVENT, FLAG, GAME, LIST, MAP, MATCH, NONE, NUMBER, OPTIONS, PLAYER, RANGE, SETS,
    Sorts, TOKEN, TOKENS, TRAIT, WINDOW, WORD,
};
use crate::script::errors::KEY_HINT;
use crate::script::tree::{Kind, Node};
use crate::state::{RoleId, Value, WindowId};
use crate::text::{Problem, Span, did_you_mean};
use smallvec::SmallVec;

impl<'a> Walker<'a, '_> {
    pub fn property(&mut self, subject: Operand<'a>, property: &'a Property, span: Span) -> Type<'a> {
        let owners = owners_of(property);
        if owners != MAP {
            self.need(subject.node, Type::of(owners));
        }
        let found = self.property_of(subject.found, property);
        if self.is_reporting() {
            self.check_property(subject, property, found.is_some(), span);
        }
        found.unwrap_or(Type::NONE)
    }

    /// `None` if nothing of this type has the property.
    pub fn property_of(&mut self, subject: Type<'a>, property: &Property) -> Option<Type<'a>> {
        let rules = self.rules;
        let sorts = subject.sorts;
        if sorts.meets(MAP) {
            return Some(Type::ANY);
        }
        let mut meanings: SmallVec<[Type<'a>; 4]> = SmallVec::new();
        if sorts.meets(TOKEN | CARD)
            && let Some(field) = property.token_field
        {
            meanings.push(self.field(field));
        }
        for (owner, counter) in [(PLAYER, property.player_counter), (GAME, property.game_counter)] {
            if sorts.meets(owner)
                && let Some(counter) = counter
            {
                meanings.push(counter_type(&rules[counter]));
            }
        }
        if sorts.meets(CELL)
            && let Some(figure) = property.cell_figure
        {
            meanings.push(counter_type(&rules.cell_figures[figure]));
        }
        if sorts.meets(OPTIONS) && property.option.is_some() {
            meanings.push(option_type(rules, &property.name));
        }
        if let Some(role) = property.role {
            meanings.extend(self.role_of_event(subject, role));
            meanings.extend(self.role_of_window(subject, role));
            meanings.extend(self.own_value(subject, role));
            if sorts.meets(MATCH) && rules.formation_roles.iter().any(|roles| roles.contains(&role)) {
                meanings.push(Type::of(TOKEN | CELL | TOKENS | CELLS));
            }
        }
        for built_in in &property.built_in {
            if sorts.meets(built_in.owner()) && !matches!(subject.detail, Detail::Query(_)) {
                meanings.push(Type::stated(built_in.gives));
            }
        }
        if let Some(plain) = plain_property(&property.name)
            && sorts.meets(plain.owners)
        {
            meanings.push(Type::of(plain.gives));
        }
        meanings.into_iter().reduce(Type::or)
    }

    fn field(&mut self, field: Field) -> Type<'a> {
        let rules = self.rules;
        let id = match field {
            Field::Counter(counter) => return counter_type(&rules[counter]),
            Field::Stat(id) => id,
        };
        let declared = stat_type(rules, id);
        match rules.stats.get(id.index()).and_then(|stat| stat.default.as_ref()) {
            // Nothing holds a formula to the type of its stat.
            Some(Base::Formula(formula)) => {
                let worked_out = self.fact(Fact::Returned(*formula));
                let gives_own = |card: &Card| card.stats.get(id.index()).is_some_and(Option::is_some);
                if worked_out.sorts.is_empty() {
                    Type::NONE
                } else if worked_out.is_blank() || worked_out.sorts.is_only(declared.sorts) {
                    declared
                } else if rules.cards.iter().any(gives_own) {
                    declared.or(worked_out)
                } else {
                    worked_out.or_nothing()
                }
            }
            _ => declared,
        }
    }

    fn role_of_event(&mut self, subject: Type<'a>, role: RoleId) -> Option<Type<'a>> {
        if !subject.sorts.meets(EVENT) {
            return None;
        }
        let rules = self.rules;
        let position_in = |roles: &[RoleId]| roles.iter().position(|&known| known == role);
        let filling = match subject.detail {
            Detail::Event { id, .. } => {
                let raised_with = self.fact(Fact::EventRole(id, position_in(&rules[id].roles)?));
                raised_with.or(self.fact(Fact::ChangedRole(role)))
            }
            Detail::Query(id) => self.fact(Fact::QueryRole(id, position_in(&rules[id].roles)?)),
            _ => Type::ANY,
        };
        Some(filling.or_nothing())
    }

    /// A script does not know which window is open, so this takes in all that have the role.
    fn role_of_window(&mut self, subject: Type<'a>, role: RoleId) -> Option<Type<'a>> {
        if !subject.sorts.meets(WINDOW) {
            return None;
        }
        let rules = self.rules;
        let mut found: Option<Type<'a>> = None;
        for (index, window) in rules.windows.iter().enumerate() {
            if let Some(position) = window.roles.iter().position(|&known| known == role) {
                let filling = self.fact(Fact::WindowRole(WindowId::new(index), position));
                found = Some(found.unwrap_or(Type::NONE).or(filling.or_nothing()));
            }
        }
        found
    }

    fn own_value(&mut self, subject: Type<'a>, role: RoleId) -> Option<Type<'a>> {
        if !subject.sorts.meets(TRAIT) {
            return None;
        }
        let Detail::Trait(id) = subject.detail else { return Some(Type::ANY) };
        let rules = self.rules;
        let (_, default) = rules[id].values.iter().find(|(known, _)| *known == role)?;
        Some(Type::of_value(default).or(self.fact(Fact::OwnValue(role))))
    }

    /// Reads what stands before a `[`.
    pub fn indexed(&mut self, node: &'a Node) -> Operand<'a> {
        let outer = self.flow.indexed.replace(node.span);
        let operand = self.operand(node);
        self.flow.indexed = outer;
        operand
    }

    /// `subject[index]`.
    pub fn item(&mut self, subject: Operand<'a>, index: Operand<'a>, span: Span) -> Type<'a> {
        let sorts = subject.sorts();
        if self.is_wrong(sorts, SETS | LIST | MAP | WORD) {
            let problem = Problem::new(format!("{} has no items", sorts.noun()))
                .hint("`[...]` takes an item from a list or a set; a stat or counter follows a dot");
            self.report(problem, span);
        } else if sorts.is_only(SETS | LIST) && self.is_wrong(index.sorts(), NUMBER) {
            let message =
                format!("the items of {} go by number, not by {}", sorts.noun(), index.sorts().noun());
            self.report(Problem::new(message).hint("the first is `[0]`"), span);
        } else if sorts.is_only(MAP) && self.is_wrong(index.sorts(), WORD) {
            let message = format!("the items of a map go by word, not by {}", index.sorts().noun());
            self.report(Problem::new(message).hint(KEY_HINT), span);
        } else if let Some(key) = index.found.quote() {
            self.check_key_of_constant(subject.node, key.text, span);
        }
        if sorts.meets(WORD | NUMBER) { Type::ANY } else { subject.found.member() }
    }

    /// Gives whether the node is a constant map.
    pub fn check_key_of_constant(&mut self, node: &Node, key: &str, span: Span) -> bool {
        let Kind::Constant { name, value: Value::Map(map) } = &node.kind else { return false };
        if self.is_reporting() && !self.flow.is_before_default && !map.contains_key(key) {
            let hint = did_you_mean(key, map.keys());
            self.report(Problem::new(format!("`{name}` has no `{key}`")).hint(hint), span);
        }
        true
    }
}

/// A property of Rhai's own values.
struct PlainProperty {
    owners: Sorts,
    gives: Sorts,
}

fn plain_property(name: &str) -> Option<PlainProperty> {
    Some(match name {
        "len" => PlainProperty { owners: LIST | WORD, gives: NUMBER },
        "is_empty" => PlainProperty { owners: LIST | WORD | RANGE, gives: FLAG },
        "start" | "end" => PlainProperty { owners: RANGE, gives: NUMBER },
        "is_inclusive" | "is_exclusive" => PlainProperty { owners: RANGE, gives: FLAG },
        "is_odd" | "is_even" | "is_zero" => PlainProperty { owners: NUMBER, gives: FLAG },
        "bits" | "chars" => PlainProperty { owners: NUMBER | WORD, gives: ANY },
        _ => return None,
    })
}

/// The sorts of thing that may have a property.
pub(super) fn owners_of(property: &Property) -> Sorts {
    let mut owners = MAP;
    let declared = [
        (property.token_field.is_some(), TOKEN | CARD),
        (property.player_counter.is_some(), PLAYER),
        (property.game_counter.is_some(), GAME),
        (property.cell_figure.is_some(), CELL),
        (property.option.is_some(), OPTIONS),
        (property.role.is_some(), EVENT | WINDOW | TRAIT | MATCH),
    ];
    for (is_declared, sorts) in declared {
        if is_declared {
            owners |= sorts;
        }
    }
    for built_in in &property.built_in {
        owners |= built_in.owner();
    }
    owners | plain_property(&property.name).map_or(NONE, |plain| plain.owners)
}
