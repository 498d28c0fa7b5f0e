//! The formations that a side's pieces can stand in, as plain geometry.

use crate::board::{Board, Cell, Offset};
use crate::formation::{Formation, Label};
use crate::pack::Rules;
use crate::state::{CardId, PlayerId};

/// A larger formation is not one that a bot could gather.
const MOST_CELLS: usize = 5;
const MOST_SHAPES: usize = 32;

/// A set of [`Shapes::sorts`], with a bit for each.
pub type Sorts = u64;

/// One way for a formation to lie.
pub struct Shape {
    pub formation: usize,
    /// Each cell, with the sort of piece that it needs.
    pub cells: Vec<(Offset, Sorts)>,
    /// All of those sorts.
    pub needs: Sorts,
}

#[derive(Default)]
pub struct Shapes {
    /// What a piece must be to stand on some cell of a shape: any of those labels, or with none anything.
    sorts: Vec<Option<Vec<Label>>>,
    /// For each side.
    pub of_sides: Vec<Vec<Shape>>,
}

/// Whether a side can bring a formation about by where it puts its own pieces.
pub fn can_be_gathered(formation: &Formation) -> bool {
    formation.rests_on_own_tokens() && !formation.is_one_piece()
}

impl Shapes {
    /// Each side faces as its player in `leaders` does, and has no shapes without one.
    pub fn new(rules: &Rules, leaders: impl Iterator<Item = Option<PlayerId>>) -> Shapes {
        let mut shapes = Shapes::default();
        for leader in leaders {
            let of_side = leader.map(|player| shapes.of_player(rules, player)).unwrap_or_default();
            shapes.of_sides.push(of_side);
        }
        shapes
    }

    fn of_player(&mut self, rules: &Rules, player: PlayerId) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for (index, formation) in rules.formations.iter().enumerate().filter(|(_, it)| can_be_gathered(it)) {
            for outline in formation.outlines(&rules.board, rules[player].forward) {
                if shapes.len() == MOST_SHAPES {
                    return shapes;
                }
                if (2..=MOST_CELLS).contains(&outline.len()) {
                    let mut cells = Vec::new();
                    for (offset, selector) in outline {
                        cells.push((offset, self.sort_for(selector.one_of(&narrowness))));
                    }
                    let needs = cells.iter().fold(0, |needs, (_, sort)| needs | sort);
                    shapes.push(Shape { formation: index, cells, needs });
                }
            }
        }
        shapes
    }

    /// Once the bits have run out, no piece is of a new sort.
    fn sort_for(&mut self, labels: Option<Vec<Label>>) -> Sorts {
        let place = self.sorts.iter().position(|known| *known == labels).unwrap_or(self.sorts.len());
        if place == self.sorts.len() {
            self.sorts.push(labels);
        }
        Sorts::checked_shl(1, place as u32).unwrap_or(0)
    }

    pub fn sorts_of(&self, rules: &Rules, card: CardId) -> Sorts {
        let mut sorts = 0;
        for (place, labels) in self.sorts.iter().enumerate().take(Sorts::BITS as usize) {
            if labels.as_ref().is_none_or(|labels| labels.iter().any(|&label| rules[card].has(card, label))) {
                sorts |= 1 << place;
            }
        }
        sorts
    }
}

/// A card says more than a keyword does, and a trait may come and go.
fn narrowness(label: Label) -> Option<usize> {
    match label {
        Label::Card(_) => Some(1),
        Label::Tag(_) => Some(2),
        Label::Trait(_) => None,
    }
}

impl Shape {
    /// Where one of its cells is, when another is on `cell`.
    #[inline]
    pub fn cell_of(&self, board: &Board, wanted: usize, given: usize, cell: Cell) -> Option<Cell> {
        let to = self.cells[wanted].0;
        let from = self.cells[given].0;
        board.moved(cell, Offset { files: to.files - from.files, ranks: to.ranks - from.ranks })
    }
}
