//! What a terminal is shown of a reply: as much of the position as fits, and what a newcomer needs next.

use super::editor::Size;
use sandtable_engine::board::CellSet;
use sandtable_engine::game::{Cause, Error};
use sandtable_workbench::commands::Role;
use sandtable_workbench::failure::{Failure, Result};
use sandtable_workbench::questions::{how_to_change, picture, what_can_be_chosen, what_may_follow};
use sandtable_workbench::reply::Reply;
use sandtable_workbench::session::Session;
use sandtable_workbench::show::{coloured, status};

/// The rows that must be left under a board, for a line of news and the prompt.
const ROWS_UNDER_BOARD: usize = 2;

const TOO_TALL: &str = "The board is taller than this window, so it is drawn only by `board`.";

/// What has been shown already.
#[derive(Default)]
pub struct Screen {
    /// Which of the session's games was last drawn.
    drawn_game: usize,
    has_said_too_tall: bool,
    last_choices: String,
}

/// Some text, and then which of the files that it cites are built in.
fn with_note(session: &Session, text: &str) -> String {
    match session.library().built_in_note(text) {
        Some(note) => format!("{text}\n{}", session.paint().dim(&note)),
        None => text.to_owned(),
    }
}

pub fn show_failure(session: &Session, failure: &Failure) -> String {
    let text = with_note(session, &failure.labelled());
    let (label, rest) = text.split_once(':').unwrap_or(("", &text));
    format!("{}:{rest}", session.paint().with(coloured("red").bold(), label))
}

/// A failure, and if it is that of an action that was cut short, how its words could go on.
pub fn show_failure_of(session: &Session, action: &[String], failure: &Failure) -> String {
    let text = show_failure(session, failure);
    if let Failure::Game(Error::Refused(refused)) = failure
        && matches!(refused.cause, Cause::MissingChoice { .. })
        && !action.is_empty()
        && let Ok(view) = session.view(Role::Host)
        && let Some(choices) = what_may_follow(&view, action)
    {
        return format!("{text}\n{choices}");
    }
    text
}

/// How to change the open game. It is empty if none is open.
pub fn first_advice(session: &Session) -> String {
    let advice = session.view(Role::Host).ok().and_then(|view| how_to_change(&view));
    session.paint().dim(&advice.unwrap_or_default())
}

impl Screen {
    /// A reply as text. After a change the position comes first, so that the news is next to the prompt.
    pub fn show(&mut self, session: &Session, size: Size, reply: &Reply) -> String {
        let text = with_note(session, &reply.text);
        if !reply.changed {
            return text;
        }
        let position = self.position(session, size).unwrap_or_else(|failure| failure.labelled());
        format!("{position}\n{text}").trim_end().to_owned()
    }

    /// The board if it fits or its game is new, and otherwise only where play stands.
    fn position(&mut self, session: &Session, size: Size) -> Result<String> {
        let view = session.view(Role::Host)?;
        let paint = session.paint();
        let board = picture(&view, &CellSet::EMPTY, paint)?;
        if self.drawn_game != session.games_opened() || board.lines().count() + ROWS_UNDER_BOARD <= size.rows
        {
            self.drawn_game = session.games_opened();
            return Ok(board);
        }
        let summary = status::summary(&view, paint);
        if self.has_said_too_tall {
            return Ok(summary);
        }
        self.has_said_too_tall = true;
        Ok(format!("{}\n{summary}", paint.dim(TOO_TALL)))
    }

    /// What a person can choose now. It is empty if that is what they were last told.
    pub fn new_choices(&mut self, session: &Session) -> String {
        let choices = match session.view(Role::Host) {
            Ok(view) if !session.people_to_act().is_empty() => what_can_be_chosen(&view),
            _ => String::new(),
        };
        if choices == self.last_choices {
            return String::new();
        }
        self.last_choices = choices;
        session.paint().dim(&self.last_choices)
    }
}
