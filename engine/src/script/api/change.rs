//! Functions that create, move, change and destroy tokens.

use super::arguments::Arguments;
use super::native::{Native, changes};
use super::signature::{Gives, Takes};
use super::sorts::{FLAG, NUMBER, TOKEN};
use crate::pack::built_in;
use crate::play::{Destination, Play};
use crate::state::{EventId, Token, TokenList, Value};
use crate::text::Result;

pub(super) const NATIVES: &[Native] = &[
    changes(
        "create(card, owner, place, direction?)",
        &[Takes::CARD, Takes::OWNER, Takes::CELL, Takes::DIRECTION],
        Gives::Maybe(TOKEN),
        "Brings a token onto a cell or inside a token; nothing if a hook prevents it. An owner of `()` is \
         nobody.",
        r#"create("scout", player, spot)"#,
        create,
    ),
    changes(
        "destroy(tokens)",
        &[Takes::TOKENS],
        Gives::One(NUMBER),
        "Destroys tokens together, with whatever they hold; gives how many.",
        r#"destroy("unit hp_left <= 0")"#,
        destroy,
    ),
    changes(
        "remove(tokens)",
        &[Takes::TOKENS],
        Gives::One(NUMBER),
        "Takes tokens out of play without destroying them.",
        "remove(units)",
        remove,
    ),
    changes(
        "move_to(token, cell)",
        &[Takes::TOKEN, Takes::CELL],
        Gives::One(FLAG),
        "Moves a token straight to a cell, also out of a holder or pile.",
        "unit.move_to(spot)",
        move_to,
    ),
    changes(
        "walk(token, route, cell, budget)",
        &[Takes::TOKEN, Takes::ROUTE, Takes::CELL, Takes::BUDGET],
        Gives::Nothing,
        "Moves a token along a route, a cell at a time if any trait listens for `stepped`; what must \
         follow goes in `then`.",
        "unit.walk(route(unit), spot, 4)",
        walk,
    ),
    changes(
        "halt(token)",
        &[Takes::TOKEN],
        Gives::Nothing,
        "Ends a walk on the last cell where the token could stop.",
        "fn after_stepped(me) { me.halt(); }",
        halt,
    ),
    changes(
        "push(token, direction, steps, cells?)",
        &[Takes::TOKEN, Takes::DIRECTION, Takes::NUMBER, Takes::CELLS],
        Gives::One(NUMBER),
        "Pushes a token until it meets the edge, a token or one of some cells, which raises `collided`; \
         gives how far it went.",
        "target.push(unit.direction(target), 1)",
        push,
    ),
    changes(
        "put_inside(token, holder)",
        &[Takes::TOKEN, Takes::TOKEN],
        Gives::One(FLAG),
        "Takes a token off the board and into another.",
        "unit.put_inside(target)",
        put_inside,
    ),
    changes(
        "turn_into(tokens, card)",
        &[Takes::TOP_TOKENS, Takes::CARD],
        Gives::Nothing,
        "Makes tokens another card's, keeping their counters.",
        r#"unit.turn_into("knight")"#,
        turn_into,
    ),
    changes(
        "give_to(tokens, owner)",
        &[Takes::TOP_TOKENS, Takes::OWNER],
        Gives::Nothing,
        "Changes the owner of tokens.",
        "target.give_to(player)",
        give_to,
    ),
    changes(
        "face(tokens, direction)",
        &[Takes::TOP_TOKENS, Takes::FACING],
        Gives::Nothing,
        "Turns tokens.",
        r#"unit.face("east")"#,
        face,
    ),
];

fn create(play: &mut Play<'_>, args: &mut Arguments<'_>) -> Result<Value> {
    let destination = match args.get(2) {
        Value::Token(holder) => Destination::Inside(*holder),
        _ => Destination::Cell(args.cell(play.state, 2)?),
    };
    let card = args.card(play.state, 0)?;
    let owner = args.owner(1)?;
    let facing = args.optional(3, Arguments::direction)?;
    play.create(card, owner, facing, destination).map(Value::from)
}

fn destroy(play: &mut Play<'_>, args: &mut Arguments<'_>) -> Result<Value> {
    let tokens = args.tokens(&mut play.reader(), 0)?;
    play.take_out(&tokens, built_in::DESTROYED).map(Value::from)
}

fn remove(play: &mut Play<'_>, args: &mut Arguments<'_>) -> Result<Value> {
    let tokens = args.tokens(&mut play.reader(), 0)?;
    play.take_out(&tokens, built_in::REMOVED).map(Value::from)
}

fn move_to(play: &mut Play<'_>, args: &mut Arguments<'_>) -> Result<Value> {
    let token = args.token(0)?;
    let cell = args.cell(play.state, 1)?;
    play.move_to(token, cell).map(Value::from)
}

fn walk(play: &mut Play<'_>, args: &mut Arguments<'_>) -> Result<Value> {
    let token = args.token(0)?;
    let routes = args.single_route(1)?;
    let (_, route) = &routes.each[0];
    let cell = args.cell(play.state, 2)?;
    let budget = args.budget(&mut play.reader(), 3, Some(token))?;
    play.walk(token, route, cell, budget).map(Value::from)
}

fn halt(play: &mut Play<'_>, args: &mut Arguments<'_>) -> Result<Value> {
    play.halt(args.token(0)?);
    Ok(Value::Nothing)
}

fn push(play: &mut Play<'_>, args: &mut Arguments<'_>) -> Result<Value> {
    let token = args.token(0)?;
    let direction = args.direction(1)?;
    let steps = args.amount(2)?;
    let blocked = args.cells(&mut play.reader(), 3)?;
    play.push(token, direction, steps as usize, &blocked).map(Value::from)
}

fn put_inside(play: &mut Play<'_>, args: &mut Arguments<'_>) -> Result<Value> {
    let token = args.token(0)?;
    let holder = args.token(1)?;
    play.load(token, holder).map(Value::from)
}

fn turn_into(play: &mut Play<'_>, args: &mut Arguments<'_>) -> Result<Value> {
    let card = args.card(play.state, 1)?;
    change_tokens(play, args, built_in::TRANSFORMED, card.into(), |token| token.card = card)
}

fn give_to(play: &mut Play<'_>, args: &mut Arguments<'_>) -> Result<Value> {
    let owner = args.owner(1)?;
    change_tokens(play, args, built_in::CONVERTED, owner.into(), |token| token.owner = owner)
}

fn face(play: &mut Play<'_>, args: &mut Arguments<'_>) -> Result<Value> {
    let facing = args.optional(1, Arguments::direction)?;
    change_tokens(play, args, built_in::TURNED, facing.into(), |token| token.facing = facing)
}

/// Edits the tokens that were given first, or the top ones on some cells, raising `event` for each.
fn change_tokens(
    play: &mut Play<'_>,
    args: &Arguments<'_>,
    event: EventId,
    new_value: Value,
    edit: impl Fn(&mut Token),
) -> Result<Value> {
    let tokens: TokenList = match args.get(0) {
        Value::Cells(cells) => cells.iter().filter_map(|cell| play.state.tokens.top(cell)).collect(),
        _ => args.tokens(&mut play.reader(), 0)?,
    };
    for token in tokens {
        play.change(token, event, new_value.clone(), &edit)?;
    }
    Ok(Value::Nothing)
}
