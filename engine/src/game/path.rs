//! Paths such as `d4.hp`, by which a person reads and sets things.

use crate::board::Cell;
use crate::text::{Problem, Result, normal};
use crate::words::Speaker;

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

    /// The counter and the cell, if it names a counter of a cell.
    pub fn cell_figure(&self, speaker: Speaker<'_>) -> Option<(usize, Cell)> {
        let figure = speaker.rules.names.cell_figures.get(&self.name)?;
        if speaker.rules.player(self.subject).is_some() {
            return None;
        }
        Some((figure, speaker.cell(self.subject).ok()?))
    }
}
