//! Finds the best way to play one action.

use super::thinker::{TINY, Thinker, pieces_named};
use crate::board::Cell;
use crate::dice::{Dice, Random};
use crate::pack::Pick;
use crate::play::Asking;
use crate::playtest::judging::{Basis, Piece, Sketch};
use crate::playtest::lookahead::Trial;
use crate::state::{ActionId, CardId, Move, Place, State, TokenId, Value};
use crate::text::Result;

/// A list of cells is tried whole if it is no longer than this.
const FEW_CELLS: usize = 3;

/// Of the formations that an action can be played on, only so many are tried.
const FORMATIONS: usize = 2;

/// A position that actions are tried from.
pub struct Footing {
    pub trial: Trial,
    pub sketch: Sketch,
    /// Its value if nothing more is done in the phase.
    pub base: f64,
    /// What pieces would gain from here by themselves, for each sequel and depth that has been worked out.
    pub alone: Vec<((TokenId, Sequel, u8), f64)>,
    /// What other actions than one would gain, as things are or after it has built some card.
    pub others: Vec<((ActionId, Option<CardId>), f64)>,
}

/// How hard to look.
#[derive(Clone, Copy)]
pub struct Reach {
    /// How many more of the player's own actions are looked at after this one.
    pub depth: u8,
    /// Whether it is enough to find a good way, since this is only what might follow something else.
    pub is_brief: bool,
    /// Whether it was tried earlier in the phase, and gained nothing.
    pub is_again: bool,
    /// The piece that must take part.
    pub piece: Option<TokenId>,
}

/// Which of a piece's later actions are counted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sequel {
    Attack,
    Anything,
}

/// An action that has been tried.
pub struct Candidate {
    pub chosen: Move,
    /// What it gains over doing nothing. It is worth playing if this is above 0.
    pub gain: f64,
    /// The same with all that follows from it, even what could have been had without it. The highest goes
    /// first.
    pub priority: f64,
    /// The position after it, with the phase still open. `None` if a rule fails on the way.
    pub after: Option<Trial>,
    /// The player's piece that it brings to a cell.
    pub arrival: Option<TokenId>,
}

/// The candidates so far for one action.
#[derive(Default)]
pub struct Tried {
    pub best: Option<Candidate>,
    pub count: usize,
    /// The lowest gain of any.
    pub worst: f64,
}

impl Tried {
    fn add(&mut self, candidate: Candidate) {
        self.worst = if self.count == 0 { candidate.gain } else { self.worst.min(candidate.gain) };
        self.count += 1;
        if self.best.as_ref().is_none_or(|best| candidate.gain > best.gain + TINY / 10.0) {
            self.best = Some(candidate);
        }
    }
}

/// An action and the choices made so far.
struct Partial {
    action: ActionId,
    given: Vec<Value>,
    reach: Reach,
    /// The most values to try for the next choice.
    breadth: usize,
}

impl Thinker<'_, '_> {
    pub fn footing(&mut self, trial: Trial) -> Result<Footing> {
        let is_setting_up = trial.state.turn.phase.is_none();
        let base = if is_setting_up { self.value(&trial)? } else { self.closed_value(&trial)? };
        self.footing_worth(trial, base)
    }

    /// The same, when its value is known.
    pub fn footing_worth(&mut self, trial: Trial, base: f64) -> Result<Footing> {
        Ok(Footing { sketch: self.sketch(&trial.state)?, trial, base, alone: Vec::new(), others: Vec::new() })
    }

    /// The values that an action's next choice can take, in no order.
    pub fn next_values(&mut self, state: &State, action: ActionId, given: &[Value]) -> Result<Vec<Value>> {
        let asking = Asking { player: self.player, given };
        let choice = &self.rules[action].choices[given.len()];
        let found =
            self.lookahead.look(state, |reader, random| reader.next_values(action, asking, random))?;
        self.has_met_a_fault |= found.is_none();
        let mut values = found.unwrap_or_default();
        if choice.optional && choice.sieve.pick == Pick::Timer {
            values.truncate(1);
        }
        self.lookahead.random.shuffle(&mut values);
        Ok(values)
    }

    /// Tries the ways to finish an action.
    pub fn try_action(
        &mut self,
        footing: &mut Footing,
        action: ActionId,
        given: Vec<Value>,
        reach: Reach,
    ) -> Result<Tried> {
        const BREADTH: usize = 12;
        let mut tried = Tried::default();
        let breadth = if reach.is_brief { BREADTH / 2 } else { BREADTH };
        self.try_endings(footing, &mut Partial { action, given, reach, breadth }, &mut tried)?;
        Ok(tried)
    }

    fn try_endings(&mut self, footing: &mut Footing, partial: &mut Partial, tried: &mut Tried) -> Result<()> {
        if partial.given.len() == self.rules[partial.action].choices.len() {
            let values = partial.given.iter().cloned().collect();
            let chosen = Move { player: self.player, action: partial.action, values };
            if let Some(candidate) = self.try_move(footing, chosen, partial.reach)? {
                tried.add(candidate);
            }
            return Ok(());
        }
        let mut values = self.next_values(&footing.trial.state, partial.action, &partial.given)?;
        if let Some(piece) = partial.reach.piece.filter(|_| partial.given.is_empty()) {
            self.keep_those_for(piece, footing, &mut values);
        }
        let cells: Vec<Cell> = values.iter().filter_map(as_cell).collect();
        if cells.len() > FEW_CELLS {
            return self.try_cells(footing, partial, &cells, tried);
        }
        let breadth = partial.breadth;
        if matches!(values.first(), Some(Value::Match(_))) {
            // Of many formations, those nearest the enemy are likeliest to matter.
            values.sort_by_cached_key(|value| self.steps_to_enemy(footing, value));
            values.truncate(FORMATIONS);
        }
        if values.len() > breadth {
            values.sort_by_cached_key(|value| !self.names_a_vital_enemy(footing, value));
            values.truncate(breadth);
        }
        partial.breadth = (breadth / values.len().max(1)).max(3);
        for value in values {
            self.try_value(footing, partial, value, tried)?;
        }
        partial.breadth = breadth;
        Ok(())
    }

    fn try_value(
        &mut self,
        footing: &mut Footing,
        partial: &mut Partial,
        value: Value,
        tried: &mut Tried,
    ) -> Result<()> {
        if self.is_tired() && tried.best.is_some() {
            return Ok(());
        }
        partial.given.push(value);
        let result = self.try_endings(footing, partial, tried);
        partial.given.pop();
        result
    }

    fn names_a_vital_enemy(&self, footing: &Footing, value: &Value) -> bool {
        let named = pieces_named(&footing.trial.state, std::slice::from_ref(value));
        named
            .iter()
            .filter_map(|&id| footing.sketch.piece(id))
            .any(|it| it.side != self.side && it.vital == 1.0)
    }

    fn steps_to_enemy(&self, footing: &Footing, value: &Value) -> Option<u8> {
        let sketch = &footing.sketch;
        let named = pieces_named(&footing.trial.state, std::slice::from_ref(value));
        let steps = |piece: &Piece| {
            let enemies = sketch.pieces.iter().filter(|other| other.side != self.side);
            enemies
                .map(|enemy| self.knowledge.outlook.atlas.steps(&self.rules.board, piece.cell, enemy.cell))
                .min()
        };
        named.iter().filter_map(|&id| steps(sketch.piece(id)?)).min()
    }

    /// Keeps the first choices by which a piece acts: itself, or an enemy within its range.
    fn keep_those_for(&self, id: TokenId, footing: &Footing, values: &mut Vec<Value>) {
        let state = &footing.trial.state;
        let Some(piece) = footing.sketch.piece(id) else { return values.clear() };
        if state.active_token() == Some(id) {
            return;
        }
        let measurer = self.measurer(&footing.sketch);
        values.retain(|value| {
            let Some(&named) = pieces_named(state, std::slice::from_ref(value)).first() else { return false };
            let is_target = |other: &Piece| other.side != self.side && measurer.is_in_range(piece, other);
            *value == Value::Token(id) || footing.sketch.piece(named).is_some_and(is_target)
        });
    }

    /// One trial shows what the action brings to the cell. The rest are those where that would do best.
    fn try_cells(
        &mut self,
        footing: &mut Footing,
        partial: &mut Partial,
        cells: &[Cell],
        tried: &mut Tried,
    ) -> Result<()> {
        let state = &footing.trial.state;
        let is_brief = partial.reach.is_brief || partial.reach.is_again;
        let named = pieces_named(state, &partial.given).into_iter().chain(state.active_token());
        let mut pieces = named.filter_map(|id| footing.sketch.piece(id));
        let mover = pieces.find(|piece| piece.side == self.side && piece.fighter.speed > 0).copied();
        let mut picked = match &mover {
            Some(piece) => self.cells_for(&footing.sketch, piece, cells, is_brief),
            None => cells.to_vec(),
        };

        let mut first = Tried::default();
        let mut done = Vec::new();
        for &cell in picked.iter().take(4) {
            self.try_value(footing, partial, cell.into(), &mut first)?;
            done.push(cell);
            if first.count > 0 {
                break;
            }
        }
        let mut is_guesswork = self.knowledge.basis == Basis::Written;
        if let Some(Candidate { arrival: Some(id), after: Some(after), .. }) = &first.best {
            if mover.is_none_or(|piece| piece.id != *id) {
                let sketch = self.sketch(&after.state)?;
                picked = match sketch.piece(*id) {
                    Some(piece) => self.cells_for(&sketch, piece, cells, true),
                    None => Vec::new(),
                };
            }
        } else if first.count > 0 || self.plan.is_none() {
            let is_taken = |cell: &&Cell| footing.trial.state.tokens.top(**cell).is_some();
            picked = cells.iter().filter(is_taken).take(partial.breadth).copied().collect();
            picked.extend(self.scattered_cells(&footing.sketch, cells));
            is_guesswork = true;
        }
        for cell in picked {
            if !done.contains(&cell) {
                self.try_value(footing, partial, cell.into(), &mut first)?;
                done.push(cell);
            }
        }
        let position = partial.given.len();
        if is_guesswork
            && !is_brief
            && let Some(best) = first.best.as_ref().and_then(|best| as_cell(&best.chosen.values[position]))
        {
            let board = &self.rules.board;
            for &cell in
                cells.iter().filter(|&&cell| board.distance(cell, best) == 1 && !done.contains(&cell))
            {
                self.try_value(footing, partial, cell.into(), &mut first)?;
            }
        }
        if let Some(best) = first.best {
            let count = tried.count + first.count;
            tried.add(best);
            tried.count = count;
            tried.worst = tried.worst.min(first.worst);
        }
        Ok(())
    }

    /// `None` if the bot's plan rules the action out.
    pub fn try_move(
        &mut self,
        footing: &mut Footing,
        chosen: Move,
        reach: Reach,
    ) -> Result<Option<Candidate>> {
        let Some(mut after) = self.after(&footing.trial, &chosen, self.dice_seed)? else {
            // An action whose rules fail is played, so that the fault is found rather than steered round.
            let gain = if reach.is_brief { 0.0 } else { self.won() / 2.0 };
            return Ok(Some(Candidate { chosen, gain, priority: gain, after: None, arrival: None }));
        };
        let before = &footing.trial.state;
        if self.plan.is_some_and(|plan| !plan.allows(self.rules, &chosen, before, &after.state)) {
            return Ok(None);
        }
        let arrival = self.arrival(before, &after.state, &chosen);
        let is_new = arrival.is_some_and(|id| !before.tokens.is_alive(id));
        let had_windows = self.answer_windows(&mut after, reach.depth)?;
        let value = self.closed_value(&after)?;
        let mut gain = value - footing.base;
        if after.state.dice != Dice::new(self.dice_seed) && !had_windows {
            gain = self.average_over_dice(footing, &chosen, gain, reach)?;
        }
        if is_new
            && gain <= TINY
            && !after.is_over()
            && before.turn.phase.is_some_and(|id| self.rules[id].closes.is_some())
        {
            // Closing the phase would have done it anyway, but would leave no time for anything else.
            gain = gain.max((self.value(&after)? - self.value(&footing.trial)?).min(2.0 * TINY));
        }
        let mut candidate = Candidate { chosen, gain, priority: gain, after: Some(after), arrival };
        if !had_windows {
            self.credit_sequels(footing, &mut candidate, value, reach)?;
        }
        Ok(Some(candidate))
    }

    fn arrival(&self, before: &State, after: &State, chosen: &Move) -> Option<TokenId> {
        let cell = chosen.values.iter().rev().find_map(as_cell)?;
        (0..after.tokens.layers()).filter_map(|layer| after.tokens.at(layer, cell)).find(|&id| {
            let was = before.tokens.get(id);
            let was_there = before.tokens.is_alive(id) && was.cell == Some(cell) && was.place == Place::Board;
            !was_there && self.is_own(after, id)
        })
    }

    fn average_over_dice(
        &mut self,
        footing: &Footing,
        chosen: &Move,
        first: f64,
        reach: Reach,
    ) -> Result<f64> {
        /// The first draw falls in each of so many parts of its range, so that a d6 shows every face once.
        const PARTS: u64 = 6;
        let rolls = if reach.is_brief { 2 } else { PARTS };
        let first_part = Random::new(self.dice_seed).below(PARTS as usize) as u64;
        let mut total = first;
        for roll in 1..rolls {
            let seed = Random::spread(self.dice_seed, (first_part + roll * PARTS / rolls) % PARTS, PARTS);
            if let Some(after) = self.after(&footing.trial, chosen, seed)? {
                total += self.closed_value(&after)? - footing.base;
            }
        }
        Ok(total / rolls as f64)
    }
}

pub fn as_cell(value: &Value) -> Option<Cell> {
    if let Value::Cell(cell) = value { Some(*cell) } else { None }
}
