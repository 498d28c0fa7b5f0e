//! Compiles a selector: builds its terms from their words.

use super::chains::choose_chains;
use super::compile_word::{SelectorCompiler, WordPosition, all_of, any_of};
use super::parse::{Rule, child, children, name_of, parse};
use super::selector::Selector;
use super::term::{Anchor, CellTest, Comparison, Field, Operand, Owner, Term, TokenTest};
use super::vocabulary::Vocabulary;
use crate::board::{FacingArc, Heading, read_drawing};
use crate::state::{RoleId, Value};
use crate::text::{Problem, Result, Span, Text, normal, sanitise};
use crate::work::cost;
use pest::iterators::Pair;

impl Selector {
    /// Compiles a selector. `given` names the values that it may measure from.
    pub fn compile(source: &Text, words: &dyn Vocabulary, given: &[String]) -> Result<Selector> {
        Self::compile_in(source, words, Setting { given, window_roles: &[], may_have_origin: true })
    }

    pub fn compile_in(source: &Text, words: &dyn Vocabulary, setting: Setting<'_>) -> Result<Selector> {
        let Setting { given, window_roles, may_have_origin } = setting;
        SelectorCompiler { source, words, given, window_roles, may_have_origin }.whole_text()
    }
}

/// Where a selector is written.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    /// The earlier choices or roles that it may measure from.
    pub given: &'a [String],
    /// The roles of the windows that its action answers.
    pub window_roles: &'a [RoleId],
    /// If not, `self` and `other` in it are for [`Selector::doubts_in`] to report, and do not stop a game.
    pub may_have_origin: bool,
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

impl SelectorCompiler<'_> {
    fn whole_text(&self) -> Result<Selector> {
        let source = self.source;
        if looks_like_pattern(&source.text) {
            return self.pattern();
        }
        if looks_like_pattern_without_centre(&source.text) {
            return Err(Problem::new("this pattern has no `@`")
                .hint("put `@` where the token itself stands")
                .at(source.span));
        }
        match parse(Rule::selector_text, source)?.next() {
            Some(pair) => self.selector(&pair),
            None => Err(Problem::new("this selector is empty").at(source.span)),
        }
    }

    pub fn selector(&self, pair: &Pair<'_, Rule>) -> Result<Selector> {
        let before_comment = pair.as_str().split(['#', '/']).next().unwrap_or("");
        let text = sanitise(before_comment.trim());
        let mut selector = self.finish(self.whole_term(pair)?, text, self.span(pair));
        let mut names = pair.clone().into_inner().flatten().filter(|inner| inner.as_rule() == Rule::name);
        selector.uses_option = names.any(|name| self.words.is_option(name_of(&name)));
        selector.mistakes = self.tolerated_mistakes(pair);
        Ok(selector)
    }

    /// The term of a whole selector or anchor, whose owner words bear on any `linked to` in it.
    fn whole_term(&self, pair: &Pair<'_, Rule>) -> Result<Term> {
        let mut term = self.term(pair)?;
        if !self.words.is_first_edition() {
            choose_chains(&mut term, &[]);
        }
        Ok(term)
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
            is_one_step: plan.is_one_step(),
            is_plain_reach: term.is_plain_reach(),
            uses_origin: term.uses_origin(),
            plan,
            neighbours: neighbours.unwrap_or_default(),
            needs_token: term.needs_token(),
            off_board: term.looks_off_board(),
            in_piles: term.looks_in_piles(),
            tests_cells: term.tests_cells(),
            radius: term.radius(),
            cost: cost::STEP + term.size() as u64 * cost::TERM,
            uses_option: false,
            mistakes: Vec::new(),
            term,
            text,
            span,
        }
    }

    fn terms(&self, pair: &Pair<'_, Rule>, rule: Rule) -> Result<Vec<Term>> {
        children(pair, rule).map(|inner| self.term(&inner)).collect()
    }

    pub fn term(&self, pair: &Pair<'_, Rule>) -> Result<Term> {
        let parts: Vec<Pair<'_, Rule>> = pair.clone().into_inner().collect();
        Ok(match (pair.as_rule(), &parts[..]) {
            (Rule::selector, _) => any_of(self.terms(pair, Rule::all)?),
            (Rule::all, _) => all_of(self.terms(pair, Rule::term)?),
            (Rule::term, [.., last]) if last.as_rule() == Rule::passage => self.with_passage(&parts, last)?,
            (Rule::beside, _) => self.beside(pair)?,
            (Rule::term, [first, negated, ..]) if first.as_rule() == Rule::not => {
                Term::Not(Box::new(self.term(negated)?))
            }
            (Rule::term, [only, ..]) => self.term(only)?,
            (Rule::room, [_, what]) => self.room_for(what)?,
            (Rule::comparison, [left, operator, right]) if self.is_stack_size(left) => {
                self.stack_size(operator.as_str(), right)?
            }
            (Rule::comparison, [left, operator, right]) => self.comparison(left, operator.as_str(), right)?,
            (Rule::adjacent, _) => Term::Cell(CellTest::Adjacent(self.anchor(parts.get(2))?)),
            (Rule::upon, [_, what, ..]) => match self.game_word("on", None, WordPosition::Alone) {
                // The game has a word `on` of its own.
                Ok(own) => all_of(vec![own, self.term(what)?]),
                Err(_) => Term::Cell(CellTest::Within(0, self.anchor(Some(what))?)),
            },
            (Rule::arc, _) => Term::Cell(self.in_arc(pair)?),
            (Rule::faces, [_, heading]) => Term::Token(TokenTest::Faces(heading_of(heading))),
            (Rule::linked, _) => {
                Term::Cell(CellTest::Linked(vec![Owner::Friendly], self.anchor(parts.get(2))?))
            }
            (Rule::within, [_, steps, ..]) if steps.as_rule() == Rule::name => {
                Term::Cell(self.within_named(steps, parts.get(3))?)
            }
            (Rule::within, [_, steps, ..]) => {
                let steps = self.number(steps)?;
                let anchor = self.anchor(parts.get(3))?;
                if steps < 0 && !self.words.is_first_edition() {
                    return Ok(Term::Any(vec![]));
                }
                Term::Cell(CellTest::Within(clamp_steps(steps), anchor))
            }
            (Rule::step | Rule::slide, [.., until]) if until.as_rule() == Rule::until => {
                self.slide(pair, until)?
            }
            (Rule::connected, _) => self.connection(pair)?,
            (Rule::step, [heading, ..]) => Term::Cell(self.step(heading_of(heading), parts.get(2))?),
            (Rule::part, [role, _, formation, ..]) => Term::Cell(self.role(role, formation, parts.get(4))?),
            (Rule::inside, [_, named]) => self.named(named, WordPosition::AfterIn)?,
            (Rule::inside, [_, named, _, anchor, ..]) => self.area_of(named, anchor)?,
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
        let Some(group) = child(pair, Rule::selector) else {
            return Ok(CellTest::InArc(arc, self.anchor(child(pair, Rule::named).as_ref())?));
        };
        // The first release took whatever stood in these brackets for the whole board, without reading it.
        // So a file with a mistake in them must still load, and `tolerated_mistakes` reports it.
        let whole_board = CellTest::InArc(arc, Anchor::Cells(Box::new(Term::All(vec![]))));
        if self.words.is_first_edition() {
            return Ok(whole_board);
        }
        match self.anchor(Some(&group)) {
            Ok(anchor) => Ok(CellTest::InArc(arc, anchor)),
            Err(problem) if problem.is_placed() => Ok(whole_board),
            Err(problem) => Err(problem),
        }
    }

    /// The mistakes in the brackets after `in front of` and its like.
    fn tolerated_mistakes(&self, selector: &Pair<'_, Rule>) -> Vec<Problem> {
        let mut mistakes = Vec::new();
        for pair in selector.clone().into_inner().flatten() {
            if pair.as_rule() == Rule::arc
                && let Some(group) = child(&pair, Rule::selector)
                && let Err(problem) = self.anchor(Some(&group))
            {
                mistakes.push(problem.tolerated());
            }
        }
        mistakes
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

    pub fn step(&self, heading: Heading, anchor: Option<&Pair<'_, Rule>>) -> Result<CellTest> {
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

    pub fn anchor(&self, pair: Option<&Pair<'_, Rule>>) -> Result<Anchor> {
        let Some(pair) = pair else { return Ok(Anchor::Origin) };
        let word = normal(pair.as_str());
        if word == "self" {
            return Ok(Anchor::Origin);
        }
        if pair.as_rule() == Rule::named
            && let Some(position) = self.given.iter().position(|name| *name == word)
        {
            return Ok(Anchor::Given(position));
        }
        if let Some(role) = self.window_role(&word) {
            return Ok(Anchor::Cells(Box::new(role)));
        }
        let term = self.whole_term(pair)?;
        if term.needs_token() && !self.words.is_first_edition() {
            return Ok(Anchor::Tokens(Box::new(term)));
        }
        Ok(Anchor::Cells(Box::new(term.plan())))
    }

    /// A number that a field is compared with. It is a word if the field's words include it.
    fn compared_number(&self, field: Field, number: &Pair<'_, Rule>) -> Result<Value> {
        if !self.words.is_first_edition()
            && let Ok(Some(word @ Value::Word(_))) = self.words.constant(field, number.as_str())
        {
            return Ok(word);
        }
        self.number(number).map(Value::Number)
    }

    fn comparison(&self, left: &Pair<'_, Rule>, operator: &str, right: &Pair<'_, Rule>) -> Result<Term> {
        let comparison =
            Comparison { ignores_case: !self.words.is_first_edition(), ..Comparison::of(operator) };
        if let Some(term) = self.cell_comparison(left, comparison, right)? {
            return Ok(term);
        }
        let field = self.words.field(name_of(left)).map_err(|problem| problem.at(self.span(left)))?;
        let at_right = |problem: Problem| problem.at(self.span(right));
        let operand = match right.as_rule() {
            Rule::number => Operand::Fixed(self.compared_number(field, right)?),
            _ => match self.words.constant(field, name_of(right)).map_err(at_right)? {
                Some(value) => Operand::Fixed(value),
                None => Operand::Field(self.words.field(name_of(right)).map_err(at_right)?),
            },
        };
        Ok(Term::Token(TokenTest::Compare(field, comparison, operand)))
    }
}

fn heading_of(pair: &Pair<'_, Rule>) -> Heading {
    Heading::parse(pair.as_str()).unwrap_or(Heading::Ahead)
}

fn clamp_steps(steps: i64) -> u32 {
    steps.clamp(0, u32::MAX.into()) as u32
}
