//! Functions for tokens that share a cell.

use super::arguments::Arguments;
use super::native::{Native, changes};
use super::signature::{Gives, Takes};
use super::sorts::FLAG;
use crate::play::Play;
use crate::state::Value;
use crate::text::Result;

pub(super) const NATIVES: &[Native] = &[changes(
    "move_together(tokens, cell)",
    &[Takes::TOKENS, Takes::CELL],
    Gives::One(FLAG),
    "Moves tokens straight to one cell. If a hook prevents one from moving, none moves.",
    "unit.stack.move_together(spot)",
    move_together,
)];

fn move_together(play: &mut Play<'_>, args: &mut Arguments<'_>) -> Result<Value> {
    let tokens = args.tokens(&mut play.reader(), 0)?;
    let cell = args.cell(play.state, 1)?;
    play.move_together(&tokens, cell).map(Value::from)
}
