//! Drawings as files of their own, and as Tabletop Simulator's sheets.

use super::area::CARD;
use super::encode::{PIXELS_IN_AN_INCH, as_png, as_svg, render, white_pixels};
use super::face::Face;
use super::order::{Format, Order};
use super::press::Press;
use super::tokens::TokenSet;
use super::{board, tokens};
use crate::failure::Result;
use resvg::tiny_skia::{Pixmap, PixmapPaint, Transform};
use resvg::usvg::Tree;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// The most columns, rows and pixels a side that Tabletop Simulator takes.
const MOST_COLUMNS: usize = 10;
const MOST_ROWS: usize = 7;
const LONGEST_SIDE: f32 = 4096.0;
/// Windows keeps these names for devices, with or without a number.
const DEVICE_NAMES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// One file, which is named before it is drawn.
pub struct Image<'f> {
    /// A file name that no other of the run has, and that every system allows.
    pub name: String,
    content: Content<'f>,
}

enum Content<'f> {
    Front(&'f Face),
    Back(&'f Face),
    /// Cards that share a back, and the name of the image of that back.
    Sheet {
        faces: Vec<&'f Face>,
        back: String,
    },
    /// The widths are those of a cell.
    Board {
        width: f32,
    },
    Token {
        set: TokenSet<'f>,
        width: f32,
    },
}

/// What an image shows.
pub enum Subject {
    /// The front or the token of the card with this id.
    Card(String),
    Back,
    Board,
    Deck(DeckSheet),
}

/// What Tabletop Simulator must be told about a sheet of cards.
pub struct DeckSheet {
    pub columns: usize,
    pub rows: usize,
    /// The name of the image of their back.
    pub back: String,
    /// The id of the card in each slot.
    pub cards: Vec<String>,
}

/// The slots of a sheet, and the size of one in pixels.
#[derive(Clone, Copy)]
struct SheetGrid {
    columns: usize,
    rows: usize,
    slot_width: u32,
    slot_height: u32,
}

impl SheetGrid {
    fn new(columns: usize, rows: usize, dpi: f32) -> Self {
        let most_across = LONGEST_SIDE / (columns as f32 * CARD.w);
        let most_down = LONGEST_SIDE / (rows as f32 * CARD.h);
        let scale = (dpi / 25.4).min(most_across).min(most_down);
        Self { columns, rows, slot_width: (CARD.w * scale) as u32, slot_height: (CARD.h * scale) as u32 }
    }

    /// The one that gives so many slots the most pixels, and then wastes fewest.
    fn best(slots: usize, dpi: f32) -> Self {
        (2..=MOST_COLUMNS)
            .map(|columns| Self::new(columns, slots.div_ceil(columns).max(2), dpi))
            .filter(|grid| grid.rows <= MOST_ROWS)
            .min_by_key(|grid| (Reverse((grid.slot_width, grid.slot_height)), grid.slots(), grid.rows))
            .unwrap_or_else(|| Self::new(MOST_COLUMNS, MOST_ROWS, dpi))
    }

    fn slots(self) -> usize {
        self.columns * self.rows
    }

    fn paste(self, sheet: &mut Pixmap, slot: usize, card: &Pixmap) {
        let x = (slot % self.columns) as u32 * self.slot_width;
        let y = (slot / self.columns) as u32 * self.slot_height;
        sheet.draw_pixmap(
            x as i32,
            y as i32,
            card.as_ref(),
            &PixmapPaint::default(),
            Transform::identity(),
            None,
        );
    }
}

/// The cards that share a back.
struct Deck<'f> {
    back_name: String,
    faces: Vec<&'f Face>,
}

fn decks<'f>(press: &Press<'_>, order: &Order<'f>) -> Vec<Deck<'f>> {
    let mut decks: Vec<Deck<'f>> = Vec::new();
    for face in order.every_copy() {
        let back_name = press.back_name(face);
        match decks.iter_mut().find(|deck| deck.back_name == back_name) {
            Some(deck) => deck.faces.push(face),
            None => decks.push(Deck { back_name, faces: vec![face] }),
        }
    }
    decks
}

/// The images of one run, as far as they have been named.
struct ImageList<'f> {
    format: Format,
    images: Vec<Image<'f>>,
    /// In lower case, since some systems do not tell cases apart.
    names_taken: BTreeSet<String>,
    sheets: usize,
}

impl<'f> ImageList<'f> {
    /// Adds an image, and returns its name.
    fn add(&mut self, stem: &str, content: Content<'f>) -> String {
        let extension = self.format.extension();
        let stem: String = stem.chars().take(60).collect();
        let stem = stem.replace(|letter: char| !letter.is_alphanumeric() && letter != '_', "-");
        let is_device = DEVICE_NAMES.contains(&stem.trim_end_matches(char::is_numeric));
        let mut name =
            if is_device { format!("{stem}-1.{extension}") } else { format!("{stem}.{extension}") };
        let mut number = 1;
        while !self.names_taken.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{stem}-{number}.{extension}");
        }
        self.images.push(Image { name: name.clone(), content });
        name
    }

    fn add_sheets(&mut self, deck: &Deck<'f>) {
        let back = self.add("back", Content::Back(deck.faces[0]));
        for faces in deck.faces.chunks(MOST_COLUMNS * MOST_ROWS - 1) {
            self.sheets += 1;
            let stem = format!("deck-{}", self.sheets);
            self.add(&stem, Content::Sheet { faces: faces.to_vec(), back: back.clone() });
        }
    }
}

/// The files that an order comes to, none of them drawn yet.
pub fn plan_images<'f>(press: &Press<'_>, order: &Order<'f>, format: Format) -> Vec<Image<'f>> {
    let mut list = ImageList { format, images: Vec::new(), names_taken: BTreeSet::new(), sheets: 0 };
    for deck in decks(press, order) {
        if format == Format::Tts {
            list.add_sheets(&deck);
            continue;
        }
        for &face in &deck.faces {
            list.add(&face.id, Content::Front(face));
        }
        if order.backs {
            list.add("back", Content::Back(deck.faces[0]));
        }
    }
    if order.board {
        list.add("board", Content::Board { width: order.cell });
    }
    for set in tokens::needed(press.rules, &order.tokens) {
        let stem = match set.owner {
            Some(owner) => format!("token-{}-{owner}", set.face.id),
            None => format!("token-{}", set.face.id),
        };
        list.add(&stem, Content::Token { set, width: order.cell });
    }
    list.images
}

impl Image<'_> {
    /// The file's bytes, and what they show.
    pub fn draw(&self, press: &mut Press<'_>, format: Format, dpi: f32) -> Result<(Vec<u8>, Subject)> {
        let of_card = |tree: &Tree, face: &Face| -> Result<(Vec<u8>, Subject)> {
            Ok((encode(tree, format, dpi, &face.name, &face.in_words())?, Subject::Card(face.id.clone())))
        };
        match &self.content {
            Content::Front(face) => of_card(&press.front(face)?, face),
            Content::Token { set, width } => of_card(&press.token(set, *width)?, set.face),
            Content::Back(face) => {
                Ok((encode(&press.back(face, 0.0)?, format, dpi, "back", "")?, Subject::Back))
            }
            Content::Board { width } => {
                let whole = board::extent(press.rules, *width).inset(-1.0, -1.0);
                Ok((encode(&press.board(*width, whole)?, format, dpi, "board", "")?, Subject::Board))
            }
            Content::Sheet { faces, back } => draw_sheet(press, faces, back, dpi),
        }
    }
}

/// Only an SVG has the title and the description.
fn encode(tree: &Tree, format: Format, dpi: f32, title: &str, description: &str) -> Result<Vec<u8>> {
    if format == Format::Svg {
        return Ok(as_svg(tree, title, description));
    }
    let w = tree.size().width();
    let h = tree.size().height();
    let scale = (dpi / PIXELS_IN_AN_INCH).min(LONGEST_SIDE / w.max(h));
    let pixels = render(tree, (w * scale).round() as u32, (h * scale).round() as u32)?;
    as_png(&pixels, scale * PIXELS_IN_AN_INCH)
}

/// The last slot shows the back.
fn draw_sheet(
    press: &mut Press<'_>,
    faces: &[&Face],
    back_image: &str,
    dpi: f32,
) -> Result<(Vec<u8>, Subject)> {
    let grid = SheetGrid::best(faces.len() + 1, dpi);
    let SheetGrid { columns, rows, slot_width, slot_height } = grid;
    let mut sheet = white_pixels(columns as u32 * slot_width, rows as u32 * slot_height)?;
    let back = press.back(faces[0], 0.0)?;
    grid.paste(&mut sheet, grid.slots() - 1, &render(&back, slot_width, slot_height)?);
    let mut slot = 0;
    for copies in faces.chunk_by(|a, b| a.card == b.card) {
        let card = render(&press.front(copies[0])?, slot_width, slot_height)?;
        for _ in copies {
            grid.paste(&mut sheet, slot, &card);
            slot += 1;
        }
    }
    let bytes = as_png(&sheet, slot_width as f32 / CARD.w * 25.4)?;
    let cards = faces.iter().map(|face| face.id.clone()).collect();
    Ok((bytes, Subject::Deck(DeckSheet { columns, rows, back: back_image.to_owned(), cards })))
}
