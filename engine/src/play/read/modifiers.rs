//! Puts the changes to one stat in order, and applies them: set, add, multiply, then clamp.

use super::value_order::sort_key;
use crate::pack::Rules;
use crate::play::bulk::{amount, use_cost};
use crate::state::{Bearer, CardId, Modifier, State, TraitInstance, Value};
use crate::text::{Problem, Result, Span};
use crate::work::{Meter, cost};

/// One trait's change to a stat.
#[derive(Clone, Debug)]
pub struct Contribution {
    pub modifier: Modifier,
    pub source: TraitInstance,
    pub span: Span,
    /// False when a stronger copy of the same bonus counts in its place.
    pub counts: bool,
}

/// Orders changes of one rank, so that of two that set a stat the greater always wins.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Strength {
    /// 0 for a value that is not a number.
    size: i64,
    /// Empty for a number.
    key: String,
}

/// Of the changes that have the same one of these, only the strongest counts.
#[derive(PartialEq)]
struct Stack<'r> {
    key: &'r str,
    card: Option<CardId>,
    rank: u8,
}

/// Sorts changes into the order in which they apply, and works out which of them count.
pub(super) fn arrange(
    contributions: &mut [Contribution],
    rules: &Rules,
    state: &State,
    meter: &Meter,
) -> Result<()> {
    let comparisons = u64::from(contributions.len().max(1).ilog2());
    for index in 0..contributions.len() {
        let beaten_by = find_stronger(contributions, index, rules, state);
        let has_stack = rules[contributions[index].source.id].stack.is_some();
        let others_tried = if has_stack { beaten_by.unwrap_or(contributions.len()) } else { 0 };
        meter.spend((comparisons + others_tried as u64) * comparing_cost(&contributions[index].modifier))?;
        contributions[index].counts = beaten_by.is_none();
    }
    contributions
        .sort_by_key(|contribution| (rank(&contribution.modifier), strength(&contribution.modifier)));
    Ok(())
}

/// The work of finding a change's [`Strength`], which for all but a number is spelt out.
fn comparing_cost(modifier: &Modifier) -> u64 {
    match amount(modifier) {
        None | Some(Value::Number(_)) => cost::COPY,
        Some(Value::Cells(cells)) => 4 * cost::STAT + cells.len() as u64 * cost::COPY,
        Some(other) => cost::STAT + 4 * use_cost(other),
    }
}

/// The place of another change of the same stack that is further from 0, or else stronger, or else earlier.
fn find_stronger(
    contributions: &[Contribution],
    index: usize,
    rules: &Rules,
    state: &State,
) -> Option<usize> {
    let own_stack = stack(&contributions[index], rules, state)?;
    let weight = |contribution: &Contribution| {
        let strength = strength(&contribution.modifier);
        (strength.size.unsigned_abs(), strength)
    };
    let own_weight = weight(&contributions[index]);
    for (position, other) in contributions.iter().enumerate() {
        if position != index && stack(other, rules, state).as_ref() == Some(&own_stack) {
            let other_weight = weight(other);
            if other_weight > own_weight || other_weight == own_weight && position < index {
                return Some(position);
            }
        }
    }
    None
}

fn stack<'r>(contribution: &Contribution, rules: &'r Rules, state: &State) -> Option<Stack<'r>> {
    let key = rules[contribution.source.id].stack.as_deref()?;
    // A key of the trait's own makes copies of one card count once, not all cards with the trait.
    let card = match contribution.source.bearer {
        Bearer::Token(token) if key.starts_with('#') => Some(state.tokens.get(token).card),
        _ => None,
    };
    Some(Stack { key, card, rank: rank(&contribution.modifier) })
}

fn rank(modifier: &Modifier) -> u8 {
    match modifier {
        Modifier::Becomes(_) => 0,
        Modifier::Plus(_) => 1,
        Modifier::Minus(_) => 2,
        Modifier::Times(..) => 3,
        Modifier::AtLeast(_) => 4,
        Modifier::AtMost(_) => 5,
    }
}

fn strength(modifier: &Modifier) -> Strength {
    let size = match modifier {
        Modifier::Becomes(value) | Modifier::Plus(value) | Modifier::Minus(value) => match value {
            Value::Number(size) => *size,
            other => return Strength { size: 0, key: sort_key(other) },
        },
        Modifier::Times(numerator, denominator) => numerator.saturating_mul(1_000_000) / denominator,
        Modifier::AtLeast(limit) | Modifier::AtMost(limit) => *limit,
    };
    Strength { size, key: String::new() }
}

/// Applies sorted changes. Products are kept exact and rounded down once.
pub(super) fn total(mut value: Value, contributions: &[Contribution], meter: &Meter) -> Result<Value> {
    let mut divisor: i64 = 1;
    for contribution in contributions {
        if contribution.counts {
            apply(&mut value, &mut divisor, &contribution.modifier, meter)
                .map_err(|problem| problem.at(contribution.span))?;
        }
    }
    if let Value::Number(number) = &mut value {
        *number = number.div_euclid(divisor);
    }
    Ok(value)
}

/// Applies one change. A number is the numerator of a fraction over `divisor`.
#[inline]
fn apply(value: &mut Value, divisor: &mut i64, modifier: &Modifier, meter: &Meter) -> Result<()> {
    match (&mut *value, modifier) {
        (_, Modifier::Becomes(new)) => *value = new.clone(),
        // A bonus does not give a token a stat that it lacks.
        (Value::Nothing, _) => {}
        (Value::Number(number), Modifier::Plus(Value::Number(more))) => {
            *number = number.checked_add(*more).ok_or_else(too_large)?;
        }
        (Value::Number(number), Modifier::Minus(Value::Number(less))) => {
            *number = number.checked_sub(*less).ok_or_else(too_large)?;
        }
        (Value::Number(number), Modifier::Times(numerator, denominator)) => {
            *number = number.checked_mul(*numerator).ok_or_else(too_large)?;
            *divisor = divisor.checked_mul(*denominator).ok_or_else(too_large)?;
        }
        (Value::Number(number), Modifier::AtLeast(least)) => {
            *number = number.div_euclid(*divisor).max(*least);
            *divisor = 1;
        }
        (Value::Number(number), Modifier::AtMost(most)) => {
            *number = number.div_euclid(*divisor).min(*most);
            *divisor = 1;
        }
        (Value::Cells(cells), Modifier::Plus(Value::Cells(more))) => *cells |= more,
        (Value::Cells(cells), Modifier::Minus(Value::Cells(less))) => *cells -= less,
        (Value::List(items), Modifier::Plus(Value::List(more))) => items.extend(more.iter().cloned()),
        (Value::List(items), Modifier::Minus(Value::List(less))) => {
            meter.spend(items.len() as u64 * less.len() as u64 * cost::SCAN)?;
            items.retain(|item| !less.contains(item));
        }
        (Value::List(items), _) if items.iter().all(|item| matches!(item, Value::Number(_))) => {
            meter.spend(items.len() as u64 * cost::SCAN)?;
            for item in items.iter_mut() {
                apply_to_item(item, modifier, meter)?;
            }
        }
        (other, _) => {
            return Err(Problem::new(format!("this change does not suit a stat that is {}", other.noun())));
        }
    }
    Ok(())
}

/// Applies a change that is meant for a number to one of a list of them, which is rounded down at once.
fn apply_to_item(item: &mut Value, modifier: &Modifier, meter: &Meter) -> Result<()> {
    let mut divisor = 1;
    apply(item, &mut divisor, modifier, meter)?;
    if let Value::Number(number) = item {
        *number = number.div_euclid(divisor);
    }
    Ok(())
}

#[cold]
fn too_large() -> Problem {
    Problem::new("this makes the stat too large to hold")
}
