//! Plays many games. Each has its own seed, so a batch is the same on any number of threads.

use super::Bot;
use crate::dice::Random;
use crate::game::{Command, Error, Referee, Start, Stop, Watch};
use crate::pack::Rules;
use crate::play::{Moves, Play};
use crate::state::{Move, Outcome, State};
use smallvec::SmallVec;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// A game still going after this many actions is counted as unfinished.
const LONGEST_GAME: u64 = 100_000;

#[derive(Clone, Debug)]
pub enum Ending {
    Finished(Outcome),
    /// It went on too long, or nobody could do anything.
    Unfinished,
    Failed(Error),
}

/// One game that bots played.
pub struct Played {
    pub ending: Ending,
    pub actions: u64,
    pub start: Start,
    /// Its commands, if they were asked for. After a failure the last is the one that failed.
    pub commands: Vec<Command>,
    /// Whether a bot was still choosing when it ended, so that no command is at fault.
    pub was_choosing: bool,
    pub state: Option<State>,
}

/// Plays game `number` of the batch with this seed. There is a bot for each seat.
pub fn play_out(referee: &mut Referee, bots: &[Bot], seed: u64, number: u64, record: bool) -> Played {
    let mut seeds = Random::stream(seed, number);
    let start = Start { seed: seeds.bits() >> 16, blank: false };
    let mut randoms: Vec<Random> = bots.iter().map(|_| Random::new(seeds.bits())).collect();
    let mut played = Played {
        ending: Ending::Unfinished,
        actions: 0,
        start,
        commands: vec![],
        was_choosing: false,
        state: None,
    };
    let result = referee.start(start, false).and_then(|(mut state, _)| {
        let (mut steps, mut room) = (0, Moves::default());
        while state.outcome.is_none() && steps < LONGEST_GAME {
            steps += 1;
            if !referee.run(&mut state, false, None, |play| {
                step(play, bots, &mut randoms, &mut room, &mut played, record)
            })? {
                break;
            }
        }
        Ok(state)
    });
    match result {
        Ok(state) => Played {
            ending: state.outcome.clone().map_or(Ending::Unfinished, Ending::Finished),
            state: Some(state),
            ..played
        },
        Err(error) => Played { ending: Ending::Failed(error), ..played },
    }
}

/// Lets everyone who may act choose from the same position, or moves the clock if nobody can.
/// Returns whether anything could be done.
fn step(
    play: &mut Play<'_>,
    bots: &[Bot],
    randoms: &mut [Random],
    room: &mut Moves,
    played: &mut Played,
    record: bool,
) -> crate::text::Result<bool> {
    let mut moves: SmallVec<[Move; 2]> = SmallVec::new();
    played.was_choosing = true;
    for player in play.to_act() {
        if let Some(chosen) = bots[player.index()].choose(play, player, &mut randoms[player.index()], room)? {
            moves.push(chosen);
        }
    }
    played.was_choosing = false;
    played.actions += moves.len() as u64;
    match &moves[..] {
        [] => {
            let Some(next) = play.state.next_expiry() else { return Ok(false) };
            played.commands.extend(record.then_some(Command::Wait(None)));
            play.wait_until(next)?;
        }
        [only] => {
            if record {
                let player = (play.to_act().len() > 1).then(|| only.player.to_string());
                played.commands.push(Command::Play { player, words: play.speaker().spell(only, true) });
            }
            play.perform(only)?;
            play.proceed()?;
        }
        several => {
            let spelt = || several.iter().map(|chosen| play.speaker().spell(chosen, true)).collect();
            played.commands.extend(record.then(|| Command::Together(spelt())));
            play.perform_together(moves)?;
        }
    }
    Ok(true)
}

/// A game that hit a script error.
#[derive(Clone, Debug)]
pub struct Failure {
    pub number: u64,
    pub error: Error,
}

/// The results of a batch.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub games: u64,
    /// For each seat.
    pub wins: Vec<u64>,
    pub draws: u64,
    pub unfinished: u64,
    pub errors: u64,
    pub actions: u64,
    /// How many games ended in each way.
    pub ways: BTreeMap<String, u64>,
    /// The lowest-numbered game that failed.
    pub first_failure: Option<Failure>,
}

impl Tally {
    fn count(&mut self, number: u64, played: Played) {
        (self.games, self.actions) = (self.games + 1, self.actions + played.actions);
        match played.ending {
            Ending::Finished(outcome) => {
                self.draws += u64::from(outcome.winners.is_empty());
                outcome.winners.iter().for_each(|winner| self.wins[winner.index()] += 1);
                *self.ways.entry(outcome.way.to_string()).or_default() += 1;
            }
            Ending::Unfinished => self.unfinished += 1,
            Ending::Failed(error) => {
                self.errors += 1;
                self.first_failure.get_or_insert(Failure { number, error });
            }
        }
    }

    fn merge(mut self, other: Tally) -> Tally {
        self.wins.iter_mut().zip(other.wins).for_each(|(mine, theirs)| *mine += theirs);
        other.ways.into_iter().for_each(|(way, games)| *self.ways.entry(way).or_default() += games);
        Tally {
            games: self.games + other.games,
            draws: self.draws + other.draws,
            unfinished: self.unfinished + other.unfinished,
            errors: self.errors + other.errors,
            actions: self.actions + other.actions,
            first_failure: self
                .first_failure
                .into_iter()
                .chain(other.first_failure)
                .min_by_key(|failure| failure.number),
            ..self
        }
    }
}

/// Games to be played, numbered from 1.
pub struct Batch {
    pub rules: Arc<Rules>,
    /// One for each seat.
    pub bots: Vec<Bot>,
    pub seed: u64,
    pub games: u64,
    pub threads: usize,
    pub watch: Option<Arc<dyn Watch>>,
}

impl Batch {
    /// Plays the games. An interruption leaves the results so far.
    pub fn run(&self) -> Tally {
        const STACK: usize = 64 << 20;
        let (next, empty) =
            (AtomicU64::new(1), Tally { wins: vec![0; self.rules.players.len()], ..Tally::default() });
        let work = || {
            let (mut referee, mut tally) =
                (Referee::new(Arc::clone(&self.rules), self.watch.clone()), empty.clone());
            for number in std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .take_while(|&number| number <= self.games)
            {
                let played = play_out(&mut referee, &self.bots, self.seed, number, false);
                if referee.stopped() == Some(Stop::Interrupted) {
                    break;
                }
                tally.count(number, played);
            }
            tally
        };
        std::thread::scope(|scope| {
            let spawn = |_| std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work).ok();
            let workers: Vec<_> = (1..self.threads).filter_map(spawn).collect();
            let joined = |worker: std::thread::ScopedJoinHandle<'_, Tally>| {
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            let own = work();
            workers.into_iter().map(joined).fold(own, Tally::merge)
        })
    }
}
