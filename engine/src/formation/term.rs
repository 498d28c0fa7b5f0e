//! The syntax tree of a selector, once its words are looked up.

use crate::board::{CellSet, Direction, FacingArc, Heading, Joint, Offset};
use crate::state::{
    CardId, CounterId, EdgeFilter, FormationId, PileId, PlayerId, RoleId, StatId, TagId, TraitId, Value,
    ZoneId,
};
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
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Anchor {
    /// The token or cell from whose point of view the selector is read.
    Origin,
    /// An earlier choice, or a role, by position.
    Given(usize),
    /// The cells that fit a [`Term::plan`].
    Cells(Box<Term>),
    /// The tokens that fit a term, each with its own facing, reach and size, whatever lies on top of it.
    Tokens(Box<Term>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Operand {
    Fixed(Value),
    Field(Field),
}

/// The orderings that a comparison accepts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Comparison {
    pub less: bool,
    pub equal: bool,
    pub greater: bool,
    /// Whether words that differ only in letter case are equal.
    pub ignores_case: bool,
}

impl Comparison {
    /// Things that have no order, such as a number and nothing, are only ever unequal. A list equals
    /// each of its items.
    pub fn holds(self, left: &Value, right: &Value) -> bool {
        let order = match (left, right) {
            (Value::Number(left), Value::Number(right)) => left.cmp(right),
            _ if self.is_same(left, right) => Ordering::Equal,
            (Value::List(items), _) if items.iter().any(|item| self.is_same(item, right)) => Ordering::Equal,
            _ => return self.less && self.greater,
        };
        match order {
            Ordering::Less => self.less,
            Ordering::Equal => self.equal,
            Ordering::Greater => self.greater,
        }
    }

    fn is_same(self, left: &Value, right: &Value) -> bool {
        match (left, right) {
            (Value::Word(left), Value::Word(right)) if self.ignores_case => {
                left.chars().flat_map(char::to_lowercase).eq(right.chars().flat_map(char::to_lowercase))
            }
            _ => left == right,
        }
    }

    /// Whether it is `!=`.
    pub fn is_unequal(self) -> bool {
        self.less && self.greater
    }
}

/// The steps that `across X` or `along X` allows.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Passage {
    pub edges: EdgeFilter,
    /// Whether a step must follow an edge itself, and so does not count for passing a corner where some meet.
    pub is_along: bool,
    /// Whether it is all the other steps that are allowed.
    pub is_excepted: bool,
}

/// A test of a cell's edges, or of one of its counters.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum GroundTest {
    Beside(EdgeFilter),
    Adjacent(Passage),
    Within(Operand, Passage),
    IsSet(usize),
    HeldBy(usize, Owner),
    Compare(usize, Comparison, i64),
    /// The second counter is the anchor's, or with no anchor the same cell's.
    CompareFigures(usize, Comparison, usize),
}

/// What `room for` finds room for.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Newcomer {
    /// The origin or an earlier choice.
    Named(Anchor),
    InWindow(RoleId),
    /// A new token of mine.
    Card(CardId),
    /// The same, of one cell and of any card of this layer.
    OnLayer(u8),
}

/// Straight lines that go on until they are blocked.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Slide {
    /// If the directions were named by one, they turn with a token's facing.
    pub heading: Option<Heading>,
    /// For each way that a player can face.
    pub directions: Vec<Vec<Direction>>,
    pub from: Anchor,
    /// A test of cells. With none, any token blocks.
    pub blockers: Option<Term>,
    pub way: Option<Passage>,
}

/// The groups that take in an anchor.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Connection {
    pub joint: Joint,
    pub to: Anchor,
    /// A test of the cells that a group is made of. With none, each team's tokens make their own groups.
    pub through: Option<Term>,
    pub way: Option<Passage>,
}

/// A test of a cell.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum CellTest {
    Empty,
    Room(Newcomer),
    /// How many tokens are in its stack, compared with a number.
    StackSize(Comparison, i64),
    Zone(ZoneId, Option<Owner>),
    /// A cell of a zone that is in no player's part of it.
    Unowned(ZoneId),
    /// Cells that never change, for each way that a player can face.
    Fixed(Vec<CellSet>),
    /// A stat that is a set of cells, of any token of the anchor.
    Area(StatId, Anchor),
    /// Where a role of the open window is.
    InWindow(RoleId),
    /// A cell of anyone's match.
    Formation(FormationId),
    /// A cell in this role of one of my matches, or of one that takes in the anchor.
    Role(RoleId, FormationId, Option<Anchor>),
    Adjacent(Anchor),
    Within(u32, Anchor),
    /// As far from each token of the anchor as its own stat or counter says.
    InReach(Field, Anchor),
    /// A cell of a group of one team's touching tokens that takes in the anchor. The teams are those of these
    /// owners; with none, that of the token which the anchor names, or else mine.
    Linked(Vec<Owner>, Anchor),
    /// One step by a heading, whose directions are listed for each way that a player can face.
    Step(Heading, Vec<Vec<Direction>>, Anchor),
    /// A cell to the front, flank or rear of the anchor.
    InArc(FacingArc, Anchor),
    /// The cells of a picture round the origin, for each way that it can be turned.
    Pattern(Vec<Vec<Offset>>),
    Ground(Box<GroundTest>, Option<Anchor>),
    Slide(Box<Slide>),
    Connected(Box<Connection>),
}

impl CellTest {
    /// What it is measured from, if anything.
    pub fn anchor(&self) -> Option<&Anchor> {
        const ORIGIN: &Anchor = &Anchor::Origin;
        match self {
            CellTest::Empty
            | CellTest::Zone(..)
            | CellTest::Unowned(_)
            | CellTest::Fixed(_)
            | CellTest::InWindow(_)
            | CellTest::Formation(_) => None,
            CellTest::Room(Newcomer::Named(anchor)) => Some(anchor),
            CellTest::Room(_) | CellTest::StackSize(..) => None,
            CellTest::Role(_, _, with) | CellTest::Ground(_, with) => with.as_ref(),
            CellTest::Pattern(_) => Some(ORIGIN),
            CellTest::Slide(slide) => Some(&slide.from),
            CellTest::Connected(connection) => Some(&connection.to),
            CellTest::Area(_, anchor)
            | CellTest::Adjacent(anchor)
            | CellTest::Within(_, anchor)
            | CellTest::InReach(_, anchor)
            | CellTest::Linked(_, anchor)
            | CellTest::Step(_, _, anchor)
            | CellTest::InArc(_, anchor) => Some(anchor),
        }
    }
}

/// A test of a token that needs the token itself, not just the sets it is in.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum TokenTest {
    IsSet(Field),
    Compare(Field, Comparison, Operand),
    /// It faces by this heading of mine.
    Faces(Heading),
    /// It is the origin. This is `self` in the first edition, and where there can be no origin.
    Itself,
    /// A running timer is tied to it.
    Timed,
    /// It is inside another token.
    Held,
    InPile(PileId, Option<Owner>),
    /// It is in play, on the board or not.
    Anywhere,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Term {
    /// With no terms, everything. The cheap tests come first.
    All(Vec<Term>),
    /// With no terms, nothing.
    Any(Vec<Term>),
    Not(Box<Term>),
    Cell(CellTest),
    /// The token, card or cell that the selector is read from.
    Origin,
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

/// Some of a cell's neighbours, with a bit for each [`Direction`].
pub(super) type DirectionMask = u8;

#[inline]
pub(super) fn direction_mask(directions: &[Direction]) -> DirectionMask {
    let mut mask = 0;
    for &direction in directions {
        mask |= 1 << direction as u8;
    }
    mask
}
