//! Finds a token that stays in play although a standing rule says that it goes.

use super::bench::{Bench, Playout};
use super::snapshot::token_word;
use super::trial::Step;
use crate::formation::View;
use crate::game::Command;
use crate::pack::Consequence;
use crate::play::Reader;
use crate::state::Value;
use crate::text::Result;

#[derive(Clone, Debug)]
pub(super) struct Spared {
    /// Its place among the standing rules.
    pub rule: usize,
    pub token: String,
    /// The rule's selector on one line, and how many tokens fit it.
    pub selector: String,
    pub fitting: usize,
}

/// The first that an action leaves, with the number of steps that it takes.
pub(super) fn first_spared(bench: &mut Bench, playout: &Playout) -> Option<(usize, Spared)> {
    for (index, (step, after)) in playout.steps.iter().zip(&playout.states[1..]).enumerate() {
        // Arranging a position sets off no standing rule, and an open window may yet put things right.
        let is_at_rest = matches!(step, Step::Do(Command::Play { .. }))
            && after.question.is_none()
            && after.outcome.is_none();
        if is_at_rest && let Ok(Some(spared)) = bench.read(after, spared_token) {
            return Some((index + 1, spared));
        }
    }
    None
}

fn spared_token(reader: &mut Reader<'_>) -> Result<Option<Spared>> {
    let rules = reader.rules;
    for (index, rule) in rules.standing.iter().enumerate() {
        let Consequence::Destroy(selector) = &rule.consequence else { continue };
        for token in reader.state.tokens.alive().to_vec() {
            let subject = Value::Token(token);
            let player = reader.standing_player(&subject);
            if selector.finds(&mut *reader, View::of(player), token)?
                && reader.meets_standing_condition(rule, &subject)?
            {
                let fitting = selector.tokens(&mut *reader, View::of(player))?.len();
                let words: Vec<&str> = selector.text.split_whitespace().collect();
                let token = token_word(reader.speaker(), token);
                return Ok(Some(Spared { rule: index, token, selector: words.join(" "), fitting }));
            }
        }
    }
    Ok(None)
}
