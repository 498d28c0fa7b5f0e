//! Shares the time that play takes among the functions, selectors and formations that it goes on.

use crate::state::FunctionId;
use crate::text::Span;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use std::time::Duration;

/// The time since some fixed instant. The engine has no clock, and no result depends on this one.
pub type Clock = Arc<dyn Fn() -> Duration + Send + Sync>;

/// Something that a designer wrote, and that takes time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Timed {
    Function(FunctionId),
    /// One in a script has no place of its own, and is given the function that it was read for.
    Selector {
        text: String,
        span: Span,
        within: Option<FunctionId>,
    },
    Formation(Span, String),
}

#[derive(Clone, Debug)]
pub struct Lap {
    pub what: Timed,
    pub calls: u64,
    /// Without that of the other timed things inside it.
    pub time: Duration,
}

pub struct Stopwatch {
    clock: Clock,
    pub laps: Vec<Lap>,
    /// The time that went on nothing of the designer's.
    pub elsewhere: Duration,
    places: FxHashMap<Timed, usize>,
    /// The laps of what is under way, innermost last.
    running: Vec<usize>,
    since: Duration,
}

impl Stopwatch {
    pub fn new(clock: Clock) -> Self {
        let since = clock();
        Self {
            clock,
            laps: vec![],
            elsewhere: Duration::ZERO,
            places: FxHashMap::default(),
            running: vec![],
            since,
        }
    }

    /// `what` is given the innermost function that is under way. The time spent here is counted nowhere.
    #[cold]
    pub(in crate::play) fn enter(&mut self, what: impl FnOnce(Option<FunctionId>) -> Timed) {
        self.charge();
        let function = self.running.iter().rev().find_map(|&place| match self.laps[place].what {
            Timed::Function(id) => Some(id),
            _ => None,
        });
        let place = *self.places.entry(what(function)).or_insert_with_key(|what| {
            self.laps.push(Lap { what: what.clone(), calls: 0, time: Duration::ZERO });
            self.laps.len() - 1
        });
        self.laps[place].calls += 1;
        self.running.push(place);
        self.since = (self.clock)();
    }

    #[cold]
    pub(in crate::play) fn leave(&mut self) {
        self.charge();
        self.running.pop();
    }

    /// Gives the time since the last reading to whatever is under way.
    pub fn charge(&mut self) {
        let now = (self.clock)();
        let passed = now.saturating_sub(std::mem::replace(&mut self.since, now));
        match self.running.last() {
            Some(&place) => self.laps[place].time += passed,
            None => self.elsewhere += passed,
        }
    }
}
