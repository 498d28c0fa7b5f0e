//! A search that has been checked and is ready to play.

use super::games::{BotGames, changed_batch};
use super::grid::{Candidate, Grid};
use super::ranges::read_grid;
use super::report::Tuned;
use super::search::Search;
use super::trial::{Aim, whole_rounds};
use crate::failure::{Failure, Result};
use crate::host::{FrontEnd, Host};
use crate::lab::changed_cards::ChangedCards;
use crate::lab::plan::{Plan, rules_of};
use crate::lab::results::Results;
use crate::lab::settings::{Settings, Study};
use crate::library::{Change, pack_of_changes};
use sandtable_engine::playtest::Tally;

/// The usual budget, as a multiple of the games of a confirmation.
const USUAL_BUDGET: u64 = 10;

pub struct Tuner<'p> {
    plan: &'p Plan,
    /// Those of no games.
    results: Results,
    grid: Grid,
    aim: Aim,
    budget: u64,
}

impl<'p> Tuner<'p> {
    /// The plan is that of a `sim` of the game as it is, with the games of one confirmation.
    pub fn new(plan: &'p Plan, ranges: &[String], budget: Option<u64>, front_end: FrontEnd) -> Result<Self> {
        let seatings = plan.batch.variants[0].0.len() as u64;
        let games = whole_rounds(plan.batch.games, seatings);
        let budget = budget.unwrap_or(games.saturating_mul(USUAL_BUDGET));
        if budget / 2 < games {
            return Err(Failure::new(format!(
                "a budget of {budget} games is too small to search and then confirm with {games}; \
                 make --budget at least twice --games"
            )));
        }
        let grid = read_grid(ranges, &plan.batch, front_end)?;
        let results = Results::new(plan, vec![Tally::default()], 0.0).worded_for(front_end);
        let aim = Aim { even: results.even_score(), games, seatings };
        Ok(Tuner { plan, results, grid, aim, budget })
    }

    /// Searches until there is an answer, the budget is spent, or it is interrupted.
    pub fn run(&self, host: &dyn Host) -> Tuned<'_> {
        host.catch_interrupts();
        let progress = host.progress(self.budget, "games at most");
        let started = host.now();
        let mut games = BotGames::new(host, &self.plan.batch, &self.grid, &*progress);
        let searched = Search::new(&self.grid, &mut games, self.aim, self.budget).run();
        let totals = std::mem::take(&mut games.totals);
        let seconds = host.now().saturating_sub(started).as_secs_f64();
        let confirmed =
            searched.best.and_then(|best| self.results_of(best, games.confirmations.remove(&best)?));
        Tuned {
            results: &self.results,
            confirmed,
            grid: &self.grid,
            aim: self.aim,
            budget: self.budget,
            searched,
            totals,
            seconds,
        }
    }

    /// A candidate's games as if `sim` had played them, with every card that was varied counted as changed.
    fn results_of(&self, candidate: Candidate, tally: Tally) -> Option<Results> {
        let batch = changed_batch(&self.plan.batch, &self.grid.changes(candidate)).ok()?;
        let mut results = Results::new(self.plan, vec![tally], 0.0).worded_for(self.results.front_end);
        results.settings.versions = Settings::new(Study::Sim, &batch, vec![String::new()]).versions;
        let unchanged = &self.plan.batch.variants[0].0[0].rules;
        for (index, figure) in self.grid.figures.iter().enumerate() {
            let change = figure.change(self.grid.place(candidate, index));
            for cards in ChangedCards::all(unchanged, &batch.variants, &[change]) {
                if !results.settings.changed.contains(&cards) {
                    results.settings.changed.push(cards);
                }
            }
        }
        Some(results)
    }

    /// Fails unless a pack could hold some changes together with any that may be found.
    pub fn require_packable(&self, fixed: &[Change]) -> Result<()> {
        let mut changes = fixed.to_vec();
        changes.extend(self.grid.figures.iter().map(|figure| figure.change(0)));
        self.pack(&changes, "").map(drop)
    }

    /// The text of a pack that makes some changes.
    pub fn pack(&self, changes: &[Change], description: &str) -> Result<String> {
        let seatings = rules_of(&self.plan.batch.variants[0]);
        let text = pack_of_changes(seatings[0], changes, description)?;
        for rules in &seatings[1..] {
            if pack_of_changes(rules, changes, description)? != text {
                return Err(Failure::new(
                    "one pack cannot hold these changes, since they fall on other seats or packs as the \
                     line-ups move; name a seat, or leave out -o",
                ));
            }
        }
        Ok(text)
    }
}
