//! Tables of the names that a game and its packs declare.

use super::hint_allowance::HintAllowance;
use super::problem::{Problem, Result};
use super::span::Span;
use super::spelling::{did_you_mean, nearest, normal};
use super::wording::join;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A pack's position in load order. The game itself is pack 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PackId(pub u16);

#[derive(Clone, Debug)]
struct Entry {
    bare: String,
    qualified: String,
    pack: PackId,
    span: Span,
    /// Whether its bare name fits something else too.
    is_ambiguous: bool,
}

/// The names of one kind of thing, numbered in the order they were added.
///
/// A bare name means the asking pack's own thing if it has one, and otherwise the only thing of
/// that name. `pack.name` always means that pack's.
#[derive(Clone, Debug, Default)]
pub struct Names {
    noun: &'static str,
    entries: Vec<Entry>,
    by_name: FxHashMap<String, SmallVec<[u32; 2]>>,
}

impl Names {
    pub(crate) fn new(noun: &'static str) -> Self {
        Self { noun, ..Self::default() }
    }

    /// Adds a name and returns its number.
    pub(crate) fn add(&mut self, name: &str, pack: PackId, pack_name: &str, span: Span) -> usize {
        let index = self.entries.len();
        let bare = normal(name).into_owned();
        let qualified = format!("{}.{bare}", normal(pack_name));
        let keys = [bare.clone(), qualified.clone()];
        self.entries.push(Entry { bare, qualified, pack, span, is_ambiguous: false });
        for key in keys {
            if let Some(&first) = self.by_name.get(&key).and_then(|indices| indices.first()) {
                // Any between these two was marked when it was added.
                for sharer in [first as usize, index] {
                    let entry = &mut self.entries[sharer];
                    entry.is_ambiguous |= entry.bare == key;
                }
            }
            self.by_name.entry(key).or_default().push(index as u32);
        }
        index
    }

    /// The number of a name that all packs share, added if it is new.
    pub(crate) fn intern(&mut self, name: &str, span: Span) -> usize {
        self.get(name).unwrap_or_else(|| self.add(name, PackId(0), "", span))
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The shortest name that means this thing and no other.
    /// A number past the last is a stand-in for something secret.
    pub fn name(&self, index: usize) -> &str {
        let Some(entry) = self.entries.get(index) else { return "hidden" };
        if entry.is_ambiguous { &entry.qualified } else { &entry.bare }
    }

    /// The name with its pack, which stays the same whatever else is loaded.
    pub fn qualified(&self, index: usize) -> &str {
        &self.entries[index].qualified
    }

    /// A name, with its pack's only if another pack has it too.
    pub fn shortest(&self, index: usize) -> &str {
        let is_alone = self.lookup(self.name(index), None).is_ok_and(|found| found == Some(index));
        if is_alone { self.name(index) } else { self.qualified(index) }
    }

    pub fn span(&self, index: usize) -> Span {
        self.entries[index].span
    }

    pub fn pack(&self, index: usize) -> PackId {
        self.entries[index].pack
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.name(index))
    }

    /// The numbers of everything with this name, in any pack.
    fn indices_of(&self, name: &str) -> &[u32] {
        // Most names are in their normal spelling already.
        match self.by_name.get(name).or_else(|| self.by_name.get(&*normal(name))) {
            Some(indices) => indices.as_slice(),
            None => &[],
        }
    }

    /// The first thing of this name, whichever pack it is in.
    pub fn get(&self, name: &str) -> Option<usize> {
        self.indices_of(name).first().map(|&index| index as usize)
    }

    /// What `name` means to `pack`, or to someone outside all packs. Fails when it fits two.
    pub fn lookup(&self, name: &str, pack: Option<PackId>) -> Result<Option<usize>> {
        let found = self.indices_of(name);
        if found.len() < 2 {
            return Ok(found.first().map(|&index| index as usize));
        }
        for &index in found {
            if Some(self.pack(index as usize)) == pack {
                return Ok(Some(index as usize));
            }
        }
        Err(self.ambiguity(name, found))
    }

    fn ambiguity(&self, name: &str, indices: &[u32]) -> Problem {
        let mut problem = Problem::new(format!("`{name}` fits more than one {}", self.noun));
        let mut spellings = Vec::new();
        for &index in indices {
            spellings.push(format!("`{}`", self.qualified(index as usize)));
            problem = problem.note(self.span(index as usize), "one is defined here");
        }
        problem.hint(format!("write {}", join(&spellings, "or")))
    }

    /// Like [`Names::lookup`], but an unknown name is a problem too.
    pub fn find(&self, name: &str, pack: Option<PackId>) -> Result<usize> {
        self.lookup(name, pack)?.ok_or_else(|| {
            Problem::new(format!("there is no {} `{name}`", self.noun)).hint(self.hint_for_unknown(name))
        })
    }

    fn hint_for_unknown(&self, name: &str) -> String {
        // The hooks of a general script are a trait under its file name, which no card can have.
        let usable = || self.iter().filter(|known| !known.ends_with(".rhai"));
        let stem = name.trim_end_matches(".rhai");
        match self.noun {
            "script" if !HintAllowance::is_used_up() => match nearest(name, usable()) {
                Some(known) => format!("did you mean `{known}`?"),
                None => format!(
                    "the file {stem}.rhai is missing; put it among the files of this game or pack, \
                     or correct the name"
                ),
            },
            "trait" if usable().next().is_none() => format!(
                "no file declares a trait; add the missing file, or write [traits.{stem}] with its hooks in \
                 {stem}.rhai"
            ),
            _ => did_you_mean(name, usable()),
        }
    }
}
