//! In real time, presses or hangs back according to who would win if nothing more were done.

use super::thinker::Thinker;
use crate::playtest::judging::General;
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
