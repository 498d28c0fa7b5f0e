//! The game that a session has open: how it was opened, who plays it, and through whose eyes it is seen.

use super::event::Stamp;
use crate::commands::Role;
use crate::failure::{Failure, Result};
use crate::library::{Circumstances, Extras, Notes, Opening, SaveFile};
use crate::reply::Reply;
use sandtable_engine::dice::Random;
use sandtable_engine::game::{Bookmark, Command as GameCommand, Game, MomentId, Save, View};
use sandtable_engine::playtest::Bot;
use sandtable_engine::state::{Millis, PlayerId, Viewer};
use sandtable_engine::text::normal;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

/// One thing that the designer tried, for `keep`.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Tried {
    Played(GameCommand),
    /// An action that was asked about, or refused, and so not played.
    Considered(GameCommand),
    /// The path of a value.
    Read(String),
    /// A command that is repeated as it was typed.
    Typed(String),
}

/// What is remembered for `takeback`.
#[derive(Default)]
pub(super) struct Takebacks {
    /// The seat that last took an action back, and the moment that this returned to.
    pub latest: Option<(PlayerId, MomentId)>,
    /// A moment after which another seat played, and took that back. The action that led to it stands.
    pub answered: Option<MomentId>,
    /// The moment that was last asked about, and whether its action revealed nothing.
    pub judged: Cell<Option<(MomentId, bool)>>,
}

pub(super) struct OpenGame {
    pub game: Game,
    /// What would open it afresh, with the packs, options and bots that it has now.
    pub opening: Opening,
    /// Whether its seed was asked for, rather than drawn.
    pub is_seed_chosen: bool,
    pub bots: BTreeMap<PlayerId, Bot>,
    /// The bots' own chance, apart from the game's dice.
    pub bot_random: Random,
    /// Each seat that a bot has had while a command was played, and the bot's name. It only grows.
    pub played_by_bots: Vec<(String, String)>,
    pub bookmarks: BTreeMap<String, Bookmark>,
    pub notes: Notes,
    /// Whose view the host has.
    pub viewer: Viewer,
    /// Whether that is always the person who is to act.
    pub follows_turn: bool,
    /// How it was first opened, and everything tried since.
    pub first_opening: Opening,
    pub tried: Vec<Tried>,
    /// Whether its rules are those of its files, and not those of a save.
    pub follows_files: bool,
    /// What the designer had the game open with, if a save with other packs has taken its place at a table.
    pub own_extras: Option<Extras>,
    /// Whether it came from a save that did not open whole.
    pub has_losses: bool,
    /// Whether what can be redone is a game to step through, and not just a move that was taken back.
    pub is_rewound: bool,
    pub takebacks: Takebacks,
}

impl OpenGame {
    /// What the files are read with when they next take effect.
    pub fn present_extras(&self) -> &Extras {
        self.own_extras.as_ref().unwrap_or(&self.opening.extras)
    }

    pub fn new(game: Game, opening: Opening, bots: BTreeMap<PlayerId, Bot>) -> Self {
        let extras = Extras { options: game.first_rules().bundle.options.clone(), ..opening.extras.clone() };
        Self {
            first_opening: Opening { extras, ..opening.clone() },
            tried: game.history().cloned().map(Tried::Played).collect(),
            follows_files: true,
            own_extras: None,
            has_losses: false,
            is_rewound: game.can_redo(),
            bot_random: Random::stream(game.start().seed, 0),
            game,
            opening,
            is_seed_chosen: false,
            bots,
            played_by_bots: Vec::new(),
            bookmarks: BTreeMap::new(),
            notes: Notes::default(),
            viewer: Viewer::Designer,
            follows_turn: false,
            takebacks: Takebacks::default(),
        }
    }

    /// A table has links for more seats than most games do.
    pub fn has_seat(&self, seat: PlayerId) -> bool {
        seat.index() < self.game.rules().players.len()
    }

    pub fn viewer_for(&self, role: Role) -> Viewer {
        match role {
            Role::Host => self.viewer,
            Role::Seat(seat) if self.has_seat(seat) => Viewer::Player(seat),
            Role::Seat(_) | Role::Spectator => Viewer::Onlooker,
        }
    }

    pub fn view(&self, role: Role) -> View {
        self.game.view(self.viewer_for(role))
    }

    pub fn stamp(&self) -> Stamp {
        Stamp { moment: self.game.moment(), rules: Arc::clone(self.game.rules()) }
    }

    /// Whether it holds more than its rules and its seed would give again.
    pub fn has_begun(&self) -> bool {
        self.game.command_count() > 0
            || self.game.can_redo()
            || !self.game.begins_at_set_up()
            || !self.notes.is_empty()
    }

    /// A save of its game, as it is written.
    pub fn file_of(&self, save: Save) -> SaveFile {
        let mut file = SaveFile::new(save, &self.opening.game, &self.opening.extras);
        file.notes = self.notes.clone();
        file.played_by_bots = self.played_by_bots.clone();
        file
    }

    /// Remembers that the bots which are seated now have had a part in the game.
    pub fn remember_bots(&mut self) {
        for (seat, bot) in &self.bots {
            let seated = (seat.to_string(), bot.to_string());
            if !self.played_by_bots.contains(&seated) {
                self.played_by_bots.push(seated);
            }
        }
    }

    /// All that a save lacks of the game itself, when the live clock shows this time.
    pub fn circumstances(&self, time: Millis) -> Circumstances {
        let mut look = self.opening.look.clone();
        if self.viewer == Viewer::Onlooker && !self.follows_turn {
            look = Some("onlooker".to_owned());
        }
        Circumstances {
            bots: self.bots.iter().map(|(seat, bot)| (seat.to_string(), bot.to_string())).collect(),
            look,
            time_ms: time.0,
            is_seed_chosen: self.is_seed_chosen,
            follows_files: self.follows_files,
            own_extras: self.own_extras.clone(),
            ..Circumstances::default()
        }
    }

    /// Refuses a command that needs the whole history, if that is not there.
    pub fn require_whole_history(&self, command: &str) -> Result<()> {
        if self.game.begins_at_set_up() {
            return Ok(());
        }
        Err(Failure::new(format!(
            "`{command}` needs the game from its set-up, and this one goes on from the position of a save \
             that could not be played again"
        )))
    }

    pub fn bots_to_act(&self) -> Vec<PlayerId> {
        self.game.to_act().into_iter().filter(|seat| self.bots.contains_key(seat)).collect()
    }

    pub fn people_to_act(&self) -> Vec<PlayerId> {
        self.game.to_act().into_iter().filter(|seat| !self.bots.contains_key(seat)).collect()
    }

    /// Hands a seat to the bot of this name, or back to a person.
    pub fn seat_bot(&mut self, seat: PlayerId, name: Option<&str>) -> Result<()> {
        match name {
            Some(name) => self.bots.insert(seat, Bot::parse(name)?),
            None => self.bots.remove(&seat),
        };
        self.opening.bots = self.bots.iter().map(|(seat, bot)| (seat.to_string(), bot.to_string())).collect();
        Ok(())
    }

    /// Adds to what the designer has tried. What others only ask about is no part of that.
    pub fn note(&mut self, role: Role, tried: Tried) {
        let is_a_question = matches!(tried, Tried::Considered(_) | Tried::Read(_));
        if !is_a_question || role == Role::Host && self.tried.last() != Some(&tried) {
            self.tried.push(tried);
        }
    }

    /// Gives the host the view of a seat, `all`, `turn` or `onlooker`.
    pub fn look_as(&mut self, word: &str) -> Result<()> {
        self.viewer = match &*normal(word) {
            "all" | "designer" => Viewer::Designer,
            "onlooker" | "turn" => Viewer::Onlooker,
            _ => Viewer::Player(self.game.rules().find_player(word).map_err(|problem| {
                Failure::new(format!(
                    "{}, or all, turn or onlooker",
                    problem.sentence().trim_end_matches('?')
                ))
            })?),
        };
        self.follows_turn = normal(word) == "turn";
        self.opening.look = Some(word.to_owned());
        self.follow_turn();
        Ok(())
    }

    /// With `look turn`, takes the seat of the person who is to act.
    pub fn follow_turn(&mut self) {
        if self.follows_turn
            && let Some(&person) = self.people_to_act().first()
        {
            self.viewer = Viewer::Player(person);
        }
    }

    /// One person against bots does not see their cards, unless they have said how to look. Says so if that
    /// is news.
    pub fn look_as_the_person(&mut self) -> Option<Reply> {
        let rules = self.game.rules();
        if self.opening.look.is_some() || !rules.has_secrets() {
            return None;
        }
        let people: Vec<PlayerId> = rules.seats().filter(|seat| !self.bots.contains_key(seat)).collect();
        let before = self.viewer;
        self.viewer = match people[..] {
            [person] if !self.bots.is_empty() => Viewer::Player(person),
            _ => Viewer::Designer,
        };
        if self.viewer == before || self.viewer == Viewer::Designer {
            return None;
        }
        Some(Reply::advice(
            "You see only what your seat does; `look all` shows everything.",
            "You see only what your seat does; “See everything”, in the menu, shows the rest.",
        ))
    }

    /// Whether the host's view may be hiding something.
    pub fn hides_from_host(&self) -> bool {
        self.view(Role::Host).is_kept_in_the_dark()
    }

    /// Refuses a command that would show the host more than they have chosen to see.
    pub fn require_full_sight(&self, command: &str) -> Result<()> {
        if self.hides_from_host() {
            return Err(Failure::new(format!("`{command}` would show hidden cards; `look all` first")));
        }
        Ok(())
    }
}
