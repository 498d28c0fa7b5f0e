//! Cells and sets of them.

use serde::{Deserialize, Serialize};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// One space of a board: `rank * width + file`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell(pub(crate) u16);

impl Cell {
    /// The cell whose number is so much higher, which must be on the board.
    #[inline]
    pub(crate) fn plus(self, change: i32) -> Cell {
        Cell((i32::from(self.0) + change) as u16)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// How many words of a [`CellSet`] are held without allocating.
pub(super) const INLINE: usize = 5;

/// A set of cells. The first 320 are held inline, so sets on ordinary boards never allocate.
///
/// The order of sets is only for sorting, and says nothing of which holds which.
#[derive(Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CellSet {
    pub(super) near: [u64; INLINE],
    /// The words past `near`. Never ends in a zero word, so equal sets are equal values.
    far: Option<Box<FarWords>>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
struct FarWords(Vec<u64>);

// Sets are copied and combined in every inner loop. Whatever concerns `far` is kept out of line, so
// that the rest is small enough to inline.
impl Clone for CellSet {
    #[inline(always)]
    fn clone(&self) -> Self {
        #[cold]
        fn clone_far(far: &FarWords) -> Box<FarWords> {
            Box::new(far.clone())
        }
        Self { near: self.near, far: self.far.as_deref().map(clone_far) }
    }
}

impl CellSet {
    pub const EMPTY: CellSet = CellSet { near: [0; INLINE], far: None };

    #[inline(always)]
    pub fn of(cell: Cell) -> Self {
        let bit = 1 << (cell.0 % 64);
        let mut set = Self {
            near: std::array::from_fn(|index| if index == cell.index() / 64 { bit } else { 0 }),
            far: None,
        };
        if cell.index() >= INLINE * 64 {
            set.insert(cell);
        }
        set
    }

    #[inline]
    fn far(&self) -> &[u64] {
        match &self.far {
            Some(far) => &far.0,
            None => &[],
        }
    }

    /// How many words it holds that are not inline, which is what copying it costs.
    #[inline]
    pub(crate) fn far_words(&self) -> usize {
        self.far().len()
    }

    #[inline]
    pub(super) fn word(&self, index: usize) -> u64 {
        match self.near.get(index) {
            Some(&word) => word,
            None => self.far().get(index - INLINE).copied().unwrap_or(0),
        }
    }

    #[inline(always)]
    pub(super) fn from_near(near: [u64; INLINE]) -> Self {
        Self { near, far: None }
    }

    /// The set of a board of `count` words.
    pub(super) fn from_words(count: usize, word: impl Fn(usize) -> u64) -> Self {
        let last = (INLINE..count).rfind(|&index| word(index) != 0);
        let far = last.map(|last| Box::new(FarWords((INLINE..last + 1).map(&word).collect())));
        Self { near: std::array::from_fn(word), far }
    }

    /// Changes the words past `near`, of which there are to be at least `count`.
    #[inline]
    fn edit_far(&mut self, count: usize, edit: impl FnOnce(&mut [u64])) {
        let words = &mut self.far.get_or_insert_with(|| Box::new(FarWords(Vec::new()))).0;
        words.resize(words.len().max(count), 0);
        edit(words);
        match words.iter().rposition(|&word| word != 0) {
            Some(last) => words.truncate(last + 1),
            None => self.far = None,
        }
    }

    /// Replaces the word that holds a cell with `edit(word, the cell's bit)`.
    #[inline]
    fn change(&mut self, cell: Cell, edit: impl Fn(u64, u64) -> u64) {
        let index = cell.index() / 64;
        let bit = 1 << (cell.0 % 64);
        if let Some(word) = self.near.get_mut(index) {
            *word = edit(*word, bit);
        } else {
            self.change_far(index - INLINE, edit(self.word(index), bit));
        }
    }

    #[cold]
    fn change_far(&mut self, index: usize, word: u64) {
        self.edit_far(index + 1, |words| words[index] = word);
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.change(cell, |word, bit| word | bit);
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        self.change(cell, |word, bit| word & !bit);
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        (self.word(cell.index() / 64) >> (cell.0 % 64)) & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        let mut any_bits = 0;
        for &word in &self.near {
            any_bits |= word;
        }
        any_bits == 0 && self.far.is_none()
    }

    pub fn len(&self) -> usize {
        let words = self.near.iter().chain(self.far()).filter(|&&word| word != 0);
        words.map(|word| word.count_ones() as usize).sum()
    }

    /// Whether the two sets have a cell in common.
    #[inline]
    pub fn meets(&self, other: &CellSet) -> bool {
        let mut shared_bits = 0;
        for index in 0..INLINE {
            shared_bits |= self.near[index] & other.near[index];
        }
        shared_bits != 0 || self.far().iter().zip(other.far()).any(|(a, b)| a & b != 0)
    }

    pub fn first(&self) -> Option<Cell> {
        self.iter().next()
    }

    /// The cell at a position of [`CellSet::iter`].
    pub fn nth(&self, mut position: usize) -> Option<Cell> {
        for (index, &word) in self.near.iter().chain(self.far()).enumerate() {
            if word == 0 {
                continue;
            }
            let count = word.count_ones() as usize;
            if position < count {
                let mut rest = word;
                for _ in 0..position {
                    rest &= rest - 1;
                }
                return Some(lowest_cell(index, rest));
            }
            position -= count;
        }
        None
    }

    /// The same as a loop over [`CellSet::iter`], and faster.
    #[inline]
    pub(crate) fn each(&self, mut visit: impl FnMut(Cell)) {
        let mut visit_word = |index: usize, mut word: u64| {
            while word != 0 {
                visit(lowest_cell(index, word));
                word &= word - 1;
            }
        };
        for (index, &word) in self.near.iter().enumerate() {
            visit_word(index, word);
        }
        for (index, &word) in self.far().iter().enumerate() {
            visit_word(INLINE + index, word);
        }
    }

    /// The cells in order: along the first rank, then the second, and so on.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Cell> + '_ {
        let words = INLINE + self.far().len();
        let mut index = 0;
        let mut word = self.near[0];
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                if index >= words {
                    return None;
                }
                word = self.word(index);
            }
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            Some(Cell((index * 64 + bit) as u16))
        })
    }

    #[inline(always)]
    fn combine(&mut self, other: &CellSet, op: impl Fn(u64, u64) -> u64) {
        self.near = std::array::from_fn(|index| op(self.near[index], other.near[index]));
        if self.far.is_some() || other.far.is_some() {
            self.combine_far(other, op);
        }
    }

    #[cold]
    fn combine_far(&mut self, other: &CellSet, op: impl Fn(u64, u64) -> u64) {
        let others = other.far();
        let can_add_cells = op(0, 1) == 1;
        if !can_add_cells && self.far.is_none() {
            return;
        }
        let least_words = if can_add_cells { others.len() } else { 0 };
        self.edit_far(least_words, |words| {
            let (shared, rest) = words.split_at_mut(others.len().min(words.len()));
            for (word, other_word) in shared.iter_mut().zip(others) {
                *word = op(*word, *other_word);
            }
            for word in rest {
                *word = op(*word, 0);
            }
        });
    }
}

/// The first cell in a set's word at `index`, which must not be 0.
#[inline(always)]
fn lowest_cell(index: usize, word: u64) -> Cell {
    Cell((index * 64) as u16 + word.trailing_zeros() as u16)
}

macro_rules! set_operator {
    ($op:ident $method:ident, $assign:ident $assign_method:ident, $words:expr) => {
        impl $assign<&CellSet> for CellSet {
            #[inline(always)]
            fn $assign_method(&mut self, other: &CellSet) {
                self.combine(other, $words);
            }
        }
        impl $op<&CellSet> for CellSet {
            type Output = CellSet;
            #[inline(always)]
            fn $method(mut self, other: &CellSet) -> CellSet {
                self.$assign_method(other);
                self
            }
        }
        impl $op<&CellSet> for &CellSet {
            type Output = CellSet;
            #[inline(always)]
            fn $method(self, other: &CellSet) -> CellSet {
                self.clone().$method(other)
            }
        }
    };
}

set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        for cell in cells {
            set.insert(cell);
        }
        set
    }
}
