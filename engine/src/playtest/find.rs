//! Plays until a condition holds, and then looks for a shorter way there.

use super::bot_game::{BotGame, Ending};
use super::bots::Bot;
use crate::game::{Command, Error, Logging, Referee, Start, Stop, acting_player};
use crate::play::Reader;
use crate::state::{FunctionId, State, Value};
use crate::text::{Problem, Result};

/// The most commands that shortening may play.
const MOST_REPLAYED: usize = 40_000;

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
pub struct FoundGame {
    pub number: u64,
    pub start: Start,
    pub commands: Vec<Command>,
    /// How many commands the bots took to get there.
    pub original_length: usize,
}

fn holds(reader: &mut Reader<'_>, condition: FunctionId) -> Result<bool> {
    let player = acting_player(reader.rules, reader.state);
    match reader.ask(condition, None, Some(player), &[])? {
        Value::Flag(holds) => Ok(holds),
        other => {
            Err(Problem::new(format!("the condition should give true or false, but gave {}", other.noun())))
        }
    }
}

impl Find<'_> {
    /// The shortest way that is found. `done` hears of each game. An interruption leaves the best so far.
    pub fn run(&mut self, mut done: impl FnMut()) -> Result<Option<FoundGame>, Error> {
        let mut best: Option<FoundGame> = None;
        for number in 1..=self.games {
            let length_to_beat = best.as_ref().map(|best| best.original_length);
            let result = self.play_game(number, length_to_beat);
            if self.is_interrupted() {
                return Ok(best);
            }
            if let Some(found) = result? {
                best = Some(found);
            }
            done();
        }
        match best {
            Some(found) => self.shorten(found).map(Some),
            None => Ok(None),
        }
    }

    fn is_interrupted(&self) -> bool {
        self.referee.stopped() == Some(Stop::Interrupted)
    }

    /// Plays one game until the condition holds, giving up once it could not be the shortest.
    fn play_game(&mut self, number: u64, length_to_beat: Option<usize>) -> Result<Option<FoundGame>, Error> {
        let condition = self.condition;
        let mut length = 0;
        let mut is_found = false;
        let played = BotGame::new(self.bots, self.seed, number, true).play(self.referee, |reader| {
            if length_to_beat == Some(length) {
                return Ok(true);
            }
            length += 1;
            is_found = holds(reader, condition)?;
            Ok(is_found)
        });
        if let Ending::Failed(error) = played.ending {
            return Err(error);
        }
        if !is_found {
            return Ok(None);
        }
        let original_length = played.commands.len();
        Ok(Some(FoundGame { number, start: played.start, commands: played.commands, original_length }))
    }

    /// Leaves out ever shorter stretches of commands, wherever the rest still get there.
    fn shorten(&mut self, mut found: FoundGame) -> Result<FoundGame, Error> {
        let opening = self.referee.opening_position(found.start, Logging::Off)?;
        let mut budget = MOST_REPLAYED;
        let mut stretch = found.commands.len() / 2;
        while stretch > 0 && budget > 0 {
            let length_before = found.commands.len();
            self.drop_stretches(opening.clone(), &mut found.commands, stretch, &mut budget)?;
            // Single commands are tried again for as long as that helps.
            let has_shrunk = found.commands.len() < length_before;
            if stretch > 1 || !has_shrunk {
                stretch /= 2;
            }
        }
        Ok(found)
    }

    /// Goes once through the commands from the opening `state`, leaving out each stretch of a length that
    /// is not needed. `budget` is how many more commands may be played.
    fn drop_stretches(
        &mut self,
        mut state: State,
        commands: &mut Vec<Command>,
        stretch: usize,
        budget: &mut usize,
    ) -> Result<(), Error> {
        let mut kept = 0;
        while kept + stretch < commands.len() && *budget > 0 && !self.is_interrupted() {
            *budget = budget.saturating_sub(commands.len() - kept);
            if let Some(rest) = self.replay_until_found(state.clone(), &commands[kept + stretch..]) {
                commands.truncate(kept);
                commands.extend(rest);
            } else {
                for command in &commands[kept..kept + stretch] {
                    self.referee.execute(&mut state, command)?;
                }
                kept += stretch;
            }
        }
        Ok(())
    }

    /// Those of some commands that can still be played, up to the first after which the condition holds.
    fn replay_until_found(&mut self, mut state: State, commands: &[Command]) -> Option<Vec<Command>> {
        let condition = self.condition;
        let mut playable = Vec::new();
        for command in commands {
            let mut next = state.clone();
            if self.referee.execute(&mut next, command).is_err() {
                continue;
            }
            state = next;
            playable.push(command.clone());
            if self.referee.read(&state, Logging::Off, None, |reader| holds(reader, condition)).ok()? {
                return Some(playable);
            }
        }
        None
    }
}
