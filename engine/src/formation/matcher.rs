//! Finds formations on the board by shifting and intersecting whole sets of cells.

use super::pattern::{Layout, Run, Variant};
use super::{Formation, Scene, Selector, View};
use crate::board::{Board, Cell, CellSet, Offset};
use crate::state::{FormationId, Match, Member, PlayerId, RoleId};
use crate::text::{Problem, Result};
use smallvec::SmallVec;
use std::collections::BTreeSet;

/// The most arrangements that one search may look at.
const MAX_ARRANGEMENTS: usize = 100_000;

/// Cells, each with the slot it fills.
type Arrangement = SmallVec<[(Cell, usize); 4]>;
type Sets = SmallVec<[CellSet; 3]>;

/// The arrangement that comes closest to matching.
pub struct NearMiss<'a> {
    pub fitting: CellSet,
    /// Each cell that does not fit, with what it would have to hold.
    pub failing: Vec<(Cell, &'a Selector)>,
}

impl Formation {
    fn sets<S: Scene>(&self, scene: &mut S, player: PlayerId) -> Result<Sets> {
        self.slots.iter().map(|slot| slot.selector.cells(scene, View::of(Some(player)))).collect()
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
        let sets = self.sets(scene, player)?;
        let mut found: Vec<Vec<Member>> = Vec::new();
        'arrangements: for cells in self.arrangements(scene.board(), scene.forward(player).0, &sets)? {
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

    /// The cells that fill a role, or any part, in some match. Lists no matches unless it must.
    pub fn cells<S: Scene>(&self, scene: &mut S, player: PlayerId, role: Option<RoleId>) -> Result<CellSet> {
        let wanted = |slot: usize| role.is_none() || self.slots[slot].role == role;
        let listed = matches!(&self.layout, Layout::Touching(slots) if slots.len() > 1);
        if listed || !scene.state().tokens.large().is_empty() {
            let matches = self.matches(scene, FormationId::default(), player, None)?;
            let members = matches.iter().flat_map(|found| &found.members);
            return Ok(members
                .filter(|member| role.is_none() || member.role == role)
                .map(|member| member.cell)
                .collect());
        }
        if let Layout::Touching(_) = self.layout {
            let cells = wanted(0).then(|| self.slots[0].selector.cells(scene, View::of(Some(player))));
            return cells.unwrap_or(Ok(CellSet::EMPTY));
        }
        let sets = self.sets(scene, player)?;
        let (board, facing) = (scene.board(), scene.forward(player).0 as usize);
        let mut found = CellSet::EMPTY;
        match &self.layout {
            Layout::Touching(_) => {}
            Layout::Picture(variants) => {
                for variant in &variants[facing] {
                    let origins = origins(board, variant, &sets);
                    for &(by, _) in variant.iter().filter(|cell| wanted(cell.1)) {
                        found |= &board.shift(&origins, by);
                    }
                }
            }
            Layout::Line(runs, ways) => {
                for by in ways[facing].iter().map(|&way| board.step_offset(way)) {
                    let Some(onward) = completable(board, runs, by, &sets) else { continue };
                    let mut here = onward[0].clone();
                    for (run, completable) in runs.iter().zip(&onward) {
                        here &= completable;
                        if run.repeats {
                            here = extend(board, here, by, completable);
                        }
                        if wanted(run.slot) {
                            found |= &here;
                        }
                        here = board.shift(&here, by);
                    }
                }
            }
        }
        Ok(found)
    }

    /// The arrangement with the fewest cells that do not fit, if the shape fits on the board at all.
    pub fn nearest_miss<S: Scene>(&self, scene: &mut S, player: PlayerId) -> Result<Option<NearMiss<'_>>> {
        let sets = self.sets(scene, player)?;
        let (board, facing) = (scene.board(), scene.forward(player).0 as usize);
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
                tries.extend(nearest_group(board, slots, &sets, origin));
            }
        }
        let fits = |&(cell, slot): &(Cell, usize)| sets[slot].contains(cell);
        let occupied = |cell: Cell| scene.state().tokens.top(cell).is_some();
        let best = tries.into_iter().min_by_key(|cells| {
            let tokens_in_place = cells.iter().filter(|cell| fits(cell) && occupied(cell.0)).count();
            (cells.iter().filter(|cell| !fits(cell)).count(), std::cmp::Reverse(tokens_in_place))
        });
        Ok(best.map(|cells| NearMiss {
            fitting: cells.iter().filter(|cell| fits(cell)).map(|cell| cell.0).collect(),
            failing: cells
                .iter()
                .filter(|cell| !fits(cell))
                .map(|&(cell, slot)| (cell, &self.slots[slot].selector))
                .collect(),
        }))
    }

    fn arrangements(&self, board: &Board, facing: u8, sets: &Sets) -> Result<Vec<Arrangement>> {
        let mut found = Vec::new();
        if sets.iter().any(CellSet::is_empty) {
            return Ok(found);
        }
        let complete = match &self.layout {
            Layout::Picture(variants) => variants[facing as usize].iter().all(|variant| {
                let place = |origin| {
                    variant.iter().filter_map(|&(by, slot)| Some((board.moved(origin, by)?, slot))).collect()
                };
                found.extend(origins(board, variant, sets).iter().map(place));
                found.len() <= MAX_ARRANGEMENTS
            }),
            Layout::Line(runs, ways) => ways[facing as usize].iter().all(|&way| {
                let by = board.step_offset(way);
                let Some(onward) = completable(board, runs, by, sets) else { return true };
                let line = LineSearch { board, runs, by, onward: &onward };
                onward[0].iter().all(|start| line.follow(0, start, &mut Arrangement::new(), &mut found))
            }),
            Layout::Touching(slots) => {
                groups(board, slots, sets).map(|groups| found.extend(groups)).is_some()
            }
        };
        if complete {
            return Ok(found);
        }
        Err(Problem::new(format!("this formation can be arranged in more than {MAX_ARRANGEMENTS} ways here"))
            .at(self.text.span)
            .hint("give it fewer members, or narrower selectors"))
    }
}

/// The cells on which a picture's first cell can lie.
fn origins(board: &Board, variant: &Variant, sets: &Sets) -> CellSet {
    variant
        .iter()
        .fold(board.all().clone(), |origins, &(by, slot)| origins & &board.shift(&sets[slot], by.reversed()))
}

/// `cells`, and all that can be reached from them by repeating a step inside `through`.
fn extend(board: &Board, mut cells: CellSet, by: Offset, through: &CellSet) -> CellSet {
    let mut edge = cells.clone();
    while !edge.is_empty() {
        edge = (board.shift(&edge, by) & through) - &cells;
        cells |= &edge;
    }
    cells
}

/// For each run of a line, the cells in it from which the rest can be completed. `None` if none can.
fn completable(board: &Board, runs: &[Run], by: Offset, sets: &Sets) -> Option<SmallVec<[CellSet; 4]>> {
    let mut onward: SmallVec<[CellSet; 4]> = SmallVec::new();
    for run in runs.iter().rev() {
        let fits = &sets[run.slot];
        let mut cells =
            onward.last().map_or_else(|| fits.clone(), |next| board.shift(next, by.reversed()) & fits);
        if cells.is_empty() {
            return None;
        }
        if run.repeats {
            cells = extend(board, cells, by.reversed(), fits);
        }
        onward.push(cells);
    }
    onward.reverse();
    Some(onward)
}

struct LineSearch<'a> {
    board: &'a Board,
    runs: &'a [Run],
    by: Offset,
    onward: &'a [CellSet],
}

impl LineSearch<'_> {
    /// Lists the lines that go on with `cell` in run `index`. Returns false once there are too many.
    fn follow(&self, index: usize, cell: Cell, line: &mut Arrangement, found: &mut Vec<Arrangement>) -> bool {
        line.push((cell, self.runs[index].slot));
        if index + 1 == self.runs.len() {
            found.push(line.clone());
        }
        let next = self.board.moved(cell, self.by);
        let indices = [index + 1].into_iter().chain(self.runs[index].repeats.then_some(index));
        let within_limit = found.len() <= MAX_ARRANGEMENTS
            && indices.into_iter().all(|index| match (next, self.onward.get(index)) {
                (Some(next), Some(cells)) if cells.contains(next) => self.follow(index, next, line, found),
                _ => true,
            });
        line.pop();
        within_limit
    }
}

/// The slots of which a group still lacks a member, each once.
fn unfilled<'a>(slots: &'a [usize], group: &'a Arrangement) -> impl Iterator<Item = usize> + 'a {
    let runs = slots.chunk_by(|a, b| a == b);
    runs.filter(|run| group.iter().filter(|member| member.1 == run[0]).count() < run.len()).map(|run| run[0])
}

/// The connected groups that fill the slots, grown a member at a time. `None` if there are too many.
fn groups(board: &Board, slots: &[usize], sets: &Sets) -> Option<BTreeSet<Arrangement>> {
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
fn nearest_group(board: &Board, slots: &[usize], sets: &Sets, start: Cell) -> Option<Arrangement> {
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
