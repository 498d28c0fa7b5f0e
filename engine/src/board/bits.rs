//! Cell sets sized to the board, for the loops in which a search spends its time.
//!
//! A [`CellSet`] fits any board, and pays for that in each operation. Code written over [`Bits`] is
//! compiled once for each of a few sizes, so that on an 8x8 board a set is one machine word.

use super::cells::{Cell, CellSet, INLINE};
use std::ops::{BitAnd, BitOr, Sub};

/// A set of cells in some representation. `and`, `or` and `without` combine it with a [`CellSet`].
pub(crate) trait Bits:
    Clone
    + Default
    + for<'a> BitAnd<&'a Self, Output = Self>
    + for<'a> BitOr<&'a Self, Output = Self>
    + for<'a> Sub<&'a Self, Output = Self>
{
    /// Whether what an operation costs depends on the board.
    const IS_LARGE: bool = false;

    fn read(cells: &CellSet) -> Self;
    fn into_set(self) -> CellSet;
    fn of(cell: Cell) -> Self;
    fn is_empty(&self) -> bool;
    fn contains(&self, cell: Cell) -> bool;
    fn and(self, cells: &CellSet) -> Self;
    fn or(self, cells: &CellSet) -> Self;
    fn without(self, cells: &CellSet) -> Self;
    /// Adds `by` to the number of every cell, on a board of so many words.
    fn shifted(self, by: i32, words: usize) -> Self;
}

/// Evaluates an expression with `$bits` standing for the smallest [`Bits`] that holds a board.
macro_rules! sized {
    ($board:expr, $bits:ident => $body:expr) => {
        match $board.words() {
            1 => {
                type $bits = $crate::board::Words<1>;
                $body
            }
            2 | 3 => {
                type $bits = $crate::board::Words<3>;
                $body
            }
            4 | 5 => {
                type $bits = $crate::board::Words<5>;
                $body
            }
            _ => {
                type $bits = $crate::board::CellSet;
                $body
            }
        }
    };
}
pub(crate) use sized;

/// The cells of a board of at most `64 * N`, where a [`CellSet`] holds at least `N` words inline.
#[derive(Clone, Copy)]
pub(crate) struct Words<const N: usize>([u64; N]);

impl<const N: usize> Words<N> {
    #[inline(always)]
    fn from_fn(word: impl FnMut(usize) -> u64) -> Self {
        const { assert!(N <= INLINE) };
        Self(std::array::from_fn(word))
    }

    /// A word, or 0 for an index outside the set.
    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }
}

impl<const N: usize> Default for Words<N> {
    #[inline(always)]
    fn default() -> Self {
        Self([0; N])
    }
}

macro_rules! operator {
    ($op:ident $method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const N: usize> $op<&Self> for Words<N> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: &Self) -> Self {
                let combine = |$a: u64, $b: u64| $word;
                Self::from_fn(|index| combine(self.0[index], other.0[index]))
            }
        }
    };
}
operator!(BitAnd bitand, |a, b| a & b);
operator!(BitOr bitor, |a, b| a | b);
operator!(Sub sub, |a, b| a & !b);

impl<const N: usize> Bits for Words<N> {
    #[inline(always)]
    fn read(cells: &CellSet) -> Self {
        Self::from_fn(|index| cells.near[index])
    }

    #[inline(always)]
    fn into_set(self) -> CellSet {
        CellSet::from_near(std::array::from_fn(|index| self.word(index)))
    }

    #[inline(always)]
    fn of(cell: Cell) -> Self {
        Self::from_fn(|index| u64::from(N == 1 || index == cell.index() / 64) << (cell.0 % 64))
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        let mut any_bits = 0;
        for &word in &self.0 {
            any_bits |= word;
        }
        any_bits == 0
    }

    #[inline(always)]
    fn contains(&self, cell: Cell) -> bool {
        (self.word(cell.index() / 64) >> (cell.0 % 64)) & 1 == 1
    }

    #[inline(always)]
    fn and(self, cells: &CellSet) -> Self {
        self & &Self::read(cells)
    }

    #[inline(always)]
    fn or(self, cells: &CellSet) -> Self {
        self | &Self::read(cells)
    }

    #[inline(always)]
    fn without(self, cells: &CellSet) -> Self {
        self - &Self::read(cells)
    }

    #[inline(always)]
    fn shifted(self, by: i32, words: usize) -> Self {
        let bits = by.unsigned_abs();
        match by {
            1..64 => Self::from_fn(|index| {
                let carried = self.word(index.wrapping_sub(1)) >> (64 - bits);
                (self.0[index] << bits) | carried
            }),
            -63..0 => Self::from_fn(|index| {
                let carried = self.word(index + 1) << (64 - bits);
                (self.0[index] >> bits) | carried
            }),
            0 => self,
            _ if N == 1 => Self::default(),
            _ => Self::read(&self.into_set().shifted(by, words)),
        }
    }
}

impl Bits for CellSet {
    const IS_LARGE: bool = true;

    fn read(cells: &CellSet) -> Self {
        cells.clone()
    }

    fn into_set(self) -> CellSet {
        self
    }

    fn of(cell: Cell) -> Self {
        CellSet::of(cell)
    }

    fn is_empty(&self) -> bool {
        CellSet::is_empty(self)
    }

    fn contains(&self, cell: Cell) -> bool {
        CellSet::contains(self, cell)
    }

    fn and(self, cells: &CellSet) -> Self {
        self & cells
    }

    fn or(self, cells: &CellSet) -> Self {
        self | cells
    }

    fn without(self, cells: &CellSet) -> Self {
        self - cells
    }

    #[inline(never)]
    fn shifted(self, by: i32, words: usize) -> Self {
        let whole_words = by.div_euclid(64) as isize;
        let bits = by.rem_euclid(64) as u32;
        let source = |index: isize| match usize::try_from(index) {
            Ok(index) => u128::from(self.word(index)),
            Err(_) => 0,
        };
        CellSet::from_words(words, |index| {
            let from = index as isize - whole_words;
            let pair = (source(from) << 64) | source(from - 1);
            ((pair << bits) >> 64) as u64
        })
    }
}
