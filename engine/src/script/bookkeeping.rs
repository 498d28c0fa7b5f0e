//! Finds the functions that can move, make and remove nothing, since all they may do is write counters.

use super::tree::{Callee, Kind, Node, ScriptTree};
use crate::pack::Rules;

/// A flag for each function. Only `afterwards` asks, so for a game without any there are none.
pub(super) fn counter_writers(rules: &Rules, trees: &[ScriptTree]) -> Vec<bool> {
    if rules.actions.iter().all(|action| action.afterwards.is_none()) {
        return Vec::new();
    }
    let mut flags = vec![false; rules.functions.len()];
    for function in trees.iter().flat_map(|tree| &tree.functions) {
        if let Some(id) = function.id {
            flags[id.index()] = only_assigns(&function.body);
        }
    }
    flags
}

/// A call of a script's own function is not followed, and so rules this out.
fn only_assigns(body: &Node) -> bool {
    let mut waiting = vec![body];
    while let Some(node) = waiting.pop() {
        let is_harmless = match &node.kind {
            Kind::Call(call) => match &call.callee {
                Callee::Native(native) => !native.changes(),
                Callee::Library => true,
                Callee::Own(_) | Callee::Other(_) | Callee::Missing { .. } => false,
            },
            Kind::Opaque(_) => false,
            _ => true,
        };
        if !is_harmless {
            return false;
        }
        waiting.extend(node.children());
    }
    true
}
