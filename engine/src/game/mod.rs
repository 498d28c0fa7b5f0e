//! The public face: load rules, play a game, take moves back, and ask why.

mod command;
mod explain;
mod foresight;
mod lint;
mod migrate;
mod past;
mod referee;
mod save;
mod sight;

pub use crate::formation::{Field, Formation, Selector, Side};
pub use crate::play::{Entry, EntryKind, Log, Speaker};
pub use crate::script::{ApiEntry, Stop, Watch, api_reference};
pub use command::Command;
pub use explain::{Found, Miss, StatStep, StatWorking};
pub use past::MomentId;
pub use referee::{Error, Referee, Refused, load};
pub use save::{SAVE_FORMAT, Save};

use crate::pack::Rules;
use crate::play::{Moves, Play};
use crate::state::{ActionId, PlayerId, State, Value, Viewer};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

/// How a game begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Start {
    pub seed: u64,
    /// In the first phase of `p1`, with no tokens, and no set-up or opening rules run.
    pub blank: bool,
}

/// What a command did.
#[derive(Clone, Debug, Default)]
pub struct Applied {
    pub log: Log,
    /// For each action given together, why it was refused if it was.
    pub refusals: Vec<Option<Refused>>,
    /// What `eval` gave.
    pub value: Value,
}

/// A position, the rules it was reached under, and the command that reached it.
struct Moment {
    id: MomentId,
    state: State,
    rules: Arc<Rules>,
    command: Option<Command>,
}

/// A point in a game to come back to, with the history that led there.
#[derive(Clone)]
pub struct Bookmark(Vec<Rc<Moment>>);

/// One game with its whole history. Every command is atomic: if it fails, nothing has changed.
pub struct Game {
    referee: Referee,
    start: Start,
    /// From the start to the present; never empty.
    past: Vec<Rc<Moment>>,
    /// What was undone, latest first.
    future: Vec<Rc<Moment>>,
    /// The present position, under the referee's rules.
    truth: State,
    viewer: Viewer,
    /// The position as the viewer sees it. Every question is answered from this one.
    state: State,
    /// The rules to play under as soon as the position allows.
    wanted: Arc<Rules>,
    /// The hooks, modifiers and formations that have taken effect, if anyone is counting.
    exercised: Option<HashSet<crate::text::Span>>,
}

impl Game {
    /// Starts a game, and tells what its set-up did.
    pub fn new(rules: Arc<Rules>, start: Start, watch: Option<Arc<dyn Watch>>) -> Result<(Game, Log), Error> {
        let mut referee = Referee::new(Arc::clone(&rules), watch);
        let (state, log) = referee.start(start, true)?;
        let past = vec![Rc::new(Moment {
            id: MomentId::fresh(),
            state: state.clone(),
            rules: Arc::clone(&rules),
            command: None,
        })];
        Ok((
            Game {
                referee,
                start,
                past,
                future: vec![],
                truth: state.clone(),
                viewer: Viewer::Designer,
                state,
                wanted: rules,
                exercised: None,
            },
            log,
        ))
    }

    pub fn rules(&self) -> &Arc<Rules> {
        self.referee.rules()
    }

    /// The newest rules that were given, which may still be waiting for a window to close.
    pub fn latest_rules(&self) -> &Arc<Rules> {
        &self.wanted
    }

    /// The position, as far as the viewer can see it.
    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn start(&self) -> Start {
        self.start
    }

    pub fn speaker(&self) -> Speaker<'_> {
        Speaker::new(self.rules(), &self.state)
    }

    /// The commands that led here.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = &Command> {
        self.past.iter().filter_map(|moment| moment.command.as_ref())
    }

    /// The referee and the whole position, for a bot, which takes its own player's view of it.
    pub(crate) fn table(&mut self) -> (&mut Referee, State) {
        (&mut self.referee, self.truth.clone())
    }

    /// Starts noting which hooks, modifiers and formations take effect, and returns those so far.
    pub fn exercised(&mut self) -> &mut HashSet<crate::text::Span> {
        self.exercised.get_or_insert_default()
    }

    fn count(&mut self, log: &Log) {
        self.exercised.iter_mut().for_each(|exercised| exercised.extend(&log.exercised));
    }

    /// Asks something of the position. Whatever the asking does is thrown away.
    fn look<T>(
        &mut self,
        typed: Option<&str>,
        ask: impl FnOnce(&mut Play<'_>) -> crate::text::Result<T>,
    ) -> Result<T, Error> {
        let result = self.referee.run(&mut self.state.clone(), self.exercised.is_some(), typed, |play| {
            let own = if let Viewer::Player(player) = play.run.viewer { Some(player) } else { None };
            play.run.player = own.or(play.to_act().first().copied()).or(Some(play.state.turn.player));
            ask(play)
        });
        let log = self.referee.take_log();
        self.count(&log);
        result
    }

    /// What a command would do, as far as the viewer can tell, and the position it would lead to. The
    /// game is left as it is.
    pub fn preview(&mut self, command: &Command) -> Result<(Applied, State), Error> {
        let command = self.as_viewer(command.clone());
        self.check_seat(&command)?;
        self.execute_on(self.state.clone(), &command)
    }

    fn execute_on(&mut self, mut state: State, command: &Command) -> Result<(Applied, State), Error> {
        let result = self.referee.execute(&mut state, command);
        let log = self.referee.take_log();
        self.count(&log);
        Ok((Applied { log, ..result? }, state))
    }

    pub fn apply(&mut self, command: Command) -> Result<Applied, Error> {
        let command = self.as_viewer(command);
        self.check_sight(&command)?;
        let (applied, state) = if self.is_kept_in_the_dark() {
            self.execute_unseen(&command)?
        } else {
            self.execute_on(self.truth.clone(), &command)?
        };
        if state != self.truth || !matches!(command, Command::Eval(_) | Command::Together(_)) {
            self.past.push(Rc::new(Moment {
                id: MomentId::fresh(),
                state,
                rules: Arc::clone(self.rules()),
                command: Some(command),
            }));
            self.future.clear();
            self.take_up();
        }
        Ok(applied)
    }

    /// Makes the latest moment the present, under the wanted rules if it fits them.
    fn take_up(&mut self) {
        let Some(moment) = self.past.last() else { return };
        let (state, rules) = match moment.under(&self.wanted) {
            Ok(state) => (state, &self.wanted),
            Err(_) => (moment.state.clone(), &moment.rules),
        };
        self.referee.use_rules(rules);
        (self.state, self.truth) = (state.view(self.referee.rules(), self.viewer), state);
    }

    /// Takes back the last command, dice included, and returns it. Newer rules stay in force.
    pub fn undo(&mut self) -> Option<Command> {
        let moment = self.past.pop_if(|moment| moment.command.is_some())?;
        let command = moment.command.clone();
        self.future.push(moment);
        self.take_up();
        command
    }

    /// Brings back the position that the last `undo` left.
    pub fn redo(&mut self) -> Option<Command> {
        self.past.push(self.future.pop()?);
        self.take_up();
        self.past.last()?.command.clone()
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark(self.past.clone())
    }

    /// Returns to one of this game's own bookmarks. Newer rules stay in force.
    pub fn return_to(&mut self, bookmark: &Bookmark) {
        (self.past, self.future) = (bookmark.0.clone(), Vec::new());
        self.take_up();
    }

    /// Goes on under other rules, keeping the position. Returns whether they are in force yet: they
    /// wait while a window is open. A game in which nothing has been done starts again instead.
    pub fn change_rules(&mut self, rules: Arc<Rules>) -> Result<bool, Error> {
        match &self.past[..] {
            [_] if self.future.is_empty() => {
                let (exercised, viewer) = (self.exercised.clone(), self.viewer);
                *self = Game { exercised, ..Game::new(rules, self.start, self.referee.watch())?.0 };
                let is_gone =
                    matches!(viewer, Viewer::Player(seat) if seat.index() >= self.rules().players.len());
                self.look_as(if is_gone { Viewer::Onlooker } else { viewer });
                return Ok(true);
            }
            [.., moment] => {
                _ = migrate::migrate(&moment.state, &moment.rules, &rules)
                    .map_err(|problem| Error::from(rules.sources.report(vec![problem], None)))?
            }
            [] => {}
        }
        self.wanted = rules;
        self.take_up();
        Ok(Arc::ptr_eq(self.rules(), &self.wanted))
    }

    /// The rules that the game began under.
    pub fn first_rules(&self) -> &Arc<Rules> {
        &self.past[0].rules
    }

    /// The rules that the last command was played under.
    pub fn last_rules(&self) -> &Arc<Rules> {
        self.past.last().map_or(self.rules(), |moment| &moment.rules)
    }

    pub fn to_act(&self) -> Vec<PlayerId> {
        self.state.to_act(self.rules()).to_vec()
    }

    /// The actions of the open window, or else of the phase, whether or not they can be played.
    pub fn on_offer(&self) -> &[ActionId] {
        self.state.on_offer(self.rules())
    }

    /// The words that may follow these: action names, or values of the next choice.
    pub fn choices(&mut self, words: &[String]) -> Result<Vec<String>, Error> {
        let players = self.open_to_viewer();
        self.look(None, |play| play.looking(|play| play.next_words(&players, words)))
    }

    /// Every whole legal action as it is typed, or `None` if there are more than `most`.
    pub fn legal(&mut self, most: usize) -> Result<Option<Vec<String>>, Error> {
        let players = self.open_to_viewer();
        self.look(None, |play| {
            let (mut lines, mut seen) = (Vec::new(), HashSet::new());
            for player in players {
                let mut moves = Moves::default();
                if !play.list_moves(player, most, &mut moves)? {
                    return Ok(None);
                }
                for chosen in moves.iter() {
                    // Leaving out the optional choices means the first way, so only later ways spell them.
                    let [short, full] =
                        [false, true].map(|in_full| play.speaker().spell(&chosen, in_full).join(" "));
                    if seen.insert((player, full.clone())) {
                        lines.push(if short == full || seen.insert((player, short.clone())) {
                            short
                        } else {
                            full
                        });
                    }
                }
            }
            Ok(Some(lines))
        })
    }
}

impl Moment {
    /// The position as other rules would hold it. Fails while a window is open.
    fn under(&self, rules: &Arc<Rules>) -> Result<State, Error> {
        if Arc::ptr_eq(&self.rules, rules) {
            return Ok(self.state.clone());
        }
        if self.state.question.is_some() {
            return Err(Error::message("the rules cannot change while a window is open"));
        }
        migrate::migrate(&self.state, &self.rules, rules)
            .map_err(|problem| rules.sources.report(vec![problem], None).into())
    }
}
