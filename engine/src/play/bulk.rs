//! What a value's size adds to the work of copying or using it.

use crate::board::Route;
use crate::state::{Modifier, Value};
use crate::work::cost;

/// The work of copying a value. Words, maps and routes are shared, and so cost nothing.
#[inline(always)]
pub fn copy_cost(value: &Value) -> u64 {
    match value {
        Value::Tokens(tokens) => tokens.len() as u64,
        Value::Cells(cells) => cells.far_words() as u64,
        Value::List(items) => copy_cost_of_list(items),
        Value::Modifier(modifier) => copy_cost_of_modifier(modifier),
        _ => 0,
    }
}

#[inline(never)]
fn copy_cost_of_list(items: &[Value]) -> u64 {
    cost::ALLOCATION + items.iter().map(|item| cost::COPY + copy_cost(item)).sum::<u64>()
}

#[inline(never)]
fn copy_cost_of_modifier(modifier: &Modifier) -> u64 {
    amount(modifier).map_or(0, copy_cost)
}

/// The work of going through all that is in a value, and making something of each part.
#[inline(always)]
pub fn use_cost(value: &Value) -> u64 {
    match value {
        Value::Word(word) => word.len() as u64 / 2,
        Value::Tokens(tokens) => tokens.len() as u64 * cost::SCAN,
        Value::Cells(cells) => cells.far_words() as u64,
        Value::List(_) | Value::Map(_) | Value::Group(_) | Value::Route(_) | Value::Modifier(_) => {
            use_cost_of_parts(value)
        }
        _ => 0,
    }
}

#[inline(never)]
fn use_cost_of_parts(value: &Value) -> u64 {
    let of_item = |item: &Value| 2 * cost::COPY + use_cost(item);
    match value {
        Value::List(items) => cost::ALLOCATION + items.iter().map(of_item).sum::<u64>(),
        Value::Map(map) => {
            map.iter().map(|(key, item)| cost::ALLOCATION + key.len() as u64 / 2 + of_item(item)).sum()
        }
        Value::Group(group) => group.pool.iter().chain(&group.including).map(of_item).sum(),
        Value::Route(routes) => routes.each.iter().map(|(_, route)| route_cost(route)).sum(),
        Value::Modifier(modifier) => amount(modifier).map_or(0, use_cost),
        _ => 0,
    }
}

#[inline]
fn route_cost(route: &Route) -> u64 {
    let costly = route.costly.iter().map(|(cells, _)| cost::VISIT + cells.far_words() as u64);
    let step_sets = route.step_rules.as_ref().map_or(0, |rules| 2 + rules.fixed.len() + rules.extras.len());
    cost::VISIT + route.blocked.far_words() as u64 + costly.sum::<u64>() + step_sets as u64 * cost::ALLOCATION
}

/// The value that a modifier sets, adds or takes away.
#[inline]
pub(super) fn amount(modifier: &Modifier) -> Option<&Value> {
    match modifier {
        Modifier::Becomes(value) | Modifier::Plus(value) | Modifier::Minus(value) => Some(value),
        Modifier::Times(..) | Modifier::AtLeast(_) | Modifier::AtMost(_) => None,
    }
}
