//! Counts the sequences of whole turns, to hold a game's rules against published figures.

use super::bots::list_all;
use crate::game::{Error, Referee, Start};
use crate::play::Moves;
use crate::state::State;

/// How many sequences there are of exactly 1, 2, ... `depth` turns. A finished game counts at its
/// own depth and no deeper. Dice fall as `seed` has them.
pub fn perft(referee: &mut Referee, depth: usize, seed: u64) -> Result<Vec<u64>, Error> {
    let mut nodes = vec![0; depth];
    let (state, _) = referee.start(Start { seed, blank: false }, false)?;
    count(referee, state, &mut nodes, 0)?;
    Ok(nodes)
}

fn count(referee: &mut Referee, mut state: State, nodes: &mut [u64], actions: usize) -> Result<(), Error> {
    const LONGEST_TURN: usize = 200;
    let Some(&player) = state.to_act(referee.rules()).first().filter(|_| !nodes.is_empty()) else {
        return Ok(());
    };
    if actions > LONGEST_TURN {
        return Err(Error::message(format!(
            "a turn can run to more than {LONGEST_TURN} actions, so turns cannot be counted"
        )));
    }
    let mut moves = Moves::default();
    referee.run(&mut state, false, None, |play| list_all(play, player, &mut moves))?;
    for chosen in moves.iter() {
        let mut next = state.clone();
        referee.run(&mut next, false, None, |play| play.perform(&chosen).and_then(|()| play.proceed()))?;
        if next.turn.number == state.turn.number && next.outcome.is_none() {
            count(referee, next, nodes, actions + 1)?;
        } else {
            nodes[0] += 1;
            count(referee, next, &mut nodes[1..], 0)?;
        }
    }
    Ok(())
}
