//! Finds the selectors, and the parts of them, that can never fit.
//!
//! It speaks only when sure. A trait may be gained, a stat changed, a card added by a pack, and a cell shared
//! by several tokens, so nothing is concluded from how those stand at the start.

use super::clash::{Clash, Conjunction};
use super::facts::Facts;
use super::place_clashes::place_flaw;
use super::selector::Selector;
use super::term::{Anchor, Label, Term, TokenTest};
use super::value_clashes::comparison_flaw;
use crate::text::Problem;

/// Terms are tried in pairs, so a selector of more bytes than this is let be.
const LONGEST: u32 = 500;

/// What a selector is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// Whether something fits that could be anything, anywhere.
    Any,
    Cells,
    /// The tokens that it finds, which are on the board unless it says otherwise.
    Tokens,
    Cards,
}

/// What is known of the place where a selector stands.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    pub subject: Subject,
    /// False if it is surely read from no token, card or cell.
    pub may_have_origin: bool,
}

impl Selector {
    /// The mistakes that it has wherever it is used. Each is a warning at load and a failure in `check`.
    pub fn doubts(&self, facts: &dyn Facts) -> Vec<Problem> {
        self.doubts_in(facts, Usage { subject: Subject::Any, may_have_origin: true })
    }

    /// [`Selector::doubts`], and the mistakes that it has when used in one way.
    pub fn doubts_in(&self, facts: &dyn Facts, usage: Usage) -> Vec<Problem> {
        if self.span.end.saturating_sub(self.span.start) > LONGEST || !self.mistakes.is_empty() {
            return self.mistakes.clone();
        }
        let mut inspector = Inspector { selector: self, facts, found: Vec::new() };
        inspector.inspect_words(&self.term);
        // A clash may only follow from a wrong word.
        if inspector.found.is_empty() {
            match inspector.clash(&self.term, &[]).or_else(|| inspector.misuse(usage.subject)) {
                Some(clash) => inspector.report(&format!("`{}` can never fit:", self.text), clash),
                None => inspector.inspect_inside(&self.term),
            }
        }
        if !usage.may_have_origin && needs_origin(&self.term) {
            let why = "but there is no token or cell here to measure from, or for `self` and `other` to mean";
            let fix = "say from what, as in `adjacent to (my unit)`, or take the word out";
            inspector.report(&format!("`{}` needs an origin,", self.text), Clash::new(why, fix));
        }
        inspector.found
    }
}

struct Inspector<'a> {
    selector: &'a Selector,
    facts: &'a dyn Facts,
    found: Vec<Problem>,
}

impl Inspector<'_> {
    fn report(&mut self, opening: &str, clash: Clash) {
        let problem = Problem::new(format!("{opening} {}", clash.why));
        self.found.push(problem.hint(clash.fix).at(self.selector.span).tolerated());
    }

    /// Why nothing fits a term as well as those `beside` it.
    fn clash<'t>(&self, term: &'t Term, beside: &[&'t Term]) -> Option<Clash> {
        let mut parts = beside.to_vec();
        parts.extend(term.parts());
        let conjunction = Conjunction { parts: &parts, facts: self.facts };
        let clash = conjunction
            .token_clash()
            .or_else(|| conjunction.missing_stat())
            .or_else(|| conjunction.place_clash());
        if clash.is_some() {
            return clash;
        }
        if !self.selector.uses_option
            && let Some(clash) = conjunction.value_clash()
        {
            return Some(clash);
        }
        for part in term.parts() {
            if let Term::Any(alternatives) = part
                && let Some(clash) = self.clash_of_each(alternatives, &parts)
            {
                return Some(clash);
            }
        }
        None
    }

    /// The first one's clash, if every alternative has one.
    fn clash_of_each<'t>(&self, alternatives: &'t [Term], beside: &[&'t Term]) -> Option<Clash> {
        let mut clashes = Vec::new();
        for alternative in alternatives {
            clashes.push(self.clash(alternative, beside)?);
        }
        clashes.into_iter().next()
    }

    /// Reports the alternatives, anchors and negated groups that can never fit, even on their own.
    fn inspect_inside(&mut self, term: &Term) {
        for inner in term.inner() {
            match self.clash(inner, &[]) {
                Some(clash) => {
                    self.report(&format!("part of `{}` can never fit:", self.selector.text), clash);
                }
                None => self.inspect_inside(inner),
            }
        }
    }

    /// Reports the single terms that make no sense in these rules.
    fn inspect_words(&mut self, term: &Term) {
        let flaw = match term {
            Term::Token(TokenTest::Compare(field, comparison, operand)) if !self.selector.uses_option => {
                comparison_flaw(self.facts, *field, *comparison, operand)
            }
            _ => place_flaw(self.facts, term),
        };
        if let Some(flaw) = flaw {
            self.report(&format!("in `{}`,", self.selector.text), flaw);
        }
        for inner in term.inner() {
            self.inspect_words(inner);
        }
    }

    /// Why nothing of the sort that is asked for can fit.
    fn misuse(&self, subject: Subject) -> Option<Clash> {
        let parts: Vec<&Term> = self.selector.term.parts().iter().collect();
        let conjunction = Conjunction { parts: &parts, facts: self.facts };
        match subject {
            Subject::Any => None,
            Subject::Cards if parts.iter().any(|part| is_never_of_a_card(part)) => Some(Clash::new(
                "a card has no owner and is in no place",
                "keep to names and comparisons, or ask for tokens instead",
            )),
            Subject::Cards => None,
            Subject::Cells if parts.iter().any(|part| is_off_board(part)) => Some(Clash::new(
                "it is asked for cells, and a token that is held or in a pile fills none",
                "ask for tokens instead, as `tokens(\"...\")` and `pick = \"token\"` do",
            )),
            Subject::Cells if !conjunction.needs_token() && !self.selector.uses_option => {
                conjunction.other_cell_within_zero()
            }
            Subject::Tokens if self.selector.off_board => None,
            Subject::Cells | Subject::Tokens => self.never_on_board(&conjunction),
        }
    }

    fn never_on_board(&self, conjunction: &Conjunction<'_>) -> Option<Clash> {
        let facts = self.facts;
        // A pack may give a keyword or a faction to a card of another kind.
        let label = conjunction
            .labels()
            .into_iter()
            .find(|&label| matches!(label, Label::Card(_)) || facts.grouping(label) == Some("kind"))?;
        let named = Term::Label(label);
        let parts = [&named];
        let alone = Conjunction { parts: &parts, facts };
        if alone.any_card(&|card| facts.goes_on_board(card)) || !alone.any_card(&|_| true) {
            return None;
        }
        let why = format!("`{}` never goes on the board", facts.label_name(label));
        Some(Clash::new(why, "ask for tokens and say where to look, with `in my PILE`, `held` or `anywhere`"))
    }
}

fn is_off_board(term: &Term) -> bool {
    matches!(term, Term::Token(TokenTest::Held | TokenTest::InPile(..)))
}

fn is_never_of_a_card(term: &Term) -> bool {
    is_off_board(term)
        || matches!(
            term,
            Term::Cell(_)
                | Term::Occupied
                | Term::Owner(_)
                | Term::Token(TokenTest::Timed | TokenTest::Faces(_))
        )
}

fn needs_origin(term: &Term) -> bool {
    match term {
        Term::Origin | Term::Token(TokenTest::Itself) => true,
        Term::Cell(test) if matches!(test.anchor(), Some(Anchor::Origin)) => true,
        _ => term.inner().any(needs_origin),
    }
}
