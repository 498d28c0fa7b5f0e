//! Names all that a sheet's new cards must have, so that it is not refused for one column after another.

use super::columns::Column;
use sandtable_engine::pack::Rules;
use sandtable_engine::state::StatId;
use sandtable_engine::text::{PackId, join};

/// A clause for each kind of card that needs stats besides those that `is_given`. Each begins with `; `.
pub(super) fn needed_stats(rules: &Rules, is_given: impl Fn(Column) -> bool) -> String {
    let names = &rules.names;
    let mut clauses = String::new();
    for kind in names.kinds.iter() {
        let mut missing = Vec::new();
        for (index, stat) in rules.stats.iter().enumerate() {
            let is_of_kind =
                stat.kinds.is_empty() || stat.kinds.iter().any(|tag| names.tags.name(tag.index()) == kind);
            if stat.required && is_of_kind && !is_given(Column::Stat(StatId::new(index))) {
                missing.push(format!("`{}`", names.stats.name(index)));
            }
        }
        if !missing.is_empty() {
            clauses.push_str(&format!("; a new `{kind}` also needs {}", join(&missing, "and")));
        }
    }
    clauses
}

/// The same, after a clause for the kind itself if the game has several.
pub(super) fn needed_columns(rules: &Rules, is_given: impl Fn(Column) -> bool) -> String {
    if is_given(Column::Extends) {
        return String::new();
    }
    let kinds = &rules.names.kinds;
    let own_kinds = (0..kinds.len()).filter(|&kind| kinds.pack(kind) == PackId(0)).count();
    let kind = if own_kinds > 1 && !is_given(Column::Kind) { "; a new card also needs `kind`" } else { "" };
    format!("{kind}{}", needed_stats(rules, is_given))
}
