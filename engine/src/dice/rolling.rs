//! A game's dice: rolls that are random, forced, or tried one outcome after another.

use super::faces::Die;
use super::random::Random;
use crate::text::{Problem, Result, join};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// A generator, and any rolls that were forced ahead of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Dice {
    random: Random,
    /// Numbers, or faces, as they were typed.
    forced: VecDeque<String>,
    /// Takes the generator's place while every outcome is being tried.
    #[serde(skip)]
    probe: Option<Box<Probe>>,
}

/// Draws whose results were chosen beforehand.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Probe {
    /// The result of each draw, counted from 0.
    results: Vec<usize>,
    /// How many results each draw made so far could have had.
    sides: Vec<usize>,
}

impl Probe {
    fn draw(&mut self, sides: usize) -> usize {
        let result = self.results.get(self.sides.len()).copied().unwrap_or(0);
        self.sides.push(sides.max(1));
        result
    }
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
        match &mut self.probe {
            Some(probe) => probe.draw(count),
            None => self.random.below(count),
        }
    }

    /// Gives the coming draws these results, counted from 0, and any after those the lowest.
    pub(crate) fn probe(&mut self, results: Vec<usize>) {
        self.probe = Some(Box::new(Probe { results, sides: Vec::new() }));
    }

    /// The sides of each draw made since [`Dice::probe`].
    pub(crate) fn probed(&self) -> &[usize] {
        match &self.probe {
            Some(probe) => &probe.sides,
            None => &[],
        }
    }

    /// Rolls a die numbered from 1 to `sides`.
    pub fn roll(&mut self, sides: i64) -> Result<i64> {
        if sides < 1 {
            return Err(Problem::new(format!("a die cannot have {sides} sides")));
        }
        if let Some(forced) = self.forced.pop_front() {
            return match forced.parse::<i64>() {
                Ok(roll) if (1..=sides).contains(&roll) => Ok(roll),
                _ => Err(forced_roll_does_not_fit(&forced, &format!("a d{sides}"))),
            };
        }
        let drawn = match &mut self.probe {
            // Sides that overflow a `usize` are far too many to try, whatever their exact number.
            Some(probe) => probe.draw(usize::try_from(sides).unwrap_or(usize::MAX)) as u64,
            None => self.random.below_u64(sides as u64),
        };
        Ok(drawn as i64 + 1)
    }

    /// Rolls a die with faces of its own, and gives the position of the one that comes up.
    pub fn roll_face(&mut self, die: &Die) -> Result<usize> {
        let Some(forced) = self.forced.pop_front() else { return Ok(self.below(die.faces.len())) };
        die.face(&forced).ok_or_else(|| {
            let faces = join(&die.face_names(), "and");
            forced_roll_does_not_fit(&forced, &format!("a {} die, with the faces {faces}", die.name))
        })
    }
}

fn forced_roll_does_not_fit(forced: &str, die: &str) -> Problem {
    Problem::new(format!("the next roll was forced to {forced}, but the die is {die}"))
        .hint("force other rolls with `dice`, or clear them with `dice none`")
}

#[cfg(test)]
mod tests {
    use super::Dice;

    #[test]
    fn every_face_comes_up_about_equally() {
        let mut dice = Dice::new(1);
        let mut seen = [0i32; 6];
        for _ in 0..60_000 {
            seen[dice.roll(6).unwrap() as usize - 1] += 1;
        }
        // Four standard deviations of a binomial(60000, 1/6).
        assert!(seen.iter().all(|count| (count - 10_000).abs() < 365), "{seen:?}");
    }

    #[test]
    fn forced_rolls_come_first_and_use_up_no_chance() {
        let mut forced = Dice::new(7);
        let mut free = Dice::new(7);
        forced.force(&["6".into(), "2".into()]);
        assert_eq!([forced.roll(6).unwrap(), forced.roll(6).unwrap()], [6, 2]);
        assert_eq!(forced.roll(1000).unwrap(), free.roll(1000).unwrap());
        forced.force(&["7".into()]);
        assert!(forced.roll(6).is_err());
    }
}
