//! Cells and sets of them.

use serde::{Deserialize, Serialize};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// One space of a board: `rank * width + file`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell(pub(crate) u16);

impl Cell {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

const INLINE: usize = 5;

/// A set of cells. The first 320 are held inline, so sets on ordinary boards never allocate.
#[derive(Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CellSet {
    near: [u64; INLINE],
    /// The words past `near`. Never ends in a zero word, so equal sets are equal values.
    far: Option<Box<Far>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Far(Vec<u64>);

// Sets are copied and combined in every inner loop. Whatever concerns `far` is kept out of line, so
// that the rest is small enough to inline.
impl Clone for CellSet {
    #[inline(always)]
    fn clone(&self) -> Self {
        #[cold]
        fn clone_far(far: &Far) -> Box<Far> {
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
        self.far.as_ref().map_or(&[], |far| &far.0)
    }

    #[inline]
    fn word(&self, index: usize) -> u64 {
        match self.near.get(index) {
            Some(&word) => word,
            None => self.far().get(index - INLINE).copied().unwrap_or(0),
        }
    }

    #[cold]
    fn set_far(&mut self, mut words: Vec<u64>) {
        words.truncate(words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1));
        self.far = (!words.is_empty()).then(|| Box::new(Far(words)));
    }

    #[inline]
    fn change(&mut self, cell: Cell, edit: impl Fn(u64, u64) -> u64) {
        let (index, bit) = (cell.index() / 64, 1 << (cell.0 % 64));
        if let Some(word) = self.near.get_mut(index) {
            *word = edit(*word, bit);
        } else {
            self.change_far(index - INLINE, edit(self.word(index), bit));
        }
    }

    #[cold]
    fn change_far(&mut self, index: usize, word: u64) {
        let mut words = self.far.take().map_or_else(Vec::new, |far| far.0);
        words.resize(words.len().max(index + 1), 0);
        words[index] = word;
        self.set_far(words);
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
        self.word(cell.index() / 64) >> (cell.0 % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.near.iter().fold(0, |all, word| all | word) == 0 && self.far.is_none()
    }

    pub fn len(&self) -> usize {
        let words = self.near.iter().chain(self.far()).filter(|&&word| word != 0);
        words.map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn meets(&self, other: &CellSet) -> bool {
        (0..INLINE).fold(0, |all, index| all | self.near[index] & other.near[index]) != 0
            || self.far().iter().zip(other.far()).any(|(a, b)| a & b != 0)
    }

    pub fn first(&self) -> Option<Cell> {
        self.iter().next()
    }

    /// The cells in order: along the first rank, then the second, and so on.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Cell> + '_ {
        let words = INLINE + self.far().len();
        let (mut index, mut word) = (0, self.near[0]);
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
    fn combine(&mut self, other: &CellSet, op: fn(u64, u64) -> u64) {
        self.near = std::array::from_fn(|index| op(self.near[index], other.near[index]));
        if self.far.is_some() || other.far.is_some() {
            self.combine_far(other, op);
        }
    }

    #[cold]
    fn combine_far(&mut self, other: &CellSet, op: fn(u64, u64) -> u64) {
        let far = INLINE..INLINE + self.far().len().max(other.far().len());
        self.set_far(far.map(|index| op(self.word(index), other.word(index))).collect());
    }

    /// Adds `by` to the number of every cell that is in `from`, and keeps those that land in `onto`,
    /// on a board of `words` words.
    #[inline(always)]
    pub(super) fn shifted(&self, by: i32, from: &CellSet, onto: &CellSet, words: usize) -> CellSet {
        let bits = by.unsigned_abs();
        if words > INLINE || !(1..64).contains(&bits) {
            return (self & from).shifted_far(by, words) & onto;
        }
        let word = |index: usize| if index < INLINE { self.near[index] & from.near[index] } else { 0 };
        let near = match (words, by > 0) {
            (1, true) => [word(0) << bits & onto.near[0], 0, 0, 0, 0],
            (1, false) => [word(0) >> bits & onto.near[0], 0, 0, 0, 0],
            (_, true) => std::array::from_fn(|at| {
                (word(at) << bits | word(at.wrapping_sub(1)) >> (64 - bits)) & onto.near[at]
            }),
            (_, false) => {
                std::array::from_fn(|at| (word(at) >> bits | word(at + 1) << (64 - bits)) & onto.near[at])
            }
        };
        Self { near, far: None }
    }

    #[inline(never)]
    fn shifted_far(&self, by: i32, words: usize) -> CellSet {
        let (whole, bits) = (by.div_euclid(64) as isize, by.rem_euclid(64) as u32);
        let source = |index: isize| usize::try_from(index).map_or(0, |index| u128::from(self.word(index)));
        let word = |index: usize| {
            ((source(index as isize - whole) << 64 | source(index as isize - whole - 1)) << bits >> 64) as u64
        };
        let mut out = Self { near: std::array::from_fn(word), far: None };
        if words > INLINE {
            out.set_far((INLINE..words).map(word).collect());
        }
        out
    }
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
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}
