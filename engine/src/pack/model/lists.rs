//! What the list in a counter may be of.

use crate::state::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListOf {
    Numbers,
    Words,
    Cards,
    Tokens,
    Cells,
    Players,
}

impl ListOf {
    /// The most items in one list.
    pub(crate) const LONGEST: usize = 1_000;

    /// A word must be one that `set` would read back.
    pub(crate) fn holds(self, item: &Value) -> bool {
        const LONGEST_WORD: usize = 100;
        match (self, item) {
            (ListOf::Words, Value::Word(word)) => {
                (1..=LONGEST_WORD).contains(&word.chars().count())
                    && word.chars().all(|letter| letter.is_alphanumeric() || "_-.".contains(letter))
                    && !word.eq_ignore_ascii_case("none")
            }
            (ListOf::Numbers, Value::Number(_))
            | (ListOf::Cards, Value::Card(_))
            | (ListOf::Tokens, Value::Token(_))
            | (ListOf::Cells, Value::Cell(_))
            | (ListOf::Players, Value::Player(_)) => true,
            _ => false,
        }
    }

    /// What a message calls such a list.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            ListOf::Numbers => "a list of numbers",
            ListOf::Words => "a list of words",
            ListOf::Cards => "a list of cards",
            ListOf::Tokens => "a list of tokens",
            ListOf::Cells => "a list of cells",
            ListOf::Players => "a list of players",
        }
    }
}
