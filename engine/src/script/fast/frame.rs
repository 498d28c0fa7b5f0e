//! One call of a function in progress, and the ways in which its code is worked out.

use super::code::{Code, Counted, Test};
use super::functions::FastFunctions;
use crate::play::{Access, copy_cost};
use crate::script::caller::Caller;
use crate::script::errors::{no_this, placed};
use crate::script::machine::Machine;
use crate::state::{TraitInstance, Value};
use crate::text::{Problem, Result, Span};
use crate::work::Meter;

/// Why code gave no value. What `return` or `break` was given is in [`Frame::carried`].
pub(super) enum Exit {
    Failed(Problem),
    Return,
    Break,
    Continue,
}

pub(super) type Flow<T = Value> = Result<T, Exit>;

/// The variables are kept apart from it, so that they can be lent to what it calls.
pub(super) struct Frame<'f, 'a> {
    pub access: &'f mut Access<'a>,
    pub machine: &'f Machine,
    pub functions: &'f FastFunctions,
    pub caller: Caller,
    pub this: Option<TraitInstance>,
    /// How many calls within this script are under way, as Rhai counts them.
    pub level: usize,
    pub carried: Option<Value>,
}

pub(super) trait Place<T> {
    /// Says where in the script a failure is.
    fn place(self, span: Span) -> Flow<T>;
}

impl<T> Place<T> for Result<T> {
    #[inline(always)]
    fn place(self, span: Span) -> Flow<T> {
        self.map_err(|problem| failed(problem, span))
    }
}

#[cold]
#[inline(never)]
pub(super) fn failed(problem: Problem, span: Span) -> Exit {
    Exit::Failed(placed(problem, span))
}

/// An operand that has been worked out. One that is stored is read from its place, and never copied.
pub(super) struct Held(Option<Value>);

impl Held {
    #[inline(always)]
    pub fn get<'v>(&'v self, code: &'v Code, slots: &'v [Value]) -> &'v Value {
        const NOTHING: &Value = &Value::Nothing;
        match &self.0 {
            Some(value) => value,
            None => code.stored(slots).unwrap_or(NOTHING),
        }
    }
}

impl Drop for Held {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(value) = self.0.take() {
            value.discard();
        }
    }
}

impl<'f> Frame<'f, '_> {
    #[inline(always)]
    pub fn meter(&self) -> &'f Meter {
        &self.machine.services.meter
    }

    /// A copy of a value, with the work counted if it may be large.
    #[inline(always)]
    pub fn copied(&self, value: &Value) -> Result<Value> {
        match value {
            Value::Nothing | Value::Number(_) | Value::Token(_) | Value::Player(_) | Value::Card(_) => {}
            other => self.meter().spend(copy_cost(other))?,
        }
        Ok(value.copy())
    }

    #[inline(always)]
    pub fn value(&mut self, code: &Code, slots: &mut [Value]) -> Flow {
        match code.stored(slots) {
            Some(value) => self.copied(value).map_err(Exit::Failed),
            None => self.work_out(code, slots),
        }
    }

    #[inline(always)]
    pub fn hold(&mut self, code: &Code, slots: &mut [Value]) -> Flow<Held> {
        if code.is_stored() { Ok(Held(None)) } else { Ok(Held(Some(self.work_out(code, slots)?))) }
    }

    pub fn work_out(&mut self, code: &Code, slots: &mut [Value]) -> Flow {
        match code {
            Code::Literal(value) => self.copied(value).map_err(Exit::Failed),
            Code::Slot(slot) => self.copied(&slots[*slot]).map_err(Exit::Failed),
            Code::This(span) => self.this.map(Value::Trait).ok_or_else(|| failed(no_this(), *span)),
            Code::List(list) => self.list(list, slots).map(Value::List),
            Code::Map(map) => self.map(map, slots),
            Code::Text(text) => self.text(text, slots),
            Code::Not(only) => self.not(only, slots).map(Value::Flag),
            Code::Negate(only) => self.negate(only, slots),
            Code::Combine(binary) => self.combine(binary, slots),
            Code::Compare(binary) => self.compare(binary, slots).map(Value::Flag),
            Code::InRange(test) => self.in_range(test, slots),
            Code::And(tests) => self.any_is(false, tests, slots).map(|found| Value::Flag(!found)),
            Code::Or(tests) => self.any_is(true, tests, slots).map(Value::Flag),
            Code::Coalesce(parts) => self.coalesce(parts, slots),
            Code::Property(read) => self.property(read, slots),
            Code::Index(read) => self.index(read, slots),
            Code::UnlessNothing(chain) => self.unless_nothing(chain, slots),
            Code::Native(call) => self.call_native(call, slots),
            Code::Call(call) => self.call_script(call, slots),
            Code::Library(call) => self.call_library(call, slots),
            Code::Each(each) => self.each(each, slots),
            Code::Store(slot, value) => self.store(*slot, value, slots).map(|()| Value::Nothing),
            Code::Change(change) => self.change(change, slots),
            Code::Block(statements) => self.block(statements, slots),
            Code::Counted(statement) => self.counted(statement, slots),
            Code::If(choice) => self.choose(choice, slots),
            Code::Switch(switch) => self.switch(switch, slots),
            Code::Loop(repeat) => self.repeat(repeat, slots),
            Code::For(visit) => self.visit(visit, slots),
            Code::Break(value) => self.leave(Exit::Break, value, slots),
            Code::Continue => Err(Exit::Continue),
            Code::Return(value) => self.leave(Exit::Return, value, slots),
            Code::Throw(value) => self.throw(value, slots),
        }
    }

    /// Runs code whose value is not wanted.
    #[inline(always)]
    pub fn run(&mut self, code: &Code, slots: &mut [Value]) -> Flow<()> {
        let code = match code {
            Code::Counted(statement) => {
                self.spend(statement.cost, statement.span)?;
                &statement.code
            }
            other => other,
        };
        match code {
            Code::Store(slot, value) => self.store(*slot, value, slots),
            _ => self.work_out(code, slots).map(Value::discard),
        }
    }

    /// Works out a condition.
    #[inline(always)]
    pub fn holds(&mut self, test: &Test, slots: &mut [Value]) -> Flow<bool> {
        match &test.code {
            Code::Compare(binary) => self.compare(binary, slots),
            _ => self.flag("if this { true } else { false }", test, slots),
        }
    }

    /// Works out what must be true or false. `written` is what Rhai is asked of anything else.
    pub fn flag(&mut self, written: &str, test: &Test, slots: &mut [Value]) -> Flow<bool> {
        match self.value(&test.code, slots)? {
            value @ Value::Flag(flag) => {
                value.discard();
                Ok(flag)
            }
            other => Ok(self.ask(written, &other, &[]).place(test.span)?.is_set()),
        }
    }

    #[inline(never)]
    fn store(&mut self, slot: usize, code: &Code, slots: &mut [Value]) -> Flow<()> {
        let value = self.value(code, slots)?;
        slots[slot].replace_with(value);
        Ok(())
    }

    #[inline(never)]
    fn counted(&mut self, statement: &Counted, slots: &mut [Value]) -> Flow {
        self.spend(statement.cost, statement.span)?;
        self.work_out(&statement.code, slots)
    }

    /// Counts some work, and fails if the command must stop.
    #[inline(always)]
    pub fn spend(&self, units: u64, span: Span) -> Flow<()> {
        self.meter().spend(units).place(span)
    }

    /// Has Rhai do an operation on `this` and on `a`, `b` and so on.
    #[cold]
    pub fn ask(&mut self, written: &str, this: &Value, operands: &[&Value]) -> Result<Value> {
        self.ask_to_change(written, &mut this.clone(), operands)
    }

    #[cold]
    pub fn ask_to_change(&mut self, written: &str, this: &mut Value, operands: &[&Value]) -> Result<Value> {
        self.machine.ask_rhai(self.access, self.caller, written, this, operands)
    }
}
