//! What compiling a selector needs to know of the rules.

use super::term::{Field, Label};
use crate::board::Board;
use crate::state::{FormationId, PileId, RoleId, StatId, Value, ZoneId};
use crate::text::{Result, Text};

/// What one of a game's own words means.
pub enum Meaning {
    /// Any of these.
    Labels(Vec<Label>),
    Field(Field),
    /// A stat that is a set of cells.
    Area(StatId),
    Zone(ZoneId),
    Pile(PileId),
    Formation(FormationId),
}

/// What the words of a selector mean.
pub trait Vocabulary {
    fn board(&self) -> &Board;
    fn players(&self) -> usize;
    /// Whether words keep the meanings that the first release gave them, wrong ones included.
    fn is_first_edition(&self) -> bool;
    fn is_option(&self, word: &str) -> bool;
    /// What a word means on its own, or after `in`.
    fn meaning(&self, word: &str, after_in: bool) -> Result<Meaning>;
    /// The stat or counter that a comparison reads.
    fn field(&self, word: &str) -> Result<Field>;
    /// The fixed value that `word` stands for when compared with `field`, if it is one.
    fn constant(&self, field: Field, word: &str) -> Result<Option<Value>>;
    /// The value of an option, if the word names one that is a number.
    fn number(&self, word: &str) -> Option<i64>;
    /// Whether a field holds a number, as far as is known yet.
    fn is_number(&self, field: Field) -> bool;
    fn edge_kind(&self, word: &str) -> Result<usize>;
    /// The counter of cells that a word names, and what it holds when it is not set: 0, false or nothing.
    fn cell_figure(&self, word: &str) -> Option<(usize, Value)>;
    /// Whether any layer holds several tokens a cell.
    fn has_stacks(&self) -> bool;
    /// The layer of a kind, if the word names one that goes on the board.
    fn layer_of_kind(&self, word: &str) -> Option<u8>;
    fn role(&self, word: &str) -> Option<RoleId>;
    /// A formation, and one of its roles.
    fn formation_role(&self, formation: &Text, role: &Text) -> Result<(FormationId, RoleId)>;
}
