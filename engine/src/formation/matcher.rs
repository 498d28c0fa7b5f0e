//! Finds formations on the board by shifting and intersecting whole sets of cells.

use super::line::Line;
use super::pattern::{Layout, Variant};
use super::{Formation, Scene, Selector, View};
use crate::board::{Bits, Board, Cell, CellSet, Direction, Offset, sized};
use crate::state::{FormationId, Match, Member, PlayerId, RoleId};
use crate::text::{Problem, Result};
use smallvec::SmallVec;
use std::collections::BTreeSet;

/// The most arrangements that one search may look at.
pub(super) const MAX_ARRANGEMENTS: usize = 100_000;

/// Cells, each with the slot it fills.
pub(super) type Arrangement = SmallVec<[(Cell, usize); 4]>;
/// The cells that fit each slot.
pub(super) type Sets<B> = SmallVec<[B; 4]>;

/// Which cells of a formation's matches are wanted. By default, all of all of them.
#[derive(Clone, Copy, Default)]
pub struct Part<'a> {
    pub role: Option<RoleId>,
    /// Only matches that take in one of these.
    pub with: Option<&'a CellSet>,
}

/// The arrangement that comes closest to matching.
pub struct NearMiss<'a> {
    pub fitting: CellSet,
    /// Each cell that does not fit, with what it would have to hold.
    pub failing: Vec<(Cell, &'a Selector)>,
}

impl Formation {
    /// Visits each way that the formation can be turned, with the cells that then fit each slot.
    #[inline]
    fn each_turn<B: Bits, S: Scene>(
        &self,
        scene: &mut S,
        player: PlayerId,
        mut visit: impl FnMut(&Board, usize, &Sets<B>) -> Result<()>,
    ) -> Result<()> {
        let (mut sets, own) = (self.sets::<B, S>(scene, player)?, scene.forward(player));
        let (board, tokens) = (scene.board(), &scene.state().tokens);
        let Some(leader) = self.leader else { return visit(board, own.0.into(), &sets) };
        let leaders = sets[leader].clone().into_set();
        for turn in board.shape().rotations() {
            let is_turned = |&cell: &Cell| match tokens.top(cell).and_then(|id| tokens.get(id).facing) {
                Some(facing) => facing == board.shape().sides()[turn.0 as usize],
                None => turn == own,
            };
            sets[leader] = B::read(&leaders.iter().filter(is_turned).collect());
            visit(board, turn.0.into(), &sets)?;
        }
        Ok(())
    }

    #[inline]
    fn sets<B: Bits, S: Scene>(&self, scene: &mut S, player: PlayerId) -> Result<Sets<B>> {
        let mut sets = Sets::new();
        for slot in &self.slots {
            sets.push(slot.selector.bits(scene, View::of(Some(player)))?);
        }
        Ok(sets)
    }

    /// Every match for a player. The same cells in the same roles are one match.
    /// With `anchor`, only those that have that cell in that role, or in any role if it names none.
    pub fn matches<S: Scene>(
        &self,
        scene: &mut S,
        id: FormationId,
        player: PlayerId,
        anchor: Option<(Option<RoleId>, Cell)>,
    ) -> Result<Vec<Match>> {
        let mut arrangements = Vec::new();
        sized!(scene.board(), B => self.each_turn::<B, S>(scene, player, |board, turn, sets| {
            self.arrangements(board, turn, sets, &mut arrangements)
        }))?;
        let mut found: Vec<Vec<Member>> = Vec::with_capacity(arrangements.len());
        'arrangements: for cells in arrangements {
            let holds = |(role, at): (Option<RoleId>, Cell)| {
                cells.iter().any(|&(cell, slot)| {
                    cell == at && role.is_none_or(|role| self.slots[slot].role == Some(role))
                })
            };
            if !anchor.is_none_or(holds) {
                continue;
            }
            let mut members: Vec<Member> = Vec::with_capacity(cells.len());
            for (cell, slot) in cells {
                let (slot, layers) = (&self.slots[slot], scene.state().tokens.layers());
                let mut token = None;
                for layer in (0..layers).filter(|_| slot.selector.needs_token()) {
                    if let Some(here) = scene.state().tokens.at(layer, cell)
                        && (layers == 1 || slot.selector.fits(scene, View::of(Some(player)), here)?)
                    {
                        token = Some(here);
                        break;
                    }
                }
                // A token that covers several cells is still only one member.
                if token.is_some() && members.iter().any(|member| member.token == token) {
                    continue 'arrangements;
                }
                members.push(Member { cell, role: slot.role, token });
            }
            members.sort_unstable();
            found.push(members);
        }
        let order = |a: &[Member], b: &[Member]| {
            a.iter().map(|it| (it.cell, it.role)).cmp(b.iter().map(|it| (it.cell, it.role)))
        };
        found.sort_by(|a, b| order(a, b));
        found.dedup_by(|a, b| order(a, b).is_eq());
        Ok(found.into_iter().map(|members| Match { formation: id, player, members }).collect())
    }

    /// The cells that are a part of some match. Lists no matches unless it must.
    #[inline]
    pub fn cells<S: Scene>(&self, scene: &mut S, player: PlayerId, part: Part<'_>) -> Result<CellSet> {
        let is_group = matches!(&self.layout, Layout::Touching(slots) if slots.len() > 1);
        if is_group || !matches!(self.layout, Layout::Touching(_)) && !scene.state().tokens.large().is_empty()
        {
            return self.listed_cells(scene, player, part);
        }
        sized!(scene.board(), B => {
            let mut found = B::default();
            self.each_turn::<B, S>(scene, player, |board, turn, sets| {
                found = self.shifted_cells(board, turn, sets, part) | &found;
                Ok(())
            })?;
            Ok(found.into_set())
        })
    }

    fn listed_cells<S: Scene>(
        &self,
        scene: &mut S,
        player: PlayerId,
        Part { role, with }: Part<'_>,
    ) -> Result<CellSet> {
        let mut matches = self.matches(scene, FormationId::default(), player, None)?;
        matches.retain(|found| with.is_none_or(|with| found.cells().meets(with)));
        let members = matches.iter().flat_map(|found| &found.members);
        Ok(members.filter(|member| role.is_none() || member.role == role).map(|member| member.cell).collect())
    }

    #[inline]
    fn shifted_cells<B: Bits>(&self, board: &Board, facing: usize, sets: &Sets<B>, part: Part<'_>) -> B {
        let wanted = |slot: usize| part.role.is_none() || self.slots[slot].role == part.role;
        let (with, mut found) = (part.with.map(B::read), B::default());
        match &self.layout {
            Layout::Touching(_) if wanted(0) => {
                found = with.iter().fold(sets[0].clone(), |cells, with| cells & with)
            }
            Layout::Touching(_) => {}
            Layout::Picture(variants) => {
                for variant in &variants[facing] {
                    let mut origins = origins(board, variant, sets);
                    if let Some(with) = &with {
                        origins = variant
                            .iter()
                            .fold(B::default(), |all, &(by, _)| all | &board.slide(with, by.reversed()))
                            & &origins;
                    }
                    for &(by, _) in variant.iter().filter(|cell| wanted(cell.1)) {
                        found = found | &board.shift(&origins, by);
                    }
                }
            }
            Layout::Line(runs, ways) => {
                let mut each_run = Sets::new();
                let only_starts = with.is_none() && !runs[1..].iter().any(|run| wanted(run.slot));
                // A line that reads the same from both ends covers the same cells either way.
                let ends = || runs.iter().zip(runs.iter().rev());
                let is_even = ends().all(|(a, b)| (a.slot, a.repeats) == (b.slot, b.repeats));
                let is_new = |&&way: &&Direction| {
                    !is_even || way < way.opposite() || !ways[facing].contains(&way.opposite())
                };
                for by in ways[facing].iter().filter(is_new).map(|&way| board.step_offset(way)) {
                    let line = Line { board, runs, by };
                    let misses = |with: &B, each_run: &[B]| {
                        each_run.iter().all(|cells| (cells.clone() & with).is_empty())
                    };
                    if !line.completable(sets, &mut each_run)
                        || with.as_ref().is_some_and(|with| misses(with, &each_run))
                    {
                        continue;
                    }
                    if !only_starts {
                        line.keep_begun(&mut each_run);
                    }
                    with.iter().for_each(|with| line.keep_through(with, &mut each_run));
                    for (_, cells) in runs.iter().zip(&each_run).filter(|(run, _)| wanted(run.slot)) {
                        found = found | cells;
                    }
                }
            }
        }
        found
    }

    /// The arrangement with the fewest cells that do not fit, if the shape fits on the board at all.
    pub fn nearest_miss<S: Scene>(&self, scene: &mut S, player: PlayerId) -> Result<Option<NearMiss<'_>>> {
        let (mut best, tokens): (Option<(_, _, _)>, _) = (None, scene.state().tokens.clone());
        self.each_turn(scene, player, |board, turn, sets: &Sets<CellSet>| {
            for cells in self.attempts(board, turn, sets) {
                let (fitting, failing): (Vec<_>, Vec<_>) =
                    cells.into_iter().partition(|&(cell, slot)| sets[slot].contains(cell));
                let in_place = fitting.iter().filter(|(cell, _)| tokens.top(*cell).is_some()).count();
                let merit = (failing.len(), std::cmp::Reverse(in_place));
                if best.as_ref().is_none_or(|(best, ..)| merit < *best) {
                    best = Some((merit, fitting, failing));
                }
            }
            Ok(())
        })?;
        Ok(best.map(|(_, fitting, failing)| NearMiss {
            fitting: fitting.into_iter().map(|(cell, _)| cell).collect(),
            failing: failing.into_iter().map(|(cell, slot)| (cell, &self.slots[slot].selector)).collect(),
        }))
    }

    /// The shape laid on every cell of the board, whether or not it fits what is there.
    fn attempts(&self, board: &Board, facing: usize, sets: &Sets<CellSet>) -> Vec<Arrangement> {
        let variants: Vec<Variant> = match &self.layout {
            Layout::Picture(variants) => variants[facing].clone(),
            Layout::Line(runs, ways) => {
                let along = |by: Offset| {
                    runs.iter()
                        .zip(0..)
                        .map(|(run, n)| (Offset { files: by.files * n, ranks: by.ranks * n }, run.slot))
                        .collect()
                };
                ways[facing].iter().map(|&way| along(board.step_offset(way))).collect()
            }
            Layout::Touching(_) => Vec::new(),
        };
        let mut tries: Vec<Arrangement> = Vec::new();
        for origin in board.all().iter() {
            let place = |variant: &Variant| {
                variant
                    .iter()
                    .map(|&(by, slot)| Some((board.moved(origin, by)?, slot)))
                    .collect::<Option<Arrangement>>()
            };
            tries.extend(variants.iter().filter_map(place));
            if let Layout::Touching(slots) = &self.layout {
                tries.extend(nearest_group(board, slots, sets, origin));
            }
        }
        tries
    }

    fn arrangements<B: Bits>(
        &self,
        board: &Board,
        facing: usize,
        sets: &Sets<B>,
        found: &mut Vec<Arrangement>,
    ) -> Result<()> {
        if sets.iter().any(B::is_empty) {
            return Ok(());
        }
        let complete = match &self.layout {
            Layout::Picture(variants) => variants[facing].iter().all(|variant| {
                let place = |origin| {
                    variant.iter().filter_map(|&(by, slot)| Some((board.moved(origin, by)?, slot))).collect()
                };
                found.extend(origins(board, variant, sets).into_set().iter().map(place));
                found.len() <= MAX_ARRANGEMENTS
            }),
            Layout::Line(runs, ways) => ways[facing].iter().all(|&way| {
                let (line, mut onward) = (Line { board, runs, by: board.step_offset(way) }, Sets::new());
                !line.completable(sets, &mut onward)
                    || onward[0]
                        .clone()
                        .into_set()
                        .iter()
                        .all(|start| line.follow(&onward, 0, start, &mut Arrangement::new(), found))
            }),
            Layout::Touching(slots) => groups(board, slots, &sets.iter().cloned().map(B::into_set).collect())
                .map(|groups| found.extend(groups))
                .is_some(),
        };
        if complete {
            return Ok(());
        }
        Err(Problem::new(format!("this formation can be arranged in more than {MAX_ARRANGEMENTS} ways here"))
            .at(self.text.span)
            .hint("give it fewer members, or narrower selectors"))
    }
}

/// The cells on which a picture's first cell can lie.
#[inline]
fn origins<B: Bits>(board: &Board, variant: &Variant, sets: &Sets<B>) -> B {
    variant
        .iter()
        .fold(B::read(board.all()), |origins, &(by, slot)| origins & &board.slide(&sets[slot], by.reversed()))
}

/// The slots of which a group still lacks a member, each once.
fn unfilled<'a>(slots: &'a [usize], group: &'a Arrangement) -> impl Iterator<Item = usize> + 'a {
    let runs = slots.chunk_by(|a, b| a == b);
    runs.filter(|run| group.iter().filter(|member| member.1 == run[0]).count() < run.len()).map(|run| run[0])
}

/// The connected groups that fill the slots, grown a member at a time. `None` if there are too many.
fn groups(board: &Board, slots: &[usize], sets: &Sets<CellSet>) -> Option<BTreeSet<Arrangement>> {
    let rarest = slots.iter().copied().min_by_key(|&slot| sets[slot].len())?;
    let mut groups: BTreeSet<Arrangement> =
        sets[rarest].iter().map(|cell| smallvec::smallvec![(cell, rarest)]).collect();
    for _ in 1..slots.len() {
        let mut larger = BTreeSet::new();
        for group in &groups {
            let cells: CellSet = group.iter().map(|member| member.0).collect();
            let around = board.adjacent(&cells) - &cells;
            for slot in unfilled(slots, group) {
                for cell in (&around & &sets[slot]).iter() {
                    let mut grown = group.clone();
                    grown.insert(grown.partition_point(|member| member.0 < cell), (cell, slot));
                    larger.insert(grown);
                }
            }
            if larger.len() > MAX_ARRANGEMENTS {
                return None;
            }
        }
        groups = larger;
    }
    Some(groups)
}

/// A group grown from one cell, taking a member that fits wherever there is one.
fn nearest_group(board: &Board, slots: &[usize], sets: &Sets<CellSet>, start: Cell) -> Option<Arrangement> {
    let mut group = Arrangement::new();
    let mut around = CellSet::of(start);
    while group.len() < slots.len() {
        let fitting = unfilled(slots, &group).find_map(|slot| Some(((&around & &sets[slot]).first()?, slot)));
        let next = fitting.or_else(|| around.first().zip(unfilled(slots, &group).next()))?;
        group.push(next);
        let cells: CellSet = group.iter().map(|member| member.0).collect();
        around = board.adjacent(&cells) - &cells;
    }
    Some(group)
}
