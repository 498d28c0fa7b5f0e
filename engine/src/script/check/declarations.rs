//! Functions and constants whose names mean something else, or nearly do.

use super::mentions::Mentions;
use crate::pack::Rules;
use crate::script::globals::find_global;
use crate::script::tree::ScriptTree;
use crate::state::FunctionId;
use crate::text::{Problem, Span};
use rustc_hash::FxHashMap;

pub(super) fn check_declarations(rules: &Rules, trees: &[ScriptTree]) -> Vec<Problem> {
    let mut problems = Vec::new();
    for tree in trees {
        check_constants(tree, &mut problems);
    }
    let mut mentions = None;
    for (index, function) in rules.functions.iter().enumerate() {
        let name = function.name.as_str();
        if name.starts_with("__") {
            let problem = Problem::new("names that start with `__` are the engine's own").at(function.span);
            problems.push(problem.hint("give your function another name").tolerated());
        } else if let Some(meant) = hook_meant(rules, name)
            && !mentions
                .get_or_insert_with(|| Mentions::of(rules, trees))
                .has_function(rules, FunctionId::new(index))
        {
            let problem =
                Problem::new(format!("`{name}` is not a hook, so it can never run")).at(function.span);
            problems.push(problem.hint(format!("did you mean `{meant}`?")).tolerated());
        }
    }
    problems
}

fn check_constants(tree: &ScriptTree, problems: &mut Vec<Problem>) {
    let mut declared: FxHashMap<&str, Span> = FxHashMap::default();
    for constant in &tree.constants {
        let name = constant.name.as_str();
        let problem = if let Some(earlier) = declared.insert(name, constant.span) {
            Problem::new(format!("`{name}` is defined twice")).note(earlier, "it is also defined here")
        } else if find_global(name).is_some() {
            Problem::new(format!("every script has `{name}` already, and this would hide it"))
        } else {
            continue;
        };
        problems.push(problem.at(constant.span).hint("give your constant another name").tolerated());
    }
}

/// The hook that a name such as `on_moved` or `afterMoved` is another way to say.
fn hook_meant(rules: &Rules, name: &str) -> Option<String> {
    let starts = [("on", "after"), ("when", "after"), ("after", "after"), ("before", "before")];
    for (start, prefix) in starts {
        let Some(rest) = name.strip_prefix(start) else { continue };
        let squeezed = rest.replace('_', "").to_lowercase();
        let Some(event) = rules.names.events.iter().find(|event| is_spelt(event, &squeezed)) else {
            continue;
        };
        let meant = format!("{prefix}_{event}");
        // The loader has dealt with a name that starts as a hook's does.
        if !name.starts_with(&format!("{prefix}_")) {
            return Some(meant);
        }
    }
    None
}

/// Whether a name is these letters, once its underscores are taken out.
fn is_spelt(name: &str, letters: &str) -> bool {
    name.chars().filter(|&letter| letter != '_').eq(letters.chars())
}
