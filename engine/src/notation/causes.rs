//! The sentence for each reason that an action can be refused.

use crate::play::Cause;
use crate::text::{did_you_mean, join};
use std::fmt;

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cause::Rule { words, trait_name: Some(name) } => write!(f, "{name}: {words}"),
            Cause::Rule { words, trait_name: None } => f.write_str(words),
            Cause::TooDear { cost, counter, player, has } => {
                write!(f, "it costs {cost} {counter}, and {player} has {has}")
            }
            Cause::Outranked { action, example } => {
                write!(f, "a {} comes first, and `{}` is one", action.replace('_', " "), example.join(" "))
            }
            Cause::MissingChoice { choice, usage } => {
                write!(f, "{} is missing; the form is `{usage}`", choice.to_uppercase())
            }
            Cause::ExtraWord { word, usage } => {
                write!(f, "`{word}` is one word too many; the form is `{usage}`")
            }
            Cause::NotUnderstood { explanation } => f.write_str(explanation),
            Cause::NotAmongChoices => f.write_str("it is not among the choices"),
            Cause::NothingToChoose { choice } => write!(f, "there is no {choice} to choose"),
            Cause::NoWayToFinish => f.write_str("there is no way to finish it"),
            Cause::NoActionGiven => f.write_str("no action was given"),
            Cause::UnknownAction { name, known } => {
                write!(f, "there is no action `{name}`; {}", did_you_mean(name, known))
            }
            Cause::WindowUnanswered { player, window, answers } => {
                write!(f, "{player} must first answer the `{window}` window, with {}", alternatives(answers))
            }
            Cause::NoWindowOpen { action } => write!(f, "`{action}` answers a window, and none is open"),
            Cause::WrongPhase { action, phases, current } => {
                let phases = join(phases, "or");
                let current = current.as_deref().unwrap_or("set-up");
                write!(f, "`{action}` belongs to the {phases} phase, and this is the {current} phase")
            }
            Cause::GameOver => f.write_str("the game is over"),
            Cause::WindowOpen => f.write_str("a window is open, and must be answered first"),
            Cause::NotSimultaneous => {
                f.write_str("players take turns in this phase, so nothing happens at the same instant")
            }
            Cause::NotTheirTurn { player } => write!(f, "it is not for {player} to act"),
            Cause::GameWasOver => f.write_str("the game was already over"),
            Cause::WindowOpenedFirst => f.write_str("a window opened before its moment came"),
            Cause::DependsOnSecret => f.write_str("that depends on something that you cannot see"),
            Cause::CouldNotBePlayed => f.write_str("it could not be played"),
        }
    }
}

/// Some names, quoted and sorted, each once.
fn alternatives(names: &[String]) -> String {
    let mut quoted: Vec<String> = names.iter().map(|name| format!("`{name}`")).collect();
    quoted.sort();
    quoted.dedup();
    join(&quoted, "or")
}
