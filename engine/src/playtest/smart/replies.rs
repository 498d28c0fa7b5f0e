//! `smart:deep` in real time: it weighs an action by what everyone would do next.

use super::decide::{Care, Memory, Verdict};
use super::thinker::Thinker;
use crate::dice::Random;
use crate::playtest::lookahead::Trial;
use crate::state::{Millis, Move, PlayerId};
use crate::text::Result;

impl Thinker<'_, '_> {
    /// Of the likeliest actions and waiting, the one that stands best once all have played on until the
    /// shortest timer would have run out.
    pub fn weigh_replies(&mut self, start: &Trial, first: Verdict) -> Result<Option<Move>> {
        /// A first thought is given up only for one that is better by so much.
        const MARGIN: f64 = 0.05;
        const OTHERS: usize = 2;
        let owned = start.state.timers.iter().filter(|timer| timer.owner.is_some());
        let span = owned.map(|timer| timer.length).min().unwrap_or_default();
        let mut choices = vec![first.chosen];
        choices.extend(first.others.into_iter().take(OTHERS).map(|other| Some(other.chosen)));
        if choices[0].is_some() && self.can_afford_to_wait(start)? {
            choices.push(None);
        }
        if choices.len() == 1 {
            return Ok(choices.pop().flatten());
        }

        let meanwhile = self.everyones_moves(start, Some(self.player))?;
        let seed = self.lookahead.random.bits();
        let mut best = (f64::MIN, None);
        for chosen in choices {
            let mut moves = meanwhile.clone();
            moves.extend(chosen.clone());
            moves.sort_by_key(|chosen| chosen.player);
            let outer = std::mem::replace(self.lookahead.random, Random::new(seed));
            let line = self.play_line(start, moves, start.state.now.plus(span));
            *self.lookahead.random = outer;
            let value = self.value(&line?)?;
            if value > best.0 + MARGIN {
                best = (value, chosen);
            }
        }
        Ok(best.1)
    }

    fn everyones_moves(&mut self, trial: &Trial, but: Option<PlayerId>) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        for actor in trial.state.to_act(self.rules).into_iter().filter(|&actor| Some(actor) != but) {
            let mut thinker = Thinker::new(self.lookahead, self.knowledge, actor, &trial.state);
            moves.extend(thinker.decide(trial, &mut Memory::default(), Care::QUICK)?.chosen);
        }
        Ok(moves)
    }

    /// Plays some actions at one instant, and has everyone play on until they would wait past a time.
    fn play_line(&mut self, start: &Trial, mut moves: Vec<Move>, until: Millis) -> Result<Trial> {
        const MOST_STEPS: usize = 24;
        let mut trial = start.clone();
        for _ in 0..MOST_STEPS {
            let expiry = trial.state.next_expiry().filter(|&expiry| expiry <= until);
            let goes_on = self.lookahead.attempt(&mut trial, |play, _| match expiry {
                _ if !moves.is_empty() => play.perform_together(moves).map(|()| true),
                Some(expiry) => play.wait_until(expiry).map(|()| true),
                None => Ok(false),
            })?;
            if goes_on != Some(true) || trial.is_over() {
                break;
            }
            moves = self.everyones_moves(&trial, None)?;
        }
        Ok(trial)
    }
}
