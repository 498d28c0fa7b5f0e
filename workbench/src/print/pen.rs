//! Collects a drawing's SVG, and sets text in an area as large as will fit.

use super::area::Area;
use super::colour::Colour;
use super::fonts::{Fonts, Typeface};
use super::layout::{Paragraph, TextLine, TextRun, WideWords, lay_out};
use super::markup::escape;
use std::fmt::{Display, Write};

/// The least height of type, in millimetres: about 5 points.
const SMALLEST: f32 = 1.8;
/// From the top of a line to its baseline, in ems.
const ASCENT: f32 = 0.95;

#[derive(Clone, Copy)]
pub struct TextStyle {
    pub typeface: Typeface,
    /// Its height in millimetres, before any shrinking.
    pub size: f32,
    /// `None` leaves it to a template.
    pub colour: Option<Colour>,
    /// How much of the spare width goes on the left.
    pub across: f32,
    /// How much of the spare height goes above.
    pub down: f32,
}

impl TextStyle {
    pub fn centred(typeface: Typeface, size: f32, colour: Colour) -> Self {
        Self { typeface, size, colour: Some(colour), across: 0.5, down: 0.5 }
    }
}

/// Enough of a text for a warning to say which is meant.
pub fn excerpt(text: &str) -> String {
    text.chars().take(30).collect()
}

fn fits(line: &TextLine, size: f32, area: Area) -> bool {
    line.bottom() * size <= area.h + 0.01 && line.width * size <= area.w + 0.01
}

fn height_of(lines: &[TextLine], size: f32) -> f32 {
    lines.last().map_or(0.0, |last| last.bottom() * size)
}

/// Puts `…` in place of the last three characters.
fn end_with_ellipsis(lines: &mut [TextLine]) {
    let Some(run) = lines.last_mut().and_then(|line| line.runs.last_mut()) else { return };
    for _ in 0..3 {
        run.text.pop();
    }
    run.text.push('…');
}

/// A drawing being made.
pub struct Pen<'f> {
    fonts: &'f Fonts,
    pub svg: String,
    /// An excerpt of each text that had to be cut short.
    pub cut_texts: Vec<String>,
}

impl<'f> Pen<'f> {
    pub fn new(fonts: &'f Fonts) -> Self {
        Self { fonts, svg: String::new(), cut_texts: vec![] }
    }

    pub fn draw(&mut self, markup: impl Display) {
        _ = write!(self.svg, "{markup}");
    }

    /// How wide some text is on one line, in ems.
    pub fn width(&self, text: &str, typeface: Typeface) -> f32 {
        let lines = lay_out(self.fonts, &[Paragraph::plain(text)], typeface, f32::MAX, WideWords::Overhang);
        lines.first().map_or(0.0, |line| line.width)
    }

    /// How tall some text is at its full size.
    pub fn height(&self, paragraphs: &[Paragraph], style: TextStyle, width: f32) -> f32 {
        let lines = lay_out(self.fonts, paragraphs, style.typeface, width / style.size, WideWords::Split);
        height_of(&lines, style.size)
    }

    pub fn label(&mut self, text: &str, style: TextStyle, area: Area) {
        self.write(&[Paragraph::plain(text)], style, area);
    }

    /// Writes text as large as it fits. What does not fit at the least size ends in `…`, and is noted.
    pub fn write(&mut self, paragraphs: &[Paragraph], style: TextStyle, area: Area) {
        let least = SMALLEST.min(style.size);
        let mut size = style.size;
        let mut lines = loop {
            let wide_words = if size == least { WideWords::Split } else { WideWords::Overhang };
            let lines = lay_out(self.fonts, paragraphs, style.typeface, area.w / size, wide_words);
            if size == least || lines.iter().all(|line| fits(line, size, area)) {
                break lines;
            }
            size = least.max(size * 0.95);
        };
        let fitting = lines.iter().take_while(|line| fits(line, size, area)).count();
        if fitting < lines.len() || paragraphs.iter().any(Paragraph::is_too_long) {
            self.cut_texts.push(excerpt(&paragraphs[0].to_string()));
            lines.truncate(fitting);
            end_with_ellipsis(&mut lines);
        }
        self.draw_lines(&lines, TextStyle { size, ..style }, area);
    }

    fn draw_lines(&mut self, lines: &[TextLine], style: TextStyle, area: Area) {
        let size = style.size;
        let spare_height = area.h - height_of(lines, size);
        let fill = match style.colour {
            Some(colour) => colour.to_string(),
            None => "currentColor".to_owned(),
        };
        for line in lines {
            let across = if line.is_right_to_left { 1.0 - style.across } else { style.across };
            let anchor = if line.is_right_to_left { "end" } else { "start" };
            let left = area.x + (area.w - line.width * size) * across;
            let y = area.y + spare_height * style.down + (line.top + ASCENT) * size;
            for TextRun { font, start, text } in &line.runs {
                let mut offset = *start;
                let mut text = escape(text);
                if line.is_right_to_left {
                    offset = line.width - start;
                    text = format!("\u{202b}{text}\u{202c}");
                }
                let x = left + offset * size;
                let family = Fonts::family(*font);
                // As a style, which outranks any that a template has.
                let css = format!(
                    "font-size:{size}px;font-family:{family};fill:{fill};text-anchor:{anchor};\
                     letter-spacing:0;word-spacing:0"
                );
                self.draw(format_args!(r#"<text x="{x}" y="{y}" style="{css}">{text}</text>"#));
            }
        }
    }
}
