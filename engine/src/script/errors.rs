//! Rhai's errors in a designer's words.

use super::convert::{Handle, ThrownProblem};
use super::sandbox::HANDLE_NAME;
use crate::pack::printable;
use crate::text::{Problem, Span, join};
use crate::work::too_deep;
use rhai::{EvalAltResult, Position};

/// What to look up in a map, in place of a thing of the game.
pub(super) const KEY_HINT: &str = "give it a word, such as `unit.card.id` or `unit.kind`";

/// What went wrong, and as exactly as Rhai allows where.
pub(super) struct Failure {
    pub problem: Problem,
    pub position: Position,
}

/// Gives a problem its place. One that has a place already happened deeper down, and was reached from here.
pub(super) fn placed(problem: Problem, span: Span) -> Problem {
    if problem.is_placed() { problem.note(span, "reached from here") } else { problem.at(span) }
}

pub(super) fn too_large() -> Problem {
    Problem::new("this makes a string, array or map too large")
        .hint("look for a loop that keeps adding to it")
}

pub(super) fn no_this() -> Problem {
    Problem::new("there is no `this` here").hint("only a trait's hooks have one; pass it on as a value")
}

pub(super) fn no_such_item(length: usize, index: i64) -> Problem {
    let problem = Problem::new(format!("there is no item {index} among these {length}"));
    match length {
        0 => problem.hint("test `.is_empty` first"),
        _ => problem.hint(format!("they are counted from 0, so the last is {}", length - 1)),
    }
}

/// One of Rhai's names for a type, as a designer would say it.
fn noun(type_name: &str) -> &'static str {
    match type_name.trim_start_matches('&').split(" | ").next().unwrap_or("") {
        "()" => "nothing",
        "i64" | "int" => "a number",
        "bool" => "true or false",
        "string" | "str" | "char" | "ImmutableString" => "a word",
        "array" => "a list",
        "map" => "a map",
        "Fn" => "a function",
        name if name == HANDLE_NAME || name == std::any::type_name::<Handle>() => {
            "a thing of the game, such as a token or a set"
        }
        _ => "a range",
    }
}

fn unless_nothing(problem: Problem, nouns: &[&str], hint: &str) -> Problem {
    problem.hint(if nouns.contains(&noun("()")) { "test it first with `!= ()`" } else { hint })
}

/// Rhai gives the call that it could not make only as text: `name (type, type)`.
fn no_such_function(signature: &str) -> Problem {
    let (name, types) = signature.split_once(" (").unwrap_or((signature, ")"));
    let types = types.strip_suffix(')').unwrap_or(types);
    let nouns: Vec<&str> = types.split(", ").filter(|name| !name.is_empty()).map(noun).collect();
    if let Some((_, property)) = name.split_once('$').filter(|_| name.starts_with("get$")) {
        return no_such_property(property, nouns.first().unwrap_or(&"this"));
    }
    if name.contains('$') {
        return Problem::new("this `|...|` is given another number of values than it names")
            .hint("`filter` and `map` give it one, as in `|x| ...`, and `sort` two");
    }
    let problem = Problem::new(format!("`{}` cannot be used with {}", printable(name), join(&nouns, "and")));
    unless_nothing(problem, &nouns, "docs/scripts.md says what it takes")
}

fn no_such_property(name: &str, subject: &str) -> Problem {
    if subject == noun("()") {
        return Problem::new(format!("something here is nothing, so it has no `{name}`"))
            .hint("test it first with `!= ()`");
    }
    let problem = Problem::new(format!("{subject} has no `{name}`"));
    if subject == noun("array") {
        problem.hint("take one item with `[0]`, or go through them with `for`")
    } else {
        problem
    }
}

/// Rhai gives these only as text too: `... property 'name' ... type 'type'`, with the subject's type last or,
/// for a property that cannot be set, before the value's.
fn bad_property(message: &str) -> Problem {
    let quoted: Vec<&str> = message.split('\'').skip(1).step_by(2).collect();
    match quoted[..] {
        [name, subject] => no_such_property(name, noun(subject)),
        [name, ..] => {
            Problem::new(format!("`{name}` cannot be set here")).hint("keep what changes in a counter")
        }
        [] => Problem::new("this has no properties"),
    }
}

fn wrong_type(wanted: &str, found: &str) -> Problem {
    let problem = Problem::new(format!("this should be {}, but is {}", noun(wanted), noun(found)));
    let hint = match wanted {
        "bool" => "compare it with something, as in `n > 0` or `token != ()`, or ask `set.is_empty`",
        _ if noun(wanted) == noun("string") => KEY_HINT,
        _ => "a list's items go by number, and a map's by word",
    };
    problem.hint(hint)
}

fn bad_arithmetic(message: &str) -> Problem {
    // Rhai's message ends in the sum itself.
    let sum = message.rsplit(": ").next().unwrap_or(message);
    if sum.ends_with(" / 0") || sum.ends_with(" % 0") {
        return Problem::new(format!("this divides by zero: {sum}"))
            .hint("test first that there is something to divide by");
    }
    Problem::new(format!("this has no answer that a whole number can hold: {sum}"))
}

/// `outer` is the position to use if the error has none.
pub(super) fn failure(error: EvalAltResult, outer: Position) -> Failure {
    let position = if error.position().is_none() { outer } else { error.position() };
    let problem = match error {
        EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => return failure(*inner, position),
        EvalAltResult::ErrorRuntime(thrown, _) => match thrown.try_cast_result::<ThrownProblem>() {
            Ok(ThrownProblem(problem)) => problem,
            Err(thrown) => Problem::new(printable(&thrown.to_string())),
        },
        EvalAltResult::ErrorStackOverflow(_) => too_deep(),
        EvalAltResult::ErrorDataTooLarge(..) => too_large(),
        EvalAltResult::ErrorFunctionNotFound(signature, _) => no_such_function(&signature),
        EvalAltResult::ErrorDotExpr(message, _) => bad_property(&message),
        EvalAltResult::ErrorMismatchDataType(wanted, found, _) => wrong_type(&wanted, &found),
        EvalAltResult::ErrorArithmetic(message, _) => bad_arithmetic(&message),
        EvalAltResult::ErrorArrayBounds(length, index, _)
        | EvalAltResult::ErrorStringBounds(length, index, _) => no_such_item(length, index),
        EvalAltResult::ErrorPropertyNotFound(key, _) => {
            Problem::new(format!("this map has no `{}`", printable(&key)))
                .hint("put `?? 0` after it to say what a missing one counts as")
        }
        EvalAltResult::ErrorIndexingType(..) | EvalAltResult::ErrorBitFieldBounds(..) => {
            Problem::new("`[...]` cannot be used like this")
                .hint("it takes an item from a list or a set by number, or from a map by word")
        }
        EvalAltResult::ErrorFor(_) => {
            Problem::new("`for` goes through a list, a set or a range, and this is none of those")
                .hint("to count, write `for i in 0..n`; for a map, `for key in map.keys()`")
        }
        EvalAltResult::ErrorUnboundThis(_) => no_this(),
        EvalAltResult::ErrorAssignmentToConstant(..)
        | EvalAltResult::ErrorNonPureMethodCallOnConstant(..) => {
            Problem::new("a constant cannot be changed").hint("copy it first, with `let`")
        }
        EvalAltResult::ErrorVariableNotFound(name, _) => {
            Problem::new(format!("there is no variable `{name}`"))
        }
        mut other => {
            other.clear_position();
            Problem::new(printable(&other.to_string()))
        }
    };
    Failure { problem, position }
}
