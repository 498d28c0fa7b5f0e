//! A compiled selector, and what can be known of it without a game.

use super::term::{CellTest, DirectionMask, Field, Label, Owner, Term, TokenTest};
use crate::state::FormationId;
use crate::text::{Problem, Span};
use rustc_hash::FxHashSet;

/// A compiled selector, such as `enemy unit not flying`.
#[derive(Clone, Debug)]
pub struct Selector {
    pub(super) term: Term,
    /// The term as a test of cells: see [`Term::plan`].
    pub(super) plan: Term,
    pub(super) needs_token: bool,
    pub(super) off_board: bool,
    pub(super) in_piles: bool,
    /// If only neighbours of the origin can fit: which, for each way that a player can face.
    pub(super) neighbours: Vec<DirectionMask>,
    /// Whether the neighbours that fit can be found for many origins at once; see [`Selector::steps`].
    pub(super) is_one_step: bool,
    /// See [`Term::is_plain_reach`].
    pub(super) is_plain_reach: bool,
    pub(super) uses_origin: bool,
    pub(super) tests_cells: bool,
    /// See [`Term::radius`].
    pub(super) radius: Option<u32>,
    /// The work of trying it once, besides what grows with the board or the tokens.
    pub(super) cost: u64,
    /// Whether it names an option, so that its figures may be different in another game.
    pub(super) uses_option: bool,
    /// Those that were found in compiling it, but that the first release let through.
    pub(super) mistakes: Vec<Problem>,
    pub text: String,
    pub span: Span,
}

impl Selector {
    /// The words that every game's selectors know.
    pub const WORDS: [&str; 12] = [
        "any",
        "nothing",
        "empty",
        "occupied",
        "self",
        "other",
        "timed",
        "held",
        "anywhere",
        "edge",
        "far_edge",
        "near_edge",
    ];

    /// The places of those of its parts, which must all hold, that only a change to a token itself can make
    /// hold or fail. `is_steady` says whether that is so of a stat or counter.
    pub fn steady_parts(&self, is_steady: &impl Fn(Field) -> bool) -> Vec<usize> {
        let parts = self.term.parts();
        (0..parts.len()).filter(|&place| parts[place].is_steady(is_steady)).collect()
    }

    /// Whether it asks only what a token is, whose, and whether it is held.
    pub fn is_about_identity(&self) -> bool {
        self.term.is_steady(&|_| false)
    }

    /// Whether only a token can fit, rather than a bare cell.
    pub fn needs_token(&self) -> bool {
        self.needs_token
    }

    /// Whether it can matter from where it is read, other than for who `my` is.
    #[inline]
    pub fn uses_origin(&self) -> bool {
        self.uses_origin
    }

    /// The most files or ranks between a token that it is read from and one that fits, if there is a most.
    #[inline]
    pub fn radius(&self) -> Option<u32> {
        self.radius
    }

    /// A number that no other selector has for as long as this one lasts and stays where it is.
    #[inline]
    pub fn serial(&self) -> u64 {
        std::ptr::from_ref(self).addr() as u64
    }

    /// Whether whatever fits is in one pile of one player's, or in one that is shared.
    #[inline]
    pub fn is_of_one_pile(&self) -> bool {
        let names_one_pile =
            |term: &Term| matches!(term, Term::Token(TokenTest::InPile(_, None | Some(Owner::My))));
        self.in_piles && self.term.parts().iter().any(names_one_pile)
    }

    /// Whether it is a picture of cells round `@`, whose rows `text` holds with `/` between them.
    pub fn is_pattern(&self) -> bool {
        matches!(self.term, Term::Cell(CellTest::Pattern(_)))
    }

    /// The formations that it mentions.
    pub fn formations(&self) -> Vec<FormationId> {
        mentioned_formations(&self.term)
    }

    /// Labels of which whatever fits must have one, chosen so that `cost` adds up to the least.
    /// A label with no cost is of no use.
    pub fn one_of(&self, cost: &impl Fn(Label) -> Option<usize>) -> Option<Vec<Label>> {
        cheapest_labels(&self.term, cost)
    }

    /// Why nothing could ever fit, if the selector contradicts itself.
    pub fn contradiction(&self) -> Option<&'static str> {
        let parts = self.term.parts();
        if self.needs_token && parts.iter().any(|term| matches!(term, Term::Cell(CellTest::Empty))) {
            Some("a cell cannot be empty and hold a token")
        } else if count_sides(parts) > 1 {
            Some("a token has only one owner")
        } else if asks_for_opposites(parts) {
            Some("it asks for something and for its opposite")
        } else {
            None
        }
    }
}

fn mentioned_formations(term: &Term) -> Vec<FormationId> {
    match term {
        Term::All(terms) | Term::Any(terms) => terms.iter().flat_map(mentioned_formations).collect(),
        Term::Not(term) => mentioned_formations(term),
        Term::Cell(CellTest::Formation(id) | CellTest::Role(_, id, _)) => vec![*id],
        _ => vec![],
    }
}

fn cheapest_labels(term: &Term, cost: &impl Fn(Label) -> Option<usize>) -> Option<Vec<Label>> {
    match term {
        Term::Label(label) if cost(*label).is_some() => Some(vec![*label]),
        Term::Any(terms) => {
            let mut labels = Vec::new();
            for term in terms {
                labels.append(&mut cheapest_labels(term, cost)?);
            }
            Some(labels)
        }
        Term::All(terms) => terms
            .iter()
            .filter_map(|term| cheapest_labels(term, cost))
            .min_by_key(|labels| labels.iter().filter_map(|&label| cost(label)).sum::<usize>()),
        _ => None,
    }
}

/// How many of my side, the enemy's and nobody's these terms ask for.
fn count_sides(terms: &[Term]) -> usize {
    let asks_for =
        |wanted: Owner| terms.iter().any(|term| matches!(term, Term::Owner(owner) if *owner == wanted));
    let friendly = asks_for(Owner::My) || asks_for(Owner::Friendly);
    usize::from(friendly) + usize::from(asks_for(Owner::Enemy)) + usize::from(asks_for(Owner::Neutral))
}

/// Whether one of these terms is a label, and another is `not` that label.
fn asks_for_opposites(terms: &[Term]) -> bool {
    let mut forbidden = FxHashSet::default();
    for term in terms {
        if let Term::Not(negated) = term
            && let Term::Label(label) = **negated
        {
            forbidden.insert(label);
        }
    }
    terms.iter().any(|term| matches!(term, Term::Label(label) if forbidden.contains(label)))
}
