//! The two ways to hold a game, and the scripts that are given one or the other.
//!
//! These types name each other because the recursion is real: reading and changing call scripts, and
//! scripts read and change. Most of their methods are in `read` and `change`.

use super::pending::{Claim, FiredHook, Horizon, OrderReply, StandingMemory, Trigger};
use super::reading::Reading;
use super::record::Recorder;
use crate::pack::Rules;
use crate::state::{Bearer, FunctionId, Item, Order, PlayerId, State, TokenId, TraitInstance, Value};
use crate::text::Result;
use crate::words::Speaker;
use crate::work::Meter;
use smallvec::SmallVec;
use std::collections::VecDeque;
use std::sync::Arc;

/// The one way in which play reaches scripts.
pub trait Scripts {
    /// Calls a function with as many of `values` as it takes.
    fn call(
        &self,
        access: Access<'_>,
        function: FunctionId,
        this: Option<TraitInstance>,
        values: &[&Value],
    ) -> Result<Value>;

    /// Whether a function is sure to leave every token as it is, but for its counters.
    fn only_writes_counters(&self, function: FunctionId) -> bool;
}

/// What a script may do with the game.
pub enum Access<'a> {
    /// It is working out a stat or a choice, and nothing may change.
    Reading(Reader<'a>),
    Changing(Play<'a>),
}

/// A game that is being asked about, and cannot change.
pub struct Reader<'a> {
    pub rules: &'a Rules,
    pub scripts: &'a dyn Scripts,
    pub meter: &'a Meter,
    pub state: &'a State,
    pub reading: &'a mut Reading,
    pub recorder: &'a mut Recorder,
}

/// A game that is being changed.
pub struct Play<'a> {
    pub rules: &'a Rules,
    pub scripts: &'a dyn Scripts,
    pub meter: &'a Meter,
    pub state: &'a mut State,
    pub run: &'a mut Run,
}

/// What matters only while one command runs.
pub struct Run {
    pub reading: Reading,
    pub changing: Changing,
    pub recorder: Recorder,
}

/// Checks an order against the position as it now stands, and plays it if it is legal. An order may be
/// in words, which play cannot read.
pub type CarryOut = fn(&mut Play<'_>, &Order) -> Result<()>;

/// What is kept while the game is being changed.
pub struct Changing {
    /// What the running step has put on the agenda, to go in front of the rest.
    pub pushed: Vec<Item>,
    pub horizon: Horizon,
    /// What became of each command given together.
    pub replies: Vec<OrderReply>,
    pub(super) carry_out: CarryOut,
    /// Set during an edit outside the rules, when no event is raised.
    pub(super) silent: bool,
    pub(super) triggers: VecDeque<Trigger>,
    /// The `after` hooks that have run since none was waiting.
    pub(super) fired: Vec<FiredHook>,
    /// Which of those is running.
    pub(super) firing: Option<usize>,
    /// The wins and draws claimed since the last check.
    pub(super) claims: Vec<Claim>,
    /// How the latest player was eliminated, if one has been since the last check.
    pub(super) elimination: Option<Arc<str>>,
    /// Whether a winning formation may have appeared since the last check.
    pub(super) board_changed: bool,
    /// Whether, in a game with standing rules, a counter has been written since those were last looked at.
    pub(super) counter_changed: bool,
    pub(super) standing: StandingMemory,
    /// Whose doing the running action or hook is.
    pub(super) agent: Option<Bearer>,
    /// The token whose hook is running after it has left play.
    pub(super) departed: Option<TokenId>,
    /// Each token that has left play and been put in a pile, with the token that it came back as.
    pub(super) returned: Vec<(TokenId, TokenId)>,
    /// A bit for each seat that has had a token placed or changed since then.
    pub(super) owners_changed: u32,
    /// Whether the position has been played from the game's start, and so is known to hold no winning
    /// formation.
    pub is_played_from_start: bool,
}

impl<'a> Access<'a> {
    #[inline]
    pub fn reader(&mut self) -> Reader<'_> {
        match self {
            Access::Reading(reader) => reader.reborrow(),
            Access::Changing(play) => play.reader(),
        }
    }

    #[inline]
    pub fn reborrow(&mut self) -> Access<'_> {
        match self {
            Access::Reading(reader) => Access::Reading(reader.reborrow()),
            Access::Changing(play) => Access::Changing(play.reborrow()),
        }
    }

    #[inline]
    pub fn rules(&self) -> &'a Rules {
        match self {
            Access::Reading(reader) => reader.rules,
            Access::Changing(play) => play.rules,
        }
    }

    #[inline]
    pub fn recorder(&mut self) -> &mut Recorder {
        match self {
            Access::Reading(reader) => reader.recorder,
            Access::Changing(play) => &mut play.run.recorder,
        }
    }

    #[inline]
    pub fn reading(&self) -> &Reading {
        match self {
            Access::Reading(reader) => &*reader.reading,
            Access::Changing(play) => &play.run.reading,
        }
    }
}

impl<'a> Reader<'a> {
    #[inline]
    pub fn reborrow(&mut self) -> Reader<'_> {
        let state = self.state;
        self.on(state)
    }

    /// The same rules at work on another position.
    #[inline]
    pub fn on<'b>(&'b mut self, state: &'b State) -> Reader<'b> {
        Reader {
            rules: self.rules,
            scripts: self.scripts,
            meter: self.meter,
            state,
            reading: self.reading,
            recorder: self.recorder,
        }
    }

    pub fn speaker(&self) -> Speaker<'a> {
        Speaker::new(self.rules, self.state)
    }

    pub fn to_act(&self) -> SmallVec<[PlayerId; 4]> {
        self.state.to_act(self.rules)
    }
}

impl Play<'_> {
    #[inline]
    pub fn reader(&mut self) -> Reader<'_> {
        Reader {
            rules: self.rules,
            scripts: self.scripts,
            meter: self.meter,
            state: self.state,
            reading: &mut self.run.reading,
            recorder: &mut self.run.recorder,
        }
    }

    #[inline]
    pub fn reborrow(&mut self) -> Play<'_> {
        Play { rules: self.rules, scripts: self.scripts, meter: self.meter, state: self.state, run: self.run }
    }

    pub fn speaker(&self) -> Speaker<'_> {
        Speaker::new(self.rules, self.state)
    }

    pub fn to_act(&self) -> SmallVec<[PlayerId; 4]> {
        self.state.to_act(self.rules)
    }
}

impl Run {
    pub fn new(carry_out: CarryOut) -> Self {
        Self {
            reading: Reading::default(),
            changing: Changing::new(carry_out),
            recorder: Recorder::default(),
        }
    }

    /// Forgets the last command, keeping the storage.
    pub fn reset(&mut self, logging: bool) {
        self.reading.reset();
        self.changing.reset();
        self.recorder.reset(logging);
    }
}

impl Changing {
    fn new(carry_out: CarryOut) -> Self {
        Self {
            pushed: Vec::new(),
            horizon: Horizon::Unlimited,
            replies: Vec::new(),
            carry_out,
            silent: false,
            triggers: VecDeque::new(),
            fired: Vec::new(),
            firing: None,
            claims: Vec::new(),
            elimination: None,
            board_changed: false,
            counter_changed: false,
            standing: StandingMemory::default(),
            agent: None,
            departed: None,
            returned: Vec::new(),
            owners_changed: 0,
            is_played_from_start: false,
        }
    }

    /// Forgets the last command. The horizon stays.
    #[inline]
    fn reset(&mut self) {
        self.pushed.clear();
        self.replies.clear();
        self.silent = false;
        self.triggers.clear();
        self.fired.clear();
        self.firing = None;
        self.claims.clear();
        self.elimination = None;
        self.board_changed = false;
        self.counter_changed = false;
        self.standing = StandingMemory::default();
        self.agent = None;
        self.departed = None;
        self.returned.clear();
        self.owners_changed = 0;
        self.is_played_from_start = false;
    }

    /// Whether the running step has left nothing to be dealt with.
    #[inline]
    pub(super) fn is_quiet(&self) -> bool {
        self.pushed.is_empty()
            && self.triggers.is_empty()
            && !self.board_changed
            && !self.counter_changed
            && self.claims.is_empty()
            && self.elimination.is_none()
    }
}
