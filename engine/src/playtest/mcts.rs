//! The bot that chooses by Monte Carlo tree search.
//!
//! Each tree grows from one guess at the dice and the hidden cards, and several vote if those matter. In a
//! game with a score, a phase that can be ended at will is searched only to its end, since scores from
//! different turns do not compare.

use super::greedy;
use super::lookahead::Lookahead;
use super::mcts_tree::{MOST_LISTED, Tree, shuffled};
use crate::dice::Random;
use crate::pack::{Phase, Rules};
use crate::play::{Horizon, Reader};
use crate::state::{Move, State};
use crate::text::Result;

const USUAL_ITERATIONS_WITH_SCORE: u32 = 120;
const USUAL_ITERATIONS_WITHOUT_SCORE: u32 = 2_000;
const TREES: u32 = 3;

pub(super) fn choose(
    lookahead: &mut Lookahead<'_>,
    reader: &mut Reader<'_>,
    iterations: Option<u32>,
) -> Result<Option<Move>> {
    let player = lookahead.player;
    let has_score = lookahead.rules.has_score();
    let usual = if has_score { USUAL_ITERATIONS_WITH_SCORE } else { USUAL_ITERATIONS_WITHOUT_SCORE };
    let budget = iterations.unwrap_or(usual);
    let is_listed = !has_score && reader.list_moves(player, MOST_LISTED, &mut lookahead.scratch.moves)?;
    let mut moves = if is_listed {
        shuffled(&lookahead.scratch.moves, lookahead.random)
    } else {
        let count = (2 * budget.isqrt()) as usize;
        reader.looking(|reader| greedy::sample(reader, player, count, lookahead.random))?
    };
    if moves.len() < 2 {
        return Ok(moves.pop());
    }

    let horizon = horizon_for(lookahead.rules, reader.state);
    // Trying each action once is the first of a tree's iterations.
    let first_tries = moves.len() as u32;
    let share = (budget / TREES).saturating_sub(first_tries);
    let mut votes = vec![0.0; moves.len()];
    for number in 0..TREES {
        let guess = lookahead.guess(reader.state, horizon)?;
        let mut tree = Tree::new(lookahead, guess, &moves, is_listed)?;
        tree.try_each_action(lookahead)?;
        tree.search(lookahead, share)?;
        // Other guesses would be no different, so this tree has the whole budget.
        let is_only_tree = number == 0 && !tree.depends_on_chance();
        if is_only_tree {
            tree.search(lookahead, budget.saturating_sub(share + first_tries))?;
        }
        for (total, vote) in votes.iter_mut().zip(tree.votes()) {
            *total += vote;
        }
        if is_only_tree {
            break;
        }
    }
    Ok(most_voted(&votes, lookahead.random).map(|index| moves.swap_remove(index)))
}

fn horizon_for(rules: &Rules, state: &State) -> Horizon {
    let can_end_phase = state.turn.phase.is_none_or(|phase| is_ended_at_will(rules, &rules[phase]));
    if rules.has_score() && can_end_phase { Horizon::EndOfPhase } else { Horizon::Unlimited }
}

/// Players who take so many actions each until they pass are searched as if they could not.
fn is_ended_at_will(rules: &Rules, phase: &Phase) -> bool {
    let alternates =
        phase.limit.is_some() && rules.stages.get(phase.stage).is_some_and(|it| it.until.is_some());
    !alternates && phase.actions.iter().any(|&id| rules[id].is_idle())
}

/// How an action stands in the vote. Standings compare field by field, in this order.
#[derive(PartialEq, PartialOrd)]
struct Standing {
    votes: f64,
    tie_break: u64,
    index: usize,
}

/// Which is the highest of the votes, with ties decided by chance.
fn most_voted(votes: &[f64], random: &mut Random) -> Option<usize> {
    let mut best: Option<Standing> = None;
    for (index, &votes) in votes.iter().enumerate() {
        let standing = Standing { votes, tie_break: random.bits(), index };
        if best.as_ref().is_none_or(|best| standing > *best) {
            best = Some(standing);
        }
    }
    best.map(|best| best.index)
}
