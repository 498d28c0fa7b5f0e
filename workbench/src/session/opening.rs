//! Opens games, and starts them again.

use super::open_game::OpenGame;
use super::state::Session;
use crate::commands::Role;
use crate::failure::Result;
use crate::files::{existing, shown};
use crate::host::Host;
use crate::library::{Opening, warnings, whole_game};
use crate::reply::Reply;
use crate::show::Paint;
use sandtable_engine::game::{Game, Start};
use sandtable_engine::pack::Rules;
use sandtable_engine::playtest::Bot;
use sandtable_engine::text::normal;
use serde_json::json;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A seed for people, who want new dice each time. One that could be guessed would give away the decks.
pub fn fresh_seed(host: &dyn Host) -> u64 {
    let mut bytes = [0; 8];
    match host.entropy(&mut bytes) {
        Ok(()) => u64::from_le_bytes(bytes) >> 16,
        Err(_) => host.now().subsec_nanos().into(),
    }
}

impl Session {
    /// A path as a command gives it: beside the scenario if it is there, and otherwise as it stands.
    pub(super) fn locate(&self, path: PathBuf) -> PathBuf {
        let Some(scenario) = &self.settings.scenario else { return path };
        let host = self.library.host();
        let is_own_zip = path == Path::new(".") && host.is_file(&scenario.folder);
        let beside = if is_own_zip { scenario.folder.clone() } else { scenario.folder.join(&path) };
        existing(host, &beside).unwrap_or(path)
    }

    /// The path of a game that the library has no name for.
    fn locate_game(&self, name: &str) -> PathBuf {
        let host = self.library.host();
        // A scenario in a zip may be of the game that is zipped with it.
        if let Some(scenario) = &self.settings.scenario
            && host.is_file(&scenario.folder)
            && let Ok(Some(game)) = whole_game(host, &scenario.folder)
            && normal(&game.name) == normal(name)
        {
            return scenario.folder.clone();
        }
        self.locate(name.into())
    }

    /// The command `game`.
    pub(super) fn open_named(&mut self, mut opening: Opening, paint: Paint) -> Result<Reply> {
        if self.library.games().iter().all(|known| normal(known) != normal(&opening.game)) {
            opening.game = shown(&self.locate_game(&opening.game));
        }
        let extras = &mut opening.extras;
        extras.packs = extras.packs.drain(..).map(|path| self.locate(path)).collect();
        if let Some(scenario) = &self.settings.scenario {
            extras.packs.extend(scenario.extras.packs.clone());
            extras.options.extend(scenario.extras.options.clone());
            extras.changes.extend(scenario.extras.changes.clone());
            extras.encoding = extras.encoding.take().or_else(|| scenario.extras.encoding.clone());
            extras.players = scenario.extras.players.clone().or(extras.players.take());
        }
        self.open_game(opening, paint)
    }

    pub(super) fn open_game(&mut self, opening: Opening, paint: Paint) -> Result<Reply> {
        let rules = self.library.load(&opening.game, &opening.extras)?;
        self.begin(&rules, opening, paint)
    }

    pub(super) fn open_at_table(&mut self, mut opening: Opening) -> Result<Reply> {
        let rules = self.library.load(&opening.game, &opening.extras)?;
        opening.look = opening.look_at_a_table(Some(&*rules));
        self.begin(&rules, opening, self.settings.paint)
    }

    /// Starts again under the files as they now are, or if they will not load, the rules in force.
    pub(super) fn restart(&mut self, paint: Paint) -> Result<Reply> {
        let open = self.opened()?;
        let mut opening = open.opening.clone();
        opening.extras.clone_from(open.present_extras());
        if self.has_table && !open.is_seed_chosen {
            opening.seed = None;
        }
        if let Ok(rules) = self.library.load(&opening.game, &opening.extras) {
            return self.begin(&rules, opening, paint);
        }
        self.library.unless_interrupted()?;
        let rules = Arc::clone(open.game.latest_rules());
        let follows_files = open.follows_files;
        let caveat = "The files on disk do not load, so the rules are as they were; `reload` says why.";
        let reply = self.begin(&rules, opening, paint)?;
        self.opened_mut()?.follows_files = follows_files;
        Ok(reply.followed_by([caveat.to_owned()]))
    }

    pub(super) fn begin(&mut self, rules: &Arc<Rules>, opening: Opening, paint: Paint) -> Result<Reply> {
        let mut bots = BTreeMap::new();
        for (seat, name) in &opening.bots {
            bots.insert(rules.find_player(seat)?, Bot::parse(name)?);
        }
        let seed = match opening.seed {
            Some(seed) => seed,
            None if self.has_table => fresh_seed(self.library.host()),
            None => self.settings.seed,
        };
        // A game of cards alone has nothing to set up, but its cards can be asked about and reloaded.
        let unplayable = rules.why_unplayable().map(|advice| format!("note: {advice}"));
        let start = Start { seed, blank: opening.blank || unplayable.is_some() };
        let (game, mut log) = Game::new(Arc::clone(rules), start, self.library.host().watch())?;
        let mut open = OpenGame::new(game, Opening { seed: Some(seed), ..opening.clone() }, bots);
        open.is_seed_chosen = opening.seed.is_some();
        if let Some(word) = &opening.look {
            open.look_as(word)?;
        }
        let looking = open.look_as_the_person();
        if open.hides_from_host() {
            log = open.game.last_log(open.viewer)?;
        }

        let reply =
            Reply::new(json!({ "game": rules.id(), "seed": seed }), warnings(rules).unwrap_or_default())
                .followed_by([format!("{} (seed {seed})", paint.bold(&rules.about.name))])
                .followed_by(unplayable)
                .followed_by_replies(looking)
                .followed_by(log.sentences());
        self.last_log = Some(log);
        self.install(open)?;
        Ok(self.conclude(Role::Host, reply))
    }

    /// Puts a game in the place of the one that was open, which is set aside.
    pub(super) fn install(&mut self, open: OpenGame) -> Result<()> {
        self.set_aside(self.departing_game());
        if self.opened_by() != Some(&open.opening.game) {
            self.revisions.done.clear();
            self.revisions.undone.clear();
            self.revisions.first_rules = Some(Arc::clone(open.game.latest_rules()));
        }
        self.open = Some(open);
        self.games_opened += 1;
        self.watch_files_afresh();
        self.rebase_clock()?;
        if self.has_table {
            self.hold_clock();
        }
        Ok(())
    }
}
