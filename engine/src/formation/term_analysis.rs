//! What can be told of a term without a game to try it on.

use super::term::{
    Anchor, CellTest, DirectionMask, Field, Label, Operand, Owner, Term, TokenTest, direction_mask,
};

impl Term {
    /// Whether only a token can fit, rather than a bare cell.
    pub fn needs_token(&self) -> bool {
        match self {
            Term::All(terms) => terms.iter().any(Term::needs_token),
            Term::Any(terms) => !terms.is_empty() && terms.iter().all(Term::needs_token),
            Term::Not(_) | Term::Cell(_) | Term::Origin => false,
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
            _ => matches!(self, Term::Cell(_) | Term::Origin),
        }
    }

    /// Whether it looks at tokens one by one.
    pub fn is_slow(&self) -> bool {
        match self {
            Term::All(terms) | Term::Any(terms) => terms.iter().any(Term::is_slow),
            Term::Not(term) => term.is_slow(),
            Term::Token(_)
            | Term::Origin
            | Term::Cell(
                CellTest::Formation(_)
                | CellTest::Role(..)
                | CellTest::Area(..)
                | CellTest::Room(_)
                | CellTest::StackSize(..)
                | CellTest::InReach(..)
                | CellTest::Linked(..)
                | CellTest::Ground(..)
                | CellTest::Slide(_)
                | CellTest::Connected(_)
                | CellTest::InArc(..),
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

    /// The terms directly inside it, or inside what it is measured from.
    pub fn inner(&self) -> impl Iterator<Item = &Term> {
        let further = match self {
            Term::Cell(CellTest::Slide(slide)) => slide.blockers.as_ref(),
            Term::Cell(CellTest::Connected(connection)) => connection.through.as_ref(),
            _ => None,
        };
        self.operands().iter().chain(further)
    }

    fn operands(&self) -> &[Term] {
        match self {
            Term::All(terms) | Term::Any(terms) => terms,
            Term::Not(term) | Term::Holding(term) => std::slice::from_ref(&**term),
            Term::Cell(test) => match test.anchor() {
                Some(Anchor::Cells(term) | Anchor::Tokens(term)) => std::slice::from_ref(&**term),
                _ => &[],
            },
            _ => &[],
        }
    }

    /// How many terms it is made of.
    pub fn size(&self) -> usize {
        1 + self.inner().map(Term::size).sum::<usize>()
    }

    /// The most files or ranks that can lie between the origin and a cell of what fits, if there is a most.
    pub fn radius(&self) -> Option<u32> {
        match self {
            Term::All(terms) => terms.iter().filter_map(Term::radius).min(),
            Term::Any(terms) => {
                let mut widest = 0;
                for term in terms {
                    widest = widest.max(term.radius()?);
                }
                Some(widest)
            }
            Term::Origin | Term::Token(TokenTest::Itself) => Some(0),
            Term::Cell(CellTest::Adjacent(Anchor::Origin) | CellTest::Step(.., Anchor::Origin)) => Some(1),
            Term::Cell(CellTest::Within(steps, Anchor::Origin)) => Some(*steps),
            Term::Cell(CellTest::Pattern(offsets)) => {
                let each = offsets.iter().flatten();
                each.map(|offset| offset.files.unsigned_abs().max(offset.ranks.unsigned_abs())).max()
            }
            _ => None,
        }
    }

    /// Whether only my team's tokens fit, and only where they stand and what cards they are decides which.
    pub fn rests_on_own_tokens(&self) -> bool {
        let is_own = |owner: &Owner| matches!(owner, Owner::My | Owner::Friendly);
        let is_fixed = |term: &Term| matches!(term, Term::Cell(CellTest::Zone(..) | CellTest::Fixed(_)));
        let is_steady = |term: &Term| match term {
            Term::Owner(_) | Term::Label(Label::Card(_) | Label::Tag(_)) => true,
            Term::Cell(CellTest::Linked(owners, Anchor::Cells(anchor))) => {
                owners.iter().all(is_own) && is_fixed(anchor)
            }
            other => is_fixed(other),
        };
        self.parts().iter().all(is_steady)
            && self.parts().iter().any(|term| matches!(term, Term::Owner(owner) if is_own(owner)))
    }

    /// Whether only a change to a token itself, other than a move, can change whether it fits, given that
    /// this is so of some fields.
    pub fn is_steady(&self, is_steady: &impl Fn(Field) -> bool) -> bool {
        match self {
            Term::All(_) | Term::Any(_) | Term::Not(_) => self.inner().all(|term| term.is_steady(is_steady)),
            Term::Owner(_) | Term::Label(_) | Term::Token(TokenTest::Held | TokenTest::Anywhere) => true,
            Term::Token(TokenTest::Compare(left, _, Operand::Field(right))) => {
                is_steady(*left) && is_steady(*right)
            }
            Term::Token(TokenTest::IsSet(field) | TokenTest::Compare(field, ..)) => is_steady(*field),
            _ => false,
        }
    }

    /// Whether it names the origin or an earlier choice, or measures from one.
    pub fn uses_origin(&self) -> bool {
        match self {
            Term::Origin | Term::Token(TokenTest::Itself) => true,
            Term::Cell(test) if matches!(test.anchor(), Some(Anchor::Origin | Anchor::Given(_))) => true,
            _ => self.inner().any(Term::uses_origin),
        }
    }

    /// Whether it is made only of steps, patterns and slides from the origin. What it reaches from several
    /// origins is then what it reaches from each, and more tokens on the board never add to that.
    pub fn is_plain_reach(&self) -> bool {
        match self {
            Term::Any(terms) => terms.iter().all(Term::is_plain_reach),
            Term::Cell(
                CellTest::Step(.., Anchor::Origin)
                | CellTest::Adjacent(Anchor::Origin)
                | CellTest::Pattern(_),
            ) => true,
            Term::Cell(CellTest::Slide(slide)) => {
                slide.from == Anchor::Origin && slide.blockers.is_none() && slide.way.is_none()
            }
            _ => false,
        }
    }

    /// Whether only neighbours of the origin can fit a plan, and nothing else about it depends on the origin.
    pub fn is_one_step(&self) -> bool {
        self.neighbour_bound(0).is_some() && self.uses_origin_only_to_step()
    }

    fn uses_origin_only_to_step(&self) -> bool {
        match self {
            Term::Cell(CellTest::Step(.., Anchor::Origin)) => true,
            Term::All(_) | Term::Any(_) | Term::Not(_) | Term::Holding(_) => {
                self.inner().all(Term::uses_origin_only_to_step)
            }
            other => !other.uses_origin(),
        }
    }

    /// The only neighbours of the origin that can fit a plan, for a player who faces one way. `None` if
    /// other cells can, or if it asks something that is not known of single cells.
    pub fn neighbours(&self, forward: usize) -> Option<DirectionMask> {
        if self.is_local() { self.neighbour_bound(forward) } else { None }
    }

    /// Neighbours of the origin among which all that fits must lie. `None` if it may lie elsewhere.
    pub fn neighbour_bound(&self, forward: usize) -> Option<DirectionMask> {
        match self {
            Term::All(terms) => {
                terms.iter().filter_map(|term| term.neighbour_bound(forward)).reduce(|a, b| a & b)
            }
            Term::Any(terms) => {
                let mut bound = 0;
                for term in terms {
                    bound |= term.neighbour_bound(forward)?;
                }
                Some(bound)
            }
            Term::Holding(term) => term.neighbour_bound(forward),
            Term::Cell(CellTest::Step(_, steps, Anchor::Origin)) => Some(direction_mask(&steps[forward])),
            _ => None,
        }
    }

    /// Whether a neighbour of the origin can be tested without working out a whole set of cells.
    fn is_local(&self) -> bool {
        match self {
            Term::All(terms) | Term::Any(terms) => terms.iter().all(Term::is_local),
            Term::Not(term) | Term::Holding(term) => term.is_local(),
            Term::Cell(test) => matches!(test, CellTest::Empty | CellTest::Step(.., Anchor::Origin)),
            _ => true,
        }
    }
}
