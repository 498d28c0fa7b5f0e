//! Whole actions as the words that are typed for them.

use super::speaker::Speaker;
use crate::pack::{Choice, Count};
use crate::state::{Move, PlayerId, TokenId, Value, Viewer};

impl Speaker<'_> {
    /// An action as it is typed. Optional choices are left out unless `in_full`.
    pub fn spell(&self, chosen: &Move, in_full: bool) -> Vec<String> {
        let action = &self.rules[chosen.action];
        let mut words = vec![action.about.name.clone()];
        let mut after_keywords = Vec::new();
        for (choice, value) in action.choices.iter().zip(&chosen.values) {
            let typed = self.choice_words(choice, value, chosen.player);
            let is_left_out = choice.optional && !in_full && !matches!(choice.count, Count::Free);
            if typed.is_empty() || is_left_out {
                continue;
            }
            match &choice.keyword {
                Some(keyword) => {
                    after_keywords.push(keyword.clone());
                    after_keywords.extend(typed);
                }
                None => words.extend(typed),
            }
        }
        words.extend(after_keywords);
        words
    }

    /// A choice's value as it is typed. The first copy of a card in a pile goes by the card's name.
    pub(crate) fn choice_words(&self, choice: &Choice, value: &Value, player: PlayerId) -> Vec<String> {
        if let Value::Token(id) = *value
            && choice.is_from_a_pile()
            && let Some(name) = self.card_name_for(id, player)
        {
            return vec![name];
        }
        self.words(value)
    }

    /// The name of a token's card, if a player can type that to mean this token of its pile.
    fn card_name_for(&self, id: TokenId, player: PlayerId) -> Option<String> {
        let tokens = &self.state.tokens;
        if !self.sees(id) || !self.rules.sees(Viewer::Player(player), tokens, id) {
            return None;
        }
        let token = tokens.get(id);
        let is_older_copy = |&other: &TokenId| other < id && tokens.get(other).card == token.card;
        if tokens.contents(token.place).iter().any(is_older_copy) {
            return None;
        }
        let name = self.word(&token.card.into());
        if self.rules.board.parse(&name).is_some() { None } else { Some(name) }
    }
}
