//! The commands that change a game. They name everything in words, so a list of them is a record.

use crate::state::Millis;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// An action, by the named player or by whoever can play it.
    Play {
        player: Option<String>,
        words: Vec<String>,
    },
    /// Several actions at one instant. Each may begin with `as` and its player.
    Together(Vec<Vec<String>>),
    /// Moves the clock by so much, or to the next expiry.
    Wait(Option<Millis>),
    /// Starts a phase of a player's turn, running its opening rules.
    Goto {
        player: String,
        phase: String,
    },
    Eval(String),
    // The rest work outside the rules: they raise no events and never end a game.
    Put {
        owner: String,
        card: String,
        place: String,
        inside: bool,
        facing: Option<String>,
        /// Who sees it, if it is face down.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        seen_by: Option<String>,
    },
    Remove(String),
    Clear,
    Set {
        path: String,
        value: String,
    },
    /// Puts an edge wherever `place` says, in the words of a map, or takes it away.
    Edge {
        kind: String,
        place: String,
        is_there: bool,
    },
    /// Forces the next rolls: numbers, or faces.
    Dice(Vec<String>),
    /// Forces the next draws, by card.
    Draws(Vec<String>),
    Give {
        bearer: String,
        name: String,
        lasts: Option<String>,
    },
    Take {
        bearer: String,
        name: String,
    },
    /// Several commands as one step of the history.
    All(Vec<Command>),
}

impl Command {
    /// An action's words as one of those of [`Command::Together`], with the player whose it is.
    pub fn words_as(player: impl fmt::Display, action: Vec<String>) -> Vec<String> {
        let mut words = vec!["as".to_owned(), player.to_string()];
        words.extend(action);
        words
    }
}

impl fmt::Display for Command {
    /// The command as it is typed. `All` gives a line for each of its parts.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Command::Play { player: Some(player), words } => write!(f, "as {player} {}", words.join(" ")),
            Command::Play { player: None, words } => write!(f, "do {}", words.join(" ")),
            Command::Together(actions) => {
                let actions: Vec<String> = actions.iter().map(|words| words.join(" ")).collect();
                write!(f, "together {}", actions.join(" ; "))
            }
            Command::Wait(Some(time)) => write!(f, "wait {time}"),
            Command::Wait(None) => write!(f, "wait next"),
            Command::Goto { player, phase } => write!(f, "goto {player} {phase}"),
            Command::Eval(code) => write!(f, "eval {code}"),
            Command::Put { owner, card, place, inside, facing, seen_by } => {
                let preposition = if *inside { "in " } else { "" };
                write!(f, "put {owner} {card} {preposition}{place}")?;
                write_optional(f, "facing", facing.as_deref())?;
                write_optional(f, "seen_by", seen_by.as_deref())
            }
            Command::Remove(token) => write!(f, "remove {token}"),
            Command::Clear => write!(f, "clear"),
            Command::Set { path, value } => write!(f, "set {path} {value}"),
            Command::Edge { kind, place, is_there: true } => write!(f, "edge add {kind} {place}"),
            Command::Edge { kind, place, is_there: false } => write!(f, "edge remove {kind} {place}"),
            Command::Dice(rolls) if rolls.is_empty() => write!(f, "dice none"),
            Command::Dice(rolls) => write!(f, "dice {}", rolls.join(" ")),
            Command::Draws(cards) if cards.is_empty() => write!(f, "draws none"),
            Command::Draws(cards) => write!(f, "draws {}", cards.join(" ")),
            Command::Give { bearer, name, lasts } => {
                write!(f, "give {bearer} {name}")?;
                write_optional(f, "for", lasts.as_deref())
            }
            Command::Take { bearer, name } => write!(f, "take {bearer} {name}"),
            Command::All(commands) => {
                let lines: Vec<String> = commands.iter().map(ToString::to_string).collect();
                f.write_str(&lines.join("\n"))
            }
        }
    }
}

/// Writes a keyword and its value, if there is a value.
fn write_optional(f: &mut fmt::Formatter<'_>, keyword: &str, value: Option<&str>) -> fmt::Result {
    match value {
        Some(value) => write!(f, " {keyword} {value}"),
        None => Ok(()),
    }
}
