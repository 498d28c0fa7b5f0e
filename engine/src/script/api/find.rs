//! Functions that find tokens, cells, cards and formations.

use super::{Call, Native, check_roles, is_flat, members, reads};

use crate::formation::{Scene, Vocabulary};
use crate::play::Candidates;
use crate::state::*;
use crate::text::Result;
use std::sync::Arc;

pub(super) const NATIVES: &[Native] = &[
    reads("cells(selector)", "The cells that fit a selector.", r#"cells("empty in my base")"#, cells),
    reads(
        "cells(from, selector)",
        "The same, from a token's, cell's or player's point of view.",
        r#"unit.cells("empty adjacent")"#,
        cells,
    ),
    reads("tokens(selector)", "The tokens that fit, oldest first.", r#"tokens("enemy unit")"#, |call| {
        tokens(call).map(Value::from)
    }),
    reads(
        "tokens(from, selector)",
        "The same, from a point of view.",
        r#"player.tokens("my unit")"#,
        |call| tokens(call).map(Value::from),
    ),
    reads(
        "near(token, selector)",
        "The other tokens that fit, seen from a token.",
        r#"unit.near("enemy within 2")"#,
        near,
    ),
    reads("count(selector)", "How many tokens fit.", r#"count("my scout")"#, count),
    reads(
        "count(from, selector)",
        "The same, from a point of view.",
        r#"unit.count("friendly adjacent")"#,
        count,
    ),
    reads("cards(selector)", "The cards that fit.", r#"cards("unit cost <= 3")"#, |call| {
        let view = call.context.play.view(&Value::Nothing, &[]);
        let selector = call.selector(0)?;
        call.play().cards(&selector, view).map(Value::List)
    }),
    reads(
        "fits(what, selector, from?)",
        "Whether a token, card or cell fits.",
        r#"target.fits("enemy adjacent", unit)"#,
        fits,
    ),
    reads(
        "only(set, selector, from?)",
        "The members of a set that fit, or the tokens of one card.",
        r#"units.only("not wounds")"#,
        only,
    ),
    reads("card(card)", "A card by its id.", r#"card("scout")"#, |call| call.card(0).map(Value::from)),
    reads("player(player)", "A player by seat or by name.", r#"player("p2")"#, |call| {
        call.player(0).map(Value::from)
    }),
    reads("token(name)", "A token by any name that the REPL takes.", r#"token("c3")"#, |call| {
        call.context.play.speaker().token(&call.word(0)?).map(Value::from)
    }),
    reads("cell(name)", "A cell by its name.", r#"cell("d4")"#, |call| call.cell(0).map(Value::from)),
    reads(
        "has(bearer, trait)",
        "Whether something has a trait, or the one written on a card.",
        r#"unit.has("shield")"#,
        |call| Ok(find_trait(call)?.is_some().into()),
    ),
    reads(
        "effect(bearer, trait)",
        "That trait with its own values, or nothing.",
        r#"unit.effect("shield")?.points"#,
        |call| find_trait(call).map(Value::from),
    ),
    reads(
        "contains(set, member)",
        "Whether a set holds something. It is usually written with `in`.",
        "target in unit.within(2)",
        |call| {
            let set = members(call.get(0).clone()).map(|_| call.get(0))?;
            Ok(call.context.play.holds(set, call.get(1)).into())
        },
    ),
    reads(
        "total(tokens, stat, other_stat?)",
        "A stat or counter added up, each times another if one is given.",
        r#"units.total("cost")"#,
        total,
    ),
    reads(
        "matches(formation)",
        "A formation's matches for the acting player.",
        r#"matches("wall")"#,
        |call| {
            let (formation, player) = (call.formation(0)?, call.acting(1)?);
            call.play().matches(formation, player, None).map(Value::List)
        },
    ),
    reads(
        "matches(of, formation, role?)",
        "A player's matches, or those with a token or cell, in a role or in any.",
        r#"unit.matches("wall")"#,
        matches_of,
    ),
    reads(
        "query(query, ...)",
        "What a query allows, given a value for each role.",
        r#"query("target", unit)"#,
        |call| ask(call, false),
    ),
    reads(
        "allows(query, ..., candidate)",
        "Whether a query allows one candidate, given a value for each role.",
        r#"allows("target", unit, target)"#,
        |call| ask(call, true),
    ),
    reads(
        "any_of(set, count)",
        "A group for a choice of several, never listed subset by subset.",
        "units.any_of(2)",
        |call| {
            let count = call.amount(1)? as usize;
            if !is_flat(call.get(0)) {
                return Err(call.wrong(0, "a set of single things"));
            }
            Ok(Value::Group(Arc::new(Group { pool: members(call.take(0))?, count, including: vec![] })))
        },
    ),
    reads(
        "including(group, member)",
        "The group, with one member required.",
        "units.any_of(2).including(unit)",
        |call| {
            let (Value::Group(group), member) = (call.get(0), call.get(1)) else {
                return Err(call.wrong(0, "a group"));
            };
            if !is_flat(member) || matches!(member, Value::List(_)) {
                return Err(call.wrong(1, "a single thing"));
            }
            let mut group = Group::clone(group);
            group.including.extend(
                (*member != Value::Nothing && !group.including.contains(member)).then(|| member.clone()),
            );
            Ok(Value::Group(Arc::new(group)))
        },
    ),
];

impl Call<'_> {
    /// The selector that is the last value, and the point of view before it if there is one.
    fn viewed<T>(
        &mut self,
        run: impl FnOnce(&mut Self, &crate::formation::Selector, crate::formation::View<'_>) -> Result<T>,
    ) -> Result<T> {
        let last = self.values.len() - 1;
        let (selector, origin) =
            (self.selector(last)?, if last > 0 { self.origin(0)? } else { Value::Nothing });
        let view = self.context.play.view(&origin, &[]);
        run(self, &selector, view)
    }

    fn origin(&mut self, position: usize) -> Result<Value> {
        match self.get(position) {
            Value::Nothing | Value::Number(_) | Value::Flag(_) | Value::Word(_) => {
                Err(self.wrong(position, "a token, a cell or a player"))
            }
            _ => Ok(self.take(position)),
        }
    }

    /// The player given, or else whoever `my` is.
    pub(super) fn acting(&mut self, position: usize) -> Result<PlayerId> {
        let given = self.optional(position, |call, at| call.player(at))?;
        Ok(given.or(self.context.play.run.player).unwrap_or(self.state().turn.player))
    }

    pub(super) fn pile(&mut self, name: usize, owner: usize) -> Result<(PileId, Option<PlayerId>)> {
        let pile = self.lookup().pile(&self.word(name)?)?;
        Ok((pile, if self.rules()[pile].shared { None } else { Some(self.acting(owner)?) }))
    }

    fn formation(&self, position: usize) -> Result<FormationId> {
        self.lookup().formation(&self.word(position)?)
    }

    fn role(&self, position: usize) -> Result<RoleId> {
        self.rules().names.roles.find(&self.word(position)?, None).map(RoleId::new)
    }
}

fn cells(call: &mut Call<'_>) -> Result<Value> {
    call.viewed(|call, selector, view| selector.cells(call.play(), view)).map(Value::from)
}

fn tokens(call: &mut Call<'_>) -> Result<TokenList> {
    call.viewed(|call, selector, view| selector.tokens(call.play(), view))
}

fn count(call: &mut Call<'_>) -> Result<Value> {
    call.viewed(|call, selector, view| selector.count(call.play(), view)).map(Value::from)
}

fn near(call: &mut Call<'_>) -> Result<Value> {
    let me = call.token(0)?;
    Ok(Value::Tokens(tokens(call)?.into_iter().filter(|&token| token != me).collect()))
}

fn fits(call: &mut Call<'_>) -> Result<Value> {
    let (selector, what, origin) = (call.selector(1)?, call.take(0), call.take(2));
    let view = call.context.play.view(&origin, &[]);
    call.play().fits(&what, &selector, view).map(Value::from)
}

fn only(call: &mut Call<'_>) -> Result<Value> {
    if let &Value::Card(card) = call.get(1) {
        return Ok(Value::Tokens(
            call.tokens(0)?
                .into_iter()
                .filter(|&token| call.state().tokens.get(token).card == card)
                .collect(),
        ));
    }
    let (selector, origin) = (call.selector(1)?, call.take(2));
    let mut set = match call.take(0) {
        Value::Cells(cells) => Candidates::Cells(cells),
        Value::Tokens(tokens) => Candidates::Tokens(tokens),
        Value::Match(found) => Candidates::Tokens(found.tokens()),
        other => Candidates::Values(members(other)?),
    };
    let view = call.context.play.view(&origin, &[]);
    call.play().keep_fitting(&mut set, &selector, view, true)?;
    Ok(set.into_value())
}

fn find_trait(call: &mut Call<'_>) -> Result<Option<Borne>> {
    let (bearer, wanted, mut found) = (call.bearer(0)?, call.trait_id(1)?, None);
    call.play()
        .each_trait(bearer, |borne| found = found.or(Some(borne).filter(|borne| Some(borne.id) == wanted)));
    if let Some(borne) = found {
        let span = call.rules()[borne.id].about.span;
        call.play().exercise(span);
    }
    Ok(found)
}

fn total(call: &mut Call<'_>) -> Result<Value> {
    let (field, mut sum) = (call.lookup().field(&call.word(1)?)?, 0i64);
    let factor = call.optional(2, |call, at| call.lookup().field(&call.word(at)?))?;
    for token in call.tokens(0)?.into_iter().map(Bearer::Token) {
        let times = factor.map_or(Ok(Value::Number(1)), |factor| call.play().read(token, factor))?;
        if let (Value::Number(number), Value::Number(times)) = (call.play().read(token, field)?, times) {
            sum = sum.saturating_add(number.saturating_mul(times));
        }
    }
    Ok(sum.into())
}

fn matches_of(call: &mut Call<'_>) -> Result<Value> {
    let (formation, role) = (call.formation(1)?, call.optional(2, |call, at| call.role(at))?);
    if let (&Value::Player(player), None) = (call.get(0), role) {
        return call.play().matches(formation, player, None).map(Value::List);
    }
    let cell = call.cell(0)?;
    let owner =
        if let Value::Token(token) = call.get(0) { call.state().tokens.get(*token).owner } else { None };
    let player = owner.map_or_else(|| call.acting(usize::MAX), Ok)?;
    call.play().matches(formation, player, Some((role, cell))).map(Value::List)
}

fn ask(call: &mut Call<'_>, of_last: bool) -> Result<Value> {
    let (name, mut given) = (call.word(0)?, call.rest(1));
    let (query, candidate) = (call.lookup().query(&name)?, if of_last { given.pop() } else { None });
    check_roles(call.rules(), &name, &call.rules()[query].roles, given.len())?;
    let allowed = call.play().query(query, &given, candidate)?;
    Ok(if of_last { (!allowed.is_empty()).into() } else { allowed.into_value() })
}
