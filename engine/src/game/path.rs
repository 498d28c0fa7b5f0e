//! Paths such as `d4.hp`, by which a person reads and sets things.

use crate::text::{Problem, Result, normal};

pub(super) struct Path<'a> {
    /// Whose it is, as typed.
    pub subject: &'a str,
    /// The stat, counter or property, in its normal spelling.
    pub name: String,
}

impl<'a> Path<'a> {
    /// Splits a path at its last dot.
    pub fn parse(text: &'a str) -> Result<Self> {
        let Some((subject, name)) = text.rsplit_once('.') else {
            return Err(Problem::new(format!("`{text}` does not say whose it is"))
                .hint("write something like `d4.card`, `p1.score` or `game.round`"));
        };
        Ok(Path { subject, name: normal(name).into_owned() })
    }
}
