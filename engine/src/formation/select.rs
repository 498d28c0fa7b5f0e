//! Tries selectors on a game, a whole set of cells at a time wherever it can.

use super::selector::{Anchor, CellTest, Operand, Owner, Term, TokenTest};
use super::{Field, Label, Part, Scene, Selector};
use crate::board::{Bits, Board, CellSet, Rotation, sized};
use crate::state::{
    Bearer, CardId, CounterId, Place, PlayerId, Scope, State, Token, TokenId, TokenList, Tokens, Value,
};
use crate::text::{Problem, Result};

/// The point of view from which a selector is read.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// Who `my` is.
    pub player: Option<PlayerId>,
    /// What `adjacent` and `within` measure from unless they say otherwise.
    pub origin: &'a Value,
    /// The earlier choices or roles that the selector was compiled with.
    pub given: &'a [Value],
}

impl View<'_> {
    pub fn of(player: Option<PlayerId>) -> View<'static> {
        const NOTHING: &Value = &Value::Nothing;
        View { player, origin: NOTHING, given: &[] }
    }
}

impl Value {
    /// The cells that this is on or stands for, if it is that kind of thing.
    pub fn cells(&self, board: &Board, state: &State) -> Option<CellSet> {
        Some(match self {
            Value::Cell(cell) => CellSet::of(*cell),
            Value::Cells(cells) => cells.clone(),
            Value::Token(token) => state.tokens.cells(board, *token),
            Value::Tokens(tokens) => {
                tokens.iter().fold(CellSet::EMPTY, |all, &id| all | &state.tokens.cells(board, id))
            }
            Value::Match(found) => found.cells(),
            Value::List(items) => {
                items.iter().try_fold(CellSet::EMPTY, |all, item| Some(all | &item.cells(board, state)?))?
            }
            _ => return None,
        })
    }
}

impl Selector {
    /// The cells that fit, or that hold a token that fits.
    #[inline]
    pub fn cells<S: Scene>(&self, scene: &mut S, view: View<'_>) -> Result<CellSet> {
        let mut reading = Reading { scene, view };
        if let Some(&ways) = self.neighbours.get(reading.forward())
            && let Some(origin) = reading.origin_cell()
        {
            return reading.neighbours(&self.plan, origin, ways).map_err(|problem| problem.at(self.span));
        }
        sized!(scene.board(), B => self.bits::<B, S>(scene, view).map(B::into_set))
    }

    #[inline]
    pub(super) fn bits<B: Bits, S: Scene>(&self, scene: &mut S, view: View<'_>) -> Result<B> {
        let all = B::read(scene.board().all());
        Reading { scene, view }.narrow(&self.plan, None, all).map_err(|problem| problem.at(self.span))
    }

    /// Those of some cells that fit.
    pub fn keep_cells<S: Scene>(&self, scene: &mut S, view: View<'_>, cells: &CellSet) -> Result<CellSet> {
        let mut reading = Reading { scene, view };
        sized!(reading.scene.board(), B => reading.narrow(&self.plan, None, B::read(cells)).map(B::into_set))
            .map_err(|problem| problem.at(self.span))
    }

    /// The tokens that fit, oldest first. Only those on the board, unless the selector says otherwise.
    pub fn tokens<S: Scene>(&self, scene: &mut S, view: View<'_>) -> Result<TokenList> {
        let mut found = TokenList::new();
        let singly = self.search(scene, view, |tokens, layer, cells| {
            found.reserve(cells.len());
            cells.each(|cell| tokens.at(layer, cell).into_iter().for_each(|id| found.push(id)));
        })?;
        singly.iter().for_each(|&id| found.push(id));
        found.sort_unstable_by_key(|token| token.serial());
        Ok(found)
    }

    /// How many [`Selector::tokens`] would list.
    pub fn count<S: Scene>(&self, scene: &mut S, view: View<'_>) -> Result<usize> {
        let mut count = 0;
        Ok(self.search(scene, view, |_, _, cells| count += cells.len())?.len() + count)
    }

    /// Tells `found` the cells of each layer's fitting tokens, but for those that cover several cells
    /// or none. Those are not their cell, so they are tried one by one and returned.
    #[inline]
    fn search<S: Scene>(
        &self,
        scene: &mut S,
        view: View<'_>,
        mut found: impl FnMut(&Tokens, usize, &CellSet),
    ) -> Result<TokenList> {
        let (mut reading, mut singly) = (Reading { scene, view }, TokenList::new());
        let at = |problem: Problem| problem.at(self.span);
        for layer in 0..reading.scene.state().tokens.layers() {
            let tokens = &reading.scene.state().tokens;
            let mut small = tokens.occupied(layer).clone();
            if small.meets(tokens.large()) {
                small -= tokens.large();
                (tokens.occupied(layer) & tokens.large()).each(|cell| {
                    match tokens.at(layer, cell).filter(|&id| tokens.get(id).cell == Some(cell)) {
                        Some(id) if self.tests_cells => singly.push(id),
                        Some(_) => small.insert(cell),
                        None => {}
                    }
                });
            }
            let cells = reading.on_layer(&self.term, layer, &small).map_err(at)?;
            found(&reading.scene.state().tokens, layer, &cells);
        }
        let tokens = &reading.scene.state().tokens;
        for &id in tokens.stored() {
            match tokens.get(id).place {
                Place::Pile(..) if !self.in_piles => {}
                Place::Inside(_) if !self.off_board => {}
                _ => singly.push(id),
            }
        }
        let mut kept = TokenList::new();
        for &id in &singly {
            if reading.finds(&self.term, id).map_err(at)? {
                kept.push(id);
            }
        }
        Ok(kept)
    }

    /// Keeps the tokens that fit, or with `fitting` false those that do not.
    pub fn keep_tokens<S: Scene>(
        &self,
        scene: &mut S,
        view: View<'_>,
        list: &mut TokenList,
        fitting: bool,
    ) -> Result<()> {
        let (mut reading, mut kept) = (Reading { scene, view }, 0);
        let at = |problem: Problem| problem.at(self.span);
        // Those that are their cell on the first one's layer are tried all at once.
        let tokens = &reading.scene.state().tokens;
        let layer = list.first().map_or(0, |&first| tokens.get(first).layer);
        let cell = |token: &Token| {
            token.cell.filter(|_| token.place == Place::Board && token.layer == layer && token.size == (1, 1))
        };
        let cells: CellSet = list.iter().filter_map(|&id| cell(tokens.get(id))).collect();
        let cells = reading.on_layer(&self.term, layer.into(), &cells).map_err(at)?;
        for position in 0..list.len() {
            let id = list[position];
            let fits = match cell(reading.scene.state().tokens.get(id)) {
                Some(cell) => cells.contains(cell),
                None => reading.fits(&self.term, id).map_err(at)?,
            };
            list[kept] = id;
            kept += usize::from(fits == fitting);
        }
        list.truncate(kept);
        Ok(())
    }

    /// Whether a token fits, wherever it is.
    pub fn fits<S: Scene>(&self, scene: &mut S, view: View<'_>, token: TokenId) -> Result<bool> {
        Reading { scene, view }.fits(&self.term, token).map_err(|problem| problem.at(self.span))
    }

    /// Whether [`Selector::tokens`] would list a token.
    pub fn finds<S: Scene>(&self, scene: &mut S, view: View<'_>, token: TokenId) -> Result<bool> {
        Reading { scene, view }.finds(&self.term, token).map_err(|problem| problem.at(self.span))
    }

    /// Whether a card fits. A card has no owner and is on no cell.
    pub fn fits_card<S: Scene>(&self, scene: &mut S, view: View<'_>, card: CardId) -> Result<bool> {
        Reading { scene, view }.card_fits(&self.term, card).map_err(|problem| problem.at(self.span))
    }
}

pub(super) struct Reading<'a, 'v, S> {
    pub scene: &'a mut S,
    pub view: View<'v>,
}

impl<'v, S: Scene> Reading<'_, 'v, S> {
    #[inline]
    pub fn owns(&self, wanted: Owner, owner: Option<PlayerId>) -> bool {
        match (wanted, owner, self.view.player) {
            (Owner::Neutral, _, _) => owner.is_none(),
            (Owner::Seat(seat), _, _) => owner == Some(seat),
            (Owner::My, _, me) => owner == me,
            (Owner::Friendly, Some(owner), Some(me)) => self.scene.allied(owner, me),
            (Owner::Friendly, _, me) => owner == me,
            (Owner::Enemy, Some(owner), Some(me)) => !self.scene.allied(owner, me),
            (Owner::Enemy, _, _) => owner.is_some(),
        }
    }

    fn seats(&self) -> impl Iterator<Item = PlayerId> + use<S> {
        (0..self.scene.state().player_counters.len()).map(PlayerId::new)
    }

    /// Those of some cells whose token on a layer fits.
    fn on_layer(&mut self, term: &Term, layer: usize, cells: &CellSet) -> Result<CellSet> {
        sized!(self.scene.board(), B => self.narrow(term, Some(layer), B::read(cells)).map(B::into_set))
    }

    /// Those of `among` that fit: as cells, or as the tokens that occupy them on one layer.
    #[inline(always)]
    fn narrow<B: Bits>(&mut self, term: &Term, layer: Option<usize>, among: B) -> Result<B> {
        let tokens = &self.scene.state().tokens;
        Ok(match (term, layer, self.view.player) {
            _ if among.is_empty() => among,
            (Term::Cell(CellTest::Empty), ..) => among - &self.occupied(),
            (Term::Owner(Owner::My), Some(layer), Some(me)) => among.and(tokens.owned(layer, me)),
            (Term::Cell(CellTest::Linked(_) | CellTest::Arc(..)), ..) => {
                self.narrow_further(term, layer, among)?
            }
            (Term::Cell(test), ..) => among & &self.cell_test::<B>(test)?,
            _ => self.narrow_further(term, layer, among)?,
        })
    }

    fn narrow_further<B: Bits>(&mut self, term: &Term, layer: Option<usize>, mut among: B) -> Result<B> {
        let tokens = &self.scene.state().tokens;
        Ok(match (term, layer) {
            (Term::Cell(CellTest::Linked(anchor)), _) => self.linked(among, anchor)?,
            (Term::Cell(CellTest::Arc(arc, anchor)), _) => {
                B::read(&self.in_arc(&among.into_set(), *arc, anchor)?)
            }
            (Term::Holding(term), _) => {
                let mut found = B::default();
                for layer in 0..tokens.layers() {
                    let here = among.clone().and(self.scene.state().tokens.occupied(layer));
                    found = found | &self.narrow(term, Some(layer), here)?;
                }
                found
            }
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

    /// Those of some cells whose token on a layer passes a test.
    fn keep_passing(&mut self, test: &TokenTest, layer: usize, mut cells: CellSet) -> Result<CellSet> {
        for cell in cells.clone().iter() {
            if let Some(token) = self.scene.state().tokens.at(layer, cell)
                && !self.token_test(test, Bearer::Token(token))?
            {
                cells.remove(cell);
            }
        }
        Ok(cells)
    }

    #[inline(always)]
    fn occupied<B: Bits>(&self) -> B {
        let tokens = &self.scene.state().tokens;
        (1..tokens.layers()).fold(B::read(tokens.occupied(0)), |all, layer| all.or(tokens.occupied(layer)))
    }

    /// The cells of one layer whose token has such an owner.
    #[inline]
    fn owned<B: Bits>(&self, wanted: Owner, layer: usize) -> B {
        // What is nobody's is in no player's set, so it is found by taking the others away.
        let (tokens, neutral) = (&self.scene.state().tokens, self.owns(wanted, None));
        let seats = self.seats().filter(|&seat| self.owns(wanted, Some(seat)) != neutral);
        let named = seats.fold(B::default(), |all, seat| all.or(tokens.owned(layer, seat)));
        if neutral { B::read(tokens.occupied(layer)) - &named } else { named }
    }

    /// The cells of one layer whose token has a label.
    #[inline]
    fn labelled<B: Bits>(&self, label: Label, layer: usize) -> B {
        let (state, mut found) = (self.scene.state(), B::default());
        for (card, cells) in state.tokens.by_card() {
            if self.scene.card_has(*card, label) && self.scene.layer(*card) == layer {
                found = found.or(cells);
            }
        }
        let Label::Trait(wanted) = label else { return found };
        let cells = |id: TokenId| {
            let here =
                (state.tokens.get(id).place, state.tokens.get(id).layer as usize) == (Place::Board, layer);
            if here { state.tokens.cells(self.scene.board(), id) } else { CellSet::EMPTY }
        };
        for &(id, _) in state.muted.iter().filter(|(_, muted)| *muted == wanted) {
            found = found.less(&cells(id));
        }
        for effect in state.effects.iter().filter(|effect| effect.trait_id == wanted) {
            if let Bearer::Token(id) = effect.bearer {
                found = found.or(&cells(id));
            }
        }
        found
    }

    /// The origin or the earlier choice that an anchor names.
    #[inline]
    pub fn anchor_value(&self, anchor: &Anchor) -> Result<&'v Value> {
        match anchor {
            Anchor::Given(position) => Ok(self.view.given.get(*position).unwrap_or(&Value::Nothing)),
            _ if matches!(self.view.origin, Value::Nothing) => {
                Err(Problem::new("there is nothing here to measure from")
                    .hint("say from what, as in `adjacent to (my unit)` or `within 2 of target`"))
            }
            _ => Ok(self.view.origin),
        }
    }

    #[inline]
    pub fn anchor<B: Bits>(&mut self, anchor: &Anchor) -> Result<B> {
        if let Anchor::Cells(term) = anchor {
            return self.narrow_aside(term);
        }
        let (value, state) = (self.anchor_value(anchor)?, self.scene.state());
        if let Value::Token(id) = value
            && let Token { place: Place::Board, cell: Some(cell), size: (1, 1), .. } = state.tokens.get(*id)
        {
            return Ok(B::of(*cell));
        }
        Ok(value.cells(self.scene.board(), state).map(|cells| B::read(&cells)).unwrap_or_default())
    }

    #[inline(never)]
    fn narrow_aside<B: Bits>(&mut self, plan: &Term) -> Result<B> {
        self.narrow(plan, None, B::read(self.scene.board().all()))
    }

    /// Which way the player faces, as a position in the lists that have an entry for each way.
    #[inline]
    pub fn forward(&self) -> usize {
        self.view.player.map_or(0, |player| self.scene.forward(player).0.into())
    }

    fn cell_test<B: Bits>(&mut self, test: &CellTest) -> Result<B> {
        Ok(match test {
            CellTest::Step(heading, ways, anchor) if self.scene.state().tokens.may_be_turned() => {
                B::read(&self.steps_by_facing(*heading, &ways[self.forward()], anchor)?)
            }
            CellTest::Step(_, ways, anchor) => {
                let from = self.anchor(anchor)?;
                self.scene.board().spread(&from, &ways[self.forward()])
            }
            CellTest::Empty => B::read(self.scene.board().all()) - &self.occupied(),
            CellTest::Fixed(cells) => B::read(&cells[self.forward()]),
            CellTest::Zone(zone, None) => B::read(self.scene.zone(*zone, None)),
            CellTest::Zone(zone, Some(wanted)) => {
                let seats = self.seats().filter(|&seat| self.owns(*wanted, Some(seat)));
                seats.fold(B::default(), |all, seat| all.or(self.scene.zone(*zone, Some(seat))))
            }
            CellTest::Adjacent(anchor) => {
                let (from, board) = (self.anchor::<B>(anchor)?, self.scene.board());
                let around = board.spread(&from, board.shape().directions());
                // One thing is not adjacent to itself, but one of several may be to another.
                if matches!(anchor, Anchor::Cells(_)) { around } else { around - &from }
            }

            CellTest::Within(steps, anchor) => {
                let from = self.anchor(anchor)?;
                self.scene.board().grow(from, *steps)
            }
            other => B::read(&self.looked_up(other)?),
        })
    }

    /// Those of `among` that a chain of my tokens, side to side, joins to an anchor.
    #[inline(never)]
    fn linked<B: Bits>(&mut self, among: B, anchor: &Anchor) -> Result<B> {
        let mine: B = (0..self.scene.state().tokens.layers())
            .fold(B::default(), |all, layer| all | &self.owned(Owner::Friendly, layer));
        let (start, board) = (self.anchor::<B>(anchor)? & &mine, self.scene.board());
        Ok(board.fill(start, &mine) & &among)
    }

    /// The tests that ask the game for a stat or a formation.
    #[inline(never)]
    fn looked_up(&mut self, test: &CellTest) -> Result<CellSet> {
        Ok(match (test, self.view.player) {
            (CellTest::Area(stat, whose), _) => match self.anchor_value(whose)?.bearer() {
                Some(bearer) => match self.scene.read(bearer, Field::Stat(*stat))? {
                    Value::Cells(cells) => cells,
                    _ => CellSet::EMPTY,
                },
                None => CellSet::EMPTY,
            },
            (CellTest::Pattern(turned), _) => self.pattern(turned)?,
            (CellTest::InReach(field, anchor), _) => self.in_reach(*field, anchor)?,
            (CellTest::Formation(formation), _) => self.seats().try_fold(CellSet::EMPTY, |all, seat| {
                Ok(all | &self.scene.formation_cells(*formation, seat, Part::default())?)
            })?,
            (CellTest::Role(role, formation, with), Some(player)) => {
                let with = with.as_ref().map(|anchor| self.anchor::<CellSet>(anchor)).transpose()?;
                self.scene.formation_cells(
                    *formation,
                    player,
                    Part { role: Some(*role), with: with.as_ref() },
                )?
            }
            _ => CellSet::EMPTY,
        })
    }

    #[inline]
    fn token_test(&mut self, test: &TokenTest, subject: Bearer) -> Result<bool> {
        let state = self.scene.state();
        let token = if let Bearer::Token(token) = subject { Some(token) } else { None };
        let place = token.map(|token| state.tokens.get(token).place);
        Ok(match test {
            TokenTest::IsSet(Field::Counter(CounterId { scope: Scope::Token, index }))
                if token.is_some_and(|token| state.tokens.counter(token, usize::from(*index)) == 0) =>
            {
                false
            }
            TokenTest::IsSet(field) => self.scene.read(subject, *field)?.is_set(),
            TokenTest::Compare(field, accepts, operand) => {
                let left = self.scene.read(subject, *field)?;
                match operand {
                    Operand::Fixed(right) => accepts.test(&left, right),
                    Operand::Field(right) => accepts.test(&left, &self.scene.read(subject, *right)?),
                }
            }
            TokenTest::Faces(heading) => {
                let ways = heading.directions(self.scene.board().shape(), Rotation(self.forward() as u8));
                token
                    .and_then(|token| state.tokens.get(token).facing)
                    .is_some_and(|facing| ways.contains(&facing))
            }
            TokenTest::Itself => self.view.origin.bearer() == Some(subject),
            TokenTest::Timed => token.is_some() && state.timers.iter().any(|timer| timer.token == token),
            TokenTest::Held => matches!(place, Some(Place::Inside(_))),
            TokenTest::InPile(pile, whose) => matches!(place, Some(Place::Pile(at, owner))
                if at == *pile && whose.is_none_or(|whose| self.owns(whose, owner))),
            TokenTest::Anywhere => true,
        })
    }

    /// Works out `and`, `or` and `not` for one subject, leaving the rest to `test`.
    fn holds(
        &mut self,
        term: &Term,
        test: &mut impl FnMut(&mut Self, &Term) -> Result<bool>,
    ) -> Result<bool> {
        match term {
            Term::All(terms) | Term::Any(terms) => {
                let decisive = matches!(term, Term::Any(_));
                for term in terms {
                    if self.holds(term, test)? == decisive {
                        return Ok(decisive);
                    }
                }
                Ok(!decisive)
            }
            Term::Not(term) => Ok(!self.holds(term, test)?),
            _ => test(self, term),
        }
    }

    pub fn fits(&mut self, term: &Term, id: TokenId) -> Result<bool> {
        self.holds(term, &mut |reading, term| {
            let state = reading.scene.state();
            let token = *state.tokens.get(id);
            Ok(match term {
                Term::Owner(wanted) => reading.owns(*wanted, token.owner),
                Term::Label(label) => {
                    let attached = |effect: &crate::state::Effect| {
                        effect.bearer == Bearer::Token(id) && Label::Trait(effect.trait_id) == *label
                    };
                    reading.scene.card_has(token.card, *label)
                        && !state.muted.iter().any(|&(at, muted)| at == id && Label::Trait(muted) == *label)
                        || matches!(label, Label::Trait(_)) && state.effects.iter().any(attached)
                }
                Term::Token(test) => reading.token_test(test, Bearer::Token(id))?,
                Term::Cell(_) => { let cells = state.tokens.cells(reading.scene.board(), id);
                    sized!(reading.scene.board(), B => !reading.narrow(term, None, B::read(&cells))?.is_empty())
                }
                _ => true,
            })
        })
    }

    /// A token off the board is found only by an alternative that says where else to look.
    fn finds(&mut self, term: &Term, id: TokenId) -> Result<bool> {
        match (self.scene.state().tokens.get(id).place, term) {
            (Place::Board | Place::Passing, _) => self.fits(term, id),
            (Place::Gone, _) => Ok(false),
            (_, Term::All(terms))
                if terms.iter().any(|it| matches!(it, Term::Token(_)) && it.looks_off_board()) =>
            {
                self.fits(term, id)
            }
            (_, Term::All(terms) | Term::Any(terms)) => {
                let found = terms.iter().try_fold(false, |found, part| {
                    Ok(found || part.looks_off_board() && self.finds(part, id)?)
                })?;
                Ok(found && (matches!(term, Term::Any(_)) || self.fits(term, id)?))
            }
            _ => Ok(term.looks_off_board() && self.fits(term, id)?),
        }
    }

    fn card_fits(&mut self, term: &Term, card: CardId) -> Result<bool> {
        self.holds(term, &mut |reading, term| match term {
            Term::Label(label) => Ok(reading.scene.card_has(card, *label)),
            Term::Token(test) => reading.token_test(test, Bearer::Card(card)),
            _ => Ok(false),
        })
    }
}
