//! Commands that look at the game and change nothing.

use super::keep::Tried;
use super::{Line, Reply, Workbench};
use crate::failure::{Failure, Result};
use crate::view::{board, cards, plain, status, table, to_json, wrap};
use sandtable_engine::board::CellSet;
use sandtable_engine::game::{Command, Found, Game};
use sandtable_engine::state::{Match, Value};
use sandtable_engine::text::did_you_mean;
use serde_json::{Value as Json, json};
use std::sync::Arc;

/// The most whole actions that `legal` lists.
const MOST_LEGAL: usize = 20_000;

fn matches_json(game: &Game, matches: &[Arc<Match>], named: bool) -> Json {
    let describe = |found: &Arc<Match>| {
        let name = named.then(|| game.rules().names.formations.name(found.formation.index()));
        json!({ "name": name, "player": found.player.to_string(), "cells": game.speaker().words(&Value::Match(Arc::clone(found))) })
    };
    matches.iter().map(describe).collect()
}

impl Workbench {
    /// The board with some cells marked, and where play stands.
    pub(crate) fn picture(&mut self, marked: &CellSet) -> Result<String> {
        let (paint, game) = (self.paint, self.game()?);
        Ok(format!("{}\n{}", board::draw(game, paint, marked)?, status::summary(game, paint)))
    }

    pub(super) fn board(&mut self) -> Result<Reply> {
        self.picture(&CellSet::EMPTY).map(Reply::text)
    }

    pub(super) fn status(&mut self) -> Result<Reply> {
        let (paint, game) = (self.paint, self.game()?);
        Ok(Reply::new(status::to_json(game), status::summary(game, paint)).followed_by(self.question()))
    }

    pub(super) fn actions(&mut self) -> Result<Reply> {
        let paint = self.paint;
        let (text, value) = cards::actions(self.game()?.rules(), paint, |_| true);
        Ok(Reply::new(value, text))
    }

    /// The words that may follow an action's. If there are none because of a word already typed,
    /// that is the failure.
    fn next_words(&mut self, words: &[String]) -> Result<Vec<String>> {
        let game = self.game()?;
        let next = game.choices(words)?;
        let known = words.first().is_none_or(|word| {
            game.rules().actions.iter().any(|it| it.about.name.eq_ignore_ascii_case(word))
        });
        if !known {
            game.preview(&Command::Play { player: None, words: words.to_vec() })?;
        }
        Ok(next)
    }

    /// Why nothing may follow some words.
    fn dead_end(&mut self, words: &[String]) -> Result<String> {
        let is_waiting =
            self.game().map(|game| game.state().next_expiry().is_some() && game.state().outcome.is_none())?;
        Ok(match self.game()?.preview(&Command::Play { player: None, words: words.to_vec() }) {
            _ if words.is_empty() && is_waiting => {
                "Nothing can be played now; `wait next` moves the clock.".to_owned()
            }
            _ if words.is_empty() => "Nothing can be played now.".to_owned(),
            Ok(_) => "That is a whole action.".to_owned(),
            Err(error) if error.to_string().contains(" is missing;") => {
                "There is no way to finish that now.".to_owned()
            }
            Err(error) => format!("That is refused: {error}"),
        })
    }

    pub(super) fn choices(&mut self, line: &Line<'_>) -> Result<Reply> {
        let next = self.next_words(&line.words)?;
        let text = if next.is_empty() { self.dead_end(&line.words)? } else { wrap(&next.join(" "), 0) };
        Ok(Reply::new(json!(next), text))
    }

    pub(super) fn show(&mut self, line: &Line<'_>) -> Result<Reply> {
        let game = self.game()?;
        if !game.rules().actions.iter().any(|action| line.is(0, &action.about.name)) {
            let Ok(cell) = game.speaker().cell(line.raw()) else { return self.find(line) };
            let word = game.speaker().cell_word(cell);
            return Ok(Reply::new(json!([word]), self.picture(&CellSet::of(cell))?));
        }
        let next = game.choices(&line.words)?;
        let cells: CellSet = next.iter().filter_map(|word| game.speaker().cell(word).ok()).collect();
        let (marked, text) = match cells.is_empty() && line.words.len() > 2 {
            true => (game.lines(&line.words)?, self.dead_end(&line.words)?),
            false => (cells, self.choices(line)?.text),
        };
        let value = to_json(self.game()?.speaker(), &marked.clone().into());
        Ok(Reply::new(value, self.picture(&marked)?).followed_by([text]))
    }

    pub(super) fn legal(&mut self) -> Result<Reply> {
        let too_many = || {
            Failure::new(format!(
                "there are more than {MOST_LEGAL} legal actions; go through them a step at a time with `choices`"
            ))
        };
        let lines = self.game()?.legal(MOST_LEGAL)?.ok_or_else(too_many)?;
        let text = if lines.is_empty() { self.dead_end(&[])? } else { lines.join("\n") };
        Ok(Reply::new(json!(lines), text))
    }

    pub(super) fn get(&mut self, line: &Line<'_>) -> Result<Reply> {
        let game = self.game()?;
        let value = game.get(&line.words[0])?;
        let value = to_json(game.speaker(), &value);
        self.note(Tried::Read(line.words[0].clone()));
        Ok(Reply::new(value.clone(), plain(&value)))
    }

    pub(crate) fn cards(&mut self, line: &Line<'_>) -> Result<Reply> {
        let (paint, game) = (self.paint, self.game()?);
        let ids = if line.words.is_empty() {
            game.rules().card_ids().collect()
        } else {
            game.find_cards(line.raw())?
        };
        let text: Vec<String> = ids.iter().map(|&id| cards::card(game.speaker(), id, paint, false)).collect();
        Ok(Reply::new(
            cards::cards_json(game.speaker(), &ids),
            if ids.is_empty() { "No card fits.".to_owned() } else { text.join("\n") },
        ))
    }

    pub(super) fn card(&mut self, line: &Line<'_>) -> Result<Reply> {
        let (paint, game, word) = (self.paint, self.game()?, line.words.join(" "));
        let is_cell = word.len() <= 5
            && word.ends_with(|c: char| c.is_ascii_digit())
            && game.rules().names.cards.get(&word).is_none();
        if word.contains(['#', '/']) || is_cell {
            let token = game.speaker().token(&word)?;
            return cards::token(game, token, paint).map(|(text, value)| Reply::new(value, text));
        }
        let id = game.rules().lookup(None).card(&word)?;
        Ok(Reply::new(cards::cards_json(game.speaker(), &[id]), cards::card(game.speaker(), id, paint, true)))
    }

    fn list_matches(&mut self, matches: &[Arc<Match>], named: bool) -> Result<Reply> {
        let game = self.game()?;
        let value = matches_json(game, matches, named);
        let row = |(found, entry): (&Arc<Match>, &Json)| {
            let name = named.then(|| plain(&entry["name"]));
            name.into_iter()
                .chain([game.rules()[found.player].name.clone(), plain(&entry["cells"])])
                .collect()
        };
        let rows: Vec<Vec<String>> =
            matches.iter().zip(value.as_array().into_iter().flatten()).map(row).collect();
        Ok(Reply::new(value, if rows.is_empty() { "Nothing matches.".to_owned() } else { table(&rows) }))
    }

    pub(super) fn formations(&mut self, line: &Line<'_>) -> Result<Reply> {
        let matches = self.game()?.formations(line.words.first().map(String::as_str))?;
        self.list_matches(&matches, true)
    }

    pub(super) fn find(&mut self, line: &Line<'_>) -> Result<Reply> {
        let (text, from) =
            line.split_at("from").map_or((line.raw(), None), |(text, from)| (text.raw(), Some(from.raw())));
        let game = self.game()?;
        let (marked, reply) = match game.find(text, from)? {
            Found::Matches(matches) => (
                matches.iter().fold(CellSet::EMPTY, |all, found| all | &found.cells()),
                self.list_matches(&matches, false)?,
            ),
            Found::Cells(cells) => {
                let value = to_json(game.speaker(), &cells.clone().into());
                (cells, Reply::new(value.clone(), wrap(&plain(&value), 0)))
            }
        };
        Ok(Reply::new(reply.value, self.picture(&marked)?).followed_by([reply.text]))
    }

    pub(super) fn rule(&mut self, line: &Line<'_>) -> Result<Reply> {
        let (paint, wanted) = (self.paint, line.words.join(" ").to_lowercase());
        let rules = self.game()?.rules();
        let found: Vec<_> = match rules.names.rules.get(&wanted) {
            Some(index) => vec![&rules.rulebook[index]],
            None => rules.rulebook.iter().filter(|rule| rule.text.to_lowercase().contains(&wanted)).collect(),
        };
        if found.is_empty() {
            return Err(Failure::new(format!(
                "no rule is called, or mentions, `{}`; {}",
                line.raw(),
                did_you_mean(&wanted, rules.rulebook.iter().map(|rule| &rule.name))
            )));
        }
        let text: Vec<String> =
            found.iter().map(|rule| format!("{}\n{}", paint.bold(&rule.name), wrap(&rule.text, 4))).collect();
        Ok(Reply::new(
            found.iter().map(|rule| (rule.name.clone(), rule.text.clone())).collect::<Json>(),
            text.join("\n"),
        ))
    }
}
