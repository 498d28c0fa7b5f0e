//! The mistakes that lie between a function and those that it calls.

use super::entries::Entries;
use super::findings::Findings;
use crate::pack::Rules;
use crate::script::api::{changes_while_reading, find_native};
use crate::script::errors::no_this;
use crate::state::FunctionId;
use crate::text::{Problem, Span};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

pub(super) fn check_calls(rules: &Rules, entries: &Entries<'_>, findings: &Findings<'_>) -> Vec<Problem> {
    let changes = changes_reached(findings);
    let mut problems = Vec::new();
    for site in &findings.calls {
        let callee = &rules[site.callee];
        let only_looks = entries.get(&site.caller).is_some_and(|entry| !entry.purpose.may_change_the_game());
        if only_looks && let Some(&change) = changes.get(&site.callee) {
            let problem = changes_while_reading(&callee.name).at(site.span);
            problems.push(problem.note(change, "the change is made here").tolerated());
        }
        let this = findings.uses_of_this.get(&site.callee);
        if !site.gives_this {
            if let Some(&span) = this {
                problems.push(no_this().at(span).note(site.span, "it is called from here").tolerated());
            }
        } else if this.is_none()
            && let Some(native) = find_native(&callee.name, callee.parameters.len() + 1)
        {
            let message =
                format!("this would call this script's own `{}`, not `{}`", callee.name, native.form.text);
            let problem = Problem::new(message).at(site.span).hint("give your function another name");
            problems.push(if site.was_unread { problem.tolerated() } else { problem });
        }
    }
    problems
}

/// For each function that changes the game, itself or through others, a place where that is done.
fn changes_reached(findings: &Findings<'_>) -> FxHashMap<FunctionId, Span> {
    let mut callers: FxHashMap<FunctionId, Vec<FunctionId>> = FxHashMap::default();
    for site in findings.calls.iter().filter(|site| !site.is_avoidable) {
        callers.entry(site.callee).or_default().push(site.caller);
    }
    let mut reached = findings.changes.clone();
    let mut direct: Vec<(FunctionId, Span)> = reached.iter().map(|(&id, &span)| (id, span)).collect();
    direct.sort_unstable();
    let mut waiting = VecDeque::from(direct);
    while let Some((function, span)) = waiting.pop_front() {
        for caller in callers.remove(&function).unwrap_or_default() {
            let place = *reached.entry(caller).or_insert(span);
            waiting.push_back((caller, place));
        }
    }
    reached
}
