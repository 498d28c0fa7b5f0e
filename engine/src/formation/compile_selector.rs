//! Compiles a selector: looks up its words, and builds its terms.

use super::parse::{Rule, child, children, name_of, parse};
use super::selector::Selector;
use super::term::{Anchor, CellTest, Comparison, Operand, Owner, Term, TokenTest};
use super::vocabulary::{Meaning, Vocabulary};
use crate::board::{CellSet, FacingArc, Heading, read_drawing};
use crate::state::{PlayerId, Value};
use crate::text::{Problem, Result, Span, Text, normal, sanitise};
use pest::iterators::Pair;

impl Selector {
    /// Compiles a selector. `given` names the values that it may measure from.
    pub fn compile(source: &Text, words: &dyn Vocabulary, given: &[String]) -> Result<Selector> {
        let compiler = SelectorCompiler { source, words, given };
        if looks_like_pattern(&source.text) {
            return compiler.pattern();
        }
        if looks_like_pattern_without_centre(&source.text) {
            return Err(Problem::new("this pattern has no `@`")
                .hint("put `@` where the token itself stands")
                .at(source.span));
        }
        match parse(Rule::selector_text, source)?.next() {
            Some(pair) => compiler.selector(&pair),
            None => Err(Problem::new("this selector is empty").at(source.span)),
        }
    }
}

/// Whether a text has an `@`, and either several rows or no letter but `x`.
fn looks_like_pattern(text: &str) -> bool {
    if !text.contains('@') {
        return false;
    }
    let has_only_x = text.chars().filter(|c| c.is_alphabetic()).all(|c| "xX".contains(c));
    has_only_x || text.trim().contains(['\n', '/'])
}

fn looks_like_pattern_without_centre(text: &str) -> bool {
    text.contains(['x', 'X'])
        && text.chars().all(|c| c.is_whitespace() || "xX./".contains(c))
        && text.trim().len() > 1
}

/// Where a word stands, since it may mean something else after `in`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WordPosition {
    Alone,
    AfterIn,
}

/// Looks up the words of parsed selectors.
pub(super) struct SelectorCompiler<'a> {
    pub source: &'a Text,
    pub words: &'a dyn Vocabulary,
    /// The earlier choices or roles that may be measured from.
    pub given: &'a [String],
}

impl SelectorCompiler<'_> {
    pub fn span(&self, pair: &Pair<'_, Rule>) -> Span {
        let start = pair.as_span().start();
        self.source.span.part(start..start + pair.as_str().trim_end().len())
    }

    pub fn number(&self, pair: &Pair<'_, Rule>) -> Result<i64> {
        pair.as_str().parse().map_err(|_| Problem::new("this number is too large").at(self.span(pair)))
    }

    pub fn selector(&self, pair: &Pair<'_, Rule>) -> Result<Selector> {
        let before_comment = pair.as_str().split(['#', '/']).next().unwrap_or("");
        Ok(self.finish(self.term(pair)?, sanitise(before_comment.trim()), self.span(pair)))
    }

    /// A picture of cells round `@`, drawn as for something that faces up the page.
    fn pattern(&self) -> Result<Selector> {
        let board = self.words.board();
        let shape = board.shape();
        let source = self.source;
        let rows: Vec<Text> =
            source.text.lines().flat_map(|line| line.split('/')).map(|row| source.slice(row)).collect();
        let marks = read_drawing(&rows, shape)?;
        let malformed = |span: Span| {
            Problem::new("a pattern has one `@` for the token, `x` for its cells and `.` for the rest")
                .at(span)
        };
        if let Some(stray) = marks.iter().find(|mark| !"@.xX".contains(mark.symbol)) {
            return Err(malformed(stray.span));
        }
        let centres: Vec<_> = marks.iter().filter(|mark| mark.symbol == '@').collect();
        let centre = match centres[..] {
            [] => return Err(malformed(source.span)),
            [centre] => centre.position,
            [_, second, ..] => return Err(malformed(second.span)),
        };
        let mut offsets = Vec::new();
        for rotation in shape.rotations() {
            let cells = marks.iter().filter(|mark| "xX".contains(mark.symbol));
            let rotated = cells.map(|mark| board.offset(shape.rotate(mark.position.minus(centre), rotation)));
            offsets.push(rotated.collect());
        }
        let rows: Vec<&str> =
            rows.iter().map(|row| row.text.trim_end()).filter(|row| !row.is_empty()).collect();
        Ok(self.finish(Term::Cell(CellTest::Pattern(offsets)), sanitise(&rows.join("/")), source.span))
    }

    fn finish(&self, term: Term, text: String, span: Span) -> Selector {
        let board = self.words.board();
        let plan = term.plan();
        // On a small board, whole sets are faster than trying the neighbours one by one.
        let neighbours: Option<Vec<_>> = if board.is_large() {
            board.shape().rotations().map(|forward| plan.neighbours(forward.0.into())).collect()
        } else {
            None
        };
        Selector {
            plan,
            neighbours: neighbours.unwrap_or_default(),
            needs_token: term.needs_token(),
            off_board: term.looks_off_board(),
            in_piles: term.looks_in_piles(),
            tests_cells: term.tests_cells(),
            term,
            text,
            span,
        }
    }

    /// The earlier choice and the stat in a name such as `unit.range`.
    fn split_given<'w>(&self, word: &'w str) -> Option<(Anchor, &'w str)> {
        let (given, stat) = word.split_once('.')?;
        let position = self.given.iter().position(|name| name == given)?;
        Some((Anchor::Given(position), stat))
    }

    fn terms(&self, pair: &Pair<'_, Rule>, rule: Rule) -> Result<Vec<Term>> {
        children(pair, rule).map(|inner| self.term(&inner)).collect()
    }

    fn term(&self, pair: &Pair<'_, Rule>) -> Result<Term> {
        let parts: Vec<Pair<'_, Rule>> = pair.clone().into_inner().collect();
        Ok(match (pair.as_rule(), &parts[..]) {
            (Rule::selector, _) => any_of(self.terms(pair, Rule::all)?),
            (Rule::all, _) => all_of(self.terms(pair, Rule::term)?),
            (Rule::term, [first, negated, ..]) if first.as_rule() == Rule::not => {
                Term::Not(Box::new(self.term(negated)?))
            }
            (Rule::term, [only, ..]) => self.term(only)?,
            (Rule::comparison, [left, operator, right]) => self.comparison(left, operator.as_str(), right)?,
            (Rule::adjacent, _) => Term::Cell(CellTest::Adjacent(self.anchor(parts.get(2))?)),
            (Rule::arc, _) => Term::Cell(self.in_arc(pair)?),
            (Rule::faces, [_, heading]) => Term::Token(TokenTest::Faces(heading_of(heading))),
            (Rule::linked, _) => Term::Cell(CellTest::Linked(self.anchor(parts.get(2))?)),
            (Rule::within, [_, steps, ..]) if steps.as_rule() == Rule::name => {
                Term::Cell(self.within_named(steps, parts.get(3))?)
            }
            (Rule::within, [_, steps, ..]) => {
                let steps = clamp_steps(self.number(steps)?);
                Term::Cell(CellTest::Within(steps, self.anchor(parts.get(3))?))
            }
            (Rule::step, [heading, ..]) => Term::Cell(self.step(heading_of(heading), parts.get(2))?),
            (Rule::part, [role, _, formation, ..]) => Term::Cell(self.role(role, formation, parts.get(4))?),
            (Rule::inside, [_, named]) => self.named(named, WordPosition::AfterIn)?,
            _ => self.named(pair, WordPosition::Alone)?,
        })
    }

    /// `front`, `flank` or `rear`, with or without an anchor.
    fn in_arc(&self, pair: &Pair<'_, Rule>) -> Result<CellTest> {
        let word = child(pair, Rule::arc_word).map(|word| word.as_str().to_lowercase());
        let arc = match word.as_deref() {
            Some("front") => FacingArc::Front,
            Some("flank") => FacingArc::Flank,
            _ => FacingArc::Rear,
        };
        let anchor = pair.clone().into_inner().next_back().filter(|last| last.as_rule() != Rule::arc_word);
        Ok(CellTest::InArc(arc, self.anchor(anchor.as_ref())?))
    }

    /// `within NAME`, where the name is of an option, a stat or a counter.
    fn within_named(&self, steps: &Pair<'_, Rule>, anchor: Option<&Pair<'_, Rule>>) -> Result<CellTest> {
        let name = normal(name_of(steps));
        let (anchor, word) = match self.split_given(&name) {
            Some(split) if anchor.is_none() => split,
            _ => (self.anchor(anchor)?, &*name),
        };
        if let Some(number) = self.words.number(word) {
            return Ok(CellTest::Within(clamp_steps(number), anchor));
        }
        let field = self.words.field(word).map_err(|problem| problem.at(self.span(steps)))?;
        if !self.words.is_number(field) {
            return Err(Problem::new(format!("`{word}` is not a number of steps")).at(self.span(steps)));
        }
        Ok(CellTest::InReach(field, anchor))
    }

    fn step(&self, heading: Heading, anchor: Option<&Pair<'_, Rule>>) -> Result<CellTest> {
        let shape = self.words.board().shape();
        let directions = shape.rotations().map(|forward| heading.directions(shape, forward).to_vec());
        Ok(CellTest::Step(heading, directions.collect(), self.anchor(anchor)?))
    }

    /// `ROLE of FORMATION`, with or without `with ANCHOR`.
    fn role(
        &self,
        role: &Pair<'_, Rule>,
        formation: &Pair<'_, Rule>,
        with: Option<&Pair<'_, Rule>>,
    ) -> Result<CellTest> {
        let role = self.source.slice(name_of(role));
        let formation = self.source.slice(name_of(formation));
        let (formation, role) = self.words.formation_role(&formation, &role)?;
        let with = if with.is_some() { Some(self.anchor(with)?) } else { None };
        Ok(CellTest::Role(role, formation, with))
    }

    fn anchor(&self, pair: Option<&Pair<'_, Rule>>) -> Result<Anchor> {
        let Some(pair) = pair else { return Ok(Anchor::Origin) };
        let word = normal(pair.as_str());
        if word == "self" {
            return Ok(Anchor::Origin);
        }
        Ok(match self.given.iter().position(|name| *name == word) {
            Some(position) if pair.as_rule() == Rule::named => Anchor::Given(position),
            _ => Anchor::Cells(Box::new(self.term(pair)?.plan())),
        })
    }

    fn comparison(&self, left: &Pair<'_, Rule>, operator: &str, right: &Pair<'_, Rule>) -> Result<Term> {
        let field = self.words.field(name_of(left)).map_err(|problem| problem.at(self.span(left)))?;
        let at_right = |problem: Problem| problem.at(self.span(right));
        let operand = match right.as_rule() {
            Rule::number => Operand::Fixed(Value::Number(self.number(right)?)),
            _ => match self.words.constant(field, name_of(right)).map_err(at_right)? {
                Some(value) => Operand::Fixed(value),
                None => Operand::Field(self.words.field(name_of(right)).map_err(at_right)?),
            },
        };
        let unequal = operator == "!=";
        let comparison = Comparison {
            less: unequal || operator.starts_with('<'),
            equal: !unequal && operator.ends_with('='),
            greater: unequal || operator.starts_with('>'),
        };
        Ok(Term::Token(TokenTest::Compare(field, comparison, operand)))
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

    /// A word with an optional owner before it.
    fn named(&self, pair: &Pair<'_, Rule>, position: WordPosition) -> Result<Term> {
        let owner = child(pair, Rule::owner).map(|owner| self.owner(&owner)).transpose()?;
        let Some(name) = child(pair, Rule::name) else { return Ok(owned_by(owner, Term::All(vec![]))) };
        let term = match &*normal(name_of(&name)) {
            "any" => Term::All(vec![]),
            "nothing" => return Ok(Term::Any(vec![])),
            "empty" => Term::Cell(CellTest::Empty),
            "occupied" => Term::Occupied,
            "self" => Term::Token(TokenTest::Itself),
            "other" => Term::Not(Box::new(Term::Token(TokenTest::Itself))),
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
    fn game_word(&self, word: &str, owner: Option<Owner>, position: WordPosition) -> Result<Term> {
        let after_in = position == WordPosition::AfterIn;
        if let Some((given, word)) = self.split_given(word) {
            return match self.words.meaning(word, after_in)? {
                Meaning::Area(stat) => Ok(owned_by(owner, Term::Cell(CellTest::Area(stat, given)))),
                _ => Err(Problem::new(format!("`{word}` is not a stat of the type `cells`"))),
            };
        }
        Ok(match self.words.meaning(word, after_in)? {
            Meaning::Area(stat) => owned_by(owner, Term::Cell(CellTest::Area(stat, Anchor::Origin))),
            Meaning::Labels(labels) => owned_by(owner, any_of(labels.into_iter().map(Term::Label).collect())),
            Meaning::Field(field) => owned_by(owner, Term::Token(TokenTest::IsSet(field))),
            Meaning::Zone(zone) => Term::Cell(CellTest::Zone(zone, owner)),
            Meaning::Pile(pile) => Term::Token(TokenTest::InPile(pile, owner)),
            Meaning::Formation(formation) => owned_by(owner, Term::Cell(CellTest::Formation(formation))),
        })
    }
}

fn heading_of(pair: &Pair<'_, Rule>) -> Heading {
    Heading::parse(pair.as_str()).unwrap_or(Heading::Ahead)
}

fn clamp_steps(steps: i64) -> u32 {
    steps.clamp(0, u32::MAX.into()) as u32
}

fn owned_by(owner: Option<Owner>, term: Term) -> Term {
    match owner {
        Some(owner) => all_of(vec![Term::Owner(owner), term]),
        None => all_of(vec![term]),
    }
}

fn any_of(mut terms: Vec<Term>) -> Term {
    if terms.len() == 1 { terms.remove(0) } else { Term::Any(terms) }
}

/// One flat list of the terms, with the cheap tests first.
fn all_of(terms: Vec<Term>) -> Term {
    let mut flat: Vec<Term> = terms.iter().flat_map(Term::parts).cloned().collect();
    flat.sort_by_key(Term::is_slow);
    if flat.len() == 1 { flat.remove(0) } else { Term::All(flat) }
}
