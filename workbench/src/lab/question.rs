//! What a batch is to find out, and the versions of the rules and the seatings that it takes.

use super::settings::Study;
use crate::failure::{Failure, Result};
use crate::files::shown;
use crate::library::Change;
use crate::library::Extras;
use sandtable_engine::pack::Rules;
use sandtable_engine::playtest::Bot;
use sandtable_engine::state::PlayerId;
use sandtable_engine::text::normal;
use std::path::PathBuf;

/// The most line-ups that can be played against each other.
const MOST_LINEUPS: usize = 12;

/// What a batch is to find out.
#[derive(Default)]
pub struct Question {
    pub is_sweep: bool,
    /// Whether a comparison stops as soon as its verdict is sure.
    pub is_until_sure: bool,
    pub changes: Vec<Change>,
    pub against: Vec<PathBuf>,
    /// The save or the game that a comparison starts from, if not the files as they are.
    pub since: Option<PathBuf>,
    pub side: Option<String>,
    pub swap: bool,
    pub lineups: Vec<String>,
    /// A faction or a line-up that is in every game. The `lineups` then meet only it.
    pub challenger: Option<String>,
}

/// How one version of the rules differs from the files.
#[derive(Default)]
pub(super) struct Edits {
    pub label: String,
    pub packs: Vec<PathBuf>,
    pub changes: Vec<Change>,
}

/// One way to seat the bots and the line-ups.
pub(super) struct Arrangement {
    pub extras: Extras,
    pub bots: Vec<Bot>,
}

/// Seats, each with the name of its line-up.
type SeatedLineups = Vec<(String, String)>;

/// A change that was given several values.
struct Sweep {
    subject: String,
    steps: Vec<Change>,
}

impl Question {
    /// The kind of study, and the edits for each of its versions of the rules. With `since`, the first
    /// stands for the earlier version.
    pub(super) fn versions(&self) -> Result<(Study, Vec<Edits>)> {
        let mut fixed = Vec::new();
        let mut sweeps = Vec::new();
        for change in &self.changes {
            match change.each_value()? {
                Some(steps) => sweeps.push(Sweep { subject: change.subject(), steps }),
                None => fixed.push(change.clone()),
            }
        }
        let mut differences: Vec<String> = self.against.iter().map(|path| shown(path)).collect();
        differences.extend(fixed.iter().map(Change::to_string));
        let differences = differences.join(", ");

        if self.is_sweep {
            let [sweep] = &sweeps[..] else {
                return Err(Failure::new(
                    "a sweep takes one change with several values: \
                     --change CARD.STAT=1..5, or CARD.STAT=2,4,8",
                ));
            };
            let mut versions = Vec::new();
            for step in &sweep.steps {
                let mut changes = fixed.clone();
                changes.push(step.clone());
                versions.push(Edits { label: step.value.clone(), packs: self.against.clone(), changes });
            }
            return Ok((Study::Sweep { subject: sweep.subject.clone(), besides: differences }, versions));
        }
        if let Some(Sweep { subject, .. }) = sweeps.last() {
            let message = format!("`{subject}` is given several values; `sandtable sweep` tries each");
            return Err(Failure::new(message));
        }
        let unedited = Edits { label: "as it is".to_owned(), ..Edits::default() };
        if differences.is_empty() && self.since.is_some() {
            return Ok((Study::Compare, vec![Edits::default(), unedited]));
        }
        if differences.is_empty() {
            return Ok((Study::Sim, vec![unedited]));
        }
        let edited =
            Edits { label: format!("with {differences}"), packs: self.against.clone(), changes: fixed };
        Ok((Study::Compare, vec![unedited, edited]))
    }

    /// The seatings that the games go round.
    pub(super) fn arrangements(
        &self,
        rules: &Rules,
        extras: &Extras,
        bots: &[Bot],
    ) -> Result<Vec<Arrangement>> {
        let meeting = self.meeting_lineups(rules)?;
        let seats: Vec<String> = rules.seats().map(|seat| seat.to_string()).collect();
        let shifts = if self.swap { seats.len() } else { 1 };
        let mut arrangements = Vec::new();
        for shift in 0..shifts {
            let mut bots = bots.to_vec();
            bots.rotate_right(shift);
            let seatings = if let Some(challenger) = &self.challenger {
                challenges(&seats, challenger, &meeting)
            } else if meeting.is_empty() {
                vec![shifted(rules, &seats, extras, shift)?]
            } else {
                pairings(&seats, &meeting)
            };
            for lineups in seatings {
                let extras = Extras { lineups, ..extras.clone() };
                arrangements.push(Arrangement { extras, bots: bots.clone() });
            }
        }
        if arrangements.is_empty() {
            return Err(Failure::new("--lineups takes different line-ups"));
        }
        Ok(arrangements)
    }

    /// The line-ups that are to play each other, if any are.
    fn meeting_lineups<'a>(&'a self, rules: &'a Rules) -> Result<Vec<&'a str>> {
        let names: Vec<&str> = match &self.lineups[..] {
            [] => return Ok(vec![]),
            [only] if only == "all" => rules.names.lineups.iter().collect(),
            named => named.iter().map(String::as_str).collect(),
        };
        let given = names.len();
        let fewest = if self.challenger.is_some() { 1 } else { 2 };
        if !(fewest..=MOST_LINEUPS).contains(&given) {
            return Err(Failure::new(format!(
                "--lineups takes {fewest} to {MOST_LINEUPS} line-ups, not {given}"
            )));
        }
        Ok(names)
    }
}

/// The line-ups that seats were given, each moved on by so many seats.
fn shifted(rules: &Rules, seats: &[String], extras: &Extras, shift: usize) -> Result<SeatedLineups> {
    let mut seated = Vec::new();
    for (seat, lineup) in &extras.lineups {
        let index = (seat_as_typed(rules, seat)?.index() + shift) % seats.len();
        seated.push((seats[index].clone(), lineup.clone()));
    }
    Ok(seated)
}

/// The seat that a `--lineup` names, which that line-up may since have renamed.
fn seat_as_typed(rules: &Rules, word: &str) -> Result<PlayerId> {
    for seat in rules.seats() {
        if rules[seat].former_name.as_deref().is_some_and(|name| normal(name) == normal(word)) {
            return Ok(seat);
        }
    }
    Ok(rules.find_player(word)?)
}

/// A line-up against each rival, in both orders. With none, it takes each seat, and leaves the rest alone.
fn challenges(seats: &[String], challenger: &str, rivals: &[&str]) -> Vec<SeatedLineups> {
    if rivals.is_empty() {
        return seats.iter().map(|seat| vec![(seat.clone(), challenger.to_owned())]).collect();
    }
    rivals.iter().flat_map(|&rival| pairings(seats, &[challenger, rival])).collect()
}

/// Every two different line-ups, in both orders, taking alternate seats.
fn pairings(seats: &[String], lineups: &[&str]) -> Vec<SeatedLineups> {
    let mut pairings = Vec::new();
    for &first in lineups {
        for &second in lineups {
            if first == second {
                continue;
            }
            let mut seated = Vec::new();
            for (index, seat) in seats.iter().enumerate() {
                let lineup = if index.is_multiple_of(2) { first } else { second };
                seated.push((seat.clone(), lineup.to_owned()));
            }
            pairings.push(seated);
        }
    }
    pairings
}
