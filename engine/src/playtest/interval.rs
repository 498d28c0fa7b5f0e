//! Estimates with their 95% intervals, from whole-number sums that can be merged exactly.

use serde::{Deserialize, Serialize};

/// The standard normal deviate that leaves 2.5% in each tail.
const Z: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// A share of some trials, with Wilson's interval, which holds up near 0 and 1 and for few trials.
    pub fn of_share(hits: f64, trials: u64) -> Interval {
        if trials == 0 {
            return Interval { value: 0.0, low: 0.0, high: 1.0 };
        }
        let (count, value) = (trials as f64, hits / trials as f64);
        let centre = (hits + Z * Z / 2.0) / (count + Z * Z);
        let half = Z * (hits * (1.0 - value) + Z * Z / 4.0).sqrt() / (count + Z * Z);
        Interval { value, low: (centre - half).clamp(0.0, value), high: (centre + half).clamp(value, 1.0) }
    }
}

/// How one side fared in finished games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
}

impl Record {
    /// Counts a game, with its score in half points.
    pub(super) fn count(&mut self, halves: u8) {
        *self += Record { games: 1, wins: (halves == 2).into(), draws: (halves == 1).into() };
    }

    pub fn win_rate(&self) -> Interval {
        Interval::of_share(self.wins as f64, self.games)
    }

    /// A win is 1 and a draw a half. Draws vary less than that allows for, so the interval errs wide.
    pub fn score(&self) -> Interval {
        Interval::of_share(self.wins as f64 + self.draws as f64 / 2.0, self.games)
    }
}

impl std::ops::AddAssign for Record {
    fn add_assign(&mut self, other: Record) {
        *self = Record {
            games: self.games + other.games,
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
        };
    }
}

/// Differences in score between paired games, in half points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sample {
    pub pairs: u64,
    sum: i64,
    squares: u64,
}

impl Sample {
    pub(super) fn count(&mut self, halves: i8) {
        *self += Sample { pairs: 1, sum: halves.into(), squares: (halves * halves) as u64 };
    }

    /// The mean difference. The interval is worked out as if two more pairs had gone wholly one each
    /// way, so that a few games that all agree are not taken for certainty.
    pub fn difference(&self) -> Interval {
        let (count, sum, squares) =
            (self.pairs as f64 + 2.0, self.sum as f64 / 2.0, self.squares as f64 / 4.0 + 2.0);
        let half = Z * ((squares - sum * sum / count) / (count - 1.0) / count).sqrt();
        let value = sum / (count - 2.0).max(1.0);
        Interval {
            value,
            low: (sum / count - half).clamp(-1.0, value),
            high: (sum / count + half).clamp(value, 1.0),
        }
    }
}

impl std::ops::AddAssign for Sample {
    fn add_assign(&mut self, other: Sample) {
        *self = Sample {
            pairs: self.pairs + other.pairs,
            sum: self.sum + other.sum,
            squares: self.squares + other.squares,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Random;

    #[test]
    fn wilsons_interval_is_where_the_score_test_just_rejects() {
        for (hits, trials) in [(81.0, 263), (15.0, 148), (1.0, 29)] {
            let Interval { value, low, high } = Interval::of_share(hits, trials);
            for end in [low, high] {
                let deviations = (value - end).abs() / (end * (1.0 - end) / trials as f64).sqrt();
                assert!((deviations - 1.96).abs() < 1e-3, "{hits} of {trials}");
            }
        }
    }

    #[test]
    fn a_paired_interval_holds_the_truth_nineteen_times_in_twenty() {
        let mut random = Random::new(1);
        // The chances in a hundred of each difference, from -1 to 1.
        for chances in [[25, 0, 50, 0, 25], [2, 3, 90, 3, 2], [5, 10, 45, 10, 30], [0, 0, 97, 0, 3]] {
            let halves: Vec<i8> = (-2..=2).zip(chances).flat_map(|(half, count)| vec![half; count]).collect();
            let truth = halves.iter().map(|&half| f64::from(half)).sum::<f64>() / 200.0;
            for pairs in [5, 20, 200] {
                let misses = (0..2_000).filter(|_| {
                    let mut sample = Sample::default();
                    (0..pairs).for_each(|_| sample.count(halves[random.below(100)]));
                    !(sample.difference().low..=sample.difference().high).contains(&truth)
                });
                // 100 are expected, with a standard deviation of 10.
                assert!(misses.count() <= 130, "{chances:?}, {pairs} pairs");
            }
        }
    }
}
