//! Runs the grammar over a text, and words its mistakes for a designer.

use crate::text::{Problem, Result, Text, join};
use pest::Parser;
use pest::error::{Error, ErrorVariant, InputLocation};
use pest::iterators::{Pair, Pairs};

#[derive(pest_derive::Parser)]
#[grammar = "formation/grammar.pest"]
struct Grammar;

const MAX_NESTING: usize = 12;

/// Parses `source` from one of the grammar's entry points.
pub(super) fn parse(rule: Rule, source: &Text) -> Result<Pairs<'_, Rule>> {
    check_nesting(source)?;
    Grammar::parse(rule, &source.text).map_err(|error| syntax_problem(source, &error))
}

/// A name without its quotes.
pub(super) fn name_of<'i>(pair: &Pair<'i, Rule>) -> &'i str {
    pair.as_str().trim_matches('"')
}

/// The first pair of one rule directly inside another pair.
pub(super) fn child<'i>(pair: &Pair<'i, Rule>, rule: Rule) -> Option<Pair<'i, Rule>> {
    children(pair, rule).next()
}

/// The pairs of one rule directly inside another pair.
pub(super) fn children<'i>(
    pair: &Pair<'i, Rule>,
    rule: Rule,
) -> impl Iterator<Item = Pair<'i, Rule>> + use<'i> {
    pair.clone().into_inner().filter(move |inner| inner.as_rule() == rule)
}

/// Whether the first word is `formation`.
pub(super) fn starts_definition(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("formation"))
}

fn check_nesting(source: &Text) -> Result<()> {
    let mut depth = 0usize;
    for (offset, symbol) in source.text.char_indices() {
        match symbol {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_NESTING {
            let message = format!("brackets are nested more than {MAX_NESTING} deep");
            return Err(Problem::new(message).at(source.span.part(offset..offset + 1)));
        }
    }
    Ok(())
}

fn syntax_problem(source: &Text, error: &Error<Rule>) -> Problem {
    let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
    let offset = offset.min(source.text.trim_end().len());
    let line_before = source.text[..offset].rsplit('\n').next().unwrap_or("");
    let line_after = source.text.get(offset..).unwrap_or("").lines().next().unwrap_or("");
    let found = line_after.split_whitespace().next().unwrap_or("");
    let message = match found {
        "" => "this stops too soon".to_owned(),
        _ => format!("`{found}` does not belong here"),
    };
    let hint = match common_mistake(line_before, found) {
        Some(hint) => hint.to_owned(),
        None => format!("expected {}", join(&expected(error), "or")),
    };
    Problem::new(message).at(source.span.part(offset..offset + found.len())).hint(hint)
}

/// The hint for a well-known slip, given the word at which parsing stopped and its line up to there.
fn common_mistake(line_before: &str, found: &str) -> Option<&'static str> {
    let follows_owner = ["my ", "enemy ", "friendly "].iter().any(|owner| line_before.contains(owner));
    if found.contains(['“', '”', '‘', '’']) {
        Some("these are curly quotes; use straight ones")
    } else if line_before.contains("line ") && !line_before.contains("line of ") {
        Some("a line is written `line of 3 my unit`")
    } else if matches!(found, "to" | "of") && follows_owner {
        Some("an owner takes the word after it; put `and` between them")
    } else if found.starts_with(',') {
        Some("several members go in brackets, as in `line of (my unit, empty)`")
    } else {
        None
    }
}

/// What the grammar would have accepted, each once.
fn expected(error: &Error<Rule>) -> Vec<&'static str> {
    let mut expected = Vec::new();
    if let ErrorVariant::ParsingError { positives, .. } = &error.variant {
        for &rule in positives {
            let description = describe(rule);
            if !expected.contains(&description) {
                expected.push(description);
            }
        }
    }
    expected
}

fn describe(rule: Rule) -> &'static str {
    match rule {
        Rule::end | Rule::line_end => "the end of the line",
        Rule::formation | Rule::formation_word => "`formation NAME`",
        Rule::facing => "`facing enemy`, `rotated`, `mirrored`",
        Rule::when | Rule::condition => "`when OPTION = VALUE`",
        Rule::number => "a number",
        Rule::operator => "a comparison such as `>=`",
        Rule::of => "`of`",
        Rule::to => "`to`",
        Rule::with => "`with`",
        Rule::or | Rule::and => "`or`",
        Rule::as_word | Rule::role => "`as ROLE`",
        Rule::repeat => "`+`",
        Rule::equals => "`=`",
        Rule::comma => "`,`",
        Rule::close => "`)`",
        Rule::open_brace | Rule::picture => "`{`",
        Rule::close_brace => "`}`",
        Rule::row | Rule::symbol | Rule::key => "a row of the picture, a key such as `A = my unit`",
        Rule::line | Rule::line_word | Rule::axis => "`line of`",
        Rule::touching | Rule::touching_word => "`touching`",
        _ => "a name",
    }
}
