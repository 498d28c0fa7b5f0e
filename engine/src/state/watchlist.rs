//! Which tokens the standing rules must look at, so that they need not try every one after every step.

use super::ids::{PlayerId, TokenId, TokenList};
use smallvec::SmallVec;
use std::hash::{Hash, Hasher};

/// With more tokens than this to watch, all are.
const LONGEST: usize = 16;

/// The `loses_without` rules, by their places, each with a player who has what it asks for.
pub type Holdings = SmallVec<[(u16, PlayerId); 4]>;

/// It only saves work, and so is no part of what makes two positions equal.
#[derive(Clone, Debug, Default)]
pub struct Watchlist {
    /// Those that have changed in themselves since the rules last looked, or that were then close to fitting.
    /// `None` for all.
    tokens: Option<TokenList>,
    /// `None` if a token has come, gone or become something else since this was worked out.
    pub holdings: Option<Holdings>,
}

impl Watchlist {
    #[inline]
    pub fn add(&mut self, id: TokenId) {
        match &mut self.tokens {
            Some(tokens) if tokens.contains(&id) => {}
            Some(tokens) if tokens.len() < LONGEST => tokens.push(id),
            Some(_) => self.tokens = None,
            None => {}
        }
    }

    /// Adds a token whose card, owner, place or traits have changed.
    #[inline]
    pub fn add_altered(&mut self, id: TokenId) {
        self.holdings = None;
        self.add(id);
    }

    /// Empties the list, and gives what was on it.
    #[inline]
    pub fn take(&mut self) -> Option<TokenList> {
        self.tokens.replace(TokenList::new())
    }
}

impl PartialEq for Watchlist {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Watchlist {}

impl Hash for Watchlist {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
