//! Whose side a standing rule is read from, and whether its `if` holds.

use crate::pack::StandingRule;
use crate::play::access::Reader;
use crate::state::{PlayerId, Value};
use crate::text::{Problem, Result};

impl Reader<'_> {
    /// Who `my` is in a rule's scripts.
    pub(crate) fn standing_player(&self, subject: &Value) -> Option<PlayerId> {
        subject.bearer().and_then(|bearer| self.owner(bearer)).or(Some(self.state.turn.player))
    }

    pub(crate) fn meets_standing_condition(&mut self, rule: &StandingRule, subject: &Value) -> Result<bool> {
        let Some(condition) = rule.condition else { return Ok(true) };
        let player = self.standing_player(subject);
        match self.ask(condition, None, player, &[subject])? {
            Value::Flag(holds) => Ok(holds),
            other => {
                let problem =
                    Problem::new(format!("this should give true or false, but gave {}", other.noun()));
                Err(problem.at(self.rules[condition].span))
            }
        }
    }
}
