//! The board: each cell with its name and its ground, and where the tokens start.

use super::fonts::Style;
use super::press::Press;
use super::shapes::{Area, Colour, FAINT, Grid, INK, WHITE};
use super::text::{Pen, Type};
use crate::failure::Result;
use resvg::usvg::Tree;
use sandtable_engine::board::{Cell, Shape};
use sandtable_engine::pack::Rules;

/// For ground that the game gives no colour.
const EARTHS: [[u8; 3]; 4] = [[0x9c, 0x7a, 0x4d], [0xb5, 0x83, 0x3f], [0x8e, 0x86, 0xad], [0xa9, 0x74, 0x6c]];

/// The whole board, with cells of this width.
pub fn extent(rules: &Rules, cell: f32) -> Area {
    Grid { shape: rules.board.shape(), cell }.bounds(rules.board.all().iter().map(|at| rules.board.drawn(at)))
}

/// The colour and name of a cell's ground, unless it is plain.
fn ground(rules: &Rules, cell: Cell) -> Option<(Colour, String)> {
    let at = rules.map.legend.iter().position(|(symbol, _)| *symbol == rules.map.symbol(cell))?;
    let zones = &rules.map.legend[at].1;
    let owner = zones.iter().find_map(|zone| zone.1);
    let own = zones.iter().find_map(|&(zone, _)| Colour::named(&rules[zone].colour));
    let colour = own
        .or(owner.map(|owner| Colour::of(rules, Some(owner))))
        .unwrap_or(Colour(EARTHS[at % EARTHS.len()]));
    // A place of a few cells should stand out from the ground round it.
    let is_small = rules[zones.first()?.0].cells.len() < 5;
    let colour = colour.tint(if is_small { 0.68 } else { 0.42 });
    let name = &rules[zones.first()?.0].about.name;
    Some((
        colour,
        owner.map_or(name.clone(), |owner| format!("{} {}", rules[owner].name, name.to_lowercase())),
    ))
}

fn draw(pen: &mut Pen<'_>, rules: &Rules, grid: Grid, part: Area) {
    let (board, size) = (&rules.board, grid.cell);
    let placed = board.all().iter().map(|cell| (cell, grid.centre(board.drawn(cell))));
    let cells: Vec<_> =
        placed.filter(|(_, centre)| part.inset(-size * 0.6, -size * 0.6).holds(*centre)).collect();
    let rim: String = cells.iter().map(|&(_, centre)| format!("M{}Z", grid.outline(centre))).collect();
    pen.draw(format_args!(r#"<rect {part} fill="{WHITE}"/><path d="{rim}" fill="none" stroke="{INK}" stroke-width="1.6" stroke-linejoin="round"/>"#));
    // A hex is narrow at its top and bottom, so its words stand nearer the middle.
    let (far, wide) = if grid.shape == Shape::Hex { (0.33, 0.58) } else { (0.39, 0.94) };
    for &(cell, (x, y)) in &cells {
        let (ground, at) = (ground(rules, cell), board.drawn(cell));
        let plain = Colour(EARTHS[0]).tint(if grid.shape == Shape::Square && (at.x + at.y) % 2 == 0 {
            0.1
        } else {
            0.03
        });
        let (fill, points) = (ground.as_ref().map_or(plain, |(colour, _)| *colour), grid.outline((x, y)));
        pen.draw(format_args!(
            r#"<polygon points="{points}" fill="{fill}" stroke="{FAINT}" stroke-width="0.25"/>"#
        ));
        let strip = |down: f32| Area::around((x, y + down * size), size * wide, size * 0.2);
        pen.label(&board.name(cell), Type::centred(Style::Plain, (size * 0.11).min(3.2), FAINT), strip(-far));
        if let Some((colour, name)) = ground {
            pen.label(
                &name,
                Type::centred(Style::Plain, (size * 0.1).min(2.8), colour.shade(0.2)),
                strip(far),
            );
        }
    }
    for token in &rules.map.tokens {
        let ((x, y), colour) = (grid.centre(board.drawn(token.cell)), Colour::of(rules, token.owner));
        if part.inset(-size, -size).holds((x, y)) {
            let spot = Area::around((x, y), size * 0.8, size * 0.42);
            pen.draw(format_args!(r#"<rect {spot} rx="1.5" fill="{}" stroke="{}" stroke-width="0.35" stroke-dasharray="1.2 0.8"/>"#, colour.tint(0.3), colour.deep()));
            pen.label(
                &rules[token.card].about.name,
                Type::centred(Style::Bold, size * 0.11, colour.shade(0.4)),
                spot.inset(size * 0.03, 0.0),
            );
        }
    }
}

impl Press<'_> {
    /// One part of the board's [`extent`].
    pub(super) fn board(&mut self, cell: f32, part: Area) -> Result<Tree> {
        let rules = self.rules;
        self.drawing(part, None, |pen, _| draw(pen, rules, Grid { shape: rules.board.shape(), cell }, part))
    }
}
