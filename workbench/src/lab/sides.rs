//! The sides whose scores a batch is about: its teams, or else the bots or line-ups that changed seats.

use super::results::Results;
use sandtable_engine::playtest::{Interval, Record, Tally};
use sandtable_engine::text::join;
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Contest {
    /// All play together, against the game.
    Cooperative,
    Bots,
    Lineups,
    Teams,
}

pub(super) struct Side {
    pub name: String,
    pub score: Interval,
    pub games: u64,
}

impl Side {
    /// A record counts a game once for each seat held, but that makes the score no surer.
    fn new(name: &str, record: &Record, tally: &Tally) -> Side {
        let games = record.games.min(tally.finished());
        let score = if games == record.games {
            record.score()
        } else {
            Interval::of_share(record.score().value * games as f64, games)
        };
        Side { name: name.to_owned(), score, games }
    }
}

/// Seats that win together. There may be only one.
pub(super) struct Team {
    pub name: String,
    pub seats: Vec<usize>,
}

impl Team {
    pub fn record(&self, tally: &Tally) -> Record {
        self.seats.first().and_then(|&seat| tally.seats.get(seat)).copied().unwrap_or_default()
    }
}

impl Results {
    pub(super) fn contest(&self) -> Contest {
        let settings = &self.settings;
        let Some((version, tally)) = self.versions().next() else { return Contest::Teams };
        let do_lineups_move = version.setup.as_ref().is_some_and(|setup| setup.lineups.len() > 1);
        if settings.teams == 1 {
            Contest::Cooperative
        } else if settings.bots.len() > 1 && tally.bots.len() > 1 {
            Contest::Bots
        } else if do_lineups_move && !tally.lineups.is_empty() {
            Contest::Lineups
        } else {
            Contest::Teams
        }
    }

    /// Whether the score that is reported is that of all the players, who win or lose together.
    pub(super) fn is_against_the_game(&self) -> bool {
        self.settings.teams == 1 && self.settings.seats.contains(&self.settings.side)
    }

    /// Whose score is reported, as a subject in the singular.
    pub(super) fn side_in_words(&self) -> &str {
        if self.is_against_the_game() {
            return self.everyone();
        }
        self.settings.challenger.as_deref().unwrap_or(&self.settings.side)
    }

    /// The side that `--challenger` seated.
    pub(super) fn challenger(&self) -> Option<Side> {
        let tally = self.tallies.first()?;
        Some(Side::new(self.settings.challenger.as_deref()?, &tally.contender, tally))
    }

    /// The one side of a co-operative game.
    fn everyone(&self) -> &'static str {
        if self.settings.seats.len() == 1 { "the player" } else { "the players' side" }
    }

    /// In the order of their first seats.
    pub(super) fn teams(&self) -> Vec<Team> {
        let labels = &self.settings.seats;
        let setup = self.settings.versions.first().and_then(|version| version.setup.as_ref());
        let mut by_team: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for seat in 0..labels.len() {
            let team = setup.and_then(|setup| setup.teams.get(seat)).copied().unwrap_or(seat);
            by_team.entry(team).or_default().push(seat);
        }

        let mut teams = Vec::new();
        for seats in by_team.into_values() {
            let members: Vec<&str> = seats.iter().map(|&seat| labels[seat].as_str()).collect();
            let name = match &members[..] {
                _ if self.settings.teams == 1 => self.everyone().to_owned(),
                [only] => (*only).to_owned(),
                _ => format!("the team of {}", join(&members, "and")),
            };
            teams.push(Team { name, seats });
        }
        teams.sort_by_key(|team| team.seats[0]);
        teams
    }

    /// The sides that finished some of a tally's games.
    pub(super) fn sides(&self, tally: &Tally) -> Vec<Side> {
        let named = |records: &BTreeMap<String, Record>| -> Vec<Side> {
            records.iter().map(|(name, record)| Side::new(name, record, tally)).collect()
        };
        let mut sides: Vec<Side> = match self.contest() {
            Contest::Bots => named(&tally.bots),
            Contest::Lineups => named(&tally.lineups),
            Contest::Cooperative | Contest::Teams => {
                self.teams().iter().map(|team| Side::new(&team.name, &team.record(tally), tally)).collect()
            }
        };
        sides.retain(|side| side.games > 0);
        sides
    }

    /// Whoever goes first, if teams are what is compared and that is not always the same seat.
    pub(super) fn first_mover(&self, tally: &Tally) -> Option<Side> {
        if self.contest() != Contest::Teams || tally.first.games == 0 || tally.seats.contains(&tally.first) {
            return None;
        }
        Some(Side::new("whoever goes first", &tally.first, tally))
    }
}

/// How many different things the scores of so many sides can show. The second of two only mirrors the first.
pub(super) fn comparisons(sides: usize) -> usize {
    if sides <= 2 { 1 } else { sides }
}

/// By how many standard errors one of so many comparisons must stand out, for chance to do it one time in
/// twenty at most (Bonferroni's correction).
pub(super) fn errors_needed(comparisons: usize) -> f64 {
    match comparisons {
        0 | 1 => 1.96,
        2 => 2.25,
        3 | 4 => 2.5,
        5..=12 => 2.87,
        _ => 3.3,
    }
}
