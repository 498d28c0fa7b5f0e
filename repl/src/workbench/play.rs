//! Commands that change the game: actions, the clock, edits outside the rules, and the bots' turns.

use super::keep::Tried;
use super::{Line, Reply, Workbench};
use crate::failure::{Failure, Result};
use crate::view::{log, plain, status, to_json};
use sandtable_engine::game::{Applied, Command, Error};
use sandtable_engine::playtest::Bot;
use sandtable_engine::state::{Millis, PlayerId};
use sandtable_engine::text::join;
use serde_json::{Value as Json, json};

/// The most actions that bots play before handing the prompt back.
const LONGEST_BOT_RUN: usize = 20_000;

impl Workbench {
    fn execute(&mut self, command: Command) -> Result<Applied> {
        let applied = self.game()?.apply(command.clone());
        match (&applied, &command) {
            (Ok(_), _) => self.note(Tried::Did(command)),
            (Err(Error::Refused(_)), Command::Play { .. }) => self.note(Tried::Weighed(command)),
            _ => {}
        }
        let applied = applied?;
        self.last_log = applied.log.clone();
        Ok(applied)
    }

    /// Plays a command under the rules, and tells what happened.
    pub(crate) fn apply(&mut self, command: Command) -> Result<Reply> {
        let told = log::told(&self.execute(command)?.log);
        Ok(self.tell(json!(told), told))
    }

    fn tell(&mut self, value: Json, told: Vec<String>) -> Reply {
        Reply::new(value, "").followed_by(told).followed_by(self.answer_with_bots()).changed()
    }

    /// What the open window asks, and the actions that answer it.
    pub(crate) fn question(&mut self) -> Option<String> {
        let game = self.game().ok()?;
        let asked = status::question(game)?;
        let answers: Vec<String> = game.choices(&[]).ok()?.iter().map(|name| format!("`{name}`")).collect();
        Some(format!("{asked} Answer with {}.", join(&answers, "or")))
    }

    /// Runs `put`, `set`, `give` or `take`, from the words after its name.
    pub(super) fn edit_named(&mut self, name: &str, line: &Line<'_>) -> Result<Reply> {
        self.edit(edit_command(&Line::parse(&format!("{name} {}", line.raw()))?)?)
    }

    pub(super) fn edit(&mut self, command: Command) -> Result<Reply> {
        self.execute(command)?;
        Ok(Reply::default().changed())
    }

    pub(super) fn play(&mut self, player: Option<String>, words: &[String]) -> Result<Reply> {
        let (people, bots) = (self.people_to_act(), self.bots_to_act());
        // Where everyone acts at once, a bot's pieces are not the person's to command.
        let only = if let ([person], false) = (&people[..], bots.is_empty()) {
            Some(person.to_string())
        } else {
            None
        };
        let own = Command::Play { player: player.or(only), words: words.to_vec() };
        let mut all = vec![words.to_vec()];
        if self.bots_wait_for_people() {
            self.game()?.preview(&own)?;
            for seat in bots {
                all.extend(self.bot_words(seat)?);
            }
        }
        if all.len() > 1 {
            return self.at_one_instant(all);
        }
        let told = log::told(&self.execute(own)?.log);
        Ok(self.tell(json!(told), told))
    }

    pub(super) fn wait(&mut self, line: &Line<'_>) -> Result<Reply> {
        let (word, mut told) = (line.words.concat(), Vec::new());
        let unclear = || {
            Failure::new(format!(
                "`{}` is not a length of time; write `30s`, `29.999s`, `2m` or `next`",
                line.raw()
            ))
        };
        let mut left = (!word.eq_ignore_ascii_case("next"))
            .then(|| Millis::parse(&word).ok_or_else(unclear))
            .transpose()?;
        // Bots take what is left of this instant, and then each one at which a timer frees them.
        while self.bots_wait_for_people() {
            told.extend(self.play_bots());
            let state = self.game()?.state();
            let step = state
                .next_expiry()
                .map(|next| next.since(state.now))
                .filter(|&step| state.outcome.is_none() && left.is_some_and(|left| step < left));
            let Some(step) = step else { break };
            told.extend(log::told(&self.execute(Command::Wait(Some(step)))?.log));
            left = left.map(|left| left.since(step));
        }
        let state = self.game()?.state();
        if told.is_empty() || state.outcome.is_none() && state.question.is_none() {
            told.extend(log::told(&self.execute(Command::Wait(left))?.log));
        }
        told.push(format!("The time is {}.", self.game()?.state().now));
        Ok(self.tell(json!(told), told))
    }

    pub(super) fn together(&mut self, line: &Line<'_>) -> Result<Reply> {
        let parts = line.words.split(|word| word == ";").filter(|words| !words.is_empty());
        let commands: Vec<Vec<String>> =
            parts.map(|words| words[usize::from(words[0] == "do" && words.len() > 1)..].to_vec()).collect();
        self.at_one_instant(commands)
    }

    fn at_one_instant(&mut self, commands: Vec<Vec<String>>) -> Result<Reply> {
        let applied = self.execute(Command::Together(commands.clone()))?;
        let reply = |refusal: &Option<_>| {
            refusal.as_ref().map_or(
                json!({ "ok": true, "value": null }),
                |it| json!({ "ok": false, "error": ToString::to_string(it) }),
            )
        };
        let refused = commands
            .iter()
            .zip(&applied.refusals)
            .filter_map(|(words, it)| Some(format!("`{}` is refused: {}", words.join(" "), it.as_ref()?)));
        Ok(self.tell(
            applied.refusals.iter().map(reply).collect(),
            log::told(&applied.log).into_iter().chain(refused).collect(),
        ))
    }

    pub(super) fn eval(&mut self, line: &Line<'_>) -> Result<Reply> {
        let before = self.game()?.history().count();
        let applied = self.execute(Command::Eval(line.raw().to_owned()))?;
        let game = self.game()?;
        let value = to_json(game.speaker(), &applied.value);
        let reply =
            Reply::new(value.clone(), "").followed_by(log::told(&applied.log)).followed_by([plain(&value)]);
        Ok(Reply { changed: game.history().count() != before, ..reply })
    }

    pub(super) fn dice(&mut self, line: &Line<'_>) -> Result<Reply> {
        let roll = |word: &String| {
            word.parse()
                .ok()
                .filter(|&roll| roll > 0)
                .ok_or_else(|| Failure::new(format!("`{word}` is not a roll; rolls are numbers from 1 up")))
        };
        let rolls = if line.is(0, "none") && line.words.len() == 1 {
            Ok(vec![])
        } else {
            line.words.iter().map(roll).collect()
        };
        Ok(Reply { changed: false, ..self.edit(Command::Dice(rolls?))? })
    }

    /// Takes back a person's last command, and with it whatever bots and the live clock did since.
    pub(super) fn undo(&mut self) -> Result<Reply> {
        let is_live = !self.bots_answer;
        let session = self.session()?;
        let by_bot = |command: &Command, rules: &sandtable_engine::pack::Rules| matches!(command, Command::Play { player: Some(player), .. } if rules.player(player).is_some_and(|seat| session.bots.contains_key(&seat)));
        let rules = session.game.rules().clone();
        let answers = session
            .game
            .history()
            .rev()
            .take_while(|command| by_bot(command, &rules) || is_live && matches!(command, Command::Wait(_)))
            .count();
        if answers == session.game.history().count() {
            return Err(Failure::new("there is nothing to undo"));
        }
        let undone = (0..=answers)
            .filter_map(|_| session.game.undo())
            .last()
            .map(|command| command.to_string())
            .unwrap_or_default();
        session.journal.extend(vec![Tried::Typed("undo".to_owned()); answers + 1]);
        Ok(Reply::new(undone.clone(), format!("Took back `{undone}`.")).changed())
    }

    pub(super) fn redo(&mut self) -> Result<Reply> {
        let command =
            self.game()?.redo().ok_or_else(|| Failure::new("there is nothing to redo"))?.to_string();
        self.note(Tried::Typed("redo".to_owned()));
        self.last_log = self.game()?.last_log()?;
        Ok(Reply::new(command.clone(), format!("> {command}"))
            .followed_by(log::told(&self.last_log))
            .followed_by(self.question())
            .changed())
    }

    pub(super) fn bot(&mut self, line: &Line<'_>) -> Result<Reply> {
        let session = self.session()?;
        let seat = session.game.rules().find_player(&line.words[0])?;
        match &*line.words.get(1).map_or("random".to_owned(), |word| word.to_lowercase()) {
            "off" => _ = session.bots.remove(&seat),
            name => _ = session.bots.insert(seat, Bot::parse(name)?),
        }
        session.opening.bots =
            session.bots.iter().map(|(seat, bot)| (seat.to_string(), bot.name().to_owned())).collect();
        Ok(self.tell(Json::Null, vec![]))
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
    fn bots_wait_for_people(&self) -> bool {
        self.bots_answer && !self.bots_to_act().is_empty() && !self.people_to_act().is_empty()
    }

    fn bot_words(&mut self, seat: PlayerId) -> Result<Option<Vec<String>>> {
        let session = self.session()?;
        let Some(bot) = session.bots.get(&seat) else { return Ok(None) };
        let (referee, mut state) = session.game.sandbox();
        Ok(bot.suggest(referee, &mut state, seat, &mut session.random)?)
    }

    /// What a seat's bot would do now, if there is anything it can.
    pub(crate) fn bot_command(&mut self, seat: PlayerId) -> Result<Option<Command>> {
        Ok(self.bot_words(seat)?.map(|words| Command::Play { player: Some(seat.to_string()), words }))
    }

    /// Lets the bots play until none can, and tells what they did. The person's own command stands
    /// even if a bot's fails, so a failure is told rather than returned.
    fn play_bots(&mut self) -> Vec<String> {
        let mut told = Vec::new();
        for _ in 0..LONGEST_BOT_RUN {
            let command = self.bots_to_act().into_iter().find_map(|seat| self.bot_command(seat).transpose());
            match command.map(|command| self.execute(command?)) {
                Some(Ok(applied)) => told.extend(log::told(&applied.log)),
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
        let told = if self.bots_answer && !self.bots_wait_for_people() { self.play_bots() } else { vec![] };
        told.into_iter().chain(self.question()).collect()
    }
}

/// `put`, `set`, `give` or `take`, from its whole line.
pub(super) fn edit_command(line: &Line<'_>) -> Result<Command> {
    let (name, line) =
        (line.words.first().map(|word| word.to_lowercase()).unwrap_or_default(), line.after(1));
    let (line, facing) = line
        .split_at("facing")
        .filter(|_| name == "put")
        .map_or((line.clone(), None), |(line, way)| (line, Some(way.words.join("_"))));
    let (line, lasts) = line
        .split_at("for")
        .filter(|_| name == "give")
        .map_or((line.clone(), None), |(line, lasts)| (line, Some(lasts.words.join(" "))));
    Ok(match (&*name, &line.words[..]) {
        ("put", [owner, card, place] | [owner, card, _, place])
            if line.words.len() == 3 || line.is(2, "in") =>
        {
            Command::Put {
                owner: owner.clone(),
                card: card.clone(),
                place: place.clone(),
                inside: line.words.len() == 4,
                facing,
            }
        }
        ("set", [path, value]) => Command::Set { path: path.clone(), value: value.clone() },
        ("give", [bearer, _, ..]) => {
            Command::Give { bearer: bearer.clone(), name: line.words[1..].join("_"), lasts }
        }
        ("take", [bearer, _, ..]) => {
            Command::Take { bearer: bearer.clone(), name: line.words[1..].join("_") }
        }
        _ => {
            return Err(super::COMMANDS
                .iter()
                .find(|command| command.name() == name)
                .map_or_else(|| Failure::new("this is not an edit"), |command| command.misused()));
        }
    })
}
