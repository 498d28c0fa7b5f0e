//! What one version of the rules was made of: its files, packs, options, line-ups and changes.

use crate::host::FrontEnd;
use crate::library::CHANGE_FILE;
use fnv::FnvHasher;
use sandtable_engine::pack::{GameOption, Pack, Rules};
use sandtable_engine::playtest::Variant;
use sandtable_engine::text::join;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hasher;

/// It holds no path, so that it is the same on every machine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Setup {
    /// Stands for the text of the game's and the packs' files.
    pub edition: String,
    packs: Vec<String>,
    options: BTreeMap<String, String>,
    /// The options that are not at their defaults.
    switched: BTreeSet<String>,
    changes: Vec<String>,
    /// Seats and their line-ups, for each way that those sat.
    pub lineups: Vec<BTreeMap<String, String>>,
    /// Each seat's team.
    pub teams: Vec<usize>,
    /// How many seatings the games went round.
    pub seatings: u64,
}

impl Setup {
    pub fn of(variant: &Variant) -> Setup {
        let rules = &*variant.0[0].rules;
        let mut setup = Setup {
            edition: edition(rules),
            packs: Vec::new(),
            options: BTreeMap::new(),
            switched: BTreeSet::new(),
            changes: Vec::new(),
            lineups: Vec::new(),
            teams: rules.players.iter().map(|player| player.team).collect(),
            seatings: variant.0.len() as u64,
        };
        for (pack, name) in rules.bundle.packs.iter().zip(&rules.packs).skip(1) {
            match change_in(pack) {
                Some(change) => setup.changes.push(change.to_owned()),
                None => setup.packs.push(name.clone()),
            }
        }
        for (name, option) in rules.names.options.iter().zip(&rules.options) {
            setup.options.insert(name.to_owned(), GameOption::spell(&option.value));
            if option.values.first() != Some(&option.value) {
                setup.switched.insert(name.to_owned());
            }
        }
        for seated in &variant.0 {
            let lineups = seated_lineups(&seated.rules);
            if !lineups.is_empty() && !setup.lineups.contains(&lineups) {
                setup.lineups.push(lineups);
            }
        }
        setup
    }

    /// Takes in that of another game. The options are then those that all had.
    pub fn add(&mut self, other: Setup) {
        if self.edition != other.edition {
            self.edition = "not the same in every game".to_owned();
        }
        self.options.retain(|name, value| other.options.get(name) == Some(&*value));
        add_new(&mut self.packs, other.packs);
        add_new(&mut self.changes, other.changes);
        add_new(&mut self.lineups, other.lineups);
    }

    /// Leaves out whatever another version does not have too.
    pub fn keep_shared_with(&mut self, other: &Setup) {
        self.packs.retain(|pack| other.packs.contains(pack));
        self.changes.retain(|change| other.changes.contains(change));
        self.options.retain(|name, value| other.options.get(name) == Some(&*value));
    }

    pub fn json(&self) -> Json {
        json!({
            "edition": self.edition,
            "packs": self.packs,
            "options": self.options,
            "lineups": self.lineups,
            "changes": self.changes,
        })
    }

    pub fn sentence(&self, game: &str, front_end: FrontEnd) -> String {
        let edition = &self.edition;
        let mut parts = vec![front_end.choose(
            format!("Rules: {game}, edition {edition}"),
            format!("Rules: {game} (the code of these exact files is {edition})"),
        )];
        if self.packs.is_empty() {
            parts.push("no packs".to_owned());
        } else {
            parts.push(format!("with {}", join(&self.packs, "and")));
        }
        parts.extend(self.options_clause());
        parts.extend(self.lineups_clause());
        if !self.changes.is_empty() {
            parts.push(format!("changed to {}", join(&self.changes, "and")));
        }
        format!("{}.", parts.join("; "))
    }

    fn options_clause(&self) -> Option<String> {
        if self.options.is_empty() {
            return None;
        }
        let mut switched = Vec::new();
        for (name, value) in &self.options {
            if self.switched.contains(name) {
                switched.push(format!("{name}={value}"));
            }
        }
        if switched.is_empty() {
            return Some("default options".to_owned());
        }
        Some(format!("default options but for {}", join(&switched, "and")))
    }

    fn lineups_clause(&self) -> Option<String> {
        match &self.lineups[..] {
            [] => None,
            [only] => {
                let seated: Vec<String> =
                    only.iter().map(|(seat, name)| format!("{name} as {seat}")).collect();
                Some(format!("line-ups: {}", join(&seated, "and")))
            }
            several => {
                let names: BTreeSet<&String> = several.iter().flat_map(|seats| seats.values()).collect();
                let names: Vec<&String> = names.into_iter().collect();
                Some(format!("line-ups: {}, changing seats", join(&names, "and")))
            }
        }
    }
}

fn add_new<T: PartialEq>(list: &mut Vec<T>, more: Vec<T>) {
    for item in more {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}

/// The `--change` that a pack was made from, if it was.
pub(super) fn change_in(pack: &Pack) -> Option<&str> {
    let rest = pack.files.first()?.path.strip_prefix(CHANGE_FILE)?;
    rest.trim_start().strip_suffix('>')
}

fn seated_lineups(rules: &Rules) -> BTreeMap<String, String> {
    let mut lineups = BTreeMap::new();
    for seat in rules.seats() {
        if let Some(lineup) = rules[seat].lineup {
            lineups.insert(seat.to_string(), rules.names.lineups.name(lineup).to_owned());
        }
    }
    lineups
}

fn edition(rules: &Rules) -> String {
    let mut hasher = FnvHasher::default();
    for pack in rules.bundle.packs.iter().filter(|pack| change_in(pack).is_none()) {
        for file in &pack.files {
            hasher.write(file.text.as_bytes());
            hasher.write(&[0xff]);
        }
    }
    format!("{:08x}", hasher.finish() >> 32)
}
