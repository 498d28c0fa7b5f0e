//! The board: each cell with its name and its ground, and where the tokens start.

use super::area::{Area, Point};
use super::colour::{Colour, FAINT, INK, WHITE};
use super::fonts::Typeface;
use super::grid::Grid;
use super::pen::{Pen, TextStyle};
use sandtable_engine::board::{Cell, Shape};
use sandtable_engine::pack::{MapToken, Rules};

/// For ground that the game gives no colour.
const EARTH_COLOURS: [[u8; 3]; 4] =
    [[0x9c, 0x7a, 0x4d], [0xb5, 0x83, 0x3f], [0x8e, 0x86, 0xad], [0xa9, 0x74, 0x6c]];

struct Ground {
    colour: Colour,
    name: String,
}

/// The whole board, with cells of this width.
pub fn extent(rules: &Rules, cell_width: f32) -> Area {
    let grid = Grid { shape: rules.board.shape(), cell: cell_width };
    grid.bounds(rules.board.all().iter().map(|cell| rules.board.drawn(cell)))
}

/// A cell's ground, unless it is plain.
fn ground(rules: &Rules, cell: Cell) -> Option<Ground> {
    let index = rules.map.legend.iter().position(|(symbol, _)| *symbol == rules.map.symbol(cell))?;
    let zones = &rules.map.legend[index].1;
    let first_zone = &rules[zones.first()?.0];
    let owner = zones.iter().find_map(|&(_, owner)| owner);
    let colour = match zones.iter().find_map(|&(zone, _)| Colour::named(&rules[zone].colour)) {
        Some(colour) => colour,
        None if owner.is_some() => Colour::of(rules, owner),
        None => Colour(EARTH_COLOURS[index % EARTH_COLOURS.len()]),
    };
    // A place of a few cells should stand out from the ground round it.
    let strength = if first_zone.cells.len() < 5 { 0.68 } else { 0.42 };
    let name = match owner {
        Some(owner) => format!("{} {}", rules[owner].name, first_zone.about.name.to_lowercase()),
        None => first_zone.about.name.clone(),
    };
    Some(Ground { colour: colour.tint(strength), name })
}

fn draw_cell(pen: &mut Pen<'_>, rules: &Rules, grid: Grid, cell: Cell) {
    let position = rules.board.drawn(cell);
    let centre = grid.centre(position);
    let ground = ground(rules, cell);
    let is_dark_square = grid.shape == Shape::Square && (position.x + position.y) % 2 == 0;
    let fill = match &ground {
        Some(ground) => ground.colour,
        None => Colour(EARTH_COLOURS[0]).tint(if is_dark_square { 0.1 } else { 0.03 }),
    };
    let points = grid.outline(centre);
    pen.draw(format_args!(
        r#"<polygon points="{points}" fill="{fill}" stroke="{FAINT}" stroke-width="0.25"/>"#
    ));

    // A hex is narrow at its top and bottom, so its words stand nearer the middle.
    let distance: f32 = if grid.shape == Shape::Hex { 0.33 } else { 0.39 };
    let width: f32 = if grid.shape == Shape::Hex { 0.58 } else { 0.94 };
    let size = grid.cell;
    let strip =
        |down: f32| Area::around(Point { y: centre.y + down * size, ..centre }, size * width, size * 0.2);
    let style = TextStyle::centred(Typeface::Plain, (size * 0.11).min(3.2), FAINT);
    pen.label(&rules.board.name(cell), style, strip(-distance));
    if let Some(Ground { colour, name }) = ground {
        let style = TextStyle::centred(Typeface::Plain, (size * 0.1).min(2.8), colour.shade(0.2));
        pen.label(&name, style, strip(distance));
    }
}

fn draw_starting_place(pen: &mut Pen<'_>, rules: &Rules, token: &MapToken, centre: Point, size: f32) {
    let colour = Colour::of(rules, token.owner);
    let spot = Area::around(centre, size * 0.8, size * 0.42);
    pen.draw(format_args!(
        r#"<rect {spot} rx="1.5" fill="{}" stroke="{}" stroke-width="0.35" stroke-dasharray="1.2 0.8"/>"#,
        colour.tint(0.3),
        colour.deep()
    ));
    let style = TextStyle::centred(Typeface::Bold, size * 0.11, colour.shade(0.4));
    pen.label(&rules[token.card].about.name, style, spot.inset(size * 0.03, 0.0));
}

/// One part of the board's [`extent`].
pub fn draw(pen: &mut Pen<'_>, rules: &Rules, cell_width: f32, part: Area) {
    let grid = Grid { shape: rules.board.shape(), cell: cell_width };
    let centre_of = |cell: Cell| grid.centre(rules.board.drawn(cell));
    let visible = part.inset(-cell_width * 0.6, -cell_width * 0.6);
    let cells: Vec<Cell> =
        rules.board.all().iter().filter(|&cell| visible.contains(centre_of(cell))).collect();

    let rim: String = cells.iter().map(|&cell| grid.path(centre_of(cell))).collect();
    pen.draw(format_args!(r#"<rect {part} fill="{WHITE}"/>"#));
    pen.draw(format_args!(
        r#"<path d="{rim}" fill="none" stroke="{INK}" stroke-width="1.6" stroke-linejoin="round"/>"#
    ));
    for cell in cells {
        draw_cell(pen, rules, grid, cell);
    }
    for token in &rules.map.tokens {
        let centre = centre_of(token.cell);
        if part.inset(-cell_width, -cell_width).contains(centre) {
            draw_starting_place(pen, rules, token, centre, cell_width);
        }
    }
}
