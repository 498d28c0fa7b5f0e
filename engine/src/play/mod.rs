//! Plays the rules on a state: actions, the agenda, hooks and derived stats.
//!
//! A failure part-way leaves the state half changed. Whoever wants to go on keeps a copy.

mod actions;
mod candidates;
mod clock;
mod counters;
mod effects;
mod events;
mod flow;
mod log;
mod memo;
mod movement;
mod moves;
mod orders;
mod piles;
mod rolls;
mod search;
mod secrets;
mod sift;
mod stats;
mod tokens;
mod typed;
mod words;

pub use candidates::Candidates;
pub use events::{Heard, Occasion, Subject};
pub use log::{Entry, EntryKind, Log, Use};
pub use moves::Moves;
pub use rolls::DieKind;
pub use sift::Refusal;
pub use tokens::Destination;
pub use words::Speaker;

use crate::board::{Board, CellSet, Rotation};
use crate::formation::{Field, Label, Part, Scene, View};
use crate::pack::Rules;
use crate::state::*;
use crate::text::{Problem, Result};
use std::collections::VecDeque;
use std::sync::Arc;

/// The one way in which play reaches scripts.
pub trait Scripts {
    /// Calls a function with as many of `values` as it takes.
    fn call(
        &self,
        play: &mut Play<'_>,
        function: FunctionId,
        this: Option<Borne>,
        values: &[&Value],
    ) -> Result<Value>;
    /// Counts work done outside scripts, and fails once a command has done too much.
    fn tick(&self) -> Result<()>;

    /// Starts that count afresh, for each line that a bot tries. Fails if the last one was stopped.
    fn renew(&self) -> Result<()>;
}

/// A game being worked on.
pub struct Play<'a> {
    pub rules: &'a Rules,
    pub scripts: &'a dyn Scripts,
    pub state: &'a mut State,
    pub run: &'a mut Run,
}

/// What matters only while one command runs.
#[derive(Default)]
pub struct Run {
    /// Who `my` is.
    pub player: Option<PlayerId>,
    /// Set while working out a stat or a choice, when nothing may change.
    pub reading: bool,
    /// Set during an edit outside the rules, when no event is raised.
    pub silent: bool,
    pub occasions: Vec<Occasion>,
    triggers: VecDeque<events::Trigger>,
    causes: Vec<events::Cause>,
    cause: Option<usize>,
    /// What the running step has put on the agenda, to go in front of the rest.
    pub pushed: Vec<Item>,
    /// The stats being worked out, innermost last.
    deriving: Vec<(Bearer, StatId)>,
    depth: u32,
    pub memo: memo::Memo,
    /// An empty list for a search to keep its choices in, to save making one.
    spare: Vec<Value>,
    /// Wins claimed since the last check, or with no player a draw.
    claims: Vec<(Option<PlayerId>, Arc<str>)>,
    /// How the latest player was eliminated, if one has been since the last check.
    elimination: Option<Arc<str>>,
    board_changed: bool,
    /// Only kept when someone will read it.
    pub log: Option<Log>,
    /// Only kept for the games of a batch, which empties it after each action.
    pub uses: Option<Vec<Use>>,
    /// Set by a bot that looks no further than the end of the phase, and then whether it has got there.
    pub horizon: Option<bool>,
    /// Who will read the log.
    pub viewer: Viewer,
    /// A token that the log may name already, since it is on its way into sight.
    unveiled: Option<TokenId>,
    /// While someone is asking to see them: the two ends of each line or route, and the cells between.
    pub lines: Option<Vec<[CellSet; 3]>>,
    /// What became of each command given together.
    pub replies: Vec<(usize, Option<Refusal>)>,
}

impl Run {
    /// Forgets the last command, keeping the storage.
    pub fn reset(&mut self, logging: bool) {
        self.occasions.clear();
        self.triggers.clear();
        self.causes.clear();
        self.pushed.clear();
        self.deriving.clear();
        self.claims.clear();
        self.replies.clear();
        (self.player, self.reading, self.cause, self.depth) = (None, false, None, 0);
        (self.elimination, self.board_changed, self.silent) = (None, false, false);
        (self.log, self.lines) = (logging.then(Log::default), None);
    }
}

/// How deep events, queries and formations may nest inside one another.
const MAX_DEPTH: u32 = 24;

impl<'a> Play<'a> {
    pub fn speaker(&self) -> Speaker<'_> {
        Speaker::new(self.rules, self.state)
    }

    /// Names things as whoever will read the log may know them.
    pub fn teller(&self) -> Speaker<'_> {
        Speaker { viewer: self.run.viewer, unveiled: self.run.unveiled, ..self.speaker() }
    }

    /// The same rules at work on another position.
    pub fn on<'b>(&'b mut self, state: &'b mut State) -> Play<'b> {
        Play { rules: self.rules, scripts: self.scripts, state, run: self.run }
    }

    /// Calls a script with `my` meaning `player`.
    pub fn call(
        &mut self,
        function: FunctionId,
        this: Option<Borne>,
        player: Option<PlayerId>,
        values: &[&Value],
    ) -> Result<Value> {
        let outer = std::mem::replace(&mut self.run.player, player);
        let result = self.scripts.call(self, function, this, values);
        self.run.player = outer;
        result
    }

    /// Calls a script that may only look.
    pub fn ask(
        &mut self,
        function: FunctionId,
        this: Option<Borne>,
        player: Option<PlayerId>,
        values: &[&Value],
    ) -> Result<Value> {
        let outer = std::mem::replace(&mut self.run.reading, true);
        let result = self.call(function, this, player, values);
        self.run.reading = outer;
        result
    }

    /// Runs something that could come round to itself, and stops it if it does.
    fn nested<T>(
        &mut self,
        what: impl FnOnce() -> String,
        inner: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.run.depth >= MAX_DEPTH {
            return Err(Problem::new(format!("{} keeps setting itself off", what())));
        }
        self.run.depth += 1;
        let result = inner(self);
        self.run.depth -= 1;
        result
    }

    /// Whose something is. What is nobody's belongs to whoever is acting.
    pub fn owner(&self, bearer: Bearer) -> Option<PlayerId> {
        match bearer {
            Bearer::Player(player) => Some(player),
            Bearer::Token(token) => self.state.tokens.get(token).owner,
            Bearer::Game | Bearer::Card(_) => self.run.player,
        }
    }

    /// The point of view of a token, a player or a cell.
    pub fn view<'v>(&self, origin: &'v Value, given: &'v [Value]) -> View<'v> {
        View { player: origin.bearer().map_or(self.run.player, |bearer| self.owner(bearer)), origin, given }
    }
}

impl Scene for Play<'_> {
    #[inline]
    fn board(&self) -> &Board {
        &self.rules.board
    }

    #[inline]
    fn state(&self) -> &State {
        self.state
    }

    #[inline]
    fn card_has(&self, card: CardId, label: Label) -> bool {
        self.rules[card].has(card, label)
    }

    #[inline]
    fn layer(&self, card: CardId) -> usize {
        self.rules[card].layer.unwrap_or(0).into()
    }

    #[inline]
    fn zone(&self, zone: ZoneId, owner: Option<PlayerId>) -> &CellSet {
        owner.map_or(&self.rules[zone].cells, |owner| &self.rules[zone].owned[owner.index()])
    }

    #[inline]
    fn allied(&self, a: PlayerId, b: PlayerId) -> bool {
        self.rules[a].team == self.rules[b].team
    }

    #[inline]
    fn forward(&self, player: PlayerId) -> Rotation {
        self.rules[player].forward
    }

    #[inline]
    fn read(&mut self, subject: Bearer, field: Field) -> Result<Value> {
        match field {
            Field::Stat(stat) => self.stat(subject, stat),
            Field::Counter(counter) => Ok(self.counter(subject, counter)),
        }
    }

    fn formation_cells(
        &mut self,
        formation: FormationId,
        player: PlayerId,
        part: Part<'_>,
    ) -> Result<CellSet> {
        let rules = self.rules;
        self.scripts.tick()?;
        let what = || format!("the formation `{}`", rules.names.formations.name(formation.index()));
        let cells = self.nested(what, |play| rules[formation].cells(play, player, part))?;
        if !cells.is_empty() {
            self.exercise(rules[formation].text.span);
        }
        Ok(cells)
    }
}
