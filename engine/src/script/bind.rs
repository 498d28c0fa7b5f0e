//! Registers the script API, the game's own names and calls between scripts with Rhai.

use super::api::{self, Native, Property, naming_cost};
use super::convert::{Handle, RhaiResult, from_script, thrown, to_engine, to_script, to_script_result};
use super::errors::{KEY_HINT, too_large};
use super::globals::GLOBALS;
use super::interpreter::{CONTEXT, Context, Interpreter};
use super::library;
use super::sandbox::{self, LARGEST_MAP, LONGEST_ARRAY};
use super::weigh::{constant_cost, is_sampled, weight};
use crate::pack::{Edition, Rules, printable};
use crate::play::Happening;
use crate::state::{FunctionId, Value};
use crate::text::{Problem, Result};
use crate::work::{Meter, cost};
use rhai::{
    Dynamic, FuncRegistration, ImmutableString, Module, NativeCallContext, OptimizationLevel, RhaiFunc,
    Scope, Shared,
};
use std::any::TypeId;
use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::{Range, RangeInclusive};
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
        in_game(|mut context| {
            let mut given = Vec::with_capacity(values.len());
            for value in values {
                given.push(Cow::Owned(to_engine(value.take())?));
            }
            native.call(&mut context.access, context.services, context.script.caller, &mut given, &[])
        })
    });
}

/// Rhai with the API, and a property for each name in the rules.
pub(super) fn interpreter(rules: &Rules, meter: Rc<Meter>) -> Interpreter {
    // These are the same for every game, so each thread builds them once.
    thread_local! {
        static API: Shared<Module> = api_module().into();
        static CORRECTIONS: [Shared<Module>; 2] = [library::module(), operators_module().into()];
    }
    let mut engine = sandbox::engine();
    // The functions of `library` find it there.
    engine.set_default_tag(Dynamic::from(Rc::clone(&meter)));
    engine.on_progress(move |_| meter.step().err().map(|_| Dynamic::UNIT));
    let limits_maps = !rules.is_first_edition();
    #[expect(
        deprecated,
        reason = "Rhai marks what is not yet stable in this way, and its version is pinned"
    )]
    engine.on_var(move |name, _, context| {
        if limits_maps {
            check_map_size(name, context.scope())?;
        }
        Ok(read_variable(name, context.scope()))
    });
    engine.on_print(print_to_log);
    engine.register_global_module(API.with(Shared::clone));
    engine.register_global_module(properties_module(rules).into());
    if rules.bundle.edition == Edition::First {
        engine.set_optimization_level(OptimizationLevel::Simple);
    } else {
        // Rhai's shortcut for operators never looks at ours.
        engine.set_fast_operators(false);
        for module in CORRECTIONS.with(Clone::clone) {
            engine.register_global_module(module);
        }
    }
    let gateways = (0..rules.names.modules.len()).map(|script| gateway(rules, script)).collect();
    Interpreter::new(engine, gateways, rules)
}

/// Rhai does not measure a map that grows by `map[key] = value`, so it is measured when it is next used.
fn check_map_size(name: &str, scope: &Scope<'_>) -> RhaiResult<()> {
    match scope.get(name).and_then(|value| value.as_map_ref().ok()) {
        Some(map) if map.len() > LARGEST_MAP => Err(thrown(too_large())),
        _ => Ok(()),
    }
}

/// Counts the work of reading a variable. Gives the running script's constant of this name, unless a variable
/// hides it.
fn read_variable(name: &str, scope: &Scope<'_>) -> Option<Dynamic> {
    if !CONTEXT.is_set() {
        return None;
    }
    CONTEXT.with(|context| {
        let services = context.services;
        let constant = context.script.constants.get(name).filter(|_| !scope.contains(name));
        let read = services.reads.get() + 1;
        services.reads.set(read);
        if is_sampled(read) {
            services.meter.add(match (constant, scope.get(name)) {
                (Some(value), _) => constant_cost(value),
                (None, Some(value)) => context.script.usages.variable_cost(read, name, value),
                (None, None) => 0,
            });
        }
        constant.cloned()
    })
}

/// Operators that Rhai would answer with a quiet `false`, or not know.
fn operators_module() -> Module {
    let mut module = Module::new();
    let orderings = [
        ("<", Ordering::is_lt as fn(Ordering) -> bool),
        ("<=", Ordering::is_le),
        (">", Ordering::is_gt),
        (">=", Ordering::is_ge),
    ];
    for (symbol, holds) in orderings {
        register(&mut module, symbol, &[ANY, ANY], FirstValue::Owned, move |values| {
            let left = from_script(values[0].take()).map_err(thrown)?;
            let right = from_script(values[1].take()).map_err(thrown)?;
            Ok(holds(library::order(&left, &right).map_err(thrown)?).into())
        });
    }
    for types in [[STRING, ANY], [ANY, STRING], [HANDLE, ANY], [ANY, HANDLE]] {
        register(&mut module, "+", &types, FirstValue::Owned, add);
    }
    register(&mut module, "contains", &[TypeId::of::<rhai::Map>(), ANY], FirstValue::Borrowed, has_key);
    for range in [TypeId::of::<Range<i64>>(), TypeId::of::<RangeInclusive<i64>>()] {
        register(&mut module, "contains", &[range, ANY], FirstValue::Borrowed, not_a_number);
    }
    module
}

/// `key in map`, for a key that is no word. Rhai has its own for one that is.
fn has_key(values: &mut [&mut Dynamic]) -> RhaiResult {
    let key = from_script(values[1].take()).map_err(thrown)?;
    if key == Value::Nothing {
        return Ok(Dynamic::FALSE);
    }
    Err(thrown(Problem::new(format!("the items of a map go by word, not by {}", key.noun())).hint(KEY_HINT)))
}

/// `value in range`, for a value that is no number.
fn not_a_number(values: &mut [&mut Dynamic]) -> RhaiResult {
    let value = from_script(values[1].take()).map_err(thrown)?;
    library::order(&value, &Value::Number(0)).map(|_| Dynamic::FALSE).map_err(thrown)
}

/// `+` where one side is a word or a game value.
fn add(values: &mut [&mut Dynamic]) -> RhaiResult {
    let left = from_script(values[0].take()).map_err(thrown)?;
    let right = from_script(values[1].take()).map_err(thrown)?;
    let hint = match (&left, &right) {
        (Value::List(_) | Value::Map(_), _) => "`push` adds an item to a list",
        (Value::Word(_), _) | (_, Value::Word(_)) => {
            return in_game(|mut context| {
                context.services.meter.spend(naming_cost(&context.access.reader(), &left))?;
                context.services.meter.spend(naming_cost(&context.access.reader(), &right))?;
                let speaker = context.access.reader().speaker();
                let text = |value: &Value| match value {
                    Value::Nothing => String::new(),
                    Value::Word(word) => word.to_string(),
                    other => speaker.describe(other),
                };
                Ok(Value::word(&format!("{}{}", text(&left), text(&right))))
            });
        }
        (Value::Nothing, _) | (_, Value::Nothing) => "test it first with `!= ()`",
        _ => "`|` joins two sets, `.len` counts one, and a token's figures follow a dot, as in `unit.hp`",
    };
    Err(thrown(Problem::new(format!("this adds {} to {}", right.noun(), left.noun())).hint(hint)))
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
    let copying = cost::COPY + weight(&item, true);
    in_game(|context| {
        while array.len() < length {
            context.services.meter.spend(copying)?;
            array.push(item.clone());
        }
        Ok(Value::Nothing)
    })
}

/// What a `for` loop over a game value visits.
fn iterate(set: Dynamic) -> Box<dyn Iterator<Item = RhaiResult>> {
    match to_engine(set).and_then(api::members) {
        Ok(members) => {
            if CONTEXT.is_set() {
                CONTEXT.with(|context| context.services.meter.add_each(members.len(), 2 * cost::COPY));
            }
            Box::new(members.into_iter().map(|member| Ok(to_script(member))))
        }
        Err(problem) => Box::new(std::iter::once(to_script_result(Err(problem)))),
    }
}

fn print_to_log(text: &str) {
    let printing = cost::CHANGE + text.len() as u64 * cost::SCAN;
    let text: String = printable(text).chars().take(LONGEST_PRINT).collect();
    _ = in_game(|mut context| {
        context.services.meter.add(printing);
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
    let value = to_engine(values[1].take());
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
fn gateway(rules: &Rules, script: usize) -> Shared<Module> {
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
        result = context.interpreter.call(&mut context.access, context.services, id, false, values)?;
        Ok(Value::Nothing)
    });
    called.map(|_| result)
}
