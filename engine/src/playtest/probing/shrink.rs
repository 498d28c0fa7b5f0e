//! Makes a trial as short as it can be while it still shows its fault.

use super::bench::Bench;
use super::fault::{Sighting, reproduce};
use super::trial::{Step, Trial};
use crate::game::{Command, Start};
use crate::pack::Rules;
use crate::state::State;

/// The most steps that shrinking one trial may take.
const MOST_WORK: usize = 10_000;

/// `None` if the fault does not show when the trial is played again from its start.
pub(super) fn shrink(bench: &mut Bench, sighting: &Sighting) -> Option<Sighting> {
    let work_limit = bench.work + MOST_WORK;
    let mut best = reproduce(bench, &sighting.trial, &sighting.fault)?;
    if let Some(shorter) = from_a_blank_start(bench, &best, work_limit) {
        best = shorter;
    }
    let mut stretch = best.trial.steps.len().div_ceil(2);
    while stretch > 0 && bench.work < work_limit {
        let length_before = best.trial.steps.len();
        best = drop_stretches(bench, best, stretch, work_limit);
        // Single steps are tried again for as long as that helps.
        if stretch > 1 || best.trial.steps.len() == length_before {
            stretch /= 2;
        }
    }
    Some(best)
}

/// Goes once through the steps from the last, leaving out each stretch of a length that is not needed.
fn drop_stretches(bench: &mut Bench, mut best: Sighting, stretch: usize, work_limit: usize) -> Sighting {
    let mut end = best.trial.steps.len();
    while end > 0 && bench.work < work_limit && !bench.is_interrupted() {
        let start = end.saturating_sub(stretch);
        let mut trial = best.trial.clone();
        trial.steps.drain(start..end);
        if let Some(shorter) = reproduce(bench, &trial, &best.fault) {
            best = shorter;
        }
        end = start.min(best.trial.steps.len());
    }
    best
}

/// Tries an empty board with only the tokens that were added, going straight to ever earlier phases.
fn from_a_blank_start(bench: &mut Bench, sighting: &Sighting, work_limit: usize) -> Option<Sighting> {
    let playout = bench.replay(&sighting.trial);
    let steps = &playout.steps;
    let first_played = steps.iter().rposition(is_edit).map_or(0, |index| index + 1);
    let start = Start { blank: true, ..sighting.trial.start };
    let (arrivals, other_edits): (Vec<Step>, Vec<Step>) =
        steps.iter().filter(|step| is_edit(step)).cloned().partition(Step::is_arrival);
    for index in (first_played.min(playout.states.len() - 1)..playout.states.len()).rev() {
        if bench.work >= work_limit {
            break;
        }
        let Some(goto) = goto(&bench.rules, &playout.states[index]) else { continue };
        // The phase's opening rules may look at the tokens, and would end an effect that was given before.
        let rest = &steps[index.max(first_played)..];
        let trial = Trial { start, steps: [&arrivals[..], &[goto], &other_edits[..], rest].concat() };
        if let Some(found) = reproduce(bench, &trial, &sighting.fault) {
            return Some(found);
        }
    }
    None
}

/// Whether a step adds something to a position from outside the rules.
fn is_edit(step: &Step) -> bool {
    step.is_arrival() || matches!(step.command(), Some(Command::Give { .. } | Command::Set { .. }))
}

fn goto(rules: &Rules, state: &State) -> Option<Step> {
    let phase = state.turn.phase.filter(|_| state.question.is_none())?;
    let phase = rules.names.phases.name(phase.index()).to_owned();
    Some(Step::Do(Command::Goto { player: state.turn.player.to_string(), phase }))
}
