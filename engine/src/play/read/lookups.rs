//! Finds entries in the game's lookup tables.

use crate::pack::{Covers, Label, Odds};
use crate::play::access::Reader;
use crate::play::record::Happening;
use crate::state::Value;
use crate::text::{Problem, Result, did_you_mean, normal};
use crate::work::cost;

impl Reader<'_> {
    /// An entry of the table with this number. `shift` moves so many columns right, stopping at either end.
    pub fn look_up(&mut self, index: usize, row: &Value, column: &Value, shift: i64) -> Result<Value> {
        let rules = self.rules;
        let table = &rules.tables[index];
        let name = rules.names.tables.name(index);
        self.meter.spend_each(table.rows.len() + table.columns.len(), cost::COPY)?;
        let row = self.position_among(&table.rows, row, name, "row")?;
        let column = if !table.columns.is_empty() {
            let found = self.position_among(&table.columns, column, name, "column")? as i64;
            found.saturating_add(shift).clamp(0, table.columns.len() as i64 - 1) as usize
        } else if *column == Value::Nothing && shift == 0 {
            0
        } else {
            return Err(Problem::new(format!("the table `{name}` has no columns")).hint("give only a row"));
        };
        // What is looked up only to offer or check an action is no part of what happened.
        if self.recorder.parent().is_some() {
            self.note_script(|_| Happening::TableRead { table: index, row, column });
        }
        Ok(table.entries[row][column].clone())
    }

    /// The row or column, as `noun` says, that a value falls in.
    fn position_among(&self, labels: &[Label], value: &Value, table: &str, noun: &str) -> Result<usize> {
        let wrong = |needed: &str| {
            Problem::new(format!("the table `{table}` needs {needed} for its {noun}, not {}", value.noun()))
        };
        let missing = |what: String| Problem::new(format!("the table `{table}` has no {noun} for {what}"));
        match labels.first().map(|label| &label.covers) {
            Some(Covers::Numbers { .. }) => {
                let &Value::Number(number) = value else { return Err(wrong("a number")) };
                let holds = |label: &Label| match label.covers {
                    Covers::Numbers { least, most } => (least..=most).contains(&number),
                    _ => false,
                };
                labels.iter().position(holds).ok_or_else(|| {
                    missing(number.to_string())
                        .hint(format!("end its lowest {noun} with `or less`, or its highest with `or more`"))
                })
            }
            Some(Covers::Odds { .. }) => {
                let Some(found) = as_odds(value) else {
                    return Err(wrong("odds").hint("write `[attack, defence]`; neither may be below 0"));
                };
                let is_reached = |label: &Label| match label.covers {
                    Covers::Odds { odds, takes_worse } => takes_worse || found.is_at_least(odds),
                    _ => false,
                };
                labels.iter().rposition(is_reached).ok_or_else(|| {
                    missing(format!("{}:{}", found.attack, found.defence))
                        .hint(format!("end its first {noun} with `or less`, or forbid such odds"))
                })
            }
            Some(Covers::Word(_)) | None => {
                if !is_named_by_a_word(value) {
                    return Err(wrong("a word or a card"));
                }
                let word = self.speaker().word(value);
                let wanted = Covers::Word(normal(&word).into_owned());
                labels.iter().position(|label| label.covers == wanted).ok_or_else(|| {
                    missing(format!("`{word}`"))
                        .hint(did_you_mean(&word, labels.iter().map(|label| &label.text)))
                })
            }
        }
    }
}

/// Nothing against something, or against nothing, is the worst of odds.
fn as_odds(value: &Value) -> Option<Odds> {
    let Value::List(items) = value else { return None };
    match items[..] {
        [Value::Number(0), Value::Number(0)] => Some(Odds { attack: 0, defence: 1 }),
        [Value::Number(attack @ 0..), Value::Number(defence @ 0..)] => Some(Odds { attack, defence }),
        _ => None,
    }
}

fn is_named_by_a_word(value: &Value) -> bool {
    matches!(
        value,
        Value::Word(_)
            | Value::Flag(_)
            | Value::Card(_)
            | Value::Face(..)
            | Value::Direction(_)
            | Value::Player(_)
    )
}
