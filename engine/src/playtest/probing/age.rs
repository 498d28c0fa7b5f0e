//! Finds an outcome that depends only on which of two tokens came into play first.
//!
//! The same steps are taken from both orders. Whatever could excuse a difference ends the comparison with no
//! finding: other bookkeeping, a window that is open, or dice that merely went to other tokens.

use super::bench::Bench;
use super::snapshot::{Facts, Snapshot, differences};
use super::trial::{Step, last_rival, with_rivals_exchanged};
use crate::state::State;
use std::collections::BTreeSet;

/// The most ways for one action's dice to fall that are compared.
const MOST_WAYS: usize = 216;

/// The first thing that comes out differently.
#[derive(Clone, Debug)]
pub(super) struct AgeGap {
    /// How many steps it takes.
    pub length: usize,
    pub path: String,
}

pub(super) fn age_gap(bench: &mut Bench, from: &State, steps: &[Step]) -> Option<AgeGap> {
    let exchanged = with_rivals_exchanged(steps)?;
    let both_are_in = last_rival(steps)?;
    let mut one = from.clone();
    let mut other = from.clone();
    for (index, (step, twin_step)) in steps.iter().zip(&exchanged).enumerate() {
        let names_a_number = step.command().is_some_and(|command| command.to_string().contains('#'));
        if index > both_are_in && names_a_number {
            return None;
        }
        let one_after = bench.take(&one, step).ok()?;
        let other_after = bench.take(&other, twin_step).ok()?;
        if index >= both_are_in {
            let first = Snapshot::new(&bench.rules, &one_after);
            let second = Snapshot::new(&bench.rules, &other_after);
            if first != second || one_after.dice != other_after.dice {
                let is_settled = one_after.question.is_none() && other_after.question.is_none();
                let path = telling_difference(&first, &second).filter(|_| step.is_play() && is_settled)?;
                let has_rolled = one.dice != one_after.dice || other.dice != other_after.dice;
                if has_rolled && outcomes(bench, &one, step)? == outcomes(bench, &other, step)? {
                    return None;
                }
                return Some(AgeGap { length: index + 1, path });
            }
        }
        one = one_after;
        other = other_after;
    }
    None
}

/// A token that is there in only one position comes first, since nothing else of it can be read in both.
fn telling_difference(one: &Snapshot, other: &Snapshot) -> Option<String> {
    let mut paths = differences(&one.layout, &other.layout);
    paths.sort_by_key(|path| !path.ends_with(".card"));
    paths.extend(differences(&one.figures, &other.figures));
    paths.into_iter().next().cloned()
}

/// Every way that a step can come out, unless its dice can fall in too many.
fn outcomes(bench: &mut Bench, from: &State, step: &Step) -> Option<BTreeSet<(Facts, Facts)>> {
    let mut outcomes = BTreeSet::new();
    let mut waiting: Vec<Vec<usize>> = vec![Vec::new()];
    for _ in 0..2 * MOST_WAYS {
        let Some(results) = waiting.pop() else { return Some(outcomes) };
        let mut state = from.clone();
        state.dice.probe(results.clone());
        let after = bench.take(&state, step).ok()?;
        let sides = after.dice.probed();
        if sides.iter().fold(1_usize, |ways, &count| ways.saturating_mul(count)) > MOST_WAYS {
            return None;
        }
        if let Some(&count) = sides.get(results.len()) {
            waiting.extend((0..count).map(|result| [&results[..], &[result]].concat()));
        } else {
            let Snapshot { layout, figures, .. } = Snapshot::new(&bench.rules, &after);
            outcomes.insert((layout, figures));
        }
    }
    None
}
