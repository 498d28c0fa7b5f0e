//! The likely fix when a value is of one sort and another is needed.

use crate::script::api::sorts::{
    ANY, CARD, CELL, CELLS, EVENT, FLAG, FUNCTION, LIST, MAP, MODIFIER, NOTHING, NUMBER, PLAYER, RANGE,
    ROUTE, SETS, Sorts, TOKEN, TOKENS, WORD,
};
use crate::text::Problem;

const SEVERAL: Sorts = Sorts::of(&[SETS, LIST]);

/// What was found, what was wanted, and how to get from the one to the other. The first that fits is given.
const FIXES: &[(Sorts, Sorts, &str)] = &[
    (NOTHING, ANY, "a function gives the value of its last line, or of a `return`"),
    (FUNCTION, ANY, "call it, with `(...)` after its name"),
    (SETS, Sorts::of(&[TOKEN, CELL]), "take one with `.first`, or go through them with `for`"),
    (SEVERAL, NUMBER, "`.len` says how many there are"),
    (SEVERAL, FLAG, "ask whether it has any, with `.len > 0` or `.is_empty`"),
    (LIST, Sorts::of(&[TOKEN, CELL, CARD, PLAYER]), "take one with `[0]`, or go through them with `for`"),
    (NUMBER, FLAG, "compare it with something, as in `n > 0`"),
    (NUMBER, MODIFIER, "say what to do with it, as in `plus(1)` or `becomes(1)`"),
    (NUMBER, RANGE, "to count, write `0..n`"),
    (FLAG, NUMBER, "to count it, write `if ... { 1 } else { 0 }`"),
    (EVENT, FLAG, "`.happened` says whether it went ahead"),
    (EVENT, Sorts::of(&[TOKEN, PLAYER, NUMBER]), "give one of its roles, such as `e.token`"),
    (WORD, SETS, "to find what fits a selector, write `tokens(\"...\")` or `cells(\"...\")`"),
    (WORD, NUMBER, "a number has no quotes round it"),
    (WORD, TOKEN, "`tokens(\"...\").first` is the first token that fits a selector"),
    (WORD, FLAG, "compare it with `==`; `true` and `false` have no quotes round them"),
    (CELL, TOKEN, "the token on a cell is its `.token`"),
    (CELLS, TOKENS, "the tokens on some cells are their `.tokens`"),
    (TOKEN, PLAYER, "a token's player is its `.owner`"),
    (TOKEN, CELL, "a token's cell is its `.cell`"),
    (Sorts::of(&[TOKEN, CARD]), NUMBER, "give one of its stats or counters, after a dot"),
    (Sorts::of(&[TOKEN, CELL]), RANGE, "it is only one, so use it without a loop"),
    (ROUTE, CELLS, "`.reach(...)` gives the cells that a route leads to"),
    (MAP, RANGE, "go through its `.keys()` or its `.values()`"),
    (ANY, FLAG, "compare it with something; `!= ()` asks whether it is there"),
];

pub(super) fn fix(found: Sorts, wanted: Sorts) -> Option<&'static str> {
    FIXES.iter().find(|(from, to, _)| found.is_only(*from) && wanted.meets(*to)).map(|(.., text)| *text)
}

/// A problem with the fix for its sorts as the hint, or else `otherwise`.
pub(super) fn with_fix(message: String, found: Sorts, wanted: Sorts, otherwise: &str) -> Problem {
    Problem::new(message).hint(fix(found, wanted).unwrap_or(otherwise))
}
