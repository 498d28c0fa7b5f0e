//! A game's record: its history as commands, and saves.

use super::opening::differences;
use super::{Line, Opening, Reply, Session, Workbench};
use crate::failure::{Failure, Result};
use crate::files::{read_text, write_atomically};
use crate::library::Extras;
use crate::view::log::{self, facts};
use crate::watch;
use sandtable_engine::game::{Game, SAVE_FORMAT, Save};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use std::path::{Path, PathBuf};

const LARGEST_SAVE: usize = 256 << 20;

/// A save as it is written: the game, and where its packs were, so that `reload` can find them.
#[derive(Serialize, Deserialize)]
pub(crate) struct SaveFile {
    #[serde(flatten)]
    save: Save,
    #[serde(default)]
    packs: Vec<PathBuf>,
    #[serde(default)]
    lineups: Vec<(String, String)>,
    /// The path that the game was opened by, if it was not by its name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    game: Option<String>,
}

impl SaveFile {
    pub fn new(save: Save, game: &str, extras: &Extras) -> Self {
        let game = save.rules.iter().all(|rules| rules.packs[0].name != game).then(|| game.to_owned());
        Self { save, packs: extras.packs.clone(), lineups: extras.lineups.clone(), game }
    }

    pub fn text(&self) -> Result<String> {
        serde_json::to_string(self).map_err(|error| Failure::new(error.to_string()))
    }

    /// `path` names it in messages.
    pub fn parse(text: &str, path: &Path) -> Result<SaveFile> {
        let whole: Json = serde_json::from_str(text).map_err(|error| {
            match error.is_eof() && text.contains("sandtable_save") {
                true => Failure::file(path, "this save is cut short, so it cannot be opened"),
                false => Failure::new(format!(
                    "{}:{}:{}: this is not a Sandtable save",
                    path.display(),
                    error.line(),
                    error.column()
                )),
            }
        })?;
        match whole["sandtable_save"].as_u64() {
            None => Err(Failure::file(path, "this is not a Sandtable save")),
            Some(format) if format > SAVE_FORMAT.into() => Err(Failure::file(
                path,
                format!(
                    "this save is in format {format}, and this Sandtable reads up to {SAVE_FORMAT}; upgrade it"
                ),
            )),
            Some(_) => serde_json::from_value(whole)
                .map_err(|error| Failure::file(path, format!("this save is damaged: {error}"))),
        }
    }
}

impl Workbench {
    pub(super) fn history(&mut self) -> Result<Reply> {
        self.needs_full_sight("history")?;
        let lines: Vec<String> = self.game()?.history().map(ToString::to_string).collect();
        Ok(Reply::new(json!(lines), lines.join("\n")))
    }

    pub(super) fn save(&mut self, line: &Line<'_>) -> Result<Reply> {
        if !self.may_write {
            return Err(Failure::new("a scenario cannot write files"));
        }
        let path = PathBuf::from(line.words.join(" "));
        if path.metadata().is_ok_and(|file| file.len() > 0)
            && read_text(&path, LARGEST_SAVE).is_ok_and(|text| !text.contains("\"sandtable_save\""))
        {
            return Err(Failure::file(
                &path,
                "this file exists and is not a save, so it is left as it is; choose another name",
            ));
        }
        write_atomically(&path, &self.save_text()?)?;
        Ok(Reply::new(Json::Null, format!("Saved to {}.", path.display())))
    }

    pub(crate) fn open_save(&mut self, path: &Path) -> Result<Reply> {
        let path = self.folder.as_ref().map_or(path.to_owned(), |folder| folder.join(path));
        let path = crate::files::existing(&path).unwrap_or(path);
        self.take_up(SaveFile::parse(&read_text(&path, LARGEST_SAVE)?, &path)?)
    }

    pub(crate) fn take_up(
        &mut self,
        SaveFile { save, packs, lineups, game: path }: SaveFile,
    ) -> Result<Reply> {
        let game = Game::restore(&save, watch::limits())?;
        let rules = game.latest_rules().clone();
        let extras = Extras { packs, lineups, options: rules.bundle.options.clone(), players: None };
        let name = path.unwrap_or_else(|| rules.id().to_owned());
        let changes = match self.library.load(&name, &extras) {
            Ok(current) => differences(&rules, &current),
            Err(_) => vec!["the game's files are missing here, or do not load".to_owned()],
        };
        let opening = Opening {
            game: name,
            extras,
            seed: Some(save.start.seed),
            blank: save.start.blank,
            ..Opening::default()
        };
        let mut lines = vec![format!(
            "{}, after {}.",
            rules.about.name,
            crate::view::count(save.commands.len(), "command")
        )];
        if !changes.is_empty() {
            lines.push("It goes on under the rules it was saved with. The files now differ, and `reload` takes them up:".to_owned());
            lines.extend(changes.iter().map(|change| format!("  {change}")));
        }
        (self.reopened, self.games_opened) = (true, self.games_opened + 1);
        // Whoever was playing a bot at this game goes on doing so.
        let (seated, bots, look) = self
            .session
            .take()
            .filter(|old| old.game.rules().id() == rules.id())
            .map(|old| (old.opening.bots, old.bots, old.opening.look))
            .unwrap_or_default();
        self.session = Some(Session::new(game, Opening { bots: seated, ..opening }, bots));
        look.into_iter().for_each(|word| _ = self.look_as(&word));
        lines.extend(self.look_as_the_person());
        Ok(Reply::new(json!({ "game": rules.id(), "differences": changes }), "")
            .followed_by(lines)
            .followed_by(self.question())
            .changed())
    }

    /// The game as a save's text.
    pub(crate) fn save_text(&mut self) -> Result<String> {
        self.save_file()?.text()
    }

    pub(crate) fn save_file(&mut self) -> Result<SaveFile> {
        self.session()
            .map(|session| SaveFile::new(session.game.save(), &session.opening.game, &session.opening.extras))
    }

    pub(super) fn rewind(&mut self) -> Result<Reply> {
        let session = self.session()?;
        let commands = std::iter::from_fn(|| session.game.undo()).count();
        session.journal.extend(vec![super::Tried::Typed("undo".to_owned()); commands]);
        Ok(Reply::new(commands, format!("Took back {commands} commands; `next` plays them one by one."))
            .changed())
    }

    /// Opens a save at its start, with every command waiting for `next`. The reply tells where the
    /// game would first go differently under the files as they now are, and its value the whole story.
    pub(crate) fn replay(&mut self, path: &Path) -> Result<Reply> {
        if self.session.is_some() {
            self.needs_full_sight("replay")?;
        }
        self.open_save(path)?;
        let (current, session) = (
            self.session().map(|it| it.opened.clone()).and_then(|it| self.library.load(&it.game, &it.extras)),
            self.session()?,
        );
        let save = session.game.save();
        let mut now = current.ok().map(|rules| {
            Game::new(rules, save.start, watch::limits()).map(|(game, log)| (game, facts(&log)))
        });
        while session.game.undo().is_some() {}
        session.journal.clear();
        let story = Game::retell(&save, watch::limits())?;
        let mut difference = None;
        let typed = |number: usize| {
            number.checked_sub(1).map_or("(the set-up)".to_owned(), |at| save.commands[at].1.to_string())
        };
        for (number, log) in story.iter().enumerate() {
            let is = match (&mut now, number.checked_sub(1).map(|at| &save.commands[at].1)) {
                (None, _) => break,
                (Some(Err(error)), _) => vec![error.to_string()],
                (Some(Ok((_, opening))), None) => opening.clone(),
                (Some(Ok((game, _))), Some(command)) => game
                    .apply(command.clone())
                    .map_or_else(|error| vec![error.to_string()], |applied| facts(&applied.log)),
            };
            if is != facts(log) {
                difference = Some((number, typed(number), facts(log), is));
                break;
            }
        }
        let verdict = match &difference {
            _ if now.is_none() => "The game's files are missing here, or do not load, so there are no newer rules to compare with.".to_owned(),
            None => "It goes the same way under the files as they now are.".to_owned(),
            Some((number, command, was, is)) => format!(
                "Under the files as they now are, it first goes differently at command {number}, `{command}`:\n  then: {}\n  now:  {}",
                log::apart_from(was, is),
                log::apart_from(is, was),
            ),
        };
        let difference = difference.map(|(number, command, was, is)| json!({ "number": number, "command": command, "then": was, "now": is }));
        let story: Json = story
            .iter()
            .enumerate()
            .map(|(number, log)| json!({ "command": typed(number), "log": log.told() }))
            .collect();
        Ok(Reply::new(json!({ "commands": story, "difference": difference }), verdict).changed())
    }
}
