//! Reads a drawn map: its `legend`, and the `rows` that the legend explains.

use crate::board::{Board, Cell, Direction, DrawnCell, MAX_SIDE, Shape, read_drawing};
use crate::pack::loader::Loader;
use crate::pack::model::{LineupPlace, Map, MapToken};
use crate::pack::source::Node;
use crate::state::{CardId, PlayerId, ZoneId};
use crate::text::{Problem, Result, Span, Text, did_you_mean, normal};

/// What a map says about its board, other than the outline.
#[derive(Clone, Copy)]
pub struct Grid {
    pub shape: Shape,
    /// Whether rank 1 is at the top.
    pub ranks_down: bool,
}

/// What one character of a drawing stands for.
pub struct LegendEntry {
    symbol: char,
    features: Vec<Feature>,
}

/// One thing that a character puts on its cells.
struct Feature {
    kind: FeatureKind,
    owner: Option<PlayerId>,
    span: Span,
}

#[derive(Clone, Copy)]
enum FeatureKind {
    Zone(ZoneId),
    Token(CardId, Option<Direction>),
    /// A place for a card of this seat's line-up.
    Place(PlayerId, Option<Direction>),
}

impl Loader<'_> {
    /// Whether a word names a seat that this game leaves empty.
    pub(super) fn is_empty_seat(&self, word: &str) -> bool {
        self.rules.empty_seats.iter().any(|seat| *seat == normal(word))
    }

    pub(super) fn legend_entry(&self, key: &Text, node: &Node, shape: Shape) -> Result<LegendEntry> {
        let symbol = match key.text.parse::<char>() {
            Ok(symbol) if !symbol.is_control() && symbol != '_' => symbol,
            _ => return Err(Problem::new("a legend's key is one character of the drawing, other than `_`")),
        };
        let mut features = Vec::new();
        for item in node.items() {
            match self.feature(item, shape) {
                Ok(Some(feature)) => features.push(feature),
                Ok(None) => {}
                Err(problem) => self.mistakes.add(problem),
            }
        }
        Ok(LegendEntry { symbol, features })
    }

    /// Reads `[OWNER] NAME [facing DIRECTION]`, where the name is a zone, a card or `lineup`. `None` if the
    /// owner's seat is empty.
    fn feature(&self, node: &Node, shape: Shape) -> Result<Option<Feature>> {
        let written = node.word()?.text;
        let mut name = written.as_str();
        let mut facing = None;
        if let Some((before, direction)) = name.split_once(" facing ") {
            facing = Some(shape.direction(direction.trim()).map_err(|problem| problem.at(node.span))?);
            name = before;
        }
        let mut owner = None;
        if let Some((first_word, rest)) = name.split_once(' ') {
            if self.is_empty_seat(first_word) {
                return Ok(None);
            }
            owner = self.rules.player(first_word);
            if owner.is_some() {
                name = rest.trim();
            }
        }
        let names = &self.rules.names;
        let card = names.cards.lookup(name, self.rules.pack_of(node.span))?;
        let kind = if let Some(zone) = names.zones.get(name) {
            FeatureKind::Zone(ZoneId::new(zone))
        } else if let Some(card) = card {
            FeatureKind::Token(CardId::new(card), facing)
        } else if normal(name) == "lineup" {
            let Some(owner) = owner else {
                let problem = Problem::new("a place for a line-up belongs to a player").at(node.span);
                return Err(problem.hint("write `p1 lineup`"));
            };
            FeatureKind::Place(owner, facing)
        } else {
            let hint = did_you_mean(name, names.zones.iter().chain(names.cards.iter()));
            return Err(Problem::new(format!("there is no zone or card `{name}`")).at(node.span).hint(hint));
        };
        Ok(Some(Feature { kind, owner, span: node.span }))
    }
}

/// The board that a map's rows draw. `.` is a plain cell and `_` is no cell. Fills in the map's symbols,
/// tokens and legend.
pub fn drawn_board(rows: &Text, grid: Grid, legend: &[LegendEntry], map: &mut Map) -> Result<Board> {
    let lines: Vec<Text> = rows.text.lines().map(|line| rows.slice(line)).collect();
    let mut marks = read_drawing(&lines, grid.shape)?;
    if grid.shape == Shape::Square {
        check_row_lengths(&marks)?;
    }
    marks.retain(|mark| mark.symbol != '_');
    let places: Vec<_> = marks.iter().map(|mark| mark.position).collect();
    let Some((board, cells)) = Board::from_drawing(grid.shape, grid.ranks_down, &places) else {
        return Err(Problem::new(format!("a map has from 1 to {MAX_SIDE} files and ranks")));
    };
    map.symbols = vec!['.'; (board.width() * board.height()) as usize];
    for (mark, cell) in marks.iter().zip(cells) {
        if let Some(entry) = legend.iter().find(|entry| entry.symbol == mark.symbol) {
            entry.lay_out(cell, map);
        } else if mark.symbol != '.' {
            let problem =
                Problem::new(format!("`{}` is not in the map's legend", mark.symbol.escape_debug()));
            return Err(problem.at(mark.span).hint("add it to `legend`, or draw `.` for a plain cell"));
        }
    }
    map.tokens.sort_by_key(|token| (token.owner, token.cell));
    for entry in legend {
        let zones = entry.zones();
        if !zones.is_empty() {
            map.legend.push((entry.symbol, zones));
        }
    }
    Ok(board)
}

fn check_row_lengths(marks: &[DrawnCell]) -> Result<()> {
    let mut rows = marks.chunk_by(|left, right| left.position.y == right.position.y);
    let Some(first) = rows.next() else { return Ok(()) };
    for row in rows {
        if row.len() != first.len() {
            let message = format!("this row has {} cells, but the first has {}", row.len(), first.len());
            return Err(Problem::new(message).at(row[0].span).hint("draw `_` where the board has no cell"));
        }
    }
    Ok(())
}

impl LegendEntry {
    fn lay_out(&self, cell: Cell, map: &mut Map) {
        for &Feature { kind, owner, span } in &self.features {
            match kind {
                FeatureKind::Zone(_) => map.symbols[cell.index()] = self.symbol,
                FeatureKind::Token(card, facing) => {
                    map.tokens.push(MapToken { card, owner, cell, facing, span });
                }
                FeatureKind::Place(owner, facing) => {
                    map.places.push(LineupPlace { owner, cell, facing, span });
                }
            }
        }
    }

    /// Each zone that it marks, and whose part of the zone.
    fn zones(&self) -> Vec<(ZoneId, Option<PlayerId>)> {
        let mut zones = Vec::new();
        for feature in &self.features {
            if let FeatureKind::Zone(zone) = feature.kind {
                zones.push((zone, feature.owner));
            }
        }
        zones
    }
}
