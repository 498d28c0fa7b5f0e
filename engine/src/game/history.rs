//! A game with its history: playing commands, taking them back, and changing the rules on the way.

use super::command::Command;
use super::error::Error;
use super::moment::{Moment, MomentId};
use super::referee::{Applied, Referee, Start};
use super::shared::SharedReferee;
use super::view::{View, viewer_under};
use crate::notation::Log;
use crate::pack::Rules;
use crate::script::Watch;
use crate::state::{PlayerId, State, Viewer};
use crate::text::Span;
use std::cell::RefMut;
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

/// A point in a game to come back to, with the history that led there.
#[derive(Clone)]
pub struct Bookmark(Vec<Rc<Moment>>);

/// A whole position, secrets included, with a referee for the rules that it is under.
struct Position {
    state: State,
    referee: SharedReferee,
}

/// One game with its whole history. Every command is atomic: if it fails, nothing has changed.
///
/// Questions about a position are put to a [`View`] of it.
pub struct Game {
    start: Start,
    /// From the start to the present; never empty.
    pub(super) past: Vec<Rc<Moment>>,
    /// What was undone, with the next to be redone last.
    future: Vec<Rc<Moment>>,
    /// The last moment of `past`, under the rules in force.
    present: Position,
    /// The rules to play under as soon as the position allows.
    latest_rules: Arc<Rules>,
}

impl Game {
    /// Starts a game, and tells what its set-up did.
    pub fn new(rules: Arc<Rules>, start: Start, watch: Option<Arc<dyn Watch>>) -> Result<(Game, Log), Error> {
        Self::begin(SharedReferee::new(rules, watch), start)
    }

    fn begin(referee: SharedReferee, start: Start) -> Result<(Game, Log), Error> {
        let (state, log) = referee.borrow_for(Viewer::Designer).start(start, true)?;
        let rules = Arc::clone(referee.rules());
        let game = Game {
            start,
            past: vec![Rc::new(Moment::new(state.clone(), &rules, None))],
            future: Vec::new(),
            present: Position { state, referee },
            latest_rules: rules,
        };
        Ok((game, log))
    }

    /// The rules in force.
    pub fn rules(&self) -> &Arc<Rules> {
        self.present.referee.rules()
    }

    /// The newest rules that were given, which may still be waiting for a window to close.
    pub fn latest_rules(&self) -> &Arc<Rules> {
        &self.latest_rules
    }

    /// The rules that the game began under.
    pub fn first_rules(&self) -> &Arc<Rules> {
        &self.past[0].rules
    }

    /// The rules that the last command was played under.
    pub fn last_rules(&self) -> &Arc<Rules> {
        &self.last_moment().rules
    }

    pub fn start(&self) -> Start {
        self.start
    }

    pub fn to_act(&self) -> Vec<PlayerId> {
        self.present.state.to_act(self.rules()).to_vec()
    }

    /// The commands that led here.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = &Command> {
        self.past.iter().filter_map(|moment| moment.command.as_ref())
    }

    fn command_count(&self) -> usize {
        self.past.len() - 1
    }

    fn last_moment(&self) -> &Moment {
        &self.past[self.command_count()]
    }

    /// The present moment.
    pub fn moment(&self) -> MomentId {
        self.last_moment().id
    }

    /// The set-up, and then the moment after each command.
    pub fn moments(&self) -> impl DoubleEndedIterator<Item = MomentId> + ExactSizeIterator + '_ {
        self.past.iter().map(|moment| moment.id)
    }

    /// The present position as someone sees it. A seat that the rules lack is taken for an onlooker.
    pub fn view(&self, viewer: Viewer) -> View {
        let Position { state, referee } = &self.present;
        View::new(referee.clone(), state, viewer, self.moment(), self.command_count())
    }

    /// The position after so many commands, or the present one if there have been fewer. It is under the
    /// latest rules if it fits them.
    pub fn view_at(&self, viewer: Viewer, commands: usize) -> View {
        if commands >= self.command_count() {
            return self.view(viewer);
        }
        let moment = &self.past[commands];
        let Position { state, referee } = self.position_at(moment);
        View::new(referee, &state, viewer, moment.id, commands)
    }

    /// The present position with its secrets, for a bot, which takes its own player's view of it.
    pub(crate) fn whole_position(&self) -> &State {
        &self.present.state
    }

    /// The referee, for a bot to work with.
    pub(crate) fn referee(&self) -> RefMut<'_, Referee> {
        self.present.referee.borrow_for(Viewer::Designer)
    }

    /// Starts noting which hooks, modifiers and formations take effect, in the game's views too, and
    /// adds these to them.
    pub fn count_exercised(&mut self, so_far: &[Span]) {
        self.present.referee.start_counting(so_far);
    }

    /// What has taken effect since [`Game::count_exercised`] was first called.
    pub fn exercised(&self) -> HashSet<Span> {
        self.present.referee.exercised()
    }

    /// Carries out a viewer's command. What comes back, even an error, tells only what they may know.
    pub fn apply(&mut self, viewer: Viewer, command: Command) -> Result<Applied, Error> {
        let view = self.view(viewer);
        let command = view.attribute_to_viewer(command);
        let (applied, state) = view.execute_on_whole(&self.present.state, &command)?;
        // A script that only looks, or actions given together that are all refused, leave nothing to undo.
        let may_do_nothing = matches!(command, Command::Eval(_) | Command::Together(_));
        if may_do_nothing && state == self.present.state {
            return Ok(applied);
        }
        let moment = Moment::new(state, self.rules(), Some(command));
        self.past.push(Rc::new(moment));
        self.future.clear();
        self.update_present();
        Ok(applied)
    }

    /// A moment under the latest rules if it fits them, and otherwise under its own.
    fn position_at(&self, moment: &Moment) -> Position {
        let referee = &self.present.referee;
        match moment.state_under(&self.latest_rules) {
            Ok(state) => Position { state, referee: referee.under(&self.latest_rules) },
            Err(_) => Position { state: moment.state.clone(), referee: referee.under(&moment.rules) },
        }
    }

    /// Must follow every change to `past` or `latest_rules`.
    fn update_present(&mut self) {
        self.present = self.position_at(self.last_moment());
    }

    /// Takes back the last command, dice included, and returns it. Newer rules stay in force.
    pub fn undo(&mut self) -> Option<Command> {
        let moment = self.past.pop_if(|moment| moment.command.is_some())?;
        let command = moment.command.clone();
        self.future.push(moment);
        self.update_present();
        command
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Brings back the position that the last `undo` left.
    pub fn redo(&mut self) -> Option<Command> {
        let moment = self.future.pop()?;
        let command = moment.command.clone();
        self.past.push(moment);
        self.update_present();
        command
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark(self.past.clone())
    }

    /// Returns to one of this game's own bookmarks. Newer rules stay in force.
    pub fn return_to(&mut self, bookmark: &Bookmark) {
        self.past = bookmark.0.clone();
        self.future.clear();
        self.update_present();
    }

    /// Goes on under other rules, keeping the position. Returns whether they are in force yet: they
    /// wait while a window is open. A game in which nothing has been done starts again instead.
    pub fn change_rules(&mut self, rules: Arc<Rules>) -> Result<bool, Error> {
        if self.command_count() == 0 && self.future.is_empty() {
            let (game, _) = Self::begin(self.present.referee.under(&rules), self.start)?;
            *self = game;
            return Ok(true);
        }
        // Rules that do not fit are refused now, even if they would have had to wait.
        self.last_moment().migrated_to(&rules)?;
        self.set_latest_rules(rules);
        Ok(Arc::ptr_eq(self.rules(), &self.latest_rules))
    }

    /// Puts rules in force now if the position fits them, and otherwise as soon as one does.
    pub(super) fn set_latest_rules(&mut self, rules: Arc<Rules>) {
        self.latest_rules = rules;
        self.update_present();
    }

    /// Everything that the last command did, as far as a viewer may know, worked out by playing it again.
    pub fn last_log(&self, viewer: Viewer) -> Result<Log, Error> {
        self.log_of(viewer, self.command_count())
    }

    /// The same for any command, from 1, or with 0 for the set-up.
    pub fn log_of(&self, viewer: Viewer, number: usize) -> Result<Log, Error> {
        let moment = self.past.get(number).ok_or_else(|| Error::message("the game is not that long"))?;
        let shared = self.present.referee.under(&moment.rules);
        let mut referee = shared.borrow_for(viewer_under(&moment.rules, viewer));
        let Some(command) = &moment.command else {
            let (_, log) = referee.start(self.start, true)?;
            return Ok(log);
        };
        let mut state = self.past[number - 1].state_under(&moment.rules)?;
        let applied = referee.execute(&mut state, command)?;
        Ok(applied.log)
    }
}
