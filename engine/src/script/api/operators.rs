//! Operators on game values. Comparing things of two kinds is an error, not a quiet `false`.

use super::{Call, Native, reads, token_list};
use crate::state::*;
use crate::text::{Problem, Result, did_you_mean};

pub(in crate::script) const OPERATORS: &[Native] = &[
    reads(
        "==(a, b)",
        "Whether two things are the same; a card, player, cell, direction or face may be named.",
        r#"unit.card == "scout""#,
        |call| equal(call).map(Value::from),
    ),
    reads("!=(a, b)", "Whether they differ. `()` is nothing.", "spot.token != ()", |call| {
        Ok((!equal(call)?).into())
    }),
    reads("|(a, b)", "What is in either set.", "unit.within(1) | spot", |call| combine(call, |a, b| a || b)),
    reads("&(a, b)", "What is in both.", r#"units & cells("hill")"#, |call| combine(call, |a, b| a && b)),
    reads(
        "-(a, b)",
        "What is in the first and not the second.",
        r#"unit.within(2) - cells("marsh")"#,
        |call| combine(call, |a, b| a && !b),
    ),
];

pub(in crate::script) const DESCRIBE: Native = reads("to_string(value)", "", "", |call| {
    Ok(Value::word(&call.context.play.speaker().describe(call.get(0))))
});

fn equal(call: &mut Call<'_>) -> Result<bool> {
    if matches!(call.get(0), Value::Word(_)) {
        call.values.swap(0, 1);
    }
    Ok(match (call.get(0), call.get(1)) {
        (Value::Card(card), Value::Word(_)) => *card == call.card(1)?,
        (Value::Player(player), Value::Word(_)) => *player == call.player(1)?,
        (Value::Cell(cell), Value::Word(_)) => *cell == call.cell(1)?,
        (Value::Direction(way), Value::Word(_)) => *way == call.direction(1)?,
        (Value::Trait(borne), Value::Word(_)) => Some(borne.id) == call.trait_id(1)?,
        (&Value::Face(die, face), Value::Word(word)) => {
            let die = &call.rules()[die];
            let other = die.face(word).ok_or_else(|| {
                Problem::new(format!("the {} die has no face `{word}`", die.name))
                    .hint(did_you_mean(word, die.face_names()))
            })?;
            die.faces[face as usize] == die.faces[other]
        }
        (&Value::Face(a, face), &Value::Face(b, other)) => {
            call.rules()[a].faces[face as usize] == call.rules()[b].faces[other as usize]
        }
        (Value::Nothing, _) | (_, Value::Nothing) => false,
        (a, b) if std::mem::discriminant(a) == std::mem::discriminant(b) => a == b,
        (a, b) => {
            let problem = Problem::new(format!(
                "this compares {} with {}, which are never the same",
                a.noun(),
                b.noun()
            ));
            return Err(
                problem.hint("compare like with like, such as a token's `.card`, `.cell` or `.owner`")
            );
        }
    })
}

/// Tokens with tokens give tokens, and so do tokens narrowed by cells. Anything else gives cells.
fn combine(call: &mut Call<'_>, keep: fn(bool, bool) -> bool) -> Result<Value> {
    let play = &call.context.play;
    if let Some(mut all) = token_list(call.get(0)).filter(|_| *call.get(0) != Value::Nothing) {
        let more = token_list(call.get(1));
        if more.is_some() || !keep(false, true) && !matches!(call.get(1), Value::Word(_)) {
            let in_first = all.len();
            let added: TokenList = more.into_iter().flatten().filter(|token| !all.contains(token)).collect();
            all.extend(added);
            let kept = all
                .iter()
                .enumerate()
                .filter(|&(at, &token)| keep(at < in_first, play.holds(call.get(1), &token.into())));
            return Ok(Value::Tokens(kept.map(|(_, &token)| token).collect()));
        }
    }
    let (a, b) = (call.cells(0)?, call.cells(1)?);
    Ok(Value::Cells(match (keep(false, true), keep(true, true)) {
        (true, _) => a | &b,
        (false, true) => a & &b,
        (false, false) => a - &b,
    }))
}
