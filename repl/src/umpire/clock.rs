//! The live clock: game time follows wall time.
//!
//! The engine's clock is still stepped. This only decides when to step it, by the same `wait` that
//! could be typed, so a live game's history replays like any other.

use crate::failure::{Failure, Result};
use crate::workbench::{LIVE_COMMANDS, Workbench, words};
use sandtable_engine::game::Command;
use sandtable_engine::state::{Millis, PlayerId};
use std::collections::BTreeMap;
use std::time::Instant;

pub fn is_command(text: &str) -> bool {
    words(text).first().is_some_and(|word| {
        LIVE_COMMANDS.iter().any(|(usage, _)| usage.split(' ').next() == Some(&word.to_lowercase()))
    })
}

#[derive(Clone, Debug, clap::Args)]
pub struct LiveFlags {
    /// Runs the game clock in real time from the start
    #[arg(long)]
    pub live: bool,
    /// How many game seconds pass in a real one
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = speed)]
    pub speed: f64,
    /// How long, on the game clock, a bot takes over each action when live
    #[arg(long, value_name = "TIME", default_value = "3s", value_parser = delay)]
    pub delay: Millis,
}

impl Default for LiveFlags {
    fn default() -> Self {
        Self { live: false, speed: 1.0, delay: Millis(3000) }
    }
}

fn speed(word: &str) -> Result<f64, String> {
    let factor = word.trim_matches('x').parse().ok().filter(|factor| (0.01..=10_000.0).contains(factor));
    factor.ok_or_else(|| format!("a speed is a number from 0.01 to 10000, not `{word}`"))
}

fn delay(word: &str) -> Result<Millis, String> {
    Millis::parse(word).ok_or_else(|| format!("`{word}` is not a length of time such as `3s`"))
}

#[derive(Clone, Copy, PartialEq)]
enum Clock {
    Stepped,
    Paused,
    /// The game time at one wall instant.
    Running(Instant, Millis),
}

pub struct Live {
    clock: Clock,
    speed: f64,
    delay: Millis,
    /// When each bot that has something to do will do it.
    due: BTreeMap<PlayerId, Millis>,
    /// The length of the history when the bots last looked.
    seen: Option<usize>,
}

impl Live {
    pub fn new(flags: &LiveFlags) -> Self {
        Self {
            clock: Clock::Stepped,
            speed: flags.speed,
            delay: flags.delay,
            due: BTreeMap::new(),
            seen: None,
        }
    }

    pub fn is_running(&self) -> bool {
        matches!(self.clock, Clock::Running(..))
    }

    pub fn is_paused(&self) -> bool {
        self.clock == Clock::Paused
    }

    pub fn delay(&self) -> Millis {
        self.delay
    }

    /// The time on the clock, which may be ahead of the game's last command.
    pub fn now(&self, bench: &mut Workbench) -> Millis {
        match (self.clock, bench.game().map(|game| game.state())) {
            (Clock::Running(since, base), Ok(state))
                if state.outcome.is_none() && state.question.is_none() =>
            {
                base.plus(Millis((since.elapsed().as_secs_f64() * 1000.0 * self.speed) as u64))
            }
            (_, state) => state.map_or(Millis(0), |state| state.now),
        }
    }

    /// The clock as a page shows it, if the game has one.
    pub fn to_json(&self, bench: &mut Workbench) -> Result<serde_json::Value> {
        let mode = match self.clock {
            _ if !bench.game()?.rules().is_real_time() => return Ok(serde_json::Value::Null),
            Clock::Stepped => "stepped",
            Clock::Paused => "paused",
            Clock::Running(..) => "running",
        };
        Ok(serde_json::json!({ "mode": mode, "now": self.now(bench).0, "speed": self.speed }))
    }

    /// Makes the clock of a timed game live, but has it wait for `resume`.
    pub fn hold(&mut self, bench: &mut Workbench) {
        if bench.game().is_ok_and(|game| game.rules().is_real_time()) {
            (self.clock, bench.bots_answer) = (Clock::Paused, false);
        }
    }

    /// Sets the clock running from the game's present time.
    fn run_from_now(&mut self, bench: &mut Workbench) -> Result<()> {
        self.clock = Clock::Running(Instant::now(), bench.game()?.state().now);
        bench.bots_answer = false;
        Ok(())
    }

    /// Takes the clock up again after a command has moved the game to another time or position.
    pub fn rebase(&mut self, bench: &mut Workbench) {
        (self.due, self.seen) = (BTreeMap::new(), None);
        if !bench.game().is_ok_and(|game| game.rules().is_real_time()) {
            (self.clock, bench.bots_answer) = (Clock::Stepped, true);
        } else if self.is_running() {
            _ = self.run_from_now(bench);
        }
    }

    /// Runs one of [`LIVE_COMMANDS`]. The game has been caught up with the clock.
    pub fn command(&mut self, bench: &mut Workbench, text: &str) -> Result<String> {
        let words = words(&text.to_lowercase());
        match (&words.iter().map(String::as_str).collect::<Vec<_>>()[..], self.clock) {
            (["live", "off"], _) => (self.clock, bench.bots_answer) = (Clock::Stepped, true),
            (["live"], _) if !bench.game()?.rules().is_real_time() => {
                return Err(Failure::new("this game has no timers that run in real time"));
            }
            (["pause" | "resume"], Clock::Stepped) => {
                return Err(Failure::new("the clock is not live; `live` starts it"));
            }
            (["live" | "resume"], _) => self.run_from_now(bench)?,
            (["pause"], _) => self.clock = Clock::Paused,
            (["speed", factor], _) => {
                self.speed = speed(factor).map_err(Failure::new)?;
                self.is_running().then(|| self.run_from_now(bench)).transpose()?;
            }
            (["delay", time], _) => {
                (self.delay, self.due, self.seen) =
                    (delay(time).map_err(Failure::new)?, BTreeMap::new(), None)
            }
            _ => {
                return Err(Failure::new(format!(
                    "the forms are {}",
                    LIVE_COMMANDS.map(|(usage, _)| format!("`{usage}`")).join(", ")
                )));
            }
        }
        let now = bench.game()?.state().now;
        let settings =
            format!("Live speed is {}, and a bot takes {} over each action.", self.speed, self.delay);
        Ok(match self.clock {
            Clock::Stepped => format!("The clock stands at {now}, and moves only with `wait`. {settings}"),
            Clock::Paused => format!("Paused at {now}; `resume` goes on. {settings}"),
            Clock::Running(..) => format!("The clock is running from {now}. {settings}"),
        })
    }

    /// Starts the reaction time of each bot that has newly got something to do.
    fn schedule_bots(&mut self, bench: &mut Workbench) -> Result<()> {
        let (length, now) = bench.game().map(|game| (game.history().count(), game.state().now))?;
        if self.seen.replace(length) != Some(length) && !bench.is_at_table {
            for seat in bench.bots_to_act() {
                if !self.due.contains_key(&seat) && bench.bot_command(seat)?.is_some() {
                    self.due.insert(seat, now.plus(self.delay));
                }
            }
        }
        Ok(())
    }

    /// Plays out every expiry and bot's action that is due, and tells of them. With `exactly`, the
    /// game clock is also brought to this very instant, to stamp a command with.
    pub fn catch_up(&mut self, bench: &mut Workbench, exactly: bool, told: &mut Vec<String>) -> Result<bool> {
        if !self.is_running() {
            return Ok(false);
        }
        let target = self.now(bench);
        let mut board_changed = false;
        while bench.game()?.state().outcome.is_none() {
            self.schedule_bots(bench)?;
            let state = bench.game()?.state();
            let (now, held) = (state.now, state.question.is_some());
            let bot = self
                .due
                .iter()
                .map(|(&seat, &time)| (time, seat))
                .min()
                .filter(|&(time, _)| time <= now || held);
            let next = state
                .next_expiry()
                .into_iter()
                .chain(self.due.values().copied())
                .chain(exactly.then_some(target))
                .min();
            let command = match (bot, next.filter(|&next| next <= target && next > now)) {
                (Some((_, seat)), _) => {
                    (self.seen, _) = (None, self.due.remove(&seat));
                    let Some(command) = bench.bot_command(seat)? else { continue };
                    told.push(format!("At {now}:"));
                    board_changed = true;
                    command
                }
                // The clock stands still while a window waits for its answer.
                _ if held => return self.run_from_now(bench).map(|()| board_changed),
                (None, Some(next)) => Command::Wait(Some(next.since(now))),
                (None, None) => return Ok(board_changed),
            };
            told.extend(Some(bench.apply(command)?.text).filter(|text| !text.is_empty()));
        }
        Ok(board_changed || !told.is_empty())
    }

    /// Stops the clock, as after an error that would only come again.
    pub fn pause(&mut self) {
        if self.is_running() {
            self.clock = Clock::Paused;
        }
    }
}
