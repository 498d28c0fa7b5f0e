//! The syntax tree of a selector, once its words are looked up.

use crate::board::{CellSet, Direction, FacingArc, Heading, Joint, Offset};
use crate::state::{
    CardId, CounterId, EdgeFilter, FormationId, PileId, PlayerId, RoleId, StatId, TagId, TraitId, Value,
    ZoneId,
};
use std::cmp::Ordering;

/// Something that a card, and so each of its tokens, can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// The one that an operator such as `<=` stands for.
    pub fn of(operator: &str) -> Self {
        let unequal = operator == "!=";
        Self {
            less: unequal || operator.starts_with('<'),
            equal: !unequal && operator.ends_with('='),
            greater: unequal || operator.starts_with('>'),
            ignores_case: false,
        }
    }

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
