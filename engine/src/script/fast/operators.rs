//! Arithmetic, comparison, logic and text.

use super::code::{Binary, InRange, Parts, Test};
use super::frame::{Flow, Frame, Place};
use super::size::check_size;
use crate::play::copy_cost;
use crate::script::api::{DESCRIBE, DIFFERENCE, EQUAL, INTERSECTION, Native, Quoted, UNION};
use crate::script::convert::{for_engine, is_handle};
use crate::script::errors::too_large;
use crate::script::library::order;
use crate::script::sandbox::LONGEST_STRING;
use crate::script::tree::Operator;
use crate::state::Value;
use crate::text::Result;
use crate::work::cost;
use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::Write;

/// `None` for what Rhai should work out, or refuse.
#[inline(always)]
pub(super) fn arithmetic(operator: Operator, left: i64, right: i64) -> Option<i64> {
    match operator {
        Operator::Add => left.checked_add(right),
        Operator::Subtract => left.checked_sub(right),
        Operator::Multiply => left.checked_mul(right),
        Operator::Divide => left.checked_div(right),
        Operator::Remainder => left.checked_rem(right),
        Operator::Union => Some(left | right),
        Operator::Intersection => Some(left & right),
        Operator::ExclusiveOr => Some(left ^ right),
        _ => None,
    }
}

#[inline(always)]
fn satisfies(operator: Operator, ordering: Ordering) -> bool {
    match operator {
        Operator::Less => ordering.is_lt(),
        Operator::AtMost => ordering.is_le(),
        Operator::More => ordering.is_gt(),
        Operator::AtLeast => ordering.is_ge(),
        Operator::Unequal => ordering.is_ne(),
        _ => ordering.is_eq(),
    }
}

impl Frame<'_, '_> {
    #[inline(never)]
    pub fn combine(&mut self, binary: &Binary, slots: &mut [Value]) -> Flow {
        let left = self.hold(&binary.left, slots)?;
        let right = self.hold(&binary.right, slots)?;
        let left = left.get(&binary.left, slots);
        let right = right.get(&binary.right, slots);
        if let (Value::Number(left), Value::Number(right)) = (left, right)
            && let Some(number) = arithmetic(binary.operator, *left, *right)
        {
            return Ok(Value::Number(number));
        }
        self.combine_others(binary.operator, left, right, &binary.quoted).place(binary.span)
    }

    #[inline(never)]
    pub fn combine_others(
        &mut self,
        operator: Operator,
        left: &Value,
        right: &Value,
        quoted: &[Option<Quoted>],
    ) -> Result<Value> {
        let has_handle = is_handle(left) || is_handle(right);
        let joined = match (operator, left, right) {
            (Operator::Union, ..) if has_handle => return self.operate(UNION, left, right, quoted),
            (Operator::Intersection, ..) if has_handle => {
                return self.operate(INTERSECTION, left, right, quoted);
            }
            (Operator::Subtract, ..) if has_handle => return self.operate(DIFFERENCE, left, right, quoted),
            (Operator::Add, Value::Word(left), Value::Word(right)) => Value::word(&format!("{left}{right}")),
            (Operator::Add, Value::Word(left), Value::Number(right)) => {
                Value::word(&format!("{left}{right}"))
            }
            (Operator::Add, Value::List(left), Value::List(right)) => {
                Value::List([&left[..], right].concat())
            }
            _ => return self.ask(&format!("this {} a", operator.symbol()), left, &[right]),
        };
        let bytes = if let Value::Word(word) = &joined { word.len() as u64 } else { 0 };
        self.meter().spend(2 * cost::ALLOCATION + 2 * bytes / cost::BYTES_A_UNIT + copy_cost(&joined))?;
        check_size(&joined, self.meter())?;
        Ok(joined)
    }

    pub fn operate(
        &mut self,
        native: &Native,
        left: &Value,
        right: &Value,
        quoted: &[Option<Quoted>],
    ) -> Result<Value> {
        let mut values = [Cow::Borrowed(left), Cow::Borrowed(right)];
        for value in &mut values {
            for_engine(value)?;
        }
        native.call(self.access, &self.machine.services, self.caller, &mut values, quoted)
    }

    #[inline(never)]
    pub fn compare(&mut self, binary: &Binary, slots: &mut [Value]) -> Flow<bool> {
        let left = self.hold(&binary.left, slots)?;
        let right = self.hold(&binary.right, slots)?;
        let left = left.get(&binary.left, slots);
        let right = right.get(&binary.right, slots);
        if let (Value::Number(left), Value::Number(right)) = (left, right) {
            return Ok(satisfies(binary.operator, left.cmp(right)));
        }
        match binary.operator {
            Operator::Equal => self.equal(left, right, &binary.quoted).place(binary.span),
            Operator::Unequal => Ok(!self.equal(left, right, &binary.quoted).place(binary.span)?),
            operator => {
                self.count_key(left);
                Ok(satisfies(operator, order(left, right).place(binary.span)?))
            }
        }
    }

    pub fn equal(&mut self, left: &Value, right: &Value, quoted: &[Option<Quoted>]) -> Result<bool> {
        Ok(match (left, right) {
            (Value::Nothing, other) | (other, Value::Nothing) => matches!(other, Value::Nothing),
            (Value::Number(left), Value::Number(right)) => left == right,
            (Value::Flag(left), Value::Flag(right)) => left == right,
            (Value::Word(left), Value::Word(right)) => {
                self.meter().add(left.len().min(right.len()) as u64 / cost::BYTES_A_UNIT);
                left == right
            }
            (Value::Player(left), Value::Player(right)) => left == right,
            (Value::Token(left), Value::Token(right)) => left == right,
            (Value::Card(left), Value::Card(right)) => left == right,
            (Value::Cell(left), Value::Cell(right)) => left == right,
            (Value::List(left), Value::List(right)) => return self.lists_equal(left, right),
            _ if is_handle(left) || is_handle(right) => self.operate(EQUAL, left, right, quoted)?.is_set(),
            _ => self.ask("this == a", left, &[right])?.is_set(),
        })
    }

    fn lists_equal(&mut self, left: &[Value], right: &[Value]) -> Result<bool> {
        if left.len() != right.len() {
            return Ok(false);
        }
        for (left, right) in left.iter().zip(right) {
            self.meter().spend(cost::COPY)?;
            if !self.equal(left, right, &[])? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline(never)]
    pub fn in_range(&mut self, test: &InRange, slots: &mut [Value]) -> Flow {
        let range = &test.range;
        let (from, to) = self.ends(range, slots)?;
        match self.value(&test.number, slots)? {
            Value::Number(number) if range.is_inclusive => Ok((from..=to).contains(&number).into()),
            Value::Number(number) => Ok((from..to).contains(&number).into()),
            other => self
                .ask(&format!("b in ({})", range.written), &from.into(), &[&to.into(), &other])
                .place(range.span),
        }
    }

    /// Whether some test gives `wanted`. Those after it are not worked out.
    #[inline(never)]
    pub fn any_is(&mut self, wanted: bool, tests: &[Test], slots: &mut [Value]) -> Flow<bool> {
        for test in tests {
            if self.holds(test, slots)? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn not(&mut self, only: &Test, slots: &mut [Value]) -> Flow<bool> {
        Ok(!self.flag("!!this", only, slots)?)
    }

    #[inline(never)]
    pub fn negate(&mut self, only: &Test, slots: &mut [Value]) -> Flow {
        match self.value(&only.code, slots)? {
            Value::Number(number) if number != i64::MIN => Ok(Value::Number(-number)),
            other => self.ask("-this", &other, &[]).place(only.span),
        }
    }

    #[inline(never)]
    pub fn text(&mut self, text: &Parts, slots: &mut [Value]) -> Flow {
        let mut whole = String::new();
        for part in &text.parts {
            let held = self.hold(part, slots)?;
            self.write(&mut whole, held.get(part, slots)).place(text.span)?;
        }
        self.spend(2 * cost::ALLOCATION + 2 * whole.len() as u64 / cost::BYTES_A_UNIT, text.span)?;
        Ok(Value::word(&whole))
    }

    fn write(&mut self, text: &mut String, value: &Value) -> Result<()> {
        match value {
            Value::Nothing => {}
            Value::Word(word) => text.push_str(word),
            Value::Number(number) => _ = write!(text, "{number}"),
            Value::Flag(flag) => _ = write!(text, "{flag}"),
            Value::List(_) | Value::Map(_) => {
                let written = self.ask("`${this}`", value, &[])?;
                self.write(text, &written)?;
            }
            handle => {
                let written = self.operate(&DESCRIBE, handle, &Value::Nothing, &[])?;
                self.write(text, &written)?;
            }
        }
        if text.len() > LONGEST_STRING { Err(too_large()) } else { Ok(()) }
    }
}
