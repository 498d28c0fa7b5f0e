//! Opens games, and changes the rules under one that is running.

use super::{Line, Reply, Session, Workbench};
use crate::failure::{Failure, Result};
use crate::files::{existing, shown};
use crate::library::{Extras, pair, whole_game};
use crate::view::{cards, plain, table, text_with_rules, wrap};
use crate::watch;
use clap::Parser;
use sandtable_engine::game::{Game, Speaker, Start, load};
use sandtable_engine::pack::{Bundle, GameOption, Rules};
use sandtable_engine::playtest::Bot;
use sandtable_engine::state::{State, Viewer};
use sandtable_engine::text::normal;
use serde_json::{Value as Json, json};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A game to open, and how.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Opening {
    pub game: String,
    #[command(flatten)]
    pub extras: Extras,
    /// Decides the dice
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Starts in p1's first phase, with no tokens and no set-up
    #[arg(long)]
    pub blank: bool,
    /// Hands a seat to a bot
    #[arg(long = "bot", value_name = "SEAT=BOT", value_parser = pair)]
    pub bots: Vec<(String, String)>,
    /// Shows only what a seat can see; or all, turn or onlooker
    #[arg(long, value_name = "SEAT")]
    pub look: Option<String>,
}

#[derive(Parser)]
#[command(name = "game", no_binary_name = true, disable_help_flag = true)]
struct GameCommand {
    #[command(flatten)]
    opening: Opening,
}

impl Workbench {
    pub fn games(&mut self) -> Result<Reply> {
        let row = |name: &String| {
            let about = self
                .library
                .load(name, &Extras::default())
                .map(|rules| format!("{}. {}", rules.about.name, rules.about.text));
            vec![
                name.clone(),
                about.unwrap_or_else(|_| format!("(has mistakes; `sandtable check {name}` lists them)")),
            ]
        };
        let games = self.library.games();
        Ok(Reply::new(json!(games), table(&games.iter().map(row).collect::<Vec<_>>())))
    }

    /// The name or path that the game was opened by.
    pub(crate) fn opened_by(&self) -> String {
        self.session.as_ref().map(|session| session.opening.game.clone()).unwrap_or_default()
    }

    /// A path as a command gives it: beside the scenario if it is there, and otherwise as it stands.
    fn locate(&self, path: PathBuf) -> PathBuf {
        let beside = |folder: &PathBuf| {
            if path == Path::new(".") && folder.is_file() { folder.clone() } else { folder.join(&path) }
        };
        self.folder.as_ref().map(beside).and_then(|beside| existing(&beside)).unwrap_or(path)
    }

    pub(super) fn open_command(&mut self, line: &Line<'_>) -> Result<Reply> {
        let complaint = |error: clap::Error| {
            Failure::new(
                error.to_string().lines().next().unwrap_or("").trim_start_matches("error: ").to_owned(),
            )
        };
        let mut opening = GameCommand::try_parse_from(&line.words).map_err(complaint)?.opening;
        if self.library.games().iter().all(|known| normal(known) != normal(&opening.game)) {
            // A scenario in a zip may be of the game that is zipped with it.
            let zip = self.folder.clone().filter(|zip| zip.is_file() && matches!(whole_game(zip), Ok(Some(game)) if normal(&game.name) == normal(&opening.game)));
            opening.game = shown(&zip.unwrap_or_else(|| self.locate(opening.game.clone().into())));
        }
        opening.extras.packs = opening.extras.packs.into_iter().map(|path| self.locate(path)).collect();
        opening.extras.packs.extend(self.always.packs.clone());
        opening.extras.options.extend(self.always.options.clone());
        opening.extras.players = self.always.players.clone().or(opening.extras.players);
        self.open(opening)
    }

    pub fn open(&mut self, opening: Opening) -> Result<Reply> {
        let rules = self.library.load(&opening.game, &opening.extras)?;
        self.begin(rules, opening)
    }

    fn begin(&mut self, rules: Arc<Rules>, opening: Opening) -> Result<Reply> {
        let bot = |(seat, name): &(String, String)| Ok((rules.find_player(seat)?, Bot::parse(name)?));
        let bots = opening.bots.iter().map(bot).collect::<Result<BTreeMap<_, _>>>()?;
        let is_seed_chosen = opening.seed.is_some();
        let seed =
            opening.seed.unwrap_or_else(|| if self.is_at_table { super::fresh_seed() } else { self.seed });
        let (game, log) =
            Game::new(Arc::clone(&rules), Start { seed, blank: opening.blank }, watch::limits())?;
        let (look, before) = (opening.look.clone(), self.session.take());
        self.session = Some(Session {
            is_seed_chosen,
            ..Session::new(game, Opening { seed: Some(seed), ..opening }, bots)
        });
        if let Some(Err(failure)) = look.map(|word| self.look_as(&word)) {
            self.session = before;
            return Err(failure);
        }
        let looking = self.look_as_the_person();
        let log = if self.game()?.is_kept_in_the_dark() { self.game()?.last_log()? } else { log };
        let warnings = crate::library::warnings(&rules);
        let heading = format!("{} (seed {seed})", self.paint.bold(&rules.about.name));
        let reply = Reply::new(json!({ "game": rules.id(), "seed": seed }), warnings.unwrap_or_default())
            .followed_by([heading])
            .followed_by(looking)
            .followed_by(log.told());
        (self.last_log, self.reopened, self.games_opened) = (log, true, self.games_opened + 1);
        Ok(reply.followed_by(self.answer_with_bots()).changed())
    }

    /// Starts again under the files as they now are, or if they will not load, the rules in force.
    pub(super) fn restart(&mut self) -> Result<Reply> {
        let (is_at_table, session) = (self.is_at_table, self.session()?);
        let (mut opening, rules) = (session.opening.clone(), Arc::clone(session.game.latest_rules()));
        opening.seed = opening.seed.filter(|_| session.is_seed_chosen || !is_at_table);
        match self.library.load(&opening.game, &opening.extras) {
            Ok(fresh) => self.begin(fresh, opening),
            Err(_) => Ok(self.begin(rules, opening)?.followed_by([
                "The files on disk do not load, so the rules are as they were; `reload` says why.".to_owned(),
            ])),
        }
    }

    /// The game's files as they now are on disk.
    pub(crate) fn files(&mut self) -> Result<Bundle> {
        let opening = self.session()?.opening.clone();
        self.library.bundle(&opening.game, &opening.extras)
    }

    pub(crate) fn reload(&mut self) -> Result<Reply> {
        self.change(|_| {})
    }

    pub(super) fn with(&mut self, line: &Line<'_>) -> Result<Reply> {
        let pack = self.locate(line.words.join(" ").into());
        self.change(|extras| extras.packs.push(pack))
    }

    pub(super) fn option(&mut self, line: &Line<'_>) -> Result<Reply> {
        let words: Vec<&str> =
            line.words.iter().flat_map(|word| word.split('=')).filter(|word| !word.is_empty()).collect();
        if let [name, value] = words[..] {
            return self.change(|extras| {
                extras.options.retain(|(known, _)| normal(known) != normal(name));
                extras.options.push((name.to_owned(), value.to_owned()));
            });
        }
        let (paint, game) = (self.paint, self.game()?);
        let rules = game.rules();
        let only = words.first().map(|name| rules.names.options.find(name, None)).transpose()?;
        let options = || {
            rules
                .options
                .iter()
                .enumerate()
                .filter(|(index, _)| only.is_none_or(|only| only == *index))
                .map(|(_, option)| option)
        };
        let describe = |option: &GameOption| {
            let values = option
                .values
                .iter()
                .map(GameOption::spell)
                .chain(option.any_number.then(|| "or any number".to_owned()));
            let values = paint.dim(&format!("({})", values.collect::<Vec<_>>().join(", ")));
            format!(
                "{} = {}  {values}\n{}",
                paint.bold(&option.about.name),
                GameOption::spell(&option.value),
                wrap(&text_with_rules(&option.about), 4)
            )
        };
        let values: Json = options()
            .map(|option| (option.about.name.clone(), crate::view::to_json(game.speaker(), &option.value)))
            .collect();
        Ok(Reply::new(values, options().map(describe).collect::<Vec<_>>().join("\n")))
    }

    /// Reads the files again with other extras, and goes on under the result.
    fn change(&mut self, edit: impl FnOnce(&mut Extras)) -> Result<Reply> {
        let mut opening = self.session()?.opening.clone();
        edit(&mut opening.extras);
        let rules = load(self.library.bundle(&opening.game, &opening.extras)?)?;
        let session = self.session()?;
        let mut changes = differences(session.game.latest_rules(), &rules);
        changes.extend(ground_changed(&session.game, &rules));
        if changes.is_empty() {
            return Ok(Reply::new(json!([]), "Nothing has changed."));
        }
        let in_force = session.game.change_rules(Arc::clone(&rules))?;
        // The new rules may have fewer seats.
        session.bots.retain(|seat, _| seat.index() < rules.players.len());
        opening.bots.retain(|(seat, _)| rules.player(seat).is_some());
        opening.look =
            opening.look.filter(|_| session.game.viewer() != Viewer::Onlooker || session.follows_turn);
        (session.opening, self.reopened) = (opening, true);
        let warnings = crate::library::warnings(&rules);
        let waiting =
            (!in_force).then(|| "This takes effect once no window is open, or on `restart`.".to_owned());
        Ok(Reply::new(json!(changes), warnings.unwrap_or_default()).followed_by(changes).followed_by(waiting))
    }
}

/// The tokens that a changed map leaves on other ground. Only the game knows whether that is allowed.
fn ground_changed(game: &Game, new: &Rules) -> Vec<String> {
    let (old, tokens) = (game.rules(), &game.state().tokens);
    let changed = |cell| {
        let (token, now) = (tokens.top(cell)?, new.map.symbol(new.board.parse(&old.board.name(cell))?));
        let name = || game.speaker().describe(&token.into());
        (now != old.map.symbol(cell)).then(|| {
            format!("{} stays where it is, now on `{now}` instead of `{}`", name(), old.map.symbol(cell))
        })
    };
    old.board.all().iter().filter_map(changed).collect()
}

/// How two sets of rules differ: cards and options figure by figure, anything else by its file.
pub(super) fn differences(old: &Rules, new: &Rules) -> Vec<String> {
    let figures = |rules: &Rules| {
        let state = State::new(rules, 0);
        let Json::Object(cards) =
            cards::cards_json(Speaker::new(rules, &state), &rules.card_ids().collect::<Vec<_>>())
        else {
            return Default::default();
        };
        let options: Json = rules
            .options
            .iter()
            .map(|option| (option.about.name.clone(), GameOption::spell(&option.value)))
            .collect();
        cards.into_iter().chain([("option".to_owned(), options)]).collect::<BTreeMap<String, Json>>()
    };
    let (before, after, mut changes) = (figures(old), figures(new), Vec::new());
    for id in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
        match (before.get(id).and_then(Json::as_object), after.get(id).and_then(Json::as_object)) {
            (Some(was), Some(is)) => {
                let keys = was
                    .keys()
                    .chain(is.keys())
                    .filter(|key| *key != "set_by" && was.get(*key) != is.get(*key))
                    .collect::<BTreeSet<_>>();
                let value = |card: &serde_json::Map<String, Json>, key: &str| {
                    plain(card.get(key).unwrap_or(&Json::Null))
                };
                changes.extend(
                    keys.into_iter()
                        .map(|key| format!("{id}.{key} {} -> {}", value(was, key), value(is, key))),
                );
            }
            (None, _) => changes.push(format!("{id} is a new card")),
            (_, None) => changes.push(format!("{id} is no longer a card")),
        }
    }
    let files = |rules: &Rules| {
        rules
            .bundle
            .packs
            .iter()
            .flat_map(|pack| pack.files.clone())
            .map(|file| (file.path, file.text))
            .collect::<BTreeMap<_, _>>()
    };
    let (before, after) = (files(old), files(new));
    for path in before
        .keys()
        .chain(after.keys())
        .filter(|path| before.get(*path) != after.get(*path))
        .collect::<BTreeSet<_>>()
    {
        changes.push(format!(
            "{path} {}",
            if !after.contains_key(path) {
                "is gone"
            } else if before.contains_key(path) {
                "has changed"
            } else {
                "is new"
            }
        ));
    }
    changes
}
