//! One game in play.

use super::error::Error;
use super::position::{Status, Token, Value};
use super::rules::Rules;
use crate::dice::Random;
use crate::game::{self, Command, SAVE_FORMAT, Start, View};
use crate::playtest::Bot;
use crate::state::{Millis, Place, PlayerId, Viewer};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::time::Duration;

/// A game's rules, seed, commands and position. As JSON it is a save that the `sandtable` program opens, and
/// the reverse.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Save(game::Save);

/// One game with its history. A command that fails changes nothing; one that works gives its lines of the
/// log.
pub struct Game {
    game: game::Game,
    /// The present position, for whoever is looking. It is made again after every change.
    view: View,
}

fn words(action: &str) -> Vec<String> {
    action.split_whitespace().map(str::to_owned).collect()
}

/// A time in whole milliseconds, and no longer than the game's clock can show.
fn game_time(time: Duration) -> Millis {
    let millis = u64::try_from(time.as_millis()).unwrap_or(u64::MAX);
    Millis(millis).min(Millis::MAX)
}

impl Game {
    /// The same rules, seed and actions always give the same game.
    pub fn new(rules: &Rules, seed: u64) -> Result<Game, Error> {
        let start = Start { seed, blank: false };
        let (game, _) = game::Game::new(Arc::clone(&rules.0), start, None).map_err(Error)?;
        Ok(Self::seen_whole(game))
    }

    fn seen_whole(game: game::Game) -> Game {
        let view = game.view(Viewer::Designer);
        Game { game, view }
    }

    fn refresh_view(&mut self) {
        self.view = self.game.view(self.view.viewer());
    }

    fn apply(&mut self, command: Command) -> Result<Vec<String>, Error> {
        let applied = self.game.apply(self.view.viewer(), command).map_err(Error)?;
        self.refresh_view();
        Ok(applied.log.sentences())
    }

    fn seat(&self, player: &str) -> Result<PlayerId, Error> {
        self.game.rules().find_player(player).map_err(Error::new)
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
        self.apply(Command::Wait(time.map(game_time)))
    }

    /// Takes back the last command with its dice, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let undone = self.game.undo();
        self.refresh_view();
        matches!(undone, Ok(Some(_)))
    }

    /// The words that may follow the start of an action, or with `""` the names of the actions.
    pub fn choices(&mut self, start: &str) -> Result<Vec<String>, Error> {
        self.view.choices(&words(start)).map_err(Error)
    }

    /// Every whole legal action, or `None` if there are more than `most`.
    pub fn legal(&mut self, most: usize) -> Result<Option<Vec<String>>, Error> {
        self.view.legal(most).map_err(Error)
    }

    /// What a bot, such as `random`, `greedy` or `mcts:500`, would play for a player, if they have an action.
    pub fn suggest(&mut self, bot: &str, player: &str) -> Result<Option<String>, Error> {
        let bot = Bot::parse(bot).map_err(Error)?;
        let seat = self.seat(player)?;
        let mut random = Random::stream(self.game.start().seed, 1 + self.view.commands() as u64);
        let action = bot.suggest(&self.game, seat, &mut random).map_err(Error)?;
        Ok(action.map(|words| words.join(" ")))
    }

    /// From now on, answers and tells only what a player can see, or with `None` everything.
    pub fn look_as(&mut self, player: Option<&str>) -> Result<(), Error> {
        let viewer = match player {
            Some(player) => Viewer::Player(self.seat(player)?),
            None => Viewer::Designer,
        };
        self.view = self.game.view(viewer);
        Ok(())
    }

    /// Reads a path such as `d4.hp`, `p1.hand` or `game.round`.
    pub fn get(&mut self, path: &str) -> Result<Value, Error> {
        let value = self.view.get(path).map_err(Error)?;
        Ok(Value::new(self.view.speaker(), &value))
    }

    /// The tokens on the board, oldest first.
    pub fn tokens(&self) -> Vec<Token> {
        let tokens = &self.view.state().tokens;
        let on_board = tokens.alive().iter().filter(|&&id| tokens.get(id).place == Place::Board);
        on_board.map(|&id| Token::new(&self.view, id)).collect()
    }

    /// Where play stands.
    pub fn status(&self) -> Status {
        Status::new(&self.view)
    }

    /// A record of the whole game, secrets included.
    pub fn save(&self) -> Save {
        Save(self.game.save())
    }

    /// Plays a record through, under the rules that it carries. If its commands no longer lead to its
    /// position, the game goes on from that position with nothing to undo.
    pub fn restore(Save(save): &Save) -> Result<Game, Error> {
        if save.sandtable_save > SAVE_FORMAT {
            let message = format!(
                "this save is in format {}, and this Sandtable reads up to {SAVE_FORMAT}",
                save.sandtable_save
            );
            return Err(Error(game::Error::message(message)));
        }
        let restored = game::Game::restore(save, None).map_err(Error)?;
        Ok(Self::seen_whole(restored.game))
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Game").field(&self.status()).finish()
    }
}
