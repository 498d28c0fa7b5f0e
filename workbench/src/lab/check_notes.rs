//! Says which checks were played and what they came to, or why there were none.

use super::allowance::{Allowance, Budget};
use super::checks::{Checks, PlanTrial, SecondOpinion};
use super::judging::uses_weights;
use super::remedy::{Advice, Remedy};
use super::results::Results;
use crate::host::FrontEnd;
use crate::show::count;
use sandtable_engine::playtest::Tally;
use serde_json::{Value as Json, json};
use std::collections::BTreeSet;

impl Results {
    /// `None` if there was nothing to check.
    pub(super) fn checks_note(&self) -> Option<Advice> {
        let mut remedies = Vec::new();
        let text = self.checks_in_words(&mut remedies)?;
        Some(Advice { text, remedies })
    }

    fn checks_in_words(&self, remedies: &mut Vec<Remedy>) -> Option<String> {
        if !self.has_finding() {
            return None;
        }
        let Some(budget) = Budget::of(&self.settings) else {
            return Some("Not checked under a second bot, since the seats had different bots.".to_owned());
        };
        if let Some(checks) = &self.checks {
            return Some(self.check_sentences(checks, &budget, remedies).join(" "));
        }
        let what = if budget.tries_plans { "a second bot or against simple plans" } else { "a second bot" };
        let games = self.finished_games();
        let why = if self.interrupted {
            "the batch was cut short".to_owned()
        } else if budget.allowance(games).is_empty() {
            let enough = budget.games_for(games, |allowance: &Allowance| !allowance.is_empty());
            remedies.push(Remedy::PlayGames(enough));
            format!("there were too few games, and the checks begin at {}", self.games_to_ask_for(enough))
        } else if self.front_end == FrontEnd::Terminal {
            "shards and --no-checks leave that out".to_owned()
        } else {
            return Some(format!("Not yet checked under {what}."));
        };
        Some(format!("Not checked under {what}: {why}."))
    }

    fn check_sentences(&self, checks: &Checks, budget: &Budget, remedies: &mut Vec<Remedy>) -> Vec<String> {
        let games = self.finished_games();
        let mut games_for_all = None;
        let mut sentences = Vec::new();
        if let Some(opinion) = &checks.second_opinion {
            sentences.push(self.second_bot_sentence(opinion, remedies));
            if let Some(weights) = &checks.weights
                && uses_weights(opinion.bot)
            {
                sentences.push(format!("That bot judged by {}.", weights.words(self.front_end)));
            }
        } else if checks.obstacle.is_none() {
            let enough = budget.games_for(games, |allowance: &Allowance| allowance.second_games > 0);
            games_for_all = Some(enough);
            let enough = self.games_to_ask_for(enough);
            sentences.push(format!("Not checked under a second bot, which takes {enough}."));
        }

        if !checks.plans.is_empty() {
            sentences.push(plans_sentence(&checks.plans, budget));
        } else if checks.obstacle.is_none() && budget.tries_plans {
            if budget.allowance(games).plan_games > 0 {
                sentences.push("There was no simple plan to try.".to_owned());
            } else {
                let enough = budget.games_for(games, |allowance: &Allowance| allowance.plan_games > 0);
                games_for_all = games_for_all.max(Some(enough));
                let enough = self.games_to_ask_for(enough);
                sentences.push(format!("Not checked against simple plans, which takes {enough}."));
            }
        }
        sentences.extend(checks.obstacle.clone());
        remedies.extend(games_for_all.map(Remedy::PlayGames));
        if checks.weights.is_none() {
            remedies.push(Remedy::Teach);
        }
        sentences
    }

    fn second_bot_sentence(&self, opinion: &SecondOpinion, remedies: &mut Vec<Remedy>) -> String {
        let bot = opinion.bot;
        let playing =
            self.front_end.choose(format!("`--bots {bot}`"), format!("playing with the {bot} bots"));
        let Some(comparison) = self.compare_with(opinion) else {
            remedies.push(Remedy::PlayBots(bot.to_string()));
            return format!("Not checked under {bot} bots, which finished no game; {playing} shows why.");
        };
        let upshot = if comparison.disagrees {
            "which disagrees"
        } else if comparison.confirms_the_change() {
            "which confirms it"
        } else if comparison.is_of_a_change {
            "which neither confirms nor contradicts it"
        } else {
            "which is no clear disagreement"
        };
        let mut sentence = format!(
            "Checked under {bot} bots in {}: {} {}, {upshot}.",
            count(games_of(opinion) as usize, "game"),
            comparison.subject(),
            comparison.in_words(comparison.second),
        );
        let faults: u64 = opinion.tallies.iter().map(|tally| tally.errors + tally.unfinished).sum();
        if faults > 0 {
            remedies.push(Remedy::PlayBots(bot.to_string()));
            sentence.push_str(&format!(" {faults} hit an error or never ended; {playing} shows why."));
        }
        sentence
    }

    /// Null if there was nothing to check.
    pub(super) fn checks_json(&self) -> Json {
        let Some(note) = self.checks_note() else { return Json::Null };
        let opinion = self.checks.as_ref().and_then(|checks| checks.second_opinion.as_ref());
        let plans: Vec<Json> = self.checks.iter().flat_map(|checks| &checks.plans).map(plan_json).collect();
        json!({
            "note": note.text,
            "left_out": self.checks.is_none() && self.calls_for_checks(),
            "second_bot": opinion.and_then(|opinion| self.second_bot_json(opinion)),
            "plans": plans,
        })
    }

    fn second_bot_json(&self, opinion: &SecondOpinion) -> Option<Json> {
        let comparison = self.compare_with(opinion)?;
        Some(json!({
            "bot": opinion.bot.to_string(),
            "games": games_of(opinion),
            "side": comparison.side,
            "own": comparison.own,
            "second": comparison.second,
            "disagrees": comparison.disagrees,
        }))
    }
}

fn games_of(opinion: &SecondOpinion) -> u64 {
    opinion.tallies.first().map_or(0, |tally: &Tally| tally.games)
}

fn plans_sentence(trials: &[PlanTrial], budget: &Budget) -> String {
    let plans: BTreeSet<String> = trials.iter().map(|trial| trial.bot.to_string()).collect();
    let games: u64 = trials.iter().map(|trial| trial.record.games).sum();
    let which = if trials.iter().any(|trial| trial.is_proved_better) { "one" } else { "none" };
    format!(
        "Of {} tried in {}, {which} was shown to beat {}.",
        count(plans.len(), "simple plan"),
        count(games as usize, "game"),
        budget.bot
    )
}

fn plan_json(trial: &PlanTrial) -> Json {
    json!({
        "bot": trial.bot.to_string(),
        "does": trial.does,
        "side": trial.side,
        "games": trial.record.games,
        "score": trial.record.score(),
        "own": trial.own.score(),
        "is_better": trial.is_proved_better,
    })
}
