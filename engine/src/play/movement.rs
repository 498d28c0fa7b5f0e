//! Moves tokens: straight to a cell, along a route one cell at a time, or by a push.

use super::{Destination, Heard, Play};
use crate::board::{Cell, CellSet, Direction, Route};
use crate::pack::{Topic, built_in};
use crate::state::*;
use crate::text::{Problem, Result};

impl Play<'_> {
    /// Moves a token straight to a cell, from the board or from off it, unless a hook prevents it.
    pub fn move_to(&mut self, id: TokenId, to: Cell) -> Result<bool> {
        let token = *self.state.tokens.get(id);
        let heard = match (token.place, token.cell) {
            (Place::Gone, _) => return Ok(false),
            (Place::Board | Place::Passing, from) => {
                self.raise(built_in::MOVED, || vec![id.into(), from.into(), to.into()])?
            }
            (place, _) => {
                let arriving = if let Place::Pile(..) = place { self.fresh(token) } else { token };
                let outer = std::mem::replace(
                    &mut self.run.unveiled,
                    (arriving.seen_by == SeenBy::All).then_some(id),
                );
                let heard = self.raise(built_in::UNLOADED, || vec![id.into(), to.into()]);
                self.run.unveiled = outer;
                heard?
            }
        };
        if let Heard::Cancelled(_) = heard {
            return Ok(false);
        }
        self.relocate(id, Destination::Cell(to)).map(|()| true)
    }

    fn steps_are_watched(&self, id: TokenId) -> bool {
        let (event, values) = (&self.rules[built_in::STEPPED], [id.into()]);
        !self.listeners(Topic::Before(built_in::STEPPED), event.before, &values).is_empty()
            || !self.listeners(Topic::After(built_in::STEPPED), event.after, &values).is_empty()
    }

    /// Moves a token along a route. If some trait listens for steps, the move goes on the agenda
    /// and enters its cells one at a time, so that it can be stopped.
    pub fn walk(&mut self, id: TokenId, route: &Route, to: Cell, budget: u32) -> Result<()> {
        self.trace_route(route, to, budget);
        if !self.steps_are_watched(id) {
            return self.move_to(id, to).map(drop);
        }
        let board = &self.rules.board;
        let (path, _) = route.path(board, to, budget)?.ok_or_else(|| {
            Problem::new(format!("there is no route from {} to {}", board.name(route.start), board.name(to)))
        })?;
        self.set_off(Walk::new(id, route.start, path, route.stopless(board)));
        Ok(())
    }

    /// Notes the way to a cell, open or not, if someone is asking to see it.
    #[inline]
    pub fn trace_route(&mut self, route: &Route, to: Cell, budget: u32) {
        if let Some(lines) = &mut self.run.lines {
            let open = Route { blocked: &route.blocked - &CellSet::of(to), ..route.clone() };
            let path = open
                .path(&self.rules.board, to, budget)
                .ok()
                .flatten()
                .map(|(cells, _)| cells.into_iter().collect());
            lines.extend(path.map(|path| [CellSet::of(route.start), CellSet::of(to), path]));
        }
    }

    fn set_off(&mut self, walk: Walk) {
        self.run.pushed.push(Item::Walk(Box::new(walk)));
    }

    /// Ends a token's move where it is, or on the last cell where it could stop.
    pub fn halt(&mut self, id: TokenId) {
        for item in self.run.pushed.iter_mut().chain(&mut self.state.agenda) {
            if let Item::Walk(walk) = item
                && walk.token == id
            {
                walk.ahead.clear();
            }
        }
    }

    fn is_free_for(&self, id: TokenId, cell: Cell) -> bool {
        self.state.tokens.room(&self.rules.board, self.state.tokens.get(id), cell).is_some()
    }

    /// Whether a walking token is still where its last step left it.
    fn is_under_way(&self, walk: &Walk) -> bool {
        let token = self.state.tokens.get(walk.token);
        matches!(token.place, Place::Board | Place::Passing) && token.cell == Some(walk.at)
    }

    fn last_stop(&self, walk: &Walk) -> Result<Cell> {
        walk.stops.iter().copied().rfind(|&cell| self.is_free_for(walk.token, cell)).ok_or_else(|| {
            Problem::new(format!(
                "{} was stopped with nowhere to stand",
                self.speaker().describe(&walk.token.into())
            ))
        })
    }

    /// Ends a move that will not be finished, with no event.
    pub(super) fn abandon(&mut self, walk: &Walk) -> Result<()> {
        if self.is_under_way(walk) {
            let stop = self.last_stop(walk)?;
            self.state.tokens.update(&self.rules.board, walk.token, |token| {
                (token.place, token.cell) = (Place::Board, Some(stop))
            });
        }
        Ok(())
    }

    /// Takes the next step of a move, or finishes it.
    pub(super) fn step(&mut self, mut walk: Box<Walk>) -> Result<()> {
        let id = walk.token;
        if !self.is_under_way(&walk) {
            return Ok(());
        }
        self.run.player = self.state.tokens.get(id).owner.or(self.run.player);
        if let Some(cell) = walk.ahead.pop() {
            // The walk waits where `halt` can find it, and a hook may do anything to the token.
            let position = self.run.pushed.len();
            self.run.pushed.push(Item::Walk(walk));
            let heard = self.raise(built_in::STEPPED, || vec![id.into(), cell.into()])?;
            walk = match self.run.pushed.remove(position) {
                Item::Walk(walk) if self.is_under_way(&walk) => walk,
                _ => return Ok(()),
            };
            if !matches!(heard, Heard::Cancelled(_)) {
                let place = if self.is_free_for(id, cell) { Place::Board } else { Place::Passing };
                walk.stops
                    .extend((place == Place::Board && !walk.no_stopping.contains(cell)).then_some(cell));
                walk.at = cell;
                self.run.pushed.push(Item::Walk(walk));
                return self.reshape(id, |token| (token.place, token.cell) = (place, Some(cell)));
            }
        }
        let stop = self.last_stop(&walk)?;
        // Told as a move from where it began, though by now it is all but there.
        self.state.tokens.update(&self.rules.board, id, |token| {
            (token.place, token.cell) = (Place::Passing, Some(walk.from))
        });
        let undone = stop != walk.from
            && matches!(
                self.raise(built_in::MOVED, || vec![id.into(), walk.from.into(), stop.into()])?,
                Heard::Cancelled(_)
            );
        if self.state.tokens.get(id).place != Place::Passing {
            return Ok(());
        }
        let end = if undone && self.is_free_for(id, walk.from) { walk.from } else { stop };
        self.relocate(id, Destination::Cell(end))?;
        match walk.collision {
            Some((at, obstacle, steps)) if at == end => self.collide(id, obstacle, steps),
            _ => Ok(()),
        }
    }

    fn collide(&mut self, id: TokenId, obstacle: Option<TokenId>, steps: usize) -> Result<()> {
        self.raise(built_in::COLLIDED, || vec![id.into(), obstacle.into(), steps.into()]).map(drop)
    }

    /// Pushes a token up to `distance` cells in a straight line. Returns how far it went before it
    /// met the edge, a blocked cell or another token, which is a collision.
    pub fn push(&mut self, id: TokenId, way: Direction, distance: usize, blocked: &CellSet) -> Result<usize> {
        if distance == 0 || self.state.tokens.get(id).place != Place::Board {
            return Ok(0);
        }
        let distance = match self.raise(built_in::PUSHED, || vec![id.into(), way.into(), distance.into()])? {
            Heard::Cancelled(_) => return Ok(0),
            heard => self.changed_number(heard, 2, distance as i64)?.max(0) as usize,
        };
        let (board, token) = (&self.rules.board, *self.state.tokens.get(id));
        let (Place::Board, Some(from)) = (token.place, token.cell) else { return Ok(0) };
        let blocked = blocked - &self.state.tokens.cells(board, id);
        let fits = |&cell: &Cell| {
            self.state.tokens.room(board, &token, cell).is_some_and(|cells| !cells.meets(&blocked))
        };
        let path: Vec<Cell> = board.ray(from, way).take(distance).take_while(fits).collect();
        let (to, moved) = (path.last().copied().unwrap_or(from), path.len());
        let next = board.step(to, way).and_then(|corner| board.block(corner, token.size)).unwrap_or_default();
        let obstacle = next
            .iter()
            .filter_map(|cell| self.state.tokens.at(token.layer.into(), cell))
            .find(|&other| other != id);
        let collision = (moved < distance).then_some((to, obstacle, distance - moved));
        if moved > 0 && self.steps_are_watched(id) {
            self.set_off(Walk { collision, ..Walk::new(id, from, path, CellSet::EMPTY) });
        } else if moved > 0 && !self.move_to(id, to)? {
            return Ok(0);
        } else if let Some((_, obstacle, steps)) = collision {
            self.collide(id, obstacle, steps)?;
        }
        Ok(moved)
    }
}
