//! What designers write, as text: the files, places in them, names, and messages about mistakes.

mod names;
mod problem;

pub use names::{Names, PackId, capitalised, did_you_mean, join, nearest, normal};
pub use problem::{Diagnostic, Location, Problem, Report, Result};
pub(crate) use problem::{MOST_SHOWN, tame};

/// A stretch of bytes in one of the [`Sources`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub(crate) file: u32,
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    /// The file number of text that came from no file, such as a line typed at the prompt.
    pub(crate) const TYPED: u32 = u32::MAX;
    /// Where things that the engine itself declares are said to be.
    pub(crate) const BUILT_IN: Span = Span { file: u32::MAX - 1, start: 0, end: 0 };

    pub(crate) fn new(file: u32, range: std::ops::Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    /// The bytes `range` of this span, kept inside it.
    pub(crate) fn part(self, range: std::ops::Range<usize>) -> Self {
        let at = |offset: usize| self.start.saturating_add(offset as u32).min(self.end);
        Self { file: self.file, start: at(range.start), end: at(range.end) }
    }
}

/// A piece of text and where it stands.
#[derive(Clone, Debug)]
pub struct Text {
    pub text: String,
    pub span: Span,
}

impl Text {
    /// Text that came from no file.
    pub fn typed(text: &str) -> Self {
        Self { text: text.to_owned(), span: Span::new(Span::TYPED, 0..text.len()) }
    }

    /// `part`, which must be a slice of this text, with its own place.
    pub(crate) fn slice(&self, part: &str) -> Text {
        let start = (part.as_ptr() as usize).saturating_sub(self.text.as_ptr() as usize);
        Text { text: part.to_owned(), span: self.span.part(start..start + part.len()) }
    }
}

/// One file of a game or pack.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct SourceFile {
    /// The path as messages show it.
    pub path: String,
    pub text: String,
}

/// Every file that a set of rules was read from.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    pub(crate) files: Vec<SourceFile>,
}

impl Sources {
    /// The path of the file that a span is in.
    pub fn path(&self, span: Span) -> &str {
        self.files.get(span.file as usize).map_or("", |file| &file.path)
    }

    /// The file, line and column of a span; `None` for what the engine itself declares.
    pub fn locate(&self, span: Span) -> Option<Location> {
        let file = self.files.get(span.file as usize)?;
        Some(Location::new(&file.path, &file.text, span.start as usize..span.end as usize))
    }
}
