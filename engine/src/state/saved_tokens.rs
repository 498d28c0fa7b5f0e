//! A game's tokens as a save holds them, without the sets that follow from them.

use super::ids::TokenId;
use super::token::{Place, Token};
use super::tokens::{FORGOTTEN, Tokens};
use crate::board::Board;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedToken {
    /// `None` for a slot that is free.
    pub token: Option<Token>,
    pub counters: Vec<i64>,
}

/// Each field is as [`Tokens`] has it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedTokens {
    pub slots: Vec<SavedToken>,
    free: Vec<u16>,
    created: u32,
    alive: Vec<TokenId>,
    stored: Vec<TokenId>,
    gone: Vec<TokenId>,
    face_down: bool,
    has_had_facing: bool,
    has_renumbered: bool,
}

fn has_same_members<T: Copy + Ord>(listed: &[T], mut expected: Vec<T>) -> bool {
    let mut listed = listed.to_vec();
    listed.sort_unstable();
    expected.sort_unstable();
    listed == expected
}

impl SavedTokens {
    pub fn of(tokens: &Tokens) -> Self {
        let mut slots = Vec::new();
        for (slot, token) in tokens.slots.iter().enumerate() {
            slots.push(SavedToken {
                token: if tokens.is_known(token.id) { Some(*token) } else { None },
                counters: tokens.counters[slot * tokens.stride..][..tokens.stride].to_vec(),
            });
        }
        Self {
            slots,
            free: tokens.free.clone(),
            created: tokens.created,
            alive: tokens.alive.clone(),
            stored: tokens.stored.clone(),
            gone: tokens.gone.clone(),
            face_down: tokens.face_down,
            has_had_facing: tokens.has_had_facing,
            has_renumbered: tokens.has_renumbered,
        }
    }

    /// Lays the tokens out among `tokens`, which has none yet. `None` if they could not be so in any game.
    /// The caller has checked each one's card, owner, layer, cell and counters against the rules.
    pub fn lay_out(&self, board: &Board, mut tokens: Tokens) -> Option<Tokens> {
        if self.slots.len() > Tokens::LIMIT || !self.lists_agree() {
            return None;
        }
        for saved in &self.slots {
            tokens.slots.push(match saved.token {
                Some(token) if token.place == Place::Gone => token,
                Some(token) => Token { place: Place::Nowhere, ..token },
                None => FORGOTTEN,
            });
            tokens.counters.extend(&saved.counters);
        }
        tokens.free.clone_from(&self.free);
        tokens.created = self.created;
        tokens.alive.clone_from(&self.alive);
        tokens.gone.clone_from(&self.gone);
        tokens.face_down = self.face_down;
        tokens.has_had_facing = self.has_had_facing;
        tokens.has_renumbered = self.has_renumbered;

        for &id in &self.alive {
            let token = self.token(id)?;
            if token.place == Place::Board {
                if !tokens.has_space(board, &token, token.cell?) {
                    return None;
                }
                tokens.update(board, id, |unplaced| *unplaced = token);
            }
        }
        for &id in &self.stored {
            let token = self.token(id)?;
            self.outermost(token)?;
            tokens.update(board, id, |unplaced| *unplaced = token);
        }
        Some(tokens)
    }

    fn token(&self, id: TokenId) -> Option<Token> {
        self.slots.get(usize::from(id.slot))?.token.filter(|token| token.id == id)
    }

    /// `None` if a holder is missing, or if they hold one another in a ring.
    fn outermost(&self, mut token: Token) -> Option<Token> {
        /// Deeper than any game may nest them.
        const DEEPEST: usize = 64;
        for _ in 0..DEEPEST {
            let Place::Inside(holder) = token.place else { return Some(token) };
            token = self.token(holder)?;
        }
        None
    }

    /// Whether each token is in its own slot, and once in each of the lists that it belongs in.
    fn lists_agree(&self) -> bool {
        let mut free = Vec::new();
        let mut alive = Vec::new();
        let mut stored = Vec::new();
        let mut gone = Vec::new();
        let given_out = 1..=self.created;
        for (slot, saved) in (0..=u16::MAX).zip(&self.slots) {
            let Some(token) = saved.token else {
                free.push(slot);
                continue;
            };
            if token.id.slot != slot
                || !given_out.contains(&token.id.serial)
                || !given_out.contains(&token.number)
            {
                return false;
            }
            match token.place {
                Place::Gone => gone.push(token.id),
                Place::Board | Place::Nowhere => alive.push(token.id),
                Place::Passing | Place::Inside(_) | Place::Pile(..) => {
                    alive.push(token.id);
                    stored.push(token.id);
                }
            }
        }
        // Numbers are counted on from the last, which must leave room for that.
        self.created < u32::MAX / 2
            && has_same_members(&self.free, free)
            && has_same_members(&self.alive, alive)
            && has_same_members(&self.stored, stored)
            && has_same_members(&self.gone, gone)
    }
}
