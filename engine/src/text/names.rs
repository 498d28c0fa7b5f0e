//! Names as people write them: any letter case, scoped to a pack, and sometimes misspelt.

use super::{Problem, Result, Span};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::borrow::Cow;

/// A pack's position in load order. The game itself is pack 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PackId(pub u16);

/// The one spelling of a name: lower case, with `_` for spaces and hyphens.
pub fn normal(name: &str) -> Cow<'_, str> {
    if name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'.')) {
        return Cow::Borrowed(name);
    }
    let words = name.split(|c: char| c.is_whitespace() || c == '-').filter(|word| !word.is_empty());
    Cow::Owned(words.collect::<Vec<_>>().join("_").to_lowercase())
}

/// The known name that `wrong` is most likely a slip for.
pub fn nearest<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> Option<String> {
    let wrong: String = wrong.to_lowercase().chars().take(64).collect();
    let allowed = (wrong.chars().count() + 1) / 3;
    let distance = |name: &str| {
        let name = name.to_lowercase();
        let contained =
            wrong.len() >= 3 && name.len() >= 3 && (name.contains(&wrong) || wrong.contains(&name));
        let edits = strsim::osa_distance(&wrong, &name);
        (edits <= allowed.max(1) || contained).then_some((edits, name.len().abs_diff(wrong.len())))
    };
    let scored =
        known.into_iter().filter_map(|name| Some((distance(name.as_ref())?, name.as_ref().to_owned())));
    scored.min().map(|(_, name)| name)
}

/// A hint for an unknown name: the nearest known one, or else the list of them.
pub fn did_you_mean<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> String {
    const LISTED: usize = 20;
    let mut known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    if let Some(name) = nearest(wrong, &known) {
        return format!("did you mean `{name}`?");
    }
    known.dedup();
    match known.len() {
        0 => "there are none".to_owned(),
        1..=LISTED => format!("expected {}", join(&known, "or")),
        all => format!("expected one of {} and {} more", known[..LISTED].join(", "), all - LISTED),
    }
}

/// "a, b and c", with `last` as the final joining word.
pub fn join<S: AsRef<str>>(items: &[S], last: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => (*only).to_owned(),
        Some((end, rest)) => format!("{} {last} {end}", rest.join(", ")),
    }
}

#[derive(Clone, Debug)]
struct Entry {
    bare: String,
    qualified: String,
    pack: PackId,
    span: Span,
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
        for key in [&bare, &qualified] {
            self.by_name.entry(key.clone()).or_default().push(index as u32);
        }
        self.entries.push(Entry { bare, qualified, pack, span });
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
        if self.all(&entry.bare).len() > 1 { &entry.qualified } else { &entry.bare }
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

    fn all(&self, name: &str) -> &[u32] {
        self.by_name.get(name).or_else(|| self.by_name.get(&*normal(name))).map_or(&[], |found| found)
    }

    /// The first thing of this name, whichever pack it is in.
    pub fn get(&self, name: &str) -> Option<usize> {
        self.all(name).first().map(|&index| index as usize)
    }

    /// What `name` means to `pack`, or to someone outside all packs. Fails when it fits two.
    pub fn lookup(&self, name: &str, pack: Option<PackId>) -> Result<Option<usize>> {
        let found = self.all(name);
        if found.len() < 2 {
            return Ok(found.first().map(|&index| index as usize));
        }
        let indices = found.iter().map(|&index| index as usize);
        if let Some(own) = indices.clone().find(|&index| Some(self.entries[index].pack) == pack) {
            return Ok(Some(own));
        }
        let spellings: Vec<String> =
            indices.clone().map(|index| format!("`{}`", self.qualified(index))).collect();
        let problem = Problem::new(format!("`{name}` fits more than one {}", self.noun))
            .hint(format!("write {}", join(&spellings, "or")));
        Err(indices.fold(problem, |problem, index| problem.note(self.span(index), "one is defined here")))
    }

    /// Like [`Names::lookup`], but an unknown name is a problem too.
    pub fn find(&self, name: &str, pack: Option<PackId>) -> Result<usize> {
        self.lookup(name, pack)?.ok_or_else(|| {
            Problem::new(format!("there is no {} `{name}`", self.noun)).hint(did_you_mean(name, self.iter()))
        })
    }
}

/// Text with its first letter in capitals.
pub fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}
