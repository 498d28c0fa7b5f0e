//! Results as JSON.

use super::lengths::Lengths;
use super::results::Results;
use super::settings::Study;
use super::setup::Setup;
use super::usage::CardFigures;
use super::verdict::Difference;
use super::version::Version;
use sandtable_engine::playtest::{Record, Tally};
use serde_json::{Map, Value as Json, json};
use std::collections::BTreeMap;

impl Results {
    pub fn json(&self) -> Json {
        let settings = &self.settings;
        let mut whole = if settings.study == Study::Sim {
            self.versions().last().map(|(version, tally)| self.figures(version, tally)).unwrap_or_default()
        } else {
            self.study_json()
        };
        if settings.study == Study::Sim {
            whole["favoured"] = json!(self.favour().favoured);
            if let Some(side) = self.challenger() {
                whole["challenger"] = json!({ "name": side.name, "games": side.games, "score": side.score });
            }
        }
        whole["verdict"] = json!(self.verdict());
        whole["warnings"] = json!(self.warnings());
        whole["checks"] = self.checks_json();
        whole["played"] = json!(self.shared_setup().as_ref().map(Setup::json));
        whole["judged_by"] = self.judging_json();
        whole["game"] = json!(settings.game);
        whole["seed"] = json!(settings.seed);
        whole["bots"] = json!(settings.bots.first());
        whole["interrupted"] = json!(self.interrupted);
        whole["seconds"] = json!(self.seconds);
        if let Some(saves) = &self.saves {
            saves.add_to_json(&mut whole);
        }
        whole
    }

    /// Null if no bot judged by anything.
    pub(super) fn judging_json(&self) -> Json {
        let (Some(judging), Some(note)) = (&self.settings.judging, self.judging_note()) else {
            return Json::Null;
        };
        json!({ "note": note, "has_score": judging.has_score, "weights": judging.weights })
    }

    /// What a comparison or a sweep found, and the figures for each version of the rules.
    fn study_json(&self) -> Json {
        let mut study = match self.difference() {
            Some(Difference { interval, pairs, finding }) => json!({
                "difference": interval.value,
                "low": interval.low,
                "high": interval.high,
                "pairs": pairs,
                "finding": finding,
                "until_sure": self.settings.is_until_sure,
            }),
            None => {
                let nearest = self.nearest_even().and_then(|index| self.settings.versions.get(index));
                let present = &self.settings.present;
                json!({ "nearest_even": nearest.map(|version| &version.label), "present": present })
            }
        };
        let mut versions = Vec::new();
        for (version, tally) in self.versions() {
            let mut figures = self.figures(version, tally);
            figures["rules"] = json!(version.label);
            figures["score"] = json!(tally.contender.score());
            figures["played"] = json!(version.setup.as_ref().map(Setup::json));
            if matches!(self.settings.study, Study::Sweep { .. }) {
                figures["is_present"] = json!(self.settings.is_present(version));
            }
            versions.push(figures);
        }
        // A seat is followed by its player's name, which programs do not need.
        study["for"] = json!(self.settings.side.split(' ').next());
        study["versions"] = Json::Array(versions);
        study
    }

    fn figures(&self, version: &Version, tally: &Tally) -> Json {
        let mut ways = Map::new();
        let mut wins_by_way = Map::new();
        for (way, seats) in &tally.ways {
            ways.insert(way.clone(), json!(seats.first().map_or(0, |seat| seat.games)));
            wins_by_way.insert(way.clone(), self.wins_json(seats));
        }
        let seats: Json = tally.seats.iter().map(record_json).collect();
        let matchups: Json =
            tally.matchups.iter().map(|(name, opponents)| (name, records_json(opponents))).collect();
        let traits: Json =
            version.trait_uses(tally).into_iter().map(|(thing, fired)| (&thing.id, json!(fired))).collect();
        json!({
            "games": tally.games,
            "wins": self.wins_json(&tally.seats),
            "draws": tally.draws,
            "unfinished": tally.unfinished,
            "errors": tally.errors,
            "actions": tally.actions,
            "distinct": tally.distinct.count().min(tally.finished()),
            "faults": tally.faults,
            "ways": ways,
            "wins_by_way": wins_by_way,
            "seats": seats,
            "first_player": record_json(&tally.first),
            "by_bot": records_json(&tally.bots),
            "factions": records_json(&tally.factions_that_played()),
            "lineups": records_json(&tally.lineups),
            "matchups": matchups,
            "length": self.length_json(tally),
            "cards": cards_json(version, tally),
            "traits": traits,
            "never_used": { "cards": version.unused_cards(tally), "traits": version.unused_traits(tally) },
            "unplayable": version.unplayable_cards(tally),
            "by_action": version.action_uses(tally),
            "decisions": version.decisions(tally),
            "cells": cells_json(version, tally),
        })
    }

    /// The wins of every seat, even if no game was played.
    fn wins_json(&self, records: &[Record]) -> Json {
        (0..self.settings.seats.len()).map(|seat| records.get(seat).map_or(0, |record| record.wins)).collect()
    }

    fn length_json(&self, tally: &Tally) -> Json {
        let Some(lengths) = Lengths::of(tally) else { return Json::Null };
        json!({
            "unit": self.settings.unit,
            "mean": lengths.mean,
            "median": lengths.median,
            "shortest": lengths.shortest,
            "longest": lengths.longest,
            "games": tally.lengths,
        })
    }
}

fn record_json(record: &Record) -> Json {
    json!({
        "games": record.games,
        "wins": record.wins,
        "draws": record.draws,
        "win_rate": record.win_rate(),
        "score": record.score(),
    })
}

fn records_json(records: &BTreeMap<String, Record>) -> Json {
    records.iter().map(|(name, record)| (name, record_json(record))).collect()
}

fn cards_json(version: &Version, tally: &Tally) -> Json {
    let mut cards = Map::new();
    for CardFigures { card, played, fired } in version.card_uses(tally) {
        let figures =
            json!({ "played": played.usage, "fired": fired, "record": record_json(&played.record) });
        cards.insert(card.id.clone(), figures);
    }
    Json::Object(cards)
}

/// How many actions were aimed at each cell.
fn cells_json(version: &Version, tally: &Tally) -> Json {
    let mut cells = Map::new();
    for cell in &version.cells {
        if let Some(count) = tally.cells.get(cell.index) {
            cells.insert(cell.name.clone(), json!(count));
        }
    }
    Json::Object(cells)
}
