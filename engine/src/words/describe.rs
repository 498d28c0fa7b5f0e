//! Values as they are described to a player.

use super::speaker::Speaker;
use crate::state::{Modifier, Place, TimerId, TokenId, Value};
use crate::text::join;

impl Speaker<'_> {
    /// A value as it is told to a player.
    pub fn describe(&self, value: &Value) -> String {
        let rules = self.rules;
        match value {
            Value::Nothing => "nothing".to_owned(),
            Value::Game => "the game".to_owned(),
            Value::Player(player) => rules[*player].name.clone(),
            Value::Card(card) => rules[*card].about.name.clone(),
            Value::Cell(cell) => rules.board.name(*cell),
            Value::Token(id) => self.describe_token(*id),
            Value::Timer(id) => self.describe_timer(*id),
            Value::Trait(instance) => rules[instance.id].about.name.clone(),
            Value::Modifier(modifier) => self.modifier(modifier),
            Value::Tokens(tokens) => list(tokens.iter().map(|&id| self.describe_token(id)).collect()),
            Value::List(items) => list(items.iter().map(|item| self.describe(item)).collect()),
            Value::Cells(_) | Value::Match(_) => list(self.words(value)),
            _ => self.word(value),
        }
    }

    fn describe_token(&self, id: TokenId) -> String {
        let rules = self.rules;
        let token = self.state.tokens.get(id);
        let card = self.card_of(id);
        if let Place::Pile(..) = token.place {
            if card == rules.unseen_card() {
                return "a card".to_owned();
            }
            return rules[card].about.name.clone();
        }
        let mut parts = Vec::new();
        if let Some(owner) = token.owner {
            parts.push(rules[owner].name.clone());
        }
        parts.push(rules[card].about.name.clone());
        if let Place::Inside(_) = token.place {
            parts.push(self.token_word(id));
        } else if let Some(word) = self.stack_word(id) {
            parts.push(word);
        } else if let Some(cell) = token.cell {
            parts.push(rules.board.name(cell));
        }
        parts.join(" ")
    }

    fn describe_timer(&self, id: TimerId) -> String {
        let timer = &self.state.timers[id.index()];
        match timer.owner {
            Some(owner) => format!("{}'s {} timer", self.rules[owner].name, timer.name),
            None => format!("the {} timer", timer.name),
        }
    }

    pub fn modifier(&self, modifier: &Modifier) -> String {
        match modifier {
            Modifier::Becomes(value) => format!("= {}", self.describe(value)),
            Modifier::Plus(Value::Number(amount)) => format!("{amount:+}"),
            Modifier::Minus(Value::Number(amount)) => format!("{:+}", amount.saturating_neg()),
            Modifier::Plus(value) => format!("+ {}", self.describe(value)),
            Modifier::Minus(value) => format!("- {}", self.describe(value)),
            Modifier::Times(numerator, 1) => format!("x{numerator}"),
            Modifier::Times(numerator, denominator) => format!("x{numerator}/{denominator}"),
            Modifier::AtLeast(least) => format!("at least {least}"),
            Modifier::AtMost(most) => format!("at most {most}"),
        }
    }
}

fn list(items: Vec<String>) -> String {
    if items.is_empty() { "nothing".to_owned() } else { join(&items, "and") }
}
