//! The log's words for stages, secret choices and lookup tables.

use crate::pack::{GameOption, Rules, StageRules, Table};
use crate::play::Cause;
use crate::state::{ActionId, PhaseId, PlayerId};
use crate::text::capitalised;
use crate::words::Mention;

/// As in "-- Red, round 2: Battle phase --". A stage that happens once is named in place of the round.
pub(super) fn stage_heading(
    rules: &Rules,
    stage: &StageRules,
    round: u32,
    taker: Option<&Mention>,
    phase: Option<PhaseId>,
) -> String {
    let period = if stage.is_once { stage.about.name.clone() } else { format!("round {round}") };
    let mut heading = match taker {
        Some(taker) => format!("{}, {period}", taker.description),
        None => capitalised(&period),
    };
    if let Some(phase) = phase
        && rules[phase].about.name != period
    {
        heading.push_str(&format!(": {} phase", rules[phase].about.name));
    }
    format!("-- {heading} --")
}

pub(super) fn choice_lapsed(
    rules: &Rules,
    player: PlayerId,
    action: ActionId,
    cause: Option<&Cause>,
) -> String {
    let lapsed = format!("{}'s `{}` can no longer be played", rules[player].name, rules[action].about.name);
    match cause {
        Some(cause) => format!("{lapsed}: {cause}"),
        None => lapsed,
    }
}

/// As in "Combat, row 3-4, column 2:1: retreat".
pub(super) fn table_read(table: &Table, row: usize, column: usize) -> String {
    let mut place = format!("{}, row {}", table.about.name, table.rows[row].text);
    if let Some(label) = table.columns.get(column) {
        place.push_str(&format!(", column {}", label.text));
    }
    format!("{place}: {}", GameOption::spell(&table.entries[row][column]))
}
