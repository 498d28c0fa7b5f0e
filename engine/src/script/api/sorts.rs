//! The sorts of value that a script can hold, as sets small enough to copy.

use crate::state::Value;
use crate::text::join;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// The sorts that a value may be of.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::script) struct Sorts(u32);

/// Makes a constant for each sort, and the list `NOUNS`.
macro_rules! sorts {
    ($($bit:literal $name:ident $noun:literal;)*) => {
        $(pub(in crate::script) const $name: Sorts = Sorts(1 << $bit);)*
        const NOUNS: &[(Sorts, &str)] = &[$(($name, $noun)),*];
    };
}

sorts! {
    0 NOTHING "nothing";
    1 FLAG "true or false";
    2 NUMBER "a number";
    3 WORD "a word";
    4 GAME "the game";
    5 PLAYER "a player";
    6 TOKEN "a token";
    7 CARD "a card";
    8 TOKENS "a set of tokens";
    9 CELL "a cell";
    10 CELLS "a set of cells";
    11 DIRECTION "a direction";
    12 TIMER "a timer";
    13 FACE "a face of a die";
    14 LIST "a list";
    15 MATCH "a formation match";
    16 GROUP "a group to choose from";
    17 ROUTE "a route";
    18 SIGHT "a line of sight";
    19 MODIFIER "a modifier";
    20 TRAIT "a trait";
    21 ORDER "an order";
    22 OPTIONS "the options";
    23 WINDOW "the window";
    24 EVENT "an event";
    25 MAP "a map";
    26 RANGE "a range";
    27 FUNCTION "a function";
}

pub(in crate::script) const NONE: Sorts = Sorts(0);
pub(in crate::script) const ANY: Sorts = Sorts((1 << NOUNS.len()) - 1);
/// The game's own sets.
pub(in crate::script) const SETS: Sorts = Sorts::of(&[TOKENS, CELLS, MATCH]);
/// What `for` goes through.
pub(in crate::script) const COLLECTIONS: Sorts = Sorts::of(&[SETS, LIST, RANGE]);
/// What stands for some cells.
pub(in crate::script) const PLACES: Sorts = Sorts::of(&[TOKEN, CELL, SETS]);
/// What can have a trait.
pub(in crate::script) const BEARERS: Sorts = Sorts::of(&[TOKEN, CARD, PLAYER, GAME]);

impl Sorts {
    pub const fn of(all: &[Sorts]) -> Sorts {
        match all {
            [] => NONE,
            [first, rest @ ..] => Sorts(first.0 | Sorts::of(rest).0),
        }
    }

    pub const fn without(self, other: Sorts) -> Sorts {
        Sorts(self.0 & !other.0)
    }

    pub fn of_value(value: &Value) -> Sorts {
        match value {
            Value::Nothing => NOTHING,
            Value::Flag(_) => FLAG,
            Value::Number(_) => NUMBER,
            Value::Word(_) => WORD,
            Value::Game => GAME,
            Value::Player(_) => PLAYER,
            Value::Card(_) => CARD,
            Value::Token(_) => TOKEN,
            Value::Tokens(_) => TOKENS,
            Value::Cell(_) => CELL,
            Value::Cells(_) => CELLS,
            Value::Direction(_) => DIRECTION,
            Value::Timer(_) => TIMER,
            Value::Face(..) => FACE,
            Value::List(_) => LIST,
            Value::Match(_) => MATCH,
            Value::Group(_) => GROUP,
            Value::Route(_) => ROUTE,
            Value::Sight(_) => SIGHT,
            Value::Modifier(_) => MODIFIER,
            Value::Trait(_) => TRAIT,
            Value::Order(_) => ORDER,
            Value::Options => OPTIONS,
            Value::Window => WINDOW,
            Value::Occasion(_) => EVENT,
            Value::Map(_) => MAP,
        }
    }

    pub fn is_empty(self) -> bool {
        self == NONE
    }

    pub fn meets(self, other: Sorts) -> bool {
        !(self & other).is_empty()
    }

    /// The sorts that it is judged by. A script may have ruled nothing out, so that counts only by itself.
    pub fn chief(self) -> Sorts {
        if self == NOTHING { self } else { self - NOTHING }
    }

    /// Whether it is surely of one of these sorts, if it is anything.
    pub fn is_only(self, others: Sorts) -> bool {
        !self.is_empty() && (self.chief() - others).is_empty()
    }

    /// Whether it is surely of none of these sorts.
    pub fn is_never(self, others: Sorts) -> bool {
        !self.is_empty() && !self.chief().meets(others)
    }

    /// What a message calls it.
    pub fn noun(self) -> String {
        const MOST_NAMED: usize = 3;
        let named = if self.meets(SETS) { self.chief() - LIST } else { self.chief() };
        if named == TOKEN | CARD {
            return "a token or card".to_owned();
        }
        let nouns: Vec<&str> =
            NOUNS.iter().filter(|(sort, _)| named.meets(*sort)).map(|(_, noun)| *noun).collect();
        if (1..=MOST_NAMED).contains(&nouns.len()) { join(&nouns, "or") } else { "something else".to_owned() }
    }
}

impl BitOr for Sorts {
    type Output = Sorts;

    fn bitor(self, other: Sorts) -> Sorts {
        Sorts(self.0 | other.0)
    }
}

impl BitOrAssign for Sorts {
    fn bitor_assign(&mut self, other: Sorts) {
        self.0 |= other.0;
    }
}

impl BitAnd for Sorts {
    type Output = Sorts;

    fn bitand(self, other: Sorts) -> Sorts {
        Sorts(self.0 & other.0)
    }
}

impl Sub for Sorts {
    type Output = Sorts;

    fn sub(self, other: Sorts) -> Sorts {
        self.without(other)
    }
}
