//! How the edges and the counters of cells differ between two positions, in words.
//!
//! Saves, reloads and diagrams hold only the differences from the map. So an edit to the map shows at once,
//! and a door that was opened stays open.

use super::command::Command;
use crate::pack::Rules;
use crate::state::State;
use crate::text::{Problem, Result};
use crate::words::Speaker;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GroundChange {
    Edge { kind: String, from: String, to: String, is_there: bool },
    Counter { name: String, cell: String, value: String },
}

impl GroundChange {
    /// The changes that turn the ground of one position into that of another, under the same rules.
    pub fn between(rules: &Rules, before: &State, after: &State) -> Vec<GroundChange> {
        let mut changes = Vec::new();
        if before.ground == after.ground {
            return changes;
        }
        let speaker = Speaker::new(rules, after);
        let old: BTreeSet<_> = before.edges(rules).into_iter().collect();
        let new: BTreeSet<_> = after.edges(rules).into_iter().collect();
        for (edges, is_there) in [(old.difference(&new), false), (new.difference(&old), true)] {
            for &(kind, from, to) in edges {
                changes.push(GroundChange::Edge {
                    kind: rules.names.edges.name(kind).to_owned(),
                    from: speaker.cell_word(from),
                    to: speaker.cell_word(to),
                    is_there,
                });
            }
        }
        for (figure, name) in rules.names.cell_figures.iter().enumerate() {
            for cell in rules.board.all().iter() {
                let value = after.cell_figure(rules, figure, cell);
                if value != before.cell_figure(rules, figure, cell) {
                    let cell = speaker.cell_word(cell);
                    changes.push(GroundChange::Counter {
                        name: name.to_owned(),
                        cell,
                        value: speaker.word(&value),
                    });
                }
            }
        }
        changes
    }

    /// The changes that have been made to the map.
    pub fn since_start(rules: &Rules, state: &State) -> Vec<GroundChange> {
        if state.ground == rules.ground {
            return Vec::new();
        }
        Self::between(rules, &State::new(rules, 0), state)
    }

    /// The edit that makes it.
    pub fn command(self) -> Command {
        match self {
            GroundChange::Edge { kind, from, to, is_there } => {
                Command::Edge { kind, place: format!("{from} {to}"), is_there }
            }
            GroundChange::Counter { name, cell, value } => {
                Command::Set { path: format!("{cell}.{name}"), value }
            }
        }
    }

    /// Whether some rules have its kind of edge, or its counter.
    pub(super) fn is_known_to(&self, rules: &Rules) -> bool {
        match self {
            GroundChange::Edge { kind, .. } => rules.names.edges.get(kind).is_some(),
            GroundChange::Counter { name, .. } => rules.names.cell_figures.get(name).is_some(),
        }
    }

    /// Fails if the rules cannot hold it.
    pub(super) fn apply(&self, rules: &Rules, state: &mut State) -> Result<()> {
        let named = |name: &str| {
            let lacking = || Problem::new(format!("{name} is in use, and their board lacks it"));
            rules.board.parse(name).ok_or_else(lacking)
        };
        match self {
            GroundChange::Edge { kind, from, to, is_there } => {
                let kind = rules.edge_kind(kind)?;
                let from = named(from)?;
                let to = named(to)?;
                rules.check_edge(kind, from, to)?;
                rules.lay_edge(state.ground_mut(), kind, from, to, *is_there);
            }
            GroundChange::Counter { name, cell, value } => {
                let figure = rules.names.cell_figures.find(name, None)?;
                state.store_figure(figure, named(cell)?, rules.parse_figure(figure, value)?);
            }
        }
        Ok(())
    }
}
