//! The command language. The terminal, piped input and scenarios are all faces on one [`Workbench`].

mod bots;
mod commands;
mod explain;
mod inspect;
mod keep;
mod line;
mod look;
mod opening;
mod play;
mod position;
mod record;
mod trial;

pub use commands::COMMANDS;
pub use commands::LIVE_COMMANDS;
pub use keep::SCENARIO_FORMAT;
pub(crate) use keep::typed;
pub use line::{Line, is_unfinished, words};
pub use opening::Opening;
pub(crate) use record::SaveFile;

use crate::failure::{Failure, Result};
use crate::library::{Extras, Library};
use crate::view::Paint;
use keep::Tried;
use sandtable_engine::dice::Random;
use sandtable_engine::game::{Bookmark, Game, Log};
use sandtable_engine::playtest::Bot;
use sandtable_engine::state::PlayerId;
use sandtable_engine::text::{nearest, normal};
use serde_json::Value as Json;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// What a command answers.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// For programs.
    pub value: Json,
    /// For people.
    pub text: String,
    /// Whether the position changed.
    pub changed: bool,
}

impl Reply {
    fn new(value: impl Into<Json>, text: impl Into<String>) -> Self {
        Self { value: value.into(), text: text.into(), changed: false }
    }

    /// Text that a program would read as it is.
    fn text(text: impl Into<String>) -> Self {
        let text = text.into();
        Self::new(text.clone(), text)
    }

    pub(crate) fn hooks(rules: &sandtable_engine::pack::Rules, paint: Paint) -> Self {
        let (text, value) = crate::view::hooks::list(rules, paint);
        Self::new(value, text)
    }

    fn changed(self) -> Self {
        Self { changed: true, ..self }
    }

    fn followed_by(mut self, lines: impl IntoIterator<Item = String>) -> Self {
        self.text = [self.text]
            .into_iter()
            .chain(lines)
            .filter(|line| !line.is_empty())
            .collect::<Vec<_>>()
            .join("\n");
        self
    }
}

/// An open game, and how it was opened.
struct Session {
    game: Game,
    opening: Opening,
    bots: BTreeMap<PlayerId, Bot>,
    /// The bots' own chance, apart from the game's dice.
    random: Random,
    marks: BTreeMap<String, Bookmark>,
    /// Whether the game is seen as whoever is to act.
    follows_turn: bool,
    /// Whether its seed was asked for, rather than drawn.
    is_seed_chosen: bool,
    /// How it was first opened, and everything tried since.
    opened: Opening,
    journal: Vec<Tried>,
}

impl Session {
    fn new(game: Game, opening: Opening, bots: BTreeMap<PlayerId, Bot>) -> Self {
        let journal = game.history().cloned().map(Tried::Did).collect();
        let opened = Opening {
            extras: Extras { options: game.first_rules().bundle.options.clone(), ..opening.extras.clone() },
            ..opening.clone()
        };
        Self {
            random: Random::stream(game.start().seed, 0),
            game,
            opening,
            bots,
            marks: BTreeMap::new(),
            follows_turn: false,
            is_seed_chosen: false,
            opened,
            journal,
        }
    }
}

pub struct Workbench {
    library: Library,
    session: Option<Session>,
    pub(crate) paint: Paint,
    /// Where packs named in commands are looked for first: a scenario's own folder.
    pub(crate) folder: Option<PathBuf>,
    /// False while running scenarios, which may come from a stranger.
    pub(crate) may_write: bool,
    /// Added to every game that is opened.
    pub(crate) always: Extras,
    /// Whether the files in use have been read afresh since someone last asked.
    reopened: bool,
    /// How many games have been opened, restarted or loaded.
    pub(crate) games_opened: usize,
    /// The seed for games opened without one.
    pub(crate) seed: u64,
    /// Whether bots answer at once. On a live clock they wait to be told.
    pub(crate) bots_answer: bool,
    /// Whether a table is open. Its bots think on other threads, and each of its games has a new seed.
    pub(crate) is_at_table: bool,
    /// What the last command that changed the game did.
    pub(crate) last_log: Log,
}

/// A seed for people, who want new dice each time. One that could be guessed would give away the decks.
pub(crate) fn fresh_seed() -> u64 {
    let time = |_| std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_nanos() as u64);
    getrandom::u64().unwrap_or_else(time) >> 16
}

impl Workbench {
    pub fn new(library: Library) -> Self {
        Self {
            library,
            session: None,
            paint: Paint(false),
            folder: None,
            may_write: true,
            always: Extras::default(),
            reopened: false,
            games_opened: 0,
            seed: 0,
            bots_answer: true,
            is_at_table: false,
            last_log: Log::default(),
        }
    }

    fn session(&mut self) -> Result<&mut Session> {
        self.session
            .as_mut()
            .ok_or_else(|| Failure::new("no game is open; `games` lists them, and `game NAME` opens one"))
    }

    pub fn game(&mut self) -> Result<&mut Game> {
        Ok(&mut self.session()?.game)
    }

    pub(crate) fn library(&self) -> &Library {
        &self.library
    }

    /// Whether a line that starts with this word plays an action of that name.
    pub(crate) fn is_action(&self, word: &str) -> bool {
        let mut actions = self.session.iter().flat_map(|it| &it.game.rules().actions);
        COMMANDS.iter().all(|command| command.name() != word)
            && actions.any(|action| action.about.name == word)
    }

    pub(crate) fn game_names(&self) -> Vec<String> {
        self.library.games().into_iter().collect()
    }

    pub(crate) fn take_reopened(&mut self) -> bool {
        std::mem::take(&mut self.reopened)
    }

    /// Runs one command. If it fails, nothing has changed.
    pub fn run(&mut self, text: &str) -> Result<Reply> {
        let reply = self.dispatch(text);
        self.follow_turn();
        reply
    }

    fn dispatch(&mut self, text: &str) -> Result<Reply> {
        let line = Line::parse(text)?;
        let Some(name) = line.words.first().map(|word| normal(word).into_owned()) else {
            return Ok(Reply::default());
        };
        if let Some(command) = COMMANDS.iter().find(|command| command.name() == name) {
            let line = line.after(1);
            return match command.takes.contains(&line.words.len()) {
                true => (command.run)(self, &line).inspect(|_| {
                    if matches!(&*name, "mark" | "back" | "look" | "option" | "with")
                        && !line.words.is_empty()
                    {
                        self.note(Tried::Typed(format!("{name} {}", line.raw())));
                    }
                }),
                false => Err(command.misused()),
            };
        }
        let actions: Vec<String> = self
            .session
            .iter()
            .flat_map(|it| &it.game.rules().actions)
            .map(|action| action.about.name.clone())
            .collect();
        if actions.contains(&name) {
            return self.play(None, &line.words);
        }
        let games = self.library.games();
        if games.iter().any(|game| normal(game) == name) {
            return self.open_command(&line);
        }
        if name == "serve" {
            return Err(Failure::new(
                "`serve` is typed at a terminal; from a script, run `sandtable serve GAME`",
            ));
        }
        let known = COMMANDS.iter().map(|command| command.name().to_owned()).chain(actions).chain(games);
        let hint = nearest(&name, known)
            .map_or("`help` lists them".to_owned(), |name| format!("did you mean `{name}`?"));
        Err(Failure::new(format!("there is no command or action `{}`; {hint}", line.words[0])))
    }
}
