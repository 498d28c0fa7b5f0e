//! Presses or hangs back according to how the game stands, which fixed weights cannot do.

use super::thinker::Thinker;
use crate::pack::{Consequence, StandingRule};
use crate::playtest::judging::{Basis, General};
use crate::playtest::lookahead::Trial;
use crate::text::Result;

/// What getting into range is worth to a side that must, at the start and once the time is up.
const FIRST_HASTE: f32 = 0.5;
const LAST_HASTE: f32 = 5.5;
/// How many times as much danger counts to a side that need do nothing.
const CAUTION: f32 = 2.0;

const FORWARDNESS: [General; 4] =
    [General::Advance, General::Ranging, General::Contact, General::ClosingWhenBehind];

impl Thinker<'_, '_> {
    /// A side that is far ahead, with a larger army, has pieces to spare. It keeps what it holds, and sends
    /// the rest at a base.
    pub fn press_home(&mut self, trial: &Trial) -> Result<()> {
        /// The value of a position that is won about nine times in ten.
        const FAR_AHEAD: f64 = 2.0;
        /// How many times as large its army must be.
        const LARGER: f32 = 1.5;
        /// What is added to the worth of nearing a base.
        const SIEGE: f32 = 10.0;
        /// How many times as much its wounds then count, and how many times as much holdings do.
        const WOUNDS: f32 = 15.0;
        const HOLDINGS: f32 = 3.0;
        let is_a_loss = |rule: &StandingRule| matches!(rule.consequence, Consequence::LosesWithout(_));
        if self.knowledge.basis != Basis::Trained
            || !self.rules.standing.iter().any(is_a_loss)
            || self.value(trial)? < FAR_AHEAD
        {
            return Ok(());
        }
        let sketch = self.sketch(&trial.state)?;
        let army = |is_own: bool| -> f32 {
            let troops =
                sketch.pieces.iter().filter(|it| (it.side == self.side) == is_own && it.fighter.speed > 0);
            troops.map(|piece| piece.fighter.size).sum()
        };
        let has_a_target = sketch.pieces.iter().any(|piece| piece.side != self.side && piece.is_a_base());
        if !has_a_target || army(true) < LARGER * army(false) {
            return Ok(());
        }
        let features = &self.knowledge.outlook.features;
        for (side, worths) in self.worths.chunks_mut(features.list.len()).enumerate() {
            for worth in &mut worths[features.of_unowned()] {
                *worth *= HOLDINGS;
            }
            if side != self.side {
                worths[General::BaseWounds as usize] *= WOUNDS;
            } else if sketch.finality < 0.5 {
                // In the last two rounds it is too late to set out.
                worths[General::Siege as usize] += SIEGE;
            }
        }
        Ok(())
    }

    /// In real time, it goes by who would win if nothing more were done.
    /// Weights cannot see that a standstill is lost, since in each position of it nothing is happening.
    pub fn heed_the_clock(&mut self, trial: &Trial) -> Result<()> {
        let clocks = trial.state.timers.iter().filter(|timer| timer.owner.is_none());
        let Some(end) = clocks.filter_map(|clock| clock.ends).max() else { return Ok(()) };
        let mut standstill = trial.clone();
        self.lookahead.attempt(&mut standstill, |play, _| play.wait_until(end))?;
        if standstill.state.outcome.is_none() {
            return Ok(());
        }
        let is_winning = self.has_won(&standstill.state);
        let threats = self.knowledge.outlook.features.threats();
        let worths = self.own_worths();
        if is_winning {
            for feature in FORWARDNESS {
                worths[feature as usize] = worths[feature as usize].min(0.0);
            }
            for threat in &mut worths[threats] {
                *threat *= CAUTION;
            }
        } else {
            let elapsed = trial.state.now.0 as f32 / end.0.max(1) as f32;
            worths[General::Ranging as usize] += FIRST_HASTE + (LAST_HASTE - FIRST_HASTE) * elapsed;
        }
        Ok(())
    }
}
