//! What a comparison or a sweep comes to, in plain words.

use super::figures::percent;
use super::results::{Results, Study};
use sandtable_engine::playtest::Interval;

/// A difference in score smaller than this is taken not to matter.
const SMALL: f64 = 0.05;

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Finding {
    Helps,
    Hurts,
    NoDifference,
    TooFewGames,
}

impl Results {
    /// The change in the side's score, over so many pairs of games.
    pub(super) fn difference(&self) -> Option<(Interval, u64, Finding)> {
        let change = self.tallies.get(1).filter(|_| self.setup.study == Study::Compare)?.change;
        let interval = change.difference();
        let finding = match interval {
            Interval { low, .. } if low > 0.0 => Finding::Helps,
            Interval { high, .. } if high < 0.0 => Finding::Hurts,
            Interval { low, high, .. } if low > -SMALL && high < SMALL => Finding::NoDifference,
            _ => Finding::TooFewGames,
        };
        Some((interval, change.pairs, finding))
    }

    /// The version of the rules under which the side's score is nearest to even.
    pub(super) fn nearest_even(&self) -> Option<usize> {
        let gap = |at: &usize| (self.tallies[*at].side.score().value - self.even()).abs();
        (0..self.tallies.len())
            .filter(|&at| self.tallies[at].side.games > 0)
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    fn compared(&self) -> Option<String> {
        let (Interval { value, low, high }, pairs, finding) = self.difference()?;
        let (side, points) = (&self.setup.side, |share: f64| format!("{:+.1}", 100.0 * share));
        let figures = format!("{} points ({} to {})", points(value), points(low), points(high));
        // An interval narrows with the root of the games.
        let wanted = ((high - low) / 2.0 / value.abs().max(SMALL - value.abs())).powi(2)
            * self.tallies[0].games as f64;
        Some(match finding {
            _ if pairs == 0 => return None,
            Finding::Helps => format!("The change helps {side}: {figures}."),
            Finding::Hurts => format!("The change hurts {side}: {figures}."),
            Finding::NoDifference => {
                format!("The change makes less than 5 points of difference to {side}: {figures}.")
            }
            Finding::TooFewGames => format!(
                "Too few games to tell what the change does to {side}: {figures}. Try --games {}.",
                ((2.0 * wanted) as u64).max(2 * self.tallies[0].games).next_multiple_of(100)
            ),
        })
    }

    fn swept(&self, subject: &str) -> Option<String> {
        let best = self.nearest_even()?;
        let label = |at: usize| self.setup.versions.get(at).map_or("", |version| &version.label);
        let may_be_even = |&at: &usize| {
            let Interval { low, high, .. } = self.tallies[at].side.score();
            (low..=high).contains(&self.even())
        };
        let others: Vec<&str> =
            (0..self.tallies.len()).filter(|&at| at != best).filter(may_be_even).map(label).collect();
        let doubt = match &others[..] {
            [] if may_be_even(&best) => String::new(),
            [] => " Even so it is not even; try other values.".to_owned(),
            others => format!(" These games cannot rule out {}.", sandtable_engine::text::join(others, "or")),
        };
        let (side, score) = (&self.setup.side, percent(self.tallies[best].side.score().value));
        Some(format!("{subject}={} is nearest to an even game: {side} scores {score}.{doubt}", label(best)))
    }

    pub(super) fn verdict(&self) -> Option<String> {
        let verdict = match &self.setup.study {
            Study::Sim => return None,
            Study::Compare => self.compared(),
            Study::Sweep { subject, .. } => self.swept(subject),
        };
        Some(verdict.unwrap_or_else(|| {
            format!("Too few games to tell: {} finished none against another side.", self.setup.side)
        }))
    }
}
