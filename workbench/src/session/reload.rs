//! Changes the rules under a running game: on request, or as its files are saved.

use super::differences::{changed_ground, differences};
use super::event::News;
use super::state::{Files, Session};
use crate::commands::Role;
use crate::failure::{Failure, Result};
use crate::library::{Extras, warnings, with_changes};
use crate::reply::Reply;
use sandtable_engine::pack::{Bundle, Rules};
use sandtable_engine::state::Viewer;
use sandtable_engine::text::normal;
use serde_json::json;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// How often, at the most, the files are read.
pub(super) const LOOK_EVERY: Duration = Duration::from_millis(300);

/// How long a changed file must stay the same to count as saved.
const SETTLING: Duration = Duration::from_millis(50);

/// Reading large files may take one part in so many of the time.
const READING_SHARE: u32 = 20;

impl Session {
    pub(super) fn reload(&mut self) -> Result<Reply> {
        self.change_extras(|_| {})
    }

    pub(super) fn add_pack(&mut self, path: PathBuf) -> Result<Reply> {
        let pack = self.locate(path);
        self.change_extras(|extras| extras.packs.push(pack))
    }

    pub(super) fn set_option(&mut self, name: String, value: String) -> Result<Reply> {
        self.change_extras(|extras| {
            extras.options.retain(|(known, _)| normal(known) != normal(&name));
            extras.drop_changes(|change| change.is_of_an_option() && change.stat == normal(&name));
            extras.options.push((name, value));
        })
    }

    fn change_extras(&mut self, change: impl FnOnce(&mut Extras)) -> Result<Reply> {
        let mut extras = self.opened()?.present_extras().clone();
        change(&mut extras);
        let reply = self.go_on_with(extras)?;
        Ok(reply.unwrap_or_else(|| Reply::new(json!([]), "Nothing has changed.")))
    }

    /// Reads the files again with these extras, and goes on under the result. `None` if that is no different.
    pub(super) fn go_on_with(&mut self, extras: Extras) -> Result<Option<Reply>> {
        let (files, _) = self.library.bundle_with_homes(&self.opened()?.opening.game, &extras)?;
        let rules = with_changes(self.library.host(), self.library.compile(files.clone())?, &extras)?;
        self.go_on_under(files, &rules, extras)
    }

    /// The same, with rules that have been loaded from some files already.
    pub(super) fn go_on_under(
        &mut self,
        files: Bundle,
        rules: &Arc<Rules>,
        extras: Extras,
    ) -> Result<Option<Reply>> {
        let open = self.opened_mut()?;
        let mut changes = differences(open.game.latest_rules(), rules);
        changes.extend(changed_ground(&open.view(Role::Host), rules));
        if changes.is_empty() {
            open.follows_files = true;
            open.own_extras = None;
            return Ok(None);
        }
        self.library.unless_interrupted()?;
        let open = self.opened_mut()?;
        let is_in_force = open.game.change_rules(Arc::clone(rules))?;
        open.opening.extras = extras;
        open.follows_files = true;
        open.own_extras = None;

        // The new rules may have fewer seats.
        open.bots.retain(|seat, _| seat.index() < rules.players.len());
        open.opening.bots.retain(|(seat, _)| rules.player(seat).is_some());
        open.viewer = open.view(Role::Host).viewer();
        if open.viewer == Viewer::Onlooker && !open.follows_turn {
            open.opening.look = None;
        }

        if self.settings.watches_files {
            self.file_watch.known = Some(Files::Read(files));
        }
        let reply = Reply::new(changes.clone(), warnings(rules).unwrap_or_default()).followed_by(changes);
        if is_in_force {
            return Ok(Some(reply));
        }
        Ok(Some(reply.followed_by_replies([Reply::advice(
            "This takes effect once no window is open, or on `restart`.",
            "This takes effect once no window is open, or when you press “Restart” in the menu.",
        )])))
    }

    /// An editor that saves by renaming leaves a moment with no file, which is simply not news yet.
    fn read_files(&self) -> Option<Files> {
        let open = self.open.as_ref()?;
        match self.library.bundle_with_homes(&open.opening.game, open.present_extras()) {
            Ok((bundle, _)) => Some(Files::Read(bundle)),
            Err(Failure::Sheet(mistakes) | Failure::Nameless(mistakes)) => Some(Files::BrokenSheet(mistakes)),
            Err(_) => None,
        }
    }

    /// Counts only what is saved from now on as a change.
    pub(super) fn watch_files_afresh(&mut self) {
        if self.settings.watches_files {
            self.file_watch.known = self.read_files();
            self.file_watch.unsettled = None;
        }
    }

    /// Whether a file has been seen to change, so that the next tick may load it.
    pub fn is_about_to_reload(&self) -> bool {
        self.file_watch.unsettled.is_some()
    }

    pub(super) fn reload_if_saved(&mut self) {
        if !self.settings.watches_files || self.now < self.file_watch.next_look {
            return;
        }
        let started = self.library.host().now();
        let files = self.read_files();
        let spent = self.library.host().now().saturating_sub(started);
        let watch = &mut self.file_watch;
        let seen_before = watch.unsettled.take();
        watch.next_look = self.now + LOOK_EVERY.max(spent * READING_SHARE);
        // Reading a sheet may be cut short too, and must not simply be tried again.
        if seen_before.is_some()
            && let Err(interrupted) = self.library.unless_interrupted()
        {
            watch.known = seen_before;
            self.news.push(News::Reloaded(Err(interrupted)));
            return;
        }
        if files.is_none() || files == watch.known {
            return;
        }
        if files != seen_before {
            watch.unsettled = files;
            watch.next_look = self.now + spent + SETTLING;
            return;
        }

        watch.known = files;
        let Some(extras) = self.open.as_ref().map(|open| open.present_extras().clone()) else { return };
        let unchanged = || Reply::new(json!([]), "The files are back to the rules in force.");
        let result = self.go_on_with(extras).map(|reply| reply.unwrap_or_else(unchanged));
        self.news.push(News::Reloaded(result));
    }
}
