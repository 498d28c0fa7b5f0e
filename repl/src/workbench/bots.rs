//! Bots at the table: their seats, their turns and their hints.

use super::{Line, Reply, Workbench};
use crate::failure::{Failure, Result};
use sandtable_engine::dice::Random;
use sandtable_engine::game::Command;
use sandtable_engine::playtest::Bot;
use sandtable_engine::state::{PlayerId, Viewer};
use serde_json::Value as Json;
use std::collections::BTreeMap;

/// The most actions that bots play before handing the prompt back.
const LONGEST_BOT_RUN: usize = 20_000;

impl Workbench {
    pub(super) fn hint(&mut self, line: &Line<'_>) -> Result<Reply> {
        let bot = line.words.first().map_or(Ok(Bot::Mcts(None)), |name| Bot::parse(name))?;
        let (seats, game) = ([self.people_to_act(), self.bots_to_act()].concat(), self.game()?);
        // A generator of its own, so that asking changes nothing that the bots will do.
        let mut random = Random::stream(game.start().seed, 1 + game.history().count() as u64);
        for seat in seats {
            if (game.viewer() == Viewer::Player(seat) || !game.is_kept_in_the_dark())
                && let Some(words) = bot.suggest(game, seat, &mut random)?
            {
                let (action, name) = (words.join(" "), &game.rules()[seat].name);
                return Ok(Reply::new(action.clone(), format!("As {name}, {bot} would play `{action}`.")));
            }
        }
        Err(Failure::new("there is nothing for you to play now; `status` says why"))
    }

    pub(super) fn bot(&mut self, line: &Line<'_>) -> Result<Reply> {
        let session = self.session()?;
        let seat = session.game.rules().find_player(&line.words[0])?;
        match &*line.words.get(1).map_or("random".to_owned(), |word| word.to_lowercase()) {
            "off" => _ = session.bots.remove(&seat),
            name => _ = session.bots.insert(seat, Bot::parse(name)?),
        }
        session.opening.bots =
            session.bots.iter().map(|(seat, bot)| (seat.to_string(), bot.to_string())).collect();
        let looking = self.look_as_the_person();
        Ok(self.tell(Json::Null, looking.into_iter().collect()))
    }

    pub(crate) fn bot_at(&self, seat: PlayerId) -> Option<Bot> {
        self.session.as_ref()?.bots.get(&seat).copied()
    }

    pub(crate) fn bot_names(&self) -> BTreeMap<PlayerId, String> {
        self.session.iter().flat_map(|it| &it.bots).map(|(&seat, bot)| (seat, bot.to_string())).collect()
    }

    /// The bots that may act now.
    pub(crate) fn bots_to_act(&self) -> Vec<PlayerId> {
        self.session
            .iter()
            .flat_map(|it| it.game.to_act().into_iter().filter(|seat| it.bots.contains_key(seat)))
            .collect()
    }

    pub(crate) fn people_to_act(&self) -> Vec<PlayerId> {
        self.session
            .iter()
            .flat_map(|it| it.game.to_act().into_iter().filter(|seat| !it.bots.contains_key(seat)))
            .collect()
    }

    /// Whether, on the stepped clock, bots share this instant with a person. They then choose from
    /// the same position, when the person acts or waits.
    pub(super) fn bots_wait_for_people(&self) -> bool {
        self.bots_answer
            && !self.is_at_table
            && !self.bots_to_act().is_empty()
            && !self.people_to_act().is_empty()
    }

    pub(super) fn bot_words(&mut self, seat: PlayerId) -> Result<Option<Vec<String>>> {
        let session = self.session()?;
        let Some(bot) = session.bots.get(&seat) else { return Ok(None) };
        Ok(bot.suggest(&mut session.game, seat, &mut session.random)?)
    }

    /// What a seat's bot would do now, if there is anything it can.
    pub(crate) fn bot_command(&mut self, seat: PlayerId) -> Result<Option<Command>> {
        Ok(self.bot_words(seat)?.map(|words| Command::Play { player: Some(seat.to_string()), words }))
    }

    /// Lets the bots play until none can, and tells what they did. The person's own command stands
    /// even if a bot's fails, so a failure is told rather than returned.
    pub(super) fn play_bots(&mut self) -> Vec<String> {
        let mut told = Vec::new();
        for _ in 0..LONGEST_BOT_RUN {
            let command = self.bots_to_act().into_iter().find_map(|seat| self.bot_command(seat).transpose());
            match command.map(|command| self.execute(command?)) {
                Some(Ok(applied)) => told.extend(applied.log.told()),
                Some(Err(failure)) => {
                    return [told, vec![format!("The bot has stopped: {failure}")]].concat();
                }
                None => break,
            }
        }
        told
    }

    /// What the bots do in answer to a command, and then what an open window asks.
    pub(super) fn answer_with_bots(&mut self) -> Vec<String> {
        let told = if self.bots_answer && !self.is_at_table && !self.bots_wait_for_people() {
            self.play_bots()
        } else {
            vec![]
        };
        told.into_iter().chain(self.question()).collect()
    }
}
