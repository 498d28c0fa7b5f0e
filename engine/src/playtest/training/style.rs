//! A few broad leanings, such as caution or haste, that are tuned by which of them wins games.
//!
//! A fit finds what goes with winning, which is not always what causes it. Here each game leans every way at
//! random, so a difference in the results is the leaning's own doing.

use crate::dice::Random;
use crate::playtest::judging::{General, Nearness, Outlook, Weights};
use std::ops::Range;

/// How far one game leans from the style.
const NUDGE: f32 = 0.5;
/// How far the style moves for each game that is won or lost against the odds, and the most for all at once.
const STEP: f32 = 0.025;
const LONGEST_STRIDE: f32 = 6.0;

/// What one unit of a leaning does to the weights.
enum Leaning {
    /// Adds to one feature.
    Add(usize, f32),
    /// Makes a run of features count for a share more.
    Scale(Range<usize>, f32),
}

pub struct Style {
    leanings: Vec<Leaning>,
    /// How far it leans each way.
    amounts: Vec<f32>,
}

/// For each leaning, 1 or -1: which way one game leans from the style.
#[derive(Clone)]
pub struct Nudge(Vec<f32>);

impl Nudge {
    pub fn opposite(&self) -> Nudge {
        Nudge(self.0.iter().map(|way| -way).collect())
    }
}

/// How a nudged side fared.
pub struct Report {
    pub nudge: Nudge,
    pub result: f32,
    /// Games are compared only with those that had the same seat and the same sort of opponent.
    pub group: (usize, u32),
}

impl Style {
    pub fn new(outlook: &Outlook) -> Style {
        const MOST_GOALS: usize = 4;
        let features = &outlook.features;
        let mut leanings = vec![
            Leaning::Add(General::Advance as usize, 0.25),
            Leaning::Add(General::Siege as usize, 0.25),
            Leaning::Add(General::Pursuit as usize, 0.25),
            Leaning::Add(General::Pieces as usize, 0.15),
            Leaning::Scale(features.threats(), 0.5),
            Leaning::Scale(features.of_unowned(), 0.4),
        ];
        let goals = outlook.goals[0].iter().filter(|goal| !goal.is_own && !goal.places.is_empty());
        for goal in goals.take(MOST_GOALS) {
            leanings.push(Leaning::Add(goal.first + Nearness::Advance as usize, 0.4));
        }
        Style { amounts: vec![0.0; leanings.len()], leanings }
    }

    pub fn any_nudge(&self, random: &mut Random) -> Nudge {
        Nudge(self.leanings.iter().map(|_| if random.below(2) == 0 { 1.0 } else { -1.0 }).collect())
    }

    pub fn apply(&self, weights: &mut Weights, nudge: Option<&Nudge>) {
        for (index, leaning) in self.leanings.iter().enumerate() {
            let amount = self.amounts[index] + nudge.map_or(0.0, |nudge| NUDGE * nudge.0[index]);
            match leaning {
                Leaning::Add(feature, unit) => {
                    weights.0[*feature].own_turn += amount * unit;
                    weights.0[*feature].other_turn += amount * unit;
                }
                Leaning::Scale(features, unit) => {
                    for figure in weights.0[features.clone()].iter_mut().flat_map(|it| it.figures_mut()) {
                        *figure *= (1.0 + amount * unit).max(0.1);
                    }
                }
            }
        }
    }

    /// Leans further whichever way did better in some games.
    pub fn learn(&mut self, reports: &[Report]) {
        const FURTHEST: f32 = 3.0;
        let step = STEP.min(LONGEST_STRIDE / reports.len() as f32);
        for report in reports {
            let alike = reports.iter().filter(|other| other.group == report.group);
            let usual = alike.clone().map(|other| other.result).sum::<f32>() / alike.count() as f32;
            for (amount, way) in self.amounts.iter_mut().zip(&report.nudge.0) {
                *amount += step * (report.result - usual) * way;
            }
        }
        for amount in &mut self.amounts {
            *amount = amount.clamp(-FURTHEST, FURTHEST);
        }
    }
}
