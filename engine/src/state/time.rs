//! The game clock and its timers.

use super::{PlayerId, TokenId};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A time on the game clock, or a length of time, in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Millis(pub u64);

impl Millis {
    /// The latest that a clock can show: about thirty years.
    pub const MAX: Millis = Millis(1_000_000_000_000);

    /// Reads `30s`, `29.999s`, `500ms`, `10m` or `1m30s`. A bare number is seconds.
    pub fn parse(text: &str) -> Option<Millis> {
        let text = text.trim().to_lowercase();
        let (mut rest, mut total) = (text.as_str(), None);
        while !rest.is_empty() {
            let is_number = |c: char| c.is_ascii_digit() || c == '.';
            let (number, after) = rest.split_at(rest.find(|c| !is_number(c)).unwrap_or(rest.len()));
            let (unit, after) = after.split_at(after.find(is_number).unwrap_or(after.len()));
            let unit: u64 = match unit.trim() {
                "ms" => 1,
                "s" | "" => 1000,
                "m" | "min" => 60_000,
                _ => return None,
            };
            let decimals = number.split_once('.').map_or(0, |(_, fraction)| fraction.len() as u32);
            let scaled = number.replacen('.', "", 1).parse::<u64>().ok()?.checked_mul(unit)?;
            let scale = 10u64.checked_pow(decimals).filter(|scale| scaled % scale == 0)?;
            total = Some(total.unwrap_or(0u64).checked_add(scaled / scale)?);
            rest = after;
        }
        total.map(Millis).filter(|&time| time <= Self::MAX)
    }

    pub fn plus(self, other: Millis) -> Millis {
        Millis(self.0.saturating_add(other.0)).min(Self::MAX)
    }

    pub fn since(self, earlier: Millis) -> Millis {
        Millis(self.0.saturating_sub(earlier.0))
    }
}

impl std::fmt::Display for Millis {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let fraction = format!(".{:03}", self.0 % 1000);
        write!(f, "{}{}s", self.0 / 1000, fraction.trim_end_matches('0').trim_end_matches('.'))
    }
}

/// A timer. It may be tied to a token while it runs, and outlives that token.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Timer {
    pub name: Arc<str>,
    pub owner: Option<PlayerId>,
    pub length: Millis,
    /// When it runs out, if it is running.
    pub ends: Option<Millis>,
    pub token: Option<TokenId>,
}

#[cfg(test)]
mod tests {
    use super::Millis;

    #[test]
    fn durations_read_exactly_or_not_at_all() {
        for (text, millis) in
            [("29.999s", 29_999), ("30", 30_000), ("500ms", 500), ("1m30s", 90_000), ("0.5m", 30_000)]
        {
            assert_eq!(Millis::parse(text), Some(Millis(millis)), "{text}");
        }
        for text in ["", "s", "-1s", "0.0001s", "1.2.3s", "3 fortnights", "99999999999999999999s"] {
            assert_eq!(Millis::parse(text), None, "{text}");
        }
        assert_eq!([Millis(29_990).to_string(), Millis(600_000).to_string()], ["29.99s", "600s"]);
    }
}
