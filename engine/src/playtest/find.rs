//! Plays until a condition holds, and then looks for a shorter way there.

use super::sitting::Sitting;
use super::{Bot, Ending};
use crate::game::{Command, Error, Referee, Start, Stop};
use crate::play::Play;
use crate::state::{FunctionId, State, Value};
use crate::text::{Problem, Result};

/// The most commands that shortening may play.
const EFFORT: usize = 40_000;

/// A search for a position.
pub struct Find<'a> {
    pub referee: &'a mut Referee,
    /// A function of no values that says whether the position is the one wanted.
    pub condition: FunctionId,
    pub bots: &'a [Bot],
    pub seed: u64,
    pub games: u64,
}

/// A way to such a position.
pub struct Trail {
    pub number: u64,
    pub start: Start,
    pub commands: Vec<Command>,
    /// How many commands the bots took to get there.
    pub played: usize,
}

fn holds(play: &mut Play<'_>, condition: FunctionId) -> Result<bool> {
    let player = play.to_act().first().copied().or(Some(play.state.turn.player));
    match play.ask(condition, None, player, &[])? {
        Value::Flag(holds) => Ok(holds),
        other => {
            Err(Problem::new(format!("the condition should give true or false, but gave {}", other.noun())))
        }
    }
}

impl Find<'_> {
    /// The shortest way that is found. `done` hears of each game. An interruption leaves the best so far.
    pub fn run(&mut self, mut done: impl FnMut()) -> Result<Option<Trail>, Error> {
        let mut best: Option<Trail> = None;
        for number in 1..=self.games {
            let (mut steps, mut found, most) =
                (0, false, best.as_ref().map_or(usize::MAX, |best| best.played));
            let played = Sitting::new(self.bots, self.seed, number, true).play(self.referee, |play| {
                steps += 1;
                found = steps <= most && holds(play, self.condition)?;
                Ok(found || steps > most)
            });
            match played.ending {
                _ if self.referee.stopped() == Some(Stop::Interrupted) => return Ok(best),
                Ending::Failed(error) => return Err(error),
                _ if found => {
                    best = Some(Trail {
                        number,
                        start: played.start,
                        played: played.commands.len(),
                        commands: played.commands,
                    })
                }
                _ => {}
            }
            done();
        }
        best.map(|trail| self.shorten(trail)).transpose()
    }

    /// Leaves out ever shorter stretches of commands, wherever the rest still get there.
    fn shorten(&mut self, mut trail: Trail) -> Result<Trail, Error> {
        let (opening, mut effort) = (self.referee.start(trail.start, false)?.0, EFFORT);
        let mut stretch = trail.commands.len() / 2;
        while stretch > 0 && effort > 0 {
            let (mut state, mut at, before) = (opening.clone(), 0, trail.commands.len());
            while at + stretch < trail.commands.len()
                && effort > 0
                && self.referee.stopped() != Some(Stop::Interrupted)
            {
                effort = effort.saturating_sub(trail.commands.len() - at);
                if let Some(rest) = self.follow(state.clone(), &trail.commands[at + stretch..]) {
                    trail.commands.truncate(at);
                    trail.commands.extend(rest);
                } else {
                    trail.commands[at..at + stretch]
                        .iter()
                        .try_for_each(|command| self.referee.execute(&mut state, command).map(drop))?;
                    at += stretch;
                }
            }
            stretch = if stretch == 1 && trail.commands.len() < before { 1 } else { stretch / 2 };
        }
        Ok(trail)
    }

    /// Those of some commands that can still be played, up to the first after which the condition holds.
    fn follow(&mut self, mut state: State, commands: &[Command]) -> Option<Vec<Command>> {
        let mut kept = Vec::new();
        for command in commands {
            let mut next = state.clone();
            if self.referee.execute(&mut next, command).is_ok() {
                state = next;
                kept.push(command.clone());
                if self.referee.run(&mut state, false, None, |play| holds(play, self.condition)).ok()? {
                    return Some(kept);
                }
            }
        }
        None
    }
}
