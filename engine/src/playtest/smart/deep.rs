//! `smart:deep`: it plays out several whole turns and follows the best.

use super::decide::Care;
use super::thinker::{TINY, Thinker};
use crate::dice::{Dice, Random};
use crate::notation;
use crate::playtest::lookahead::Trial;
use crate::state::Move;
use crate::text::Result;

const TURNS_TRIED: usize = 4;
/// After so many plans in one turn, the rest of it is played action by action.
const MOST_TIMES: u32 = 2;
/// All but the first turn tried are varied: by taking the next best action so often in 100, and by weights
/// that are up to this share out.
const WHIM: usize = 20;
const JITTER: f32 = 0.5;

/// The actions that the bot means to play in this turn.
#[derive(Default)]
pub struct TurnPlan {
    turn: u32,
    /// How many times it has planned in this turn.
    times: u32,
    /// The last first.
    actions: Vec<Move>,
}

impl Thinker<'_, '_> {
    /// The next action of the plan for the turn, which is made afresh when it runs out or goes wrong.
    pub fn follow_plan(&mut self, trial: &Trial, plan: &mut TurnPlan) -> Result<Option<Move>> {
        let state = &trial.state;
        if plan.turn != state.turn.number {
            *plan = TurnPlan { turn: state.turn.number, ..TurnPlan::default() };
        }
        if let Some(next) = plan.actions.pop() {
            let is_on_offer = state.on_offer(self.rules).contains(&next.action);
            if is_on_offer
                && self.lookahead.look(state, |reader, _| notation::accepts(reader, &next))? == Some(true)
            {
                return Ok(Some(next));
            }
            plan.actions.clear();
        }
        if state.question.is_some() || plan.times >= MOST_TIMES {
            return Ok(None);
        }
        plan.times += 1;
        plan.actions = self.best_turn(trial)?;
        plan.actions.reverse();
        Ok(plan.actions.pop())
    }

    fn best_turn(&mut self, start: &Trial) -> Result<Vec<Move>> {
        let mut best = (f64::MIN, Vec::new());
        let reply_seed = self.lookahead.random.bits();
        for number in 0..TURNS_TRIED {
            let mut knowledge = self.knowledge.clone();
            let mut care = Care { may_play_on: number == 0, ..Care::USUAL };
            if number > 0 {
                care.whim = WHIM;
                care.reach.is_brief = true;
                knowledge.weights = knowledge.weights.jittered(JITTER, self.lookahead.random);
            }
            let mut trial = start.clone();
            let mut actions = Vec::new();
            let mut planner = Thinker::new(self.lookahead, &knowledge, self.player, &start.state);
            planner.press_home(start)?;
            let played = planner.play_on(&mut trial, care, &mut actions)?;
            if number == 0 && 2 * actions.len() < played {
                // Most of the turn lies beyond a roll or a secret, and is better planned from there.
                return Ok(actions);
            }
            if planner.has_gathered {
                // That was weighed with several rolls of the dice, and a turn here has only one.
                return Ok(actions);
            }
            let mut value = self.value(&trial)?;
            let ended = self.end_turn(&trial)?;
            if let Some(outcome) = &ended.state.outcome {
                value += self.value_of_outcome(outcome);
            } else {
                // One reply is too much a matter of luck to go by alone.
                value = (value + self.value_after_reply(ended, reply_seed)?) / 2.0;
            }
            if value > best.0 + TINY {
                best = (value, actions);
            }
        }
        Ok(best.1)
    }

    /// How the player would stand once whoever is next has had their turn.
    fn value_after_reply(&mut self, mut trial: Trial, seed: u64) -> Result<f64> {
        let outer = std::mem::replace(self.lookahead.random, Random::new(seed));
        trial.state.dice = Dice::new(seed);
        let next = trial.state.turn.player;
        let before = trial.state.clone();
        let played = Thinker::new(self.lookahead, self.knowledge, next, &before).play_on(
            &mut trial,
            Care::QUICK,
            &mut Vec::new(),
        );
        *self.lookahead.random = outer;
        played?;
        let value = Thinker::new(self.lookahead, self.knowledge, self.player, &before).value(&trial)?;
        Ok(value.clamp(-self.won() / 8.0, self.won() / 8.0))
    }
}
