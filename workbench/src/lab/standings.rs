//! Who won, and how, as sections.

use super::lengths::Lengths;
use super::results::Results;
use super::section::{Section, SectionRow, percent_with_interval};
use super::settings::Study;
use sandtable_engine::playtest::{Interval, Record, Tally};
use std::collections::BTreeMap;

impl Results {
    /// Who won, and how, under one version of the rules.
    pub(super) fn standings(&self, tally: &Tally) -> Vec<Section> {
        vec![
            self.seats(tally),
            self.rivals("Bots", &tally.bots, tally),
            self.rivals("Factions", &tally.factions_that_played(), tally),
            self.rivals("Line-ups", &tally.lineups, tally),
            matchups(tally),
            self.endings(tally),
        ]
    }

    /// The side's score under each version of the rules.
    pub(super) fn scores(&self) -> Section {
        let mut title = format!("The score of {}", self.side_in_words());
        if let Study::Sweep { subject, besides } = &self.settings.study {
            title.push_str(&format!(" for each {subject}"));
            if !besides.is_empty() {
                title.push_str(&format!(", with {besides}"));
            }
        }
        let mut section = self.record_section(&title);
        section.columns.push(format!("median {}", self.settings.unit));
        for (version, tally) in self.versions() {
            let mark = if self.settings.is_present(version) { " (now)" } else { "" };
            let mut row = record_row(&format!("{}{mark}", version.label), &tally.contender);
            row.cells.push(match Lengths::of(tally) {
                Some(lengths) => lengths.median.to_string(),
                None => "-".to_owned(),
            });
            section.rows.push(row);
        }
        if let Some(present) = &self.settings.present
            && !self.settings.versions.iter().any(|version| self.settings.is_present(version))
        {
            section.note = format!("It is {present} now, which is not among these.");
        }
        section
    }

    /// An empty section for the rows of [`record_row`].
    fn record_section(&self, title: &str) -> Section {
        let mut section = Section::new(title, &["", "games", "wins", "win rate", "score"]);
        section.even_score = Some(self.even_score());
        section
    }

    fn seats(&self, tally: &Tally) -> Section {
        let mut section = self.record_section("Seats");
        for (seat, record) in self.settings.seats.iter().zip(&tally.seats) {
            section.rows.push(record_row(seat, record));
        }
        if tally.seats.first() != Some(&tally.first) {
            section.rows.push(record_row("whoever goes first", &tally.first));
        }
        section
    }

    /// The records of the bots, the factions or the line-ups.
    fn rivals(&self, title: &str, records: &BTreeMap<String, Record>, tally: &Tally) -> Section {
        let mut section = self.record_section(title);
        section.rows = records.iter().map(|(name, record)| record_row(name, record)).collect();
        if records.values().any(|record| record.games < tally.finished()) {
            section.note = "Each counts only its games against a different one.".to_owned();
        }
        section
    }

    fn endings(&self, tally: &Tally) -> Section {
        let share_of = |games: u64| Interval::of_share(games as f64, tally.finished());
        let mut section = Section::new("Ways of ending", &["", "games"]);
        section.columns.extend(self.settings.seats.iter().map(|seat| format!("{seat} wins")));
        for (way, seats) in &tally.ways {
            let games = seats.first().map_or(0, |seat| seat.games);
            let mut cells = vec![way.clone(), games.to_string()];
            cells.extend(seats.iter().map(|seat| percent_with_interval(share_of(seat.wins))));
            section.rows.push(SectionRow::charted(cells, share_of(games)));
        }
        section
    }
}

fn record_row(name: &str, record: &Record) -> SectionRow {
    let cells = vec![
        name.to_owned(),
        record.games.to_string(),
        record.wins.to_string(),
        percent_with_interval(record.win_rate()),
        percent_with_interval(record.score()),
    ];
    SectionRow::charted(cells, record.score())
}

fn matchups(tally: &Tally) -> Section {
    let mut section = Section::new("Match-ups", &["", "against", "games", "score"]);
    section.even_score = Some(0.5);
    for (name, opponents) in &tally.matchups {
        for (opponent, record) in opponents {
            // The tally has each pair both ways round.
            if name < opponent {
                let score = percent_with_interval(record.score());
                let cells = vec![name.clone(), opponent.clone(), record.games.to_string(), score];
                section.rows.push(SectionRow::charted(cells, record.score()));
            }
        }
    }
    section
}
