//! Fills a game's own drawing of a card with one card's words, figures and pictures.

use super::card::{self, BODY};
use super::face::Face;
use super::fonts::Style;
use super::shapes::{Area, Picture, escape};
use super::svg_file::Piece;
use super::text::{Pen, Type};
use crate::view::cards::keywords;
use sandtable_engine::pack::Rules;

pub struct Template(pub Vec<Piece>);

impl Template {
    /// What a card has that there is no place for, each with the rectangle that would hold it.
    pub fn leaves_out<'f>(&self, rules: &Rules, face: &'f Face) -> Vec<(&'f str, &'static str)> {
        let has = |what: &str, place: &str| {
            self.0.iter().any(|piece| match piece {
                Piece::Box(it, _) | Piece::Field(it) => *it == place,
                Piece::Stat(at) => place == "stats" && rules.stats[*at].about.name == what,
                _ => false,
            })
        };
        let parts =
            [("name", false), ("text", face.paragraphs.is_empty()), ("diagram", face.diagrams.is_empty())];
        let parts = parts.into_iter().filter(|(_, is_empty)| !is_empty).map(|(name, _)| (name, name));
        parts
            .chain(face.figures.iter().map(|(name, _)| (&**name, "stats")))
            .filter(|(what, place)| !has(what, place))
            .collect()
    }

    /// Draws a whole SVG file.
    pub fn draw(&self, pen: &mut Pen<'_>, rules: &Rules, face: &Face, picture: Option<Picture>) {
        let card = &rules[face.card];
        let field = |name: &str| match name {
            "name" => face.name.clone(),
            "id" => face.id.clone(),
            "kind" => rules.kinds[card.kind].about.name.clone(),
            "faction" => card.faction.map(|faction| rules.factions[faction].name.clone()).unwrap_or_default(),
            "keywords" => keywords(rules, card).join(", ").replace('_', " "),
            "text" => face.paragraphs.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "),
            "symbol" => face.symbol.to_string(),
            "pack" => rules.packs[rules.names.cards.pack(face.card.index()).0 as usize].clone(),
            _ => rules.about.name.clone(),
        };
        for piece in &self.0 {
            match *piece {
                Piece::Markup(ref markup) => pen.draw(markup),
                Piece::Field(name) => pen.draw(escape(&field(name))),
                Piece::Stat(at) => pen.draw(escape(&face.stats[at])),
                Piece::Colour => pen.draw(face.colour),
                Piece::Box(name, size) => {
                    let area = Area::sized(size);
                    let line = Type {
                        style: Style::Plain,
                        size: area.h / 1.3,
                        colour: None,
                        across: 0.5,
                        down: 0.5,
                    };
                    match name {
                        "name" => pen.label(
                            &face.name,
                            Type { style: Style::Title, size: line.size.min(6.0), ..line },
                            area,
                        ),
                        "sorts" => pen.label(&face.sorts, Type { size: line.size.min(3.0), ..line }, area),
                        "stats" => card::figures(pen, face, area),
                        "text" => pen.write(&face.paragraphs, Type { colour: None, ..BODY }, area),
                        "picture" => picture.into_iter().for_each(|picture| pen.draw(picture.within(area))),
                        _ => card::diagrams(pen, face, None, area),
                    }
                }
            }
        }
    }
}
