//! Values on their way into and out of Rhai.
//!
//! Numbers, flags, words and lists are Rhai's own. Everything else is one opaque [`Handle`], whose
//! properties and operators the engine supplies, so that a misspelling is an error and not `false`.

use crate::state::Value;
use crate::text::{Problem, Result};
use rhai::{Dynamic, EvalAltResult, Position};

#[derive(Clone)]
pub(super) struct Handle(pub Value);

/// A [`Problem`] on its way up through a script.
#[derive(Clone)]
pub(super) struct Carried(pub Problem);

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
pub(super) fn reply(result: Result<Value>) -> RhaiResult {
    result.map(to_script).map_err(|problem| {
        EvalAltResult::ErrorRuntime(Dynamic::from(Carried(problem)), Position::NONE).into()
    })
}

#[inline]
pub(super) fn from_script(value: Dynamic) -> Result<Value> {
    one_level(value, 0, &mut 0)
}

/// A map becomes a list of pairs, and a range the list of its numbers.
fn nested(value: Dynamic, depth: usize, parts: &mut usize) -> Result<Value> {
    const MOST_PARTS: usize = 200_000;
    let value = one_level(value, depth, parts)?;
    *parts += match &value {
        Value::Cells(cells) => cells.len(),
        Value::List(items) => items.len(),
        other => other.parts(),
    };
    if *parts > MOST_PARTS {
        Err(Problem::new(format!("this list holds more than {MOST_PARTS} things")))
    } else {
        Ok(value)
    }
}

#[inline]
fn one_level(value: Dynamic, depth: usize, parts: &mut usize) -> Result<Value> {
    const DEEPEST: usize = 8;
    const LONGEST_RANGE: usize = 10_000;
    if value.is_variant() {
        let value = match value.try_cast_result::<Handle>() {
            Ok(Handle(value)) => return Ok(value),
            Err(other) => other,
        };
        let exclusive = value
            .read_lock::<std::ops::Range<i64>>()
            .map(|range| range.clone().take(LONGEST_RANGE).collect());
        let inclusive = || {
            value
                .read_lock::<std::ops::RangeInclusive<i64>>()
                .map(|range| range.clone().take(LONGEST_RANGE).collect())
        };
        return exclusive.or_else(inclusive).ok_or_else(|| unusable(&value));
    }
    if depth > DEEPEST {
        return Err(Problem::new(format!("lists are nested more than {DEEPEST} deep")));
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
        value
            .into_array()
            .unwrap_or_default()
            .into_iter()
            .map(|item| nested(item, depth + 1, parts))
            .collect::<Result<_>>()
            .map(Value::List)
    } else if value.is_map() {
        let pair = |(key, item): (rhai::Identifier, Dynamic)| {
            Ok(Value::List(vec![Value::word(&key), nested(item, depth + 1, parts)?]))
        };
        value
            .try_cast::<rhai::Map>()
            .unwrap_or_default()
            .into_iter()
            .map(pair)
            .collect::<Result<_>>()
            .map(Value::List)
    } else {
        Err(unusable(&value))
    }
}

fn unusable(value: &Dynamic) -> Problem {
    Problem::new(format!("the game has no use for a value of the type `{}`", value.type_name()))
}
