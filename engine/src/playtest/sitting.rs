//! One game between bots, from its seed to its end.

use super::Bot;
use super::bots::Scratch;
use crate::board::Cell;
use crate::dice::Random;
use crate::game::{Command, Error, Referee, Start};
use crate::play::{Play, Use};
use crate::state::{ActionId, Move, Outcome, State, Value};
use crate::text::Result;
use smallvec::SmallVec;
use std::hash::{Hash, Hasher};

/// A game still going after this many steps is counted as unfinished.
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
    /// The same for two games only if the same actions were played.
    pub(super) fingerprint: u64,
    pub(super) uses: Vec<Use>,
    /// Each action played, with the last cell that it chose.
    pub(super) deeds: Vec<(ActionId, Option<Cell>)>,
}

/// Plays game `number` of the batch with this seed. There is a bot for each seat.
pub fn play_out(referee: &mut Referee, bots: &[Bot], seed: u64, number: u64, record: bool) -> Played {
    Sitting::new(bots, seed, number, record).play(referee, |_| Ok(false))
}

pub(super) struct Sitting<'a> {
    bots: &'a [Bot],
    randoms: SmallVec<[Random; 4]>,
    scratch: Scratch,
    record: bool,
    hasher: rustc_hash::FxHasher,
    played: Played,
}

impl<'a> Sitting<'a> {
    pub fn new(bots: &'a [Bot], seed: u64, number: u64, record: bool) -> Self {
        const USUAL_LENGTH: usize = 128;
        let mut seeds = Random::stream(seed, number);
        let played = Played {
            ending: Ending::Unfinished,
            actions: 0,
            start: Start { seed: seeds.bits() >> 16, blank: false },
            commands: vec![],
            was_choosing: false,
            state: None,
            fingerprint: 0,
            uses: Vec::with_capacity(USUAL_LENGTH),
            deeds: Vec::with_capacity(USUAL_LENGTH),
        };
        let randoms = bots.iter().map(|_| Random::new(seeds.bits())).collect();
        Self { bots, randoms, scratch: Scratch::default(), record, hasher: Default::default(), played }
    }

    /// Plays until the game ends, or `is_enough` says so of a position.
    pub fn play(
        mut self,
        referee: &mut Referee,
        mut is_enough: impl FnMut(&mut Play<'_>) -> Result<bool>,
    ) -> Played {
        *referee.uses() = Some(Vec::new());
        let result = referee.start(self.played.start, false).and_then(|(mut state, _)| {
            for _ in 0..LONGEST_GAME {
                self.played.uses.extend(referee.uses().iter_mut().flat_map(|uses| uses.drain(..)));
                if !referee.run(&mut state, false, None, |play| Ok(!is_enough(play)? && self.step(play)?))? {
                    break;
                }
            }
            Ok(state)
        });
        *referee.uses() = None;
        self.played.fingerprint = Random::new(self.hasher.finish()).bits();
        match result {
            Ok(state) => Played {
                ending: state.outcome.clone().map_or(Ending::Unfinished, Ending::Finished),
                state: Some(state),
                ..self.played
            },
            Err(error) => Played { ending: Ending::Failed(error), ..self.played },
        }
    }

    /// Lets everyone who may act choose from the same position, or moves the clock if nobody can.
    /// Returns whether anything could be done.
    fn step(&mut self, play: &mut Play<'_>) -> Result<bool> {
        let (played, mut moves) = (&mut self.played, SmallVec::<[Move; 2]>::new());
        played.was_choosing = true;
        for player in play.to_act() {
            let seat = player.index();
            if let Some(chosen) =
                self.bots[seat].choose(play, player, &mut self.randoms[seat], &mut self.scratch)?
            {
                chosen.hash(&mut self.hasher);
                let cell = chosen.values.iter().rev().find_map(|value| match *value {
                    Value::Cell(cell) => Some(cell),
                    Value::Token(token) => play.state.tokens.get(token).cell,
                    _ => None,
                });
                played.deeds.push((chosen.action, cell));
                moves.push(chosen);
            }
        }
        played.was_choosing = false;
        played.actions += moves.len() as u64;
        match &moves[..] {
            [] => {
                let Some(next) = play.state.next_expiry().filter(|_| play.state.outcome.is_none()) else {
                    return Ok(false);
                };
                played.commands.extend(self.record.then_some(Command::Wait(None)));
                play.wait_until(next)?;
            }
            [only] => {
                if self.record {
                    let player = (play.to_act().len() > 1).then(|| only.player.to_string());
                    played.commands.push(Command::Play { player, words: play.speaker().spell(only, true) });
                }
                play.perform(only)?;
                play.proceed()?;
            }
            several => {
                let spelt = || several.iter().map(|chosen| play.speaker().spell(chosen, true)).collect();
                played.commands.extend(self.record.then(|| Command::Together(spelt())));
                play.perform_together(moves)?;
            }
        }
        Ok(true)
    }
}
