//! `sim`'s verdict: who is favoured, by how much, and how surely.

use super::results::Results;
use super::section::{percent, score_in_words};
use super::sides::{Contest, Side, comparisons, errors_needed};
use crate::show::count;
use sandtable_engine::playtest::{Interval, Tally};
use sandtable_engine::text::join;

/// A score this near to an even one is taken to be even.
const NEAR: f64 = 0.05;
/// Nobody is called favoured on fewer games.
const FEWEST_GAMES: u64 = 10;

pub(super) struct Favour {
    pub sentence: String,
    /// The side that is favoured, if one is shown to be.
    pub favoured: Option<String>,
}

impl Results {
    pub(super) fn favour(&self) -> Favour {
        let unfinished =
            Favour { sentence: "No game was finished, so there is no verdict.".to_owned(), favoured: None };
        let Some(tally) = self.tallies.first() else { return unfinished };
        let sides = self.sides(tally);
        let Some(first) = sides.first() else { return unfinished };
        let opening = self.under_which_bots();
        if self.contest() == Contest::Cooperative {
            let who = if self.settings.seats.len() == 1 { "the player scores" } else { "the players score" };
            let score = self.score_in_verdict(first.score);
            return Favour { sentence: format!("{opening}{who} {score} against the game."), favoured: None };
        }

        if let Some(side) = self.challenger() {
            return self.favour_of(&side, &opening);
        }

        let even = self.par(&sides);
        let Favour { sentence: finding, favoured } = self.favour_among(&sides, even, tally);
        let mut sentence = format!("{opening}{finding}, where {} is even", percent(even).replace(".0", ""));
        if let Some(mover) = self.first_mover(tally)
            && lead(&mover, even).abs() > errors_needed(2)
        {
            sentence.push_str(&format!("; {} scores {}", mover.name, self.score_in_verdict(mover.score)));
        }
        sentence.push('.');
        Favour { sentence, favoured }
    }

    /// The Lab panel draws the intervals as bars.
    fn score_in_verdict(&self, score: Interval) -> String {
        self.front_end.choose(score_in_words(score), percent(score.value))
    }

    /// The verdict on one side, against whatever it met.
    fn favour_of(&self, side: &Side, opening: &str) -> Favour {
        let name = &side.name;
        if side.games == 0 {
            let sentence = format!("{name} finished no game against another side, so it has no score.");
            return Favour { sentence, favoured: None };
        }
        let even = self.even_score();
        let ahead = lead(side, even);
        let needed = errors_needed(1);
        let how = if ahead.abs() > needed + 1.0 { "clearly" } else { "probably" };
        let mut favoured = None;
        let finding = if ahead > needed {
            favoured = Some(self.settings.side.clone());
            format!("{name} is {how} favoured")
        } else if ahead < -needed {
            format!("{name} is {how} at a disadvantage")
        } else if side.score.low > even - NEAR && side.score.high < even + NEAR {
            format!("{name} is within 5 points of even")
        } else {
            format!(
                "{} cannot tell whether {name} is too strong or too weak",
                count(side.games as usize, "game")
            )
        };
        let score = self.score_in_verdict(side.score);
        let par = percent(even).replace(".0", "");
        Favour { sentence: format!("{opening}{finding}: it scores {score}, where {par} is even."), favoured }
    }

    /// What the verdict opens with.
    fn under_which_bots(&self) -> String {
        if self.saves.is_some() {
            return "In these saved games, ".to_owned();
        }
        let mut bots: Vec<&String> = Vec::new();
        for bot in self.settings.bots.iter().flatten() {
            if !bots.contains(&bot) {
                bots.push(bot);
            }
        }
        match &bots[..] {
            [] => "In these games, ".to_owned(),
            [bot] => format!("Under {bot} bots, "),
            _ if self.settings.bots.len() > 1 => format!("With {} changing seats, ", join(&bots, "and")),
            _ => {
                let seated: Vec<String> = (1..)
                    .zip(&self.settings.bots[0])
                    .map(|(seat, bot): (u32, _)| format!("{bot} as p{seat}"))
                    .collect();
                format!("With {}, ", join(&seated, "and"))
            }
        }
    }

    /// A side's score in an even game. Draws and shared wins move it, so it is the mean of the sides' scores.
    fn par(&self, sides: &[Side]) -> f64 {
        if sides.len() < 2 {
            return self.even_score();
        }
        let points: f64 = sides.iter().map(|side| side.score.value * side.games as f64).sum();
        let games: f64 = sides.iter().map(|side| side.games as f64).sum();
        points / games
    }

    /// The middle of the verdict. There is at least one side.
    fn favour_among(&self, sides: &[Side], even: f64, tally: &Tally) -> Favour {
        let mut best = &sides[0];
        let mut worst = &sides[0];
        for side in sides {
            if lead(side, even) > lead(best, even) {
                best = side;
            }
            if lead(side, even) < lead(worst, even) {
                worst = side;
            }
        }
        let needed = errors_needed(comparisons(sides.len()));
        let stands_out = |side: &Side, is: &str| {
            let how = if lead(side, even).abs() > needed + 1.0 { "clearly" } else { "probably" };
            format!("{} is {how} {is}: it scores {}", side.name, self.score_in_verdict(side.score))
        };
        let is_of_bots = self.contest() == Contest::Bots;
        if lead(best, even) > needed {
            let sentence = stands_out(best, if is_of_bots { "stronger" } else { "favoured" });
            return Favour { sentence, favoured: Some(best.name.clone()) };
        }

        let claim = if is_of_bots { "bot is stronger" } else { "side is favoured" };
        let figure = format!("{} scores {}", best.name, self.score_in_verdict(best.score));
        let sentence = if lead(worst, even) < -needed {
            stands_out(worst, if is_of_bots { "weaker" } else { "at a disadvantage" })
        } else if sides.iter().all(|side| side.score.low > even - NEAR && side.score.high < even + NEAR) {
            format!("no {claim} by as much as 5 points: {figure}")
        } else {
            format!("{} cannot tell whether any {claim}: {figure}", count(tally.finished() as usize, "game"))
        };
        Favour { sentence, favoured: None }
    }
}

/// By how many standard errors a side's score is above an even one.
fn lead(side: &Side, even: f64) -> f64 {
    let variance = even * (1.0 - even) / side.games as f64;
    if side.games < FEWEST_GAMES || variance <= 0.0 {
        return 0.0;
    }
    (side.score.value - even) / variance.sqrt()
}
