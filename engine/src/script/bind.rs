//! Registers the script API, the game's own names and calls between scripts with Rhai.

use super::api::{self, Native, Property};
use super::convert::{Handle, RhaiResult, from_script, to_script, to_script_result};
use super::globals::GLOBALS;
use super::host::{CONTEXT, CallStyle, Context};
use super::sandbox::LONGEST_ARRAY;
use crate::pack::{Rules, printable};
use crate::play::Happening;
use crate::state::{FunctionId, Value};
use crate::text::{Problem, Result};
use rhai::{Dynamic, Engine, FuncRegistration, ImmutableString, Module, NativeCallContext, RhaiFunc, Shared};
use std::any::TypeId;
use std::rc::Rc;

/// The most characters that one `print` adds to the log.
const LONGEST_PRINT: usize = 500;

const ANY: TypeId = TypeId::of::<Dynamic>();
const HANDLE: TypeId = TypeId::of::<Handle>();
const NUMBER: TypeId = TypeId::of::<i64>();
const STRING: TypeId = TypeId::of::<ImmutableString>();
const ARRAY: TypeId = TypeId::of::<rhai::Array>();

/// How Rhai hands a function its first value. The others are always the function's to take.
#[derive(Clone, Copy)]
enum FirstValue {
    Owned,
    /// It is left where it is.
    Borrowed,
}

/// Runs `work` on the game that the calling script is working on.
#[inline]
fn in_game(work: impl FnOnce(Context<'_>) -> Result<Value>) -> RhaiResult {
    let result =
        if CONTEXT.is_set() { CONTEXT.with(work) } else { Err(Problem::new("there is no game here")) };
    to_script_result(result)
}

fn register(
    module: &mut Module,
    name: &str,
    types: &[TypeId],
    first_value: FirstValue,
    body: impl Fn(&mut [&mut Dynamic]) -> RhaiResult + 'static,
) {
    let func = Shared::new(move |_: Option<NativeCallContext<'_>>, values: &mut [&mut Dynamic]| body(values));
    let function = match first_value {
        FirstValue::Borrowed => {
            RhaiFunc::Method { func, has_context: false, is_pure: true, is_volatile: true }
        }
        FirstValue::Owned => RhaiFunc::Pure { func, has_context: false, is_pure: true, is_volatile: true },
    };
    FuncRegistration::new(name).set_into_module_raw(module, types, function);
}

fn register_native(module: &mut Module, name: &str, types: &[TypeId], native: &'static Native) {
    register(module, name, types, FirstValue::Owned, move |values| {
        in_game(|context| native.call(context, values))
    });
}

/// Gives an engine the API, and a property for each name in the rules.
pub(super) fn bind_api(engine: &mut Engine, rules: &Rules) {
    // The API is the same for every game, so each thread builds it once.
    thread_local!(static API: Shared<Module> = api_module().into());
    engine.register_global_module(API.with(Shared::clone));
    engine.register_global_module(properties_module(rules).into());
    engine.on_print(print_to_log);
}

fn api_module() -> Module {
    let mut module = Module::new();
    for native in api::natives() {
        for arity in native.form.arities() {
            register_native(&mut module, native.form.name(), &vec![ANY; arity], native);
        }
    }
    for operator in api::OPERATORS {
        for types in [[HANDLE, ANY], [ANY, HANDLE]] {
            register_native(&mut module, operator.form.name(), &types, operator);
        }
    }
    for name in ["to_string", "to_debug", "print"] {
        register_native(&mut module, name, &[HANDLE], &api::DESCRIBE);
    }
    for types in [[STRING, NUMBER], [NUMBER, STRING]] {
        register(&mut module, "+", &types, FirstValue::Owned, concatenate);
    }
    register(&mut module, "pad", &[ARRAY, NUMBER, ANY], FirstValue::Borrowed, pad);
    module.set_iter_result(HANDLE, iterate);
    for global in GLOBALS {
        module.set_var(global.name, to_script(global.value.clone()));
    }
    module
}

fn concatenate(values: &mut [&mut Dynamic]) -> RhaiResult {
    Ok(format!("{}{}", values[0], values[1]).into())
}

/// Replaces Rhai's `pad`, which makes every copy before anything can stop it.
fn pad(values: &mut [&mut Dynamic]) -> RhaiResult {
    let length = values[1].as_int().unwrap_or(0).clamp(0, LONGEST_ARRAY as i64 + 1) as usize;
    let item = values[2].take();
    let Ok(mut array) = values[0].as_array_mut() else { return Ok(Dynamic::UNIT) };
    in_game(|mut context| {
        let scripts = context.access.reader().scripts;
        while array.len() < length {
            scripts.tick()?;
            array.push(item.clone());
        }
        Ok(Value::Nothing)
    })
}

/// What a `for` loop over a game value visits.
fn iterate(set: Dynamic) -> Box<dyn Iterator<Item = RhaiResult>> {
    match from_script(set).and_then(api::members) {
        Ok(members) => Box::new(members.into_iter().map(|member| Ok(to_script(member)))),
        Err(problem) => Box::new(std::iter::once(to_script_result(Err(problem)))),
    }
}

fn print_to_log(text: &str) {
    let text: String = printable(text).chars().take(LONGEST_PRINT).collect();
    _ = in_game(|mut context| {
        context.access.reader().note_script(|_| Happening::Printed(text));
        Ok(Value::Nothing)
    });
}

fn properties_module(rules: &Rules) -> Module {
    let mut module = Module::new();
    for property in Property::all(rules).into_values().map(Rc::new) {
        let name = format!("get${}", property.name);
        let shared = Rc::clone(&property);
        register(&mut module, &name, &[HANDLE], FirstValue::Borrowed, move |values| {
            get_property(&shared, values)
        });
        if property.can_be_set() {
            let name = format!("set${}", property.name);
            register(&mut module, &name, &[HANDLE, ANY], FirstValue::Borrowed, move |values| {
                set_property(&property, values)
            });
        }
    }
    module
}

#[inline]
fn get_property(property: &Property, values: &mut [&mut Dynamic]) -> RhaiResult {
    let handle = values[0].read_lock::<Handle>();
    let subject = value_of(handle.as_deref());
    in_game(|mut context| property.get(&mut context.access.reader(), subject))
}

#[inline]
fn set_property(property: &Property, values: &mut [&mut Dynamic]) -> RhaiResult {
    let value = from_script(values[1].take());
    let handle = values[0].read_lock::<Handle>();
    let subject = value_of(handle.as_deref());
    in_game(|mut context| {
        property.set(&mut context.access, subject, value?)?;
        Ok(Value::Nothing)
    })
}

#[inline]
fn value_of(handle: Option<&Handle>) -> &Value {
    const NOTHING: &Value = &Value::Nothing;
    match handle {
        Some(Handle(value)) => value,
        None => NOTHING,
    }
}

/// The module through which other scripts call one script's functions.
pub(super) fn gateway(rules: &Rules, script: usize) -> Shared<Module> {
    let mut module = Module::new();
    for &id in &rules.scripts[script].functions {
        let function = &rules[id];
        let types = vec![ANY; function.parameters.len()];
        register(&mut module, &function.name, &types, FirstValue::Owned, move |values| {
            call_other_script(id, values)
        });
    }
    module.build_index();
    module.into()
}

/// The result stays a Rhai value, so that a map or a range reaches the caller as it is.
#[inline]
fn call_other_script(id: FunctionId, values: &mut [&mut Dynamic]) -> RhaiResult {
    let mut result = Dynamic::UNIT;
    let called = in_game(|mut context| {
        result = context.host.call(&mut context.access, id, CallStyle::Function, values)?;
        Ok(Value::Nothing)
    });
    called.map(|_| result)
}
