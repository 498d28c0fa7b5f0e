//! Counts the sequences of whole turns, to hold a game's rules against published figures.

use super::random_bots::list_all;
use crate::game::{Error, Logging, Referee, Start};
use crate::play::Moves;
use crate::state::State;

/// How many sequences there are of exactly 1, 2, ... `depth` turns. A finished game counts at its
/// own depth and no deeper. Dice fall as `seed` has them.
pub fn perft(referee: &mut Referee, depth: usize, seed: u64) -> Result<Vec<u64>, Error> {
    let mut counts = vec![0; depth];
    let state = referee.opening_position(Start { seed, blank: false }, Logging::Off)?;
    count_from(referee, &state, &mut counts, 0)?;
    Ok(counts)
}

/// Adds the sequences from a position to `counts`, of which the first is for the turn in progress.
fn count_from(
    referee: &mut Referee,
    state: &State,
    counts: &mut [u64],
    actions_this_turn: usize,
) -> Result<(), Error> {
    const LONGEST_TURN: usize = 200;
    if counts.is_empty() {
        return Ok(());
    }
    let Some(&player) = state.to_act(referee.rules()).first() else { return Ok(()) };
    if actions_this_turn > LONGEST_TURN {
        return Err(Error::message(format!(
            "a turn can run to more than {LONGEST_TURN} actions, so turns cannot be counted"
        )));
    }
    let mut moves = Moves::default();
    referee.read(state, Logging::Off, None, |reader| list_all(reader, player, &mut moves))?;
    for chosen in moves.iter() {
        let mut next = state.clone();
        referee.run(&mut next, Logging::Off, |play| {
            play.perform(&chosen)?;
            play.proceed()
        })?;
        if next.turn.number == state.turn.number && next.outcome.is_none() {
            count_from(referee, &next, counts, actions_this_turn + 1)?;
        } else {
            counts[0] += 1;
            count_from(referee, &next, &mut counts[1..], 0)?;
        }
    }
    Ok(())
}
