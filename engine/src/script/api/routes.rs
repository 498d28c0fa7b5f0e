//! Functions that say on what terms tokens move, and where that takes them.

use super::{Call, Native, members, reads};
use crate::board::{CellSet, Heading, Route};
use crate::formation::{Scene, View, Vocabulary};
use crate::state::*;
use crate::text::{Problem, Result, did_you_mean};
use smallvec::{SmallVec, smallvec};
use std::sync::Arc;

pub(super) const NATIVES: &[Native] = &[
    reads(
        "route(from)",
        "Terms for moving a token, each of a set of tokens, or from a cell: side steps that cost 1 each.",
        "route(unit).reach(3)",
        route,
    ),
    reads(
        "blocked_by(terms, cells)",
        "A route or sight that cannot cross some cells. A route reads a selector from its token.",
        r#"route(unit).blocked_by("enemy")"#,
        |call| match call.get(0) {
            Value::Sight(_) => {
                call.cells(1).and_then(|cells| call.change_sight(|sight| sight.blocked |= &cells))
            }
            _ => call.mark_routes(|route, cells| route.blocked |= cells),
        },
    ),
    reads(
        "not_stopping_on(route, cells)",
        "Cells that may be crossed but not finished on.",
        r#"route(unit).not_stopping_on("friendly")"#,
        |call| call.mark_routes(|route, cells| route.no_stopping |= cells),
    ),
    reads(
        "avoiding(route, cells)",
        "Cells to cross as seldom as the budget allows.",
        r#"route(unit).avoiding("marsh")"#,
        |call| call.mark_routes(|route, cells| route.avoided |= cells),
    ),
    reads(
        "costing(route, cells, cost)",
        "What entering some cells costs; the first such rule decides.",
        r#"route(unit).costing("marsh", 2)"#,
        |call| {
            let cost = call.price(2)?;
            call.mark_routes(|route, cells| {
                route.costly.extend((!cells.is_empty()).then(|| (cells.clone(), cost)))
            })
        },
    ),
    reads(
        "steps_costing(route, heading, times)",
        "Multiplies the cost of steps one way, as the token's owner faces.",
        r#"route(unit).steps_costing("backward", 2)"#,
        |call| {
            let (heading, factor, acting) = (heading(&call.word(1)?)?, call.price(2)?, call.acting(3)?);
            call.change_routes(|call, token, route| {
                let (rules, owner) =
                    (call.rules(), token.and_then(|token| call.state().tokens.get(token).owner));
                let ways = heading.directions(rules.board.shape(), rules[owner.unwrap_or(acting)].forward);
                ways.iter().for_each(|&way| route.factors[way as usize] = factor);
                Ok(())
            })
        },
    ),
    reads(
        "diagonals(route, budget?)",
        "Allows so many steps across a corner, or any number.",
        "route(unit).diagonals(1)",
        |call| {
            call.change_routes(|call, token, route| {
                route.diagonals = call.optional(1, |call, at| call.budget(at, token))?.unwrap_or(u32::MAX);
                Ok(())
            })
        },
    ),
    reads(
        "no_slipping(route)",
        "Bars a corner step between two blocked cells.",
        "route(unit).diagonals().no_slipping()",
        |call| {
            call.change_routes(|_, _, route| {
                route.slips = false;
                Ok(())
            })
        },
    ),
    reads(
        "pinning(route, tokens)",
        "Tokens of the set that cannot take a step.",
        r#"route(units).pinning("wounds")"#,
        |call| {
            let pinned = call.tokens(1)?;
            call.change_routes(|call, token, route| {
                if token.is_some_and(|token| pinned.contains(&token)) {
                    route.blocked = call.rules().board.all().clone();
                }
                Ok(())
            })
        },
    ),
    reads(
        "via(route, list)",
        "Cells that `path_to` and `walk` must pass through, in order.",
        "route(unit).via([spot])",
        |call| {
            const MOST: usize = 32;
            let cell = |item: Value| if let Value::Cell(cell) = item { Some(cell) } else { None };
            let cells: Option<Vec<_>> = members(call.get(1).clone())?.into_iter().map(cell).collect();
            let cells = cells.filter(|cells| cells.len() <= MOST).ok_or_else(|| {
                Problem::new(format!("`via` takes a list of up to {MOST} cells"))
                    .hint("write `[cell(\"d4\")]`")
            })?;
            call.change_routes(|_, _, route| {
                route.via.clone_from(&cells);
                Ok(())
            })
        },
    ),
    reads(
        "reach(route, budget)",
        "Where a move can finish, other than where it starts. A budget is a number, or the name of a stat of the token.",
        r#"route(unit).reach("speed")"#,
        |call| {
            let (board, mut all) = (&call.rules().board, CellSet::EMPTY);
            call.each_route(1, |_, route, budget| all |= &route.reach(board, budget))?;
            Ok(all.into())
        },
    ),
    reads(
        "in_range(route, budget)",
        "The cells in range when only those in between need be open.",
        "route(unit).in_range(3)",
        |call| {
            let (board, mut all) = (&call.rules().board, CellSet::EMPTY);
            call.each_route(1, |_, route, budget| all |= &route.range(board, budget))?;
            Ok(all.into())
        },
    ),
    reads(
        "meeting_points(route, count, budget)",
        "The cells that at least so many tokens of the set stand on or can reach.",
        r#"route(units).meeting_points(2, "speed")"#,
        meeting_points,
    ),
    reads(
        "reaching(route, cell, budget)",
        "The tokens of the set that stand on a cell or can reach it.",
        r#"route(units).reaching(spot, "speed")"#,
        |call| {
            let (board, goal, mut found) = (&call.rules().board, call.cell(1)?, TokenList::new());
            call.each_route(2, |token, route, budget| {
                found.extend(token.filter(|_| route.arrives(board, goal, budget)))
            })?;
            Ok(found.into())
        },
    ),
    reads(
        "cost_to(route, cells)",
        "The least cost to a cell or token, open or not; nothing if there is no way.",
        "route(unit).cost_to(target)",
        |call| {
            let (goals, routes) = (call.cells(1)?, call.single_route(0)?);
            let cost = routes.each[0].1.cost(&call.rules().board, &goals);
            if let Some((cost, to)) = cost.zip(goals.first()) {
                call.play().trace_route(&routes.each[0].1, to, cost);
            }
            Ok(cost.map(i64::from).into())
        },
    ),
    reads(
        "path_to(route, cell, budget)",
        "The list of cells entered on the best way there, or nothing.",
        "route(unit).path_to(spot, 4)",
        |call| {
            let (token, route) = &call.single_route(0)?.each[0];
            let path = route.path(&call.rules().board, call.cell(1)?, call.budget(2, *token)?)?;
            Ok(path.map(|(cells, _)| cells.into_iter().collect::<Value>()).into())
        },
    ),
];

pub(in crate::script) fn heading(word: &str) -> Result<Heading> {
    Heading::parse(word).ok_or_else(|| {
        Problem::new(format!("`{word}` is not a heading"))
            .hint(did_you_mean(word, Heading::WORDS.map(|(name, _)| name)))
    })
}

fn route(call: &mut Call<'_>) -> Result<Value> {
    let tokens = &call.state().tokens;
    let of = |id: TokenId| Some((Some(id), Route::new(tokens.outermost(id).cell?, tokens.get(id).size)));
    let each: Option<SmallVec<_>> = match call.get(0) {
        Value::Tokens(set) => set.iter().map(|&id| of(id)).collect(),
        Value::Token(id) => of(*id).map(|only| smallvec![only]),
        _ => Some(smallvec![(None, Route::new(call.cell(0)?, (1, 1)))]),
    };
    let each = each.ok_or_else(|| call.wrong(0, "something on the board"))?;
    Ok(Value::Route(Arc::new(Routes { each, is_set: matches!(call.get(0), Value::Tokens(_)) })))
}

fn meeting_points(call: &mut Call<'_>) -> Result<Value> {
    let (board, count) = (&call.rules().board, call.amount(1)? as usize);
    if count > call.routes(0)?.each.len() {
        return Ok(CellSet::EMPTY.into());
    }
    // `at_least[n]` holds the cells that n or more of the tokens seen so far can be on.
    let mut at_least = vec![CellSet::EMPTY; count + 1];
    at_least[0] = board.all().clone();
    call.each_route(2, |_, route, budget| {
        let mut cells = route.reach(board, budget);
        cells.insert(route.start);
        for level in (1..=count).rev() {
            let more = &at_least[level - 1] & &cells;
            at_least[level] |= &more;
        }
    })?;
    Ok(at_least.swap_remove(count).into())
}

impl Call<'_> {
    fn routes(&self, position: usize) -> Result<Arc<Routes>> {
        if let Value::Route(routes) = self.get(position) {
            Ok(Arc::clone(routes))
        } else {
            Err(self.wrong(position, "a route"))
        }
    }

    /// Routes of which there is exactly one.
    pub(super) fn single_route(&self, position: usize) -> Result<Arc<Routes>> {
        let routes = self.routes(position)?;
        if routes.is_set {
            Err(Problem::new(format!(
                "`{}` takes the route of one token or cell, not of a set",
                self.native.name()
            )))
        } else {
            Ok(routes)
        }
    }

    /// A number, or a stat or counter of a route's token by name. One that the token lacks is 0.
    pub(super) fn budget(&mut self, position: usize, token: Option<TokenId>) -> Result<u32> {
        let (Value::Word(name), Some(token)) = (self.get(position), token) else {
            return self.amount(position);
        };
        let field = self.lookup().field(name)?;
        match self.play().read(Bearer::Token(token), field)? {
            Value::Number(number) => Ok(super::amount(number)),
            Value::Nothing => Ok(0),
            _ => Err(self.wrong(position, "a number, or the name of a stat that is one")),
        }
    }

    fn price(&self, position: usize) -> Result<u32> {
        const MOST: i64 = 10_000;
        let number = Some(self.number(position)?).filter(|number| (1..=MOST).contains(number));
        number.map(|number| number as u32).ok_or_else(|| {
            Problem::new(format!("a step's cost, and what multiplies it, is from 1 to {MOST}"))
        })
    }

    /// Visits each route with its token and the budget given at a position.
    fn each_route(
        &mut self,
        budget: usize,
        mut visit: impl FnMut(Option<TokenId>, &Route, u32),
    ) -> Result<()> {
        for (token, route) in &self.routes(0)?.each {
            self.context.play.scripts.tick()?;
            visit(*token, route, self.budget(budget, *token)?);
        }
        Ok(())
    }

    fn change_routes(
        &mut self,
        mut change: impl FnMut(&mut Self, Option<TokenId>, &mut Route) -> Result<()>,
    ) -> Result<Value> {
        let mut routes = self.routes(0)?;
        self.take(0);
        Arc::make_mut(&mut routes)
            .each
            .iter_mut()
            .try_for_each(|(token, route)| change(self, *token, route))?;
        Ok(Value::Route(routes))
    }

    /// Changes each route by the cells given second, reading a selector from the route's token.
    fn mark_routes(&mut self, change: impl Fn(&mut Route, &CellSet)) -> Result<Value> {
        let Value::Word(_) = self.get(1) else {
            let cells = self.cells(1)?;
            return self.change_routes(|_, _, route| {
                change(route, &cells);
                Ok(())
            });
        };
        let selector = self.selector(1)?;
        self.change_routes(|call, token, route| {
            let origin = token.map_or(route.start.into(), Value::Token);
            let player =
                token.and_then(|token| call.state().tokens.get(token).owner).or(call.context.play.run.player);
            let view = View { player, origin: &origin, given: &[] };
            selector.cells(call.play(), view).map(|cells| change(route, &cells))
        })
    }
}
