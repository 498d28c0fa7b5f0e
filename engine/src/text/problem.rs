//! Mistakes in a designer's files, and how they are shown.

use super::{Sources, Span};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::fmt;
use std::ops::Range;

pub type Result<T, E = Problem> = std::result::Result<T, E>;

/// The most mistakes that one report holds.
pub(crate) const MOST_SHOWN: usize = 200;

/// Text with a `?` for each byte of any character that a terminal would act on, so that offsets hold.
pub(crate) fn tame(text: &str) -> String {
    let acts = |c: char| {
        c.is_control() && c != '\t' || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars()
        .flat_map(
            |c| if acts(c) { std::iter::repeat_n('?', c.len_utf8()) } else { std::iter::repeat_n(c, 1) },
        )
        .collect()
}

/// Something wrong, with its place still a byte span. [`Sources::report`] makes it readable.
#[derive(Clone, Debug)]
pub struct Problem(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    message: String,
    span: Option<Span>,
    hint: Option<String>,
    notes: Vec<(Span, String)>,
    warning: bool,
}

impl Problem {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            message: message.into(),
            span: None,
            hint: None,
            notes: vec![],
            warning: false,
        }))
    }

    /// Sets the place, unless a more exact one in a file is already known.
    pub(crate) fn at(mut self, span: Span) -> Self {
        if !self.is_placed() {
            self.0.span = Some(span);
        }
        self
    }

    pub(crate) fn is_placed(&self) -> bool {
        self.0.span.is_some_and(|span| span.file < Span::BUILT_IN.file)
    }

    pub(crate) fn lies_in(&self, outer: Span) -> bool {
        self.0
            .span
            .is_some_and(|span| span.file == outer.file && (outer.start..=outer.end).contains(&span.start))
    }

    pub(crate) fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Adds a second place that bears on the problem. Long chains keep their first few.
    pub(crate) fn note(mut self, span: Span, text: impl Into<String>) -> Self {
        if self.0.notes.len() < 8 && !self.0.notes.iter().any(|(known, _)| *known == span) {
            self.0.notes.push((span, text.into()));
        }
        self
    }

    pub(crate) fn warning(mut self) -> Self {
        self.0.warning = true;
        self
    }

    pub(crate) fn is_warning(&self) -> bool {
        self.0.warning
    }

    /// The message and its hint on one line.
    pub fn sentence(&self) -> String {
        match &self.0.hint {
            Some(hint) => tame(&format!("{}; {hint}", self.0.message)),
            None => tame(&self.0.message),
        }
    }
}

/// A place in a file, with the text of its line.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Location {
    pub file: String,
    pub line: usize,
    pub column: usize,
    #[serde(skip)]
    source_line: String,
    #[serde(skip)]
    marked: Range<usize>,
}

impl Location {
    /// Where the bytes `range` of `text` are.
    pub fn new(file: &str, text: &str, range: Range<usize>) -> Self {
        let start = text.floor_char_boundary(range.start);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |at| start + at);
        let end = text.floor_char_boundary(range.end.clamp(start, line_end));
        Self {
            file: tame(file),
            line: text[..line_start].bytes().filter(|&byte| byte == b'\n').count() + 1,
            column: text[line_start..start].chars().count() + 1,
            source_line: tame(&text[line_start..line_end]),
            marked: start - line_start..end - line_start,
        }
    }

    fn snippet<'a>(&'a self, kind: AnnotationKind, label: Option<&'a str>) -> Group<'a> {
        Group::with_level(Level::ERROR).element(self.element(kind, label))
    }

    fn element<'a>(
        &'a self,
        kind: AnnotationKind,
        label: Option<&'a str>,
    ) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
        Snippet::source(&self.source_line)
            .path(&self.file)
            .line_start(self.line)
            .annotation(kind.span(self.marked.clone()).label(label))
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// One mistake or warning, ready to show.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Diagnostic {
    pub warning: bool,
    pub message: String,
    pub location: Option<Location>,
    pub hint: Option<String>,
    /// Other places that bear on it.
    pub notes: Vec<(Location, String)>,
}

impl Diagnostic {
    /// An error at one place.
    pub fn at(location: Location, message: impl Into<String>, hint: Option<String>) -> Self {
        Self { warning: false, message: message.into(), location: Some(location), hint, notes: vec![] }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.location.is_none() && self.notes.is_empty() && !self.warning {
            let hint = self.hint.as_ref().map_or(String::new(), |hint| format!("; {hint}"));
            return write!(f, "{}{hint}", self.message);
        }
        let level = if self.warning { Level::WARNING } else { Level::ERROR };
        let mut main = Group::with_title(level.primary_title(&self.message));
        if let Some(location) = &self.location {
            main = main.element(location.element(AnnotationKind::Primary, None));
        }
        if let Some(hint) = &self.hint {
            main = main.element(Level::HELP.message(hint));
        }
        let notes = self.notes.iter().map(|(place, text)| place.snippet(AnnotationKind::Context, Some(text)));
        let groups: Vec<Group<'_>> = std::iter::once(main).chain(notes).collect();
        f.write_str(&Renderer::plain().render(&groups))
    }
}

/// Everything that was found wrong in one go, in file order.
#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error, serde::Serialize)]
#[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n\n"))]
pub struct Report(pub Vec<Diagnostic>);

impl Sources {
    /// Makes problems readable. `typed` is the text that spans in no file refer to, if any.
    pub fn report(&self, mut problems: Vec<Problem>, typed: Option<&str>) -> Report {
        problems.sort_by_key(|problem| (problem.0.warning, problem.0.span));
        problems.dedup_by(|a, b| a.0.span == b.0.span && a.0.message == b.0.message);
        let locate = |span: Span| match typed {
            Some(text) if span.file == Span::TYPED => {
                Some(Location::new("<input>", text, span.start as usize..span.end as usize))
            }
            _ => self.locate(span),
        };
        let diagnostics = problems.into_iter().take(MOST_SHOWN).map(|Problem(details)| Diagnostic {
            warning: details.warning,
            location: details.span.and_then(locate),
            notes: details
                .notes
                .into_iter()
                .filter_map(|(span, text)| Some((locate(span)?, tame(&text))))
                .collect(),
            message: details.message.lines().map(tame).collect::<Vec<_>>().join("\n"),
            hint: details.hint.as_deref().map(tame),
        });
        Report(diagnostics.collect())
    }
}
