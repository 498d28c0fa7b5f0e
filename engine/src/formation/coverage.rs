//! Finds the cells that a formation's matches cover, by shifting and intersecting whole sets of cells.

use super::arrangement::{Sets, picture_origins};
use super::layout::{Formation, Layout, Run, Variant};
use super::line::LineMatcher;
use super::scene::{Part, Scene};
use crate::board::{Bits, Board, CellSet, Direction, sized};
use crate::state::{FormationId, PlayerId, RoleId};
use crate::text::Result;
use crate::work::Meter;

impl Formation {
    /// The cells that are a part of some match. Lists no matches unless it must.
    #[inline]
    pub fn cells<S: Scene>(&self, scene: &mut S, player: PlayerId, part: Part<'_>) -> Result<CellSet> {
        let must_list = match &self.layout {
            Layout::Touching(slots) => slots.len() > 1,
            // Sets of cells cannot tell that two cells hold the same token.
            Layout::Picture(_) | Layout::Line { .. } => !scene.state().tokens.large().is_empty(),
        };
        if must_list {
            return self.listed_cells(scene, player, part);
        }
        sized!(scene.board(), B => {
            let mut found = B::default();
            self.each_rotation::<B, S>(scene, player, |board, meter, rotation, slot_cells| {
                found = self.shifted_cells::<B>(board, meter, rotation, slot_cells, part) | &found;
                Ok(())
            })?;
            Ok(found.into_set())
        })
    }

    fn listed_cells<S: Scene>(&self, scene: &mut S, player: PlayerId, part: Part<'_>) -> Result<CellSet> {
        let mut cells = CellSet::EMPTY;
        for found in self.matches(scene, FormationId::default(), player, None)? {
            if part.with.is_some_and(|with| !found.cells().meets(with)) {
                continue;
            }
            for member in &found.members {
                if part.role.is_none() || member.role == part.role {
                    cells.insert(member.cell);
                }
            }
        }
        Ok(cells)
    }

    #[inline]
    fn shifted_cells<B: Bits>(
        &self,
        board: &Board,
        meter: &Meter,
        rotation: usize,
        slot_cells: &[B],
        part: Part<'_>,
    ) -> B {
        let search = CoverageSearch {
            formation: self,
            board,
            meter,
            slot_cells,
            role: part.role,
            with: part.with.map(B::read),
        };
        match &self.layout {
            Layout::Touching(_) => search.single_member(),
            Layout::Picture(variants) => search.picture(&variants[rotation]),
            Layout::Line { runs, shorter, directions } => {
                let mut found = B::default();
                for runs in std::iter::once(runs).chain(shorter) {
                    found = found | &search.line(runs, &directions[rotation]);
                }
                found
            }
        }
    }
}

/// A search for the cells of one [`Part`] of a formation, in one rotation.
struct CoverageSearch<'a, B> {
    formation: &'a Formation,
    board: &'a Board,
    meter: &'a Meter,
    slot_cells: &'a [B],
    role: Option<RoleId>,
    with: Option<B>,
}

impl<B: Bits> CoverageSearch<'_, B> {
    #[inline(always)]
    fn wants(&self, slot: usize) -> bool {
        self.formation.slot_has_role(slot, self.role)
    }

    #[inline(always)]
    fn single_member(&self) -> B {
        if !self.wants(0) {
            return B::default();
        }
        let cells = self.slot_cells[0].clone();
        match &self.with {
            Some(with) => cells & with,
            None => cells,
        }
    }

    #[inline(always)]
    fn picture(&self, variants: &[Variant]) -> B {
        let mut found = B::default();
        for variant in variants {
            let mut origins = picture_origins(self.board, variant, self.slot_cells);
            if let Some(with) = &self.with {
                let mut covering = B::default();
                for cell in variant {
                    covering = covering | &self.board.slide(with, cell.offset.reversed());
                }
                origins = covering & &origins;
            }
            for cell in variant {
                if self.wants(cell.slot) {
                    found = found | &self.board.shift(&origins, cell.offset);
                }
            }
        }
        found
    }

    #[inline(always)]
    fn line(&self, runs: &[Run], directions: &[Direction]) -> B {
        let mut found = B::default();
        let mut run_cells: Sets<B> = Sets::new();
        // A cell of the first run from which the rest can be completed is in a whole line already.
        let only_first_run = self.with.is_none() && !runs[1..].iter().any(|run| self.wants(run.slot));
        for &direction in directions {
            let line = LineMatcher {
                board: self.board,
                meter: self.meter,
                runs,
                step: self.board.step_offset(direction),
            };
            if !line.find_completable(self.slot_cells, &mut run_cells) {
                continue;
            }
            if let Some(with) = &self.with
                && run_cells.iter().all(|cells| (cells.clone() & with).is_empty())
            {
                continue;
            }
            if !only_first_run {
                line.keep_whole_lines(&mut run_cells);
            }
            if let Some(with) = &self.with {
                line.keep_lines_through(with, &mut run_cells);
            }
            for (run, cells) in runs.iter().zip(&run_cells) {
                if self.wants(run.slot) {
                    found = found | cells;
                }
            }
        }
        found
    }
}
