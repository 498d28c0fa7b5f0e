//! The exact odds of a dice expression, with a histogram.

use crate::failure::Result;
use crate::reply::Reply;
use crate::show::table;
use sandtable_engine::dice::{Chance, Die, odds, symbol_odds};
use serde_json::{Value as Json, json};

/// The length of the likeliest outcome's bar.
const LONGEST_BAR: f64 = 40.0;

/// Fractions are left out of the table if any is longer than this.
const LONGEST_FRACTION: usize = 24;

pub(super) fn percent(chance: &Chance) -> String {
    format!("{:6.2}%", 100.0 * chance.approximate())
}

/// `dice` are a game's own, which the expression may name.
pub fn dice_odds(expression: &str, dice: &[Die]) -> Result<Reply> {
    if let Some(outcomes) = symbol_odds(expression, dice)? {
        return Ok(histogram(&outcomes));
    }
    let outcomes = odds(expression, dice)?;
    let mean: f64 = outcomes.iter().map(|(total, chance)| *total as f64 * chance.approximate()).sum();
    let named: Vec<_> = outcomes.into_iter().map(|(total, chance)| (total.to_string(), chance)).collect();
    Ok(histogram(&named).followed_by([format!("The mean is {mean:.2}.")]))
}

fn histogram(outcomes: &[(String, Chance)]) -> Reply {
    let likeliest = outcomes.iter().map(|(_, chance)| chance.approximate()).fold(f64::MIN_POSITIVE, f64::max);
    let has_fractions = outcomes.iter().all(|(_, chance)| chance.to_string().len() <= LONGEST_FRACTION);
    let mut rows = Vec::new();
    for (name, chance) in outcomes {
        let mut row = vec![format!("{name:>4}")];
        if has_fractions {
            row.push(chance.to_string());
        }
        row.push(percent(chance));
        row.push("#".repeat((chance.approximate() / likeliest * LONGEST_BAR).round() as usize));
        rows.push(row);
    }
    let fractions: Json = outcomes.iter().map(|(name, chance)| (name, chance.to_string())).collect();
    Reply::new(json!({ "outcomes": fractions }), table(&rows))
}
