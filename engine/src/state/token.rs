//! One token: its card, its owner, where it is and who may see it.

use super::ids::{CardId, PileId, PlayerId, TokenId};
use crate::board::{Cell, Direction};
use crate::text::{Problem, Result, did_you_mean, normal};
use serde::{Deserialize, Serialize};

/// Where a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Place {
    Board,
    /// Part-way through a move, over a cell that another token holds.
    Passing,
    Inside(TokenId),
    Pile(PileId, Option<PlayerId>),
    /// Being created, or between two places.
    Nowhere,
    /// Out of play. It stays readable, with its last cell, until the agenda empties.
    Gone,
}

/// Who may see what card a token is, from the most people to the fewest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum SeenBy {
    All,
    Team,
    Owner,
    Nobody,
}

impl SeenBy {
    pub const WORDS: [(&str, SeenBy); 4] =
        [("all", SeenBy::All), ("team", SeenBy::Team), ("owner", SeenBy::Owner), ("none", SeenBy::Nobody)];

    pub(crate) fn parse(word: &str) -> Result<SeenBy> {
        for (name, seen_by) in Self::WORDS {
            if name == normal(word) {
                return Ok(seen_by);
            }
        }
        let names = Self::WORDS.map(|(name, _)| name);
        Err(Problem::new(format!("a token cannot be seen by `{word}`")).hint(did_you_mean(word, names)))
    }

    pub fn name(self) -> &'static str {
        Self::WORDS[self as usize].0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Token {
    pub id: TokenId,
    /// What it is shown as, after `#`; the lower is the older. It changes where it would give a secret away.
    pub number: u32,
    pub card: CardId,
    pub owner: Option<PlayerId>,
    pub facing: Option<Direction>,
    /// Anything but `All` is face down. In a pile, the pile may hide it too.
    pub seen_by: SeenBy,
    pub place: Place,
    /// The lowest corner of its footprint, now or when it was last on the board.
    pub cell: Option<Cell>,
    /// In a stack, its tier, which changes as others come and go.
    pub layer: u8,
    /// Its footprint in files and ranks, as it is turned now.
    pub size: (u8, u8),
}
