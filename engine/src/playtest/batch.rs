//! Plays many games. Each has its own seed, so a batch is the same however it is shared out.

use super::{Bot, Played, Row, Tally, play_out};
use crate::game::{Referee, Stop, Watch};
use crate::pack::Rules;
use crate::state::PlayerId;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Rules, with a bot for each seat.
#[derive(Clone)]
pub struct Table {
    pub rules: Arc<Rules>,
    pub bots: Vec<Bot>,
}

/// One version of the rules. Its games go round its tables, which differ in who sits where.
#[derive(Clone)]
pub struct Arm(pub Vec<Table>);

impl Arm {
    /// Which of the tables a game is played at.
    pub fn position(&self, number: u64) -> usize {
        ((number - 1) % self.0.len() as u64) as usize
    }

    /// The table at which a game is played. Games are numbered from 1.
    pub fn table(&self, number: u64) -> &Table {
        &self.0[self.position(number)]
    }
}

/// Whose score a comparison is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Side {
    Seat(PlayerId),
    Faction(String),
    Lineup(String),
}

/// Games to be played. Each number is played in every arm, with the same dice and the same bots' chance.
pub struct Batch {
    pub arms: Vec<Arm>,
    pub side: Side,
    pub seed: u64,
    pub games: u64,
    /// Which share of the games to play, from 1, and of how many.
    pub shard: (u64, u64),
    pub threads: usize,
    pub watch: Option<Arc<dyn Watch>>,
}

impl Batch {
    /// The numbers of this shard's games.
    pub fn numbers(&self) -> std::ops::Range<u64> {
        let start =
            |shard: u64| 1 + (u128::from(self.games) * u128::from(shard) / u128::from(self.shard.1)) as u64;
        start(self.shard.0 - 1)..start(self.shard.0)
    }

    /// Plays one game again, keeping its commands.
    pub fn replay(&self, arm: usize, number: u64) -> Played {
        let table = self.arms[arm].table(number);
        play_out(
            &mut Referee::new(Arc::clone(&table.rules), self.watch.clone()),
            &table.bots,
            self.seed,
            number,
            true,
        )
    }

    /// Plays the games, and gives each arm's results. `done` hears of each number as it is finished,
    /// in no fixed order. An interruption leaves the results so far.
    pub fn run(&self, done: &(dyn Fn(&[Row]) + Sync)) -> Vec<Tally> {
        const STACK: usize = 64 << 20;
        let next = AtomicU64::new(self.numbers().start);
        let work = || self.work(&next, done);
        std::thread::scope(|scope| {
            let spawn = |_| std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work).ok();
            let workers: Vec<_> = (1..self.threads).filter_map(spawn).collect();
            let mut all = work();
            for worker in workers {
                let theirs = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                all.iter_mut().zip(theirs).for_each(|(tally, more)| tally.merge(more));
            }
            all
        })
    }

    fn work(&self, next: &AtomicU64, done: &dyn Fn(&[Row])) -> Vec<Tally> {
        let mut referees: Vec<Vec<Option<Referee>>> =
            self.arms.iter().map(|arm| arm.0.iter().map(|_| None).collect()).collect();
        let (mut tallies, end) = (vec![Tally::default(); self.arms.len()], self.numbers().end);
        let (mut rows, mut games) = (Vec::new(), Vec::new());
        for number in
            std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&number| number < end)
        {
            for (arm, referees) in self.arms.iter().zip(&mut referees) {
                let table = arm.table(number);
                let referee = referees[arm.position(number)]
                    .get_or_insert_with(|| Referee::new(Arc::clone(&table.rules), self.watch.clone()));
                let played = play_out(referee, &table.bots, self.seed, number, false);
                if referee.stopped() == Some(Stop::Interrupted)
                    || self.watch.as_ref().is_some_and(|watch| watch.is_interrupted())
                {
                    return tallies;
                }
                rows.push(Row::new(&table.rules, number, &played));
                games.push(played);
            }
            let score = |arm: usize| rows[arm].score_of(&self.arms[arm].table(number).rules, &self.side);
            for (arm, (tally, played)) in tallies.iter_mut().zip(games.drain(..)).enumerate() {
                tally.count(self.arms[arm].table(number), &rows[arm], played);
                score(arm).into_iter().for_each(|halves| tally.side.count(halves));
                if let (Some(before), Some(after)) = (score(0), score(arm)) {
                    tally.change.count(after as i8 - before as i8);
                }
            }
            done(&rows);
            rows.clear();
        }
        tallies
    }
}
