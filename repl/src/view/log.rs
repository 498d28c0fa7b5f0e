//! What a command did: in plain words for players, or as a tree for designers.

use super::Paint;
use sandtable_engine::game::{EntryKind, Log};
use sandtable_engine::pack::Rules;
use serde_json::{Value as Json, json};

/// Each counter and value that changed.
pub fn changes(log: &Log) -> impl Iterator<Item = String> {
    log.entries.iter().filter(|entry| entry.kind == EntryKind::Change).map(|entry| entry.detail.clone())
}

/// All that a command did that makes a difference to the game.
pub fn facts(log: &Log) -> Vec<String> {
    log.told().into_iter().chain(changes(log)).collect()
}

/// The facts of one list that another lacks, as a phrase.
pub fn apart_from(facts: &[String], others: &[String]) -> String {
    let own: Vec<&str> =
        facts.iter().filter(|fact| !others.contains(fact)).map(|fact| fact.trim_end_matches('.')).collect();
    if own.is_empty() { "nothing more".to_owned() } else { own.join("; ") }
}

fn children(log: &Log) -> Vec<Vec<usize>> {
    // The last list holds the entries that have no parent.
    let mut children = vec![Vec::new(); log.entries.len() + 1];
    for (index, entry) in log.entries.iter().enumerate() {
        children[entry.parent.unwrap_or(log.entries.len())].push(index);
    }
    children
}

/// Every event, roll, hook and change, each under what led to it.
pub fn tree(log: &Log, rules: &Rules, paint: Paint) -> (String, Json) {
    let (children, mut lines, mut nodes) = (children(log), Vec::new(), Vec::new());
    let mut waiting: Vec<(usize, usize)> =
        children[log.entries.len()].iter().rev().map(|&index| (index, 0)).collect();
    while let Some((index, depth)) = waiting.pop() {
        let entry = &log.entries[index];
        let location =
            entry.span.and_then(|span| rules.sources.locate(span)).map(|location| location.to_string());
        let sources: Vec<&str> = entry.rules.iter().chain(&location).map(String::as_str).collect();
        let sources = if sources.is_empty() {
            String::new()
        } else {
            paint.dim(&format!("  ({})", sources.join(", ")))
        };
        lines.push(format!("{}{}{sources}", "  ".repeat(depth.min(30)), entry.detail));
        nodes.push(
            json!({ "depth": depth, "text": entry.detail, "rules": entry.rules, "location": location }),
        );
        waiting.extend(children[index].iter().rev().map(|&child| (child, depth + 1)));
    }
    (lines.join("\n"), nodes.into())
}
