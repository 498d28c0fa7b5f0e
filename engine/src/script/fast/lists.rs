//! The functions of lists, maps, sets and numbers.

use super::code::{Code, Common, Each, LibraryCall, Method, Question};
use super::frame::{Exit, Flow, Frame, Place, failed};
use super::items::peek;
use super::size::{Growth, check_size, has_size};
use crate::script::api::members;
use crate::script::convert::is_handle;
use crate::script::errors::too_large;
use crate::script::sandbox::{DEEPEST_OWN_CALL, LONGEST_ARRAY};
use crate::script::sets::{like, verdict};
use crate::state::Value;
use crate::text::Result;
use crate::work::{Meter, cost, too_deep};
use std::collections::BTreeMap;
use std::sync::Arc;

/// How many levels of calls Rhai counts for a closure: one for the function that calls it, and its own.
const LEVELS_OF_A_CLOSURE: usize = 2;

fn length(value: &Value) -> Option<usize> {
    match value {
        Value::List(items) => Some(items.len()),
        Value::Map(map) => Some(map.len()),
        Value::Tokens(tokens) => Some(tokens.len()),
        Value::Cells(cells) => Some(cells.len()),
        _ => None,
    }
}

/// What the commonest functions give for the values that they are meant for.
#[inline(always)]
fn common_answer(common: Common, subject: &Value, argument: Option<&Value>) -> Option<Value> {
    match (common, subject, argument) {
        (Common::Length, ..) => length(subject).map(Value::from),
        (Common::IsEmpty, ..) => length(subject).map(|length| Value::Flag(length == 0)),
        (Common::Absolute, Value::Number(number), _) => number.checked_abs().map(Value::Number),
        (Common::Sign, Value::Number(number), _) => Some(Value::Number(number.signum())),
        (Common::Least, Value::Number(left), Some(Value::Number(right))) => {
            Some(Value::Number(*left.min(right)))
        }
        (Common::Most, Value::Number(left), Some(Value::Number(right))) => {
            Some(Value::Number(*left.max(right)))
        }
        (Common::Contains(_), Value::Map(map), Some(Value::Word(key))) => Some(map.contains_key(key).into()),
        _ => None,
    }
}

/// The other items are measured again only if the new one has a size of its own.
pub(super) fn push(list: &mut Value, item: Value, meter: &Meter) -> Result<()> {
    let Value::List(items) = list else { return Ok(()) };
    let is_plain = !has_size(&item);
    items.push(item);
    match items.len() {
        length if length > LONGEST_ARRAY => Err(too_large()),
        _ if is_plain => Ok(()),
        _ => check_size(list, meter),
    }
}

impl Frame<'_, '_> {
    #[inline(never)]
    pub fn call_library(&mut self, call: &LibraryCall, slots: &mut [Value]) -> Flow {
        let subject = if peek(&call.subject, slots).is_some() {
            None
        } else {
            Some(self.work_out(&call.subject, slots)?)
        };
        let method = &call.method;
        let answer = match &method.arguments[..] {
            [] => self.answer(method, kept_or_peeked(&subject, &call.subject, slots), &[]),
            [only] => {
                let held = self.hold(only, slots)?;
                self.answer(method, kept_or_peeked(&subject, &call.subject, slots), &[held.get(only, slots)])
            }
            several => {
                let values =
                    several.iter().map(|argument| self.value(argument, slots)).collect::<Flow<Vec<_>>>()?;
                self.answer(
                    method,
                    kept_or_peeked(&subject, &call.subject, slots),
                    &values.iter().collect::<Vec<_>>(),
                )
            }
        };
        answer.place(call.span)
    }

    #[inline(always)]
    fn answer(&mut self, method: &Method, subject: &Value, arguments: &[&Value]) -> Result<Value> {
        if let [key] = arguments {
            self.count_key(key);
        }
        if let Some(answer) =
            method.common.and_then(|common| common_answer(common, subject, arguments.first().copied()))
        {
            return Ok(answer);
        }
        match (method.common, subject, arguments) {
            (Some(Common::Contains(_)), Value::List(items), [wanted]) => {
                self.is_among(items, wanted).map(Value::Flag)
            }
            (Some(Common::Contains(native)), set, [wanted]) if is_handle(set) => {
                self.operate(native, set, wanted, &[])
            }
            _ => self.ask(&method.written, subject, arguments),
        }
    }

    fn is_among(&mut self, items: &[Value], wanted: &Value) -> Result<bool> {
        for item in items {
            self.meter().spend(cost::COPY)?;
            if self.equal(item, wanted, &[])? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Calls a function that changes its subject. Its arguments are stored.
    pub fn change_by(&mut self, method: &Method, subject: &mut Value, slots: &[Value]) -> Result<Value> {
        let mut arguments = method.arguments.iter().filter_map(|argument| argument.stored(slots));
        match (method.common, &mut *subject) {
            (Some(Common::Push), Value::List(_)) => {
                let item = self.copied(arguments.next().unwrap_or(&Value::Nothing))?;
                push(subject, item, self.meter()).map(Value::from)
            }
            (Some(Common::Pop), Value::List(items)) => Ok(items.pop().unwrap_or_default()),
            (Some(Common::Shift), Value::List(items)) if !items.is_empty() => {
                self.meter().add_each(items.len(), 1);
                Ok(items.remove(0))
            }
            _ => self.ask_to_change(&method.written, subject, &arguments.collect::<Vec<_>>()),
        }
    }

    #[inline(never)]
    pub fn each(&mut self, each: &Each, slots: &mut [Value]) -> Flow {
        let subject = self.value(&each.subject, slots)?;
        let items = match &subject {
            Value::Map(map) if matches!(each.question, Question::Filter | Question::Map) => {
                return self.each_key(each, map, slots);
            }
            Value::List(_) => members(self.copied(&subject).place(each.span)?).place(each.span)?,
            handle if is_handle(handle) => members(handle.clone()).place(each.span)?,
            other => {
                return self
                    .ask(&format!("this.{}(|item| true)", each.question.name()), other, &[])
                    .place(each.span);
            }
        };
        self.meter().add_each(items.len(), cost::COPY);
        let mut kept = Vec::new();
        let mut growth = Growth::default();
        for item in items {
            let answer = self.call_closure(each, item.copy(), slots)?;
            if each.question == Question::Map {
                growth.add(&answer, self.meter()).place(each.span)?;
                kept.push(answer);
                continue;
            }
            match (each.question, verdict(each.question.name(), &answer).place(each.span)?) {
                (Question::Filter, true) => kept.push(item),
                (Question::Some, true) => return Ok(true.into()),
                (Question::All, false) => return Ok(false.into()),
                (Question::Find, true) => return Ok(item),
                _ => {}
            }
        }
        Ok(match each.question {
            Question::Filter => like(&subject, kept),
            Question::Map => Value::List(kept),
            Question::Some => false.into(),
            Question::All => true.into(),
            Question::Find => Value::Nothing,
        })
    }

    /// A closure of one value is given each of a map's keys.
    fn each_key(&mut self, each: &Each, map: &BTreeMap<Arc<str>, Value>, slots: &mut [Value]) -> Flow {
        let mut made = BTreeMap::new();
        let mut growth = Growth::default();
        for (key, item) in map {
            self.meter().add(cost::STEP + key.len() as u64 / 4);
            let answer = self.call_closure(each, Value::Word(Arc::clone(key)), slots)?;
            if each.question == Question::Map {
                growth.add(&answer, self.meter()).place(each.span)?;
                made.insert(Arc::clone(key), answer);
            } else if verdict(each.question.name(), &answer).place(each.span)? {
                made.insert(Arc::clone(key), self.copied(item).place(each.span)?);
            }
        }
        Ok(Value::Map(Arc::new(made)))
    }

    fn call_closure(&mut self, each: &Each, item: Value, slots: &mut [Value]) -> Flow {
        self.spend(each.cost, each.span)?;
        if self.level + LEVELS_OF_A_CLOSURE > DEEPEST_OWN_CALL {
            return Err(failed(too_deep(), each.span));
        }
        slots[each.slot].replace_with(item);
        self.level += LEVELS_OF_A_CLOSURE;
        let answer = self.work_out(&each.body, slots);
        self.level -= LEVELS_OF_A_CLOSURE;
        match answer {
            Err(Exit::Return) => Ok(self.carried.take().unwrap_or_default()),
            other => other,
        }
    }
}

#[inline(always)]
fn kept_or_peeked<'v>(kept: &'v Option<Value>, code: &'v Code, slots: &'v [Value]) -> &'v Value {
    const NOTHING: &Value = &Value::Nothing;
    kept.as_ref().or_else(|| peek(code, slots)).unwrap_or(NOTHING)
}
