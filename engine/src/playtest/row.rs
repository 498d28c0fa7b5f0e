//! One game of a batch, in brief.

use super::bot_game::{Ending, PlayedGame};
use super::interval::GameResult;
use super::variant::Contender;
use crate::pack::Rules;
use crate::play::Use;
use crate::state::PlayerId;
use smallvec::SmallVec;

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
    pub(super) fn new(rules: &Rules, number: u64, played: &PlayedGame) -> Row {
        let length = match &played.state {
            Some(state) if rules.is_real_time() => state.now.0 / 1000,
            Some(state) => u64::from(state.turn.round),
            None => 0,
        };
        Row {
            number,
            ending: played.ending.clone(),
            actions: played.actions,
            length,
            first: played.state.as_ref().map(|state| state.turn.first).unwrap_or_default(),
            factions: rules.seats().map(|seat| faction_of(rules, seat, &played.uses)).collect(),
        }
    }

    /// How a contender fared, if the game was finished and it took part and did not play against itself.
    pub(super) fn result_of(&self, rules: &Rules, contender: &Contender) -> Option<GameResult> {
        let Ending::Finished(outcome) = &self.ending else { return None };
        let mut seats = rules.seats().filter(|&seat| self.is_seat_of(rules, seat, contender));
        let first = seats.next()?;
        if seats.any(|seat| rules[seat].team != rules[first].team) {
            return None;
        }
        Some(GameResult::of(outcome, first))
    }

    fn is_seat_of(&self, rules: &Rules, seat: PlayerId, contender: &Contender) -> bool {
        match contender {
            Contender::Seat(wanted) => seat == *wanted,
            Contender::Faction(name) => self.faction_name(rules, seat) == Some(name.as_str()),
            Contender::Lineup(name) => lineup_name(rules, seat) == Some(name.as_str()),
        }
    }

    pub(super) fn faction_name<'r>(&self, rules: &'r Rules, seat: PlayerId) -> Option<&'r str> {
        self.factions[seat.index()].map(|faction| rules.names.factions.name(faction))
    }
}

pub(super) fn lineup_name(rules: &Rules, seat: PlayerId) -> Option<&str> {
    rules[seat].lineup.map(|lineup| rules.names.lineups.name(lineup))
}

/// The faction of a seat's line-up, which has none if it mixes them. For a seat without one, it is that of
/// the first card with a faction that it played.
fn faction_of(rules: &Rules, seat: PlayerId, uses: &[Use]) -> Option<usize> {
    if rules.factions.is_empty() {
        return None;
    }
    if let Some(index) = rules[seat].lineup {
        return rules.lineups[index].faction;
    }
    uses.iter().find_map(|used| match *used {
        Use::Played(card, owner) if owner == Some(seat) => rules[card].faction,
        _ => None,
    })
}
