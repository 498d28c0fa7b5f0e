//! Everything that decides a batch's results. Shards belong together only if their settings are equal.

use super::chances::Chances;
use super::changed_cards::ChangedCards;
use super::judging::Judging;
use super::setup::Setup;
use super::version::Version;
use crate::library::is_same_value;
use fnv::FnvHasher;
use sandtable_engine::pack::{GameOption, Rules};
use sandtable_engine::playtest::{Batch, Contender, SeatedRules, Variant};
use sandtable_engine::state::PlayerId;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::hash::Hasher;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Study {
    Sim,
    Compare,
    /// `besides` names the other changes, which hold for every value of the subject.
    Sweep {
        subject: String,
        besides: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Settings {
    pub study: Study,
    pub game: String,
    pub name: String,
    /// Stands for the text of every file, the options, the line-ups and this program's version.
    pub fingerprint: String,
    pub seed: u64,
    pub games: u64,
    /// The bots in each seat, for each way that they sat.
    pub bots: Vec<Vec<String>>,
    /// Whether any of the bots tries to win.
    pub searches: bool,
    pub seats: Vec<String>,
    pub teams: usize,
    /// Whose score a comparison is about.
    pub side: String,
    /// What a game's length is counted in.
    pub unit: String,
    pub versions: Vec<Version>,
    /// The first release's shards lack these two.
    #[serde(default)]
    pub judging: Option<Judging>,
    #[serde(default)]
    pub changed: Vec<ChangedCards>,
    /// Whether `games` is only the most that a comparison plays. No shard is of such a batch.
    #[serde(skip)]
    pub is_until_sure: bool,
    /// The value that the subject of a sweep has now, if it has just one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub present: Option<String>,
    /// What `side` is called, if it was seated in every game so that the verdict would be about it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub challenger: Option<String>,
}

impl Settings {
    /// There is a label for each of the batch's variants.
    pub fn new(study: Study, batch: &Batch, labels: Vec<String>) -> Self {
        let seatings = &batch.variants[0].0;
        let rules = &seatings[0].rules;
        let mut bots: Vec<Vec<String>> =
            seatings.iter().map(|seated| seated.bots.iter().map(ToString::to_string).collect()).collect();
        bots.dedup();
        let teams: BTreeSet<usize> = rules.players.iter().map(|player| player.team).collect();
        let side = match &batch.contender {
            Contender::Seat(seat) => seat_label(seatings, *seat),
            Contender::Faction(name) | Contender::Lineup(name) => name.clone(),
        };
        let mut versions = Vec::new();
        for (label, variant) in labels.into_iter().zip(&batch.variants) {
            let mut version = Version::new(label, &variant.0[0].rules);
            version.chances = Chances::of(variant);
            version.setup = Some(Setup::of(variant));
            versions.push(version);
        }
        Settings {
            study,
            game: rules.id().to_owned(),
            name: rules.about.name.clone(),
            fingerprint: fingerprint(&batch.variants),
            seed: batch.seed,
            games: batch.games,
            bots,
            searches: seatings[0].bots.iter().any(|bot| bot.searches()),
            seats: rules.seats().map(|seat| seat_label(seatings, seat)).collect(),
            teams: teams.len(),
            side,
            unit: if rules.is_real_time() { "seconds" } else { "rounds" }.to_owned(),
            versions,
            judging: None,
            changed: Vec::new(),
            is_until_sure: false,
            present: None,
            challenger: None,
        }
    }

    /// Whether a version is that of a sweep's present value.
    pub fn is_present(&self, version: &Version) -> bool {
        self.present.as_ref().is_some_and(|present| is_same_value(present, &version.label))
    }
}

/// A seat, with its player's name if it has one that is the same however the line-ups are seated.
fn seat_label(seatings: &[SeatedRules], seat: PlayerId) -> String {
    let name = &seatings[0].rules[seat].name;
    if *name != seat.to_string() && seatings.iter().all(|seated| seated.rules[seat].name == *name) {
        format!("{seat} {name}")
    } else {
        seat.to_string()
    }
}

fn fingerprint(variants: &[Variant]) -> String {
    let mut hasher = FnvHasher::default();
    hash_text(&mut hasher, env!("CARGO_PKG_VERSION"));
    for seated in variants.iter().flat_map(|variant| &variant.0) {
        hash_rules(&mut hasher, &seated.rules);
    }
    format!("{:016x}", hasher.finish())
}

fn hash_rules(hasher: &mut FnvHasher, rules: &Rules) {
    // Paths differ from one machine to the next, so only texts count.
    for file in rules.bundle.packs.iter().flat_map(|pack| &pack.files) {
        hash_text(hasher, &file.text);
    }
    for option in &rules.options {
        hash_text(hasher, &GameOption::spell(&option.value));
    }
    for player in &rules.players {
        hash_text(hasher, player.lineup.map_or("", |lineup| rules.names.lineups.name(lineup)));
    }
}

/// Feeds a text, and a byte that no text holds to mark its end. These bytes are part of the shard format,
/// whereas those that `Hash` feeds may differ between machines and compilers.
fn hash_text(hasher: &mut FnvHasher, text: &str) {
    hasher.write(text.as_bytes());
    hasher.write(&[0xff]);
}
