//! Picks the few cells of a long list that are worth a trial.

use super::thinker::Thinker;
use crate::board::Cell;
use crate::playtest::judging::{Basis, Piece, Sketch, Sum};
use crate::state::Millis;

/// How a piece would fare on a cell, as far as can be told without playing the action.
pub struct Prospect {
    pub cell: Cell,
    pub standing: f32,
    /// The best blow that it could give from there.
    blow: f32,
}

impl Thinker<'_, '_> {
    /// How a piece would fare on each of some cells, the best standing first.
    pub fn prospects(&mut self, sketch: &Sketch, piece: &Piece, cells: &[Cell]) -> Vec<Prospect> {
        self.lookahead.meter.add_each(cells.len() * (sketch.pieces.len() + sketch.landmarks.len()), 8);
        let measurer = self.measurer(sketch);
        let sides = 0..self.knowledge.outlook.sides;
        let others: Vec<_> = sides.map(|side| measurer.approaches(side, Some(piece))).collect();
        let is_to_be_timed =
            self.rules.is_real_time() && piece.wait.0 == 0 && piece.second_wait != Millis::MAX;
        let mut prospects = Vec::with_capacity(cells.len());
        for &cell in cells {
            let moved = Piece { cell, is_held: false, pattern: None, ..*piece };
            let moved = if is_to_be_timed {
                Piece { wait: moved.second_wait, second_wait: Millis::MAX, ..moved }
            } else {
                moved
            };
            let mut sum = Sum::new(&self.worths, &self.knowledge.outlook);
            let blow = measurer.count_moved(&moved, &others, &mut sum);
            prospects.push(Prospect { cell, standing: sum.total, blow });
        }
        prospects.sort_by(|a, b| b.standing.total_cmp(&a.standing));
        prospects
    }

    /// The best cells for a piece to stand on, the likeliest first. All are weighed, since that is quick.
    pub fn cells_for(&mut self, sketch: &Sketch, piece: &Piece, cells: &[Cell], is_brief: bool) -> Vec<Cell> {
        /// What a piece of the usual size is taken to be worth, when weighing a blow against a place.
        const PIECE: f32 = 0.5;
        /// With more pieces than this, where any one of them stands matters less.
        const FEW_PIECES: usize = 5;
        let mut prospects = self.prospects(sketch, piece, cells);
        let places = if is_brief || sketch.pieces_of(piece.side).len() > FEW_PIECES { 1 } else { 2 };
        let mut picked: Vec<Cell> = prospects.iter().take(places).map(|prospect| prospect.cell).collect();
        if self.rules.is_real_time() {
            prospects.clear();
        }
        prospects.retain(|prospect| prospect.blow > 0.0);
        prospects.sort_by(|a, b| (b.standing + PIECE * b.blow).total_cmp(&(a.standing + PIECE * a.blow)));
        picked.extend(prospects.iter().take(places).map(|prospect| prospect.cell));
        // Moving onto an enemy may take it.
        let mut prey: Vec<&Piece> =
            sketch.pieces.iter().filter(|it| it.side != piece.side && cells.contains(&it.cell)).collect();
        prey.sort_by(|a, b| {
            (b.vital + b.fighter.size / 100.0).total_cmp(&(a.vital + a.fighter.size / 100.0))
        });
        picked.extend(prey.iter().take(if is_brief { 4 } else { 8 }).map(|enemy| enemy.cell));
        // Getting into a zone may be what wins.
        for goal in &self.knowledge.outlook.goals[piece.side] {
            if !goal.places.is_empty() && !goal.cells.contains(piece.cell) {
                picked.extend(cells.iter().find(|&&cell| goal.cells.contains(cell)));
            }
        }
        if self.knowledge.basis == Basis::Written && !is_brief {
            picked.extend(self.scattered_cells(sketch, cells));
        }
        without_repeats(picked)
    }

    /// For when nothing is known of what a cell is for: those nearest each goal and the enemy, and a few
    /// more.
    /// `cells` is in no order.
    pub fn scattered_cells(&self, sketch: &Sketch, cells: &[Cell]) -> Vec<Cell> {
        const AT_RANDOM: usize = 3;
        let outlook = &self.knowledge.outlook;
        let steps_to_enemy = |cell: Cell| {
            let enemies = sketch.pieces.iter().filter(|piece| piece.side != self.side);
            enemies.map(|enemy| outlook.atlas.steps(&self.rules.board, cell, enemy.cell)).min()
        };
        let mut picked: Vec<Cell> = cells.iter().copied().take(AT_RANDOM).collect();
        picked.extend(cells.iter().copied().min_by_key(|&cell| steps_to_enemy(cell)));
        for goal in outlook.goals[self.side].iter().filter(|goal| !goal.places.is_empty()) {
            let steps = |cell: &Cell| goal.places.iter().map(|place| place[cell.index()]).min();
            picked.extend(cells.iter().copied().min_by_key(steps));
        }
        without_repeats(picked)
    }
}

fn without_repeats(cells: Vec<Cell>) -> Vec<Cell> {
    let mut different = Vec::with_capacity(cells.len());
    for cell in cells {
        if !different.contains(&cell) {
            different.push(cell);
        }
    }
    different
}
