//! A draft, with the rules that its files gave before it was begun.

use super::toml_text::{has, with_sections};
use crate::failure::{Failure, Result};
use crate::files::{Homes, Splice, has_extension, read_text};
use crate::library::{FileInBundle, Mention, deciding_mention, first_mistake};
use crate::session::{Draft, Session};
use sandtable_engine::game::Speaker;
use sandtable_engine::pack::{Rules, is_library, limits};
use sandtable_engine::state::{CardId, State};
use sandtable_engine::text::SourceFile;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) struct Editor<'s> {
    pub draft: Draft,
    /// Without any `--change`.
    pub rules: Arc<Rules>,
    pub homes: Homes,
    /// Only for wording values.
    state: &'s State,
}

pub(super) fn unwritable(path: &str) -> Failure {
    Failure::new(format!("{path} is laid out in a way that this panel cannot write; change it as text"))
}

impl<'s> Editor<'s> {
    pub fn new(session: &'s Session, state: &'s State) -> Result<Self> {
        let draft = session.draft("")?;
        let (bundle, homes) = draft.bundle()?;
        let in_force = session.game()?.latest_rules();
        let rules =
            if in_force.bundle == bundle { Arc::clone(in_force) } else { draft.library.compile(bundle)? };
        Ok(Self { draft, rules, homes, state })
    }

    pub fn speaker<'a>(&'a self, rules: &'a Rules) -> Speaker<'a> {
        Speaker::new(rules, self.state)
    }

    pub fn card(&self, id: &str) -> Result<CardId> {
        Ok(self.rules.lookup(None).card(id)?)
    }

    pub fn pack_of(&self, card: CardId) -> usize {
        self.rules.names.cards.pack(card.index()).0 as usize
    }

    /// Fails if a pack's files would name something of another, and so not load without it.
    pub fn require_within(&self, pack: usize, thing: &str, its_pack: usize) -> Result<()> {
        if its_pack == 0 || its_pack == pack {
            return Ok(());
        }
        let other = &self.rules.packs[its_pack];
        Err(Failure::new(format!(
            "`{thing}` belongs to the pack {other}, so only that pack's cards may use it"
        )))
    }

    /// The rules as the draft now has them.
    pub fn load(&self) -> Result<Arc<Rules>> {
        let loaded = self.draft.library.compile(self.draft.bundle()?.0);
        loaded.map_err(|report| Failure::new(format!("nothing is changed: {}", first_mistake(&report))))
    }

    /// Where a card's key is decided. With no key, where the card is defined.
    pub fn mention(&self, card: CardId, key: &str) -> Result<Mention<'_>> {
        let path = self.rules.sources.path(self.rules.names.cards.span(card.index()));
        deciding_mention(&self.rules, card, key).ok_or_else(|| unwritable(path))
    }

    /// The card file that stands for a sheet, if that is what a file is.
    pub fn sheet_behind(&self, file: FileInBundle<'_>) -> Option<&SourceFile> {
        let mut sources = self.rules.bundle.packs[file.pack].files.iter();
        sources.find(|source| source.path == file.path && source.sheet().is_some())
    }

    /// Where a pack takes new sections: with a card if it can, or else with its last card, or anywhere.
    pub fn file_for_more(&self, pack: usize, near: Option<CardId>) -> Result<FileInBundle<'_>> {
        let rules = &*self.rules;
        let contents = rules.bundle.packs.get(pack).ok_or_else(|| Failure::new("there is no such pack"))?;
        let mut files: Vec<&str> = Vec::new();
        for file in contents.files.iter().filter(|file| file.sheet().is_none() && !is_library(&file.path)) {
            if has_extension(Path::new(&file.path), &["toml"]) {
                files.push(&file.path);
            }
        }
        let mut cards: Vec<CardId> = rules.card_ids().collect();
        cards.extend(near);
        let mut paths =
            cards.iter().rev().map(|card| rules.sources.path(rules.names.cards.span(card.index())));
        match paths.find(|path| files.contains(path)).or(files.first().copied()) {
            Some(path) => Ok(FileInBundle { pack, path }),
            None => Err(Failure::new(format!(
                "{} is only a sheet; add to it in your spreadsheet program, and save it",
                contents.name
            ))),
        }
    }

    /// The last file to have something under some keys.
    pub fn file_with(&self, keys: &[&str]) -> Option<FileInBundle<'_>> {
        let mut last = None;
        for (pack, contents) in self.rules.bundle.packs.iter().enumerate() {
            for file in contents.files.iter().filter(|file| file.sheet().is_none()) {
                if has_extension(Path::new(&file.path), &["toml"]) && has(&file.text, keys) {
                    last = Some(FileInBundle { pack, path: &file.path });
                }
            }
        }
        last
    }

    pub fn path_of(&self, file: FileInBundle<'_>) -> Result<PathBuf> {
        Ok(self.draft.library.make_editable(&self.homes, file)?.path)
    }

    /// Makes a file's text, as the draft has it, into what `edit` gives for that.
    pub fn rewrite(&self, file: FileInBundle<'_>, edit: impl FnOnce(&str) -> Option<String>) -> Result<()> {
        let host = self.draft.library.host();
        let path = self.path_of(file)?;
        let old = read_text(host, &path, limits::FILE_BYTES)?;
        let new = edit(&old).ok_or_else(|| unwritable(file.path))?;
        Splice::between(&old, &new).write(host, &path)
    }

    pub fn append(&self, file: FileInBundle<'_>, sections: &str) -> Result<()> {
        self.rewrite(file, |old| with_sections(old, sections))
    }
}
