//! What a batch of games came to. It is all counts, so parts add up to exactly the whole.

use super::batch::{Side, Table};
use super::{Ending, Played, Record, Sample};
use crate::pack::Rules;
use crate::play::Use;
use crate::state::{CardId, PlayerId};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::AddAssign;

/// How many of the games that went wrong are remembered by number.
const FAULTS_KEPT: usize = 3;

/// Counts different games in bounded memory, by keeping the lowest of their fingerprints.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Distinct(BTreeSet<u64>);

impl Distinct {
    const KEPT: usize = 10_000;

    fn add(&mut self, fingerprint: u64) {
        // JSON readers hold only 53 bits exactly.
        let fingerprint = fingerprint >> 11;
        if (self.0.len() <= Self::KEPT || self.0.last() > Some(&fingerprint))
            && self.0.insert(fingerprint)
            && self.0.len() > Self::KEPT + 1
        {
            self.0.pop_last();
        }
    }

    /// Whether [`Distinct::count`] is exact. Otherwise its standard error is 1%.
    pub fn is_exact(&self) -> bool {
        self.0.len() <= Self::KEPT
    }

    pub fn count(&self) -> u64 {
        match self.0.last() {
            Some(&highest) if !self.is_exact() => (Self::KEPT as f64 * 2f64.powi(53) / highest as f64) as u64,
            _ => self.0.len() as u64,
        }
    }
}

/// In how many games something was used, and in how many actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    pub games: u64,
    pub times: u64,
}

impl AddAssign for Usage {
    fn add_assign(&mut self, other: Usage) {
        *self = Usage { games: self.games + other.games, times: self.times + other.times };
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardUse {
    pub usage: Usage,
    /// How those who played it fared.
    pub record: Record,
}

impl AddAssign for CardUse {
    fn add_assign(&mut self, other: CardUse) {
        self.usage += other.usage;
        self.record += other.record;
    }
}

/// One game, as a row of a sheet.
#[derive(Clone, Debug)]
pub struct Row {
    pub number: u64,
    pub ending: Ending,
    pub actions: u64,
    /// In rounds, or for a game with a clock in seconds.
    pub length: u64,
    /// Who began the last round.
    pub first: PlayerId,
    /// For each seat.
    pub factions: SmallVec<[Option<usize>; 4]>,
}

impl Row {
    pub(super) fn new(rules: &Rules, number: u64, played: &Played) -> Row {
        let faction = |seat: PlayerId| {
            let first_played = || {
                played.uses.iter().find_map(|used| match *used {
                    Use::Played(card, owner) if owner == Some(seat) => rules[card].faction,
                    _ => None,
                })
            };
            let brought = rules[seat].lineup.and_then(|lineup| rules.lineups[lineup].faction);
            brought.or_else(|| if rules.factions.is_empty() { None } else { first_played() })
        };
        let length = played.state.as_ref().map_or(0, |state| {
            if rules.is_real_time() { state.now.0 / 1000 } else { state.turn.round.into() }
        });
        Row {
            number,
            ending: played.ending.clone(),
            actions: played.actions,
            length,
            first: played.state.as_ref().map_or(PlayerId::default(), |state| state.turn.first),
            factions: rules.seats().map(faction).collect(),
        }
    }

    /// A seat's score in half points, if the game was finished.
    fn halves(&self, seat: PlayerId) -> Option<u8> {
        let Ending::Finished(outcome) = &self.ending else { return None };
        Some(if outcome.winners.is_empty() { 1 } else { 2 * u8::from(outcome.winners.contains(&seat)) })
    }

    /// The score of a side, if it was at the table and did not play against itself.
    pub(super) fn score_of(&self, rules: &Rules, side: &Side) -> Option<u8> {
        let is_side = |&seat: &PlayerId| match side {
            Side::Seat(wanted) => seat == *wanted,
            Side::Faction(name) => {
                self.factions[seat.index()].is_some_and(|at| rules.names.factions.name(at) == name)
            }
            Side::Lineup(name) => rules[seat].lineup.is_some_and(|at| rules.names.lineups.name(at) == name),
        };
        let first = rules.seats().find(is_side)?;
        self.halves(first)
            .filter(|_| rules.seats().filter(is_side).all(|seat| rules[seat].team == rules[first].team))
    }
}

/// The results of a batch under one set of rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub games: u64,
    pub draws: u64,
    pub unfinished: u64,
    pub errors: u64,
    pub actions: u64,
    pub seats: Vec<Record>,
    /// How whoever was [`Row::first`] fared.
    pub first: Record,
    /// These three leave out the games in which one played against itself.
    pub bots: BTreeMap<String, Record>,
    pub factions: BTreeMap<String, Record>,
    pub lineups: BTreeMap<String, Record>,
    /// How each line-up, or failing that faction, fared against each other.
    pub matchups: BTreeMap<String, BTreeMap<String, Record>>,
    /// For each way of ending, how each seat fared.
    pub ways: BTreeMap<String, Vec<Record>>,
    /// How many finished games had each [`Row::length`].
    pub lengths: BTreeMap<u64, u64>,
    pub distinct: Distinct,
    /// These three go by their numbers in the rules.
    pub cards: BTreeMap<u32, CardUse>,
    pub traits: BTreeMap<u32, Usage>,
    pub deeds: BTreeMap<u32, Usage>,
    /// How many actions were aimed at each cell.
    pub cells: Vec<u64>,
    /// The lowest numbers of the games that failed or did not finish.
    pub faults: BTreeSet<u64>,
    /// The side that a comparison is about, and how its score differs from that under the first rules.
    pub side: Record,
    pub change: Sample,
}

/// The entry for a name, made without copying the name unless it is new.
fn entry<'m, T: Default>(map: &'m mut BTreeMap<String, T>, name: &str) -> &'m mut T {
    if map.contains_key(name) {
        map.get_mut(name).expect("it was just found")
    } else {
        map.entry(name.to_owned()).or_default()
    }
}

fn add_each<T: AddAssign + Default + Clone>(totals: &mut Vec<T>, more: Vec<T>) {
    totals.resize(totals.len().max(more.len()), T::default());
    totals.iter_mut().zip(more).for_each(|(total, more)| *total += more);
}

fn add_all<K: Ord, T: AddAssign + Default>(totals: &mut BTreeMap<K, T>, more: BTreeMap<K, T>) {
    more.into_iter().for_each(|(key, more)| *totals.entry(key).or_default() += more);
}

impl Tally {
    pub fn finished(&self) -> u64 {
        self.games - self.unfinished - self.errors
    }

    pub(super) fn count(&mut self, table: &Table, row: &Row, played: Played) {
        let rules = &*table.rules;
        (self.games, self.actions) = (self.games + 1, self.actions + played.actions);
        self.seats.resize(rules.players.len(), Record::default());
        let Ending::Finished(outcome) = &row.ending else {
            *(if let Ending::Unfinished = row.ending { &mut self.unfinished } else { &mut self.errors }) += 1;
            return self.remember(row.number);
        };
        self.draws += u64::from(outcome.winners.is_empty());
        *self.lengths.entry(row.length).or_default() += 1;
        self.distinct.add(played.fingerprint);
        let by_way = entry(&mut self.ways, &outcome.way);
        by_way.resize(rules.players.len(), Record::default());
        for seat in rules.seats() {
            let halves = row.halves(seat).unwrap_or(0);
            self.seats[seat.index()].count(halves);
            by_way[seat.index()].count(halves);
        }
        self.first.count(row.halves(row.first).unwrap_or(0));
        self.count_sides(table, row);
        self.count_uses(row, &played);
        self.cells.resize((rules.board.width() * rules.board.height()) as usize, 0);
        played.deeds.iter().filter_map(|deed| deed.1).for_each(|cell| self.cells[cell.index()] += 1);
    }

    fn count_sides(&mut self, table: &Table, row: &Row) {
        let rules = &*table.rules;
        let faction = |seat: PlayerId| row.factions[seat.index()].map(|at| rules.names.factions.name(at));
        let lineup = |seat: PlayerId| rules[seat].lineup.map(|at| rules.names.lineups.name(at));
        let army = |seat: PlayerId| lineup(seat).or(faction(seat));
        for seat in rules.seats() {
            let (halves, mut enemies) = (
                row.halves(seat).unwrap_or(0),
                rules.seats().filter(|&other| rules[other].team != rules[seat].team),
            );
            if enemies.clone().any(|other| table.bots[other.index()] != table.bots[seat.index()]) {
                entry(&mut self.bots, &table.bots[seat.index()].to_string()).count(halves);
            }
            if let Some(name) =
                faction(seat).filter(|&name| enemies.clone().any(|other| faction(other) != Some(name)))
            {
                entry(&mut self.factions, name).count(halves);
            }
            let Some(own) = army(seat) else { continue };
            for other in enemies.clone().filter_map(army).filter(|&other| other != own) {
                entry(entry(&mut self.matchups, own), other).count(halves);
            }
            if let Some(name) = lineup(seat).filter(|&name| enemies.any(|other| lineup(other) != Some(name)))
            {
                entry(&mut self.lineups, name).count(halves);
            }
        }
    }

    fn count_uses(&mut self, row: &Row, played: &Played) {
        let mut counts: SmallVec<[(Use, u64); 8]> = SmallVec::new();
        played.uses.iter().for_each(|&used| bump(&mut counts, used));
        let mut seen: SmallVec<[CardId; 8]> = SmallVec::new();
        for (used, times) in counts {
            match used {
                Use::Fired(id) => *self.traits.entry(id.0).or_default() += Usage { games: 1, times },
                Use::Played(card, owner) => {
                    let total = self.cards.entry(card.0).or_default();
                    total.usage += Usage { games: (!seen.contains(&card)).into(), times };
                    owner
                        .and_then(|owner| row.halves(owner))
                        .into_iter()
                        .for_each(|halves| total.record.count(halves));
                    seen.push(card);
                }
            }
        }
        let mut deeds = SmallVec::new();
        played.deeds.iter().for_each(|deed| bump(&mut deeds, deed.0));
        deeds.into_iter().for_each(|(action, times)| {
            *self.deeds.entry(action.0).or_default() += Usage { games: 1, times }
        });
    }

    fn remember(&mut self, number: u64) {
        self.faults.insert(number);
        if self.faults.len() > FAULTS_KEPT {
            self.faults.pop_last();
        }
    }

    /// Adds the results of other games of the same batch.
    pub fn merge(&mut self, other: Tally) {
        let Tally {
            games,
            draws,
            unfinished,
            errors,
            actions,
            seats,
            first,
            bots,
            factions,
            lineups,
            matchups,
            ways,
            lengths,
            distinct,
            cards,
            traits,
            deeds,
            cells,
            faults,
            side,
            change,
        } = other;
        let counts =
            [&mut self.games, &mut self.draws, &mut self.unfinished, &mut self.errors, &mut self.actions];
        counts
            .into_iter()
            .zip([games, draws, unfinished, errors, actions])
            .for_each(|(count, more)| *count += more);
        add_each(&mut self.seats, seats);
        add_each(&mut self.cells, cells);
        add_all(&mut self.bots, bots);
        add_all(&mut self.factions, factions);
        add_all(&mut self.lineups, lineups);
        add_all(&mut self.lengths, lengths);
        add_all(&mut self.cards, cards);
        add_all(&mut self.traits, traits);
        add_all(&mut self.deeds, deeds);
        matchups.into_iter().for_each(|(name, more)| add_all(self.matchups.entry(name).or_default(), more));
        ways.into_iter().for_each(|(way, more)| add_each(self.ways.entry(way).or_default(), more));
        distinct.0.into_iter().for_each(|fingerprint| self.distinct.add(fingerprint << 11));
        faults.into_iter().for_each(|number| self.remember(number));
        self.first += first;
        self.side += side;
        self.change += change;
    }
}

fn bump<T: PartialEq>(counts: &mut SmallVec<[(T, u64); 8]>, thing: T) {
    match counts.iter_mut().find(|(known, _)| *known == thing) {
        Some((_, count)) => *count += 1,
        None => counts.push((thing, 1)),
    }
}

#[cfg(test)]
mod tests {
    use super::Distinct;
    use crate::dice::Random;

    #[test]
    fn distinct_games_are_counted_exactly_and_then_closely() {
        for (different, slack) in [(10_000, 0), (200_000, 8_000)] {
            let mut distinct = Distinct::default();
            (0..2 * different).for_each(|game| distinct.add(Random::new(game % different).bits()));
            assert!(distinct.count().abs_diff(different) <= slack, "{}", distinct.count());
            assert_eq!(distinct.is_exact(), slack == 0);
        }
    }
}
