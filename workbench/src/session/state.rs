//! What a session holds, and what can be read from it between events.

use super::clock::{ClockMode, LiveClock, LiveFlags};
use super::draft::Revisions;
use super::event::{BotTurn, FileLine, News, Stamp};
use super::keeper::{DepartingGame, Keeper};
use super::open_game::OpenGame;
use crate::commands::{Origin, Request, Role, Vocabulary};
use crate::failure::{Failure, Result};
use crate::files::Homes;
use crate::library::{Extras, Library, Opening, SaveFile, TableSettings};
use crate::show::Paint;
use sandtable_engine::game::{Game, Log, View};
use sandtable_engine::pack::Bundle;
use sandtable_engine::playtest::Bot;
use sandtable_engine::state::{Millis, PlayerId};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

/// How a session is used. The default is a pipe's: plain text, seed 0 and the stepped clock.
#[derive(Clone, Default)]
pub struct Settings {
    pub paint: Paint,
    /// For games opened without one. At a table each of those gets a new seed instead.
    pub seed: u64,
    pub live: LiveFlags,
    /// Whether a file that is saved takes effect without `reload`.
    pub watches_files: bool,
    pub scenario: Option<ScenarioSettings>,
}

/// A scenario may come from a stranger, so it cannot write files.
#[derive(Clone)]
pub struct ScenarioSettings {
    /// The folder or zip that it is in, where what it names is looked for first.
    pub folder: PathBuf,
    /// Added to every game that it opens.
    pub extras: Extras,
}

/// Where a bot stands with its next action.
#[derive(Clone, PartialEq)]
pub(super) enum BotState {
    /// `may_play` is false if it has yet to take its time on the live clock.
    Thinking { may_play: bool },
    /// It has something to do, and will at this time.
    Due(Millis),
    /// It has nothing to do in that position.
    Idle(BotTurn),
}

/// The open game's files, or what is wrong in a sheet among them.
#[derive(Clone, PartialEq)]
pub(super) enum Files {
    Read(Bundle),
    BrokenSheet(String),
}

#[derive(Default)]
pub(super) struct FileWatch {
    /// As they were when they were last taken up.
    pub known: Option<Files>,
    /// A change that has been seen once. An editor may still be writing it.
    pub unsettled: Option<Files>,
    pub next_look: Duration,
}

pub struct Session {
    pub(super) library: Library,
    pub(super) settings: Settings,
    pub(super) open: Option<OpenGame>,
    /// The game whose files are edited while none is open.
    unopened: Option<Opening>,
    pub(super) clock: LiveClock,
    pub(super) bot_states: BTreeMap<PlayerId, BotState>,
    pub(super) file_watch: FileWatch,
    pub(super) revisions: Revisions,
    pub(super) has_table: bool,
    pub(super) table_settings: TableSettings,
    /// The flags that the table was served with.
    pub(super) table_flags: TableSettings,
    pub(super) keeper: Option<Keeper>,
    pub(super) games_set_aside: usize,
    /// The time of the event in hand.
    pub(super) now: Duration,
    /// What has happened, unasked, during the event in hand.
    pub(super) news: Vec<News>,
    /// What the event in hand wants opened in an editor.
    pub(super) to_edit: Option<FileLine>,
    pub(super) games_opened: usize,
    pub(super) commands_obeyed: u64,
    pub(super) last_log: Option<Log>,
}

fn no_game() -> Failure {
    Failure::new("no game is open; `games` lists them, and `game NAME` opens one")
}

impl Session {
    pub fn new(library: Library, settings: Settings) -> Self {
        Self {
            clock: LiveClock::new(&settings.live),
            library,
            settings,
            open: None,
            unopened: None,
            bot_states: BTreeMap::new(),
            file_watch: FileWatch::default(),
            revisions: Revisions::default(),
            has_table: false,
            table_settings: TableSettings::default(),
            table_flags: TableSettings::default(),
            keeper: None,
            games_set_aside: 0,
            now: Duration::ZERO,
            news: Vec::new(),
            to_edit: None,
            games_opened: 0,
            commands_obeyed: 0,
            last_log: None,
        }
    }

    /// A session in which a game's files can be edited, though the game will not open.
    pub fn for_mending(library: Library, opening: Opening) -> Self {
        Self { unopened: Some(opening), ..Self::new(library, Settings::default()) }
    }

    pub(super) fn opened(&self) -> Result<&OpenGame> {
        self.open.as_ref().ok_or_else(no_game)
    }

    pub(super) fn opened_mut(&mut self) -> Result<&mut OpenGame> {
        self.open.as_mut().ok_or_else(no_game)
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn paint(&self) -> Paint {
        self.settings.paint
    }

    /// From now on, paragraphs are wrapped to fit a screen of so many columns.
    pub fn set_columns(&mut self, columns: usize) {
        self.settings.paint = self.settings.paint.within(columns);
    }

    pub fn game(&self) -> Result<&Game> {
        Ok(&self.opened()?.game)
    }

    /// The present position as a role sees it.
    pub fn view(&self, role: Role) -> Result<View> {
        Ok(self.opened()?.view(role))
    }

    pub fn stamp(&self) -> Option<Stamp> {
        self.open.as_ref().map(OpenGame::stamp)
    }

    /// The game that is open or being mended, with its packs and options.
    pub fn opening(&self) -> Result<&Opening> {
        self.open.as_ref().map(|open| &open.opening).or(self.unopened.as_ref()).ok_or_else(no_game)
    }

    /// The name or path that the game was opened by.
    pub fn opened_by(&self) -> Option<&str> {
        self.open.as_ref().map(|open| &*open.opening.game)
    }

    /// A function that finds where the open game's pictures are, on any thread.
    pub fn homes(&self) -> Result<impl FnOnce() -> Homes + Send + use<>> {
        let library = self.library.clone();
        let Opening { game, extras, .. } = self.opened()?.opening.clone();
        Ok(move || library.homes(&game, &extras))
    }

    pub fn bots(&self) -> BTreeMap<PlayerId, Bot> {
        self.open.as_ref().map(|open| open.bots.clone()).unwrap_or_default()
    }

    pub fn people_to_act(&self) -> Vec<PlayerId> {
        self.open.as_ref().map(OpenGame::people_to_act).unwrap_or_default()
    }

    pub fn bots_to_act(&self) -> Vec<PlayerId> {
        self.open.as_ref().map(OpenGame::bots_to_act).unwrap_or_default()
    }

    pub fn clock_mode(&self) -> ClockMode {
        self.clock.mode
    }

    pub fn clock_speed(&self) -> f64 {
        self.clock.speed
    }

    /// How many games have been opened, restarted or loaded.
    pub fn games_opened(&self) -> usize {
        self.games_opened
    }

    /// How many games have been kept for `recover`, because another took their place.
    pub fn games_set_aside(&self) -> usize {
        self.games_set_aside
    }

    /// How many commands have been carried out that did more than read.
    pub fn commands_obeyed(&self) -> u64 {
        self.commands_obeyed
    }

    /// What the set-up, or the last command that changed the game, did.
    pub fn last_log(&self) -> Option<&Log> {
        self.last_log.as_ref()
    }

    pub fn save_file(&self) -> Result<SaveFile> {
        let open = self.opened()?;
        Ok(open.file_of(open.game.save()))
    }

    /// The open game as it would be set aside, if games are being kept and this one has anything to lose. At
    /// a table even a deal does, for people have seen it.
    pub(super) fn departing_game(&self) -> Option<DepartingGame> {
        let open = self
            .open
            .as_ref()
            .filter(|open| self.keeper.is_some() && (open.has_begun() || self.has_table))?;
        let mut file = self.save_file().ok()?;
        file.circumstances = Some(open.circumstances(self.clock_time(self.now)));
        // One that is too large has been reported as not kept ever since it became so.
        let text = file.text().ok()?;
        Some(DepartingGame { text, is_over: open.view(Role::Host).state().outcome.is_some() })
    }

    pub(super) fn set_aside(&mut self, game: Option<DepartingGame>) {
        if let (Some(keeper), Some(game)) = (&mut self.keeper, game) {
            keeper.set_aside(game);
            self.games_set_aside += 1;
        }
    }

    pub(super) fn vocabulary(&self) -> Vocabulary<'_> {
        Vocabulary { library: &self.library, rules: self.open.as_ref().map(|open| &**open.game.rules()) }
    }

    /// Reads a line as a command. `None` for a blank line or a comment.
    pub fn parse(&self, text: &str, origin: Origin) -> Result<Option<Request>> {
        Request::parse(text, origin, self.vocabulary())
    }

    /// Has the game note which hooks, modifiers and formations take effect, starting with the last log's.
    pub fn count_exercised(&mut self) {
        if let Some(open) = &mut self.open {
            open.game.count_exercised(self.last_log.as_ref().map_or(&[], |log| &log.exercised));
        }
    }

    pub(super) fn require_writing(&self) -> Result<()> {
        match self.settings.scenario {
            Some(_) => Err(Failure::new("a scenario cannot write files")),
            None => Ok(()),
        }
    }
}
