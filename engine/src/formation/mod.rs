//! The formation language: selectors, the formations built from them, and their matcher.
//!
//! It knows the rules only through [`Vocabulary`], and a game only through [`Scene`].

mod facing;
mod line;
mod matcher;
mod nearby;
mod parse;
mod pattern;
mod select;
mod selector;
mod sketch;

pub use matcher::Part;
pub use parse::{FormationSource, formation_sources};
pub use pattern::Formation;
pub use select::View;
pub use selector::{Field, Label, Meaning, Selector};
pub use sketch::Side;

use crate::board::{Board, CellSet, Rotation};
use crate::state::{Bearer, CardId, FormationId, PlayerId, RoleId, State, Value, ZoneId};
use crate::text::{Result, Text};

/// What the words of a selector mean.
pub trait Vocabulary {
    fn board(&self) -> &Board;
    fn players(&self) -> usize;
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
    fn role(&self, word: &str) -> Option<RoleId>;
    /// A formation, and one of its roles.
    fn formation_role(&self, formation: &Text, role: &Text) -> Result<(FormationId, RoleId)>;
}

/// The game that a selector is tried on.
pub trait Scene {
    fn board(&self) -> &Board;
    fn state(&self) -> &State;
    fn card_has(&self, card: CardId, label: Label) -> bool;
    /// The layer that a card's tokens stand on.
    fn layer(&self, card: CardId) -> usize;
    /// A zone's cells: one player's part of it, or all of it.
    fn zone(&self, zone: ZoneId, owner: Option<PlayerId>) -> &CellSet;
    fn allied(&self, a: PlayerId, b: PlayerId) -> bool;
    fn forward(&self, player: PlayerId) -> Rotation;
    fn read(&mut self, subject: Bearer, field: Field) -> Result<Value>;
    /// See [`Formation::cells`].
    fn formation_cells(
        &mut self,
        formation: FormationId,
        player: PlayerId,
        part: Part<'_>,
    ) -> Result<CellSet>;
}
