//! Calls: into the fast path, from one of its functions to another, and out to the API.

use super::code::{Code, FastFunction, NativeCall, ScriptCall};
use super::frame::{Exit, Flow, Frame, Place, failed};
use super::functions::FastFunctions;
use crate::play::{Access, Timed, copy_cost};
use crate::script::convert::for_engine;
use crate::script::machine::Machine;
use crate::script::sandbox::DEEPEST_OWN_CALL;
use crate::state::{FunctionId, TraitInstance, Value};
use crate::text::{Problem, Result};
use crate::work::too_deep;
use std::borrow::Cow;
use std::mem::ManuallyDrop;

/// The level at which Rhai runs the function that it is entered by.
const FIRST_LEVEL: usize = 2;

/// Runs some work with so many slots, which are on the stack if they are few.
#[inline(always)]
fn with_slots<T>(count: usize, work: impl FnOnce(&mut [Value]) -> T) -> T {
    const ON_THE_STACK: usize = 8;
    if count > ON_THE_STACK {
        return work(&mut vec![Value::Nothing; count]);
    }
    let mut slots = ManuallyDrop::new([const { Value::Nothing }; ON_THE_STACK]);
    let result = work(&mut slots[..count]);
    for slot in &mut slots[..count] {
        slot.replace_with(Value::Nothing);
    }
    result
}

/// Runs a function for the engine.
pub(in crate::script) fn call(
    functions: &FastFunctions,
    function: &FastFunction,
    access: &mut Access<'_>,
    machine: &Machine,
    this: Option<TraitInstance>,
    values: &[&Value],
) -> Result<Value> {
    with_slots(function.slots, |slots| {
        for (slot, value) in slots.iter_mut().zip(values) {
            machine.services.meter.add(copy_cost(value));
            slot.replace_with(value.copy());
        }
        let frame = Frame {
            access,
            machine,
            functions,
            caller: function.caller,
            this,
            level: FIRST_LEVEL,
            carried: None,
        };
        machine.services.nested(|| frame.enter(function, slots))
    })
}

impl<'f, 'a> Frame<'f, 'a> {
    #[inline(always)]
    fn enter(mut self, function: &FastFunction, slots: &mut [Value]) -> Result<Value> {
        self.meter().spend(function.cost)?;
        let result = match function.id {
            Some(id) if self.access.recorder().stopwatch.is_some() => self.timed(id, function, slots),
            _ => self.work_out(&function.body, slots),
        };
        match result {
            Ok(value) => Ok(value),
            Err(Exit::Failed(problem)) => Err(problem),
            Err(Exit::Return | Exit::Break | Exit::Continue) => Ok(self.carried.unwrap_or_default()),
        }
    }

    #[cold]
    fn timed(&mut self, id: FunctionId, function: &FastFunction, slots: &mut [Value]) -> Flow {
        self.access.recorder().start_timing(|_| Timed::Function(id));
        let result = self.work_out(&function.body, slots);
        self.access.recorder().stop_timing();
        result
    }

    #[inline(never)]
    pub fn call_script(&mut self, call: &ScriptCall, slots: &mut [Value]) -> Flow {
        let functions = self.functions;
        let Some(function) = functions.get(call.id) else {
            return Err(failed(Problem::new("this calls a function that cannot be run"), call.span));
        };
        with_slots(function.slots, |own_slots| {
            for (slot, argument) in own_slots.iter_mut().zip(&call.arguments) {
                slot.replace_with(self.value(argument, slots)?);
            }
            let level = if call.is_qualified { FIRST_LEVEL } else { self.level + 1 };
            if level > DEEPEST_OWN_CALL {
                return Err(failed(too_deep(), call.span));
            }
            let machine = self.machine;
            let rules = self.access.rules();
            let frame = Frame {
                access: self.access,
                machine,
                functions,
                caller: function.caller,
                this: None,
                level,
                carried: None,
            };
            if call.is_qualified {
                let result = machine.services.nested(|| frame.enter(function, own_slots));
                result.map_err(|problem| problem.at(rules[call.id].span)).place(call.span)
            } else {
                frame.enter(function, own_slots).map_err(|problem| Exit::Failed(problem.at(call.span)))
            }
        })
    }

    #[inline(never)]
    pub fn call_native(&mut self, call: &NativeCall, slots: &mut [Value]) -> Flow {
        const NOT_YET: Cow<'_, Value> = Cow::Borrowed(&Value::Nothing);
        match call.arguments.len() {
            1 => self.call_with(call, &mut [NOT_YET; 1], slots),
            2 => self.call_with(call, &mut [NOT_YET; 2], slots),
            3 => self.call_with(call, &mut [NOT_YET; 3], slots),
            count => self.call_with(call, &mut vec![NOT_YET; count], slots),
        }
    }

    /// Stored arguments are lent, once the others have been worked out.
    #[inline(always)]
    fn call_with<'v>(
        &mut self,
        call: &'v NativeCall,
        values: &'v mut [Cow<'v, Value>],
        slots: &'v mut [Value],
    ) -> Flow
    where
        'f: 'v,
    {
        for (value, argument) in values.iter_mut().zip(&call.arguments) {
            if !argument.is_stored() {
                *value = Cow::Owned(self.work_out(argument, slots)?);
            }
        }
        let slots: &'v [Value] = slots;
        for (value, argument) in values.iter_mut().zip(&call.arguments) {
            if let Some(stored) = Code::stored(argument, slots) {
                *value = Cow::Borrowed(stored);
            }
            for_engine(value).place(call.span)?;
        }
        call.native
            .call(self.access, &self.machine.services, self.caller, values, &call.quoted)
            .place(call.span)
    }
}
