//! Lays the cards, the board, the tokens and the rules out on the pages of a PDF.

use super::area::{Area, CARD, Size};
use super::book::{BLEED, Book, Cuts, Placed};
use super::card::BODY;
use super::face::Face;
use super::fonts::Typeface;
use super::layout::Paragraph;
use super::order::{Order, Paper};
use super::pen::{Pen, TextStyle};
use super::press::Press;
use super::table_row::TableRow;
use super::tokens::TokenSet;
use super::{board, reference, tokens};
use crate::failure::{Failure, Result};
use crate::host::Progress;
use sandtable_engine::board::Shape;
use sandtable_engine::pack::Rules;
use std::collections::VecDeque;
use std::rc::Rc;

/// What is kept clear at the edge of a page of the board or of tokens.
const MARGIN: f32 = 10.5;
const CARDS_ACROSS: usize = 3;
const CARDS_DOWN: usize = 3;

pub struct Pdf {
    pub bytes: Vec<u8>,
    pub pages: usize,
}

fn size_of_paper(paper: Paper) -> Size {
    match paper {
        Paper::A4 => Size { w: 210.0, h: 297.0 },
        Paper::Letter => Size { w: 215.9, h: 279.4 },
    }
}

fn card_place(cuts: Cuts, column: usize, row: usize) -> Area {
    let x = cuts.area.x + column as f32 * CARD.w;
    let y = cuts.area.y + row as f32 * CARD.h;
    Area { x, y, w: CARD.w, h: CARD.h }
}

/// One page of cards. The backs are mirrored left to right, for a sheet that is turned on its long edge.
fn add_cards(book: &mut Book<'_, '_>, paper: Size, faces: &[&Face], progress: &dyn Progress) -> Result<()> {
    let middle = Area::sized(paper).centre();
    let area = Area::around(middle, CARDS_ACROSS as f32 * CARD.w, CARDS_DOWN as f32 * CARD.h);
    let cuts = Cuts { area, columns: CARDS_ACROSS, rows: CARDS_DOWN };
    let mut fronts: Vec<Placed> = Vec::new();
    let mut bleeds: Vec<Placed> = Vec::new();
    let mut backs: Vec<Placed> = Vec::new();
    for (index, face) in faces.iter().enumerate() {
        let column = index % CARDS_ACROSS;
        let row = index / CARDS_ACROSS;
        let drawing = match fronts.last() {
            Some(previous) if faces[index - 1].card == face.card => Rc::clone(&previous.drawing),
            _ => Rc::new(book.press.front(face)?),
        };
        fronts.push(Placed { drawing, area: card_place(cuts, column, row) });
        if book.is_two_sided {
            let behind = card_place(cuts, CARDS_ACROSS - 1 - column, row);
            let is_repeat = index > 0 && book.press.back_name(faces[index - 1]) == book.press.back_name(face);
            for (layer, bleed) in [(&mut bleeds, BLEED), (&mut backs, 0.0)] {
                let drawing = match layer.last() {
                    Some(previous) if is_repeat => Rc::clone(&previous.drawing),
                    _ => Rc::new(book.press.back(face, bleed)?),
                };
                layer.push(Placed { drawing, area: behind.inset(-bleed, -bleed) });
            }
        }
        progress.advance(1);
    }
    book.add_page(paper, &fronts, Some(cuts), "cards")?;
    if book.is_two_sided {
        // Every bleed lies under every back, so that none covers its neighbour.
        bleeds.extend(backs);
        book.add_page(paper, &bleeds, Some(cuts), "backs; flip on the long edge")?;
    }
    Ok(())
}

/// How one side of the board is shared among pages.
struct Split {
    pages: usize,
    length_on_each: f32,
}

impl Split {
    /// Into even parts that fit the paper, each a multiple of `step`.
    fn new(length: f32, paper: f32, step: f32) -> Self {
        let steps = (length / step - 0.01).ceil();
        let most_on_a_page = ((paper - 2.0 * MARGIN) / step).floor();
        let pages = (steps / most_on_a_page).ceil();
        Self { pages: pages as usize, length_on_each: (steps / pages).ceil() * step }
    }
}

/// How the whole board is shared among pages.
struct Tiling {
    board: Area,
    cell_width: f32,
    paper: Size,
    across: Split,
    down: Split,
}

impl Tiling {
    /// Squares are never cut through.
    fn new(rules: &Rules, cell_width: f32, paper: Size) -> Self {
        let board = board::extent(rules, cell_width);
        let step = if rules.board.shape() == Shape::Square { cell_width } else { 0.1 };
        let across = Split::new(board.w, paper.w, step);
        let down = Split::new(board.h, paper.h, step);
        Self { board, cell_width, paper, across, down }
    }

    /// On as few pages as it can be, upright or on their sides.
    fn best(rules: &Rules, cell_width: f32, paper: Size) -> Self {
        let upright = Self::new(rules, cell_width, paper);
        let sideways = Self::new(rules, cell_width, Size { w: paper.h, h: paper.w });
        if sideways.pages() < upright.pages() { sideways } else { upright }
    }

    fn pages(&self) -> usize {
        self.across.pages * self.down.pages
    }

    fn part(&self, column: usize, row: usize) -> Area {
        let left = column as f32 * self.across.length_on_each;
        let top = row as f32 * self.down.length_on_each;
        Area {
            x: self.board.x + left,
            y: self.board.y + top,
            w: self.across.length_on_each.min(self.board.w - left),
            h: self.down.length_on_each.min(self.board.h - top),
        }
    }
}

fn add_board(book: &mut Book<'_, '_>, tiling: &Tiling, progress: &dyn Progress) -> Result<()> {
    let rows = tiling.down.pages;
    let columns = tiling.across.pages;
    for row in 0..rows {
        for column in 0..columns {
            let part = tiling.part(column, row);
            let area = Area::around(Area::sized(tiling.paper).centre(), part.w, part.h);
            let drawing = Rc::new(book.press.board(tiling.cell_width, part.inset(-BLEED, -BLEED))?);
            let placed = [Placed { drawing, area: area.inset(-BLEED, -BLEED) }];
            let note = format!("board, row {} of {rows}, column {} of {columns}", row + 1, column + 1);
            book.add_one_sided_page(tiling.paper, &placed, Some(Cuts { area, columns: 1, rows: 1 }), &note)?;
            progress.advance(1);
        }
    }
    Ok(())
}

/// Beside the last token if it is as tall and there is room, or else at the start of a new row.
fn next_token_place(last: Area, size: Size, room: Area) -> Area {
    if last.h == size.h && last.x + last.w + size.w <= room.x + room.w {
        Area { x: last.x + last.w, w: size.w, ..last }
    } else {
        Area { x: room.x, y: last.y + last.h, w: size.w, h: size.h }
    }
}

/// In rows, edge to edge, the smallest first.
fn add_tokens(
    book: &mut Book<'_, '_>,
    paper: Size,
    mut sets: Vec<TokenSet<'_>>,
    cell_width: f32,
    progress: &dyn Progress,
) -> Result<()> {
    let rules = book.press.rules;
    let room = Area::sized(paper).inset(MARGIN, MARGIN);
    sets.sort_by_key(|set| (rules[set.face.card].size.1, set.owner.is_none(), set.owner));
    let mut placed = Vec::new();
    let mut area = Area { w: 0.0, h: 0.0, ..room };
    for set in &sets {
        progress.advance(1);
        let size = tokens::size(rules, set.face, cell_width);
        if size.w > room.w || size.h > room.h {
            let message = format!("the token of `{}` is larger than a page, and is left out", set.face.id);
            book.press.warn(Some(set.face), &message, "use a smaller --cell");
            continue;
        }
        let drawing = Rc::new(book.press.token(set, cell_width)?);
        for _ in 0..set.count {
            area = next_token_place(area, size, room);
            if area.y + size.h > room.y + room.h {
                book.add_one_sided_page(paper, &placed, None, "tokens")?;
                placed.clear();
                area.y = room.y;
            }
            placed.push(Placed { drawing: Rc::clone(&drawing), area });
        }
    }
    if !placed.is_empty() {
        book.add_one_sided_page(paper, &placed, None, "tokens")?;
    }
    Ok(())
}

enum Content {
    Text(Paragraph, TextStyle),
    Row(TableRow),
}

/// A heading, a paragraph or a table's row, in the rules.
struct TextBlock {
    content: Content,
    gap: f32,
    /// The room that must be left below it, so that no column ends in a heading.
    room_below: f32,
}

fn text_blocks(rules: &Rules) -> VecDeque<TextBlock> {
    let heading_style = TextStyle { typeface: Typeface::Title, size: 4.6, down: 0.8, ..BODY };
    let mut blocks = VecDeque::new();
    for section in reference::sections(rules) {
        let heading = Content::Text(Paragraph::plain(section.heading), heading_style);
        blocks.push_back(TextBlock { content: heading, gap: 3.0, room_below: 20.0 });
        for paragraph in section.paragraphs {
            blocks.push_back(TextBlock {
                content: Content::Text(paragraph, BODY),
                gap: 1.2,
                room_below: 0.0,
            });
        }
        for row in section.rows {
            let room_below = if row.is_heading { 15.0 } else { 0.0 };
            blocks.push_back(TextBlock { content: Content::Row(row), gap: 0.0, room_below });
        }
    }
    blocks
}

/// Writes and removes as many blocks as fit. The first is always written, shrunk if need be.
fn fill_column(pen: &mut Pen<'_>, blocks: &mut VecDeque<TextBlock>, column: Area) {
    let mut rest = column;
    while let Some(block) = blocks.front() {
        let height = block.gap
            + match &block.content {
                Content::Text(paragraph, style) => {
                    pen.height(std::slice::from_ref(paragraph), *style, column.w)
                }
                Content::Row(row) => row.height(pen, column.w),
            };
        if height + block.room_below > rest.h && rest.h < column.h {
            break;
        }
        let area = rest.take_top(height);
        match &block.content {
            Content::Text(paragraph, style) => pen.write(std::slice::from_ref(paragraph), *style, area),
            Content::Row(row) => row.draw(pen, area),
        }
        blocks.pop_front();
    }
}

/// In two columns.
fn add_rules(book: &mut Book<'_, '_>, paper: Size) -> Result<()> {
    let room = Area::sized(paper).inset(15.0, 15.0);
    let left = Area { w: room.w / 2.0 - 4.0, ..room };
    let right = Area { x: room.x + room.w - left.w, ..left };
    let mut blocks = text_blocks(book.press.rules);
    while !blocks.is_empty() {
        let drawing = book.press.drawing(room, None, |pen| {
            fill_column(pen, &mut blocks, left);
            fill_column(pen, &mut blocks, right);
        })?;
        book.add_page(paper, &[Placed { drawing: Rc::new(drawing), area: room }], None, "how to play")?;
    }
    Ok(())
}

pub fn make_pdf(
    press: &mut Press<'_>,
    order: &Order<'_>,
    paper: Paper,
    progress: &dyn Progress,
) -> Result<Pdf> {
    let paper = size_of_paper(paper);
    let cards = order.every_copy();
    let tiling = if order.board { Some(Tiling::best(press.rules, order.cell, paper)) } else { None };
    let token_sets = tokens::needed(press.rules, &order.tokens);
    let board_pages = tiling.as_ref().map_or(0, Tiling::pages);
    progress.set_total((cards.len() + board_pages + token_sets.len()) as u64);

    let mut book = Book::new(press, order.backs);
    for faces in cards.chunks(CARDS_ACROSS * CARDS_DOWN) {
        add_cards(&mut book, paper, faces, progress)?;
    }
    if let Some(tiling) = &tiling {
        add_board(&mut book, tiling, progress)?;
    }
    add_tokens(&mut book, paper, token_sets, order.cell, progress)?;
    if order.rules {
        add_rules(&mut book, paper)?;
    }
    let pages = book.pages;
    if pages == 0 {
        return Err(Failure::new("there is nothing to print"));
    }
    Ok(Pdf { bytes: book.into_bytes()?, pages })
}
