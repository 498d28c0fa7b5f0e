//! Which mistakes the first release let through, and so must not stop a game from loading.
//!
//! That release went by a script's text in places, so this file does too. It only ever decides how grave
//! a mistake is, and never whether there is one.

use crate::pack::Script;
use crate::script::api::Naming;
use crate::script::tree::{FunctionTree, Kind, Node};

/// Whether the release took a property for the key of a map.
pub(super) fn took_for_key(script: Option<&Script>, name: &str) -> bool {
    script.is_some_and(|script| script.source.text.contains(&format!("{name}:")))
}

/// Whether the release took a variable for one that the script declares, of which it knew nothing.
pub(super) fn took_for_local(script: Option<&Script>, variable: &str) -> bool {
    let Some(script) = script else { return false };
    ["let ", "for ", "|"].iter().any(|word| script.source.text.contains(&format!("{word}{variable}")))
}

/// Whether the release checked a quoted word that is given for a parameter of this name.
pub(super) fn checked_word(naming: Naming, parameter: &str) -> bool {
    match naming {
        Naming::Selector => matches!(parameter, "selector" | "cells" | "other_cells" | "tokens"),
        Naming::Player | Naming::Cell | Naming::Direction | Naming::Face | Naming::Timer | Naming::Action => {
            false
        }
        _ => true,
    }
}

/// Whether the release may have worked a test out beforehand, and dropped unread what it ruled out.
pub(super) fn may_have_folded(node: &Node, function: &FunctionTree) -> bool {
    let is_folded = |part: &Node| may_have_folded(part, function);
    match &node.kind {
        Kind::Literal(_) | Kind::Constant { .. } => true,
        Kind::Variable(slot) => function.variables.get(slot.0).is_some_and(|variable| variable.is_constant),
        Kind::Not(only) | Kind::Negate(only) => is_folded(only),
        Kind::Binary { left, right, .. } => is_folded(left) && is_folded(right),
        Kind::And(parts) | Kind::Or(parts) => parts.iter().any(is_folded),
        _ => false,
    }
}

/// Whether the release dropped a statement unread because it does nothing.
pub(super) fn dropped_as_idle(statement: &Node, is_last: bool) -> bool {
    match &statement.kind {
        Kind::Unknown(_) => !is_last,
        Kind::If { branches, otherwise: None } => branches.iter().all(|branch| {
            matches!(branch.condition.kind, Kind::Unknown(_))
                && matches!(&branch.body.kind, Kind::Block(statements) if statements.is_empty())
        }),
        _ => false,
    }
}
