//! The function that reads the game's lookup tables.

use super::arguments::Arguments;
use super::native::{Native, reads};
use super::signature::{Gives, Takes};
use crate::play::Reader;
use crate::state::Value;
use crate::text::Result;

pub(super) const NATIVES: &[Native] = &[reads(
    "look_up(table, row, column?, shift?)",
    &[Takes::TABLE, Takes::ANYTHING, Takes::ANYTHING, Takes::NUMBER],
    Gives::Entry,
    "An entry of one of the game's tables. Odds are given as `[attack, defence]`, and `shift` moves so many \
     columns to the right.",
    r#"look_up("combat", 4, [7, 3])"#,
    look_up,
)];

fn look_up(reader: &mut Reader<'_>, args: &mut Arguments<'_>) -> Result<Value> {
    let table = args.named(0, |lookup, name| lookup.table(name))?;
    let shift = args.optional(3, Arguments::number)?;
    reader.look_up(table, args.get(1), args.get(2), shift.unwrap_or(0))
}
