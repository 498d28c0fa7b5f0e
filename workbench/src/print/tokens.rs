//! The tokens that stand for cards on the board. They are square, so that straight cuts make them.

use super::area::{Area, Size};
use super::colour::{Colour, INK, WHITE};
use super::face::Face;
use super::fonts::Typeface;
use super::markup::Picture;
use super::owners::fielded_by;
use super::pen::{Pen, TextStyle};
use sandtable_engine::pack::Rules;
use sandtable_engine::state::PlayerId;

/// How many there are of a card that the map does not lay out, unless the game says.
const USUAL_COUNT: usize = 4;

/// One owner's tokens of one card.
pub struct TokenSet<'a> {
    pub face: &'a Face,
    pub owner: Option<PlayerId>,
    pub count: usize,
}

fn owners(rules: &Rules, face: &Face) -> Vec<Option<PlayerId>> {
    if rules[face.card].layer.is_none() {
        return vec![];
    }
    let on_map = fielded_by(rules, face.card);
    match face.printing.neutral {
        Some(true) => vec![None],
        None if !on_map.is_empty() => on_map,
        _ => rules.seats().map(Some).collect(),
    }
}

fn count_for(rules: &Rules, face: &Face, owner: Option<PlayerId>) -> usize {
    if let Some(count) = face.printing.tokens {
        return count;
    }
    let on_map =
        rules.map.tokens.iter().filter(|token| token.card == face.card && token.owner == owner).count();
    if on_map > 0 {
        return on_map;
    }
    let mut most = USUAL_COUNT;
    for lineup in &rules.lineups {
        most = most.max(lineup.cards.iter().filter(|&&card| card == face.card).count());
    }
    most
}

/// Whose tokens of some cards are needed, and how many of each.
pub fn needed<'a>(rules: &Rules, faces: &[&'a Face]) -> Vec<TokenSet<'a>> {
    let mut sets = Vec::new();
    for &face in faces {
        for owner in owners(rules, face) {
            let count = count_for(rules, face, owner);
            if count > 0 {
                sets.push(TokenSet { face, owner, count });
            }
        }
    }
    sets
}

/// The size of a card's token, a little inside its cells.
pub fn size(rules: &Rules, face: &Face, cell_width: f32) -> Size {
    let spare = if rules.board.shape().is_hex() { 0.3 } else { 0.1 };
    let (files, ranks) = rules[face.card].size;
    Size { w: (f32::from(files) - spare) * cell_width, h: (f32::from(ranks) - spare) * cell_width }
}

pub fn draw(pen: &mut Pen<'_>, rules: &Rules, set: &TokenSet<'_>, picture: Option<Picture>, cell_width: f32) {
    let face = set.face;
    let colour = Colour::of(rules, set.owner);
    let unit = cell_width * 0.04;
    let whole = Area::sized(size(rules, face, cell_width));
    let mut inner = whole.inset(unit, unit * 0.3);
    let top = inner.take_top(unit * 2.9);
    let bottom = inner.take_bottom((unit * 4.6).max(4.4));

    let background = if picture.is_some() { colour.tint(0.1) } else { WHITE };
    pen.draw(format_args!(r#"<rect {whole} fill="{colour}" stroke="{INK}" stroke-width="0.2"/>"#));
    pen.draw(format_args!(r#"<rect {inner} rx="{unit}" fill="{background}"/>"#));
    match picture {
        Some(picture) => pen.draw(picture.within(inner)),
        None => {
            let style = TextStyle::centred(Typeface::Title, inner.h.min(inner.w) * 0.78, colour.deep());
            pen.label(&face.symbol.to_string(), style, inner);
        }
    }

    // The owner's name tells the sides apart without colour.
    let owner = set.owner.map_or("", |owner| &rules[owner].name);
    let arrow = if rules.kinds[rules[face.card].kind].faces { "▲" } else { "" };
    let heading = format!("{arrow} {owner} {arrow}");
    pen.label(&heading, TextStyle::centred(Typeface::Plain, unit * 2.1, colour.ink()), top);
    pen.label(&face.name, TextStyle::centred(Typeface::Bold, unit * 2.7, colour.ink()), bottom);
}
