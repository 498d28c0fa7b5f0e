//! Counts the ways in which dice can fall, within a limit on the work.

use super::faces::Die;
use crate::text::{Problem, Result};
use num_bigint::BigUint;
use std::collections::BTreeMap;

/// The most products of big numbers that one expression may take.
const MOST_WORK: u64 = 3_000_000;

/// In how many ways each total can come up.
pub(super) type Ways = BTreeMap<i64, BigUint>;

/// How many of each of a die's symbols are showing, in the order of [`Die::symbols`].
pub(super) type SymbolCounts = Vec<usize>;

pub(super) fn certain(total: i64) -> Ways {
    Ways::from([(total, BigUint::from(1u8))])
}

/// A roll of which only some dice have been given their faces.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct PartialRoll {
    dice_used: u32,
    total: i64,
}

/// Does the counting for one expression, and refuses once that has been too much work.
#[derive(Default)]
pub(super) struct Calculator {
    work: u64,
}

impl Calculator {
    /// Accounts for so many steps on each of so many entries.
    fn spend(&mut self, entries: usize, steps: u64) -> Result<()> {
        self.work += entries as u64 * steps;
        if self.work > MOST_WORK {
            return Err(Problem::new("that is too many dice to work out exactly"));
        }
        Ok(())
    }

    /// The totals of `a + sign * b`.
    pub(super) fn add(&mut self, a: &Ways, b: &Ways, sign: i64) -> Result<Ways> {
        self.spend(a.len(), b.len() as u64)?;
        let mut sum = Ways::new();
        for (a_total, a_ways) in a {
            for (b_total, b_ways) in b {
                *sum.entry(a_total + sign * b_total).or_default() += a_ways * b_ways;
            }
        }
        Ok(sum)
    }

    /// The totals of so many of one die.
    pub(super) fn sum_of(&mut self, count: u32, die: &Ways) -> Result<Ways> {
        let mut sum = certain(0);
        for _ in 0..count {
            sum = self.add(&sum, die, 1)?;
        }
        Ok(sum)
    }

    /// The totals of the best `kept` of some dice. It takes the faces as they are given, best first, and
    /// for each decides how many of the dice left show it.
    pub(super) fn sum_of_best(&mut self, dice: u32, faces: &[i64], kept: u32) -> Result<Ways> {
        let mut rolls = BTreeMap::from([(PartialRoll { dice_used: 0, total: 0 }, BigUint::from(1u8))]);
        for &face in faces {
            self.spend(rolls.len(), u64::from(dice) + 1)?;
            let mut extended: BTreeMap<PartialRoll, BigUint> = BTreeMap::new();
            for (roll, mut ways) in rolls {
                let dice_left = dice - roll.dice_used;
                let still_to_keep = kept.saturating_sub(roll.dice_used);
                for showing in 0..=dice_left {
                    let dice_used = roll.dice_used + showing;
                    let total = roll.total + face * i64::from(showing.min(still_to_keep));
                    *extended.entry(PartialRoll { dice_used, total }).or_default() += &ways;
                    // From the ways to choose `showing` of the dice left, to the ways to choose one more.
                    ways = ways * (dice_left - showing) / (showing + 1);
                }
            }
            rolls = extended;
        }
        let complete = rolls.into_iter().filter(|(roll, _)| roll.dice_used == dice);
        Ok(complete.map(|(roll, ways)| (roll.total, ways)).collect())
    }

    /// In how many ways so many of one die can show each combination of its symbols.
    pub(super) fn symbol_combinations(
        &mut self,
        count: u32,
        die: &Die,
    ) -> Result<BTreeMap<SymbolCounts, BigUint>> {
        let symbols = die.symbols();
        let steps_per_combination = die.faces.len() as u64 * (symbols.len() as u64 + 4);
        let mut combinations: BTreeMap<SymbolCounts, BigUint> = BTreeMap::new();
        combinations.insert(vec![0; symbols.len()], BigUint::from(1u8));
        for _ in 0..count {
            self.spend(combinations.len(), steps_per_combination)?;
            for (before, ways) in std::mem::take(&mut combinations) {
                for face in &die.faces {
                    let after = before.iter().zip(&symbols).map(|(shown, symbol)| shown + face.count(symbol));
                    *combinations.entry(after.collect()).or_default() += &ways;
                }
            }
        }
        Ok(combinations)
    }
}
