//! Functions that measure the board: distances, footprints and lines of sight.

use super::{Call, Native, reads};
use crate::board::{CellSet, Sight};
use crate::state::*;
use crate::text::Result;
use std::sync::Arc;

pub(super) const NATIVES: &[Native] = &[
    reads(
        "distance(from, to)",
        "The side steps between the nearest cells of two things.",
        "unit.distance(target)",
        |call| {
            let (from, to, board) = (call.cells(0)?, call.cells(1)?, &call.rules().board);
            let mut nearest = None;
            for cell in from.iter() {
                call.context.play.scripts.tick()?;
                nearest = to.iter().map(|other| i64::from(board.distance(cell, other))).chain(nearest).min();
            }
            Ok(nearest.into())
        },
    ),
    reads(
        "closeness(tokens, cells, steps, other_cells?)",
        "For a bot's score. Each token counts `steps`, less its side steps to the nearest of some cells, round any others.",
        r#"units.closeness("hill", 20, "marsh")"#,
        |call| {
            let (tokens, goals, steps, blocked) =
                (call.tokens(0)?, call.cells(1)?, call.amount(2)?, call.cells(3)?);
            let cells = tokens.iter().filter_map(|&token| call.state().tokens.outermost(token).cell);
            Ok(call.rules().board.closeness(&mut cells.collect(), &goals, steps, &blocked).into())
        },
    ),
    reads(
        "within(cells, budget)",
        "Some cells and all within so many side steps: a number, or the name of a stat of the token.",
        "unit.within(3)",
        |call| {
            let token = if let Value::Token(token) = call.get(0) { Some(*token) } else { None };
            Ok(call.rules().board.within(&call.cells(0)?, call.budget(1, token)?).into())
        },
    ),
    reads(
        "adjacent(cells)",
        "The cells that share a side or corner with some cells, less those.",
        "unit.adjacent()",
        |call| {
            let cells = call.cells(0)?;
            Ok((call.rules().board.adjacent(&cells) - &cells).into())
        },
    ),
    reads(
        "flood(from, cells)",
        "The part of some cells that side steps connect to a start.",
        r#"spot.flood("empty")"#,
        |call| Ok(call.rules().board.flood(&call.cells(0)?, &call.cells(1)?).into()),
    ),
    reads(
        "direction(from, to)",
        "The direction that points most nearly from one to the other.",
        "unit.direction(target)",
        |call| Ok(call.rules().board.direction(call.cell(0)?, call.cell(1)?).into()),
    ),
    reads(
        "ray(from, direction)",
        "The list of cells in a straight line to the edge, nearest first.",
        r#"unit.ray("north")"#,
        |call| Ok(call.rules().board.ray(call.cell(0)?, call.direction(1)?).collect()),
    ),
    reads(
        "footprint(card, cell, direction?)",
        "The cells a card would cover from its lowest corner, or nothing.",
        r#"card("tower").footprint(spot)"#,
        |call| {
            let size = call.size(0, 2)?;
            Ok(call.rules().board.block(call.cell(1)?, size).into())
        },
    ),
    reads(
        "fitting(card, cells, direction?)",
        "The corners from which a card lies wholly on some cells.",
        r#"card("tower").fitting("empty")"#,
        |call| {
            let size = call.size(0, 2)?;
            Ok(call.rules().board.block_corners(&call.cells(1)?, size).into())
        },
    ),
    reads(
        "covering(card, cells, direction?)",
        "The corners from which a card covers any of some cells.",
        r#"card("tower").covering(unit.adjacent())"#,
        |call| {
            let size = call.size(0, 2)?;
            Ok(call.rules().board.block_meeting(&call.cells(1)?, size).into())
        },
    ),
    reads(
        "sight()",
        "Terms for seeing: any clear line from inside one cell to inside another.",
        r#"sight().blocked_by("unit")"#,
        |_| Ok(Value::Sight(Arc::default())),
    ),
    reads(
        "with_cover(sight, cells)",
        "Cells that a line crosses as few of as it can.",
        r#"sight().with_cover("marsh")"#,
        |call| {
            let cells = call.cells(1)?;
            call.change_sight(|sight| sight.cover |= &cells)
        },
    ),
    reads(
        "from_centres(sight)",
        "Only the line between centres counts, and a corner does not block it.",
        "sight().from_centres()",
        |call| call.change_sight(|sight| sight.centres = true),
    ),
    reads(
        "cover(sight, from, to, range)",
        "The least cover on a clear line of at most that range; nothing if there is none.",
        r#"sight().with_cover("marsh").cover(unit, target, 5)"#,
        |call| {
            let (from, to, range) = (call.cells(1)?, call.cells(2)?, call.amount(3)?);
            Ok(call.best_line(&from, &to, range)?.map(|(cover, _)| cover).into())
        },
    ),
    reads(
        "line(sight, from, to, range)",
        "The cells between on that line, or nothing.",
        "sight().line(unit, target, 5)",
        |call| {
            let (from, to, range) = (call.cells(1)?, call.cells(2)?, call.amount(3)?);
            Ok(call.best_line(&from, &to, range)?.map(|(_, cells)| cells).into())
        },
    ),
    reads(
        "seen(sight, from, tokens, range)",
        "Those of some tokens to which there is such a line.",
        r#"sight().seen(unit, "enemy", 5)"#,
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

impl Call<'_> {
    fn size(&mut self, card: usize, facing: usize) -> Result<(u8, u8)> {
        let facing = self.optional(facing, |call, at| call.direction(at))?;
        Ok(self.rules()[self.card(card)?].footprint(facing))
    }

    pub(super) fn change_sight(&mut self, change: impl FnOnce(&mut Sight)) -> Result<Value> {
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
