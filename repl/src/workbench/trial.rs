//! Trying things out: `try`, `odds` and bookmarks.

use super::keep::Tried;
use super::{Line, Reply, Workbench};
use crate::failure::{Failure, Result};
use crate::view::{log, table};
use sandtable_engine::dice::{Chance, Die, odds, symbol_odds};
use sandtable_engine::game::{Command, EntryKind};
use sandtable_engine::text::{did_you_mean, normal};
use serde_json::{Value as Json, json};

/// The bookmark that `back` leaves where it came from.
const LEFT_OFF: &str = "left_off";

fn percent(chance: &Chance) -> String {
    format!("{:6.2}%", 100.0 * chance.approximate())
}

impl Reply {
    /// The exact distribution of a dice expression, with a histogram.
    pub(crate) fn odds(expression: &str, dice: &[Die]) -> Result<Reply> {
        if let Some(outcomes) = symbol_odds(expression, dice)? {
            return Ok(Reply::histogram(&outcomes));
        }
        let outcomes = odds(expression, dice)?;
        let mean: f64 = outcomes.iter().map(|(total, chance)| *total as f64 * chance.approximate()).sum();
        let named: Vec<_> = outcomes.into_iter().map(|(total, chance)| (total.to_string(), chance)).collect();
        Ok(Reply::histogram(&named).followed_by([format!("The mean is {mean:.2}.")]))
    }

    fn histogram(outcomes: &[(String, Chance)]) -> Reply {
        const BAR: f64 = 40.0;
        const LONGEST_FRACTION: usize = 24;
        let likeliest =
            outcomes.iter().map(|(_, chance)| chance.approximate()).fold(f64::MIN_POSITIVE, f64::max);
        let exact = outcomes.iter().all(|(_, chance)| chance.to_string().len() <= LONGEST_FRACTION);
        let row = |(name, chance): &(String, Chance)| {
            let bar = "#".repeat((chance.approximate() / likeliest * BAR).round() as usize);
            [format!("{name:>4}")]
                .into_iter()
                .chain(exact.then(|| chance.to_string()))
                .chain([percent(chance), bar])
                .collect()
        };
        let fractions: Json = outcomes.iter().map(|(name, chance)| (name, chance.to_string())).collect();
        Reply::new(json!({ "outcomes": fractions }), table(&outcomes.iter().map(row).collect::<Vec<_>>()))
    }
}

impl Workbench {
    /// What `try` and `odds` are asked about.
    fn tried(&mut self, line: &Line<'_>) -> Result<Command> {
        let command = match &line.words[..] {
            [_, player, phase] if line.is(0, "goto") => {
                Command::Goto { player: player.clone(), phase: phase.clone() }
            }
            [_, _, ..] if line.is(0, "eval") => Command::Eval(line.after(1).raw().to_owned()),
            _ => line.action(),
        };
        if matches!(command, Command::Play { .. }) {
            self.note(Tried::Weighed(command.clone()));
        }
        Ok(command)
    }

    pub(super) fn try_out(&mut self, line: &Line<'_>) -> Result<Reply> {
        let command = self.tried(line)?;
        let game = self.game()?;
        let (applied, state) = game.preview(&command)?;
        let (told, changes) = (applied.log.told(), log::changes(&applied.log).collect::<Vec<_>>());
        let pending =
            state.question.as_ref().map(|question| game.rules().names.windows.name(question.window.index()));
        let asked = state.question.as_ref().zip(pending).map(|(question, window)| {
            format!("Then {} has the `{window}` window.", game.rules()[question.player].name)
        });
        let reply =
            Reply::new(json!({ "log": told, "changes": changes, "pending": pending }), "").followed_by(told);
        Ok(reply
            .followed_by(changes.iter().map(|change| format!("  {change}")))
            .followed_by(asked)
            .followed_by(["Nothing has changed.".to_owned()]))
    }

    /// The odds of a dice expression, or of each outcome of an action.
    pub(super) fn odds(&mut self, line: &Line<'_>) -> Result<Reply> {
        let first = normal(&line.words[0]).into_owned();
        let is_action = |game: &mut sandtable_engine::game::Game| {
            game.rules().actions.iter().any(|action| action.about.name == first)
        };
        if !["do", "as", "goto", "eval"].contains(&&*first) && !self.game().is_ok_and(is_action) {
            return Reply::odds(line.raw(), self.game().map_or(&[], |game| &game.rules().dice));
        }
        let (command, mut outcomes) = (self.tried(line)?, Vec::<(Vec<String>, Chance)>::new());
        self.game()?.each_outcome(&command, |chance, mut log| {
            // Rolls that come to the same thing are one outcome.
            log.entries
                .retain(|entry| !matches!(&entry.kind, EntryKind::Event { name, .. } if name == "rolled" || name == "rerolled"));
            let facts: Vec<String> = log::facts(&log);
            match outcomes.iter_mut().find(|(known, _)| *known == facts) {
                Some((_, total)) => *total = total.plus(&chance),
                None => outcomes.push((facts, chance)),
            }
        })?;
        let always: Vec<String> = outcomes[0]
            .0
            .iter()
            .filter(|fact| outcomes.iter().all(|(facts, _)| facts.contains(fact)))
            .cloned()
            .collect();
        let rows: Vec<Vec<String>> = outcomes
            .iter()
            .map(|(facts, chance)| vec![chance.to_string(), percent(chance), log::apart_from(facts, &always)])
            .collect();
        let listed: Json = outcomes
            .iter()
            .map(|(facts, chance)| json!({ "chance": chance.to_string(), "log": facts }))
            .collect();
        let closing = if outcomes.len() == 1 { "No die changes that.".to_owned() } else { table(&rows) };
        Ok(Reply::new(json!({ "outcomes": listed }), "").followed_by(always.clone()).followed_by([closing]))
    }

    pub(super) fn mark(&mut self, line: &Line<'_>) -> Result<Reply> {
        let session = self.session()?;
        let Some(name) = line.words.first().map(|word| normal(word).into_owned()) else {
            let names: Vec<&str> = session.marks.keys().map(String::as_str).collect();
            return Ok(Reply::new(
                json!(names),
                if names.is_empty() { "There are no bookmarks.".to_owned() } else { names.join(" ") },
            ));
        };
        session.marks.insert(name.clone(), session.game.bookmark());
        Ok(Reply::new(Json::Null, format!("`back {name}` returns here.")))
    }

    pub(super) fn back(&mut self, line: &Line<'_>) -> Result<Reply> {
        let (name, session) = (normal(&line.words[0]).into_owned(), self.session()?);
        let unknown = || {
            Failure::new(format!(
                "there is no bookmark `{name}`; {}",
                did_you_mean(&name, session.marks.keys())
            ))
        };
        let mark = session.marks.get(&name).ok_or_else(unknown)?.clone();
        session.marks.insert(LEFT_OFF.to_owned(), session.game.bookmark());
        session.game.return_to(&mark);
        Ok(Reply::new(Json::Null, format!("Back at `{name}`; `back {LEFT_OFF}` returns to where you were."))
            .followed_by(self.question())
            .changed())
    }
}
