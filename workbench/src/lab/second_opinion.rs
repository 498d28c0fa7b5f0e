//! Holds what a second bot found against what the first did.

use super::checks::SecondOpinion;
use super::results::Results;
use super::section::{points_in_words, score_in_words};
use super::sides::{Side, comparisons, errors_needed};
use sandtable_engine::playtest::{Interval, Tally};

/// Bots whose scores for a side are nearer than this are not said to disagree.
const WIDE_GAP: f64 = 0.1;

/// The figure on which two bots are furthest apart.
pub(super) struct Comparison {
    /// Whose score it is, or is the change in.
    pub side: String,
    pub own: Interval,
    pub second: Interval,
    pub is_of_a_change: bool,
    /// Whether they are further apart than chance would put them.
    pub disagrees: bool,
}

impl Comparison {
    /// What the figure is, up to its value.
    pub fn subject(&self) -> String {
        let side = &self.side;
        if self.is_of_a_change { format!("the change gives {side}") } else { format!("{side} scores") }
    }

    pub fn in_words(&self, figure: Interval) -> String {
        if self.is_of_a_change { points_in_words(figure) } else { score_in_words(figure) }
    }

    /// Whether the second bot, on its own games, finds that a change pushes the same way.
    pub fn confirms_the_change(&self) -> bool {
        self.is_of_a_change
            && if self.own.value > 0.0 { self.second.low > 0.0 } else { self.second.high < 0.0 }
    }
}

impl Results {
    /// `None` if the second bot finished no game.
    pub(super) fn compare_with(&self, opinion: &SecondOpinion) -> Option<Comparison> {
        let Some(difference) = self.difference() else {
            return self.compare_scores(self.tallies.first()?, opinion.tallies.first()?);
        };
        let change = opinion.tallies.get(1)?.change;
        if change.pairs == 0 {
            return None;
        }
        let own = difference.interval;
        let second = change.difference();
        Some(Comparison {
            side: self.side_in_words().to_owned(),
            own,
            second,
            is_of_a_change: true,
            disagrees: own.low > second.high || second.low > own.high,
        })
    }

    fn compare_scores(&self, own_tally: &Tally, second_tally: &Tally) -> Option<Comparison> {
        let mut own_sides = self.sides(own_tally);
        let mut count = comparisons(own_sides.len());
        if own_sides.len() == 2 {
            // The verdict is about the leader, and the other only mirrors it.
            own_sides.sort_by(|a, b| b.score.value.total_cmp(&a.score.value));
            own_sides.truncate(1);
        }
        if let Some(mover) = self.first_mover(own_tally) {
            own_sides.push(mover);
            count += 1;
        }
        let mut second_sides = self.sides(second_tally);
        second_sides.extend(self.first_mover(second_tally));

        let mut pairs: Vec<(&Side, &Side)> = Vec::new();
        for own in &own_sides {
            if let Some(second) = second_sides.iter().find(|second| second.name == own.name) {
                pairs.push((own, second));
            }
        }
        let (own, second) = pairs.into_iter().max_by(|a, b| gap(a.0, a.1).total_cmp(&gap(b.0, b.1)))?;
        let is_wide = (own.score.value - second.score.value).abs() >= WIDE_GAP;
        Some(Comparison {
            side: own.name.clone(),
            own: own.score,
            second: second.score,
            is_of_a_change: false,
            disagrees: is_wide && gap(own, second) > errors_needed(count),
        })
    }
}

/// How many standard errors lie between two scores, with Yates's correction for few games.
fn gap(own: &Side, second: &Side) -> f64 {
    let own_games = own.games as f64;
    let second_games = second.games as f64;
    let mean = (own.score.value * own_games + second.score.value * second_games) / (own_games + second_games);
    let spread = 1.0 / own_games + 1.0 / second_games;
    let variance = mean * (1.0 - mean) * spread;
    if variance <= 0.0 {
        return 0.0;
    }
    ((own.score.value - second.score.value).abs() - spread / 2.0) / variance.sqrt()
}
