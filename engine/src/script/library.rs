//! The functions of lists, maps, words, numbers and sets: Rhai's own, with ours in the place of those that
//! would give a quiet wrong answer, and for what people try first on a set.

use super::api::members;
use super::callbacks::add_callbacks;
use super::convert::{Handle, RhaiResult, from_script, thrown, to_script};
use super::errors::no_such_item;
use super::sandbox;
use super::sets::{listed, spend_each};
use crate::state::Value;
use crate::text::{Problem, Result};
use crate::work::cost;
use rhai::{
    Array, Dynamic, FnPtr, FuncRegistration, ImmutableString, Map, Module, NativeCallContext, Shared,
};
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

/// The functions that [`rewrite`](super::rewrite) puts into scripts. The checker lets no script name them.
pub(super) const LABEL_OF: &str = "__label_of";
pub(super) const ITEM_OR_NOTHING: &str = "__item_or_nothing";
pub(super) const CAPTURING: &str = "__capturing";
pub(super) const FIELD_OR_NOTHING: &str = "__field_or_nothing";

/// Rhai's functions that change their subject.
pub(super) const CHANGING: [&str; 14] = [
    "push",
    "pop",
    "shift",
    "append",
    "insert",
    "remove",
    "clear",
    "reverse",
    "truncate",
    "chop",
    "set",
    "pad",
    "mixin",
    "fill_with",
];

/// The counts of values that each of Rhai's names takes. A property's has `get$` before it.
static NAMES: LazyLock<BTreeMap<String, BTreeSet<usize>>> = LazyLock::new(|| {
    let mut engine = sandbox::engine();
    engine.register_global_module(module());
    let known = engine.collect_fn_metadata(
        None,
        |found| Some((found.metadata.name.to_string(), found.metadata.num_params)),
        true,
    );
    let mut names: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
    for (name, count) in known.into_iter().chain([("type_of".to_owned(), 1)]) {
        names.entry(name).or_default().insert(count);
    }
    names
});

static FUNCTIONS: LazyLock<BTreeMap<String, BTreeSet<usize>>> = LazyLock::new(|| {
    let mut functions = NAMES.clone();
    functions.retain(|name, _| rhai::is_valid_identifier(name) && !name.starts_with("__"));
    functions
});

/// The counts of values, the subject included, that each function takes.
pub(super) fn arities() -> &'static BTreeMap<String, BTreeSet<usize>> {
    &FUNCTIONS
}

pub(super) fn has(name: &str, count: usize) -> bool {
    FUNCTIONS.get(name).is_some_and(|counts| counts.contains(&count))
}

/// Whether some plain value has a property of this name, as a list has `len`.
pub(super) fn has_property(name: &str) -> bool {
    NAMES.contains_key(&format!("get${name}"))
}

/// Which of two things is the less. Only like things have an order.
pub(super) fn order(left: &Value, right: &Value) -> Result<Ordering> {
    let hint = match (left, right) {
        (Value::Number(left), Value::Number(right)) => return Ok(left.cmp(right)),
        (Value::Word(left), Value::Word(right)) => return Ok(left.cmp(right)),
        (Value::Flag(left), Value::Flag(right)) => return Ok(left.cmp(right)),
        (Value::Nothing, _) | (_, Value::Nothing) => "test it first with `!= ()`, or write `(x ?? 0)`",
        (Value::Tokens(_) | Value::Cells(_) | Value::List(_), _)
        | (_, Value::Tokens(_) | Value::Cells(_) | Value::List(_)) => "`.len` says how many there are",
        _ => "compare two numbers, such as a stat or counter of each",
    };
    Err(Problem::new(format!("this asks whether {} is more or less than {}", left.noun(), right.noun()))
        .hint(hint))
}

/// Where an index is among so many things. One below 0 counts from the end.
#[inline]
pub(super) fn position(length: usize, index: i64) -> Option<usize> {
    let distance = usize::try_from(index.unsigned_abs()).ok()?;
    let position = if index < 0 { length.checked_sub(distance)? } else { distance };
    if position < length { Some(position) } else { None }
}

fn length(set: &Handle) -> RhaiResult<usize> {
    match &set.0 {
        Value::Cells(cells) => Ok(cells.len()),
        Value::Tokens(tokens) => Ok(tokens.len()),
        other => Ok(members(other.clone()).map_err(thrown)?.len()),
    }
}

/// Rhai would take the word for the name of a function.
fn index_of_word(
    context: NativeCallContext<'_>,
    items: &mut Array,
    word: ImmutableString,
) -> RhaiResult<i64> {
    for (index, item) in items.iter().enumerate() {
        if context.call_native_fn::<bool>("==", (item.clone(), word.clone()))? {
            return Ok(index as i64);
        }
    }
    Ok(-1)
}

/// Rhai would leave things that have no order as they are, and say nothing.
fn sort_plainly(context: NativeCallContext<'_>, items: &mut Array) -> RhaiResult<()> {
    spend_each(&context, items.len(), cost::STEP + u64::from(items.len().max(1).ilog2()) * cost::SCAN)?;
    let mut values =
        items.iter().cloned().map(from_script).collect::<Result<Vec<Value>>>().map_err(thrown)?;
    for pair in values.windows(2) {
        let hint = "say what to sort by, as in `sort(|a, b| a.hp - b.hp)`";
        order(&pair[0], &pair[1]).map_err(|problem| thrown(problem.hint(hint)))?;
    }
    values.sort();
    *items = values.into_iter().map(to_script).collect();
    Ok(())
}

fn member(context: NativeCallContext<'_>, set: &mut Handle, index: i64) -> RhaiResult {
    if let Value::Tokens(tokens) = &set.0 {
        let found = position(tokens.len(), index).ok_or_else(|| thrown(no_such_item(tokens.len(), index)))?;
        return Ok(to_script(tokens[found].into()));
    }
    let mut all = members(set.0.clone()).map_err(thrown)?;
    spend_each(&context, all.len(), cost::COPY)?;
    let found = position(all.len(), index).ok_or_else(|| thrown(no_such_item(all.len(), index)))?;
    Ok(to_script(all.swap_remove(found)))
}

/// The label of a `switch` that `==` takes for its subject, or else the subject. Rhai itself goes by a hash,
/// and so would never match a game value.
fn label_of(context: NativeCallContext<'_>, labels: Array, subject: Dynamic) -> RhaiResult {
    let is_hashed_otherwise = subject.is::<Handle>() || subject.is_char();
    for label in labels {
        if (is_hashed_otherwise || subject.is_array() && label.is_array())
            && context.call_native_fn::<bool>("==", (subject.clone(), label.clone()))?
        {
            return Ok(label);
        }
    }
    Ok(subject)
}

fn item_or_nothing(context: NativeCallContext<'_>, subject: Dynamic, index: Dynamic) -> RhaiResult {
    if let (Ok(map), Ok(key)) = (subject.as_map_ref(), index.as_immutable_string_ref()) {
        return Ok(map.get(key.as_str()).cloned().unwrap_or_default());
    }
    let mut scope = rhai::Scope::new();
    scope.push("subject", subject).push("index", index);
    context.engine().eval_expression_with_scope(&mut scope, "subject[index]").map_err(|mut error| {
        error.clear_position();
        error
    })
}

fn field_or_nothing(
    context: NativeCallContext<'_>,
    mut subject: Dynamic,
    name: ImmutableString,
) -> RhaiResult {
    if let Some(map) = subject.read_lock::<Map>() {
        return Ok(map.get(name.as_str()).cloned().unwrap_or_default());
    }
    context.call_native_fn_raw(format!("get${name}"), true, &mut [&mut subject])
}

/// The items from a place on, which counts from the end if it is negative.
fn items_from(items: &[Dynamic], place: i64) -> &[Dynamic] {
    let steps = usize::try_from(place.unsigned_abs()).unwrap_or(usize::MAX).min(items.len());
    &items[if place < 0 { items.len() - steps } else { steps }..]
}

/// Rhai's own are marked as changing the list, and so are refused a constant.
fn add_readers(module: &mut Module) {
    FuncRegistration::new("get").set_into_module(module, |items: &mut Array, place: i64| {
        items_from(items, place).first().cloned().unwrap_or_default()
    });
    FuncRegistration::new("extract")
        .set_into_module(module, |items: &mut Array, place: i64| items_from(items, place).to_vec());
    FuncRegistration::new("extract").set_into_module(module, |items: &mut Array, place: i64, count: i64| {
        let count = usize::try_from(count.max(0)).unwrap_or(usize::MAX);
        items_from(items, place).iter().take(count).cloned().collect::<Array>()
    });
}

/// Our functions. They go in front of Rhai's own.
pub(super) fn module() -> Shared<Module> {
    let mut module = Module::new();
    add_callbacks(&mut module);
    add_readers(&mut module);
    FuncRegistration::new("len")
        .set_into_module(&mut module, |set: Handle| -> RhaiResult<i64> { Ok(length(&set)? as i64) });
    FuncRegistration::new("is_empty")
        .set_into_module(&mut module, |set: Handle| -> RhaiResult<bool> { Ok(length(&set)? == 0) });
    FuncRegistration::new("to_list")
        .set_into_module(&mut module, |context: NativeCallContext<'_>, set: Handle| listed(&context, &set));
    FuncRegistration::new("to_list").set_into_module(&mut module, |items: Array| items);
    FuncRegistration::new("index_of").set_into_module(&mut module, index_of_word);
    FuncRegistration::new("sort").with_purity(false).set_into_module(&mut module, sort_plainly);
    FuncRegistration::new_index_getter().set_into_module(&mut module, member);
    FuncRegistration::new(CAPTURING).set_into_module(&mut module, |value: Dynamic, mut closure: FnPtr| {
        closure.add_curry(value);
        closure
    });
    FuncRegistration::new(LABEL_OF).set_into_module(&mut module, label_of);
    FuncRegistration::new(ITEM_OR_NOTHING).set_into_module(&mut module, item_or_nothing);
    FuncRegistration::new(FIELD_OR_NOTHING).set_into_module(&mut module, field_or_nothing);
    module.into()
}
