//! The `smart` bot in one seat: what it knows, what it remembers, and which way it thinks about a position.

use super::decide::{Care, Memory, Verdict};
use super::deep::TurnPlan;
use super::duel::is_duel;
use super::plans::{Plan, plans_of};
use super::sure_win::is_won_by_a_shape;
use super::thinker::Thinker;
use crate::play::{Horizon, Reader};
use crate::playtest::judging::{Basis, General, Knowledge};
use crate::playtest::lookahead::{Decision, Lookahead, Trial};
use crate::playtest::mcts;
use crate::playtest::random_bots::{busy_move, random_move};
use crate::state::{Move, Timer};
use crate::text::{Problem, Result};
use std::sync::Arc;

/// The most whole actions that are ever listed.
const MOST_LISTED: usize = 3_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    Usual,
    Deep,
    /// One of the rules' simple plans, counted from 1.
    Plan(u32),
}

#[derive(Default)]
pub struct Mind {
    /// That of the rules, unless training has given it some other.
    knowledge: Option<Arc<Knowledge>>,
    plan: Option<(Plan, Arc<Knowledge>)>,
    memory: Memory,
    turn_plan: TurnPlan,
    /// Whether it is asked only once, as for a hint, and so can afford to try everything for a win.
    is_asked_once: bool,
    is_holding_still: bool,
    has_chosen: bool,
    /// How many times running it has done nothing.
    rests: u32,
    /// How often in 1,000 it plays any action at all, so that training sees what comes of that.
    curiosity: usize,
}

impl Mind {
    pub fn for_one_decision() -> Mind {
        Mind { is_asked_once: true, ..Mind::default() }
    }

    pub fn with_knowledge(knowledge: Arc<Knowledge>, curiosity: usize) -> Mind {
        Mind { knowledge: Some(knowledge), curiosity, ..Mind::default() }
    }

    /// Whether its last answer of no action was by choice.
    pub fn is_holding_still(&self) -> bool {
        self.is_holding_still
    }

    pub fn choose(
        &mut self,
        lookahead: &mut Lookahead<'_>,
        reader: &mut Reader<'_>,
        manner: Manner,
    ) -> Result<Option<Move>> {
        let player = lookahead.player;
        let rules = lookahead.rules;
        let knowledge = self.knowledge_for(lookahead, reader, manner)?;
        self.is_holding_still = false;
        // A first choice is often of an army, and training must meet them all.
        let is_first_choice =
            !std::mem::replace(&mut self.has_chosen, true) && reader.state.turn.phase.is_none();
        if self.curiosity > 0 && (is_first_choice || lookahead.random.below(1_000) < self.curiosity) {
            return random_move(reader, player, lookahead.random);
        }
        let trial = lookahead.guess(reader.state, Horizon::EndOfPhase)?;
        let is_duel = is_duel(rules, &trial.state) && self.plan.is_none();
        let mut thinker = Thinker::new(lookahead, &knowledge, player, &trial.state);
        thinker.plan = self.plan.as_ref().map(|(plan, _)| *plan);
        match thinker.plan {
            None if rules.is_real_time() => thinker.heed_the_clock(&trial)?,
            // Training is to find what weights are worth by themselves.
            None if self.knowledge.is_none() => thinker.press_home(&trial)?,
            // Weights cannot say this, since closeness is never worth less than nothing to them.
            Some(Plan::KeepAway) => thinker.own_worths()[General::Advance as usize] = -2.0,
            _ => {}
        }
        if (self.is_asked_once || is_duel || is_won_by_a_shape(rules))
            && trial.state.turn.phase.is_some()
            && let Some(winning) =
                thinker.sure_win(&trial, if self.is_asked_once { MOST_LISTED } else { 400 })?
        {
            return Ok(Some(winning));
        }
        if is_duel && knowledge.basis == Basis::Untrained {
            // Such games turn on shapes, of which untrained weights know nothing.
            let is_unhurried = manner == Manner::Deep || self.is_asked_once;
            return mcts::choose(lookahead, reader, if is_unhurried { None } else { Some(200) });
        }
        if is_duel && let Some(best) = thinker.duel(&trial, if manner == Manner::Deep { 3 } else { 2 })? {
            return Ok(Some(best));
        }

        let verdict = self.think(&mut thinker, &trial, manner)?;
        if thinker.has_met_a_fault {
            // If it is in this position, it is reported rather than steered round.
            reader.list_moves(player, MOST_LISTED, &mut lookahead.scratch.moves)?;
        }
        if self.is_in_a_standoff(reader, verdict.chosen.as_ref()) {
            return busy_move(reader, player, lookahead.random);
        }
        let Some(chosen) = verdict.chosen else {
            self.is_holding_still = rules.is_real_time() && trial.state.question.is_none();
            return if self.is_holding_still {
                Ok(None)
            } else {
                random_move(reader, player, lookahead.random)
            };
        };
        if let Some(was_blind) = verdict.was_blind {
            lookahead.scratch.decisions.push(Decision { action: chosen.action, was_blind });
        }
        Ok(Some(chosen))
    }

    /// Whether it has done nothing for so long that it had better do anything, or the game may never end.
    fn is_in_a_standoff(&mut self, reader: &Reader<'_>, chosen: Option<&Move>) -> bool {
        const MOST_RESTS: u32 = 40;
        let is_resting = chosen.is_none_or(|chosen| reader.rules[chosen.action].is_idle());
        self.rests = if is_resting { self.rests.saturating_add(1) } else { 0 };
        let is_clock =
            |timer: &Timer| timer.owner.is_none() && timer.ends.is_some_and(|ends| ends.0 == timer.length.0);
        let is_stuck =
            self.rests > MOST_RESTS && self.plan.is_none() && !reader.state.timers.iter().any(is_clock);
        if is_stuck && self.rests > 2 * MOST_RESTS {
            self.rests = 0;
        }
        is_stuck
    }

    fn think(&mut self, thinker: &mut Thinker<'_, '_>, trial: &Trial, manner: Manner) -> Result<Verdict> {
        let state = &trial.state;
        let rules = thinker.rules;
        let has_the_turn =
            state.turn.player == thinker.player && state.turn.phase.is_some_and(|id| !rules[id].simultaneous);
        if manner == Manner::Deep
            && has_the_turn
            && let Some(planned) = thinker.follow_plan(trial, &mut self.turn_plan)?
        {
            return Ok(Verdict::forced(Some(planned)));
        }
        let verdict = thinker.decide(trial, &mut self.memory, Care::USUAL)?;
        if manner != Manner::Deep || !rules.is_real_time() || state.question.is_some() {
            return Ok(verdict);
        }
        let was_blind = verdict.was_blind;
        Ok(Verdict { was_blind, ..Verdict::forced(thinker.weigh_replies(trial, verdict)?) })
    }

    fn knowledge_for(
        &mut self,
        lookahead: &mut Lookahead<'_>,
        reader: &Reader<'_>,
        manner: Manner,
    ) -> Result<Arc<Knowledge>> {
        if let Some((_, knowledge)) = &self.plan {
            return Ok(Arc::clone(knowledge));
        }
        let knowledge = match &self.knowledge {
            Some(knowledge) => Arc::clone(knowledge),
            None => lookahead.read(reader.state, Knowledge::of)?,
        };
        let Manner::Plan(number) = manner else { return Ok(knowledge) };
        let plans = plans_of(lookahead.rules);
        let Some(&plan) = plans.get(number as usize - 1) else {
            return Err(Problem::new(format!(
                "there is no `plan:{number}`: this game has {} simple plans",
                plans.len()
            )));
        };
        let knowledge = Arc::new(plan.knowledge(&knowledge));
        self.plan = Some((plan, Arc::clone(&knowledge)));
        Ok(knowledge)
    }
}
