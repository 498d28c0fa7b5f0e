//! Draws the board. Sides are told apart by their brackets as well as by colour.

use super::{Paint, coloured};
use crate::failure::Result;
use anstyle::Style;
use sandtable_engine::board::{Board, Cell, CellSet, Shape};
use sandtable_engine::game::Game;
use sandtable_engine::pack::Rules;
use sandtable_engine::state::{Place, PlayerId, SeenBy, TokenId, Value};
use std::collections::{BTreeMap, BTreeSet};

/// Characters on a grid, each with its style.
#[derive(Default)]
struct Canvas(BTreeMap<i32, BTreeMap<i32, (char, Style)>>);

impl Canvas {
    fn write(&mut self, column: i32, row: i32, text: &str, style: Style) {
        self.0.entry(row).or_default().extend((column..).zip(text.chars().map(|letter| (letter, style))));
    }

    fn centre(&mut self, column: i32, row: i32, text: &str, style: Style) {
        self.write(column - (text.chars().count() as i32 - 1) / 2, row, text, style);
    }

    fn lines(&self, paint: Paint) -> Vec<String> {
        let left = self.0.values().filter_map(|row| row.keys().next().copied()).min().unwrap_or(0);
        let line = |row: &BTreeMap<i32, (char, Style)>| {
            let right = row.keys().next_back().copied().unwrap_or(left);
            let letters: Vec<(char, Style)> = (left..=right)
                .map(|column| row.get(&column).copied().unwrap_or((' ', Style::new())))
                .collect();
            let runs = letters.chunk_by(|a, b| a.1 == b.1);
            runs.map(|run| paint.with(run[0].1, &run.iter().map(|letter| letter.0).collect::<String>()))
                .collect()
        };
        self.0.values().map(line).collect()
    }
}

fn bracketed(owner: Option<PlayerId>, inside: &str) -> String {
    match owner.map(PlayerId::index) {
        None => inside.to_owned(),
        Some(seat @ 0..4) => format!("{}{inside}{}", ['[', '(', '{', '<'][seat], [']', ')', '}', '>'][seat]),
        Some(seat) => format!("{}:{inside}", seat + 1),
    }
}

struct Drawing<'a> {
    game: &'a Game,
    rules: &'a Rules,
    badges: BTreeMap<TokenId, Value>,
}

impl Drawing<'_> {
    /// A token as its card's symbol and its badge. An arrow is its facing, `?` marks one that is face down,
    /// and `+` one that holds others.
    fn token(&self, id: TokenId, cell: Cell) -> (String, Style) {
        let tokens = &self.game.state().tokens;
        let token = tokens.get(id);
        let mut text = self.rules[token.card].symbol.to_string();
        if token.cell == Some(cell) {
            if let Some(Value::Number(badge)) = self.badges.get(&id) {
                text += &badge.to_string();
            }
            text.extend(token.facing.map(|way| ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'][way as usize]));
            text.extend((token.seen_by != SeenBy::All && !text.starts_with('?')).then_some('?'));
            text.extend((!tokens.contents(Place::Inside(id)).is_empty()).then_some('+'));
        }
        (
            bracketed(token.owner, &text),
            token.owner.map_or(Style::new(), |owner| coloured(&self.rules[owner].colour)).bold(),
        )
    }

    fn zone_style(&self, symbol: char) -> Style {
        let zones =
            self.rules.map.legend.iter().filter(|(known, _)| *known == symbol).flat_map(|(_, zones)| zones);
        let colours = zones.map(|&(zone, owner)| {
            owner
                .filter(|_| self.rules[zone].colour.is_empty())
                .map_or(&self.rules[zone].colour, |owner| &self.rules[owner].colour)
        });
        colours
            .into_iter()
            .find(|colour| !colour.is_empty())
            .map_or(Style::new().dimmed(), |colour| coloured(colour))
    }

    fn cell(&self, cell: Cell) -> (String, Style) {
        let symbol = self.rules.map.symbol(cell);
        match (self.game.state().tokens.top(cell), self.rules.board.shape()) {
            (Some(token), _) => self.token(token, cell),
            // Files slant on a hex board, so each plain hex shows its own name.
            (None, Shape::Hex) if symbol == '.' => (self.rules.board.name(cell), Style::new().dimmed()),
            (None, Shape::Hex) => (symbol.to_string().repeat(3), self.zone_style(symbol)),
            (None, Shape::Square) => (symbol.to_string(), self.zone_style(symbol)),
        }
    }

    /// What the symbols on the board stand for.
    fn key(&self, paint: Paint) -> Vec<String> {
        let (rules, tokens) = (self.rules, &self.game.state().tokens);
        let seats = rules.seats().map(|seat| {
            paint.player(rules, seat, &format!("{} {}", bracketed(Some(seat), " "), rules[seat].name))
        });
        let cards: BTreeSet<_> = tokens.by_card().iter().map(|(card, _)| *card).collect();
        let cards = cards.into_iter().map(|card| {
            format!("{} {}", paint.bold(&rules[card].symbol.to_string()), rules[card].about.name)
        });
        let badge = rules
            .badge
            .filter(|_| !tokens.by_card().is_empty())
            .map(|field| format!("numbers are {}", rules.field_name(field)));
        let zones = rules.map.legend.iter().map(|(symbol, zones)| {
            let (zone, owner) = zones[0];
            let whose = owner.map_or(String::new(), |owner| format!("{} ", rules[owner].name));
            format!(
                "{} {whose}{}",
                paint.with(self.zone_style(*symbol), &symbol.to_string()),
                rules[zone].about.name.to_lowercase()
            )
        });
        let (pieces, zones): (Vec<String>, Vec<String>) =
            (seats.chain(cards).chain(badge).collect(), zones.collect());
        pieces.chunks(6).chain(zones.chunks(6)).map(|line| line.join("  ")).collect()
    }
}

/// The board with its coordinates and key. The `marked` cells stand out.
pub fn draw(game: &mut Game, paint: Paint, marked: &CellSet) -> Result<String> {
    let badges = game.rules().badge.map(|field| game.read_all(field)).transpose()?.unwrap_or_default();
    let drawing = Drawing { game, rules: game.rules(), badges: badges.into_iter().collect() };
    let (board, mut canvas, faint) = (&drawing.rules.board, Canvas::default(), Style::new().dimmed());
    let mark = |cell: Cell, (text, style): (String, Style)| match (marked.contains(cell), paint.0) {
        (false, _) => (text, style),
        (true, true) => (format!("{text:^3}"), style.invert()),
        (true, false) => (format!("{text}*"), style),
    };
    let cells: Vec<(Cell, (String, Style))> =
        board.all().iter().map(|cell| (cell, mark(cell, drawing.cell(cell)))).collect();
    let widest = cells.iter().map(|(_, (text, _))| text.chars().count() as i32).max().unwrap_or(1);
    let width = widest.max(if drawing.rules.badge.is_some() { 4 } else { 3 })
        + i32::from(game.state().tokens.may_be_turned());
    for (cell, (text, style)) in &cells {
        let at = board.drawn(*cell);
        if board.shape() == Shape::Square {
            let (file, rank) = board.coordinates(*cell);
            canvas.centre(at.x * width, -at.y, text, *style);
            canvas.write(-width - 2, -at.y, &format!("{:>3}", rank + 1), faint);
            [-board.height(), 1]
                .into_iter()
                .for_each(|row| canvas.centre(at.x * width, row, &Board::file_name(file), faint));
        } else {
            let half = (widest.max(5) + 2) / 2;
            let (column, row) = (at.x * half, -at.y * 2);
            let (near, far) = (half / 2, half - half / 2);
            let sides = [
                (-half, 0, "|"),
                (half, 0, "|"),
                (-far, -1, "/"),
                (near, -1, "\\"),
                (-far, 1, "\\"),
                (near, 1, "/"),
            ];
            sides.into_iter().for_each(|(x, y, side)| canvas.write(column + x, row + y, side, faint));
            canvas.centre(column, row, text, *style);
        }
    }
    Ok([canvas.lines(paint), drawing.key(paint)].concat().join("\n"))
}
