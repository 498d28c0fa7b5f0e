//! Takes the progress of a stage in from a save, or over to other rules.

use crate::pack::{Pick, Rules};
use crate::state::{Move, PlayerId, Secrecy, StageProgress, State, TurnTaker, Value};
use std::mem::discriminant;

/// Whether an action has a value of the right sort for each of its choices. Play checks the rest.
fn is_well_formed(rules: &Rules, chosen: &Move) -> bool {
    let choices = &rules[chosen.action].choices;
    choices.len() == chosen.values.len()
        && choices.iter().zip(&chosen.values).all(|(choice, value)| {
            choice.is_many()
                || choice.optional && *value == Value::Nothing
                || is_picked(choice.sieve.pick, value)
        })
}

fn is_picked(pick: Pick, value: &Value) -> bool {
    matches!(
        (pick, value),
        (Pick::Token, Value::Token(_))
            | (Pick::Cell, Value::Cell(_))
            | (Pick::Card, Value::Card(_))
            | (Pick::Player, Value::Player(_))
            | (Pick::Timer, Value::Timer(_))
            | (Pick::Direction, Value::Direction(_))
            | (Pick::Word, Value::Word(_))
            | (Pick::Number, Value::Number(_))
            | (Pick::Formation, Value::Match(_))
    )
}

/// Gives the secret choices the numbers that `rules` use. False if one of them has no meaning there.
fn renumber_choices(
    progress: &mut StageProgress,
    rules: &Rules,
    renumber: impl Fn(&mut Move) -> Option<()>,
) -> bool {
    for choice in &mut progress.choices {
        let Some(chosen) = &mut choice.chosen else { return false };
        if chosen.player != choice.player || renumber(chosen).is_none() || !is_well_formed(rules, chosen) {
            return false;
        }
    }
    true
}

/// Whether a game under these rules could have got so far, once the turn's phase has its present number.
pub(super) fn admit_progress(
    state: &mut State,
    rules: &Rules,
    renumber: impl Fn(&mut Move) -> Option<()>,
) -> bool {
    let phase = state.turn.phase.map(|phase| &rules[phase]);
    let Some(progress) = state.turn.progress.as_deref_mut() else {
        return rules.stages.is_empty() || phase.is_none();
    };
    let is_seat = |player: PlayerId| player.index() < rules.players.len();
    let is_known = |taker: &TurnTaker| match *taker {
        TurnTaker::Player(player) => is_seat(player),
        TurnTaker::Token(_) | TurnTaker::Everyone => true,
    };
    let is_secret = phase.is_some_and(|phase| phase.is_secret);
    progress.stage < rules.stages.len()
        && phase.is_none_or(|phase| phase.stage == progress.stage)
        && progress.begun <= progress.order.len()
        && progress.order.iter().chain(&progress.taker).all(is_known)
        && progress.passed.iter().copied().all(is_seat)
        && progress.choices.iter().all(|choice| is_seat(choice.player))
        && (is_secret || progress.secrecy == Secrecy::Open && progress.choices.is_empty())
        && renumber_choices(progress, rules, renumber)
}

/// Fits the progress of `next`, which is still as the `old` rules have it, to the `new`. A stage that is
/// another now, or whose turns are another sort, is joined afresh. False if a secret choice would be lost.
pub(super) fn carry_progress(
    next: &mut State,
    old: &Rules,
    new: &Rules,
    renumber: impl Fn(&mut Move) -> Option<()>,
) -> bool {
    let old_stage = next.stage(old);
    let progress = next.turn.progress.take();
    let has_choices = progress.as_ref().is_some_and(|progress| !progress.choices.is_empty());
    let Some(phase) = next.turn.phase.filter(|_| !new.stages.is_empty()) else { return !has_choices };
    let stage = &new.stages[new[phase].stage];
    let is_same = old_stage
        .is_some_and(|was| was.id == stage.id && discriminant(&was.takers) == discriminant(&stage.takers));
    let Some(mut progress) = progress.filter(|_| is_same) else {
        next.join_stage_of(new, phase);
        return !has_choices;
    };
    progress.stage = new[phase].stage;
    progress.secrecy = if new[phase].is_secret { Secrecy::Choosing } else { Secrecy::Open };
    let is_whole = (new[phase].is_secret || !has_choices) && renumber_choices(&mut progress, new, renumber);
    next.turn.progress = Some(progress);
    is_whole
}
