//! Saves a game, and takes one up again.

use super::differences::differences;
use super::event::News;
use super::open_game::{OpenGame, Tried};
use super::state::Session;
use crate::commands::{Destination, Role};
use crate::failure::{Failure, Result};
use crate::files::{Outputs, Sort, existing};
use crate::host::FrontEnd;
use crate::library::{Circumstances, Extras, Opening, SaveFile, Whereabouts};
use crate::reply::Reply;
use crate::show::count;
use sandtable_engine::game::{Command as GameCommand, Game, Restored};
use sandtable_engine::state::{Millis, Viewer};
use serde_json::{Value as Json, json};
use std::path::Path;
use std::sync::Arc;

const STILL_UNDER_SAVED_RULES: &str =
    "It goes on under the rules it was saved with. The files now differ, and `reload` takes them up:";

const EDITED_MEANWHILE: &str = "The game's files were edited while the table was stopped:";

/// In the Studio, files change between two openings when something is dropped on the project.
const GOES_ON_UNDER_NEW_FILES: &str = "The game goes on under its files as they are now:";

const MEND_IT_IN_FILES: &str = "The game's files have a mistake, so it goes on under the last good ones. \
                                Mend it in Files, under “Design”.";

/// A save's game, which has yet to take the place of the open one.
pub(super) struct Reopened {
    pub open: OpenGame,
    /// What could not be brought back.
    pub losses: Vec<String>,
    /// How its files now differ from its rules.
    differences: Vec<String>,
    /// What the live clock showed.
    time: Millis,
}

impl Reopened {
    /// What is not as the designer might expect.
    fn caveats(&self) -> Reply {
        let losses = Reply::default().followed_by(self.losses.clone());
        if self.differences.is_empty() {
            return losses;
        }
        let mut lines = vec![STILL_UNDER_SAVED_RULES.to_owned()];
        lines.extend(self.differences.iter().map(|change| format!("  {change}")));
        // The page has a banner for this, with a button.
        losses.followed_by_replies([Reply::advice(lines.join("\n"), "")])
    }
}

/// What is said of files that were broken while the table was stopped.
fn broken_meanwhile(failure: Failure, front_end: FrontEnd) -> Reply {
    let mistake = failure.worded_for(front_end).labelled();
    Reply::text(match front_end {
        FrontEnd::Studio => format!("{MEND_IT_IN_FILES}\n{mistake}"),
        _ => format!("{EDITED_MEANWHILE}\n{mistake}\nThe game goes on under the old rules."),
    })
}

/// Gives a game the bots and the view that it had. Those of a seat that it now lacks are left out.
fn seat_as_before(open: &mut OpenGame, circumstances: &Circumstances) -> Result<()> {
    open.bots.clear();
    open.opening.bots.clear();
    for (seat, bot) in &circumstances.bots {
        if let Some(seat) = open.game.rules().player(seat) {
            open.seat_bot(seat, Some(bot.as_str()))?;
        }
    }
    open.opening.look = None;
    open.viewer = Viewer::Designer;
    open.follows_turn = false;
    match &circumstances.look {
        Some(word) => open.look_as(word).or_else(|_| open.look_as("onlooker")),
        None => Ok(()),
    }
}

impl Session {
    pub(super) fn save(&self, destination: &Destination) -> Result<Reply> {
        self.require_writing()?;
        let path = &destination.path;
        let mut outputs = Outputs::new(self.library.host(), destination.is_forced);
        outputs.protect_rules([&self.opened()?.game.latest_rules().bundle]);
        outputs.write(path, Sort::Save, self.save_file()?.text()?)?;
        Ok(Reply::new(Json::Null, format!("Saved to {}.", path.display())))
    }

    pub(super) fn read_save(&self, path: &Path) -> Result<SaveFile> {
        let host = self.library.host();
        let path = match &self.settings.scenario {
            Some(scenario) => scenario.folder.join(path),
            None => path.to_owned(),
        };
        SaveFile::read(host, &existing(host, &path).unwrap_or(path))
    }

    pub(super) fn load(&mut self, path: &Path) -> Result<Reply> {
        self.take_up(self.read_save(path)?)
    }

    pub(super) fn take_up(&mut self, file: SaveFile) -> Result<Reply> {
        let mut reopened = self.reopen(file)?;
        reopened.open.own_extras = self.extras_displaced_by(&reopened.open);
        self.go_on_from(reopened)
    }

    /// The designer's extras, if the panels would lose sight of their work under those of a save.
    pub(super) fn extras_displaced_by(&self, saved: &OpenGame) -> Option<Extras> {
        let old =
            self.open.as_ref().filter(|old| self.has_table && old.opening.game == saved.opening.game)?;
        let own = old.present_extras();
        let packs = &saved.opening.extras.packs;
        let lacks_none = own.packs.iter().all(|pack| packs.contains(pack));
        if own.packs == *packs || (lacks_none && saved.follows_files) {
            return None;
        }
        match self.library.load(&old.opening.game, own) {
            Ok(present) if differences(saved.game.latest_rules(), &present).is_empty() => None,
            _ => Some(own.clone()),
        }
    }

    /// Whether the game goes on under a save's rules, and not those of the designer's files and packs.
    pub fn has_saved_rules(&self) -> bool {
        self.open.as_ref().is_some_and(|open| !open.follows_files || open.own_extras.is_some())
    }

    /// Plays a save through, and changes nothing in the session.
    pub(super) fn reopen(&self, file: SaveFile) -> Result<Reopened> {
        let SaveFile { mut save, whereabouts, notes, played_by_bots, mut losses, .. } = file;
        let Whereabouts { packs, lineups, changes, encoding, game: path } = whereabouts;
        save.only_rhai = self.library.only_rhai;
        let Restored { game, losses: in_play } = Game::restore(&save, self.library.host().watch())?;
        losses.extend(in_play);
        let rules = Arc::clone(game.latest_rules());
        let opening = Opening {
            game: path.unwrap_or_else(|| rules.id().to_owned()),
            extras: Extras {
                packs,
                lineups,
                options: rules.bundle.options.clone(),
                changes,
                encoding,
                ..Extras::default()
            },
            seed: Some(save.start.seed),
            blank: save.start.blank,
            ..Opening::default()
        };
        let differences = match self.library.load(&opening.game, &opening.extras) {
            Ok(current) => differences(&rules, &current),
            Err(_) => vec!["the game's files are missing here, or do not load".to_owned()],
        };
        self.library.unless_interrupted()?;

        let mut open = OpenGame::new(game, opening, Default::default());
        open.notes = notes;
        open.played_by_bots = played_by_bots;
        open.follows_files = differences.is_empty();
        open.has_losses = !losses.is_empty();
        // Whoever was playing a bot at this game goes on doing so.
        if let Some(old) = self.open.as_ref().filter(|old| old.game.rules().id() == rules.id()) {
            open.bots.clone_from(&old.bots);
            open.opening.bots.clone_from(&old.opening.bots);
            if let Some(word) = &old.opening.look {
                // A seat that the save lacks leaves the designer's view.
                _ = open.look_as(word);
            }
        }
        Ok(Reopened { open, losses, differences, time: Millis(0) })
    }

    /// The same, with the bots, the view and the time that a kept game had.
    pub(super) fn reopen_as_it_was(&self, mut file: SaveFile) -> Result<Reopened> {
        let circumstances = file.circumstances.take();
        let mut reopened = self.reopen(file)?;
        if let Some(circumstances) = circumstances {
            seat_as_before(&mut reopened.open, &circumstances)?;
            reopened.open.is_seed_chosen = circumstances.is_seed_chosen;
            reopened.time = Millis(circumstances.time_ms);
            reopened.open.own_extras = circumstances.own_extras;
        }
        Ok(reopened)
    }

    /// Puts a save's game in the place of the open one.
    pub(super) fn go_on_from(&mut self, reopened: Reopened) -> Result<Reply> {
        let caveats = reopened.caveats();
        let Reopened { mut open, losses, differences, time } = reopened;
        let rules = Arc::clone(open.game.latest_rules());
        let mut value = json!({ "game": rules.id(), "differences": differences });
        if !losses.is_empty() {
            value["losses"] = json!(losses);
        }
        let heading = format!("{}, after {}.", rules.about.name, count(open.game.command_count(), "command"));
        let mut advice = Vec::new();
        if open.game.can_redo() {
            let undone = count(open.game.undone_count(), "more command");
            advice.push(Reply::advice(
                format!("`next` plays on through {undone}."),
                format!("“Redo”, in the menu, plays on through {undone}."),
            ));
        }
        advice.push(caveats);
        advice.extend(open.look_as_the_person());
        let reply = Reply::new(value, heading).followed_by_replies(advice);

        // Time in which nothing happened is not worth what could be redone, nor a failure.
        let ahead = time.since(open.view(Role::Host).state().now);
        let wait = GameCommand::Wait(Some(ahead));
        if ahead > Millis(0)
            && !open.game.can_redo()
            && open.game.apply(Viewer::Designer, wait.clone()).is_ok()
        {
            open.note(Role::Host, Tried::Played(wait));
        }
        self.install(open)?;
        // The page has its own prompt.
        let prompt = self.window_prompt(Role::Host).map(|prompt| Reply::advice(prompt, ""));
        Ok(reply.followed_by_replies(prompt).changed())
    }

    /// Takes up a kept game. An edit to its files takes effect as it would have at a running table.
    pub(super) fn resume(&mut self, file: SaveFile) -> Result<Reply> {
        if let Some(kept) = &file.circumstances {
            self.resume_table_settings(kept);
        }
        let follows_files =
            file.circumstances.as_ref().is_some_and(|circumstances| circumstances.follows_files);
        let mut reopened = self.reopen_as_it_was(file)?;
        let was_edited = follows_files && !reopened.differences.is_empty();
        if was_edited {
            reopened.differences.clear();
            reopened.open.follows_files = true;
        }
        let mut caveats = reopened.caveats();
        let mut reply = self.go_on_from(reopened)?;
        let mut needs_mending = false;
        if was_edited {
            let extras = self.opened()?.present_extras().clone();
            let outcome = self.go_on_with(extras);
            needs_mending = outcome.is_err();
            let front_end = self.library.host().front_end();
            let heading =
                if front_end == FrontEnd::Studio { GOES_ON_UNDER_NEW_FILES } else { EDITED_MEANWHILE };
            let edited = match outcome {
                Ok(reloaded) => Reply::text(heading).followed_by_replies(reloaded),
                Err(failure) => broken_meanwhile(failure, front_end),
            };
            caveats = caveats.followed_by_replies([edited.clone()]);
            reply = reply.followed_by_replies([edited]);
        }
        if !caveats.text.is_empty() {
            self.news.push(News::Resumed { caveats, needs_mending });
        }
        Ok(reply)
    }
}
