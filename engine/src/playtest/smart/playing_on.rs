//! Plays out the rest of a turn, to tell the worth of an action that does nothing on the board by itself.

use super::decide::{Care, Memory};
use super::search::{Candidate, Footing};
use super::thinker::{TINY, Thinker, pieces_named};
use crate::dice::{Dice, Random};
use crate::play::Horizon;
use crate::playtest::lookahead::{Trial, decline_window};
use crate::playtest::random_bots::random_move;
use crate::state::{ActionId, Move, State, TokenId, Value, Viewer};
use crate::text::Result;

impl Thinker<'_, '_> {
    /// Whether an action names nothing on the board, so that only what comes of it later can tell its worth.
    pub fn is_only_preparation(&self, footing: &Footing, candidate: &Candidate) -> bool {
        let before = &footing.trial.state;
        let Some(after) = &candidate.after else { return false };
        let values = &candidate.chosen.values;
        let is_my_turn = before.turn.player == self.player && !self.rules.is_real_time();
        let is_in_good_time = match before.turn.phase {
            Some(phase) => is_my_turn && !self.rules[phase].simultaneous,
            None => {
                let window = |state: &State| state.question.as_ref().map(|question| question.window);
                candidate.gain.abs() <= TINY && values.len() == 1 && window(before) != window(&after.state)
            }
        };
        is_in_good_time
            && after.state.outcome.is_none()
            && !values.iter().any(|value| matches!(value, Value::Cell(_)))
            && pieces_named(before, values).is_empty()
            && self.pieces_helped(before, &after.state, Default::default()).is_empty()
    }

    /// `without` keeps how the turn would end without each action.
    pub fn judge_by_playing_on(
        &mut self,
        footing: &Footing,
        candidate: &mut Candidate,
        may_rest: bool,
        without: &mut Vec<(ActionId, f64)>,
    ) -> Result<()> {
        let Some(after) = &candidate.after else { return Ok(()) };
        let action = candidate.chosen.action;
        let care = Care { barred: if may_rest { Some(action) } else { None }, ..Care::QUICK };
        let with = self.value_after_playing_on(after, care)?;
        let mut otherwise = footing.base;
        if may_rest {
            if !without.iter().any(|known| known.0 == action) {
                without.push((action, self.value_after_playing_on(&footing.trial, care)?));
            }
            otherwise = without.iter().find(|known| known.0 == action).map_or(otherwise, |known| known.1);
        }
        candidate.gain = with - otherwise;
        candidate.priority = with - footing.base;
        Ok(())
    }

    fn value_after_playing_on(&mut self, trial: &Trial, care: Care) -> Result<f64> {
        // The same chance in each, so that it is the action that makes the difference.
        let outer = std::mem::replace(self.lookahead.random, Random::new(self.dice_seed));
        let mut trial = trial.clone();
        trial.state.dice = Dice::new(self.dice_seed);
        let played = self.play_on(&mut trial, care, &mut Vec::new());
        *self.lookahead.random = outer;
        played?;
        self.value(&trial)
    }

    /// What changes whenever the player learns something: the dice, and which tokens they cannot see.
    fn unknowns(&self, state: &State) -> (Dice, Vec<TokenId>) {
        let has_secrets = state.may_have_secrets(self.rules);
        let unseen =
            if has_secrets { state.unseen(self.rules, Viewer::Player(self.player)) } else { Vec::new() };
        (state.dice.clone(), unseen)
    }

    /// Plays the rest of the player's turn, or of the set-up, and leaves its last phase closed.
    /// `sure` is given their actions up to the first whose result cannot be foreseen. Gives how many they
    /// played in all.
    pub fn play_on(&mut self, trial: &mut Trial, care: Care, sure: &mut Vec<Move>) -> Result<usize> {
        const MOST_ACTIONS: usize = 300;
        const MOST_IN_A_SET_UP: usize = 6;
        let is_setting_up = trial.state.turn.phase.is_none();
        let turn = trial.state.turn.number;
        let mut memory = Memory::default();
        let mut is_sure = true;
        let mut own_actions = 0;
        for _ in 0..if is_setting_up { MOST_IN_A_SET_UP } else { MOST_ACTIONS } {
            let state = &trial.state;
            if state.outcome.is_some()
                || state.turn.number != turn
                || is_setting_up && state.question.is_none()
            {
                break;
            }
            let unknown = self.unknowns(state);
            if trial.horizon == Horizon::Reached {
                if !state.phases_to_come(self.rules).any(|phase| !self.rules[phase].actions.is_empty()) {
                    break;
                }
                *trial = self.next_phase(trial)?;
                is_sure &= self.unknowns(&trial.state) == unknown;
                continue;
            }
            let Some(&actor) = state.to_act(self.rules).first() else { break };
            let played = if actor == self.player {
                let mut chosen = self.decide(trial, &mut memory, care)?.chosen;
                if chosen.is_none() {
                    let drawn =
                        self.lookahead.look(state, |reader, random| random_move(reader, actor, random))?;
                    chosen = drawn.flatten();
                }
                let Some(chosen) = chosen else { break };
                let played = self.lookahead.attempt(trial, |play, _| {
                    play.perform(&chosen)?;
                    play.proceed()
                })?;
                own_actions += 1;
                if is_sure {
                    sure.push(chosen);
                }
                played
            } else {
                is_sure = false;
                self.lookahead.attempt(trial, |play, random| {
                    decline_window(play, actor, random)?;
                    play.proceed()
                })?
            };
            is_sure &= self.unknowns(&trial.state) == unknown;
            if played.is_none() {
                break;
            }
        }
        Ok(own_actions)
    }
}
