//! The front and back of a card, where no template says otherwise.

use super::area::{Area, CARD, Point};
use super::colour::{Colour, FAINT, INK, WHITE};
use super::diagram::Diagram;
use super::face::Face;
use super::fonts::Typeface;
use super::grid::Grid;
use super::markup::Picture;
use super::pen::{Pen, TextStyle};
use sandtable_engine::board::Drawn;
use sandtable_engine::pack::Rules;

/// The plain rim, which leaves room for a cut that is a little off.
const RIM: f32 = 2.4;
const BACK: Colour = Colour([0x2c, 0x3a, 0x3f]);
const GOLD: Colour = Colour([0xe2, 0xc9, 0x8f]);
const MOST_DIAGRAMS_IN_A_ROW: usize = 3;
const MOST_ROWS_OF_FIGURES: usize = 5;

pub const BODY: TextStyle =
    TextStyle { typeface: Typeface::Plain, size: 3.0, colour: Some(INK), across: 0.0, down: 0.0 };

/// The game's grid, faintly, all over an area.
fn draw_lattice(pen: &mut Pen<'_>, area: Area, grid: Grid, colour: Colour) {
    let middle = area.centre();
    let visible = area.inset(-grid.cell * 0.6, -grid.cell * 0.6);
    let reach = (area.w.max(area.h) / grid.cell) as i32 + 1;
    let low = Drawn { x: -reach, y: -reach };
    let high = Drawn { x: reach, y: reach };
    let mut path = String::new();
    for position in grid.cells_between(low, high, Drawn::default()) {
        let offset = grid.centre(position);
        let centre = Point { x: middle.x + offset.x, y: middle.y + offset.y };
        if visible.contains(centre) {
            path.push_str(&grid.path(centre));
        }
    }
    pen.draw(format_args!(r#"<clipPath id="lattice"><rect {area}/></clipPath>"#));
    pen.draw(format_args!(
        r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="0.25" clip-path="url(#lattice)"/>"#
    ));
}

/// Its symbol on a disc, for want of a picture.
fn draw_medal(pen: &mut Pen<'_>, face: &Face, area: Area) {
    let centre = area.centre();
    let Point { x, y } = centre;
    let radius = (area.w.min(area.h) * 0.38).min(14.0);
    let ink = face.colour.ink();
    pen.draw(format_args!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{}"/>"#, face.colour));
    pen.draw(format_args!(
        r#"<circle cx="{x}" cy="{y}" r="{}" fill="none" stroke="{ink}" stroke-width="{}"/>"#,
        radius * 0.86,
        radius * 0.035
    ));
    let style = TextStyle::centred(Typeface::Title, radius * 1.05, ink);
    pen.label(&face.symbol.to_string(), style, Area::around(centre, radius * 1.6, radius * 1.6));
}

/// Its diagrams side by side, in even rows.
pub fn draw_diagrams(pen: &mut Pen<'_>, face: &Face, mut area: Area) {
    if face.diagrams.is_empty() {
        return;
    }
    let row_count = face.diagrams.len().div_ceil(MOST_DIAGRAMS_IN_A_ROW);
    let rows = face.diagrams.chunks(face.diagrams.len().div_ceil(row_count));
    let row_height = area.h / rows.len() as f32;
    for row in rows {
        let mut strip = area.take_top(row_height);
        let shares: f32 = row.iter().map(Diagram::shares).sum();
        for diagram in row {
            let place = strip.take_left(area.w * diagram.shares() / shares);
            diagram.draw(pen, place.inset(1.0, 0.8), face.colour);
        }
    }
}

/// Its picture, its diagrams or both, or failing those its symbol.
fn draw_art(pen: &mut Pen<'_>, rules: &Rules, face: &Face, picture: Option<Picture>, mut area: Area) {
    pen.draw(format_args!(r#"<rect {area} fill="{}"/>"#, face.colour.tint(0.13)));
    if face.diagrams.is_empty() {
        draw_lattice(pen, area, Grid { shape: rules.board.shape(), cell: 7.3 }, face.colour.tint(0.24));
        match picture {
            Some(picture) => pen.draw(picture.within(area)),
            None => draw_medal(pen, face, area),
        }
        return;
    }
    if let Some(picture) = picture {
        let place = if area.h > 44.0 {
            area.take_top(area.h - 27.0)
        } else {
            area.take_left(area.w / (face.diagrams.len() as f32 + 1.4))
        };
        pen.draw(picture.within(place));
    }
    draw_diagrams(pen, face, area);
}

/// The box that shows a short stat.
#[derive(Clone)]
struct FigureBox<'a> {
    label: String,
    value: &'a str,
    least_width: f32,
}

fn least_width(row: &[FigureBox<'_>]) -> f32 {
    row.iter().map(|figure| figure.least_width).sum()
}

/// Its short stats, in as few even rows of this width as will hold them.
fn rows_of_figures<'a>(pen: &Pen<'_>, face: &'a Face, width: f32) -> Vec<Vec<FigureBox<'a>>> {
    let mut boxes = Vec::new();
    for figure in &face.figures {
        let label = figure.name.to_uppercase();
        let label_width = pen.width(&label, Typeface::Bold) * 1.85;
        let value_width = pen.width(&figure.value, Typeface::Bold) * 4.4;
        let least_width = label_width.max(value_width).max(4.5) + 1.9;
        boxes.push(FigureBox { label, value: &figure.value, least_width });
    }
    let in_rows = |rows: usize| boxes.chunks(boxes.len().div_ceil(rows).max(1));
    let mut rows = 1;
    while rows < MOST_ROWS_OF_FIGURES && in_rows(rows).any(|row| least_width(row) > width) {
        rows += 1;
    }
    in_rows(rows).map(<[_]>::to_vec).collect()
}

fn draw_figure(pen: &mut Pen<'_>, figure: &FigureBox<'_>, colour: Colour, area: Area) {
    let frame = area.inset(0.45, 0.4);
    pen.draw(format_args!(r#"<rect {frame} rx="1.2" fill="{WHITE}" stroke="{colour}" stroke-width="0.3"/>"#));
    let mut inside = frame.inset(0.45, 0.4);
    let label = inside.take_bottom((inside.h * 0.33).max(2.2));
    pen.label(&figure.label, TextStyle::centred(Typeface::Bold, 2.1, colour.deep()), label);
    pen.label(figure.value, TextStyle::centred(Typeface::Bold, 5.4, INK), inside);
}

pub fn draw_figures(pen: &mut Pen<'_>, face: &Face, mut area: Area) {
    let rows = rows_of_figures(pen, face, area.w);
    let row_height = area.h / rows.len().max(1) as f32;
    for row in rows {
        let least = least_width(&row);
        let squeeze = (area.w / least).min(1.0);
        let spare_each = ((area.w - least) / row.len() as f32).clamp(0.0, 9.0);
        let margin = (area.w - least * squeeze - spare_each * row.len() as f32) / 2.0;
        let mut strip = area.take_top(row_height).inset(margin, 0.0);
        for figure in &row {
            draw_figure(pen, figure, face.colour, strip.take_left(figure.least_width * squeeze + spare_each));
        }
    }
}

/// Draws the name, the type line and the footer, and returns the area between them.
fn draw_header_and_footer(pen: &mut Pen<'_>, rules: &Rules, face: &Face, mut area: Area) -> Area {
    let colour = face.colour;
    let title = area.take_top(10.0);
    let type_line = area.take_top(4.8);
    pen.draw(format_args!(r#"<rect {title} fill="{colour}"/>"#));
    pen.draw(format_args!(r#"<rect {type_line} fill="{}"/>"#, colour.shade(0.45)));
    pen.label(&face.name, TextStyle::centred(Typeface::Title, 5.2, colour.ink()), title.inset(2.0, 0.7));
    pen.label(&face.type_line, TextStyle::centred(Typeface::Plain, 2.6, WHITE), type_line.inset(1.5, 0.1));

    let mut footer = area.take_bottom(4.2).inset(2.4, 0.4);
    let small = TextStyle::centred(Typeface::Plain, 1.8, FAINT);
    let game_width = if face.origin.is_empty() { footer.w } else { footer.w * 0.4 };
    pen.label(&rules.about.name, TextStyle { across: 0.0, ..small }, footer.take_left(game_width));
    pen.label(&face.origin, TextStyle { across: 1.0, ..small }, footer);
    area
}

/// The text has what it needs and the art the rest, down to what can still be made out.
fn draw_body(pen: &mut Pen<'_>, rules: &Rules, face: &Face, picture: Option<Picture>, mut area: Area) {
    let figures_height = match rows_of_figures(pen, face, area.w - 3.2).len() {
        0 => 0.0,
        rows => (3.0 + 8.5 * rows as f32).min(area.h / 2.0),
    };
    let text_height = pen.height(&face.paragraphs, BODY, area.w - 4.8);
    let room_for_text = if text_height > 0.0 { text_height.max(9.0) + 1.8 } else { 0.0 };
    let free = area.h - figures_height - 1.4 - room_for_text;
    let art_height = match face.diagrams.len() {
        0 if picture.is_none() && free < 10.0 => 0.0,
        0 => free.max(10.0),
        1..=MOST_DIAGRAMS_IN_A_ROW => free.max(25.0),
        _ => free.max(34.0),
    };
    let art = area.take_top(art_height);
    if art_height > 0.0 {
        draw_art(pen, rules, face, picture, art);
        let divider = Area { y: area.y - 0.15, h: 0.3, ..area };
        pen.draw(format_args!(r#"<rect {divider} fill="{}"/>"#, face.colour));
    }
    area.take_top(1.4);
    draw_figures(pen, face, area.take_top(figures_height).inset(1.6, 0.0));
    area.take_top(if figures_height > 0.0 { 1.0 } else { 0.5 });
    pen.write(&face.paragraphs, BODY, area.inset(2.4, 0.0));
}

pub fn draw_front(pen: &mut Pen<'_>, rules: &Rules, face: &Face, picture: Option<Picture>) {
    let colour = face.colour;
    let whole = Area::sized(CARD);
    let panel = whole.inset(RIM, RIM);
    pen.draw(format_args!(r#"<rect {whole} fill="{WHITE}"/>"#));
    pen.draw(format_args!(r#"<clipPath id="panel"><rect {panel} rx="2.6"/></clipPath>"#));
    pen.draw(format_args!(r#"<g clip-path="url(#panel)"><rect {panel} fill="{}"/>"#, colour.tint(0.04)));
    let body = draw_header_and_footer(pen, rules, face, panel);
    draw_body(pen, rules, face, picture, body);
    pen.draw("</g>");
    pen.draw(format_args!(r#"<rect {panel} rx="2.6" fill="none" stroke="{colour}" stroke-width="0.6"/>"#));
}

/// The same for every card of a game, so that it gives nothing away. It fills `whole`, which may run past
/// the card.
pub fn draw_back(pen: &mut Pen<'_>, rules: &Rules, picture: Option<Picture>, whole: Area) {
    let card = Area::sized(CARD);
    if let Some(picture) = picture {
        pen.draw(format_args!(r#"<rect {whole} fill="{WHITE}"/>"#));
        pen.draw(picture.covering(whole));
        pen.draw(picture.covering(card));
        return;
    }
    let panel = card.inset(5.0, 5.0);
    let plate = Area::around(card.centre(), 45.0, 22.0);
    pen.draw(format_args!(r#"<rect {whole} fill="{BACK}"/>"#));
    draw_lattice(pen, panel, Grid { shape: rules.board.shape(), cell: 7.5 }, BACK.tint(0.84));
    pen.draw(format_args!(r#"<g stroke="{GOLD}" stroke-width="0.5">"#));
    pen.draw(format_args!(r#"<rect {panel} rx="1" fill="none"/>"#));
    pen.draw(format_args!(r#"<rect {plate} rx="2" fill="{BACK}"/>"#));
    pen.draw(format_args!(r#"<rect {} rx="1.2" fill="none" stroke-width="0.2"/>"#, plate.inset(1.2, 1.2)));
    pen.draw("</g>");
    pen.label(&rules.about.name, TextStyle::centred(Typeface::Title, 6.4, GOLD), plate.inset(3.0, 2.4));
}
