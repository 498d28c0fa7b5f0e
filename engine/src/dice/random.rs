//! The seeded generator. The algorithm is pinned here, so no upgrade can change a recorded game.

use serde::{Deserialize, Serialize};

/// The SplitMix64 generator.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The generator for one of many independent uses of a seed.
    pub fn stream(seed: u64, stream: u64) -> Self {
        let mixed_seed = Self(seed).bits();
        Self(Self(mixed_seed ^ stream).bits())
    }

    /// The next 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A seed whose first draw falls in one of so many equal parts, so that a few trials have low, middling
    /// and high rolls among them.
    pub(crate) fn spread(seed: u64, part: u64, parts: u64) -> u64 {
        let mut seeds = Random::stream(seed, part);
        loop {
            let seed = seeds.bits();
            if Random::new(seed).below_u64(parts) == part {
                return seed;
            }
        }
    }

    /// A number from 0 up to but not including `count`. The bias is under `count` in 2^64.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        self.below_u64(count as u64) as usize
    }

    /// [`Random::below`], for a count that may not fit the `usize` of every machine.
    #[inline]
    pub(super) fn below_u64(&mut self, count: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(count)) >> 64) as u64
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Random;

    #[test]
    fn the_generator_is_splitmix64() {
        // The published test vector for seed 1234567.
        let mut random = Random::new(1234567);
        assert_eq!([random.bits(), random.bits()], [6457827717110365317, 3203168211198807973]);
    }
}
