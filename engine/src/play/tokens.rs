//! Brings tokens into play, puts them in holders and piles, and takes them out again.

use super::{Heard, Play, Use};
use crate::board::{Cell, Direction};
use crate::pack::built_in;
use crate::state::*;
use crate::text::{Problem, Result};

/// Somewhere to put a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    Cell(Cell),
    Inside(TokenId),
    Pile(PileId, Option<PlayerId>),
}

/// How deep tokens may be held inside one another.
const DEEPEST_HOLD: usize = 8;

impl Play<'_> {
    /// Checks that a token could be at a destination.
    pub(super) fn check_room(&self, token: &Token, to: Destination) -> Result<()> {
        let (tokens, speaker) = (&self.state.tokens, self.speaker());
        let name = || speaker.describe(&token.card.into());
        match to {
            Destination::Cell(_) if self.rules[token.card].layer.is_none() => {
                Err(Problem::new(format!("{} never goes on the board", name())))
            }
            Destination::Cell(cell) if tokens.room(&self.rules.board, token, cell).is_none() => {
                let cells = self.rules.board.block(cell, token.size).unwrap_or_default();
                let other = cells
                    .iter()
                    .filter_map(|cell| tokens.at(token.layer as usize, cell))
                    .find(|&other| other != token.id);
                let why = other.map_or("it would leave the board".to_owned(), |other| {
                    format!("{} is there", speaker.describe(&other.into()))
                });
                Err(Problem::new(format!(
                    "there is no room for {} on {}: {why}",
                    name(),
                    self.rules.board.name(cell)
                )))
            }
            Destination::Inside(holder) => {
                let outer = |&id: &TokenId| {
                    if let Place::Inside(holder) = tokens.get(id).place { Some(holder) } else { None }
                };
                let depth_in_token =
                    |&id: &TokenId| std::iter::successors(Some(id), outer).position(|it| it == token.id);
                let holders: TokenList = std::iter::successors(Some(holder), outer).collect();
                match holders.contains(&token.id)
                    || holders.len() + tokens.stored().iter().filter_map(depth_in_token).max().unwrap_or(0)
                        > DEEPEST_HOLD
                    || !tokens.is_alive(holder)
                {
                    true => Err(Problem::new(format!(
                        "{} cannot go inside {}",
                        name(),
                        speaker.describe(&holder.into())
                    ))),
                    false => Ok(()),
                }
            }
            _ => Ok(()),
        }
    }

    /// Puts a token somewhere with no event. Formations that it was part of break.
    pub fn relocate(&mut self, id: TokenId, to: Destination) -> Result<()> {
        if !self.state.tokens.is_alive(id) {
            return Ok(());
        }
        let (rules, token) = (self.rules, self.state.tokens.get(id));
        if let (Place::Pile(..), Destination::Cell(_) | Destination::Inside(_)) = (token.place, to) {
            let fresh = self.fresh(*token);
            self.state.tokens.update(&rules.board, id, |token| *token = fresh);
        }
        self.check_room(self.state.tokens.get(id), to)?;
        self.reshape(id, |token| match to {
            Destination::Cell(cell) => (token.place, token.cell) = (Place::Board, Some(cell)),
            Destination::Inside(holder) => token.place = Place::Inside(holder),
            Destination::Pile(pile, owner) => {
                let (place, size) = (Place::Pile(pile, owner), rules[token.card].size);
                *token = Token { place, size, cell: None, facing: None, seen_by: SeenBy::All, ..*token }
            }
        })
    }

    /// A token as it comes into play, or out of a pile: facing and face down if its card says so.
    #[inline(always)]
    pub(super) fn fresh(&self, token: Token) -> Token {
        let (rules, card) = (self.rules, &self.rules[token.card]);
        let forward = token
            .owner
            .filter(|_| rules.kinds[card.kind].faces)
            .map(|owner| rules.board.shape().sides()[rules[owner].forward.0 as usize]);
        let facing = token.facing.or(forward);
        Token { facing, size: card.footprint(facing), seen_by: token.seen_by.max(card.seen_by), ..token }
    }

    /// Changes a token's card, owner or facing, unless a hook on `event` prevents it.
    pub fn change(
        &mut self,
        id: TokenId,
        event: EventId,
        to: Value,
        edit: impl Fn(&mut Token),
    ) -> Result<()> {
        let edited = |play: &Self| {
            let mut token = *play.state.tokens.get(id);
            edit(&mut token);
            token
        };
        if event == built_in::TURNED && edited(self) == *self.state.tokens.get(id) {
            return Ok(());
        }
        // The card that a hidden token becomes is as secret as the one that it was.
        let is_secret =
            event == built_in::TRANSFORMED && self.run.log.is_some() && !self.is_in_sight(Bearer::Token(id));
        let log = self.run.log.take_if(|_| is_secret);
        let heard = self.raise(event, || vec![id.into(), to]);
        self.run.log = self.run.log.take().or(log);
        if matches!(heard?, Heard::Cancelled(_)) || !self.state.tokens.is_alive(id) {
            return Ok(());
        }
        let token = edited(self);
        self.alter(id, token.card, token.owner, token.facing)
    }

    /// Changes a token for which there is known to be room, and breaks its formations.
    #[inline]
    pub(super) fn reshape(&mut self, id: TokenId, change: impl FnOnce(&mut Token)) -> Result<()> {
        self.state.tokens.update(&self.rules.board, id, change);
        self.run.board_changed = true;
        self.end_effects(|effect| effect.bound.contains(&id))
    }

    /// Changes a token's card, owner or facing where it stands.
    pub fn alter(
        &mut self,
        id: TokenId,
        card: CardId,
        owner: Option<PlayerId>,
        facing: Option<Direction>,
    ) -> Result<()> {
        let before = *self.state.tokens.get(id);
        let after = Token {
            card,
            owner,
            facing,
            size: self.rules[card].footprint(facing),
            layer: self.rules[card].layer.unwrap_or(0),
            ..before
        };
        if let (Place::Board, Some(cell)) = (before.place, before.cell) {
            self.check_room(&after, Destination::Cell(cell))?;
        }
        if after == before { Ok(()) } else { self.reshape(id, |token| *token = after) }
    }

    /// Makes a token that is nowhere as yet, having checked that there is room for it at `to`.
    pub fn make(
        &mut self,
        card: CardId,
        owner: Option<PlayerId>,
        facing: Option<Direction>,
        to: Destination,
    ) -> Result<TokenId> {
        let rules = self.rules;
        if rules[card].removed {
            return Err(Problem::new(format!(
                "the card `{}` has been removed by a pack",
                rules.names.cards.name(card.index())
            )));
        }
        let mut like =
            self.fresh(Token { facing, ..Tokens::blank(card, owner, rules[card].layer.unwrap_or(0)) });
        // Until it gets there, it is as secret as the pile that it is bound for.
        if let Destination::Pile(pile, _) = to {
            like.seen_by = rules[pile].seen_by;
        }
        self.check_room(&like, to)?;
        let counters = rules.counters[Scope::Token as usize].iter().map(|counter| counter.start);
        self.state
            .tokens
            .create(like, counters)
            .ok_or_else(|| Problem::new(format!("there are more than {} tokens in play", Tokens::LIMIT)))
    }

    /// Brings a token into play, unless a hook prevents it.
    pub fn create(
        &mut self,
        card: CardId,
        owner: Option<PlayerId>,
        facing: Option<Direction>,
        to: Destination,
    ) -> Result<Option<TokenId>> {
        let id = self.make(card, owner, facing, to)?;
        let place = match to {
            Destination::Cell(cell) => cell.into(),
            Destination::Inside(holder) => holder.into(),
            Destination::Pile(pile, owner) => Value::word(&self.speaker().pile_word(pile, owner)),
        };
        if let Heard::Cancelled(_) = self.raise(built_in::CREATED, || vec![id.into(), place])? {
            self.erase(id)?;
            return Ok(None);
        }
        if !matches!(to, Destination::Pile(..)) {
            self.tally(Use::Played(card, owner));
        }
        self.relocate(id, to)?;
        Ok(Some(id).filter(|&id| self.state.tokens.is_alive(id)))
    }

    /// Puts a token inside another, unless a hook prevents it.
    pub fn load(&mut self, id: TokenId, holder: TokenId) -> Result<bool> {
        self.check_room(self.state.tokens.get(id), Destination::Inside(holder))?;
        if let Heard::Cancelled(_) = self.raise(built_in::LOADED, || vec![id.into(), holder.into()])? {
            return Ok(false);
        }
        self.relocate(id, Destination::Inside(holder)).map(|()| true)
    }

    /// Takes tokens out of play together, by the event `DESTROYED` or `REMOVED`. Whatever they still
    /// hold once their `before` hooks have run goes the same way, and cannot be saved by its own.
    pub fn take_out(&mut self, tokens: &[TokenId], event: EventId) -> Result<usize> {
        let mut leaving = TokenList::new();
        for &id in tokens {
            if self.state.tokens.is_alive(id)
                && !leaving.contains(&id)
                && !matches!(self.raise(event, || vec![id.into()])?, Heard::Cancelled(_))
            {
                leaving.push(id);
            }
        }
        let (count, mut next) = (leaving.len(), 0);
        while let Some(&holder) = leaving.get(next) {
            for held in self.state.tokens.contents(Place::Inside(holder)) {
                if !leaving.contains(&held) {
                    self.raise(event, || vec![held.into()])?;
                    leaving.push(held);
                }
            }
            next += 1;
        }
        leaving.into_iter().try_for_each(|id| self.erase(id))?;
        Ok(count)
    }

    /// Takes a token and all that it holds out of play, with no event of their own.
    pub fn erase(&mut self, id: TokenId) -> Result<()> {
        let (mut all, mut next) = (TokenList::from_slice(&[id]), 0);
        while let Some(&holder) = all.get(next) {
            all.extend(self.state.tokens.contents(Place::Inside(holder)));
            next += 1;
        }
        all.into_iter().rev().try_for_each(|id| {
            let cell = self.state.tokens.outermost(id).cell;
            let kept_secret = if let Place::Pile(pile, _) = self.state.tokens.outermost(id).place {
                self.rules[pile].seen_by
            } else {
                SeenBy::All
            };
            self.reshape(id, |token| {
                (token.place, token.cell, token.seen_by) = (Place::Gone, cell, token.seen_by.max(kept_secret))
            })
        })
    }

    /// Forgets the tokens that have left play, and everything kept about them.
    #[inline]
    pub fn forget_gone(&mut self) {
        if self.state.tokens.forget_gone() {
            self.forget_stale();
        }
    }

    /// Drops what is kept about tokens that are no longer known.
    pub(super) fn forget_stale(&mut self) {
        let state = &mut *self.state;
        let stale = |bearer: Bearer| matches!(bearer, Bearer::Token(token) if !state.tokens.is_known(token));
        state.effects.retain(|effect| !stale(effect.bearer));
        state.muted.retain(|&(token, _)| state.tokens.is_known(token));
        state.uses.retain(|(_, bearer), _| !stale(*bearer));
        for timer in &mut state.timers {
            timer.token = timer.token.filter(|&token| state.tokens.is_known(token));
        }
    }
}
