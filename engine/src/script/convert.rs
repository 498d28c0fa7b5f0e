//! Values on their way into and out of Rhai.
//!
//! Numbers, flags, words and lists are Rhai's own. Everything else is one opaque [`Handle`], whose
//! properties and operators the engine supplies, so that a misspelling is an error and not `false`.

use crate::state::Value;
use crate::text::{Problem, Result};
use rhai::{Dynamic, EvalAltResult, Position};
use std::ops::{Range, RangeInclusive};

const DEEPEST_LIST: usize = 8;
const LONGEST_RANGE: usize = 10_000;
/// The most things that a list and the lists inside it may hold.
const MOST_PARTS: usize = 200_000;

#[derive(Clone)]
pub(super) struct Handle(pub Value);

/// A [`Problem`] on its way up through a script.
#[derive(Clone)]
pub(super) struct ThrownProblem(pub Problem);

pub(super) type RhaiResult = Result<Dynamic, Box<EvalAltResult>>;

#[inline]
pub(super) fn to_script(value: Value) -> Dynamic {
    match value {
        Value::Nothing => Dynamic::UNIT,
        Value::Flag(flag) => flag.into(),
        Value::Number(number) => number.into(),
        Value::Word(word) => Dynamic::from(rhai::ImmutableString::from(&*word)),
        Value::List(items) => Dynamic::from_array(items.into_iter().map(to_script).collect()),
        other => Dynamic::from(Handle(other)),
    }
}

#[inline]
pub(super) fn to_script_result(result: Result<Value>) -> RhaiResult {
    match result {
        Ok(value) => Ok(to_script(value)),
        Err(problem) => {
            Err(EvalAltResult::ErrorRuntime(Dynamic::from(ThrownProblem(problem)), Position::NONE).into())
        }
    }
}

/// A map becomes a list of pairs, and a range the list of its numbers.
#[inline]
pub(super) fn from_script(value: Dynamic) -> Result<Value> {
    convert(value, 0, &mut 0)
}

/// `depth` is how many lists enclose the value, and `parts` counts the things in all of them so far.
#[inline]
fn convert(value: Dynamic, depth: usize, parts: &mut usize) -> Result<Value> {
    if value.is_variant() {
        return match value.try_cast_result::<Handle>() {
            Ok(Handle(value)) => Ok(value),
            Err(other) => convert_range(&other),
        };
    }
    if depth > DEEPEST_LIST {
        return Err(Problem::new(format!("lists are nested more than {DEEPEST_LIST} deep")));
    }
    if value.is_unit() {
        Ok(Value::Nothing)
    } else if let Ok(number) = value.as_int() {
        Ok(number.into())
    } else if let Ok(flag) = value.as_bool() {
        Ok(flag.into())
    } else if value.is_string() {
        Ok(value.as_immutable_string_ref().map_or(Value::Nothing, |word| Value::word(&word)))
    } else if value.is_array() {
        convert_array(value.into_array().unwrap_or_default(), depth, parts)
    } else if value.is_map() {
        convert_map(value.try_cast::<rhai::Map>().unwrap_or_default(), depth, parts)
    } else {
        Err(unusable(&value))
    }
}

fn convert_range(value: &Dynamic) -> Result<Value> {
    if let Some(range) = value.read_lock::<Range<i64>>() {
        return Ok(range.clone().take(LONGEST_RANGE).collect());
    }
    if let Some(range) = value.read_lock::<RangeInclusive<i64>>() {
        return Ok(range.clone().take(LONGEST_RANGE).collect());
    }
    Err(unusable(value))
}

fn convert_array(array: rhai::Array, depth: usize, parts: &mut usize) -> Result<Value> {
    let mut items = Vec::with_capacity(array.len());
    for item in array {
        items.push(convert_item(item, depth + 1, parts)?);
    }
    Ok(Value::List(items))
}

fn convert_map(map: rhai::Map, depth: usize, parts: &mut usize) -> Result<Value> {
    let mut pairs = Vec::with_capacity(map.len());
    for (key, item) in map {
        pairs.push(Value::List(vec![Value::word(&key), convert_item(item, depth + 1, parts)?]));
    }
    Ok(Value::List(pairs))
}

fn convert_item(item: Dynamic, depth: usize, parts: &mut usize) -> Result<Value> {
    let value = convert(item, depth, parts)?;
    *parts += match &value {
        Value::Cells(cells) => cells.len(),
        Value::List(items) => items.len(),
        other => other.parts(),
    };
    if *parts > MOST_PARTS {
        return Err(Problem::new(format!("this list holds more than {MOST_PARTS} things")));
    }
    Ok(value)
}

fn unusable(value: &Dynamic) -> Problem {
    Problem::new(format!("the game has no use for a value of the type `{}`", value.type_name()))
}
