//! Drawings as files of their own, and as Tabletop Simulator's sheets.

use super::area::CARD;
use super::encode::{PIXELS_IN_AN_INCH, as_png, as_svg, render, white_pixels};
use super::face::Face;
use super::order::{Format, Order};
use super::press::Press;
use super::{board, tokens};
use crate::failure::Result;
use crate::host::Progress;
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

/// One finished file.
pub struct Image {
    /// A file name that no other of the run has, and that every system allows.
    pub name: String,
    pub bytes: Vec<u8>,
    pub subject: Subject,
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

struct ImageMaker<'p, 'a> {
    press: &'p mut Press<'a>,
    format: Format,
    dpi: f32,
    progress: &'p dyn Progress,
    receive: &'p mut dyn FnMut(Image) -> Result<()>,
    /// In lower case, since some systems do not tell cases apart.
    names_taken: BTreeSet<String>,
    sheets_made: usize,
}

impl ImageMaker<'_, '_> {
    fn take_name(&mut self, stem: &str) -> String {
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
        name
    }

    /// Hands a file to the caller, and returns its name.
    fn hand_over(&mut self, stem: &str, bytes: Vec<u8>, subject: Subject) -> Result<String> {
        let name = self.take_name(stem);
        (self.receive)(Image { name: name.clone(), bytes, subject })?;
        Ok(name)
    }

    /// Only an SVG has the title and the description.
    fn encode(&self, tree: &Tree, title: &str, description: &str) -> Result<Vec<u8>> {
        if self.format == Format::Svg {
            return Ok(as_svg(tree, title, description));
        }
        let w = tree.size().width();
        let h = tree.size().height();
        let scale = (self.dpi / PIXELS_IN_AN_INCH).min(LONGEST_SIDE / w.max(h));
        let pixels = render(tree, (w * scale).round() as u32, (h * scale).round() as u32)?;
        as_png(&pixels, scale * PIXELS_IN_AN_INCH)
    }

    /// A card's front or its token.
    fn make_card_image(&mut self, stem: &str, tree: &Tree, face: &Face) -> Result<()> {
        let bytes = self.encode(tree, &face.name, &face.in_words())?;
        self.hand_over(stem, bytes, Subject::Card(face.id.clone()))?;
        self.progress.advance(1);
        Ok(())
    }

    fn make_back_image(&mut self, back: &Tree) -> Result<String> {
        let bytes = self.encode(back, "back", "")?;
        self.hand_over("back", bytes, Subject::Back)
    }

    /// The last slot shows the back.
    fn make_sheet(&mut self, faces: &[&Face], back: &Tree, back_image: &str) -> Result<()> {
        let grid = SheetGrid::best(faces.len() + 1, self.dpi);
        let SheetGrid { columns, rows, slot_width, slot_height } = grid;
        let mut sheet = white_pixels(columns as u32 * slot_width, rows as u32 * slot_height)?;
        grid.paste(&mut sheet, grid.slots() - 1, &render(back, slot_width, slot_height)?);
        let mut slot = 0;
        for copies in faces.chunk_by(|a, b| a.card == b.card) {
            let card = render(&self.press.front(copies[0])?, slot_width, slot_height)?;
            for _ in copies {
                grid.paste(&mut sheet, slot, &card);
                slot += 1;
            }
            self.progress.advance(copies.len() as u64);
        }
        let bytes = as_png(&sheet, slot_width as f32 / CARD.w * 25.4)?;
        let cards = faces.iter().map(|face| face.id.clone()).collect();
        let subject = Subject::Deck(DeckSheet { columns, rows, back: back_image.to_owned(), cards });
        self.sheets_made += 1;
        let stem = format!("deck-{}", self.sheets_made);
        self.hand_over(&stem, bytes, subject)?;
        Ok(())
    }

    fn make_cards(&mut self, order: &Order<'_>) -> Result<()> {
        for deck in decks(self.press, order) {
            let back = self.press.back(deck.faces[0], 0.0)?;
            if self.format == Format::Tts {
                let back_image = self.make_back_image(&back)?;
                for faces in deck.faces.chunks(MOST_COLUMNS * MOST_ROWS - 1) {
                    self.make_sheet(faces, &back, &back_image)?;
                }
                continue;
            }
            for face in deck.faces {
                let front = self.press.front(face)?;
                self.make_card_image(&face.id, &front, face)?;
            }
            if order.backs {
                self.make_back_image(&back)?;
            }
        }
        Ok(())
    }

    fn make_board(&mut self, cell_width: f32) -> Result<()> {
        let whole = board::extent(self.press.rules, cell_width).inset(-1.0, -1.0);
        let tree = self.press.board(cell_width, whole)?;
        let bytes = self.encode(&tree, "board", "")?;
        self.hand_over("board", bytes, Subject::Board)?;
        Ok(())
    }
}

/// Hands each picture to `receive` as soon as it is made, so that only one is ever in memory.
pub fn make_images(
    press: &mut Press<'_>,
    order: &Order<'_>,
    format: Format,
    dpi: f32,
    progress: &dyn Progress,
    mut receive: impl FnMut(Image) -> Result<()>,
) -> Result<()> {
    let token_sets = tokens::needed(press.rules, &order.tokens);
    progress.set_total((order.card_count() + token_sets.len()) as u64);
    let mut maker = ImageMaker {
        press,
        format,
        dpi,
        progress,
        receive: &mut receive,
        names_taken: BTreeSet::new(),
        sheets_made: 0,
    };
    maker.make_cards(order)?;
    if order.board {
        maker.make_board(order.cell)?;
    }
    for set in &token_sets {
        let tree = maker.press.token(set, order.cell)?;
        let stem = match set.owner {
            Some(owner) => format!("token-{}-{owner}", set.face.id),
            None => format!("token-{}", set.face.id),
        };
        maker.make_card_image(&stem, &tree, set.face)?;
    }
    Ok(())
}
