//! Exact probabilities.

use num_bigint::BigUint;
use num_rational::Ratio;
use std::fmt;

/// An exact probability, in lowest terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chance(Ratio<BigUint>);

impl Chance {
    /// The chance of so many ways out of `all_ways`, which must not be 0.
    pub(super) fn new(ways: BigUint, all_ways: BigUint) -> Self {
        Self(Ratio::new(ways, all_ways))
    }

    /// The chance of one way for dice with these numbers of sides to fall.
    pub(crate) fn one_of(sides: &[usize]) -> Self {
        let all_ways: BigUint = sides.iter().map(|&sides| BigUint::from(sides)).product();
        // One over anything is in lowest terms already.
        Self(Ratio::new_raw(BigUint::from(1u8), all_ways))
    }

    pub fn plus(&self, other: &Chance) -> Chance {
        Self(&self.0 + &other.0)
    }

    /// The probability, rounded down to twelve decimal places.
    pub fn approximate(&self) -> f64 {
        const SCALE: u64 = 1_000_000_000_000;
        let scaled = self.0.numer() * SCALE / self.0.denom();
        u64::try_from(scaled).unwrap_or(0) as f64 / SCALE as f64
    }
}

/// Always a fraction: certainty is `1/1`, where [`Ratio`] would write `1`.
impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.0.numer(), self.0.denom())
    }
}
