//! Picks the simple plans that training meets. What it never meets, it never learns to stop.

use super::style::Report;
use crate::dice::Random;
use crate::pack::Rules;
use crate::playtest::smart::plans_of;

/// The most games in 100 that are against a plan.
const MOST_GAMES: usize = 35;
/// How many games in 100 are against a plan that always wins, over and above those that any plan gets.
const GAMES_FOR_A_WINNER: f32 = 40.0;
const GAMES_FOR_ANY: usize = 2;

/// The plans' numbers, each as many times in 100 as it should be met.
#[derive(Clone)]
pub struct Rivals(Vec<u32>);

impl Rivals {
    /// The better a plan did in some games, the more it is met in the next.
    pub fn after(rules: &Rules, reports: &[Report]) -> Rivals {
        let mut tickets = Vec::new();
        let has_opponents = rules.players.iter().any(|player| player.team != rules.players[0].team);
        let plans = if has_opponents { plans_of(rules).len() } else { 0 };
        for plan in 1..=plans as u32 {
            // A plan that was seldom met is given the benefit of the doubt.
            let mut games = 1.0;
            let mut score = 0.5;
            for report in reports.iter().filter(|report| report.plan == Some(plan)) {
                games += 1.0;
                score += 1.0 - report.result;
            }
            let share = score / games;
            let times = GAMES_FOR_ANY + (GAMES_FOR_A_WINNER * share * share) as usize;
            tickets.extend(std::iter::repeat_n(plan, times));
        }
        Rivals(tickets)
    }

    /// `None` is for the bot to play itself.
    pub fn draw(&self, random: &mut Random) -> Option<u32> {
        if random.below(100) >= self.0.len().min(MOST_GAMES) {
            return None;
        }
        Some(self.0[random.below(self.0.len())])
    }
}
