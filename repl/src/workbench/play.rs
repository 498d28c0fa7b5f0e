//! Commands that change the game: actions, the clock, and edits outside the rules.

use super::keep::Tried;
use super::{Line, Reply, Workbench};
use crate::failure::{Failure, Result};
use crate::view::{plain, status, to_json};
use sandtable_engine::game::{Applied, Command, Error};
use sandtable_engine::state::Millis;
use sandtable_engine::text::join;
use serde_json::{Value as Json, json};

impl Workbench {
    pub(super) fn execute(&mut self, command: Command) -> Result<Applied> {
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
        let told = self.execute(command)?.log.told();
        Ok(self.tell(json!(told), told))
    }

    pub(super) fn tell(&mut self, value: Json, told: Vec<String>) -> Reply {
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
        let told = self.execute(own)?.log.told();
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
        // Bots take what is left of this instant, and then each one at which a timer runs out.
        while self.bots_answer && !self.is_at_table && !self.bot_names().is_empty() {
            told.extend(self.play_bots());
            let state = self.game()?.state();
            let step = state.next_expiry().map(|next| next.since(state.now)).filter(|&step| {
                state.outcome.is_none() && state.question.is_none() && left.is_some_and(|left| step < left)
            });
            let Some(step) = step else { break };
            told.extend(self.execute(Command::Wait(Some(step)))?.log.told());
            left = left.map(|left| left.since(step));
        }
        let state = self.game()?.state();
        if told.is_empty() || state.outcome.is_none() && state.question.is_none() {
            told.extend(self.execute(Command::Wait(left))?.log.told());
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
            applied.log.told().into_iter().chain(refused).collect(),
        ))
    }

    pub(super) fn eval(&mut self, line: &Line<'_>) -> Result<Reply> {
        let before = self.game()?.history().count();
        let applied = self.execute(Command::Eval(line.raw().to_owned()))?;
        let game = self.game()?;
        let value = to_json(game.speaker(), &applied.value);
        let reply =
            Reply::new(value.clone(), "").followed_by(applied.log.told()).followed_by([plain(&value)]);
        Ok(Reply { changed: game.history().count() != before, ..reply })
    }

    /// Runs `dice` or `draws`.
    pub(super) fn force(&mut self, line: &Line<'_>, command: fn(Vec<String>) -> Command) -> Result<Reply> {
        let words = if line.is(0, "none") && line.words.len() == 1 { vec![] } else { line.words.clone() };
        Ok(Reply { changed: false, ..self.edit(command(words))? })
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
        let undone = if session.game.is_kept_in_the_dark() {
            "the last command".to_owned()
        } else {
            format!("`{undone}`")
        };
        Ok(Reply::new(undone.trim_matches('`'), format!("Took back {undone}.")).changed())
    }

    pub(super) fn redo(&mut self) -> Result<Reply> {
        let command =
            self.game()?.redo().ok_or_else(|| Failure::new("there is nothing to redo"))?.to_string();
        self.note(Tried::Typed("redo".to_owned()));
        self.last_log = self.game()?.last_log()?;
        let command =
            if self.game()?.is_kept_in_the_dark() { "(the next command)".to_owned() } else { command };
        Ok(Reply::new(command.clone(), format!("> {command}"))
            .followed_by(self.last_log.told())
            .followed_by(self.question())
            .changed())
    }
}

/// `put`, `set`, `give` or `take`, from its whole line.
pub(super) fn edit_command(line: &Line<'_>) -> Result<Command> {
    let (name, line) =
        (line.words.first().map(|word| word.to_lowercase()).unwrap_or_default(), line.after(1));
    let (line, seen_by) = line
        .split_at("seen_by")
        .filter(|_| name == "put")
        .map_or((line.clone(), None), |(line, who)| (line, Some(who.words.join("_"))));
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
                seen_by,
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
