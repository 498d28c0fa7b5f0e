//! What the Lab and Print panels ask. Their work itself is done by tasks.

use super::carried::CarriedFile;
use super::outcome::Outcome;
use crate::failure::{Failure, Result};
use crate::files::{decode, write_with_folders};
use crate::lab::Earlier;
use crate::library::{Extras, Opening, SaveFile};
use crate::session::{Session, differences};
use sandtable_engine::game::{Save, Start};
use sandtable_engine::pack::{Rules, WEIGHTS_FILE};
use sandtable_engine::playtest::judgement;
use sandtable_engine::text::normal;
use serde::{Deserialize, Serialize};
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
    /// As it is built in, with no packs.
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
    pub has_packs: bool,
    pub has_map: bool,
    pub factions: Vec<String>,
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

fn has_original(session: &Session) -> Result<bool> {
    let game = normal(&session.opening()?.game);
    Ok(session.library().as_built_in().games().iter().any(|known| normal(known) == game))
}

/// The built-in game, with those of the present options and line-ups that it knows.
fn original(session: &Session) -> Result<Arc<Rules>> {
    let Opening { game, extras, .. } = session.opening()?;
    if !has_original(session)? {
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
    Ok(TaskChoices {
        unplayable: rules.why_unplayable().map(|advice| format!("Bots cannot play this yet: {advice}")),
        has_original: has_original(session)?,
        has_packs: !session.opening()?.extras.packs.is_empty(),
        has_map: rules.has_map(),
        factions: rules.names.factions.iter().map(str::to_owned).collect(),
        factions_are_chosen: !rules.map.takes_lineups
            && rules.players.iter().any(|player| player.lineup.is_none()),
        decks,
    })
}
