//! Sets text in an area: broken into lines, and as large as will fit.

use super::fonts::{Fonts, Style};
use super::shapes::{Area, Colour, escape};
use std::fmt::{Display, Write};

/// From one line to the next, and between paragraphs, in ems.
const LEADING: f32 = 1.2;
const PARAGRAPH_GAP: f32 = 0.4;
/// The least height of type, in millimetres: about 5 points.
const SMALLEST: f32 = 1.8;
/// More characters than a card could hold.
const MOST_CHARACTERS: usize = 8000;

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
}

impl Display for Paragraph {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(format!("{} {}", self.lead, self.text).trim())
    }
}

#[derive(Clone, Copy)]
pub struct Type {
    pub style: Style,
    /// Its height in millimetres, before any shrinking.
    pub size: f32,
    /// `None` leaves it to a template.
    pub colour: Option<Colour>,
    /// How much of the spare width goes on the left, and of the spare height above.
    pub across: f32,
    pub down: f32,
}

impl Type {
    pub fn centred(style: Style, size: f32, colour: Colour) -> Self {
        Self { style, size, colour: Some(colour), across: 0.5, down: 0.5 }
    }
}

/// Words in one font, with how far along their line they start.
struct Run {
    font: usize,
    start: f32,
    text: String,
}

/// In ems.
#[derive(Default)]
struct Line {
    top: f32,
    width: f32,
    runs: Vec<Run>,
    is_backward: bool,
}

/// The pieces of some text that a line may break between, each with whether a space comes before it.
fn pieces(text: &str) -> impl Iterator<Item = (&str, bool)> {
    // The scripts of East Asia have no spaces, and break between any two characters.
    let stands_alone = |letter: char| ('\u{2e80}'..='\u{9fff}').contains(&letter);
    let text = &text[..text.floor_char_boundary(MOST_CHARACTERS)];
    text.split(' ').flat_map(move |word| {
        word.split_inclusive(stands_alone).enumerate().map(|(at, piece)| (piece, at == 0))
    })
}

/// A drawing being made.
pub struct Pen<'f> {
    fonts: &'f Fonts,
    pub svg: String,
    /// The start of each text that had to be cut short.
    pub cut: Vec<String>,
}

impl<'f> Pen<'f> {
    pub fn new(fonts: &'f Fonts) -> Self {
        Self { fonts, svg: String::new(), cut: vec![] }
    }

    pub fn draw(&mut self, markup: impl Display) {
        _ = write!(self.svg, "{markup}");
    }

    /// Text broken to a width in ems. A word that is too wide is split if it may be, or else overhangs.
    fn lines(&self, paragraphs: &[Paragraph], style: Style, width: f32, may_split: bool) -> Vec<Line> {
        let (mut lines, space) = (Vec::<Line>::new(), self.fonts.measure(style, " ").width);
        for Paragraph { lead, text } in paragraphs {
            let top = lines.last().map_or(0.0, |last| last.top + LEADING + PARAGRAPH_GAP);
            let is_backward = matches!(
                unicode_bidi::get_base_direction(format!("{lead}{text}").as_str()),
                unicode_bidi::Direction::Rtl
            );
            let mut line = Line { top, is_backward, ..Line::default() };
            let mut add = |style: Style, piece: &str, is_spaced: bool| {
                let measure = self.fonts.measure(style, piece);
                let mut gap = if is_spaced && !line.runs.is_empty() { space } else { 0.0 };
                if line.width + gap + measure.width > width && !line.runs.is_empty() {
                    let next = Line { top: line.top + LEADING, is_backward, ..Line::default() };
                    lines.push(std::mem::replace(&mut line, next));
                    gap = 0.0;
                }
                match line.runs.last_mut().filter(|run| run.font == measure.font) {
                    Some(run) => {
                        run.text.extend([if gap > 0.0 { " " } else { "" }, piece]);
                        gap = if gap > 0.0 { self.fonts.measure(style, " ").width } else { 0.0 };
                    }
                    None => line.runs.push(Run {
                        font: measure.font,
                        start: line.width + gap,
                        text: piece.to_owned(),
                    }),
                }
                line.width += gap + measure.width;
            };
            for (style, part) in [(Style::Bold, lead), (style, text)] {
                for (piece, is_spaced) in pieces(part) {
                    let measure = self.fonts.measure(style, piece);
                    let is_too_wide = may_split && measure.width > width;
                    if is_too_wide || !measure.is_whole {
                        // Letter by letter, or else a font at a time.
                        let letters: Vec<&str> = piece.split_inclusive(|_| true).collect();
                        let font = |letter: &str| self.fonts.measure(style, letter).font;
                        for (at, part) in
                            letters.chunk_by(|a, b| !is_too_wide && font(a) == font(b)).enumerate()
                        {
                            add(style, &part.concat(), is_spaced && at == 0);
                        }
                    } else {
                        add(style, piece, is_spaced);
                    }
                }
            }
            lines.extend((!line.runs.is_empty()).then_some(line));
        }
        lines
    }

    /// How wide some text is on one line, in ems.
    pub fn width(&self, text: &str, style: Style) -> f32 {
        self.lines(&[Paragraph::new("", text)], style, f32::MAX, false).first().map_or(0.0, |line| line.width)
    }

    /// How tall some text is at its full size.
    pub fn height(&self, paragraphs: &[Paragraph], kind: Type, width: f32) -> f32 {
        self.lines(paragraphs, kind.style, width / kind.size, true)
            .last()
            .map_or(0.0, |last| (last.top + LEADING) * kind.size)
    }

    pub fn label(&mut self, text: &str, kind: Type, area: Area) {
        self.write(&[Paragraph::new("", text)], kind, area);
    }

    /// Writes text as large as it fits. What does not fit at the least size ends in `…`, and is noted.
    pub fn write(&mut self, paragraphs: &[Paragraph], kind: Type, area: Area) {
        let (mut size, least) = (kind.size, SMALLEST.min(kind.size));
        let fits = |line: &Line, size: f32| {
            (line.top + LEADING) * size <= area.h + 0.01 && line.width * size <= area.w + 0.01
        };
        let mut lines = loop {
            let lines = self.lines(paragraphs, kind.style, area.w / size, size == least);
            if size == least || lines.iter().all(|line| fits(line, size)) {
                break lines;
            }
            size = least.max(size * 0.95);
        };
        let kept = lines.iter().take_while(|line| fits(line, size)).count();
        if kept < lines.len()
            || paragraphs.iter().any(|it| it.lead.len().max(it.text.len()) > MOST_CHARACTERS)
        {
            self.cut.push(paragraphs[0].to_string().chars().take(30).collect());
            lines.truncate(kept);
            if let Some(run) = lines.last_mut().and_then(|line| line.runs.last_mut()) {
                run.text.truncate(run.text.char_indices().rev().nth(2).map_or(0, |(at, _)| at));
                run.text.push('…');
            }
        }
        let spare = area.h - lines.last().map_or(0.0, |last| (last.top + LEADING) * size);
        let fill = kind.colour.map_or("currentColor".to_owned(), |colour| colour.to_string());
        for line in lines {
            let across = if line.is_backward { 1.0 - kind.across } else { kind.across };
            let (left, y) = (
                area.x + (area.w - line.width * size) * across,
                area.y + spare * kind.down + (line.top + 0.95) * size,
            );
            for Run { font, start, text } in line.runs {
                let (x, anchor, text) = match line.is_backward {
                    true => (
                        left + (line.width - start) * size,
                        "end",
                        format!("\u{202b}{}\u{202c}", escape(&text)),
                    ),
                    false => (left + start * size, "start", escape(&text)),
                };
                // As a style, which outranks any that a template has.
                let style = format!(
                    "font-size:{size}px;font-family:{};fill:{fill};text-anchor:{anchor};letter-spacing:0;word-spacing:0",
                    Fonts::family(font)
                );
                self.draw(format_args!(r#"<text x="{x}" y="{y}" style="{style}">{text}</text>"#));
            }
        }
    }
}
