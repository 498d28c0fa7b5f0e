//! What must be known of the whole rules to tell that a selector can never fit.

use super::term::{Field, Label};
use super::vocabulary::Vocabulary;
use crate::board::CellSet;
use crate::state::{CardId, PileId, ZoneId};

/// The sort of value that a stat or counter holds, or that each item of its list is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Number,
    Flag,
    Word,
    Card,
    Cells,
    Token,
    Cell,
    Player,
}

impl Sort {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Sort::Number => "a number",
            Sort::Flag => "true or false",
            Sort::Word => "a word",
            Sort::Card => "a card",
            Sort::Cells => "a set of cells",
            Sort::Token => "a token",
            Sort::Cell => "a cell",
            Sort::Player => "a player",
        }
    }
}

/// What stays true all through a game. It may be asked only of rules that have been read to the end.
pub trait Facts: Vocabulary {
    fn label_name(&self, label: Label) -> &str;
    fn field_name(&self, field: Field) -> &str;
    fn zone_name(&self, zone: ZoneId) -> &str;
    fn pile_name(&self, pile: PileId) -> &str;
    /// Whether any card of the game passes a test.
    fn any_card_passes(&self, test: &dyn Fn(CardId) -> bool) -> bool;
    fn card_has(&self, card: CardId, label: Label) -> bool;
    /// Whether a card's tokens cover several cells.
    fn is_large(&self, card: CardId) -> bool;
    fn goes_on_board(&self, card: CardId) -> bool;
    /// `kind` or `faction`, if the label is one.
    fn grouping(&self, label: Label) -> Option<&'static str>;
    /// Whether a card or a kind has no such stat, and no trait could give it one.
    fn lacks(&self, label: Label, field: Field) -> bool;
    /// `None` if only running a script would tell.
    fn sort(&self, field: Field) -> Option<Sort>;
    fn is_list(&self, field: Field) -> bool;
    /// The words that a stat declares as its values.
    fn declared_words(&self, field: Field) -> &[String];
    /// For a stat that declares none, every word that a card or trait gives it. `None` if it could be others.
    fn given_words(&self, field: Field) -> Option<Vec<String>>;
    /// Whether the board and its zones are the same in every game. If not, nothing is concluded from them.
    fn has_one_map(&self) -> bool;
    fn has_one_layer(&self) -> bool;
    fn zone_cells(&self, zone: ZoneId) -> &CellSet;
    /// Each player's part of a zone.
    fn zone_parts(&self, zone: ZoneId) -> &[CellSet];
    fn is_shared(&self, pile: PileId) -> bool;
}
