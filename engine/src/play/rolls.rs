//! Rolls dice, by number or by symbol, where hooks can change or reroll them.

use super::{Heard, Play, Subject};
use crate::pack::built_in;
use crate::state::*;
use crate::text::{Problem, Result};

#[derive(Clone, Copy)]
pub enum DieKind {
    Numbered(i64),
    Own(DieId),
}

/// The places of the roles of `rolled`.
const RESULT: usize = 1;
const DIE: usize = 2;

impl Play<'_> {
    fn throw(&mut self, die: DieKind) -> Result<Value> {
        match die {
            DieKind::Numbered(sides) => self.state.dice.roll(sides).map(Value::Number),
            DieKind::Own(die) => Ok(Value::Face(die, self.state.dice.roll_face(&self.rules[die])? as u8)),
        }
    }

    /// Rolls a die for whoever is acting, and gives the number or face that hooks leave it on.
    pub fn roll(&mut self, die: DieKind, purpose: Value) -> Result<Value> {
        let (rules, result, player) =
            (self.rules, self.throw(die)?, self.run.player.map_or(Value::Game, Value::Player));
        let name = || match die {
            DieKind::Numbered(sides) => Value::word(&format!("d{sides}")),
            DieKind::Own(die) => Value::word(&format!("{} die", rules[die].name)),
        };
        let heard = self.raise(built_in::ROLLED, || vec![player, result.clone(), name(), purpose])?;
        let (Heard::Happened(occasion) | Heard::Cancelled(occasion)) = heard else { return Ok(result) };
        match (die, &self.run.occasions[occasion].values[RESULT]) {
            (DieKind::Numbered(_), left @ Value::Number(_)) | (DieKind::Own(_), left @ Value::Face(..)) => {
                Ok(left.clone())
            }
            (DieKind::Own(die), Value::Word(word)) if let Some(face) = rules[die].face(word) => {
                Ok(Value::Face(die, face as u8))
            }
            (_, left) => Err(Problem::new(format!(
                "a hook changed a roll into {}, which the die does not have",
                self.speaker().describe(left)
            ))),
        }
    }

    /// Rolls again the die of a `rolled` event whose `before` hooks are running.
    pub fn reroll(&mut self, occasion: usize) -> Result<Value> {
        let rolled = self
            .run
            .occasions
            .get(occasion)
            .filter(|it| it.open && matches!(it.subject, Subject::Event(built_in::ROLLED)));
        let values =
            &rolled.ok_or_else(|| Problem::new("only a `before_rolled` hook can reroll a die"))?.values;
        let name = self.speaker().word(&values[DIE]);
        let own = name
            .strip_suffix(" die")
            .and_then(|name| self.rules.lookup(None).die(name).ok())
            .map(DieKind::Own);
        let die = own.or_else(|| name.strip_prefix('d')?.parse().ok().map(DieKind::Numbered));
        let (player, before) = (values[0].clone(), values[RESULT].clone());
        let result =
            self.throw(die.ok_or_else(|| Problem::new(format!("there is no die `{name}` to reroll")))?)?;
        self.run.occasions[occasion].values[RESULT] = result.clone();
        self.raise(built_in::REROLLED, || vec![player, before, result.clone()])?;
        Ok(result)
    }
}
