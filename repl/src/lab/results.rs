//! A batch's results with the names that they need, so that shards can be merged without the game's files.

use super::plan::{Plan, Seating};
use crate::failure::{Failure, Result};
use crate::files::read_text;
use sandtable_engine::board::Shape;
use sandtable_engine::pack::{About, Rules};
use sandtable_engine::playtest::{Arm, Tally};

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hasher;
use std::path::{Path, PathBuf};

/// The newest shard format that this release reads.
const FORMAT: u64 = 1;
const LARGEST_SHARD: usize = 64 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Study {
    Sim,
    Compare,
    Sweep { subject: String, besides: String },
}

/// A card, trait or action.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Thing {
    pub id: String,
    pub name: String,
    pub text: String,
    /// For a card, its kind and the number of the trait written on it.
    pub kind: String,
    pub own_trait: Option<u32>,
}

/// One version of the rules. Its things go by their numbers in a [`Tally`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Version {
    pub label: String,
    pub cards: BTreeMap<u32, Thing>,
    pub traits: BTreeMap<u32, Thing>,
    pub actions: BTreeMap<u32, Thing>,
    pub is_hex: bool,
    /// Each cell's number, name, and place as it is drawn.
    pub cells: Vec<(usize, String, i32, i32)>,
}

impl Version {
    pub fn new(label: String, rules: &Rules) -> Self {
        let thing = |id: &str, about: &About| Thing {
            id: id.to_owned(),
            name: about.name.clone(),
            text: about.text.clone(),
            kind: String::new(),
            own_trait: None,
        };
        let card = |id: sandtable_engine::state::CardId| Thing {
            kind: rules.names.kinds.name(rules[id].kind).to_owned(),
            own_trait: rules[id].own_trait.map(|own| own.index() as u32),
            ..thing(rules.names.cards.shortest(id.index()), &rules[id].about)
        };
        let is_back = |id| rules.kinds.iter().any(|kind| kind.back == id);
        let traits = rules.traits.iter().enumerate().filter(|(_, it)| it.is_listable());
        let actions = rules.actions.iter().zip(0..).map(|(it, at)| (at, thing(&it.about.name, &it.about)));
        let (board, drawn) = (&rules.board, |cell| rules.board.drawn(cell));
        Version {
            label,
            cards: rules
                .card_ids()
                .filter(|&id| !is_back(id))
                .map(|id| (id.index() as u32, card(id)))
                .collect(),
            traits: traits
                .map(|(at, it)| (at as u32, thing(rules.names.traits.shortest(at), &it.about)))
                .collect(),
            actions: actions.collect(),
            is_hex: board.shape() == Shape::Hex,
            cells: board
                .all()
                .iter()
                .map(|it| (it.index(), board.name(it), drawn(it).x, drawn(it).y))
                .collect(),
        }
    }
}

/// Everything that decides a batch's results.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Setup {
    pub study: Study,
    pub game: String,
    pub name: String,
    /// Stands for the text of every file, the options, the line-ups and this program's version.
    pub fingerprint: String,
    pub seed: u64,
    pub games: u64,
    /// The bots in each seat, for each way that they sat.
    pub bots: Vec<Vec<String>>,
    pub searches: bool,
    pub seats: Vec<String>,
    pub teams: usize,
    /// Whose score a comparison is about.
    pub side: String,
    /// What a game's length is counted in.
    pub unit: String,
    pub versions: Vec<Version>,
}

fn fingerprint(arms: &[Arm]) -> String {
    let mut hasher = fnv::FnvHasher::default();
    let mut write = |text: &str| hasher.write(&[text.as_bytes(), &[0xff]].concat());
    write(env!("CARGO_PKG_VERSION"));
    for rules in arms.iter().flat_map(|arm| &arm.0).map(|table| &table.rules) {
        // Paths differ from one machine to the next, so only texts count.
        rules.bundle.packs.iter().flat_map(|pack| &pack.files).for_each(|file| write(&file.text));
        rules
            .options
            .iter()
            .for_each(|option| write(&sandtable_engine::pack::GameOption::spell(&option.value)));
        rules
            .players
            .iter()
            .for_each(|seat| write(seat.lineup.map_or("", |at| rules.names.lineups.name(at))));
    }
    format!("{:016x}", hasher.finish())
}

impl Setup {
    pub fn new(study: Study, seating: &Seating, arms: &[Arm], versions: Vec<Version>, side: String) -> Self {
        let (tables, rules) = (&arms[0].0, &arms[0].0[0].rules);
        let mut bots: Vec<Vec<String>> =
            tables.iter().map(|table| table.bots.iter().map(ToString::to_string).collect()).collect();
        bots.dedup();
        Setup {
            study,
            game: rules.id().to_owned(),
            name: rules.about.name.clone(),
            fingerprint: fingerprint(arms),
            seed: seating.seed,
            games: seating.games,
            bots,
            searches: tables[0].bots.iter().any(|bot| bot.searches()),
            seats: rules.seats().map(|seat| format!("{seat} {}", rules[seat].name)).collect(),
            teams: rules.players.iter().map(|player| player.team).collect::<BTreeSet<_>>().len(),
            side,
            unit: if rules.is_real_time() { "seconds" } else { "rounds" }.to_owned(),
            versions,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Results {
    /// The format's version. The name also marks the file as ours.
    sandtable_shard: u64,
    pub(super) setup: Setup,
    /// Which share of the games these are, from 1, and of how many.
    pub(super) part: (u64, u64),
    pub(super) interrupted: bool,
    pub(super) seconds: f64,
    /// One for each version of the rules.
    pub tallies: Vec<Tally>,
}

impl Results {
    pub fn new(plan: &Plan, tallies: Vec<Tally>, seconds: f64) -> Self {
        let (numbers, setup, part) = (plan.batch.numbers(), plan.setup.clone(), plan.batch.shard);
        let interrupted = tallies[0].games < numbers.end - numbers.start;
        Results { sandtable_shard: FORMAT, setup, part, interrupted, seconds, tallies }
    }

    fn read(path: &Path) -> Result<Results> {
        let foreign = || Failure::file(path, "this is not a whole shard; `--shard I/N > FILE` writes one");
        let mut whole: Json =
            serde_json::from_str(&read_text(path, LARGEST_SHARD)?).map_err(|_| foreign())?;
        let shard = whole.get_mut("shard").map(Json::take).ok_or_else(foreign)?;
        if let Some(format) = shard["sandtable_shard"].as_u64().filter(|&format| format > FORMAT) {
            let why = format!(
                "this shard is in format {format}, and this Sandtable reads up to {FORMAT}; upgrade it"
            );
            return Err(Failure::file(path, why));
        }
        let damaged =
            |why: &dyn std::fmt::Display| Failure::file(path, format!("this shard is damaged: {why}"));
        let is_altered = whole["checksum"] != checksum(&shard);
        let results: Results = serde_json::from_value(shard).map_err(|error| damaged(&error))?;
        if is_altered { Err(damaged(&"its figures do not match its checksum")) } else { Ok(results) }
    }

    /// What `merge` reads: the shard, and a checksum that shows whether it was edited.
    pub(super) fn stored(&self) -> [(&'static str, Json); 2] {
        let shard = serde_json::to_value(self).unwrap_or_default();
        [("checksum", checksum(&shard).into()), ("shard", shard)]
    }

    /// The whole batch, from every one of its shards.
    pub fn merge(paths: &[PathBuf]) -> Result<Results> {
        let (mut whole, mut parts) = (None::<Results>, BTreeMap::new());
        for path in paths {
            let shard = Results::read(path)?;
            let (first, (part, count)) = (whole.as_ref().unwrap_or(&shard), shard.part);
            let other = paths[0].display();
            let fault = if shard.setup.fingerprint != first.setup.fingerprint {
                format!("this was played under other rules than {other}, or by another version of Sandtable")
            } else if shard.setup != first.setup || count != first.part.1 {
                format!(
                    "this is of another batch than {other}: its seed, games, bots, side or shard count differ"
                )
            } else if shard.interrupted {
                format!("shard {part}/{count} was interrupted; play it again")
            } else if let Some(twin) = parts.insert(part, path) {
                format!("this is shard {part}/{count}, and so is {}", twin.display())
            } else {
                match &mut whole {
                    None => whole = Some(shard),
                    Some(whole) => {
                        whole.seconds += shard.seconds;
                        whole.tallies.iter_mut().zip(shard.tallies).for_each(|(all, more)| all.merge(more));
                    }
                }
                continue;
            };
            return Err(Failure::file(path, fault));
        }
        let whole = whole.ok_or_else(|| Failure::new("name the shards to merge"))?;
        let count = whole.part.1;
        match (1..=count).find(|part| !parts.contains_key(part)) {
            Some(part) => {
                Err(Failure::new(format!("shard {part}/{count} is missing; `merge` needs all {count}")))
            }
            None => Ok(Results { part: (1, 1), ..whole }),
        }
    }
}

/// Covers everything but the time taken, which as a fraction may not be read back bit for bit.
fn checksum(shard: &Json) -> String {
    let mut hasher = fnv::FnvHasher::default();
    for key in ["setup", "part", "interrupted", "tallies"] {
        // Other tools may order the keys, and reading a file turns no-break spaces into plain ones.
        let mut part = shard[key].clone();
        part.sort_all_objects();
        hasher.write(part.to_string().replace('\u{a0}', " ").as_bytes());
    }
    format!("{:016x}", hasher.finish())
}
