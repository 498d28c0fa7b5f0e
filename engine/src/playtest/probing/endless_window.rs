//! Finds a window that nobody can leave: its one answer opens a window with one answer, and so on.

use super::bench::Bench;
use super::trial::Step;
use crate::game::Command;
use crate::pack::Count;
use crate::play::{Moves, Reader};
use crate::state::{State, WindowId};
use crate::text::Result;

/// So many answers in a row, with never a choice, are taken to have no end.
const FORCED_ANSWERS: usize = 60;
/// How many of them a scenario gives.
const SHOWN_ANSWERS: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct EndlessWindow {
    /// Of the windows that keep coming, the one that is written first, wherever the circle was entered.
    pub window: WindowId,
    pub answers: Vec<Command>,
}

pub(super) fn endless_window(bench: &mut Bench, from: &State) -> Option<EndlessWindow> {
    from.question.as_ref()?;
    let mut state = from.clone();
    let mut windows = Vec::new();
    let mut answers = Vec::new();
    for _ in 0..FORCED_ANSWERS {
        windows.push(state.question.as_ref()?.window);
        let answer = bench.read(&state, only_answer).ok()??;
        state = bench.take(&state, &Step::Do(answer.clone())).ok()?;
        answers.push(answer);
    }
    answers.truncate(SHOWN_ANSWERS);
    let window = windows.into_iter().skip(FORCED_ANSWERS / 2).min_by_key(|window| window.index())?;
    Some(EndlessWindow { window, answers })
}

fn only_answer(reader: &mut Reader<'_>) -> Result<Option<Command>> {
    let rules = reader.rules;
    let state = reader.state;
    let Some(question) = &state.question else { return Ok(None) };
    // A choice of any number is listed only as empty, and a person need not leave it so.
    let mut choices = rules[question.window].actions.iter().flat_map(|&id| &rules[id].choices);
    if choices.any(|choice| matches!(choice.count, Count::Free)) {
        return Ok(None);
    }
    let mut moves = Moves::default();
    if !reader.list_moves(question.player, 2, &mut moves)? || moves.len() != 1 {
        return Ok(None);
    }
    let Some(chosen) = moves.get(0) else { return Ok(None) };
    Ok(Some(Command::Play { player: None, words: reader.speaker().spell(&chosen, true) }))
}
