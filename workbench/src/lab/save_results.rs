//! Plays each save of a list again, and adds the games up as a batch's are.

use super::by_name::TotalByName;
use super::provenance::{FileSample, Provenance, file_name};
use super::results::Results;
use super::save_list::{ListedGame, SaveList, cannot_be_counted, read_save};
use super::settings::{Settings, Study};
use super::setup::Setup;
use super::sheet::game_cells;
use super::version::Version;
use crate::failure::Result;
use crate::files::{SAVE_HEADINGS, game_sheet_headings};
use crate::library::{Library, SaveFile};
use sandtable_engine::pack::Rules;
use sandtable_engine::playtest::{Bot, RecordedGame, SeatedRules, Variant};
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

/// Stands where a bot's name would, for a seat that no bot had.
const PERSON: &str = "person";

/// The saves that playing them shows something of.
#[derive(Default)]
struct Oddities {
    unfinished: FileSample,
    edited: FileSample,
    with_bots: FileSample,
    with_changed_rules: FileSample,
}

impl Oddities {
    fn add(&mut self, path: &Path, file: &SaveFile, game: &RecordedGame) {
        if game.tally.finished() == 0 {
            self.unfinished.add(path);
        }
        if game.was_edited {
            self.edited.add(path);
        }
        if !file.played_by_bots.is_empty() {
            self.with_bots.add(path);
        }
        if game.changed_rules {
            self.with_changed_rules.add(path);
        }
    }

    fn remarks(&self) -> Vec<String> {
        let remarks = [
            self.unfinished.remark("Unfinished, and left out of every rate"),
            self.edited.remark("Edited outside the rules, as by `put`, `eval`, `dice` or `--blank`"),
            self.with_bots.remark("Played at least in part by bots"),
            self.with_changed_rules.remark("Played under rules that were changed part-way"),
        ];
        remarks.into_iter().flatten().collect()
    }
}

/// For each seat, the name of the last bot that had it, or [`PERSON`].
fn players(file: &SaveFile, rules: &Rules) -> Vec<String> {
    let mut players = vec![PERSON.to_owned(); rules.players.len()];
    for (seat, name) in &file.played_by_bots {
        if let Some(seat) = rules.player(seat) {
            players[seat.index()] = Bot::parse(name).map_or("bot".to_owned(), |bot| bot.to_string());
        }
    }
    players
}

/// Counts each seat's result for its bot, or for people, if some enemy's differs.
fn count_players(game: &mut RecordedGame, players: &[String]) {
    if game.tally.finished() == 0 {
        return;
    }
    let seats = &game.rules.players;
    for (seat, player) in players.iter().enumerate() {
        let is_rival = |other: usize| seats[other].team != seats[seat].team && players[other] != *player;
        if (0..seats.len()).any(is_rival) {
            let record = game.tally.seats[seat];
            *game.tally.bots.entry(player.clone()).or_default() += record;
        }
    }
}

/// A game's row in a sheet that has so many columns.
fn sheet_row(listed: &ListedGame, game: &RecordedGame, players: &[String], columns: usize) -> Vec<String> {
    let mut cells = game_cells(&game.row, &format!("version {}", listed.version), &game.rules, players);
    cells.resize(columns - SAVE_HEADINGS.len(), String::new());
    let notes: Vec<String> = listed.notes.iter().map(|filed| filed.note.line()).collect();
    cells.push(file_name(&listed.path));
    cells.push(notes.join(" | "));
    cells
}

impl SaveList {
    fn unit(&self) -> &'static str {
        if self.widest.is_real_time() { "seconds" } else { "rounds" }
    }

    pub fn sheet_headings(&self) -> Vec<String> {
        let mut headings = game_sheet_headings(self.unit(), self.widest.players.len());
        headings.extend(SAVE_HEADINGS.map(str::to_owned));
        headings
    }

    /// Counts the games until they are over or interrupted. `done` is given each one's row of the sheet.
    pub fn count(
        mut self,
        library: &Library,
        done: &mut dyn FnMut(Vec<String>) -> Result<()>,
    ) -> Result<Results> {
        let host = library.host();
        let is_interrupted = || host.watch().is_some_and(|watch| watch.is_interrupted());
        let progress = host.progress(self.games.len() as u64, "games");
        let started = host.now();
        let columns = self.sheet_headings().len();
        let mut total = TotalByName::new(Version::new(String::new(), &self.widest));
        let mut oddities = Oddities::default();
        let mut seatings: Vec<Vec<String>> = Vec::new();
        for (listed, number) in self.games.iter().zip(1_u64..) {
            let file = read_save(library, &listed.path)?;
            let recorded = RecordedGame::of(&file.save, number, &mut self.cache, host.watch());
            if is_interrupted() {
                break;
            }
            let mut game = recorded.map_err(|error| cannot_be_counted(&listed.path, &error))?;
            let players = players(&file, &game.rules);
            count_players(&mut game, &players);
            oddities.add(&listed.path, &file, &game);
            done(sheet_row(listed, &game, &players, columns))?;
            let seated = SeatedRules { rules: Arc::clone(&game.rules), bots: Vec::new() };
            let setup = Setup::of(&Variant(vec![seated]));
            total.version.setup.get_or_insert_with(|| setup.clone()).add(setup);
            total.add(Version::new(String::new(), &game.rules), game.tally);
            if seatings.is_empty() {
                seatings.push(players);
            }
            progress.advance(1);
        }

        let seconds = host.now().saturating_sub(started).as_secs_f64();
        let settings = self.settings(total.version, seatings);
        let remarks = [oddities.remarks(), self.remarks()].concat();
        let notes = self.games.into_iter().flat_map(|listed| listed.notes).collect();
        Ok(Results::of_saves(settings, total.tally, seconds, Provenance { remarks, notes }))
    }

    fn settings(&self, version: Version, bots: Vec<Vec<String>>) -> Settings {
        let rules = &self.widest;
        let teams: BTreeSet<usize> = rules.players.iter().map(|player| player.team).collect();
        let seats = self.seat_labels();
        Settings {
            judging: None,
            changed: Vec::new(),
            is_until_sure: false,
            present: None,
            challenger: None,
            study: Study::Sim,
            game: rules.id().to_owned(),
            name: rules.about.name.clone(),
            fingerprint: String::new(),
            seed: 0,
            games: self.games.len() as u64,
            bots,
            searches: false,
            side: seats.first().cloned().unwrap_or_default(),
            seats,
            teams: teams.len(),
            unit: self.unit().to_owned(),
            versions: vec![version],
        }
    }
}
