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
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CellSet {
    near: [u64; INLINE],
    /// The words past `near`. Never ends in a zero word, so equal sets are equal values.
    far: Option<Box<[u64]>>,
}

impl CellSet {
    pub const EMPTY: CellSet = CellSet { near: [0; INLINE], far: None };

    #[inline]
    pub fn of(cell: Cell) -> Self {
        let mut set = Self::EMPTY;
        set.insert(cell);
        set
    }

    #[inline]
    fn far(&self) -> &[u64] {
        self.far.as_deref().unwrap_or(&[])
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
        self.far = (!words.is_empty()).then(|| words.into_boxed_slice());
    }

    #[inline]
    fn change(&mut self, cell: Cell, edit: impl Fn(u64, u64) -> u64) {
        let (index, bit) = (cell.index() / 64, 1 << (cell.0 % 64));
        if let Some(word) = self.near.get_mut(index) {
            *word = edit(*word, bit);
        } else {
            let mut words = self.far.take().map_or_else(Vec::new, Vec::from);
            words.resize(words.len().max(index - INLINE + 1), 0);
            words[index - INLINE] = edit(words[index - INLINE], bit);
            self.set_far(words);
        }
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

    #[inline]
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

    #[inline]
    fn combine(&mut self, other: &CellSet, op: impl Fn(u64, u64) -> u64) {
        for (mine, theirs) in self.near.iter_mut().zip(other.near) {
            *mine = op(*mine, theirs);
        }
        if self.far.is_some() || other.far.is_some() {
            let far = INLINE..INLINE + self.far().len().max(other.far().len());
            self.set_far(far.map(|index| op(self.word(index), other.word(index))).collect());
        }
    }

    /// Adds `by` to every cell's number, on a board of `words` words. Cells that leave it are lost.
    #[inline]
    pub(super) fn shifted(&self, by: i32, words: usize) -> CellSet {
        let mut out = Self::EMPTY;
        if words == 1 {
            let moved = if by >= 0 { u64::checked_shl } else { u64::checked_shr };
            out.near[0] = moved(self.near[0], by.unsigned_abs()).unwrap_or(0);
            return out;
        }
        let (whole, bits) = (by.div_euclid(64) as isize, by.rem_euclid(64) as u32);
        let joined = |high: u64, low: u64| ((u128::from(high) << 64 | u128::from(low)) << bits >> 64) as u64;
        if words <= INLINE && (whole == 0 || whole == -1) {
            let mut padded = [0; INLINE + 2];
            let from = (1 + whole) as usize;
            padded[from..from + INLINE].copy_from_slice(&self.near);
            out.near = std::array::from_fn(|index| joined(padded[index + 1], padded[index]));
            return out;
        }
        let source = |index: isize| usize::try_from(index).map_or(0, |index| self.word(index));
        let word = |index: usize| joined(source(index as isize - whole), source(index as isize - whole - 1));
        out.near = std::array::from_fn(word);
        if words > INLINE {
            out.set_far((INLINE..words).map(word).collect());
        }
        out
    }
}

macro_rules! set_operator {
    ($op:ident $method:ident, $assign:ident $assign_method:ident, $words:expr) => {
        impl $assign<&CellSet> for CellSet {
            #[inline]
            fn $assign_method(&mut self, other: &CellSet) {
                self.combine(other, $words);
            }
        }
        impl $op<&CellSet> for CellSet {
            type Output = CellSet;
            #[inline]
            fn $method(mut self, other: &CellSet) -> CellSet {
                self.$assign_method(other);
                self
            }
        }
        impl $op<&CellSet> for &CellSet {
            type Output = CellSet;
            #[inline]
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
