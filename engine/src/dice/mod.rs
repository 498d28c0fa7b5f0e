//! Seeded dice. The algorithm is pinned here, so no upgrade can change a recorded game.

mod faces;
mod odds;

pub use faces::{Die, Face};
pub use odds::{Chance, odds, symbol_odds};

use crate::text::{Problem, Result, join};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// The SplitMix64 generator.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The generator for one of many independent uses of a seed.
    pub fn stream(seed: u64, stream: u64) -> Self {
        Self(Self(Self(seed).bits() ^ stream).bits())
    }

    /// The next 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number from 0 up to but not including `count`. The bias is under `count` in 2^64.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }
}

/// A game's dice: a generator, and any rolls that were forced ahead of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Dice {
    random: Random,
    /// Numbers, or faces, as they were typed.
    forced: VecDeque<String>,
    /// While every outcome is being tried: how each draw is to fall, and the sides of those made.
    #[serde(skip)]
    probe: Option<Box<(Vec<usize>, Vec<usize>)>>,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { random: Random::new(seed), forced: VecDeque::new(), probe: None }
    }

    /// Makes these the next rolls, in place of any forced before.
    pub fn force(&mut self, rolls: &[String]) {
        self.forced = rolls.iter().cloned().collect();
    }

    /// A number below `count`, for shuffles and draws. Forced rolls are left for the dice.
    pub fn below(&mut self, count: usize) -> usize {
        let Some((falls, sides)) = self.probe.as_deref_mut() else { return self.random.below(count) };
        sides.push(count.max(1));
        falls.get(sides.len() - 1).copied().unwrap_or(0)
    }

    /// Makes the coming draws fall as given, counted from 0, and any after those fall lowest.
    pub(crate) fn probe(&mut self, falls: Vec<usize>) {
        self.probe = Some(Box::new((falls, Vec::new())));
    }

    /// The sides of each draw made since [`Dice::probe`].
    pub(crate) fn probed(&self) -> &[usize] {
        self.probe.as_ref().map_or(&[], |probe| &probe.1)
    }

    /// Rolls a die numbered from 1 to `sides`.
    pub fn roll(&mut self, sides: i64) -> Result<i64> {
        if sides < 1 {
            return Err(Problem::new(format!("a die cannot have {sides} sides")));
        }
        let Some(forced) = self.forced.pop_front() else { return Ok(self.below(sides as usize) as i64 + 1) };
        forced
            .parse()
            .ok()
            .filter(|roll| (1..=sides).contains(roll))
            .ok_or_else(|| misfit(&forced, &format!("a d{sides}")))
    }

    /// Rolls a die with faces of its own, and gives the position of the one that comes up.
    pub fn roll_face(&mut self, die: &Die) -> Result<usize> {
        let Some(forced) = self.forced.pop_front() else { return Ok(self.below(die.faces.len())) };
        die.face(&forced).ok_or_else(|| {
            misfit(&forced, &format!("a {} die, with the faces {}", die.name, join(&die.face_names(), "and")))
        })
    }
}

fn misfit(forced: &str, die: &str) -> Problem {
    Problem::new(format!("the next roll was forced to {forced}, but the die is {die}"))
        .hint("force other rolls with `dice`, or clear them with `dice none`")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_is_splitmix64() {
        // The published test vector for seed 1234567.
        let mut random = Random::new(1234567);
        assert_eq!([random.bits(), random.bits()], [6457827717110365317, 3203168211198807973]);
    }

    #[test]
    fn every_face_comes_up_about_equally() {
        let (mut dice, mut seen) = (Dice::new(1), [0i32; 6]);
        (0..60_000).for_each(|_| seen[dice.roll(6).unwrap() as usize - 1] += 1);
        // Four standard deviations of a binomial(60000, 1/6).
        assert!(seen.iter().all(|count| (count - 10_000).abs() < 365), "{seen:?}");
    }

    #[test]
    fn forced_rolls_come_first_and_use_up_no_chance() {
        let (mut forced, mut free) = (Dice::new(7), Dice::new(7));
        forced.force(&["6".into(), "2".into()]);
        assert_eq!([forced.roll(6).unwrap(), forced.roll(6).unwrap()], [6, 2]);
        assert_eq!(forced.roll(1000).unwrap(), free.roll(1000).unwrap());
        forced.force(&["7".into()]);
        assert!(forced.roll(6).is_err());
    }
}
