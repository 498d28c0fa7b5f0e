//! Counts different games in bounded memory, by keeping the lowest of their fingerprints.

use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// The most games that are counted exactly. One fingerprint more is kept, to show that there are more.
const MOST_EXACT: usize = 10_000;
/// How much of a fingerprint is kept: JSON readers hold only so many bits exactly.
const KEPT_BITS: u32 = 53;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Distinct(BTreeSet<u64>);

impl Distinct {
    pub(super) fn add(&mut self, fingerprint: u64) {
        self.keep_if_low(fingerprint >> (u64::BITS - KEPT_BITS));
    }

    pub(super) fn merge(&mut self, other: Distinct) {
        for shortened in other.0 {
            // The other may have been read from a file, and hold anything.
            self.add(shortened << (u64::BITS - KEPT_BITS));
        }
    }

    fn keep_if_low(&mut self, shortened: u64) {
        if !self.is_exact() && self.0.last().is_some_and(|&highest| highest <= shortened) {
            return;
        }
        let is_new = self.0.insert(shortened);
        if is_new && self.0.len() > MOST_EXACT + 1 {
            self.0.pop_last();
        }
    }

    /// Whether [`Distinct::count`] is exact. Otherwise its standard error is 1%.
    pub fn is_exact(&self) -> bool {
        self.0.len() <= MOST_EXACT
    }

    pub fn count(&self) -> u64 {
        const POSSIBLE_FINGERPRINTS: f64 = (1u64 << KEPT_BITS) as f64;
        match self.0.last() {
            // Fingerprints are evenly spread, so the rest lie as densely as those below the highest kept.
            Some(&highest) if !self.is_exact() => {
                (MOST_EXACT as f64 * POSSIBLE_FINGERPRINTS / highest as f64) as u64
            }
            _ => self.0.len() as u64,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Distinct;
    use crate::dice::Random;

    #[test]
    fn distinct_games_are_counted_exactly_and_then_closely() {
        for (different, slack) in [(10_000, 0), (200_000, 8_000)] {
            let mut distinct = Distinct::default();
            for game in 0..2 * different {
                distinct.add(Random::new(game % different).bits());
            }
            assert!(distinct.count().abs_diff(different) <= slack, "{}", distinct.count());
            assert_eq!(distinct.is_exact(), slack == 0);
        }
    }
}
