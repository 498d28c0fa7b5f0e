//! Plays an action on a copy of the position, only as far as its `afterwards` is judged.

use crate::play::access::Play;
use crate::state::{Item, Move};
use crate::text::Result;

impl Play<'_> {
    /// Plays an action with its hooks, its walks and the standing rules. It stops at a step or a question,
    /// and before anything is won or the phase moves on.
    pub(in crate::play) fn play_trial(&mut self, chosen: &Move) -> Result<()> {
        let question = self.state.question.clone();
        self.state.agenda.clear();
        self.perform_openly(chosen)?;
        loop {
            self.meter.step()?;
            self.drain_triggers()?;
            while let Some(item) = self.run.changing.pushed.pop() {
                self.state.agenda.push_front(item);
            }
            if self.apply_standing_rules()? {
                continue;
            }
            let Some(Item::Walk(walk)) = self.state.agenda.pop_front() else { break };
            self.continue_walk(walk)?;
        }
        // The conditions may name the roles of the window that the action answers.
        self.state.question = question;
        Ok(())
    }
}
