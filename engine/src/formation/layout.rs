//! A compiled formation: its slots, and the ways those slots can lie on the board.

use super::manner::Manner;
use super::selector::Selector;
use crate::board::{Board, Direction, Drawn, Offset, Rotation};
use crate::state::RoleId;
use crate::text::Text;

/// What one or more cells of a formation must hold.
#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub selector: Selector,
    pub role: Option<RoleId>,
}

/// One cell of a line, or with `repeats` a run of one or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Run {
    pub slot: usize,
    pub repeats: bool,
    /// Whether the line may also do without it.
    pub may_be_absent: bool,
}

/// One cell of a picture as it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct DrawnCell {
    pub position: Drawn,
    pub slot: usize,
}

/// One cell of a [`Variant`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct VariantCell {
    /// From the variant's first cell.
    pub offset: Offset,
    pub slot: usize,
}

/// A picture turned one way.
pub(super) type Variant = Vec<VariantCell>;

#[derive(Clone, Debug)]
pub(super) enum Layout {
    /// The variants for each way that a player can face.
    Picture(Vec<Vec<Variant>>),
    Line {
        /// With every member there.
        runs: Vec<Run>,
        /// The same without each choice of the members that may be absent.
        shorter: Vec<Vec<Run>>,
        /// For each way that a player can face. A line that reads the same from both ends has only one
        /// of two opposite directions.
        directions: Vec<Vec<Direction>>,
    },
    /// One slot for each member.
    Touching(Vec<usize>),
}

impl Layout {
    /// How many cells are laid out in one rotation, counting each variant or direction.
    pub fn size(&self) -> usize {
        match self {
            Layout::Picture(variants) => variants.first().map_or(0, |each| each.iter().map(Vec::len).sum()),
            Layout::Line { runs, shorter, directions } => {
                (1 + shorter.len()) * runs.len() * directions.first().map_or(0, Vec::len)
            }
            Layout::Touching(slots) => slots.len(),
        }
    }
}

/// A compiled formation.
#[derive(Clone, Debug)]
pub struct Formation {
    pub(super) slots: Vec<Slot>,
    pub(super) layout: Layout,
    /// The slot whose token's facing turns a picture, in place of the player's.
    pub(super) leader: Option<usize>,
    /// The work of laying it on sets of cells in one rotation, besides that of runs which repeat.
    pub(super) cost: u64,
    /// Empty unless it is a picture.
    pub(super) drawn: Vec<DrawnCell>,
    pub manner: Manner,
    /// The definition as written.
    pub text: Text,
}

impl Formation {
    /// Whether a match can appear only when a token of the player's team is placed or changed.
    pub fn rests_on_own_tokens(&self) -> bool {
        self.slots.iter().all(|slot| slot.selector.term.rests_on_own_tokens())
    }

    /// What each cell must hold.
    pub fn selectors(&self) -> impl Iterator<Item = &Selector> {
        self.slots.iter().map(|slot| &slot.selector)
    }

    /// Each way that its cells can lie for a player, with what each must hold. A line is at its shortest, and
    /// a touching group has no fixed shape.
    pub fn outlines(&self, board: &Board, forward: Rotation) -> Vec<Vec<(Offset, &Selector)>> {
        let rotation = usize::from(forward.0);
        let variants = match &self.layout {
            Layout::Picture(variants) => variants[rotation].clone(),
            Layout::Line { runs, directions, .. } => {
                directions[rotation].iter().map(|&direction| shortest_line(board, runs, direction)).collect()
            }
            Layout::Touching(_) => Vec::new(),
        };
        let described = |cell: &VariantCell| (cell.offset, &self.slots[cell.slot].selector);
        variants.iter().map(|variant| variant.iter().map(described).collect()).collect()
    }

    /// Whether the shape fits anywhere on a board.
    pub fn fits_on(&self, board: &Board) -> bool {
        match &self.layout {
            Layout::Picture(variants) => variants.iter().flatten().any(|variant| has_room(board, variant)),
            Layout::Line { runs, directions, .. } => {
                let mut directions = directions.iter().flatten();
                directions.any(|&direction| has_room(board, &shortest_line(board, runs, direction)))
            }
            Layout::Touching(slots) => slots.len() <= board.all().len(),
        }
    }
}

/// A line with one cell for each run that must be there.
pub(super) fn shortest_line(board: &Board, runs: &[Run], direction: Direction) -> Variant {
    let step = board.step_offset(direction);
    let mut cells = Vec::with_capacity(runs.len());
    for (index, run) in runs.iter().filter(|run| !run.may_be_absent).enumerate() {
        let steps = index as i32;
        let offset = Offset { files: step.files * steps, ranks: step.ranks * steps };
        cells.push(VariantCell { offset, slot: run.slot });
    }
    cells
}

fn has_room(board: &Board, variant: &Variant) -> bool {
    let mut origins = board.all().clone();
    for cell in variant {
        origins &= &board.shift(board.all(), cell.offset.reversed());
    }
    !origins.is_empty()
}
