//! Keeps a game's secrets from whoever gives a command, in its results and in its errors.

use super::command::Command;
use super::error::{Error, Refused};
use super::referee::Applied;
use super::view::View;
use crate::play::Cause;
use crate::state::{State, Viewer};
use crate::text::normal;

fn depends_on_secret() -> Error {
    Error::Refused(Box::new(Refused::plain(Cause::DependsOnSecret)))
}

/// Whether a command plays by the rules, rather than arranging the position or running typed script.
fn is_under_the_rules(command: &Command) -> bool {
    matches!(command, Command::Play { .. } | Command::Together(_) | Command::Wait(_) | Command::Goto { .. })
}

impl View {
    /// An action that names no player is the viewer's own.
    pub(super) fn attribute_to_viewer(&self, command: Command) -> Command {
        match (command, self.viewer()) {
            (Command::Play { player: None, words }, Viewer::Player(player)) if self.to_act() != [player] => {
                Command::Play { player: Some(player.to_string()), words }
            }
            (command, _) => command,
        }
    }

    /// Whether a command is an action of someone else's, whose cards the viewer may not know.
    fn is_for_hidden_player(&self, command: &Command) -> bool {
        if !self.is_kept_in_the_dark() {
            return false;
        }
        match command {
            Command::Play { player: Some(word), .. } => {
                self.rules().player(word).is_some_and(|player| self.viewer() != Viewer::Player(player))
            }
            Command::Play { player: None, .. } | Command::Together(_) => {
                self.to_act_in_sight() != self.to_act()
            }
            _ => false,
        }
    }

    /// Refuses to try out an action of someone whose cards the viewer may not know.
    pub(super) fn check_seat(&self, command: &Command) -> Result<(), Error> {
        if self.is_for_hidden_player(command) { Err(depends_on_secret()) } else { Ok(()) }
    }

    /// Plays the viewer's command on `whole`, the position that this is a view of.
    pub(super) fn execute_on_whole(
        &self,
        whole: &State,
        command: &Command,
    ) -> Result<(Applied, State), Error> {
        if self.is_kept_in_the_dark() {
            self.check_gives_nothing_away(command)?;
            self.execute_in_the_dark(whole, command)
        } else {
            self.referee.execute(self.viewer(), whole, command)
        }
    }

    /// Refuses the commands whose very success would give a secret away.
    fn check_gives_nothing_away(&self, command: &Command) -> Result<(), Error> {
        let reason = match command {
            Command::Play { player: None, .. } if self.viewer() == Viewer::Onlooker => {
                "an onlooker does not play"
            }
            Command::Draws(cards) if !cards.is_empty() => "only the designer can force a draw",
            Command::Set { path, .. } if normal(path).ends_with("seen_by") => {
                "only the designer can say who sees a token"
            }
            Command::All(commands) => {
                for command in commands {
                    self.check_gives_nothing_away(command)?;
                }
                return Ok(());
            }
            _ => return Ok(()),
        };
        Err(Error::message(format!("{reason}; `look all` first")))
    }

    /// Tries a command on the viewer's copy, and then plays it on the whole position. If it fails, the
    /// viewer hears only what they could have worked out from their own.
    fn execute_in_the_dark(&self, whole: &State, command: &Command) -> Result<(Applied, State), Error> {
        let is_for_hidden_player = self.is_for_hidden_player(command);
        let mut mistake_in_sight = None;
        if !is_for_hidden_player {
            match self.referee.execute(self.viewer(), self.state(), command) {
                Ok((applied, state)) if matches!(command, Command::Eval(_)) => {
                    if state == *self.state() {
                        return Ok((applied, whole.clone()));
                    }
                    let message = "only the designer's script can change a game that has secrets";
                    return Err(Error::message(message));
                }
                Ok(_) => {}
                // A rule may fail on a stand-in and work on the real card, but a refusal is final.
                Err(Error::Mistake(report)) if is_under_the_rules(command) => mistake_in_sight = Some(report),
                Err(error) => return Err(error),
            }
        }
        match self.referee.execute(self.viewer(), whole, command) {
            Ok((mut applied, state)) => {
                if is_for_hidden_player {
                    for refused in applied.refusals.iter_mut().flatten() {
                        *refused = Refused::plain(Cause::CouldNotBePlayed);
                    }
                }
                Ok((applied, state))
            }
            Err(Error::Refused(_)) => Err(depends_on_secret()),
            Err(Error::Mistake(report)) if mistake_in_sight.as_ref() == Some(&report) => {
                Err(Error::Mistake(report))
            }
            Err(Error::Mistake(_)) => Err(Error::message(
                "this failed in a rule that touches something you cannot see; \
                 the designer's view shows where",
            )),
        }
    }
}
