//! Makes each drawing, and keeps note of whatever would not come out as it should.

use super::area::{Area, Size};
use super::board::{self, BoardPlan};
use super::card;
use super::cutouts::Cutout;
use super::face::Face;
use super::flaw::Flaw;
use super::gallery::Gallery;
use super::kit::unknown_names;
use super::markup::document;
use super::pen::{Mishaps, Pen, Slip, excerpt};
use super::scenery::Scenery;
use super::template::{Filling, Omission, Template};
use super::tree::{missing_characters, texts_in};
use crate::failure::{Failure, Result};
use crate::files::Homes;
use resvg::usvg::Tree;
use sandtable_engine::pack::{CardSize, Printing, Rules, printable};
use sandtable_engine::text::{Diagnostic, Location, Report, Span};
use std::collections::BTreeSet;
use std::path::PathBuf;

const MOST_WARNINGS: usize = 200;

pub struct Press<'a> {
    pub rules: &'a Rules,
    pub(super) gallery: Gallery<'a>,
    /// That of every card, whatever the rules say.
    card_size: Option<CardSize>,
    /// The message of every warning so far, since a card may be drawn many times.
    messages: BTreeSet<String>,
    warnings: Vec<Diagnostic>,
}

fn warning(message: String, location: Option<Location>, hint: Option<&str>) -> Diagnostic {
    Diagnostic {
        warning: true,
        message,
        location,
        hint: hint.map(str::to_owned),
        hint_in_browser: None,
        notes: vec![],
        is_omission: false,
        fails_check: false,
        runaway: None,
        stands_for_more: false,
    }
}

/// What a drawing is of, as messages name it.
fn subject(face: Option<&Face>) -> String {
    match face {
        Some(face) => format!("`{}`", face.id),
        None => "the game".to_owned(),
    }
}

/// An excerpt of each text that runs off its drawing.
fn overhanging_texts(tree: &Tree) -> Vec<String> {
    let size = tree.size();
    let mut excerpts = Vec::new();
    for text in texts_in(tree.root()) {
        let bounds = text.abs_bounding_box();
        let overhangs = bounds.left() < -1.0
            || bounds.right() > size.width() + 1.0
            || bounds.top() < -4.0
            || bounds.bottom() > size.height() + 4.0;
        if overhangs && let Some(chunk) = text.chunks().first() {
            excerpts.push(excerpt(chunk.text()));
        }
    }
    excerpts
}

/// Why a template cannot draw a card of some size, and what to do about it.
fn misfit(template: &Template, file: &str, card: Size) -> Option<Flaw> {
    let Size { w, h } = card;
    if template.shape().has_the_shape_of(card) {
        return None;
    }
    Some(Flaw::new(
        format!("a template has the shape of a card, and {file} has not that of one of {w} by {h} mm"),
        format!("give it viewBox=\"0 0 {w} {h}\", or give its cards a `print.size` of its shape"),
    ))
}

impl<'a> Press<'a> {
    /// Reads every picture, template and font that the cards name, and reports all that is wrong with them.
    /// What is only left out of a drawing is among the [warnings](Self::into_warnings).
    pub fn new(rules: &'a Rules, homes: &'a Homes) -> Result<Self, Report> {
        Self::for_size(rules, homes, None)
    }

    /// The same, for cards that are all of one size if that is given.
    pub fn for_size(rules: &'a Rules, homes: &'a Homes, size: Option<CardSize>) -> Result<Self, Report> {
        let mut press = Self::making_do(rules, Gallery::new(rules, homes));
        press.card_size = size;
        let mut mistakes = std::mem::take(&mut press.gallery.mistakes);
        if size.is_none() {
            mistakes.extend(press.misfits());
        }
        if !mistakes.is_empty() {
            return Err(Report::capped(mistakes));
        }
        let flaws = std::mem::take(&mut press.gallery.flaws);
        for (span, Flaw { message, hint }) in flaws.into_iter().chain(unknown_names(rules)) {
            press.warn_at(Some(span), &message, &printable(&hint));
        }
        Ok(press)
    }

    /// One that goes without whatever the gallery could not read.
    pub(super) fn making_do(rules: &'a Rules, gallery: Gallery<'a>) -> Self {
        Self { rules, gallery, card_size: None, messages: BTreeSet::new(), warnings: vec![] }
    }

    /// A mistake for each template that has not the shape of a card that uses it.
    fn misfits(&self) -> Vec<Diagnostic> {
        let mut seen = BTreeSet::new();
        let mut mistakes = Vec::new();
        for printing in self.rules.card_ids().map(|card| self.rules.printing(&self.rules[card])) {
            if let Some(name) = &printing.template
                && let Some(template) = self.gallery.template(Some(name))
                && let Some(Flaw { message, hint }) = misfit(template, &name.text, self.size_for(&printing))
                && seen.insert(message.clone())
                && let Some(location) = self.rules.sources.locate(name.span)
            {
                mistakes.push(Diagnostic::at(location, printable(&message), Some(hint)));
            }
        }
        mistakes
    }

    /// A card that is given no size takes that of its template's shape, or else is a poker card.
    fn size_for(&self, printing: &Printing) -> Size {
        let given = self.card_size.or(printing.size).map(Size::from);
        let by_template = || self.gallery.template(printing.template.as_ref())?.usual_size();
        given.or_else(by_template).unwrap_or(CardSize::POKER.into())
    }

    pub(super) fn size_of(&self, face: &Face) -> Size {
        self.size_for(&face.printing)
    }

    /// The real paths of the pictures, templates and fonts in use, which must not be written over.
    pub fn files_read(&self) -> &BTreeSet<PathBuf> {
        &self.gallery.files_read
    }

    pub(super) fn warn(&mut self, face: Option<&Face>, message: &str, hint: &str) {
        let span = face.map(|face| self.rules[face.card].about.span);
        self.warn_at(span, message, hint);
    }

    fn warn_at(&mut self, span: Option<Span>, message: &str, hint: &str) {
        if self.messages.insert(message.to_owned()) && self.warnings.len() < MOST_WARNINGS {
            let location = span.and_then(|span| self.rules.sources.locate(span));
            self.warnings.push(warning(printable(message), location, Some(hint)));
        }
    }

    pub fn into_warnings(mut self) -> Vec<Diagnostic> {
        let left_out = self.messages.len() - self.warnings.len();
        if left_out > 0 {
            self.warnings.push(warning(format!("{left_out} more warnings are not shown"), None, None));
        }
        self.warnings
    }

    fn parse(&self, svg: &str, face: Option<&Face>) -> Result<Tree> {
        self.gallery.parse(svg).map_err(|error| {
            let with_template = match face.and_then(|face| face.printing.template.as_ref()) {
                Some(name) => format!(" with {}", name.text),
                None => String::new(),
            };
            Failure::new(format!("{} cannot be drawn{with_template}: {error}", subject(face)))
        })
    }

    /// Checks a whole SVG file for text that was cut, runs off it or has no letters in the font.
    fn finish(&mut self, svg: &str, mishaps: Mishaps, face: Option<&Face>) -> Result<Tree> {
        let Mishaps { mut cut_texts, slips } = mishaps;
        let tree = self.parse(svg, face)?;
        let subject = subject(face);
        if face.is_some() {
            cut_texts.extend(overhanging_texts(&tree));
        }
        for start in cut_texts {
            let message = format!("on {subject}, the text \"{start}…\" is too long to fit and is cut short");
            self.warn(face, &message, "shorten it, or give it more room with a larger card or a template");
        }
        for Slip { typed, meant } in slips {
            let message =
                format!("on {subject}, there is no icon {{{typed}}}, so it is printed as it is typed");
            self.warn(
                face,
                &message,
                &format!("did you mean {{{meant}}}? If not, give it a picture in `print.icons`"),
            );
        }
        if let Some(Flaw { message, hint }) = missing_characters(&tree) {
            self.warn(face, &format!("on {subject}, {message}"), &hint);
        }
        Ok(tree)
    }

    fn pen(&self, face: Option<&Face>) -> Pen<'_> {
        Pen::new(self.gallery.typecase(face.map(|face| &face.printing)))
    }

    /// A drawing of one area. `face` is the card that any warnings are about.
    pub(super) fn drawing(
        &mut self,
        area: Area,
        face: Option<&Face>,
        draw: impl FnOnce(&mut Pen<'_>),
    ) -> Result<Tree> {
        let mut pen = self.pen(face);
        draw(&mut pen);
        let (svg, mishaps) = pen.finish();
        self.finish(&document(area, &svg), mishaps, face)
    }

    /// A card's front, running past the card by `bleed`.
    pub(super) fn front(&mut self, face: &Face, bleed: f32) -> Result<Tree> {
        if face.is_unexplained {
            let message = format!("`{}` does something that its card does not say", face.id);
            self.warn(Some(face), &message, "give it, and each of its traits, a `text`");
        }
        let rules = self.rules;
        let size = self.size_of(face);
        let picture = self.gallery.picture(face.printing.picture.as_ref());
        let Some(template) = self.gallery.template(face.printing.template.as_ref()) else {
            let whole = Area::sized(size).inset(-bleed, -bleed);
            return self
                .drawing(whole, Some(face), |pen| card::draw_front(pen, rules, face, picture, size, bleed));
        };
        let file = face.printing.template.as_ref().map_or("", |name| &name.text);
        if let Some(Flaw { message, hint }) = misfit(template, file, size) {
            return Err(Failure::new(printable(&format!("{message}; {hint}"))));
        }
        let mut pen = self.pen(Some(face));
        template.draw(&mut pen, rules, Filling { face, picture, size }, bleed);
        let (svg, mishaps) = pen.finish();
        for Omission { what, slot } in template.omissions(rules, face) {
            let hint = format!("add a <rect id=\"card-{}\">", slot.name());
            self.warn(Some(face), &format!("{file} has no place for a card's {what}"), &hint);
        }
        self.finish(&svg, mishaps, Some(face))
    }

    /// The name of a card's back, which is empty for the usual one.
    pub(super) fn back_name(&self, face: &Face) -> String {
        match &face.printing.back {
            Some(name) => format!("{}/{}", self.rules.sources.path(name.span), name.text),
            None => String::new(),
        }
    }

    /// A card's back, running past the card by `bleed`.
    pub(super) fn back(&mut self, face: &Face, bleed: f32) -> Result<Tree> {
        let rules = self.rules;
        let picture = self.gallery.picture(face.printing.back.as_ref());
        let size = self.size_of(face);
        let whole = Area::sized(size).inset(-bleed, -bleed);
        self.drawing(whole, None, |pen| card::draw_back(pen, rules, picture, size, bleed))
    }

    pub(super) fn scenery(&self) -> Scenery {
        let zones = self.rules.zones.iter().map(|zone| self.gallery.picture(zone.picture.as_ref()));
        Scenery { map: self.gallery.picture(self.rules.map.picture.as_ref()), zones: zones.collect() }
    }

    /// One part of the board's [`extent`](board::extent).
    pub(super) fn board(&mut self, plan: BoardPlan<'_>, part: Area) -> Result<Tree> {
        let rules = self.rules;
        let scenery = self.scenery();
        self.drawing(part, None, |pen| board::draw(pen, rules, &scenery, plan, part))
    }

    pub(super) fn cutout(&mut self, cutout: Cutout<'_>, cell_width: f32) -> Result<Tree> {
        let rules = self.rules;
        let face = cutout.face();
        let picture = self.gallery.picture(face.and_then(|face| face.printing.picture.as_ref()));
        self.drawing(cutout.extent(rules, cell_width), face, |pen| {
            cutout.draw(pen, rules, picture, cell_width);
        })
    }
}
