//! Keeps a game's secrets from whoever is looking at it, in its answers and in its errors.

use super::{Applied, Command, Error, Game, Refused};
use crate::play::Refusal;
use crate::state::{PlayerId, State, Viewer};
use crate::text::normal;

impl Game {
    pub fn viewer(&self) -> Viewer {
        self.viewer
    }

    /// From now on, answers everything as this viewer may know it.
    pub fn look_as(&mut self, viewer: Viewer) {
        self.viewer = viewer;
        self.referee.tell_to(viewer);
        self.state = self.truth.view(self.rules(), viewer);
    }

    /// Whether there may be tokens that the viewer cannot see.
    pub fn is_kept_in_the_dark(&self) -> bool {
        self.viewer != Viewer::Designer && self.truth.may_have_secrets(self.rules())
    }

    /// Those who may act now and whose choices the viewer may know.
    pub(super) fn open_to_viewer(&self) -> Vec<PlayerId> {
        let mut players = self.to_act();
        players.retain(|&player| {
            matches!(self.viewer, Viewer::Designer) || self.viewer == Viewer::Player(player)
        });
        players
    }

    /// An action that names no player is the viewer's own.
    pub(super) fn as_viewer(&self, command: Command) -> Command {
        match (command, self.viewer) {
            (Command::Play { player: None, words }, Viewer::Player(player)) if self.to_act() != [player] => {
                Command::Play { player: Some(player.to_string()), words }
            }
            (command, _) => command,
        }
    }

    /// Whether a command is an action of someone else's, whose cards the viewer may not know.
    fn is_anothers(&self, command: &Command) -> bool {
        match command {
            _ if !self.is_kept_in_the_dark() => false,
            Command::Play { player: Some(word), .. } => {
                self.rules().player(word).is_some_and(|it| self.viewer != Viewer::Player(it))
            }
            Command::Play { player: None, .. } | Command::Together(_) => {
                self.open_to_viewer() != self.to_act()
            }
            _ => false,
        }
    }

    pub(super) fn check_seat(&self, command: &Command) -> Result<(), Error> {
        if self.is_anothers(command) { Err(self.unseen_refusal()) } else { Ok(()) }
    }

    /// Refuses the commands whose very success would give a secret away.
    pub(super) fn check_sight(&self, command: &Command) -> Result<(), Error> {
        let why = match command {
            _ if !self.is_kept_in_the_dark() => return Ok(()),
            Command::Play { player: None, .. } if self.viewer == Viewer::Onlooker => {
                "an onlooker does not play"
            }
            Command::Draws(cards) if !cards.is_empty() => "only the designer can force a draw",
            Command::Set { path, .. } if normal(path).ends_with("seen_by") => {
                "only the designer can say who sees a token"
            }
            Command::All(all) => return all.iter().try_for_each(|command| self.check_sight(command)),
            _ => return Ok(()),
        };
        Err(Error::message(format!("{why}; `look all` first")))
    }

    fn unseen_refusal(&self) -> Error {
        Error::Refused(
            Refused::new(Refusal::plain("that depends on something that you cannot see"), self.rules())
                .into(),
        )
    }

    /// Plays a command on the whole position. If it fails, the viewer hears only what they could
    /// have worked out from their own.
    pub(super) fn execute_unseen(&mut self, command: &Command) -> Result<(Applied, State), Error> {
        let as_seen = (!self.is_anothers(command)).then(|| self.execute_on(self.state.clone(), command));
        let is_under_the_rules = matches!(
            command,
            Command::Play { .. } | Command::Together(_) | Command::Wait(_) | Command::Goto { .. }
        );
        let seen_error = match (as_seen, command) {
            (Some(Ok((applied, state))), Command::Eval(_)) if state == self.state => {
                return Ok((applied, self.truth.clone()));
            }
            (Some(Ok(_)), Command::Eval(_)) => {
                return Err(Error::message("only the designer's script can change a game that has secrets"));
            }
            // A rule may fail on a stand-in and work on the real card, but a refusal is final.
            (Some(Err(error)), _) if !is_under_the_rules || matches!(error, Error::Refused(_)) => {
                return Err(error);
            }
            (as_seen, _) => as_seen.and_then(Result::err),
        };
        match self.execute_on(self.truth.clone(), command) {
            Ok((mut applied, state)) => {
                if self.is_anothers(command) {
                    let vague = |refused: &mut Refused| *refused = Refused::new(Refusal::plain("it could not be played"), self.rules());
                    applied.refusals.iter_mut().flatten().for_each(vague);
                }
                Ok((applied, state))
            }
            Err(Error::Refused(_)) => Err(self.unseen_refusal()),
            Err(error) => Err(seen_error.filter(|seen| seen.to_string() == error.to_string()).unwrap_or_else(|| {
                Error::message("this failed in a rule that touches something you cannot see; the designer's view shows where")
            })),
        }
    }
}
