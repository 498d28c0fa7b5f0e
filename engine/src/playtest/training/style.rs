//! A few broad leanings, such as caution or haste, that are tuned by which of them wins games.
//!
//! A fit finds what goes with winning, which is not always what causes it. Here each game leans every way at
//! random, and is played again leaning the opposite ways, so a difference is the leanings' own doing.

use crate::dice::Random;
use crate::pack::Rules;
use crate::playtest::judging::{General, Nearness, Outlook, Weights};
use std::ops::Range;

/// How far one game leans from the style.
const NUDGE: f32 = 0.5;
/// How far the style moves for each pair of games that end differently, and the most for all games at once.
const STEP: f32 = 0.04;
const LONGEST_STRIDE: f32 = 10.0;

/// What one unit of a leaning does to the weights.
enum Leaning {
    /// Adds to one feature.
    Add(usize, f32),
    /// Makes a run of features count for a share more.
    Scale(Range<usize>, f32),
}

pub struct Style {
    leanings: Vec<Leaning>,
    /// How far the games so far would have it lean each way.
    votes: Vec<f32>,
    /// The square of how far they would by luck alone.
    luck: f32,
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
    /// The number of the simple plan that it met, if it did.
    pub plan: Option<u32>,
}

impl Style {
    pub fn new(rules: &Rules, outlook: &Outlook) -> Style {
        const MOST_GOALS: usize = 4;
        const MOST_KEYWORDS: usize = 12;
        const MOST_CARDS: usize = 40;
        let features = &outlook.features;
        let mut leanings = vec![
            Leaning::Add(General::Advance as usize, 0.25),
            Leaning::Add(General::Siege as usize, 0.25),
            Leaning::Add(General::Pursuit as usize, 0.25),
            Leaning::Add(General::Pieces as usize, 0.15),
            Leaning::Add(General::Bulk as usize, 0.2),
            Leaning::Scale(features.threats(), 0.5),
            Leaning::Scale(features.of_unowned(), 0.7),
        ];
        let goals = outlook.goals[0].iter().filter(|goal| !goal.is_own && !goal.places.is_empty());
        for goal in goals.take(MOST_GOALS) {
            leanings.push(Leaning::Add(goal.first + Nearness::Advance as usize, 0.4));
        }
        for tag in 0..rules.names.tags.len().min(MOST_KEYWORDS) {
            leanings.push(Leaning::Add(features.tags + tag, 0.3));
        }
        // Which cards to bring. Those on the board have no leanings, so that their stats go on counting.
        for card in rules.card_ids().take(MOST_CARDS) {
            leanings.push(Leaning::Add(features.cards_in_piles + card.index(), 0.3));
        }
        Style { votes: vec![0.0; leanings.len()], luck: 0.0, leanings }
    }

    pub fn any_nudge(&self, random: &mut Random) -> Nudge {
        Nudge(self.leanings.iter().map(|_| if random.below(2) == 0 { 1.0 } else { -1.0 }).collect())
    }

    pub fn apply(&self, weights: &mut Weights, nudge: Option<&Nudge>) {
        for (index, leaning) in self.leanings.iter().enumerate() {
            let amount = self.amount(index) + nudge.map_or(0.0, |nudge| NUDGE * nudge.0[index]);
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

    /// How far it leans one way: not at all for what luck would explain, as in James and Stein's estimate.
    fn amount(&self, index: usize) -> f32 {
        const FURTHEST: f32 = 3.0;
        let votes = self.votes[index];
        if votes * votes <= self.luck { 0.0 } else { (votes - self.luck / votes).clamp(-FURTHEST, FURTHEST) }
    }

    /// Leans further whichever way did better in some games, which come in pairs with opposite nudges.
    pub fn learn(&mut self, reports: &[Report]) {
        let step = STEP.min(LONGEST_STRIDE / reports.len() as f32);
        for pair in reports.chunks_exact(2) {
            let margin = step * (pair[0].result - pair[1].result);
            self.luck += margin * margin;
            for (votes, way) in self.votes.iter_mut().zip(&pair[0].nudge.0) {
                *votes += margin * way;
            }
        }
    }
}
