//! Tries selectors on a game, a whole set of cells at a time wherever it can.

use super::selector::{Anchor, CellTest, Operand, Owner, Term, TokenTest};
use super::{Label, Scene, Selector};
use crate::board::{Board, CellSet};
use crate::state::{Bearer, CardId, Place, PlayerId, State, TokenId, TokenList, Value};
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
    pub fn cells<S: Scene>(&self, scene: &mut S, view: View<'_>) -> Result<CellSet> {
        let all = scene.board().all().clone();
        self.keep_cells(scene, view, all)
    }

    /// Those of some cells that fit.
    pub fn keep_cells<S: Scene>(&self, scene: &mut S, view: View<'_>, cells: CellSet) -> Result<CellSet> {
        Reading { scene, view }.cells(&self.plan, cells).map_err(|problem| problem.at(self.span))
    }

    /// The tokens that fit, oldest first. Only those on the board, unless the selector says otherwise.
    pub fn tokens<S: Scene>(&self, scene: &mut S, view: View<'_>) -> Result<TokenList> {
        Reading { scene, view }.tokens(self).map_err(|problem| problem.at(self.span))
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

struct Reading<'a, S> {
    scene: &'a mut S,
    view: View<'a>,
}

impl<S: Scene> Reading<'_, S> {
    fn owns(&self, wanted: Owner, owner: Option<PlayerId>) -> bool {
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

    /// Those of `among` that fit a plan.
    #[inline]
    fn cells(&mut self, term: &Term, mut among: CellSet) -> Result<CellSet> {
        self.narrow(term, None, &mut among)?;
        Ok(among)
    }

    /// Takes from `among` what does not fit: as cells, or as the tokens that occupy them on one layer.
    fn narrow(&mut self, term: &Term, layer: Option<usize>, among: &mut CellSet) -> Result<()> {
        let tokens = &self.scene.state().tokens;
        match (term, layer) {
            _ if among.is_empty() => {}
            (Term::Holding(term), _) if tokens.layers() == 1 => {
                *among &= tokens.occupied(0);
                self.narrow(term, Some(0), among)?;
            }
            (Term::Holding(term), _) => {
                let before = std::mem::take(among);
                for layer in 0..tokens.layers() {
                    let mut found = &before & self.scene.state().tokens.occupied(layer);
                    self.narrow(term, Some(layer), &mut found)?;
                    *among |= &found;
                }
            }
            (Term::All(terms), _) => terms.iter().try_for_each(|term| self.narrow(term, layer, among))?,
            (Term::Any(terms), _) => {
                let before = std::mem::take(among);
                for term in terms {
                    let mut found = &before - among;
                    self.narrow(term, layer, &mut found)?;
                    *among |= &found;
                }
            }
            (Term::Not(term), _) => {
                let mut found = among.clone();
                self.narrow(term, layer, &mut found)?;
                *among -= &found;
            }
            (Term::Cell(CellTest::Empty), _) => {
                (0..tokens.layers()).for_each(|layer| *among -= tokens.occupied(layer))
            }
            (Term::Cell(test), _) => *among &= &self.cell_test(test)?,
            (Term::Owner(wanted), Some(layer)) => {
                // What is nobody's is in no player's set, so it is kept by taking the others away.
                let neutral = self.owns(*wanted, None);
                let mut named = CellSet::EMPTY;
                for seat in self.seats().filter(|&seat| self.owns(*wanted, Some(seat)) != neutral) {
                    named |= tokens.owned(layer, seat);
                }
                if neutral { *among -= &named } else { *among &= &named }
            }
            (Term::Label(label), Some(layer)) => *among &= &self.labelled(*label, layer),
            (Term::Token(test), Some(layer)) => {
                for cell in among.clone().iter() {
                    if let Some(token) = self.scene.state().tokens.at(layer, cell)
                        && !self.token_test(test, Bearer::Token(token))?
                    {
                        among.remove(cell);
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The cells of one layer whose token has a label.
    #[inline]
    fn labelled(&self, label: Label, layer: usize) -> CellSet {
        let (state, mut found) = (self.scene.state(), CellSet::EMPTY);
        for (card, cells) in state.tokens.by_card() {
            if self.scene.card_has(*card, label) && self.scene.layer(*card) == layer {
                found |= cells;
            }
        }
        let Label::Trait(wanted) = label else { return found };
        let cells = |id: TokenId| {
            let here =
                (state.tokens.get(id).place, state.tokens.get(id).layer as usize) == (Place::Board, layer);
            if here { state.tokens.cells(self.scene.board(), id) } else { CellSet::EMPTY }
        };
        for &(id, _) in state.muted.iter().filter(|(_, muted)| *muted == wanted) {
            found -= &cells(id);
        }
        for effect in state.effects.iter().filter(|effect| effect.trait_id == wanted) {
            if let Bearer::Token(id) = effect.bearer {
                found |= &cells(id);
            }
        }
        found
    }

    fn anchor(&mut self, anchor: &Anchor) -> Result<CellSet> {
        let value = match anchor {
            Anchor::Cells(term) => return self.cells(term, self.scene.board().all().clone()),
            Anchor::Given(position) => self.view.given.get(*position).unwrap_or(&Value::Nothing),
            Anchor::Origin if *self.view.origin == Value::Nothing => {
                return Err(Problem::new("there is nothing here to measure from")
                    .hint("say from what, as in `adjacent to (my unit)` or `within 2 of target`"));
            }
            Anchor::Origin => self.view.origin,
        };
        Ok(value.cells(self.scene.board(), self.scene.state()).unwrap_or_default())
    }

    fn cell_test(&mut self, test: &CellTest) -> Result<CellSet> {
        Ok(match test {
            CellTest::Empty => {
                let tokens = &self.scene.state().tokens;
                (0..tokens.layers())
                    .fold(self.scene.board().all().clone(), |left, layer| left - tokens.occupied(layer))
            }
            CellTest::Zone(zone, None) => self.scene.zone(*zone, None).clone(),
            CellTest::Zone(zone, Some(wanted)) => {
                let seats = self.seats().filter(|&seat| self.owns(*wanted, Some(seat)));
                seats.fold(CellSet::EMPTY, |all, seat| all | self.scene.zone(*zone, Some(seat)))
            }
            CellTest::Formation(formation) => self.seats().try_fold(CellSet::EMPTY, |all, seat| {
                Ok(all | &self.scene.formation_cells(*formation, seat)?)
            })?,
            CellTest::Adjacent(anchor) => {
                let from = self.anchor(anchor)?;
                let around = self.scene.board().adjacent(&from);
                // One thing is not adjacent to itself, but one of several may be to another.
                if matches!(anchor, Anchor::Cells(_)) { around } else { around - &from }
            }
            CellTest::Within(steps, anchor) => {
                let from = self.anchor(anchor)?;
                self.scene.board().within(&from, *steps)
            }
            CellTest::Step(heading, anchor) => {
                let from = self.anchor(anchor)?;
                let forward = self.view.player.map(|player| self.scene.forward(player)).unwrap_or_default();
                let board = self.scene.board();
                board.spread(&from, &heading.directions(board.shape(), forward))
            }
        })
    }

    fn token_test(&mut self, test: &TokenTest, subject: Bearer) -> Result<bool> {
        let state = self.scene.state();
        let token = if let Bearer::Token(token) = subject { Some(token) } else { None };
        let place = token.map(|token| state.tokens.get(token).place);
        Ok(match test {
            TokenTest::IsSet(field) => self.scene.read(subject, *field)?.is_set(),
            TokenTest::Compare(field, accepts, operand) => {
                let left = self.scene.read(subject, *field)?;
                match operand {
                    Operand::Fixed(right) => accepts.test(&left, right),
                    Operand::Field(right) => accepts.test(&left, &self.scene.read(subject, *right)?),
                }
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

    fn fits(&mut self, term: &Term, id: TokenId) -> Result<bool> {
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
                Term::Cell(test) => {
                    let cells = state.tokens.cells(reading.scene.board(), id);
                    reading.cell_test(test)?.meets(&cells)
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
            (_, Term::All(terms) | Term::Any(terms)) => {
                let found = terms.iter().try_fold(false, |found, part| Ok(found || self.finds(part, id)?))?;
                Ok(found && self.fits(term, id)?)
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

    fn tokens(&mut self, selector: &Selector) -> Result<TokenList> {
        let mut found = TokenList::new();
        // A token that covers several cells, or none, is not its cell and is tried by itself.
        let mut singly = TokenList::new();
        for layer in 0..self.scene.state().tokens.layers() {
            let tokens = &self.scene.state().tokens;
            let mut cells = tokens.occupied(layer) - tokens.large();
            let large = tokens.occupied(layer) & tokens.large();
            singly.extend(
                large.iter().filter_map(|cell| {
                    tokens.at(layer, cell).filter(|&id| tokens.get(id).cell == Some(cell))
                }),
            );
            self.narrow(&selector.term, Some(layer), &mut cells)?;
            found.reserve(cells.len());
            found.extend(cells.iter().filter_map(|cell| self.scene.state().tokens.at(layer, cell)));
        }
        let tokens = &self.scene.state().tokens;
        singly.extend(
            tokens
                .stored()
                .iter()
                .copied()
                .filter(|&id| selector.off_board || tokens.get(id).place == Place::Passing),
        );
        for token in singly {
            if self.finds(&selector.term, token)? {
                found.push(token);
            }
        }
        found.sort_unstable_by_key(|token| token.serial());
        Ok(found)
    }
}
