//! Compiles the words of a selector that are about edges, and about the counters of cells.

use super::compile_word::{SelectorCompiler, WordPosition, all_of};
use super::parse::{Rule, child, name_of};
use super::term::{Anchor, CellTest, Comparison, GroundTest, Operand, Owner, Passage, Term};
use crate::state::{EdgeFilter, Value};
use crate::text::{Problem, Result, normal};
use pest::iterators::Pair;

fn ground(test: GroundTest, anchor: Option<Anchor>) -> Term {
    Term::Cell(CellTest::Ground(Box::new(test), anchor))
}

/// What follows `across`, `along` or `beside`.
fn edges_after<'i>(pair: &Pair<'i, Rule>) -> Option<Pair<'i, Rule>> {
    child(pair, Rule::selector).or_else(|| child(pair, Rule::named))
}

impl SelectorCompiler<'_> {
    /// A term that ends in `across X`, `along X` or `except` and one of those.
    pub fn with_passage(&self, parts: &[Pair<'_, Rule>], passage: &Pair<'_, Rule>) -> Result<Term> {
        let is_negated = parts[0].as_rule() == Rule::not;
        let negate = |term: Term| if is_negated { Term::Not(Box::new(term)) } else { term };
        let measure = self.term(&parts[usize::from(is_negated)])?;
        let is_excepted = child(passage, Rule::except_word).is_some();
        let word =
            child(passage, Rule::passage_word).map(|word| word.as_str().to_lowercase()).unwrap_or_default();
        if !is_excepted && let Some(own) = self.as_own_word(&word, passage)? {
            return Ok(all_of(vec![negate(measure), own]));
        }
        let way = Passage { edges: self.edge_filter(passage)?, is_along: word == "along", is_excepted };
        let (test, anchor) = match measure {
            Term::Cell(CellTest::Adjacent(anchor)) => (GroundTest::Adjacent(way), anchor),
            Term::Cell(
                CellTest::Within(..) | CellTest::InReach(..) | CellTest::Slide(_) | CellTest::Connected(_),
            ) if !way.is_along && !is_excepted => {
                return Err(Problem::new("it is not clear which step is to cross the edge")
                    .at(self.span(passage))
                    .hint("write `adjacent across X`, or `within 2 except across X`"));
            }
            Term::Cell(CellTest::Slide(mut slide)) => {
                slide.way = Some(way);
                return Ok(negate(Term::Cell(CellTest::Slide(slide))));
            }
            Term::Cell(CellTest::Connected(mut connection)) => {
                connection.way = Some(way);
                return Ok(negate(Term::Cell(CellTest::Connected(connection))));
            }
            Term::Cell(CellTest::Within(steps, anchor)) => {
                (GroundTest::Within(Operand::Fixed(Value::Number(steps.into())), way), anchor)
            }
            Term::Cell(CellTest::InReach(field, anchor)) => {
                (GroundTest::Within(Operand::Field(field), way), anchor)
            }
            _ => {
                return Err(Problem::new(format!(
                    "`{word}` must come straight after `adjacent`, `within`, `until blocked` or `connected`"
                ))
                .at(self.span(passage))
                .hint("write `enemy adjacent across river`, or `within 2 of target except across wall`"));
            }
        };
        Ok(negate(ground(test, Some(anchor))))
    }

    /// `beside X`.
    pub fn beside(&self, pair: &Pair<'_, Rule>) -> Result<Term> {
        match self.as_own_word("beside", pair)? {
            Some(own) => Ok(own),
            None => Ok(ground(GroundTest::Beside(self.edge_filter(pair)?), None)),
        }
    }

    /// A word and what follows it as two terms, if the game has that word as one of its own.
    fn as_own_word(&self, word: &str, pair: &Pair<'_, Rule>) -> Result<Option<Term>> {
        match (self.game_word(word, None, WordPosition::Alone), edges_after(pair)) {
            (Ok(own), Some(next)) => Ok(Some(all_of(vec![own, self.term(&next)?]))),
            _ => Ok(None),
        }
    }

    fn edge_filter(&self, pair: &Pair<'_, Rule>) -> Result<EdgeFilter> {
        let edges = edges_after(pair).unwrap_or_else(|| pair.clone());
        EdgeFilter::parse(edges.as_str(), |word| self.words.edge_kind(word))
            .map_err(|problem| problem.at(self.span(&edges)))
    }

    /// A word that names a counter of cells. The owner before one that holds a player says which.
    pub fn cell_counter(&self, word: &str, owner: Option<Owner>) -> Option<Term> {
        let (figure, blank) = self.words.cell_figure(word)?;
        let is_set = ground(GroundTest::IsSet(figure), None);
        Some(match (owner, blank) {
            (None, _) => is_set,
            (Some(owner), Value::Nothing) => ground(GroundTest::HeldBy(figure, owner), None),
            (Some(owner), _) => all_of(vec![Term::Owner(owner), is_set]),
        })
    }

    /// A comparison, if what is on its left is a counter of cells.
    pub fn cell_comparison(
        &self,
        left: &Pair<'_, Rule>,
        comparison: Comparison,
        right: &Pair<'_, Rule>,
    ) -> Result<Option<Term>> {
        let Some(figure) = self.numeric_figure(name_of(left), left)? else { return Ok(None) };
        let word = normal(name_of(right));
        let fixed = if right.as_rule() == Rule::number {
            Some(self.number(right)?)
        } else {
            self.words.number(&word)
        };
        if let Some(number) = fixed {
            return Ok(Some(ground(GroundTest::Compare(figure, comparison, number), None)));
        }
        let (anchor, name) = match (word.strip_prefix("self."), self.split_given(&word)) {
            (Some(name), _) => (Some(Anchor::Origin), name),
            (_, Some((given, name))) => (Some(given), name),
            _ => (None, &*word),
        };
        let Some(other) = self.numeric_figure(name, right)? else {
            let counter = name_of(left);
            return Err(Problem::new(format!("`{counter}` cannot be compared with `{word}`"))
                .at(self.span(right))
                .hint(format!(
                    "write a number, an option, a cell's counter, or the origin's as `self.{counter}`"
                )));
        };
        Ok(Some(ground(GroundTest::CompareFigures(figure, comparison, other), anchor)))
    }

    fn numeric_figure(&self, word: &str, written: &Pair<'_, Rule>) -> Result<Option<usize>> {
        let hint = match self.words.cell_figure(word) {
            None => return Ok(None),
            Some((figure, Value::Number(_))) => return Ok(Some(figure)),
            Some((_, Value::Flag(_))) => format!("write `{word}` or `not {word}`"),
            Some(_) => format!("write `my {word}`, `enemy {word}` or `neutral {word}`"),
        };
        Err(Problem::new(format!("`{word}` is not a number, so it cannot be compared"))
            .at(self.span(written))
            .hint(hint))
    }
}
