//! What a batch came to, with all that is needed to present it.

use super::checks::Checks;
use super::plan::Plan;
use super::provenance::Provenance;
use super::settings::Settings;
use super::version::Version;
use crate::host::FrontEnd;
use sandtable_engine::playtest::Tally;
use serde::{Deserialize, Serialize};

/// The newest shard format that this release reads, and the one that it writes.
pub(super) const SHARD_FORMAT: u64 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Results {
    /// The format's version. The name also marks the file as ours.
    sandtable_shard: u64,
    #[serde(rename = "setup")]
    pub(super) settings: Settings,
    /// Which share of the games these are, from 1, and of how many.
    pub(super) part: (u64, u64),
    pub(super) interrupted: bool,
    pub(super) seconds: f64,
    /// One for each version of the rules.
    pub tallies: Vec<Tally>,
    /// `None` if none was played.
    #[serde(skip)]
    pub(super) checks: Option<Checks>,
    /// `None` unless the games were read from saves.
    #[serde(skip)]
    pub(super) saves: Option<Provenance>,
    /// The name or path that was typed for the game. A shard leaves it out, as it differs between machines.
    #[serde(skip)]
    opened_by: Option<String>,
    /// What its sentences are worded for.
    #[serde(skip)]
    pub(super) front_end: FrontEnd,
}

impl Results {
    pub fn new(plan: &Plan, tallies: Vec<Tally>, seconds: f64) -> Self {
        Results {
            sandtable_shard: SHARD_FORMAT,
            settings: plan.settings.clone(),
            part: plan.batch.shard,
            interrupted: !plan.is_played_out(&tallies),
            seconds,
            tallies,
            checks: None,
            saves: None,
            opened_by: Some(plan.game.clone()),
            front_end: FrontEnd::Terminal,
        }
    }

    pub(super) fn of_saves(settings: Settings, tally: Tally, seconds: f64, saves: Provenance) -> Self {
        Results {
            sandtable_shard: SHARD_FORMAT,
            interrupted: tally.games < settings.games,
            settings,
            part: (1, 1),
            seconds,
            tallies: vec![tally],
            saves: Some(saves),
            opened_by: None,
            front_end: FrontEnd::Terminal,
            checks: None,
        }
    }

    pub(super) fn worded_for(self, front_end: FrontEnd) -> Self {
        Results { front_end, ..self }
    }

    /// The command that trains this game's bot, in backticks.
    pub(super) fn train_command(&self) -> String {
        let game = self.opened_by.as_ref().unwrap_or(&self.settings.game);
        if game.contains(' ') {
            format!("`sandtable train \"{game}\"`")
        } else {
            format!("`sandtable train {game}`")
        }
    }

    /// A number of games to play, as it is asked for.
    pub(super) fn games_to_ask_for(&self, games: u64) -> String {
        self.front_end.choose(format!("--games {games}"), format!("{games} games"))
    }

    /// Each version of the rules, with its tally.
    pub(super) fn versions(&self) -> impl Iterator<Item = (&Version, &Tally)> {
        self.settings.versions.iter().zip(&self.tallies)
    }

    /// A side's score in an even game. A team with no opponent is then beaten half the time.
    pub(super) fn even_score(&self) -> f64 {
        1.0 / self.settings.teams.max(2) as f64
    }
}
