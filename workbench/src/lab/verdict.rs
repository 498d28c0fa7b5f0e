//! What a batch comes to, in plain words. `favour` has those of `sim`.

use super::remedy::Remedy;
use super::results::Results;
use super::section::{percent, points_in_words};
use super::settings::Study;
use sandtable_engine::playtest::{Interval, SMALL_DIFFERENCE as SMALL};
use sandtable_engine::text::join;

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Finding {
    Helps,
    Hurts,
    NoDifference,
    TooFewGames,
}

/// The change in the side's score.
pub(super) struct Difference {
    pub interval: Interval,
    /// How many pairs of games it was measured over.
    pub pairs: u64,
    pub finding: Finding,
}

impl Results {
    /// `None` unless this is a comparison.
    pub(super) fn difference(&self) -> Option<Difference> {
        if self.settings.study != Study::Compare {
            return None;
        }
        let change = self.tallies.get(1)?.change;
        let interval =
            if self.settings.is_until_sure { change.watched_difference() } else { change.difference() };
        let finding = if interval.low > 0.0 {
            Finding::Helps
        } else if interval.high < 0.0 {
            Finding::Hurts
        } else if interval.low > -SMALL && interval.high < SMALL {
            Finding::NoDifference
        } else {
            Finding::TooFewGames
        };
        Some(Difference { interval, pairs: change.pairs, finding })
    }

    /// The version of the rules under which the side's score is nearest to even.
    pub(super) fn nearest_even(&self) -> Option<usize> {
        let gap = |version: usize| (self.score(version).value - self.even_score()).abs();
        let played = (0..self.tallies.len()).filter(|&version| self.tallies[version].contender.games > 0);
        played.min_by(|&a, &b| gap(a).total_cmp(&gap(b)))
    }

    pub(super) fn verdict(&self) -> String {
        let verdict = match &self.settings.study {
            Study::Sim => Some(self.favour().sentence),
            Study::Compare => self.comparison_verdict(),
            Study::Sweep { subject, .. } => self.sweep_verdict(subject),
        };
        verdict.unwrap_or_else(|| {
            format!("Too few games to tell: {} finished none against another side.", self.side_in_words())
        })
    }

    /// What the verdict advises, if anything.
    pub(super) fn verdict_remedy(&self) -> Option<Remedy> {
        let Difference { interval, pairs, finding } = self.difference()?;
        if pairs == 0 || finding != Finding::TooFewGames {
            return None;
        }
        Some(Remedy::PlayGames(games_to_try(interval, self.tallies[0].games)))
    }

    fn score(&self, version: usize) -> Interval {
        self.tallies[version].contender.score()
    }

    fn label(&self, version: usize) -> &str {
        self.settings.versions.get(version).map_or("", |version| &version.label)
    }

    fn may_be_even(&self, version: usize) -> bool {
        let score = self.score(version);
        (score.low..=score.high).contains(&self.even_score())
    }

    fn comparison_verdict(&self) -> Option<String> {
        let Difference { interval, pairs, finding } = self.difference()?;
        if pairs == 0 {
            return None;
        }
        let side = if !self.is_against_the_game() {
            self.side_in_words()
        } else if self.settings.seats.len() == 1 {
            "the player's chance against the game"
        } else {
            "the players' chance against the game"
        };
        let figures = self.front_end.choose(points_in_words(interval), likely_points(interval));
        Some(match finding {
            Finding::Helps => format!("The change helps {side}: {figures}."),
            Finding::Hurts => format!("The change hurts {side}: {figures}."),
            Finding::NoDifference => {
                format!("The change makes less than 5 points of difference to {side}: {figures}.")
            }
            Finding::TooFewGames => {
                let games = self.games_to_ask_for(games_to_try(interval, self.tallies[0].games));
                format!("Too few games to tell what the change does to {side}: {figures}. Try {games}.")
            }
        })
    }

    fn sweep_verdict(&self, subject: &str) -> Option<String> {
        let best = self.nearest_even()?;
        let mut others = Vec::new();
        for version in 0..self.tallies.len() {
            if version != best && self.may_be_even(version) {
                others.push(self.label(version));
            }
        }
        let doubt = if !others.is_empty() {
            format!(" These games cannot rule out {}.", join(&others, "or"))
        } else if self.may_be_even(best) {
            String::new()
        } else {
            " Even so it is not even; try other values.".to_owned()
        };
        let value = self.label(best);
        let side = self.side_in_words();
        let score = percent(self.score(best).value);
        Some(format!("{subject}={value} is nearest to an even game: {side} scores {score}.{doubt}"))
    }
}

/// A difference for a reader who has not met intervals. The interval stays on one line.
fn likely_points(Interval { value, low, high }: Interval) -> String {
    format!("{:+.1} points (likely {:+.1}\u{a0}to\u{a0}{:+.1})", 100.0 * value, 100.0 * low, 100.0 * high)
}

/// Twice as many games as should narrow a difference enough to leave out zero, or to show that it is small.
fn games_to_try(difference: Interval, played: u64) -> u64 {
    let half_width = (difference.high - difference.low) / 2.0;
    let wanted_half_width = difference.value.abs().max(SMALL - difference.value.abs());
    // An interval narrows with the root of the games.
    let needed = (half_width / wanted_half_width).powi(2) * played as f64;
    ((2.0 * needed) as u64).max(2 * played).next_multiple_of(100)
}
