//! What a batch compares: versions of the rules, who sits where in them, and whose score matters.

use super::bots::Bot;
use crate::pack::Rules;
use crate::state::PlayerId;
use std::sync::Arc;

/// Rules, with a bot for each seat.
#[derive(Clone)]
pub struct SeatedRules {
    pub rules: Arc<Rules>,
    pub bots: Vec<Bot>,
}

/// One version of the rules. Its games go round its seatings, which differ in who sits where.
#[derive(Clone)]
pub struct Variant(pub Vec<SeatedRules>);

impl Variant {
    /// Which of the seatings a game has. Games are numbered from 1.
    pub fn seating_index(&self, number: u64) -> usize {
        ((number - 1) % self.0.len() as u64) as usize
    }

    pub fn seating(&self, number: u64) -> &SeatedRules {
        &self.0[self.seating_index(number)]
    }
}

/// Whose score a comparison is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contender {
    Seat(PlayerId),
    Faction(String),
    Lineup(String),
}
