//! Brings new pieces on in a formation, when an action on that formation would then pay.

use super::search::{Candidate, Footing, Reach, as_cell};
use super::thinker::{TINY, Thinker};
use crate::board::Cell;
use crate::dice::{Dice, Random};
use crate::playtest::judging::{Piece, Shape, Sketch, picks_a_formation};
use crate::playtest::lookahead::Trial;
use crate::state::{ActionId, Move, Value};
use crate::text::Result;

/// No more pieces than this are brought on for one formation.
const MOST_NEWCOMERS: usize = 3;
/// A larger army mostly stands in some formations already, and trying them all again would be slow.
const MOST_PIECES: usize = 3;
/// What follows is tried with so many different dice.
const ROLLS: u64 = 3;

/// An action that brings a new piece to a cell, which is its last choice.
struct Entry<'a> {
    chosen: &'a Move,
    piece: Piece,
    sketch: Sketch,
    /// Each cell that it can choose with how the piece would stand there, the best first.
    cells: Vec<(Cell, f32)>,
}

impl Entry<'_> {
    fn on(&self, cell: Cell) -> Move {
        let mut chosen = self.chosen.clone();
        chosen.values.pop();
        chosen.values.push(cell.into());
        chosen
    }

    fn standing(&self, cell: Cell) -> Option<f32> {
        self.cells.iter().find(|(open, _)| *open == cell).map(|(_, standing)| *standing)
    }
}

impl Thinker<'_, '_> {
    /// The actions to play in place of `usual`, the last first. There are none unless a formation does
    /// better, and it is `None` unless `usual` brings a new piece on.
    pub fn gather(&mut self, footing: &Footing, usual: &Candidate) -> Result<Option<Vec<Move>>> {
        let shapes = &self.knowledge.outlook.shapes.of_sides[self.side];
        if shapes.is_empty() || self.plan.is_some() || self.formation_actions().is_empty() {
            return Ok(None);
        }
        if footing.sketch.pieces_of(self.side).len() > MOST_PIECES {
            return Ok(None);
        }
        let Some(entry) = self.entry(footing, usual)? else { return Ok(None) };
        let scattered: Vec<Cell> = entry.cells.iter().take(MOST_NEWCOMERS).map(|(cell, _)| *cell).collect();
        let (trial, newcomers) = self.bring_on(&footing.trial, &entry, &scattered)?;
        let mut to_beat = None;
        let mut best = Vec::new();
        for alike in shapes.chunk_by(|one, other| one.formation == other.formation) {
            let layouts = alike.iter().filter_map(|shape| self.best_layout(shape, &entry, newcomers));
            let Some((_, cells)) = layouts.max_by(|a, b| a.0.total_cmp(&b.0)) else { continue };
            let (gathered, count) = self.bring_on(&footing.trial, &entry, &cells)?;
            if count < newcomers || self.is_tired() {
                continue;
            }
            let worth = self.worth_with_a_formation(&gathered)?;
            let so_far = match to_beat {
                Some(so_far) => so_far,
                None => self.worth_with_a_formation(&trial)?,
            };
            to_beat = Some(so_far.max(worth));
            if worth > so_far + TINY {
                best = cells.iter().rev().map(|&cell| entry.on(cell)).collect();
                self.has_gathered = true;
            }
        }
        Ok(Some(best))
    }

    fn formation_actions(&self) -> Vec<ActionId> {
        let mut actions: Vec<ActionId> =
            self.rules.phases.iter().flat_map(|it| &it.actions).copied().collect();
        actions.retain(|&action| picks_a_formation(&self.rules[action]));
        actions
    }

    fn entry<'c>(&mut self, footing: &Footing, usual: &'c Candidate) -> Result<Option<Entry<'c>>> {
        let before = &footing.trial.state;
        let (Some(id), Some(after), [given @ .., Value::Cell(_)]) =
            (usual.arrival, &usual.after, &usual.chosen.values[..])
        else {
            return Ok(None);
        };
        if before.tokens.is_alive(id) {
            return Ok(None);
        }
        let sketch = self.sketch(&after.state)?;
        let Some(&piece) = sketch.piece(id) else { return Ok(None) };
        let open = self.next_values(before, usual.chosen.action, given)?;
        let open: Vec<Cell> = open.iter().filter_map(as_cell).collect();
        let cells = self.prospects(&sketch, &piece, &open).iter().map(|it| (it.cell, it.standing)).collect();
        Ok(Some(Entry { chosen: &usual.chosen, piece, sketch, cells }))
    }

    /// The cells for the newcomers that complete a shape and stand best, with the sum of their standings.
    fn best_layout(&self, shape: &Shape, entry: &Entry<'_>, newcomers: usize) -> Option<(f32, Vec<Cell>)> {
        let mut best: Option<(f32, Vec<Cell>)> = None;
        for &(cell, _) in &entry.cells {
            for place in 0..shape.cells.len() {
                let Some(mut cells) = self.gaps(shape, place, cell, entry) else { continue };
                if cells.len() > newcomers {
                    continue;
                }
                for &(other, _) in &entry.cells {
                    if cells.len() < newcomers && !cells.contains(&other) {
                        cells.push(other);
                    }
                }
                let standing = cells.iter().filter_map(|&cell| entry.standing(cell)).sum();
                if best.as_ref().is_none_or(|best| standing > best.0) {
                    best = Some((standing, cells));
                }
            }
        }
        best
    }

    /// The cells that newcomers must fill, if a shape with one of its places on a cell can be completed.
    fn gaps(&self, shape: &Shape, place: usize, cell: Cell, entry: &Entry<'_>) -> Option<Vec<Cell>> {
        let measurer = self.measurer(&entry.sketch);
        let mut gaps = Vec::new();
        for (other, &(_, sort)) in shape.cells.iter().enumerate() {
            let cell = shape.cell_of(&self.rules.board, other, place, cell)?;
            if measurer.friend_on(cell, &entry.piece).is_some_and(|friend| friend.sorts & sort != 0) {
                continue;
            }
            if entry.piece.sorts & sort == 0 || entry.standing(cell).is_none() {
                return None;
            }
            gaps.push(cell);
        }
        Some(gaps)
    }

    /// A trial with pieces brought to as many of some cells as the rules allow, and how many that is.
    fn bring_on(&mut self, start: &Trial, entry: &Entry<'_>, cells: &[Cell]) -> Result<(Trial, usize)> {
        let mut trial = start.clone();
        for (count, &cell) in cells.iter().enumerate() {
            let chosen = entry.on(cell);
            let is_legal = self.lookahead.look(&trial.state, |reader, _| reader.still_stands(&chosen))?;
            let next = match is_legal {
                Some(true) if !trial.is_over() => self.after(&trial, &chosen, self.dice_seed)?,
                _ => None,
            };
            let Some(next) = next else { return Ok((trial, count)) };
            trial = next;
        }
        Ok((trial, cells.len()))
    }

    /// How the player would stand, with what the best action on a formation would add later in the turn.
    fn worth_with_a_formation(&mut self, trial: &Trial) -> Result<f64> {
        let actions = self.formation_actions();
        let reach = Reach { depth: 2, is_brief: false, is_again: false, piece: None };
        let usual_seed = self.dice_seed;
        let mut gains = 0.0;
        for roll in 0..ROLLS {
            let mut later = trial.clone();
            later.state.dice = Dice::new(Random::spread(usual_seed, roll, ROLLS));
            let is_on_offer = |trial: &Trial| {
                !trial.is_over() && trial.state.on_offer(self.rules).iter().any(|id| actions.contains(id))
            };
            if !is_on_offer(&later) {
                later = self.next_phase(&later)?;
            }
            if later.is_over() || later.state.turn.number != trial.state.turn.number {
                break;
            }
            self.dice_seed = Random::spread(usual_seed, (roll + 1) % ROLLS, ROLLS);
            let best =
                self.footing(later).and_then(|mut footing| self.best_among(&mut footing, &actions, reach));
            self.dice_seed = usual_seed;
            gains += best?.map_or(0.0, |best| best.gain);
            if gains == 0.0 {
                break;
            }
        }
        Ok(self.closed_value(trial)? + gains / ROLLS as f64)
    }
}
