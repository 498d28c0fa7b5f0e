//! The `= 3` or `has d4` that ends an expectation.

use crate::commands::Line;
use crate::failure::{Failure, Result};
use crate::show::plain;
use serde_json::Value as Json;
use std::fmt::Display;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Operator {
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
    Has,
    Lacks,
}

/// Each operator as it is written, and as a message says it.
const OPERATORS: [(&str, Operator, &str); 9] = [
    ("=", Operator::Equal, "be"),
    ("==", Operator::Equal, "be"),
    ("!=", Operator::Unequal, "be !="),
    ("<", Operator::Less, "be <"),
    ("<=", Operator::AtMost, "be <="),
    (">", Operator::More, "be >"),
    (">=", Operator::AtLeast, "be >="),
    ("has", Operator::Has, "have"),
    ("lacks", Operator::Lacks, "lack"),
];

pub(super) fn unmet(expected: impl Display, found: impl Display) -> Result<()> {
    Err(Failure::new(format!("expected {expected}, but {found}")))
}

pub(super) struct Comparison {
    operator: Operator,
    relation: &'static str,
    wanted: String,
}

/// Lists are compared in any order. `none` is nothing, or the empty list.
fn sorted_words(text: &str) -> Vec<String> {
    let words = text.split(' ').filter(|word| !matches!(*word, "none" | "null"));
    let mut words: Vec<String> = words.map(str::to_lowercase).collect();
    words.sort();
    words
}

impl Comparison {
    pub fn equal_to(words: &[String]) -> Self {
        Self { operator: Operator::Equal, relation: "be", wanted: words.join(" ") }
    }

    /// Splits a line at its last operator, if anything follows that.
    pub fn split<'a>(line: &Line<'a>) -> Option<(Line<'a>, Comparison)> {
        for (position, word) in line.words.iter().enumerate().rev() {
            let Some(&(_, operator, relation)) = OPERATORS.iter().find(|(written, ..)| written == word)
            else {
                continue;
            };
            let wanted = line.after(position + 1);
            if wanted.words.is_empty() {
                return None;
            }
            return Some((line.before(position), Comparison { operator, relation, wanted: wanted.phrase() }));
        }
        None
    }

    /// `what` names the value in a message.
    pub fn check(&self, found: &Json, what: &str) -> Result<()> {
        let shown = plain(found);
        let have = sorted_words(&shown);
        let want = sorted_words(&self.wanted);
        let numbers = found.as_i64().zip(self.wanted.parse::<i64>().ok());
        let holds = match self.operator {
            Operator::Equal => have == want,
            Operator::Unequal => have != want,
            Operator::Has | Operator::Lacks if want.is_empty() => {
                return Err(Failure::new("to expect nothing, write `= none`"));
            }
            Operator::Has => want.iter().all(|word| have.contains(word)),
            Operator::Lacks => want.iter().all(|word| !have.contains(word)),
            Operator::Less => numbers.is_some_and(|(found, wanted)| found < wanted),
            Operator::AtMost => numbers.is_some_and(|(found, wanted)| found <= wanted),
            Operator::More => numbers.is_some_and(|(found, wanted)| found > wanted),
            Operator::AtLeast => numbers.is_some_and(|(found, wanted)| found >= wanted),
        };
        if holds {
            return Ok(());
        }
        unmet(format!("{what} to {} {}", self.relation, self.wanted), format!("found {shown}"))
    }
}
