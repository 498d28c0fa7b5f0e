//! Assignments, and functions such as `push`, done to a variable or to something that it leads to.

use super::code::{Change, Edit, Root, Step};
use super::frame::{Flow, Frame, Place};
use super::lists::push;
use super::operators::arithmetic;
use super::size::{check_entries, check_size, has_size};
use crate::play::{copy_cost, use_cost};
use crate::script::api::Property;
use crate::script::convert::{fit_for_engine, is_handle};
use crate::script::library::position;
use crate::script::tree::Operator;
use crate::state::Value;
use crate::text::{Result, Span};
use std::sync::Arc;

/// A change whose parts have all been worked out.
struct Ready<'c> {
    change: &'c Change,
    /// What an assignment was given.
    value: Value,
    slots: &'c [Value],
}

/// How Rhai is asked to do an assignment to something.
fn written(target: &str, operator: Option<Operator>) -> String {
    format!("{target} {}= a;", operator.map_or("", Operator::symbol))
}

/// The item of a list or a map that a step leads to, if it has that one.
fn item_at<'v>(subject: &'v mut Value, step: &Step, slots: &[Value]) -> Option<&'v mut Value> {
    match (subject, step) {
        (Value::Map(map), Step::Property(property, _)) => Arc::make_mut(map).get_mut(&*property.name),
        (subject, Step::Index(index, _)) => match (subject, index.stored(slots)?) {
            (Value::Map(map), Value::Word(key)) => Arc::make_mut(map).get_mut(key),
            (Value::List(items), Value::Number(index)) => {
                let found = position(items.len(), *index)?;
                items.get_mut(found)
            }
            _ => None,
        },
        _ => None,
    }
}

impl Frame<'_, '_> {
    #[inline(never)]
    pub fn change(&mut self, change: &Change, slots: &mut [Value]) -> Flow {
        for statement in &change.preparation {
            self.run(statement, slots)?;
        }
        let value = match &change.edit {
            Edit::Assign(_, value) => self.value(value, slots)?,
            Edit::Call(_) => Value::Nothing,
        };
        if let (Root::Slot(slot), [], Edit::Assign(Some(operator), _)) =
            (&change.root, &change.path[..], &change.edit)
            && let (Value::Number(number), Value::Number(operand)) = (&mut slots[*slot], &value)
            && let Some(result) = arithmetic(*operator, *number, *operand)
        {
            *number = result;
            value.discard();
            return Ok(Value::Nothing);
        }
        self.change_root(change, value, slots)
    }

    #[inline(never)]
    fn change_root(&mut self, change: &Change, value: Value, slots: &mut [Value]) -> Flow {
        // A list is taken out of its slot to be changed, unless the change also reads it there.
        let mut root = match &change.root {
            Root::Slot(slot) if change.reads(*slot) => self.copied(&slots[*slot]).place(change.span)?,
            Root::Slot(slot) => std::mem::take(&mut slots[*slot]),
            Root::Fixed(code) => self.value(code, slots)?,
        };
        let may_grow = !change.path.is_empty()
            && has_size(&root)
            && (has_size(&value) || matches!(change.edit, Edit::Call(_)));
        let answer = self.change_inside(&mut root, &change.path, Ready { change, value, slots })?;
        if may_grow {
            check_size(&root, self.meter()).place(change.span)?;
        }
        match change.root {
            Root::Slot(slot) => slots[slot].replace_with(root),
            Root::Fixed(_) => root.discard(),
        }
        Ok(answer)
    }

    fn change_inside(&mut self, subject: &mut Value, path: &[Step], ready: Ready<'_>) -> Flow {
        let span = ready.change.span;
        let Some((step, rest)) = path.split_first() else {
            return match &ready.change.edit {
                Edit::Assign(operator, _) => {
                    self.assign(subject, *operator, ready.value).map(Value::from).place(span)
                }
                Edit::Call(method) => self.change_by(method, subject, ready.slots).place(span),
            };
        };
        if matches!(&*subject, Value::Map(map) if Arc::strong_count(map) > 1) {
            // It is shared, and so is copied before it is changed.
            self.spend(use_cost(subject), span)?;
        }
        if let Step::Index(index, _) = step
            && let Some(key) = index.stored(ready.slots)
        {
            self.count_key(key);
        }
        if let Some(item) = item_at(subject, step, ready.slots) {
            return self.change_inside(item, rest, ready);
        }
        if let ([], Edit::Assign(operator, _)) = (rest, &ready.change.edit) {
            return self.assign_at(subject, step, *operator, ready).map(Value::from);
        }
        match step {
            Step::Index(index, span) => {
                let index = index.stored(ready.slots).unwrap_or(&Value::Nothing);
                let mut item = self.item_of(subject, index, false).place(*span)?;
                self.change_inside(&mut item, rest, ready)
            }
            Step::Property(property, span) => {
                let mut item = self.property_of(subject, property, false).place(*span)?;
                let answer = self.change_inside(&mut item, rest, ready)?;
                // As in Rhai, what was read is written back.
                if is_handle(subject) && property.can_be_set() {
                    self.set(subject, property, item, *span)?;
                }
                Ok(answer)
            }
        }
    }

    /// Assigns to something that is not already an item of a list or a map.
    fn assign_at(
        &mut self,
        subject: &mut Value,
        step: &Step,
        operator: Option<Operator>,
        ready: Ready<'_>,
    ) -> Flow<()> {
        let key = match step {
            Step::Property(property, span) if is_handle(subject) && property.can_be_set() => {
                let mut value = ready.value;
                if operator.is_some() {
                    let mut changed = self.property_of(subject, property, false).place(*span)?;
                    self.assign(&mut changed, operator, value).place(ready.change.span)?;
                    value = changed;
                }
                return self.set(subject, property, value, *span);
            }
            Step::Property(property, _) => Value::word(&property.name),
            Step::Index(index, _) => index.stored(ready.slots).cloned().unwrap_or_default(),
        };
        if let (Value::Map(map), Value::Word(key), None) = (&mut *subject, &key, operator) {
            Arc::make_mut(map).insert(Arc::clone(key), ready.value);
            return check_entries(map.len()).place(ready.change.span);
        }
        let (target, span) = match step {
            Step::Property(property, span) => (format!("this.{}", property.name), span),
            Step::Index(_, span) => ("this[b]".to_owned(), span),
        };
        self.ask_to_change(&written(&target, operator), subject, &[&ready.value, &key]).place(*span)?;
        Ok(())
    }

    fn set(&mut self, subject: &Value, property: &Property, mut value: Value, span: Span) -> Flow<()> {
        self.spend(use_cost(&value), span)?;
        fit_for_engine(&mut value).place(span)?;
        property.set(self.access, subject, value).place(span)
    }

    fn assign(&mut self, target: &mut Value, operator: Option<Operator>, value: Value) -> Result<()> {
        let Some(operator) = operator else {
            target.replace_with(value);
            return Ok(());
        };
        match (&mut *target, operator, &value) {
            (Value::Number(number), _, Value::Number(operand))
                if let Some(result) = arithmetic(operator, *number, *operand) =>
            {
                *number = result;
            }
            (Value::List(items), Operator::Add, Value::List(more)) => {
                items.extend_from_slice(more);
                self.meter().add(copy_cost(&value));
                check_size(target, self.meter())?;
            }
            (Value::List(_), Operator::Add, _) => push(target, value, self.meter())?,
            (Value::Word(_), Operator::Add, Value::Word(_)) => {
                *target = self.combine_others(operator, target, &value, &[])?;
            }
            (other, ..) if is_handle(other) => {
                *target = self.combine_others(operator, target, &value, &[])?;
            }
            _ => _ = self.ask_to_change(&written("this", Some(operator)), target, &[&value])?,
        }
        Ok(())
    }
}
