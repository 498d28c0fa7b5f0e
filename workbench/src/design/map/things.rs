//! The zones, starting pieces and line-ups' places that a map puts on its cells, and the words for them.

use crate::failure::{Failure, Result};
use sandtable_engine::board::{Cell, Direction};
use sandtable_engine::pack::{Rules, WrittenDrawing};
use sandtable_engine::state::PlayerId;
use sandtable_engine::text::{Text, normal};
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Thing {
    Zone {
        zone: usize,
        owner: Option<PlayerId>,
    },
    Piece {
        card: usize,
        owner: Option<PlayerId>,
        facing: Option<Direction>,
    },
    /// Where a card of its owner's line-up may start.
    Place {
        owner: PlayerId,
        facing: Option<Direction>,
    },
}

/// What is on each cell of the board, in order.
pub type Contents = BTreeMap<Cell, Vec<Thing>>;

/// A cell by the page's word for it, which has `@` before a name that is also a seat's.
pub fn cell_of(rules: &Rules, word: &str) -> Result<Cell> {
    let cell = rules.board.parse(word.trim_start_matches('@'));
    cell.ok_or_else(|| Failure::new(format!("the map has no cell `{word}`")))
}

/// Each cell's character in a drawing, and how many bytes of the rows come before it.
pub fn marks(rules: &Rules, drawing: &WrittenDrawing) -> BTreeMap<Cell, (usize, char)> {
    let board = &rules.board;
    let mut cells: Vec<Cell> = board.all().iter().collect();
    cells.sort_by_key(|&cell| (-board.drawn(cell).y, board.drawn(cell).x));
    let symbols = drawing.rows.char_indices().filter(|&(_, symbol)| !symbol.is_whitespace() && symbol != '_');
    cells.into_iter().zip(symbols).collect()
}

/// The places that the map marks for line-ups.
pub fn places(rules: &Rules) -> Vec<(Cell, Thing)> {
    let read = |word: &Text| Thing::read(rules, word).filter(|thing| matches!(thing, Thing::Place { .. }));
    let mut places = Vec::new();
    for drawing in &rules.map.written.drawings {
        for (symbol, words) in &drawing.legend {
            for place in words.iter().filter_map(read) {
                let marked = marks(rules, drawing).into_iter().filter(|(_, (_, mark))| mark == symbol);
                places.extend(marked.map(|(cell, _)| (cell, place)));
            }
        }
    }
    for list in rules.map.written.lists.iter().filter(|list| list.section == "tokens") {
        let Some(place) = read(&list.key) else { continue };
        for cells in list.items.iter().filter_map(|range| rules.board.range(range).ok()) {
            places.extend(cells.iter().map(|cell| (cell, place)));
        }
    }
    places
}

pub fn contents(rules: &Rules) -> Contents {
    let mut contents: Contents = rules.board.all().iter().map(|cell| (cell, Vec::new())).collect();
    for (zone, declared) in rules.zones.iter().enumerate() {
        for cell in declared.cells.iter() {
            let things = contents.entry(cell).or_default();
            let count = things.len();
            for seat in rules.seats().filter(|seat| declared.owned[seat.index()].contains(cell)) {
                things.push(Thing::Zone { zone, owner: Some(seat) });
            }
            if things.len() == count {
                things.push(Thing::Zone { zone, owner: None });
            }
        }
    }
    for token in &rules.map.written.tokens {
        let piece = Thing::Piece { card: token.card.index(), owner: token.owner, facing: token.facing };
        contents.entry(token.cell).or_default().push(piece);
    }
    for (cell, place) in places(rules) {
        contents.entry(cell).or_default().push(place);
    }
    for things in contents.values_mut() {
        things.sort();
    }
    contents
}

/// A seat by its name if the map calls it so already, and otherwise by its number.
fn seat_word(rules: &Rules, seat: PlayerId) -> String {
    let written = &rules.map.written;
    let in_legends = written.drawings.iter().flat_map(|drawing| &drawing.legend).flat_map(|(_, words)| words);
    let phrases = in_legends.chain(written.lists.iter().map(|list| &list.key));
    let mut first_words = phrases.filter_map(|phrase| phrase.text.split_once(' ')).map(|(first, _)| first);
    first_words.find(|word| rules.player(word) == Some(seat)).map_or_else(|| seat.to_string(), str::to_owned)
}

impl Thing {
    /// What `[OWNER] NAME [facing DIRECTION]` means. `None` for all else that a legend may say.
    pub fn read(rules: &Rules, written: &Text) -> Option<Thing> {
        let mut name = written.text.trim();
        let mut facing = None;
        if let Some((before, direction)) = name.split_once(" facing ") {
            facing = Some(Direction::parse(&normal(direction))?);
            name = before;
        }
        let mut owner = None;
        if let Some((first, rest)) = name.split_once(' ')
            && let Some(seat) = rules.player(first)
        {
            owner = Some(seat);
            name = rest.trim();
        }
        if let Some(zone) = rules.names.zones.get(name) {
            return Some(Thing::Zone { zone, owner });
        }
        match rules.names.cards.lookup(name, rules.pack_of(written.span)).ok()? {
            Some(card) => Some(Thing::Piece { card, owner, facing }),
            None if normal(name) == "lineup" => Some(Thing::Place { owner: owner?, facing }),
            None => None,
        }
    }

    pub fn name(self, rules: &Rules) -> &str {
        match self {
            Thing::Zone { zone, .. } => rules.names.zones.name(zone),
            Thing::Piece { card, .. } => rules.names.cards.shortest(card),
            Thing::Place { .. } => "lineup",
        }
    }

    pub fn spelt(self, rules: &Rules) -> String {
        let owner = match self {
            Thing::Zone { owner, .. } | Thing::Piece { owner, .. } => owner,
            Thing::Place { owner, .. } => Some(owner),
        };
        let mut words = Vec::new();
        words.extend(owner.map(|seat| seat_word(rules, seat)));
        words.push(self.name(rules).to_owned());
        if let Thing::Piece { facing: Some(way), .. } | Thing::Place { facing: Some(way), .. } = self {
            words.push(format!("facing {}", way.name()));
        }
        words.join(" ")
    }

    pub fn is_zone(self) -> bool {
        matches!(self, Thing::Zone { .. })
    }

    /// Whether it is a zone that tints its cells.
    pub fn is_ground(self, rules: &Rules) -> bool {
        matches!(self, Thing::Zone { zone, .. } if rules.zones[zone].is_shown)
    }

    /// The other zones that a legend always draws with this one, as hills may always block movement.
    pub fn companions(self, rules: &Rules) -> Vec<Thing> {
        let mut shared: Option<Vec<Thing>> = None;
        let mut is_ever_first = false;
        for (_, words) in rules.map.written.drawings.iter().flat_map(|drawing| &drawing.legend) {
            let mut zones: Vec<Thing> = words.iter().filter_map(|word| Thing::read(rules, word)).collect();
            zones.retain(|thing| thing.is_zone());
            is_ever_first |= zones.iter().find(|thing| thing.is_ground(rules)) == Some(&self);
            if zones.contains(&self) {
                shared.get_or_insert_with(|| zones.clone()).retain(|thing| zones.contains(thing));
            }
        }
        // What is written first is what the character is for, and the rest come with it.
        let mut companions = shared.filter(|_| is_ever_first).unwrap_or_default();
        companions.retain(|&thing| thing != self);
        companions
    }
}
