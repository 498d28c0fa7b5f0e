//! Finds the arrangement that comes closest to a formation, to explain why it does not match.

use super::arrangement::{Arrangement, Placement, Sets, place_picture};
use super::layout::{Formation, Layout, Variant, shortest_line};
use super::scene::Scene;
use super::selector::Selector;
use super::touching::{growing_cost, nearest_group};
use crate::board::{Board, Cell, CellSet};
use crate::state::{PlayerId, Tokens};
use crate::text::Result;
use crate::work::cost;

/// The arrangement that comes closest to matching.
pub struct NearMiss<'a> {
    pub fitting: CellSet,
    /// Each cell that does not fit, with what it would have to hold.
    pub failing: Vec<(Cell, &'a Selector)>,
}

/// An arrangement, split by whether its cells fit their slots.
struct Attempt {
    fitting: Vec<Placement>,
    failing: Vec<Placement>,
    /// How many of the fitting cells hold a token.
    tokens_in_place: usize,
}

impl Attempt {
    fn new(arrangement: Arrangement, slot_cells: &Sets<CellSet>, tokens: &Tokens) -> Attempt {
        let (fitting, failing): (Vec<_>, Vec<_>) =
            arrangement.into_iter().partition(|member| slot_cells[member.slot].contains(member.cell));
        let tokens_in_place = fitting.iter().filter(|member| tokens.top(member.cell).is_some()).count();
        Attempt { fitting, failing, tokens_in_place }
    }

    fn is_closer_than(&self, other: &Attempt) -> bool {
        if self.failing.len() == other.failing.len() {
            self.tokens_in_place > other.tokens_in_place
        } else {
            self.failing.len() < other.failing.len()
        }
    }
}

impl Formation {
    /// The arrangement with the fewest cells that do not fit, if the shape fits on the board at all.
    pub fn nearest_miss<S: Scene>(&self, scene: &mut S, player: PlayerId) -> Result<Option<NearMiss<'_>>> {
        let tokens = scene.state().tokens.clone();
        let mut best: Option<Attempt> = None;
        self.each_rotation(scene, player, |board, meter, rotation, slot_cells: &Sets<CellSet>| {
            let member_cost = match self.layout {
                Layout::Touching(_) => growing_cost(board),
                Layout::Picture(_) | Layout::Line { .. } => cost::VISIT,
            };
            meter.spend_each(board.all().len() * self.layout.size(), member_cost)?;
            for arrangement in self.lay_everywhere(board, rotation, slot_cells) {
                let attempt = Attempt::new(arrangement, slot_cells, &tokens);
                if best.as_ref().is_none_or(|best| attempt.is_closer_than(best)) {
                    best = Some(attempt);
                }
            }
            Ok(())
        })?;
        let Some(best) = best else { return Ok(None) };
        let fitting = best.fitting.iter().map(|member| member.cell).collect();
        let failing = best.failing.iter().map(|member| (member.cell, &self.slots[member.slot].selector));
        Ok(Some(NearMiss { fitting, failing: failing.collect() }))
    }

    /// The shape laid on every cell of the board, whether or not it fits what is there.
    fn lay_everywhere(&self, board: &Board, rotation: usize, slot_cells: &Sets<CellSet>) -> Vec<Arrangement> {
        match &self.layout {
            Layout::Picture(variants) => lay_variants(board, &variants[rotation]),
            Layout::Line { runs, directions, .. } => {
                let lines: Vec<Variant> = directions[rotation]
                    .iter()
                    .map(|&direction| shortest_line(board, runs, direction))
                    .collect();
                lay_variants(board, &lines)
            }
            Layout::Touching(slots) => board
                .all()
                .iter()
                .filter_map(|start| nearest_group(board, slots, slot_cells, start))
                .collect(),
        }
    }
}

/// Each variant in each place where all of it is on the board.
fn lay_variants(board: &Board, variants: &[Variant]) -> Vec<Arrangement> {
    let mut arrangements = Vec::new();
    for origin in board.all().iter() {
        for variant in variants {
            let arrangement = place_picture(board, variant, origin);
            if arrangement.len() == variant.len() {
                arrangements.push(arrangement);
            }
        }
    }
    arrangements
}
