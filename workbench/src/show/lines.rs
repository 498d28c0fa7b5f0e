//! The lines that every picture of a board draws: edges, and the outlines of zones.

use sandtable_engine::board::{Cell, CellSet};
use sandtable_engine::pack::Rules;
use sandtable_engine::state::State;
use std::collections::BTreeSet;

/// One kind of line, and where it lies.
pub struct Lines<'r> {
    pub name: &'r str,
    /// Empty if the game gives it none.
    pub colour: &'r str,
    /// Whether it runs from centre to centre, and not along a side.
    pub is_crossing: bool,
    /// How many kinds before it run in the same way, so that each can look different without colour.
    pub style: usize,
    pub between: Vec<(Cell, Cell)>,
}

/// In the order of drawing: crossings come last, so that a bridge lies over its river.
pub fn lines_of<'r>(rules: &'r Rules, state: &State) -> Vec<Lines<'r>> {
    let mut all = Vec::new();
    for kind in &rules.edge_kinds {
        let name = &kind.about.name;
        all.push(Lines {
            name,
            colour: &kind.colour,
            is_crossing: kind.is_crossing,
            style: 0,
            between: vec![],
        });
    }
    let mut taken_sides = BTreeSet::new();
    for (kind, one, other) in state.edges(rules) {
        all[kind].between.push((one, other));
        if !all[kind].is_crossing {
            taken_sides.insert((one, other));
        }
    }
    for zone in rules.zones.iter().filter(|zone| zone.is_outlined) {
        let mut between = sides_round(rules, &zone.cells);
        between.retain(|side| !taken_sides.contains(side));
        all.push(Lines {
            name: &zone.about.name,
            colour: &zone.colour,
            is_crossing: false,
            style: 0,
            between,
        });
    }
    all.sort_by_key(|lines| lines.is_crossing);
    for alike in all.chunk_by_mut(|one, other| one.is_crossing == other.is_crossing) {
        for (style, lines) in alike.iter_mut().enumerate() {
            lines.style = style;
        }
    }
    all
}

/// Each side that leads out of some cells, as its lower cell and its higher.
fn sides_round(rules: &Rules, cells: &CellSet) -> Vec<(Cell, Cell)> {
    let board = &rules.board;
    let mut sides = Vec::new();
    for cell in cells.iter() {
        for &side in board.shape().sides() {
            if let Some(beyond) = board.step(cell, side).filter(|&beyond| !cells.contains(beyond)) {
                sides.push((cell.min(beyond), cell.max(beyond)));
            }
        }
    }
    sides
}
