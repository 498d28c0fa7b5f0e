//! What the Lab and Print panels ask. Their work itself is done by tasks.

use super::carried::CarriedFile;
use super::fielding::{army_of, named_factions};
use super::outcome::Outcome;
use crate::failure::{Failure, Result};
use crate::files::{decode, write_with_folders};
use crate::lab::Earlier;
use crate::library::{Extras, Opening, SaveFile};
use crate::session::{Session, differences};
use crate::show::cards::card_json;
use crate::tasks::origin::{copy_of, origin_of};
use sandtable_engine::game::{Save, Speaker, Start};
use sandtable_engine::pack::{Rules, WEIGHTS_FILE};
use sandtable_engine::playtest::judgement;
use sandtable_engine::state::{CardId, State};
use sandtable_engine::text::normal;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use std::path::Path;
use std::sync::Arc;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum LabAsk {
    /// Gives the [`TaskChoices`].
    Choices,
    /// Lists how the files differ from a version, a line for each difference.
    Differences { since: LabVersion },
    /// Gives a version as a save with no moves, for `compare --since`.
    Snapshot { of: LabVersion },
    /// Gives the `rivals` that a faction can be played against, now and in any earlier version, and the
    /// `obstacle` if it cannot be played itself.
    Rivals { faction: String, since: Option<LabVersion> },
    /// Gives the ids of the cards that are new since a version, or say something else.
    ChangedCards { since: LabVersion },
    /// Puts what `train` wrote where the game's weights belong, whatever its path.
    KeepWeights { file: CarriedFile },
}

/// A version of the open game.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "version", rename_all = "snake_case")]
pub enum LabVersion {
    /// The files as they are.
    Present,
    /// As it was when it was opened.
    Opened,
    /// As it is built in, or as it was copied from a built-in game, with no packs.
    Original,
    Saved {
        file: CarriedFile,
    },
}

/// What the open game lets a designer choose for a batch or a print.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TaskChoices {
    /// Why bots cannot play it, if they cannot.
    pub unplayable: Option<String>,
    pub has_original: bool,
    /// Whether that original is a built-in game of another name.
    pub is_a_copy: bool,
    pub has_packs: bool,
    pub has_map: bool,
    /// The id and the name of each.
    pub factions: Vec<(String, String)>,
    /// Whether factions are taken up in play, so that a faction's score is not just a seat's.
    pub factions_are_chosen: bool,
    /// The line-ups, and the piles that start with cards.
    pub decks: Vec<String>,
}

impl LabAsk {
    pub fn answer(self, session: &Session) -> Result<Outcome> {
        match self {
            LabAsk::Choices => Ok(Outcome::answer(choices(session)?)),
            LabAsk::Differences { since } => {
                let earlier = since.rules(session)?;
                let present = LabVersion::Present.rules(session)?;
                let mut lines = differences(&earlier, &present);
                // Teaching the bot is no edit to the game.
                lines.retain(|line| !line.contains(WEIGHTS_FILE));
                if earlier.bundle.lineups != present.bundle.lineups {
                    lines.push("the seats have other line-ups".to_owned());
                }
                Ok(Outcome::answer(lines))
            }
            LabAsk::Snapshot { of } => {
                let rules = of.rules(session)?;
                let Opening { game, extras, .. } = session.opening()?;
                let save = Save::of_commands(&rules, Start::default(), Vec::new(), None);
                let text = SaveFile::new(save, game, extras).text()?;
                Ok(Outcome::answer(CarriedFile::new("earlier.sandtable", text.as_bytes())))
            }
            LabAsk::Rivals { faction, since } => rivals(session, &faction, since).map(Outcome::answer),
            LabAsk::ChangedCards { since } => {
                let earlier = since.rules(session)?;
                let present = LabVersion::Present.rules(session)?;
                Ok(Outcome::answer(changed_cards(&earlier, &present)))
            }
            LabAsk::KeepWeights { file } => keep_weights(session, &file),
        }
    }
}

impl LabVersion {
    fn rules(&self, session: &Session) -> Result<Arc<Rules>> {
        let library = session.library();
        let Opening { game, extras, .. } = session.opening()?;
        match self {
            LabVersion::Present => library.load(game, extras),
            LabVersion::Opened => session.rules_when_opened(),
            LabVersion::Original => original(session),
            LabVersion::Saved { file } => {
                let path = Path::new(&file.path);
                let save = SaveFile::parse(&decode(&file.bytes()?), path)?;
                Earlier::of_save(&save, path, session.game()?.latest_rules())?.rules(library, extras, None)
            }
        }
    }
}

fn keep_weights(session: &Session, file: &CarriedFile) -> Result<Outcome> {
    let draft = session.draft("Teaching the bot")?;
    let library = &draft.library;
    let untaught = library.load(&draft.game, &draft.extras)?;
    write_with_folders(library.host(), &library.place_for_weights(&untaught)?, file.bytes()?)?;
    // A game loads even with damaged weights.
    judgement(&library.load(&draft.game, &draft.extras)?)?;
    Ok(Outcome::revise(draft, ()))
}

fn rivals(session: &Session, faction: &str, since: Option<LabVersion>) -> Result<Json> {
    let library = session.library();
    let present = LabVersion::Present.rules(session)?;
    let earlier = since.map(|version| version.rules(session)).transpose()?;
    let obstacle_to = |id: &str| -> Option<String> {
        if let Err(why) = army_of(library, &present, present.names.factions.get(id)?) {
            return Some(format!("it cannot start a game yet: {why}"));
        }
        let earlier = earlier.as_ref()?;
        let Some(number) = earlier.names.factions.get(id) else {
            return Some("the earlier version does not have it".to_owned());
        };
        let why = army_of(library, earlier, number).err()?;
        Some(format!("it could not start a game in the earlier version: {why}"))
    };
    let factions = &present.names.factions;
    let faction = factions.name(factions.find(faction, None)?);
    let rivals: Vec<&str> =
        factions.iter().filter(|&id| id != faction && obstacle_to(id).is_none()).collect();
    Ok(json!({ "rivals": rivals, "obstacle": obstacle_to(faction) }))
}

fn changed_cards(earlier: &Rules, present: &Rules) -> Vec<String> {
    let state_then = State::new(earlier, 0);
    let state_now = State::new(present, 0);
    let wording = |rules: &Rules, state: &State, card: CardId| {
        let mut fields = card_json(Speaker::new(rules, state), card);
        fields["set_by"] = Json::Null;
        fields["picture"] = json!(rules.printing(&rules[card]).picture.map(|name| name.text));
        fields
    };
    let mut changed = Vec::new();
    for card in present.card_ids() {
        let id = present.names.cards.shortest(card.index());
        let then = earlier.lookup(None).card(id).ok().map(|old| wording(earlier, &state_then, old));
        if then != Some(wording(present, &state_now, card)) {
            changed.push(id.to_owned());
        }
    }
    changed
}

fn is_built_in(session: &Session, game: &str) -> bool {
    session.library().as_built_in().games().iter().any(|known| normal(known) == normal(game))
}

/// The built-in game that the open one is a copy of.
fn copied_game(session: &Session) -> Result<Option<String>> {
    let origin = origin_of(&session.game()?.latest_rules().bundle.packs[0]);
    Ok(origin.filter(|game| is_built_in(session, game)).map(str::to_owned))
}

fn original(session: &Session) -> Result<Arc<Rules>> {
    let Some(origin) = copied_game(session)? else { return built_in(session, &session.opening()?.game) };
    let library = session.library();
    let name = &session.game()?.latest_rules().bundle.packs[0].name;
    let mut bundle = built_in(session, &origin)?.bundle.clone();
    bundle.packs[0] = copy_of(library, bundle.packs[0].clone(), name);
    Ok(library.compile(bundle)?)
}

/// A built-in game, with those of the present options and line-ups that it knows.
fn built_in(session: &Session, game: &str) -> Result<Arc<Rules>> {
    let extras = &session.opening()?.extras;
    if !is_built_in(session, game) {
        return Err(Failure::new(format!("{game} is not one of the built-in games")));
    }
    let library = session.library().as_built_in();
    let plain = library.load(game, &Extras::default())?;
    let names = &plain.names;
    let mut known =
        Extras { options: extras.all_options(), lineups: extras.lineups.clone(), ..Extras::default() };
    known.options.retain(|(name, _)| name == "players" || names.options.get(&normal(name)).is_some());
    known.lineups.retain(|(_, name)| {
        let name = normal(name);
        names.lineups.get(&name).is_some() || names.factions.get(&name).is_some()
    });
    if known == Extras::default() { Ok(plain) } else { library.load(game, &known) }
}

fn choices(session: &Session) -> Result<TaskChoices> {
    let rules = session.game()?.latest_rules();
    let mut decks: Vec<String> = rules.names.lineups.iter().map(str::to_owned).collect();
    for (name, pile) in rules.names.piles.iter().zip(&rules.piles) {
        if !pile.cards.is_empty() && !decks.iter().any(|deck| deck == name) {
            decks.push(name.to_owned());
        }
    }
    let is_a_copy = copied_game(session)?.is_some();
    Ok(TaskChoices {
        unplayable: rules.why_unplayable().map(|advice| format!("Bots cannot play this yet: {advice}")),
        has_original: is_a_copy || is_built_in(session, &session.opening()?.game),
        is_a_copy,
        has_packs: !session.opening()?.extras.packs.is_empty(),
        has_map: rules.has_map(),
        factions: named_factions(rules),
        factions_are_chosen: !rules.map.takes_lineups
            && rules.players.iter().any(|player| player.lineup.is_none()),
        decks,
    })
}
