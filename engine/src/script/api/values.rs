//! Reads values as sets, amounts, times and headings, for the API's functions and for the checker.

use crate::board::Heading;
use crate::pack::{Event, Rules};
use crate::state::{Millis, RoleId, TokenList, Value};
use crate::text::{Problem, Result, did_you_mean};

/// The members of a set or list.
pub(in crate::script) fn members(set: Value) -> Result<Vec<Value>> {
    match set {
        Value::Cells(cells) => Ok(cells.iter().map(Value::Cell).collect()),
        Value::Tokens(tokens) => Ok(tokens.into_iter().map(Value::Token).collect()),
        Value::Match(found) => Ok(found.tokens().into_iter().map(Value::Token).collect()),
        Value::List(items) => Ok(items),
        other => Err(not_a_set(&other)),
    }
}

/// Checks that a value has [`members`], without listing them.
pub(super) fn check_is_set(value: &Value) -> Result<()> {
    match value {
        Value::Cells(_) | Value::Tokens(_) | Value::Match(_) | Value::List(_) => Ok(()),
        other => Err(not_a_set(other)),
    }
}

fn not_a_set(value: &Value) -> Problem {
    Problem::new(format!("{} is not a set or a list", value.noun()))
}

/// Whether a value holds no other values.
pub(super) fn is_single(value: &Value) -> bool {
    !matches!(value, Value::List(_) | Value::Modifier(_) | Value::Group(_))
}

/// Whether a value is a single thing, or a list of them.
pub(super) fn is_flat(value: &Value) -> bool {
    match value {
        Value::List(items) => items.iter().all(is_single),
        other => is_single(other),
    }
}

/// The tokens that a value stands for, if it is made of nothing else.
pub(super) fn token_list(value: &Value) -> Option<TokenList> {
    match value {
        Value::Nothing => Some(TokenList::new()),
        Value::Token(token) => Some(smallvec::smallvec![*token]),
        Value::Tokens(tokens) => Some(TokenList::from_slice(tokens)),
        Value::Match(found) => Some(found.tokens()),
        Value::List(items) => {
            let mut tokens = TokenList::new();
            for item in items {
                let Value::Token(token) = item else { return None };
                tokens.push(*token);
            }
            Some(tokens)
        }
        _ => None,
    }
}

/// A number of steps or things. A negative number counts as 0.
pub(super) fn to_amount(number: i64) -> u32 {
    number.clamp(0, i64::from(u32::MAX / 2)) as u32
}

/// The milliseconds in a time such as `30s` or `-1m`.
pub(in crate::script) fn signed_time(word: &str) -> Option<i64> {
    match word.strip_prefix('-') {
        Some(rest) => Millis::parse(rest).map(|time| -(time.0 as i64)),
        None => Millis::parse(word).map(|time| time.0 as i64),
    }
}

pub(in crate::script) fn heading(word: &str) -> Result<Heading> {
    Heading::parse(word).ok_or_else(|| {
        Problem::new(format!("`{word}` is not a heading"))
            .hint(did_you_mean(word, Heading::WORDS.map(|(name, _)| name)))
    })
}

/// Checks that an event, window or query is given a value for each role.
pub(in crate::script) fn check_roles(
    rules: &Rules,
    name: &str,
    roles: &[RoleId],
    given: usize,
) -> Result<()> {
    if roles.len() == given {
        return Ok(());
    }
    let names: Vec<&str> = roles.iter().map(|role| rules.names.roles.name(role.index())).collect();
    Err(Problem::new(format!("`{name}` takes {} values, not {given}", roles.len()))
        .hint(format!("its roles are: {}", names.join(", "))))
}

/// The same for an event, whose last roles may be ones that can be left out.
pub(in crate::script) fn check_event_roles(
    rules: &Rules,
    name: &str,
    event: &Event,
    given: usize,
) -> Result<()> {
    if (event.required_roles..=event.roles.len()).contains(&given) {
        return Ok(());
    }
    check_roles(rules, name, &event.roles[..given.clamp(event.required_roles, event.roles.len())], given)
}
