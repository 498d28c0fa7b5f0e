//! Functions that measure the board: distances, footprints, routes and lines of sight.

use super::{Call, Native, members, reads};
use crate::board::{CellSet, Heading, Route, Sight};
use crate::state::*;
use crate::text::{Problem, Result, did_you_mean};
use std::sync::Arc;

pub(super) const NATIVES: &[Native] = &[
    reads(
        "distance(from, to)",
        "The side steps between the nearest cells of two things: `distance(me, target)`.",
        |call| {
            let (from, to, board) = (call.cells(0)?, call.cells(1)?, &call.rules().board);
            let nearest = |a| {
                call.context
                    .play
                    .scripts
                    .tick()
                    .map(|()| to.iter().map(|b| i64::from(board.distance(a, b))).min())
            };
            Ok(from.iter().map(nearest).collect::<Result<Vec<_>>>()?.into_iter().flatten().min().into())
        },
    ),
    reads("within(cells, steps)", "Some cells and all within so many side steps: `me.within(3)`.", |call| {
        Ok(call.rules().board.within(&call.cells(0)?, call.amount(1)?).into())
    }),
    reads(
        "adjacent(cells)",
        "The cells that share a side or corner with some cells, less those: `me.adjacent()`.",
        |call| {
            let cells = call.cells(0)?;
            Ok((call.rules().board.adjacent(&cells) - &cells).into())
        },
    ),
    reads(
        "flood(from, cells)",
        "The part of some cells that side steps connect to a start: `start.flood(\"empty\")`.",
        |call| Ok(call.rules().board.flood(&call.cells(0)?, &call.cells(1)?).into()),
    ),
    reads(
        "direction(from, to)",
        "The direction that points most nearly from one to the other: `direction(me, target)`.",
        |call| Ok(call.rules().board.direction(call.cell(0)?, call.cell(1)?).into()),
    ),
    reads(
        "ray(from, direction)",
        "The list of cells in a straight line to the edge, nearest first: `me.ray(\"north\")`.",
        |call| Ok(call.rules().board.ray(call.cell(0)?, call.direction(1)?).collect()),
    ),
    reads(
        "footprint(card, cell, direction?)",
        "The cells a card would cover from its lowest corner, or nothing: `card.footprint(site)`.",
        |call| {
            let size = call.size(0, 2)?;
            Ok(call.rules().board.block(call.cell(1)?, size).into())
        },
    ),
    reads(
        "fitting(card, cells, direction?)",
        "The corners from which a card lies wholly on some cells: `card.fitting(\"empty\")`.",
        |call| {
            let size = call.size(0, 2)?;
            Ok(call.rules().board.block_corners(&call.cells(1)?, size).into())
        },
    ),
    reads(
        "covering(card, cells, direction?)",
        "The corners from which a card covers any of some cells: `card.covering(me.adjacent())`.",
        |call| {
            let size = call.size(0, 2)?;
            Ok(call.rules().board.block_meeting(&call.cells(1)?, size).into())
        },
    ),
    reads(
        "route(from)",
        "Terms for moving a token, or from a cell: side steps that cost 1 each. `route(unit).reach(3)`.",
        |call| {
            let size = if let Value::Token(token) = call.get(0) {
                call.state().tokens.get(*token).size
            } else {
                (1, 1)
            };
            Ok(Value::Route(Arc::new(Route::new(call.cell(0)?, size))))
        },
    ),
    reads(
        "sight()",
        "Terms for seeing: any clear line from inside one cell to inside another. `sight().blocked_by(\"unit\")`.",
        |_| Ok(Value::Sight(Arc::default())),
    ),
    reads(
        "blocked_by(terms, cells)",
        "A route or sight that cannot cross some cells: `route(unit).blocked_by(\"enemy\")`.",
        |call| {
            let cells = call.cells(1)?;
            match call.get(0) {
                Value::Sight(_) => call.change_sight(|sight| sight.blocked |= &cells),
                _ => call.change_route(|route| route.blocked |= &cells),
            }
        },
    ),
    reads(
        "not_stopping_on(route, cells)",
        "Cells that may be crossed but not finished on: `.not_stopping_on(\"friendly\")`.",
        |call| {
            let cells = call.cells(1)?;
            call.change_route(|route| route.no_stopping |= &cells)
        },
    ),
    reads(
        "avoiding(route, cells)",
        "Cells to cross as seldom as the budget allows: `.avoiding(\"fire\")`.",
        |call| {
            let cells = call.cells(1)?;
            call.change_route(|route| route.avoided |= &cells)
        },
    ),
    reads(
        "costing(route, cells, cost)",
        "What entering some cells costs; the first such rule decides: `.costing(\"marsh\", 2)`.",
        |call| {
            let (cells, cost) = (call.cells(1)?, call.amount(2)?.max(1));
            call.change_route(|route| route.costly.extend((!cells.is_empty()).then_some((cells, cost))))
        },
    ),
    reads(
        "steps_costing(route, heading, times, player?)",
        "Multiplies the cost of steps one way: `.steps_costing(\"backward\", 2)`.",
        |call| {
            let (heading, factor, player) =
                (heading(&call.word(1)?)?, call.amount(2)?.max(1), call.acting(3)?);
            let ways = heading.directions(call.rules().board.shape(), call.rules()[player].forward);
            call.change_route(|route| ways.iter().for_each(|&way| route.factors[way as usize] = factor))
        },
    ),
    reads(
        "diagonals(route, count?)",
        "Allows so many steps across a corner, or any number: `.diagonals(1)`.",
        |call| {
            let count = call.optional(1, |call, at| call.amount(at))?.unwrap_or(u32::MAX);
            call.change_route(|route| route.diagonals = count)
        },
    ),
    reads(
        "no_slipping(route)",
        "Bars a corner step between two blocked cells: `.diagonals().no_slipping()`.",
        |call| call.change_route(|route| route.slips = false),
    ),
    reads(
        "via(route, list)",
        "Cells that `path_to` and `walk` must pass through, in order: `.via(waypoints)`.",
        |call| {
            const MOST: usize = 32;
            let cell = |item: Value| if let Value::Cell(cell) = item { Some(cell) } else { None };
            let cells: Option<Vec<_>> = members(call.get(1).clone())?.into_iter().map(cell).collect();
            let cells = cells
                .filter(|cells| cells.len() <= MOST)
                .ok_or_else(|| call.wrong(1, "a list of up to 32 cells"))?;
            call.change_route(|route| route.via = cells)
        },
    ),
    reads(
        "reach(route, budget)",
        "Where a move can finish, other than where it starts: `route(unit).reach(unit.speed)`.",
        |call| Ok(call.route(0)?.reach(&call.rules().board, call.amount(1)?).into()),
    ),
    reads(
        "in_range(route, budget)",
        "The cells in range when only those in between need be open: `.in_range(3)`.",
        |call| Ok(call.route(0)?.range(&call.rules().board, call.amount(1)?).into()),
    ),
    reads(
        "cost_to(route, cells)",
        "The least cost to a cell or token, open or not; nothing if there is no way: `.cost_to(target)`.",
        |call| {
            let goals = call.cells(1)?;
            let route = call.route(0)?;
            let cost = route.cost(&call.rules().board, &goals);
            cost.zip(goals.first())
                .into_iter()
                .for_each(|(cost, to)| call.play().trace_route(&route, to, cost));
            Ok(cost.map(i64::from).into())
        },
    ),
    reads(
        "path_to(route, cell, budget)",
        "The list of cells entered on the best way there, or nothing: `.path_to(goal, 4)`.",
        |call| {
            let path = call.route(0)?.path(&call.rules().board, call.cell(1)?, call.amount(2)?)?;
            Ok(path.map(|(cells, _)| cells.into_iter().collect::<Value>()).into())
        },
    ),
    reads(
        "with_cover(sight, cells)",
        "Cells that a line crosses as few of as it can: `.with_cover(\"hedge\")`.",
        |call| {
            let cells = call.cells(1)?;
            call.change_sight(|sight| sight.cover |= &cells)
        },
    ),
    reads(
        "from_centres(sight)",
        "Only the line between centres counts, and a corner does not block it: `sight().from_centres()`.",
        |call| call.change_sight(|sight| sight.centres = true),
    ),
    reads(
        "cover(sight, from, to, range)",
        "The least cover on a clear line of at most that range; nothing if there is none: `.cover(me, target, 5)`.",
        |call| {
            let (from, to, range) = (call.cells(1)?, call.cells(2)?, call.amount(3)?);
            Ok(call.best_line(&from, &to, range)?.map(|(cover, _)| cover).into())
        },
    ),
    reads(
        "line(sight, from, to, range)",
        "The cells between on that line, or nothing: `.line(me, target, 5)`.",
        |call| {
            let (from, to, range) = (call.cells(1)?, call.cells(2)?, call.amount(3)?);
            Ok(call.best_line(&from, &to, range)?.map(|(_, cells)| cells).into())
        },
    ),
    reads(
        "seen(sight, from, tokens, range)",
        "Those of some tokens to which there is such a line: `.seen(me, \"enemy\", 5)`.",
        |call| {
            let (from, range, mut seen) = (call.cells(1)?, call.amount(3)?, TokenList::new());
            for token in call.tokens(2)? {
                let to = call.state().tokens.cells(&call.rules().board, token);
                seen.extend(call.best_line(&from, &to, range)?.map(|_| token));
            }
            Ok(seen.into())
        },
    ),
];

pub(in crate::script) fn heading(word: &str) -> Result<Heading> {
    Heading::parse(word).ok_or_else(|| {
        Problem::new(format!("`{word}` is not a heading"))
            .hint(did_you_mean(word, Heading::WORDS.map(|(name, _)| name)))
    })
}

impl Call<'_> {
    fn size(&mut self, card: usize, facing: usize) -> Result<(u8, u8)> {
        let facing = self.optional(facing, |call, at| call.direction(at))?;
        Ok(self.rules()[self.card(card)?].footprint(facing))
    }

    pub(super) fn route(&self, position: usize) -> Result<Arc<Route>> {
        if let Value::Route(route) = self.get(position) {
            Ok(Arc::clone(route))
        } else {
            Err(self.wrong(position, "a route"))
        }
    }

    fn change_route(&mut self, change: impl FnOnce(&mut Route)) -> Result<Value> {
        let Some(Value::Route(route)) = self.values.first_mut() else { return Err(self.wrong(0, "a route")) };
        change(Arc::make_mut(route));
        Ok(self.take(0))
    }

    fn change_sight(&mut self, change: impl FnOnce(&mut Sight)) -> Result<Value> {
        let Some(Value::Sight(sight)) = self.values.first_mut() else {
            return Err(self.wrong(0, "a line of sight"));
        };
        change(Arc::make_mut(sight));
        Ok(self.take(0))
    }

    /// The clear line with the least cover between any cell of one thing and any of another. Their
    /// own cells never block or cover.
    fn best_line(&mut self, from: &CellSet, to: &CellSet, range: u32) -> Result<Option<(usize, CellSet)>> {
        let Value::Sight(sight) = self.get(0) else { return Err(self.wrong(0, "a line of sight")) };
        let (board, own) = (&self.rules().board, from | to);
        let sight =
            Sight { blocked: &sight.blocked - &own, cover: &sight.cover - &own, centres: sight.centres };
        let mut best: Option<(usize, CellSet)> = None;
        for (a, b) in from.iter().flat_map(|a| to.iter().map(move |b| (a, b))) {
            self.context.play.scripts.tick()?;
            if let Some(line) = (board.distance(a, b) <= range).then(|| sight.line(board, a, b)).flatten()
                && best.as_ref().is_none_or(|(least, _)| sight.cover_on(&line) < *least)
            {
                best = Some((sight.cover_on(&line), line.into_iter().collect::<CellSet>() - &own));
            }
        }
        if let (Some(lines), Some((_, between))) = (&mut self.context.play.run.lines, &best) {
            lines.push([from.clone(), to.clone(), between.clone()]);
        }
        Ok(best)
    }
}
