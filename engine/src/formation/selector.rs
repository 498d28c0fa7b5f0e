//! What a selector says, once its words are looked up.

use super::nearby::Ways;
use crate::board::{Arc, CellSet, Direction, Heading, Offset};
use crate::state::{
    CardId, CounterId, FormationId, PileId, PlayerId, RoleId, StatId, TagId, TraitId, Value, ZoneId,
};
use crate::text::Span;
use std::cmp::Ordering;

/// Something that a card, and so each of its tokens, can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Card(CardId),
    Tag(TagId),
    /// On the card, or attached to the token as an effect.
    Trait(TraitId),
}

/// Something that can be read from a token or a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    Stat(StatId),
    Counter(CounterId),
}

/// What one of a game's own words means.
pub enum Meaning {
    /// Any of these.
    Labels(Vec<Label>),
    Field(Field),
    /// A stat that is a set of cells.
    Area(StatId),
    Zone(ZoneId),
    Pile(PileId),
    Formation(FormationId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    My,
    /// Me or a team-mate.
    Friendly,
    Enemy,
    Neutral,
    Seat(PlayerId),
}

/// What a distance or direction is measured from.
#[derive(Clone, Debug)]
pub(super) enum Anchor {
    /// The token or cell from whose point of view the selector is read.
    Origin,
    /// An earlier choice, or a role, by position.
    Given(usize),
    Cells(Box<Term>),
}

#[derive(Clone, Debug)]
pub(super) enum Operand {
    Fixed(Value),
    Field(Field),
}

/// The orderings that a comparison accepts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Accepts {
    pub less: bool,
    pub equal: bool,
    pub greater: bool,
}

impl Accepts {
    /// Things that have no order, such as a number and nothing, are only ever unequal. A list equals
    /// each of its items.
    pub fn test(self, left: &Value, right: &Value) -> bool {
        let order = match (left, right) {
            (Value::Number(left), Value::Number(right)) => left.cmp(right),
            _ if left == right => Ordering::Equal,
            (Value::List(items), _) if items.contains(right) => Ordering::Equal,
            _ => return self.less && self.greater,
        };
        [self.less, self.equal, self.greater][(order as i8 + 1) as usize]
    }
}

/// A test of a cell.
#[derive(Clone, Debug)]
pub(super) enum CellTest {
    Empty,
    Zone(ZoneId, Option<Owner>),
    /// Cells that never change, for each way that a player can face.
    Fixed(Vec<CellSet>),
    /// A stat of a token that is a set of cells.
    Area(StatId, Anchor),
    /// A cell of anyone's match.
    Formation(FormationId),
    /// A cell in this role of one of my matches, or of one that takes in the anchor.
    Role(RoleId, FormationId, Option<Anchor>),
    Adjacent(Anchor),
    Within(u32, Anchor),
    /// As far from each token of the anchor as its own stat or counter says.
    InReach(Field, Anchor),
    /// A cell of a group of my touching tokens that takes in the anchor.
    Linked(Anchor),
    /// One step by a heading, whose directions are listed for each way that a player can face.
    Step(Heading, Vec<Vec<Direction>>, Anchor),
    Arc(Arc, Anchor),
    /// The cells of a picture round the origin, for each way that it can be turned.
    Pattern(Vec<Vec<Offset>>),
}

/// A test of a token that needs the token itself, not just the sets it is in.
#[derive(Clone, Debug)]
pub(super) enum TokenTest {
    IsSet(Field),
    Compare(Field, Accepts, Operand),
    /// It faces by this heading of mine.
    Faces(Heading),
    /// It is the origin.
    Itself,
    /// A running timer is tied to it.
    Timed,
    /// It is inside another token.
    Held,
    InPile(PileId, Option<Owner>),
    /// It is in play, on the board or not.
    Anywhere,
}

#[derive(Clone, Debug)]
pub(super) enum Term {
    /// With no terms, everything. The cheap tests come first.
    All(Vec<Term>),
    /// With no terms, nothing.
    Any(Vec<Term>),
    Not(Box<Term>),
    Cell(CellTest),
    /// Any token at all.
    Occupied,
    Owner(Owner),
    Label(Label),
    Token(TokenTest),
    /// Only in a [`Term::plan`]: cells whose token fits, on any layer.
    Holding(Box<Term>),
}

impl Term {
    /// Whether only a token can fit, rather than a bare cell.
    pub fn needs_token(&self) -> bool {
        match self {
            Term::All(terms) => terms.iter().any(Term::needs_token),
            Term::Any(terms) => !terms.is_empty() && terms.iter().all(Term::needs_token),
            Term::Not(_) | Term::Cell(_) => false,
            Term::Occupied | Term::Owner(_) | Term::Label(_) | Term::Token(_) | Term::Holding(_) => true,
        }
    }

    /// The term as a test of cells, with the parts that are about tokens marked once and for all.
    pub fn plan(&self) -> Term {
        match self {
            _ if self.needs_token() => Term::Holding(Box::new(self.clone())),
            Term::All(terms) => Term::All(terms.iter().map(Term::plan).collect()),
            Term::Any(terms) => Term::Any(terms.iter().map(Term::plan).collect()),
            Term::Not(term) => Term::Not(Box::new(term.plan())),
            _ => self.clone(),
        }
    }

    /// Whether it says that tokens off the board are meant too.
    pub fn looks_off_board(&self) -> bool {
        match self {
            Term::All(terms) | Term::Any(terms) => terms.iter().any(Term::looks_off_board),
            Term::Token(test) => {
                matches!(test, TokenTest::Held | TokenTest::InPile(..) | TokenTest::Anywhere)
            }
            _ => false,
        }
    }

    /// Whether it says that tokens in piles are meant too.
    pub fn looks_in_piles(&self) -> bool {
        match self {
            Term::All(terms) | Term::Any(terms) => terms.iter().any(Term::looks_in_piles),
            _ => matches!(self, Term::Token(TokenTest::InPile(..) | TokenTest::Anywhere)),
        }
    }

    /// Whether it matters where a token stands.
    pub fn tests_cells(&self) -> bool {
        match self {
            Term::All(terms) | Term::Any(terms) => terms.iter().any(Term::tests_cells),
            Term::Not(term) => term.tests_cells(),
            _ => matches!(self, Term::Cell(_)),
        }
    }

    /// Whether it looks at tokens one by one.
    pub fn is_slow(&self) -> bool {
        match self {
            Term::All(terms) | Term::Any(terms) => terms.iter().any(Term::is_slow),
            Term::Not(term) => term.is_slow(),
            Term::Token(_)
            | Term::Cell(
                CellTest::Formation(_)
                | CellTest::Role(..)
                | CellTest::Area(..)
                | CellTest::InReach(..)
                | CellTest::Linked(_)
                | CellTest::Arc(..),
            ) => true,
            _ => false,
        }
    }

    /// The terms that must all hold.
    pub fn parts(&self) -> &[Term] {
        match self {
            Term::All(terms) => terms,
            other => std::slice::from_ref(other),
        }
    }
}

/// A compiled selector, such as `enemy unit not flying`.
#[derive(Clone, Debug)]
pub struct Selector {
    pub(super) term: Term,
    pub(super) plan: Term,
    pub(super) needs_token: bool,
    pub(super) off_board: bool,
    pub(super) in_piles: bool,
    /// If only neighbours of the origin can fit: which, for each way that a player can face.
    pub(super) neighbours: Vec<Ways>,
    pub(super) tests_cells: bool,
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

    /// Whether only a token can fit, rather than a bare cell.
    pub fn needs_token(&self) -> bool {
        self.needs_token
    }

    /// Whether whatever fits is in one pile of one player's, or in one that is shared.
    #[inline]
    pub fn is_of_one_pile(&self) -> bool {
        self.in_piles
            && self
                .term
                .parts()
                .iter()
                .any(|term| matches!(term, Term::Token(TokenTest::InPile(_, None | Some(Owner::My)))))
    }

    /// Labels of which whatever fits must have one, chosen so that `cost` adds up to the least.
    /// A label with no cost is of no use.
    pub fn one_of(&self, cost: &impl Fn(Label) -> Option<usize>) -> Option<Vec<Label>> {
        fn labels(term: &Term, cost: &impl Fn(Label) -> Option<usize>) -> Option<Vec<Label>> {
            match term {
                Term::Label(label) => cost(*label).map(|_| vec![*label]),
                Term::Any(terms) => terms
                    .iter()
                    .map(|term| labels(term, cost))
                    .collect::<Option<Vec<_>>>()
                    .map(|all| all.concat()),
                Term::All(terms) => terms
                    .iter()
                    .filter_map(|term| labels(term, cost))
                    .min_by_key(|all| all.iter().filter_map(|&it| cost(it)).sum::<usize>()),
                _ => None,
            }
        }
        labels(&self.term, cost)
    }

    /// The labels that whatever fits must have.
    fn labels(&self) -> impl Iterator<Item = Label> + '_ {
        self.term.parts().iter().filter_map(|term| match term {
            Term::Label(label) => Some(*label),
            _ => None,
        })
    }

    /// Why nothing could ever fit, if the selector contradicts itself.
    pub fn contradiction(&self) -> Option<&'static str> {
        let parts = self.term.parts();
        let has =
            |wanted: Owner| parts.iter().any(|term| matches!(term, Term::Owner(owner) if *owner == wanted));
        let sides = [has(Owner::My) || has(Owner::Friendly), has(Owner::Enemy), has(Owner::Neutral)];
        let denied = |label: Label| {
            parts
                .iter()
                .any(|term| matches!(term, Term::Not(not) if matches!(**not, Term::Label(l) if l == label)))
        };
        if self.needs_token && parts.iter().any(|term| matches!(term, Term::Cell(CellTest::Empty))) {
            Some("a cell cannot be empty and hold a token")
        } else if sides.iter().filter(|&&side| side).count() > 1 {
            Some("a token has only one owner")
        } else if self.labels().any(denied) {
            Some("it asks for something and for its opposite")
        } else {
            None
        }
    }
}
