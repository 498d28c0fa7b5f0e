//! Writes drafts to the game's files, puts them in play, and takes them back.

use super::draft::{Demand, Draft, Revision};
use super::event::News;
use super::state::Session;
use crate::failure::{Failure, Result};
use crate::files::{FileChange, read_bytes, shown, write_with_folders};
use crate::host::{FrontEnd, Host};
use crate::library::{Extras, Library, first_mistake, with_changes};
use crate::reply::Reply;
use crate::show::Paint;
use sandtable_engine::pack::{Bundle, Rules};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const KEPT_EDITS: &str = ".kept/edits";

/// How many edits can be undone.
const MOST_REVISIONS: usize = 200;

/// The largest file that an edit may take the place of, since it is kept for undoing.
const MOST_BYTES: usize = 64 << 20;

fn contents_of(host: &dyn Host, path: &Path) -> Result<Option<Vec<u8>>> {
    if host.exists(path) { read_bytes(host, path, MOST_BYTES).map(Some) } else { Ok(None) }
}

/// What a file was before it was first written: the built-in one of that path, if there is one. Undoing
/// leaves such a copy, since a folder on disk may hide all its built-in files.
fn earlier_contents(library: &Library, path: &Path) -> Result<Option<Vec<u8>>> {
    if let Some(bytes) = contents_of(library.host(), path)? {
        return Ok(Some(bytes));
    }
    let inner = shown(path.strip_prefix(library.root()).unwrap_or(path));
    let built_in = library.host().built_in_files().iter().find(|(known, _)| *known == inner);
    Ok(built_in.map(|(_, bytes)| bytes.to_vec()))
}

fn write_all(host: &dyn Host, changes: &[FileChange]) -> Result<()> {
    // A built-in game's files count until its `game.toml` is on disk, so a failure leaves it whole.
    let mut changes: Vec<&FileChange> = changes.iter().collect();
    changes.sort_by_key(|change| change.path.ends_with("game.toml"));
    for FileChange { path, contents } in changes {
        match contents {
            Some(bytes) => write_with_folders(host, path, bytes)?,
            None if host.exists(path) => host.remove(path).map_err(|error| Failure::file(path, error))?,
            None => {}
        }
    }
    Ok(())
}

fn load(draft: &Draft) -> Result<(Bundle, Arc<Rules>)> {
    let (files, _) = draft.bundle()?;
    let rules = match draft.library.compile(files.clone()) {
        Ok(rules) => rules,
        Err(report) if draft.demand == Demand::Nothing => return Err(report.into()),
        Err(report) => return Err(Failure::new(format!("nothing is changed: {}", first_mistake(&report)))),
    };
    Ok((files, with_changes(draft.library.host(), rules, &draft.extras)?))
}

/// What a game has after an edit is undone or redone, which takes its extras from one state to another. What
/// it has been given since by other means stays.
fn extras_restored(present: &Extras, from: &Extras, to: &Extras) -> Extras {
    if from == to {
        return present.clone();
    }
    let mut extras = to.clone();
    let is_added = |pack: &&PathBuf| !from.packs.contains(pack) && !to.packs.contains(pack);
    extras.packs.extend(present.packs.iter().filter(is_added).cloned());
    extras
}

impl Session {
    /// Has the open game's edits outlast the session, in a project's own folder, and takes up any that have.
    pub fn keep_edits(&mut self) -> Result<()> {
        let game = self.opening()?.game.clone();
        self.revisions.keep_in(self.library.host(), Path::new(KEPT_EDITS), &game);
        Ok(())
    }

    /// An edit that is made stands, even if the means of undoing it later cannot be written.
    fn write_kept_edits(&mut self) {
        if let Ok(game) = self.opening().map(|opening| opening.game.clone()) {
            _ = self.revisions.keep(self.library.host(), &game);
        }
    }

    /// Begins an edit, which [`Event::Revise`](super::Event::Revise) ends. Dropping it leaves no trace.
    pub fn draft(&self, title: impl Into<String>) -> Result<Draft> {
        self.require_writing()?;
        Ok(Draft::new(&self.library, &self.opening()?.game, self.present_extras()?, title.into()))
    }

    /// The designer's packs and options, even if the game will not open.
    fn present_extras(&self) -> Result<&Extras> {
        match &self.open {
            Some(open) => Ok(open.present_extras()),
            None => Ok(&self.opening()?.extras),
        }
    }

    /// The titles of the edits that undoing and redoing would come to next.
    pub fn next_revisions(&self) -> [Option<&str>; 2] {
        [&self.revisions.done, &self.revisions.undone].map(|list| list.last().map(|last| &*last.title))
    }

    /// The rules as they were when this game was opened. Starting it again does not count.
    pub fn rules_when_opened(&self) -> Result<Arc<Rules>> {
        let in_force = self.opened()?.game.latest_rules();
        Ok(Arc::clone(self.revisions.first_rules.as_ref().unwrap_or(in_force)))
    }

    /// How many times a page has changed the files. Pictures may differ even when the rules do not.
    pub fn times_revised(&self) -> u64 {
        self.revisions.count
    }

    pub(super) fn revise(&mut self, draft: Draft) -> Result<Reply> {
        let continues = draft.continues && self.revisions.undone.is_empty();
        let (reply, revision) = self.write_draft(draft)?;
        if continues
            && let Some(last) = self.revisions.done.last_mut()
            && last.leads_to(&revision)
        {
            last.absorb(revision);
        } else if revision.before != revision.after || revision.extras_before != revision.extras_after {
            self.revisions.undone.clear();
            self.revisions.done.push(revision);
        }
        if self.revisions.done.len() > MOST_REVISIONS {
            self.revisions.done.remove(0);
        }
        self.write_kept_edits();
        Ok(reply)
    }

    fn write_draft(&mut self, draft: Draft) -> Result<(Reply, Revision)> {
        let loaded = match load(&draft) {
            Err(failure) if draft.demand != Demand::Nothing => return Err(failure),
            loaded => loaded,
        };
        if let Ok((_, rules)) = &loaded
            && draft.demand == Demand::GoesOn
        {
            self.require_fit(Arc::clone(rules))?;
        }

        let after = draft.take_changes();
        let mut before = Vec::new();
        for FileChange { path, .. } in &after {
            before.push(FileChange { path: path.clone(), contents: earlier_contents(&self.library, path)? });
        }
        if let Err(failure) = write_all(self.library.host(), &after) {
            _ = write_all(self.library.host(), &before);
            return Err(failure);
        }
        self.revisions.count += 1;
        self.commands_obeyed += 1;

        let Draft { title, extras, demand, .. } = draft;
        let extras_before = self.present_extras()?.clone();
        let outcome =
            loaded.and_then(|(files, rules)| self.put_in_play(files, &rules, extras.clone(), demand));
        self.watch_files_afresh();
        let reply = outcome.as_ref().cloned().unwrap_or_default();
        if let Err(failure) = outcome {
            self.news.push(News::Reloaded(Err(failure)));
        }
        Ok((reply, Revision { title, before, after, extras_before, extras_after: extras, kept_as: None }))
    }

    fn put_in_play(
        &mut self,
        files: Bundle,
        rules: &Arc<Rules>,
        extras: Extras,
        demand: Demand,
    ) -> Result<Reply> {
        if demand != Demand::Restarts {
            return Ok(self.go_on_under(files, rules, extras)?.unwrap_or_default());
        }
        let mut opening = self.opened()?.opening.clone();
        opening.extras = extras;
        opening.bots.retain(|(seat, _)| rules.player(seat).is_some());
        let is_seed_chosen = self.opened()?.is_seed_chosen;
        let reply = self.begin(rules, opening, Paint::default())?;
        self.opened_mut()?.is_seed_chosen = is_seed_chosen;
        Ok(reply)
    }

    /// Takes files from one state to another, unless something else has changed them since.
    fn restore(
        &mut self,
        title: &str,
        from: &[FileChange],
        to: &[FileChange],
        extras: &Extras,
    ) -> Result<Reply> {
        for FileChange { path, contents } in from {
            if contents_of(self.library.host(), path)? != *contents {
                return Err(Failure::file(path, "this has been changed since, so it is left as it is"));
            }
        }
        let mut draft = self.draft(title)?;
        write_all(draft.library.host(), to)?;
        draft.extras = extras.clone();
        draft.demand = match load(&draft) {
            Ok((_, rules)) if self.require_fit(Arc::clone(&rules)).is_err() => Demand::Restarts,
            _ => Demand::Nothing,
        };
        Ok(self.write_draft(draft)?.0)
    }

    /// Fails if a file is not as an edit needs it. In the Studio no other program can put that file back,
    /// so the caller's edit, which is off its list, is forgotten and those behind it can be reached.
    fn forget_if_outdated(&mut self, title: &str, expected: &[FileChange]) -> Result<()> {
        if self.library.host().front_end() != FrontEnd::Studio {
            return Ok(());
        }
        for FileChange { path, contents } in expected {
            if contents_of(self.library.host(), path).is_ok_and(|present| present != *contents) {
                self.revisions.count += 1;
                self.write_kept_edits();
                return Err(Failure::new(format!(
                    "“{title}” can no longer be undone or redone, because {} has been replaced since. \
                     It is passed over, and no file is changed",
                    shown(path)
                )));
            }
        }
        Ok(())
    }

    pub(super) fn undo_revision(&mut self) -> Result<Reply> {
        let last = self.revisions.done.pop().ok_or_else(|| Failure::new("there is no edit to undo"))?;
        self.forget_if_outdated(&last.title, &last.after)?;
        let extras = extras_restored(self.present_extras()?, &last.extras_after, &last.extras_before);
        let result = self.restore(&last.title, &last.after, &last.before, &extras);
        let list = if result.is_ok() { &mut self.revisions.undone } else { &mut self.revisions.done };
        list.push(last);
        self.write_kept_edits();
        result
    }

    pub(super) fn redo_revision(&mut self) -> Result<Reply> {
        let next = self.revisions.undone.pop().ok_or_else(|| Failure::new("there is no edit to redo"))?;
        self.forget_if_outdated(&next.title, &next.before)?;
        let extras = extras_restored(self.present_extras()?, &next.extras_before, &next.extras_after);
        let result = self.restore(&next.title, &next.before, &next.after, &extras);
        let list = if result.is_ok() { &mut self.revisions.done } else { &mut self.revisions.undone };
        list.push(next);
        self.write_kept_edits();
        result
    }
}
