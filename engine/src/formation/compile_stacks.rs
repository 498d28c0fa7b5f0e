//! Compiles the terms about stacks: `room for X`, and `stack` compared with a number.

use super::compile_word::{SelectorCompiler, WordPosition, all_of};
use super::parse::{Rule, child, name_of};
use super::term::{Anchor, CellTest, Comparison, Label, Newcomer, Term};
use super::vocabulary::Meaning;
use crate::text::{Problem, Result, normal};
use pest::iterators::Pair;

impl SelectorCompiler<'_> {
    /// `room for X`, given `X`.
    pub fn room_for(&self, what: &Pair<'_, Rule>) -> Result<Term> {
        let own_word = |word: &str| self.game_word(word, None, WordPosition::Alone);
        if let (Ok(first), Ok(second)) = (own_word("room"), own_word("for")) {
            // The game has both words of its own.
            return Ok(all_of(vec![first, second, self.named(what, WordPosition::Alone)?]));
        }
        match self.newcomer(what) {
            Some(newcomer) => Ok(Term::Cell(CellTest::Room(newcomer))),
            None => Err(Problem::new(format!("`room for` cannot tell what `{}` is", what.as_str().trim()))
                .at(self.span(what))
                .hint(
                    "write `self`, an earlier choice, a role, or one of your cards or kinds for the board",
                )),
        }
    }

    fn newcomer(&self, what: &Pair<'_, Rule>) -> Option<Newcomer> {
        let word = normal(name_of(&child(what, Rule::name)?)).into_owned();
        if let Some(owner) = child(what, Rule::owner) {
            return if normal(owner.as_str()) == "my" { self.card_or_kind(&word) } else { None };
        }
        if word == "self" {
            return Some(Newcomer::Named(Anchor::Origin));
        }
        if let Some(position) = self.given.iter().position(|name| *name == word) {
            return Some(Newcomer::Named(Anchor::Given(position)));
        }
        if let Some(Term::Cell(CellTest::InWindow(role))) = self.window_role(&word) {
            return Some(Newcomer::InWindow(role));
        }
        self.card_or_kind(&word)
    }

    fn card_or_kind(&self, word: &str) -> Option<Newcomer> {
        if let Ok(Meaning::Labels(labels)) = self.words.meaning(word, false)
            && let Some(&Label::Card(card)) = labels.first()
        {
            return Some(Newcomer::Card(card));
        }
        self.words.layer_of_kind(word).map(Newcomer::OnLayer)
    }

    /// Whether a name is the size of a stack. A game's own counter of that name wins.
    pub fn is_stack_size(&self, name: &Pair<'_, Rule>) -> bool {
        self.words.has_stacks() && normal(name_of(name)) == "stack" && self.words.field("stack").is_err()
    }

    /// `stack >= 2` and its like.
    pub fn stack_size(&self, operator: &str, right: &Pair<'_, Rule>) -> Result<Term> {
        let size = if right.as_rule() == Rule::number {
            self.number(right)?
        } else {
            self.words.number(&normal(name_of(right))).ok_or_else(|| {
                Problem::new("`stack` is compared with a number, or an option that is one")
                    .at(self.span(right))
            })?
        };
        Ok(Term::Cell(CellTest::StackSize(Comparison::of(operator), size)))
    }
}
