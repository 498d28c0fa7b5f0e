//! Draws the board. Sides are told apart by their brackets as well as by colour.

use super::canvas::{Canvas, Label};
use super::paint::{Paint, coloured};
use crate::failure::Result;
use anstyle::Style;
use sandtable_engine::board::{Board, Cell, CellSet, Shape};
use sandtable_engine::game::View;
use sandtable_engine::pack::Rules;
use sandtable_engine::state::{CardId, Place, PlayerId, SeenBy, TokenId, Tokens, Value};
use std::collections::{BTreeMap, BTreeSet};

/// In the order of `Direction`.
const ARROWS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];

const KEY_ENTRIES_A_LINE: usize = 6;

/// The board with its coordinates and key. The `marked` cells stand out.
pub fn draw(view: &View, paint: Paint, marked: &CellSet) -> Result<String> {
    let rules: &Rules = view.rules();
    let tokens = &view.state().tokens;
    let badges = match rules.badge {
        Some(field) => view.read_all(field)?.into_iter().collect(),
        None => BTreeMap::new(),
    };
    let mut holders = BTreeSet::new();
    for &id in tokens.stored() {
        if let Place::Inside(holder) = tokens.get(id).place {
            holders.insert(holder);
        }
    }
    let drawing = Drawing { rules, tokens, badges, holders };

    let mut labels = Vec::new();
    for cell in rules.board.all().iter() {
        let label = drawing.cell(cell);
        labels.push((cell, if marked.contains(cell) { highlighted(label, paint) } else { label }));
    }
    let widest = labels.iter().map(|(_, label)| label.width()).max().unwrap_or(1);
    let canvas = match rules.board.shape() {
        Shape::Square => {
            let narrowest = if rules.badge.is_some() { 4 } else { 3 };
            let room_for_arrow = i32::from(tokens.may_have_facing());
            squares(&rules.board, &labels, widest.max(narrowest) + room_for_arrow)
        }
        Shape::Hex => hexes(&rules.board, &labels, widest.max(5)),
    };

    let mut lines = canvas.lines(paint);
    lines.extend(drawing.key(paint));
    Ok(lines.join("\n"))
}

/// With colour, inverted and at least three columns wide; without, followed by a star.
fn highlighted(label: Label, paint: Paint) -> Label {
    if !paint.has_colour {
        return Label::new(format!("{}*", label.text), label.style);
    }
    let padding = (3 - label.width()).max(0) as usize;
    let before = " ".repeat(padding / 2);
    let after = " ".repeat(padding.div_ceil(2));
    Label::new(format!("{before}{}{after}", label.text), label.style.invert())
}

/// A square board, with ranks down the left and files above and below.
fn squares(board: &Board, labels: &[(Cell, Label)], cell_width: i32) -> Canvas {
    let mut canvas = Canvas::default();
    for (cell, label) in labels {
        let drawn = board.drawn(*cell);
        let column = drawn.x * cell_width;
        let row = -drawn.y;
        canvas.centre(column, row, label);

        let (file, rank) = board.coordinates(*cell);
        canvas.write(-cell_width - 2, row, &Label::dim(format!("{:>3}", rank + 1)));
        let file_name = Label::dim(Board::file_name(file));
        canvas.centre(column, -board.height(), &file_name);
        canvas.centre(column, 1, &file_name);
    }
    canvas
}

/// A hex board, with each hex outlined.
fn hexes(board: &Board, labels: &[(Cell, Label)], label_width: i32) -> Canvas {
    let half = (label_width + 2) / 2;
    let near = half / 2;
    let far = half - near;
    let outline =
        [(-half, 0, "|"), (half, 0, "|"), (-far, -1, "/"), (near, -1, "\\"), (-far, 1, "\\"), (near, 1, "/")];
    let mut canvas = Canvas::default();
    for (cell, label) in labels {
        let drawn = board.drawn(*cell);
        let column = drawn.x * half;
        let row = -drawn.y * 2;
        for (across, down, stroke) in outline {
            canvas.write(column + across, row + down, &Label::dim(stroke));
        }
        canvas.centre(column, row, label);
    }
    canvas
}

fn bracketed(owner: Option<PlayerId>, inside: &str) -> String {
    match owner.map(PlayerId::index) {
        None => inside.to_owned(),
        Some(0) => format!("[{inside}]"),
        Some(1) => format!("({inside})"),
        Some(2) => format!("{{{inside}}}"),
        Some(3) => format!("<{inside}>"),
        Some(seat) => format!("{}:{inside}", seat + 1),
    }
}

/// What decides how each cell looks.
struct Drawing<'a> {
    rules: &'a Rules,
    tokens: &'a Tokens,
    badges: BTreeMap<TokenId, Value>,
    /// The tokens that hold others.
    holders: BTreeSet<TokenId>,
}

impl Drawing<'_> {
    fn cell(&self, cell: Cell) -> Label {
        if let Some(token) = self.tokens.top(cell) {
            return self.token(token, cell);
        }
        let symbol = self.rules.map.symbol(cell);
        match self.rules.board.shape() {
            // Files slant on a hex board, so each plain hex shows its own name.
            Shape::Hex if symbol == '.' => Label::dim(self.rules.board.name(cell)),
            Shape::Hex => Label::new(symbol.to_string().repeat(3), self.zone_style(symbol)),
            Shape::Square => Label::new(symbol, self.zone_style(symbol)),
        }
    }

    /// A token as its card's symbol and its badge. An arrow is its facing, `?` marks one that is face down,
    /// and `+` one that holds others.
    fn token(&self, id: TokenId, cell: Cell) -> Label {
        let token = self.tokens.get(id);
        let mut text = self.rules[token.card].symbol.to_string();
        if token.cell == Some(cell) {
            if let Some(Value::Number(badge)) = self.badges.get(&id) {
                text.push_str(&badge.to_string());
            }
            if let Some(facing) = token.facing {
                text.push(ARROWS[facing as usize]);
            }
            if token.seen_by != SeenBy::All && !text.starts_with('?') {
                text.push('?');
            }
            if self.holders.contains(&id) {
                text.push('+');
            }
        }
        let style = match token.owner {
            Some(owner) => coloured(&self.rules[owner].colour),
            None => Style::new(),
        };
        Label::new(bracketed(token.owner, &text), style.bold())
    }

    /// The colour of the first of a symbol's zones that has one, or whose owner has.
    fn zone_style(&self, symbol: char) -> Style {
        let rules = self.rules;
        for (_, zones) in rules.map.legend.iter().filter(|(known, _)| *known == symbol) {
            for &(zone, owner) in zones {
                let colour = match owner {
                    Some(owner) if rules[zone].colour.is_empty() => &rules[owner].colour,
                    _ => &rules[zone].colour,
                };
                if !colour.is_empty() {
                    return coloured(colour);
                }
            }
        }
        Style::new().dimmed()
    }

    /// What the symbols on the board stand for.
    fn key(&self, paint: Paint) -> Vec<String> {
        let mut lines = Vec::new();
        for entries in [self.token_key(paint), self.zone_key(paint)] {
            lines.extend(entries.chunks(KEY_ENTRIES_A_LINE).map(|line| line.join("  ")));
        }
        lines
    }

    fn token_key(&self, paint: Paint) -> Vec<String> {
        let rules = self.rules;
        let mut entries = Vec::new();
        for seat in rules.seats() {
            let entry = format!("{} {}", bracketed(Some(seat), " "), rules[seat].name);
            entries.push(paint.player(rules, seat, &entry));
        }
        let cards: BTreeSet<CardId> = self.tokens.by_card().iter().map(|(card, _)| *card).collect();
        for &card in &cards {
            let symbol = paint.bold(&rules[card].symbol.to_string());
            entries.push(format!("{symbol} {}", rules[card].about.name));
        }
        if let Some(field) = rules.badge
            && !cards.is_empty()
        {
            entries.push(format!("numbers are {}", rules.field_name(field)));
        }
        entries
    }

    fn zone_key(&self, paint: Paint) -> Vec<String> {
        let rules = self.rules;
        let mut entries = Vec::new();
        for (symbol, zones) in &rules.map.legend {
            let (zone, owner) = zones[0];
            let symbol = paint.with(self.zone_style(*symbol), &symbol.to_string());
            let name = rules[zone].about.name.to_lowercase();
            entries.push(match owner {
                Some(owner) => format!("{symbol} {} {name}", rules[owner].name),
                None => format!("{symbol} {name}"),
            });
        }
        entries
    }
}
