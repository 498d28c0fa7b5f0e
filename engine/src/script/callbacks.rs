//! The functions of lists and sets that are given a `|x| ...`. An error or an unclear answer from that is an
//! error, where Rhai's own would pass over it.

use super::convert::{Handle, RhaiResult, from_script, thrown, to_script};
use super::sets::{like, listed, spend_each, verdict};
use super::weigh::weight;
use crate::text::Result;
use rhai::{Array, Dynamic, FnPtr, FuncRegistration, Map, Module, NativeCallContext};

/// A function of a script's own that is asked about each item in turn.
struct Callback<'a> {
    context: &'a NativeCallContext<'a>,
    function: FnPtr,
}

impl Callback<'_> {
    /// Each call is given a copy of its item, and of all that the function has captured.
    fn count_copies(&self, item: &Dynamic) -> RhaiResult<()> {
        let captured: u64 = self.function.iter_curry().map(|value| weight(value, true)).sum();
        spend_each(self.context, 1, captured + weight(item, true))
    }

    /// Like Rhai, it gives the item as the first value or as `this`, and the index if that is wanted too.
    fn call(&self, item: &mut Dynamic, index: usize) -> RhaiResult {
        self.count_copies(item)?;
        let name = self.context.fn_name();
        self.function.call_raw_with_extra_args(
            name,
            self.context,
            Some(item),
            [],
            [(index as i64).into()],
            Some(0),
        )
    }

    fn holds(&self, item: &mut Dynamic, index: usize) -> RhaiResult<bool> {
        let answer = from_script(self.call(item, index)?).map_err(thrown)?;
        verdict(self.context.fn_name(), &answer).map_err(thrown)
    }

    /// The index of the first item, from `start` on, for which the answer is `wanted`.
    fn first(&self, items: &mut [Dynamic], start: usize, wanted: bool) -> RhaiResult<Option<usize>> {
        for (index, item) in items.iter_mut().enumerate().skip(start) {
            if self.holds(item, index)? == wanted {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// The items for which it holds, and the others.
    fn partition(&self, items: &mut [Dynamic]) -> RhaiResult<(Array, Array)> {
        let mut holding = Array::new();
        let mut others = Array::new();
        for (index, item) in items.iter_mut().enumerate() {
            if self.holds(item, index)? { holding.push(item.clone()) } else { others.push(item.clone()) }
        }
        Ok((holding, others))
    }

    /// Whether one item goes before another: the answer is true, or a number below 0.
    fn goes_before(&self, item: &Dynamic, other: &Dynamic) -> RhaiResult<bool> {
        self.count_copies(item)?;
        let answer = self.function.call_raw(self.context, None, [item.clone(), other.clone()])?;
        match answer.as_int() {
            Ok(number) => Ok(number < 0),
            Err(_) => verdict(self.context.fn_name(), &from_script(answer).map_err(thrown)?).map_err(thrown),
        }
    }

    /// A merge sort, which keeps the order of equals and ends whatever the answers are.
    fn sorted(&self, items: &[Dynamic]) -> RhaiResult<Array> {
        if items.len() < 2 {
            return Ok(items.to_vec());
        }
        let (earlier, later) = items.split_at(items.len() / 2);
        let mut earlier = self.sorted(earlier)?.into_iter().peekable();
        let mut merged = Array::with_capacity(items.len());
        for item in self.sorted(later)? {
            while let Some(other) = earlier.peek()
                && !self.goes_before(&item, other)?
                && let Some(other) = earlier.next()
            {
                merged.push(other);
            }
            merged.push(item);
        }
        merged.extend(earlier);
        Ok(merged)
    }
}

type OfItems = fn(&Callback<'_>, &mut Array) -> RhaiResult;

/// What takes a callback and leaves its subject as it is, for lists and sets alike.
const QUESTIONS: [(&str, OfItems); 7] = [
    ("some", |callback, items| Ok(callback.first(items, 0, true)?.is_some().into())),
    ("all", |callback, items| Ok(callback.first(items, 0, false)?.is_none().into())),
    ("find", |callback, items| {
        Ok(callback.first(items, 0, true)?.map_or(Dynamic::UNIT, |index| items[index].clone()))
    }),
    ("index_of", |callback, items| {
        Ok(callback.first(items, 0, true)?.map_or(-1, |index| index as i64).into())
    }),
    ("map", map_items),
    ("order", |callback, items| Ok(callback.sorted(items)?.into())),
    ("order_by", |callback, items| Ok(callback.sorted(items)?.into())),
];

/// What takes a callback and changes a list.
const CHANGES: [(&str, OfItems); 5] =
    [("sort", sort), ("sort_by", sort), ("retain", retain), ("drain", drain), ("dedup", dedup)];

fn map_items(callback: &Callback<'_>, items: &mut Array) -> RhaiResult {
    let results = items.iter_mut().enumerate().map(|(index, item)| callback.call(item, index));
    Ok(results.collect::<RhaiResult<Array>>()?.into())
}

fn sort(callback: &Callback<'_>, items: &mut Array) -> RhaiResult {
    *items = callback.sorted(items)?;
    Ok(Dynamic::UNIT)
}

fn retain(callback: &Callback<'_>, items: &mut Array) -> RhaiResult {
    let (kept, removed) = callback.partition(items)?;
    *items = kept;
    Ok(removed.into())
}

fn drain(callback: &Callback<'_>, items: &mut Array) -> RhaiResult {
    let (removed, kept) = callback.partition(items)?;
    *items = kept;
    Ok(removed.into())
}

fn dedup(callback: &Callback<'_>, items: &mut Array) -> RhaiResult {
    let mut kept = Array::new();
    for item in std::mem::take(items) {
        let answer = match kept.last() {
            Some(last) => callback.function.call_raw(callback.context, None, [last.clone(), item.clone()])?,
            None => Dynamic::FALSE,
        };
        if !verdict("dedup", &from_script(answer).map_err(thrown)?).map_err(thrown)? {
            kept.push(item);
        }
    }
    *items = kept;
    Ok(Dynamic::UNIT)
}

pub(super) fn add_callbacks(module: &mut Module) {
    for (name, answer) in QUESTIONS {
        let of_list = move |context: NativeCallContext<'_>, items: &mut Array, function: FnPtr| {
            answer(&Callback { context: &context, function }, items)
        };
        let of_set = move |context: NativeCallContext<'_>, set: Handle, function: FnPtr| {
            answer(&Callback { context: &context, function }, &mut listed(&context, &set)?)
        };
        FuncRegistration::new(name).set_into_module(module, of_list);
        FuncRegistration::new(name).set_into_module(module, of_set);
    }
    for (name, change) in CHANGES {
        let of_list = move |context: NativeCallContext<'_>, items: &mut Array, function: FnPtr| {
            change(&Callback { context: &context, function }, items)
        };
        FuncRegistration::new(name).with_purity(false).set_into_module(module, of_list);
    }
    FuncRegistration::new("filter").set_into_module(module, filter_list);
    FuncRegistration::new("filter").set_into_module(module, filter_set);
    FuncRegistration::new("filter").set_into_module(module, filter_map);
}

fn filter_list(context: NativeCallContext<'_>, items: &mut Array, function: FnPtr) -> RhaiResult<Array> {
    Ok(Callback { context: &context, function }.partition(items)?.0)
}

/// Like Rhai, it gives the key, and the item as a second value or as `this`.
fn filter_map(context: NativeCallContext<'_>, map: &mut Map, function: FnPtr) -> RhaiResult<Map> {
    let mut kept = Map::new();
    for (key, item) in map.iter_mut() {
        let answer =
            function.call_raw_with_extra_args("filter", &context, Some(item), [key.into()], [], Some(1))?;
        if verdict("filter", &from_script(answer).map_err(thrown)?).map_err(thrown)? {
            kept.insert(key.clone(), item.clone());
        }
    }
    Ok(kept)
}

fn filter_set(context: NativeCallContext<'_>, set: Handle, function: FnPtr) -> RhaiResult {
    let mut all = listed(&context, &set)?;
    let kept = filter_list(context, &mut all, function)?;
    let kept = kept.into_iter().map(from_script).collect::<Result<_>>().map_err(thrown)?;
    Ok(to_script(like(&set.0, kept)))
}
