//! Bots think on threads of their own, so that the table goes on answering meanwhile.

use super::{Event, Happening, Post, stamp};
use crate::failure::Result;
use crate::umpire::Live;
use crate::workbench::Workbench;
use sandtable_engine::dice::Random;
use sandtable_engine::game::{Command, Error, MomentId};
use sandtable_engine::playtest::Bot;
use sandtable_engine::state::{Millis, PlayerId};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The least time that a bot takes over an action in turn, so that people can follow it.
const PACE: Duration = Duration::from_millis(120);
const STACK: usize = 64 << 20;

type Stamp = Option<(MomentId, usize)>;

pub(super) struct Thought {
    seat: PlayerId,
    bot: Bot,
    of: Stamp,
    words: Result<Option<Vec<String>>, Error>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mind {
    /// With whether it has already taken its time on the live clock.
    Thinking(bool),
    /// It has something to do, and will at this time.
    Due(Millis),
    /// It has nothing to do in this position.
    Idle(Stamp, Bot),
}

pub(super) struct Thinker {
    post: Post,
    minds: BTreeMap<PlayerId, Mind>,
}

impl Thinker {
    pub fn new(post: Post) -> Self {
        Self { post, minds: BTreeMap::new() }
    }

    /// Forgets the waits of a game that has been left.
    pub fn start_over(&mut self) {
        self.minds.retain(|_, mind| matches!(mind, Mind::Thinking(_)));
    }

    /// Sets each bot thinking that has reason to.
    pub fn prompt(&mut self, bench: &mut Workbench, live: &Live) {
        let (of, now) = (stamp(bench), live.now(bench));
        for seat in bench.bots_to_act().into_iter().filter(|_| !live.is_paused()) {
            let (Some(bot), Ok(game)) = (bench.bot_at(seat), bench.game()) else { continue };
            let is_clocked = live.is_running() && game.state().question.is_none();
            let has_waited = match self.minds.get(&seat) {
                Some(Mind::Thinking(_)) => continue,
                Some(&idle) if idle == Mind::Idle(of, bot) => continue,
                Some(&Mind::Due(time)) if is_clocked && now < time && time <= now.plus(live.delay()) => {
                    continue;
                }
                mind => !is_clocked || matches!(mind, Some(Mind::Due(_))),
            };
            let stream = (game.moments().len() as u64) << 8 | seat.index() as u64;
            let (ponder, post) =
                (bot.ponder(game, seat, Random::stream(game.start().seed, stream)), Arc::clone(&self.post));
            let think = move || {
                let (started, words) = (Instant::now(), ponder());
                std::thread::sleep(if is_clocked {
                    Duration::ZERO
                } else {
                    PACE.saturating_sub(started.elapsed())
                });
                post(Event(Happening::Thought(Thought { seat, bot, of, words })));
            };
            if std::thread::Builder::new().stack_size(STACK).spawn(think).is_ok() {
                self.minds.insert(seat, Mind::Thinking(has_waited));
            }
        }
    }

    /// Whether a thought is to be played at once. Only then is the clock brought to this very instant,
    /// since that makes a new moment, which would set every idle bot thinking again.
    pub fn will_play(&self, thought: &Thought) -> bool {
        matches!(thought.words, Ok(Some(_))) && self.minds.get(&thought.seat) == Some(&Mind::Thinking(true))
    }

    /// Plays what a bot has thought of, if it still applies.
    pub fn act(
        &mut self,
        Thought { seat, bot, of, words }: Thought,
        bench: &mut Workbench,
        live: &Live,
    ) -> Result<()> {
        let has_waited = self.minds.remove(&seat) == Some(Mind::Thinking(true));
        let is_stale = of != stamp(bench);
        // On a live clock the position is always moving on, so a thought of its past is tried even so.
        let is_of_this_game = bench.game()?.moments().rev().any(|moment| Some(moment) == of.map(|of| of.0));
        if bench.bot_at(seat) != Some(bot)
            || live.is_paused()
            || is_stale && !(live.is_running() && is_of_this_game)
        {
            return Ok(());
        }
        let result = match words {
            Ok(Some(_)) if !has_waited => {
                self.minds.insert(seat, Mind::Due(live.now(bench).plus(live.delay())));
                return Ok(());
            }
            Ok(Some(words)) => match bench.apply(Command::Play { player: Some(seat.to_string()), words }) {
                Err(failure) if !(is_stale && failure.is_refusal()) => Err(failure),
                _ => {
                    bench.follow_turn();
                    return Ok(());
                }
            },
            other => other.map(drop).map_err(Into::into),
        };
        self.minds.insert(seat, Mind::Idle(if result.is_ok() { of } else { stamp(bench) }, bot));
        result
    }
}
