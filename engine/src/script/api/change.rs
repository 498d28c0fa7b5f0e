//! Functions that change tokens and effects, and those that make modifiers.

use super::{Call, Native, is_flat, members, reads, writes};
use crate::pack::built_in;
use crate::play::Destination;
use crate::state::*;
use crate::text::{Problem, Result, did_you_mean};

pub(super) const NATIVES: &[Native] = &[
    writes(
        "create(card, owner, place, direction?)",
        "Brings a token onto a cell or inside a token; nothing if a hook prevents it. An owner of `()` is nobody.",
        r#"create("scout", player, spot)"#,
        |call| {
            let to = match call.get(2) {
                Value::Token(holder) => Destination::Inside(*holder),
                _ => Destination::Cell(call.cell(2)?),
            };
            let (card, owner, facing) =
                (call.card(0)?, call.owner(1)?, call.optional(3, |call, at| call.direction(at))?);
            call.play().create(card, owner, facing, to).map(Value::from)
        },
    ),
    writes(
        "destroy(tokens)",
        "Destroys tokens together, with whatever they hold; gives how many.",
        r#"destroy("unit hp_left <= 0")"#,
        |call| {
            let tokens = call.tokens(0)?;
            call.play().take_out(&tokens, built_in::DESTROYED).map(Value::from)
        },
    ),
    writes("remove(tokens)", "Takes tokens out of play without destroying them.", "remove(units)", |call| {
        let tokens = call.tokens(0)?;
        call.play().take_out(&tokens, built_in::REMOVED).map(Value::from)
    }),
    writes(
        "move_to(token, cell)",
        "Moves a token straight to a cell, also out of a holder or pile.",
        "unit.move_to(spot)",
        |call| {
            let (token, cell) = (call.token(0)?, call.cell(1)?);
            call.play().move_to(token, cell).map(Value::from)
        },
    ),
    writes(
        "walk(token, route, cell, budget)",
        "Moves a token along a route, a cell at a time if any trait listens for `stepped`; what must follow goes in `then`.",
        "unit.walk(route(unit), spot, 4)",
        |call| {
            let (token, routes, cell) = (call.token(0)?, call.single_route(1)?, call.cell(2)?);
            let budget = call.budget(3, Some(token))?;
            call.play().walk(token, &routes.each[0].1, cell, budget).map(Value::from)
        },
    ),
    writes(
        "halt(token)",
        "Ends a walk on the last cell where the token could stop.",
        "fn after_stepped(me) { me.halt(); }",
        |call| {
            let token = call.token(0)?;
            call.play().halt(token);
            Ok(Value::Nothing)
        },
    ),
    writes(
        "push(token, direction, steps, cells?)",
        "Pushes a token until it meets the edge, a token or one of some cells, which raises `collided`; gives how far it went.",
        "target.push(unit.direction(target), 1)",
        |call| {
            let (token, way, steps, blocked) =
                (call.token(0)?, call.direction(1)?, call.amount(2)?, call.cells(3)?);
            call.play().push(token, way, steps as usize, &blocked).map(Value::from)
        },
    ),
    writes(
        "put_inside(token, holder)",
        "Takes a token off the board and into another.",
        "unit.put_inside(target)",
        |call| {
            let (token, holder) = (call.token(0)?, call.token(1)?);
            call.play().load(token, holder).map(Value::from)
        },
    ),
    writes(
        "turn_into(tokens, card)",
        "Makes tokens another card's, keeping their counters.",
        r#"unit.turn_into("knight")"#,
        |call| {
            let card = call.card(1)?;
            alter(call, built_in::TRANSFORMED, card.into(), |token| token.card = card)
        },
    ),
    writes("give_to(tokens, owner)", "Changes the owner of tokens.", "target.give_to(player)", |call| {
        let owner = call.owner(1)?;
        alter(call, built_in::CONVERTED, owner.into(), |token| token.owner = owner)
    }),
    writes("face(tokens, direction)", "Turns tokens.", r#"unit.face("east")"#, |call| {
        let facing = call.optional(1, |call, at| call.direction(at))?;
        alter(call, built_in::TURNED, facing.into(), |token| token.facing = facing)
    }),
    writes(
        "attach(bearers, trait, values?)",
        "Attaches a trait as an effect to a token, several, a player or the game; gives the effects.",
        r#"unit.attach("shield", #{ points: 2 })"#,
        |call| attach(call, false),
    ),
    writes(
        "bind(tokens, trait, values?)",
        "The same for a formation's members; it ends for all when one moves or leaves.",
        r#"units.bind("shield")"#,
        |call| attach(call, true),
    ),
    writes(
        "lasting(effects, duration)",
        "Gives effects another expiry than their trait's `lasts`.",
        r#"unit.attach("shield").lasting("20s")"#,
        lasting,
    ),
    writes("detach(effects)", "Ends effects.", "fn after_damaged(me) { this.detach(); }", |call| {
        let ids = call.effects(0)?;
        call.play().end_effects(|effect| ids.contains(&effect.id)).map(Value::from)
    }),
    writes(
        "pay(player, counter, amount)",
        "Takes a cost from a player's counter.",
        r#"player.pay("gold", 2)"#,
        |call| {
            let (player, name, amount) = (call.player(0)?, call.word(1)?, call.number(2)?);
            let index = call.rules().names.counters[Scope::Player as usize].find(&name, None)? as u16;
            call.play().pay(player, CounterId { scope: Scope::Player, index }, amount).map(Value::from)
        },
    ),
    reads(
        "plus(amount)",
        "For a `modify_` hook: adds a number, cells or list items.",
        "fn modify_speed(me) { plus(me.wounds) }",
        |call| modifier(Modifier::Plus(call.take(0))),
    ),
    reads(
        "minus(amount)",
        "For a `modify_` hook: takes them away.",
        "fn modify_speed(me) { minus(me.wounds) }",
        |call| modifier(Modifier::Minus(call.take(0))),
    ),
    reads(
        "becomes(value)",
        "For a `modify_` hook: replaces the base value.",
        "fn modify_speed(me) { becomes(0) }",
        |call| modifier(Modifier::Becomes(call.take(0))),
    ),
    reads(
        "times(over, under?)",
        "For a `modify_` hook: multiplies by a fraction.",
        "fn modify_speed(me) { times(1, 2) }",
        |call| match call.optional(1, |call, at| call.number(at))?.unwrap_or(1) {
            ..1 => Err(call.wrong(1, "a number above 0")),
            under => modifier(Modifier::Times(call.number(0)?, under)),
        },
    ),
    reads(
        "at_least(limit)",
        "For a `modify_` hook: a floor.",
        "fn modify_speed(me) { at_least(1) }",
        |call| modifier(Modifier::AtLeast(call.number(0)?)),
    ),
    reads(
        "at_most(limit)",
        "For a `modify_` hook: a cap.",
        "fn modify_speed(me) { at_most(me.hp_left) }",
        |call| modifier(Modifier::AtMost(call.number(0)?)),
    ),
];

fn modifier(modifier: Modifier) -> Result<Value> {
    // Values that hold values are never nested, for a script could then nest them without limit.
    if let Modifier::Becomes(value) | Modifier::Plus(value) | Modifier::Minus(value) = &modifier
        && !is_flat(value)
    {
        return Err(Problem::new(format!("a stat cannot be changed by {}", value.noun())));
    }
    Ok(Value::Modifier(Box::new(modifier)))
}

impl Call<'_> {
    pub(super) fn owner(&mut self, position: usize) -> Result<Option<PlayerId>> {
        self.optional(position, |call, at| call.player(at))
    }

    fn effects(&self, position: usize) -> Result<Vec<EffectId>> {
        let id = |value: &Value| match value {
            Value::Trait(Borne { link: Link::Effect(id), .. }) => Ok(*id),
            _ => Err(self.wrong(position, "effects that were attached during play")),
        };
        match self.get(position) {
            Value::Nothing => Ok(vec![]),
            Value::List(items) => items.iter().map(id).collect(),
            other => Ok(vec![id(other)?]),
        }
    }
}

fn alter(call: &mut Call<'_>, event: EventId, to: Value, change: impl Fn(&mut Token)) -> Result<Value> {
    let tokens = match call.get(0) {
        Value::Cells(cells) => cells.iter().filter_map(|cell| call.state().tokens.top(cell)).collect(),
        _ => call.tokens(0)?,
    };
    for id in tokens {
        call.play().change(id, event, to.clone(), &change)?;
    }
    Ok(Value::Nothing)
}

fn attach(call: &mut Call<'_>, bound: bool) -> Result<Value> {
    let rules = call.rules();
    let id =
        call.trait_id(1)?.ok_or_else(|| Problem::new("this card has no trait written on it to attach"))?;
    let single = call.get(0).bearer().filter(|_| !bound);
    let tokens = if single.is_some() { TokenList::new() } else { call.tokens(0)? };
    let names: Vec<&str> =
        rules[id].values.iter().map(|(role, _)| rules.names.roles.name(role.index())).collect();
    let mut given = Vec::new();
    for pair in call.optional(2, |call, at| members(call.take(at)))?.unwrap_or_default() {
        let Ok([Value::Word(name), value]) = <[Value; 2]>::try_from(members(pair)?) else {
            return Err(call.wrong(2, "a map such as #{ points: 2 }"));
        };
        let position = names.iter().position(|known| **known == *name).filter(|_| value.can_be_kept());
        let unknown =
            || Problem::new(format!("the trait has no value `{name}`")).hint(did_you_mean(&name, &names));
        given.push((position.ok_or_else(unknown)?, value));
    }
    if bound && !Value::Tokens(tokens.clone()).can_be_kept() {
        return Err(Problem::new("an effect is bound to at most 1000 tokens"));
    } else if bound && !tokens.iter().all(|&token| call.state().tokens.is_alive(token)) {
        // The formation is broken already.
        return Ok(Value::List(vec![]));
    }
    let mut attached = Vec::new();
    for bearer in single.into_iter().chain(tokens.iter().copied().map(Bearer::Token)) {
        if !matches!(bearer, Bearer::Token(token) if !call.state().tokens.is_alive(token)) {
            let mut effect = call.play().new_effect(bearer, id, None)?;
            given.iter().for_each(|(position, value)| effect.values[*position] = value.clone());
            effect.bound = if bound { tokens.clone() } else { TokenList::new() };
            attached.extend(call.play().attach(effect)?);
        }
    }
    Ok(if single.is_some() { attached.pop().into() } else { attached.into_iter().collect() })
}

fn lasting(call: &mut Call<'_>) -> Result<Value> {
    let words =
        if let Value::Number(time) = call.get(1) { format!("{time}ms").into() } else { call.word(1)? };
    let (ids, play) = (call.effects(0)?, &mut call.context.play);
    for index in 0..play.state.effects.len() {
        if ids.contains(&play.state.effects[index].id) {
            let owner = play.owner(play.state.effects[index].bearer).unwrap_or(play.state.turn.player);
            play.state.effects[index].expiry =
                play.rules.expiry(&words, owner, play.state.turn.number, play.state.now)?;
        }
    }
    Ok(call.take(0))
}
