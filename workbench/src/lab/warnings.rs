//! What could make a batch's figures mislead.

use super::changed_cards::ChangedCards;
use super::checks::PlanTrial;
use super::judging::Weights;
use super::plan::Plan;
use super::remedy::Remedy;
use super::results::Results;
use super::section::percent;
use super::version::Version;
use crate::host::{FrontEnd, Host};
use sandtable_engine::playtest::{DecisionCount, Tally};
use sandtable_engine::text::join;
use serde::Serialize;
use std::collections::BTreeMap;

/// No share of fewer games than this, or of fewer decisions, is worth a warning.
const FEWEST_GAMES: u64 = 10;
const FEWEST_DECISIONS: u64 = 20;
/// There is a warning if less than this share of the games were distinct.
const ENOUGH_DISTINCT: f64 = 0.9;
/// The same for the share in which a changed card was used.
const ENOUGH_USE: f64 = 0.25;

const STOPPED_EARLY: &str = "Stopping as soon as the verdict is sure tends to overstate a difference. \
                             Go by its interval, which is widened to allow for that.";

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum WarningKind {
    Faults,
    Repeats,
    IdleFaction,
    BotsDisagree,
    SimplePlan,
    EndsOnTime,
    BlindDecisions,
    SeldomUsed,
    WeightsMissing,
    WeightsStale,
    StoppedEarly,
    /// Some of the values that `tune` tried do not go together.
    Unplayable,
    /// Something about the saves that were counted.
    Saves,
}

#[derive(Serialize)]
pub(super) struct Warning {
    pub kind: WarningKind,
    pub text: String,
}

impl Plan {
    /// Says if the bots' weights are stale or missing, so that nobody waits for the games to learn of it.
    /// A panel shows no warning until the end.
    pub fn warn_of_weights(&self, host: &dyn Host) {
        if host.front_end() != FrontEnd::Terminal {
            return;
        }
        let unplayed = Results::new(self, vec![Tally::default(); self.batch.variants.len()], 0.0);
        if let Some(warning) = unplayed.doubtful_weights() {
            host.note(&format!("warning: {}", warning.text));
        }
    }
}

impl Results {
    pub(super) fn warnings(&self) -> Vec<Warning> {
        if let Some(saves) = &self.saves {
            return saves
                .remarks
                .iter()
                .map(|text| Warning { kind: WarningKind::Saves, text: text.clone() })
                .collect();
        }
        let mut warnings = Vec::new();
        warnings.extend(self.disagreement());
        warnings.extend(self.winning_plan());
        warnings.extend(self.doubtful_weights());
        warnings.extend(self.settings.changed.iter().filter_map(|changed| self.seldom_used(changed)));
        warnings.extend(self.blind_decisions());
        warnings.extend(self.endings_on_time());
        if self.settings.is_until_sure {
            warnings.push(Warning { kind: WarningKind::StoppedEarly, text: STOPPED_EARLY.to_owned() });
        }
        for (version, tally) in self.versions() {
            let under = if self.tallies.len() > 1 { format!(" ({})", version.label) } else { String::new() };
            warnings.extend(faults(tally, &under));
            warnings.extend(repeats(tally, &under));
            warnings.extend(idle_factions(tally, &under));
        }
        warnings
    }

    /// What a warning advises, if anything.
    pub(super) fn remedy_for(&self, kind: WarningKind) -> Option<Remedy> {
        match kind {
            WarningKind::WeightsMissing | WarningKind::WeightsStale => Some(Remedy::Teach),
            WarningKind::SimplePlan => Some(Remedy::TryPlan(self.better_plan()?.seated_bots.clone())),
            _ => None,
        }
    }

    /// The bot that had every seat of a batch that was checked.
    fn checked_bot(&self) -> &str {
        self.settings.bots.iter().flatten().next().map_or("", String::as_str)
    }

    fn disagreement(&self) -> Option<Warning> {
        let opinion = self.checks.as_ref()?.second_opinion.as_ref()?;
        let comparison = self.compare_with(opinion).filter(|comparison| comparison.disagrees)?;
        let text = format!(
            "The bots disagree: {} {} under {}, but {} under {}. \
             The answer depends on how the game is played, so trust neither figure alone.",
            comparison.subject(),
            comparison.in_words(comparison.own),
            self.checked_bot(),
            comparison.in_words(comparison.second),
            opinion.bot,
        );
        Some(Warning { kind: WarningKind::BotsDisagree, text })
    }

    fn better_plan(&self) -> Option<&PlanTrial> {
        self.checks.as_ref()?.plans.iter().find(|trial| trial.is_proved_better)
    }

    fn winning_plan(&self) -> Option<Warning> {
        let trial = self.better_plan()?;
        let bot = self.checked_bot();
        let flag = self.front_end.choose(format!("; `--bots {}` plays it", trial.seated_bots), String::new());
        let text = format!(
            "A simple plan beats {bot}: as {}, a bot that {} scored {} in {} games, where {bot} itself \
             scores {}. Either {bot} plays this game badly or the plan is too good{flag}.",
            trial.side,
            trial.does,
            percent(trial.record.score().value),
            trial.record.games,
            percent(trial.own.score().value),
        );
        Some(Warning { kind: WarningKind::SimplePlan, text })
    }

    fn doubtful_weights(&self) -> Option<Warning> {
        let train = self.train_command();
        match self.settings.judging.as_ref()?.weights.as_ref()? {
            Weights::Trained { file, staleness: Some(why) } => Some(Warning {
                kind: WarningKind::WeightsStale,
                text: self.front_end.choose(
                    format!("The weights in {file} are stale: {why}. {train} fits them again."),
                    format!("What the smart bot was taught is out of date: {why}."),
                ),
            }),
            Weights::Written { file: None } | Weights::Untrained { file: None } => Some(Warning {
                kind: WarningKind::WeightsMissing,
                text: self.front_end.choose(
                    format!("This game has no weights, so the bots may play it badly. {train} fits them."),
                    "The smart bot has not been taught this game, so it may play it badly.".to_owned(),
                ),
            }),
            Weights::Trained { staleness: None, .. }
            | Weights::Written { file: Some(_) }
            | Weights::Untrained { file: Some(_) } => None,
        }
    }

    /// It goes by the version of the rules that used the cards most, since a change may itself drive one out.
    fn seldom_used(&self, changed: &ChangedCards) -> Option<Warning> {
        let games = self.finished_games();
        let used = self.versions().map(|(version, tally)| games_with(changed, version, tally)).max()?;
        if games < FEWEST_GAMES || used as f64 >= ENOUGH_USE * games as f64 {
            return None;
        }
        let subject = &changed.subject;
        let text = format!(
            "{subject} was used in only {used} of {games} games, \
             so the figures say little about what it is worth in play."
        );
        Some(Warning { kind: WarningKind::SeldomUsed, text })
    }

    fn blind_decisions(&self) -> Option<Warning> {
        let mut totals: BTreeMap<&str, DecisionCount> = BTreeMap::new();
        for (version, tally) in self.versions() {
            for (action, count) in version.decisions(tally) {
                *totals.entry(action).or_default() += count;
            }
        }
        let mut shares = Vec::new();
        for (action, DecisionCount { made, blind }) in totals {
            if made >= FEWEST_DECISIONS && blind > made / 2 {
                shares.push(format!("`{action}` ({} of the time)", percent(blind as f64 / made as f64)));
            }
        }
        if shares.is_empty() {
            return None;
        }
        let text = format!(
            "The bots chose {} at random, because they could not tell a good choice from a bad one. \
             Whatever rests on those choices was not tested.",
            join(&shares, "and")
        );
        Some(Warning { kind: WarningKind::BlindDecisions, text })
    }

    /// One warning for all the versions of the rules under which most games ran to the limit.
    fn endings_on_time(&self) -> Option<Warning> {
        let mut labels = Vec::new();
        let mut limits = Vec::new();
        let mut on_time: u64 = 0;
        let mut finished: u64 = 0;
        for (version, tally) in self.versions() {
            let Some(&limit) = tally.lengths.keys().next_back() else { continue };
            let games = tally.doubts.timed_lengths.get(&limit).copied().unwrap_or(0);
            // A game that is all one round has no limit to run into.
            if limit > 1 && tally.finished() >= FEWEST_GAMES && games > tally.finished() / 2 {
                labels.push(version.label.as_str());
                limits.push(limit);
                on_time += games;
                finished += tally.finished();
            }
        }
        limits.dedup();
        let limit = match &limits[..] {
            [] => return None,
            [only] => format!("the limit of {only} {}", self.settings.unit),
            _ => "their limit".to_owned(),
        };
        let under = if labels.len() < self.tallies.len() {
            format!(" ({})", labels.join(", "))
        } else {
            String::new()
        };
        let text = format!(
            "Most games lasted until the game's time ran out: {on_time} of {finished} ran to {limit}{under}. \
             If it is not meant to end that way, the limit may be too short, winning outright too hard, or \
             the bots too cautious, and the figures show only who was ahead."
        );
        Some(Warning { kind: WarningKind::EndsOnTime, text })
    }
}

/// In how many games the most used of some cards was played or fired.
fn games_with(changed: &ChangedCards, version: &Version, tally: &Tally) -> u64 {
    let mut most = 0;
    for ((number, card), figures) in version.cards.iter().zip(version.card_uses(tally)) {
        if !changed.ids.contains(&card.id) {
            continue;
        }
        let games = if changed.is_confined {
            tally.doubts.own_figure_games.get(number).copied().unwrap_or(0)
        } else {
            figures.played.usage.games.max(figures.fired.games)
        };
        most = games.max(most);
    }
    most
}

fn faults(tally: &Tally, under: &str) -> Option<Warning> {
    let Tally { errors, unfinished, .. } = tally;
    if errors + unfinished == 0 {
        return None;
    }
    let text = format!(
        "{errors} games hit an error and {unfinished} never ended{under}. They are left out of every rate."
    );
    Some(Warning { kind: WarningKind::Faults, text })
}

fn repeats(tally: &Tally, under: &str) -> Option<Warning> {
    let distinct = tally.distinct.count();
    let finished = tally.finished();
    if distinct as f64 >= ENOUGH_DISTINCT * finished as f64 {
        return None;
    }
    let text = format!(
        "Only {distinct} of {finished} games were distinct{under}. The intervals hold for these \
         bots, but repeats say less about the game than they suggest."
    );
    Some(Warning { kind: WarningKind::Repeats, text })
}

/// One for each line-up that never played a card of its faction.
fn idle_factions(tally: &Tally, under: &str) -> Vec<Warning> {
    let mut warnings = Vec::new();
    for (faction, shares) in &tally.faction_shares {
        for (lineup, share) in shares {
            if !share.has_played {
                let text = format!(
                    "The line-up {lineup} never played a card of its faction, {faction}{under}. Its games \
                     say nothing about those cards, and are left out of the table of factions."
                );
                warnings.push(Warning { kind: WarningKind::IdleFaction, text });
            }
        }
    }
    warnings
}
