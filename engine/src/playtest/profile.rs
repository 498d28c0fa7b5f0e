//! Where the time of a batch went, among the things that the designer wrote.

use super::batch::Batch;
use super::bot_game::play_out;
use crate::game::Referee;
use crate::pack::Rules;
use crate::play::{Clock, Stopwatch, Timed};
use crate::script::runs_on_rhai;
use crate::state::FunctionId;
use crate::text::{Location, Span};
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CostKind {
    Function,
    Selector,
    Formation,
}

#[derive(Clone, Debug)]
pub struct Cost {
    pub kind: CostKind,
    /// A function's name, or the text of a piece of script, a selector or a formation.
    pub name: String,
    pub location: Option<Location>,
    /// Whether it is a function that the fast path does not cover.
    pub is_on_rhai: bool,
    pub calls: u64,
    /// Without that of the other costs inside it.
    pub time: Duration,
}

#[derive(Clone, Debug, Default)]
pub struct Profile {
    pub games: u64,
    /// The largest first.
    pub costs: Vec<Cost>,
    /// The time of the engine's and the bots' own work.
    pub elsewhere: Duration,
}

impl Profile {
    /// Plays the games of a batch's last variant on this thread, for as long as `goes_on` says.
    pub fn of(batch: &Batch, clock: &Clock, mut goes_on: impl FnMut() -> bool) -> Profile {
        let mut profile = Profile::default();
        let Some(variant) = batch.variants.last() else { return profile };
        for number in batch.numbers() {
            let seating = variant.seating(number);
            let mut referee = Referee::new(Arc::clone(&seating.rules), batch.watch.clone());
            *referee.stopwatch() = Some(Box::new(Stopwatch::new(Arc::clone(clock))));
            play_out(&mut referee, &seating.bots, batch.seed, number, false);
            if let Some(mut stopwatch) = referee.stopwatch().take() {
                stopwatch.charge();
                profile.add(&seating.rules, &stopwatch);
            }
            if !goes_on() {
                break;
            }
        }
        profile.costs.sort_by_key(|cost| std::cmp::Reverse(cost.time));
        profile
    }

    fn add(&mut self, rules: &Rules, stopwatch: &Stopwatch) {
        self.games += 1;
        self.elsewhere += stopwatch.elsewhere;
        for lap in &stopwatch.laps {
            let cost = Cost { calls: lap.calls, time: lap.time, ..named(rules, &lap.what) };
            let is_same = |known: &&mut Cost| {
                known.kind == cost.kind && known.name == cost.name && known.location == cost.location
            };
            match self.costs.iter_mut().find(is_same) {
                Some(known) => {
                    known.calls += cost.calls;
                    known.time += cost.time;
                }
                None => self.costs.push(cost),
            }
        }
    }

    pub fn total(&self) -> Duration {
        self.elsewhere + self.costs.iter().map(|cost| cost.time).sum::<Duration>()
    }
}

/// A cost of nothing yet.
fn named(rules: &Rules, what: &Timed) -> Cost {
    let cost = |kind: CostKind, name: String, span: Span| Cost {
        kind,
        name,
        location: rules.sources.locate(span),
        is_on_rhai: false,
        calls: 0,
        time: Duration::ZERO,
    };
    match what {
        &Timed::Function(id) => Cost {
            is_on_rhai: runs_on_rhai(rules, id),
            ..cost(CostKind::Function, function_name(rules, id), rules[id].span)
        },
        Timed::Selector { text, span, within } => {
            cost(CostKind::Selector, text.clone(), within.map_or(*span, |id| rules[id].span))
        }
        Timed::Formation(span, text) => cost(CostKind::Formation, text.clone(), *span),
    }
}

/// A piece of script in a TOML value has no name, and goes by its text.
fn function_name(rules: &Rules, id: FunctionId) -> String {
    let script = &rules.scripts[rules[id].script];
    if script.before.is_empty() { rules[id].name.clone() } else { script.source.text.to_string() }
}
