//! Compiles one word of a selector, with the owner before it.

use super::parse::{Rule, child, name_of};
use super::term::{Anchor, CellTest, Owner, Term, TokenTest};
use super::vocabulary::{Meaning, Vocabulary};
use crate::board::{CellSet, Heading};
use crate::state::{PlayerId, RoleId};
use crate::text::{Problem, Result, Span, Text, normal};
use pest::iterators::Pair;

/// Where a word stands, since it may mean something else after `in`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WordPosition {
    Alone,
    AfterIn,
}

/// Looks up the words of parsed selectors.
pub(super) struct SelectorCompiler<'a> {
    pub source: &'a Text,
    pub words: &'a dyn Vocabulary,
    /// The earlier choices or roles that may be measured from.
    pub given: &'a [String],
    /// Those of the windows that its action answers.
    pub window_roles: &'a [RoleId],
    pub may_have_origin: bool,
}

impl SelectorCompiler<'_> {
    pub fn span(&self, pair: &Pair<'_, Rule>) -> Span {
        let start = pair.as_span().start();
        self.source.span.part(start..start + pair.as_str().trim_end().len())
    }

    pub fn number(&self, pair: &Pair<'_, Rule>) -> Result<i64> {
        pair.as_str().parse().map_err(|_| Problem::new("this number is too large").at(self.span(pair)))
    }

    /// The earlier choice and the stat in a name such as `unit.range`.
    pub fn split_given<'w>(&self, word: &'w str) -> Option<(Anchor, &'w str)> {
        let (given, stat) = word.split_once('.')?;
        let position = self.given.iter().position(|name| name == given)?;
        Some((Anchor::Given(position), stat))
    }

    /// Where a role of the open window is, if a word names one: as `window.target`, or bare in an answer.
    pub fn window_role(&self, word: &str) -> Option<Term> {
        let role = match word.strip_prefix("window.") {
            Some(role) => self.words.role(role)?,
            None => self.words.role(word).filter(|role| self.window_roles.contains(role))?,
        };
        if self.words.is_first_edition() { None } else { Some(Term::Cell(CellTest::InWindow(role))) }
    }

    fn owner(&self, pair: &Pair<'_, Rule>) -> Result<Owner> {
        Ok(match &*normal(pair.as_str()) {
            "my" => Owner::My,
            "friendly" => Owner::Friendly,
            "enemy" => Owner::Enemy,
            "neutral" => Owner::Neutral,
            seat => Owner::Seat(self.seat(seat, self.span(pair))?),
        })
    }

    /// The player meant by a word such as `p2`.
    fn seat(&self, word: &str, span: Span) -> Result<PlayerId> {
        let players = self.words.players();
        match word[1..].parse::<usize>() {
            Ok(number) if (1..=players).contains(&number) => Ok(PlayerId::new(number - 1)),
            _ => Err(Problem::new(format!("there is no player `{word}`"))
                .at(span)
                .hint(format!("the seats are p1 to p{players}"))),
        }
    }

    /// The board's last cells in the direction of a heading.
    fn edge(&self, heading: Heading) -> Term {
        let board = self.words.board();
        let shape = board.shape();
        let cells = shape.rotations().map(|forward| board.edge(&heading.directions(shape, forward)));
        Term::Cell(CellTest::Fixed(cells.collect()))
    }

    /// The board's last cells in any direction.
    fn all_edges(&self) -> Term {
        let board = self.words.board();
        let mut cells = CellSet::EMPTY;
        for &side in board.shape().sides() {
            cells |= &board.edge(&[side]);
        }
        Term::Cell(CellTest::Fixed(board.shape().rotations().map(|_| cells.clone()).collect()))
    }

    fn origin(&self) -> Term {
        if self.may_have_origin && !self.words.is_first_edition() {
            Term::Origin
        } else {
            Term::Token(TokenTest::Itself)
        }
    }

    /// A word with an optional owner before it.
    pub fn named(&self, pair: &Pair<'_, Rule>, position: WordPosition) -> Result<Term> {
        let owner = child(pair, Rule::owner).map(|owner| self.owner(&owner)).transpose()?;
        let Some(name) = child(pair, Rule::name) else { return Ok(owned_by(owner, Term::All(vec![]))) };
        let term = match &*normal(name_of(&name)) {
            "any" => Term::All(vec![]),
            "nothing" => return Ok(Term::Any(vec![])),
            "empty" => Term::Cell(CellTest::Empty),
            "occupied" => Term::Occupied,
            "self" => self.origin(),
            "other" => Term::Not(Box::new(self.origin())),
            "timed" => Term::Token(TokenTest::Timed),
            "held" => Term::Token(TokenTest::Held),
            "anywhere" => Term::Token(TokenTest::Anywhere),
            "edge" | "far_edge" | "near_edge" if owner.is_some() && position == WordPosition::AfterIn => {
                return Err(Problem::new("an edge has no owner")
                    .at(self.span(pair))
                    .hint("`near_edge` is mine, and `far_edge` is the one that I face"));
            }
            "edge" => self.all_edges(),
            "far_edge" => self.edge(Heading::Ahead),
            "near_edge" => self.edge(Heading::Behind),
            word => {
                return self.game_word(word, owner, position).map_err(|problem| problem.at(self.span(&name)));
            }
        };
        Ok(owned_by(owner, term))
    }

    /// A word that the game declares. The owner of a zone or pile says whose it is.
    pub fn game_word(&self, word: &str, owner: Option<Owner>, position: WordPosition) -> Result<Term> {
        if let Some(term) = self.cell_counter(word, owner) {
            return Ok(term);
        }
        let after_in = position == WordPosition::AfterIn;
        if let Some(role) = self.window_role(word)
            && self.words.meaning(word, after_in).is_err()
        {
            return Ok(owned_by(owner, role));
        }
        if let Some((given, word)) = self.split_given(word) {
            return match self.words.meaning(word, after_in)? {
                Meaning::Area(stat) => Ok(owned_by(owner, Term::Cell(CellTest::Area(stat, given)))),
                _ => Err(Problem::new(format!("`{word}` is not a stat of the type `cells`"))),
            };
        }
        let meaning = self.words.meaning(word, after_in);
        // A word of the game's own beats the name of a cell.
        if meaning.is_err()
            && let Some(cell) = self.words.board().parse(word)
        {
            let cells = self.words.board().shape().rotations().map(|_| CellSet::of(cell));
            return Ok(owned_by(owner, Term::Cell(CellTest::Fixed(cells.collect()))));
        }
        if meaning.is_err() && word.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(self.words.board().not_a_cell(word));
        }
        Ok(match meaning? {
            Meaning::Area(stat) => owned_by(owner, Term::Cell(CellTest::Area(stat, Anchor::Origin))),
            Meaning::Labels(labels) => owned_by(owner, any_of(labels.into_iter().map(Term::Label).collect())),
            Meaning::Field(field) => owned_by(owner, Term::Token(TokenTest::IsSet(field))),
            Meaning::Zone(zone) if owner == Some(Owner::Neutral) && !self.words.is_first_edition() => {
                Term::Cell(CellTest::Unowned(zone))
            }
            Meaning::Zone(zone) => Term::Cell(CellTest::Zone(zone, owner)),
            Meaning::Pile(pile) => Term::Token(TokenTest::InPile(pile, owner)),
            Meaning::Formation(formation) => owned_by(owner, Term::Cell(CellTest::Formation(formation))),
        })
    }
}

fn owned_by(owner: Option<Owner>, term: Term) -> Term {
    match owner {
        Some(owner) => all_of(vec![Term::Owner(owner), term]),
        None => all_of(vec![term]),
    }
}

pub(super) fn any_of(mut terms: Vec<Term>) -> Term {
    if terms.len() == 1 {
        return terms.remove(0);
    }
    terms.shrink_to_fit();
    Term::Any(terms)
}

/// One flat list of the terms, with the cheap tests first.
pub(super) fn all_of(terms: Vec<Term>) -> Term {
    let mut flat: Vec<Term> = terms.iter().flat_map(Term::parts).cloned().collect();
    flat.sort_by_key(Term::is_slow);
    if flat.len() == 1 {
        return flat.remove(0);
    }
    flat.shrink_to_fit();
    Term::All(flat)
}
