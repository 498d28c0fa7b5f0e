//! One evaluation of a selector, and the plain look-ups that every way of evaluating shares.

use super::scene::{Scene, View};
use super::term::{Anchor, Label, Owner};
use crate::board::{Bits, Board, CellSet};
use crate::state::{Bearer, Place, PlayerId, State, TokenId, Value};
use crate::text::{Problem, Result};
use crate::work::cost;

/// A game, and the point of view from which terms are tried on it.
pub(super) struct Evaluator<'a, 'v, S> {
    pub scene: &'a mut S,
    pub view: View<'v>,
}

impl<'v, S: Scene> Evaluator<'_, 'v, S> {
    /// Whether something that belongs to `owner` is, for instance, `my` or `enemy`.
    #[inline]
    pub fn owner_fits(&self, wanted: Owner, owner: Option<PlayerId>) -> bool {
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

    pub fn seats(&self) -> impl Iterator<Item = PlayerId> + use<S> {
        (0..self.scene.state().player_counters.len()).map(PlayerId::new)
    }

    /// Which way the player faces, as a position in the lists that have an entry for each way.
    #[inline]
    pub fn forward(&self) -> usize {
        match self.view.player {
            Some(player) => self.scene.forward(player).0.into(),
            None => 0,
        }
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

    /// The origin or earlier choice that an anchor names, unless the anchor is a selector.
    #[inline]
    pub fn named_by(&self, anchor: &Anchor) -> Option<&'v Value> {
        match anchor {
            Anchor::Origin | Anchor::Given(_) => self.anchor_value(anchor).ok(),
            Anchor::Cells(_) | Anchor::Tokens(_) => None,
        }
    }

    /// What `self` is. An earlier choice or a role may rightly be nothing, and then all else is `other`.
    #[inline]
    pub fn origin(&self) -> Result<&'v Value> {
        if matches!(self.view.origin, Value::Nothing) && self.view.given.is_empty() {
            return Err(Problem::new("there is nothing here for `self` or `other` to refer to")
                .hint("say from what, as in `me.tokens(\"other unit\")` or `match other unit from b2`"));
        }
        Ok(self.view.origin)
    }

    /// Whether a token is the origin or one of them. If the origin is cells, whether it stands on one.
    #[inline]
    pub fn is_origin(&self, id: TokenId) -> Result<bool> {
        Ok(match self.origin()? {
            Value::Token(origin) => *origin == id,
            origin => self.takes_in(origin, id),
        })
    }

    fn takes_in(&self, origin: &Value, id: TokenId) -> bool {
        let board = self.scene.board();
        let tokens = &self.scene.state().tokens;
        self.scene.meter().add(if let Value::Tokens(set) = origin {
            set.len() as u64
        } else {
            board.set_cost()
        });
        match origin {
            Value::Token(token) => *token == id,
            Value::Tokens(set) => set.contains(&id),
            Value::Match(found) => found.members.iter().any(|member| member.token == Some(id)),
            Value::List(items) => items.iter().any(|item| self.takes_in(item, id)),
            Value::Cell(cell) => tokens.cells(board, id).contains(*cell),
            Value::Cells(cells) => tokens.cells(board, id).meets(cells),
            _ => false,
        }
    }

    /// Whether it is a mistake that an anchor is this, which has no place on the board. A card has none
    /// either, but its stats and traits are read as its tokens' are.
    #[cold]
    pub fn is_misplaced(&self, anchor: &Value) -> bool {
        !matches!(anchor, Value::Nothing | Value::Card(_)) && !self.scene.is_first_edition()
    }

    /// The cells that hold a token on any layer.
    #[inline(always)]
    pub fn occupied<B: Bits>(&self) -> B {
        let tokens = &self.scene.state().tokens;
        let mut cells = B::read(tokens.occupied(0));
        for layer in 1..tokens.layers() {
            cells = cells.or(tokens.occupied(layer));
        }
        cells
    }

    /// The cells of one layer whose token has such an owner.
    #[inline]
    pub fn owned<B: Bits>(&self, wanted: Owner, layer: usize) -> B {
        let tokens = &self.scene.state().tokens;
        // What is nobody's is in no player's set, so it is found by taking away the seats that do not fit.
        let neutral_fits = self.owner_fits(wanted, None);
        let mut cells = B::default();
        for seat in self.seats() {
            if self.owner_fits(wanted, Some(seat)) != neutral_fits {
                cells = cells.or(tokens.owned(layer, seat));
            }
        }
        if neutral_fits { B::read(tokens.occupied(layer)) - &cells } else { cells }
    }

    /// The cells, on any layer, of the tokens of a player's team, or of those that are nobody's.
    #[inline]
    pub fn team_cells<B: Bits>(&self, member: Option<PlayerId>) -> B {
        let tokens = &self.scene.state().tokens;
        let mut cells = B::default();
        for layer in 0..tokens.layers() {
            let Some(member) = member else {
                cells = cells | &self.owned::<B>(Owner::Neutral, layer);
                continue;
            };
            for seat in self.seats() {
                if self.scene.allied(seat, member) {
                    cells = cells.or(tokens.owned(layer, seat));
                }
            }
        }
        cells
    }

    /// The cells of one layer whose token has a label.
    #[inline]
    pub fn labelled<B: Bits>(&self, label: Label, layer: usize) -> B {
        let state = self.scene.state();
        let mut found = B::default();
        let card_cost = if B::IS_LARGE { self.scene.board().set_cost() / 4 } else { cost::SCAN };
        self.scene.meter().add_each(state.tokens.by_card().len(), card_cost);
        if state.tokens.stack_rule(layer).is_some() {
            found = B::read(&self.labelled_in_stacks(label, layer));
        } else {
            for (card, cells) in state.tokens.by_card() {
                if self.scene.card_has(*card, label) && self.scene.layer(*card) == layer {
                    found = found.or(cells);
                }
            }
        }
        let Label::Trait(wanted) = label else { return found };
        self.scene.meter().add_each(state.muted.len() + state.effects.len(), cost::SCAN);
        for &(token, muted) in state.muted.iter() {
            if muted == wanted {
                found = found.without(&self.cells_on_layer(token, layer));
            }
        }
        for effect in state.effects.iter() {
            if effect.trait_id == wanted
                && let Bearer::Token(token) = effect.bearer
            {
                found = found.or(&self.cells_on_layer(token, layer));
            }
        }
        found
    }

    /// A card's cells do not say in which tier of a stack it is, so each token's card is looked at.
    #[inline(never)]
    fn labelled_in_stacks(&self, label: Label, tier: usize) -> CellSet {
        let tokens = &self.scene.state().tokens;
        self.scene.meter().add_each(tokens.occupied(tier).len(), cost::COPY);
        let has_label = |id: TokenId| self.scene.card_has(tokens.get(id).card, label);
        tokens.occupied(tier).iter().filter(|&cell| tokens.at(tier, cell).is_some_and(has_label)).collect()
    }

    /// A token's cells, or none unless it stands on this layer of the board.
    #[inline]
    fn cells_on_layer(&self, id: TokenId, layer: usize) -> CellSet {
        self.scene.meter().add(3 * self.scene.board().set_cost());
        let tokens = &self.scene.state().tokens;
        let token = tokens.get(id);
        if token.place == Place::Board && usize::from(token.layer) == layer {
            tokens.cells(self.scene.board(), id)
        } else {
            CellSet::EMPTY
        }
    }
}

impl Value {
    /// The work of [`Value::cells`], for something that is made of many.
    #[inline]
    pub fn cells_cost(&self, board: &Board) -> u64 {
        match self {
            Value::Tokens(_) | Value::List(_) => self.parts() as u64 * 2 * board.set_cost(),
            _ => 0,
        }
    }

    /// The cells that this is on or stands for, if it is that kind of thing.
    pub fn cells(&self, board: &Board, state: &State) -> Option<CellSet> {
        Some(match self {
            Value::Cell(cell) => CellSet::of(*cell),
            Value::Cells(cells) => cells.clone(),
            Value::Token(token) => state.tokens.cells(board, *token),
            Value::Tokens(tokens) => {
                let mut cells = CellSet::EMPTY;
                for &token in tokens.iter() {
                    cells |= &state.tokens.cells(board, token);
                }
                cells
            }
            Value::Match(found) => found.cells(),
            Value::List(items) => {
                let mut cells = CellSet::EMPTY;
                for item in items.iter() {
                    cells |= &item.cells(board, state)?;
                }
                cells
            }
            _ => return None,
        })
    }
}
