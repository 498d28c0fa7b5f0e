//! What a search came to, as text and as JSON.

use super::games::Totals;
use super::grid::{Candidate, Grid};
use super::search::{Halt, Searched};
use super::trial::{Aim, Standing, Trial};
use crate::lab::results::Results;
use crate::lab::section::percent_with_interval;
use crate::lab::setup::Setup;
use crate::lab::warnings::{Warning, WarningKind};
use crate::library::Change;
use crate::show::{Paint, table, wrap};
use sandtable_engine::playtest::{Record, SMALL_DIFFERENCE};
use sandtable_engine::text::join;
use serde_json::{Value as Json, json};

/// The most candidates in the table, besides the best and the game as it is.
const MOST_ROWS: usize = 10;

/// A confirmation shows nothing if its interval goes further than this from even, and could yet be even.
const LOOSEST: f64 = 2.0 * SMALL_DIFFERENCE;

const KEY: &str = "Brackets are 95% intervals. A score within 5 points of an equal share counts as even.";

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
enum Finding {
    AlreadyEven,
    Even,
    NotConfirmed,
    NoneEven,
    OutOfGames,
    TooFewGames,
    Interrupted,
}

pub struct Tuned<'a> {
    /// Those of no games, for what they say of how the games were played.
    pub(super) results: &'a Results,
    /// Those of the best candidate's fresh games, if it had any.
    pub(super) confirmed: Option<Results>,
    pub(super) grid: &'a Grid,
    pub(super) aim: Aim,
    pub(super) budget: u64,
    pub(super) searched: Searched,
    pub(super) totals: Totals,
    pub(super) seconds: f64,
}

impl Tuned<'_> {
    /// The changes that were confirmed to make the game even, if it took any.
    pub fn evening_changes(&self) -> Option<Vec<Change>> {
        if self.finding() == Finding::Even { Some(self.grid.changes(self.searched.best?)) } else { None }
    }

    pub fn has_errors(&self) -> bool {
        self.totals.errors > 0
    }

    fn best_trial(&self) -> Option<&Trial> {
        self.searched.trials.get(&self.searched.best?)
    }

    /// The best candidate's confirmation, or if it had none, its games in the search.
    fn best_record(&self) -> Record {
        self.best_trial().map(|trial| trial.confirmation.unwrap_or(trial.record)).unwrap_or_default()
    }

    fn finding(&self) -> Finding {
        if self.searched.halt == Some(Halt::Interrupted) {
            return Finding::Interrupted;
        }
        let Some(trial) = self.best_trial() else { return Finding::TooFewGames };
        let Some(confirmation) = trial.confirmation else { return Finding::OutOfGames };
        let score = confirmation.score();
        let even = self.aim.even;
        let is_loose = score.high - score.low > LOOSEST && !self.aim.holds_within(score, LOOSEST);
        if is_loose && score.high >= even - SMALL_DIFFERENCE && score.low <= even + SMALL_DIFFERENCE {
            Finding::TooFewGames
        } else if self.aim.is_even(confirmation) {
            if self.searched.best == Some(self.grid.unchanged()) {
                Finding::AlreadyEven
            } else {
                Finding::Even
            }
        } else if self.aim.standing(trial) == Standing::LooksEven {
            Finding::NotConfirmed
        } else if self.searched.halt.is_some() {
            Finding::OutOfGames
        } else {
            Finding::NoneEven
        }
    }

    fn typed(&self, candidate: Candidate) -> Vec<String> {
        self.grid.changes(candidate).iter().map(Change::to_string).collect()
    }

    /// As in "as it is" and "with a.b=1 and c.d=2".
    fn label(&self, candidate: Candidate) -> String {
        let changes = self.typed(candidate);
        if changes.is_empty() { "as it is".to_owned() } else { format!("with {}", join(&changes, "and")) }
    }

    pub fn verdict(&self) -> String {
        let side = self.results.side_in_words();
        let finding = self.finding();
        let Some(best) = self.searched.best else {
            let when = if finding == Finding::Interrupted { "before Ctrl-C" } else { "against another side" };
            return format!("Too few games to tell: {side} finished none {when}.");
        };
        let label = self.label(best);
        let record = self.best_record();
        let fresh = if finding == Finding::Interrupted { "" } else { " fresh" };
        let score = percent_with_interval(record.score());
        let figures = format!("{side} scores {} in {}{fresh} games", score.trim_start(), record.games);
        let nearest = format!("The nearest is the game {label}: {figures}.");
        // The panel's budget follows from its games.
        let front_end = self.results.front_end;
        let more_games = front_end.choose("more --games", "more games");
        let more_budget = front_end.choose("a larger --budget", "a larger number of games");
        match finding {
            Finding::AlreadyEven => format!("The game is already even, and needs no change: {figures}."),
            Finding::Even if self.searched.halt.is_some() => format!(
                "The game is even {label}: {figures}. The budget ran short, so a smaller change may do too; \
                 {more_budget} looks further."
            ),
            Finding::Even => format!("The game is even {label}: {figures}."),
            Finding::NotConfirmed => format!(
                "The game looked even {label}, but the confirmation failed: {figures}. \
                 Nothing came nearer; try {more_games}, or other ranges."
            ),
            Finding::NoneEven => format!(
                "Nothing in these ranges was found to make the game even. {nearest} \
                 Try wider ranges, or other figures."
            ),
            Finding::OutOfGames => format!(
                "The budget ran out before anything was found to make the game even. {nearest} \
                 Try {more_budget}, or narrower ranges."
            ),
            Finding::TooFewGames => {
                format!("Too few games to tell what is even. {nearest} Try {more_games}.")
            }
            Finding::Interrupted => format!("Ctrl-C came before anything was confirmed as even. {nearest}"),
        }
    }

    /// Who played, and that this is not balance under people.
    pub fn bots_note(&self) -> String {
        self.results.bots_note()
    }

    /// `sim`'s warnings about the games that the answer rests on, and those about the whole search.
    fn warnings(&self) -> Vec<Warning> {
        let Totals { errors, unfinished, first_faulty, unplayable, .. } = self.totals;
        let mut warnings = self.confirmed.as_ref().unwrap_or(self.results).warnings();
        warnings.retain(|warning| warning.kind != WarningKind::Faults);
        if let Some(candidate) = first_faulty {
            let sim = self.results.front_end.choose("`sim`", "“How balanced is it now?”");
            let text = format!(
                "{errors} games hit an error and {unfinished} never ended. They are left out of every score. \
                 The first was of the game {}; {sim} shows and saves such games.",
                self.label(candidate)
            );
            warnings.push(Warning { kind: WarningKind::Faults, text });
        }
        if unplayable > 0 {
            let text = format!("{unplayable} of the candidates had values that cannot be played together.");
            warnings.push(Warning { kind: WarningKind::Unplayable, text });
        }
        warnings
    }

    /// The candidates in which the side finished a game, the smallest first.
    fn measured(&self) -> Vec<(Candidate, &Trial)> {
        let mut measured = Vec::new();
        for (&candidate, trial) in &self.searched.trials {
            if trial.record.games > 0 {
                measured.push((candidate, trial));
            }
        }
        measured.sort_by_key(|&(candidate, _)| self.grid.size(candidate));
        measured
    }

    /// The game as it is and the candidates that came nearest, under a row of headings.
    fn rows(&self) -> Vec<Vec<String>> {
        let measured = self.measured();
        let mut by_gap = measured.clone();
        by_gap.sort_by(|one, other| self.aim.likely_gap(one.1).total_cmp(&self.aim.likely_gap(other.1)));
        let mut shown: Vec<Candidate> =
            by_gap.iter().take(MOST_ROWS).map(|&(candidate, _)| candidate).collect();
        shown.push(self.grid.unchanged());
        shown.extend(self.searched.best);

        let mut rows = vec![Vec::from(["", "games", "in the search", "in fresh games"].map(str::to_owned))];
        for (candidate, trial) in measured {
            if shown.contains(&candidate) {
                rows.push(vec![
                    format!("  {}", self.label(candidate)),
                    trial.record.games.to_string(),
                    percent_with_interval(trial.record.score()),
                    trial
                        .confirmation
                        .map(|record| percent_with_interval(record.score()))
                        .unwrap_or_default(),
                ]);
            }
        }
        rows
    }

    /// `last_word` follows the verdict, unless it is empty.
    pub fn text(&self, paint: Paint, last_word: &str) -> String {
        let settings = &self.results.settings;
        let heading = format!(
            "{}: {} games of at most {}, seed {}",
            settings.name, self.totals.games, self.budget, settings.seed
        );
        let rules = wrap(&self.results.rules_note(), 0);
        let bots = wrap(&self.bots_note(), 0);
        let mut paragraphs = vec![format!("{}\n{rules}\n{bots}", paint.bold(&heading))];
        let rows = self.rows();
        if rows.len() > 1 {
            let title = paint.bold(&format!("The score of {}", self.results.side_in_words()));
            let which = if rows.len() <= self.measured().len() { ", and the nearest are shown" } else { "" };
            let note =
                format!("It played {} of {} candidates{which}.", self.measured().len(), self.grid.candidates);
            paragraphs.push(format!("{title}\n{}\n{}", table(&rows), wrap(&note, 2)));
        }
        paragraphs.push(wrap(&format!("{} {last_word}", self.verdict()), 0));
        for warning in self.warnings() {
            paragraphs.push(wrap(&format!("Warning: {}", warning.text), 0));
        }
        paragraphs.push(paint.dim(&format!("{KEY}\n{} games in {:.2} s", self.totals.games, self.seconds)));
        paragraphs.join("\n\n")
    }

    pub fn json(&self) -> Json {
        let settings = &self.results.settings;
        let mut tried = Vec::new();
        for (candidate, trial) in self.measured() {
            tried.push(json!({
                "changes": self.typed(candidate),
                "games": trial.record.games,
                "score": trial.record.score(),
                "confirmation": trial.confirmation.map(|record| record.score()),
            }));
        }
        let changes = self.searched.best.map(|best| self.typed(best)).unwrap_or_default();
        let finding = self.finding();
        json!({
            "changes": changes,
            "score": self.best_record().score(),
            "games": self.best_record().games,
            "finding": finding,
            "verdict": self.verdict(),
            "for": settings.side.split(' ').next(),
            "even": self.aim.even,
            "cut_short": self.searched.halt.is_some(),
            "candidates": self.grid.candidates,
            "tried": tried,
            "warnings": self.warnings(),
            "played": self.results.shared_setup().as_ref().map(Setup::json),
            "judged_by": self.results.judging_json(),
            "games_played": self.totals.games,
            "budget": self.budget,
            "errors": self.totals.errors,
            "unfinished": self.totals.unfinished,
            "unplayable": self.totals.unplayable,
            "game": settings.game,
            "seed": settings.seed,
            "bots": settings.bots.first(),
            "interrupted": finding == Finding::Interrupted,
            "seconds": self.seconds,
        })
    }
}
