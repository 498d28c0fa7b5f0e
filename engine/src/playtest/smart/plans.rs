//! Simple plans drawn from the rules. If one beats a bot, that bot's figures are not to be trusted.

use crate::pack::{Pick, Rules};
use crate::playtest::judging::{Basis, General, Knowledge, Nearness, Weight, Weights, ZonePart};
use crate::state::{ActionId, CardId, Move, State, Value, ZoneId};
use crate::text::normal;
use std::sync::Arc;

const MOST_PLANS: usize = 8;

/// Apart from its one idea, a plan takes whatever gains at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    NeverMove,
    RushEnemy,
    KeepAway,
    RushZone(ZoneId),
    /// Of the actions that it need not play, it plays only those with the name of this one.
    OnlyAction(ActionId),
    /// It chooses no other card of this one's kind and faction.
    OnlyCard(CardId),
}

/// The plans that make sense in some rules, the likeliest first.
pub fn plans_of(rules: &Rules) -> Vec<Plan> {
    const SMALL_ZONE: usize = 6;
    let picks = |pick: Pick| {
        rules.actions.iter().filter(move |action| action.choices.iter().any(|it| it.sieve.pick == pick))
    };
    let mut plans = Vec::new();
    let can_wait = rules.is_real_time() || rules.actions.iter().any(|action| action.is_idle());
    if picks(Pick::Token).next().is_some() && picks(Pick::Cell).next().is_some() {
        plans.push(Plan::RushEnemy);
        if can_wait {
            plans.push(Plan::NeverMove);
        }
        if rules.is_real_time() {
            plans.push(Plan::KeepAway);
        }
    }
    for (index, zone) in rules.zones.iter().enumerate() {
        let is_goal = (1..=SMALL_ZONE).contains(&zone.cells.len());
        if is_goal && plans.len() < MOST_PLANS / 2 + 1 {
            plans.push(Plan::RushZone(ZoneId::new(index)));
        }
    }
    if picks(Pick::Card).next().is_some() {
        plans.extend(cards_to_spam(rules).into_iter().take(2).map(Plan::OnlyCard));
    }
    let mut names = Vec::new();
    let in_phases = rules.phases.iter().flat_map(|phase| &phase.actions);
    let actions: Vec<ActionId> = in_phases.copied().filter(|&id| !rules[id].is_idle()).collect();
    let has_several = actions.iter().any(|&id| rules[id].about.name != rules[actions[0]].about.name);
    for id in actions {
        if can_wait && has_several && !names.contains(&&rules[id].about.name) {
            names.push(&rules[id].about.name);
            plans.push(Plan::OnlyAction(id));
        }
    }
    plans.truncate(MOST_PLANS);
    plans
}

/// For each faction, its middle card of the commonest kind.
fn cards_to_spam(rules: &Rules) -> Vec<CardId> {
    let of_kind = |kind: usize| rules.card_ids().filter(move |&card| rules[card].kind == kind);
    let Some(kind) = (0..rules.kinds.len()).rev().max_by_key(|&kind| of_kind(kind).count()) else {
        return Vec::new();
    };
    let mut cards = Vec::new();
    for faction in (0..rules.factions.len()).map(Some).chain([None]) {
        let own: Vec<CardId> = of_kind(kind).filter(|&card| rules[card].faction == faction).collect();
        if own.len() > 1 && rules.kinds[kind].layer.is_some() {
            cards.push(own[1]);
        }
    }
    cards
}

/// What `plan:1`, `plan:2` and so on do.
pub fn simple_plans(rules: &Rules) -> Vec<String> {
    plans_of(rules).into_iter().map(|plan| plan.describe(rules)).collect()
}

impl Plan {
    fn describe(self, rules: &Rules) -> String {
        match self {
            Plan::NeverMove => "never moves".to_owned(),
            Plan::RushEnemy => "rushes the enemy".to_owned(),
            Plan::KeepAway => "keeps away from the enemy".to_owned(),
            Plan::RushZone(zone) => {
                let whose =
                    if rules[zone].owned.iter().all(|part| part.is_empty()) { "the" } else { "the enemy" };
                format!("rushes {whose} {}", normal(&rules[zone].about.name).replace('_', " "))
            }
            Plan::OnlyAction(action) => format!("plays only `{}`", rules[action].about.name),
            Plan::OnlyCard(card) => format!("brings only the {}", rules[card].about.name),
        }
    }

    /// What the plan judges by: nothing learned, but for what the game's stats are for.
    pub fn knowledge(self, known: &Knowledge) -> Knowledge {
        let features = &known.outlook.features;
        let mut weights = Weights::untrained(features);
        let mut set = |feature: usize, worth: f32| weights.0[feature] = Weight::always(worth);
        match self {
            Plan::RushEnemy => {
                set(General::Advance as usize, 2.0);
                set(General::Siege as usize, 2.0);
                set(General::Pursuit as usize, 2.0);
            }
            Plan::RushZone(zone) => {
                for goal in
                    features.zones.iter().filter(|it| it.zone == zone.index() && it.part != ZonePart::Own)
                {
                    set(goal.first + Nearness::Advance as usize, 2.0);
                    set(goal.first + Nearness::Holding as usize, 2.0);
                }
            }
            Plan::NeverMove | Plan::KeepAway | Plan::OnlyAction(_) | Plan::OnlyCard(_) => {}
        }
        Knowledge { outlook: Arc::clone(&known.outlook), weights, basis: Basis::Untrained }
    }

    /// Whether the plan would play an action that it need not, which leads from one position to another.
    pub fn allows(self, rules: &Rules, chosen: &Move, before: &State, after: &State) -> bool {
        match self {
            Plan::NeverMove => !before.tokens.alive().iter().any(|&id| {
                let old = before.tokens.get(id);
                let has_moved = after.tokens.is_alive(id) && after.tokens.get(id).cell != old.cell;
                old.owner == Some(chosen.player) && old.cell.is_some() && has_moved
            }),
            Plan::OnlyAction(action) => rules[chosen.action].about.name == rules[action].about.name,
            Plan::OnlyCard(only) => chosen.values.iter().all(|value| match *value {
                Value::Card(card) => {
                    card == only
                        || rules[card].kind != rules[only].kind
                        || rules[card].faction != rules[only].faction
                }
                _ => true,
            }),
            Plan::RushEnemy | Plan::KeepAway | Plan::RushZone(_) => true,
        }
    }
}
