//! Making lists and maps, and reading what follows a dot or stands in square brackets.

use super::code::{Code, ItemOf, MapLiteral, Parts, PropertyOf};
use super::frame::{Flow, Frame, Place};
use super::size::{Growth, check_size, has_size};
use crate::script::api::Property;
use crate::script::convert::is_handle;
use crate::script::library::position;
use crate::state::Value;
use crate::text::Result;
use crate::work::cost;
use std::sync::Arc;

/// The item of a list or a map, if it has that one.
#[inline(always)]
fn item<'v>(subject: &'v Value, index: &Value) -> Option<&'v Value> {
    match (subject, index) {
        (Value::List(items), Value::Number(index)) => items.get(position(items.len(), *index)?),
        (Value::Map(map), Value::Word(key)) => map.get(key),
        _ => None,
    }
}

/// The value of code that only leads into a stored list or map, as `grid[x][y]` does, so that it need not be
/// copied.
#[inline(always)]
pub(super) fn peek<'v>(code: &'v Code, slots: &'v [Value]) -> Option<&'v Value> {
    match code {
        Code::Index(read) => peek_item(read, slots),
        Code::Property(read) => match read.subject.stored(slots)? {
            Value::Map(map) => map.get(&*read.property.name),
            _ => None,
        },
        _ => code.stored(slots),
    }
}

fn peek_item<'v>(read: &'v ItemOf, slots: &'v [Value]) -> Option<&'v Value> {
    let index = read.index.stored(slots)?;
    item(peek(&read.subject, slots)?, index)
}

impl Frame<'_, '_> {
    #[inline(never)]
    pub fn list(&mut self, list: &Parts, slots: &mut [Value]) -> Flow<Vec<Value>> {
        let mut items = Vec::with_capacity(list.parts.len());
        let mut growth = Growth::default();
        for part in &list.parts {
            let item = self.value(part, slots)?;
            growth.add(&item, self.meter()).place(list.span)?;
            items.push(item);
        }
        Ok(items)
    }

    #[inline(never)]
    pub fn map(&mut self, map: &MapLiteral, slots: &mut [Value]) -> Flow {
        let values = self.list(&map.values, slots)?;
        self.meter().add_each(values.len(), cost::ALLOCATION);
        let is_nested = values.iter().any(has_size);
        let made = Value::Map(Arc::new(map.keys.iter().cloned().zip(values).collect()));
        if is_nested {
            check_size(&made, self.meter()).place(map.values.span)?;
        }
        Ok(made)
    }

    #[inline(never)]
    pub fn property(&mut self, read: &PropertyOf, slots: &mut [Value]) -> Flow {
        if let Some(subject) = peek(&read.subject, slots) {
            return self.property_of(subject, &read.property, read.may_be_absent).place(read.span);
        }
        let subject = self.work_out(&read.subject, slots)?;
        let value = self.property_of(&subject, &read.property, read.may_be_absent).place(read.span);
        subject.discard();
        value
    }

    #[inline(always)]
    pub fn property_of(
        &mut self,
        subject: &Value,
        property: &Property,
        may_be_absent: bool,
    ) -> Result<Value> {
        if is_handle(subject) && property.exists() {
            return property.get(&mut self.access.reader(), subject);
        }
        self.plain_property(subject, &property.name, may_be_absent)
    }

    #[inline(never)]
    fn plain_property(&mut self, subject: &Value, name: &str, may_be_absent: bool) -> Result<Value> {
        match (subject, name) {
            (Value::List(items), "len") => Ok(items.len().into()),
            (Value::List(items), "is_empty") => Ok(items.is_empty().into()),
            (Value::Map(map), _) if let Some(value) = map.get(name) => self.copied(value),
            (Value::Map(_), _) if may_be_absent => Ok(Value::Nothing),
            _ if may_be_absent => self.ask(&format!("this.{name} ?? ()"), subject, &[]),
            _ => self.ask(&format!("this.{name}"), subject, &[]),
        }
    }

    /// The index is worked out first, as in Rhai.
    #[inline(never)]
    pub fn index(&mut self, read: &ItemOf, slots: &mut [Value]) -> Flow {
        let index = self.hold(&read.index, slots)?;
        if let Some(subject) = peek(&read.subject, slots) {
            return self.item_of(subject, index.get(&read.index, slots), read.may_be_absent).place(read.span);
        }
        let subject = self.work_out(&read.subject, slots)?;
        self.item_of(&subject, index.get(&read.index, slots), read.may_be_absent).place(read.span)
    }

    #[inline(always)]
    pub fn item_of(&mut self, subject: &Value, index: &Value, may_be_absent: bool) -> Result<Value> {
        self.count_key(index);
        match item(subject, index) {
            Some(item) => self.copied(item),
            None => self.other_item(subject, index, may_be_absent),
        }
    }

    /// Looking a key up compares it with several others.
    #[inline(always)]
    pub fn count_key(&self, key: &Value) {
        if let Value::Word(key) = key {
            self.meter().add(cost::VISIT + key.len() as u64 / 4);
        }
    }

    #[inline(never)]
    fn other_item(&mut self, subject: &Value, index: &Value, may_be_absent: bool) -> Result<Value> {
        let found = match (subject, index) {
            (Value::Map(_), Value::Word(_)) if may_be_absent => Some(Value::Nothing),
            (Value::Tokens(tokens), Value::Number(index)) => {
                position(tokens.len(), *index).map(|found| tokens[found].into())
            }
            (Value::Cells(cells), Value::Number(index)) => {
                self.meter().add_each(cells.far_words(), 2 * cost::SCAN);
                position(cells.len(), *index).and_then(|found| cells.nth(found)).map(Value::Cell)
            }
            _ => None,
        };
        match found {
            Some(value) => Ok(value),
            None => self.ask("this[a]", subject, &[index]),
        }
    }
}
