//! What the searching bots share: trying actions on a guess at the position, and judging the result.

use super::Bot;
use super::bots::Scratch;
use crate::dice::Random;
use crate::pack::Rules;
use crate::play::{Play, Scripts};
use crate::state::{Move, PlayerId, State, Value};
use crate::text::{Problem, Result};

/// The worth of a game that is won. No score comes near it.
pub(super) const WON: f64 = 1e19;

pub(super) struct Lookahead<'a> {
    pub rules: &'a Rules,
    scripts: &'a dyn Scripts,
    pub player: PlayerId,
    pub random: &'a mut Random,
    pub scratch: &'a mut Scratch,
}

/// A position that a bot imagines.
#[derive(Clone)]
pub(super) struct Line {
    pub state: State,
    /// If the line is to stop at the end of the phase, whether it has.
    pub horizon: Option<bool>,
}

impl Line {
    pub fn is_over(&self) -> bool {
        self.horizon == Some(true) || self.state.outcome.is_some()
    }
}

impl<'a> Lookahead<'a> {
    pub fn new<'p: 'a>(
        play: &Play<'p>,
        player: PlayerId,
        random: &'a mut Random,
        scratch: &'a mut Scratch,
    ) -> Self {
        Self { rules: play.rules, scripts: play.scripts, player, random, scratch }
    }

    /// A line from the present, with dice and hidden cards of the bot's own making.
    pub fn guess(&mut self, present: &State, stops_with_phase: bool) -> Line {
        Line {
            state: present.guess(self.rules, self.player, self.random),
            horizon: stops_with_phase.then_some(false),
        }
    }

    /// Works on a line. `None` if a rule fails there; it is an error only if the sandbox stopped it.
    pub fn work<T>(
        &mut self,
        line: &mut Line,
        work: impl FnOnce(&mut Play<'_>, &mut Random) -> Result<T>,
    ) -> Result<Option<T>> {
        match (self.try_on(line, work), self.scripts.renew()) {
            (Err(problem), Err(_)) | (_, Err(problem)) => Err(problem),
            (result, Ok(())) => Ok(result.ok()),
        }
    }

    fn try_on<T>(
        &mut self,
        line: &mut Line,
        work: impl FnOnce(&mut Play<'_>, &mut Random) -> Result<T>,
    ) -> Result<T> {
        let run = &mut self.scratch.run;
        run.reset(false);
        run.horizon = line.horizon;
        let result = work(
            &mut Play { rules: self.rules, scripts: self.scripts, state: &mut line.state, run },
            self.random,
        );
        line.horizon = self.scratch.run.horizon;
        result
    }

    /// The line after an action, or `None` if a rule fails on the way.
    pub fn after(&mut self, line: &Line, chosen: &Move) -> Result<Option<Line>> {
        let mut next = line.clone();
        Ok(self.work(&mut next, |play, _| play.perform(chosen).and_then(|()| play.proceed()))?.map(|()| next))
    }

    /// Plays out what is under way: windows are declined where they can be, and what a phase does as it
    /// closes, such as landing declared attacks, is done. Set-up is left as it stands.
    pub fn settle(&mut self, line: &mut Line) -> Result<()> {
        const MOST_WINDOWS: usize = 12;
        let Some(phase) = line.state.turn.phase.filter(|_| !line.is_over()) else { return Ok(()) };
        let mut closes = line.horizon.is_some() && self.rules[phase].closes.is_some();
        let settled = self.work(line, |play, random| {
            for _ in 0..MOST_WINDOWS {
                match play.state.question.as_ref().map(|question| question.player) {
                    _ if play.state.outcome.is_some() => break,
                    Some(player) => {
                        let answer = match play.on_offer().iter().find(|&&id| play.rules[id].passes) {
                            Some(&action) => Some(Move { player, action, values: Default::default() }),
                            None => Bot::Random.pick(play, player, random, &mut Scratch::default())?,
                        };
                        answer.iter().try_for_each(|answer| play.perform(answer))?;
                    }
                    None if std::mem::take(&mut closes) && play.run.horizon == Some(false) => {
                        play.end_phase()
                    }
                    None => break,
                }
                play.proceed()?;
            }
            Ok(())
        });
        settled.map(drop)
    }

    /// How well the bot's player stands: by the result if there is one, and otherwise by the game's score.
    pub fn score(&mut self, line: &mut Line) -> Result<f64> {
        let (player, rules) = (self.player, self.rules);
        let function = match (&line.state.outcome, rules.score) {
            (Some(outcome), _) if outcome.winners.is_empty() => return Ok(0.0),
            (Some(outcome), _) => return Ok(if outcome.winners.contains(&player) { WON } else { -WON }),
            _ if line.state.eliminated.contains(&player) => return Ok(-WON),
            (None, None) => return Ok(0.0),
            (None, Some(function)) => function,
        };
        match self.try_on(line, |play, _| play.ask(function, None, Some(player), &[&player.into()]))? {
            Value::Number(score) => Ok(score as f64),
            other => {
                Err(Problem::new(format!("a score is a number, not {}", other.noun()))
                    .at(rules[function].span))
            }
        }
    }
}
