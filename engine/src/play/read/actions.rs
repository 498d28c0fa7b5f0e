//! Which whole actions a player can play.

use super::moves::Moves;
use super::sift::{Aim, Asking};
use crate::pack::Count;
use crate::play::access::Reader;
use crate::state::{ActionId, Move, PlayerId};
use crate::text::Result;

impl Reader<'_> {
    /// Whether a player may start an action that is on offer. It may have no way to finish.
    #[inline]
    pub fn may_start(&mut self, id: ActionId, player: PlayerId) -> Result<bool> {
        Ok(!self.is_hindered(id, player)? && self.outranking_move(id, player)?.is_none())
    }

    /// Whether there is any way to play an action, ranks aside.
    pub fn can_play(&mut self, id: ActionId, player: PlayerId) -> Result<bool> {
        if self.is_hindered(id, player)? {
            return Ok(false);
        }
        if let [only] = &self.rules[id].choices[..]
            && matches!(only.count, Count::One)
        {
            let likely = self.sift(id, Asking { player, given: &[] }, None, Aim::Likely)?;
            if likely.stopped.is_none() {
                return Ok(!likely.left.is_empty());
            }
        }
        Ok(self.any_move(id, player, None)?.is_some())
    }

    /// Whether a player has anything to do but pass.
    pub(crate) fn can_act(&mut self, player: PlayerId) -> Result<bool> {
        for &id in self.on_offer() {
            if !self.rules[id].passes && self.looking(|reader| reader.can_play(id, player))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Lists every whole action that a player can play. Returns false if there are more than `most`.
    pub fn list_moves(&mut self, player: PlayerId, most: usize, moves: &mut Moves) -> Result<bool> {
        let rules = self.rules;
        let offered = self.on_offer();
        let mut chosen = std::mem::take(&mut self.reading.spare);
        moves.clear(player);
        let mut next_rank = offered.iter().map(|&id| rules[id].rank).max();
        while let Some(rank) = next_rank {
            for &id in offered.iter().filter(|&&id| rules[id].rank == rank) {
                let too_many = self.looking(|reader| -> Result<bool> {
                    Ok(!reader.is_hindered(id, player)?
                        && reader.list_endings(id, player, &mut chosen, most, moves)?)
                })?;
                if too_many {
                    return Ok(false);
                }
            }
            if !moves.is_empty() {
                break;
            }
            next_rank = offered.iter().map(|&id| rules[id].rank).filter(|&lower| lower < rank).max();
        }
        self.reading.spare = chosen;
        Ok(true)
    }

    /// Whether an action found in an earlier position is surely legal in this one.
    pub fn still_stands(&mut self, chosen: &Move) -> Result<bool> {
        let Move { player, action: id, .. } = *chosen;
        if !self.on_offer().contains(&id) || self.is_hindered(id, player)? {
            return Ok(false);
        }
        for (position, choice) in self.rules[id].choices.iter().enumerate() {
            let asking = Asking { player, given: &chosen.values[..position] };
            if choice.is_many() || !self.passes(id, asking, &chosen.values[position], Aim::All)? {
                return Ok(false);
            }
        }
        Ok(self.outranking_move(id, player)?.is_none())
    }
}
