//! Reads how cards are to look on paper. None of it bears on play.

use super::node::{Fields, Node};
use super::{Card, Loader, Rules, limits};
use crate::text::{Problem, Result, Text};

/// A `print` table, and a card's `picture`. Files are only named here, since the engine reads none.
#[derive(Clone, Debug, Default)]
pub struct Printing {
    pub picture: Option<Text>,
    pub template: Option<Text>,
    pub back: Option<Text>,
    pub fonts: Vec<Text>,
    pub colour: Option<String>,
    /// How many tokens of a card to print for each owner.
    pub tokens: Option<usize>,
    /// Whether those tokens are nobody's.
    pub neutral: Option<bool>,
}

/// The `print` tables other than the cards' own.
#[derive(Clone, Debug, Default)]
pub(crate) struct Printings {
    pub game: Printing,
    pub kinds: Vec<Printing>,
    pub factions: Vec<Printing>,
}

/// The colours that have names.
const COLOURS: [(&str, u32); 10] = [
    ("red", 0xc8452f),
    ("green", 0x4f8f45),
    ("yellow", 0xe6b325),
    ("blue", 0x2f6cb3),
    ("purple", 0x8557ad),
    ("teal", 0x1f9490),
    ("white", 0xf4f1ea),
    ("grey", 0x7b7d82),
    ("gray", 0x7b7d82),
    ("black", 0x26272b),
];

/// The red, green and blue of a colour's name or of `#rrggbb`.
pub fn rgb(colour: &str) -> Option<[u8; 3]> {
    let named = COLOURS.iter().find(|(name, _)| colour.eq_ignore_ascii_case(name)).map(|it| it.1);
    let digits = colour.strip_prefix('#').filter(|it| it.len() == 6 && !it.starts_with('+'));
    let [_, rgb @ ..] = named.or_else(|| u32::from_str_radix(digits?, 16).ok())?.to_be_bytes();
    Some(rgb)
}

pub(super) fn colour(node: &Node) -> Result<String> {
    let word = node.word()?.text;
    rgb(&word).map(|_| word.clone()).ok_or_else(|| {
        let names: Vec<&str> = COLOURS.iter().map(|it| it.0).filter(|name| *name != "gray").collect();
        Problem::new(format!("`{word}` is not a colour"))
            .hint(format!("expected #rrggbb, or one of {}", names.join(", ")))
    })
}

impl Loader<'_> {
    pub(super) fn printing(&self, owner: &mut Fields<'_>) -> Printing {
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

impl Rules {
    /// How a card looks: each key from the card, or else from its faction, its kind or the game.
    pub fn printing(&self, card: &Card) -> Printing {
        let all = &self.printings;
        let faction = card.faction.and_then(|faction| all.factions.get(faction));
        let tables = [card.printing.as_deref(), faction, all.kinds.get(card.kind), Some(&all.game)];
        tables.into_iter().flatten().cloned().fold(Printing::default(), |near, far| Printing {
            picture: near.picture.or(far.picture),
            template: near.template.or(far.template),
            back: near.back.or(far.back),
            fonts: [near.fonts, far.fonts].concat(),
            colour: near.colour.or(far.colour),
            tokens: near.tokens.or(far.tokens),
            neutral: near.neutral.or(far.neutral),
        })
    }
}
