//! What a stat or counter cannot be: of another sort, on a card that lacks it, or two things at once.

use super::clash::{Clash, Conjunction};
use super::facts::{Facts, Sort};
use super::term::{Comparison, Field, Operand, Term, TokenTest};
use crate::state::Value;
use crate::text::{did_you_mean, join};

impl Conjunction<'_> {
    /// A test that needs a stat which the card or kind named does not have.
    pub fn missing_stat(&self) -> Option<Clash> {
        let labels = self.labels();
        for part in self.parts {
            let field = match part {
                Term::Token(TokenTest::IsSet(field)) => *field,
                Term::Token(TokenTest::Compare(field, comparison, Operand::Fixed(_)))
                    if !comparison.is_unequal() =>
                {
                    *field
                }
                _ => continue,
            };
            if let Some(&label) = labels.iter().find(|&&label| self.facts.lacks(label, field)) {
                let stat = self.facts.field_name(field);
                let why = format!("`{}` has no `{stat}`", self.facts.label_name(label));
                return Some(Clash::new(
                    why,
                    format!("test another stat, or name something that has `{stat}`"),
                ));
            }
        }
        None
    }

    /// Tests of one stat or counter that no value passes.
    pub fn value_clash(&self) -> Option<Clash> {
        for part in self.parts {
            let Some(field) = tested_field(part) else { continue };
            let tests: Vec<&Term> =
                self.parts.iter().copied().filter(|other| tested_field(other) == Some(field)).collect();
            // A list equals each of its items, and so may be several things at once.
            if tests.len() < 2 || self.facts.is_list(field) {
                continue;
            }
            if !telling_values(&tests).iter().any(|value| tests.iter().all(|test| passes(test, value))) {
                let why = format!("no value of `{}` passes all its tests", self.facts.field_name(field));
                return Some(Clash::new(
                    why,
                    "see that each `<` and `>` points the right way, or put `or` between them",
                ));
            }
        }
        None
    }
}

/// The field that a term holds against a fixed value, or asks to be set.
fn tested_field(term: &Term) -> Option<Field> {
    match term {
        Term::Token(TokenTest::IsSet(field) | TokenTest::Compare(field, _, Operand::Fixed(_))) => {
            Some(*field)
        }
        Term::Not(negated) => tested_field(negated),
        _ => None,
    }
}

fn passes(test: &Term, value: &Value) -> bool {
    match test {
        Term::Token(TokenTest::Compare(_, comparison, Operand::Fixed(fixed))) => {
            comparison.holds(value, fixed)
        }
        Term::Not(negated) => !passes(negated, value),
        _ => value.is_set(),
    }
}

/// Values of which one passes some tests if any value does: those that they name, the numbers on either side
/// of each, and things that are unlike them all.
fn telling_values(tests: &[&Term]) -> Vec<Value> {
    let mut values = vec![Value::Nothing, Value::Flag(false), Value::Game];
    let mut numbers: Vec<i64> = vec![0];
    for &test in tests {
        let mut plain = test;
        while let Term::Not(negated) = plain {
            plain = &**negated;
        }
        match plain {
            Term::Token(TokenTest::Compare(_, _, Operand::Fixed(Value::Number(number)))) => {
                numbers.push(*number);
            }
            Term::Token(TokenTest::Compare(_, _, Operand::Fixed(value))) => values.push(value.clone()),
            _ => {}
        }
    }
    for number in numbers {
        values.extend([number.saturating_sub(1), number, number.saturating_add(1)].map(Value::Number));
    }
    values
}

/// Why a comparison does not tell one token from another as it seems to.
pub(super) fn comparison_flaw(
    facts: &dyn Facts,
    field: Field,
    comparison: Comparison,
    operand: &Operand,
) -> Option<Clash> {
    let name = facts.field_name(field);
    let sort = facts.sort(field)?;
    let other_sort = match operand {
        Operand::Fixed(value) => sort_of(value),
        Operand::Field(other) => facts.sort(*other),
    };
    if let Some(other_sort) = other_sort
        && other_sort != sort
    {
        let why = format!("`{name}` is {}, and is compared with {}", sort.noun(), other_sort.noun());
        return Some(Clash::new(why, usual_test(facts, field, sort)));
    }
    if comparison.less != comparison.greater {
        if facts.is_list(field) {
            let why = format!("`{name}` is a list, which is neither more nor less than anything");
            return Some(Clash::new(why, "`=` asks whether the list has an item"));
        }
        if sort != Sort::Number {
            let why = format!("`{name}` is {}, and only numbers have an order", sort.noun());
            return Some(Clash::new(why, usual_test(facts, field, sort)));
        }
    }
    let Operand::Fixed(wanted @ Value::Word(word)) = operand else { return None };
    let given = facts.given_words(field)?;
    let equality = Comparison { less: false, equal: true, greater: false, ..comparison };
    // A stat that no card gives yet is waiting for a pack.
    if given.is_empty() || given.iter().any(|known| equality.holds(&Value::word(known), wanted)) {
        return None;
    }
    Some(Clash::new(format!("nothing makes `{name}` be `{word}`"), did_you_mean(word, &given)))
}

fn sort_of(value: &Value) -> Option<Sort> {
    match value {
        Value::Number(_) => Some(Sort::Number),
        Value::Flag(_) => Some(Sort::Flag),
        Value::Word(_) => Some(Sort::Word),
        Value::Card(_) => Some(Sort::Card),
        _ => None,
    }
}

fn usual_test(facts: &dyn Facts, field: Field, sort: Sort) -> String {
    let name = facts.field_name(field);
    let words = facts.declared_words(field);
    match sort {
        Sort::Number => format!("compare it with a number, as in `{name} >= 2`"),
        Sort::Word if !words.is_empty() => format!("use `=` or `!=` with {}", join(words, "or")),
        Sort::Word => "use `=` or `!=` with a word".to_owned(),
        Sort::Card => "use `=` or `!=` with a card's name".to_owned(),
        Sort::Cells => format!("write `in {name}`"),
        Sort::Flag | Sort::Token | Sort::Cell | Sort::Player => format!("write `{name}` or `not {name}`"),
    }
}
