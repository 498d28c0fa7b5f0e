//! The names behind the numbers in a saved position, since another release may number things otherwise.

use crate::pack::Rules;
use crate::text::Names;
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, VecDeque};

/// A list for each sort of thing that a position refers to, in the order of the things' numbers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Lists<T> {
    pub cards: Vec<T>,
    pub traits: Vec<T>,
    pub piles: Vec<T>,
    pub phases: Vec<T>,
    pub windows: Vec<T>,
    pub actions: Vec<T>,
    pub formations: Vec<T>,
    pub roles: Vec<T>,
    pub dice: Vec<T>,
    pub functions: Vec<T>,
    /// One for each scope.
    pub counters: [Vec<T>; 4],
}

/// What each number stands for.
pub(super) type Numbering = Lists<String>;

/// The number that each thing has now, if it has one.
pub(super) type Renumbering = Lists<Option<usize>>;

fn listed(names: &Names) -> Vec<String> {
    (0..names.len()).map(|index| names.qualified(index).to_owned()).collect()
}

/// A function's name is not enough, since each script has names of its own.
fn function_names(rules: &Rules) -> Vec<String> {
    let mut names = Vec::new();
    for function in &rules.functions {
        names.push(format!("{}:{}:{}", function.span.file, function.span.start, function.name));
    }
    names
}

/// Where each of the old names is among the new. Things of one name keep their order.
fn matched(old: &[String], new: &[String]) -> Vec<Option<usize>> {
    let mut numbers: HashMap<&str, VecDeque<usize>> = HashMap::new();
    for (number, name) in new.iter().enumerate() {
        numbers.entry(name.as_str()).or_default().push_back(number);
    }
    old.iter().map(|name| numbers.get_mut(name.as_str()).and_then(VecDeque::pop_front)).collect()
}

pub(super) fn numbering(rules: &Rules) -> Numbering {
    let names = &rules.names;
    Lists {
        cards: listed(&names.cards),
        traits: listed(&names.traits),
        piles: listed(&names.piles),
        phases: listed(&names.phases),
        windows: listed(&names.windows),
        actions: listed(&names.actions),
        formations: listed(&names.formations),
        roles: listed(&names.roles),
        dice: listed(&names.dice),
        functions: function_names(rules),
        counters: names.counters.each_ref().map(listed),
    }
}

pub(super) fn renumbering(old: &Numbering, rules: &Rules) -> Renumbering {
    let new = numbering(rules);
    Lists {
        cards: matched(&old.cards, &new.cards),
        traits: matched(&old.traits, &new.traits),
        piles: matched(&old.piles, &new.piles),
        phases: matched(&old.phases, &new.phases),
        windows: matched(&old.windows, &new.windows),
        actions: matched(&old.actions, &new.actions),
        formations: matched(&old.formations, &new.formations),
        roles: matched(&old.roles, &new.roles),
        dice: matched(&old.dice, &new.dice),
        functions: matched(&old.functions, &new.functions),
        counters: std::array::from_fn(|scope| matched(&old.counters[scope], &new.counters[scope])),
    }
}
