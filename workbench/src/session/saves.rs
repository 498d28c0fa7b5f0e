//! Saves a game, and takes one up again.

use super::differences::differences;
use super::event::Resumed;
use super::open_game::OpenGame;
use super::state::Session;
use crate::commands::Role;
use crate::failure::{Failure, Result};
use crate::files::{existing, read_text, write_atomically};
use crate::library::{Extras, Opening, SaveFile};
use crate::reply::Reply;
use crate::show::count;
use sandtable_engine::game::{Command as GameCommand, Game};
use serde_json::{Value as Json, json};
use std::path::Path;
use std::sync::Arc;

const STILL_UNDER_SAVED_RULES: &str =
    "It goes on under the rules it was saved with. The files now differ, and `reload` takes them up:";

impl Session {
    pub(super) fn save(&self, path: &Path) -> Result<Reply> {
        self.require_writing()?;
        let host = self.library.host();
        if host.is_file(path)
            && let Ok(text) = read_text(host, path, SaveFile::MOST_BYTES)
            && !text.is_empty()
            && !text.contains("\"sandtable_save\"")
        {
            let why = "this file exists and is not a save, so it is left as it is; choose another name";
            return Err(Failure::file(path, why));
        }
        write_atomically(host, path, self.save_file()?.text()?)?;
        Ok(Reply::new(Json::Null, format!("Saved to {}.", path.display())))
    }

    pub(super) fn load(&mut self, path: &Path) -> Result<Reply> {
        let host = self.library.host();
        let path = match &self.settings.scenario {
            Some(scenario) => scenario.folder.join(path),
            None => path.to_owned(),
        };
        let file = SaveFile::read(host, &existing(host, &path).unwrap_or(path))?;
        self.take_up(file)
    }

    pub(super) fn take_up(&mut self, file: SaveFile) -> Result<Reply> {
        let SaveFile { mut save, packs, lineups, changes: changed_figures, game: path } = file;
        for bundle in &mut save.rules {
            bundle.only_rhai = self.library.only_rhai;
        }
        let game = Game::restore(&save, self.library.host().watch())?;
        let rules = Arc::clone(game.latest_rules());
        let opening = Opening {
            game: path.unwrap_or_else(|| rules.id().to_owned()),
            extras: Extras {
                packs,
                lineups,
                options: rules.bundle.options.clone(),
                changes: changed_figures,
                ..Extras::default()
            },
            seed: Some(save.start.seed),
            blank: save.start.blank,
            ..Opening::default()
        };
        let changes = match self.library.load(&opening.game, &opening.extras) {
            Ok(current) => differences(&rules, &current),
            Err(_) => vec!["the game's files are missing here, or do not load".to_owned()],
        };
        let mut lines =
            vec![format!("{}, after {}.", rules.about.name, count(save.commands.len(), "command"))];
        if !changes.is_empty() {
            lines.push(STILL_UNDER_SAVED_RULES.to_owned());
            lines.extend(changes.iter().map(|change| format!("  {change}")));
        }

        let mut open = OpenGame::new(game, opening, Default::default());
        // Whoever was playing a bot at this game goes on doing so.
        if let Some(old) = self.open.take().filter(|old| old.game.rules().id() == rules.id()) {
            open.bots = old.bots;
            open.opening.bots = old.opening.bots;
            if let Some(word) = old.opening.look {
                // A seat that the save lacks leaves the designer's view.
                _ = open.look_as(&word);
            }
        }
        let reply = Reply::new(json!({ "game": rules.id(), "differences": changes }), "")
            .followed_by(lines)
            .followed_by(open.look_as_the_person());
        self.install(open)?;
        Ok(reply.followed_by(self.window_prompt(Role::Host)).changed())
    }

    /// Takes up a game with the bots and the time that it had.
    pub(super) fn resume(&mut self, resumed: Resumed) -> Result<Reply> {
        let reply = self.take_up(resumed.save)?;
        let open = self.opened_mut()?;
        for seat in Arc::clone(open.game.rules()).seats() {
            let bot = resumed.bots.iter().find(|(known, _)| *known == seat.to_string());
            open.seat_bot(seat, bot.map(|(_, name)| name.as_str()))?;
        }
        open.look_as_the_person();
        let view = open.view(Role::Host);
        if resumed.time > view.state().now && view.state().question.is_none() {
            self.execute(Role::Host, GameCommand::Wait(Some(resumed.time.since(view.state().now))))?;
        }
        Ok(reply)
    }
}
