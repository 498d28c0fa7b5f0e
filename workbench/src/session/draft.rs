//! Edits to the open game's files, which are made in memory until they are known to be good.

use crate::failure::Result;
use crate::files::{FileChange, Homes, Overlay};
use crate::library::{Extras, Library};
use sandtable_engine::pack::{Bundle, Rules};
use std::path::PathBuf;
use std::sync::Arc;

/// What must hold for a draft to be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Demand {
    /// The files load, and the game goes on under them.
    GoesOn,
    /// The files load. The game starts again under them, and the one that was open is set aside.
    Restarts,
    /// Nothing, for text that is still being typed. If it does not load, the game keeps its rules.
    Nothing,
}

pub struct Draft {
    /// Whatever is written through this library's host is part of the draft.
    pub library: Library,
    /// What the game is to go on with. A new pack is added here.
    pub extras: Extras,
    pub game: String,
    pub demand: Demand,
    /// What the edit is called where it can be undone, such as "Grunt's health".
    pub title: String,
    /// Whether it is undone together with the last edit, if it carries on from that under the same title.
    pub continues: bool,
    overlay: Overlay,
}

impl Draft {
    pub(super) fn new(library: &Library, game: &str, extras: &Extras, title: String) -> Self {
        let overlay = Overlay::new(library.shared_host());
        Self {
            library: library.on(Arc::new(overlay.clone())),
            extras: extras.clone(),
            game: game.to_owned(),
            demand: Demand::GoesOn,
            title,
            continues: false,
            overlay,
        }
    }

    /// The game's files, with the edits made so far.
    pub fn bundle(&self) -> Result<(Bundle, Homes)> {
        self.library.bundle_with_homes(&self.game, &self.extras)
    }

    pub(super) fn take_changes(&self) -> Vec<FileChange> {
        self.overlay.take_changes()
    }
}

/// A draft that has been written, with all that is needed to take it back.
pub(super) struct Revision {
    pub title: String,
    pub before: Vec<FileChange>,
    pub after: Vec<FileChange>,
    pub extras_before: Extras,
    pub extras_after: Extras,
    /// The number of the file that it is kept in, as it now is.
    pub kept_as: Option<u64>,
}

impl Revision {
    /// Whether another has the same title, and changes only what this one wrote.
    pub fn leads_to(&self, next: &Revision) -> bool {
        self.title == next.title
            && self.extras_after == next.extras_after
            && next.before.iter().all(|change| self.after.contains(change))
    }

    /// Makes one edit of this and one that it [leads to](Self::leads_to).
    pub fn absorb(&mut self, next: Revision) {
        self.after.retain(|change| !next.before.contains(change));
        self.after.extend(next.after);
        self.kept_as = None;
    }
}

#[derive(Default)]
pub(super) struct Revisions {
    pub done: Vec<Revision>,
    pub undone: Vec<Revision>,
    /// How many times files have been written from a draft.
    pub count: u64,
    /// The folder that they are kept in, if they are to outlast the session.
    pub kept_in: Option<PathBuf>,
    /// Those that the game had when it was opened, before any edit by any means.
    pub first_rules: Option<Arc<Rules>>,
}
