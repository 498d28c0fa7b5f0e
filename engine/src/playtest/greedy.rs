//! The greedy bot: it samples some actions, plays each out, and takes the one that scores best.

use super::lookahead::{Line, Lookahead};
use crate::dice::Random;
use crate::play::Play;
use crate::state::{Move, PlayerId};
use crate::text::Result;

const USUAL_SAMPLES: u32 = 16;
/// After so many actions in one phase, the bot stops doing what gains nothing.
const PATIENCE: u32 = 40;

/// Up to `count` different actions, shared out among those on offer so that a rare one is not missed.
/// There is at least one of each that can be played.
pub(super) fn sample(
    play: &mut Play<'_>,
    player: PlayerId,
    count: usize,
    random: &mut Random,
) -> Result<Vec<Move>> {
    let (mut found, mut open) = (Vec::new(), Vec::new());
    for &action in play.on_offer() {
        if play.may_start(action, player)?
            && let Some(first) = play.any_move(action, player, Some(random))?
        {
            open.extend((!first.values.is_empty()).then_some(action));
            found.push(first);
        }
    }
    for turn in found.len()..count {
        let Some(&action) = open.get(turn % open.len().max(1)) else { break };
        found.extend(play.any_move(action, player, Some(random))?.filter(|next| !found.contains(next)));
    }
    Ok(found)
}

/// An action's score, and what decides between equals: doing something, and then chance.
type Merit = (f64, bool, u64);

fn merit(look: &mut Lookahead<'_>, start: &Line, chosen: &Move) -> Result<Merit> {
    // An action whose rules fail is played, so that the fault is found rather than steered round.
    let Some(mut line) = look.after(start, chosen)? else { return Ok((f64::MAX, true, 0)) };
    look.settle(&mut line)?;
    let is_welcome = look.rules[chosen.action].is_idle() == (start.state.turn.actions > PATIENCE);
    Ok((look.score(&mut line)?, is_welcome, look.random.bits()))
}

pub(super) fn choose(
    look: &mut Lookahead<'_>,
    play: &mut Play<'_>,
    samples: Option<u32>,
) -> Result<Option<Move>> {
    let budget = samples.unwrap_or(USUAL_SAMPLES) as usize;
    play.looking(|play| {
        let mut tried = sample(play, look.player, budget.div_ceil(2), look.random)?;
        if tried.len() == 1 && tried[0].values.is_empty() || tried.is_empty() {
            return Ok(tried.pop());
        }
        let start = look.guess(play.state, true);
        let mut merits =
            tried.iter().map(|chosen| merit(look, &start, chosen)).collect::<Result<Vec<_>>>()?;
        let best = |merits: &[Merit], wanted: &dyn Fn(usize) -> bool| {
            (0..merits.len())
                .filter(|&at| wanted(at))
                .reduce(|best, at| if merits[at] > merits[best] { at } else { best })
        };
        // The rest of the budget goes on variations of the best so far.
        for turn in tried.len()..budget {
            let Some(like) = best(&merits, &|at| !tried[at].values.is_empty()).map(|at| &tried[at]) else {
                break;
            };
            let next = match play.vary(like, turn % 3 != 0, look.random)? {
                None => play.any_move(like.action, look.player, Some(look.random))?,
                varied => varied,
            };
            if let Some(next) = next.filter(|next| !tried.contains(next)) {
                merits.push(merit(look, &start, &next)?);
                tried.push(next);
            }
        }
        Ok(best(&merits, &|_| true).map(|at| tried.swap_remove(at)))
    })
}
