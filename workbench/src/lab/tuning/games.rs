//! Plays candidates with bots. Only one candidate's rules are held at a time.

use super::grid::{Candidate, Grid};
use super::search::{Arena, Played};
use crate::failure::{Failure, Result};
use crate::host::{Host, Progress};
use crate::library::{Change, apply_changes};
use sandtable_engine::game::{Referee, Start};
use sandtable_engine::pack::Rules;
use sandtable_engine::playtest::{Batch, SeatedRules, Tally, Variant};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

/// A batch of one variant, with some changes made in each of its seatings.
pub(super) fn changed_batch(batch: &Batch, changes: &[Change]) -> Result<Batch> {
    let unchanged = &batch.variants[0].0;
    let mut seatings: Vec<SeatedRules> = Vec::new();
    for (index, seated) in unchanged.iter().enumerate() {
        let sharing =
            unchanged[..index].iter().position(|earlier| Arc::ptr_eq(&earlier.rules, &seated.rules));
        let rules = match sharing {
            Some(earlier) => Arc::clone(&seatings[earlier].rules),
            None => changed_rules(batch, &seated.rules, changes)?,
        };
        seatings.push(SeatedRules { rules, ..seated.clone() });
    }
    Ok(Batch {
        variants: vec![Variant(seatings)],
        contender: batch.contender.clone(),
        watch: batch.watch.clone(),
        ..*batch
    })
}

fn changed_rules(batch: &Batch, unchanged: &Arc<Rules>, changes: &[Change]) -> Result<Arc<Rules>> {
    let rules = apply_changes(Arc::clone(unchanged), changes, batch.watch.clone())?;
    if rules.players.len() != unchanged.players.len() {
        return Err(Failure::new("a change cannot alter the number of players"));
    }
    Referee::new(Arc::clone(&rules), batch.watch.clone()).start(Start::default(), false)?;
    Ok(rules)
}

/// What went on in all the games.
#[derive(Default)]
pub(super) struct Totals {
    pub games: u64,
    pub errors: u64,
    pub unfinished: u64,
    /// The first candidate under which a game hit an error or never ended.
    pub first_faulty: Option<Candidate>,
    /// How many candidates have values that cannot be played together.
    pub unplayable: u64,
}

pub(super) struct BotGames<'a> {
    host: &'a dyn Host,
    unchanged: &'a Batch,
    grid: &'a Grid,
    progress: &'a dyn Progress,
    /// The last candidate that was played, which often plays again.
    loaded: Option<(Candidate, Batch)>,
    pub totals: Totals,
    /// All that is known of the fresh games of each candidate that has had some.
    pub confirmations: BTreeMap<Candidate, Tally>,
}

impl<'a> BotGames<'a> {
    pub fn new(host: &'a dyn Host, unchanged: &'a Batch, grid: &'a Grid, progress: &'a dyn Progress) -> Self {
        BotGames {
            host,
            unchanged,
            grid,
            progress,
            loaded: None,
            totals: Totals::default(),
            confirmations: BTreeMap::new(),
        }
    }

    fn is_interrupted(&self) -> bool {
        self.unchanged.watch.as_ref().is_some_and(|watch| watch.is_interrupted())
    }

    fn take_batch(&mut self, candidate: Candidate) -> Option<Batch> {
        match self.loaded.take() {
            Some((loaded, batch)) if loaded == candidate => Some(batch),
            _ => changed_batch(self.unchanged, &self.grid.changes(candidate)).ok(),
        }
    }

    fn play_and_tally(&mut self, candidate: Candidate, numbers: Range<u64>) -> (Played, Tally) {
        let Some(batch) = self.take_batch(candidate) else {
            let is_interrupted = self.is_interrupted();
            if !is_interrupted {
                self.totals.unplayable += 1;
            }
            return (Played { is_interrupted, ..Played::default() }, Tally::default());
        };
        let host = self.host;
        let progress = self.progress;
        let wanted = numbers.end - numbers.start;
        let mut tallies = batch
            .run_numbers(numbers, &|copies, work| host.in_parallel(copies, work), &|_| progress.advance(1));
        self.loaded = Some((candidate, batch));

        let tally = tallies.remove(0);
        self.totals.games += tally.games;
        self.totals.errors += tally.errors;
        self.totals.unfinished += tally.unfinished;
        if self.totals.first_faulty.is_none() && tally.finished() < tally.games {
            self.totals.first_faulty = Some(candidate);
        }
        let is_interrupted = tally.games < wanted;
        (Played { games: tally.games, record: tally.contender, is_interrupted }, tally)
    }
}

impl Arena for BotGames<'_> {
    fn play(&mut self, candidate: Candidate, numbers: Range<u64>) -> Played {
        self.play_and_tally(candidate, numbers).0
    }

    fn confirm(&mut self, candidate: Candidate, numbers: Range<u64>) -> Played {
        let (played, tally) = self.play_and_tally(candidate, numbers);
        self.confirmations.insert(candidate, tally);
        played
    }
}
