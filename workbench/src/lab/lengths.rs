//! How long a batch's games took.

use sandtable_engine::playtest::Tally;

pub(super) struct Lengths {
    pub shortest: u64,
    pub lower_quartile: u64,
    pub median: u64,
    pub upper_quartile: u64,
    pub longest: u64,
    pub mean: f64,
}

impl Lengths {
    /// `None` if no game was finished.
    pub fn of(tally: &Tally) -> Option<Lengths> {
        let games: u64 = tally.lengths.values().sum();
        if games == 0 {
            return None;
        }
        let quartile = |quarters: u64| length_at_rank(tally, (games * quarters).div_ceil(4));
        let total: f64 = tally.lengths.iter().map(|(&length, &count)| length as f64 * count as f64).sum();
        Some(Lengths {
            shortest: quartile(0),
            lower_quartile: quartile(1),
            median: quartile(2),
            upper_quartile: quartile(3),
            longest: quartile(4),
            mean: total / games as f64,
        })
    }
}

/// The least length that at least `rank` games were no longer than.
fn length_at_rank(tally: &Tally, rank: u64) -> u64 {
    let mut games = 0;
    for (&length, &count) in &tally.lengths {
        games += count;
        if games >= rank {
            return length;
        }
    }
    0
}
