//! The game clock and its timers.

use super::ids::{PlayerId, TokenId};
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
        if text.is_empty() {
            return None;
        }
        let is_in_number = |c: char| c.is_ascii_digit() || c == '.';
        let mut rest = text.as_str();
        let mut total: u64 = 0;
        while !rest.is_empty() {
            let number_end = rest.find(|c| !is_in_number(c)).unwrap_or(rest.len());
            let (number, after_number) = rest.split_at(number_end);
            let unit_end = after_number.find(is_in_number).unwrap_or(after_number.len());
            let (unit, after_unit) = after_number.split_at(unit_end);
            total = total.checked_add(whole_millis(number, unit.trim())?)?;
            rest = after_unit;
        }
        if total <= Self::MAX.0 { Some(Millis(total)) } else { None }
    }

    pub fn plus(self, other: Millis) -> Millis {
        Millis(self.0.saturating_add(other.0)).min(Self::MAX)
    }

    pub fn since(self, earlier: Millis) -> Millis {
        Millis(self.0.saturating_sub(earlier.0))
    }
}

/// A decimal number of some unit, if that is a whole number of milliseconds.
fn whole_millis(number: &str, unit: &str) -> Option<u64> {
    let unit_millis: u64 = match unit {
        "ms" => 1,
        "s" | "" => 1000,
        "m" | "min" => 60_000,
        _ => return None,
    };
    let decimals = match number.split_once('.') {
        Some((_, fraction)) => fraction.len() as u32,
        None => 0,
    };
    let digits: u64 = number.replacen('.', "", 1).parse().ok()?;
    let scaled = digits.checked_mul(unit_millis)?;
    let scale = 10u64.checked_pow(decimals)?;
    if scaled.is_multiple_of(scale) { Some(scaled / scale) } else { None }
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
    /// Who it was made for, by which a reload knows it.
    pub first_owner: Option<PlayerId>,
}

impl Timer {
    /// One that has been taken out of the game keeps its place among the timers, with no length.
    pub fn is_removed(&self) -> bool {
        self.length.0 == 0
    }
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
