//! What the functions of lists and sets share.

use super::api::members;
use super::convert::{Handle, RhaiResult, thrown, to_script};
use crate::state::Value;
use crate::text::{Problem, Result};
use crate::work::{Meter, cost};
use rhai::{Array, NativeCallContext};
use std::rc::Rc;

/// What a callback of `function` gave, which must be true or false.
pub(super) fn verdict(function: &str, answer: &Value) -> Result<bool> {
    match answer {
        Value::Flag(flag) => Ok(*flag),
        other => Err(Problem::new(format!(
            "the test of `{function}` should give true or false, but gave {}",
            other.noun()
        ))
        .hint("end it with a comparison, such as `x.hp > 1`")),
    }
}

/// Some members of a set, as a set of the same sort.
pub(super) fn like(set: &Value, kept: Vec<Value>) -> Value {
    let cells =
        kept.iter().filter_map(|member| if let Value::Cell(cell) = member { Some(*cell) } else { None });
    let tokens =
        kept.iter().filter_map(|member| if let Value::Token(token) = member { Some(*token) } else { None });
    match set {
        Value::Cells(_) => Value::Cells(cells.collect()),
        Value::Tokens(_) | Value::Match(_) => Value::Tokens(tokens.collect()),
        _ => Value::List(kept),
    }
}

/// Counts the work of doing something to each of so many items.
pub(super) fn spend_each(context: &NativeCallContext<'_>, count: usize, units: u64) -> RhaiResult<()> {
    match context.engine().default_tag().read_lock::<Rc<Meter>>() {
        Some(meter) => meter.spend_each(count, units).map_err(thrown),
        None => Ok(()),
    }
}

pub(super) fn listed(context: &NativeCallContext<'_>, set: &Handle) -> RhaiResult<Array> {
    let all = members(set.0.clone()).map_err(thrown)?;
    spend_each(context, all.len(), cost::ALLOCATION)?;
    Ok(all.into_iter().map(to_script).collect())
}
