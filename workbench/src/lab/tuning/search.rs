//! Chooses which candidate to play next, until one is confirmed as even or the games run out.
//!
//! It takes the game as it is, then changes of one figure, then of two, and so on. Among changes of so many
//! figures, the leader is the smallest that has been played and not dropped. Those smaller still are screened
//! by halving, and only when none is left does the leader get more games.

use super::grid::{Candidate, Grid};
use super::trend::{Trend, scores_no_more};
use super::trial::{Aim, Standing, Trial};
use sandtable_engine::playtest::Record;
use std::collections::BTreeMap;
use std::ops::Range;

/// Into how many steps a figure's range is cut, to see which way it pushes.
const SCREENING_STEPS: usize = 4;

/// What some of a candidate's games came to.
#[derive(Default)]
pub(super) struct Played {
    pub games: u64,
    pub record: Record,
    pub is_interrupted: bool,
}

/// Where candidates are played.
pub(super) trait Arena {
    /// Plays the games with these numbers. A candidate that cannot be played gets none.
    fn play(&mut self, candidate: Candidate, numbers: Range<u64>) -> Played;

    /// The same, for the fresh games that confirm a candidate.
    fn confirm(&mut self, candidate: Candidate, numbers: Range<u64>) -> Played {
        self.play(candidate, numbers)
    }
}

/// Why a search did not run its course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// Two thirds of the budget have gone, so any even candidate will do.
    ShortOfGames,
    OutOfGames,
    Interrupted,
}

/// The candidate that was confirmed as even, if any was.
type Found = Result<Option<Candidate>, Halt>;

pub(super) struct Searched {
    /// The even candidate, or failing that the nearest. `None` if the side finished no game.
    pub best: Option<Candidate>,
    pub halt: Option<Halt>,
    pub trials: BTreeMap<Candidate, Trial>,
}

pub(super) struct Search<'a> {
    grid: &'a Grid,
    arena: &'a mut dyn Arena,
    aim: Aim,
    budget: u64,
    left: u64,
    confirmations: u64,
    trials: BTreeMap<Candidate, Trial>,
}

impl<'a> Search<'a> {
    pub fn new(grid: &'a Grid, arena: &'a mut dyn Arena, aim: Aim, budget: u64) -> Self {
        Search { grid, arena, aim, budget, left: budget, confirmations: 0, trials: BTreeMap::new() }
    }

    pub fn run(mut self) -> Searched {
        let mut found = self.smallest_even();
        let mut halt = found.err();
        if halt == Some(Halt::ShortOfGames) {
            found = self.any_even();
            halt = found.err().or(halt);
        }
        let best = match found {
            Ok(Some(even)) => Some(even),
            _ => self.nearest(),
        };
        if let Some(best) = best
            && halt != Some(Halt::Interrupted)
            && self.trials[&best].confirmation.is_none()
        {
            halt = self.confirm(best).err().or(halt);
        }
        Searched { best, halt, trials: self.trials }
    }

    fn smallest_even(&mut self) -> Found {
        let figures = self.grid.figures.len();
        let no_trends = vec![Trend::Unknown; figures];
        if let Some(unchanged) = self.race(0, &no_trends)? {
            return Ok(Some(unchanged));
        }
        self.screen_each_figure()?;
        for changed in 1..=figures {
            let trends = self.trends();
            if changed == 2 {
                // If even this falls short, it rules out all the rest.
                self.screen(self.strongest(&trends))?;
            }
            if let Some(even) = self.race(changed, &trends)? {
                return Ok(Some(even));
            }
        }
        // A figure may turn back between the values that were screened.
        self.race(1, &no_trends)
    }

    fn screen_each_figure(&mut self) -> Result<(), Halt> {
        let grid = self.grid;
        for (index, figure) in grid.figures.iter().enumerate() {
            for step in 0..=SCREENING_STEPS {
                self.screen(grid.single(index, step * (figure.values.len() - 1) / SCREENING_STEPS))?;
            }
        }
        Ok(())
    }

    fn trends(&self) -> Vec<Trend> {
        (0..self.grid.figures.len()).map(|figure| Trend::of(self.grid, figure, &self.trials)).collect()
    }

    /// The candidate that pushes every figure as far as it goes, from the game as it is towards even.
    fn strongest(&self, trends: &[Trend]) -> Candidate {
        let mut candidate = self.grid.unchanged();
        let is_low = self.score(candidate) < self.aim.even;
        for (index, figure) in self.grid.figures.iter().enumerate() {
            if let Some(goes_up) = trends[index].goes_up_to(is_low) {
                let end = if goes_up { figure.values.len() - 1 } else { 0 };
                candidate = self.grid.moved(candidate, index, end);
            }
        }
        candidate
    }

    /// The smallest even candidate among those that change just so many figures.
    fn race(&mut self, figures: usize, trends: &[Trend]) -> Found {
        let mut running = self.grid.changing(figures);
        for &tried in self.trials.keys() {
            self.drop_ruled_out(&mut running, tried, trends);
        }
        while !running.is_empty() {
            let leader = running.iter().position(|candidate| self.trials.contains_key(candidate));
            let next = running[leader.unwrap_or(running.len()) / 2];
            if self.is_short_of_games() && self.standing(next) != Standing::LooksEven {
                return Err(Halt::ShortOfGames);
            }
            if self.advance(next)? {
                return Ok(Some(next));
            }
            self.drop_ruled_out(&mut running, next, trends);
        }
        Ok(None)
    }

    /// Drops a candidate that is known not to be even, and the unplayed ones that must miss by more.
    fn drop_ruled_out(&self, running: &mut Vec<Candidate>, tried: Candidate, trends: &[Trend]) {
        let standing = self.standing(tried);
        if matches!(standing, Standing::Undecided | Standing::LooksEven) && !self.has_had_confirmation(tried)
        {
            return;
        }
        running.retain(|&other| {
            let misses_by_more = match standing {
                Standing::TooLow => scores_no_more(self.grid, trends, other, tried),
                Standing::TooHigh => scores_no_more(self.grid, trends, tried, other),
                _ => false,
            };
            other != tried && (!misses_by_more || self.trials.contains_key(&other))
        });
    }

    /// Goes step by step from the candidates that have scored nearest to even, whatever their size.
    fn any_even(&mut self) -> Found {
        let trends = self.trends();
        loop {
            let gap = |candidate: Candidate| (self.score(candidate) - self.aim.even).abs();
            let mut tried: Vec<Candidate> = self.trials.keys().copied().collect();
            tried.sort_by(|&one, &other| gap(one).total_cmp(&gap(other)));
            let Some(next) = tried.into_iter().find_map(|from| self.step_towards_even(from, &trends)) else {
                return Ok(None);
            };
            if self.advance(next)? {
                return Ok(Some(next));
            }
        }
    }

    /// A candidate itself if it may yet be even, or else the smallest of its neighbours that may.
    fn step_towards_even(&self, from: Candidate, trends: &[Trend]) -> Option<Candidate> {
        let is_low = match self.standing(from) {
            Standing::TooLow => true,
            Standing::TooHigh => false,
            Standing::Undecided | Standing::LooksEven if !self.has_had_confirmation(from) => {
                return Some(from);
            }
            _ => return None,
        };
        let mut neighbours = Vec::new();
        for (index, figure) in self.grid.figures.iter().enumerate() {
            let place = self.grid.place(from, index);
            match trends[index].goes_up_to(is_low) {
                Some(true) if place + 1 < figure.values.len() => {
                    neighbours.push(self.grid.moved(from, index, place + 1));
                }
                Some(false) if place > 0 => neighbours.push(self.grid.moved(from, index, place - 1)),
                _ => {}
            }
        }
        for &tried in self.trials.keys() {
            self.drop_ruled_out(&mut neighbours, tried, trends);
        }
        neighbours.into_iter().min_by_key(|&neighbour| self.grid.size(neighbour))
    }

    /// The candidate that is likely to be nearest to even, of those that have had or can have a confirmation.
    fn nearest(&self) -> Option<Candidate> {
        let mut candidates = Vec::new();
        for (&candidate, trial) in &self.trials {
            if trial.record.games > 0 && (self.left >= self.aim.games || trial.confirmation.is_some()) {
                candidates.push(candidate);
            }
        }
        // Of two that are as near, the first is taken.
        candidates.sort_by_key(|&candidate| self.grid.size(candidate));
        let gap = |candidate: Candidate| self.aim.likely_gap(&self.trials[&candidate]);
        candidates.into_iter().min_by(|&one, &other| gap(one).total_cmp(&gap(other)))
    }

    /// Plays a candidate's next stage, or its confirmation if it is ready. Says whether that found it even.
    fn advance(&mut self, candidate: Candidate) -> Result<bool, Halt> {
        if self.standing(candidate) == Standing::LooksEven {
            return self.confirm(candidate);
        }
        self.play_stage(candidate)?;
        Ok(false)
    }

    /// Plays a candidate's first stage, unless it has had that.
    fn screen(&mut self, candidate: Candidate) -> Result<(), Halt> {
        if self.trials.contains_key(&candidate) { Ok(()) } else { self.play_stage(candidate) }
    }

    /// Every candidate plays the same numbers, so that chance favours none. Enough games for a confirmation
    /// are kept back. One that cannot be played is charged too, so that the budget bounds the loading.
    fn play_stage(&mut self, candidate: Candidate) -> Result<(), Halt> {
        let before = self.trials.get(&candidate).map_or(0, |trial| trial.played);
        let games = self.aim.next_stage(before);
        if games > self.left.saturating_sub(self.aim.games) {
            return Err(Halt::OutOfGames);
        }
        self.left -= games;
        let played = self.arena.play(candidate, before + 1..before + 1 + games);
        let trial = self.trials.entry(candidate).or_default();
        trial.played += if played.is_interrupted { played.games } else { games };
        trial.record += played.record;
        if played.is_interrupted { Err(Halt::Interrupted) } else { Ok(()) }
    }

    /// Plays games whose numbers, and so whose seeds, have not been used. Says whether they were even.
    fn confirm(&mut self, candidate: Candidate) -> Result<bool, Halt> {
        let games = self.aim.games;
        if games > self.left {
            return Err(Halt::OutOfGames);
        }
        self.confirmations += 1;
        let first = (self.confirmations * games).saturating_add(1);
        let played = self.arena.confirm(candidate, first..first.saturating_add(games));
        if played.is_interrupted {
            return Err(Halt::Interrupted);
        }
        self.left -= games;
        self.trials.entry(candidate).or_default().confirmation = Some(played.record);
        Ok(self.aim.is_even(played.record))
    }

    fn is_short_of_games(&self) -> bool {
        self.left.saturating_sub(self.aim.games) < self.budget.saturating_sub(self.aim.games) / 3
    }

    fn standing(&self, candidate: Candidate) -> Standing {
        self.trials.get(&candidate).map_or(Standing::Undecided, |trial| self.aim.standing(trial))
    }

    fn score(&self, candidate: Candidate) -> f64 {
        self.trials.get(&candidate).map_or(0.0, |trial| trial.record.score().value)
    }

    fn has_had_confirmation(&self, candidate: Candidate) -> bool {
        self.trials.get(&candidate).is_some_and(|trial| trial.confirmation.is_some())
    }
}
