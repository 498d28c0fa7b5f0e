//! Tries a selector of neighbours from many origins at once, a direction at a time.

use super::evaluator::Evaluator;
use super::scene::{Scene, View};
use super::selector::Selector;
use super::term::{Anchor, CellTest, Term};
use crate::board::{Bits, CellSet, Direction, sized};
use crate::state::PlayerId;
use crate::text::Result;
use smallvec::SmallVec;

/// The origins whose neighbour in one direction fits.
pub struct Step {
    /// What the step adds to a cell's number.
    pub by: i32,
    pub from: CellSet,
}

/// In the order of the cells that they lead to.
pub type Steps = SmallVec<[Step; 4]>;

impl Selector {
    #[inline]
    pub fn is_one_step(&self) -> bool {
        self.is_one_step
    }

    /// What [`Selector::cells`] finds from each of some cells. Only for one that [`Selector::is_one_step`].
    pub fn steps<S: Scene>(&self, scene: &mut S, player: PlayerId, origins: &CellSet) -> Result<Steps> {
        self.asking(scene, View::of(Some(player)), |evaluator| {
            let possible = self.plan.neighbour_bound(evaluator.forward()).unwrap_or(0);
            let mut steps = Steps::new();
            for direction in
                Direction::ALL.into_iter().filter(|&direction| possible >> direction as u8 & 1 == 1)
            {
                let offset = evaluator.scene.board().step_offset(direction);
                let from = sized!(evaluator.scene.board(), B => {
                    let reached = evaluator.scene.board().shift(&B::read(origins), offset);
                    let fitting = evaluator.narrow_towards(direction, &self.plan, None, reached)?;
                    evaluator.scene.board().shift(&fitting, offset.reversed()).into_set()
                });
                let by = evaluator.scene.board().cell_number_change(offset);
                steps.insert(steps.partition_point(|step| step.by < by), Step { by, from });
            }
            Ok(steps)
        })
    }
}

impl<S: Scene> Evaluator<'_, '_, S> {
    /// What [`Self::narrow`] does, for cells that each lie one step in a direction from their own origin.
    fn narrow_towards<B: Bits>(
        &mut self,
        direction: Direction,
        term: &Term,
        layer: Option<usize>,
        mut among: B,
    ) -> Result<B> {
        let mut found = B::default();
        match term {
            _ if among.is_empty() => {}
            Term::Cell(CellTest::Step(_, directions, Anchor::Origin)) => {
                if directions[self.forward()].contains(&direction) {
                    found = among;
                }
            }
            Term::All(terms) => {
                for term in terms {
                    among = self.narrow_towards(direction, term, layer, among)?;
                }
                found = among;
            }
            Term::Any(terms) => {
                for term in terms {
                    found = self.narrow_towards(direction, term, layer, among.clone() - &found)? | &found;
                }
            }
            Term::Not(term) => found = among.clone() - &self.narrow_towards(direction, term, layer, among)?,
            Term::Holding(term) => {
                for layer in 0..self.scene.state().tokens.layers() {
                    let occupied = among.clone().and(self.scene.state().tokens.occupied(layer));
                    found = found | &self.narrow_towards(direction, term, Some(layer), occupied)?;
                }
            }
            _ => found = self.narrow(term, layer, among)?,
        }
        Ok(found)
    }
}
