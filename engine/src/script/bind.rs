//! Registers the script API, the game's own names and calls between scripts with Rhai.

use super::api::{self, Call, Property};
use super::convert::{Handle, RhaiResult, from_script, reply, to_script};
use super::sandbox::LONGEST_ARRAY;
use super::{CONTEXT, Context, GLOBALS};
use crate::pack::Rules;
use crate::play::{Entry, EntryKind};
use crate::state::Value;
use crate::text::{Problem, Result};
use rhai::{Dynamic, Engine, FuncRegistration, ImmutableString, Module, RhaiFunc, Shared};
use std::any::TypeId;
use std::rc::Rc;

/// Past these, one call can take long enough or make enough to need watching by itself.
const USUAL_CELLS: i32 = 1024;
const USUAL_TOKENS: usize = 256;

const ANY: TypeId = TypeId::of::<Dynamic>();
const HANDLE: TypeId = TypeId::of::<Handle>();

/// Runs `native` on the game that the calling script is working on.
#[inline]
fn in_game(native: impl FnOnce(Context<'_>) -> Result<Value>) -> RhaiResult {
    reply(if CONTEXT.is_set() { CONTEXT.with(native) } else { Err(Problem::new("there is no game here")) })
}

/// `by_reference` leaves the first value where it is. Otherwise all of them are the function's to take.
fn register(
    module: &mut Module,
    name: &str,
    types: &[TypeId],
    by_reference: bool,
    native: impl Fn(&mut [&mut Dynamic]) -> RhaiResult + 'static,
) {
    let func = Shared::new(move |_: Option<rhai::NativeCallContext<'_>>, values: &mut [&mut Dynamic]| {
        native(values)
    });
    let function = match by_reference {
        true => RhaiFunc::Method { func, has_context: false, is_pure: true, is_volatile: true },
        false => RhaiFunc::Pure { func, has_context: false, is_pure: true, is_volatile: true },
    };
    FuncRegistration::new(name).set_into_module_raw(module, types, function);
}

fn register_native(module: &mut Module, name: &'static str, types: &[TypeId], native: &'static api::Native) {
    register(module, name, types, false, move |values| {
        in_game(|context| {
            let board = &context.play.rules.board;
            if board.width() * board.height() > USUAL_CELLS
                || context.play.state.tokens.alive().len() > USUAL_TOKENS
            {
                context.host.guard.look_closely();
            }
            if native.writes && context.play.run.reading {
                return Err(changes_while_reading(name));
            }
            let mut call = Call { context, native, values: Default::default() };
            for value in values {
                call.values.push(from_script(value.take())?);
            }
            (native.run)(&mut call)
        })
    });
}

pub(super) fn changes_while_reading(what: &str) -> Problem {
    Problem::new(format!("`{what}` changes the game, but this script is only asked to look at it"))
        .hint("stats, conditions and choices may be worked out any number of times; make changes in an action's `run` or an event's hook")
}

/// The API is the same for every game, so each thread builds it once.
fn api_module() -> Module {
    let mut module = Module::new();
    for native in api::natives() {
        for arity in native.arities() {
            register_native(&mut module, native.name(), &vec![ANY; arity], native);
        }
    }
    for native in api::OPERATORS {
        for types in [[HANDLE, ANY], [ANY, HANDLE]] {
            register_native(&mut module, native.name(), &types, native);
        }
    }
    for name in ["to_string", "to_debug", "print"] {
        register_native(&mut module, name, &[HANDLE], &api::DESCRIBE);
    }
    let (text, number) = (TypeId::of::<ImmutableString>(), TypeId::of::<i64>());
    for types in [[text, number], [number, text]] {
        register(&mut module, "+", &types, false, |values| Ok(format!("{}{}", values[0], values[1]).into()));
    }
    // Rhai's own makes every copy before anything can stop it.
    register(&mut module, "pad", &[TypeId::of::<rhai::Array>(), number, ANY], true, |values| {
        let (length, item) =
            (values[1].as_int().unwrap_or(0).clamp(0, LONGEST_ARRAY as i64 + 1) as usize, values[2].take());
        let Ok(mut array) = values[0].as_array_mut() else { return Ok(Dynamic::UNIT) };
        in_game(|context| {
            while array.len() < length {
                context.play.scripts.tick()?;
                array.push(item.clone());
            }
            Ok(Value::Nothing)
        })
    });
    module.set_iter_result(HANDLE, |set| -> Box<dyn Iterator<Item = RhaiResult>> {
        match from_script(set).and_then(api::members) {
            Ok(members) => Box::new(members.into_iter().map(|member| Ok(to_script(member)))),
            Err(problem) => Box::new(std::iter::once(reply(Err(problem)))),
        }
    });
    GLOBALS.into_iter().for_each(|(name, value, _)| _ = module.set_var(name, to_script(value)));
    module
}

pub(super) fn bind_api(engine: &mut Engine, rules: &Rules) {
    thread_local!(static API: Shared<Module> = api_module().into());
    engine.register_global_module(API.with(Shared::clone));
    let mut module = Module::new();
    for property in Property::all(rules).into_values().map(Rc::new) {
        let getter = Rc::clone(&property);
        register(&mut module, &format!("get${}", property.name), &[HANDLE], true, move |values| {
            let subject = values[0].read_lock::<Handle>();
            in_game(|mut context| {
                getter.get(&mut context.play, subject.as_ref().map_or(&Value::Nothing, |it| &it.0))
            })
        });
        if property.can_be_set() {
            register(&mut module, &format!("set${}", property.name), &[HANDLE, ANY], true, move |values| {
                let value = from_script(values[1].take());
                let subject = values[0].read_lock::<Handle>();
                in_game(|mut context| {
                    property
                        .set(&mut context.play, subject.as_ref().map_or(&Value::Nothing, |it| &it.0), value?)
                        .map(Value::from)
                })
            });
        }
    }
    engine.register_global_module(module.into());
    engine.on_print(|text| {
        let text: String = crate::pack::printable(text).chars().take(500).collect();
        _ = in_game(|mut context| {
            Ok(context
                .play
                .note_script(|_| Entry::new(EntryKind::Print, text.clone(), text))
                .is_some()
                .into())
        });
    });
}

/// The module through which other scripts call one script's functions.
pub(super) fn gateway(rules: &Rules, script: usize) -> Shared<Module> {
    let mut module = Module::new();
    for &id in &rules.scripts[script].functions {
        register(
            &mut module,
            &rules[id].name,
            &vec![ANY; rules[id].parameters.len()],
            false,
            move |values| {
                let mut result = Dynamic::UNIT;
                let called = in_game(|mut context| {
                    result = context.host.call_raw(&mut context.play, id, false, values)?;
                    Ok(Value::Nothing)
                });
                called.map(|_| result)
            },
        );
    }
    module.build_index();
    module.into()
}
