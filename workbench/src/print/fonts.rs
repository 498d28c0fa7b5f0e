//! The fonts that come with the program, any that packs add, and how wide words are in them.

use resvg::usvg::fontdb::{self, Database, Family, ID, Query, Source, Weight};
use resvg::usvg::{Font, FontFamily, FontStyle};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// What our own drawings set text in. Each is also the number of its font.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Typeface {
    Plain,
    Bold,
    Title,
}

/// The font of a word, and its width in ems.
#[derive(Clone, Copy)]
pub struct Measure {
    pub font: usize,
    pub width: f32,
    /// Whether that font has all of its characters.
    pub is_complete: bool,
}

/// A word as one font sets it.
struct Shaped {
    missing_glyphs: usize,
    width: f32,
}

pub struct Fonts {
    pub database: Arc<Database>,
    /// One for each [`Typeface`] first.
    all: Vec<ID>,
    measured: Mutex<HashMap<(Typeface, String), Measure>>,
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
        let mut all: Vec<ID> = Vec::new();
        for bytes in built_in {
            all.extend(database.load_font_source(Source::Binary(Arc::new(bytes))));
        }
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

    /// The font that [`Fonts::family`] gave this name to.
    fn numbered(&self, family: &str) -> Option<ID> {
        let number: usize = family.strip_prefix("sandtable")?.parse().ok()?;
        self.all.get(number).copied()
    }

    fn in_family(&self, family: &str, wanted: &Font) -> Option<ID> {
        if let Some(font) = self.numbered(family) {
            return Some(font);
        }
        let is_upright = wanted.style() == FontStyle::Normal;
        self.database.query(&Query {
            families: &[Family::Name(family)],
            weight: Weight(wanted.weight()),
            style: if is_upright { fontdb::Style::Normal } else { fontdb::Style::Italic },
            ..Query::default()
        })
    }

    /// The font that a drawing asks for, if we have it.
    pub fn select(&self, wanted: &Font) -> Option<ID> {
        wanted.families().iter().find_map(|family| match family {
            FontFamily::Named(name) => self.in_family(name, wanted),
            FontFamily::Serif => self.in_family("DejaVu Serif", wanted),
            _ => self.in_family("DejaVu Sans", wanted),
        })
    }

    /// What stands in for a font that we lack.
    pub fn fallback(&self, wanted: &Font) -> ID {
        let typeface = if wanted.weight() >= 600 { Typeface::Bold } else { Typeface::Plain };
        self.all[typeface as usize]
    }

    /// A word in its typeface's own font, or else in the one that lacks least of it.
    pub fn measure(&self, typeface: Typeface, word: &str) -> Measure {
        let mut measured = self.measured.lock().unwrap_or_else(PoisonError::into_inner);
        *measured.entry((typeface, word.to_owned())).or_insert_with(|| self.best_measure(typeface, word))
    }

    fn best_measure(&self, typeface: Typeface, word: &str) -> Measure {
        let similar = if typeface == Typeface::Title { Typeface::Bold } else { typeface };
        let mut best = Measure { font: typeface as usize, width: 0.0, is_complete: false };
        let mut fewest_missing = usize::MAX;
        for font in [typeface as usize, similar as usize].into_iter().chain(0..self.all.len()) {
            let shaped =
                self.database.with_face_data(self.all[font], |bytes, index| shape(bytes, index, word));
            let Some(Shaped { missing_glyphs, width }) = shaped.flatten() else { continue };
            if missing_glyphs == 0 {
                return Measure { font, width, is_complete: true };
            }
            if missing_glyphs < fewest_missing {
                fewest_missing = missing_glyphs;
                best = Measure { font, width, is_complete: false };
            }
        }
        best
    }
}

fn shape(font_file: &[u8], index: u32, word: &str) -> Option<Shaped> {
    let face = rustybuzz::Face::from_slice(font_file, index)?;
    let mut buffer = rustybuzz::UnicodeBuffer::new();
    buffer.push_str(word);
    let glyphs = rustybuzz::shape(&face, &[], buffer);
    let advance: f32 = glyphs.glyph_positions().iter().map(|glyph| glyph.x_advance as f32).sum();
    Some(Shaped {
        missing_glyphs: glyphs.glyph_infos().iter().filter(|glyph| glyph.glyph_id == 0).count(),
        width: advance / face.units_per_em() as f32,
    })
}
