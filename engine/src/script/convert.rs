//! Values on their way into and out of Rhai, and from a script to the rest of the engine.
//!
//! Numbers, flags, words, lists and maps are Rhai's own. Everything else is one opaque [`Handle`], whose
//! properties and operators the engine supplies, so that a misspelling is an error and not `false`.

use crate::state::Value;
use crate::text::{Problem, Result};
use rhai::{Dynamic, EvalAltResult, Position};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

const DEEPEST_LIST: usize = 8;

/// The most things that a list for the engine, and the lists inside it, may hold.
const MOST_PARTS: usize = 200_000;

#[derive(Clone)]
pub(super) struct Handle(pub Value);

/// A [`Problem`] on its way up through a script.
#[derive(Clone)]
pub(super) struct ThrownProblem(pub Problem);

pub(super) type RhaiResult<T = Dynamic> = Result<T, Box<EvalAltResult>>;

/// Whether Rhai holds a value as a [`Handle`].
#[inline]
pub(super) fn is_handle(value: &Value) -> bool {
    !matches!(
        value,
        Value::Nothing | Value::Flag(_) | Value::Number(_) | Value::Word(_) | Value::List(_) | Value::Map(_)
    )
}

#[inline]
pub(super) fn to_script(value: Value) -> Dynamic {
    match value {
        Value::Nothing => Dynamic::UNIT,
        Value::Flag(flag) => flag.into(),
        Value::Number(number) => number.into(),
        Value::Word(word) => Dynamic::from(rhai::ImmutableString::from(&*word)),
        Value::List(items) => Dynamic::from_array(items.into_iter().map(to_script).collect()),
        Value::Map(map) => Dynamic::from_map(
            map.iter().map(|(key, item)| ((**key).into(), to_script(item.clone()))).collect(),
        ),
        other => Dynamic::from(Handle(other)),
    }
}

pub(super) fn thrown(problem: Problem) -> Box<EvalAltResult> {
    EvalAltResult::ErrorRuntime(Dynamic::from(ThrownProblem(problem)), Position::NONE).into()
}

#[inline]
pub(super) fn to_script_result(result: Result<Value>) -> RhaiResult {
    result.map(to_script).map_err(thrown)
}

/// A range becomes the list of its numbers, and a character a word.
#[inline]
pub(super) fn from_script(value: Dynamic) -> Result<Value> {
    convert(value, &mut 0)
}

/// `listed` counts the numbers that ranges have been turned into so far.
fn convert(value: Dynamic, listed: &mut usize) -> Result<Value> {
    if value.is_variant() {
        return match value.try_cast_result::<Handle>() {
            Ok(Handle(value)) => Ok(value),
            Err(other) => convert_range(&other, listed),
        };
    }
    if value.is_unit() {
        Ok(Value::Nothing)
    } else if let Ok(number) = value.as_int() {
        Ok(number.into())
    } else if let Ok(flag) = value.as_bool() {
        Ok(flag.into())
    } else if value.is_string() || value.is_char() {
        Ok(Value::word(&value.to_string()))
    } else if value.is_array() {
        let items = value.into_array().unwrap_or_default();
        items.into_iter().map(|item| convert(item, listed)).collect::<Result<_>>().map(Value::List)
    } else if value.is_map() {
        let mut map = BTreeMap::new();
        for (key, item) in value.try_cast::<rhai::Map>().unwrap_or_default() {
            map.insert(key.as_str().into(), convert(item, listed)?);
        }
        Ok(Value::Map(Arc::new(map)))
    } else {
        Err(unusable(&value))
    }
}

fn convert_range(value: &Dynamic, listed: &mut usize) -> Result<Value> {
    let numbers: Vec<i64> = if let Some(range) = value.read_lock::<Range<i64>>() {
        range.clone().take(MOST_PARTS + 1).collect()
    } else if let Some(range) = value.read_lock::<RangeInclusive<i64>>() {
        range.clone().take(MOST_PARTS + 1).collect()
    } else {
        return Err(unusable(value));
    };
    *listed += numbers.len();
    if *listed > MOST_PARTS {
        return Err(too_many_parts());
    }
    Ok(numbers.into_iter().collect())
}

/// A value as our own, if nothing in it would be changed by that.
pub(super) fn exact_value(value: &Dynamic) -> Option<Value> {
    let converted = from_script(value.clone()).ok()?;
    if is_exact(value) { Some(converted) } else { None }
}

fn is_exact(value: &Dynamic) -> bool {
    if let Ok(items) = value.as_array_ref() {
        items.iter().all(is_exact)
    } else if let Ok(map) = value.as_map_ref() {
        map.values().all(is_exact)
    } else {
        !value.is_char() && !value.is_variant()
    }
}

/// Makes a script's value fit for the rest of the engine: a map becomes a list of pairs, and lists have
/// limits.
#[inline]
pub(super) fn fit_for_engine(value: &mut Value) -> Result<()> {
    match value {
        Value::List(_) | Value::Map(_) => fit(value, 0, &mut 0),
        _ => Ok(()),
    }
}

/// The same for a value that may be only lent, which is copied only if it has to be changed.
#[inline(always)]
pub(super) fn for_engine(value: &mut Cow<'_, Value>) -> Result<()> {
    const SURELY_FEW: usize = 8;
    let is_plain = |item: &Value| !matches!(item, Value::List(_) | Value::Map(_) | Value::Modifier(_));
    match &**value {
        Value::List(items) if items.len() <= SURELY_FEW && items.iter().all(is_plain) => Ok(()),
        Value::List(_) | Value::Map(_) => fit(value.to_mut(), 0, &mut 0),
        _ => Ok(()),
    }
}

/// `depth` is how many lists enclose the value, and `parts` counts the things in all of them so far.
fn fit(value: &mut Value, depth: usize, parts: &mut usize) -> Result<()> {
    if depth > DEEPEST_LIST && !is_handle(value) {
        return Err(Problem::new(format!("lists are nested more than {DEEPEST_LIST} deep")));
    }
    match value {
        Value::List(items) => {
            for item in items {
                fit_item(item, depth + 1, parts)?;
            }
        }
        Value::Map(map) => {
            let mut pairs = Vec::with_capacity(map.len());
            for (key, item) in map.iter() {
                let mut item = item.clone();
                fit_item(&mut item, depth + 1, parts)?;
                pairs.push(Value::List(vec![Value::Word(Arc::clone(key)), item]));
            }
            *value = Value::List(pairs);
        }
        _ => {}
    }
    Ok(())
}

fn fit_item(item: &mut Value, depth: usize, parts: &mut usize) -> Result<()> {
    fit(item, depth, parts)?;
    *parts += match &*item {
        Value::Cells(cells) => cells.len(),
        Value::List(items) => items.len(),
        other => other.parts(),
    };
    if *parts > MOST_PARTS { Err(too_many_parts()) } else { Ok(()) }
}

/// One of Rhai's values as the rest of the engine takes it.
#[inline]
pub(super) fn to_engine(value: Dynamic) -> Result<Value> {
    let mut value = from_script(value)?;
    fit_for_engine(&mut value)?;
    Ok(value)
}

fn too_many_parts() -> Problem {
    Problem::new(format!("this list holds more than {MOST_PARTS} things"))
}

fn unusable(value: &Dynamic) -> Problem {
    if value.is_fnptr() {
        return Problem::new("this is a function, where a value is needed")
            .hint("call it, with `(...)` after its name");
    }
    Problem::new("the game has no use for a value of this sort").hint("give it a number, a word or a list")
}
