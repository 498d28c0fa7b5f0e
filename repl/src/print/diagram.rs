//! Formations and patterns, drawn on a patch of the game's own grid.

use super::fonts::Style;
use super::shapes::{Area, Colour, FAINT, Grid, INK, WHITE};
use super::text::{Paragraph, Pen, Type};
use sandtable_engine::board::{Drawn, Shape, read_drawing};
use sandtable_engine::game::{Formation, Selector, Side};
use sandtable_engine::text::Text;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mark {
    Member(Side),
    /// The token that a pattern is read from.
    Origin,
    Reached,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagram {
    shape: Shape,
    cells: Vec<(Drawn, Mark, String)>,
    /// What each letter stands for.
    key: Vec<Paragraph>,
    caption: String,
}

/// In what other ways a formation may stand, from the words that it was written with.
fn caption(manner: &str, shape: Shape) -> String {
    let word = |word: &str| manner.split(' ').any(|it| it == word);
    let turned = match manner.split_once("facing ").and_then(|(_, rest)| rest.split(' ').next()) {
        _ if manner == "straight line" && shape == Shape::Square => "Any row or column".to_owned(),
        _ if manner == "line" => "Any line".to_owned(),
        _ if word("line") && !word("ahead") && !word("behind") => format!("Any {manner}"),
        _ if word("line") => format!("A line {}", manner.trim_end_matches(" line")),
        _ if word("touching") => "Touching, in any shape".to_owned(),
        _ if word("rotated") => "Turned any way".to_owned(),
        Some("enemy") => "↑ Towards the enemy".to_owned(),
        Some(role) => format!("↑ As its {} faces", role.replace('_', " ")),
        None => "As on the board".to_owned(),
    };
    if word("mirrored") { turned + ", or mirrored" } else { turned }
}

impl Diagram {
    pub fn of_formation(formation: &Formation, shape: Shape, name: Option<&str>) -> Self {
        let (mut key, mut cells) = (Vec::<Paragraph>::new(), Vec::new());
        let members = formation.sketch(shape);
        for member in &members {
            let text = member.selector.text.replace('_', " ");
            let words: Vec<&str> =
                text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
            if key.iter().all(|known| known.text != text) {
                let nouns = words
                    .iter()
                    .filter(|word| words.len() == 1 || !["my", "friendly", "enemy"].contains(word));
                let letters =
                    nouns.flat_map(|word| word.chars()).map(|letter| letter.to_uppercase().to_string());
                let mut letters = letters.chain((1..).map(|number: u32| number.to_string()));
                let free = letters.find(|letter| key.iter().all(|known| known.lead != *letter));
                key.push(Paragraph::new(free.unwrap_or_default(), text.clone()));
            }
            let mark = Mark::Member(member.selector.side());
            let letter = key.iter().find(|known| known.text == text).map_or("", |known| &known.lead);
            cells.push((member.at, mark, format!("{letter}{}", if member.repeats { "+" } else { "" })));
        }
        key.extend(members.iter().any(|member| member.repeats).then(|| Paragraph::new("+", "one or more")));
        let how = if cells.len() > 1 { caption(&formation.manner, shape) } else { "Anywhere".to_owned() };
        Self {
            shape,
            cells,
            key,
            caption: name.map_or(how.clone(), |name| format!("{name}: {}", how.to_lowercase())),
        }
    }

    pub fn of_pattern(pattern: &Selector, shape: Shape, name: &str) -> Self {
        let rows: Vec<Text> = pattern.text.split('/').map(Text::typed).collect();
        let marks =
            read_drawing(&rows, shape).unwrap_or_default().into_iter().filter(|mark| mark.symbol != '.');
        let cells = marks
            .map(|it| (it.at, if it.symbol == '@' { Mark::Origin } else { Mark::Reached }, String::new()));
        Self { shape, cells: cells.collect(), key: vec![], caption: name.to_owned() }
    }

    /// How much of a row of diagrams it wants.
    pub fn breadth(&self) -> f32 {
        if self.key.is_empty() { 1.0 } else { 2.0 }
    }

    /// The cells to show: its own, with those between and enough round them to make three by three.
    fn patch(&self) -> Vec<Drawn> {
        let range = |along: fn(&Drawn) -> i32, least: i32| {
            let all = || self.cells.iter().map(|cell| along(&cell.0));
            let (low, high) = (all().min().unwrap_or(0), all().max().unwrap_or(0));
            let more = (least - (high - low)).max(0);
            (low - more / 2, high + more - more / 2)
        };
        let (x, y) = (range(|at| at.x, if self.shape == Shape::Hex { 4 } else { 2 }), range(|at| at.y, 2));
        let like = self.cells.first().map_or(Drawn::default(), |cell| cell.0);
        if (x.1 - x.0).max(y.1 - y.0) > 64 {
            return self.cells.iter().map(|cell| cell.0).collect();
        }
        Grid { shape: self.shape, cell: 1.0 }
            .span(Drawn { x: x.0, y: y.0 }, Drawn { x: x.1, y: y.1 }, like)
            .collect()
    }

    pub fn draw(&self, pen: &mut Pen<'_>, mut area: Area, colour: Colour) {
        area = area.inset(0.0, (area.h - area.w - 6.0).max(0.0) / 2.0);
        let caption = Type::centred(Style::Bold, 2.7, colour.deep());
        let tall = pen.height(&[Paragraph::new("", &*self.caption)], caption, area.w).min(6.6);
        pen.label(&self.caption, caption, area.take_bottom(tall + 0.4));
        if !self.key.is_empty() {
            // On one line, with no break inside an entry.
            let entry =
                |it: &Paragraph| format!("{}\u{a0}=\u{a0}{}", it.lead, it.text.replacen(' ', "\u{a0}", 1));
            let key = [Paragraph::new("", self.key.iter().map(entry).collect::<Vec<_>>().join(", "))];
            let kind = Type::centred(Style::Plain, 2.4, INK);
            let tall = pen.height(&key, kind, area.w).min(area.h / 3.0);
            pen.write(&key, kind, area.take_bottom(tall + 0.4));
        }
        let (patch, area) = (self.patch(), area.inset(0.3, 0.7));
        let whole = Grid { shape: self.shape, cell: 1.0 }.bounds(patch.iter().copied());
        let grid = Grid { shape: self.shape, cell: (area.w / whole.w).min(area.h / whole.h).min(11.0) };
        let (from, to) = (grid.bounds(patch.iter().copied()).centre(), area.centre());
        let centre = |at: Drawn| (grid.centre(at).0 - from.0 + to.0, grid.centre(at).1 - from.1 + to.1);
        let (line, r) = (colour.tint(0.55), grid.cell * 0.39);
        for at in patch {
            let is_marked = self
                .cells
                .iter()
                .any(|cell| cell.0 == at && matches!(cell.1, Mark::Reached | Mark::Member(Side::None)));
            let (points, fill) = (grid.outline(centre(at)), if is_marked { colour.tint(0.5) } else { WHITE });
            pen.draw(format_args!(
                r#"<polygon points="{points}" fill="{fill}" stroke="{line}" stroke-width="0.2"/>"#
            ));
        }
        for (at, mark, letter) in &self.cells {
            let (x, y) = centre(*at);
            let turn = if self.shape == Shape::Hex { 30 } else { 0 };
            let ink = match mark {
                Mark::Member(Side::Friend) => colour.ink(),
                Mark::Member(Side::Enemy) => WHITE,
                _ => INK,
            };
            pen.draw(match mark {
                Mark::Member(Side::Friend) => format!(r#"<circle cx="{x}" cy="{y}" r="{r}" fill="{colour}" stroke="{}" stroke-width="0.25"/>"#, colour.deep()),
                Mark::Member(Side::Enemy) => format!(r#"<rect {} rx="0.4" fill="{INK}"/>"#, Area::around((x, y), 1.8 * r, 1.8 * r)),
                Mark::Member(Side::Either) => format!(r#"<circle cx="{x}" cy="{y}" r="{r}" fill="{WHITE}" stroke="{INK}" stroke-width="0.3"/>"#),
Mark::Origin => format!(r#"<path d="M0 -1L.85 .8L0 .35L-.85 .8Z" fill="{INK}" transform="translate({x} {y}) rotate({turn}) scale({r})"/>"#),
                Mark::Reached => format!(r#"<circle cx="{x}" cy="{y}" r="{}" fill="{}"/>"#, r * 0.35, colour.deep()),
                Mark::Member(Side::None) => format!(r#"<circle cx="{x}" cy="{y}" r="{r}" fill="none" stroke="{FAINT}" stroke-width="0.2" stroke-dasharray="0.6"/>"#),
            });
            let size = r * if letter.chars().count() > 1 { 0.9 } else { 1.25 };
            pen.label(
                letter,
                Type::centred(Style::Bold, size, ink),
                Area::around((x, y), grid.cell, grid.cell),
            );
        }
    }
}
