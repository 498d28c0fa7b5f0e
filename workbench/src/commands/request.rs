//! Reads a line as a command: which one it is, whether its caller may give it, and what its words say.

use super::command::Command;
use super::line::Line;
use super::row::{Arguments, Needs, Power, Role, Row};
use super::table::{DO, GAME, NOTE, QUIT, RECOVER, SERVE, general_rows, page_rows, row_named};
use crate::failure::{Failure, Result};
use crate::library::Library;
use sandtable_engine::game::Command as GameCommand;
use sandtable_engine::pack::Rules;
use sandtable_engine::text::{nearest, normal};

/// Where a line comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Scenario,
    Pipe,
    Terminal,
    /// A page of the table.
    Page(Role),
}

impl Origin {
    pub fn role(self) -> Role {
        match self {
            Origin::Page(role) => role,
            _ => Role::Host,
        }
    }
}

/// The names, other than commands', that a line may start with.
#[derive(Clone, Copy)]
pub struct Vocabulary<'a> {
    pub library: &'a Library,
    /// Those of the open game.
    pub rules: Option<&'a Rules>,
}

impl Vocabulary<'_> {
    pub(super) fn actions(&self) -> impl Iterator<Item = &str> {
        self.rules.iter().flat_map(|rules| &rules.actions).map(|action| &*action.about.name)
    }
}

/// A command that its caller may give.
pub struct Request {
    pub command: Command,
    pub row: &'static Row,
    pub origin: Origin,
    /// The line that `keep` repeats for it, if it repeats any.
    pub kept_as: Option<String>,
}

impl Request {
    /// `None` for a blank line or a comment.
    pub fn parse(text: &str, origin: Origin, vocabulary: Vocabulary<'_>) -> Result<Option<Request>> {
        let line = Line::parse(text)?;
        let role = origin.role();
        let (row, line) = match find_row(&line, origin, vocabulary)? {
            Some((row, words)) if row.power.is_allowed(role) => (row, words),
            None if role == Role::Host => return Ok(None),
            _ => return Err(not_allowed(role)),
        };
        let mut kept_as = None;
        if row.is_kept && !line.words.is_empty() {
            kept_as = Some(format!("{} {}", row.name(), line.raw()));
        }
        Ok(Some(Request { command: read(row, line, vocabulary.rules)?, row, origin, kept_as }))
    }

    /// An action that was put together by clicks.
    pub fn action(words: Vec<String>, role: Role) -> Result<Request> {
        if !DO.power.is_allowed(role) {
            return Err(not_allowed(role));
        }
        let command = Command::Play { player: None, words };
        Ok(Request { command, row: &DO, origin: Origin::Page(role), kept_as: None })
    }

    /// A note that was written on a page. `moment` is after how many commands it belongs, unless that is now.
    pub fn note(text: String, moment: Option<usize>, role: Role) -> Result<Request> {
        if !NOTE.power.is_allowed(role) {
            return Err(not_allowed(role));
        }
        let command = Command::Note { text, moment };
        Ok(Request { command, row: &NOTE, origin: Origin::Page(role), kept_as: None })
    }
}

fn read(row: &'static Row, line: Line<'_>, rules: Option<&Rules>) -> Result<Command> {
    if !row.takes.contains(&line.words.len()) {
        return Err(row.misused());
    }
    (row.read)(&Arguments { line, row, rules })
}

/// The row of a line's command, and the words for it to read.
fn find_row<'a>(
    line: &Line<'a>,
    origin: Origin,
    vocabulary: Vocabulary<'_>,
) -> Result<Option<(&'static Row, Line<'a>)>> {
    let Some(first) = line.words.first() else { return Ok(None) };
    let name = normal(first);
    let is_leaving = line.words.len() == 1 && matches!(&*name, "quit" | "exit");
    if is_leaving && matches!(origin, Origin::Terminal | Origin::Pipe) {
        return Ok(Some((&QUIT, line.after(1))));
    }
    if let Some(row) = row_named(&name).filter(|row| !row.is_displaced(vocabulary.rules)) {
        match (row.needs, origin) {
            (Needs::LiveClock, Origin::Pipe) => {
                return Err(Failure::new("piped input uses the stepped clock; move it with `wait`"));
            }
            (Needs::Nothing, _) | (Needs::LiveClock, Origin::Terminal | Origin::Page(_)) => {
                return Ok(Some((row, line.after(1))));
            }
            (Needs::Terminal, Origin::Terminal) if row.takes.contains(&(line.words.len() - 1)) => {
                return Ok(Some((row, line.after(1))));
            }
            _ => {}
        }
    }
    if vocabulary.actions().any(|action| action == name) {
        return Ok(Some((&DO, line.clone())));
    }
    if origin.role() != Role::Host {
        return Err(unknown_to_guest(first, origin.role(), vocabulary));
    }
    let games = vocabulary.library.games();
    if games.iter().any(|game| normal(game) == name) {
        return Ok(Some((&GAME, line.clone())));
    }
    if name == SERVE.name() {
        return Err(Failure::new(
            "`serve` is typed at a terminal; from a script, run `sandtable serve GAME`",
        ));
    }
    if name == RECOVER.name() {
        return Err(Failure::new("`recover` is typed at a terminal; from a script, `load` a save"));
    }
    let mut known: Vec<&str> = general_rows().map(|row| row.name()).collect();
    known.extend(vocabulary.actions());
    known.extend(games.iter().map(String::as_str));
    Err(unknown(first, known))
}

/// A word that begins nothing on a seat's or a spectator's page. The hint is of what they may use.
fn unknown_to_guest(word: &str, role: Role, vocabulary: Vocabulary<'_>) -> Failure {
    if row_named(&normal(word)).is_some() {
        return not_allowed(role);
    }
    let mut known: Vec<&str> = Vec::new();
    known.extend(page_rows().filter(|row| row.power.is_allowed(role)).map(|row| row.name()));
    if DO.power.is_allowed(role) {
        known.extend(vocabulary.actions());
    }
    unknown(word, known)
}

fn unknown(word: &str, known: Vec<&str>) -> Failure {
    let hint = match nearest(&normal(word), known) {
        Some(name) => format!("did you mean `{name}`?"),
        None => "`help` lists them".to_owned(),
    };
    Failure::new(format!("there is no command or action `{word}`; {hint}"))
}

fn not_allowed(role: Role) -> Failure {
    let mut reading: Vec<&str> =
        general_rows().filter(|row| row.power == Power::Read).map(Row::name).collect();
    reading.sort_unstable();
    let reading = reading.join(", ");
    match role {
        Role::Seat(_) => {
            let acting = "play its own actions, `pause` and `resume`, write a `note`";
            Failure::new(format!("a seat can {acting}, and use {reading}"))
        }
        _ => Failure::new(format!("a spectator can only use {reading}")),
    }
}

/// A line of a diagram that changes the position: `put`, `set`, `edge`, `give` or `take`.
pub fn edit_command(text: &str) -> Result<GameCommand> {
    let line = Line::parse(text)?;
    if let Some(row) = line.words.first().and_then(|name| row_named(name))
        && let Command::Edit(edit) = read(row, line.after(1), None)?
    {
        return Ok(edit);
    }
    Err(Failure::new("this is not an edit"))
}

/// A command as a scenario has it: an action has `do` before it only if it needs that.
pub fn scenario_line(command: &GameCommand) -> String {
    let is_taken = |word: &str| {
        matches!(word, "expect" | "scenario")
            || general_rows().any(|row| row.name() == word && !row.gives_way)
    };
    match command {
        GameCommand::Play { player: None, words } if !words.first().is_some_and(|name| is_taken(name)) => {
            words.join(" ")
        }
        other => other.to_string(),
    }
}
