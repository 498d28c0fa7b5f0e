//! What a command did: in plain words for players, or as a tree for designers.

use super::paint::Paint;
use sandtable_engine::game::Log;
use serde_json::{Value as Json, json};

/// Entries of a tree that lie deeper than this are indented no further.
const DEEPEST_INDENT: usize = 30;

/// Each counter and value that changed.
pub fn changes(log: &Log) -> impl Iterator<Item = String> {
    log.entries.iter().filter(|entry| entry.is_change()).map(|entry| log.detail(entry))
}

/// All that a command did that makes a difference to the game.
pub fn facts(log: &Log) -> Vec<String> {
    let mut facts: Vec<String> = log.entries.iter().filter_map(|entry| log.own_sentence(entry)).collect();
    facts.extend(changes(log));
    facts
}

/// The facts of one list that another lacks, as a phrase.
pub fn apart_from(facts: &[String], others: &[String]) -> String {
    let extra: Vec<&str> =
        facts.iter().filter(|fact| !others.contains(fact)).map(|fact| fact.trim_end_matches('.')).collect();
    if extra.is_empty() { "nothing more".to_owned() } else { extra.join("; ") }
}

/// An entry's place in the tree.
struct Node {
    index: usize,
    depth: usize,
}

/// The entries, each followed by those that it led to.
fn depth_first(log: &Log) -> Vec<Node> {
    // These lists are in reverse, so that the earliest entry is the first to leave the stack.
    let mut waiting = Vec::new();
    let mut children = vec![Vec::new(); log.entries.len()];
    for (index, entry) in log.entries.iter().enumerate().rev() {
        match entry.parent {
            Some(parent) => children[parent].push(index),
            None => waiting.push(Node { index, depth: 0 }),
        }
    }
    let mut nodes = Vec::new();
    while let Some(node) = waiting.pop() {
        for &index in &children[node.index] {
            waiting.push(Node { index, depth: node.depth + 1 });
        }
        nodes.push(node);
    }
    nodes
}

/// Every event, roll, hook and change, each under what led to it.
pub fn tree(log: &Log, paint: Paint) -> (String, Json) {
    let mut lines = Vec::new();
    let mut nodes = Vec::new();
    for Node { index, depth } in depth_first(log) {
        let entry = &log.entries[index];
        let detail = log.detail(entry);
        let rule_ids = log.rule_ids(entry);
        let location = log.span(entry).and_then(|span| log.rules.sources.locate(span));
        let location = location.map(|location| location.to_string());

        let mut sources = rule_ids.to_vec();
        if let Some(location) = &location {
            sources.push(location.clone());
        }
        let mut line = format!("{}{detail}", "  ".repeat(depth.min(DEEPEST_INDENT)));
        if !sources.is_empty() {
            line.push_str(&paint.dim(&format!("  ({})", sources.join(", "))));
        }
        lines.push(line);
        nodes.push(json!({ "depth": depth, "text": detail, "rules": rule_ids, "location": location }));
    }
    (lines.join("\n"), nodes.into())
}
