//! `--shard` and `merge`: one share of a batch as a file, and the whole batch from all of them.

use super::plan::Plan;
use super::results::{Results, SHARD_FORMAT};
use super::settings::Settings;
use crate::failure::{Failure, Result};
use crate::files::read_text;
use crate::host::Host;
use fnv::FnvHasher;
use serde_json::Value as Json;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::hash::Hasher;
use std::path::{Path, PathBuf};

const MOST_BYTES: usize = 64 << 20;

impl Results {
    /// The figures, followed by what `merge` reads: a checksum that shows any edit, and the shard itself.
    pub fn shard_json(&self) -> Json {
        let shard = serde_json::to_value(self).unwrap_or_default();
        let mut whole = self.json();
        whole["checksum"] = checksum(&shard).into();
        whole["shard"] = shard;
        whole
    }

    /// The whole batch, from every one of its shards.
    pub fn merge(host: &dyn Host, paths: &[PathBuf]) -> Result<Results> {
        let mut merged: Option<Results> = None;
        let mut paths_by_part = BTreeMap::new();
        for path in paths {
            let shard = read_shard(host, path)?;
            if let Some(first) = &merged
                && let Some(why) = mismatch(&shard, first, &paths[0])
            {
                return Err(Failure::file(path, why));
            }
            let (part, count) = shard.part;
            if shard.interrupted {
                let why = format!("shard {part}/{count} was interrupted; play it again");
                return Err(Failure::file(path, why));
            }
            if let Some(earlier) = paths_by_part.insert(part, path) {
                let why = format!("this is shard {part}/{count}, and so is {}", earlier.display());
                return Err(Failure::file(path, why));
            }
            match &mut merged {
                Some(merged) => merged.add(shard),
                None => merged = Some(shard),
            }
        }

        let mut merged = merged.ok_or_else(|| Failure::new("name the shards to merge"))?;
        let (_, count) = merged.part;
        if let Some(part) = (1..=count).find(|part| !paths_by_part.contains_key(part)) {
            return Err(Failure::new(format!("shard {part}/{count} is missing; `merge` needs all {count}")));
        }
        merged.part = (1, 1);
        Ok(merged)
    }

    /// What playing a plan would come to, from all the shards that have played it.
    pub fn of_shards(host: &dyn Host, plan: &Plan, paths: &[PathBuf]) -> Result<Results> {
        let merged = Results::merge(host, paths)?;
        if as_read_back(&merged.settings) != as_read_back(&plan.settings) {
            return Err(Failure::new(
                "these shards are of another batch; give the same game, files and flags that played them",
            ));
        }
        Ok(Results::new(plan, merged.tallies, merged.seconds))
    }

    fn add(&mut self, shard: Results) {
        self.seconds += shard.seconds;
        for (total, tally) in self.tallies.iter_mut().zip(shard.tallies) {
            total.merge(tally);
        }
    }
}

/// Reading a file turns no-break spaces into plain ones.
fn as_read_back(settings: &Settings) -> String {
    serde_json::to_string(settings).unwrap_or_default().replace('\u{a0}', " ")
}

/// Why a shard does not belong with the first, if it does not.
fn mismatch(shard: &Results, first: &Results, first_path: &Path) -> Option<String> {
    let other = first_path.display();
    // The first release's shards count less, and say nothing of what the bots judged by.
    let is_of_another_release = shard.settings.judging.is_some() != first.settings.judging.is_some();
    if shard.settings.fingerprint != first.settings.fingerprint || is_of_another_release {
        Some(format!("this was played under other rules than {other}, or by another version of Sandtable"))
    } else if shard.settings != first.settings || shard.part.1 != first.part.1 {
        Some(format!(
            "this is of another batch than {other}: its seed, games, bots, side or shard count differ"
        ))
    } else {
        None
    }
}

fn read_shard(host: &dyn Host, path: &Path) -> Result<Results> {
    let not_a_shard = || Failure::file(path, "this is not a whole shard; `--shard I/N > FILE` writes one");
    let text = read_text(host, path, MOST_BYTES)?;
    let mut whole: Json = serde_json::from_str(&text).map_err(|_| not_a_shard())?;
    let shard = whole.get_mut("shard").map(Json::take).ok_or_else(not_a_shard)?;
    if let Some(format) = shard["sandtable_shard"].as_u64()
        && format > SHARD_FORMAT
    {
        let why = format!(
            "this shard is in format {format}, and this Sandtable reads up to {SHARD_FORMAT}; upgrade it"
        );
        return Err(Failure::file(path, why));
    }
    let is_altered = whole["checksum"] != checksum(&shard);
    let results: Results = serde_json::from_value(shard).map_err(|error| damaged(path, error))?;
    if is_altered {
        return Err(damaged(path, "its figures do not match its checksum"));
    }
    Ok(results)
}

fn damaged(path: &Path, why: impl Display) -> Failure {
    Failure::file(path, format!("this shard is damaged: {why}"))
}

/// Covers everything but the time taken, which as a fraction may not be read back bit for bit. Only the bytes
/// of JSON text are hashed, so it is the same on every machine.
fn checksum(shard: &Json) -> String {
    let mut hasher = FnvHasher::default();
    for key in ["setup", "part", "interrupted", "tallies"] {
        // Other tools may order the keys, and reading a file turns no-break spaces into plain ones.
        let mut part = shard[key].clone();
        part.sort_all_objects();
        hasher.write(part.to_string().replace('\u{a0}', " ").as_bytes());
    }
    format!("{:016x}", hasher.finish())
}
