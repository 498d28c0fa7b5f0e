//! Typed numbers for the things that rules declare and games create.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident($int:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub(crate) $int);

        impl $name {
            #[inline]
            pub const fn new(index: usize) -> Self {
                Self(index as $int)
            }

            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// A seat: 0 is `p1`.
    PlayerId(u8);
    CardId(u32);
    TraitId(u32);
    /// A kind, keyword or faction.
    TagId(u32);
    StatId(u32);
    ZoneId(u32);
    PileId(u32);
    DieId(u32);
    PhaseId(u32);
    WindowId(u32);
    EventId(u32);
    QueryId(u32);
    ActionId(u32);
    FormationId(u32);
    /// The name of a part in an event, query, window or formation, or of a trait's own number.
    RoleId(u32);
    /// A script function, or a piece of script inside a TOML file.
    FunctionId(u32);
    TimerId(u32);
    EffectId(u32);
}

impl std::fmt::Display for PlayerId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "p{}", self.0 + 1)
    }
}

/// A token. Ids order by age and are never used twice, though the storage behind them is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TokenId {
    pub(super) serial: u32,
    pub(super) slot: u16,
}

impl TokenId {
    /// The number that people know it by, as in `#17`.
    pub fn serial(self) -> u32 {
        self.serial
    }

    /// The id as a counter stores it; never 0.
    pub(crate) fn to_number(self) -> i64 {
        (i64::from(self.serial) << 16) | i64::from(self.slot)
    }

    pub(crate) fn from_number(number: i64) -> Self {
        Self { serial: (number >> 16) as u32, slot: number as u16 }
    }
}

/// Tokens, each once.
pub type TokenList = SmallVec<[TokenId; 6]>;

/// What a counter is kept for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Scope {
    Game,
    Player,
    /// One value that all tokens of a card share.
    Card,
    Token,
}

impl Scope {
    pub const ALL: [Scope; 4] = [Scope::Game, Scope::Player, Scope::Card, Scope::Token];

    pub fn name(self) -> &'static str {
        ["game", "player", "card", "token"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CounterId {
    pub scope: Scope,
    pub index: u16,
}

/// Something that can have traits and counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Bearer {
    Game,
    Player(PlayerId),
    Card(CardId),
    Token(TokenId),
}
