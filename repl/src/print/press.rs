//! Makes each drawing, and keeps note of whatever would not come out as it should.

use super::face::Face;
use super::gallery::Gallery;
use super::shapes::{Area, Picture, document};
use super::text::Pen;
use super::{CARD, card};
use crate::failure::{Failure, Result};
use crate::files::Homes;
use resvg::usvg::{Group, Node, Tree};
use sandtable_engine::pack::Rules;
use sandtable_engine::text::{Diagnostic, Report, join};
use std::collections::BTreeSet;
use std::path::Path;

const MOST_WARNINGS: usize = 200;

pub struct Press<'a> {
    pub(super) rules: &'a Rules,
    gallery: Gallery<'a>,
    /// What has been said already, since a card may be drawn many times.
    said: BTreeSet<String>,
    warnings: Vec<Diagnostic>,
}

/// Calls `see` on each piece of text in a drawing.
fn each_text(group: &Group, see: &mut dyn FnMut(&resvg::usvg::Text)) {
    for node in group.children() {
        match node {
            Node::Group(inner) => each_text(inner, see),
            Node::Text(text) => see(text),
            _ => {}
        }
    }
}

impl<'a> Press<'a> {
    /// Reads every picture, template and font that the cards name, and reports all that is wrong with them.
    pub fn new(rules: &'a Rules, homes: &'a Homes) -> Result<Self, Report> {
        let mut gallery =
            Gallery::new(rules, homes, rules.card_ids().map(|card| rules.printing(&rules[card])));
        match std::mem::take(&mut gallery.mistakes) {
            mistakes if mistakes.is_empty() => {
                Ok(Self { rules, gallery, said: BTreeSet::new(), warnings: vec![] })
            }
            mistakes => Err(Report(mistakes)),
        }
    }

    /// Whether a file is one of the pictures or templates in use.
    pub(super) fn has_read(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|whole| self.gallery.paths.contains(&whole))
    }

    pub(super) fn warn(&mut self, face: Option<&Face>, message: String, hint: &str) {
        if self.said.insert(message.clone()) && self.warnings.len() < MOST_WARNINGS {
            let location = face.and_then(|face| self.rules.sources.locate(self.rules[face.card].about.span));
            let message = sandtable_engine::pack::printable(&message);
            self.warnings.push(Diagnostic {
                warning: true,
                message,
                location,
                hint: Some(hint.to_owned()),
                notes: vec![],
            });
        }
    }

    pub fn warnings(mut self) -> Vec<Diagnostic> {
        for family in std::mem::take(&mut self.gallery.unknown_fonts).into_inner().unwrap_or_default() {
            let hint = "no system font is used; name its file in `print.fonts`";
            self.warn(None, format!("there is no font {family}, so DejaVu Sans stands in for it"), hint);
        }
        if let more @ 1.. = self.said.len() - self.warnings.len() {
            let message = format!("{more} more warnings are not shown");
            self.warnings.push(Diagnostic {
                warning: true,
                message,
                location: None,
                hint: None,
                notes: vec![],
            });
        }
        self.warnings
    }

    /// Checks a whole SVG file for text that was cut, runs off it or has no letters in the font.
    fn finish(&mut self, svg: &str, cut: &[String], face: Option<&Face>) -> Result<Tree> {
        let subject = face.map_or("the game".to_owned(), |face| format!("`{}`", face.id));
        let file = face
            .and_then(|face| face.printing.template.as_ref())
            .map_or(String::new(), |name| format!(" with {}", name.text));
        let tree = self
            .gallery
            .parse(svg)
            .map_err(|error| Failure::new(format!("{subject} cannot be drawn{file}: {error}")))?;
        let (mut lacking, mut cut, size) = (BTreeSet::new(), cut.to_vec(), tree.size());
        each_text(tree.root(), &mut |text| {
            let glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
            lacking.extend(glyphs.filter(|glyph| glyph.id.0 == 0).flat_map(|glyph| glyph.text.chars()));
            let at = text.abs_bounding_box();
            if face.is_some()
                && (at.left() < -1.0
                    || at.right() > size.width() + 1.0
                    || at.top() < -4.0
                    || at.bottom() > size.height() + 4.0)
            {
                cut.extend(text.chunks().first().map(|chunk| chunk.text().chars().take(30).collect()));
            }
        });
        for start in cut {
            let hint = "shorten it, or give it more room with a template";
            self.warn(
                face,
                format!("on {subject}, the text \"{start}…\" is too long to fit and is cut short"),
                hint,
            );
        }
        if !lacking.is_empty() {
            let letters: Vec<String> = lacking
                .iter()
                .take(12)
                .map(|&letter| format!("{letter} (U+{:04X})", letter as u32))
                .collect();
            let hint = "use other characters, or name a font that has them in `print.fonts`";
            self.warn(face, format!("on {subject}, the font lacks {}", join(&letters, "and")), hint);
        }
        Ok(tree)
    }

    /// A drawing of one area. `draw` is handed the card's picture, if it is of a card that has one.
    pub(super) fn drawing(
        &mut self,
        area: Area,
        face: Option<&Face>,
        draw: impl FnOnce(&mut Pen<'_>, Option<Picture>),
    ) -> Result<Tree> {
        let mut pen = Pen::new(&self.gallery.fonts);
        draw(&mut pen, face.and_then(|face| self.gallery.picture(&face.printing.picture)));
        let Pen { svg, cut, .. } = pen;
        self.finish(&document(area, &svg), &cut, face)
    }

    pub(super) fn front(&mut self, face: &Face) -> Result<Tree> {
        let (rules, id) = (self.rules, &face.id);
        if face.is_unexplained {
            self.warn(
                Some(face),
                format!("`{id}` does something that its card does not say"),
                "give it, and each of its traits, a `text`",
            );
        }
        let Some(template) = self.gallery.template(&face.printing.template) else {
            let draw = |pen: &mut Pen<'_>, picture| {
                card::front(pen, face, picture, &rules.about.name, rules.board.shape())
            };
            return self.drawing(Area::sized(CARD), Some(face), draw);
        };
        let mut pen = Pen::new(&self.gallery.fonts);
        template.draw(&mut pen, rules, face, self.gallery.picture(&face.printing.picture));
        let Pen { svg, cut, .. } = pen;
        for (what, place) in template.leaves_out(rules, face) {
            let name = face.printing.template.as_ref().map_or("", |name| &name.text);
            self.warn(
                Some(face),
                format!("{name} has no place for a card's {what}"),
                &format!("add a <rect id=\"card-{place}\">"),
            );
        }
        self.finish(&svg, &cut, Some(face))
    }

    /// The name of a card's back, which is empty for the usual one.
    pub(super) fn back_name(&self, face: &Face) -> String {
        let name = face.printing.back.as_ref();
        name.map(|name| format!("{}/{}", self.rules.sources.path(name.span), name.text)).unwrap_or_default()
    }

    pub(super) fn back(&mut self, face: &Face, bleed: f32) -> Result<Tree> {
        let (rules, picture) = (self.rules, self.gallery.picture(&face.printing.back));
        let draw =
            |pen: &mut Pen<'_>, _| card::back(pen, picture, &rules.about.name, rules.board.shape(), bleed);
        self.drawing(Area::sized(CARD).inset(-bleed, -bleed), None, draw)
    }
}
