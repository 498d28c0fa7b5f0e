//! Splits a file into its formations, so that their names can be declared before any is compiled.

use super::parse::{Rule, child, name_of, parse, starts_definition};
use crate::text::{Problem, Text};
use pest::iterators::Pair;
use std::ops::Range;

/// One formation of a file, not yet compiled.
#[derive(Clone, Debug)]
pub struct FormationSource {
    pub name: Text,
    /// The option and value under which this is the formation of that name.
    pub condition: Option<(Text, Text)>,
    /// The whole definition.
    pub text: Text,
    pub roles: Vec<Text>,
}

/// The formations in a file, and the mistakes in the grammar of any others.
pub fn formation_sources(file: &Text) -> (Vec<FormationSource>, Vec<Problem>) {
    let mut sources = Vec::new();
    let mut problems = Vec::new();
    // Each definition is parsed alone, so that a mistake in one does not hide those in the next.
    for range in definition_ranges(&file.text) {
        let is_first = range.start == 0;
        let definition = file.slice(&file.text[range]);
        match parse(Rule::formation_file, &definition) {
            Ok(pairs) => sources.extend(pairs.filter_map(|pair| source_of(&definition, &pair))),
            Err(problem) => {
                problems.push(problem);
                // Its name is still declared, so that whatever mentions it is not blamed too.
                if (!is_first || definition.text.starts_with("formation"))
                    && let Some(name) = definition.text.split_whitespace().nth(1)
                {
                    sources.push(placeholder(definition.slice(name)));
                }
            }
        }
    }
    (sources, problems)
}

/// Cuts a file before each line that starts a definition.
fn definition_ranges(text: &str) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut start = 0;
    let mut offset = 0;
    for line in text.split_inclusive('\n') {
        if offset > 0 && starts_definition(line) {
            ranges.push(start..offset);
            start = offset;
        }
        offset += line.len();
    }
    ranges.push(start..offset);
    ranges
}

/// A formation that never matches.
fn placeholder(name: Text) -> FormationSource {
    FormationSource { name, condition: None, text: Text::typed("nothing"), roles: vec![] }
}

fn source_of(file: &Text, formation: &Pair<'_, Rule>) -> Option<FormationSource> {
    let name = child(formation, Rule::name)?;
    let mut roles = Vec::new();
    for inner in formation.clone().into_inner().flatten() {
        if inner.as_rule() == Rule::role
            && let Some(role) = child(&inner, Rule::name)
        {
            roles.push(file.slice(name_of(&role)));
        }
    }
    Some(FormationSource {
        name: file.slice(name_of(&name)),
        condition: condition_of(file, formation),
        text: file.slice(formation.as_str()),
        roles,
    })
}

/// The two names in `when OPTION = VALUE`.
fn condition_of(file: &Text, formation: &Pair<'_, Rule>) -> Option<(Text, Text)> {
    let parts: Vec<_> = child(formation, Rule::condition)?.into_inner().collect();
    let option = file.slice(name_of(parts.get(1)?));
    let value = file.slice(name_of(parts.get(3)?));
    Some((option, value))
}
