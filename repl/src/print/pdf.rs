//! Lays drawings out on pages at their true size, with the marks to cut by.

use super::card::BODY;
use super::face::Face;
use super::fonts::Style;
use super::press::Press;
use super::shapes::{Area, FAINT, INK};
use super::text::{Paragraph, Type};
use super::{CARD, Order, board, reference, tokens};
use crate::failure::{Failure, Result};
use indicatif::ProgressBar;
use krilla::Document;
use krilla::geom::{Size, Transform};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::usvg::Tree;
use sandtable_engine::board::Shape;
use std::rc::Rc;

const POINTS_IN_A_MILLIMETRE: f32 = 72.0 / 25.4;
/// What is kept clear at the edge of a page of the board or of tokens.
const MARGIN: f32 = 10.5;
/// How far a back or a part of the board runs past its cut.
const BLEED: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Paper {
    A4,
    Letter,
}

impl Paper {
    fn size(self) -> (f32, f32) {
        if self == Paper::A4 { (210.0, 297.0) } else { (215.9, 279.4) }
    }
}

type Placed = (Rc<Tree>, Area);

/// Where a page is cut: the whole that is cut out, and into how many columns and rows.
type Cuts = (Area, usize, usize);

struct Book<'p, 'a> {
    press: &'p mut Press<'a>,
    document: Document,
    paper: (f32, f32),
    pages: usize,
    is_two_sided: bool,
    bar: &'p ProgressBar,
}

impl Book<'_, '_> {
    /// The crop marks, and in the margin what the page is and a bar by which to check its scale.
    fn furniture(&mut self, paper: (f32, f32), cuts: Option<Cuts>, note: &str) -> Result<Tree> {
        let note = format!(
            "{}, page {}: {note}",
            self.press.rules.about.name.chars().take(40).collect::<String>(),
            self.pages
        );
        self.press.drawing(Area::sized(paper), None, |pen, _| {
            let mut marks = String::new();
            if let Some((Area { x, y, w, h }, columns, rows)) = cuts {
                for at in (0..=columns).map(|column| x + w * column as f32 / columns as f32) {
                    marks += format!("M{at} {}v-4M{at} {}v4", y - BLEED, y + h + BLEED).as_str();
                }
                for at in (0..=rows).map(|row| y + h * row as f32 / rows as f32) {
                    marks += format!("M{} {at}h-4M{} {at}h4", x - BLEED, x + w + BLEED).as_str();
                }
            }
            let (middle, small) = (paper.1 / 2.0, Type::centred(Style::Plain, 2.2, FAINT));
            marks += format!("M6 {0}h2m-1 0v50m-1 0h2", middle - 25.0).as_str();
            pen.draw(format_args!(r#"<path d="{marks}" fill="none" stroke="{INK}" stroke-width="0.15"/>"#));
            pen.draw(format_args!(r#"<g transform="translate(7 {middle}) rotate(-90)">"#));
            pen.label("This bar is 50 mm at true size.", small, Area::around((0.0, -1.6), 48.0, 2.8));
            pen.draw(format_args!(r#"</g><g transform="translate({} {middle}) rotate(90)">"#, paper.0 - 7.0));
            pen.label(&note, small, Area::around((0.0, 0.0), 84.0, 2.8));
            pen.draw("</g>");
        })
    }

    fn page(&mut self, paper: (f32, f32), placed: &[Placed], cuts: Option<Cuts>, note: &str) -> Result<()> {
        self.pages += 1;
        let furniture = (Rc::new(self.furniture(paper, cuts, note)?), Area::sized(paper));
        let size = PageSettings::from_wh(paper.0 * POINTS_IN_A_MILLIMETRE, paper.1 * POINTS_IN_A_MILLIMETRE);
        let mut page = self.document.start_page_with(size.unwrap_or_default());
        let mut surface = page.surface();
        for (tree, area) in placed.iter().chain([&furniture]) {
            let [x, y, w, h] = [area.x, area.y, area.w, area.h].map(|it| it * POINTS_IN_A_MILLIMETRE);
            surface.push_transform(&Transform::from_translate(x, y));
            Size::from_wh(w, h).and_then(|size| surface.draw_svg(tree, size, SvgSettings::default()));
            surface.pop();
        }
        Ok(())
    }

    /// A page with nothing behind it, even when the file is printed on both sides.
    fn leaf(&mut self, paper: (f32, f32), placed: &[Placed], cuts: Option<Cuts>, note: &str) -> Result<()> {
        self.page(paper, placed, cuts, note)?;
        if self.is_two_sided { self.page(paper, &[], None, "left blank") } else { Ok(()) }
    }

    /// Nine to a page. The backs are mirrored left to right, for a sheet that is turned on its long edge.
    fn cards(&mut self, cards: &[(&Face, usize)]) -> Result<()> {
        let sheet = Area::around(Area::sized(self.paper).centre(), 3.0 * CARD.0, 3.0 * CARD.1);
        let place = |column: usize, row: usize| Area {
            x: sheet.x + column as f32 * CARD.0,
            y: sheet.y + row as f32 * CARD.1,
            w: CARD.0,
            h: CARD.1,
        };
        let all: Vec<&Face> =
            cards.iter().flat_map(|&(face, copies)| std::iter::repeat_n(face, copies)).collect();
        for nine in all.chunks(9) {
            let (mut fronts, mut bleeds, mut backs) =
                (Vec::<Placed>::new(), Vec::<Placed>::new(), Vec::<Placed>::new());
            for (at, face) in nine.iter().enumerate() {
                let again =
                    fronts.last().filter(|_| nine[at - 1].card == face.card).map(|last| Rc::clone(&last.0));
                fronts.push((
                    again.map_or_else(|| self.press.front(face).map(Rc::new), Ok)?,
                    place(at % 3, at / 3),
                ));
                if self.is_two_sided {
                    let behind = place(2 - at % 3, at / 3);
                    let is_same = at > 0 && self.press.back_name(nine[at - 1]) == self.press.back_name(face);
                    for (list, bleed) in [(&mut bleeds, BLEED), (&mut backs, 0.0)] {
                        let again = list.last().filter(|_| is_same).map(|last| Rc::clone(&last.0));
                        list.push((
                            again.map_or_else(|| self.press.back(face, bleed).map(Rc::new), Ok)?,
                            behind.inset(-bleed, -bleed),
                        ));
                    }
                }
                self.bar.inc(1);
            }
            self.page(self.paper, &fronts, Some((sheet, 3, 3)), "cards")?;
            if self.is_two_sided {
                self.page(
                    self.paper,
                    &[bleeds, backs].concat(),
                    Some((sheet, 3, 3)),
                    "backs; flip on the long edge",
                )?;
            }
        }
        Ok(())
    }

    /// On as few pages as it can be, upright or on their sides. Squares are never cut through.
    fn board(&mut self, cell: f32) -> Result<()> {
        let (whole, is_square) =
            (board::extent(self.press.rules, cell), self.press.rules.board.shape() == Shape::Square);
        let split = |length: f32, paper: f32| {
            let step = if is_square { cell } else { 0.1 };
            let (steps, most) = ((length / step - 0.01).ceil(), ((paper - 2.0 * MARGIN) / step).floor());
            let pages = (steps / most).ceil();
            (pages as usize, (steps / pages).ceil() * step)
        };
        let plan = |paper: (f32, f32)| (paper, split(whole.w, paper.0), split(whole.h, paper.1));
        let [upright, sideways] = [self.paper, (self.paper.1, self.paper.0)].map(plan);
        let (paper, (columns, w), (rows, h)) =
            std::cmp::min_by_key(upright, sideways, |(_, across, down)| across.0 * down.0);
        self.bar.inc_length((columns * rows) as u64);
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let (left, top) = (column as f32 * w, row as f32 * h);
            let part = Area {
                x: whole.x + left,
                y: whole.y + top,
                w: w.min(whole.w - left),
                h: h.min(whole.h - top),
            };
            let place = Area::around(Area::sized(paper).centre(), part.w, part.h);
            let drawing = Rc::new(self.press.board(cell, part.inset(-BLEED, -BLEED))?);
            let note = format!("board, row {} of {rows}, column {} of {columns}", row + 1, column + 1);
            self.leaf(paper, &[(drawing, place.inset(-BLEED, -BLEED))], Some((place, 1, 1)), &note)?;
            self.bar.inc(1);
        }
        Ok(())
    }

    /// In two columns.
    fn rules(&mut self) -> Result<()> {
        let room = Area::sized(self.paper).inset(15.0, 15.0);
        let (mut left, wide) = (Vec::new(), room.w / 2.0 - 4.0);
        for (heading, paragraphs) in reference::sections(self.press.rules) {
            left.push((
                Paragraph::new("", heading),
                Type { style: Style::Title, size: 4.6, down: 0.8, ..BODY },
                3.0,
            ));
            left.extend(paragraphs.into_iter().map(|paragraph| (paragraph, BODY, 1.2)));
        }
        let mut left = left.into_iter().peekable();
        while left.peek().is_some() {
            let drawing = self.press.drawing(room, None, |pen, _| {
                for x in [room.x, room.x + room.w - wide] {
                    let mut column = Area { x, w: wide, ..room };
                    while let Some((paragraph, kind, gap)) = left.peek() {
                        let text = std::slice::from_ref(paragraph);
                        let tall = pen.height(text, *kind, wide) + gap;
                        // A heading needs room for what follows it.
                        if tall + if kind.style == Style::Title { 20.0 } else { 0.0 } > column.h
                            && column.h < room.h
                        {
                            break;
                        }
                        pen.write(text, *kind, column.take_top(tall));
                        left.next();
                    }
                }
            })?;
            self.page(self.paper, &[(Rc::new(drawing), room)], None, "how to play")?;
        }
        Ok(())
    }

    /// In rows, edge to edge, the smallest first.
    fn tokens(&mut self, faces: &[&Face], cell: f32) -> Result<()> {
        let (rules, room) = (self.press.rules, Area::sized(self.paper).inset(MARGIN, MARGIN));
        let mut all: Vec<_> = faces
            .iter()
            .flat_map(|face| tokens::wanted(rules, face).into_iter().map(move |it| (face, it)))
            .collect();
        all.sort_by_key(|(face, (owner, _))| (rules[face.card].size.1, owner.is_none(), *owner));
        self.bar.inc_length(all.len() as u64);
        let (mut placed, mut last) = (Vec::new(), Area { w: 0.0, h: 0.0, ..room });
        for (face, (owner, count)) in all {
            self.bar.inc(1);
            let (w, h) = tokens::size(rules, face, cell);
            if w > room.w || h > room.h {
                self.press.warn(
                    Some(face),
                    format!("the token of `{}` is larger than a page, and is left out", face.id),
                    "use a smaller --cell",
                );
                continue;
            }
            let drawing = Rc::new(self.press.token(face, owner, cell)?);
            for _ in 0..count {
                let is_beside = last.h == h && last.x + last.w + w <= room.x + room.w;
                last = if is_beside {
                    Area { x: last.x + last.w, w, ..last }
                } else {
                    Area { x: room.x, y: last.y + last.h, w, h }
                };
                if last.y + h > room.y + room.h {
                    self.leaf(self.paper, &std::mem::take(&mut placed), None, "tokens")?;
                    last.y = room.y;
                }
                placed.push((Rc::clone(&drawing), last));
            }
        }
        if placed.is_empty() { Ok(()) } else { self.leaf(self.paper, &placed, None, "tokens") }
    }
}

/// The file's bytes, and how many pages it has.
pub fn as_pdf(
    press: &mut Press<'_>,
    order: &Order<'_>,
    paper: Paper,
    bar: &ProgressBar,
) -> Result<(Vec<u8>, usize)> {
    let mut document = Document::new();
    document
        .set_metadata(Metadata::new().title(press.rules.about.name.clone()).creator("Sandtable".to_owned()));
    let mut book = Book { press, document, paper: paper.size(), pages: 0, is_two_sided: order.backs, bar };
    bar.inc_length(order.cards.iter().map(|(_, copies)| *copies as u64).sum());
    book.cards(&order.cards)?;
    if order.board {
        book.board(order.cell)?;
    }
    book.tokens(&order.tokens, order.cell)?;
    if order.rules {
        book.rules()?;
    }
    if book.pages == 0 {
        return Err(Failure::new("there is nothing to print"));
    }
    let bytes =
        book.document.finish().map_err(|error| Failure::new(format!("the PDF cannot be made: {error}")))?;
    Ok((bytes, book.pages))
}
