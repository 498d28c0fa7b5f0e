//! Things as they were named at one moment, and sentences that are filled with them.

use super::speaker::Speaker;
use crate::pack::Template;
use crate::state::{Place, Value};

/// A thing as one viewer could name it at one moment. A token's name changes as it moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    pub value: Value,
    /// As it is told to a player.
    pub description: String,
    /// Every word that could have been typed for it, the usual one first.
    pub aliases: Vec<String>,
}

impl Speaker<'_> {
    pub fn mention(&self, value: &Value) -> Mention {
        Mention { value: value.clone(), description: self.describe(value), aliases: self.aliases(value) }
    }

    pub(crate) fn mentions(&self, values: &[Value]) -> Vec<Mention> {
        values.iter().map(|value| self.mention(value)).collect()
    }

    /// Every word that could mean a value now.
    fn aliases(&self, value: &Value) -> Vec<String> {
        let mut words = self.words(value);
        match *value {
            Value::Token(id) => {
                if !self.is_secret(id) || !matches!(self.state.tokens.get(id).place, Place::Pile(..)) {
                    words.push(self.number_word(id));
                }
                words.push(self.word(&self.card_of(id).into()));
                let cells = self.state.tokens.cells(&self.rules.board, id);
                words.extend(cells.iter().map(|cell| self.cell_word(cell)));
            }
            Value::Player(player) => words.push(self.rules[player].name.clone()),
            _ => {}
        }
        words
    }

    /// A sentence with its gaps filled.
    pub fn fill(&self, template: &Template, values: &[Value]) -> String {
        fill(template, &self.mentions(values))
    }
}

/// A sentence with its gaps filled. An optional gap that holds nothing goes, with the word before it.
pub fn fill(template: &Template, mentions: &[Mention]) -> String {
    let mut sentence = String::new();
    for (words, gap) in &template.0 {
        let is_optional = gap.is_some_and(|gap| gap.optional);
        match gap.and_then(|gap| mentions.get(gap.position)) {
            Some(mention) if is_optional && mention.value == Value::Nothing => {
                if let Some((kept, _)) = words.trim_end().rsplit_once(' ') {
                    sentence.push_str(kept);
                }
            }
            Some(mention) => {
                sentence.push_str(words);
                sentence.push_str(&mention.description);
            }
            None => sentence.push_str(words),
        }
    }
    sentence
}
