//! A game's record: its history as commands, and saves.

use super::opening::differences;
use super::{Line, Opening, Reply, Session, Workbench};
use crate::failure::{Failure, Result};
use crate::files::{Extras, read_text, write_atomically};
use crate::watch;
use sandtable_engine::dice::Random;
use sandtable_engine::game::{Game, SAVE_FORMAT, Save};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use std::path::{Path, PathBuf};

const LARGEST_SAVE: usize = 256 << 20;

/// A save as it is written: the game, and where its packs were, so that `reload` can find them.
#[derive(Serialize, Deserialize)]
struct SaveFile {
    #[serde(flatten)]
    save: Save,
    packs: Vec<PathBuf>,
    lineups: Vec<(String, String)>,
}

fn read_save(path: &Path) -> Result<SaveFile> {
    let text = read_text(path, LARGEST_SAVE)?;
    let whole: Json = serde_json::from_str(&text).map_err(|error| {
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

impl Workbench {
    pub(super) fn history(&mut self) -> Result<Reply> {
        let lines: Vec<String> = self.game()?.history().map(ToString::to_string).collect();
        Ok(Reply::new(json!(lines), lines.join("\n")))
    }

    pub(super) fn save(&mut self, line: &Line<'_>) -> Result<Reply> {
        if !self.may_write {
            return Err(Failure::new("a scenario cannot write files"));
        }
        let (path, session) = (PathBuf::from(line.words.join(" ")), self.session()?);
        if path.metadata().is_ok_and(|file| file.len() > 0)
            && read_text(&path, LARGEST_SAVE).is_ok_and(|text| !text.contains("\"sandtable_save\""))
        {
            return Err(Failure::file(
                &path,
                "this file exists and is not a save, so it is left as it is; choose another name",
            ));
        }
        let Extras { packs, lineups, .. } = session.opening.extras.clone();
        let text = serde_json::to_string(&SaveFile { save: session.game.save(), packs, lineups })
            .map_err(|error| Failure::file(&path, error))?;
        write_atomically(&path, &text)?;
        Ok(Reply::new(Json::Null, format!("Saved to {}.", path.display())))
    }

    pub(super) fn load(&mut self, line: &Line<'_>) -> Result<Reply> {
        let path = PathBuf::from(line.words.join(" "));
        let SaveFile { save, packs, lineups } =
            read_save(&self.folder.as_ref().map_or(path.clone(), |folder| folder.join(&path)))?;
        let game = Game::restore(&save, watch::limits())?;
        let rules = game.latest_rules().clone();
        let extras = Extras { packs, lineups, options: rules.bundle.options.clone() };
        let changes = match self.library.load(rules.id(), &extras) {
            Ok(current) => differences(&rules, &current),
            Err(_) => vec!["the game's files are missing here, or do not load".to_owned()],
        };
        let opening = Opening {
            game: rules.id().to_owned(),
            extras,
            seed: Some(save.start.seed),
            blank: save.start.blank,
            bots: vec![],
        };
        let mut lines = vec![format!("{}, after {} commands.", rules.about.name, save.commands.len())];
        if !changes.is_empty() {
            lines.push("It goes on under the rules it was saved with. The files now differ, and `reload` takes them up:".to_owned());
            lines.extend(changes.iter().map(|change| format!("  {change}")));
        }
        self.reopened = true;
        // Whoever was playing a bot at this game goes on doing so.
        let (seated, bots) = self
            .session
            .take()
            .filter(|old| old.game.rules().id() == rules.id())
            .map(|old| (old.opening.bots, old.bots))
            .unwrap_or_default();
        self.session = Some(Session {
            game,
            opening: Opening { bots: seated, ..opening },
            bots,
            random: Random::stream(save.start.seed, 0),
        });
        Ok(Reply::new(json!({ "game": rules.id(), "differences": changes }), "")
            .followed_by(lines)
            .followed_by(self.question())
            .changed())
    }
}
