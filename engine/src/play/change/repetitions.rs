//! Remembers the position in which each turn begins.

use crate::pack::Repetitions;
use crate::play::access::Play;
use crate::state::{PastPosition, PlayerId};
use crate::text::Result;
use crate::work::cost;

impl Play<'_> {
    /// Does nothing unless the game has asked for `repetitions`.
    #[inline(always)]
    pub(super) fn remember_position(&mut self, player: PlayerId) -> Result<()> {
        let rules = self.rules;
        let Some(declared) = &rules.repetitions else { return Ok(()) };
        self.add_past_position(player, declared)
    }

    fn add_past_position(&mut self, player: PlayerId, declared: &Repetitions) -> Result<()> {
        let digest = self.reader().position_digest(declared)?;
        let past = &mut self.state.past_positions;
        past.push(PastPosition { digest, player });
        if past.len() > declared.last {
            self.meter.spend_each(past.len(), cost::SCAN)?;
            let forgotten = past.len() - declared.last;
            past.drain(..forgotten);
        }
        Ok(())
    }
}
