//! Looks ahead without changing the game: every way a command's dice can fall, and the lines it uses.

use super::{Command, Error, Game, Log};
use crate::board::CellSet;
use crate::dice::Chance;

/// The most ways for the dice to fall that are tried.
const MOST_FALLS: usize = 10_000;

impl Game {
    /// Plays a command once for each way its dice can fall, and tells `visit` the chance and the log.
    pub fn each_outcome(
        &mut self,
        command: &Command,
        mut visit: impl FnMut(Chance, Log),
    ) -> Result<(), Error> {
        let (command, mut falls) = (&self.as_viewer(command.clone()), Vec::new());
        self.check_seat(command)?;
        for tried in 0..MOST_FALLS {
            self.referee.goes_on = tried > 0;
            let mut state = self.state.clone();
            state.dice.probe(falls.clone());
            self.referee.execute(&mut state, command)?;
            let sides = state.dice.probed();
            visit(Chance::one_of(sides), self.referee.take_log());
            // Counts on like an odometer. What is rolled later may depend on what fell before.
            falls.resize(sides.len(), 0);
            let Some(last) = (0..sides.len()).rfind(|&die| falls[die] + 1 < sides[die]) else {
                return Ok(());
            };
            falls.truncate(last + 1);
            falls[last] += 1;
        }
        Err(Error::message(format!(
            "its dice can fall in more than {MOST_FALLS} ways; force some of them with `dice`"
        )))
    }

    /// The cells that an action names, with the routes and lines of sight between them that its
    /// rules work out, whether or not it turns out to be legal.
    pub fn lines(&mut self, words: &[String]) -> Result<CellSet, Error> {
        let players = self.open_to_viewer();
        self.look(None, |play| {
            let named: CellSet = words.iter().filter_map(|word| play.speaker().cell(word).ok()).collect();
            play.run.lines = Some(Vec::new());
            if let Ok(chosen) = play.resolve(&players, words)? {
                play.perform(&chosen)?;
            }
            let lines = play
                .run
                .lines
                .take()
                .unwrap_or_default()
                .into_iter()
                .filter(|[from, to, _]| from.meets(&named) && to.meets(&named));
            Ok(lines.fold(named.clone(), |all, [.., between]| all | &between))
        })
    }
}
