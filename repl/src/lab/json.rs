//! Results as JSON.

use super::figures::lengths;
use super::results::{Results, Study, Version};
use sandtable_engine::playtest::{Record, Tally};
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;

fn record(record: &Record) -> Json {
    json!({
        "games": record.games, "wins": record.wins, "draws": record.draws,
        "win_rate": record.win_rate(), "score": record.score(),
    })
}

fn records(all: &BTreeMap<String, Record>) -> Json {
    all.iter().map(|(name, it)| (name, record(it))).collect()
}

fn extend<'k>(object: &mut Json, more: impl IntoIterator<Item = (&'k str, Json)>) {
    more.into_iter().for_each(|(key, value)| object[key] = value);
}

impl Results {
    fn figures(&self, version: &Version, tally: &Tally) -> Json {
        let wins = |seats: &[Record]| -> Json {
            (0..self.setup.seats.len()).map(|seat| seats.get(seat).map_or(0, |it| it.wins)).collect()
        };
        let ways = || tally.ways.iter();
        let cards = version.card_uses(tally).map(|(card, played, fired)| {
            (&card.id, json!({ "played": played.usage, "fired": fired, "record": record(&played.record) }))
        });
        let length = lengths(tally).map(|([shortest, _, median, _, longest], mean)| {
            json!({
                "unit": self.setup.unit, "mean": mean, "median": median,
                "shortest": shortest, "longest": longest, "games": tally.lengths,
            })
        });
        let [never_played, never_fired] = version.never_used(tally);
        let aimed_at =
            |(at, name, ..): &(usize, String, i32, i32)| Some((name.clone(), *tally.cells.get(*at)?));
        json!({
            "games": tally.games, "wins": wins(&tally.seats), "draws": tally.draws,
            "unfinished": tally.unfinished, "errors": tally.errors, "actions": tally.actions,
            "distinct": tally.distinct.count().min(tally.finished()), "faults": tally.faults,
            "ways": ways().map(|(way, seats)| (way, seats.first().map_or(0, |it| it.games))).collect::<Json>(),
            "wins_by_way": ways().map(|(way, seats)| (way, wins(seats))).collect::<Json>(),
            "seats": tally.seats.iter().map(record).collect::<Json>(),
            "first_player": record(&tally.first), "by_bot": records(&tally.bots), "factions": records(&tally.factions), "lineups": records(&tally.lineups),
            "matchups": tally.matchups.iter().map(|(name, others)| (name, records(others))).collect::<Json>(),
            "length": length,
            "cards": cards.collect::<Json>(),
            "traits": version.trait_uses(tally).map(|(it, fired)| (&it.id, json!(fired))).collect::<Json>(),
            "never_used": { "cards": never_played, "traits": never_fired },
            "by_action": version.action_uses(tally),
            "cells": version.cells.iter().filter_map(aimed_at).collect::<Json>(),
        })
    }

    /// The figures. With `as_shard` they are followed by what `merge` reads.
    pub fn json(&self, as_shard: bool) -> Json {
        let setup = &self.setup;
        let versions = setup.versions.iter().zip(&self.tallies).map(|(version, tally)| {
            let mut figures = self.figures(version, tally);
            if setup.study != Study::Sim {
                extend(&mut figures, [("rules", json!(version.label)), ("score", json!(tally.side.score()))]);
            }
            figures
        });
        let mut versions: Vec<Json> = versions.collect();
        let side = setup.side.split(' ').next();
        let mut all = match (&setup.study, self.difference()) {
            (Study::Sim, _) => versions.pop().unwrap_or_default(),
            (_, Some((interval, pairs, finding))) => json!({
                "difference": interval.value, "low": interval.low, "high": interval.high, "pairs": pairs,
                "finding": finding, "verdict": self.verdict(), "for": side, "versions": versions,
            }),
            _ => json!({
                "nearest_even": self.nearest_even().and_then(|at| setup.versions.get(at)).map(|it| &it.label),
                "verdict": self.verdict(), "for": side, "versions": versions,
            }),
        };
        let about =
            [("game", json!(setup.game)), ("seed", json!(setup.seed)), ("bots", json!(setup.bots.first()))];
        extend(&mut all, about);
        extend(&mut all, [("interrupted", json!(self.interrupted)), ("seconds", json!(self.seconds))]);
        extend(&mut all, as_shard.then(|| self.stored()).into_iter().flatten());
        all
    }
}
