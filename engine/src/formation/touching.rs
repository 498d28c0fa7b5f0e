//! Finds groups of touching cells that fill a formation's slots, by growing them a member at a time.
//!
//! `slots` has an entry for each member, with those of the same slot together.

use super::arrangement::{Arrangement, MAX_ARRANGEMENTS, Placement, Sets, TooMany};
use crate::board::{Board, Cell, CellSet};
use crate::work::{Meter, cost};
use smallvec::smallvec;
use std::collections::BTreeSet;

/// The connected groups that fill the slots, each in the order of its cells.
pub(super) fn groups(
    board: &Board,
    slots: &[usize],
    slot_cells: &Sets<CellSet>,
    meter: &Meter,
) -> Result<BTreeSet<Arrangement>, TooMany> {
    let Some(rarest) = slots.iter().copied().min_by_key(|&slot| slot_cells[slot].len()) else {
        return Ok(BTreeSet::new());
    };
    let mut groups: BTreeSet<Arrangement> =
        slot_cells[rarest].iter().map(|cell| smallvec![Placement { cell, slot: rarest }]).collect();
    meter.add_each(groups.len(), cost::ALLOCATION);
    for _ in 1..slots.len() {
        let mut larger = BTreeSet::new();
        for group in &groups {
            let around = cells_around(board, group);
            for slot in unfilled(slots, group) {
                for cell in (&around & &slot_cells[slot]).iter() {
                    let mut grown = group.clone();
                    grown
                        .insert(group.partition_point(|member| member.cell < cell), Placement { cell, slot });
                    meter.add(3 * cost::STEP);
                    larger.insert(grown);
                }
            }
            if larger.len() > MAX_ARRANGEMENTS || meter.spend(growing_cost(board)).is_err() {
                return Err(TooMany);
            }
        }
        groups = larger;
    }
    Ok(groups)
}

/// The work of finding where a group can take one more member.
pub(super) fn growing_cost(board: &Board) -> u64 {
    cost::STEP + 10 * board.shift_cost()
}

/// A group grown from one cell, taking a member that fits wherever there is one.
pub(super) fn nearest_group(
    board: &Board,
    slots: &[usize],
    slot_cells: &Sets<CellSet>,
    start: Cell,
) -> Option<Arrangement> {
    let mut group = Arrangement::new();
    let mut around = CellSet::of(start);
    while group.len() < slots.len() {
        let member = next_member(slots, slot_cells, &group, &around)?;
        group.push(member);
        around = cells_around(board, &group);
    }
    Some(group)
}

/// The first cell of `around` that fits an unfilled slot, or else the first cell in the first such slot.
fn next_member(
    slots: &[usize],
    slot_cells: &Sets<CellSet>,
    group: &Arrangement,
    around: &CellSet,
) -> Option<Placement> {
    for slot in unfilled(slots, group) {
        if let Some(cell) = (around & &slot_cells[slot]).first() {
            return Some(Placement { cell, slot });
        }
    }
    let cell = around.first()?;
    let slot = unfilled(slots, group).next()?;
    Some(Placement { cell, slot })
}

#[inline]
fn cells_around(board: &Board, group: &Arrangement) -> CellSet {
    let cells: CellSet = group.iter().map(|member| member.cell).collect();
    board.adjacent(&cells) - &cells
}

/// The slots of which a group still lacks a member, each once.
fn unfilled<'a>(slots: &'a [usize], group: &'a Arrangement) -> impl Iterator<Item = usize> + 'a {
    let count_filled = move |slot: usize| group.iter().filter(|member| member.slot == slot).count();
    slots.chunk_by(|a, b| a == b).filter(move |same| count_filled(same[0]) < same.len()).map(|same| same[0])
}
