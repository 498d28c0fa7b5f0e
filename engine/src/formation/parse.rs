//! Turns text into selectors, and splits a file into its formations.

use super::selector::{Accepts, Anchor, CellTest, Operand, Owner, Term, TokenTest};
use super::{Meaning, Selector, Vocabulary};
use crate::board::{Arc, CellSet, Heading, read_drawing};
use crate::state::{PlayerId, Value};
use crate::text::{Problem, Result, Span, Text, join, normal};
use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::{Pair, Pairs};

#[derive(pest_derive::Parser)]
#[grammar = "formation/grammar.pest"]
struct Grammar;

const MAX_NESTING: usize = 12;

/// Parses `source` from one of the grammar's entry points.
pub(super) fn parse(rule: Rule, source: &Text) -> Result<Pairs<'_, Rule>> {
    let mut depth = 0usize;
    for (at, symbol) in source.text.char_indices() {
        match symbol {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_NESTING {
            let message = format!("brackets are nested more than {MAX_NESTING} deep");
            return Err(Problem::new(message).at(source.span.part(at..at + 1)));
        }
    }
    Grammar::parse(rule, &source.text).map_err(|error| {
        let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
        let at = at.min(source.text.trim_end().len());
        let line = source.text[..at].rsplit('\n').next().unwrap_or("");
        let rest = source.text.get(at..).unwrap_or("").lines().next().unwrap_or("");
        let found = rest.split_whitespace().next().unwrap_or("");
        let message = match found {
            "" => "this stops too soon".to_owned(),
            _ => format!("`{found}` does not belong here"),
        };
        let mut expected = Vec::new();
        if let ErrorVariant::ParsingError { positives, .. } = &error.variant {
            positives.iter().map(|&rule| describe(rule)).for_each(|text| {
                if !expected.contains(&text) {
                    expected.push(text);
                }
            });
        }
        let hint = match found.contains(['“', '”', '‘', '’']) {
            true => "these are curly quotes; use straight ones".to_owned(),
            false if line.contains("line ") && !line.contains("line of ") => {
                "a line is written `line of 3 my unit`".to_owned()
            }
            false
                if matches!(found, "to" | "of")
                    && ["my ", "enemy ", "friendly "].iter().any(|owner| line.contains(owner)) =>
            {
                "an owner takes the word after it; put `and` between them".to_owned()
            }
            false if found.starts_with(',') => {
                "several members go in brackets, as in `line of (my unit, empty)`".to_owned()
            }
            false => format!("expected {}", join(&expected, "or")),
        };
        Problem::new(message).at(source.span.part(at..at + found.len())).hint(hint)
    })
}

fn describe(rule: Rule) -> &'static str {
    match rule {
        Rule::end | Rule::line_end => "the end of the line",
        Rule::formation | Rule::formation_word => "`formation NAME`",
        Rule::facing => "`facing enemy`, `rotated`, `mirrored`",
        Rule::when | Rule::condition => "`when OPTION = VALUE`",
        Rule::number => "a number",
        Rule::operator => "a comparison such as `>=`",
        Rule::of => "`of`",
        Rule::to => "`to`",
        Rule::with => "`with`",
        Rule::or | Rule::and => "`or`",
        Rule::as_word | Rule::role => "`as ROLE`",
        Rule::repeat => "`+`",
        Rule::equals => "`=`",
        Rule::comma => "`,`",
        Rule::close => "`)`",
        Rule::open_brace | Rule::picture => "`{`",
        Rule::close_brace => "`}`",
        Rule::row | Rule::symbol | Rule::key => "a row of the picture, a key such as `A = my unit`",
        Rule::line | Rule::line_word | Rule::axis => "`line of`",
        Rule::touching | Rule::touching_word => "`touching`",
        _ => "a name",
    }
}

/// Looks up the words of parsed selectors.
pub(super) struct Compiler<'a> {
    pub source: &'a Text,
    pub words: &'a dyn Vocabulary,
    /// The earlier choices or roles that may be measured from.
    pub given: &'a [String],
}

pub(super) fn name_of<'i>(pair: &Pair<'i, Rule>) -> &'i str {
    pair.as_str().trim_matches('"')
}

pub(super) fn child<'i>(pair: &Pair<'i, Rule>, rule: Rule) -> Option<Pair<'i, Rule>> {
    pair.clone().into_inner().find(|inner| inner.as_rule() == rule)
}

impl Compiler<'_> {
    pub fn span(&self, pair: &Pair<'_, Rule>) -> Span {
        let start = pair.as_span().start();
        self.source.span.part(start..start + pair.as_str().trim_end().len())
    }

    pub fn number(&self, pair: &Pair<'_, Rule>) -> Result<i64> {
        pair.as_str().parse().map_err(|_| Problem::new("this number is too large").at(self.span(pair)))
    }

    pub fn selector(&self, pair: &Pair<'_, Rule>) -> Result<Selector> {
        let text = pair
            .as_str()
            .split(['#', '/'])
            .next()
            .map_or(String::new(), |text| crate::text::tame(text.trim()));
        Ok(self.finish(self.term(pair)?, text, self.span(pair)))
    }

    /// A picture of cells round `@`, drawn as for something that faces up the page.
    fn pattern(&self) -> Result<Selector> {
        let (board, source) = (self.words.board(), self.source);
        let rows: Vec<Text> =
            source.text.lines().flat_map(|line| line.split('/')).map(|row| source.slice(row)).collect();
        let marks = read_drawing(&rows, board.shape())?;
        let centres: Vec<_> = marks.iter().filter(|mark| mark.symbol == '@').collect();
        let stray = marks.iter().find(|mark| !"@.xX".contains(mark.symbol)).or(centres.get(1).copied());
        let (None, [centre]) = (stray, &centres[..]) else {
            let problem =
                Problem::new("a pattern has one `@` for the token, `x` for its cells and `.` for the rest");
            return Err(problem.at(stray.map_or(source.span, |mark| mark.span)));
        };
        let turned = |turn| {
            let cells = marks.iter().filter(|mark| "xX".contains(mark.symbol));
            cells.map(|mark| board.offset(board.shape().rotate(mark.at.minus(centre.at), turn))).collect()
        };
        let rows: Vec<&str> =
            rows.iter().map(|row| row.text.trim_end()).filter(|row| !row.is_empty()).collect();
        let pattern = CellTest::Pattern(board.shape().rotations().map(turned).collect());
        Ok(self.finish(Term::Cell(pattern), crate::text::tame(&rows.join("/")), source.span))
    }

    fn finish(&self, term: Term, text: String, span: Span) -> Selector {
        let plan = term.plan();
        let neighbours: Option<_> =
            self.words.board().shape().rotations().map(|turn| plan.neighbours(turn.0.into())).collect();
        // On a small board, whole sets are faster still.
        let neighbours = neighbours.filter(|_| self.words.board().is_large());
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
    fn of_given<'w>(&self, word: &'w str) -> Option<(Anchor, &'w str)> {
        let (given, stat) = word.split_once('.')?;
        Some((Anchor::Given(self.given.iter().position(|name| name == given)?), stat))
    }

    fn terms(&self, pair: &Pair<'_, Rule>, rule: Rule) -> Result<Vec<Term>> {
        pair.clone()
            .into_inner()
            .filter(|inner| inner.as_rule() == rule)
            .map(|inner| self.term(&inner))
            .collect()
    }

    fn term(&self, pair: &Pair<'_, Rule>) -> Result<Term> {
        let parts: Vec<Pair<'_, Rule>> = pair.clone().into_inner().collect();
        Ok(match (pair.as_rule(), &parts[..]) {
            (Rule::selector, _) => any(self.terms(pair, Rule::all)?),
            (Rule::all, _) => all(self.terms(pair, Rule::term)?),
            (Rule::term, [first, rest, ..]) if first.as_rule() == Rule::not => {
                Term::Not(Box::new(self.term(rest)?))
            }
            (Rule::term, [only, ..]) => self.term(only)?,
            (Rule::comparison, [left, operator, right]) => self.comparison(left, operator.as_str(), right)?,
            (Rule::adjacent, _) => Term::Cell(CellTest::Adjacent(self.anchor(parts.get(2))?)),
            (Rule::arc, _) => {
                let arc =
                    match child(pair, Rule::arc_word).map(|word| word.as_str().to_lowercase()).as_deref() {
                        Some("front") => Arc::Front,
                        Some("flank") => Arc::Flank,
                        _ => Arc::Rear,
                    };
                Term::Cell(CellTest::Arc(
                    arc,
                    self.anchor(parts.last().filter(|last| last.as_rule() != Rule::arc_word))?,
                ))
            }
            (Rule::faces, [_, heading]) => {
                Term::Token(TokenTest::Faces(Heading::parse(heading.as_str()).unwrap_or(Heading::Ahead)))
            }
            (Rule::linked, _) => Term::Cell(CellTest::Linked(self.anchor(parts.get(2))?)),
            (Rule::within, [_, steps, ..]) if steps.as_rule() == Rule::name => {
                let (word, anchor) = (normal(name_of(steps)), self.anchor(parts.get(3))?);
                let (anchor, word) =
                    self.of_given(&word).filter(|_| parts.len() < 3).unwrap_or((anchor, &word));
                Term::Cell(match self.words.number(word) {
                    Some(steps) => CellTest::Within(steps.clamp(0, u32::MAX.into()) as u32, anchor),
                    None => match self.words.field(word).map_err(|problem| problem.at(self.span(steps)))? {
                        field if self.words.is_number(field) => CellTest::InReach(field, anchor),
                        _ => {
                            return Err(Problem::new(format!("`{word}` is not a number of steps"))
                                .at(self.span(steps)));
                        }
                    },
                })
            }
            (Rule::within, [_, steps, ..]) => {
                let steps = self.number(steps)?.clamp(0, u32::MAX.into()) as u32;
                Term::Cell(CellTest::Within(steps, self.anchor(parts.get(3))?))
            }
            (Rule::step, [heading, ..]) => {
                let heading = Heading::parse(heading.as_str()).unwrap_or(Heading::Ahead);
                let shape = self.words.board().shape();
                let ways = shape.rotations().map(|forward| heading.directions(shape, forward).to_vec());
                Term::Cell(CellTest::Step(heading, ways.collect(), self.anchor(parts.get(2))?))
            }
            (Rule::part, [role, _, formation, ..]) => {
                let [role, formation] = [role, formation].map(|name| self.source.slice(name_of(name)));
                let (formation, role) = self.words.formation_role(&formation, &role)?;
                let with = parts.get(4).map(|anchor| self.anchor(Some(anchor))).transpose()?;
                Term::Cell(CellTest::Role(role, formation, with))
            }
            (Rule::inside, [_, named]) => self.named(named, true)?,
            _ => self.named(pair, false)?,
        })
    }

    fn anchor(&self, pair: Option<&Pair<'_, Rule>>) -> Result<Anchor> {
        let Some(pair) = pair.filter(|pair| normal(pair.as_str()) != "self") else {
            return Ok(Anchor::Origin);
        };
        Ok(match self.given.iter().position(|name| *name == normal(pair.as_str())) {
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
        let accepts = Accepts {
            less: unequal || operator.starts_with('<'),
            equal: !unequal && operator.ends_with('='),
            greater: unequal || operator.starts_with('>'),
        };
        Ok(Term::Token(TokenTest::Compare(field, accepts, operand)))
    }

    fn owner(&self, pair: &Pair<'_, Rule>) -> Result<Owner> {
        Ok(match &*normal(pair.as_str()) {
            "my" => Owner::My,
            "friendly" => Owner::Friendly,
            "enemy" => Owner::Enemy,
            "neutral" => Owner::Neutral,
            seat => match seat[1..].parse::<usize>() {
                Ok(number) if (1..=self.words.players()).contains(&number) => {
                    Owner::Seat(PlayerId::new(number - 1))
                }
                _ => {
                    let hint = format!("the seats are p1 to p{}", self.words.players());
                    return Err(Problem::new(format!("there is no player `{seat}`"))
                        .at(self.span(pair))
                        .hint(hint));
                }
            },
        })
    }

    /// The board's last cells in the direction of a heading, or in any.
    fn edge(&self, heading: Option<Heading>) -> Term {
        let (board, shape) = (self.words.board(), self.words.board().shape());
        let cells = |forward| match heading {
            Some(heading) => board.edge(&heading.directions(shape, forward)),
            None => shape.sides().iter().fold(CellSet::EMPTY, |all, &way| all | &board.edge(&[way])),
        };
        Term::Cell(CellTest::Fixed(shape.rotations().map(cells).collect()))
    }

    /// A word with an optional owner before it. The owner of a zone or pile says whose it is.
    fn named(&self, pair: &Pair<'_, Rule>, after_in: bool) -> Result<Term> {
        let owner = child(pair, Rule::owner).map(|owner| self.owner(&owner)).transpose()?;
        let owned = |term: Term| all(owner.map(Term::Owner).into_iter().chain([term]).collect());
        let Some(name) = child(pair, Rule::name) else { return Ok(owned(Term::All(vec![]))) };
        Ok(match &*normal(name_of(&name)) {
            "any" => owned(Term::All(vec![])),
            "nothing" => Term::Any(vec![]),
            "empty" => owned(Term::Cell(CellTest::Empty)),
            "occupied" => owned(Term::Occupied),
            "self" => owned(Term::Token(TokenTest::Itself)),
            "other" => owned(Term::Not(Box::new(Term::Token(TokenTest::Itself)))),
            "timed" => owned(Term::Token(TokenTest::Timed)),
            "held" => owned(Term::Token(TokenTest::Held)),
            "anywhere" => owned(Term::Token(TokenTest::Anywhere)),
            "edge" | "far_edge" | "near_edge" if owner.is_some() && after_in => {
                return Err(Problem::new("an edge has no owner")
                    .at(self.span(pair))
                    .hint("`near_edge` is mine, and `far_edge` is the one that I face"));
            }
            "edge" => owned(self.edge(None)),
            "far_edge" => owned(self.edge(Some(Heading::Ahead))),
            "near_edge" => owned(self.edge(Some(Heading::Behind))),
            word => {
                let of_given = self.of_given(word);
                let (whose, word) = of_given.clone().unwrap_or((Anchor::Origin, word));
                match self.words.meaning(word, after_in).map_err(|problem| problem.at(self.span(&name)))? {
                    Meaning::Area(stat) => owned(Term::Cell(CellTest::Area(stat, whose))),
                    _ if of_given.is_some() => {
                        return Err(Problem::new(format!("`{word}` is not a stat of the type `cells`"))
                            .at(self.span(&name)));
                    }
                    Meaning::Labels(labels) => owned(any(labels.into_iter().map(Term::Label).collect())),
                    Meaning::Field(field) => owned(Term::Token(TokenTest::IsSet(field))),
                    Meaning::Zone(zone) => Term::Cell(CellTest::Zone(zone, owner)),
                    Meaning::Pile(pile) => Term::Token(TokenTest::InPile(pile, owner)),
                    Meaning::Formation(formation) => owned(Term::Cell(CellTest::Formation(formation))),
                }
            }
        })
    }
}

fn any(mut terms: Vec<Term>) -> Term {
    if terms.len() == 1 { terms.remove(0) } else { Term::Any(terms) }
}

fn all(terms: Vec<Term>) -> Term {
    let mut flat: Vec<Term> = terms.iter().flat_map(Term::parts).cloned().collect();
    flat.sort_by_key(Term::is_slow);
    if flat.len() == 1 { flat.remove(0) } else { Term::All(flat) }
}

impl Selector {
    /// Compiles a selector. `given` names the values that it may measure from.
    pub fn compile(source: &Text, words: &dyn Vocabulary, given: &[String]) -> Result<Selector> {
        if source.text.contains('@')
            && source.text.chars().filter(|c| c.is_alphabetic()).all(|c| "xX".contains(c))
            || source.text.contains(['@']) && source.text.trim().contains(['\n', '/'])
        {
            return Compiler { source, words, given }.pattern();
        }
        if source.text.contains(['x', 'X'])
            && source.text.chars().all(|c| c.is_whitespace() || "xX./".contains(c))
            && source.text.trim().len() > 1
        {
            return Err(Problem::new("this pattern has no `@`")
                .hint("put `@` where the token itself stands")
                .at(source.span));
        }
        let pair = parse(Rule::selector_text, source)?.next();
        let pair = pair.ok_or_else(|| Problem::new("this selector is empty").at(source.span))?;
        Compiler { source, words, given }.selector(&pair)
    }
}

/// One formation of a file, not yet compiled.
#[derive(Clone, Debug)]
pub struct FormationSource {
    pub name: Text,
    /// The option and value under which this is the formation of that name.
    pub condition: Option<(Text, Text)>,
    /// The whole definition.
    pub text: Text,
    pub roles: Vec<Text>,
}

/// The formations in a file, and the mistakes in the grammar of any others.
pub fn formation_sources(file: &Text) -> (Vec<FormationSource>, Vec<Problem>) {
    // Each definition is parsed alone, so that a mistake in one does not hide those in the next.
    let mut starts = vec![0];
    let mut offset = 0;
    for line in file.text.split_inclusive('\n') {
        if offset > 0
            && line.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("formation"))
        {
            starts.push(offset);
        }
        offset += line.len();
    }
    starts.push(offset);
    let (mut sources, mut problems) = (Vec::new(), Vec::new());
    for bounds in starts.windows(2) {
        let part = file.slice(&file.text[bounds[0]..bounds[1]]);
        match parse(Rule::formation_file, &part) {
            Ok(pairs) => sources.extend(pairs.filter_map(|pair| source_of(&part, &pair))),
            Err(problem) => {
                problems.push(problem);
                // Its name is still declared, so that whatever mentions it is not blamed too.
                let name = part
                    .text
                    .split_whitespace()
                    .nth(1)
                    .filter(|_| bounds[0] > 0 || part.text.starts_with("formation"));
                let stand_in = |name| FormationSource {
                    name: part.slice(name),
                    condition: None,
                    text: Text::typed("nothing"),
                    roles: vec![],
                };
                sources.extend(name.map(stand_in));
            }
        }
    }
    (sources, problems)
}

fn source_of(file: &Text, pair: &Pair<'_, Rule>) -> Option<FormationSource> {
    let text = |pair: &Pair<'_, Rule>| file.slice(name_of(pair));
    let condition = child(pair, Rule::condition).and_then(|condition| {
        let parts: Vec<_> = condition.into_inner().collect();
        Some((text(parts.get(1)?), text(parts.get(3)?)))
    });
    let roles = pair.clone().into_inner().flatten().filter(|inner| inner.as_rule() == Rule::role);
    Some(FormationSource {
        name: text(&child(pair, Rule::name)?),
        condition,
        text: file.slice(pair.as_str()),
        roles: roles.filter_map(|role| child(&role, Rule::name)).map(|name| text(&name)).collect(),
    })
}
