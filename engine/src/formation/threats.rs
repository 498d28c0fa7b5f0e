//! Works out a `cells` stat for many tokens at once, and what a move would do to a selector such as
//! `my king in attacks of enemy` without making the move.
//!
//! Both need stats that are [plain reaches](Term::is_plain_reach), and tokens that sets of cells describe in
//! full. Otherwise a stat is read token by token, and a move must be tried out.

use super::evaluator::Evaluator;
use super::scene::{PlainArea, Scene, View};
use super::selector::Selector;
use super::term::{Anchor, CellTest, Field, Term};
use crate::board::{Bits, Cell, CellSet, sized};
use crate::state::{Bearer, PlayerId, StatId, Tokens, Value};
use crate::text::Result;
use crate::work::cost;
use smallvec::SmallVec;

/// Some tokens of one card and one owner, which all reach alike.
struct Band<'s, B> {
    cells: B,
    reach: &'s Term,
    forward: usize,
}

type Bands<'s, B> = SmallVec<[Band<'s, B>; 8]>;

/// Whether each token in play has one cell of the only layer to itself, and none has a facing.
fn stand_singly(tokens: &Tokens) -> bool {
    tokens.layers() == 1
        && !tokens.may_have_facing()
        && tokens.large().is_empty()
        && tokens.alive().len() == tokens.occupied(0).len()
}

/// The stat and the tokens of `in STAT of TOKENS`.
fn area_of_tokens(term: &Term) -> Option<(StatId, &Term)> {
    match term {
        Term::Cell(CellTest::Area(stat, Anchor::Tokens(tokens))) => Some((*stat, &**tokens)),
        _ => None,
    }
}

impl Selector {
    /// Whether it asks for some tokens `in STAT of` some others, and of both only what and whose they are.
    pub fn is_threat(&self) -> bool {
        let is_identity = |term: &Term| term.is_steady(&|_| false);
        let others: Vec<&Term> = self.term.parts().iter().filter(|&part| !is_identity(part)).collect();
        let [only] = others[..] else { return false };
        self.needs_token && area_of_tokens(only).is_some_and(|(_, tokens)| is_identity(tokens))
    }

    /// Those of some cells to which the token on `from` could move, taking what is there, and leave no token
    /// that fits. `None` if the moves must be tried out. Only for a selector that [`Selector::is_threat`].
    pub fn safe_cells<S: Scene>(
        &self,
        scene: &mut S,
        player: PlayerId,
        from: Cell,
        among: &CellSet,
    ) -> Result<Option<CellSet>> {
        if !stand_singly(&scene.state().tokens) {
            return Ok(None);
        }
        self.asking(scene, View::of(Some(player)), |evaluator| {
            sized!(evaluator.scene.board(), B => evaluator.keep_safe::<B>(&self.term, from, among))
        })
    }
}

impl<S: Scene> Evaluator<'_, '_, S> {
    fn keep_safe<B: Bits>(&mut self, threat: &Term, from: Cell, among: &CellSet) -> Result<Option<CellSet>> {
        let Some((stat, attacking)) = threat.parts().iter().find_map(area_of_tokens) else { return Ok(None) };
        let occupied = self.occupied::<B>();
        let mut targets = occupied.clone();
        for part in threat.parts() {
            if area_of_tokens(part).is_none() {
                targets = self.narrow(part, Some(0), targets)?;
            }
        }
        let attackers = self.narrow(attacking, Some(0), occupied.clone())?;
        if attackers.contains(from) {
            return Ok(None);
        }
        let Some(bands) = self.bands(stat, &attackers) else { return Ok(None) };
        let is_target = targets.contains(from);
        let staying = targets - &B::of(from);
        let lifted = occupied - &B::of(from);
        // Wherever the token lands, it can only block a line or take an attacker.
        if !is_target && (self.reach_of_all(&bands, &B::default(), &lifted) & &staying).is_empty() {
            return Ok(Some(among.clone()));
        }
        let mut safe = CellSet::EMPTY;
        for cell in among.iter() {
            self.scene.meter().spend(cost::VISIT)?;
            let landing = B::of(cell);
            let targets = if is_target { staying.clone() | &landing } else { staying.clone() - &landing };
            if (self.reach_of_all(&bands, &landing, &(lifted.clone() | &landing)) & &targets).is_empty() {
                safe.insert(cell);
            }
        }
        Ok(Some(safe))
    }

    /// The cells in a stat of any token of an anchor that is a selector.
    #[inline(never)]
    pub fn area_of_each(&mut self, stat: StatId, anchor: &Anchor) -> Result<CellSet> {
        if let Anchor::Tokens(term) = anchor
            && let Some(cells) = sized!(self.scene.board(), B => self.area_at_once::<B>(stat, term))?
        {
            return Ok(cells);
        }
        let mut found = CellSet::EMPTY;
        for id in self.anchor_tokens(anchor)? {
            self.scene.meter().spend(cost::VISIT + self.scene.board().set_cost())?;
            if let Value::Cells(cells) = self.scene.read(Bearer::Token(id), Field::Stat(stat))? {
                found |= &cells;
            }
        }
        Ok(found)
    }

    fn area_at_once<B: Bits>(&mut self, stat: StatId, tokens: &Term) -> Result<Option<CellSet>> {
        if !stand_singly(&self.scene.state().tokens) {
            return Ok(None);
        }
        let occupied = self.occupied::<B>();
        let bearers = self.narrow(tokens, Some(0), occupied.clone())?;
        let Some(bands) = self.bands(stat, &bearers) else { return Ok(None) };
        let reached = self.reach_of_all(&bands, &B::default(), &occupied);
        self.scene.meter().spend(cost::STEP)?;
        Ok(Some(reached.into_set()))
    }

    /// The tokens on some cells, by card and owner. `None` unless the stat of each is a plain reach.
    fn bands<B: Bits>(&self, stat: StatId, bearers: &B) -> Option<Bands<'_, B>> {
        let by_card = self.scene.state().tokens.by_card();
        self.scene.meter().add_each(by_card.len(), 4 * self.scene.board().set_cost());
        let mut bands = Bands::new();
        for (card, cells) in by_card {
            let of_card = bearers.clone().and(cells);
            if of_card.is_empty() {
                continue;
            }
            let reach = match self.scene.plain_area(*card, stat) {
                PlainArea::Selector(selector) if selector.is_plain_reach => &selector.term,
                PlainArea::Lacking => continue,
                _ => return None,
            };
            let mut neutral = of_card.clone();
            for seat in self.seats() {
                let cells = of_card.clone().and(self.scene.state().tokens.owned(0, seat));
                if !cells.is_empty() {
                    neutral = neutral - &cells;
                    bands.push(Band { cells, reach, forward: self.scene.forward(seat).0.into() });
                }
            }
            if !neutral.is_empty() {
                bands.push(Band { cells: neutral, reach, forward: 0 });
            }
        }
        Some(bands)
    }

    /// What some bands reach, without the token that has been taken and with these cells occupied.
    fn reach_of_all<B: Bits>(&self, bands: &[Band<'_, B>], taken: &B, occupied: &B) -> B {
        let mut reached = B::default();
        for band in bands {
            let from = band.cells.clone() - taken;
            reached = reached | &self.plain_reach(band.reach, &from, band.forward, occupied);
        }
        reached
    }

    fn plain_reach<B: Bits>(&self, reach: &Term, from: &B, forward: usize, occupied: &B) -> B {
        let board = self.scene.board();
        let meter = self.scene.meter();
        meter.add_each(8, board.shift_cost());
        let mut reached = B::default();
        match reach {
            Term::Any(terms) => {
                for term in terms {
                    reached = reached | &self.plain_reach(term, from, forward, occupied);
                }
            }
            Term::Cell(CellTest::Step(_, directions, _)) => {
                reached = board.spread(from, &directions[forward]);
            }
            Term::Cell(CellTest::Adjacent(_)) => reached = board.spread(from, board.shape().directions()),
            Term::Cell(CellTest::Pattern(offsets)) => {
                meter.add_each(offsets[forward].len(), board.shift_cost());
                for &offset in &offsets[forward] {
                    reached = reached | &board.shift(from, offset);
                }
            }
            Term::Cell(CellTest::Slide(slide)) => {
                reached = board.until_blocked(from, &slide.directions[forward], occupied, meter);
            }
            _ => {}
        }
        reached
    }
}
