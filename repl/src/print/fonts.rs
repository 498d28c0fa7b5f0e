//! The fonts that come with the program, any that packs add, and how wide words are in them.

use resvg::usvg::fontdb::{self, Database, Family, ID, Query, Source, Weight};
use resvg::usvg::{Font, FontFamily, FontStyle};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Style {
    Plain,
    Bold,
    Title,
}

/// The font of a word, and its width in ems.
#[derive(Clone, Copy)]
pub struct Measure {
    pub font: usize,
    pub width: f32,
    /// Whether that font has all of it.
    pub is_whole: bool,
}

pub struct Fonts {
    pub database: Arc<Database>,
    /// One for each [`Style`] first.
    all: Vec<ID>,
    measured: Mutex<HashMap<(Style, String), Measure>>,
}

impl Fonts {
    pub fn new() -> Self {
        let built_in = [
            dejavu::sans_condensed::regular(),
            dejavu::sans_condensed::bold(),
            dejavu::serif_condensed::bold(),
            dejavu::serif_condensed::regular(),
            dejavu::sans_condensed::oblique(),
        ];
        let mut database = Database::new();
        let all = built_in
            .into_iter()
            .flat_map(|bytes| database.load_font_source(Source::Binary(Arc::new(bytes))))
            .collect();
        Self { database: Arc::new(database), all, measured: Mutex::default() }
    }

    /// Adds a font file, and says whether it is one.
    pub fn add(&mut self, bytes: Vec<u8>) -> bool {
        let added = Arc::make_mut(&mut self.database).load_font_source(Source::Binary(Arc::new(bytes)));
        self.all.extend(&added);
        !added.is_empty()
    }

    /// The family by which our own drawings ask for a font.
    pub fn family(font: usize) -> String {
        format!("sandtable{font}")
    }

    /// The font that a drawing asks for, if we have it.
    pub fn select(&self, wanted: &Font) -> Option<ID> {
        let named = |name: &str| {
            let ours =
                name.strip_prefix("sandtable").and_then(|number| self.all.get(number.parse::<usize>().ok()?));
            let query = Query {
                families: &[Family::Name(name)],
                weight: Weight(wanted.weight()),
                style: if wanted.style() == FontStyle::Normal {
                    fontdb::Style::Normal
                } else {
                    fontdb::Style::Italic
                },
                ..Query::default()
            };
            ours.copied().or_else(|| self.database.query(&query))
        };
        wanted.families().iter().find_map(|family| match family {
            FontFamily::Named(name) => named(name),
            FontFamily::Serif => named("DejaVu Serif"),
            _ => named("DejaVu Sans"),
        })
    }

    /// What stands in for a font that we lack.
    pub fn stand_in(&self, wanted: &Font) -> ID {
        self.all[if wanted.weight() >= 600 { Style::Bold } else { Style::Plain } as usize]
    }

    /// How many of a word's characters a font lacks, and the word's width in it.
    fn shape(&self, font: usize, word: &str) -> Option<(usize, f32)> {
        self.database.with_face_data(self.all[font], |bytes, index| {
            let (face, mut buffer) =
                (rustybuzz::Face::from_slice(bytes, index)?, rustybuzz::UnicodeBuffer::new());
            buffer.push_str(word);
            let glyphs = rustybuzz::shape(&face, &[], buffer);
            let width: f32 = glyphs.glyph_positions().iter().map(|glyph| glyph.x_advance as f32).sum();
            Some((
                glyphs.glyph_infos().iter().filter(|glyph| glyph.glyph_id == 0).count(),
                width / face.units_per_em() as f32,
            ))
        })?
    }

    /// A word in its style's own font, or else in the one that lacks least of it.
    pub fn measure(&self, style: Style, word: &str) -> Measure {
        let find = || {
            let like = if style == Style::Title { Style::Bold } else { style };
            let mut best = (usize::MAX, Measure { font: style as usize, width: 0.0, is_whole: false });
            for font in [style as usize, like as usize].into_iter().chain(0..self.all.len()) {
                match self.shape(font, word) {
                    Some((0, width)) => return Measure { font, width, is_whole: true },
                    Some((lacking, width)) if lacking < best.0 => {
                        best = (lacking, Measure { font, width, is_whole: false })
                    }
                    _ => {}
                }
            }
            best.1
        };
        let mut measured = self.measured.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        *measured.entry((style, word.to_owned())).or_insert_with(find)
    }
}
