//! Tries terms on a whole set of cells at a time.

use super::evaluator::Evaluator;
use super::scene::{Part, Scene};
use super::term::{Anchor, CellTest, Field, Owner, Term, TokenTest};
use crate::board::{Bits, Cell, CellSet, sized};
use crate::state::{Bearer, FormationId, Place, RoleId, StatId, Token, TokenId, Value, ZoneId};
use crate::text::{Problem, Result};
use crate::work::cost;

impl<S: Scene> Evaluator<'_, '_, S> {
    /// Those of some cells whose token on a layer fits.
    pub fn narrow_on_layer(&mut self, term: &Term, layer: usize, cells: &CellSet) -> Result<CellSet> {
        sized!(self.scene.board(), B => self.narrow(term, Some(layer), B::read(cells)).map(B::into_set))
    }

    /// Those of `among` that fit: as cells, or as the tokens that occupy them on one layer.
    /// The commonest terms are answered here, inline in the caller.
    #[inline(always)]
    pub fn narrow<B: Bits>(&mut self, term: &Term, layer: Option<usize>, among: B) -> Result<B> {
        let tokens = &self.scene.state().tokens;
        if B::IS_LARGE && !among.is_empty() {
            self.scene.meter().spend(3 * self.scene.board().set_cost())?;
        }
        Ok(match (term, layer, self.view.player) {
            _ if among.is_empty() => among,
            (Term::Cell(CellTest::Empty), ..) => among - &self.occupied(),
            (Term::Owner(Owner::My), Some(layer), Some(me)) => among.and(tokens.owned(layer, me)),
            (Term::Cell(CellTest::Linked(..) | CellTest::InArc(..) | CellTest::Connected(_)), ..) => {
                self.narrow_further(term, layer, among)?
            }
            (Term::Cell(test), ..) => among & &self.cell_test::<B>(test)?,
            _ => self.narrow_further(term, layer, among)?,
        })
    }

    /// The terms that [`Self::narrow`] does not answer itself.
    fn narrow_further<B: Bits>(&mut self, term: &Term, layer: Option<usize>, mut among: B) -> Result<B> {
        Ok(match (term, layer) {
            (Term::Cell(CellTest::Linked(owners, anchor)), _) => self.linked(among, owners, anchor)?,
            (Term::Cell(CellTest::InArc(arc, anchor)), _) => {
                B::read(&self.in_arc(&among.into_set(), *arc, anchor)?)
            }
            (Term::Cell(CellTest::Connected(connection)), _) => {
                among & &self.connected_cells::<B>(connection, layer)?
            }
            (Term::Holding(term), _) => self.holding(term, among)?,
            (Term::Origin, _) => B::read(&self.keep_origin(layer, among.into_set())?),
            (Term::All(terms), _) => {
                for term in terms {
                    among = self.narrow(term, layer, among)?;
                }
                among
            }
            (Term::Any(terms), _) => {
                let mut found = B::default();
                for term in terms {
                    found = self.narrow(term, layer, among.clone() - &found)? | &found;
                }
                found
            }
            (Term::Not(term), _) => {
                let found = self.narrow(term, layer, among.clone())?;
                among - &found
            }
            (Term::Owner(wanted), Some(layer)) => among & &self.owned(*wanted, layer),
            (Term::Label(label), Some(layer)) => among & &self.labelled(*label, layer),
            (Term::Token(test), Some(layer)) => B::read(&self.keep_passing(test, layer, among.into_set())?),
            _ => among,
        })
    }

    /// Those of `among` whose token fits, on any layer.
    #[inline(always)]
    fn holding<B: Bits>(&mut self, term: &Term, among: B) -> Result<B> {
        let mut found = B::default();
        for layer in 0..self.scene.state().tokens.layers() {
            let occupied = among.clone().and(self.scene.state().tokens.occupied(layer));
            found = found | &self.narrow(term, Some(layer), occupied)?;
        }
        Ok(found)
    }

    /// Those of some cells that are the origin's, or whose token on a layer is the origin.
    fn keep_origin(&self, layer: Option<usize>, cells: CellSet) -> Result<CellSet> {
        let state = self.scene.state();
        let origin_cells = self.origin()?.cells(self.scene.board(), state).unwrap_or_default();
        self.scene.meter().add(self.view.origin.cells_cost(self.scene.board()));
        let mut kept = &cells & &origin_cells;
        let Some(layer) = layer else { return Ok(kept) };
        for cell in kept.clone().iter() {
            if let Some(token) = state.tokens.at(layer, cell)
                && !self.is_origin(token)?
            {
                kept.remove(cell);
            }
        }
        Ok(kept)
    }

    /// Each cell that holds a token that fits, with that token.
    pub fn fitting_tokens(&mut self, term: &Term) -> Result<Vec<(Cell, TokenId)>> {
        let mut found = Vec::new();
        for layer in 0..self.scene.state().tokens.layers() {
            let occupied = self.scene.state().tokens.occupied(layer).clone();
            let cells = self.narrow_on_layer(term, layer, &occupied)?;
            for cell in cells.iter() {
                if let Some(token) = self.scene.state().tokens.at(layer, cell) {
                    found.push((cell, token));
                }
            }
        }
        self.scene.meter().spend_each(found.len(), cost::VISIT)?;
        Ok(found)
    }

    /// The tokens that an anchor stands for. Cells stand for their top tokens.
    pub fn anchor_tokens(&mut self, anchor: &Anchor) -> Result<Vec<TokenId>> {
        Ok(match (anchor, self.named_by(anchor)) {
            (Anchor::Tokens(term), _) => self.fitting_tokens(term)?.into_iter().map(|(_, id)| id).collect(),
            (_, Some(Value::Token(id))) => vec![*id],
            _ => {
                let cells = self.anchor_cells::<CellSet>(anchor)?;
                cells.iter().filter_map(|cell| self.scene.state().tokens.top(cell)).collect()
            }
        })
    }

    /// Those of some cells whose token on a layer passes a test.
    fn keep_passing(&mut self, test: &TokenTest, layer: usize, mut cells: CellSet) -> Result<CellSet> {
        for cell in cells.clone().iter() {
            self.scene.meter().add(cost::VISIT);
            if let Some(token) = self.scene.state().tokens.at(layer, cell)
                && !self.token_test(test, Bearer::Token(token))?
            {
                cells.remove(cell);
            }
        }
        Ok(cells)
    }

    #[inline]
    pub fn anchor_cells<B: Bits>(&mut self, anchor: &Anchor) -> Result<B> {
        match anchor {
            Anchor::Cells(plan) => return self.narrow_whole_board(plan),
            Anchor::Tokens(term) => return self.holding_on_whole_board(term),
            Anchor::Origin | Anchor::Given(_) => {}
        }
        let value = self.anchor_value(anchor)?;
        let state = self.scene.state();
        if let Value::Token(id) = value
            && let Token { place: Place::Board, cell: Some(cell), size: (1, 1), .. } = state.tokens.get(*id)
        {
            return Ok(B::of(*cell));
        }
        self.scene.meter().spend(value.cells_cost(self.scene.board()))?;
        match value.cells(self.scene.board(), state) {
            Some(cells) => Ok(B::read(&cells)),
            None if self.is_misplaced(value) => Err(has_no_place(value)),
            None => Ok(B::default()),
        }
    }

    #[inline(never)]
    fn holding_on_whole_board<B: Bits>(&mut self, term: &Term) -> Result<B> {
        self.holding(term, B::read(self.scene.board().all()))
    }

    #[inline(never)]
    fn narrow_whole_board<B: Bits>(&mut self, plan: &Term) -> Result<B> {
        self.narrow(plan, None, B::read(self.scene.board().all()))
    }

    /// All the cells that pass a test.
    fn cell_test<B: Bits>(&mut self, test: &CellTest) -> Result<B> {
        Ok(match test {
            CellTest::Step(heading, directions, anchor) if self.scene.state().tokens.may_have_facing() => {
                B::read(&self.steps_by_facing(*heading, &directions[self.forward()], anchor)?)
            }
            CellTest::Step(_, directions, anchor) => {
                let from = self.anchor_cells(anchor)?;
                self.count_shifts::<B>(directions[0].len());
                self.scene.board().spread(&from, &directions[self.forward()])
            }
            CellTest::Empty => B::read(self.scene.board().all()) - &self.occupied(),
            CellTest::Fixed(cells) => B::read(&cells[self.forward()]),
            CellTest::Zone(zone, None) => B::read(self.scene.zone(*zone, None)),
            CellTest::Zone(zone, Some(wanted)) => self.owned_zone(*zone, *wanted),
            CellTest::Unowned(zone) => {
                let mut cells = B::read(self.scene.zone(*zone, None));
                for seat in self.seats() {
                    cells = cells.without(self.scene.zone(*zone, Some(seat)));
                }
                cells
            }
            CellTest::Adjacent(anchor) => {
                let from = self.anchor_cells::<B>(anchor)?;
                if let Anchor::Tokens(term) = anchor
                    && !from.clone().and(self.scene.state().tokens.large()).is_empty()
                {
                    return Ok(B::read(&self.around_each(term)?));
                }
                self.count_shifts::<B>(8);
                let board = self.scene.board();
                let around = board.spread(&from, board.shape().directions());
                // One thing is not adjacent to itself, but one of several may be to another.
                if matches!(anchor, Anchor::Cells(_) | Anchor::Tokens(_)) { around } else { around - &from }
            }
            CellTest::Within(steps, anchor) => {
                let from = self.anchor_cells(anchor)?;
                self.scene.meter().spend(self.scene.board().within_cost(*steps))?;
                self.scene.board().grow(from, *steps)
            }
            CellTest::Slide(slide) => self.slide_cells::<B>(slide)?,
            CellTest::Connected(connection) => self.connected_cells::<B>(connection, None)?,
            other => B::read(&self.slow_cell_test(other)?),
        })
    }

    /// On a small board, a few shifts are within what any term costs.
    #[inline(always)]
    fn count_shifts<B: Bits>(&self, shifts: usize) {
        if B::IS_LARGE {
            self.scene.meter().add_each(shifts, self.scene.board().shift_cost());
        }
    }

    /// The cells round each token that fits. One that covers several cells is not adjacent to itself.
    #[inline(never)]
    fn around_each(&mut self, term: &Term) -> Result<CellSet> {
        let mut around = CellSet::EMPTY;
        for (cell, token) in self.fitting_tokens(term)? {
            let board = self.scene.board();
            self.scene.meter().spend(cost::VISIT + 10 * board.shift_cost())?;
            let covered = self.scene.state().tokens.cells(board, token);
            around |= &(board.adjacent(&CellSet::of(cell)) - &covered);
        }
        Ok(around)
    }

    /// The parts of a zone that have such an owner.
    #[inline]
    fn owned_zone<B: Bits>(&self, zone: ZoneId, wanted: Owner) -> B {
        let mut cells = B::default();
        for seat in self.seats() {
            if self.owner_fits(wanted, Some(seat)) {
                cells = cells.or(self.scene.zone(zone, Some(seat)));
            }
        }
        cells
    }

    /// Those of `among` that a chain of one team's tokens, side to side, joins to an anchor.
    #[inline(never)]
    fn linked<B: Bits>(&mut self, among: B, owners: &[Owner], anchor: &Anchor) -> Result<B> {
        let start = self.anchor_cells::<B>(anchor)?;
        let mut found = B::default();
        for owner in self.seats().map(Some).chain([None]) {
            let is_wanted = match (owners, self.named_by(anchor)) {
                ([], Some(Value::Token(id))) => self.scene.state().tokens.get(*id).owner == owner,
                ([], _) => self.owner_fits(Owner::Friendly, owner),
                _ => owners.iter().any(|&wanted| self.owner_fits(wanted, owner)),
            };
            if is_wanted {
                let team = self.team_cells::<B>(owner);
                found = found | &self.scene.board().fill(start.clone() & &team, &team, self.scene.meter());
            }
        }
        Ok(found & &among)
    }

    /// The tests that ask the game for a stat or a formation.
    #[inline(never)]
    fn slow_cell_test(&mut self, test: &CellTest) -> Result<CellSet> {
        match test {
            CellTest::Area(stat, anchor @ (Anchor::Cells(_) | Anchor::Tokens(_))) => {
                self.area_of_each(*stat, anchor)
            }
            CellTest::Area(stat, anchor) => self.area(*stat, anchor),
            CellTest::Room(newcomer) => self.room_for(newcomer),
            CellTest::StackSize(comparison, size) => self.stacks_of_size(*comparison, *size),
            CellTest::Pattern(offsets) => self.pattern(offsets),
            CellTest::Ground(test, anchor) => self.ground_test(test, anchor.as_ref()),
            CellTest::InWindow(role) => Ok(self
                .scene
                .window_value(*role)
                .cells(self.scene.board(), self.scene.state())
                .unwrap_or_default()),
            CellTest::InReach(field, anchor) => self.in_reach(*field, anchor),
            CellTest::Formation(formation) => self.in_formation(*formation),
            CellTest::Role(role, formation, with) => self.in_role(*role, *formation, with.as_ref()),
            _ => Ok(CellSet::EMPTY),
        }
    }

    /// An anchor's stat that is a set of cells.
    fn area(&mut self, stat: StatId, anchor: &Anchor) -> Result<CellSet> {
        let value = self.anchor_value(anchor)?;
        if !matches!(value, Value::Token(_)) && self.is_misplaced(value) {
            return Err(Problem::new(format!("a `cells` stat is read from one token, not {}", value.noun()))
                .hint("read the selector from a token, or name an earlier choice, as in `in unit.steps`"));
        }
        let Some(bearer) = value.bearer() else { return Ok(CellSet::EMPTY) };
        Ok(match self.scene.read(bearer, Field::Stat(stat))? {
            Value::Cells(cells) => cells,
            _ => CellSet::EMPTY,
        })
    }

    /// The cells of anyone's matches.
    fn in_formation(&mut self, formation: FormationId) -> Result<CellSet> {
        let mut cells = CellSet::EMPTY;
        for seat in self.seats() {
            cells |= &self.scene.formation_cells(formation, seat, Part::default())?;
        }
        Ok(cells)
    }

    /// The cells in one role of my matches, or of those that take in an anchor.
    fn in_role(&mut self, role: RoleId, formation: FormationId, with: Option<&Anchor>) -> Result<CellSet> {
        let Some(player) = self.view.player else { return Ok(CellSet::EMPTY) };
        let with = with.map(|anchor| self.anchor_cells::<CellSet>(anchor)).transpose()?;
        self.scene.formation_cells(formation, player, Part { role: Some(role), with: with.as_ref() })
    }
}

#[cold]
fn has_no_place(anchor: &Value) -> Problem {
    Problem::new(format!("this is measured from {}, which has no place on the board", anchor.noun()))
        .hint("measure from a token or a cell, or say from what, as in `adjacent to (my unit)`")
}
