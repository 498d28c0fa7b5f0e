//! Terms that must all hold of one thing, and a reason why they cannot.

use super::facts::Facts;
use super::term::{CellTest, Label, Term};
use crate::state::CardId;

/// Why nothing can fit, and the likely fix.
pub(super) struct Clash {
    pub why: String,
    pub fix: String,
}

impl Clash {
    pub fn new(why: impl Into<String>, fix: impl Into<String>) -> Clash {
        Clash { why: why.into(), fix: fix.into() }
    }

    /// Two words that were probably meant as alternatives.
    pub fn of_alternatives(why: String, first: &str, second: &str) -> Clash {
        Clash::new(
            why,
            format!("words side by side must all hold; for either, write `({first} or {second})`"),
        )
    }
}

/// Terms that stand side by side. Those that are about a token are all about the same one, on any board.
pub(super) struct Conjunction<'a> {
    pub parts: &'a [&'a Term],
    pub facts: &'a dyn Facts,
}

impl Conjunction<'_> {
    pub fn has(&self, wanted: &Term) -> bool {
        self.parts.contains(&wanted)
    }

    pub fn rules_out(&self, wanted: &Term) -> bool {
        self.parts.iter().any(|part| matches!(part, Term::Not(negated) if **negated == *wanted))
    }

    pub fn needs_token(&self) -> bool {
        self.parts.iter().any(|part| part.needs_token())
    }

    /// The cards, kinds, factions and keywords asked for. Traits are left out, since any token may gain one.
    pub fn labels(&self) -> Vec<Label> {
        let mut labels = Vec::new();
        for part in self.parts {
            if let Term::Label(label @ (Label::Card(_) | Label::Tag(_))) = part {
                labels.push(*label);
            }
        }
        labels
    }

    /// Whether some card has all the labels, and passes a test.
    pub fn any_card(&self, test: &dyn Fn(CardId) -> bool) -> bool {
        let labels = self.labels();
        let passes =
            |card: CardId| test(card) && labels.iter().all(|&label| self.facts.card_has(card, label));
        for label in &labels {
            if let Label::Card(card) = label {
                return passes(*card);
            }
        }
        self.facts.any_card_passes(&passes)
    }

    /// Whether it could be a token of several cells, which may be in two places at once.
    pub fn may_be_large(&self) -> bool {
        !self.has(&Term::Cell(CellTest::Empty)) && self.any_card(&|card| self.facts.is_large(card))
    }
}
