//! The front and back of a card, where no template says otherwise.

use super::CARD;
use super::face::Face;
use super::fonts::Style;
use super::shapes::{Area, Colour, FAINT, Grid, INK, Picture, WHITE};
use super::text::{Pen, Type};
use sandtable_engine::board::{Drawn, Shape};

/// The plain rim, which leaves room for a cut that is a little off.
const RIM: f32 = 2.4;
const BACK: Colour = Colour([0x2c, 0x3a, 0x3f]);
const GILT: Colour = Colour([0xe2, 0xc9, 0x8f]);

pub const BODY: Type = Type { style: Style::Plain, size: 3.0, colour: Some(INK), across: 0.0, down: 0.0 };

/// The game's grid, faintly, all over an area.
fn lattice(pen: &mut Pen<'_>, area: Area, grid: Grid, colour: Colour) {
    let ((x, y), reach) = (area.centre(), (area.w.max(area.h) / grid.cell) as i32 + 1);
    let cells = grid.span(Drawn { x: -reach, y: -reach }, Drawn { x: reach, y: reach }, Drawn::default());
    let centres = cells.map(|at| (x + grid.centre(at).0, y + grid.centre(at).1));
    let shown = centres.filter(|&centre| area.inset(-grid.cell * 0.6, -grid.cell * 0.6).holds(centre));
    let path: String = shown.map(|centre| format!("M{}Z", grid.outline(centre))).collect();
    pen.draw(format_args!(
        r#"<clipPath id="lattice"><rect {area}/></clipPath><path d="{path}" fill="none" stroke="{colour}" stroke-width="0.25" clip-path="url(#lattice)"/>"#
    ));
}

/// Its picture, or for want of one its symbol on a medal.
pub fn portrait(pen: &mut Pen<'_>, face: &Face, picture: Option<Picture>, area: Area) {
    if let Some(picture) = picture {
        return pen.draw(picture.within(area));
    }
    let ((x, y), r, colour) = (area.centre(), (area.w.min(area.h) * 0.38).min(14.0), face.colour);
    pen.draw(format_args!(
        r#"<circle cx="{x}" cy="{y}" r="{r}" fill="{colour}"/><circle cx="{x}" cy="{y}" r="{}" fill="none" stroke="{}" stroke-width="{}"/>"#,
        r * 0.86,
        colour.ink(),
        r * 0.035
    ));
    let symbol = face.symbol.to_string();
    pen.label(
        &symbol,
        Type::centred(Style::Title, r * 1.05, colour.ink()),
        Area::around((x, y), r * 1.6, r * 1.6),
    );
}

/// Its diagrams side by side, with its picture if there is room.
pub fn diagrams(pen: &mut Pen<'_>, face: &Face, picture: Option<Picture>, mut area: Area) {
    let rows =
        face.diagrams.chunks(face.diagrams.len().div_ceil(face.diagrams.len().div_ceil(3).max(1)).max(1));
    let tall = area.h / rows.len() as f32;
    if let Some(picture) = picture {
        let place = if area.h > 44.0 {
            area.take_top(area.h - 27.0)
        } else {
            area.take_left(area.w / (face.diagrams.len() as f32 + 1.4))
        };
        pen.draw(picture.within(place));
        return diagrams(pen, face, None, area);
    }
    for row in rows {
        let (mut strip, whole) = (area.take_top(tall), row.iter().map(|it| it.breadth()).sum::<f32>());
        for diagram in row {
            diagram.draw(
                pen,
                strip.take_left(area.w * diagram.breadth() / whole).inset(1.0, 0.8),
                face.colour,
            );
        }
    }
}

/// A short stat's name and value, and the least width of its box.
type Figure<'a> = (String, &'a str, f32);

/// Its short stats, in as few even rows of this width as will hold them.
fn rows_of_figures<'a>(pen: &Pen<'_>, face: &'a Face, width: f32) -> Vec<Vec<Figure<'a>>> {
    let figure = |(name, value): &'a (String, String)| {
        let name = name.to_uppercase();
        let wide = (pen.width(&name, Style::Bold) * 1.85).max(pen.width(value, Style::Bold) * 4.4);
        (name, value.as_str(), wide.max(4.5) + 1.9)
    };
    let all: Vec<Figure<'a>> = face.figures.iter().map(figure).collect();
    let in_rows = |rows: usize| all.chunks(all.len().div_ceil(rows).max(1));
    let fits = |&rows: &usize| in_rows(rows).all(|row| row.iter().map(|it| it.2).sum::<f32>() <= width);
    in_rows((1..5).find(fits).unwrap_or(5)).map(<[_]>::to_vec).collect()
}

pub fn figures(pen: &mut Pen<'_>, face: &Face, mut area: Area) {
    let rows = rows_of_figures(pen, face, area.w);
    let (tall, colour) = (area.h / rows.len().max(1) as f32, face.colour);
    for row in rows {
        let least: f32 = row.iter().map(|it| it.2).sum();
        let (squeeze, spare) =
            ((area.w / least).min(1.0), ((area.w - least) / row.len() as f32).clamp(0.0, 9.0));
        let mut strip =
            area.take_top(tall).inset((area.w - least * squeeze - spare * row.len() as f32) / 2.0, 0.0);
        for (name, value, wide) in row {
            let mut tile = strip.take_left(wide * squeeze + spare).inset(0.45, 0.4);
            pen.draw(format_args!(
                r#"<rect {tile} rx="1.2" fill="{WHITE}" stroke="{colour}" stroke-width="0.3"/>"#
            ));
            tile = tile.inset(0.45, 0.4);
            let label = tile.take_bottom((tile.h * 0.33).max(2.2));
            pen.label(&name, Type::centred(Style::Bold, 2.1, colour.deep()), label);
            pen.label(value, Type::centred(Style::Bold, 5.4, INK), tile);
        }
    }
}

pub fn front(pen: &mut Pen<'_>, face: &Face, picture: Option<Picture>, game: &str, shape: Shape) {
    let (colour, whole) = (face.colour, Area::sized(CARD));
    let panel = whole.inset(RIM, RIM);
    pen.draw(format_args!(
        r#"<rect {whole} fill="{WHITE}"/><clipPath id="panel"><rect {panel} rx="2.6"/></clipPath><g clip-path="url(#panel)"><rect {panel} fill="{}"/>"#,
        colour.tint(0.04)
    ));
    let mut rest = panel;
    let (head, sorts, mut foot) =
        (rest.take_top(10.0), rest.take_top(4.8), rest.take_bottom(4.2).inset(2.4, 0.4));
    pen.draw(format_args!(r#"<rect {head} fill="{colour}"/><rect {sorts} fill="{}"/>"#, colour.shade(0.45)));
    pen.label(&face.name, Type::centred(Style::Title, 5.2, colour.ink()), head.inset(2.0, 0.7));
    pen.label(&face.sorts, Type::centred(Style::Plain, 2.6, WHITE), sorts.inset(1.5, 0.1));
    let small = Type { across: 0.0, ..Type::centred(Style::Plain, 1.8, FAINT) };
    pen.label(game, small, foot.take_left(if face.origin.is_empty() { foot.w } else { foot.w * 0.4 }));
    pen.label(&face.origin, Type { across: 1.0, ..small }, foot);

    // The text has what it needs and the art the rest, down to what can still be made out.
    let boxes = match rows_of_figures(pen, face, rest.w - 3.2).len() {
        0 => 0.0,
        rows => (3.0 + 8.5 * rows as f32).min(rest.h / 2.0),
    };
    let words = pen.height(&face.paragraphs, BODY, rest.w - 4.8);
    let free = rest.h - boxes - 1.4 - if words > 0.0 { words.max(9.0) + 1.8 } else { 0.0 };
    let tall = match (face.diagrams.len(), picture) {
        (0, None) if free < 10.0 => 0.0,
        (0, _) => free.max(10.0),
        (..4, _) => free.max(25.0),
        _ => free.max(34.0),
    };
    let art = rest.take_top(tall);
    if tall > 0.0 {
        pen.draw(format_args!(r#"<rect {art} fill="{}"/>"#, colour.tint(0.13)));
        if face.diagrams.is_empty() {
            lattice(pen, art, Grid { shape, cell: 7.3 }, colour.tint(0.24));
            portrait(pen, face, picture, art);
        } else {
            diagrams(pen, face, picture, art);
        }
        pen.draw(format_args!(r#"<rect {} fill="{colour}"/>"#, Area { y: rest.y - 0.15, h: 0.3, ..rest }));
    }
    rest.take_top(1.4);
    figures(pen, face, rest.take_top(boxes).inset(1.6, 0.0));
    rest.take_top(if boxes > 0.0 { 1.0 } else { 0.5 });
    pen.write(&face.paragraphs, BODY, rest.inset(2.4, 0.0));
    pen.draw(format_args!(
        r#"</g><rect {panel} rx="2.6" fill="none" stroke="{colour}" stroke-width="0.6"/>"#
    ));
}

/// The same for every card of a game, so that it gives nothing away. It runs past the card by `bleed`.
pub fn back(pen: &mut Pen<'_>, picture: Option<Picture>, game: &str, shape: Shape, bleed: f32) {
    let (card, whole) = (Area::sized(CARD), Area::sized(CARD).inset(-bleed, -bleed));
    if let Some(picture) = picture {
        return pen.draw(format_args!(
            r#"<rect {whole} fill="{WHITE}"/>{}{}"#,
            picture.covering(whole),
            picture.covering(card)
        ));
    }
    let (panel, plate) = (card.inset(5.0, 5.0), Area::around(card.centre(), 45.0, 22.0));
    pen.draw(format_args!(r#"<rect {whole} fill="{BACK}"/>"#));
    lattice(pen, panel, Grid { shape, cell: 7.5 }, BACK.tint(0.84));
    pen.draw(format_args!(
        r#"<g stroke="{GILT}" stroke-width="0.5"><rect {panel} rx="1" fill="none"/><rect {plate} rx="2" fill="{BACK}"/><rect {} rx="1.2" fill="none" stroke-width="0.2"/></g>"#,
        plate.inset(1.2, 1.2)
    ));
    pen.label(game, Type::centred(Style::Title, 6.4, GILT), plate.inset(3.0, 2.4));
}
