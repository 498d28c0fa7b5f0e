//! Piles: filling, shuffling, drawing and discarding. The first token of a pile is its top.

use super::{Destination, Play};
use crate::pack::built_in;
use crate::state::*;
use crate::text::{Problem, Result};

impl Play<'_> {
    /// The owner that a pile has for a player: none, if it is shared.
    fn holder_of(&self, pile: PileId, player: Option<PlayerId>) -> Option<PlayerId> {
        player.filter(|_| !self.rules[pile].shared)
    }

    fn pile_name(&self, pile: PileId, owner: Option<PlayerId>) -> Value {
        Value::word(&self.speaker().pile_word(pile, owner))
    }

    /// Gives each pile the cards that it starts with. It raises no events.
    #[inline]
    pub(super) fn fill_piles(&mut self) -> Result<()> {
        let rules = self.rules;
        for (pile, id) in rules.piles.iter().zip((0..).map(PileId::new)) {
            let owners = rules.seats().map(Some).filter(|_| !pile.shared).chain(pile.shared.then_some(None));
            for owner in owners.filter(|_| pile.takes_lineup || !pile.cards.is_empty()) {
                for card in rules.starting_cards(id, owner) {
                    let token = self.make(card, owner, None, Destination::Pile(id, owner))?;
                    self.relocate(token, Destination::Pile(id, owner))?;
                }
                if pile.shuffled {
                    self.mix(id, owner)?;
                }
            }
        }
        Ok(())
    }

    fn mix(&mut self, pile: PileId, owner: Option<PlayerId>) -> Result<()> {
        let mut order = self.state.tokens.contents(Place::Pile(pile, owner));
        (1..order.len()).rev().for_each(|last| order.swap(last, self.state.dice.below(last + 1)));
        if !self.state.tokens.reorder(&order) {
            return Err(Problem::new("this game has made more tokens than can be numbered"));
        }
        self.forget_stale();
        Ok(())
    }

    /// Shuffles a pile. Its tokens get new numbers, and so lose their effects.
    pub fn shuffle(&mut self, pile: PileId, owner: Option<PlayerId>) -> Result<()> {
        self.mix(pile, owner)?;
        let name = self.pile_name(pile, owner);
        self.raise(built_in::SHUFFLED, || vec![owner.into(), name]).map(drop)
    }

    /// Puts a token at the bottom of a pile, or on its top.
    pub fn put_in_pile(
        &mut self,
        id: TokenId,
        pile: PileId,
        owner: Option<PlayerId>,
        on_top: bool,
    ) -> Result<()> {
        if !self.state.tokens.is_alive(id) {
            return Ok(());
        }
        self.reshape(id, |token| token.place = Place::Nowhere)?;
        self.relocate(id, Destination::Pile(pile, owner))?;
        if on_top {
            self.state.tokens.put_first(id);
        }
        let name = self.pile_name(pile, owner);
        self.raise(built_in::PILED, || vec![id.into(), name]).map(drop)
    }

    /// How many tokens a player could draw from a pile, counting those that it would refill with.
    pub fn drawable(&self, pile: PileId, player: PlayerId) -> usize {
        let size = |pile: PileId| {
            self.state.tokens.contents(Place::Pile(pile, self.holder_of(pile, Some(player)))).len()
        };
        size(pile) + self.rules[pile].refills_from.map_or(0, size)
    }

    /// Takes the top token of one pile into another, for a player who then owns it.
    pub fn draw(&mut self, player: PlayerId, from: PileId, into: PileId) -> Result<TokenId> {
        let (owner, rules) = (self.holder_of(from, Some(player)), self.rules);
        let contents = |play: &Self| play.state.tokens.contents(Place::Pile(from, owner));
        if let Some(other) =
            rules[from].refills_from.filter(|_| contents(self).is_empty() && self.drawable(from, player) > 0)
        {
            for id in self.state.tokens.contents(Place::Pile(other, self.holder_of(other, Some(player)))) {
                self.relocate(id, Destination::Pile(from, owner))?;
            }
            self.shuffle(from, owner)?;
        }
        let (left, name) = (contents(self), self.speaker().pile_word(from, owner));
        let id = match (left.first(), self.state.forced_draws.pop_front()) {
            (None, _) => {
                let hint = format!(
                    "test `player.can_draw(\"{}\") > 0` first, or give the pile a `refills_from`",
                    rules.names.piles.name(from.index())
                );
                return Err(Problem::new(format!("{name} is empty, so there is nothing to draw")).hint(hint));
            }
            (Some(&top), None) => top,
            (_, Some(card)) => {
                left.into_iter().find(|&id| self.state.tokens.get(id).card == card).ok_or_else(|| {
                    Problem::new(format!(
                        "the next draw was forced to `{}`, but {name} has none",
                        rules.names.cards.name(card.index())
                    ))
                    .hint("force other cards with `draws`, or clear them with `draws none`")
                })?
            }
        };
        self.relocate(id, Destination::Pile(into, self.holder_of(into, Some(player))))?;
        self.reshape(id, |token| token.owner = Some(player))?;
        self.raise(built_in::DRAWN, || vec![id.into(), player.into(), Value::word(&name)])?;
        Ok(id)
    }
}
