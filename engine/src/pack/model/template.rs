//! Sentences with gaps, for the log and for prompts.

use crate::text::{Problem, Result, Text, did_you_mean, normal};

/// A sentence with `{role}` gaps, filled only when someone will read it.
#[derive(Clone, Debug, Default)]
pub struct Template(pub Vec<(String, Option<Gap>)>);

#[derive(Clone, Copy, Debug)]
pub struct Gap {
    pub position: usize,
    /// Written `{role?}`: if the role is nothing, it is left out with the word before it.
    pub optional: bool,
}

impl Template {
    /// Reads a sentence whose gaps are among `names`.
    pub(in crate::pack) fn parse(text: &Text, names: &[String]) -> Result<Template> {
        let mut parts = Vec::new();
        let mut rest = text.text.as_str();
        while let Some((words, after)) = rest.split_once('{') {
            let Some((gap, after)) = after.split_once('}') else {
                return Err(Problem::new("a `{` has no `}`").at(text.span));
            };
            let optional = gap.ends_with('?');
            let gap = gap.trim_end_matches('?');
            let Some(position) = names.iter().position(|name| *name == normal(gap)) else {
                return Err(Problem::new(format!("there is no `{gap}` to fill in here"))
                    .at(text.slice(gap).span)
                    .hint(did_you_mean(gap, names)));
            };
            if words.ends_with('$') {
                return Err(Problem::new("this sentence is not script, so its gaps have no `$`")
                    .hint(format!("write `{{{gap}}}`")));
            }
            parts.push((without_controls(words), Some(Gap { position, optional })));
            rest = after;
        }
        // An empty sentence keeps a part, which tells it from none at all.
        if !rest.is_empty() || parts.is_empty() {
            parts.push((without_controls(rest), None));
        }
        Ok(Template(parts))
    }
}

fn without_controls(words: &str) -> String {
    words.chars().filter(|character| !character.is_control()).collect()
}
