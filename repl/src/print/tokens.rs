//! The tokens that stand for cards on the board. They are square, so that straight cuts make them.

use super::face::{Face, fielded_by};
use super::fonts::Style;
use super::press::Press;
use super::shapes::{Area, Colour, INK, WHITE};
use super::text::Type;
use crate::failure::Result;
use resvg::usvg::Tree;
use sandtable_engine::board::Shape;
use sandtable_engine::pack::Rules;
use sandtable_engine::state::PlayerId;

/// How many there are of a card that the map does not lay out, unless the game says.
const USUAL: usize = 4;

/// Whose tokens of a card are needed, and how many of each.
pub fn wanted(rules: &Rules, face: &Face) -> Vec<(Option<PlayerId>, usize)> {
    let owners = match (face.printing.neutral, fielded_by(rules, face.card)) {
        _ if rules[face.card].layer.is_none() => vec![],
        (Some(true), _) => vec![None],
        (None, owners) if !owners.is_empty() => owners,
        _ => rules.seats().map(Some).collect(),
    };
    let count = |owner: Option<PlayerId>| {
        let on_map = rules.map.tokens.iter().filter(|it| it.card == face.card && it.owner == owner).count();
        let in_lists =
            rules.lineups.iter().map(|lineup| lineup.cards.iter().filter(|&&card| card == face.card).count());
        face.printing
            .tokens
            .unwrap_or_else(|| if on_map > 0 { on_map } else { in_lists.fold(USUAL, usize::max) })
    };
    owners.into_iter().map(|owner| (owner, count(owner))).filter(|(_, count)| *count > 0).collect()
}

/// The width and height of a card's token, a little inside its cells.
pub fn size(rules: &Rules, face: &Face, cell: f32) -> (f32, f32) {
    let spare = if rules.board.shape() == Shape::Hex { 0.3 } else { 0.1 };
    let (files, ranks) = rules[face.card].size;
    ((f32::from(files) - spare) * cell, (f32::from(ranks) - spare) * cell)
}

impl Press<'_> {
    pub(super) fn token(&mut self, face: &Face, owner: Option<PlayerId>, cell: f32) -> Result<Tree> {
        let (rules, colour) = (self.rules, Colour::of(self.rules, owner));
        let whole = Area::sized(size(rules, face, cell));
        self.drawing(whole, Some(face), |pen, picture| {
            let unit = cell * 0.04;
            let mut inner = whole.inset(unit, unit * 0.3);
            let (seat, name) = (inner.take_top(unit * 2.9), inner.take_bottom((unit * 4.6).max(4.4)));
            pen.draw(format_args!(
                r#"<rect {whole} fill="{colour}" stroke="{INK}" stroke-width="0.2"/><rect {inner} rx="{unit}" fill="{}"/>"#,
                if picture.is_some() { colour.tint(0.1) } else { WHITE }
            ));
            match picture {
                Some(picture) => pen.draw(picture.within(inner)),
                None => pen.label(&face.symbol.to_string(), Type::centred(Style::Title, inner.h.min(inner.w) * 0.78, colour.deep()), inner),
            }
            // The owner's name tells the sides apart without colour.
            let arrow = if rules.kinds[rules[face.card].kind].faces { "▲" } else { "" };
            let top = format!("{arrow} {} {arrow}", owner.map_or("", |owner| &rules[owner].name));
            pen.label(&top, Type::centred(Style::Plain, unit * 2.1, colour.ink()), seat);
            pen.label(&face.name, Type::centred(Style::Bold, unit * 2.7, colour.ink()), name);
        })
    }
}
