//! Compiles the terms that spread over the board: `until blocked`, `connected to` and `in STAT of`.

use super::compile_word::{SelectorCompiler, WordPosition, all_of};
use super::parse::{Rule, child};
use super::term::{Anchor, CellTest, Connection, Slide, Term};
use crate::board::{Direction, Heading, Joint, Rotation, Shape};
use crate::text::{Problem, Result, normal};
use pest::iterators::Pair;

impl SelectorCompiler<'_> {
    /// A `step` or a `slide` that ends in `until blocked`.
    pub fn slide(&self, pair: &Pair<'_, Rule>, until: &Pair<'_, Rule>) -> Result<Term> {
        let heading = child(pair, Rule::heading).and_then(|heading| Heading::parse(heading.as_str()));
        if self.is_own_word("until") && self.is_own_word("blocked") {
            let mut terms = match heading {
                Some(heading) => vec![Term::Cell(self.step(heading, anchors(pair).first())?)],
                None => self.as_own_words(pair)?,
            };
            terms.append(&mut self.as_own_words(until)?);
            return Ok(all_of(terms));
        }
        let shape = self.words.board().shape();
        let axis = child(pair, Rule::slide_axis).map(|axis| axis.as_str().to_lowercase()).unwrap_or_default();
        let directions = shape.rotations().map(|forward| match heading {
            Some(heading) => heading.directions(shape, forward).to_vec(),
            None => axis_directions(&axis, shape, forward),
        });
        let slide = Slide {
            heading,
            directions: directions.collect(),
            from: self.anchor(anchors(pair).first())?,
            blockers: self.cells_of(anchors(until).first())?,
            way: None,
        };
        Ok(Term::Cell(CellTest::Slide(Box::new(slide))))
    }

    fn is_own_word(&self, word: &str) -> bool {
        self.game_word(word, None, WordPosition::Alone).is_ok()
    }

    /// The parts of a phrase, for a game that has given its words meanings of its own.
    fn as_own_words(&self, phrase: &Pair<'_, Rule>) -> Result<Vec<Term>> {
        let mut terms = Vec::new();
        for part in phrase.clone().into_inner() {
            match part.as_rule() {
                Rule::selector | Rule::named => terms.push(self.term(&part)?),
                Rule::until | Rule::close => {}
                _ => {
                    let term = self.game_word(&normal(part.as_str()), None, WordPosition::Alone);
                    terms.push(term.map_err(|problem| problem.at(self.span(&part)))?);
                }
            }
        }
        Ok(terms)
    }

    /// `connected to X`, with or without `by corners` and `through Y`.
    pub fn connection(&self, pair: &Pair<'_, Rule>) -> Result<Term> {
        let anchors = anchors(pair);
        let connection = Connection {
            joint: if child(pair, Rule::corners).is_some() { Joint::SideOrCorner } else { Joint::Side },
            to: self.anchor(anchors.first())?,
            through: self.cells_of(anchors.get(1))?,
            way: None,
        };
        Ok(Term::Cell(CellTest::Connected(Box::new(connection))))
    }

    /// `in STAT of X`.
    pub fn area_of(&self, named: &Pair<'_, Rule>, anchor: &Pair<'_, Rule>) -> Result<Term> {
        let Term::Cell(CellTest::Area(stat, Anchor::Origin)) = self.named(named, WordPosition::AfterIn)?
        else {
            let message = format!("`{}` is not a stat of the type `cells`", named.as_str().trim());
            let hint = "only such a stat takes `of`; a role of a formation is written without `in`";
            return Err(Problem::new(message).at(self.span(named)).hint(hint));
        };
        Ok(Term::Cell(CellTest::Area(stat, self.anchor(Some(anchor))?)))
    }

    /// A test of whether a cell is one of an anchor's, if one is written.
    fn cells_of(&self, anchor: Option<&Pair<'_, Rule>>) -> Result<Option<Term>> {
        if anchor.is_none() {
            return Ok(None);
        }
        Ok(Some(Term::Cell(CellTest::Within(0, self.anchor(anchor)?))))
    }
}

/// The anchors directly inside a phrase, in order.
fn anchors<'i>(phrase: &Pair<'i, Rule>) -> Vec<Pair<'i, Rule>> {
    phrase
        .clone()
        .into_inner()
        .filter(|part| matches!(part.as_rule(), Rule::selector | Rule::named))
        .collect()
}

fn axis_directions(axis: &str, shape: Shape, forward: Rotation) -> Vec<Direction> {
    match axis {
        "straight" => shape.sides().to_vec(),
        "outward" => shape.directions().to_vec(),
        _ => {
            let mut directions = Heading::DiagonallyAhead.directions(shape, forward).to_vec();
            directions.extend(Heading::DiagonallyBehind.directions(shape, forward));
            directions
        }
    }
}
