//! Reads `print` tables, which say how cards are to look on paper.

use super::values::colour;
use crate::pack::limits;
use crate::pack::loader::Loader;
use crate::pack::model::Printing;
use crate::pack::source::{Fields, Node};

impl Loader<'_> {
    /// Reads the `print` table of the game, a kind, a faction or a card.
    pub fn printing(&self, owner: &mut Fields<'_>) -> Printing {
        let Some(node) = owner.node("print") else { return Printing::default() };
        let mut fields = Fields::of(node, "a `print` table", self.mistakes);
        let printing = Printing {
            picture: None,
            template: fields.read("template", Node::word),
            back: fields.read("back", Node::word),
            fonts: fields.each("fonts", Node::word),
            colour: fields.read("colour", colour),
            tokens: fields.read("tokens", |node| Ok(node.number_in(0..=limits::DECK as i64)? as usize)),
            neutral: fields.read("neutral", Node::flag),
        };
        fields.finish();
        printing
    }
}
