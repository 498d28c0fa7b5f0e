//! A start and the steps taken from it: all that a scenario needs to play something again.

use crate::game::{Command, Start};
use crate::state::StatId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Do(Command),
    /// Brings in one of the two tokens whose ages are exchanged, to see whether age matters.
    Rival(Command),
    /// Asks what may follow some words.
    Choices(Vec<String>),
    /// Lists every legal action.
    Legal,
    /// Reads a stat of the token that a word names.
    Get(String, StatId),
}

impl Step {
    pub fn command(&self) -> Option<&Command> {
        match self {
            Step::Do(command) | Step::Rival(command) => Some(command),
            Step::Choices(_) | Step::Legal | Step::Get(..) => None,
        }
    }

    /// Whether it moves the game on, rather than arranging a position or looking at one.
    pub fn is_play(&self) -> bool {
        matches!(
            self.command(),
            Some(Command::Play { .. } | Command::Together(_) | Command::Wait(_) | Command::Goto { .. })
        )
    }

    /// Whether it brings in a token. A trial runs script for nothing else.
    pub fn is_arrival(&self) -> bool {
        matches!(self.command(), Some(Command::Put { .. } | Command::Eval(_)))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Trial {
    pub start: Start,
    pub steps: Vec<Step>,
}

impl Trial {
    pub fn of_commands(start: Start, commands: &[Command]) -> Self {
        Self { start, steps: commands.iter().cloned().map(Step::Do).collect() }
    }

    pub fn followed_by(&self, steps: &[Step]) -> Self {
        Self { start: self.start, steps: [&self.steps[..], steps].concat() }
    }
}

/// The same steps with the two rivals arriving in the other order, if there are two.
pub(super) fn with_rivals_exchanged(steps: &[Step]) -> Option<Vec<Step>> {
    let first = steps.iter().position(|step| matches!(step, Step::Rival(_)))?;
    let last = last_rival(steps)?;
    if first == last {
        return None;
    }
    let mut exchanged = steps.to_vec();
    // The second goes in front, since the steps between the two may need the first to be there.
    exchanged[first..=last].rotate_right(1);
    Some(exchanged)
}

pub(super) fn last_rival(steps: &[Step]) -> Option<usize> {
    steps.iter().rposition(|step| matches!(step, Step::Rival(_)))
}
