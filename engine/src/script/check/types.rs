//! What the checker knows of a value.
//!
//! A type only ever grows, from [`Type::NONE`], of which no value has been seen, towards [`Type::ANY`].
//! Nothing is reported of either.

use crate::pack::Pick;
use crate::script::api::sorts::{
    ANY, CARD, CELL, CELLS, DIRECTION, LIST, MAP, MATCH, NONE, NOTHING, NUMBER, PLAYER, RANGE, Sorts, TIMER,
    TOKEN, TOKENS, WORD,
};
use crate::script::api::{Gives, Naming, Words};
use crate::state::{EventId, QueryId, TraitId, Value};
use crate::text::Span;

/// A word that a script has in quotes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Quote<'a> {
    pub text: &'a str,
    pub span: Span,
    /// Whether the span is that of its letters, and not of a constant's name.
    pub is_written_out: bool,
}

/// What is known besides the sorts. Of a list, it is about the items.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Detail<'a> {
    #[default]
    Unknown,
    Quote(Quote<'a>),
    Words(Words),
    /// `is_open` while its `before` hooks run.
    Event {
        id: EventId,
        is_open: bool,
    },
    Query(QueryId),
    Trait(TraitId),
    /// Of what a function needs: what a word given to it must name.
    Naming(Naming),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Type<'a> {
    pub sorts: Sorts,
    /// The sorts of its items, if it is a list.
    pub items: Sorts,
    pub detail: Detail<'a>,
}

impl<'a> Type<'a> {
    pub const NONE: Self = Self { sorts: NONE, items: NONE, detail: Detail::Unknown };
    pub const ANY: Self = Self { sorts: ANY, items: ANY, detail: Detail::Unknown };

    pub fn of(sorts: Sorts) -> Self {
        Self::with(sorts, Detail::Unknown)
    }

    pub fn with(sorts: Sorts, detail: Detail<'a>) -> Self {
        Self { sorts, items: if sorts.meets(LIST) { ANY } else { NONE }, detail }
    }

    pub fn word(words: Words) -> Self {
        Self::with(WORD, Detail::Words(words))
    }

    pub fn of_value(value: &Value) -> Self {
        const MOST_ITEMS_READ: usize = 64;
        let mut found = Self::of(Sorts::of_value(value));
        if let Value::List(items) = value
            && items.len() <= MOST_ITEMS_READ
        {
            found.items = NONE;
            for item in items {
                found.items |= Sorts::of_value(item);
            }
        }
        found
    }

    /// What a row of the API gives, as far as that does not depend on what it is given.
    pub fn stated(gives: Gives) -> Self {
        match gives {
            Gives::Nothing => Self::of(NOTHING),
            Gives::One(sorts) => Self::of(sorts),
            Gives::Maybe(sorts) => Self::of(sorts).or_nothing(),
            Gives::ListOf(sorts) => Self::of(sorts).listed(),
            Gives::MaybeListOf(sorts) => Self::of(sorts).listed().or_nothing(),
            Gives::Word(words) => Self::word(words),
            Gives::MaybeWord(words) => Self::word(words).or_nothing(),
            Gives::WordList(words) => Self::word(words).listed(),
            _ => Self::ANY,
        }
    }

    /// One candidate of a choice.
    pub fn picked(pick: Pick) -> Self {
        Self::of(match pick {
            Pick::Token => TOKEN,
            Pick::Cell => CELL,
            Pick::Card => CARD,
            Pick::Player => PLAYER,
            Pick::Timer => TIMER,
            Pick::Direction => DIRECTION,
            Pick::Word => WORD,
            Pick::Number => NUMBER,
            Pick::Formation => MATCH,
        })
    }

    /// Several candidates of this type, as the engine holds them.
    pub fn gathered(self) -> Self {
        match self.sorts {
            TOKEN => Self::of(TOKENS),
            CELL => Self::of(CELLS),
            _ => self.listed(),
        }
    }

    pub fn listed(self) -> Self {
        Self { sorts: LIST, items: self.sorts, detail: self.detail }
    }

    pub fn or_nothing(self) -> Self {
        if self.sorts.is_empty() { self } else { Self { sorts: self.sorts | NOTHING, ..self } }
    }

    pub fn without_nothing(self) -> Self {
        Self { sorts: self.sorts - NOTHING, ..self }
    }

    /// A value that may be either.
    pub fn or(self, other: Self) -> Self {
        let detail = if self.is_blank() {
            other.detail
        } else if other.is_blank() || self.detail == other.detail {
            self.detail
        } else {
            Detail::Unknown
        };
        Self { sorts: self.sorts | other.sorts, items: self.items | other.items, detail }
    }

    /// Whether it has only ever been seen to be nothing.
    pub fn is_blank(self) -> bool {
        (self.sorts - NOTHING).is_empty()
    }

    /// One of its members, if it is a set, a list or a range.
    pub fn member(self) -> Self {
        let mut sorts = self.items;
        for (set, member) in [(TOKENS | MATCH, TOKEN), (CELLS, CELL), (RANGE, NUMBER), (MAP, ANY)] {
            if self.sorts.meets(set) {
                sorts |= member;
            }
        }
        if self.sorts.is_only(LIST) { Self::with(sorts, self.detail) } else { Self::of(sorts) }
    }

    /// Some of its members, as `filter` and `only` give them.
    pub fn subset(self) -> Self {
        let mut sorts = self.sorts & (TOKENS | CELLS | LIST);
        let mut items = self.items;
        if self.sorts.meets(MATCH) {
            sorts |= TOKENS;
        }
        if self.sorts.meets(RANGE) {
            sorts |= LIST;
            items |= NUMBER;
        }
        Self { sorts, items, detail: self.detail }
    }

    /// The word that it surely is, if it is anything.
    pub fn quote(self) -> Option<Quote<'a>> {
        match self.detail {
            Detail::Quote(quote) if self.sorts.is_only(WORD) => Some(quote),
            _ => None,
        }
    }
}

/// The type of a value that stands at `span`, as a literal or else under the name of a constant.
pub(super) fn written(value: &Value, span: Span, is_literal: bool) -> Type<'_> {
    let Value::Word(text) = value else { return Type::of_value(value) };
    let span = if is_literal { span.part(1..1 + text.len()) } else { span };
    Type::with(WORD, Detail::Quote(Quote { text, span, is_written_out: is_literal }))
}
