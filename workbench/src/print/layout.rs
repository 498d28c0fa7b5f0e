//! Breaks paragraphs into lines of a given width. Every length here is in ems.

use super::breaks::{Segment, segments};
use super::fonts::{Fonts, Typeface};
use std::fmt;

/// From one line to the next.
const LEADING: f32 = 1.2;
const PARAGRAPH_GAP: f32 = 0.4;
/// More text than a card could hold.
const MOST_BYTES: usize = 8000;

/// Text, with a few words in bold before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Paragraph {
    pub lead: String,
    pub text: String,
}

impl Paragraph {
    pub fn new(lead: impl Into<String>, text: impl Into<String>) -> Self {
        Self { lead: lead.into(), text: text.into() }
    }

    /// One with no lead.
    pub fn plain(text: impl Into<String>) -> Self {
        Self::new("", text)
    }

    /// Whether its end is left out, however much room there is.
    pub fn is_too_long(&self) -> bool {
        self.lead.len().max(self.text.len()) > MOST_BYTES
    }

    fn is_right_to_left(&self) -> bool {
        let whole = format!("{}{}", self.lead, self.text);
        matches!(unicode_bidi::get_base_direction(whole.as_str()), unicode_bidi::Direction::Rtl)
    }
}

impl fmt::Display for Paragraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} {}", self.lead, self.text).trim())
    }
}

/// Words in one font, with how far along their line they start.
pub struct TextRun {
    pub font: usize,
    pub start: f32,
    pub text: String,
}

pub struct TextLine {
    pub top: f32,
    pub width: f32,
    pub runs: Vec<TextRun>,
    pub is_right_to_left: bool,
}

impl TextLine {
    fn empty(top: f32, is_right_to_left: bool) -> Self {
        Self { top, width: 0.0, runs: vec![], is_right_to_left }
    }

    pub fn bottom(&self) -> f32 {
        self.top + LEADING
    }
}

/// What becomes of a word that is wider than a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WideWords {
    Overhang,
    Split,
}

/// Fills the lines of one paragraph.
struct LineFiller<'a> {
    fonts: &'a Fonts,
    width: f32,
    wide_words: WideWords,
    /// The width of a space between two fonts.
    space: f32,
    full_lines: &'a mut Vec<TextLine>,
    line: TextLine,
}

impl LineFiller<'_> {
    fn add_text(&mut self, typeface: Typeface, text: &str) {
        for segment in segments(&text[..text.floor_char_boundary(MOST_BYTES)]) {
            let measure = self.fonts.measure(typeface, segment.text);
            let must_split = self.wide_words == WideWords::Split && measure.width > self.width;
            if measure.is_complete && !must_split {
                self.add_segment(typeface, segment);
                continue;
            }
            // Letter by letter if it is too wide, or else a font at a time.
            let fonts = self.fonts;
            let font_of = |letter: &str| fonts.measure(typeface, letter).font;
            let letters: Vec<&str> = segment.text.split_inclusive(|_| true).collect();
            let mut follows_space = segment.follows_space;
            for part in letters.chunk_by(|a, b| !must_split && font_of(a) == font_of(b)) {
                self.add_segment(typeface, Segment { text: &part.concat(), follows_space });
                follows_space = false;
            }
        }
    }

    fn add_segment(&mut self, typeface: Typeface, segment: Segment<'_>) {
        let measure = self.fonts.measure(typeface, segment.text);
        let is_first = self.line.runs.is_empty();
        let mut gap = if segment.follows_space && !is_first { self.space } else { 0.0 };
        if !is_first && self.line.width + gap + measure.width > self.width {
            let next = TextLine::empty(self.line.bottom(), self.line.is_right_to_left);
            self.full_lines.push(std::mem::replace(&mut self.line, next));
            gap = 0.0;
        }
        match self.line.runs.last_mut() {
            Some(run) if run.font == measure.font => {
                if gap > 0.0 {
                    run.text.push(' ');
                    gap = self.fonts.measure(typeface, " ").width;
                }
                run.text.push_str(segment.text);
            }
            _ => {
                let start = self.line.width + gap;
                self.line.runs.push(TextRun { font: measure.font, start, text: segment.text.to_owned() });
            }
        }
        self.line.width += gap + measure.width;
    }

    fn finish(self) {
        if !self.line.runs.is_empty() {
            self.full_lines.push(self.line);
        }
    }
}

pub fn lay_out(
    fonts: &Fonts,
    paragraphs: &[Paragraph],
    typeface: Typeface,
    width: f32,
    wide_words: WideWords,
) -> Vec<TextLine> {
    let space = fonts.measure(typeface, " ").width;
    let mut lines: Vec<TextLine> = Vec::new();
    for paragraph in paragraphs {
        let top = lines.last().map_or(0.0, |last| last.bottom() + PARAGRAPH_GAP);
        let line = TextLine::empty(top, paragraph.is_right_to_left());
        let mut filler = LineFiller { fonts, width, wide_words, space, full_lines: &mut lines, line };
        filler.add_text(Typeface::Bold, &paragraph.lead);
        filler.add_text(typeface, &paragraph.text);
        filler.finish();
    }
    lines
}
