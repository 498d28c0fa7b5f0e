//! Plays the checks of a batch: the same games under a second bot, and simple plans against the first.

use super::allowance::Budget;
use super::checks::{Checks, PlanTrial, SecondOpinion};
use super::judging::Weights;
use super::plan::Plan;
use super::remedy::TEACH;
use super::results::Results;
use super::settings::Study;
use super::sides::Team;
use super::verdict::Finding;
use crate::host::{Host, Progress};
use sandtable_engine::playtest::{Batch, Bot, Challenge, Challenger, Tally, Variant, simple_plans};
use sandtable_engine::state::PlayerId;

/// A plan's game is given up once it is this many times as long as the batch's mean, and a little more.
const DRAGGING_ON: u64 = 20;
const SPARE_STEPS: u64 = 200;

impl Results {
    /// Whether bots that try to win came to something that can be checked.
    pub(super) fn has_finding(&self) -> bool {
        let is_sure = |finding: Finding| matches!(finding, Finding::Helps | Finding::Hurts);
        let has_difference = self.difference().is_some_and(|difference| is_sure(difference.finding));
        self.settings.searches && (self.settings.study == Study::Sim || has_difference)
    }

    /// How many games were finished under each version of the rules, at least.
    pub(super) fn finished_games(&self) -> u64 {
        self.tallies.iter().map(Tally::finished).min().unwrap_or(0)
    }

    /// Whether the batch has a finding, and can afford to check it.
    pub(super) fn calls_for_checks(&self) -> bool {
        let can_afford = |budget: Budget| !budget.allowance(self.finished_games()).is_empty();
        !self.interrupted && self.has_finding() && Budget::of(&self.settings).is_some_and(can_afford)
    }

    /// Plays whatever checks the batch calls for and can afford. Its own figures stay as they are.
    pub fn check(&mut self, host: &dyn Host, plan: &Plan) {
        if self.calls_for_checks()
            && let Some(budget) = Budget::of(&self.settings)
        {
            host.catch_interrupts();
            self.checks = Some(self.play_checks(host, &plan.batch, &budget));
            host.catch_interrupts();
        }
    }

    fn play_checks(&self, host: &dyn Host, batch: &Batch, budget: &Budget) -> Checks {
        let mut checks = Checks::default();
        match Weights::of(&batch.variants[0].0[0].rules) {
            Ok(weights) => checks.weights = Some(weights),
            Err(_) => {
                let by_command = format!("`--bots smart` says what is wrong, and {}", self.train_command());
                let remedy = host.front_end().choose(by_command.as_str(), TEACH);
                checks.obstacle = Some(format!(
                    "Not checked, because the checks need the game's weights and those cannot be read. \
                     {remedy} writes them afresh."
                ));
                return checks;
            }
        }

        let allowance = budget.allowance(self.finished_games());
        let progress = host.progress(allowance.second_games + allowance.plan_games, "games to check it");
        let is_interrupted = || batch.watch.as_ref().is_some_and(|watch| watch.is_interrupted());
        if allowance.second_games > 0 {
            let again = batch.replayed_by(allowance.second_bot, allowance.second_games);
            let tallies = again.run(&|copies, work| host.in_parallel(copies, work), &|_| progress.advance(1));
            if !is_interrupted() {
                checks.second_opinion = Some(SecondOpinion { bot: allowance.second_bot, tallies });
            }
        }
        if allowance.plan_games > 0 && !is_interrupted() {
            checks.plans = self.try_plans(host, batch, allowance.plan_games, &*progress);
        }
        if is_interrupted() {
            checks.obstacle = Some("Ctrl-C cut the checks short.".to_owned());
        }
        checks
    }

    /// Tries each plan as each side, as far as the games go.
    fn try_plans(
        &self,
        host: &dyn Host,
        batch: &Batch,
        games: u64,
        progress: &dyn Progress,
    ) -> Vec<PlanTrial> {
        let tally = &self.tallies[0];
        let own_bots = &batch.variants[0].0[0].bots;
        let teams = self.teams();
        // Most of the games are kept for the plans that start well.
        let most_plans = (games as usize / 3 / teams.len().max(1)).max(1);
        let mut challengers = Vec::new();
        let mut trials = Vec::new();
        for (bot, does) in shared_plans(&batch.variants[0]).into_iter().take(most_plans) {
            for team in &teams {
                let own = team.record(tally);
                let seats = team.seats.iter().map(|&seat| PlayerId::new(seat)).collect();
                let Some(challenger) = Challenger::new(bot, seats, &own) else { continue };
                trials.push(PlanTrial {
                    bot,
                    does: does.clone(),
                    side: team.name.clone(),
                    seated_bots: seated_bots(own_bots, bot, team),
                    record: challenger.record,
                    own,
                    is_proved_better: false,
                });
                challengers.push(challenger);
            }
        }

        let most_steps = DRAGGING_ON * (tally.actions / tally.games.max(1)) + SPARE_STEPS;
        let challenge = Challenge { batch, games, most_steps };
        let proved = challenge
            .run(&mut challengers, &|copies, work| host.in_parallel(copies, work), &|| progress.advance(1));
        for (index, (trial, challenger)) in trials.iter_mut().zip(&challengers).enumerate() {
            trial.record = challenger.record;
            trial.is_proved_better = proved == Some(index);
        }
        trials.retain(|trial| trial.record.games > 0);
        trials
    }
}

/// The plans that mean the same in every seating, each with what it does.
fn shared_plans(variant: &Variant) -> Vec<(Bot, String)> {
    let lists: Vec<Vec<String>> = variant.0.iter().map(|seated| simple_plans(&seated.rules)).collect();
    let mut plans = Vec::new();
    for (index, does) in lists[0].iter().enumerate() {
        if lists.iter().all(|list| list.get(index) == Some(does)) {
            plans.push((Bot::Plan(index as u32 + 1), does.clone()));
        }
    }
    plans
}

/// The value of `--bots` that gives a plan one team's seats.
fn seated_bots(own_bots: &[Bot], plan: Bot, team: &Team) -> String {
    let mut names = Vec::new();
    for (seat, own) in own_bots.iter().enumerate() {
        names.push(if team.seats.contains(&seat) { plan.to_string() } else { own.to_string() });
    }
    names.join(",")
}
