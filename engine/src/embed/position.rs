//! What can be read from a position, in words and plain numbers.

use crate::game::{Speaker, View};
use crate::state::{self, PlayerId, TokenId};
use std::time::Duration;

/// What a stat, counter or property holds. A token, cell, card or player is the word that names it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    Nothing,
    Flag(bool),
    Number(i64),
    Word(String),
    List(Vec<Value>),
}

impl Value {
    pub(super) fn new(speaker: Speaker<'_>, value: &state::Value) -> Self {
        match value {
            state::Value::Nothing => Self::Nothing,
            state::Value::Flag(flag) => Self::Flag(*flag),
            state::Value::Number(number) => Self::Number(*number),
            state::Value::List(items) => {
                Self::List(items.iter().map(|item| Self::new(speaker, item)).collect())
            }
            state::Value::Cells(_) | state::Value::Tokens(_) | state::Value::Match(_) => {
                Self::List(speaker.words(value).into_iter().map(Self::Word).collect())
            }
            _ => Self::Word(speaker.word(value)),
        }
    }
}

/// Where play stands. Players are `p1`, `p2` and so on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    pub round: u32,
    /// `None` during set-up.
    pub phase: Option<String>,
    /// The open window.
    pub pending: Option<String>,
    pub to_act: Vec<String>,
    pub time: Duration,
    pub over: bool,
    /// Empty in a draw.
    pub winners: Vec<String>,
}

impl Status {
    pub(super) fn new(view: &View) -> Self {
        let names = &view.rules().names;
        let state = view.state();
        let window = state.question.as_ref().map(|question| question.window);
        let winners = match &state.outcome {
            Some(outcome) => player_words(&outcome.winners),
            None => Vec::new(),
        };
        Status {
            round: state.turn.round,
            phase: state.turn.phase.map(|phase| names.phases.name(phase.index()).to_owned()),
            pending: window.map(|window| names.windows.name(window.index()).to_owned()),
            to_act: player_words(&view.to_act()),
            time: Duration::from_millis(state.now.0),
            over: state.outcome.is_some(),
            winners,
        }
    }
}

fn player_words(players: &[PlayerId]) -> Vec<String> {
    players.iter().map(ToString::to_string).collect()
}

/// A token on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token {
    /// The word that names it in an action or a path.
    pub word: String,
    pub card: String,
    pub owner: Option<String>,
    pub cells: Vec<String>,
}

impl Token {
    pub(super) fn new(view: &View, id: TokenId) -> Self {
        let speaker = view.speaker();
        let board = &view.rules().board;
        let tokens = &view.state().tokens;
        let token = tokens.get(id);
        Token {
            word: speaker.token_word(id),
            card: speaker.word(&state::Value::Card(token.card)),
            owner: token.owner.map(|owner| owner.to_string()),
            cells: tokens.cells(board, id).iter().map(|cell| board.name(cell)).collect(),
        }
    }
}
