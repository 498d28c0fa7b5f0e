//! One game in play, and what can be read from it.

use super::{Error, Rules};
use crate::dice::Random;
use crate::game::{self, Command, SAVE_FORMAT, Speaker, Start};
use crate::playtest::Bot;
use crate::state::{self, Millis, Place, PlayerId, Viewer};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// What a stat, counter or property holds. A token, cell, card or player is the word that names it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    Nothing,
    Flag(bool),
    Number(i64),
    Word(String),
    List(Vec<Value>),
}

impl Value {
    fn new(speaker: Speaker<'_>, value: &state::Value) -> Self {
        use state::Value::*;
        match value {
            Nothing => Self::Nothing,
            Flag(flag) => Self::Flag(*flag),
            Number(number) => Self::Number(*number),
            List(items) => Self::List(items.iter().map(|item| Self::new(speaker, item)).collect()),
            Cells(_) | Tokens(_) | Match(_) => {
                Self::List(speaker.words(value).into_iter().map(Self::Word).collect())
            }
            _ => Self::Word(speaker.word(value)),
        }
    }
}

/// Where play stands. Players are `p1`, `p2` and so on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    pub round: u32,
    /// `None` during set-up.
    pub phase: Option<String>,
    /// The open window.
    pub pending: Option<String>,
    pub to_act: Vec<String>,
    pub time: Duration,
    pub over: bool,
    /// Empty in a draw.
    pub winners: Vec<String>,
}

/// A token on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token {
    /// The word that names it in an action or a path.
    pub word: String,
    pub card: String,
    pub owner: Option<String>,
    pub cells: Vec<String>,
}

/// A game's rules, seed and commands. As JSON it is a save that the `sandtable` program opens, and the reverse.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Save(game::Save);

/// One game with its history. A command that fails changes nothing; one that works gives its lines of the log.
pub struct Game(game::Game);

fn words(action: &str) -> Vec<String> {
    action.split_whitespace().map(str::to_owned).collect()
}

impl Game {
    /// The same rules, seed and actions always give the same game.
    pub fn new(rules: &Rules, seed: u64) -> Result<Game, Error> {
        game::Game::new(rules.0.clone(), Start { seed, blank: false }, None)
            .map(|(game, _)| Game(game))
            .map_err(Error)
    }

    fn apply(&mut self, command: Command) -> Result<Vec<String>, Error> {
        self.0.apply(command).map(|applied| applied.log.told()).map_err(Error)
    }

    fn seat(&self, player: &str) -> Result<PlayerId, Error> {
        self.0.rules().find_player(player).map_err(Error::new)
    }

    /// Plays an action, such as `move b10 b8`, for whoever can.
    pub fn play(&mut self, action: &str) -> Result<Vec<String>, Error> {
        self.apply(Command::Play { player: None, words: words(action) })
    }

    /// Plays an action for one player, and refuses it if it is not theirs to play.
    pub fn play_as(&mut self, player: &str, action: &str) -> Result<Vec<String>, Error> {
        self.apply(Command::Play { player: Some(player.to_owned()), words: words(action) })
    }

    /// Moves the game's clock by a time, or with `None` to the next expiry.
    pub fn wait(&mut self, time: Option<Duration>) -> Result<Vec<String>, Error> {
        self.apply(Command::Wait(time.map(|time| Millis(time.as_millis().min(Millis::MAX.0.into()) as u64))))
    }

    /// Takes back the last command with its dice, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.0.undo().is_some()
    }

    /// The words that may follow the start of an action, or with `""` the names of the actions.
    pub fn choices(&mut self, start: &str) -> Result<Vec<String>, Error> {
        self.0.choices(&words(start)).map_err(Error)
    }

    /// Every whole legal action, or `None` if there are more than `most`.
    pub fn legal(&mut self, most: usize) -> Result<Option<Vec<String>>, Error> {
        self.0.legal(most).map_err(Error)
    }

    /// What a bot, such as `random`, `greedy` or `mcts:500`, would play for a player, if they have an action.
    pub fn suggest(&mut self, bot: &str, player: &str) -> Result<Option<String>, Error> {
        let (bot, seat) = (Bot::parse(bot).map_err(Error)?, self.seat(player)?);
        let mut random = Random::stream(self.0.start().seed, 1 + self.0.history().count() as u64);
        Ok(bot.suggest(&mut self.0, seat, &mut random).map_err(Error)?.map(|words| words.join(" ")))
    }

    /// From now on, answers and tells only what a player can see, or with `None` everything.
    pub fn look_as(&mut self, player: Option<&str>) -> Result<(), Error> {
        let viewer = player.map_or(Ok(Viewer::Designer), |player| self.seat(player).map(Viewer::Player))?;
        self.0.look_as(viewer);
        Ok(())
    }

    /// Reads a path such as `d4.hp`, `p1.hand` or `game.round`.
    pub fn get(&mut self, path: &str) -> Result<Value, Error> {
        let value = self.0.get(path).map_err(Error)?;
        Ok(Value::new(self.0.speaker(), &value))
    }

    /// The tokens on the board, oldest first.
    pub fn tokens(&self) -> Vec<Token> {
        let (speaker, tokens) = (self.0.speaker(), &self.0.state().tokens);
        let token = |&id: &state::TokenId| Token {
            word: speaker.token_word(id),
            card: speaker.word(&tokens.get(id).card.into()),
            owner: tokens.get(id).owner.map(|owner| owner.to_string()),
            cells: tokens
                .cells(&speaker.rules.board, id)
                .iter()
                .map(|cell| speaker.rules.board.name(cell))
                .collect(),
        };
        tokens.alive().iter().filter(|&&id| tokens.get(id).place == Place::Board).map(token).collect()
    }

    /// Where play stands.
    pub fn status(&self) -> Status {
        let (names, state) = (&self.0.rules().names, self.0.state());
        let seats = |players: &[PlayerId]| players.iter().map(ToString::to_string).collect();
        Status {
            round: state.turn.round,
            phase: state.turn.phase.map(|phase| names.phases.name(phase.index()).to_owned()),
            pending: state
                .question
                .as_ref()
                .map(|question| names.windows.name(question.window.index()).to_owned()),
            to_act: seats(&self.0.to_act()),
            time: Duration::from_millis(state.now.0),
            over: state.outcome.is_some(),
            winners: seats(state.outcome.as_ref().map_or(&[], |outcome| &outcome.winners)),
        }
    }

    /// A record of the whole game, secrets included.
    pub fn save(&self) -> Save {
        Save(self.0.save())
    }

    /// Plays a record through, under the rules that it carries.
    pub fn restore(Save(save): &Save) -> Result<Game, Error> {
        if save.sandtable_save > SAVE_FORMAT {
            let message = format!(
                "this save is in format {}, and this Sandtable reads up to {SAVE_FORMAT}",
                save.sandtable_save
            );
            return Err(Error(game::Error::message(message)));
        }
        game::Game::restore(save, None).map(Game).map_err(Error)
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Game").field(&self.status()).finish()
    }
}
