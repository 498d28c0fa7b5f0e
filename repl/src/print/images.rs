//! Drawings as files of their own, and as Tabletop Simulator's sheets.

use super::face::Face;
use super::press::Press;
use super::shapes::escape;
use super::{CARD, Order, board, tokens};
use crate::failure::{Failure, Result};
use crate::files::{shown, write_atomically};
use indicatif::ProgressBar;
use resvg::tiny_skia::{Color, Pixmap, PixmapPaint, Transform};
use resvg::usvg::{Tree, WriteOptions};
use serde_json::{Value as Json, json};
use std::collections::BTreeSet;
use std::io::Read;
use std::path::Path;

/// The most columns, rows and pixels a side that Tabletop Simulator takes.
const SHEET: (usize, usize) = (10, 7);
const LONGEST: f32 = 4096.0;
/// Near the start of each file, so that in a folder only ours are ever written over.
const MARK: &str = "Made by Sandtable";
/// What SVG takes an inch to be.
const PIXELS_IN_AN_INCH: f32 = 96.0;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Format {
    Pdf,
    Png,
    Svg,
    /// Deck sheets for Tabletop Simulator
    Tts,
}

/// Whether a file is there that lacks our mark.
fn is_anothers(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(400).read_to_end(&mut start));
    read.is_ok() && !start.windows(MARK.len()).any(|it| it == MARK.as_bytes())
}

fn blank(width: u32, height: u32) -> Result<Pixmap> {
    let mut pixels =
        Pixmap::new(width, height).ok_or_else(|| Failure::new("this picture would have no pixels"))?;
    pixels.fill(Color::WHITE);
    Ok(pixels)
}

fn rendered(tree: &Tree, (width, height): (u32, u32)) -> Result<Pixmap> {
    let (mut pixels, size) = (blank(width, height)?, tree.size());
    resvg::render(
        tree,
        Transform::from_scale(width as f32 / size.width(), height as f32 / size.height()),
        &mut pixels.as_mut(),
    );
    Ok(pixels)
}

/// A PNG that says how large it is on paper.
fn png(pixels: &Pixmap, dpi: f32) -> Result<Vec<u8>> {
    let (mut bytes, in_a_metre) = (Vec::new(), (dpi / 0.0254).round() as u32);
    let mut encoder = png::Encoder::new(&mut bytes, pixels.width(), pixels.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: in_a_metre,
        yppu: in_a_metre,
        unit: png::Unit::Meter,
    }));
    let written = encoder
        .add_text_chunk("Comment".to_owned(), MARK.to_owned())
        .and_then(|()| encoder.write_header())
        .and_then(|mut writer| writer.write_image_data(pixels.data()));
    written.map_err(|error| Failure::new(format!("the picture cannot be made: {error}")))?;
    Ok(bytes)
}

/// An SVG that stands alone: its text is outlines, and is given again for those who cannot see it.
fn svg(tree: &Tree, title: &str, description: &str) -> String {
    let text = tree.to_string(&WriteOptions {
        coordinates_precision: 4,
        indent: resvg::usvg::Indent::None,
        ..WriteOptions::default()
    });
    let (w, h) = (tree.size().width(), tree.size().height());
    let [across, down] = [w, h].map(|pixels| (pixels / PIXELS_IN_AN_INCH * 254.0).round() / 10.0);
    format!(
        r#"<svg data-comment="{MARK}" xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{across}mm" height="{down}mm" viewBox="0 0 {w} {h}"><title>{}</title><desc>{}</desc>{}"#,
        escape(title),
        escape(description),
        text.split_once('>').map(|(_, body)| body).filter(|body| !body.is_empty()).unwrap_or("</svg>")
    )
}

/// The columns and rows that give so many slots the most pixels, and the size of a slot.
fn sheet_grid(slots: usize, dpi: f32) -> (usize, usize, (u32, u32)) {
    let slot = |columns: usize, rows: usize| {
        let scale =
            (dpi / 25.4).min(LONGEST / (columns as f32 * CARD.0)).min(LONGEST / (rows as f32 * CARD.1));
        ((CARD.0 * scale) as u32, (CARD.1 * scale) as u32)
    };
    let grids = (2..=SHEET.0)
        .map(|columns| (columns, slots.div_ceil(columns).max(2)))
        .filter(|grid| grid.1 <= SHEET.1);
    let best =
        grids.min_by_key(|&(columns, rows)| (std::cmp::Reverse(slot(columns, rows)), columns * rows, rows));
    let (columns, rows) = best.unwrap_or(SHEET);
    (columns, rows, slot(columns, rows))
}

struct Folder<'p, 'a> {
    press: &'p mut Press<'a>,
    path: &'p Path,
    format: Format,
    dpi: f32,
    bar: &'p ProgressBar,
    names: BTreeSet<String>,
    written: Vec<Json>,
}

impl Folder<'_, '_> {
    /// Writes a file under a name that no other of this run has, and returns its path.
    fn write(&mut self, stem: &str, bytes: &[u8], mut about: Json) -> Result<String> {
        let extension = if self.format == Format::Svg { "svg" } else { "png" };
        let stem: String =
            stem.chars().take(60).map(|c| if c.is_alphanumeric() || c == '_' { c } else { '-' }).collect();
        // Windows keeps these names for devices.
        let is_device =
            ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem.trim_end_matches(char::is_numeric));
        let mut names = (1..).map(|number| {
            if number == 1 && !is_device {
                format!("{stem}.{extension}")
            } else {
                format!("{stem}-{number}.{extension}")
            }
        });
        let name = names.find(|name| self.names.insert(name.to_lowercase())).unwrap_or_default();
        let is_the_file = crate::files::has_extension(self.path, &[extension]);
        let path = if is_the_file { self.path.to_owned() } else { self.path.join(name) };
        if !is_the_file && is_anothers(&path) || self.press.has_read(&path) {
            return Err(Failure::file(
                &path,
                "this picture is not one that `print` wrote, so it is left as it is; choose another output",
            ));
        }
        if !is_the_file {
            std::fs::create_dir_all(self.path).map_err(|error| Failure::file(self.path, error))?;
        }
        write_atomically(&path, bytes)?;
        about["file"] = json!(shown(&path));
        self.written.push(about);
        Ok(shown(&path))
    }

    fn single(&mut self, stem: &str, tree: &Tree, face: Option<&Face>) -> Result<String> {
        let (w, h) = (tree.size().width(), tree.size().height());
        let scale = (self.dpi / PIXELS_IN_AN_INCH).min(LONGEST / w.max(h));
        let bytes = match (self.format, face) {
            (Format::Svg, Some(face)) => svg(tree, &face.name, &face.in_words()).into_bytes(),
            (Format::Svg, None) => svg(tree, stem, "").into_bytes(),
            _ => png(
                &rendered(tree, ((w * scale).round() as u32, (h * scale).round() as u32))?,
                scale * PIXELS_IN_AN_INCH,
            )?,
        };
        self.write(stem, &bytes, face.map_or(json!({}), |face| json!({ "card": face.id })))
    }

    /// The cards that share a back, on as many sheets as they need. The last slot of each shows the back.
    fn sheets(&mut self, cards: &[&Face], back: &Tree, back_file: &str) -> Result<()> {
        for cards in cards.chunks(SHEET.0 * SHEET.1 - 1) {
            let (columns, rows, slot) = sheet_grid(cards.len() + 1, self.dpi);
            let mut sheet = blank(columns as u32 * slot.0, rows as u32 * slot.1)?;
            let mut put = |at: usize, card: &Pixmap| {
                let (x, y) = ((at % columns) as u32 * slot.0, (at / columns) as u32 * slot.1);
                sheet.draw_pixmap(
                    x as i32,
                    y as i32,
                    card.as_ref(),
                    &PixmapPaint::default(),
                    Transform::identity(),
                    None,
                );
            };
            put(columns * rows - 1, &rendered(back, slot)?);
            let mut at = 0;
            for copies in cards.chunk_by(|a, b| a.card == b.card) {
                let card = rendered(&self.press.front(copies[0])?, slot)?;
                (at..at + copies.len()).for_each(|at| put(at, &card));
                at += copies.len();
                self.bar.inc(copies.len() as u64);
            }
            let ids: Vec<&str> = cards.iter().map(|face| &*face.id).collect();
            let about = json!({ "width": columns, "height": rows, "number": cards.len(), "back": back_file, "cards": ids });
            let number = self.written.iter().filter(|it| it.get("back").is_some()).count() + 1;
            self.write(&format!("deck-{number}"), &png(&sheet, slot.0 as f32 / CARD.0 * 25.4)?, about)?;
        }
        Ok(())
    }

    fn cards(&mut self, cards: &[(&Face, usize)], with_backs: bool) -> Result<()> {
        let mut decks: Vec<(String, Vec<&Face>)> = Vec::new();
        for &(face, copies) in cards {
            let name = self.press.back_name(face);
            let at = decks.iter().position(|deck| deck.0 == name).unwrap_or(decks.len());
            decks.extend((at == decks.len()).then(|| (name, vec![])));
            decks[at].1.extend(std::iter::repeat_n(face, copies));
            self.bar.inc_length(copies as u64);
        }
        for (_, deck) in &decks {
            let back = self.press.back(deck[0], 0.0)?;
            if self.format == Format::Tts {
                let file = self.single("back", &back, None)?;
                self.sheets(deck, &back, &file)?;
                continue;
            }
            for face in deck {
                let front = self.press.front(face)?;
                self.single(&face.id, &front, Some(face))?;
                self.bar.inc(1);
            }
            if with_backs {
                self.single("back", &back, None)?;
            }
        }
        Ok(())
    }
}

/// Writes pictures into a folder, or one to a file, and says what each file is.
pub fn write_images(
    press: &mut Press<'_>,
    order: &Order<'_>,
    path: &Path,
    format: Format,
    dpi: f32,
    bar: &ProgressBar,
) -> Result<Vec<Json>> {
    let rules = press.rules;
    let mut folder = Folder { press, path, format, dpi, bar, names: BTreeSet::new(), written: vec![] };
    folder.cards(&order.cards, order.backs)?;
    if order.board {
        let tree = folder.press.board(order.cell, board::extent(rules, order.cell).inset(-1.0, -1.0))?;
        folder.single("board", &tree, None)?;
    }
    bar.inc_length(order.tokens.len() as u64);
    for face in &order.tokens {
        for (owner, _) in tokens::wanted(rules, face) {
            let tree = folder.press.token(face, owner, order.cell)?;
            let stem =
                owner.map_or(format!("token-{}", face.id), |owner| format!("token-{}-{owner}", face.id));
            folder.single(&stem, &tree, Some(face))?;
        }
        bar.inc(1);
    }
    Ok(folder.written)
}
