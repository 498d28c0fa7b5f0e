//! What one token cannot be at once: two owners', two cards, in two piles, or something and its opposite.

use super::clash::{Clash, Conjunction};
use super::term::{CellTest, Label, Owner, Term, TokenTest};
use crate::board::Heading;

impl Conjunction<'_> {
    pub fn token_clash(&self) -> Option<Clash> {
        if self.needs_token() && self.has(&Term::Cell(CellTest::Empty)) {
            return Some(Clash::new(
                "a cell cannot be empty and hold a token",
                "put `or` between them, or say how they stand, as in `empty adjacent to (my unit)`",
            ));
        }
        if self.needs_token() && self.rules_out(&Term::Occupied) {
            return Some(Clash::new("a cell that holds a token is occupied", "take out `not occupied`"));
        }
        for (index, first) in self.parts.iter().enumerate() {
            if let Some(clash) = self.opposite_of(first) {
                return Some(clash);
            }
            for second in &self.parts[index + 1..] {
                if let Some(clash) = self.pair_clash(first, second).or_else(|| self.pair_clash(second, first))
                {
                    return Some(clash);
                }
            }
        }
        None
    }

    /// A `not` of something that the other terms ask for.
    fn opposite_of(&self, term: &Term) -> Option<Clash> {
        let Term::Not(negated) = term else { return None };
        if negated.parts().is_empty() {
            return Some(Clash::new(
                "`not any` rules out everything",
                "for a cell with no token, write `empty`",
            ));
        }
        if negated.parts().iter().all(|part| self.implies(part)) {
            let fix = "take one of them out, or put `or` between them";
            return Some(Clash::new("it asks for something and for its opposite", fix));
        }
        None
    }

    fn implies(&self, term: &Term) -> bool {
        match term {
            Term::Owner(Owner::Friendly) if self.has(&Term::Owner(Owner::My)) => true,
            Term::Cell(CellTest::Zone(zone, None)) => self
                .parts
                .iter()
                .any(|part| matches!(part, Term::Cell(CellTest::Zone(own, _)) if own == zone)),
            _ => self.has(term),
        }
    }

    fn pair_clash(&self, first: &Term, second: &Term) -> Option<Clash> {
        match (first, second) {
            (Term::Owner(first), Term::Owner(second)) if are_different_owners(*first, *second) => {
                let why = "a token has only one owner".to_owned();
                Some(Clash::of_alternatives(why, &owner_word(*first), &owner_word(*second)))
            }
            (Term::Label(first), Term::Label(second)) => self.label_clash(*first, *second),
            (Term::Label(card @ Label::Card(id)), Term::Not(negated)) => match **negated {
                Term::Label(tag @ Label::Tag(_)) if self.facts.card_has(*id, tag) => {
                    let card = self.facts.label_name(*card);
                    let tag = self.facts.label_name(tag);
                    Some(Clash::new(
                        format!("`{card}` is always `{tag}`"),
                        format!("did you mean `{tag} not {card}`?"),
                    ))
                }
                _ => None,
            },
            (Term::Token(first), Term::Token(second)) => self.test_clash(first, second),
            _ => None,
        }
    }

    /// Keywords that no card has together are no mistake, since a pack may add such a card.
    fn label_clash(&self, first: Label, second: Label) -> Option<Clash> {
        let facts = self.facts;
        let first_name = facts.label_name(first);
        let second_name = facts.label_name(second);
        let why = match (first, second) {
            (Label::Card(_), Label::Card(_)) if first != second => {
                format!("`{first_name}` and `{second_name}` are different cards")
            }
            (Label::Card(card), Label::Tag(_)) if !facts.card_has(card, second) => {
                format!("the card `{first_name}` is not `{second_name}`")
            }
            (Label::Tag(_), Label::Tag(_)) if first != second => {
                let grouping = facts.grouping(first)?;
                let has_both = |card| facts.card_has(card, first) && facts.card_has(card, second);
                if facts.grouping(second) != Some(grouping) || facts.any_card_passes(&has_both) {
                    return None;
                }
                format!("a card has only one {grouping}, `{first_name}` or `{second_name}`")
            }
            _ => return None,
        };
        Some(Clash::of_alternatives(why, first_name, second_name))
    }

    fn test_clash(&self, first: &TokenTest, second: &TokenTest) -> Option<Clash> {
        let why = match (first, second) {
            (TokenTest::InPile(first, _), TokenTest::InPile(second, _)) if first != second => {
                "a token is in only one pile"
            }
            (TokenTest::InPile(_, Some(first)), TokenTest::InPile(_, Some(second)))
                if are_different_owners(*first, *second) =>
            {
                "a token is in only one pile"
            }
            (TokenTest::InPile(..), TokenTest::Held) => "`held` is inside another token, and so in no pile",
            (TokenTest::Faces(Heading::Compass(first)), TokenTest::Faces(Heading::Compass(second)))
                if first != second =>
            {
                "a token faces only one way"
            }
            _ => return None,
        };
        Some(Clash::new(why, "take one of them out, or put `or` between them"))
    }
}

/// Whether no token is both, whoever asks. To a token that is nobody's, `my` is `neutral`.
fn are_different_owners(first: Owner, second: Owner) -> bool {
    match (first, second) {
        (Owner::Seat(first), Owner::Seat(second)) => first != second,
        _ => are_different_teams(first, second),
    }
}

pub(super) fn are_different_teams(first: Owner, second: Owner) -> bool {
    let excludes = |one: Owner, other: Owner| {
        matches!(
            (one, other),
            (Owner::My | Owner::Friendly | Owner::Neutral, Owner::Enemy) | (Owner::Seat(_), Owner::Neutral)
        )
    };
    excludes(first, second) || excludes(second, first)
}

pub(super) fn owner_word(owner: Owner) -> String {
    match owner {
        Owner::My => "my".to_owned(),
        Owner::Friendly => "friendly".to_owned(),
        Owner::Enemy => "enemy".to_owned(),
        Owner::Neutral => "neutral".to_owned(),
        Owner::Seat(seat) => seat.to_string(),
    }
}
